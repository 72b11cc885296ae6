"""A score over the range of one parameter or two, and the suggested number of clusters."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, make_dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Settings, Shape, Spec, SpecOverrides, choice, text
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.exploring.ranges import USUAL_STEPS, numeric_specs, read_range
from fuzzy_algorithms.exploring.suggestion import Suggestion, adopting
from fuzzy_algorithms.exploring.sweep_scores import COUNT, MEASURED, scores_of
from fuzzy_algorithms.exploring.sweeps import Place, Sweep
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.scores.gaps import REAL_DEPTH
from fuzzy_algorithms.wording import count_of, number_text
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Curve, ReferenceLine
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    Key,
    Mark,
    Panel,
    Picture,
    SetParameters,
)
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, ink_on, rgba
from fuzzy_workbench.figures.views.arranging import heat_scale
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_NOTHING = "(nothing)"
_GRID_STEPS = 14
_READINGS = {
    "gap": f"Gap: real if above {REAL_DEPTH}",
    "silhouette": "Silhouette: higher is clearer",
    "spread_left": "Spread left: look for a bend",
}
Legend = list[Key | ColorScale]
# A score that peaks at over so many times its lower quartile gets a log scale.
_WIDEST_RATIO = 20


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
    if next(iter(specs), None) == "clusters":  # their count would only repeat the setting
        scores[COUNT] = scores.pop(COUNT)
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
    fixed = request.parameters.changed(_held(scene, vary))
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
        if name == "gap" and np.isnan(found.scores(name)).all():
            continue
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


@dataclass(frozen=True, eq=False)
class SweepPlot:
    """changes: what adopting a setting changes besides. starred: the setting to mark.

    scale: "linear", "log", or None to choose. Only positive scores can have a log scale.
    """

    scene: Scene[Result]
    sweep: Sweep
    score: str
    changes: Mapping[str, Any]
    starred: Mapping[str, float] | None
    star_name: str = "Best"
    scale: str | None = None

    def draw(self) -> tuple[Panel, Legend]:
        scores, label = self.sweep.scores(self.score), MEASURED[self.score].label
        logarithmic = self._is_logarithmic(scores[~np.isnan(scores)])
        shown = np.log10(scores) if logarithmic else scores
        panel, legend = self._curve(shown, label) if scores.ndim == 1 else self._map(shown, scores)
        if logarithmic and scores.ndim == 1:
            up_axis = replace(panel.y, label=f"{label} (log scale)", logarithmic=True)
            panel = replace(panel, y=up_axis)
        theme, marks = self.scene.theme, list(panel.marks)
        if refused := [place for place, point in self.sweep.points.items() if point.refusal]:
            x, *y = np.array([[*self.sweep.setting(place).values()] for place in refused], float).T
            floor = np.full(len(x), np.interp(0.04, (0, 1), panel.y.span))
            marks.append(Points(x, y[0] if y else floor, [cross := GroupStyle(theme.muted, "x")]))
            legend.append(Key("No result (hover for why)", cross))
        if self.starred:
            star = GroupStyle(theme.background if theme.greyscale else theme.clusters[1], "star")
            x, *y = (np.array([value], float) for value in self.starred.values())
            up = y[0] if y else shown[[abs(self._values[0] - x).argmin()]]
            marks.append(Points(x, up, [star], size=16, rim=theme.ink))
            legend.append(Key(self.star_name, star, "centre"))
        return replace(panel, marks=marks, click=self._adopt, tip=self._tip), legend

    def _is_logarithmic(self, known: Floats) -> bool:
        if not len(known) or known.min() <= 0:
            return False
        if self.scale is not None:
            return self.scale == "log"
        if self.score == COUNT:
            return len(self.sweep.axes) > 1
        # Where higher is better, the spike is what one looks for.
        has_spike = known.max() > _WIDEST_RATIO * np.quantile(known, 0.25)
        return bool(has_spike and not MEASURED[self.score].higher_is_better)

    @property
    def _values(self) -> list[Floats]:
        return [np.array(values, float) for values in self.sweep.axes.values()]

    @property
    def _present(self) -> list[float | None]:
        result = self.scene.result
        used = result.parameters.as_dict() | {"clusters": scores_of(result).get(COUNT)}
        return [used[name] for name in self.sweep.axes]

    def _axis(self, number: int, span: tuple[float, float]) -> Axis:
        spec = self.sweep.parameters.specs()[list(self.sweep.axes)[number]]
        whole, grid = spec.shape is Shape.INTEGER, len(self.sweep.axes) == 1
        return Axis(span, spec.label, whole=whole, grid=grid)

    def _curve(self, scores: Floats, label: str) -> tuple[Panel, Legend]:
        theme, (x,), (present,) = self.scene.theme, self._values, self._present
        known, legend = ~np.isnan(scores), Legend()
        across = self._axis(0, Axis.around(x, margin=0.04).span)
        marks: list[Mark] = []
        if present is not None and across.span[0] <= present <= across.span[1]:
            marks.append(ReferenceLine(Stroke(theme.muted, 1.5, dash=1), x=present))
            legend.append(Key("Present setting", GroupStyle(theme.muted, dash=1), "line"))
        # The line bridges settings that are still to come, and breaks where there is no score.
        if done := sorted(place[0] for place in self.sweep.points):
            marks.append(Curve(x[done], scores[done], Stroke(theme.accent, 2)))
        marks.append(Points(x[known], scores[known], [GroupStyle(theme.accent)], size=7))
        heights = scores[known] if known.any() else np.array([0.0, 1.0])
        up = Axis.around(heights, label=label, margin=0.02, whole=self.score == COUNT)
        return Panel(replace(across, spare=(6, 6)), replace(up, spare=(11, 11)), marks), legend

    def _map(self, shown: Floats, scores: Floats) -> tuple[Panel, Legend]:
        theme, score = self.scene.theme, MEASURED[self.score]
        known, legend = ~np.isnan(scores), Legend()
        colors = np.tile(rgba([theme.background]), (*scores.shape, 1))
        if known.any():
            shares = (shown[known] - shown[known].min()) / (np.ptp(shown[known]) or 1)
            # The better a score, the stronger its colour; the palest still differs from a gap.
            ends = (0.1, 1) if score.higher_is_better else (1, 0.1)
            colors[known] = theme.heat(np.interp(shares, (0, 1), ends))
            low, high = (number_text(end(scores[known]), 3) for end in (np.min, np.max))
            legend.append(heat_scale(theme, score.label, low, high, ends))
        xs, ys = (_edges(values) for values in self._values)
        marks: list[Mark] = [Cells(xs, ys, colors.transpose(1, 0, 2))]
        if self.score == COUNT:
            x, y = (each[known] for each in np.meshgrid(*self._values, indexing="ij"))
            room = float(np.median(np.diff(xs))), float(np.median(np.diff(ys)))
            counts = [f"{count:.0f}" for count in scores[known]]
            marks.append(Labels(x, y, counts, ink_on(colors[known]), room=room))
        if None not in self._present:
            x, y = np.array(self._present, float)[:, None]
            if xs[0] <= x[0] <= xs[-1] and ys[0] <= y[0] <= ys[-1]:
                # A ring with a pale edge on both sides shows on any shade.
                for color, size in (
                    (theme.background, 22),
                    (theme.background, 26),
                    (theme.ink, 24),
                ):
                    marks.append(Points(x, y, [GroupStyle(color)], size=size, hollow=True))
                legend.append(Key("Present setting", GroupStyle(theme.ink), "ring"))
        return Panel(self._axis(0, (xs[0], xs[-1])), self._axis(1, (ys[0], ys[-1])), marks), legend

    def _place(self, pointer: Pointer) -> Place:
        pairs = zip(self._values, (pointer.x, pointer.y), strict=False)
        return tuple(int(abs(values - at).argmin()) for values, at in pairs)

    def _adopt(self, pointer: Pointer) -> SetParameters | None:
        place = self._place(pointer)
        if (point := self.sweep.points.get(place)) and point.refusal:
            return None
        setting = self.sweep.setting(place)
        return SetParameters(setting | {k: v for k, v in self.changes.items() if k not in setting})

    def _tip(self, pointer: Pointer) -> str:
        place = self._place(pointer)
        lines = [setting_text(self.sweep, self.sweep.setting(place))]
        if (point := self.sweep.points.get(place)) is None or point.refusal:
            return "\n".join([*lines, point.refusal if point else "Still to come"])
        lines += [f"{MEASURED[k].label}: {number_text(v, 4)}" for k, v in point.scores.items()]
        return "\n".join(lines)


def setting_text(sweep: Sweep, setting: Mapping[str, float]) -> str:
    specs = sweep.parameters.specs()
    return ", ".join(f"{specs[k].label} = {specs[k].words(v)}" for k, v in setting.items())


def _edges(values: Floats) -> Floats:
    """Cell borders midway between the values."""
    gaps = np.diff(values) if len(values) > 1 else np.ones(1)
    return np.append(values[0] - gaps[0] / 2, values + np.append(gaps, gaps[-1])[: len(values)] / 2)
