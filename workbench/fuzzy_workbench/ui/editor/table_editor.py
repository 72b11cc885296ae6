"""The editor of one document's table."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QInputMethodEvent, QKeyEvent, QMouseEvent

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.model import edits
from fuzzy_workbench.model.decimal_comma import (
    has_unclear_point,
    prose_with_mark,
    with_clear_points,
)
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.edits_columns import rename_column
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.model.problems import fills_blanks, steps_of
from fuzzy_workbench.model.replacing import Replaced, replace_typos
from fuzzy_workbench.model.spare_copy import Copier
from fuzzy_workbench.ui.editor.cell_input import LEAVING_KEYS, CellInput
from fuzzy_workbench.ui.editor.row_colors import row_colors
from fuzzy_workbench.ui.editor.selection_grid import CONTROL, SHIFT, Key, SelectionGrid
from fuzzy_workbench.ui.editor.sheet import HEADER, CellSelection
from fuzzy_workbench.ui.editor.table_sheet import TableSheet
from fuzzy_workbench.ui.plots.bridge import has_same_rows
from fuzzy_workbench.ui.theming import ThemeManager

# Work on more cells than this leaves the GUI thread.
QUICK_CELLS = 10_000
_ALT = Qt.KeyboardModifier.AltModifier
_CLIPBOARD = ("cut", "copy", "copy-parts", "paste", "copy-table-as", "")
_ROWS = ("insert-rows", "append-rows", "delete-rows", "leave-out-rows", "rows-as-samples", "")
_COLUMNS = ("insert-columns", "append-columns", "delete-columns")
_ROLES = (
    "names-column",
    "label-column",
    "numbers",
    "categories",
    "ordered",
    "dates",
    "leave-out-columns",
)
_SORTS = ("sort-up", "sort-down", "sort-by-cluster")


class Edited(NamedTuple):
    """A new table, the cells to mark in it, and what to do once it is in place."""

    table: Table
    marks: CellSelection | None
    then: Callable[[], None] | None = None


Edit = Callable[[Table, Monitor], Table | Edited]


def run(
    controller: Controller,
    label: str,
    cells: int,
    work: Callable[[Monitor], Any],
    done: Callable[[Any], None],
    failed: Callable[[Exception], None] | None = None,
) -> None:
    """Do `work` at once if it touches few `cells`, or else as a task with progress."""
    if cells > QUICK_CELLS:
        controller.run_task(label.capitalize(), work, done, failed)
        return
    try:
        done(work(SILENT))
    except InputError as error:
        (failed or controller.report_error)(error)


class TableEditor(SelectionGrid):
    sheet: TableSheet

    def __init__(
        self, controller: Controller, themes: ThemeManager, document: Document, glyphs: bool
    ) -> None:
        super().__init__(themes)
        self.controller, self.document = controller, document
        self.input = CellInput(self.viewport(), self)
        self._copier = Copier()
        self._typed_cell = (0, 0)
        self._line_start: int | None = None  # the column in which a run of Tabs began
        self._selecting = False
        self._colored_by: tuple[object, ...] = ()
        self.setAccessibleName("Table editor")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.current = (0, 1)
        self.show_sheet(TableSheet(document.state.table, glyphs, fills=self._fills_blanks))
        self.picked.connect(self._select)
        self.input.entered.connect(self._enter)
        self.input.left.connect(self._move_on)
        self.show_selection()

    @property
    def table(self) -> Table:
        return self.sheet.table

    @property
    def fields(self) -> list[int]:
        """The columns that a command on cells acts on."""
        return list(self.target.columns.tolist())

    @property
    def columns(self) -> list[int]:
        """What a command on columns acts on: the current one alone if whole rows are marked."""
        marked: list[int] = self.target.columns.tolist()
        return marked if len(marked) < len(self.sheet.header) else [self.current[1]]

    @property
    def field(self) -> int:
        return self.current[1]

    def menu_keys(self, row: int, column: int) -> Sequence[str]:
        if row == HEADER:
            return (*_ROLES, "kind", "", *_CLIPBOARD, *_COLUMNS, "rename-column", "", *_SORTS)
        cells = () if column < 0 else (*_COLUMNS, "leave-out-columns", "", *_SORTS)
        return (*_CLIPBOARD, "clear", "fill-down", "", *_ROWS, *cells)

    # Following the document

    @property
    def _fills_blanks(self) -> bool:
        return fills_blanks(self.document.state.table, steps_of(self.document.state))

    def show_state(self) -> None:
        table = self.document.state.table
        if table is not self.table:
            if table.row_ids is not self.table.row_ids or table.header != self.sheet.header:
                self.input.finish(keep=False)
            self.show_sheet(TableSheet(table, self.sheet.glyphs, fills=self._fills_blanks))
        self.show_outcome()

    def show_outcome(self) -> None:
        outcome, theme = self.controller.outcome(self.document), self.themes.theme
        result = outcome.result
        fits = result and outcome.error is None and has_same_rows(self.document, result)
        if (colored_by := (outcome.coloring, theme) if fits else ()) != self._colored_by:
            self._colored_by = colored_by
            self.show_colors(row_colors(outcome, "source", theme) if fits else None)
        run = result.prepared if result else None
        if run is not None and (run.extreme is None or run.source is not self.table):
            run = None
        fills = self._fills_blanks
        if run is not self.sheet.run or fills != self.sheet.fills:
            self.show_sheet(TableSheet(self.table, self.sheet.glyphs, run, fills))

    def show_selection(self) -> None:
        if not self._selecting:
            self.show_rows(self.document.selection)

    def _select(self, rows: Ints) -> None:
        self._selecting, self._line_start = True, None
        self.controller.select(self.document, rows)
        self._selecting = False
        self._copier.prepare(self.table.values)

    # Editing

    def apply(
        self,
        label: str,
        edit: Edit,
        cells: int | None = None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Make `edit` one undo step. `cells` is how many it works on; by default, all."""
        self.input.finish()
        table = self.document.state.table
        cells = table.values.size if cells is None else cells
        if len(table):
            commit = partial(self._commit, label, table)
            work = partial(self._edited, edit, table)
            run(self.controller, label, cells, work, commit, failed or self.refuse)

    def _edited(self, edit: Edit, before: Table, monitor: Monitor) -> Edited:
        """A new number such as 1.234 comes with the question what it means."""
        edited = edit(before, monitor)
        edited = edited if isinstance(edited, Edited) else Edited(edited, None)
        table = edited.table
        if self.sheet.mark == "." or table.typos is before.typos or table.kind.in_degrees:
            return edited
        fresh = set(table.typos.values()).difference(before.typos.values())
        if (unclear := min(filter(has_unclear_point, fresh), default=None)) is None:
            return edited
        return edited._replace(then=partial(self._ask_about_points, unclear))

    def _ask_about_points(self, example: str) -> None:
        actions = [
            Action(f"{name}: {with_clear_points(example, way)}", partial(self._read_points, way))
            for name, way in (("Decimals", True), ("Thousands", False))
        ]
        text = f"What does the point mark in “{one_line(example)}”, and in any cell like it?"
        self.tell(Notice(text, actions=actions))

    def _read_points(self, as_decimals: bool) -> None:
        def change(field: int, text: str) -> str | None:
            return with_clear_points(text, as_decimals) if has_unclear_point(text) else None

        def edit(table: Table, monitor: Monitor) -> Replaced:
            return replace_typos(table, change, ",", monitor)

        self.replace(edit, partial(self.tell_count, "In the table"))

    def replace(
        self,
        edit: Callable[[Table, Monitor], Replaced],
        then: Callable[[Replaced], None],
        cells: int | None = None,
    ) -> None:
        def edited(table: Table, monitor: Monitor) -> Edited:
            done = edit(table, monitor)
            return Edited(done.table, None, partial(then, done))

        self.apply("replace", edited, cells)

    def tell_count(self, where: str, done: Replaced) -> None:
        cells = count_of(done.cells, "cell") if done.cells else "no cell"
        text = prose_with_mark(f"{where}, {cells} changed.", self.sheet.mark)
        self.tell(Notice(text))

    def tell(self, notice: Notice) -> None:
        """Show a banner for as long as the table stays as it is."""
        self.controller.noticed.emit(replace(notice, about=self.document.state.table))

    def refuse(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.tell(Notice.of(error))

    def _commit(self, label: str, before: Table, edited: Edited) -> None:
        if self.document not in self.controller.documents:
            return
        if self.document.state.table is not before:
            self.controller.notify(f"The table changed meanwhile, so “{label}” was not applied.")
            return
        table, marks, then = edited
        was_selected = len(self.document.selection) == len(before)
        self.controller.edit(self.document, label, table)
        if marks is not None:
            if len(marks.rows) and self.current[0] not in marks.rows:
                self.go_to(int(marks.rows[0]), self.current[1], mark=False)
            self.mark(marks, len(marks.rows) == len(table) and not was_selected)
        if then is not None:
            then()

    def apply_to_marked(self, label: str, edit: Callable[[Table, Ints, list[int]], Table]) -> None:
        """Make `edit` on the rows and fields of each marked block, as one undo step."""
        blocks = [
            (block.rows, block.columns.tolist())
            for block in self.target.blocks
            if block.columns.any() or not self.target.scattered  # among other cells, names stay
        ]

        def edit_each(table: Table, monitor: Monitor) -> Table:
            for rows, fields in blocks:
                table = edit(table, rows, fields)
            return table

        self.apply(label, edit_each, sum(len(rows) * len(fields) for rows, fields in blocks))

    def clear(self) -> None:
        self.apply_to_marked("clear cells", edits.clear)

    def begin_typing(
        self, row: int, column: int, typed: str | None = None, focus: bool = True
    ) -> None:
        if row >= self.sheet.row_count:
            return
        self.scroll_to(row, column)
        self._typed_cell = row, column
        self._copier.prepare(self.table.values)
        old = self.sheet.header[column] if row == HEADER else self.sheet.text(row, column)
        text = old if typed is None else typed
        self.input.open(self.cell_rect(row, column), text, typed is not None, focus)
        if row == HEADER:
            self.input.selectAll()

    def _enter(self, text: str) -> None:
        row, field = self._typed_cell
        if row == HEADER:
            self.apply("rename column", lambda table, _: rename_column(table, field, text), 1)
        else:
            label = "rename object" if field == 0 else "edit cell"
            rows, block = np.array([row]), np.array([[text]], object)
            mark = self.sheet.mark
            self.apply(label, lambda table, _: enter(table, rows, [field], block, mark=mark), 1)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.input.finish()
        self.redraw()

    # Input methods

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Moving the focus would end the composing, so the grid keeps it for the first word."""
        if not self.input.is_open and (event.preeditString() or event.commitString()):
            self.begin_typing(*self.current, "", focus=False)
        if self.input.is_open and not self.input.hasFocus():
            self.input.inputMethodEvent(event)
            if event.preeditString():
                return
            if self.input.text():
                self.input.setFocus()
            else:
                self.input.finish()

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        if query == Qt.InputMethodQuery.ImCursorRectangle:  # where the candidates are listed
            return self.cell_rect(*self.current) if self.sheet.header else self.rect()
        return super().inputMethodQuery(query)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.input.hasFocus():
            self.input.finish()

    # Keys and mouse

    def claims(self, event: QKeyEvent) -> bool:
        return super().claims(event) or _types(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab walks the cells, and leaves the editor only from the first or the last."""
        end = self.nearest_cell(len(self.table), len(self.sheet.header)) if forward else (0, 0)
        if self.current == end or not self.hasFocus():
            return super().focusNextPrevChild(forward)
        self._tab(1 if forward else -1)
        return True

    def _tab(self, step: int) -> None:
        (row, column), width = self.current, len(self.sheet.header)
        start = column if self._line_start is None else self._line_start
        place = min(max(row * width + column + step, 0), len(self.table) * width - 1)
        self.go_to(*divmod(place, width))
        self._line_start = start if self.current[0] == row else None

    def _move_on(self, event: QKeyEvent) -> None:
        if self._typed_cell[0] != HEADER:
            self.keyPressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, column) = event.key(), self.current
        backwards = key == Key.Key_Backtab or event.modifiers() & SHIFT
        if key in (Key.Key_Tab, Key.Key_Backtab):
            if event.modifiers() & CONTROL:
                super().focusNextPrevChild(not backwards)
            else:
                self._tab(-1 if backwards else 1)
        elif key in LEAVING_KEYS:
            start = column if self._line_start is None else self._line_start
            self.go_to(row + (-1 if backwards else 1), start)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.clear()
        elif key == Key.Key_F2:
            self.begin_typing(row, column)
        elif _types(event):
            self.begin_typing(row, column, event.text())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.input.is_open:  # and so still composing, or the click would have closed it
            QGuiApplication.inputMethod().commit()
            self.input.finish()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on a column's role opens the menu of roles."""
        was_resizing, point = self._resized is not None, event.position().toPoint()
        super().mouseReleaseEvent(event)
        column = self.cell_at(point)[1]
        on_role = (
            self.row_height - 5 <= point.y() < self.header_height and column == self.current[1]
        )
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if on_role and is_plain and not was_resizing:
            corner = QPoint(self.cell_rect(HEADER, column).x(), self.header_height)
            self.show_menu((*_ROLES, "", "kind"), self.viewport().mapToGlobal(corner))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row, column = self.cell_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and 0 <= column < len(self.sheet.header):
            self.begin_typing(row, column)


def _types(event: QKeyEvent) -> bool:
    # Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt together,
    # or with a Mac's Option, which arrives as Alt. Elsewhere Alt opens the menus.
    control, alt = (bool(event.modifiers() & key) for key in (CONTROL, _ALT))
    is_text = not control if sys.platform == "darwin" else control == alt
    return is_text and bool(event.text().strip()) and event.text().isprintable()
