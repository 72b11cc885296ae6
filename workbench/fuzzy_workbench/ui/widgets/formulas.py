"""A formula as it is typed, and typeset as in a paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTransform,
)
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextEdit, QWidget

from fuzzy_algorithms.measures.formulas.syntax import FormulaError
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.io.writing.formula_layout import NOTHING, Box

# Everything is set in letters of this size, and scaled as it is painted.
_EM = 100
_AXIS, _RULE, _SCRIPT = 0.27 * _EM, 0.05 * _EM, 0.7
_FAMILIES = ["Cambria", "STIX Two Text", "Times New Roman", "Liberation Serif", "DejaVu Serif"]
_LARGEST_PIXELS, _TALLEST, _MARGIN = 17, 200, 10


@dataclass
class _Shape:
    """Outlines that start at x = 0 and stand on the baseline y = 0."""

    width: float = 0
    above: float = 0.72 * _EM
    below: float = 0.24 * _EM
    path: QPainterPath = field(default_factory=QPainterPath)

    def put(self, other: "_Shape", x: float, y: float = 0) -> "_Shape":
        self.path.addPath(other.path.translated(x, y))
        self.width = max(self.width, x + other.width)
        self.above, self.below = max(self.above, other.above - y), max(self.below, other.below + y)
        return self

    def scaled(self, across: float, up: float) -> "_Shape":
        path = QTransform.fromScale(across, up).map(self.path)
        return _Shape(self.width * across, self.above * up, self.below * up, path)


def _text(text: str, italic: bool = False, space: float = 0) -> _Shape:
    font, shape = QFont(_FAMILIES), _Shape()
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(_EM)
    font.setItalic(italic)
    shape.path.addText(space, 0, font, text)
    shape.width = QFontMetricsF(font).horizontalAdvance(text) + 2 * space
    return shape


def _row(shapes: Sequence[_Shape]) -> _Shape:
    whole = _Shape()
    for shape in shapes:
        whole.put(shape, whole.width)
    return whole


def _rule(width: float) -> _Shape:
    shape = _Shape(width, 0, _RULE)
    shape.path.addRect(0, 0, width, _RULE)
    return shape


def _stretched(sign: str, above: float, below: float) -> _Shape:
    """The sign's ink, from so far above the baseline to so far below it."""
    glyph = _text(sign)
    ink = glyph.path.boundingRect()
    tall = glyph.scaled(1, (above + below) / (ink.height() or 1))
    path = tall.path.translated(0, -above - tall.path.boundingRect().top())
    return _Shape(glyph.width, above, below, path)


def _stacked(middle: _Shape, over: _Shape, under: _Shape, top: float, bottom: float) -> _Shape:
    """`over` ends at the height `top`, and `under` starts at `bottom`."""
    whole = _Shape(max(each.width for each in (middle, over, under)))
    for shape, y in ((middle, 0), (over, top - over.below), (under, bottom + under.above)):
        whole.put(shape, (whole.width - shape.width) / 2, y)
    return whole


@lru_cache(1024)
def _set(box: Box) -> _Shape:
    """Kept, since a key or a slider changes few boxes. So the shape must not be changed."""
    if box == NOTHING:
        return _Shape(0, 0, 0)
    parts = [_set(part) for part in box.parts]
    match box.form:
        case "row":
            return _row(parts)
        case "fraction":
            over, under = parts
            bar = _Shape(0, 0, 0).put(_rule(max(over.width, under.width) + 16), 0, -_AXIS)
            return _row([_Shape(8), _stacked(bar, over, under, -_AXIS - 8, 16 - _AXIS), _Shape(8)])
        case "scripts":
            base, (under, over) = parts[0], (each.scaled(_SCRIPT, _SCRIPT) for each in parts[1:])
            whole = _row([base]).put(under, base.width, base.below - 4)
            return whole.put(over, base.width + 4, min(-40, 32 - base.above))
        case "limits":
            under, over = (each.scaled(_SCRIPT, _SCRIPT) for each in parts)
            sign = _stretched("∑", 95, 40).scaled(1.35, 1) if box.text == "∑" else _text(box.text)
            return _stacked(sign, over, under, -sign.above, sign.below + 6)
        case "root":
            (inside,) = parts
            sign = _stretched("√", inside.above + 14, inside.below)
            left = sign.path.boundingRect().right() - 2
            return sign.put(_rule(inside.width + 8), left, -sign.above).put(inside, left + 4)
        case "fenced":
            (inside,) = parts
            ends = [_stretched(sign, inside.above + 3, inside.below) for sign in box.text]
            return _row([ends[0], inside, ends[1]])
        case "cases":
            width = max(value.width for value in parts[::2]) + _EM
            cases = zip(parts[::2], parts[1::2], strict=True)
            lines = _lines([_row([value]).put(condition, width) for value, condition in cases])
            body = _Shape(0, 0, 0).put(lines, 0, -lines.below / 2 - _AXIS)
            return _row([_stretched("{", body.above, body.below), body])
    if box.text == " ":
        return _Shape(0.15 * _EM)
    return _text(box.text, box.form == "italic", 0.2 * _EM if box.form == "sign" else 0)


def _lines(lines: Sequence[_Shape]) -> _Shape:
    """One under another, from y = 0 down."""
    whole = _Shape(0, 0, 0)
    tops = accumulate((line.above + line.below + 0.25 * _EM for line in lines), initial=0.0)
    for line, top in zip(lines, tops, strict=False):
        whole.put(line, 0, top + line.above)
    return whole


class FormulaDisplay(QWidget):
    """It shrinks a formula to fit, and lets short lines share a row. Disabled, it is greyed."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Box] = ()
        self._shapes: list[_Shape] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("The formula, typeset")

    def show_lines(self, lines: Sequence[Box]) -> None:
        self.lines, self._shapes = lines, [_set(line) for line in lines]
        self.updateGeometry()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        shape, scale = self._fitted(_TALLEST)
        # In steps, so that what is below does not move at every key.
        return QSize(400, 40 * max(2, math.ceil((shape.below * scale + 2 * _MARGIN) / 40)))

    def paintEvent(self, event: QPaintEvent) -> None:
        shape, scale = self._fitted(self.height())
        ink = QRectF(0, 0, shape.width * scale, shape.below * scale)
        ink.moveCenter(QPointF(self.rect().center()))
        shape.path.setFillRule(Qt.FillRule.WindingFill)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.translate(ink.topLeft())
            painter.scale(scale, scale)
            painter.fillPath(shape.path, self.palette().text())

    def _fitted(self, height: int) -> tuple[_Shape, float]:
        width, height = max(self.width(), 400) - 2 * _MARGIN, height - 2 * _MARGIN
        for pixels in range(_LARGEST_PIXELS, 5, -1):
            whole = _lines(self._rows(width * _EM / pixels))
            scale = min(pixels / _EM, width / (whole.width or 1))
            if whole.below * scale <= height:
                return whole, scale
        return whole, height / (whole.below or 1)

    def _rows(self, room: float) -> list[_Shape]:
        rows: list[_Shape] = []
        for shape in self._shapes:
            if rows and rows[-1].width + 2 * _EM + shape.width <= room:
                rows[-1].put(shape, rows[-1].width + 2 * _EM)
            else:
                rows.append(_row([shape]))
        return rows


class FormulaEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self._gesture: object = None
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.setAccessibleName("Formula")
        self.setPlaceholderText("S = 1 - mean(|mu1 - mu2| + |nu1 - nu2|) / 2")

    def replace_text(self, text: str, gesture: object = None) -> None:
        """A change that Undo takes back. Those of one gesture are one step."""
        cursor, scrolled = QTextCursor(self.document()), self.verticalScrollBar().value()
        if gesture is not None and gesture is self._gesture:
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        self._gesture = gesture
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, error: Exception | None, theme: Theme) -> None:
        """Underline the place of an error, if it has one."""
        marks, text = [], self.toPlainText()
        if isinstance(error, FormulaError) and error.stop:
            # What is missing at the end is marked on the character before.
            start, mark = min(error.start, error.stop - 1), QTextEdit.ExtraSelection()
            cursor, style = QTextCursor(self.document()), QTextCharFormat()
            for place, mode in (
                (start, cursor.MoveMode.MoveAnchor),
                (error.stop, cursor.MoveMode.KeepAnchor),
            ):
                # Qt counts in UTF-16, where a pasted mathematical letter takes two places.
                cursor.setPosition(len(text[:place].encode("utf-16-le", "replace")) // 2, mode)
            style.setBackground(QColor(theme.danger_wash))
            style.setUnderlineColor(QColor(theme.danger))
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)
