"""The discretised table, in cluster order."""

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import Axis, ColorScale, Key, Mark, Picture
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on, rgba
from fuzzy_workbench.figures.views.arranging import (
    column_separators,
    evenly_spaced,
    heat_scale,
    row_separators,
    row_targets,
    rows_panel,
    stretches,
)
from fuzzy_workbench.figures.views.reduction.shared import has_decision, with_cautions
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_ROWS = 5000
_MOST_CELLS = 500_000
_MOST_SEPARATORS = 60
_FAINTEST, _STRONGEST = 0.08, 0.7


def _draw(scene: Scene[Reduction], options: Settings) -> Picture:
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
    strip = rgba([look.color for look in scene.looks])[scene.groups(clusters)]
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
    draw=_draw,
)
