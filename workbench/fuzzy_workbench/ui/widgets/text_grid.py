"""A small read-only grid of text, for previews."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import one_line

Index = QModelIndex | QPersistentModelIndex
MOST_ROWS = 1000
_DISPLAY, _BACKGROUND = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.BackgroundRole.value
_MARK = QColor(220, 60, 60, 60)
_ROWS_MEASURED, _COLUMNS_MEASURED = 15, 12


class _Texts(NamedTuple):
    """Cells are put into words only as they come into sight."""

    names: Sequence[str] = ()
    header: Sequence[str] = ()
    cell: Callable[[int, int], str] = lambda row, column: ""
    marked: Collection[tuple[int, int]] = ()


class _Model(QAbstractTableModel):
    texts = _Texts()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.texts.names)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.texts.header)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        place = index.row(), index.column()
        if role == _DISPLAY:
            return one_line(self.texts.cell(*place), 120)
        return _MARK if role == _BACKGROUND and place in self.texts.marked else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Vertical:
            return one_line(self.texts.names[section], 20)
        return one_line(self.texts.header[section])


class TextGrid(QTableView):
    """Contents of the same size as before keep the selection and the scroll position."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_rows(self, rows: Sequence[Sequence[str]], header: Sequence[str] = ()) -> None:
        """The rows are numbered, and so are the columns if there is no header."""
        header = (header or _numbers(len(rows[0]))) if rows else ()
        self._show(_Texts(_numbers(len(rows)), header, lambda row, column: rows[row][column]))

    def show_table(self, table: Table, digits: int | None = None) -> None:
        """Its first `MOST_ROWS`, with the label as the last column and typos marked."""

        def cell(row: int, column: int) -> str:
            if table.labels is not None and column == len(table.attributes):
                return str(table.labels[row])
            return cell_text(table, row, column, digits)

        header = [
            *table.attributes,
            *([f"{table.label_header} (label)"] if table.labels is not None else []),
        ]
        self._show(_Texts(table.objects[:MOST_ROWS].tolist(), header, cell, table.typos))

    def _show(self, texts: _Texts) -> None:
        model, rows, columns = self._model, len(texts.names), len(texts.header)
        if (rows, columns) != (model.rowCount(), model.columnCount()):
            model.beginResetModel()
            model.texts = texts
            model.endResetModel()
        elif rows and columns:
            model.texts = texts
            model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
            model.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)
            self.viewport().update()
        widths = [self._width_of(texts, at) for at in range(min(columns, _COLUMNS_MEASURED))]
        if columns > len(widths):
            self.horizontalHeader().setDefaultSectionSize(max(widths[1:]))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def _width_of(self, texts: _Texts, column: int) -> int:
        cells = (texts.cell(row, column) for row in range(min(len(texts.names), _ROWS_MEASURED)))
        longest = max([texts.header[column], *cells], key=len)
        return self.fontMetrics().horizontalAdvance(one_line(longest, 60)) + 24


def _numbers(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]
