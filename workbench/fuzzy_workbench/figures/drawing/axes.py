"""Lays out and paints one panel: its ticks, axis names and marks."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.picture import Axis, Panel
from fuzzy_workbench.figures.drawing.pointer import Span
from fuzzy_workbench.figures.drawing.surface import Frame, Plot, Stroke, Surface
from fuzzy_workbench.figures.drawing.ticks import SLANT, Ticks, horizontal_ticks, vertical_ticks

Block = tuple[Font, list[str]]
_MOST_SPARE = 0.42


@dataclass(frozen=True)
class Axes:
    """A panel in the cell it was given, showing the spans `xs` and `ys`.

    name_room: the most width for names up the side; 0 if a neighbour's ticks serve it too.
    title: as it is to be written, where that goes by its neighbours' too.
    """

    surface: Surface
    panel: Panel
    cell: QRectF
    xs: Span
    ys: Span
    name_room: float | None = None
    title: Block | None = None

    def margins(self) -> QMarginsF:
        """The room that the texts need around the plotting area."""
        margins = QMarginsF()
        # Ticks depend on the area's size, and the area on the ticks; a second round settles it.
        for _ in range(2):
            frame = self._frame(margins)
            margins |= self._margins_for(frame, *self._ticks(frame))
        return margins

    def paint(self, margins: QMarginsF) -> Frame:
        frame = self._frame(margins)
        across, up = self._ticks(frame)
        self._paint_grid(frame, across, up)
        painter = self.surface.painter
        painter.save()
        painter.setClipRect(frame.rect, Qt.ClipOperation.IntersectClip)
        plot = Plot(self.surface, frame)
        for mark in self.panel.marks:
            mark.paint(plot)
        painter.restore()
        self._paint_texts(frame, across, up)
        return frame

    @property
    def _gap(self) -> float:
        return 6 * self.surface.scale

    def _frame(self, margins: QMarginsF) -> Frame:
        area, panel, scale = self.cell.marginsRemoved(margins), self.panel, self.surface.scale
        width, height = max(area.width(), 4), max(min(area.height(), panel.tallest * scale), 4)
        across = _spare(panel.x, self.xs, width, scale)
        up = _spare(panel.y, self.ys, height, scale)
        if panel.aspect:
            inner = min(width - sum(across), (height - sum(up)) * panel.aspect)
            width, height = inner + sum(across), inner / panel.aspect + sum(up)
        left = area.left() + max(0, area.width() - width) / 2
        rect = QRectF(round(left), round(area.top()), round(width), round(height))
        return Frame(rect, _widened(self.xs, across, width), _widened(self.ys, up, height))

    def _ticks(self, frame: Frame) -> tuple[Ticks, Ticks]:
        letters, panel, area, cell = self.surface.small, self.panel, frame.rect, self.cell
        room = self.name_room or 0.32 * cell.width()
        up = vertical_ticks(panel.y, frame.ys, area.height(), room, letters)
        if self.name_room == 0:
            up = replace(up, texts=[[] for _ in up.places], depth=0, step=1)
        return horizontal_ticks(panel.x, frame.xs, area.width(), 0.18 * cell.height(), letters), up

    def _names(self, across: Ticks, up: Ticks) -> tuple[Block, Block, Block]:
        """The title, and the names of the x and y axes."""
        surface, panel, cell = self.surface, self.panel, self.cell
        return (
            self.title or surface.strong.block(one_line(panel.title, 120), cell.width(), 2),
            self._axis_name(panel.x, across, cell.width()),
            self._axis_name(panel.y, up, cell.height()),
        )

    def _axis_name(self, axis: Axis, ticks: Ticks, room: float) -> Block:
        """Says so if names were thinned out, lest one be read for its neighbours."""
        name, thinned = one_line(axis.label, 120), f"1 in {ticks.step} named"
        if ticks.step > 1 and not name:
            return ticks.letters.block(thinned, room, 1)
        return self.surface.normal.block(
            name + (f" ({thinned})" if ticks.step > 1 else ""), room, 2
        )

    def _margins_for(self, frame: Frame, across: Ticks, up: Ticks) -> QMarginsF:
        surface, area, gap = self.surface, frame.rect, self._gap
        title, below, beside = (
            len(lines) * letters.height + gap * bool(lines)
            for letters, lines in self._names(across, up)
        )
        left, right = up.depth + gap + beside, 0.0
        share = math.cos(math.radians(SLANT)) if across.slanted else 0.5
        for place, width in zip(frame.x(across.places).tolist(), across.widths, strict=True):
            left = max(left, area.left() - place + share * width)
            if not across.slanted:
                # Numbers come and go at the very end as the data moves, and the area must not.
                past = 0 if self.panel.x.names is None else place - area.right()
                right = max(right, past + width / 2)
        return QMarginsF(left, title or surface.small.height / 2, right, across.depth + gap + below)

    def _paint_grid(self, frame: Frame, across: Ticks, up: Ticks) -> None:
        surface, area = self.surface, frame.rect
        lines = []
        if self.panel.x.grid:
            lines += [QLineF(x, area.top(), x, area.bottom()) for x in frame.x(across.places)]
        if self.panel.y.grid:
            lines += [QLineF(area.left(), y, area.right(), y) for y in frame.y(up.places)]
        surface.use(Stroke(surface.theme.grid, 1))
        for line in lines:
            surface.painter.drawLine(line)
        surface.use(Stroke(surface.theme.grey, 1))
        if _is_ruled(self.panel.x):
            surface.painter.drawLine(area.bottomLeft(), area.bottomRight())
        if _is_ruled(self.panel.y):
            surface.painter.drawLine(area.bottomLeft(), area.topLeft())

    def _paint_texts(self, frame: Frame, across: Ticks, up: Ticks) -> None:
        surface, panel, area, gap = self.surface, self.panel, frame.rect, self._gap
        anchor, angle = ((1, 0.2), SLANT) if across.slanted else ((0.5, 0), 0)
        for place, lines in zip(across.places, across.texts, strict=True):
            x, color = float(frame.x(place)), self._tick_color(panel.x, place)
            surface.write_lines(across.letters, lines, x, area.bottom() + gap, color, anchor, angle)
        for place, lines in zip(up.places, up.texts, strict=True):
            y, color = float(frame.y(place)), self._tick_color(panel.y, place)
            surface.write_lines(up.letters, lines, area.left() - gap, y, color, (1, 0.5))
            if lines and (slot := panel.y.name_slots.get(int(place), -1)) >= 0:
                width, height = _width((up.letters, lines)), len(lines) * up.letters.height
                box = QRectF(area.left() - gap - width, y - height / 2, width, height)
                surface.names.append((box, slot))
        (title, below, beside), cell, ink = self._names(across, up), self.cell, surface.theme.ink
        x = _kept_within(area.center().x(), below, cell.left(), cell.right())
        surface.write_lines(*below, x, area.bottom() + across.depth + 2 * gap, ink, (0.5, 0))
        y = _kept_within(area.center().y(), beside, cell.top(), cell.bottom())
        surface.write_lines(*beside, area.left() - up.depth - 2 * gap, y, ink, (0.5, 1), 90)
        x = min(area.left(), cell.right() - _width(title))
        if panel.named is not None:
            ink, height = surface.theme.text_in(panel.named[0]), len(title[1]) * title[0].height
            box = QRectF(x, area.top() - gap - height, _width(title), height)
            surface.names.append((box, panel.named[1]))
        surface.write_lines(*title, x, area.top() - gap, ink, (0, 1))

    def _tick_color(self, axis: Axis, place: float) -> str:
        if axis.name_colors is not None:
            return axis.name_colors(int(place))
        return self.surface.theme.muted if axis.names is None else self.surface.theme.ink


def _spare(axis: Axis, span: Span, length: float, scale: float) -> Span:
    if span != axis.span or not any(axis.spare):
        return 0, 0
    scale = min(scale, _MOST_SPARE * length / sum(axis.spare))
    return scale * axis.spare[0], scale * axis.spare[1]


def _widened(span: Span, spare: Span, length: float) -> Span:
    unit = (span[1] - span[0]) / (length - sum(spare))
    return span[0] - unit * spare[0], span[1] + unit * spare[1]


def _width(block: Block) -> float:
    return max(map(block[0].width, block[1]), default=0)


def _kept_within(middle: float, block: Block, low: float, high: float) -> float:
    half = _width(block) / 2
    return min(max(middle, low + half), high - half)


def _is_ruled(axis: Axis) -> bool:
    return axis.names is None and not axis.bare
