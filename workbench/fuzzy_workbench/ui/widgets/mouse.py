"""What the mouse is doing, anywhere in the program."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_DRAG_PAUSE_MS, _LONGEST_PUT_OFF_SECONDS = 100, 0.4


def is_dragging() -> bool:
    return QApplication.mouseButtons() != Qt.MouseButton.NoButton


class Throttle(QTimer):
    """`ask` calls `refresh` at once; in a drag, only when the mouse rests, or twice a second.

    Nobody reads numbers at a drag's frame rate, and the plot needs that time.
    """

    def __init__(self, parent: QObject, refresh: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, interval=_DRAG_PAUSE_MS)
        self._refresh, self._first_asked = refresh, 0.0
        self.timeout.connect(refresh)

    def ask(self) -> None:
        if not is_dragging():
            self._refresh()
        elif not self.isActive():
            self._first_asked = monotonic()
            self.start()
        elif monotonic() - self._first_asked < _LONGEST_PUT_OFF_SECONDS:
            self.start()
