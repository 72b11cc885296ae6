"""Making, naming, switching and closing tabs."""

from functools import partial
from itertools import count

from PySide6.QtGui import QKeySequence

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.command import Command, EditorCommands
from fuzzy_workbench.ui.context import Context


class TabCommands(EditorCommands):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.workspace.editors.new_requested.connect(self._ask_for_new)

    def commands(self) -> list[Command]:
        opened, step = self.has_document, self._step_tab
        return [
            Command("new", "&New table…", self._ask_for_new, shortcut=QKeySequence.StandardKey.New),
            Command("rename-table", "Rename table", self._rename, opened),
            Command("next-tab", "Next table", partial(step, 1), opened, "Ctrl+PgDown"),
            Command("previous-tab", "Previous table", partial(step, -1), opened, "Ctrl+PgUp"),
            Command("close", "&Close tab", self._close_tab, opened, "Ctrl+W"),
            Command("quit", "&Quit", self.workspace.window().close, shortcut="Ctrl+Q"),
        ]

    def _ask_for_new(self) -> None:
        from fuzzy_workbench.ui.dialogs.blank_table_dialog import BlankTableDialog

        dialog = BlankTableDialog(self.workspace)
        dialog.made.connect(self._open_new)
        dialog.open()

    def _open_new(self, table: Table) -> None:
        taken = {document.state.name for document in self.controller.documents}
        name = next(name for number in count(1) if (name := f"Table {number}") not in taken)
        self.controller.add(Document(State.of(name, table)))
        self.editor.setFocus()

    def _rename(self) -> None:
        self.workspace.editors.begin_rename(self.controller.documents.index(self.document))

    def _step_tab(self, step: int) -> None:
        documents = self.controller.documents
        self.controller.bring_to_front(
            documents[(documents.index(self.document) + step) % len(documents)]
        )

    def _close_tab(self) -> None:
        self.context.close_document(self.document)
