"""A report on A4 pages, with real text and vector figures.

It is laid out here because QTextDocument takes figures only as pixels, and lets tables run off
the page.
"""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter, QTextOption

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.lettering import Lettering
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.formats import UNITS_PER_INCH, paint_page
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.report.content import Excerpt, Facts, Report, Section
from fuzzy_workbench.io.writing.formatted_table import FormattedTable
from fuzzy_workbench.version import NAME

FIGURE_PAGE = Page(preset="custom", width_mm=174, height_mm=112, text_pt=8)
# Lengths are in half points.
_MARGIN, _PADDING, _GAP = 102, 9, 10
_FIGURE = QSizeF(*FIGURE_PAGE.inches) * UNITS_PER_INCH
_WIDTH = _FIGURE.width()


def report_pdf(report: Report, figures: Sequence[Figure], monitor: Monitor) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(report.title)
    writer.setCreator(NAME)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        pages = _Pages(writer, painter, report.credit, monitor.part(0, 0))
        pages.paragraph(report.title, Lettering(40, bold=True))
        pages.paragraph(report.finding, Lettering(24), pages.theme.accent)
        for section in report.opening:
            pages.section(section)
        if figures:
            pages.heading("Figures", _FIGURE.height())
        for number, figure in enumerate(figures):
            monitor.report(number / len(figures), "Drawing the figures")
            pages.figure(figure)
        pages.monitor = monitor.part(1, 1)
        for section in report.closing:
            pages.section(section)
    return bytes(buffer.data().data())


class _Pages:
    """Writes down the page from `y`, and turns it when it is full."""

    def __init__(
        self, writer: QPdfWriter, painter: QPainter, credit: str, monitor: Monitor
    ) -> None:
        self.writer, self.painter, self.credit, self.monitor = writer, painter, credit, monitor
        self.theme = theme("light")
        self.body, self.strong = Lettering(18), Lettering(19, bold=True)
        self.small, self.small_bold = Lettering(16), Lettering(16, bold=True)
        self.bottom = writer.height() - _MARGIN
        self.number, self.y = 0, 0.0
        self._turn()

    def section(self, section: Section) -> None:
        opens_with_table = section.tables and not section.facts
        self.heading(section.title, 60 + (self._lead(section.tables[0]) if opens_with_table else 0))
        for text in section.paragraphs:
            self.paragraph(text, self.body)
        self._facts(section.facts)
        for table in section.tables:
            if table.title:
                self.y += _GAP
                self._make_room(self._lead(table))
                self.paragraph(table.title, self.strong)
            for band in table.bands:
                self._table(band)
            if table.remark:
                self.paragraph(table.remark, self.small, self.theme.muted)

    def heading(self, text: str, room_below: float) -> None:
        self.y += 2 * _GAP
        self._make_room(60 + room_below)
        self.paragraph(text, Lettering(26, bold=True))
        self._rule(_MARGIN, _WIDTH, self.theme.border)
        self.y += _GAP

    def paragraph(self, text: str, lettering: Lettering, color: str = "") -> None:
        height = self._height(text, lettering, _WIDTH)
        self._make_room(height)
        self._write(text, lettering, QRectF(_MARGIN, self.y, _WIDTH, height), color)
        self.y += height + 6

    def figure(self, figure: Figure) -> None:
        self._make_room(_FIGURE.height())
        self.painter.save()
        self.painter.translate(_MARGIN, self.y)
        paint_page(self.painter, figure, FIGURE_PAGE)
        self.painter.restore()
        self.y += _FIGURE.height() + 2 * _GAP

    def _facts(self, facts: Facts) -> None:
        """In two columns."""
        width, half = _WIDTH / 2 - 2 * _GAP, (len(facts) + 1) // 2
        for row in range(half):
            pair = [(name, value, width - self.body.width(name) - _GAP) for name, value in facts]
            pair = pair[row::half]
            height = max(self._height(value, self.body, room) for _, value, room in pair)
            self._make_room(height + 8)
            top, self.y = self.y + 4, self.y + height + 8
            lefts = (_MARGIN, _MARGIN + _WIDTH - width)
            for left, (name, value, room) in zip(lefts, pair, strict=False):
                self._write(name, self.body, QRectF(left, top, width, height), self.theme.muted)
                self._write(
                    value, self.body, QRectF(left + width - room, top, room, height), "", True
                )
                self._rule(left, width, self.theme.grid)

    def _lead(self, table: Excerpt) -> float:
        """The room for a table's title and the rows that must stay with it."""
        return 70 + (self._kept_together(table.bands[0]) if table.bands else 0)

    def _kept_together(self, table: FormattedTable) -> float:
        heights = self._measure(table)[1]
        return sum(heights) if sum(heights) < self.bottom / 3 else sum(heights[:4])

    def _measure(self, table: FormattedTable) -> tuple[list[float], list[float]]:
        """The widths of the columns, and the heights of the header and the rows."""
        cells = np.array([[self.small.width(cell) for cell in row] for row in table.rows]).max(0)
        names = [self.small_bold.width(name) for name in table.header]
        words = [max(map(self.small_bold.width, ["", *name.split()])) for name in table.header]
        wanted = np.maximum(cells, names) + 2 * _PADDING + 3
        # Where room is short, words wrap before numbers do.
        need = np.maximum(np.where(table.numeric, cells, np.minimum(cells, 150)), words)
        need = need + 2 * _PADDING + 3
        if wanted.sum() <= _WIDTH:
            widths = wanted
        elif need.sum() < _WIDTH:
            widths = need + (wanted - need) * (_WIDTH - need.sum()) / (wanted - need).sum()
        else:
            caps = np.minimum(need, np.arange(_WIDTH)[:, None])
            widths = caps[caps.sum(axis=1) <= _WIDTH][-1]
        heights = [
            5
            + max(
                self._height(cell, self.small if number else self.small_bold, width - 2 * _PADDING)
                for cell, width in zip(row, widths.tolist(), strict=True)
            )
            for number, row in enumerate((table.header, *table.rows))
        ]
        return widths.tolist(), heights

    def _table(self, table: FormattedTable) -> None:
        widths, (top, *heights) = self._measure(table)

        def write_row(cells: Sequence[str], lettering: Lettering, height: float) -> None:
            left = float(_MARGIN)
            for cell, width, numeric in zip(cells, widths, table.numeric, strict=True):
                rect = QRectF(left + _PADDING, self.y + 2.5, width - 2 * _PADDING, height)
                self._write(cell, lettering, rect, "", numeric)
                left += width
            self.y += height

        def write_header() -> None:
            self._rule(_MARGIN, sum(widths), self.theme.ink, 1.5)
            write_row(table.header, self.small_bold, top)
            self._rule(_MARGIN, sum(widths), self.theme.muted)

        self._make_room(self._kept_together(table) + _GAP)
        self.y += 4
        write_header()
        for number, (row, height) in enumerate(zip(table.rows, heights, strict=True)):
            if self._make_room(height):
                write_header()
            if number % 2:
                stripe = QRectF(_MARGIN, self.y, sum(widths), height)
                self.painter.fillRect(stripe, QColor(self.theme.window))
            write_row(row, self.small, height)
        self._rule(_MARGIN, sum(widths), self.theme.ink, 1.5)
        self.y += _GAP

    def _make_room(self, height: float) -> bool:
        """Whether the page had to be turned."""
        self.monitor.report(0)
        if full := self.y + height > self.bottom and self.y > _MARGIN + 3 * _GAP:
            self.writer.newPage()
            self._turn()
        return full

    def _turn(self) -> None:
        self.number, self.y = self.number + 1, _MARGIN
        foot = QRectF(_MARGIN, self.bottom + 30, _WIDTH, 30)
        self._write(self.credit, self.small, foot, self.theme.muted)
        self._write(str(self.number), self.small, foot, self.theme.muted, True)

    def _rule(self, left: float, width: float, color: str, thickness: float = 1) -> None:
        self.painter.fillRect(QRectF(left, self.y - thickness / 2, width, thickness), QColor(color))

    def _height(self, text: str, lettering: Lettering, width: float) -> float:
        self.painter.setFont(lettering.font)
        return self.painter.boundingRect(QRectF(0, 0, width, 1e5), text or " ", _flow()).height()

    def _write(
        self, text: str, lettering: Lettering, rect: QRectF, color: str, right: bool = False
    ) -> None:
        self.painter.setFont(lettering.font)
        self.painter.setPen(QColor(color or self.theme.ink))
        self.painter.drawText(rect.adjusted(0, 0, 0, 2), text, _flow(right))


def _flow(right: bool = False) -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return option
