"""The clusters of α–β clustering under several measures, object by object."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.exploring.comparisons import FOOTINGS, MeasureComparison
from fuzzy_algorithms.measures.measure_catalogue import ALPHA_BETA_RIVALS
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.closure import partition_text
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, nearest_place
from fuzzy_workbench.figures.drawing.hatching import CellHatches
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture, SetParameters
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import rgba
from fuzzy_workbench.figures.views.arranging import (
    column_separators,
    column_targets,
    evenly_spaced,
    row_separators,
)
from fuzzy_workbench.figures.views.measures.chosen_measures import (
    compared_on,
    measures_option,
    powers_note,
    row_title,
)
from fuzzy_workbench.figures.views.measures.printed_tables import (
    figures_panel,
    patch_note,
    weights_note,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.io.writing.formatted_table import FormattedTable

_MOST_OBJECTS = 1000
_MOST_NUMBERED = 40
_SHORT_NAMES = {
    "Similarity and divergence": "Similarity–div.",
    "Wang (implication)": "Wang (impl.)",
}
_FIGURES = ("α", "β", "Clusters", "Match")
# A scene for each measure that is done.
Runs = list[Scene[AlphaBeta]]


@dataclass(frozen=True, kw_only=True)
class MeasureOptions(Settings):
    footing: str = choice(
        "count",
        "Thresholds",
        "The measures have different scales, so one α is strict for some and loose for others. "
        "Asking each for the present number of clusters is the fairest comparison.",
        FOOTINGS,
    )
    measures: tuple[str, ...] = measures_option(ALPHA_BETA_RIVALS)


def _plan(scene: Scene[AlphaBeta], options: MeasureOptions) -> MeasureComparison:
    in_use = scene.result.parameters.as_dict()["measure"]
    measures = compared_on(scene.result.table, options.measures, scene.measures, in_use)
    return MeasureComparison.of(scene.result, measures, options.footing)


def _draw(scene: Scene[AlphaBeta], options: MeasureOptions, found: MeasureComparison) -> Picture:
    runs = [scene if each is scene.result else scene.beside(each) for each in found.values()]
    waiting = [each for each in found.trials if each not in found and each not in found.refusals]
    order = scene.result.cut().tree.order
    rows = order[evenly_spaced(len(order), _MOST_OBJECTS)]
    measures = [*(run.result.measure for run in runs), *map(found.measure, waiting)]
    names = [_SHORT_NAMES.get(each.title, each.short_title) for each in measures]
    numbers = [
        (
            number_text(alpha, 4),
            number_text(beta, 4) if beta >= 0 else "–",
            f"{count:,}",
            f"{match:.2f}",
        )
        for alpha, beta, count, match in zip(*found.listing().columns[1:], strict=True)
    ]
    shaded = [[each is scene.result.measure] * len(_FIGURES) for each in measures]
    blanks = [("",) * len(_FIGURES)] * len(waiting)
    figures = figures_panel(_FIGURES, [*numbers, *blanks], np.array(shaded), named=False)
    adopt = partial(_adopt, runs)
    grid = replace(_grid(scene, runs, rows, names), click=adopt, tip=partial(_tip, runs, rows))
    notes = [*found.notes, *filter(None, [powers_note(scene.result.measure).strip()])]
    fills = "Patterns" if scene.theme.greyscale else "Colours"
    lines = [f"{fills} match the present clusters; “Match” is the adjusted Rand index with them."]
    if len(rows) < len(order):
        lines.append(f"{len(rows):,} evenly spaced objects are shown.")
    panels, subtitle = [grid, replace(figures, click=adopt)], " ".join([*lines, *notes])
    return Picture(
        found.summary(), panels, subtitle, columns=2, tables=[_table(runs, numbers, notes)]
    )


def _table(runs: Runs, numbers: Sequence[tuple[str, ...]], notes: list[str]) -> FormattedTable:
    first, measures = runs[0].result, [run.result.measure for run in runs]
    names, weights = first.table.objects, weights_note(first.weights, measures)
    cells = first.table.values[:_MOST_NUMBERED]
    weights += patch_note(measures, first.table.values, cells, first.weights)
    listed = len(names) <= _MOST_NUMBERED
    rows = [
        (
            row_title(run.result.measure),
            *own,
            partition_text(run.result.labels, names) if listed else "",
        )
        for run, own in zip(runs, numbers, strict=True)
    ]
    width = 1 + len(_FIGURES) + listed
    return FormattedTable(
        "The clusters under each measure",
        ("Measure", *_FIGURES, "Members")[:width],
        [row[:width] for row in rows],
        (False, *[True] * len(_FIGURES), False)[:width],
        note=" ".join([weights, "Match: the adjusted Rand index with the measure in use.", *notes]),
    )


def _grid(scene: Scene[AlphaBeta], runs: Runs, rows: Ints, names: list[str]) -> Panel:
    labels = np.array([run.result.labels[rows] for run in runs])
    groups = np.array([run.groups(each) for run, each in zip(runs, labels, strict=True)])
    colors = rgba([style.color for style in scene.styles])[groups]
    marks: list[Mark] = [Cells.on_names(colors), CellHatches(scene.styles, groups)]
    marks.append(row_separators(scene.theme, range(-1, len(runs)), len(rows), 4))
    if len(rows) <= _MOST_NUMBERED:
        marks.append(column_separators(scene.theme, range(len(rows)), len(runs), 1))
        marks.append(CellTexts(colors, lambda *at: str(labels[at] + 1), "0", scene.theme.greyscale))
    up = replace(Axis.of_names(names, zooms=False), span=(len(names) - 0.5, -1.5))
    targets = column_targets(rows, len(runs))
    objects = Axis.of_names(scene.result.table.objects[rows])
    return Panel(objects, up, marks, weight=1.25, targets=targets)


def _run_at(runs: Runs, pointer: Pointer) -> Scene[AlphaBeta] | None:
    return runs[round(pointer.y)] if 0 <= round(pointer.y) < len(runs) else None


def _adopt(runs: Runs, pointer: Pointer) -> SetParameters | None:
    if (run := _run_at(runs, pointer)) is None:
        return None
    used = run.result.parameters.as_dict()
    beta = used["beta"] if run.result.measure.symbols == "SD" else None
    return SetParameters({"measure": used["measure"], "alpha": used["alpha"], "beta": beta})


def _tip(runs: Runs, rows: Ints, pointer: Pointer) -> str | None:
    if (run := _run_at(runs, pointer)) is None:
        return None
    result, row = run.result, rows[nearest_place(pointer.x, len(rows))]
    cluster = int(result.labels[row])
    where = f"{run.cluster_name(cluster)}, of {count_of(int(result.sizes[cluster]), 'object')}"
    return f"{one_line(result.table.objects[row], 80)}\n{result.measure.title}: {where}"


MEASURES = View(
    name="compare-measures",
    title="Measures compared",
    help="The clusters that each measure gives.",
    hint="Click a row to use its measure and thresholds; drag to select objects",
    result=AlphaBeta,
    draw=_draw,
    plan=_plan,
    options=MeasureOptions,
    compares=False,
)
