"""The small controls of a plot pane."""

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from fuzzy_workbench.ui.theming import icon

_NARROWEST = 180
_SECONDS = 6
_FRAME_MS = (40, 450)


class NameEditor(QLineEdit):
    """A field over a cluster's name on the plot.

    Enter takes the text as it stands; a click elsewhere takes it only if it was edited.
    """

    named = Signal(str)

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.setAccessibleName("Cluster name")
        self.hide()
        self._canvas = canvas

    def open_over(self, box: QRectF, text: str) -> None:
        self.setText(text)
        self.resize(max(round(box.width()), _NARROWEST), self.sizeHint().height())
        left = min(round(box.left()), self._canvas.width() - self.width())
        self.move(max(left, 0), round(box.center().y()) - self.height() // 2)
        self.show()
        self.selectAll()
        self.setFocus()

    def finish(self, keep: bool = False) -> None:
        if not self.isHidden():
            self.setModified(False)
            self.hide()
            if keep:
                self.named.emit(self.text().strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish(keep=event.key() != Qt.Key.Key_Escape)
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish(keep=self.isModified())


class PlayButton(QToolButton):
    """Plays a view's whole-number option from its first value to its last."""

    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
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
