"""Text in the cells of a grid of any size. Only the cells in view are ever put into words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.surface import Plot, Span
from fuzzy_workbench.figures.drawing.theme import Rgba, ink_on


@dataclass(frozen=True, eq=False)
class CellTexts:
    """`text(row, column)` over `Cells.on_names(colors)`, all in the largest size that holds them.

    shortest: a text that a cell must have room for, or else nothing is written.
    hatched: the cells may be hatched, so each text is set on a plain patch.
    """

    colors: Rgba
    text: Callable[[int, int], str]
    shortest: str = "0.0000"
    hatched: bool = False

    def paint(self, plot: Plot) -> None:
        frame, font, scale = plot.frame, plot.surface.small, plot.surface.scale
        room = frame.rect.width() / abs(frame.xs[1] - frame.xs[0]) - 3 * scale
        height = frame.rect.height() / abs(frame.ys[1] - frame.ys[0])
        tallest = font.largest(lambda each: 1.05 * each.size <= height)
        if tallest is None or tallest.smaller[-1].width(self.shortest) > room:
            return
        cells = list(product(*map(_seen, (frame.ys, frame.xs), self.colors.shape)))
        texts = [one_line(self.text(*cell)) for cell in cells]
        snug = room - 6 * scale

        def lines_in(size: Font) -> int:
            return min(max(int(height // size.line_pitch), 1), 2)

        whole = tallest.largest(
            lambda each: all(each.holds(x, snug, lines_in(each)) for x in texts)
        )
        font = whole or tallest.smaller[-1]
        rows, columns = np.array(cells, int).reshape(-1, 2).T
        places = frame.x(columns).tolist(), frame.y(rows).tolist()
        inks = ink_on(self.colors[rows, columns]).tolist()
        for cell, text, x, y, ink in zip(cells, texts, *places, inks, strict=True):
            lines = font.wrap(text, room, lines_in(font))
            if self.hatched and text:
                wide = min(max(map(font.width, lines)) + 0.8 * font.size, room)
                high = min(1.4 * font.size * len(lines), height)
                patch = QRectF(x - wide / 2, y - high / 2, wide, high)
                plot.surface.painter.fillRect(patch, QColor(*self.colors[cell].tolist()))
            plot.surface.write_lines(font, lines, x, y, ink, (0.5, 0.5))


def _seen(span: Span, count: int) -> range:
    return range(max(0, math.ceil(min(span))), min(count, math.floor(max(span)) + 1))


def nearest_place(place: float, count: int) -> int:
    """Which of the places 0, 1, … `count` − 1 is nearest."""
    return min(max(round(place), 0), count - 1)


def height_for(rows: int) -> float:
    """A panel's `tallest`, which keeps a few rows from growing as tall as the pane."""
    return 24 + 72 * rows
