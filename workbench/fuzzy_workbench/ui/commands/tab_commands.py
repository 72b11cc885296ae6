"""New tables, their names, and how their cells look."""

from itertools import count

from PySide6.QtGui import QKeySequence

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.command import Command
from fuzzy_workbench.ui.commands.editor_commands import Editing
from fuzzy_workbench.ui.context import Context


class TabCommands(Editing):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.workspace.editors.new_requested.connect(self._ask_for_new)
        self.workspace.editors.marks_changed.connect(self.context.refresh_actions)
        self.workspace.results.listing_changed.connect(self.context.refresh_actions)

    def may_close(self, documents: list[Document]) -> bool:
        self.workspace.editors.finish_typing()
        return True

    def commands(self) -> list[Command]:
        editors = self.workspace.editors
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
        self.workspace.editors.begin_rename(self.controller.documents.index(self.document))

    def _ask_for_new(self) -> None:
        from fuzzy_workbench.ui.dialogs.blank_table_dialog import BlankTableDialog

        dialog = BlankTableDialog(self.workspace)
        dialog.made.connect(self._open)
        dialog.open()

    def _open(self, table: Table) -> None:
        taken = {document.state.name for document in self.controller.documents}
        name = next(name for number in count(1) if (name := f"Table {number}") not in taken)
        self.controller.add(Document(State.of(name, table)))
        self.editor.setFocus()
