"""Editing the data by dragging it. Only selected objects move, so that none does by accident."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.results import Result
from fuzzy_workbench.figures.drawing.picture import DragHandle, SetCells, Targets
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.views.clusters.projection import Direction
from fuzzy_workbench.figures.views.scene import Scene

_MOST_DRAGGABLE = 50


def tidy(value: float, per_pixel: float) -> float:
    """`value` with no more digits than the mouse can point at."""
    return round(float(value), -math.floor(math.log10(per_pixel)))


def rectangle_grip(
    scene: Scene[Result], across: Direction, up: Direction, start: Pointer
) -> DragHandle | None:
    """An edge or a corner resizes the rectangle, and its inside moves it."""
    columns = across.column, up.column
    if columns[0] is None or columns[1] is None or not 0 < len(scene.selected) <= _MOST_DRAGGABLE:
        return None
    x_column, y_column = columns[0], columns[1]
    cells = scene.result.table.values[scene.selected]
    box = Targets(
        cells[:, x_column, 0], cells[:, y_column, 0], cells[:, x_column, 1], cells[:, y_column, 1]
    ).at(start)
    if box is None:
        return None
    row, xs, ys = int(scene.selected[box]), cells[box, x_column], cells[box, y_column]
    held_x, held_y = (
        _edges_held(xs, start.x, start.x_per_pixel),
        _edges_held(ys, start.y, start.y_per_pixel),
    )
    if not (held_x.any() or held_y.any()):
        held_x = held_y = np.ones(2, bool)

    def move(now: Pointer) -> SetCells:
        return SetCells(
            row,
            {
                y_column: _shifted(ys, held_y, now.y - start.y, now.y_per_pixel),
                x_column: _shifted(xs, held_x, now.x - start.x, now.x_per_pixel),
            },
        )

    both = held_x.any() and held_y.any()
    return DragHandle("move" if both else "horizontal" if held_x.any() else "vertical", move)


def _edges_held(bounds: Floats, place: float, per_pixel: float) -> np.ndarray:
    """An edge is caught from outside, and from inside only where that leaves room to move."""
    inward = min(5 * per_pixel, (bounds[1] - bounds[0]) / 4)
    held = np.array([place < bounds[0] + inward, place > bounds[1] - inward])
    if bounds[1] - bounds[0] < 4 * per_pixel and abs(place - bounds.mean()) <= 2 * per_pixel:
        held[:] = False
    return held


def _shifted(bounds: Floats, held: np.ndarray, shift: float, per_pixel: float) -> list[float]:
    step = tidy(shift, per_pixel)
    # Fifteen digits drop the float noise of the sum, and keep all that the user typed.
    return sorted(
        float(f"{bound + step:.15g}") if moves and step else float(bound)
        for bound, moves in zip(bounds, held, strict=True)
    )


def ifs_grip(scene: Scene[Result], column: int, start: Pointer) -> DragHandle | None:
    """A point moves freely within the triangle μ, ν ≥ 0, μ + ν ≤ 1."""
    if not 0 < len(scene.selected) <= _MOST_DRAGGABLE:
        return None
    mu, nu = scene.result.table.values[scene.selected, column].T
    if (point := Targets(mu, nu, mu, nu).at(start)) is None:
        return None
    row = int(scene.selected[point])

    def move(now: Pointer) -> SetCells:
        excess = max(0, now.x + now.y - 1) / 2
        new_mu = tidy(min(max(now.x - excess, 0), 1), now.x_per_pixel)
        new_nu = min(
            tidy(max(now.y - excess, 0), now.x_per_pixel), tidy(1 - new_mu, now.x_per_pixel)
        )
        return SetCells(row, {column: (new_mu, new_nu)})

    return DragHandle("move", move)
