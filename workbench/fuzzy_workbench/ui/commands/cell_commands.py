"""The clipboard, filling, clearing and finding."""

import sys
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.writing.markup import html_table
from fuzzy_workbench.model import edits, entry, pasting
from fuzzy_workbench.model.cells import read_block
from fuzzy_workbench.ui.commands.command import Command, EditorCommands
from fuzzy_workbench.ui.commands.copying import to_clipboard
from fuzzy_workbench.ui.editor.selection_grid import SelectionGrid
from fuzzy_workbench.ui.editor.sheet import CellSelection, Sheet
from fuzzy_workbench.ui.editor.table_editor import Edited, TableEditor, run
from fuzzy_workbench.ui.editor.table_sheet import PartsSheet
from fuzzy_workbench.ui.panels.listing_sheet import ListingSheet

Keys = QKeySequence.StandardKey
_CHARACTERS_PER_CELL = 4
_LONGEST_HEADER = 100_000
_APART = "Paste each number as its own interval"
_PADDED = "Paste with blanks for the missing parts"


class CellCommands(EditorCommands):
    def commands(self) -> list[Command]:
        edit, bar = self.command, self.workspace.editors.find_bar
        # On a Mac, Qt's Ctrl+H is ⌘H, which hides the program.
        replace_keys = "Meta+H" if sys.platform == "darwin" else "Ctrl+H"
        return [
            edit("cut", "Cu&t", self._cut, shortcut="Ctrl+X"),
            edit("copy", "&Copy", self._copy, shortcut=Keys.Copy),
            edit(
                "copy-parts",
                "Copy with a column for each pa&rt",
                self._copy_parts,
                lambda: self.editor.table.parts > 1,
                help="Copy the marked cells as bare numbers, to fit columns such as Min and Max",
            ),
            Command("paste", "&Paste", self._paste, shortcut=Keys.Paste),
            edit("clear", "C&lear cells\tDel", lambda: self.editor.clear()),
            edit("fill-down", "Fill &down", self._fill_down, shortcut="Ctrl+D"),
            edit(
                "select-all",
                "Select &all",
                lambda: self._grid.select_all(),
                shortcut=Keys.SelectAll,
            ),
            edit("find", "&Find…", bar.begin, shortcut=Keys.Find),
            edit("replace", "F&ind and replace…", partial(bar.begin, True), shortcut=replace_keys),
            edit("find-next", "Find &next", bar.find_next, shortcut="F3; Ctrl+G"),
        ]

    @property
    def _grid(self) -> SelectionGrid:
        """The table that has the keyboard, or else the editor."""
        focused = self.workspace.window().focusWidget()
        return (
            focused
            if isinstance(focused, SelectionGrid) and focused.sheet.row_count
            else self.editor
        )

    def _copy(self) -> None:
        self._copy_cells(self._grid.sheet, self._grid.target.lined_up())

    def _copy_parts(self) -> None:
        rows = self.editor.target.lined_up().rows
        sheet = PartsSheet(self.editor.table, self.editor.fields)
        self._copy_cells(sheet, CellSelection(rows, np.arange(len(sheet.header))))

    def _copy_cells(self, sheet: Sheet, marks: CellSelection) -> None:
        def work(monitor: Monitor) -> tuple[str, str]:
            text = sheet.block_text(marks.rows, marks.columns, monitor)
            # With its names it is a table. Other columns are for pasting beside the data.
            if isinstance(sheet, ListingSheet) and len(marks.columns) > 1 and 0 in marks.columns:
                return text, html_table(sheet.block(marks.rows, marks.columns), sheet.mark)
            return text, ""

        cells = len(marks.rows) * len(marks.columns)
        run(self.controller, "copy", cells, work, to_clipboard)

    def _cut(self) -> None:
        if not isinstance(editor := self._grid, TableEditor):
            self._copy()
            return
        sheet, marks, fields = editor.sheet, editor.target.lined_up(), editor.fields

        def cut(table: Table, monitor: Monitor) -> Edited:
            text = sheet.block_text(marks.rows, marks.columns, monitor)
            copy = partial(QApplication.clipboard().setText, text)
            return Edited(edits.clear(table, marks.rows, fields), marks, copy)

        editor.apply("cut", cut, len(marks.rows) * len(fields))

    def _paste(self) -> None:
        text, editor = QApplication.clipboard().text(), self.workspace.editors.editor
        if editor is None or not len(editor.table) or _is_whole_table(editor, text):
            self.context.actions["paste-table"].trigger()
        elif editor.target.scattered and not set(text.strip("\r\n")) & set("\t\r\n"):
            editor.apply_to_marked("paste", partial(_with_value, text, editor.sheet.mark))
        else:
            _paste(editor, text, editor.target.lined_up().rows, editor.fields)

    def _fill_down(self) -> None:
        self.editor.apply_to_marked("fill down", edits.fill_down)


def _with_value(text: str, mark: str, table: Table, rows: Ints, fields: list[int]) -> Table:
    return pasting.paste(table, rows, fields, pasting.block_of(text), mark=mark).table


def _paste(
    editor: TableEditor, text: str, rows: Ints, fields: Sequence[int], other_way: bool = False
) -> None:
    editor.input.finish()
    before, is_range, mark = editor.table, editor.table.kind.is_range, editor.sheet.mark
    again = partial(_paste, editor, text, rows, fields, True)

    def instead() -> None:
        if editor.table is not before:
            # Parameters may have changed since, so the last step need not be the paste.
            editor.controller.edit(editor.document, "take back the paste", before)
        again()

    def paste(table: Table, monitor: Monitor) -> Edited:
        block = pasting.block_of(text, monitor.part(0, 0.3))
        done = pasting.paste(table, rows, fields, block, other_way, monitor.part(0.3, 1), mark)
        actions = [Action(_APART, instead)] if done.paired and is_range else []
        tell = partial(editor.tell, Notice(" ".join(done.told), actions=actions))
        across = np.unique(done.fields)
        return Edited(done.table, CellSelection(done.rows, across), tell if done.told else None)

    def failed(error: Exception) -> None:
        if isinstance(error, pasting.UnevenError) and editor.table is before:
            editor.tell(
                Notice(error.cause, "error", [Action(_APART if is_range else _PADDED, again)])
            )
        else:
            editor.refuse(error)

    cells = len(text) // _CHARACTERS_PER_CELL + len(rows) * len(fields)
    editor.apply("paste", paste, cells, failed)


def _is_whole_table(editor: TableEditor, text: str) -> bool:
    """Whether a table with headers is being pasted into one that is still empty."""
    first, _, rest = text[:_LONGEST_HEADER].partition("\n")
    if not rest.strip() or not edits.is_blank(editor.table):
        return False
    try:
        cells = read_block(first)[0]
    except InputError:
        return False
    return entry.has_header(editor.table, cells[editor.fields[0] == 0 :], editor.sheet.mark)
