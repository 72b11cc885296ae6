"""Finds text in the table in front."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.ui.editor.marking_grid import SHIFT
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.editor.table_editor import TableEditor
from fuzzy_workbench.ui.theming import icon
from fuzzy_workbench.ui.widgets.plain_text import label
from fuzzy_workbench.ui.widgets.properties import having


class FindBar(QWidget):
    def __init__(self, controller: Controller, editor: Callable[[], TableEditor | None]) -> None:
        super().__init__()
        self._controller, self._editor, self._worker = controller, editor, controller.new_worker()
        self.text = QLineEdit(placeholderText="Find a name or value")
        self.answer = label(role="muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 4, 4, 4)
        row.setSpacing(2)
        row.addWidget(self.text, 1)
        row.addWidget(self.answer)
        for name, help, slot in (
            ("chevron-up", "Previous (Shift+Enter)", self.find_previous),
            ("chevron-down", "Next (Enter)", self.find_next),
            ("close", "Close (Esc)", self.dismiss),
        ):
            button = having(QToolButton(), icon=icon(name), toolTip=help, accessibleName=help)
            button.clicked.connect(slot)
            row.addWidget(button)
        self.text.textEdited.connect(self._typed)
        self.hide()

    def begin(self) -> None:
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    def dismiss(self) -> None:
        self._worker.drop()
        if editor := self._editor():
            editor.setFocus()
        self.hide()

    def find_next(self) -> None:
        self._search(1)

    def find_previous(self) -> None:
        self._search(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._search(-1 if event.modifiers() & SHIFT else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            event.ignore()

    def _typed(self) -> None:
        self._search(1, back=1)  # the cell found so far may still match

    def _search(self, step: int, back: int = 0) -> None:
        self._worker.drop()
        self.answer.clear()
        if (editor := self._editor()) and (wanted := self.text.text()):
            sheet, (row, column) = editor.sheet, editor.current
            work = partial(sheet.find, wanted, (row, column - back), step)
            found = partial(self._found, sheet)
            self._worker.queue(Job("Finding", work, found, self._controller.report_error))

    def _found(self, sheet: Sheet, cell: tuple[int, int] | None) -> None:
        if cell is None:
            self.answer.setText(" Not found ")
        elif (editor := self._editor()) and editor.sheet is sheet:
            editor.go_to(*cell)
