"""A grid that is walked and marked with the mouse and keys, as in a spreadsheet."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAccessible,
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip

from fuzzy_algorithms.arrays import Ints
from fuzzy_workbench.model.document import NOTHING
from fuzzy_workbench.ui.editor.grid_view import GridView
from fuzzy_workbench.ui.editor.sheet import HEADER, CellSelection, Sheet, span, within
from fuzzy_workbench.ui.editor.spoken_table import SpokenTable
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.plain_text import tooltip

Key = Qt.Key
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
_END = 10**9
_GRIP = 4


class SelectionGrid(GridView):
    """`picked` carries the rows that the user marked; none if whole columns were."""

    picked = Signal(object)

    def __init__(self, themes: ThemeManager) -> None:
        super().__init__(themes)
        self.menu = QMenu(self)
        self._anchor = self._corner = (0, 0)  # −1 in the anchor stands for whole rows or columns
        self._kept = CellSelection(NOTHING, NOTHING)  # what a Ctrl+click adds to
        self._resized: int | None = None
        self._pointer = QPoint()
        self._scroller = QTimer(self, interval=40)
        self._scroller.timeout.connect(self._follow_pointer)
        self.viewport().setMouseTracking(True)

    def menu_keys(self, row: int, column: int) -> Sequence[str]:
        """The window's commands for the context menu here; "" is a line."""
        return ()

    @property
    def target(self) -> CellSelection:
        """What a command acts on: the marked cells, or else the current one."""
        row, column = map(np.atleast_1d, self.current)
        return self.marks if len(self.marks.rows) else CellSelection(row, column)

    def show_sheet(self, sheet: Sheet) -> None:
        super().show_sheet(sheet)
        self.marks = self._in_sheet(self.marks)

    def _in_sheet(self, marks: CellSelection) -> CellSelection:
        height, width = self.sheet.row_count, len(self.sheet.header)
        return CellSelection.of(
            CellSelection(
                block.rows[: block.rows.searchsorted(height)], block.columns[block.columns < width]
            )
            for block in marks.blocks
        )

    def redraw(self) -> None:
        super().redraw()
        if QAccessible.isActive():
            (self.findChild(SpokenTable) or SpokenTable(self)).follow()

    def show_rows(self, rows: Ints, scroll: bool = True) -> None:
        """Mark whole rows that were selected elsewhere."""
        if not (len(rows) or len(self.marks.rows)):
            return
        self.marks = CellSelection(rows, np.arange(len(self.sheet.header)))
        if len(rows) and scroll:
            seen = within(rows, self.rows_in_sight()[: self.page_rows])
            self.current = self._anchor = self._corner = (
                min(seen or {int(rows[0])}),
                self.current[1],
            )
            if not seen:
                self.verticalScrollBar().setValue(self.current[0] - self.page_rows // 3)
        self.redraw()

    def mark(self, marks: CellSelection, as_columns: bool = False) -> None:
        self.marks = marks
        self.redraw()
        self.picked.emit(NOTHING if as_columns else marks.rows)

    def go_to(self, row: int, column: int, mark: bool = True) -> None:
        self.current = self._anchor = self._corner = self.nearest_cell(row, column)
        self._kept = CellSelection(NOTHING, NOTHING)
        (self._extend_to if mark else self.scroll_to)(*self.current)

    def select_all(self) -> None:
        self.mark(CellSelection(np.arange(self.sheet.row_count), np.arange(len(self.sheet.header))))

    def _extend_to(self, row: int, column: int) -> None:
        """Mark from the anchor to this cell."""
        if not self.sheet.row_count:
            return
        self._corner = row, column = self.nearest_cell(row, column)
        all_rows, all_columns = self._anchor[0] < 0, self._anchor[1] < 0
        first, last = self.nearest_cell(*self._anchor), self.nearest_cell(_END, _END)
        rows = span(0, last[0]) if all_rows else span(first[0], row)
        columns = span(0, last[1]) if all_columns else span(first[1], column)
        marks = CellSelection(rows, columns)
        if len(self._kept.rows):
            marks = self._in_sheet(self._kept).plus(marks)
        self.scroll_to(HEADER if all_rows else row, 0 if all_columns else column)
        self.mark(marks, all_rows and not all_columns)
        self.setAccessibleDescription(self.sheet.help(*self.current))

    # Keys

    def event(self, event: QEvent) -> bool:
        # Keys that move or type belong to the grid, whatever shortcuts the window has.
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if self.claims(event):
                event.accept()
                return True
        return super().event(event)

    def claims(self, event: QKeyEvent) -> bool:
        return self._destination(event) is not None

    def _destination(self, event: QKeyEvent) -> tuple[int, int] | None:
        far = bool(event.modifiers() & CONTROL)
        row, column = self._corner if event.modifiers() & SHIFT else self.current
        if event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return None
        if event.key() in ARROWS:
            down, across = (step * (_END if far else 1) for step in ARROWS[event.key()])
            return row + down, column + across
        if event.key() in (Key.Key_Home, Key.Key_End):
            end = _END if event.key() == Key.Key_End else 0
            return end if far else row, end
        if event.key() in (Key.Key_PageUp, Key.Key_PageDown) and not far:
            return row + self.page_rows * (1 if event.key() == Key.Key_PageDown else -1), column
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (cell := self._destination(event)) is not None:
            (self._extend_to if event.modifiers() & SHIFT else self.go_to)(*cell)
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select_all()
        elif event.key() == Key.Key_Escape:
            self.mark(CellSelection(NOTHING, NOTHING))
        # macOS and Chinese input methods take Ctrl+Space, so it also works with Shift.
        elif event.key() == Key.Key_Space and event.modifiers() & (SHIFT | CONTROL):
            row, column = self._anchor
            self._anchor = (row, -1) if event.modifiers() == SHIFT else (HEADER, column)
            self._extend_to(*self._corner)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    # Mouse

    def _grip_at(self, point: QPoint) -> int | None:
        """The column whose right edge is under the pointer in the header."""
        row, column = self.cell_at(point - QPoint(_GRIP, 0))
        crosses = column != self.cell_at(point + QPoint(_GRIP, 0))[1]
        return (
            column if row == HEADER and crosses and 0 <= column < len(self.sheet.header) else None
        )

    def _is_marked(self, row: int, column: int) -> bool:
        rows = self.marks.rows if column < 0 else self.marks.rows_in(column)
        return len(rows) == self.sheet.row_count or row in rows

    def _unmark(self, row: int, column: int) -> None:
        """A row's strip or name stands for all of it."""
        columns = self.marks.columns if column < 1 else np.array([column])
        self.mark(self.marks.minus(CellSelection(np.array([row]), columns)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        row, column = self.cell_at(self._pointer)
        is_left, adds = event.button() == Qt.MouseButton.LeftButton, event.modifiers() & CONTROL
        self._resized = self._grip_at(self._pointer) if is_left else None
        if self._resized is not None:
            return
        if row >= self.sheet.row_count:
            self.mark(CellSelection(NOTHING, NOTHING))
            return
        column = -1 if column >= len(self.sheet.header) else column
        if self._is_marked(row, column) and (not is_left or (adds and row != HEADER)):
            if is_left:
                self._unmark(row, column)
            else:
                self.current = self.nearest_cell(self.current[0] if row < 0 else row, column)
            return
        if not event.modifiers() & SHIFT:
            self._kept = self.marks if adds else CellSelection(NOTHING, NOTHING)
            self._anchor = row, column
            top = self.verticalScrollBar().value()
            self.current = self.nearest_cell(top if row == HEADER else row, column)
        self._extend_to(row, column)
        if is_left:
            self._scroller.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._resized is not None:
            left = self.cell_rect(HEADER, self._resized).x()
            self.set_column_width(self._resized, self._pointer.x() - left)
        elif self._scroller.isActive():
            if self.viewport().rect().contains(self._pointer):
                self._follow_pointer(moved=True)
        elif self._grip_at(self._pointer) is None:
            self.viewport().unsetCursor()
        else:
            self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    def _follow_pointer(self, moved: bool = False) -> None:
        """While the pointer is held outside the grid, the marks and the view run after it."""
        if moved or not self.viewport().rect().contains(self._pointer):
            row, column = self.cell_at(self._pointer)
            if row == HEADER:
                row = self.verticalScrollBar().value() - 1
            if self._pointer.x() < 0 and self._anchor[1] >= 0:
                column = self._corner[1] - 1
            if self.nearest_cell(row, column) != self._corner:
                self._extend_to(row, column)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._resized = None
        self._scroller.stop()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row, column = self.cell_at(event.pos())
            is_cell = row < self.sheet.row_count and 0 <= column < len(self.sheet.header)
            text = self.sheet.help(row, column)[:2000] if is_cell else ""
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cell = self.cell_at(event.pos()) if by_mouse else self.current
        self.show_menu(self.menu_keys(*cell), event.globalPos())

    def show_menu(self, keys: Sequence[str], at: QPoint) -> None:
        commands = getattr(self.window(), "commands", {})
        self.menu.clear()
        for key in keys:
            if not key:
                self.menu.addSeparator()
            elif key in commands:
                commands[key].refresh()
                if commands[key].isEnabled():
                    self.menu.addAction(commands[key])
        self.menu.popup(at)
