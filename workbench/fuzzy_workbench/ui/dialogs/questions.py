"""The few questions that must be answered before work could be lost."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QProgressDialog, QWidget

from fuzzy_workbench.controller.jobs import Worker
from fuzzy_workbench.version import NAME


def ask(parent: QWidget, question: str, detail: str, safe: str, risky: str) -> str | None:
    """The text of the button that was pressed, or None for Cancel."""
    box = QMessageBox(parent)
    box.setWindowTitle(NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    box.setDefaultButton(box.addButton(safe, QMessageBox.ButtonRole.AcceptRole))
    box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole)
    box.setEscapeButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    answer = box.clickedButton().text() if box.clickedButton() else None
    return answer if answer in (safe, risky) else None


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
