"""The report's page on A4, with real text. Its figures are painted over their places as vectors."""

from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.formats import UNITS_PER_INCH, paint_page
from fuzzy_workbench.figures.report.content import FIGURE_PAGE, Report
from fuzzy_workbench.version import NAME

# Lengths are in half points, but for the page's own pixels, of which the text is 800 wide.
_MARGIN, _PIXELS, _ROOM_UNDER_A_HEADING = 102, 800, 110
_FIGURE = QSizeF(*FIGURE_PAGE.inches) * UNITS_PER_INCH
_ZOOM = _FIGURE.width() / _PIXELS


def report_pdf(report: Report, html: str, monitor: Monitor) -> bytes:
    QEventLoop()  # The layout starts timers, and a worker thread has none until it makes a loop.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(report.title)
    writer.setCreator(NAME)
    height = (writer.height() - 2 * _MARGIN) / _ZOOM
    document = _set_on_pages(html, height)
    holders = (block for block in _blocks(document) if block.blockFormat().headingLevel() == 6)
    places = [_top(block) for block in holders]
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(document.pageCount()):
            monitor.report(page / document.pageCount(), "Setting the pages")
            if page:
                writer.newPage()
            painter.save()
            painter.translate(_MARGIN, _MARGIN - page * height * _ZOOM)
            painter.scale(_ZOOM, _ZOOM)
            document.drawContents(painter, QRectF(0, page * height, _PIXELS, height))
            painter.restore()
            for top, plate in zip(places, report.plates, strict=True):
                if top // height == page:
                    painter.save()
                    painter.translate(_MARGIN, _MARGIN + top % height * _ZOOM)
                    paint_page(painter, plate.figure, FIGURE_PAGE)
                    painter.restore()
            painter.setFont(Font(16).font)
            painter.setPen(QColor(theme("light").muted))
            foot = QRectF(_MARGIN, writer.height() - _MARGIN + 30, _FIGURE.width(), 30)
            painter.drawText(foot, Qt.AlignmentFlag.AlignRight, str(page + 1))
    return bytes(buffer.data().data())


def _set_on_pages(page: str, height: float) -> QTextDocument:
    document, flow = QTextDocument(), QTextOption()
    flow.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    flow.setUseDesignMetrics(True)
    document.setDefaultTextOption(flow)
    document.setDefaultFont(Font(14).font)
    document.setDocumentMargin(0)
    room = QImage(_PIXELS, round(_FIGURE.height() / _ZOOM), QImage.Format.Format_Grayscale8)
    room.fill(Qt.GlobalColor.white)
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("figure"), room)
    document.setHtml(page)
    document.setPageSize(QSizeF(_PIXELS, height))
    # Qt would leave a heading at the foot of a page, away from what it heads.
    for block in _blocks(document):
        if (form := block.blockFormat()).headingLevel() in (2, 3):
            heads_a_figure = block.next().blockFormat().headingLevel() == 6
            if (
                height - _top(block) % height
                < _ROOM_UNDER_A_HEADING * (4 - form.headingLevel()) + heads_a_figure * room.height()
            ):
                form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(form)
    return document


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return (document.findBlockByNumber(number) for number in range(document.blockCount()))


def _top(block: QTextBlock) -> float:
    layout = block.document().documentLayout()
    layout.documentSize()  # finishes the layout
    return layout.blockBoundingRect(block).top() + block.layout().lineAt(0).y() + 1
