"""Edits that change what a column is. It keeps its id, its name and its text."""

from dataclasses import replace
from enum import StrEnum

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.dates import ORDERS, orders_that_fit
from fuzzy_algorithms.data.notation import column_texts
from fuzzy_algorithms.data.table import Table, UnusedColumn, new_ids
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.cells import parse_cells
from fuzzy_workbench.model.edits import LABELS, NAMES, field_with_id, id_of, name_of, texts_of
from fuzzy_workbench.model.edits_columns import (
    delete_columns,
    insert_attributes,
    leave_out_attributes,
)
from fuzzy_workbench.model.entry import fill_column, retype

_SAMPLE = 2000


class ColumnRole(StrEnum):
    NAMES = "names"
    LABEL = "label"
    VALUES = "number"
    CATEGORY = "category"
    DATE = "date"
    LEFT_OUT = "left out"


def role_of(table: Table, field: int) -> ColumnRole:
    if field in (NAMES, LABELS):
        return ColumnRole.NAMES if field == NAMES else ColumnRole.LABEL
    if field < 0:
        return ColumnRole.DATE if id_of(table, field) in table.date_orders else ColumnRole.LEFT_OUT
    if field in table.left_out_attributes:
        return ColumnRole.LEFT_OUT
    return ColumnRole.CATEGORY if field in table.categories else ColumnRole.VALUES


def has_names(table: Table) -> bool:
    """Whether the names are a column of their own, and not just the rows' numbers."""
    in_file = any(column.id == table.names_id for column in table.file_columns)
    numbered = (name == str(number) for number, name in enumerate(table.objects, 1))
    return in_file or not all(numbered)


def with_role(
    table: Table, field: int, role: ColumnRole, monitor: Monitor = SILENT, date_order: str = ""
) -> Table:
    """Former names are left out; a former label becomes an attribute if its cells can."""
    id = id_of(table, field)
    if role is role_of(table, field) and not date_order:
        return table
    if role is ColumnRole.CATEGORY and not table.kind.holds_categories:
        raise InputError("Only a crisp table can hold categories.")
    if field >= 0 and role is ColumnRole.LEFT_OUT:
        return leave_out_attributes(table, [field])
    if field >= 0 and role in (ColumnRole.VALUES, ColumnRole.CATEGORY):
        table = leave_out_attributes(table, [field], False)
        return retype(table, [field], role is ColumnRole.CATEGORY, monitor)
    if role is ColumnRole.LABEL and table.labels is not None:
        if table.kind.holds_categories or not _holds_words(table, LABELS):
            table = put_back(table, LABELS, monitor)
        else:
            table = with_role(table, LABELS, ColumnRole.LEFT_OUT)
    elif role is ColumnRole.NAMES and has_names(table):
        table = with_role(table, NAMES, ColumnRole.LEFT_OUT)
    table, column = _taken_out(table, field_with_id(table, id))
    if role is ColumnRole.NAMES:
        return replace(table, objects=column.cells, object_header=column.name, names_id=id)
    if role is ColumnRole.LABEL:
        return replace(table, labels=column.cells, label_header=column.name, label_id=id)
    orders = {other: order for other, order in table.date_orders.items() if other != id}
    if role is ColumnRole.DATE:
        orders[id] = date_order or table.date_orders.get(id) or _date_order(column)
    table = replace(table, date_orders=orders)
    if role in (ColumnRole.DATE, ColumnRole.LEFT_OUT):
        return replace(table, unused=(*table.unused, column))
    return _with_attribute(table, column, role is ColumnRole.CATEGORY, monitor)


def put_back(table: Table, field: int, monitor: Monitor = SILENT) -> Table:
    """Make a column the attribute that its cells suggest."""
    if field >= 0:
        return leave_out_attributes(table, [field], False)
    is_words = table.kind.holds_categories and _holds_words(table, field)
    return with_role(table, field, ColumnRole.CATEGORY if is_words else ColumnRole.VALUES, monitor)


def _holds_words(table: Table, field: int) -> bool:
    cells = texts_of(table, field)[:: 1 + len(table) // _SAMPLE]
    return 2 * len(parse_cells(cells, table.kind, table.parts)[1]) > sum(map(bool, cells))


def _taken_out(table: Table, field: int) -> tuple[Table, UnusedColumn]:
    cells = column_texts(table, field) if field >= 0 else texts_of(table, field)
    column = UnusedColumn(name_of(table, field), id_of(table, field), cells)
    if field != NAMES:
        return delete_columns(table, [field]), column
    numbers, id = texts(range(1, len(table) + 1)), int(new_ids(1)[0])
    header = Table.object_header if column.name != Table.object_header else "Row"
    return replace(table, objects=numbers, object_header=header, names_id=id), column


def _date_order(column: UnusedColumn) -> str:
    orders = orders_that_fit(set(column.cells[:: 1 + len(column.cells) // _SAMPLE]) - {""})
    if not orders:
        raise InputError(f"{one_line(column.name)} does not hold dates, such as 2024-12-31.")
    if len(orders) > 1:
        raise InputError(
            f"In {one_line(column.name)}, day and month could be either way round.",
            [Remedy("dates", order, ORDERS[order]) for order in orders],
        )
    return orders[0]


def _with_attribute(
    table: Table, column: UnusedColumn, as_categories: bool, monitor: Monitor
) -> Table:
    """It goes where the file had it among the attributes, or else last."""
    order = [each.id for each in table.file_columns]
    later = set(order[order.index(column.id) :]) if column.id in order else set()
    ids, names = list(table.attribute_ids), list(table.attributes)
    at = next((place for place, id in enumerate(ids) if id in later), len(ids))
    ids.insert(at, column.id)
    names.insert(at, column.name)
    table = insert_attributes(table, at, 1)
    table = replace(table, attributes=tuple(names), attribute_ids=tuple(ids))
    table = fill_column(table, at, column.cells, as_categories, monitor)
    typo = next((text for (_, place), text in table.typos.items() if place == at), None)
    if typo is not None and np.isnan(table.values[:, at]).all():
        wanted = "number" if table.kind.holds_categories else f"{table.caption} value"
        raise InputError(f"“{one_line(typo)}” is no {wanted}, nor is any cell of its column.")
    return table
