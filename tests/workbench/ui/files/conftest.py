import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QListView,
    QMessageBox,
)

from driver import Driver
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.window import MainWindow


class User:
    """Answers each modal dialog from `answers`: a button's text, or a path."""

    def __init__(self, ui):
        self.ui, self.answers, self.asked, self.surprises = ui, [], [], []
        self.timer = QTimer(interval=2)
        self.timer.timeout.connect(self._answer)
        self.timer.start()

    def open(self, path):
        self.ui.window.group(Opening).open_path(path)
        self.ui.settle()

    def command(self, key, *answers):
        self.answers += answers
        self.ui.command(key)
        assert not self.answers

    def press(self, text, within=None):
        workspace = self.ui.window.workspace
        message = workspace.banner if workspace.banner.notice else workspace.account
        buttons = (within or message).findChildren(QAbstractButton)
        (button,) = (each for each in buttons if each.text() == text and each.isVisible())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.ui.settle()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QMessageBox | QFileDialog):
            return
        if not self.answers:
            self.surprises.append(dialog.windowTitle())
            dialog.reject()
        elif isinstance(dialog, QMessageBox):
            self.asked.append(dialog.text())
            {button.text(): button for button in dialog.buttons()}[self.answers.pop(0)].click()
        elif (answer := self.answers.pop(0)) == "Cancel":
            dialog.reject()
        else:
            # As typing does; a file that is marked in the list would outrank the text.
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept()


@pytest.fixture
def user(ui):
    user = User(ui)
    yield user
    user.timer.stop()
    assert not user.surprises


@pytest.fixture
def start_again(ui):
    """Opens a further window on the same settings."""
    drivers = []

    def start():
        drivers.append(Driver(MainWindow()))
        drivers[-1].settle()
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.dispose()
        assert not driver.unexpected_errors
