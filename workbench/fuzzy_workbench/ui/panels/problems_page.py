"""The bad cells of the table in front."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults, problem_at
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.model.decimal_comma import parse_typed, prose_with_mark, with_mark
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.problems import Problems, Word, fills_blanks, steps_of
from fuzzy_workbench.ui.editor.selection_grid import SelectionGrid
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.editor.table_sheet import FILLED
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.layouts import hbox, vbox
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label


class ProblemSheet(Sheet):
    """Causes are put into words only as they come into sight.

    Cells of a column that have the same unreadable text share a line, and such lines come first.
    The list is narrow, so it shows them in brief; tooltips and copies have the whole sentence.
    """

    header = ("Object", "Attribute", "Cause")
    last_column_fits, last_column_share = True, 0.47

    def __init__(self, table: Table, steps: Steps, mark: str, monitor: Monitor) -> None:
        self.table, self.mark, found = table, mark, Problems.of(table, steps)
        self.words, self.count, self.blanks = found.words, found.count, len(found.blanks)
        self._cells = found.others if self.count else found.blanks
        self.row_count = len(self.words) + len(self._cells)
        skipped = steps.skips_typos(table.kind) and fills_blanks(table, steps)
        self.stops_a_run = bool(self.count) and not skipped

    def cell(self, row: int) -> tuple[int, int]:
        """Of a word, the first."""
        if word := self.word(row):
            return word.rows[0], word.attribute
        return divmod(int(self._cells[row - len(self.words)]), len(self.table.attributes))

    def word(self, row: int) -> Word | None:
        return self.words[row] if row < len(self.words) else None

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        table, cell, word = self.table, self.cell(row), self.word(row)
        problem = problem_at(table, *cell)
        if column == 0:
            return count_of(len(word.rows), "cell") if word and word.rows[1:2] else problem.object
        if column == 1:
            return problem.attribute
        if digits is None:
            return problem.cause if word else prose_with_mark(problem.cause, self.mark)
        if word:
            return f"Typo: {word.text}"
        fault = int(faults(table.kind, table.values[cell][None])[0])
        text = with_mark(cell_text(table, *cell, digits), self.mark)
        causes: dict[int, str] = {Fault.BLANK: "Part blank", Fault.OUT_OF_RANGE: "Out of range"}
        if constraint := table.kind.constraint:
            causes[constraint.fault] = constraint.brief
        return f"{causes[fault]}: {text}" if text else "Blank"


class _ProblemGrid(SelectionGrid):
    """Arrows only show each cell; a click or Enter hands the keyboard over to fix it."""

    activated = Signal()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and len(self.marks.rows) == 1:
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go_to(*self.current)
            self.activated.emit()
        else:
            super().keyPressEvent(event)

    def menu_keys(self, row: int, column: int) -> Sequence[str]:
        return "copy", "", "leave-out-bad", "repair"


class ProblemsPage(QWidget):
    """Cells that are left out are not listed. Nor are filled blanks, beside what needs the user."""

    counted = Signal()
    cell_chosen = Signal(int, int)  # row and attribute
    fix_requested = Signal()
    substitute_requested = Signal(str, str, list)  # as `substitute` takes them

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self._controller, self._worker = controller, controller.new_worker()
        self._asked: tuple[Document, Table, Steps] | None = None
        self._sheet: ProblemSheet | None = None
        self.grid = _ProblemGrid(themes)
        self.grid.setAccessibleName("Problems")
        self.all_well = label("No bad cells.", "muted", wrap=True)
        self.all_well.setMargin(8)
        self.word_bar = WordBar()
        vbox(self.all_well, (self.grid, 1), self.word_bar, on=self, margins=0, spacing=0)
        self.grid.picked.connect(self._pick)
        self.grid.activated.connect(self.fix_requested)
        self.word_bar.chosen.connect(self._substitute)
        controller.documents_changed.connect(self._count)
        controller.state_changed.connect(self._count)

    @property
    def count(self) -> int:
        """The cells that need the user."""
        return self._sheet.count if self._sheet else 0

    @property
    def title(self) -> str:
        title = f"Problems ({self.count:,})" if self.count else "Problems"
        if self._sheet and self._sheet.blanks and not self.count:
            title = f"Blanks ({self._sheet.blanks:,})"
        return prose_with_mark(title, decimal_mark())

    @property
    def stops_a_run(self) -> bool:
        return self._sheet is not None and self._sheet.stops_a_run

    def _count(self) -> None:
        document, wanted = self._controller.current, None
        if document is not None:
            wanted = document, document.state.table, steps_of(document.state)
        if wanted == self._asked:
            return
        if self._asked is None or self._asked[0] is not document:
            self._sheet = None
            self.grid.show_sheet(Sheet())
            self.word_bar.hide()
        self._asked = wanted
        self._worker.drop()
        if wanted is not None:
            work = partial(ProblemSheet, *wanted[1:], decimal_mark())
            failed, values = self._controller.report_error, wanted[1].values.size
            self._worker.queue(Job("Checking cells", work, self._show, failed, values=values))

    def _show(self, sheet: ProblemSheet) -> None:
        self._sheet = sheet
        self.grid.show_sheet(sheet if sheet.row_count else Sheet())
        self.all_well.setText(f"No bad cells. {FILLED}" if sheet.blanks else "No bad cells.")
        self.all_well.setVisible(not self.count)
        self._show_word()
        self.counted.emit()

    def _show_word(self) -> None:
        if self._sheet and (word := self._sheet.word(self.grid.current[0])):
            self.word_bar.show_word(self._sheet.table, word)
        else:
            self.word_bar.hide()

    def _pick(self, rows: Ints) -> None:
        self._show_word()
        if self._sheet and len(rows) == 1:
            self.cell_chosen.emit(*self._sheet.cell(int(rows[0])))

    def _substitute(self, table: Table, word: str, number: str, fields: list[int]) -> None:
        # The list of a long table follows an edit only after a while.
        if self._asked is not None and self._asked[1] is table:
            self.substitute_requested.emit(word, number, fields)


class WordBar(QWidget):
    """Offers to take a text that cannot be read for a blank, or for a number."""

    chosen = Signal(object, str, str, list)  # the table, the text, its number or "", and the fields

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Table, Word] | None = None
        self.text, self.everywhere = label(), QCheckBox("In every column")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.as_blank = QPushButton("Treat as blank")
        self.as_number = QPushButton("Treat as number")
        self.number = QLineEdit("0", placeholderText=with_mark("0.01", decimal_mark()))
        self.number.setAccessibleName("The number that it stands for")
        choices = hbox(self.as_blank, self.as_number, self.number)
        vbox(
            hbox((self.text, 1), self.everywhere), choices, on=self, margins=(6, 4, 4, 2), spacing=4
        )
        self.as_blank.clicked.connect(self._take_as_blank)
        self.as_number.clicked.connect(self._take_as_number)
        self.number.returnPressed.connect(self._take_as_number)
        self.number.textChanged.connect(self._check_number)
        self.hide()

    def show_word(self, table: Table, word: Word) -> None:
        self._shown, column = (table, word), table.attribute_columns[word.attribute]
        cells = count_of(len(word.rows), "cell")
        self.text.setText(f"“{one_line(word.text, 14)}” in {one_line(column.name, 16)}: {cells}")
        for widget in (self.as_number, self.number):
            widget.setVisible(table.parts == 1 and column.role is Role.VALUES)
        self.show()

    @property
    def _number(self) -> str:
        """As it is recorded; "" if what was typed is no number."""
        value = parse_typed([self.number.text()], Kind.CRISP, 1, decimal_mark())[0].item()
        return number_text(value) if math.isfinite(value) else ""

    def _check_number(self) -> None:
        self.as_number.setEnabled(bool(self._number))

    def _take_as_blank(self) -> None:
        self._choose("")

    def _take_as_number(self) -> None:
        if self._number:
            self._choose(self._number)

    def _choose(self, number: str) -> None:
        assert self._shown is not None
        table, word = self._shown
        fields = [word.attribute + 1]
        if self.everywhere.isChecked():
            roles = (Role.VALUES,) if number else (Role.VALUES, Role.ORDERED)
            fields = [at for at, column in enumerate(table.columns) if column.role in roles]
        self.chosen.emit(table, word.text, number, fields)
