"""A grid's cells for a screen reader.

PySide does not wrap Qt's interface for accessible tables. So while a reader is running, a
`QTableView` that paints nothing lies over the grid and follows it, and Qt speaks for that.
"""

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QAccessible, QAccessibleEvent, QPaintEvent
from PySide6.QtWidgets import QTableView

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.ui.editor.grid_view import GUTTER, GridView
from fuzzy_workbench.ui.editor.sheet import SHOWN_DIGITS, Sheet

Index = QModelIndex | QPersistentModelIndex
_Roles = Qt.ItemDataRole


class _SpokenCells(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sheet = Sheet()

    def show_sheet(self, sheet: Sheet) -> None:
        """A reset loses the reader's place, so only a new shape causes one."""
        if (sheet.row_count, len(sheet.header)) == (self.rowCount(), self.columnCount()):
            self.sheet = sheet
        else:
            self.beginResetModel()
            self.sheet = sheet
            self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return self.sheet.row_count

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.sheet.header)

    def data(self, index: Index, role: int = _Roles.DisplayRole) -> str | None:
        if role == _Roles.AccessibleTextRole:
            return self.sheet.text(index.row(), index.column(), SHOWN_DIGITS)
        if role == _Roles.AccessibleDescriptionRole:
            told = self.sheet.help(index.row(), index.column())
            return one_line(told.removeprefix(self.sheet.text(index.row(), index.column())), 400)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Roles.DisplayRole
    ) -> str | None:
        if role != _Roles.AccessibleTextRole:
            return None
        is_column = orientation == Qt.Orientation.Horizontal
        return self.sheet.header[section] if is_column else self.sheet.text(section, 0)


class SpokenTable(QTableView):
    def __init__(self, grid: GridView) -> None:
        super().__init__(grid.viewport())
        self._grid, self._cells = grid, _SpokenCells(self)
        self.setModel(self._cells)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet("background: transparent; border: none")
        self.setAutoScroll(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(0)
            header.hide()
        for bar in (grid.horizontalScrollBar(), grid.verticalScrollBar()):
            bar.valueChanged.connect(self._scroll)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._catch_up)
        self.show()

    def follow(self) -> None:
        """A moment later, so that the cell is announced after the grid that took the focus."""
        self._soon.start()

    def _catch_up(self) -> None:
        grid = self._grid
        self.setAccessibleName(grid.accessibleName())
        self._cells.show_sheet(grid.sheet)
        self.setGeometry(grid.viewport().rect().adjusted(GUTTER, grid.header_height, 0, 0))
        if self.verticalHeader().defaultSectionSize() != grid.row_height:
            self.verticalHeader().setDefaultSectionSize(grid.row_height)
        for column, width in enumerate((grid.edges[1:] - grid.edges[:-1]).tolist()):
            self.setColumnWidth(column, width)
        self.updateGeometries()
        self._scroll()
        # With no current cell in between, the reader says it again when the focus comes back.
        cell = self._cells.index(*grid.current) if grid.hasFocus() else QModelIndex()
        if cell != self.currentIndex():
            self.setCurrentIndex(cell)
            if cell.isValid():
                self._announce(cell)

    def _announce(self, cell: QModelIndex) -> None:
        """Qt does this only for a view that has the focus. Its children include the headers."""
        event = QAccessibleEvent(self, QAccessible.Event.Focus)
        event.setChild((cell.row() + 1) * (self._cells.columnCount() + 1) + cell.column() + 1)
        QAccessible.updateAccessibility(event)

    def _scroll(self) -> None:
        self.horizontalScrollBar().setValue(self._grid.horizontalScrollBar().value())
        self.verticalScrollBar().setValue(self._grid.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        pass
