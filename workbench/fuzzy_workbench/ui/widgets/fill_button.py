"""The button with which a pane takes the whole window."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from fuzzy_workbench.ui.theming import icon


class FillButton(QToolButton):
    """Its icon shows only while the mouse is over its pane, or while a pane fills the window."""

    def __init__(self, pane: QWidget) -> None:
        super().__init__()
        self._pane = pane
        self.show_filling(False)
        pane.installEventFilter(self)

    def show_filling(self, is_filling: bool) -> None:
        self._is_filling = is_filling
        text = "Show the other panes" if is_filling else "Fill the window"
        self.setIcon(icon("arrow-collapse" if is_filling else "arrow-expand"))
        self.setText(text)
        self.setToolTip(text)
        # With the other panes gone, the way back must be plain to see.
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if is_filling else style.ToolButtonIconOnly
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_filling or self._pane.underMouse() or self.hasFocus():
            super().paintEvent(event)
