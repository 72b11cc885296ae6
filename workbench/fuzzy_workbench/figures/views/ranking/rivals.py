"""Whether the ranking holds under the other variants, and under other measures."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.rank_comparison import RankComparison, variant_rivals
from fuzzy_algorithms.measures.measure_texts import measure_of
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Picture, SetParameters
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix, rgba
from fuzzy_workbench.figures.views.arranging import column_separators, row_separators, rows_panel
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared_on,
    measures_option,
    row_title,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_ROWS = 8
_USUAL = (
    *("szmidt-kacprzyk", "atanassov", "grzegorzewski", "wang-xin"),
    *("hong-kim", "ye", "song", "boran-akay"),
)


@dataclass(frozen=True, kw_only=True)
class MeasuresOptions(Settings):
    measures: tuple[str, ...] = measures_option(_USUAL)


def _draw(scene: Scene[Ranking], options: Settings, found: RankComparison) -> Picture:
    result, theme = scene.result, scene.theme
    if not found.ranks:
        raise InputError(f"None of the {found.noun} has a value on this table.")
    rows, titles = result.order[:_MOST_ROWS], list(found.ranks)
    agreement = found.listings()["Agreement"]()
    ranks = np.array([each[rows] for each in found.ranks.values()])
    same, other, first = theme.window, mix(theme.look(1).color, theme.background, 0.5), theme.accent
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
    draw=_draw,
)

UNDER_MEASURES = View(
    name="rank-measures",
    title="By other measures",
    help="The ranks under each measure, with all else as it is.",
    hint="Click a row to use that measure",
    result=Ranking,
    suits=lambda result: result.measure is not None,
    plan=_plan_measures,
    draw=_draw,
    options=MeasuresOptions,
)
