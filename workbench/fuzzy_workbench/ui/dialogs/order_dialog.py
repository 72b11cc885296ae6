"""Asks for the order of a column's answers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label


class OrderDialog(Dialog):
    """`chosen` carries the ticked answers, lowest first."""

    chosen = Signal(object)

    def __init__(
        self, parent: QWidget, names: Sequence[str], order: Sequence[str], others: Sequence[str]
    ) -> None:
        super().__init__(parent, "Order of the answers", "Apply")
        self.answers = having(ColumnPicker("", (*order, *others), order), accessibleName="Answers")
        self.answers.setToolTip("Drag the answers into order")
        self.answers.setCurrentRow(0)
        self.new = QLineEdit(placeholderText="An answer that nobody gave")
        self.new.setAccessibleName("New answer")
        side, adding = vbox(), hbox(self.new)
        for layout, text, act in (
            (side, "Move &up", partial(self._move, -1)),
            (side, "Move &down", partial(self._move, 1)),
            (side, "&Reverse", self._reverse),
            (adding, "&Add", self._add),
        ):
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(lambda _=False, act=act: act())
            layout.addWidget(button)
        side.addStretch()
        text = "Lowest first: the answers count as 1, 2, 3 and so on. Unticked ones become blank."
        about = label(f"For {some_of(names, 3)}", "section", wrap=True), label(text, wrap=True)
        vbox(*about, hbox(self.answers, side), adding, self.buttons, on=self)
        self.resize(560, 380)

    def _move(self, step: int) -> None:
        row = self.answers.currentRow()
        if row >= 0 and 0 <= row + step < self.answers.count():
            self.answers.insertItem(row + step, self.answers.takeItem(row))
            self.answers.setCurrentRow(row + step)

    def _reverse(self) -> None:
        for row in range(self.answers.count()):
            self.answers.insertItem(0, self.answers.takeItem(row))

    def _add(self) -> None:
        """Below the marked answer."""
        word, row = self.new.text().strip(), self.answers.currentRow() + 1
        if word and not self.answers.findItems(word, Qt.MatchFlag.MatchFixedString):
            self.answers.put(row, word)
            self.answers.setCurrentRow(row)
        self.new.clear()

    def accept(self) -> None:
        if self.new.hasFocus() and self.new.text().strip():
            self._add()  # Enter in that box
        else:
            self.chosen.emit(self.answers.ticked())
            super().accept()
