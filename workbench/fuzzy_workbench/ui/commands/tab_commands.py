"""New tables, their names, and how their cells look."""

from itertools import count
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QToolButton

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.command import Command
from fuzzy_workbench.ui.commands.editor_commands import Editing

if TYPE_CHECKING:
    from fuzzy_workbench.ui.window import MainWindow


class TabCommands(Editing):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        window.editors.new_requested.connect(self._ask_for_new)
        window.editors.marks_changed.connect(window.refresh_commands)
        window.results.listing_changed.connect(window.refresh_commands)
        QTimer.singleShot(0, self, self._watch_toolbar)  # it is made after the commands

    def may_close(self, documents: list[Document]) -> bool:
        self._finish_typing()
        return True

    def _watch_toolbar(self) -> None:
        """Its buttons take no focus, so Save would otherwise miss a cell that is being typed."""
        for button in self.window.toolbar.findChildren(QToolButton):
            button.pressed.connect(self._finish_typing)

    def _finish_typing(self) -> None:
        if self.window.editors.editor is not None:
            self.editor.input.finish()

    def commands(self) -> list[Command]:
        editors = self.window.editors
        return [
            Command(
                "new",
                "&New table…",
                "File",
                10,
                self._ask_for_new,
                QKeySequence.StandardKey.New,
                "table-plus",
                "Start an empty table and type or paste its values",
            ),
            self.command("rename-table", "Rename table", 50, self._rename),
            Command(
                "glyphs",
                "&Bars in cells",
                "View",
                40,
                lambda: editors.set_glyphs(not editors.glyphs),
                help="Draw each value as a small bar under its text",
                checked=lambda: editors.glyphs,
            ),
        ]

    def _rename(self) -> None:
        self.window.editors.begin_rename(self.controller.documents.index(self.document))

    def _ask_for_new(self) -> None:
        from fuzzy_workbench.ui.dialogs.blank_table_dialog import BlankTableDialog

        dialog = BlankTableDialog(self.window)
        dialog.made.connect(self._open)
        dialog.open()

    def _open(self, table: Table) -> None:
        taken = {document.state.name for document in self.controller.documents}
        name = next(name for number in count(1) if (name := f"Table {number}") not in taken)
        self.controller.add(Document(State.of(name, table)))
        self.editor.setFocus()
