"""The button with which a pane takes the whole window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from fuzzy_workbench.ui.theming import icon


class FillButton(QToolButton):
    def __init__(self) -> None:
        super().__init__()
        self.show_filling(False)

    def show_filling(self, is_filling: bool) -> None:
        text = "Show the other panes" if is_filling else "Fill the window"
        self.setIcon(icon("arrow-collapse" if is_filling else "arrow-expand"))
        self.setText(text)
        self.setToolTip(text)
        # With the other panes gone, the way back must be plain to see.
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if is_filling else style.ToolButtonIconOnly
        )
