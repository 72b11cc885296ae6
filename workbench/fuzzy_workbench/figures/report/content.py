"""What a report says, in order. A page, a PDF, a document and a deck are all set from this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.core.listings import Listing, Topic, cluster_title
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.explanations import working_notes
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.wording import count_of, number_text, one_line, percent, some_of
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.io.writing.finishing import finished, without_hidden_names
from fuzzy_workbench.io.writing.formatted_table import FormattedTable, format_table, shape_of
from fuzzy_workbench.model.state import Slide
from fuzzy_workbench.version import __version__

FIGURE_PAGE = Page(preset="custom", width_mm=174, height_mm=112, text_pt=8, dpi=170)
# The most rows that are shown whole, the rows shown of a longer table, and the most columns.
_OF_DATA, _OF_RESULTS = (20, 8, 13), (40, 15, 31)
_LONGEST_CELL, _MOST_FINDINGS = 300, 12
# Rounded to three digits, a threshold could pass to the other side of a value.
_THRESHOLDS = (Topic.PARTITIONS, Topic.CUTS)
_MEANS = "Plain means. The centres differ, being weighted by membership and perhaps on a log scale."


@dataclass(frozen=True)
class ReportFigure:
    """A figure with its caption, and the page that it was composed for."""

    title: str
    figure: Figure
    page: Page = FIGURE_PAGE


# A string is a paragraph. A table's title is its caption, and its note goes underneath.
# Only a deck has slides.
Block = str | FormattedTable | ReportFigure | Slide


@dataclass(frozen=True)
class Section:
    """for_reading: it is too detailed for a talk."""

    title: str
    blocks: Sequence[Block]
    for_reading: bool = False


@dataclass(frozen=True)
class Report:
    """verdict: the paragraph that a talk opens with."""

    title: str
    finding: str
    sections: Sequence[Section]
    verdict: str = ""
    credit: str = f"Made with Fuzzy Workbench {__version__}"

    @property
    def report_figures(self) -> list[ReportFigure]:
        return [
            each for part in self.sections for each in part.blocks if isinstance(each, ReportFigure)
        ]


def report_on(
    name: str,
    scene: Scene[Result],
    figures: Sequence[ReportFigure | Slide],
    working: bool = False,
    remarks: Sequence[str] = (),
    without: Collection[str] = (),
    monitor: Monitor = SILENT,
) -> Report:
    """`remarks` join the result's own notes. without: the titles of tables to leave out."""
    result, method, names = scene.result, scene.request.method, _names_as_plotted(scene)
    to_look_up: set[str] = {Topic.OBJECTS, Topic.CLUSTERS, Topic.PORTRAITS}

    def excerpt(make: Callable[[], Listing], title: str) -> FormattedTable:
        monitor.report(0.5, title)
        try:
            listing = finished(make(), result, names, every_row=False)
        except InputError as error:
            return FormattedTable(title, (), [], (), note=error.cause)
        if _names_many_objects(listing, result):
            to_look_up.add(title)
        # One who checks by hand needs more digits than one who reads.
        brief = not working and title not in _THRESHOLDS
        table = excerpt_of(title, listing, _OF_RESULTS, result.table, brief)
        if title == Topic.ATTRIBUTES and Topic.CENTERS in listings:
            table = replace(table, note=f"{_MEANS} {table.note}".strip())
        is_flat = 0 < len(table.rows) < min(7, len(table.header) - 3)
        if is_flat and listing.rows_are == "clusters" and all(table.numeric[1:]):
            return _turned(table)
        return table if working else _without_blank_columns(table)

    judged = result.judge(monitor.part(0, 0.5))
    verdict = judged.text if judged else ""
    listings = result.listings() if "Confusion" in without else result.distinct_listings()
    makers = {title: make for title, make in listings.items() if title not in without}
    findings: list[Block] = [each for each in (verdict, *result.warnings) if each]
    if shares := _shares(result, names):
        findings.append(shares)
    elif makers and not isinstance(result, Clustering):
        main = next(iter(makers))
        findings.append(excerpt(makers.pop(main), main))
    tables = [excerpt(make, title) for title, make in makers.items()]
    lists = sorted((each for each in tables if each.title in to_look_up), key=lambda t: len(t.rows))
    notes = [note for note in (*result.notes, *remarks) if note not in result.warnings]
    about = [f"{method.title}. {method.summary}", method.citation and f"Source: {method.citation}"]
    sections = [
        Section("Findings", [*findings, *figures[:1]]),
        Section("More figures", figures[1:]),
        Section("Results", [table for table in tables if table.title not in to_look_up]),
        Section("Notes", without_hidden_names(notes, result)),
        Section("Method", [*filter(None, about), _settings(result)]),
        Section("Object by object", lists, for_reading=True),
        _data("Data", scene.request.table),
    ]
    for key, spec in result.parameters.specs().items():
        if spec.shape is Shape.TABLE and (given := getattr(result.parameters, key)) is not None:
            sections.append(_data(spec.label, given))
    if working:
        words = ["This method has no tables beyond those above."]
        if steps := [excerpt(make, title) for title, make in result.working().items()]:
            said = "The steps on the way, for checking the calculation by hand."
            words = [said, *working_notes(result)]
        sections.append(Section("The working", [*words, *steps]))
    finding, filled = f"{method.title}: {result.summary()}", [s for s in sections if s.blocks]
    return Report(one_line(name, _LONGEST_CELL), finding, filled, verdict)


def _names_as_plotted(scene: Scene[Result]) -> dict[int, str]:
    """By cluster; none where the plots only number them."""
    # Suggesting a name records it among the choices, which are the window's too.
    scene = replace(scene, choices=dict(scene.choices))
    if isinstance(scene.result, Clustering) and (scene.coloring.names or scene.suggestions):
        return {at: scene.cluster_label(at) for at in range(scene.result.cluster_count)}
    return {}


def _without_blank_columns(table: FormattedTable) -> FormattedTable:
    columns = zip(*table.rows, strict=True)
    return table.with_columns([at for at, cells in enumerate(columns) if at == 0 or any(cells)])


def _names_many_objects(listing: Listing, result: Result) -> bool:
    has_samples = (
        isinstance(result, Recognition) and listing.header[0] == result.samples.table.object_header
    )
    return len(listing) > _MOST_FINDINGS and (listing.rows_are == "objects" or has_samples)


def _shares(result: Result, names: Mapping[int, str]) -> FormattedTable | None:
    """How the objects divide among the clusters, or many samples among the answers."""
    traits: dict[int, str] = {}
    if isinstance(result, Clustering) and result.cluster_count:
        title, header, sizes = "The clusters at a glance", ("Cluster", "Objects"), result.sizes
        whole = len(result.labels)
        groups = [names.get(at, cluster_title(at)) for at in range(len(sizes))]
        if not result.table.kind.is_matrix:
            for place, cluster in enumerate(result.portraits.clusters.tolist()):
                traits[cluster] = result.portraits.sentence(place)
    elif isinstance(result, Recognition) and len(result.winners) > _MOST_FINDINGS:
        answers = (
            result.predictions if result.predicted_classes is None else result.predicted_classes
        )
        distinct, sizes = np.unique(answers, return_counts=True)
        groups = distinct.tolist()
        title, header, whole = "The answers at a glance", ("Answer", "Samples"), len(answers)
    else:
        return None
    largest = np.argsort(-sizes, kind="stable")[:_MOST_FINDINGS].tolist()
    if isinstance(result, Clustering):
        largest.sort()
    counted = [(one_line(groups[at], 80), int(sizes[at]), traits.get(at, "")) for at in largest]
    if rest := len(sizes) - len(largest):
        counted.append((f"{rest:,} smaller", int(sizes.sum() - sizes[largest].sum()), ""))
    if loose := whole - int(sizes.sum()):
        counted.append(("In no cluster", loose, ""))
    rows = [(name, f"{n:,}", percent(n / whole), said) for name, n, said in counted]
    heads = (*header, "Share", "What sets it apart")
    return _without_blank_columns(FormattedTable(title, heads, [*rows], (False, True, True, False)))


def _turned(table: FormattedTable) -> FormattedTable:
    """With its few clusters side by side, and its many columns as rows."""
    (_, *clusters), *rows = zip(table.header, *table.rows, strict=True)
    titles = [f"Cluster {each}" if each.isdecimal() else each for each in clusters]
    corner = "Attribute" if table.title == Topic.CENTERS else ""
    note = f"Cut short: the first {len(rows)} rows." if table.note else ""
    numeric = (False, *(True for _ in titles))
    return FormattedTable(table.title, (corner, *titles), rows, numeric, note=note)


def _settings(result: Result) -> FormattedTable:
    values, idle = result.parameters, result.idle_settings()
    rows: list[tuple[str, ...]] = []
    for name, spec in sorted(values.specs().items(), key=lambda item: item[1].advanced):
        value = getattr(values, name)
        # A threshold rounded for show could lie on the other side of a similarity.
        digits = 6 if spec.refit else 12
        words = number_text(value, digits) if isinstance(value, float) else spec.words(value)
        if words and name not in idle and (spec.applies is None or spec.applies(values)):
            rows.append((spec.label, words))
    return FormattedTable("Settings", ("Setting", "Value"), rows, (False, False))


def analysed_part(table: Table) -> Table:
    """The rest is not for print, since it may be what a workbook hides."""
    return table.take_rows(table.rows_in_use).take_attributes(table.attributes_in_use)


def _data(title: str, table: Table) -> Section:
    table = analysed_part(table)
    attributes = f"{count_of(len(table.attributes), 'attribute')} with {table.caption} values"
    text = f"{count_of(len(table), 'object')} × {attributes}: {some_of(table.attributes, 12)}."
    if classes := table.classes[0]:
        text += f" Known classes ({one_line(table.label_header)}): {some_of(classes)}."
    return Section(title, [text, excerpt_of("", table, _OF_DATA)], for_reading=True)


def excerpt_of(
    title: str,
    source: Table | Listing,
    limits: tuple[int, int, int],
    cells_of: Table | None = None,
    brief: bool = False,
) -> FormattedTable:
    """A table, or its beginning. limits: as `_OF_DATA` has them."""
    longest_whole, first, most_columns = limits
    rows, columns = shape_of(source)
    if not rows:
        return FormattedTable(title, (), [], (), note="None.")
    some = slice(rows if rows <= longest_whole else first)
    shown = format_table(source, some, most_columns, brief=brief, cells_of=cells_of)
    header, *body = (
        tuple(one_line(cell, _LONGEST_CELL) for cell in row) for row in (shown.header, *shown.rows)
    )
    cuts = [
        f"the first {count} of {whole:,} {noun}"
        for count, whole, noun in ((len(body), rows, "rows"), (most_columns, columns, "columns"))
        if count < whole
    ]
    note = f"Cut short: {' and '.join(cuts)}." if cuts else ""
    return replace(shown, title=str(title), header=header, rows=body, note=note)
