"""The c-means methods for one kind of table side by side, from the same start."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.core.method import shared_parameters
from fuzzy_algorithms.exploring.automatic_start import own_start
from fuzzy_algorithms.exploring.comparisons import cmeans_family, like_for_like
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.scores.agreement import stayed_in_cluster
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.picture import Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.theme import Look
from fuzzy_workbench.figures.views.clusters.object_plots import (
    draw_points,
    draw_rectangles,
    point_size,
)
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    PRINCIPAL,
    ROW_NUMBER,
    AxisOptions,
    axis_overrides,
    directions,
)
from fuzzy_workbench.figures.views.objects import describe
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.figures_panel import figures_panel
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.request import Request

# The objectives are left out, since each method has its own.
_COMPARED = ("center_rmse", "adjusted_rand", "shared_silhouette", "explained", "xie_beni")


def _runs(scene: Scene[Partition]) -> dict[str, Scene[Partition]]:
    present, specs = scene.request.method, scene.request.parameters.specs()
    family = cmeans_family(scene.result.table.kind, scene.result.covariances is not None)
    values, runs = scene.request.parameters.as_dict(), {}
    for number, method in enumerate(family):
        shared = shared_parameters(present, method) - {"assign"}
        given = {name: values[name] for name in shared if values[name] != specs[name].default}
        request = Request(method, scene.request.table, like_for_like(method, given))
        share = scene.monitor.step(number, len(family))
        result = scene.remember(method.name, request, partial(request.run, share))
        assert isinstance(result, Partition)
        runs["Gath–Geva" if result.covariances is not None else method.name.upper()] = scene.beside(
            request, result
        )
    return runs


def _draw(scene: Scene[Partition], options: AxisOptions) -> Picture:
    runs, theme = _runs(scene), scene.theme
    (first, baseline), *_ = runs.items()
    across, up = directions(baseline, options)
    ring, cross = Look(theme.ink), Look(theme.ink, "+")
    truth = None if ROW_NUMBER in (options.x, options.y) else baseline.result.table.true_centers
    panels, moves, keys = [], [], {}
    for name, run in runs.items():
        picture = (draw_rectangles if run.result.table.kind.is_range else draw_points)(run, options)
        panel, values = picture.panels[0], run.result.table.values
        moved = values[~stayed_in_cluster(baseline.result.labels, run.result.labels)]
        marks: list[Mark] = list(panel.marks)
        if len(moved) and ROW_NUMBER not in (options.x, options.y):
            places = across.middles(moved), up.middles(moved)
            marks.append(Points(*places, [ring], size=point_size(len(values)), hollow=True))
        if truth is not None:
            places = across.middles(truth), up.middles(truth)
            marks.append(Points(*places, [cross], size=10, rim=theme.background))
        tip = partial(_tip, run, panel)
        # In so small a panel, a principal axis goes without its share.
        x = replace(panel.x, label=PRINCIPAL.get(options.x, panel.x.label))
        y = replace(panel.y, label=PRINCIPAL.get(options.y, panel.y.label))
        panels.append(
            replace(panel, x=x, y=y, marks=marks, title=name, grip=None, tip=tip, linked=True)
        )
        moves.append(len(moved))
        # Sizes differ from method to method, so the legend goes without.
        for key in picture.legend:
            if isinstance(key, Key) and key.look not in run.looks:
                keys[key.text.partition(" (")[0]] = key
    legend = [replace(key, text=text) for text, key in keys.items()]
    legend += [Key("True centre", cross)] * (truth is not None)
    legend += [Key(f"Moved from {first}", ring, "ring")] * any(moves)
    *most, last = runs
    warnings = [f"{name}: {each}" for name, run in runs.items() for each in run.result.warnings]
    start = "Your own start" if own_start(scene.request.parameters) else "The same robust start"
    return Picture(
        f"{', '.join(most)} and {last}",
        [*panels, _scores(runs, moves)],
        " ".join([*warnings, f"{start} · {baseline.settings_line}"]),
        legend,
        columns=2,
    )


def _scores(runs: dict[str, Scene[Partition]], moves: list[int]) -> Panel:
    results = [run.result for run in runs.values()]
    # A result with a warning is never the best: centres that have met flatter most scores.
    rows, best, sound = [], [], [not result.warnings for result in results]
    for name in _COMPARED:
        values = np.array([result.scores.get(name, np.nan) for result in results])
        if not np.isnan(values).all():
            texts = [number_text(value, 3) for value in values]
            merits = np.where(sound, values if SCORES[name].higher_is_better else -values, np.nan)
            top = None if np.isnan(merits).all() else texts[np.nanargmax(merits)]
            rows.append([SCORES[name].label, *texts])
            differ = len(set(texts)) > 1
            best.append(
                [
                    False,
                    *(differ and ok and text == top for text, ok in zip(texts, sound, strict=True)),
                ]
            )
    counts = {
        "Objects moved": ["–", *(f"{count:,}" for count in moves[1:])],
        "Outliers": [f"{result.outliers.sum():,}" for result in results],
    }
    if not all(sound):
        counts["Warning"] = ["–" if ok else "see above" for ok in sound]
    rows += [[name, *texts] for name, texts in counts.items()]
    shaded = np.array(best + [[False] * len(rows[0])] * len(counts))
    panel = figures_panel(["", *runs], rows, shaded, named=True)
    return replace(panel, title="Scores, with the best shaded", weight=1 if len(runs) % 2 else 2.5)


def _tip(run: Scene[Partition], panel: Panel, pointer: Pointer) -> str | None:
    """The object as this panel's method sees it."""
    row = panel.targets.at(pointer) if panel.targets else None
    return None if row is None else describe(run, row)


METHODS = View(
    name="compare-methods",
    title="Methods compared",
    help="The c-means methods side by side, from the same start and settings.",
    hint="Click or drag to select the same objects in all",
    result=Partition,
    draw=_draw,
    options=AxisOptions,
    spec_overrides=lambda result: axis_overrides(result, not result.table.kind.is_range),
    axis_options=AXIS_OPTIONS,
    prominent=False,
    compares=False,
)
