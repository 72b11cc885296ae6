"""The distance or similarity of every sample to every prototype, with winners, ties and margins."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, choice
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition, nearest_mask
from fuzzy_algorithms.wording import number_text, one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, height_for, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import LINE_ROOM, Labels
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    Key,
    Mark,
    Panel,
    Picture,
    Select,
)
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.arranging import column_targets, evenly_spaced, heat_scale
from fuzzy_workbench.figures.views.measures.chosen_measures import row_title
from fuzzy_workbench.figures.views.measures.printed_tables import PATCHED, printed
from fuzzy_workbench.figures.views.recognition.shared import (
    prototype_groups,
    prototype_keys,
    weights_words,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import FormattedTable

_MOST_CELLS = 500_000
_MOST_ROWS = 5000
_FEW = 30
_MOST_KEYS = 8
_FAINTEST, _STRONGEST = 0.03, 0.55
_ORDERS = {"table": "As in the table", "answer": "By answer", "margin": "Closest calls first"}


@dataclass(frozen=True, kw_only=True)
class DistanceOptions(Settings):
    order: str = choice("table", "Samples", "The order of the rows.", _ORDERS)


def _overrides(result: Recognition) -> SpecOverrides:
    count = len(result.winners)
    return {"order": {"default": "answer" if count > _FEW else "table", "hidden": count == 1}}


def _rows(result: Recognition, order: str) -> Ints:
    count = len(result.winners)
    shown = min(count, _MOST_ROWS, max(1, _MOST_CELLS // len(result.table)))
    if order == "margin":
        return np.argsort(result.margins, kind="stable")[:shown]
    rows = evenly_spaced(count, shown)
    return rows if order == "table" else rows[np.argsort(result.winners[rows], kind="stable")]


def _draw(scene: Scene[Recognition], options: DistanceOptions) -> Picture:
    result, theme = scene.result, scene.theme
    rows, count = _rows(result, options.order), len(result.table)
    distances = result.distances[rows]
    near, far = float(distances.min()), float(distances.max())
    colors = theme.heat(
        _STRONGEST - (distances - near) * ((_STRONGEST - _FAINTEST) / ((far - near) or 1))
    )
    values, noun = result.measure.as_printed(distances), result.measure.noun.capitalize()
    right = count - 0.5 + 0.1 * count * (count > 1)
    marks = [
        Cells.on_names(colors),
        *_winners(scene, rows, distances),
        CellTexts(colors, lambda row, column: printed(values[row, column])),
        *(_margins(scene, rows, count - 0.5 + 0.015 * count, right) if count > 1 else ()),
    ]
    samples = Axis.of_names(result.samples.table.objects[rows], downwards=True, label="Sample")
    panel = Panel(
        replace(
            Axis.of_names(result.table.objects, label="Prototype"),
            span=(-0.5, right),
            spare=(0, 52 * (count > 1)),
        ),
        replace(samples, spare=(0, LINE_ROOM * (count > 1))),
        marks,
        tallest=height_for(len(rows)),
        targets=column_targets(np.arange(count), len(rows)),
        click=partial(_click, rows, count),
        tip=partial(_tip, result, rows),
    )
    keys = prototype_keys(scene, result.winners[rows])
    best, worst = result.measure.as_printed(np.array([near, far])).tolist()
    legend: list[Key | ColorScale] = [
        heat_scale(
            theme, noun, number_text(best, 3), number_text(worst, 3), (_STRONGEST, _FAINTEST)
        ),
        Key("Nearest", GroupStyle(theme.ink), "bold frame"),
        *([Key("Tied", GroupStyle(theme.ink, dash=2), "bold frame")] if result.ties.any() else []),
        # The axis names the prototypes too, so a long legend is not worth its room.
        *(keys if len(keys) <= _MOST_KEYS else ()),
    ]
    title = result.summary()
    if len(rows) < len(result.winners):
        which = "closest calls" if options.order == "margin" else "evenly spaced ones"
        title += f"; {len(rows):,} {which} are shown"
    tables = [_table(result, rows)] if max(len(rows), count) <= _FEW else []
    return Picture(title, [panel], scene.settings_line, legend, tables=tables)


def _table(result: Recognition, rows: Ints) -> FormattedTable:
    distances, names = result.distances[rows], result.table.objects
    cells = result.samples.table.values[rows], result.table.values
    patched = result.measure.patched(*cells, result.weights)
    lines = [
        (
            one_line(result.samples.table.objects[sample]),
            *map(printed, result.measure.as_printed(result.distances[sample]), marks),
            "a tie" if result.ties[sample] else one_line(result.answers[sample]),
            printed(result.confidences[sample]),
        )
        for sample, marks in zip(rows, patched, strict=True)
    ]
    best = np.argwhere(nearest_mask(distances)).tolist()
    return FormattedTable(
        f"{result.values_title} between the samples and the prototypes",
        ("Sample", *map(one_line, names), "Answer", "DoC"),
        lines,
        (False, *[True] * len(names), False, True),
        frozenset((row, 1 + column) for row, column in best),
        note=f"{row_title(result.measure)}. {weights_words(result, 'used')} Bold: the best match."
        + (PATCHED if patched.any() else ""),
    )


def _click(rows: Ints, prototypes: int, pointer: Pointer) -> Select:
    column = [nearest_place(pointer.x, prototypes)] if pointer.x < prototypes - 0.5 else []
    return Select(np.array(column, np.int64), sample=int(rows[nearest_place(pointer.y, len(rows))]))


def _winners(scene: Scene[Recognition], rows: Ints, distances: Floats) -> list[Mark]:
    """A frame around each nearest cell: solid for a clear winner and dotted in a tie."""
    result, few = scene.result, len(rows) <= _FEW
    clear, tied = np.flatnonzero(~result.ties[rows]), np.flatnonzero(result.ties[rows])
    among, rivals = np.nonzero(nearest_mask(distances[tied]))
    marks: list[Mark] = []
    for down, across, dash in ((clear, result.winners[rows[clear]], 0), (tied[among], rivals, 2)):
        wide, high = 0.5 - 0.005 * min(len(result.table), 20), 0.5 - 0.008 * min(len(rows), 12)
        x, y = across.astype(float), down.astype(float)
        sides = x - wide, y - high, x + wide, y + high
        styles = [replace(style, dash=dash) for style in scene.styles]
        if few:
            marks.append(Boxes(*sides, [GroupStyle(scene.theme.background)], fill=0, width=6))
        groups = prototype_groups(scene, across)
        marks.append(Boxes(*sides, styles, groups, fill=0, width=3 if few else 1.5))
    return marks


def _margins(scene: Scene[Recognition], rows: Ints, left: float, right: float) -> list[Mark]:
    """Bars beside the grid, in the same panel so that they zoom with its rows."""
    result, ink = scene.result, scene.theme.ink
    margins, places = result.margins[rows], np.arange(len(rows), dtype=float)
    starts, half = np.full(len(rows), left), 0.3 if len(rows) <= _FEW else 0.5
    ends = left + (right - left) * margins / (margins.max() or 1)
    groups = prototype_groups(scene, result.winners[rows])
    texts = ["tie" if not margin else f"{margin:.4f}" for margin in margins.tolist()]
    return [
        Boxes(starts, places - half, ends, places + half, scene.styles, groups, 0.45, 0),
        Labels(ends, places, texts, ink, [(0, 0.5), (1, 0.5)], 2, room=(right, 1), most=60),
        Labels(starts[:1], np.array([-0.5]), ["Margin"], ink, [(0, 1)], bold=True),
    ]


def _tip(result: Recognition, rows: Ints, pointer: Pointer) -> str:
    sample, names = rows[nearest_place(pointer.y, len(rows))], result.table.objects
    lines = [one_line(result.samples.table.objects[sample])]
    if pointer.x < len(names) - 0.5:
        column = nearest_place(pointer.x, len(names))
        value = printed(result.measure.as_printed(result.distances[sample])[column])
        lines.append(f"{result.measure.noun.capitalize()} to {one_line(names[column])}: {value}")
    nearest = some_of(names[result.tied_with(sample)])
    if result.ties[sample]:
        lines.append(f"Tied: {nearest}")
    elif len(names) > 1:
        lines.append(f"Nearest: {nearest}, by a margin of {number_text(result.margins[sample], 4)}")
    return "\n".join(lines)


DISTANCES = View(
    name="distances",
    title="Matches",
    help="Each sample's distance or similarity to each prototype. The margin is the winner's lead "
    "over the next.",
    hint="Click a sample's row to see why; scroll to zoom",
    result=Recognition,
    draw=_draw,
    options=DistanceOptions,
    spec_overrides=_overrides,
)
