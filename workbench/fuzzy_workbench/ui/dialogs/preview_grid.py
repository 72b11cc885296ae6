"""The window's grid inside a dialog, to look at and not to edit."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from fuzzy_workbench.ui.editor.selection_grid import SelectionGrid
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.editor.table_sheet import TableSheet
from fuzzy_workbench.ui.theming import ThemeManager


class PreviewGrid(SelectionGrid):
    def __init__(self, themes: ThemeManager, name: str) -> None:
        super().__init__(themes)
        self.setAccessibleName(name)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            event.ignore()  # it closes the dialog
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.EnabledChange:
            self.set_faded(not self.isEnabled())


class PreviewSheet(TableSheet):
    def role(self, column: int) -> str:
        """None, since in the editor a role is a menu."""
        return ""


class ExactSheet(PreviewSheet):
    """With every digit, to be checked against the file."""

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        return super().text(row, column)


class NumberedRows(Sheet):
    """The columns are numbered too, if there is no header."""

    def __init__(self, rows: Sequence[Sequence[str]], header: Sequence[str] = ()) -> None:
        self._rows, self.row_count = rows, len(rows)
        if rows:
            self.header = ("", *(header or map(str, range(1, len(rows[0]) + 1))))

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        return self._rows[row][column - 1] if column else str(row + 1)
