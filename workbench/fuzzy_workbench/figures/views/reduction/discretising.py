"""Where each numeric attribute is cut, and the discretised table that the cuts give."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import LINE_ROOM, Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    Key,
    Mark,
    Panel,
    Picture,
    Targets,
)
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on, rgba
from fuzzy_workbench.figures.views.arranging import (
    column_separators,
    evenly_spaced,
    heat_scale,
    jitter,
    row_separators,
    row_targets,
    rows_panel,
    stretches,
)
from fuzzy_workbench.figures.views.reduction.shared import has_decision, with_cautions
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import attribute_key

_AT_A_GLANCE = 4
_OVERVIEW = "(overview)"
_FEW_CUTS = 40
_MOST_KEYS = 8
_MOST_ROWS = 5000
_MOST_CELLS = 500_000
_MOST_SEPARATORS = 60
_FAINTEST, _STRONGEST = 0.08, 0.7


@dataclass(frozen=True, kw_only=True)
class CutOptions(Settings):
    attribute: str = text("", "Show", "One attribute, or the four that matter most.")


def _overrides(result: Reduction) -> SpecOverrides:
    names = result.stages.names(result.stages.cuts)
    overview = "All attributes" if len(names) <= _AT_A_GLANCE else "Four attributes"
    choices = {_OVERVIEW: overview} | {
        attribute_key(result.table, at): name
        for at, name in zip(result.stages.cuts, names, strict=True)
    }
    return {"attribute": {"choices": choices, "hidden": len(names) == 1}}


def _heights(result: Reduction) -> tuple[list[str], Floats]:
    """A row for each class, and each object's height in its row, spread so that equals show."""
    names, classes = result.table.classes
    spread = 0.6 * jitter(np.arange(len(classes)))
    if not has_decision(result):
        return [""], spread
    rows = [*names, *(["No label"] if (classes < 0).any() else [])]
    return rows, classes % len(rows) + spread


def _panel(scene: Scene[Reduction], column: int, rows: list[str], heights: Floats) -> Panel:
    result, theme = scene.result, scene.theme
    values, cuts = result.table.values[:, column, 0].copy(), result.stages.cuts[column]
    bottom = len(rows) - 0.5
    few, used = len(cuts) <= _FEW_CUTS, column in result.stages.kept
    stroke = Stroke(theme.ink, 1.2, dash=1) if few else Stroke(theme.ink, 0.6, opacity=0.25)
    lines = Segments(cuts, bottom, cuts, -0.5, stroke)
    points = Points(
        values,
        heights,
        scene.styles,
        scene.groups(result.labels),
        8 if len(values) < 60 else 5,
        0.8,
    )
    numbers = [number_text(cut, 4) for cut in cuts.tolist()]
    # Where cuts are close, the first number steps aside to make room for the next.
    anchors = [(0.5, 1), (0, 1), (1, 1)] if len(cuts) < 2 else [(1, 1), (0, 1)]
    marks = [
        *((points, lines) if few else (lines, points)),
        Labels(cuts, 0 * cuts - 0.5, numbers, theme.ink, anchors, most=_FEW_CUTS),
    ]
    title = f"{one_line(result.table.attributes[column], 24)}: "
    title += count_of(len(cuts), "cut") if len(cuts) else "no cut"
    return Panel(
        Axis.around(values),
        Axis.of_names(rows, True, zooms=len(rows) > _MOST_KEYS, spare=(0, LINE_ROOM)),
        marks,
        title + (", not used" if len(cuts) > 0 and not used else ""),
        targets=Targets(values, heights, values, heights, named=False),
    )


def _draw(scene: Scene[Reduction], options: CutOptions) -> Picture:
    result, stages = scene.result, scene.result.stages
    if options.attribute == _OVERVIEW:
        loss = (
            stages.dependence.gamma_loss if stages.dependence else np.zeros(stages.codes.shape[1])
        )
        ranked = sorted(stages.cuts, key=lambda at: (at not in stages.kept, -loss[at]))
        columns = sorted(ranked[:_AT_A_GLANCE])
    else:
        columns = [at for at in stages.cuts if attribute_key(result.table, at) == options.attribute]
    rows, heights = scene.remember("heights", stages, lambda: _heights(result))
    total = count_of(sum(map(len, stages.cuts.values())), "cut")
    title = f"{total} on {count_of(len(stages.cuts), 'numeric attribute')}"
    legend = scene.cluster_keys()
    panels = [_panel(scene, column, rows, heights) for column in columns]
    return Picture(title, panels, with_cautions(scene), legend, columns=1 + (len(panels) > 2))


CUTS = View(
    name="cuts",
    title="Cuts",
    help="Where each numeric attribute is cut, over its values by class. Colours are clusters.",
    hint="Click or drag to select; scroll to zoom",
    result=Reduction,
    draw=_draw,
    options=CutOptions,
    axis_options={"x": ("attribute",)},
    spec_overrides=_overrides,
    suits=lambda result: bool(result.stages.cuts),
)


def _draw_table(scene: Scene[Reduction], options: Settings) -> Picture:
    result, theme = scene.result, scene.theme
    stages, table = result.basis, result.table
    count = min(len(table), _MOST_ROWS, _MOST_CELLS // len(table.attributes))
    order = np.argsort(result.labels % (result.cluster_count + 1), kind="stable")
    rows = order[evenly_spaced(len(table), count)]
    columns = sorted(range(len(table.attributes)), key=lambda column: column not in stages.kept)
    codes, clusters = stages.codes[rows][:, columns], result.labels[rows]
    names, levels = list(stages.names(columns)), [stages.levels[column] for column in columns]
    if has_decision(result):
        classes, known = table.classes
        codes = np.column_stack([codes, known[rows] % (len(classes) + 1)])
        names, levels = [*names, table.label_header], [*levels, (*classes, "")]
    shares = codes / np.maximum(codes.max(axis=0), 1)
    shades = theme.heat(_FAINTEST + (_STRONGEST - _FAINTEST) * shares)
    unused = shades[:, len(stages.kept) : len(columns)]
    unused[:] = 0.25 * unused + 0.75 * rgba([theme.background])
    strip = rgba([style.color for style in scene.styles])[scene.groups(clusters)]
    colors, names = np.concatenate([strip[:, None], shades], axis=1), ["Cluster", *names]

    def value(row: int, column: int) -> str:
        if column:
            return levels[column - 1][codes[row, column - 1]]
        return str(clusters[row] + 1) if clusters[row] >= 0 else "none"

    def tip(pointer: Pointer) -> str | None:
        row, column = nearest_place(pointer.y, count), nearest_place(pointer.x, len(names))
        cell = f"{one_line(names[column])}: {one_line(value(row, column))}"
        return f"{one_line(table.objects[rows[row]])}\n{cell}" if column else None

    down, across = np.flatnonzero(np.diff(clusters)), np.arange(len(names) - 1)
    down, across = (each if len(each) <= _MOST_SEPARATORS else each[:0] for each in (down, across))
    starts, stops = stretches(clusters)
    sizes = stops - starts
    middles, numbers = starts + (sizes - 1) / 2, [value(start, 0) for start in starts.tolist()]
    marks: list[Mark] = [
        Cells.on_names(colors),
        row_separators(theme, down, len(names)),
        column_separators(theme, across, count),
        CellTexts(colors, lambda row, column: value(row, column) if column else "", "000"),
        Labels(0 * middles, middles, numbers, ink_on(strip[starts]), room=(1 + 0 * middles, sizes)),
    ]
    faded = range(len(stages.kept) + 1, len(columns) + 1)
    x = Axis.of_names(names, name_colors=lambda at: theme.grey if at in faded else theme.ink)
    targets = row_targets(rows, -0.5, len(names) - 0.5)
    panel = rows_panel(x, table.objects[rows], marks, targets=targets, tip=tip)
    title = "The discretised table in cluster order"
    if count < len(table):
        title += f", for {count:,} evenly spaced objects"
    scale = heat_scale(theme, "Range or category", "first", "last", (_FAINTEST, _STRONGEST))
    legend: list[Key | ColorScale] = [scale]
    if faded:
        legend.append(Key("Faded: not used", GroupStyle(theme.ramp[1]), "box"))
    return Picture(title, [panel], with_cautions(scene), legend)


LEVELS = View(
    name="discretised",
    title="Discretised",
    help="Each object's range or category on every attribute, cluster by cluster.",
    hint="Click or drag to select; scroll to zoom in on the values",
    result=Reduction,
    draw=_draw_table,
)
