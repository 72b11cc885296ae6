"""The bad cells of the table in front."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.repairs import blank_cells
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults, problem_at
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.edits_rows import faults_in_use
from fuzzy_workbench.ui.editor.marking_grid import MarkingGrid
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.plain_text import label


class ProblemSheet(Sheet):
    """Causes are put into words only as they come into sight.

    The list is narrow, so it shows them in brief; tooltips and copies have the whole sentence.
    """

    header = ("Object", "Attribute", "Cause")
    last_column_fits, last_column_share = True, 0.47

    def __init__(self, table: Table, monitor: Monitor) -> None:
        self.table, self._cells = table, np.flatnonzero(faults_in_use(table))
        self.row_count = len(self._cells)
        # Blanks among measurements are filled for the run, so there is a result to show instead.
        only_blanks = self.row_count and blank_cells(table).ravel()[self._cells].all()
        self.stops_a_run = bool(self.row_count) and (table.kind.in_degrees or not only_blanks)

    def cell(self, row: int) -> tuple[int, int]:
        return divmod(int(self._cells[row]), len(self.table.attributes))

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        problem = problem_at(self.table, *self.cell(row))
        if column < 2 or digits is None:
            return (problem.object, problem.attribute, problem.cause)[column]
        table, cell = self.table, self.cell(row)
        fault = int(faults(table.kind, table.values[cell][None])[0])
        text = cell_text(table, *cell, digits)
        causes: dict[int, str] = {Fault.BLANK: "Part blank", Fault.OUT_OF_RANGE: "Out of range"}
        if constraint := table.kind.constraint:
            causes[constraint.fault] = constraint.brief
        return f"{'Typo' if cell in table.typos else causes[fault]}: {text}" if text else "Blank"


class _ProblemGrid(MarkingGrid):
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
    """Cells that are left out are not listed, since they stop no analysis."""

    counted = Signal()
    cell_chosen = Signal(int, int)  # row and attribute
    fix_requested = Signal()

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self._controller, self._worker = controller, controller.new_worker()
        self._asked: tuple[Document, Table] | None = None
        self.grid = _ProblemGrid(themes)
        self.grid.setAccessibleName("Problems")
        self.all_well = label("No bad cells.", "muted")
        self.all_well.setMargin(12)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.all_well)
        column.addWidget(self.grid, 1)
        self.grid.picked.connect(self._pick)
        self.grid.activated.connect(self.fix_requested)
        controller.documents_changed.connect(self._count)
        controller.state_changed.connect(self._count)

    @property
    def count(self) -> int:
        return self.grid.sheet.row_count

    @property
    def stops_a_run(self) -> bool:
        return isinstance(self.grid.sheet, ProblemSheet) and self.grid.sheet.stops_a_run

    def _count(self) -> None:
        document = self._controller.current
        wanted = None if document is None else (document, document.state.table)
        if wanted == self._asked:
            return
        if self._asked is None or self._asked[0] is not document:
            self.grid.show_sheet(Sheet())
        self._asked = wanted
        self._worker.drop()
        if wanted is not None:
            work = partial(ProblemSheet, wanted[1])
            self._worker.queue(
                Job("Checking cells", work, self._show, self._controller.report_error)
            )

    def _show(self, sheet: ProblemSheet) -> None:
        self.grid.show_sheet(sheet if sheet.row_count else Sheet())
        self.all_well.setVisible(not self.count)
        self.counted.emit()

    def _pick(self, rows: Ints) -> None:
        if isinstance(sheet := self.grid.sheet, ProblemSheet) and len(rows) == 1:
            self.cell_chosen.emit(*sheet.cell(int(rows[0])))
