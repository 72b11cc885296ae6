"""Inserting, deleting, naming and leaving out columns, their roles, and poles."""

from functools import partial

from PySide6.QtWidgets import QMenu

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_workbench.model import edits_columns, entry
from fuzzy_workbench.model.edits import LABELS, NAMES, attributes_in
from fuzzy_workbench.ui.commands.command import Command
from fuzzy_workbench.ui.commands.editor_commands import Editing
from fuzzy_workbench.ui.editor.sheet import HEADER


class ColumnCommands(Editing):
    def commands(self) -> list[Command]:
        command = self.command
        role = partial(command, menu="Table/Column roles")
        poles = partial(command, menu="Table/Poles", when=lambda: not self._kind.parts)
        return [
            command(
                "insert-columns", "Insert columns to the &left", 20, partial(self._insert, False)
            ),
            command(
                "append-columns", "Insert columns to the r&ight", 20, partial(self._insert, True)
            ),
            command(
                "delete-columns",
                "Delete columns",
                20,
                self._delete,
                when=lambda: self.editor.columns[-1] > 0,
            ),
            command("rename-column", "Re&name column", 20, self._rename, shortcut="Shift+F2"),
            command(
                "leave-out-columns",
                "Leave attributes out",
                20,
                self._leave_out,
                when=lambda: self.editor.field >= 0,
                checked=self._is_left_out,
                shortcut="Ctrl+Shift+L",
                help="Keep the attributes in the table, but out of the analysis",
            ),
            role(
                "label-column",
                "Use as the &label",
                30,
                self._switch_label,
                when=lambda: self.editor.field != NAMES,
                checked=lambda: self.editor.field == LABELS,
                help="A label is each object's known class; it is never used as an attribute",
            ),
            role(
                "categories",
                "Treat as &categories",
                30,
                self._switch_categories,
                when=lambda: self._kind.holds_categories and self.editor.field >= 0,
                checked=self._has_categories,
                help="Categories are only alike or unlike; numbers have an order",
            ),
            role(
                "add-label",
                "&Add a label column",
                30,
                self._add_label,
                when=lambda: self.editor.table.labels is None,
            ),
            poles("add-pole", "&Add a pole", 30, self._add_pole),
            poles("remove-pole", "&Remove", 30, None, fill=self._list_poles),
        ]

    @property
    def _kind(self) -> Kind:
        return self.editor.table.kind

    @property
    def _fields(self) -> list[int]:
        return [self.editor.sheet.fields[column] for column in self.editor.columns]

    def _insert(self, to_the_right: bool) -> None:
        """As many columns as are marked."""
        editor, columns = self.editor, self.editor.columns
        added = len(columns)
        at = columns[-1] if to_the_right else max(0, columns[0] - 1)
        at = min(at, len(editor.table.attributes))
        editor.apply(
            "insert columns", lambda table, _: edits_columns.insert_attributes(table, at, added)
        )

    def _delete(self) -> None:
        fields = self._fields
        self.editor.apply(
            "delete columns", lambda table, _: edits_columns.delete_columns(table, fields)
        )

    def _rename(self) -> None:
        self.editor.begin_typing(HEADER, self.editor.current[1])

    def _is_left_out(self) -> bool:
        return self.editor.field in self.editor.table.left_out_attributes

    def _leave_out(self) -> None:
        columns, out = attributes_in(self._fields), not self._is_left_out()
        self.editor.apply(
            "leave attributes out" if out else "put attributes back",
            lambda table, _: edits_columns.leave_out_attributes(table, columns, out),
            len(columns),
        )

    def _switch_label(self) -> None:
        if (field := self.editor.field) == LABELS:
            self.editor.apply("make an attribute", entry.label_to_attribute)
        else:
            self.editor.apply(
                "make the label",
                lambda table, monitor: entry.attribute_to_label(table, field, monitor),
            )

    def _has_categories(self) -> bool:
        return self.editor.field in self.editor.table.categories

    def _switch_categories(self) -> None:
        columns, wanted = attributes_in(self._fields), not self._has_categories()
        self.editor.apply(
            "treat as categories" if wanted else "treat as numbers",
            lambda table, monitor: entry.retype(table, columns, wanted, monitor),
        )

    def _add_label(self) -> None:
        self.editor.apply("add a label column", lambda table, _: edits_columns.add_labels(table), 1)

    def _add_pole(self) -> None:
        self.editor.apply("add a pole", lambda table, _: edits_columns.add_pole(table))

    def _list_poles(self, menu: QMenu) -> None:
        for pole, name in enumerate(self.editor.table.part_names):
            menu.addAction(name.capitalize(), partial(self._remove_pole, pole))

    def _remove_pole(self, pole: int) -> None:
        self.editor.apply("remove a pole", lambda table, _: edits_columns.remove_pole(table, pole))
