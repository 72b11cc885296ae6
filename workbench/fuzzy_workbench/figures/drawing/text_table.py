"""A small table of texts, written whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from fuzzy_algorithms.arrays import Bools
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.surface import Plot, Stroke, color_of

_SMALLEST_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class TextTable:
    """Fills the plot with rows of one height, the header first; columns go by their texts.

    shaded: for each cell below the header. named: the first column holds names.
    wash: a colour for the shaded cells, which are then bold too. lead: further rows of the header.
    """

    rows: Sequence[Sequence[str]]
    shaded: Bools
    named: bool
    wash: str = ""
    lead: int = 0

    def paint(self, plot: Plot) -> None:
        surface, rect, theme = plot.surface, plot.frame.rect, plot.surface.theme
        height, full = rect.height() / len(self.rows), surface.small.size
        for size in range(full, round(_SMALLEST_SHARE * full) - 1, -1):
            font = surface.font(size)
            for wrapped in range(1 + (self.named and height >= 2 * font.height)):
                widths = self._widths(surface.font(size, bool(self.wash)), bool(wrapped))
                if height >= 1.1 * size and sum(widths) <= rect.width():
                    if wrapped and self.wash:
                        widths = self._unwrapped_where_possible(
                            surface.font(size, True), widths, rect.width()
                        )
                    self._paint_in(plot, font, widths)
                    return
        note = surface.small.block("The table needs a larger plot", rect.width(), 3)
        surface.write_lines(*note, rect.center().x(), rect.center().y(), theme.muted, (0.5, 0.5))

    def _widths(self, font: Font, wrapped: bool) -> list[float]:
        columns = [list(column) for column in zip(*self.rows, strict=True)]
        if wrapped and self.wash:
            columns = [[half for text in column for half in _halves(text)] for column in columns]
        elif wrapped:
            columns[0] = [part for name in columns[0] for part in name.rsplit(" ", 1)]
        return [max(map(font.width, column)) + 0.45 * font.size for column in columns]

    def _unwrapped_where_possible(
        self, bold: Font, widths: list[float], room: float
    ) -> list[float]:
        """The room to spare goes first to the columns that need least to stay on one line."""
        whole = self._widths(bold, False)
        for column in np.argsort(np.subtract(whole, widths)).tolist():
            widths[column] += min(whole[column] - widths[column], room - sum(widths))
        return widths

    def _paint_in(self, plot: Plot, font: Font, widths: list[float]) -> None:
        surface, rect, theme = plot.surface, plot.frame.rect, plot.surface.theme
        widths = (np.array(widths) + (rect.width() - sum(widths)) / len(widths)).tolist()
        lefts, height = rect.left() + np.cumsum([0, *widths]), rect.height() / len(self.rows)
        for row, texts in enumerate(self.rows):
            for column, text in enumerate(texts):
                cell = QRectF(lefts[column], rect.top() + row * height, widths[column], height)
                own = font
                if row and self.shaded[row - 1, column]:
                    surface.painter.fillRect(cell, color_of(self.wash or theme.wash))
                    own = surface.font(font.size, bool(self.wash))
                align = 0 if self.named and not column else 0.5
                x, y = cell.left() + align * cell.width(), cell.center().y()
                ink = theme.ink if row > self.lead else theme.muted
                surface.write_lines(own, own.wrap(text, cell.width(), 2), x, y, ink, (align, 0.5))
        surface.use(Stroke(theme.border, 1))
        for y in rect.top() + height * np.arange(1 + self.lead, len(self.rows) + 1):
            surface.painter.drawLine(QLineF(rect.left(), y, rect.right(), y))


def _halves(text: str) -> list[str]:
    """The text on two lines, as even as its spaces allow."""
    spaces = [at for at, sign in enumerate(text) if sign == " "]
    middle = min(spaces, key=lambda at: abs(2 * at - len(text)), default=len(text))
    return [text[:middle], text[middle + 1 :]]
