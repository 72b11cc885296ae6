"""Editing the data by dragging it. Only selected objects move, so that none does by accident."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_workbench.figures.drawing.picture import DragHandle, SetCells, Targets
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.views.arranging import tidy
from fuzzy_workbench.figures.views.clusters.projection import Direction
from fuzzy_workbench.figures.views.scene import Scene

_MOST_DRAGGABLE = 50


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
    # An extreme rectangle is not drawn at its own values, which a drag would overwrite.
    if box is None or scene.result.prepared.extreme_rows[scene.selected[box]]:
        return None
    row, xs, ys = int(scene.selected[box]), cells[box, x_column], cells[box, y_column]
    held_x = _edges_held(xs, start.x, start.x_per_pixel)
    held_y = _edges_held(ys, start.y, start.y_per_pixel)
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


def point_grip(scene: Scene[Result], column: int, start: Pointer) -> DragHandle | None:
    """A point moves freely within its kind's region, such as the triangle μ + ν ≤ 1."""
    table, kind = scene.result.table, scene.result.table.kind
    if kind.plane is None or not 0 < len(scene.selected) <= _MOST_DRAGGABLE:
        return None
    moved, cells = [*kind.plane.across, *kind.plane.up], table.values[scene.selected, column]
    x, y = cells[:, moved].T
    if (point := Targets(x, y, x, y).at(start)) is None:
        return None
    row, sign = int(scene.selected[point]), np.array([1, kind.plane.top])
    room = 1 - np.delete(kind.coordinates(cells[point]), moved).sum() if kind.remainders else 2

    def move(now: Pointer) -> SetCells:
        powers = kind.coordinates((sign * [now.x, now.y]).clip(0))
        powers = (powers - max(0, powers.sum() - room) / 2).clip(0, min(1, room))
        place = [tidy(each, now.x_per_pixel) for each in kind.from_coordinates(powers)]
        # Rounding may have carried it over the edge.
        while max(place) > 0 and kind.coordinates(np.array(place)).sum() > room + ROUNDING:
            larger, digit = int(np.argmax(place)), 10 ** math.floor(math.log10(now.x_per_pixel))
            place[larger] = tidy(place[larger] - digit, now.x_per_pixel)
        cell = cells[point].copy()
        cell[moved] = sign * place + 0.0
        return SetCells(row, {column: tuple(cell.tolist())})

    return DragHandle("move", move)
