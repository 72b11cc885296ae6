"""The clusters of α–β clustering under every measure, object by object."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.exploring.automatic_start import changed
from fuzzy_algorithms.exploring.comparisons import FOOTINGS, on_equal_footing
from fuzzy_algorithms.measures.relations import RELATIONS
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.scores.agreement import adjusted_rand
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.hatching import CellHatches
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture, SetParameters
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.theme import ink_on, rgba
from fuzzy_workbench.figures.views.arranging import (
    column_seams,
    column_targets,
    evenly_spaced,
    row_seams,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.figures_panel import figures_panel
from fuzzy_workbench.figures.views.tuning.previews import Previews
from fuzzy_workbench.figures.views.view import View

_MOST_OBJECTS = 1000
_MOST_NUMBERED = 40
_SHORT_NAMES = {"similarity-divergence": "Similarity–div.", "wang-implication": "Wang (impl.)"}
# A scene for each measure that is done, in the order of `RELATIONS`.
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


def _draw(scene: Scene[AlphaBeta], options: MeasureOptions) -> Picture:
    runs, watch = Runs(), Previews(scene, partial(_picture, scene))
    for number, measure in enumerate(RELATIONS):
        watch.preview(list(runs))
        parameters = on_equal_footing(scene.result, measure, options.footing)
        if parameters == changed(scene.result.parameters, {"clusters": None}):
            runs.append(scene)
            continue
        request = replace(scene.request, parameters=parameters)
        runner = scene.remember(f"{measure} fit", None, Runner)
        share = watch.part(number / len(RELATIONS), (number + 1) / len(RELATIONS))
        result = scene.remember(measure, request, partial(request.run, share, runner))
        assert isinstance(result, AlphaBeta)
        runs.append(scene.beside(request, result))
    return _picture(scene, runs)


def _picture(scene: Scene[AlphaBeta], runs: Runs) -> Picture:
    if not runs:
        return Picture("The α–β measures", subtitle="Working…")
    order = scene.result.cut().tree.order
    rows = order[evenly_spaced(len(order), _MOST_OBJECTS)]
    figures, adopt = _figures(scene, runs), partial(_adopt, runs)
    grid = replace(_grid(scene, runs, rows), click=adopt, tip=partial(_tip, runs, rows))
    same = sum(np.array_equal(run.result.labels, scene.result.labels) for run in runs)
    title = (
        f"{same} of {count_of(len(runs), 'measure')} give{'s' * (same == 1)} the present clusters"
    )
    lines = ["Colours match the present clusters; “Match” is the adjusted Rand index with them."]
    if len(rows) < len(order):
        lines.append(f"{len(rows):,} evenly spaced objects are shown.")
    title += " so far" * (len(runs) < len(RELATIONS))
    return Picture(title, [grid, replace(figures, click=adopt)], " ".join(lines), columns=2)


def _grid(scene: Scene[AlphaBeta], runs: Runs, rows: Ints) -> Panel:
    labels = np.array([run.result.labels[rows] for run in runs])
    groups = np.array([run.groups(each) for run, each in zip(runs, labels, strict=True)])
    colors = rgba([look.color for look in scene.looks])[groups]
    x, y = np.arange(len(rows), dtype=float), np.arange(len(runs), dtype=float)
    marks: list[Mark] = [Cells.on_names(colors), CellHatches(scene.looks, groups)]
    marks.append(row_seams(scene.theme, range(-1, len(runs)), len(rows), 4))
    if len(rows) <= _MOST_NUMBERED:
        marks.append(column_seams(scene.theme, x, len(runs), 1))
        across, down = (each.ravel() for each in np.meshgrid(x, y))
        numbers = (labels + 1).ravel().astype(str)
        inks, patches = ink_on(colors).ravel(), [scene.looks[g].color for g in groups.ravel()]
        marks.append(Labels(across, down, numbers, inks, plate=patches, room=(1, 1)))
    names = [_SHORT_NAMES.get(name, relation.title) for name, relation in RELATIONS.items()]
    up = replace(Axis.of_names(names, zooms=False), span=(len(names) - 0.5, -1.5))
    targets = column_targets(rows, len(runs))
    objects = Axis.of_names(scene.result.table.objects[rows])
    return Panel(objects, up, marks, weight=1.25, targets=targets)


def _figures(scene: Scene[AlphaBeta], runs: Runs) -> Panel:
    header, present = ["α", "β", "Clusters", "Match"], scene.result
    rows = [[""] * len(header) for _ in RELATIONS]
    for row, run in zip(rows, runs, strict=False):
        found, applies = run.result, present.parameters.specs()["beta"].applies
        row[:] = (
            number_text(found.alpha, 4),
            number_text(found.beta, 4) if applies is None or applies(found.parameters) else "–",
            f"{found.cluster_count:,}",
            f"{adjusted_rand(present.labels, found.labels) if len(found.labels) > 1 else 1:.2f}",
        )
    shaded = np.array([[each is present.relation] * len(header) for each in RELATIONS.values()])
    return figures_panel(header, rows, shaded, named=False)


def _run_at(runs: Runs, pointer: Pointer) -> Scene[AlphaBeta] | None:
    return runs[round(pointer.y)] if 0 <= round(pointer.y) < len(runs) else None


def _adopt(runs: Runs, pointer: Pointer) -> SetParameters | None:
    if (run := _run_at(runs, pointer)) is None:
        return None
    used = run.result.parameters.as_dict()
    return SetParameters({name: used[name] for name in ("measure", "alpha", "beta")})


def _tip(runs: Runs, rows: Ints, pointer: Pointer) -> str | None:
    if (run := _run_at(runs, pointer)) is None:
        return None
    result, row = run.result, rows[nearest_place(pointer.x, len(rows))]
    cluster = int(result.labels[row])
    where = f"{run.cluster_name(cluster)}, of {count_of(int(result.sizes[cluster]), 'object')}"
    return f"{one_line(result.table.objects[row], 80)}\n{result.relation.title}: {where}"


MEASURES = View(
    name="compare-measures",
    title="Measures compared",
    help="The clusters that each measure of similarity and divergence gives.",
    hint="Click a row to adopt its measure and thresholds; drag to select objects",
    result=AlphaBeta,
    draw=_draw,
    options=MeasureOptions,
    prominent=False,
    compares=False,
)
