"""Inserting, deleting, naming and leaving out columns, their roles, and poles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QMenu

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.kind_changes import with_kind
from fuzzy_workbench.model import edits_columns
from fuzzy_workbench.model.edits_roles import answers_in, put_back, role_of, with_order, with_role
from fuzzy_workbench.ui.commands.command import Command, EditorCommands, add_ticked
from fuzzy_workbench.ui.editor.sheet import HEADER, CellSelection
from fuzzy_workbench.ui.editor.table_editor import Edited, TableEditor, run

_ABOUT = {
    Role.NAMES: "The column that names the objects",
    Role.LABEL: "A label is each object's known class; it is never used as an attribute",
    Role.VALUES: "An attribute that is clustered",
    Role.CATEGORIES: "Categories are only alike or unlike; numbers have an order",
    Role.ORDERED: "Words that count as their ranks, such as never, sometimes and always",
    Role.DATE: "Dates sort in order of time, and are not clustered",
    Role.UNUSED: "Keep the column in the table, but out of the analysis",
}


class ColumnCommands(EditorCommands):
    def commands(self) -> list[Command]:
        command, role = self.command, self._role
        has_poles, has_words = lambda: not self._kind.parts, lambda: self._kind.holds_categories
        return [
            command("insert-columns", "Insert columns to the &left", partial(self._insert, False)),
            command("append-columns", "Insert columns to the r&ight", partial(self._insert, True)),
            command(
                "delete-columns",
                "Delete columns",
                self._delete,
                lambda: self.editor.columns[-1] > 0,
            ),
            command("rename-column", "Re&name column", self._rename, shortcut="Shift+F2"),
            role("names-column", "Object &names", Role.NAMES),
            role("label-column", "&Label", Role.LABEL),
            role("numbers", "N&umber", Role.VALUES, live_text=self._values_text),
            role("categories", "&Category", Role.CATEGORIES, when=has_words),
            role("ordered", "O&rdered answers…", Role.ORDERED, self._order, when=has_words),
            role("dates", "&Date", Role.DATE),
            role(
                "leave-out-columns",
                "Leave column &out",
                Role.UNUSED,
                self._leave_out,
                shortcut="Ctrl+Shift+L",
            ),
            command(
                "add-label",
                "&Add a label column",
                self._add_label,
                lambda: self.editor.table.labels is None,
            ),
            command("kind", "&Kind of table", fill=self._list_kinds),
            command("add-pole", "&Add a pole", self._add_pole, has_poles),
            command("remove-pole", "&Remove a pole", when=has_poles, fill=self._list_poles),
        ]

    @property
    def _kind(self) -> Kind:
        return self.editor.table.kind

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
        fields = self.editor.columns
        self.editor.apply(
            "delete columns", lambda table, _: edits_columns.delete_columns(table, fields)
        )

    def _rename(self) -> None:
        self.editor.begin_typing(HEADER, self.editor.current[1])

    def _role(
        self, key: str, text: str, role: Role, run: Callable[[], None] | None = None, **rest: Any
    ) -> Command:
        run, checked = run or partial(self._give_role, role), partial(self._has_role, role)
        return self.command(key, text, run, checked=checked, help=_ABOUT[role], **rest)

    def _has_role(self, role: Role) -> bool:
        return role_of(self.editor.table, self.editor.field) is role

    def _values_text(self) -> str:
        editor = self.workspace.editors.editor
        is_plain = editor is None or not editor.table.kind.brackets[0]
        return "N&umber" if is_plain else f"&Values ({self.editor.table.caption})"

    def _give_role(self, role: Role | None) -> None:
        is_single = role in (Role.NAMES, Role.LABEL)
        fields = [self.editor.field] if is_single else self.editor.columns
        _set_role(self.editor, [self.editor.table.columns[field].id for field in fields], role)

    def _order(self) -> None:
        columns = self.editor.table.columns
        ask_orders(self.editor, [[columns[field].id for field in self.editor.columns]])

    def _leave_out(self) -> None:
        self._give_role(None if self._has_role(Role.UNUSED) else Role.UNUSED)

    def _list_kinds(self, menu: QMenu) -> None:
        more = menu.findChild(QMenu) or QMenu("&More kinds", menu)
        more.clear()
        for kind in (*Kind, Kind.MATRIX):
            choose = partial(_set_kind, self.editor, kind)
            place = menu if kind.in_front else more
            add_ticked(place, kind.description, choose, kind.name == self._kind.name)
        menu.addMenu(more)

    def _add_label(self) -> None:
        self.editor.apply("add a label column", lambda table, _: edits_columns.add_labels(table), 1)

    def _add_pole(self) -> None:
        self.editor.apply("add a pole", lambda table, _: edits_columns.add_pole(table))

    def _list_poles(self, menu: QMenu) -> None:
        for pole, name in enumerate(self.editor.table.part_names):
            menu.addAction(name.capitalize(), partial(self._remove_pole, pole))

    def _remove_pole(self, pole: int) -> None:
        self.editor.apply("remove a pole", lambda table, _: edits_columns.remove_pole(table, pole))


def ask_orders(editor: TableEditor, groups: Sequence[Sequence[int]]) -> None:
    """One group of column ids after another; each gets one order, as a survey's questions have."""
    from fuzzy_workbench.ui.dialogs.order_dialog import OrderDialog

    (ids, *later), table = groups, editor.table
    fields = [table.place_of(id) for id in ids]

    def edit(order: Sequence[str], table: Table, monitor: Monitor) -> Edited:
        for id in ids:
            table = with_order(table, table.place_of(id), order, monitor)
        return Edited(table, None, partial(ask_orders, editor, later) if later else None)

    def ask(found: tuple[Sequence[str], Sequence[str]]) -> None:
        dialog = OrderDialog(editor.window(), [table.header[field] for field in fields], *found)
        dialog.chosen.connect(lambda order: editor.apply("order answers", partial(edit, order)))
        dialog.open()

    cells = len(table) * len(fields)
    run(
        editor.controller,
        "list answers",
        cells,
        lambda _: answers_in(table, fields),
        ask,
        editor.refuse,
    )


def _set_role(editor: TableEditor, ids: list[int], role: Role | None, dates: str = "") -> None:
    """None puts columns back. The marks follow the columns to their new places."""

    def edit(table: Table, monitor: Monitor) -> Table | Edited:
        before = [table.place_of(id) for id in ids]
        for id in ids:
            field = table.place_of(id)
            if role is None:
                table = put_back(table, field, monitor)
            else:
                table = with_role(table, field, role, monitor, dates)
        if (after := [table.place_of(id) for id in ids]) == before:
            return table
        columns = np.unique(after)
        follow = partial(editor.go_to, editor.current[0], int(columns[0]), False)
        return Edited(table, CellSelection(np.arange(len(table)), columns), follow)

    are_attributes = set(ids) <= set(editor.table.attribute_ids)
    only_marks = role in (None, Role.UNUSED) and are_attributes
    label = {None: "put columns back", Role.UNUSED: "leave columns out"}
    ask = partial(_ask, editor, partial(_set_role, editor, ids, role))
    editor.apply(label.get(role, "change role"), edit, len(ids) if only_marks else None, ask)


def _set_kind(editor: TableEditor, kind: Kind, pairing: str | None = None) -> None:
    editor.apply(
        "change kind",
        lambda table, monitor: with_kind(table, kind, pairing, monitor),
        failed=partial(_ask, editor, partial(_set_kind, editor, kind)),
    )


def _ask(editor: TableEditor, again: Callable[[str], None], error: Exception) -> None:
    """An edit that could be made in several ways gets a button for each."""
    if not isinstance(error, InputError) or not error.remedies:
        editor.refuse(error)
    elif answers := [
        Action(r.caption, partial(again, r.value)) for r in error.remedies if r.caption
    ]:
        editor.tell(Notice(error.cause, actions=answers))
    else:
        editor.tell(Notice(f"{error.cause} Pair them under File ▸ Import options.", "error"))
