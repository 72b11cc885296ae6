"""Edits of cells, as functions from a table to a table.

A `field` is an attribute's index, or else a column of text: `NAMES`, `LABELS`, or `UNUSED` − n for
the unused column n.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts, texts
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.mirror_cells import with_mirrors

NAMES, LABELS, UNUSED = -1, -2, -3
Typos = Mapping[tuple[int, int], str]


def fields_of(table: Table) -> list[int]:
    """The table's columns from left to right."""
    labels = [] if table.labels is None else [LABELS]
    unused = range(UNUSED, UNUSED - len(table.unused), -1)
    return [NAMES, *range(len(table.attributes)), *labels, *unused]


def name_of(table: Table, field: int) -> str:
    if field <= UNUSED:
        return table.unused[UNUSED - field].name
    if field >= 0:
        return table.attributes[field]
    return table.object_header if field == NAMES else table.label_header


def id_of(table: Table, field: int) -> int:
    if field >= 0:
        return table.attribute_ids[field]
    if field <= UNUSED:
        return table.unused[UNUSED - field].id
    return table.names_id if field == NAMES else table.label_id


def field_with_id(table: Table, id: int) -> int:
    return next(field for field in fields_of(table) if id_of(table, field) == id)


def with_unused(table: Table, field: int, **changes: Any) -> Table:
    """The table with the name or the cells of one unused column changed."""
    unused = list(table.unused)
    unused[UNUSED - field] = replace(unused[UNUSED - field], **changes)
    return replace(table, unused=tuple(unused))


def attributes_in(fields: Sequence[int]) -> list[int]:
    return [field for field in fields if field >= 0]


def texts_of(table: Table, field: int) -> Texts:
    """A column of text."""
    if field <= UNUSED:
        return table.unused[UNUSED - field].cells
    column = table.objects if field == NAMES else table.labels
    assert column is not None
    return column


def field_text(table: Table, row: int, field: int, digits: int | None = None) -> str:
    return cell_text(table, row, field, digits) if field >= 0 else texts_of(table, field)[row]


def is_blank(table: Table) -> bool:
    """Whether no value has been entered yet."""
    return not table.typos and all(np.isnan(part).all() for part in np.split(table.values, [1]))


def set_cells(
    table: Table, rows: Ints, columns: Sequence[int], values: Floats | float, typos: Typos
) -> Table:
    """Put `values` (rows × columns × parts) and their `typos` in place of what was there."""
    block = np.ix_(rows, np.array(columns, np.int64))
    all_typos = _with_typos(table, rows, columns, typos)
    repairs = table.repairs
    if repairs is not None and repairs[block].any():
        repairs = repairs.copy()
        repairs[block] = 0
    same_values = table.values[block] == values
    if (
        all_typos is table.typos
        and repairs is table.repairs
        and (same_values | np.isnan(table.values[block]) & np.isnan(values)).all()
    ):
        return table
    whole = table.values.copy()
    whole[block] = values
    categories = dict(table.categories)
    for column in categories.keys() & set(columns):
        categories[column] = _drop_unused(categories[column], whole[:, column, 0])
    edited = replace(table, values=whole, typos=all_typos, repairs=repairs, categories=categories)
    return with_mirrors(table, edited, rows, columns) if table.kind.is_matrix else edited


def _with_typos(table: Table, rows: Ints, columns: Sequence[int], typos: Typos) -> Typos:
    """The table's typos with those in these cells replaced; its own mapping if nothing changes."""
    old = table.typos
    if len(rows) * len(columns) < len(old):
        replaced = {cell: old[cell] for cell in product(rows.tolist(), columns) if cell in old}
    else:
        touched = np.zeros(table.values.shape[:2], bool)
        touched[np.ix_(rows, np.array(columns, np.int64))] = bool(old)
        replaced = {cell: text for cell, text in old.items() if touched[cell]}
    if replaced == typos:
        return old
    changed = dict(old)
    for cell in replaced:
        del changed[cell]
    changed.update(typos)
    return changed


def _drop_unused(words: tuple[str, ...], codes: Floats) -> tuple[str, ...]:
    """The words still in use; `codes` are renumbered in place."""
    known = ~np.isnan(codes)
    old = codes[known].astype(np.int64)
    used = np.bincount(old, minlength=len(words)) > 0
    codes[known] = (np.cumsum(used) - 1)[old]
    return tuple(texts(words)[used])


def set_texts(table: Table, rows: Ints, field: int, given: Texts) -> Table:
    """Set cells of text. An object given no name keeps the one it has."""
    old = texts_of(table, field)
    if field == NAMES:
        given = np.where(given == "", old[rows], given)
    if (old[rows] == given).all():
        return table
    new = old.copy()
    new[rows] = given
    if field <= UNUSED:
        return with_unused(table, field, cells=new)
    return replace(table, objects=new) if field == NAMES else replace(table, labels=new)


def clear(table: Table, rows: Ints, fields: Sequence[int]) -> Table:
    table = set_cells(table, rows, attributes_in(fields), np.nan, {})
    for field in fields:
        if field <= LABELS:
            table = set_texts(table, rows, field, texts([""]))
    return table


def fill_down(table: Table, rows: Ints, fields: Sequence[int]) -> Table:
    """Copy the first row's cells to the others; a single row is filled from the one above.

    Names are filled only if nothing else is, so that whole rows keep theirs.
    """
    source = int(rows[0]) if len(rows) > 1 else max(0, int(rows[0]) - 1)
    rows, columns = rows[rows != source], attributes_in(fields)
    typos = {
        (row, column): table.typos[source, column]
        for column in columns
        if (source, column) in table.typos
        for row in rows.tolist()
    }
    table = set_cells(table, rows, columns, table.values[source, columns], typos)
    for field in fields:
        if field <= LABELS or (field == NAMES and len(fields) == 1):
            table = set_texts(table, rows, field, texts_of(table, field)[[source]])
    return table
