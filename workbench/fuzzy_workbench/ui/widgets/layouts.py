"""Widgets with their properties, and rows and columns of them, each in one expression."""

from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QWidget

Margins = int | tuple[int, int, int, int]
# A pair has a stretch factor. A number is a gap in pixels, and `STRETCH` a gap that grows.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int
STRETCH = -1
Made = TypeVar("Made", bound=QObject)


def hbox(
    *parts: Part, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1
) -> QBoxLayout:
    """`on`: the widget that it lays out. Margins and spacing are Qt's own unless given."""
    return _filled(QBoxLayout(QBoxLayout.Direction.LeftToRight, on), parts, margins, spacing)


def vbox(
    *parts: Part, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1
) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.TopToBottom, on), parts, margins, spacing)


def _filled(
    box: QBoxLayout, parts: tuple[Part, ...], margins: Margins | None, spacing: int
) -> QBoxLayout:
    box.setSpacing(spacing)
    if margins is not None:
        box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, QWidget):
            box.addWidget(item, stretch)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        elif item == STRETCH:
            box.addStretch()
        else:
            box.addSpacing(item)
    return box


def rule() -> QFrame:
    """A thin line across."""
    return having(QFrame(), objectName="rule")


def having(made: Made, **properties: object) -> Made:
    """Constructors take the same keywords, but PySide's type stubs lack the inherited ones."""
    for name, value in properties.items():
        if not made.setProperty(name, value):
            raise AttributeError(f"{type(made).__name__} cannot set {name} to {value!r}")
    return made
