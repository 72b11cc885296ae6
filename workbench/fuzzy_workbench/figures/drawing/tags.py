"""Clusters' names, written in the plot near them but clear of the objects and of each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.memory import Memory, remembered
from fuzzy_workbench.figures.drawing.picture import Targets
from fuzzy_workbench.figures.drawing.surface import Frame, Plot, Span, Stroke, color_of

# Cells along each side of the grid on which free room is sought.
_GRID = 48
_CROWD = 20  # points under one name
# On a scale where moving a tag by the plot's whole height costs 1.
_COST_OF_A_LINE, _COST_OF_COVERING, _COST_OF_A_CENTRE, _COST_OF_A_TAG = 0.4, 3, 30, 300


@dataclass(frozen=True)
class Tag:
    """at: what it points to. near: where room is sought, which holds still during a drag."""

    text: str
    color: str
    slot: int
    at: tuple[float, float]
    near: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Tags:
    """The first has the first choice of place.

    avoided: the objects, or a sample of them. curves: points along lines, which matter less.
    memory: spares a drag the search for room.
    """

    tags: Sequence[Tag]
    avoided: Targets
    curves: Targets
    memory: Memory

    def paint(self, plot: Plot) -> None:
        frame, surface, area = plot.frame, plot.surface, plot.frame.rect
        font = surface.strong.smaller[0]
        if len(self.tags) > 6 or area.height() < 12 * font.height:
            font = font.smaller[0]
        pad, longest = 0.3 * font.size, max(0.4 * area.width(), 9 * font.size)
        tags = [tag for tag in self.tags if all(map(_is_within, tag.near, (frame.xs, frame.ys)))]
        blocks = [font.wrap(tag.text, longest, 4) for tag in tags]
        sizes = [
            (max(map(font.width, lines)) + 2 * pad, len(lines) * font.line_pitch + pad / 2)
            for lines in blocks
        ]
        key = frame, sizes, [tag.near for tag in tags], self.avoided, self.curves, font.size
        boxes = remembered(self.memory, "boxes", key, lambda: _boxes(*key))
        placed = list(zip(tags, blocks, boxes, strict=True))
        for tag, _, box in placed:
            x, y = float(frame.x(tag.at[0])), float(frame.y(tag.at[1]))
            start = min(max(x, box.left()), box.right()), min(max(y, box.top()), box.bottom())
            surface.use(Stroke(surface.theme.text_in(tag.color), 1))
            surface.painter.drawLine(QLineF(*start, x, y))
        are_points = self.avoided.left == self.avoided.right
        xs, ys = frame.x(self.avoided.left[are_points]), frame.y(self.avoided.top[are_points])
        for tag, lines, box in placed:
            # Where there is no free room, single points show through. A crowd is plain to see.
            hidden = replace(frame, rect=box).touched_by(xs, ys, xs, ys).sum()
            surface.use(
                None, color_of(surface.theme.background, 0.3 if 0 < hidden < _CROWD else 0.85)
            )
            surface.painter.drawRoundedRect(box, pad, pad)
            ink, middle_of = surface.theme.text_in(tag.color), box.center()
            surface.write_lines(font, lines, middle_of.x(), middle_of.y(), ink, (0.5, 0.5))
            plot.taken.append(box)
            surface.names.append((box, tag.slot))


@dataclass(frozen=True, eq=False)
class MarginTags:
    """In the margin to the right of their places, from the top, and moved apart where they meet."""

    tags: Sequence[Tag]

    def paint(self, plot: Plot) -> None:
        frame, surface, area = plot.frame, plot.surface, plot.frame.rect
        if not (tags := [tag for tag in self.tags if _is_within(tag.at[1], frame.ys)]):
            return
        left = float(frame.x(tags[0].at[0])) + 6 * surface.scale
        width, share, strong = area.right() - left, area.height() / len(tags), surface.strong
        font = strong.smaller[0 if share > 2.5 * strong.line_pitch else -1]
        most_lines = int(np.clip(share / font.line_pitch, 1, 3))
        blocks = [font.wrap(tag.text, width, most_lines) for tag in tags]
        top, needed = area.top(), font.line_pitch * sum(map(len, blocks))
        for tag, lines in zip(tags, blocks, strict=True):
            height = len(lines) * font.line_pitch
            top = min(max(top, float(frame.y(tag.at[1])) - height / 2), area.bottom() - needed)
            surface.write_lines(font, lines, left, top, surface.theme.text_in(tag.color))
            surface.names.append((QRectF(left, top, max(map(font.width, lines)), height), tag.slot))
            top, needed = top + height, needed - height


def _is_within(place: float, span: Span) -> bool:
    return min(span) <= place <= max(span)


def _boxes(
    frame: Frame,
    sizes: list[Span],
    nears: list[Span],
    avoided: Targets,
    curves: Targets,
    clearance: float,
) -> list[QRectF]:
    """The search takes place on a grid, whose cells each have a cost."""
    area, boxes, cells = frame.rect, [], np.arange(_GRID)[:, None]
    cell = np.array([area.width(), area.height()]) / _GRID
    grid = replace(frame, rect=QRectF(0, 0, _GRID, _GRID))
    costs = np.zeros((_GRID, _GRID))
    for each, cost in ((avoided, _COST_OF_COVERING), (curves, _COST_OF_A_LINE)):
        xs, ys = grid.x([each.left, each.right]), grid.y([each.top, each.bottom])
        columns, rows = ((ends[0] < cells + 1.3) & (ends[1] > cells - 0.3) for ends in (xs, ys))
        costs += cost * np.sqrt(np.minimum(rows @ columns.T.astype(float), 4))
    places = [np.array([grid.x(x), grid.y(y)]) for x, y in nears]
    reach = clearance / cell[:, None] * [-1, 1] + [0, 1]
    for place in places:
        (left, right), (top, bottom) = (place[:, None] + reach).clip(0).astype(int)
        costs[top:bottom, left:right] += _COST_OF_A_CENTRE
    for size, place in zip(sizes, places, strict=True):
        across, down = np.minimum(np.ceil(size / cell + 0.3), _GRID).astype(int)
        column, row = _best_cell(costs, across, down, place, cell)
        costs[row : row + down, column : column + across] += _COST_OF_A_TAG
        x, y = cell * [column + across / 2, row + down / 2] - np.divide(size, 2)
        boxes.append(QRectF(area.left() + x, area.top() + y, *size))
    return boxes


def _best_cell(
    costs: Floats, across: int, down: int, near: Floats, cell: Floats
) -> tuple[int, int]:
    """The column and row at which a block of so many cells is cheapest and nearest."""
    sums = np.zeros((_GRID + 1, _GRID + 1))
    sums[1:, 1:] = costs.cumsum(axis=0).cumsum(axis=1)
    strips = sums[down:] - sums[:-down]
    covered = (strips[:, across:] - strips[:, :-across]) / (across * down)
    dx = abs(np.arange(covered.shape[1]) + across / 2 - near[0]) * cell[0] / cell[1]
    dy = abs(np.arange(covered.shape[0]) + down / 2 - near[1])[:, None]
    gaps = np.hypot((dx - across / 2 * cell[0] / cell[1]).clip(0), (dy - down / 2).clip(0))
    # The square root makes hiding even one object cost more than moving a little further.
    total = np.sqrt(covered.clip(0)) + (gaps + 0.1 * np.hypot(dx, dy)) / _GRID
    row, column = np.unravel_index(total.argmin(), total.shape)
    return int(column), int(row)
