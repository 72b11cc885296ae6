"""Every export of a whole result. The menu, the flags and `fw.write_report` come from this list.

It needs no Qt until something is drawn.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.io.atomic import protect_inputs
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.writing.sheet_files import suffix_of
from fuzzy_workbench.io.writing.spreadsheets import write_result
from fuzzy_workbench.model.request import Request

if TYPE_CHECKING:
    from fuzzy_workbench.figures.export.compose import Subfigure
    from fuzzy_workbench.figures.views.scene import Scene
    from fuzzy_workbench.model.source_links import SourceLink
    from fuzzy_workbench.model.state import Slide


@dataclass(frozen=True, eq=False)
class ExportSource:
    """A result, and all that an export may need to know beside it.

    names: the user's, by cluster. source, options: the file that gets the new columns, and how it
    was read. scene, subfigures: by default the main views as they open.
    without: the titles of tables that a report leaves out. slides: plots added to a deck.
    link: what the table was made from.
    """

    name: str
    request: Request
    result: Result
    names: Mapping[int, str] = field(default_factory=dict)
    source: str | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    decimal: str = "."
    scene: "Scene[Result] | None" = None
    subfigures: "Sequence[Subfigure] | None" = None
    without: Collection[str] = ()
    working: bool = False
    slides: "Sequence[Slide]" = ()
    experiments: Sequence[Experiment] = ()
    link: "SourceLink | None" = None


@dataclass(frozen=True)
class Export:
    """kinds: a name for each kind of file -> its suffixes. noun: ends the file's suggested name.

    write: returns what the user should be told, if anything. draws: it has figures, so needs Qt.
    """

    key: str
    menu_text: str
    noun: str
    help: str
    kinds: Mapping[str, tuple[str, ...]]
    write: Callable[[ExportSource, Path, Monitor], str | None]
    flag: str = ""
    draws: bool = False

    @property
    def suffixes(self) -> list[str]:
        return list(dict.fromkeys(suffix for each in self.kinds.values() for suffix in each))

    def run(self, subject: ExportSource, path: Path, monitor: Monitor = SILENT) -> str:
        suffix_of(path, self.suffixes)
        protect_inputs(path, [subject.result, subject.source])
        return self.write(subject, path, monitor) or ""


def _results(it: ExportSource, path: Path, monitor: Monitor) -> None:
    title = it.request.method.title
    write_result(it.result, path, monitor, title, it.names, it.decimal, it.experiments)


def _annotated(it: ExportSource, path: Path, monitor: Monitor) -> str:
    from fuzzy_workbench.io.writing.annotated_sheet import annotate

    return annotate(it.result, path, it.source, it.options, it.names, monitor, it.decimal).note


def _report(it: ExportSource, path: Path, monitor: Monitor) -> None:
    from fuzzy_workbench.figures.export.compose import Subfigure, compose, plain_scene
    from fuzzy_workbench.figures.report.content import FIGURE_PAGE, ReportFigure, report_on
    from fuzzy_workbench.figures.report.report_files import save_report
    from fuzzy_workbench.figures.views.view_catalogue import IN_A_REPORT, views_for

    scene, subfigures = it.scene or plain_scene(it.request, it.result), it.subfigures
    if subfigures is None:
        views = views_for(it.result)
        subfigures = [Subfigure(view) for view in views if view.name in IN_A_REPORT]
    page, added = (Page(), it.slides) if path.suffix.lower() == ".pptx" else (FIGURE_PAGE, ())
    report_figures, missing = [], []
    for number, subfigure in enumerate(subfigures):
        step = monitor.part(0, 0.3).step(number, len(subfigures))
        # A pinned result stands beside only the views that the panes show.
        own = scene if subfigure.zooms else replace(scene, pinned=None)
        try:
            report_figures.append(
                ReportFigure(subfigure.view.title, compose(own, [subfigure], page, step), page)
            )
        except InputError as error:
            missing.append(f"A figure is left out. {error.cause}")
    figures: list[ReportFigure | Slide] = [*report_figures, *added]
    step = monitor.part(0.3, 0.5)
    report = report_on(it.name, scene, figures, it.working, missing, it.without, step)
    save_report(report, path, monitor.part(0.5, 1))


def _section(it: ExportSource, path: Path, monitor: Monitor) -> str:
    from fuzzy_workbench.figures.report.paper_section import Analysis, SectionPlan, save_section
    from fuzzy_workbench.figures.views.measures.property_tables import LabOptions

    named, analysis = it.scene.measures if it.scene else {}, Analysis(it.name, it.request, it.link)
    return " ".join(save_section(SectionPlan(None, LabOptions(), named, [analysis]), path, monitor))


WITH_COMMAS = "CSV with decimal commas and semicolons"
SHEET_KINDS = {
    "Excel workbook": (".xlsx",),
    "CSV": (".csv",),
    WITH_COMMAS: (".csv",),
    "Tab-separated text": (".tsv",),
}
_DECK = {"PowerPoint slides": (".pptx",)}
_REPORTS = {"Word document": (".docx",), "PDF document": (".pdf",), "HTML page": (".html", ".htm")}
_EXPORTS = (
    Export(
        "slides",
        "S&lides…",
        "slides",
        "Save the analysis as a PowerPoint deck, with the plots that you added",
        _DECK,
        _report,
        draws=True,
    ),
    Export(
        "report",
        "Rep&ort…",
        "report",
        "Save the findings, figures, tables and method as one file, with the working if you wish",
        _REPORTS | _DECK,
        _report,
        "report",
        draws=True,
    ),
    Export(
        "section",
        "Section of a &paper…",
        "section",
        "Save a ranking, recognition or α–β clustering as a numerical example, in LaTeX or Word",
        {"LaTeX": (".tex",), "Word document": (".docx",)},
        _section,
        draws=True,
    ),
    Export(
        "results",
        "&Results…",
        "results",
        "Save all the result's tables as a workbook, or the main one as text",
        SHEET_KINDS,
        _results,
        "out",
    ),
    Export(
        "annotated",
        "Your &sheet with the clusters…",
        "with clusters",
        "Save a copy of your file, with each row's cluster or answer beside it",
        SHEET_KINDS | {"Excel workbook with macros": (".xlsm",)},
        _annotated,
        "annotate",
    ),
)
EXPORTS = {export.key: export for export in _EXPORTS}
