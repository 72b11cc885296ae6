"""Lays out and paints a legend, outside the plotting area."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.hatching import hatch_boxes
from fuzzy_workbench.figures.drawing.images import paint_image
from fuzzy_workbench.figures.drawing.picture import ColorScale, Key
from fuzzy_workbench.figures.drawing.shapes import Marker
from fuzzy_workbench.figures.drawing.surface import Stroke, Surface, color_of

Entry = Key | ColorScale
_MARKERS = ("point", "ring", "centre")
_MOST_OF_THE_HEIGHT = 0.18
_FIXED_ROWS = 2


@dataclass(frozen=True)
class _Format:
    """brevity: how far down a key's shorter texts to go. longest: the width at which to cut."""

    font: Font
    brevity: int
    longest: float

    @property
    def gap(self) -> float:
        return self.font.size * (0.7 if self.brevity else 1.1)

    def text(self, entry: Entry) -> str:
        if isinstance(entry, ColorScale):
            return f"{self.font.fit(entry.label, self.longest)}: {entry.low}"
        return self.font.fit([entry.text, *entry.shorter][: self.brevity + 1][-1], self.longest)

    def swatch(self, entry: Entry) -> float:
        """Its width, with the gap that follows it."""
        ems = 5 if isinstance(entry, ColorScale) else 1.3 if entry.shape in _MARKERS else 1.9
        return ems * self.font.size

    def width(self, entry: Entry) -> float:
        end = self.font.width(f" {entry.high}") if isinstance(entry, ColorScale) else 0
        return self.swatch(entry) + self.font.width(self.text(entry)) + end


def paint_legend(surface: Surface, entries: Sequence[Entry], side: str, rect: QRectF) -> QRectF:
    """Paint the legend along one side of `rect`, and return what is left of it.

    Entries get smaller, then briefer, and only then are left out.
    """
    if side == "none" or not entries:
        return rect
    line, beside = surface.small.height + 3 * surface.scale, side == "right"
    most = max(2, int((1 if beside else _MOST_OF_THE_HEIGHT) * rect.height() // line))
    # Clusters come and go during a drag, and the plot must not move with them.
    is_fixed = surface.style.live and not beside and any(getattr(e, "shorter", ()) for e in entries)
    most = _FIXED_ROWS if is_fixed else most
    for form in _formats(surface.small, rect.width() * (0.3 if beside else 0.85)):
        widths = [form.width(entry) + form.gap for entry in entries]
        room = max(widths) if beside else rect.width() + form.gap
        rows = [[at] for at in range(len(entries))] if beside else _flow(widths, room)
        if len(rows) <= most:
            break
    font, cut, rows = form.font, len(rows) > most, rows[:most]
    while cut and rows[-1] and sum(widths[at] for at in rows[-1]) + 6 * font.size > room:
        rows[-1].pop()
    height = line * (most if is_fixed else len(rows))
    left = rect.right() + form.gap - room if beside else rect.left()
    top = rect.bottom() - height if side == "bottom" else rect.top()
    for number, row in enumerate(rows):
        x, y = left, top + (number + 0.5) * line
        for index in row:
            _paint_entry(surface, entries[index], x, y, form)
            x += widths[index]
    if cut:
        hidden = len(entries) - sum(map(len, rows))
        surface.write(f"and {hidden} more", x, y, font, surface.theme.muted, (0, 0.5))
    if beside:
        return rect.adjusted(0, 0, -room, 0)
    taken = height + 5 * surface.scale
    return rect.adjusted(0, taken, 0, 0) if side == "top" else rect.adjusted(0, 0, 0, -taken)


def _formats(font: Font, longest: float) -> Iterator[_Format]:
    yield _Format(font, 0, longest)
    for brevity in range(3):
        yield _Format(font.smaller[0], brevity, longest)
    for share in (1, 0.4, 0.2):
        yield _Format(font.smaller[-1], 2, max(share * longest, 5 * font.size))


def _flow(widths: list[float], room: float) -> list[list[int]]:
    rows: list[list[int]] = []
    used = room
    for index, width in enumerate(widths):
        if used + width > room:
            rows.append([])
            used = 0
        rows[-1].append(index)
        used += width
    return rows


def _paint_entry(surface: Surface, entry: Entry, x: float, y: float, form: _Format) -> None:
    font, ink, text = form.font, surface.theme.ink, form.text(entry)
    gap, width = 0.35 * font.size, form.swatch(entry)
    box = QRectF(x, y - 0.45 * font.size, width - gap, 0.9 * font.size)
    if isinstance(entry, Key):
        _paint_swatch(surface, entry, box)
        surface.write(text, x + width, y, font, ink, (0, 0.5))
        if entry.slot is not None:
            words = QRectF(x + width, y - font.height / 2, font.width(text), font.height)
            surface.names.append((words, entry.slot))
        return
    box.translate(font.width(text) + gap, 0)
    surface.write(text, x, y, font, ink, (0, 0.5))
    paint_image(surface, box, entry.colors[None])
    surface.use(Stroke(surface.theme.grey, 0.5))
    surface.painter.drawRect(box)
    surface.write(entry.high, box.right() + gap, y, font, ink, (0, 0.5))


def _paint_swatch(surface: Surface, key: Key, box: QRectF) -> None:
    style, middle = key.style, box.center()
    if key.shape == "line":
        surface.use(Stroke(style.color, 1.6 if style.dash else 2, style.dash))
        surface.painter.drawLine(QLineF(box.left(), middle.y(), box.right(), middle.y()))
    elif key.shape not in _MARKERS:
        fill = key.fill if key.shape == "box" else 0
        # A faint box is known by its outline, and a strong one by its fill.
        outline = Stroke(style.color, 2.2 if key.shape == "bold frame" else 1.2, style.dash)
        surface.use(outline if fill < 0.3 else None, color_of(style.color, fill) if fill else None)
        box = box.adjusted(surface.scale, 0, -surface.scale, 0)
        surface.painter.drawRect(box)
        hatch_boxes(surface, list(np.array(box.getRect())[:, None]), box, style, fill)
    if key.marked or key.shape in _MARKERS:
        rim = surface.theme.ink if key.shape == "centre" else None
        size = box.height() / surface.scale * (0.6 if key.marked else 1 if rim else 0.85)
        marker = Marker(style, size, hollow=key.shape == "ring", rim=rim)
        marker.paint_at(surface, [(middle.x(), middle.y())])
