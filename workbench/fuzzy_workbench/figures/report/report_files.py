"""A report set as a page, a document or a talk. The libraries for Office are slow to import."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PySide6.QtCore import QBuffer, QEventLoop, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_resources import ROOT
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.formats import (
    UNITS_PER_INCH,
    description_of,
    figure_bytes,
    paint_page,
    pdf_writer,
)
from fuzzy_workbench.figures.report.content import FIGURE_PAGE, Report, ReportFigure
from fuzzy_workbench.io.atomic import write_bytes
from fuzzy_workbench.io.writing.formatted_table import FormattedTable, bands
from fuzzy_workbench.io.writing.formula_layout import Equation
from fuzzy_workbench.io.writing.sheet_files import Target, suffix_of
from fuzzy_workbench.model.state import Slide

_LETTERS_ACROSS, _PRINT_DPI = 112, 300
# Lengths are in half points, but for the page's own pixels, of which the text is 800 wide.
_MARGIN, _PIXELS, _ROOM_UNDER_A_HEADING = 102, 800, 110
_FIGURE = QSizeF(*FIGURE_PAGE.inches) * UNITS_PER_INCH
_ZOOM = _FIGURE.width() / _PIXELS


def save_report(report: Report, path: Target, monitor: Monitor = SILENT) -> None:
    match suffix_of(path, (".html", ".htm", ".pdf", ".docx", ".pptx")):
        case ".pdf":
            content = _pdf(report, report_html(report, paged=True), monitor)
        case ".docx":
            content = _document(report, monitor)
        case ".pptx":
            content = _deck(report, monitor)
        case _:
            content = report_html(report, monitor).encode(errors="replace")
    monitor.report(1)
    write_bytes(path, content)


def report_html(report: Report, monitor: Monitor = SILENT, paged: bool = False) -> str:
    """paged: for Qt to set on pages, with room for the figures in place of them."""

    def drawing(plate: ReportFigure) -> str:
        monitor.report(report.report_figures.index(plate) / len(report.report_figures), plate.title)
        return base64.b64encode(figure_bytes(plate.figure, plate.page, "svg")).decode()

    templates = Environment(
        loader=FileSystemLoader(ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"drawing": drawing, "bands": partial(bands, line=_LETTERS_ACROSS)}
    return templates.get_template("report.html").render(report=report, paged=paged, **helpers)


def _document(report: Report, monitor: Monitor) -> bytes:
    from fuzzy_workbench.io.writing.word_files import WordFile

    file = WordFile(report.title)
    file.text(report.title, "Title")
    if report.finding:
        file.text(report.finding, "Subtitle")
    for number, section in enumerate(report.sections):
        file.text(section.title, "Heading 1")
        for block in section.blocks:
            monitor.report(number / len(report.sections), section.title)
            if isinstance(block, Equation):
                file.equation(block.lines)
            elif isinstance(block, str):
                file.text(block)
            elif isinstance(block, ReportFigure):
                page = replace(block.page, dpi=_PRINT_DPI).holding(block.figure)
                png, width = figure_bytes(block.figure, page, "png"), page.width_mm or 0
                file.figure(png, width, block.title, description_of(block.figure))
            elif isinstance(block, FormattedTable):
                file.table(block)
    file.text(report.credit, "Remark")
    return file.content()


def _deck(report: Report, monitor: Monitor) -> bytes:
    from fuzzy_workbench.figures.export.slides import titled_slide
    from fuzzy_workbench.io.writing.slide_files import SlideFile

    file = SlideFile(report.title)
    file.opening(report.title, list(filter(None, (report.verdict, report.finding))), report.credit)
    sections = [section for section in report.sections if not section.for_reading]
    for number, section in enumerate(sections):
        # Figures go first, so that the main one comes straight after the verdict.
        for block in section.blocks:
            monitor.report(number / len(sections), section.title)
            if isinstance(block, ReportFigure):
                file.figure(titled_slide(block.figure, block.title))
            elif isinstance(block, Slide):
                file.figure(block)
        words = [block for block in section.blocks if isinstance(block, str)]
        file.text(section.title, [each for each in words if each != report.verdict])
        for block in section.blocks:
            if isinstance(block, FormattedTable):
                file.table(block)
    return file.content()


def _pdf(report: Report, html: str, monitor: Monitor) -> bytes:
    """On A4, with real text. The figures are painted over their places as vectors."""
    QEventLoop()  # The layout starts timers, and a worker thread has none until it makes a loop.
    buffer = QBuffer()
    writer = pdf_writer(buffer, QPageSize(QPageSize.PageSizeId.A4), report.title)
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
            for top, plate in zip(places, report.report_figures, strict=True):
                if top // height == page:
                    painter.save()
                    painter.translate(_MARGIN, _MARGIN + top % height * _ZOOM)
                    paint_page(painter, plate.figure, FIGURE_PAGE)
                    painter.restore()
            painter.setFont(Font(16).qt)
            painter.setPen(QColor(theme("light").muted))
            foot = QRectF(_MARGIN, writer.height() - _MARGIN + 30, _FIGURE.width(), 30)
            painter.drawText(foot, Qt.AlignmentFlag.AlignRight, str(page + 1))
    return bytes(buffer.data().data())


def _set_on_pages(page: str, height: float) -> QTextDocument:
    document, flow = QTextDocument(), QTextOption()
    flow.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    flow.setUseDesignMetrics(True)
    document.setDefaultTextOption(flow)
    document.setDefaultFont(Font(14).qt)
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
