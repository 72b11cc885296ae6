import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import PLAIN, double_click


class Hands:
    """Keys go to whichever widget has the focus, as a user's do."""

    def __init__(self, ui):
        self.ui = ui

    @property
    def editor(self):
        return self.ui.window.workspace.editors.editor

    @property
    def table(self):
        return self.ui.document.state.table

    @property
    def selection(self):
        return self.ui.document.selection.tolist()

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(QApplication.focusWidget(), keys.key(), keys.keyboardModifiers())
            self.ui.settle()

    def type(self, text, *then):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)
        self.press(*then)

    def at(self, row, column, grid=None):
        """Row −1 is the header, and column −1 the colour strip."""
        centre = (grid or self.editor).cell_rect(row, max(column, 0)).center()
        return centre if column >= 0 else QPoint(8, centre.y())

    def click(self, row, column, modifiers=PLAIN, grid=None):
        self.ui.click(self.at(row, column, grid), modifiers, (grid or self.editor).viewport())

    def double_click(self, row, column):
        self.click(row, column)
        viewport = self.editor.viewport()
        double_click(viewport, self.at(row, column))

    def color(self, row, grid=None):
        """What is painted in a row's colour strip."""
        image = (grid or self.editor).viewport().grab().toImage()
        return image.pixelColor(self.at(row, -1, grid)).name()


@pytest.fixture
def hands(ui):
    return Hands(ui)
