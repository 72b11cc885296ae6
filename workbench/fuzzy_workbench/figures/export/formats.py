"""A figure on a page, as PNG, SVG or PDF."""

import re
import unicodedata

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line, xml_safe
from fuzzy_workbench.figures.drawing.figure import Figure, Placed, figure_image, paint_figure
from fuzzy_workbench.figures.drawing.fonts import installed_font
from fuzzy_workbench.figures.drawing.picture import Key
from fuzzy_workbench.figures.drawing.surface import TEXT_SIZE, Style
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.page import MM_PER_INCH, Page
from fuzzy_workbench.version import NAME

FORMATS = {
    "png": "PNG image",
    "svg": "SVG drawing",
    "pdf": "PDF document",
    "pptx": "PowerPoint slide",
}
# Qt's font sizes are whole units. At 144 to the inch, a unit is half a point.
UNITS_PER_INCH = 144
# Qt takes an SVG's size in whole dots; these are hundredths of a millimetre.
_SVG_DOTS_PER_INCH = 2540
_LINE_IN_PIECES = re.compile(r"(?:<text [^>]*>[^<]*</text>\s*){2,}")


def description_of(figure: Figure) -> str:
    """What it shows, in words, for those who cannot see it."""
    said = []
    for picture in figure.pictures:
        said += [picture.title, picture.subtitle]
        if picture.panels and (x := picture.panels[0].x.label) and (y := picture.panels[0].y.label):
            said.append(f"{y} against {x}")
        said.append(", ".join(key.text for key in picture.legend if isinstance(key, Key)))
    return one_line(" ".join(f"{each.rstrip('.')}." for each in said if each), 1000)


def figure_bytes(figure: Figure, page: Page, kind: str) -> bytes:
    """The pictures must have been made in the page's style."""
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"A figure is written as png, svg or pdf, not as {kind!r}.")
    page = page.holding(figure)
    if kind == "png":
        return png_bytes(page_image(figure, page)[0])
    return {"svg": _svg, "pdf": _pdf}[kind](figure, page)


def page_image(figure: Figure, page: Page, dpi: float | None = None) -> tuple[QImage, list[Placed]]:
    """The page as pixels that know their physical size; a preview may ask for another `dpi`."""
    page = page.holding(figure)
    if dpi is None:
        page.check_pixels()
        dpi = page.resolution
    image, placed = figure_image(_size(page), figure, _style(page, dpi), page.transparent)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(round(1000 * dpi / MM_PER_INCH))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    if not page.transparent:
        image.convertTo(QImage.Format.Format_RGB32)
    return image, placed


def paint_page(painter: QPainter, figure: Figure, page: Page) -> None:
    """Paint all but the background, from (0, 0), in `UNITS_PER_INCH`."""
    page = page.holding(figure)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    paint_figure(painter, _size(page), figure, _style(page, page.resolution))


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _size(page: Page) -> QSizeF:
    return QSizeF(*page.inches) * UNITS_PER_INCH


def _style(page: Page, dpi: float) -> Style:
    assert page.text_pt is not None
    scale = page.text_pt / 72 * UNITS_PER_INCH / TEXT_SIZE
    font, detail = installed_font(page.font), dpi / UNITS_PER_INCH
    return Style(theme(page.style), scale, detail, font=font, slide=page.is_slide)


def paint_paper(painter: QPainter, figure: Figure, page: Page, bleed: float = 0) -> None:
    """As `paint_page`, with the background."""
    if not page.transparent:
        paper = QRectF(QPointF(), _size(page) + QSizeF(bleed, bleed))
        painter.fillRect(paper, QColor(theme(page.style).background))
    paint_page(painter, figure, page)


def _paint(device: QPaintDevice, figure: Figure, page: Page) -> None:
    with QPainter(device) as painter:
        # A little over the edge, since a PDF page is rounded to whole points.
        paint_paper(painter, figure, page, bleed=2)


def _svg(figure: Figure, page: Page) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, size = QBuffer(), _size(page)
    # The default profile does not clip.
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    drawing.setOutputDevice(buffer)
    drawing.setResolution(_SVG_DOTS_PER_INCH)
    drawing.setSize(QSize(*(round(side * _SVG_DOTS_PER_INCH) for side in page.inches)))
    drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
    drawing.setTitle(figure.pictures[0].title)
    drawing.setDescription(f"Made with {NAME}")
    _paint(drawing, figure, page)
    text = xml_safe(bytes(buffer.data().data()).decode())
    text = re.sub(r'(?<=font-family=")[^"]*', _font_list, text)
    return _LINE_IN_PIECES.sub(_whole_line, text).encode()


def _font_list(family: re.Match[str]) -> str:
    """A computer that lacks the font would otherwise fall back on a serif one.

    Unquoted, a name such as macOS's .AppleSystemUIFont makes the whole list invalid.
    """
    name = family[0].replace("'", r"\'")
    return f"'{name}', sans-serif"


def _whole_line(pieces: re.Match[str]) -> str:
    """Qt breaks a line wherever the alphabet changes, and in another font the pieces collide."""
    # Right-to-left pieces come in the order seen, not the order read, so they must stay apart.
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in pieces[0]):
        return pieces[0]
    return re.sub(r"</text>\s*<text [^>]*>", "", pieces[0])


def pdf_writer(buffer: QBuffer, size: QPageSize, title: str) -> QPdfWriter:
    """Without margins, and in `UNITS_PER_INCH`."""
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(NAME)
    return writer


def _pdf(figure: Figure, page: Page) -> bytes:
    buffer, exactly = QBuffer(), QPageSize.SizeMatchPolicy.ExactMatch
    size = QPageSize(QSizeF(*page.inches), QPageSize.Unit.Inch, "", exactly)
    _paint(pdf_writer(buffer, size, figure.pictures[0].title), figure, page)
    return bytes(buffer.data().data())
