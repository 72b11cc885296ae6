"""The course of a c-means run: its objective, and its centres on their way."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, integer
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.wording import count_of, number_text
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    DragHandle,
    Key,
    Mark,
    Panel,
    Picture,
    SetParameters,
)
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.best_axes import open_objects
from fuzzy_workbench.figures.views.clusters.object_plots import draw_points, draw_rectangles
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    ROW_NUMBER,
    AxisOptions,
    Direction,
    axis_overrides,
    directions,
)
from fuzzy_workbench.figures.views.scene import SUGGESTED, Scene
from fuzzy_workbench.figures.views.view import View


def _draw_convergence(scene: Scene[Partition], options: Settings) -> Picture:
    result, accent = scene.result, scene.theme.accent
    objectives = result.objectives
    steps = np.arange(len(objectives), dtype=float)
    marks: list[Mark] = [Curve(steps, objectives, Stroke(accent, 2))]
    if len(steps) <= 80:
        marks.append(Points(steps, objectives, [GroupStyle(accent)], size=6))

    def tip(pointer: Pointer) -> str:
        step = nearest_place(pointer.x, len(steps))
        return f"Iteration {step}: {number_text(objectives[step], 8)}"

    x = Axis.around(steps, label="Iteration", margin=0.02, whole=True)
    panel = Panel(x, Axis.around(objectives, label="Objective J"), marks, tip=tip)
    ending = "Converged in" if result.converged else "Not converged after"
    count = count_of(result.iterations, "iteration")
    title = f"{ending} {count}: J = {number_text(result.objective, 6)}"
    return Picture(title, [panel], scene.settings_line)


@dataclass(frozen=True, kw_only=True)
class PlaybackOptions(AxisOptions):
    iteration: int = integer(
        0, "Iteration", "0 is the start; raising it follows the run.", (0, 10_000)
    )


def _playback_overrides(result: Partition) -> SpecOverrides:
    run = 0, result.iterations
    iteration = {"bounds": run, "slider": run, "default": result.iterations}
    return {**axis_overrides(result, not result.table.kind.is_range), "iteration": iteration}


def _draw_playback(scene: Scene[Partition], options: PlaybackOptions) -> Picture:
    final, theme = scene.result, scene.theme
    state = final.at_iteration(options.iteration)
    draw = draw_rectangles if final.table.kind.is_range else draw_points
    # Names and axes are those of the end, whichever iteration is shown.
    choices = scene.remember("playback", (final, options.x, options.y), dict[str, Any])
    held = replace(scene, moving=True, choices=choices)
    if not choices:
        choices[SUGGESTED] = scene.suggestions
        if state is not final:
            draw(held, options)
    picture = draw(replace(held, result=state), options)
    title = (
        f"Iteration {state.iterations} of {final.iterations}: J = {number_text(state.objective, 6)}"
    )
    if ROW_NUMBER in (options.x, options.y):
        return replace(picture, title=title)
    across, up = directions(scene, options)
    marks = list(picture.panels[0].marks)
    for trail in state.trail.transpose(1, 0, 2, 3):
        x, y = across.middles(trail), up.middles(trail)
        marks += [Curve(x, y, Stroke(theme.background, 4)), Curve(x, y, Stroke(theme.ink, 1.5))]
        marks.append(Points(x, y, [GroupStyle(theme.ink)], size=4))
    starts, stars = final.trail[0], [replace(style, symbol="star") for style in scene.styles]
    own = scene.groups(np.arange(len(starts)))
    marks.append(Points(across.middles(starts), up.middles(starts), stars, own, 17, rim=theme.ink))
    panel = replace(picture.panels[0], marks=marks, grip=partial(_start_grip, final, across, up))
    keys = [
        Key("Start", GroupStyle(theme.grid, "star"), "centre"),
        Key("Trail", GroupStyle(theme.ink), "line"),
    ]
    return replace(picture, title=title, panels=[panel], legend=[*picture.legend, *keys])


def _start_grip(
    result: Partition, across: Direction, up: Direction, start: Pointer
) -> DragHandle | None:
    starts = result.trail[0]
    near = start.near_x(across.middles(starts), 10) & start.near_y(up.middles(starts), 10)
    # A centre has no place between two words.
    if not near.any() or result.table.categories:
        return None

    def move(now: Pointer) -> SetParameters:
        moved = starts.copy()
        sideways = across.moved(starts[near.argmax()], now.x - start.x)
        moved[near.argmax()] = up.moved(sideways, now.y - start.y)
        moved = result.table.kind.nearest_valid(moved)
        return SetParameters({"start_centers": tuple(moved.ravel().tolist())})

    return DragHandle("move", move)


CONVERGENCE = View(
    name="convergence",
    title="Convergence",
    help="The objective at each iteration of the best run.",
    result=Partition,
    draw=_draw_convergence,
)

PLAYBACK = View(
    name="playback",
    title="Playback",
    help="The iterations one by one, with the trails of the centres.",
    hint="Drag a star to start its centre elsewhere",
    result=Partition,
    draw=_draw_playback,
    options=PlaybackOptions,
    axis_options=AXIS_OPTIONS,
    spec_overrides=_playback_overrides,
    auto_options=open_objects,
    played="iteration",
)
