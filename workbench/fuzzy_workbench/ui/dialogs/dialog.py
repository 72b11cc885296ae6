"""The base of the dialogs, and the questions that are asked before work could be lost."""

from collections.abc import Callable
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QWidget,
)

from fuzzy_workbench.controller.jobs import Worker
from fuzzy_workbench.ui.widgets.layouts import having
from fuzzy_workbench.version import NAME


class Dialog(QDialog):
    """With Cancel and a button that says `confirm`, or else only Close. Closing deletes it."""

    def __init__(self, parent: QWidget, title: str, confirm: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons, roles = QDialogButtonBox(self), QDialogButtonBox.ButtonRole
        if confirm:
            self.confirm = having(self.buttons.addButton(confirm, roles.AcceptRole), default=True)
        leave = self.buttons.addButton("Cancel" if confirm else "Close", roles.RejectRole)
        leave.setAutoDefault(False)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def add_button(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.clicked.connect(run)
        return having(button, autoDefault=False)


class Answer(Enum):
    SAFE, RISKY, CANCEL = range(3)


def ask(parent: QWidget, question: str, detail: str, safe: str, risky: str) -> Answer:
    """`safe` and `risky` are the captions of the two buttons beside Cancel."""
    box = QMessageBox(parent)
    box.setWindowTitle(NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    roles = QMessageBox.ButtonRole
    box.setDefaultButton(box.addButton(safe, roles.AcceptRole))
    box.addButton(risky, roles.DestructiveRole)
    box.setEscapeButton(box.addButton("Cancel", roles.RejectRole))
    box.exec()
    box.deleteLater()
    answers = {roles.AcceptRole: Answer.SAFE, roles.DestructiveRole: Answer.RISKY}
    return answers.get(box.buttonRole(box.clickedButton()), Answer.CANCEL)


def wait_for(parent: QWidget, worker: Worker) -> bool:
    """Wait until the worker's files are written. False if the user would rather go on working."""
    if worker.jobs:
        dialog = _Waiting(parent, worker)
        dialog.exec()
        dialog.deleteLater()
    return not worker.jobs


class _Waiting(QProgressDialog):
    def __init__(self, parent: QWidget, worker: Worker) -> None:
        super().__init__("Saving before closing…", "Stay open", 0, 0, parent)
        self.setWindowTitle(NAME)
        self._worker = worker
        worker.activity.connect(self._check)

    def _check(self) -> None:
        if not self._worker.jobs:
            self.accept()
