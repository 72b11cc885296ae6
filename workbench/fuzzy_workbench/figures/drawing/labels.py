"""Text inside a plot. Labels shrink to find room; one that would still be clipped, or cover
another, is left out.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.fonts import Font, shorten_distinctly
from fuzzy_workbench.figures.drawing.lines import ReferenceLine
from fuzzy_workbench.figures.drawing.surface import Plot, Stroke, color_of

Anchor = tuple[float, float]
BESIDE: Sequence[Anchor] = ((0, 1), (1, 1), (0, 0), (1, 0))
# In screen pixels, for an axis's `spare`: a `Threshold`'s tag, and a line of text.
TAG_ROOM, LINE_ROOM = 24, 18
_MOST_SHRUNK = 60
_LONGEST_SHARE = 0.2


def text_room(texts: Iterable[str]) -> float:
    """About how many screen pixels the longest text takes as a label."""
    return 10 + 6.3 * max(map(len, texts), default=0)


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts at places, the most important first. `colors` is one colour, or one for each.

    anchors: the points of the text's box to try on the place, in turn; (0, 0) is top left.
    gap: the distance kept from the place. plate: as `colors`, to put behind the text.
    naming: the texts are names, which are kept short, face outwards and avoid markers.
    room: the width and height, in data units, of a cell that each text must fit.
    most: write nothing if more places than this are in view.
    """

    x: Floats
    y: Floats
    texts: Any
    colors: Any
    anchors: Sequence[Anchor] = ((0.5, 0.5),)
    gap: float = 0
    bold: bool = False
    plate: Any = None
    plate_opacity: float = 1
    naming: bool = False
    room: tuple[Any, Any] | None = None
    most: int = 1000

    def paint(self, plot: Plot) -> None:
        frame, surface = plot.frame, plot.surface
        x, y = frame.x(self.x), frame.y(self.y)
        seen = np.flatnonzero(frame.touched_by(x, y, x, y, 1))
        if len(seen) > self.most:
            return
        short = shorten_distinctly(
            [self.texts[index] for index in seen], lambda text: one_line(text, 32)
        )
        texts = {index: text for index, text in zip(seen.tolist(), short, strict=True) if text}
        font = surface.strong if self.bold else surface.small
        placed = self._laid_out(plot, font, texts, x, y)
        for smaller in font.smaller if self.room or len(texts) <= _MOST_SHRUNK else ():
            if len(placed) < len(texts):
                more = self._laid_out(plot, smaller, texts, x, y)
                # A few more labels are not worth making them all harder to read.
                if len(more) == len(texts) or len(more) > 1.2 * len(placed):
                    font, placed = smaller, more
        # In a regular grid, numbers in only some of the cells would look like a fault.
        if self.room and np.ndim(self.room[0]) == 0 and len(placed) < len(texts):
            return
        for index, text, box in placed:
            if self.room is None:
                plot.taken.append(box)
            if self.plate is not None:
                surface.use(None, color_of(_each(self.plate, index), self.plate_opacity))
                if self.room is not None and surface.theme.greyscale:
                    # Hatching that comes close reads as a stroke of a letter.
                    free = abs(frame.x(self.x + self.room[0]) - x)[index] - box.width() - 1
                    wider = float(np.clip(free / 2, 0, font.size / 3))
                    box = box.adjusted(-wider, -wider / 2, wider, wider / 2)
                surface.painter.drawRoundedRect(box, font.size / 4, font.size / 4)
            x0, y0 = box.center().x(), box.center().y()
            surface.write(text, x0, y0, font, _each(self.colors, index), (0.5, 0.5))

    def _laid_out(
        self, plot: Plot, font: Font, texts: dict[int, str], x: Floats, y: Floats
    ) -> list[tuple[int, str, QRectF]]:
        frame, placed, taken = plot.frame, [], list(plot.taken)
        tag = self.bold and self.plate is not None
        padding, height = font.size * (0.8 if tag else 0.3), font.size * (1.5 if tag else 1.1)
        if self.room is not None:
            widths = abs(frame.x(self.x + self.room[0]) - x)
            heights = abs(frame.y(self.y + self.room[1]) - y)
            texts = {
                index: text
                for index, text in texts.items()
                if heights[index] >= height and widths[index] >= font.width(text) + padding
            }
        if self.naming:
            longest = max(_LONGEST_SHARE * frame.rect.width(), 7 * font.size)
            fitted = shorten_distinctly(list(texts.values()), lambda text: font.fit(text, longest))
            texts = dict(zip(texts, fitted, strict=True))
        for index, text in texts.items():
            boxes = self._boxes(plot, x[index], y[index], font.width(text) + padding, height)
            if self.room is None:
                boxes = (box for box in boxes if not any(map(box.intersects, taken)))
            if (box := next(boxes, None)) is None:
                continue
            if self.naming:
                clear = (b for b in chain([box], boxes) if not any(map(b.intersects, plot.markers)))
                box = next(clear, box)
            taken.append(box)
            placed.append((index, text, box))
        return placed

    def _boxes(
        self, plot: Plot, x: float, y: float, width: float, height: float
    ) -> Iterator[QRectF]:
        """Where the text may go inside the plot, the best first."""
        rect, gap, anchors = plot.frame.rect, self.gap * plot.surface.scale, self.anchors
        gaps = [gap]
        if self.naming and gap:
            inwards = x < rect.center().x(), y < rect.center().y()
            anchors = sorted(anchors, key=lambda a: (a[0] != inwards[0]) * 2 + (a[1] != inwards[1]))
            gaps.append(2.5 * gap)
        for gap, (across, down) in product(gaps, anchors):
            left, top = x - across * (width + 2 * gap) + gap, y - down * (height + 2 * gap) + gap
            if rect.adjusted(-1, -1, 1, 1).contains(box := QRectF(left, top, width, height)):
                yield box


def _each(colors: Any, index: int) -> str:
    return colors if isinstance(colors, str) else str(colors[index])


@dataclass(frozen=True)
class Threshold:
    """A dashed upright line, with its value on a tag at the top of the plot."""

    x: float
    text: str

    def paint(self, plot: Plot) -> None:
        theme, place = plot.surface.theme, np.array([[self.x], [plot.frame.ys[1]]])
        ReferenceLine(Stroke(theme.ink, 1.6, dash=1), x=self.x).paint(plot)
        anchors = ((0.5, 0), (0.25, 0), (0.75, 0), (0, 0), (1, 0))
        tag = Labels(
            place[0], place[1], [self.text], theme.background, anchors, bold=True, plate=theme.ink
        )
        tag.paint(plot)
