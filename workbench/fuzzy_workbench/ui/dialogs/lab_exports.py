"""The measure lab's ways out: LaTeX on the clipboard, a figure, or a whole section."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.theme import theme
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
from fuzzy_workbench.io.writing.latex import latex_formula, with_packages_named
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.lab_tables import LabTables
from fuzzy_workbench.ui.dialogs.page_choice import chosen_page
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save
from fuzzy_workbench.ui.widgets.layouts import having, hbox
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import tooltip

_ABOUT_THE_SECTION = (
    "LaTeX or Word, with the formula and its tables, and each open recognition, ranking and "
    "α–β clustering done again with it"
)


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
