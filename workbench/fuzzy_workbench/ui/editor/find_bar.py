"""Finds and replaces text in the table in front."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.model.replacing import Replaced, Search, find_text, replace_text
from fuzzy_workbench.ui.editor.selection_grid import SHIFT
from fuzzy_workbench.ui.editor.sheet import CellSelection
from fuzzy_workbench.ui.editor.table_editor import TableEditor
from fuzzy_workbench.ui.theming import icon
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label

IN_TABLE, IN_COLUMN, IN_SELECTION = "In the table", "In this column", "In the selection"


class FindBar(QWidget):
    """The options hold only while they are in sight, which is while replacing."""

    def __init__(self, controller: Controller, editor: Callable[[], TableEditor | None]) -> None:
        super().__init__()
        self._controller, self._editor, self._worker = controller, editor, controller.new_worker()
        self.text = QLineEdit(placeholderText="Find a name or value")
        self.answer = label(role="muted")
        self.new_text = QLineEdit(placeholderText="Replace with")
        self.replace_one, self.replace_all = QPushButton("Replace"), QPushButton("Replace all")
        self.scope = having(QComboBox(), accessibleName="Where to replace")
        self.scope.addItems([IN_TABLE, IN_COLUMN, IN_SELECTION])
        self.whole_cell, self.match_case = QCheckBox("Whole cell"), QCheckBox("Match case")
        self.whole_cell.setToolTip("With nothing to find, this finds blank cells")
        buttons = []
        for name, help, slot in (
            ("chevron-up", "Previous (Shift+Enter)", self.find_previous),
            ("chevron-down", "Next (Enter)", self.find_next),
            ("find-replace", "Replace", self._toggle_replacing),
            ("close", "Close (Esc)", self.dismiss),
        ):
            buttons.append(
                having(QToolButton(), icon=icon(name), toolTip=help, accessibleName=help)
            )
            buttons[-1].clicked.connect(slot)
        self._replacing = QWidget()
        replacing = hbox((self.new_text, 1), self.replace_one, self.replace_all)
        options = hbox((self.scope, 1), self.whole_cell, self.match_case)
        vbox(replacing, options, on=self._replacing, margins=0, spacing=4)
        finding = hbox((self.text, 1), self.answer, *buttons)
        vbox(finding, self._replacing, on=self, margins=(6, 4, 4, 4), spacing=4)
        self.setTabOrder(self.text, self.new_text)
        self.text.textEdited.connect(self._typed)
        self.replace_one.clicked.connect(self._replace_one)
        self.replace_all.clicked.connect(self._replace_all)
        self.hide()

    def begin(self, replacing: bool = False) -> None:
        if replacing and (editor := self._editor()):
            is_block = len(editor.marks.rows) * len(editor.marks.columns) > 1
            self.scope.setCurrentText(IN_SELECTION if is_block else IN_TABLE)
        self._replacing.setVisible(replacing)
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    def dismiss(self) -> None:
        self._worker.drop()
        if editor := self._editor():
            editor.setFocus()
        self.hide()

    def find_next(self) -> None:
        self._find(1)

    def find_previous(self) -> None:
        self._find(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif self.new_text.hasFocus() or self.replace_all.hasFocus():
            self._replace_all()
        elif self.replace_one.hasFocus():
            self._replace_one()
        else:
            self._find(-1 if event.modifiers() & SHIFT else 1)

    def _toggle_replacing(self) -> None:
        self.begin(not self._replacing.isVisible())

    @property
    def _search(self) -> Search:
        if not self._replacing.isVisible():
            return Search(self.text.text())
        return Search(self.text.text(), self.whole_cell.isChecked(), self.match_case.isChecked())

    @property
    def _scope(self) -> str:
        return self.scope.currentText() if self._replacing.isVisible() else IN_TABLE

    def _cells(self, editor: TableEditor) -> CellSelection:
        if self._scope == IN_SELECTION:
            return editor.target
        every = np.arange(len(editor.sheet.header))
        columns = every if self._scope == IN_TABLE else np.array([editor.field])
        return CellSelection(np.arange(len(editor.table)), columns)

    def _typed(self) -> None:
        self.answer.clear()
        # While replacing, the column and the selection must stay as the user chose them.
        if not self._replacing.isVisible():
            self._find(1, back=1)  # the cell found so far may still match

    def _find(self, step: int, back: int = 0) -> None:
        self._worker.drop()
        self.answer.clear()
        if (editor := self._editor()) and self._search:
            (row, column), rows_of = editor.current, self._cells(editor).by_column()
            wanted = self._search, (row, column - back), step, editor.sheet.mark
            work = partial(find_text, editor.table, rows_of, *wanted)
            found = partial(self._found, editor.table)
            self._worker.queue(Job("Finding", work, found, self._controller.report_error))

    def _found(self, table: Table, cell: tuple[int, int] | None) -> None:
        if cell is None:
            self.answer.setText(" Not found ")
        elif (editor := self._editor()) and editor.table is table:
            editor.go_to(*cell, mark=self._scope != IN_SELECTION)
            if self._scope == IN_SELECTION:
                editor.setFocus()  # among marked cells, only its outline shows the current one

    def _replace_all(self) -> None:
        if editor := self._editor():
            self._replace(editor, self._cells(editor), partial(editor.tell_count, self._scope))

    def _replace_one(self) -> None:
        if editor := self._editor():
            cell = CellSelection(np.array(editor.current[:1]), np.array(editor.current[1:]))
            self._replace(editor, cell, lambda replaced: self.find_next())

    def _replace(
        self, editor: TableEditor, cells: CellSelection, then: Callable[[Replaced], None]
    ) -> None:
        search, new, mark = self._search, self.new_text.text(), editor.sheet.mark
        rows_of = cells.by_column()

        def replace(table: Table, monitor: Monitor) -> Replaced:
            return replace_text(table, rows_of, search, new, mark, monitor)

        if search:
            editor.replace(replace, then, sum(map(len, rows_of.values())))
        else:
            self.text.setFocus()
