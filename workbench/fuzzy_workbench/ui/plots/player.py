"""The button that plays a view's whole-number option from its first value to its last."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QToolButton

from fuzzy_workbench.ui.theming import icon

_SECONDS = 6
_FRAME_MS = (40, 450)


class PlayButton(QToolButton):
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setText("Play")
        self.setToolTip("Play or pause (Space)")
        self.setVisible(False)
        self._position = self._last = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clicked.connect(self.toggle)
        self._stop()

    def show_position(self, position: int, last: int) -> None:
        """With nothing to play, `last` is 0."""
        self._position, self._last = position, last
        self.setVisible(last > 0)
        if position >= last and self._timer.isActive():
            self._stop()

    def toggle(self) -> None:
        if not self._last:
            return
        if self._timer.isActive():
            self._stop()
            return
        if self._position >= self._last:
            self.stepped.emit(0)
        self.setIcon(icon("pause"))
        self.setText("Pause")
        self._timer.start(min(max(1000 * _SECONDS // self._last, _FRAME_MS[0]), _FRAME_MS[1]))

    def _stop(self) -> None:
        self._timer.stop()
        self.setIcon(icon("play"))
        self.setText("Play")

    def _step(self) -> None:
        self.stepped.emit(self._position + 1)
