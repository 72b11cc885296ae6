"""Any score over a range of one parameter, or a grid of two."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.exploring.automatic_start import START_DROPPED, changed, own_start
from fuzzy_algorithms.exploring.measured import MEASURED, scores_of
from fuzzy_algorithms.exploring.sweeps import Sweep, Sweeper
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.previews import Previews
from fuzzy_workbench.figures.views.tuning.sweep_options import (
    SweepChoices,
    SweepOptions,
    ranges_of,
    sweep_overrides,
    sweepable,
)
from fuzzy_workbench.figures.views.tuning.sweep_panels import SweepPlot, setting_text
from fuzzy_workbench.figures.views.view import View


def _draw(scene: Scene[Result], options: SweepChoices) -> Picture:
    method, table, given = scene.request.method, scene.request.table, scene.request.parameters
    vary = ranges_of(scene.result, options)
    # The others go where they would if these were moved by hand, so a click gives what it showed.
    changes = scene.result.parameters.dependent_changes(
        {name: each[-1] for name, each in vary.items()}
    )
    changes |= own_start(given) if "clusters" in vary else {}
    sweeper = scene.remember("sweeper", (method, table), partial(Sweeper, method, table))
    draw = partial(_picture, scene, options, changes)
    return draw(sweeper.run(changed(given, changes), vary, Previews(scene, draw)))


def _picture(
    scene: Scene[Result], options: SweepChoices, changes: Mapping[str, Any], sweep: Sweep
) -> Picture:
    score = options.score
    best, specs, total = sweep.best(score), sweep.parameters.specs(), math.prod(sweep.shape)
    panel, legend = SweepPlot(scene, sweep, score, changes, best, scale=options.scale).draw()
    title = f"{MEASURED[score].label} over {' and '.join(specs[name].label for name in sweep.axes)}"
    lines = [f"{scene.request.method.title}."]
    if len(sweep.points) < total:
        lines.append(f"{len(sweep.points):,} of {total:,} settings so far.")
    elif best:
        top = (np.nanmax if MEASURED[score].higher_is_better else np.nanmin)(sweep.scores(score))
        lines.append(f"Best: {number_text(top, 4)} at {setting_text(sweep, best)}.")
    if own_start(scene.request.parameters) and not own_start(sweep.parameters):
        lines.append(START_DROPPED)
    return Picture(title, [panel], " ".join(lines), legend)


SWEEP = View(
    name="sweep",
    title="Sweep",
    help="A score over the range of a parameter, or of two as a heat map.",
    hint="Click to adopt a setting",
    result=Result,
    by_pairs=True,
    draw=_draw,
    options=SweepOptions,
    axis_options={"x": ("vary",), "y": ("second", "score")},
    spec_overrides=sweep_overrides,
    suits=lambda result: bool(sweepable(result) and scores_of(result)),
    prominent=False,
)
