"""Migrates a table of format 1 or 2, which held each sort of column under keys of its own."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fuzzy_algorithms.data.columns import LABEL_ID, NAMES_ID, FileColumn, Role
from fuzzy_workbench.io.projects.plain_data import from_plain, require, stored_types, to_plain
from fuzzy_workbench.io.projects.stored_tables import StoredColumn


@dataclass(frozen=True)
class _Unused:
    name: str
    id: int
    cells: str


@dataclass(frozen=True)
class _InFile:
    """part: from 1. Its header held while the attribute kept this name and the table this kind."""

    id: int
    part: int = 0
    header: str = ""
    attribute: str = ""
    kind: str = ""


@dataclass(frozen=True, kw_only=True)
class _Columns:
    attributes: tuple[str, ...]
    object_header: str
    label_header: str
    objects: str
    labels: str | None
    categories: Mapping[int, str]
    attribute_ids: tuple[int, ...] = ()
    label_id: int = LABEL_ID
    names_id: int = NAMES_ID
    unused: tuple[_Unused, ...] = ()
    file_columns: tuple[_InFile, ...] = ()
    date_orders: Mapping[int, str] = field(default_factory=dict)


def name_roles(tab: dict[str, Any]) -> None:
    """A file's roles were listed by position, beside its headers."""
    origin = from_plain(dict, tab.get("state")).get("origin")
    if isinstance(origin, dict) and (headers := origin.pop("columns", ())):
        options = from_plain(dict, origin.get("options"))
        roles = from_plain(tuple[str, ...], options.get("roles", []))
        named = enumerate(zip(from_plain(tuple[str, ...], headers), roles, strict=False), 1)
        options["roles"] = [
            f"{header if header and headers.count(header) == 1 else number}={role or 'auto'}"
            for number, (header, role) in named
        ]


def gather_columns(table: dict[str, Any]) -> None:
    """Put `columns` in place of the keys that it replaces."""
    old = from_plain(
        _Columns, {key: table.pop(key) for key in stored_types(_Columns) if key in table}
    )
    table["label_is_given"] = old.labels is not None  # as every label was then taken to be
    count = len(old.attributes)
    require(old.categories.keys() <= set(range(count)), "a mark lies outside its table")
    in_file = defaultdict(list)
    for place, each in sorted(enumerate(old.file_columns), key=lambda pair: pair[1].part):
        in_file[each.id].append((place, each))

    def column(id: int, name: str, role: Role, **members: Any) -> StoredColumn:
        sources = []
        for place, each in in_file[id]:
            holds = (each.attribute, each.kind) == (name, table.get("kind"))
            sources.append(FileColumn(place, each.header if holds else "" if each.part else name))
        order = old.date_orders.get(id, "")
        return StoredColumn(id, name, role, date_order=order, sources=tuple(sources), **members)

    columns = [column(old.names_id, old.object_header, Role.NAMES, cells=old.objects)]
    ids = old.attribute_ids if len(old.attribute_ids) == count else range(count)
    for at, (id, name) in enumerate(zip(ids, old.attributes, strict=True)):
        role = Role.CATEGORIES if at in old.categories else Role.VALUES
        columns.append(column(id, name, role, words=old.categories.get(at)))
    if old.labels is not None:
        columns.append(column(old.label_id, old.label_header, Role.LABEL, cells=old.labels))
    for unused in old.unused:
        role = Role.DATE if unused.id in old.date_orders else Role.UNUSED
        columns.append(column(unused.id, unused.name, role, cells=unused.cells))
    table["columns"] = to_plain(columns, lambda _: 0)
