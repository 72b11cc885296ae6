"""What the mouse is doing, anywhere in the program."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_DRAG_PAUSE_MS = 150


def is_dragging() -> bool:
    return QApplication.mouseButtons() != Qt.MouseButton.NoButton


class Throttle(QTimer):
    """`ask` has `refresh` called at once, but in a drag only a few times a second.

    Nobody reads numbers at a drag's frame rate, and the plot needs that time.
    """

    def __init__(self, parent: QObject, refresh: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, interval=_DRAG_PAUSE_MS)
        self._refresh = refresh
        self.timeout.connect(refresh)

    def ask(self) -> None:
        if not is_dragging():
            self._refresh()
        elif not self.isActive():
            self.start()
