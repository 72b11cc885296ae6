"""The rows, best first, and how that changes with a weight, a variant or a measure."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.rank_comparison import RankComparison, variant_rivals
from fuzzy_algorithms.exploring.weight_sweep import LEVELS, WeightSweep
from fuzzy_algorithms.measures.measure_texts import measure_of
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels, Threshold, text_room
from fuzzy_workbench.figures.drawing.lines import Curve, Segments
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    DragHandle,
    Key,
    Mark,
    Panel,
    Picture,
    SetParameters,
)
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix, rgba
from fuzzy_workbench.figures.views.arranging import (
    column_separators,
    row_separators,
    row_targets,
    rows_panel,
    with_threshold,
)
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared_on,
    measures_option,
    row_title,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import attribute_key

_MOST_ROWS = 15
_MOST_ATTRIBUTES, _HALF, _LETTER_WIDTH = 15, 0.36, 0.02
_MOST_COMPARED = 8
_USUAL = (
    *("szmidt-kacprzyk", "atanassov", "grzegorzewski", "wang-xin"),
    *("hong-kim", "ye", "song", "boran-akay"),
)


def index_label(result: Ranking) -> str:
    lowest_wins = result.parameters.index == "vikor"
    return f"{result.index_title} ({'lower' if lowest_wins else 'higher'} is better)"


def _draw_ranking(scene: Scene[Ranking], options: Settings) -> Picture:
    result, theme = scene.result, scene.theme
    rows, objects = result.order[:_MOST_ROWS], result.table.objects
    index, places = result.index[rows], np.arange(len(rows), dtype=float)
    styles = [GroupStyle(theme.grey), GroupStyle(theme.accent)]
    firsts = (result.ranks[rows] == 1).astype(int)
    low, high = min(0, index.min()), 1 if 0 < index.max() <= 1 else index.max()
    marks: list[Mark]
    if result.parameters.index != "vikor" and index.min() >= 0:
        marks = [Boxes(0 * index, places - 0.34, index, places + 0.34, styles, firsts, 0.8, 0)]
    else:
        # Bars from 0 would give the winner the shortest.
        low -= 0.04 * (high - low)
        guides = Segments(low, places, index, places, Stroke(theme.border, 1.5))
        marks = [guides, Points(index, places, styles, firsts, 14)]
    numbers = [f"{value:z.3f}" for value in index.tolist()]
    marks.append(Labels(index, places, numbers, theme.ink, [(0, 0.5)], 8, bold=True))
    span = low, high if high > low else low + 1
    x = Axis(span, index_label(result), zooms=False, spare=(0, text_room(numbers) + 20))
    names = [f"{result.ranks[row]}. {objects[row]}" for row in rows]
    panel = rows_panel(x, names, marks, targets=row_targets(rows, *span))
    title, subtitle = result.summary(), scene.settings_line
    if np.count_nonzero(result.ranks <= 2) == 2 > firsts.sum():
        title += f", ahead of {one_line(objects[rows[1]])}"
    if len(rows) < len(objects):
        subtitle += f" · The first {len(rows)} are shown"
    return Picture(title, [panel], subtitle)


RANKING = View(
    name="ranking",
    title="Ranking",
    help="The rows, best first.",
    hint="Move a weight's slider, and the ranking follows",
    result=Ranking,
    draw=_draw_ranking,
    listing="Ranking",
)


@dataclass(frozen=True, kw_only=True)
class OneWeightOptions(Settings):
    attribute: str = text("", "Attribute", "The attribute whose weight moves.")


def _attributes(result: Ranking) -> SpecOverrides:
    names = enumerate(result.table.attributes)
    return {"attribute": {"choices": {attribute_key(result.table, at): x for at, x in names}}}


def _plan_one(scene: Scene[Ranking], options: OneWeightOptions) -> WeightSweep:
    keys = list(_attributes(scene.result)["attribute"]["choices"])
    return WeightSweep.on(scene.result, columns=(keys.index(options.attribute),))


def _plan_all(scene: Scene[Ranking], options: Settings) -> WeightSweep:
    heaviest = np.argsort(-scene.result.levels, kind="stable")[:_MOST_ATTRIBUTES]
    return WeightSweep.on(scene.result, columns=tuple(sorted(heaviest.tolist())))


def _styles(scene: Scene[Ranking], rows: list[int]) -> dict[int, GroupStyle]:
    """In a short table, a row has one colour in every picture."""
    is_short = len(scene.result.table) <= len(scene.theme.clusters)
    return {row: scene.theme.style(row if is_short else at) for at, row in enumerate(sorted(rows))}


def _weights_at(result: Ranking, column: int, level: float) -> dict[str, Any]:
    return {"weights": result.weights_with(column, round(level, 2))}


def _axis(result: Ranking, whose: str) -> Axis:
    how = "the others keep their proportions" if result.weights.ndim == 1 else "fuzzy, by its score"
    return Axis((0, 1), f"{whose} ({how})", zooms=False, grid=False)


def _draw_one(scene: Scene[Ranking], options: Settings, found: WeightSweep) -> Picture:
    result, theme = scene.result, scene.theme
    column, course = next(iter(found.courses.items()))
    name = one_line(result.table.attributes[column], 24)
    styles = _styles(scene, course.rows.tolist())
    curves = dict(zip(course.rows, course.indices.T, strict=True))
    marks: list[Mark] = [
        Curve(LEVELS, curves[row], Stroke(style.color, 2.4, dash=style.dash))
        for row, style in styles.items()
    ]
    legend = [
        Key(one_line(result.table.objects[row]), style, "line") for row, style in styles.items()
    ]
    if course.flips:
        x, ring = np.array([flip.level for flip in course.flips]), GroupStyle(theme.ink)
        y = np.array([np.interp(level, LEVELS, curves[row]) for _, level, row, _ in course.flips])
        marks.append(Points(x, y, [ring], size=13, hollow=True))
        legend.append(Key("The winner flips", ring, "ring"))
    up = Axis.around(course.indices, label=index_label(result))
    panel = Panel(_axis(result, f"Weight of {name}"), up, marks)
    line = Threshold(level := result.levels[column], f"{level:.2f}")
    panel = with_threshold(panel, line, (0, 1), partial(_weights_at, result, column))
    return Picture(found.summary(), [panel], scene.settings_line, legend)


def _draw_all(scene: Scene[Ranking], options: Settings, found: WeightSweep) -> Picture:
    result, theme = scene.result, scene.theme
    columns, stretches = np.array(list(found.courses)), []
    for place, course in enumerate(found.courses.values()):
        ends = [0, *(flip.level for flip in course.flips), 1]
        winners = [course.first, *(flip.after for flip in course.flips)]
        stretches += [(place, ends[at], ends[at + 1], row) for at, row in enumerate(winners)]
    places, starts, stops, rows = np.array(stretches, float).T
    distinct, groups = np.unique(rows.astype(int), return_inverse=True)
    styles, names = list(_styles(scene, distinct.tolist()).values()), result.table.objects[distinct]
    now, heights = result.levels[columns], np.arange(len(columns), dtype=float)
    # A name takes the wider side of the mark that crosses its stretch.
    cuts = now[places.astype(int)].clip(starts, stops)
    left, right = np.where(cuts - starts > stops - cuts, [starts, cuts], [cuts, stops])
    # One that needed smaller letters would shrink them all, so it is left to the legend.
    written = [
        name if width > _LETTER_WIDTH * (len(name) + 1) else ""
        for name, width in zip(names[groups], right - left, strict=True)
    ]
    marks: list[Mark] = [
        Boxes(starts, places - _HALF, stops, places + _HALF, styles, groups, 0.4, 0),
        Labels((left + right) / 2, places, written, theme.ink, room=(right - left, 1)),
        Segments(now, heights - _HALF, now, heights + _HALF, Stroke(theme.ink, 3)),
    ]

    def grip(start: Pointer) -> DragHandle | None:
        column = columns[nearest_place(start.y, len(columns))]
        handle = DragHandle(
            "horizontal", lambda to: SetParameters(_weights_at(result, column, to.x))
        )
        return handle if start.near_x(result.levels[column]) else None

    def tip(pointer: Pointer) -> str:
        own = np.flatnonzero(places == nearest_place(pointer.y, len(columns)))
        return "\n".join(
            f"{starts[at]:.3f} to {stops[at]:.3f}: {one_line(names[groups[at]])}" for at in own
        )

    attributes = texts(result.table.attributes)[columns]
    panel = rows_panel(_axis(result, "Weight"), attributes, marks, grip=grip, tip=tip)
    legend = [
        Key(f"{one_line(x)} is first", style, "box") for x, style in zip(names, styles, strict=True)
    ]
    legend.append(Key("Weight now", GroupStyle(theme.ink), "line"))
    subtitle = scene.settings_line
    if len(found.columns) < len(result.levels):
        subtitle += f" · The {len(found.columns)} heaviest are shown"
    return Picture(found.summary(), [panel], subtitle, legend)


def _can_change(result: Ranking) -> bool:
    return min(result.table.values.shape[:2]) > 1


WINNERS = View(
    name="winners",
    title="Every weight",
    help="Which row is first as each weight in turn runs from 0 to 1.",
    hint="Drag a black mark to set that weight; hover for where the winner flips",
    result=Ranking,
    suits=_can_change,
    plan=_plan_all,
    draw=_draw_all,
)

ONE_WEIGHT = View(
    name="one-weight",
    title="One weight",
    help="How the leading rows fare as one weight runs from 0 to 1.",
    hint="Drag the dashed line to set the weight",
    result=Ranking,
    suits=_can_change,
    plan=_plan_one,
    draw=_draw_one,
    options=OneWeightOptions,
    spec_overrides=_attributes,
    axis_options={"x": ("attribute",)},
)


@dataclass(frozen=True, kw_only=True)
class MeasuresOptions(Settings):
    measures: tuple[str, ...] = measures_option(_USUAL)


def _draw_rivals(scene: Scene[Ranking], options: Settings, found: RankComparison) -> Picture:
    result, theme = scene.result, scene.theme
    if not found.ranks:
        raise InputError(f"None of the {found.noun} has a value on this table.")
    rows, titles = result.order[:_MOST_COMPARED], list(found.ranks)
    agreement = found.listings()["Agreement"]()
    ranks = np.array([each[rows] for each in found.ranks.values()])
    same, other, first = (
        theme.window,
        mix(theme.style(1).color, theme.background, 0.5),
        theme.accent,
    )
    groups = np.where(ranks == 1, 3, 1 + (ranks != result.ranks[rows]))
    colors = rgba([theme.background, same, other, first])[np.pad(groups, ((0, 0), (0, 1)))]

    def written(line: int, at: int) -> str:
        return f"{ranks[line, at]:,}" if at < len(rows) else f"{agreement.columns[2][line]:z.2f}"

    def click(pointer: Pointer) -> SetParameters | None:
        changes = found.rivals[titles[nearest_place(pointer.y, len(titles))]]
        return None if callable(changes.get("measure")) else SetParameters(changes)

    marks: list[Mark] = [
        Cells.on_names(colors),
        column_separators(theme, range(len(rows)), len(titles)),
        row_separators(theme, range(len(titles)), len(rows)),
        CellTexts(colors, written, "0.00"),
    ]
    x = Axis.of_names([*result.table.objects[rows], "ρ"], label="Present order, and Spearman's ρ")
    panel = rows_panel(x, titles, marks, click=click)
    subtitle = " · ".join(("Each row's rank", *found.notes, scene.settings_line))
    keys = {"First": first, "Same rank": same, "Another rank": other}
    legend = [Key(text, GroupStyle(color), "box", 1) for text, color in keys.items()]
    return Picture(found.summary(), [panel], subtitle, legend)


def _plan_measures(scene: Scene[Ranking], options: MeasuresOptions) -> RankComparison:
    table, in_use = scene.result.table, scene.result.parameters.measure or ""
    measures = compared_on(table, options.measures, scene.measures, in_use)
    if "euclidean" in measures and in_use != "minkowski":
        # At its usual order it is the Euclidean distance again, which would count twice.
        measures = ["minkowski(lambda=3)" if each == "minkowski" else each for each in measures]
    rivals = {
        row_title(measure_of(given, table.kind, table.values)): {"measure": given}
        for given in measures
    }
    return RankComparison.on(scene.result, rivals=rivals, noun="measures")


UNDER_VARIANTS = View(
    name="rank-variants",
    title="By other variants",
    help="The ranks under each variant, with the same weights and costs.",
    hint="Click a row to use that variant",
    result=Ranking,
    plan=lambda scene, _: RankComparison.on(scene.result, rivals=variant_rivals(scene.result)),
    draw=_draw_rivals,
)

UNDER_MEASURES = View(
    name="rank-measures",
    title="By other measures",
    help="The ranks under each measure, with all else as it is.",
    hint="Click a row to use that measure",
    result=Ranking,
    suits=lambda result: result.measure is not None,
    plan=_plan_measures,
    draw=_draw_rivals,
    options=MeasuresOptions,
)
