"""The c-means methods for one kind of table side by side, from the same start."""

from dataclasses import replace
from functools import partial

import numpy as np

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
from fuzzy_workbench.figures.views.clusters.object_plots import draw_rectangles, point_size
from fuzzy_workbench.figures.views.clusters.projection import (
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
_COMPARED = ("center_rmse", "adjusted_rand", "fuzzy_silhouette", "xie_beni")


def _runs(scene: Scene[Partition]) -> dict[str, Scene[Partition]]:
    family, given = cmeans_family(scene.result.table.kind), scene.request.parameters.as_dict()
    runs = {}
    for number, method in enumerate(family):
        request = Request(method, scene.request.table, like_for_like(method, given))
        share = scene.monitor.part(number / len(family), (number + 1) / len(family))
        result = scene.remember(method.name, request, partial(request.run, share))
        assert isinstance(result, Partition)
        runs[method.name.upper()] = scene.beside(request, result)
    return runs


def _draw(scene: Scene[Partition], options: AxisOptions) -> Picture:
    runs, theme = _runs(scene), scene.theme
    (first, baseline), *_ = runs.items()
    across, up = directions(baseline, options)
    ring, cross = Look(theme.ink), Look(theme.ink, "+")
    truth = None if ROW_NUMBER in (options.x, options.y) else baseline.result.table.true_centers
    panels, moves, keys = [], [], {}
    for name, run in runs.items():
        picture = draw_rectangles(run, options)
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
        panels.append(replace(panel, marks=marks, title=name, grip=None, tip=tip, linked=True))
        moves.append(len(moved))
        # Sizes differ from method to method, so the legend goes without.
        for key in picture.legend:
            if isinstance(key, Key) and key.shape != "box":
                keys[key.text.partition(" (")[0]] = key
    legend = [replace(key, text=text) for text, key in keys.items()]
    legend += [Key("True centre", cross)] * (truth is not None)
    legend += [Key(f"Moved from {first}", ring, "ring")] * any(moves)
    *most, last = runs
    start = "Your own start" if own_start(scene.request.parameters) else "The same robust start"
    return Picture(
        f"{', '.join(most)} and {last}",
        [*panels, _scores(runs, moves)],
        f"{start} · {baseline.settings_line}",
        legend,
        columns=2,
    )


def _scores(runs: dict[str, Scene[Partition]], moves: list[int]) -> Panel:
    results = [run.result for run in runs.values()]
    rows, best = [], []
    for name in _COMPARED:
        values = np.array([result.scores.get(name, np.nan) for result in results])
        if not np.isnan(values).all():
            texts = [number_text(value, 3) for value in values]
            top = texts[np.nanargmax(values if SCORES[name].higher_is_better else -values)]
            rows.append([SCORES[name].label, *texts])
            best.append([False, *(text == top and len(set(texts)) > 1 for text in texts)])
    counts = {
        "Objects moved": ["–", *(f"{count:,}" for count in moves[1:])],
        "Outliers": ["–" if r.typicalities is None else f"{r.outliers.sum():,}" for r in results],
    }
    rows += [[name, *texts] for name, texts in counts.items()]
    shaded = np.array(best + [[False] * len(rows[0])] * len(counts))
    panel = figures_panel(["", *runs], rows, shaded, named=True)
    return replace(panel, title="Scores, with the best shaded")


def _tip(run: Scene[Partition], panel: Panel, pointer: Pointer) -> str | None:
    """The object as this panel's method sees it."""
    row = panel.targets.at(pointer) if panel.targets else None
    return None if row is None else describe(run, row)


METHODS = View(
    name="compare-methods",
    title="Methods compared",
    help="The interval c-means methods side by side, from the same start and settings.",
    hint="Click or drag to select the same objects in all",
    result=Partition,
    draw=_draw,
    options=AxisOptions,
    spec_overrides=partial(axis_overrides, principal_first=False),
    suits=lambda result: len(cmeans_family(result.table.kind)) > 1,
    prominent=False,
    compares=False,
)
