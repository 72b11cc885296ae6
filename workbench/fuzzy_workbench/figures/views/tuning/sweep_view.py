"""A score over the range of one parameter or two, and the suggested number of clusters."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, make_dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.core.parameters import Settings, Spec, SpecOverrides, choice, text
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.exploring.automatic_start import changed
from fuzzy_algorithms.exploring.ranges import USUAL_STEPS, numeric_specs, read_range
from fuzzy_algorithms.exploring.suggestion import Suggestion, adopting
from fuzzy_algorithms.exploring.sweep_scores import MEASURED, scores_of
from fuzzy_algorithms.exploring.sweeps import Sweep
from fuzzy_algorithms.methods.cmeans.trials import REAL_GAP
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.wording import count_of, number_text
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.tuning.sweep_panels import SweepPlot, setting_text
from fuzzy_workbench.figures.views.view import View

_NOTHING = "(nothing)"
_GRID_STEPS = 14
_READINGS = {
    "gap": f"Gap: above {REAL_GAP} is no chance",
    "silhouette": "Silhouette: higher is clearer",
    "spread_left": "Spread left: look for a bend",
}


@dataclass(frozen=True, kw_only=True)
class SweepChoices(Settings):
    vary: str = text("", "Vary", "The parameter along the horizontal axis.")
    second: str = text("", "and", "A second parameter makes the plot a heat map.")
    score: str = text("", "Score", "What to measure at each setting.")
    scale: str | None = choice(
        None,
        "Scale",
        "A log scale keeps one spike from flattening the rest. It needs positive scores.",
        {"linear": "Linear", "log": "Logarithmic"},
    )

    @property
    def varied(self) -> list[str]:
        return [self.vary] if self.second in (self.vary, _NOTHING) else [self.vary, self.second]


def _is_varied(name: str, options: SweepChoices) -> bool:
    return name in options.varied


def _range_fields() -> list[tuple[str, type, Any]]:
    """A range for each parameter of any method, so that each keeps the one that it was given."""
    labels: dict[str, str] = {}
    for method in METHODS.values():
        for name, spec in numeric_specs(method.parameter_type).items():
            labels[name] = min(labels.get(name, spec.label), spec.label, key=len)
    help = "The values to try, such as “2 to 8” or “2 to 8 by 2”. Blank gives the slider's range."
    return [
        (f"{name}_range", str, text("", label, help, applies=partial(_is_varied, name)))
        for name, label in labels.items()
    ]


SweepOptions: type[SweepChoices] = make_dataclass(
    "SweepOptions", _range_fields(), bases=(SweepChoices,), frozen=True, kw_only=True
)


def _sweepable(result: Result) -> dict[str, Spec]:
    """The numeric parameters that have an effect, the main ones first, as suits this table."""
    parameters, overrides = result.parameters, result.spec_overrides()
    specs = {
        name: replace(spec, **overrides.get(name, {}))
        for name, spec in numeric_specs(type(parameters)).items()
        if f"{name}_range" in SweepOptions.specs()
        and not spec.hidden
        and (spec.applies is None or spec.applies(parameters))
    }
    return dict(sorted(specs.items(), key=lambda item: item[1].advanced))


def _sweep_overrides(result: Result) -> SpecOverrides:
    specs, scores = _sweepable(result), scores_of(result)
    names = {name: spec.label for name, spec in specs.items()}
    overrides: dict[str, dict[str, Any]] = {name: {"hidden": True} for name in SweepOptions.specs()}
    for name, spec in specs.items():
        ends = (number_text(end, 9) for end in spec.slider or spec.bounds)
        overrides[f"{name}_range"] = {"default": " to ".join(ends)}
    return overrides | {
        "scale": {},
        "vary": {"choices": names},
        "second": {"choices": {_NOTHING: "nothing else"} | names},
        "score": {"choices": {name: MEASURED[name].label for name in scores}},
    }


def _ranges_of(result: Result, options: SweepChoices) -> dict[str, tuple[float, ...]]:
    specs, most = _sweepable(result), _GRID_STEPS if options.varied[1:] else USUAL_STEPS
    return {
        name: read_range(specs[name], getattr(options, f"{name}_range"), most)
        for name in options.varied
    }


def _held(scene: Scene[Result], axes: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    """The others go as if these were moved by hand, so that a click gives what it showed."""
    return scene.result.parameters.dependent_changes({k: each[-1] for k, each in axes.items()})


def _plan(scene: Scene[Result], options: SweepChoices) -> Sweep:
    request, vary = scene.request, _ranges_of(scene.result, options)
    fixed = changed(request.parameters, _held(scene, vary))
    return Sweep.of(request.method, request.table, fixed, vary)


def _draw(scene: Scene[Result], options: SweepChoices, sweep: Sweep) -> Picture:
    score, changes = options.score, _held(scene, sweep.axes) | sweep.dropped
    best, specs = sweep.best(score), sweep.parameters.specs()
    panel, legend = SweepPlot(scene, sweep, score, changes, best, scale=options.scale).draw()
    title = f"{MEASURED[score].label} over {' and '.join(specs[name].label for name in sweep.axes)}"
    lines = [f"{scene.request.method.title}."]
    if not sweep.finished:
        lines.append(f"{sweep.done:,} of {math.prod(sweep.shape):,} settings.")
    elif best:
        top = (np.nanmax if MEASURED[score].higher_is_better else np.nanmin)(sweep.scores(score))
        lines.append(f"Best: {number_text(top, 4)} at {setting_text(sweep, best)}.")
    return Picture(title, [panel], " ".join([*lines, *sweep.notes]), legend)


SWEEP = View(
    name="sweep",
    title="Sweep a setting",
    help="A score over the range of a parameter, or of two as a heat map.",
    hint="Click to use a setting",
    result=Result,
    by_pairs=True,
    draw=_draw,
    plan=_plan,
    options=SweepOptions,
    axis_options={"x": ("vary",), "y": ("second", "score")},
    spec_overrides=_sweep_overrides,
    suits=lambda result: bool(_sweepable(result) and scores_of(result)),
)


def _plan_suggestion(scene: Scene[Clustering], options: Settings) -> Suggestion:
    method, table, given = scene.request.method, scene.request.table, scene.request.parameters
    return Suggestion(method=method, table=table, parameters=given, result=scene.result)


def _draw_suggestion(scene: Scene[Clustering], options: Settings, found: Suggestion) -> Picture:
    changes, starred, panels = adopting(scene.request.parameters), {"clusters": found.clusters}, []
    for name, reading in _READINGS.items():
        panel, legend = SweepPlot(scene, found, name, changes, starred, "Suggested").draw()
        # The title names the score; the axis need only say if it is logarithmic.
        up = replace(panel.y, label=panel.y.label.removeprefix(MEASURED[name].label).strip())
        panels.append(replace(panel, title=reading, y=up))
    title = f"Suggested: {count_of(found.clusters, 'cluster')}"
    return Picture(title, panels, " ".join(found.notes), legend)


SUGGESTION = View(
    name="suggestion",
    title="Number of clusters",
    help="Suggests how many clusters the table holds, and shows the scores behind that.",
    hint="Click the star, or any other number, to use it",
    result=Clustering,
    by_pairs=True,
    draw=_draw_suggestion,
    plan=_plan_suggestion,
    suits=lambda result: "clusters" in result.parameters.specs(),
)
