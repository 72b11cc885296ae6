"""A figure as a slide of shapes and text that can be edited. Dense layers become images."""

import base64
import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPolygonF,
)

from fuzzy_algorithms.wording import xml_safe
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.fonts import font_families
from fuzzy_workbench.figures.export.formats import description_of, paint_paper, png_bytes
from fuzzy_workbench.figures.export.page import MM_PER_INCH, Page
from fuzzy_workbench.io.writing.slide_files import BODY, SlideFile
from fuzzy_workbench.model.state import Slide

_WIDTH_MM, _HEIGHT_MM = (side / 72 * MM_PER_INCH for side in BODY[2:])
UNDER_A_TITLE = Page(preset="custom", width_mm=_WIDTH_MM, height_mm=_HEIGHT_MM, text_pt=16, dpi=144)
# The painter has 144 units to the inch, and a slide 914,400.
_EMU = 6350
_PIXELS_PER_UNIT = 1.5
# A slide program grows slow, and nobody edits, beyond so many shapes in a plot or in all.
_MOST_IN_A_LAYER, _MOST_IN_ALL, _FEW = 1000, 2500, 60
_LONGEST_CUT = 200
_CAPS = {Qt.PenCapStyle.FlatCap: "flat", Qt.PenCapStyle.RoundCap: "rnd"}
_BOX = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'


def titled_slide(figure: Figure, name: str) -> Slide:
    """The title becomes the slide's own. Several pictures keep theirs, under `name`."""
    description, (first, *others) = description_of(figure), figure.pictures
    if not others:
        name, figure = first.title or name, replace(figure, pictures=[replace(first, title="")])
    return Slide(name, description, _packed(figure, replace(UNDER_A_TITLE, transparent=True)))


def figure_pptx(figure: Figure, page: Page) -> bytes:
    """One slide that looks as the PNG does."""
    page, title = page.holding(figure), figure.pictures[0].title
    file, (width, height) = SlideFile(title), page.inches
    file.figure(
        Slide(title, description_of(figure), _packed(figure, page)), (72 * width, 72 * height)
    )
    return file.content()


def _packed(figure: Figure, page: Page) -> str:
    # A deck travels, and the window's font may be one that only this system has.
    if not page.font and "Arial" in font_families():
        page = replace(page, font="Arial")
    shapes = shapes_of(partial(paint_paper, figure=figure, page=page))
    return base64.b64encode(zlib.compress(shapes.encode(), 1)).decode()


class _Mark(NamedTuple):
    """An outline, or an image that fills the outline's box."""

    path: QPainterPath
    pen: QPen
    brush: QBrush
    clip: QPainterPath | None
    layer: int
    image: QImage | None = None

    @property
    def is_cut(self) -> bool:
        if self.clip is None:
            return False
        room, box = self.clip.boundingRect().adjusted(-1, -1, 1, 1), self.path.boundingRect()
        is_inside = room.contains(box.topLeft()) and room.contains(box.bottomRight())
        return not is_inside or self.clip.elementCount() > 5


class _Engine(QPaintEngine):
    """Qt turns rectangles, lines and ellipses into the calls that are here."""

    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.marks: list[_Mark] = []
        self._layer = 0

    def begin(self, _: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, _: object) -> None:
        """The painter is asked at each mark."""

    def drawPath(self, path: QPainterPath, is_filled: bool = True, image: Any = None) -> None:
        painter = self.painter()
        place, pen = painter.transform(), QPen(painter.pen())
        pen.setWidthF(pen.widthF() * math.sqrt(abs(place.determinant())))
        clip = place.map(painter.clipPath()) if painter.hasClipping() else None
        # A plotting area is clipped and its axes are not, so that parts one layer from the next.
        if self.marks and (clip is None) != (self.marks[-1].clip is None):
            self._layer += 1
        brush = QBrush(painter.brush()) if is_filled else QBrush()
        self.marks.append(_Mark(place.map(path), pen, brush, clip, self._layer, image))

    def drawPolygon(self, points: Sequence[QPointF], mode: Any) -> None:  # type: ignore[override]
        (path := QPainterPath()).addPolygon(QPolygonF(points))
        if is_closed := mode != QPaintEngine.PolygonDrawMode.PolylineMode:
            path.closeSubpath()
        self.drawPath(path, is_closed)

    def drawImage(self, rect: Any, image: Any, part: Any, *_: object) -> None:
        (path := QPainterPath()).addRect(rect)
        self.drawPath(path, image=image.copy(part.toRect()))


class _Device(QPaintDevice):
    def __init__(self) -> None:
        super().__init__()
        self.engine = _Engine()

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        scaled = metric == QPaintDevice.PaintDeviceMetric.PdmDevicePixelRatioScaled
        return int(self.devicePixelRatioFScale()) if scaled else 96 if "Dpi" in metric.name else 1


class _Painter(QPainter):
    """Takes each line of text whole; the engine would get it in pieces, one for each alphabet."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.texts: list[str] = []

    def drawText(self, start: QPointF, text: str) -> None:  # type: ignore[override]
        font, place = self.font(), self.transform()
        metrics, size = QFontMetricsF(font), font.pixelSize()
        width, turn = metrics.horizontalAdvance(text), math.atan2(place.m12(), place.m11())
        # Slide programs give a line 1.2 times its size, with the baseline a fifth from the foot.
        box = QRectF(0, 0, width, 1.2 * size)
        box.moveCenter(place.map(start + QPointF(width / 2, -0.38 * size)))
        face = quoteattr(font.family())
        self.texts.append(
            f'<p:sp><p:nvSpPr><p:cNvPr id="0" name={quoteattr(xml_safe(text[:40]))}/>'
            f'<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr>{_frame(box, turn)}{_BOX}</p:spPr>'
            '<p:txBody><a:bodyPr wrap="none" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>'
            f'<a:p><a:pPr algn="l"/><a:r><a:rPr sz="{max(100, 50 * size)}" b="{int(font.bold())}">'
            f"{_fill(self.pen().color())}<a:latin typeface={face}/></a:rPr>"
            f"<a:t>{escape(xml_safe(text))}</a:t></a:r></a:p></p:txBody></p:sp>"
        )


def shapes_of(paint: Callable[[QPainter], object]) -> str:
    """DrawingML, with each image in base64 where its link will be."""
    device = _Device()
    with (painter := _Painter(device)):
        paint(painter)
    marks, shapes = device.engine.marks, []
    most = _MOST_IN_A_LAYER if len(marks) <= _MOST_IN_ALL else _FEW
    for _, grouped in groupby(marks, lambda mark: mark.layer):
        if len(layer := list(grouped)) > most:
            shapes.append(_picture(layer))
        else:
            shapes += (shape for mark in layer for shape in _shapes(mark))
    return "".join([*shapes, *painter.texts])


def _shapes(mark: _Mark) -> Iterator[str]:
    path, pen, brush = mark.path, mark.pen, mark.brush
    if mark.image is not None or (mark.is_cut and path.elementCount() > _LONGEST_CUT):
        yield _picture([mark])
    elif mark.clip is None or not mark.is_cut:
        yield _shape(path, pen, brush)
    else:
        # A slide cannot clip, so the inside and the outline are each cut to what is seen.
        no_pen = QPen(Qt.PenStyle.NoPen)
        if brush.style() != Qt.BrushStyle.NoBrush:
            yield _shape(path.intersected(mark.clip), no_pen, brush)
        if pen.style() != Qt.PenStyle.NoPen:
            outline = QPainterPathStroker(pen).createStroke(path).simplified()
            yield _shape(outline.intersected(mark.clip), no_pen, pen.brush())


def _shape(path: QPainterPath, pen: QPen, brush: QBrush) -> str:
    if path.isEmpty():
        return ""
    box, steps, points = path.boundingRect(), [], []
    left, top, start = box.left(), box.top(), ""
    for element in map(path.elementAt, range(path.elementCount())):
        x, y = round((element.x - left) * _EMU), round((element.y - top) * _EMU)
        points.append(point := f'<a:pt x="{x}" y="{y}"/>')
        tag = "moveTo" if element.isMoveTo() else "lnTo" if element.isLineTo() else "cubicBezTo"
        if tag != "cubicBezTo" or len(points) == 3:
            steps.append(f"<a:{tag}>{''.join(points)}</a:{tag}>")
            points = []
            if tag == "moveTo":
                start = point
            elif point == start:
                steps.append("<a:close/>")
    fill = "<a:noFill/>" if brush.style() == Qt.BrushStyle.NoBrush else _fill(brush.color())
    width, height = _sides(box)
    return (
        '<p:sp><p:nvSpPr><p:cNvPr id="0" name="Shape"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>'
        f'{_frame(box)}<a:custGeom><a:pathLst><a:path w="{width}" h="{height}">{"".join(steps)}'
        f"</a:path></a:pathLst></a:custGeom>{fill}{_line(pen)}</p:spPr></p:sp>"
    )


def _line(pen: QPen) -> str:
    if pen.style() == Qt.PenStyle.NoPen:
        return "<a:ln><a:noFill/></a:ln>"
    lengths = [round(100_000 * length) for length in pen.dashPattern()]
    pairs = zip(lengths[::2], lengths[1::2], strict=True)
    dashes = "".join(f'<a:ds d="{dash}" sp="{gap}"/>' for dash, gap in pairs)
    return (
        f'<a:ln w="{round((pen.widthF() or 1) * _EMU)}" cap="{_CAPS.get(pen.capStyle(), "sq")}">'
        f"{_fill(pen.color())}{dashes and f'<a:custDash>{dashes}</a:custDash>'}"
        '<a:miter lim="200000"/></a:ln>'
    )


def _picture(marks: Sequence[_Mark]) -> str:
    box = QRectF()
    for mark in marks:
        reach = 0 if mark.image is not None else mark.pen.widthF() + 1
        own = mark.path.boundingRect().adjusted(-reach, -reach, reach, reach)
        box |= own if mark.clip is None else own & mark.clip.boundingRect()
    if (size := (box.size() * _PIXELS_PER_UNIT).toSize()).isEmpty():
        return ""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / box.width(), size.height() / box.height())
        painter.translate(-box.topLeft())
        for clip, clipped in groupby(marks, lambda mark: mark.clip):
            painter.setClipPath(clip) if clip is not None else painter.setClipping(False)
            for mark in clipped:
                if mark.image is not None:
                    painter.drawImage(mark.path.boundingRect(), mark.image)
                else:
                    painter.setPen(mark.pen)
                    painter.setBrush(mark.brush)
                    painter.drawPath(mark.path)
    png = base64.b64encode(png_bytes(image)).decode()
    return (
        '<p:pic><p:nvPicPr><p:cNvPr id="0" name="Dense layer"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>'
        f'<p:blipFill><a:blip r:embed="{png}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>'
        f"<p:spPr>{_frame(box)}{_BOX}</p:spPr></p:pic>"
    )


def _sides(box: QRectF) -> tuple[int, int]:
    return max(1, round(box.width() * _EMU)), max(1, round(box.height() * _EMU))


def _frame(box: QRectF, turn: float = 0) -> str:
    (width, height), angle = _sides(box), round(math.degrees(turn) % 360 * 60_000)
    corner = f'<a:off x="{round(box.left() * _EMU)}" y="{round(box.top() * _EMU)}"/>'
    return f'<a:xfrm rot="{angle}">{corner}<a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def _fill(color: QColor) -> str:
    alpha = "" if color.alpha() == 255 else f'<a:alpha val="{round(color.alphaF() * 100_000)}"/>'
    return f'<a:solidFill><a:srgbClr val="{color.name()[1:]}">{alpha}</a:srgbClr></a:solidFill>'
