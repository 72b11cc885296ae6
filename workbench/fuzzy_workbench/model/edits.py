"""Edits of cells, as functions from a table to a table.

A `field` is a place in `table.columns`, and so attribute n is field n + 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts, texts
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.notation import cell_text, column_texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.decimal_comma import with_mark
from fuzzy_workbench.model.spare_copy import copy_of

Typos = Mapping[tuple[int, int], str]


def attributes_in(table: Table, fields: Sequence[int]) -> list[int]:
    return [field - 1 for field in fields if table.columns[field].is_attribute]


def field_text(table: Table, row: int, field: int, digits: int | None = None) -> str:
    cells = table.columns[field].cells
    return cell_text(table, row, field - 1, digits) if cells is None else cells[row]


def field_texts(table: Table, rows: Ints, field: int, mark: str = ".") -> Texts:
    """Cells as the editor has them for typing over."""
    column = table.columns[field]
    if not column.is_attribute:
        return column.texts[rows]
    found = column_texts(table, field - 1, rows)
    if mark != "." and column.role is Role.VALUES:
        filled = ~np.isnan(table.values[rows, field - 1]).all(axis=1)
        found[filled] = with_mark("\n".join(found[filled]), mark).split("\n")
    return found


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
    whole = copy_of(table.values)
    whole[block] = values
    categories = {
        column: _drop_unused(table.categories[column], whole[:, column, 0])
        for column in table.categories.keys() & set(columns)
    }
    edited = replace(table, values=whole, typos=all_typos, repairs=repairs)
    if any(words != table.categories[column] for column, words in categories.items()):
        edited = edited.with_categories(categories)
    return with_mirrors(table, edited, rows, columns) if table.kind.is_matrix else edited


def with_mirrors(before: Table, after: Table, rows: Ints, columns: Sequence[int]) -> Table:
    """Keeps a matrix symmetric: each edited cell's mirror follows it, if the two were equal.

    A mirror that was edited too stays as it is, and so does the blank half beside a triangle.
    """
    row_of = {name: row for row, name in enumerate(before.objects)}
    column_of = {name: column for column, name in enumerate(before.attributes)}
    rows = rows[[name in column_of for name in before.objects[rows]]]
    columns = [column for column in columns if before.attributes[column] in row_of]
    cells = np.meshgrid(rows, np.array(columns, np.int64))
    mirror_columns, mirror_rows = np.meshgrid(
        np.array([column_of[name] for name in before.objects[rows]], np.int64),
        np.array([row_of[before.attributes[column]] for column in columns], np.int64),
    )
    old, old_mirrors = before.values[*cells], before.values[mirror_rows, mirror_columns]
    follows = np.asarray(np.isclose(old, old_mirrors, 1e-9, 0, equal_nan=True).all(axis=2))
    follows &= ~(np.isin(mirror_rows, rows) & np.isin(mirror_columns, columns))
    blank = np.isnan(old).all(axis=2)
    if (follows & blank).any() and _is_triangle(before, column_of):
        follows &= ~blank
    if not follows.any():
        return after
    sources = cells[0][follows], cells[1][follows]
    targets = mirror_rows[follows], mirror_columns[follows]
    values, typos = after.values.copy(), dict(after.typos)
    values[targets] = values[sources]
    if typos:
        for row, column, to_row, to_column in np.transpose([*sources, *targets]).tolist():
            typos.pop((to_row, to_column), None)
            if (row, column) in typos:
                typos[to_row, to_column] = typos[row, column]
    return replace(after, values=values, typos=typos)


def _is_triangle(table: Table, column_of: dict[str, int]) -> bool:
    """Whether no pair of objects has a value both ways round."""
    rows = [row for row, name in enumerate(table.objects) if name in column_of]
    block = np.ix_(rows, [column_of[name] for name in table.objects[rows]])
    filled = ~np.isnan(table.values[..., 0][block])
    return not np.triu(filled & filled.T, 1).any()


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
    old = table.columns[field].texts
    if table.columns[field].role is Role.NAMES:
        given = np.where(given == "", old[rows], given)
    if (old[rows] == given).all():
        return table
    new = old.copy()
    new[rows] = given
    return table.with_column(field, cells=new)


def clear(table: Table, rows: Ints, fields: Sequence[int]) -> Table:
    table = set_cells(table, rows, attributes_in(table, fields), np.nan, {})
    for field in fields:
        if field > len(table.attributes):
            table = set_texts(table, rows, field, texts([""]))
    return table


def fill_down(table: Table, rows: Ints, fields: Sequence[int]) -> Table:
    """Copy the first row's cells to the others; a single row is filled from the one above.

    Names are filled only if nothing else is, so that whole rows keep theirs.
    """
    source = int(rows[0]) if len(rows) > 1 else max(0, int(rows[0]) - 1)
    rows, columns = rows[rows != source], attributes_in(table, fields)
    typos = {
        (row, column): table.typos[source, column]
        for column in columns
        if (source, column) in table.typos
        for row in rows.tolist()
    }
    table = set_cells(table, rows, columns, table.values[source, columns], typos)
    for field in fields:
        if field > len(table.attributes) or list(fields) == [0]:
            table = set_texts(table, rows, field, table.columns[field].texts[[source]])
    return table
