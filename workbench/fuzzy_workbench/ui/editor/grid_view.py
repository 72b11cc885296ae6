"""Lays out, scrolls and paints a sheet. Only the cells in sight are ever touched."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.fonts import shorten_distinctly
from fuzzy_workbench.model.document import NOTHING
from fuzzy_workbench.ui.editor.sheet import HEADER, SHOWN_DIGITS, CellSelection, Sheet, Tone, within
from fuzzy_workbench.ui.theming import ThemeManager

GUTTER = 16  # the strip that shows each row's cluster; its column number is −1
_AMBER = "#d98e04"  # reads on both themes
_PADDING = 6
_WIDEST = 260
_COLUMNS_MEASURED, _ROWS_MEASURED = 24, 24
_LONGEST_TEXT = 200
_MOST_ROWS_WANTED = 1000
_WRAP = int(Qt.TextFlag.TextWordWrap)
_LEFT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft)
_RIGHT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight)
_ROW_PADDING = 9
_ROLE_SIZE, _ARROW = 0.85, 11

# Rows in sight -> the colour of each, or "" for none.
RowColors = Callable[[range], Sequence[str]]


class GridView(QAbstractScrollArea):
    """The header and the first column stay in sight."""

    def __init__(self, themes: ThemeManager) -> None:
        super().__init__()
        self.themes = themes
        self.sheet = Sheet()
        self.marks = CellSelection(NOTHING, NOTHING)
        self.current = (0, 0)
        self.row_colors: RowColors | None = None
        self.faded = False
        self._lines = 1  # of text in a row
        self._wanted = NOTHING  # the width that each column's text needs
        self._dragged: dict[int, int] = {}
        self.edges = np.array([GUTTER])  # of the columns, before scrolling
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.horizontalScrollBar().setSingleStep(24)
        themes.changed.connect(self.redraw)

    def redraw(self) -> None:
        self.viewport().update()

    def show_sheet(self, sheet: Sheet) -> None:
        old, self.sheet = self.sheet, sheet
        if sheet.header == old.header and sheet.narrowest == old.narrowest:
            rows = self.rows_in_sight()
            for column in self.columns_in_sight():
                self._wanted[column] = max(self._wanted[column], self._measure(column, rows))
        else:
            self._dragged = {}
            every = range(sheet.row_count)
            spaced = every[::-1][:: 1 + len(every) // _ROWS_MEASURED]
            sample = sorted({*every[:_ROWS_MEASURED], *spaced})
            first = range(min(len(sheet.header), _COLUMNS_MEASURED))
            widths = [self._measure(column, sample) for column in first]
            rest = [max(widths[1:], default=0)] * (len(sheet.header) - len(widths))
            self._wanted = np.array(widths + rest, np.int64)
        self.current = self.nearest_cell(*self.current)
        self._lay_out()

    def show_colors(self, row_colors: RowColors | None) -> None:
        self.row_colors = row_colors
        self.viewport().update(0, self.header_height, GUTTER, self.viewport().height())

    def set_faded(self, faded: bool) -> None:
        if faded != self.faded:
            self.faded = faded
            self.redraw()

    def set_column_width(self, column: int, width: int) -> None:
        self._dragged[column] = max(width, 4 * _PADDING)
        self._lay_out()

    # Geometry

    def nearest_cell(self, row: int, column: int) -> tuple[int, int]:
        last_row, last_column = self.sheet.row_count - 1, len(self.sheet.header) - 1
        return max(0, min(row, last_row)), max(0, min(column, last_column))

    @property
    def row_height(self) -> int:
        return self._lines * self.fontMetrics().height() + _ROW_PADDING

    @property
    def header_height(self) -> int:
        """The names, and under them the roles if the sheet has those."""
        has_roles = self.sheet.header and self.sheet.role(0)
        line = self.fontMetrics().height()
        return 2 * line + _ROW_PADDING - 2 if has_roles else line + _ROW_PADDING

    @property
    def whole_size(self) -> QSize:
        """With room for the scroll bars."""
        bar = self.verticalScrollBar().sizeHint().width()
        rows = min(self.sheet.row_count, _MOST_ROWS_WANTED)
        height = self.header_height + rows * self.row_height
        return QSize(GUTTER + int(self._wanted.sum()) + bar, height + bar)

    @property
    def page_rows(self) -> int:
        return max(1, (self.viewport().height() - self.header_height) // self.row_height)

    def rows_in_sight(self) -> range:
        top = self.verticalScrollBar().value()
        return range(self.sheet.row_count)[top : top + self.page_rows + 1]

    def columns_in_sight(self) -> list[int]:
        """The first column comes last, since it is painted over the others."""
        if not self.sheet.header:
            return []
        first = self.cell_at(QPoint(int(self.edges[1]), 0))[1]
        last = self.cell_at(QPoint(self.viewport().width(), 0))[1]
        return [*range(first, min(last + 1, len(self.sheet.header))), 0]

    def cell_at(self, point: QPoint) -> tuple[int, int]:
        """Past the last row or column, the numbers go on."""
        x, line = point.x(), (point.y() - self.header_height) // self.row_height
        if x >= self.edges[:2][-1]:
            x += self.horizontalScrollBar().value()
        row = (
            HEADER
            if 0 <= point.y() < self.header_height
            else self.verticalScrollBar().value() + line
        )
        return row, int(np.searchsorted(self.edges, x, "right")) - 1

    def cell_rect(self, row: int, column: int) -> QRect:
        left, right = self.edges[column : column + 2].tolist()
        line = row - self.verticalScrollBar().value()
        top = 0 if row == HEADER else self.header_height + line * self.row_height
        shift = self.horizontalScrollBar().value() if column else 0
        return QRect(left - shift, top, right - left, self.row_height)

    def scroll_to(self, row: int, column: int = 0) -> None:
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        if row != HEADER:
            down.setValue(min(max(down.value(), row - self.page_rows + 1), row))
        if column > 0:
            left, right = self.edges[column : column + 2].tolist()
            least = right - self.viewport().width()
            across.setValue(min(max(across.value(), least), left - int(self.edges[1])))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            sheet, self.sheet = self.sheet, Sheet()
            GridView.show_sheet(self, sheet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _measure(self, column: int, rows: Sequence[int]) -> int:
        sheet, advance = self.sheet, self.fontMetrics().horizontalAdvance
        shown = [sheet.text(row, column, SHOWN_DIGITS) for row in rows]
        longest = max(
            (t[:_LONGEST_TEXT] for t in sorted(shown, key=len)[-3:]), key=advance, default=""
        )
        least = "0" * sheet.narrowest if column and not longest else ""
        title = min(advance(sheet.header[column][:_LONGEST_TEXT]), _WIDEST // 2)
        if role := sheet.role(column):
            title = max(title, round(_ROLE_SIZE * advance(role)) + _ARROW)
        return min(max(advance(longest), advance(least), title) + 2 * _PADDING + 4, _WIDEST)

    def _lay_out(self) -> None:
        widths, room = self._wanted.copy(), self.viewport().width() - GUTTER
        if len(widths) > 1:
            widths[0] = min(widths[0], max(room * 2 // 5, room - widths[1:].sum()))
            if share := self.sheet.last_column_share:
                left = max(0, room - min(widths[-1], int(room * share)))
                # The first keeps what it needs, up to half of that, and the others share the rest.
                widths[0] = min(widths[0], max(left // 2, left - widths[1:-1].sum()))
                widths[1:-1] = widths[1:-1].clip(max=(left - widths[0]) // max(1, len(widths) - 2))
            if self.sheet.wraps:
                widths[1] = np.clip(room - widths[0], _WIDEST // 2, 2 * _WIDEST)
            spare = room - widths.sum()
            if self.sheet.last_column_fits:
                widths[-1] = max(widths[-1] + spare, min(widths[-1], _WIDEST // 2))
        for column, width in self._dragged.items():
            widths[column] = min(width, room * 3 // 4) if column == 0 else width
        self.edges = np.cumsum(np.append(GUTTER, widths))
        self._lines = self._lines_needed(int(widths[1])) if self.sheet.wraps else 1
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        down.setRange(0, max(0, self.sheet.row_count - self.page_rows))
        down.setPageStep(self.page_rows)
        across.setRange(0, max(0, int(self.edges[-1]) - self.viewport().width()))
        across.setPageStep(room)
        self.redraw()

    def _lines_needed(self, width: int) -> int:
        """For the longest sentence, as far as one row can be in sight."""
        metrics, box = self.fontMetrics(), QRect(0, 0, width - 2 * _PADDING, 0)
        sentences = (self.sheet.text(row, 1) for row in range(self.sheet.row_count))
        heights = [metrics.boundingRect(box, _WRAP, each).height() for each in sentences]
        height = min(max(heights, default=0), self.height() - 2 * self.header_height)
        return max(1, round(height / metrics.height()))

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, theme = self.rows_in_sight(), self.themes.theme
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.background))
            if event.rect().right() >= GUTTER:
                for column in self.columns_in_sight():
                    self._paint_column(painter, rows, column)
            painter.fillRect(0, 0, GUTTER, self.height(), QColor(theme.background))
            if self.sheet.header:
                painter.fillRect(0, self.header_height - 1, self.width(), 1, QColor(theme.border))
            for line, color in enumerate(self.row_colors(rows) if self.row_colors else ()):
                if color:
                    top = self.header_height + line * self.row_height
                    painter.fillRect(5, top + 2, 7, self.row_height - 5, QColor(color))
            if self.faded:
                painter.fillRect(event.rect(), _tinted(theme.background, 150))

    def _paint_column(self, painter: QPainter, rows: range, column: int) -> None:
        sheet, theme, height = self.sheet, self.themes.theme, self.row_height
        head = self.cell_rect(HEADER, column)
        left, width, first = head.x(), head.width(), self.header_height
        bottom = first + len(rows) * height
        painter.fillRect(left, 0, width, bottom, QColor(theme.background))
        marked_rows, marked = (
            within(self.marks.rows, rows),
            within(self.marks.rows_in(column), rows),
        )
        tones, line = sheet.tones(rows, column), QColor(theme.grid)
        for top, row, tone in zip(range(first, bottom, height), rows, tones, strict=True):
            if tone in (Tone.BAD, Tone.BLANK):
                self._paint_fault(painter, QRect(left, top, width - 1, height), tone)
            elif tone is Tone.EXTREME:
                painter.fillRect(left, top, width - 1, height, _tinted(_AMBER, 70))
                _paint_flag(painter, QRect(left, top, width - 1, height), _AMBER)
            elif tone is Tone.FILLED:
                painter.fillRect(left, top, width - 1, height, _tinted(theme.muted, 26))
            elif tone is Tone.REPAIRED:
                _paint_flag(painter, QRect(left, top, width - 1, height), theme.muted)
            if row in marked_rows:
                wash = _tinted(theme.accent, 46 if row in marked else 16)
                painter.fillRect(left, top, width, height, wash)
            painter.fillRect(left, top + height - 1, width, 1, line)
        slid_under = column == 0 and self.horizontalScrollBar().value()
        painter.fillRect(
            left + width - 1, 0, 1, bottom, QColor(theme.border) if slid_under else line
        )
        self._paint_bars(painter, rows, column, tones)

        shown = [sheet.header[column], *(sheet.text(row, column, SHOWN_DIGITS) for row in rows)]
        align, metrics = _RIGHT if sheet.is_numeric(column) else _LEFT, self.fontMetrics()
        inner, last = width - 2 * _PADDING, None
        # A wrapped line is seldom full, but the sentences have been measured.
        room = inner + (self._lines - 1) * (inner if column == 1 else inner * 3 // 4)
        wrap = _WRAP if self._lines > 1 else 0

        def cut(text: str) -> str:
            line = one_line(text, _LONGEST_TEXT * self._lines)
            return metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)

        shown = list(map(cut, shown)) if column else shorten_distinctly(shown, cut)
        for place, (text, tone) in enumerate(
            zip(shown, [sheet.header_tone(column), *tones], strict=True)
        ):
            if (tone, place == 0) != last:
                last = tone, place == 0
                self._set_pen_and_font(painter, *last)
            top, tall = (first + (place - 1) * height, height) if place else (0, min(height, first))
            painter.drawText(left + _PADDING, top, inner, tall - 2, align | wrap, text)
        if role := sheet.role(column):
            self._paint_role(
                painter, QRect(left + _PADDING, height - 7, inner, first - height + 4), role, align
            )
        if column == self.current[1] and self.current[0] in rows and self.hasFocus():
            painter.setPen(QPen(QColor(theme.accent), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(self.cell_rect(*self.current).adjusted(1, 1, -1, -1))

    def _paint_role(self, painter: QPainter, box: QRect, role: str, align: int) -> None:
        """With an arrow, since a click opens the menu of roles."""
        font, color = QFont(self.font()), QColor(self.themes.theme.accent)
        font.setPointSizeF(_ROLE_SIZE * self.fontInfo().pointSizeF())
        painter.setFont(font)
        painter.setPen(color)
        box = box.adjusted(0, 0, -_ARROW, 0)
        text = painter.fontMetrics().elidedText(role, Qt.TextElideMode.ElideRight, box.width())
        end = painter.boundingRect(box, align, text).right()
        painter.drawText(box, align, text)
        arrow = QPainterPath(QPoint(end + 4, box.center().y()))
        arrow.lineTo(end + 11, box.center().y())
        arrow.lineTo(end + 7.5, box.center().y() + 4)
        painter.fillPath(arrow, color)

    def _paint_fault(self, painter: QPainter, cell: QRect, tone: Tone) -> None:
        """Blanks are fainter, since a table that is being typed in is full of them."""
        theme = self.themes.theme
        painter.fillRect(cell, _tinted(theme.danger_wash, 255 if tone is Tone.BAD else 90))
        _paint_flag(painter, cell, theme.danger)

    def _set_pen_and_font(self, painter: QPainter, tone: Tone, in_header: bool) -> None:
        theme, font = self.themes.theme, QFont(self.font())
        font.setStrikeOut(tone is Tone.LEFT_OUT)
        font.setItalic(tone is Tone.ASIDE)
        usual = theme.muted if in_header or tone is Tone.ASIDE else theme.ink
        painter.setFont(font)
        colors = {Tone.LEFT_OUT: theme.grey, Tone.UNUSED: theme.grey, Tone.BAD: theme.danger}
        painter.setPen(QColor(colors.get(tone, usual)))

    def _paint_bars(self, painter: QPainter, rows: range, column: int, tones: list[Tone]) -> None:
        if (bars := self.sheet.bars(rows, column)) is None:
            return
        theme, head = self.themes.theme, self.cell_rect(HEADER, column)
        first = self.header_height
        pixels = head.x() + _PADDING + bars * (head.width() - 2 * _PADDING)
        for bar in range(min(bars.shape[1], head.width() // 3)):
            color = _tinted(theme.danger if self.sheet.is_against(bar) else theme.accent, 85)
            for line, (start, stop) in enumerate(pixels[:, bar].tolist()):
                if tones[line] in (Tone.PLAIN, Tone.REPAIRED):
                    top = first + (line + 1) * self.row_height - 5
                    painter.fillRect(QRectF(start, top, max(stop - start, 1.5), 2), color)


def _paint_flag(painter: QPainter, cell: QRect, color: str) -> None:
    corner = cell.topRight() + QPoint(1, 0)
    flag = QPainterPath(corner)
    flag.lineTo(corner + QPoint(0, 6))
    flag.lineTo(corner - QPoint(6, 0))
    painter.fillPath(flag, QColor(color))


def _tinted(color: str, alpha: int) -> QColor:
    return QColor(f"#{alpha:02x}{color[1:]}")
