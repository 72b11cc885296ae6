"""The measure lab's tables and plots: the formula beside its rivals."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QScrollArea

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.measures.measure_types import Entropy, FormulaMeasure
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.picture import Picture, SetOptions
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.measures.chosen_measures import offered, row_title
from fuzzy_workbench.figures.views.measures.lab_options import LabOptions
from fuzzy_workbench.figures.views.measures.measure_plots import (
    PRINT_STEPS,
    curves_picture,
    families_for,
    hedges_picture,
    surface_picture,
    weights_picture,
)
from fuzzy_workbench.figures.views.measures.property_tables import (
    AXIOM_TABLE,
    TEST_PAIRS,
    axioms_picture,
    has_third_degree,
    pairs_picture,
)
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.typed_pairs import cells_text
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.widgets.chooser import Chooser, Option
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import having, rule, vbox
from fuzzy_workbench.ui.widgets.plain_text import tooltip

# Under this name, a tab keeps the lab's options among those of its views.
_KEPT_AS = "lab"


class _Page(NamedTuple):
    """options: those that it shows besides the rivals. symbols: of the formulas that have it."""

    title: str
    help: str
    draw: Callable[..., Picture]
    options: tuple[str, ...] = ()
    symbols: str = "dSEK"


_PAGES = {
    "pairs": _Page(TEST_PAIRS.title, TEST_PAIRS.help, pairs_picture, ("pairs",), "dS"),
    "hedges": _Page(
        "Hedges", "A set under “very” and the like.", hedges_picture, ("hedged",), "EK"
    ),
    "axioms": _Page(AXIOM_TABLE.title, AXIOM_TABLE.help, axioms_picture, ("middle",)),
    "surface": _Page(
        "Surface", "The value for every cell. Drag the dot.", surface_picture, ("beside", "cell")
    ),
    "curves": _Page(
        "Curves", "The values along a family of cells.", curves_picture, ("family", "cell", "pair")
    ),
    "weights": _Page(
        "Weights", "Of the attributes of the table in front.", weights_picture, (), "EK"
    ),
}


class LabTables(QFrame):
    """values: the options that the user has set. The tab in front keeps them for its project."""

    changed = Signal()

    def __init__(self, context: Context, values: Values) -> None:
        super().__init__()
        self.setObjectName("card")
        self.values, self._page = _usable(values), "pairs"
        self._controller, self._themes = context.controller, context.themes
        self._worker = self._controller.new_worker()
        self._measure: FormulaMeasure | None = None
        self.chooser, self.form = Chooser(), SettingsForm(inline=True)
        self.canvas = Canvas(self._controller, self._themes)
        self.form.setContentsMargins(13, 8, 13, 0)
        # Pairs take several lines, so they have a box outside the form.
        self.pairs = having(QPlainTextEdit(), tabChangesFocus=True)
        self.pairs.setAccessibleName("My pairs")
        self.pairs.setToolTip(tooltip(LabOptions.specs()["own_pairs"].help))
        self.pairs.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        scroll = having(QScrollArea(widgetResizable=True), focusPolicy=Qt.FocusPolicy.NoFocus)
        scroll.setWidget(self.canvas)
        pairs = vbox(self.pairs, margins=(13, 6, 13, 0))
        vbox(
            self.chooser,
            rule(),
            self.form,
            pairs,
            (scroll, 1),
            on=self,
            margins=(1, 1, 1, 4),
            spacing=0,
        )
        self.chooser.chosen.connect(self._choose)
        self.form.changed.connect(self._change)
        self.pairs.textChanged.connect(self._typed)
        self.canvas.intended.connect(self._dragged)
        self._themes.changed.connect(self._refresh)
        self._controller.outcome_changed.connect(self._table_changed)
        # A drag redraws the plot alone, and the rest follows when it pauses.
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._settle)

    @property
    def options(self) -> LabOptions:
        return LabOptions.of(self.values)

    @property
    def shown(self) -> _Page:
        return _PAGES[self._page]

    def show_measure(self, measure: FormulaMeasure | None) -> None:
        """None: the formula is empty or has an error, so what is on show is out of date."""
        self._measure = measure
        if measure is not None and self.values.get("cell"):
            # It may have been dragged among cells of another kind.
            try:
                self.options.fixed_cell(measure.kind, measure.parts)
            except InputError:
                del self.values["cell"]
        self._refresh()

    def follow(self, document: Document) -> None:
        if _KEPT_AS in document.viewing.options:
            self.values = _usable(document.viewing.options[_KEPT_AS])

    def keep(self) -> None:
        if (document := self._controller.analysed) is not None:
            options = {**document.viewing.options, _KEPT_AS: {**self.values}}
            self._controller.set_viewing(document, replace(document.viewing, options=options))

    def drawing(self, theme: Theme, for_print: bool = False) -> Callable[[Monitor], Picture]:
        """Work that makes the picture on show."""
        assert self._measure is not None
        draw, document = self.shown.draw, self._controller.analysed
        if draw is weights_picture:
            # A recognition weighs its prototypes, which may be the means of classes.
            result = self._controller.outcome(document).result if document else None
            table = document.state.table if document else None
            draw = partial(draw, result.table if isinstance(result, Recognition) else table)
        elif draw is surface_picture and for_print:
            draw = partial(draw, steps=PRINT_STEPS)
        measure, named, options = self._measure, self._controller.named_measures, self.options
        return lambda monitor: draw(options.with_rivals(measure, named), options, theme, monitor)

    def _choose(self, name: str) -> None:
        self._page = name
        self._refresh()

    def _change(self, changes: Values) -> None:
        self.values = {k: v for k, v in {**self.values, **changes}.items() if v is not None}
        self._settle()

    def _dragged(self, intent: SetOptions) -> None:
        if isinstance(intent, SetOptions):
            self.values |= intent.changes
            self._redraw()
            self._pause.start()

    def _table_changed(self) -> None:
        if self._page == "weights" and self.isVisible():
            self._redraw()

    def _settle(self) -> None:
        self._refresh()
        self.keep()
        self.changed.emit()

    def _typed(self) -> None:
        self.form.changed.emit({"own_pairs": self.pairs.toPlainText()}, None)

    def _refresh(self) -> None:
        if self._measure is not None:
            self._show_controls(self._measure, self.options)
        self.form.setVisible(bool(self.form.controls))
        self.pairs.setVisible(
            self.form.isVisibleTo(self) and self._page == "pairs" and self.options.pairs == "own"
        )
        self._redraw()

    def _show_controls(self, measure: FormulaMeasure, options: LabOptions) -> None:
        kind, parts, is_entropy = measure.kind, measure.parts, isinstance(measure, Entropy)
        pages = {key: page for key, page in _PAGES.items() if measure.symbols[0] in page.symbols}
        self._page = self._page if self._page in pages else next(iter(pages))
        self.chooser.show_options(
            [Option(k, x.title, x.help) for k, x in pages.items()], self._page
        )
        # A table has nothing to zoom, so the wheel is left to scroll it.
        self.canvas.setInteractive(self._page in ("surface", "curves"))
        listed, named = "entropies" if is_entropy else "measures", self._controller.named_measures
        along = options.family if self._page == "curves" else ""
        needless = {
            "middle": is_entropy or not has_third_degree(kind),
            "pair": is_entropy or along != "q",
            "cell": along in ("q", "mirrored") or (is_entropy and (bool(along) or parts == 2)),
        }
        overrides: dict[str, dict[str, Any]] = {
            name: {"hidden": name not in (listed, *self.shown.options) or needless.get(name, False)}
            for name in LabOptions.specs()
        }
        overrides[listed] |= offered(
            kind, parts, LabOptions.specs()[listed].default, named, is_entropy
        )
        overrides["family"]["choices"] = families_for(measure)
        titles = ["No rival"]
        with suppress(InputError):
            titles = [row_title(x) for x in options.with_rivals(measure, named)[:-1]] or titles
        overrides["beside"] |= {"choices": {x: x for x in titles}, "default": titles[0]}
        overrides["cell"]["default"] = value_text(kind, LabOptions().fixed_cell(kind, parts))
        overrides["hedged"]["default"] = cells_text(kind, LabOptions().hedged_set(kind, parts), 4)
        self.form.show_values(LabOptions, self.values, options, overrides)
        self.form.controls["hedged"].setMinimumWidth(30 * self.fontMetrics().height())
        if (typed := options.typed(kind, parts)) != self.pairs.toPlainText():
            with QSignalBlocker(self.pairs):
                self.pairs.setPlainText(typed)

    def _redraw(self) -> None:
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
        rows = 0 if self.canvas.isInteractive() else sum(len(x.rows) for x in picture.tables)
        self.canvas.setMinimumHeight((rows + 8) * (self.fontMetrics().height() + 2))
        self.canvas.show_pictures([picture])

    def _failed(self, error: Exception) -> None:
        if (notice := Notice.of(error)).details and not isinstance(error, Cancelled):
            self._controller.report_error(error)
        self._show(Picture(self.shown.title, subtitle=notice.text))


def _usable(values: Values) -> dict[str, Any]:
    return replace(TEST_PAIRS, options=LabOptions).usable(values)
