"""Lays out and paints one panel: the ticks that it has room for, its axis names and its marks."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt

from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.figures.drawing.fonts import Font, shorten_distinctly
from fuzzy_workbench.figures.drawing.picture import Axis, Panel
from fuzzy_workbench.figures.drawing.surface import Frame, Plot, Span, Stroke, Surface

Block = tuple[Font, list[str]]
_MOST_SPARE = 0.42
SLANT = 40
_SINE = math.sin(math.radians(SLANT))
# Names are thinned to every second or third, and past that only where they are few.
_MOST_THINNED = 200


@dataclass(frozen=True)
class Ticks:
    """texts: the lines at each place. depth: how far they reach. step: 1 in so many is named."""

    font: Font
    places: list[float] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    depth: float = 0
    slanted: bool = False
    step: int = 1

    @property
    def widths(self) -> list[float]:
        return [max(map(self.font.width, lines), default=0) for lines in self.texts]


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
        font, panel, area, cell = self.surface.small, self.panel, frame.rect, self.cell
        room = self.name_room or 0.32 * cell.width()
        up = vertical_ticks(panel.y, frame.ys, area.height(), room, font)
        if self.name_room == 0:
            up = replace(up, texts=[[] for _ in up.places], depth=0, step=1)
        xs = frame.xs if panel.x.zooms else self.xs  # no ticks in the room kept for labels
        length = area.width() * (xs[1] - xs[0]) / (frame.xs[1] - frame.xs[0])
        return horizontal_ticks(panel.x, xs, length, 0.18 * cell.height(), font), up

    def _names(self, across: Ticks, up: Ticks) -> tuple[Block, Block, Block]:
        """The title, and the names of the x and y axes."""
        surface, panel, cell = self.surface, self.panel, self.cell
        return (
            self.title or surface.strong.block(one_line(panel.title, 120), cell.width(), 2),
            self._axis_name(panel.x, across, cell.width()),
            self._axis_name(panel.y, up, cell.height()),
        )

    def _axis_name(self, axis: Axis, ticks: Ticks, room: float) -> Block:
        """Says so if only some names are shown, so that none is taken to label its neighbours."""
        name, thinned = one_line(axis.label, 120), f"1 in {ticks.step} named"
        if ticks.step > 1 and not name:
            return ticks.font.block(thinned, room, 1)
        return self.surface.normal.block(
            name + (f" ({thinned})" if ticks.step > 1 else ""), room, 2
        )

    def _margins_for(self, frame: Frame, across: Ticks, up: Ticks) -> QMarginsF:
        surface, area, gap = self.surface, frame.rect, self._gap
        title, below, beside = (
            len(lines) * font.height + gap * bool(lines) for font, lines in self._names(across, up)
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
            surface.write_lines(across.font, lines, x, area.bottom() + gap, color, anchor, angle)
        for place, lines in zip(up.places, up.texts, strict=True):
            y, color = float(frame.y(place)), self._tick_color(panel.y, place)
            surface.write_lines(up.font, lines, area.left() - gap, y, color, (1, 0.5))
            if lines and (slot := panel.y.name_slots.get(int(place), -1)) >= 0:
                width, height = _width((up.font, lines)), len(lines) * up.font.height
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


def vertical_ticks(axis: Axis, span: Span, length: float, room: float, font: Font) -> Ticks:
    if axis.bare:
        return Ticks(font)
    if axis.names is None:
        places, texts = _numbers(axis, span, length / (2.4 * font.height))
        ticks = Ticks(font, places, [[text] for text in texts])
    else:
        pitch = length / abs(span[1] - span[0])
        font = font.largest(lambda each: 1.1 * each.size <= pitch) or font.smaller[-1]
        places, texts, step = _names(axis, span, pitch / (0.95 * font.size))
        most = 2 if step == 1 and pitch >= 2.2 * font.height else 1
        font = _largest_that_fits(font, texts, room, most) or font.smaller[0]
        ticks = Ticks(font, places, _wrapped(font, texts, room, most), step=step)
    return replace(ticks, depth=max(ticks.widths, default=0))


def horizontal_ticks(axis: Axis, span: Span, length: float, room: float, font: Font) -> Ticks:
    if axis.bare:
        return Ticks(font)
    if axis.names is None:
        places, texts = _numbers(axis, span, length / (4.5 * font.height))
        widest = max(map(font.width, texts), default=0) + font.height
        if widest > 4.5 * font.height:
            places, texts = _numbers(axis, span, length / widest)
        # A short axis may have got more ticks than it has room for.
        while len(places) > 1 and _collide(places, texts, length / (span[1] - span[0]), font):
            places, texts = places[::2], texts[::2]
        return Ticks(font, places, [[text] for text in texts], font.height)
    pitch = length / abs(span[1] - span[0])
    slanting = font.largest(lambda each: 1.1 * each.size <= pitch * _SINE) or font.smaller[-1]
    places, texts, step = _names(axis, span, pitch * _SINE / slanting.size)
    if not places:
        return Ticks(font)
    width = pitch * step - 0.4 * font.size
    level = _largest_that_fits(font, texts, width, 2) or slanting
    font = _largest_that_fits(slanting, texts, room / _SINE, 1) or slanting.smaller[0]
    flat, lines = _wrapped(level, texts, width, 2), _wrapped(font, texts, room / _SINE, 1)
    # Names stay level unless slanting shows more of them.
    if _told(flat) >= _told(lines):
        return Ticks(level, places, flat, level.height * max(map(len, flat)), step=step)
    ticks = Ticks(font, places, lines, slanted=True, step=step)
    return replace(ticks, depth=max(ticks.widths) * _SINE + 0.8 * font.height)


def _told(blocks: list[list[str]]) -> tuple[int, int]:
    """How many names can be told apart, and how many letters show."""
    texts = list(map("".join, blocks))
    return len(set(texts)), sum(map(str.isalnum, "".join(texts)))


def _collide(places: list[float], texts: list[str], unit: float, font: Font) -> bool:
    nearest = min(abs((b - a) * unit) for a, b in pairwise(places))
    return nearest < max(map(font.width, texts)) + 0.3 * font.size


def _wrapped(font: Font, texts: list[str], width: float, lines: int) -> list[list[str]]:
    return shorten_distinctly(texts, lambda text: font.wrap(text, width, lines))


def _largest_that_fits(font: Font, texts: list[str], width: float, lines: int) -> Font | None:
    """The largest size that cuts none of the texts."""
    return font.largest(lambda each: all(each.holds(text, width, lines) for text in texts))


def _names(axis: Axis, span: Span, fitting: float) -> tuple[list[float], list[str], int]:
    """`fitting` is how many names there is room for from one place to the next."""
    assert axis.names is not None
    first, last = max(0, math.ceil(min(span))), min(len(axis.names) - 1, math.floor(max(span)))
    # Names that must be thinned anyway need not be packed so tight.
    step = 1 if fitting >= 1 else math.ceil(1.15 / fitting)
    if step > 3 and last - first > _MOST_THINNED:
        return [], [], 1
    indices = range(first + -first % step, last + 1, step)
    names = [axis.names[index] for index in indices]
    return list(indices), shorten_distinctly(names, lambda name: one_line(name, 80)), step


def _numbers(axis: Axis, span: Span, most: float) -> tuple[list[float], list[str]]:
    return _logarithmic(span, most) if axis.logarithmic else _linear((*span,), most, axis.whole)


def _logarithmic(span: Span, most: float) -> tuple[list[float], list[str]]:
    low, high = max(min(span), -300), min(max(span), 300)
    if high - low < 1:
        values, texts = _linear((10**low, 10**high), 0.7 * most, False)
        return [math.log10(value) for value in values], texts
    room = max(most, 2.5) / (high - low)
    powers = range(math.floor(low), math.ceil(high) + 1)
    values = [
        digit * 10.0**power
        for power in powers
        for digit in ((1, 2, 5) if room >= 2.5 or high - low < 2 else (1,))
        if low <= power + math.log10(digit) <= high and power % math.ceil(1 / room) == 0
    ]
    return [math.log10(value) for value in values], [number_text(value, 6) for value in values]


@lru_cache(256)
def _linear(span: Span, most: float, whole: bool) -> tuple[list[float], list[str]]:
    low, high = min(span), max(span)
    rough = (high - low) / max(most, 2.5)
    power = math.floor(math.log10(rough))
    steps = [size * 10.0**power for size in (20, 10, 5, 2, 1, 0.5)]
    # The finest step that leaves room, unless that gives fewer than two ticks.
    roomy = min(step for step in steps if step >= rough)
    step = next(s for s in steps if s <= roomy and math.floor(high / s) > math.ceil(low / s))
    step = max(step, 1) if whole else step
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    places = [count * step for count in range(first, last + 1)]
    finest, largest = math.floor(math.log10(step) + 1e-9), max(abs(low), abs(high))
    if largest < 1e9 and finest > -7:
        texts = [f"{place:{',' if largest >= 1e4 else ''}.{max(0, -finest)}f}" for place in places]
    else:
        digits = max(0, math.floor(math.log10(largest)) - finest)
        texts = [f"{place:.{digits}e}" if place else "0" for place in places]
    return places, [text.replace("-", "−") for text in texts]
