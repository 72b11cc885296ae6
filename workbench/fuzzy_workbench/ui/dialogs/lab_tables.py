"""The measure lab's tables and plots, with the formula beside its rivals, and their export."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from fuzzy_algorithms.core.parameters import with_changes
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.measures.measure_types import Entropy, FormulaMeasure
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.picture import Picture, SetOptions
from fuzzy_workbench.figures.drawing.theme import Theme, theme
from fuzzy_workbench.figures.export.figure_files import latex_of, save_figure
from fuzzy_workbench.figures.export.formats import FORMATS
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.export_catalogue import EXPORTS
from fuzzy_workbench.figures.report import IN_A_SECTION
from fuzzy_workbench.figures.report.paper_section import (
    PAPER_PAGE,
    Analysis,
    SectionPlan,
    save_section,
)
from fuzzy_workbench.figures.views.measures.chosen_measures import offered, row_title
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
    LAB,
    TEST_PAIRS,
    LabOptions,
    axioms_picture,
    has_third_degree,
    pairs_picture,
)
from fuzzy_workbench.io.writing.latex import latex_formula, with_packages_named
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.typed_pairs import cells_text
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.page_choice import chosen_page
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.widgets.chooser import Chooser, Option
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import having, hbox, rule, vbox
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import tooltip

_ABOUT_THE_SECTION = (
    "LaTeX or Word, with the formula and its tables, and each open recognition, ranking and "
    "α–β clustering done again with it"
)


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
        self.values, self._page = LAB.usable(values), "pairs"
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
        if LAB.name in document.view_state.options:
            self.values = LAB.usable(document.view_state.options[LAB.name])

    def keep(self) -> None:
        if (document := self._controller.analysed) is not None:
            options = {**document.view_state.options, LAB.name: {**self.values}}
            self._controller.set_view_state(document, replace(document.view_state, options=options))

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
        self.values = with_changes(self.values, changes)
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


def lab_button(text: str, help: str) -> QPushButton:
    return having(QPushButton(text), autoDefault=False, toolTip=tooltip(help))


class LabExports(QWidget):
    def __init__(self, context: Context, tables: LabTables, notice: NoticeBox) -> None:
        super().__init__()
        self._controller, self._tables, self._notice = context.controller, tables, notice
        self._measure: FormulaMeasure | None = None
        self.copy = lab_button("Copy as LaTeX", "Copy the formula, or the table on show")
        self.figure = lab_button("Save figure…", "Save what is on show as a figure for a journal")
        self.section = lab_button("Export the section…", _ABOUT_THE_SECTION)
        self.copy.setMenu(menu := QMenu(self))
        menu.addAction("The &formula", self._copy_formula)
        menu.addAction("The &table", self._copy_table)
        hbox(self.copy, self.figure, self.section, on=self, margins=0)
        self.figure.clicked.connect(self._save_figure)
        self.section.clicked.connect(self._save_section)

    def show_measure(self, measure: FormulaMeasure | None) -> None:
        self._measure = measure
        self.setEnabled(measure is not None)

    def _copy_formula(self) -> None:
        assert self._measure is not None
        self._copied("formula", with_packages_named(latex_formula(self._measure)))

    def _copy_table(self) -> None:
        draw = self._tables.drawing(theme(PAPER_PAGE.style))
        self._run("Copying", lambda step: latex_of([draw(step)]), partial(self._copied, "table"))

    def _copied(self, what: str, latex: str) -> None:
        QApplication.clipboard().setText(latex)
        self._say(f"Copied the {what} as LaTeX.")

    def _save_figure(self) -> None:
        kinds = {FORMATS[kind]: [f".{kind}"] for kind in ("pdf", "svg", "png")}
        if path := ask_file_to_save(self, "Save figure", self._tables.shown.title, kinds):
            page = _page()
            draw = self._tables.drawing(theme(page.style), for_print=True)

            def work(monitor: Monitor) -> None:
                save_figure(Figure([draw(monitor)]), page, path, monitor)

            self._run(f"Saving {path.name}", work, partial(self._saved, path))

    def _save_section(self) -> None:
        assert self._measure is not None
        named, options = self._controller.named_measures, self._tables.options
        plan = SectionPlan(self._measure, options, named, self._analyses(), _page())
        if path := ask_file_to_save(
            self, "Export the section", "section", EXPORTS["section"].kinds
        ):
            self._say(f"Writing {path.name}…")
            work = partial(save_section, plan, path)
            self._run(f"Saving {path.name}", work, partial(self._saved, path))

    def _analyses(self) -> list[Analysis]:
        """A table of samples has no analysis of its own worth printing."""
        controller, found = self._controller, []
        for document in controller.documents:
            is_samples = any(controller.refers_to(x, document) for x in controller.documents)
            if (state := document.state).method in IN_A_SECTION and not is_samples:
                with suppress(InputError):
                    found.append(Analysis(state.name, controller.request(document), state.link))
        return found

    def _saved(self, path: Path, remarks: list[str] | None) -> None:
        self._say(" ".join([f"Saved {path}.", *(remarks or ())]))

    def _run(
        self, label: str, work: Callable[[Monitor], object], done: Callable[..., None]
    ) -> None:
        self._controller.run_task(label, work, done, self._failed)

    def _failed(self, error: Exception) -> None:
        self._notice.show_notice(Notice.of(error))

    def _say(self, text: str) -> None:
        self._notice.show_notice(Notice(text))


def _page() -> Page:
    """The font and a print style follow Export figure. Its dark style and sizes suit no paper."""
    chosen = chosen_page("light")
    return replace(PAPER_PAGE, font=chosen.font, style=chosen.style.replace("dark", "light"))
