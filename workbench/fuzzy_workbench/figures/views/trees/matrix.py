"""The similarity matrix of α–β clustering, and the steps from it to the transitive closure."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, choice
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.closure import (
    NO_LINK,
    max_min_squares,
    partitions_by_level,
)
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    Key,
    Mark,
    Panel,
    Picture,
    SetParameters,
)
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on
from fuzzy_workbench.figures.views.arranging import (
    evenly_spaced,
    heat_scale,
    row_targets,
    stretches,
)
from fuzzy_workbench.figures.views.measures.chosen_measures import row_title
from fuzzy_workbench.figures.views.measures.printed_tables import (
    patch_note,
    table_picture,
    weights_note,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import FormattedTable, format_table

_MOST_OBJECTS = 400
_MOST_BOLD = 30
_MOST_WITH_BOTH = 6
_NAMES = {"similarity": "Similarity S", "divergence": "Divergence D"}
_POWERS = {2: "²", 4: "⁴", 8: "⁸", 16: "¹⁶", 32: "³²", 64: "⁶⁴", 128: "¹²⁸"}
_STEPS = (
    {"matrix": "Similarity matrix C"}
    | {f"square-{power}": f"C{raised}" for power, raised in _POWERS.items()}
    | {"closure": "Closure", "cut": "λ-cut", "partitions": "Partitions by α"}
)
MOST_PRINTED = 59
_MOST_PARTITIONED = 30


@dataclass(frozen=True, kw_only=True)
class MatrixOptions(Settings):
    shade: str = choice(
        "similarity", "Shade by", "The degree that colours the cells. Darker is closer.", _NAMES
    )


def ordered_degrees(scene: Scene[AlphaBeta], most: int) -> tuple[Ints, Floats, Floats]:
    """At most so many objects, evenly spaced along the dendrogram, with their S and D."""
    result = scene.result
    order = result.whole_cut().tree.order
    rows = order[evenly_spaced(len(order), most)]
    key = result.plane, rows.tobytes()
    return rows, *scene.remember("degrees", key, lambda: result.degrees(rows, rows))


def _draw(scene: Scene[AlphaBeta], options: MatrixOptions) -> Picture:
    result, theme = scene.result, scene.theme
    rows, similarity, divergence = ordered_degrees(scene, _MOST_OBJECTS)
    count = len(rows)
    paired = result.measure.symbols == "SD"
    shade = options.shade if paired else "similarity"
    shaded = similarity if shade == "similarity" else divergence
    apart = shaded[~np.eye(count, dtype=bool)] if count > 1 else shaded
    far, near = (apart.min(), apart.max())[:: 1 if shade == "similarity" else -1]
    colors = theme.heat(0.05 + 0.75 * (shaded - far) / ((near - far) or 1))
    names, places = result.table.objects[rows], np.arange(count, dtype=float)
    marks: list[Mark] = [Cells.on_names(colors)]
    if both := paired and count <= _MOST_WITH_BOTH:
        across, down = (each.ravel() for each in np.meshgrid(places, places))
        for symbol, degrees, anchor in (("S", similarity, (0.5, 1.0)), ("D", divergence, (0.5, 0))):
            texts = [f"{symbol} {number_text(degree)}" for degree in degrees.ravel()]
            marks.append(
                Labels(across, down, texts, ink_on(colors).ravel(), [anchor], room=(1, 0.5))
            )
    else:
        marks.append(CellTexts(colors, lambda row, column: number_text(shaded[row, column])))
    marks += _blocks(scene, result.labels[rows], bold=count <= _MOST_BOLD)

    def tip(pointer: Pointer) -> str:
        a, b = (nearest_place(place, count) for place in (pointer.y, pointer.x))
        s, d = float(similarity[a, b]), float(divergence[a, b])
        verdict = "linked" if s >= result.alpha and d <= result.beta else "not linked"
        pair = f"{one_line(names[a])} and {one_line(names[b])}"
        divergent = f", D = {number_text(d)}" if paired else ""
        return f"{pair}: {verdict}\nS = {number_text(s)}{divergent}"

    panel = Panel(
        Axis.of_names(names),
        Axis.of_names(names, downwards=True),
        marks,
        aspect=1,
        targets=row_targets(rows, -0.5, count - 0.5),
        tip=tip,
    )
    scale = heat_scale(theme, _NAMES[shade], number_text(far), number_text(near), (0.05, 0.8))
    title = "Similarity S and divergence D" if both else _NAMES[shade]
    if count < len(result.table):
        title += f" of {count} evenly spaced objects"
    legend: list[Key | ColorScale] = [scale, *scene.cluster_keys("bold frame")]
    return Picture(title, [panel], scene.settings_line, legend)


def _blocks(scene: Scene[AlphaBeta], clusters: Ints, bold: bool) -> list[Mark]:
    """A frame around each coloured cluster's square on the diagonal."""
    starts, stops = stretches(clusters)
    colored = scene.slots[clusters[starts]] >= 0
    inset = 0.008 * len(clusters) * bold
    low, high = starts[colored] - 0.5 + inset, stops[colored] - 0.5 - inset
    groups, width = scene.groups(clusters[starts[colored]]), 3.5 if bold else 2
    halo = [GroupStyle(scene.theme.background)]
    return [
        Boxes(low, low, high, high, halo, fill=0, width=width + 2.5),
        Boxes(low, low, high, high, scene.styles, groups, fill=0, width=width),
    ]


MATRIX = View(
    name="matrix",
    title="Similarity matrix",
    help="The similarity and divergence of every pair, in the dendrogram's order.",
    hint="Hover for a pair's degrees; scroll to zoom",
    result=AlphaBeta,
    by_pairs=True,
    draw=_draw,
    options=MatrixOptions,
    spec_overrides=lambda result: {"shade": {"hidden": result.measure.symbols != "SD"}},
)


@dataclass(frozen=True, kw_only=True)
class ClosureOptions(Settings):
    step: str = choice(
        "closure", "Step", "Squaring ends at the closure. The λ-cut is its cut at α.", _STEPS
    )


def similarity_matrix(scene: Scene[AlphaBeta]) -> tuple[Floats, str]:
    """The matrix that the classic route starts from, and a note on what it holds."""
    result = scene.result
    similarity, divergence = scene.remember("whole", result.plane, result.whole_degrees)
    note = row_title(result.measure) + ("." if result.measure.similarity else ", as 1 − d.")
    if not result.table.kind.is_matrix:
        note += f" {weights_note(result.weights, [result.measure])}"
        cells = result.table.values
        note += patch_note([result.measure], cells, cells[:MOST_PRINTED], result.weights)
    if (divergence > result.beta).any():
        note += f" A pair whose divergence is above β = {number_text(result.beta)} has no link."
    return result.within_beta(similarity, divergence), note


def distinct_steps(result: AlphaBeta) -> list[str]:
    """The matrix and each square that differs from the last, then the λ-cut and the partitions."""
    # No chain is longer than the table. The window cannot wait for a large one to be squared.
    squares = (len(result.table) - 2).bit_length()
    if len(result.table) <= MOST_PRINTED:
        # The window asks several times at each step of a drag, and α plays no part.
        squares = result.prepared.remember(
            "squares",
            (result.plane, result.beta),
            lambda: len(max_min_squares(result.within_beta(*result.degrees()))) - 1,
        )
    powers = [f"square-{power}" for power in _POWERS][: max(0, squares - 1)]
    return ["matrix", *([*powers, "closure"] if squares else []), "cut", "partitions"]


def _closure_overrides(result: AlphaBeta) -> SpecOverrides:
    offered = {*distinct_steps(result), "closure"}
    choices = {step: title for step, title in _STEPS.items() if step in offered}
    return {"step": {"choices": choices, "default": "closure"}}


def _squares(scene: Scene[AlphaBeta]) -> tuple[list[Floats], str]:
    matrix, note = similarity_matrix(scene)
    key = matrix.tobytes()
    return scene.remember("squares", key, lambda: max_min_squares(matrix, scene.monitor)), note


def _draw_step(scene: Scene[AlphaBeta], step: str) -> Picture:
    (squares, note), result = _squares(scene), scene.result
    if step == "partitions":
        return _partitions(scene, squares[-1], note)
    last = len(squares) - 1
    at = 0 if step == "matrix" else last
    if step.startswith("square"):
        at = min(last, int(step.partition("-")[2]).bit_length() - 1)
    matrix, name = squares[at], "C" + _POWERS.get(2**at, "")
    title = f"The max–min square {name}" if at else "The similarity matrix C"
    if at == last:
        title += ", which is the transitive closure"
    decimals = len(str(result.plane.links.scale)) - 1
    if step == "cut":
        matrix, decimals = np.where(matrix >= result.alpha, 1.0, 0.0), 0
        title = f"The λ-cut of the closure at α = {number_text(result.alpha)}"
        note += " The λ-cut is the papers' name for the cut at α."
    elif matrix.min() == NO_LINK:
        matrix, note = matrix.clip(0), f"{note} No link is shown as 0."
    names = result.table.objects
    low = min(each[each > 0].min() for each in (squares[0], matrix)) * (step != "cut")
    colors = scene.theme.heat(0.03 + 0.6 * (matrix - low).clip(0) / ((1 - low) or 1))

    def cell(row: int, column: int) -> str:
        return f"{matrix[row, column]:.{decimals}f}"

    def tip(pointer: Pointer) -> str:
        a, b = (nearest_place(place, len(names)) for place in (pointer.y, pointer.x))
        return f"{one_line(names[a])} and {one_line(names[b])}: {cell(a, b)}"

    marks = Cells.on_names(colors), CellTexts(colors, cell, cell(0, 0))
    panel = Panel(Axis.of_names(names), Axis.of_names(names, downwards=True), marks, tip=tip)
    if len(names) > MOST_PRINTED:
        return Picture(title, [panel], note)
    header, places = ("", *map(one_line, names)), range(len(names))
    rows = [(header[1 + row], *(cell(row, column) for column in places)) for row in places]
    table = FormattedTable(title, header, rows, (False, *[True] * len(names)), note=note)
    return Picture(title, [panel], note, tables=[table])


def _partitions(scene: Scene[AlphaBeta], closure: Floats, note: str) -> Picture:
    result, levels = scene.result, np.unique(closure[closure != NO_LINK])
    if len(closure) > _MOST_PARTITIONED:
        raise InputError(
            f"Up to {_MOST_PARTITIONED} objects are listed here. The result table “Partitions by "
            "λ” takes more, and the dendrogram any number."
        )
    listed = format_table(partitions_by_level(closure, result.table.objects), slice(None), 3)
    now = int(np.searchsorted(levels, result.alpha))
    bold = frozenset((now, column) for column in range(3))
    note += f" Bold: α = {number_text(result.alpha)}."
    table = replace(listed, title=_STEPS["partitions"], bold=bold, note=note)
    return table_picture(
        table,
        scene.theme.wash,
        lambda row: table.rows[row][2],
        lambda row: SetParameters(result.parameters_at(float(levels[row]))),
    )


CLOSURE = View(
    name="closure",
    title="Closure, step by step",
    help="The similarity matrix, its max–min squares up to the transitive closure, the λ-cut and "
    "the partitions by α.",
    hint="Hover for a value; among the partitions, click one to cut there",
    result=AlphaBeta,
    by_pairs=True,
    draw=lambda scene, options: _draw_step(scene, options.step),
    options=ClosureOptions,
    spec_overrides=_closure_overrides,
    lenient=True,
)
