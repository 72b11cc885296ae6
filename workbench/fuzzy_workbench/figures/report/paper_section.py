"""A paper's numerical section: in Word, or as LaTeX with a folder of figures."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.conversions.scales import read_scale
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.weight_sweep import WeightSweep
from fuzzy_algorithms.measures.axioms import axioms_of
from fuzzy_algorithms.measures.measure_texts import identity
from fuzzy_algorithms.measures.measure_types import Entropy, FormulaMeasure
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.ranking.variants import VARIANTS
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import variables
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.picture import Axis, Picture
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.compose import plain_scene
from fuzzy_workbench.figures.export.formats import figure_bytes
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.report import IN_A_SECTION
from fuzzy_workbench.figures.report.content import (
    Block,
    Report,
    ReportFigure,
    Section,
    analysed_part,
    excerpt_of,
)
from fuzzy_workbench.figures.report.report_files import save_report
from fuzzy_workbench.figures.views.measures.measure_plots import (
    PRINT_STEPS,
    curves_picture,
    hedges_picture,
    surface_picture,
    weights_picture,
)
from fuzzy_workbench.figures.views.measures.printed_tables import number_table, subscripted
from fuzzy_workbench.figures.views.measures.property_tables import (
    LabOptions,
    axioms_picture,
    pairs_picture,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.trees.matrix import distinct_steps
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.atomic import free_name, write_bytes
from fuzzy_workbench.io.writing.finishing import without_hidden_names
from fuzzy_workbench.io.writing.formatted_table import FormattedTable
from fuzzy_workbench.io.writing.formula_layout import Equation
from fuzzy_workbench.io.writing.latex import (
    latex_document,
    latex_figure,
    latex_formula,
    latex_references,
    latex_table,
    latex_text,
)
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.source_links import SourceLink

PAPER_PAGE = Page(preset="double-column")
_MOST_SAMPLES, _MOST_ROWS, _MOST_COLUMNS = 6, 30, 13
_UNCHECKED = "(Check the sources before you print them: some are recalled.)"


class Analysis(NamedTuple):
    """link: what its table was made from, such as experts' words."""

    title: str
    request: Request
    link: SourceLink | None = None


@dataclass(frozen=True)
class SectionPlan:
    """measure: the lab's, with which each analysis is done again; None leaves them as they stand.

    options: the lab's, whose rivals serve every comparison. named: the user's measures.
    """

    measure: FormulaMeasure | None
    options: LabOptions
    named: Mapping[str, str]
    analyses: Sequence[Analysis] = ()
    page: Page = PAPER_PAGE


def save_section(plan: SectionPlan, path: Path, monitor: Monitor = SILENT) -> list[str]:
    """Returns a sentence on each part left out or done otherwise. No figure replaces a file."""
    writer, steps = _SectionWriter(plan), len(plan.analyses) + 2
    if plan.measure:
        writer.add_properties(plan.measure, monitor.step(0, steps))
    for done, analysis in enumerate(plan.analyses, 1):
        try:
            writer.add_analysis(analysis, monitor.step(done, steps))
        except InputError as error:
            if not plan.measure:
                raise
            writer.remarks.append(f"Left out {analysis.title}: {error.cause}")
    if not writer.sections:
        raise InputError("A section needs a measure or a result.")
    last = monitor.step(steps - 1, steps)
    if path.suffix.lower() == ".docx":
        sources = [f"[{number}] {each}." for number, each in enumerate(writer.sources, 1)]
        sections = [*writer.sections, *([Section("References", sources)] if sources else [])]
        save_report(
            Report(plan.measure.title if plan.measure else "Numerical example", "", sections),
            path,
            last,
        )
    else:
        writer.save_latex(path, last)
    return writer.remarks


class _Citing(str):
    """A paragraph in which [1], [2], … stand for the sources."""


class _SectionWriter:
    def __init__(self, plan: SectionPlan) -> None:
        self._plan, self._theme = plan, theme(plan.page.style)
        self._measures = plan.options.with_rivals(plan.measure, plan.named) if plan.measure else []
        self._blocks: list[Block] = []
        # Every picture gets a file, with its view's name, though some are printed only as tables.
        self._figures: dict[Figure, str] = {}
        self.sections: list[Section] = []
        self.sources: list[str] = []
        self.remarks: list[str] = []

    def add_properties(self, measure: FormulaMeasure, monitor: Monitor) -> None:
        options = self._plan.options
        self._begin(f"The {measure.noun} and its properties")
        cells = measure.kind.table_caption(measure.parts)
        self._blocks += [f"For {cells} values, {measure.title} is defined by", Equation(measure)]
        rivals = [self._cited(x.short_title, x.citation) for x in self._measures[:-1] if x.key]
        if rivals:
            listed = "; ".join(dict.fromkeys(rivals))
            self._blocks.append(_Citing(f"Its rivals are {listed}. {_UNCHECKED}"))
        for axiom, example in axioms_of(measure, options.middle).items():
            if example:
                self._blocks.append(f"It breaks {axiom}. {example.explanation}")
        first = (
            ("hedges", hedges_picture) if isinstance(measure, Entropy) else ("pairs", pairs_picture)
        )
        for name, draw in (first, ("axioms", axioms_picture)):
            self._add(name, draw(self._measures, options, self._theme, monitor))  # type: ignore[arg-type]
        for name, plot in (
            ("surface", partial(surface_picture, steps=PRINT_STEPS)),
            ("curves", curves_picture),
        ):
            try:
                picture = plot(self._measures, options, self._theme, monitor)
                if options.family != "q":
                    picture = replace(picture, tables=())
                self._add(name, picture, shown=True)
            except InputError as error:
                self.remarks.append(f"Left out the {name}: {error.cause}")

    def add_analysis(self, analysis: Analysis, monitor: Monitor) -> None:
        (title, request, link), measure = analysis, self._plan.measure
        table, options = request.table, self._plan.options
        if request.method.name not in IN_A_SECTION:
            raise InputError("The section takes recognitions, rankings and α–β clusterings.")
        if measure and (table.kind.name, table.parts) != (measure.kind.name, measure.parts):
            raise InputError(f"It has {table.caption} values.")
        request = self._with_measure(title, request, measure) if measure else request
        result = request.run(monitor)
        scene = replace(plain_scene(request, result), measures=self._plan.named, monitor=monitor)
        scene = replace(scene, theme=self._theme)
        self._begin(title)
        if link:
            self._add_conversion(link)
        if isinstance(result, Recognition):
            self._add_table("The prototypes", result.table)
            self._add_table("The samples", result.samples.table)
        else:
            self._add_table("The objects", table)
        if isinstance(measure, Entropy):
            weights = weights_picture(result.table, self._measures, options, self._theme, monitor)  # type: ignore[arg-type]
            self._add("weights", weights)
        if isinstance(result, Ranking):
            self._add_ranking(scene, result)
        elif isinstance(result, Recognition | AlphaBeta):
            self._add_matching(scene, result)

    def _with_measure(self, title: str, request: Request, measure: FormulaMeasure) -> Request:
        changes: dict[str, object] = {"weighting": measure.text, "weights": ()}
        if not isinstance(measure, Entropy):
            before, changes = request.measure(), {"measure": measure.text}
            if identity(getattr(before, "text", "")) != identity(measure.text):
                # Thresholds that suit one measure mean nothing for another.
                changes |= {"alpha": None, "beta": None}
            used = measure.at_order(getattr(request.parameters, "order", None)).constants
            for name, value in getattr(before, "constants", {}).items():
                if (now := used.get(name, value)) != value:
                    self.remarks.append(f"{title} was redone with {name} = {now:g}, not {value:g}.")
        elif "weighting" not in request.parameters.specs():
            return request
        return replace(request, parameters=request.parameters.changed(changes))

    def _add_conversion(self, link: SourceLink) -> None:
        made = link.converted()
        conversion, used = CONVERSIONS[link.conversion], made.table.made_by[-1].settings
        how = conversion.settings_type.of(used).describe(without=["scale", "by", "importance"])
        self._blocks.append(_prose(conversion.title, how, *made.notes))
        for source in link.sources:
            self._add_table(source.name, source.table)
        if used.get("scale"):
            scale = read_scale(used["scale"])
            rows = [(words, value_text(scale.kind, value)) for words, value in scale.entries]
            self._blocks.append(number_table("The scale", ("Words", "Value"), rows))

    def _add_matching(self, scene: Scene[Result], result: Recognition | AlphaBeta) -> None:
        own, rivals = self._plan.measure, self._plan.options.measures
        method = f"{scene.request.method.title} with {result.measure.title}"
        self._blocks.insert(0, _prose(method, *without_hidden_names(result.account, result)))
        if isinstance(result, Recognition):
            self._add_view(scene, "distances")
            if isinstance(own, Entropy):
                return
            for sample in range(1, 1 + min(len(result.winners), _MOST_SAMPLES)):
                self._add_view(scene, "sample-by-measure", sample=sample, measures=rivals)
            for name in variables(result):
                if name == "q" or name in getattr(own or result.measure, "constants", ()):
                    self._add_view(scene, "sample-curves", shown=True, vary=name)
        elif not isinstance(own, Entropy):
            self._add_view(scene, "dendrogram", shown=True)
            self._add_view(scene, "compare-measures", measures=rivals)
            self._add_view(scene, "spanning-tree", shown=True)
            for step in distinct_steps(result):
                self._add_view(scene, "closure", step=step)

    def save_latex(self, path: Path, monitor: Monitor) -> None:
        stem = re.sub("[^A-Za-z0-9]+", "-", path.stem).strip("-") or "section"
        folder = free_name(path.parent, f"{stem}-figures")
        parts: list[str] = []
        tables = count(1)
        for number, section in enumerate(self.sections, 1):
            heading = rf"\section{{{latex_text(section.title)}}}\label{{sec:{stem}-{number}}}"
            parts.append(rf"\clearpage{heading}" if parts else heading)
            for block in section.blocks:
                if isinstance(block, Equation) and self._plan.measure:
                    parts.append(latex_formula(self._plan.measure, f"eq:{stem}"))
                elif isinstance(block, _Citing):
                    parts.append(re.sub(r" \[(\d+)\]", r"~\\cite{ref\1}", latex_text(block)) + "\n")
                elif isinstance(block, str):
                    parts.append(latex_text(block) + ("" if block.endswith(" by") else "\n"))
                elif isinstance(block, ReportFigure):
                    name = self._figures[block.figure]
                    parts.append(
                        latex_figure(f"{folder.name}/{name}.pdf", block.title, f"fig:{stem}-{name}")
                    )
                elif isinstance(block, FormattedTable):
                    parts.append(latex_table(block, f"tab:{stem}-{(table := next(tables))}"))
                    # LaTeX holds back only so many tables.
                    if table % 12 == 0:
                        parts.append(r"\clearpage")
        if self.sources:
            parts += [r"\clearpage", latex_references(self.sources)]
        files = {}
        for done, (figure, name) in enumerate(self._figures.items()):
            monitor.report(done / len(self._figures))
            files[folder / f"{name}.pdf"] = figure_bytes(figure, self._plan.page, "pdf")
        with suppress(OSError):
            folder.mkdir()
        for file, content in (*files.items(), (path, latex_document(parts).encode())):
            write_bytes(file, content)

    def _begin(self, title: str) -> None:
        self._blocks = []
        self.sections.append(Section(title, self._blocks))

    def _cited(self, words: str, source: str) -> str:
        if source and source not in self.sources:
            self.sources.append(source)
        return f"{words} [{self.sources.index(source) + 1}]" if source else words

    def _add_ranking(self, scene: Scene[Result], result: Ranking) -> None:
        variant, listings = VARIANTS[result.parameters.variant], result.listings()
        source = f"After {variant.citation}" if variant.citation else ""
        account = without_hidden_names(result.account, result)
        self._blocks.insert(0, _prose(result.settings_line, source, result.summary(), *account))
        for make in (listings[Topic.WEIGHTS], *result.working().values(), listings["Ranking"]):
            listing = make()
            self._add_table(listing.title, listing)
        for name in ("ranking", "winners", "one-weight", "rank-variants"):
            self._add_view(scene, name)
        if len(result.table) > 1 and 1 < len(result.levels) <= _MOST_COLUMNS:
            sweep = scene.findings(WeightSweep.on(result, columns=tuple(range(len(result.levels)))))
            if len(flips := sweep.listings()["Flips"]()):
                self._add_table("The weights at which the winner changes", flips)
        self._add_view(scene, "rank-measures", measures=self._plan.options.measures)

    def _add_table(self, title: str, table: Table | Listing) -> None:
        if isinstance(table, Table):
            table = analysed_part(table)
        shown = excerpt_of(title, table, (_MOST_ROWS, _MOST_ROWS, _MOST_COLUMNS))
        if isinstance(table, Table) and not table.words:
            shown = replace(shown, note=f"The values are {table.caption}. {shown.note}".strip())
        self._blocks.append(_table_with_subscripts(shown))

    def _add_view(
        self, scene: Scene[Result], name: str, shown: bool = False, **options: object
    ) -> None:
        if (view := {x.name: x for x in views_for(scene.result)}.get(name)) is None:
            return
        try:
            picture = view.picture(scene, options)
        except InputError as error:
            self.remarks.append(f"Left out {view.title}: {error.cause}")
        else:
            # What is too large to print as a table is shown as a figure.
            self._add(name, picture, shown or not picture.tables)

    def _add(self, name: str, picture: Picture, shown: bool = False) -> None:
        """The text has its table, and the figure too if it is `shown`."""
        panels = [
            replace(x, x=_axis_with_subscripts(x.x), y=_axis_with_subscripts(x.y))
            for x in picture.panels
        ]
        untitled = Figure([replace(picture, title="", subtitle="", panels=panels)])
        self._figures[untitled] = f"{len(self._figures) + 1:02}-{name}"
        self._blocks += map(_table_with_subscripts, picture.tables)
        if shown:
            caption = _prose(picture.title, picture.subtitle)
            self._blocks.append(ReportFigure(caption, untitled, self._plan.page))


def _prose(*parts: str) -> str:
    """Each as a sentence. The window's dots between settings become semicolons."""
    return " ".join(f"{x.removesuffix('.')}.".replace(" · ", "; ") for x in parts if x)


def _axis_with_subscripts(axis: Axis) -> Axis:
    return axis if axis.names is None else replace(axis, names=list(map(subscripted, axis.names)))


def _table_with_subscripts(table: FormattedTable) -> FormattedTable:
    header, *rows = (tuple(map(subscripted, row)) for row in (table.header, *table.rows))
    title = " ".join(map(subscripted, table.title.split(" ")))
    return replace(table, title=title, header=header, rows=rows)
