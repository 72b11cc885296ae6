"""The measure lab's tables: the formula beside its rivals, on test pairs and on the axioms."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QScrollArea, QVBoxLayout

from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.measures.chosen_measures import choices, compared
from fuzzy_workbench.figures.views.measures.property_tables import (
    AXIOM_TABLE,
    TEST_PAIRS,
    PairOptions,
    axioms_picture,
    pairs_picture,
)
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.widgets.chooser import Chooser, Option
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.plain_text import tooltip
from fuzzy_workbench.ui.widgets.properties import having

_TABLES: Mapping[str, Callable[..., Picture]] = {
    TEST_PAIRS.name: pairs_picture,
    AXIOM_TABLE.name: axioms_picture,
}


class LabTables(QFrame):
    """values: the options that the user has set."""

    def __init__(self, context: Context, values: Values) -> None:
        super().__init__()
        self.setObjectName("card")
        self.values, self.shown = TEST_PAIRS.usable(values), TEST_PAIRS
        self._controller, self._themes = context.controller, context.themes
        self._worker = self._controller.new_worker()
        self._measure: FormulaMeasure | None = None
        self.chooser, self.form = Chooser(), SettingsForm(inline=True)
        self.canvas = Canvas(self._controller, self._themes)
        # A table has nothing to zoom, so the wheel is left to scroll it.
        self.canvas.setInteractive(False)
        self.form.setContentsMargins(13, 8, 13, 0)
        # The form's one line would hide most of a few pairs.
        self.pairs = having(QPlainTextEdit(self.options.own_pairs), tabChangesFocus=True)
        self.pairs.setAccessibleName("My pairs")
        self.pairs.setToolTip(tooltip(PairOptions.specs()["own_pairs"].help))
        self.pairs.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        column = QVBoxLayout(self)
        column.setContentsMargins(1, 1, 1, 4)
        column.setSpacing(0)
        for widget in (self.chooser, having(QFrame(), objectName="rule"), self.form):
            column.addWidget(widget)
        column.addLayout(inset := QVBoxLayout())
        inset.setContentsMargins(13, 6, 13, 0)
        inset.addWidget(self.pairs)
        scroll = having(QScrollArea(widgetResizable=True), focusPolicy=Qt.FocusPolicy.NoFocus)
        scroll.setWidget(self.canvas)
        column.addWidget(scroll, 1)
        self.chooser.chosen.connect(self._choose)
        self.form.changed.connect(self._change)
        self.pairs.textChanged.connect(self._typed)
        self._themes.changed.connect(self._refresh)

    @property
    def options(self) -> PairOptions:
        return PairOptions.of(self.values)

    def show_measure(self, measure: FormulaMeasure | None) -> None:
        """None: the formula is empty or has an error, so what is on show is out of date."""
        self._measure = measure
        self._refresh()

    def drawing(self, theme: Theme) -> Callable[[Monitor], Picture]:
        """Work that makes the table on show."""
        assert self._measure is not None
        named, options = self._controller.named_measures, self.options
        return partial(_draw, _TABLES[self.shown.name], self._measure, named, options, theme)

    def _choose(self, name: str) -> None:
        self.shown = TEST_PAIRS if name == TEST_PAIRS.name else AXIOM_TABLE
        self._refresh()

    def _change(self, changes: Values) -> None:
        self.values = {k: v for k, v in {**self.values, **changes}.items() if v is not None}
        self._refresh()

    def _typed(self) -> None:
        self.form.changed.emit({"own_pairs": self.pairs.toPlainText()}, None)

    def _refresh(self) -> None:
        offered = [Option(view.name, view.title, view.help) for view in (TEST_PAIRS, AXIOM_TABLE)]
        self.chooser.show_options(offered, self.shown.name)
        measures = {"choices": choices(self._controller.named_measures)}
        overrides: SpecOverrides = {"measures": measures, "own_pairs": {"hidden": True}}
        self.form.show_values(self.shown.options, self.values, self.options, overrides)
        self.pairs.setVisible(self.shown is TEST_PAIRS and self.options.pairs == "own")
        if self._measure is None:
            self._worker.drop()
            if any(picture.panels for picture in self.canvas.pictures):
                self.canvas.set_badge("Out of date")
            else:
                advice = "Type a formula on the left, or start from a published measure."
                self._show(Picture("No measure yet", subtitle=advice))
        else:
            work = self.drawing(self._themes.theme)
            self._worker.replace(Job(self.shown.title, work, self._show, self._failed))

    def _show(self, picture: Picture) -> None:
        self.canvas.set_badge("")
        rows = sum(len(table.rows) for table in picture.tables)
        self.canvas.setMinimumHeight((rows + 8) * (self.fontMetrics().height() + 2))
        self.canvas.show_pictures([picture])

    def _failed(self, error: Exception) -> None:
        if (notice := Notice.of(error)).details and not isinstance(error, Cancelled):
            self._controller.report_error(error)
        self._show(Picture(self.shown.title, subtitle=notice.text))


def _draw(
    table: Callable[..., Picture],
    measure: FormulaMeasure,
    named: Mapping[str, str],
    options: Any,
    theme: Theme,
    monitor: Monitor,
) -> Picture:
    return table(compared(options.measures, named, measure), options, theme, monitor)
