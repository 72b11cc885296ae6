"""Edits that add, remove, rename and leave out whole columns, and poles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.data.table import Table, check_size, new_ids
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.edits import (
    LABELS,
    NAMES,
    UNUSED,
    attributes_in,
    fields_of,
    name_of,
    with_unused,
)
from fuzzy_workbench.model.edits_rows import unused_names


def header_of(table: Table) -> tuple[str, ...]:
    return tuple(name_of(table, field) for field in fields_of(table))


def insert_attributes(table: Table, at: int, added: int) -> Table:
    """Blank attributes before attribute `at`."""
    check_size(len(table), len(table.attributes) + added, table.parts)
    names = unused_names(header_of(table)[1:], added, "x")
    ids = table.attribute_ids
    return replace(
        table,
        attribute_ids=(*ids[:at], *new_ids(added).tolist(), *ids[at:]),
        values=np.insert(table.values, np.full(added, at), np.nan, axis=1),
        attributes=(*table.attributes[:at], *names, *table.attributes[at:]),
        categories={c + added * (c >= at): words for c, words in table.categories.items()},
        typos={(r, c + added * (c >= at)): text for (r, c), text in table.typos.items()},
        repairs=None if table.repairs is None else np.insert(table.repairs, [at] * added, 0, 1),
        left_out_attributes=frozenset(c + added * (c >= at) for c in table.left_out_attributes),
        true_centers=None,
    )


def delete_columns(table: Table, fields: Sequence[int]) -> Table:
    kept = np.delete(np.arange(len(table.attributes)), attributes_in(fields))
    if not len(kept):
        raise InputError("A table needs at least one attribute.")
    if len(kept) < len(table.attributes):
        table = table.take_attributes(kept)
    if unused := {UNUSED - field for field in fields if field <= UNUSED}:
        left = (column for at, column in enumerate(table.unused) if at not in unused)
        table = replace(table, unused=tuple(left))
    return replace(table, labels=None) if LABELS in fields else table


def rename_column(table: Table, field: int, name: str) -> Table:
    name = name.strip()
    if name in ("", name_of(table, field)):
        return table
    if name in header_of(table):
        raise InputError(f"There is already a column named “{one_line(name)}”.")
    if field == NAMES:
        return replace(table, object_header=name)
    if field == LABELS:
        return replace(table, label_header=name)
    if field <= UNUSED:
        return with_unused(table, field, name=name)
    names = table.attributes
    return replace(table, attributes=(*names[:field], name, *names[field + 1 :]))


def leave_out_attributes(table: Table, columns: Sequence[int], out: bool = True) -> Table:
    old = table.left_out_attributes
    marked = old.union(columns) if out else old.difference(columns)
    return table if marked == old else replace(table, left_out_attributes=marked)


def add_labels(table: Table) -> Table:
    """A blank label column."""
    header = "Label"
    if header in table.attributes:
        header = unused_names(table.attributes, 1, "Label ")[0]
    blank = np.full(len(table), "", object)
    return replace(table, labels=blank, label_header=header, label_id=int(new_ids(1)[0]))


def add_pole(table: Table) -> Table:
    """A last pole: 0 in every cell, and blank in those that are blank."""
    check_size(len(table), len(table.attributes), table.parts + 1)
    pole = np.where(np.isnan(table.values).all(axis=2, keepdims=True), np.nan, 0)
    return replace(table, values=np.concatenate([table.values, pole], axis=2), true_centers=None)


def remove_pole(table: Table, pole: int) -> Table:
    if table.parts == 1:
        raise InputError("A table needs at least one pole.")
    return replace(table, values=np.delete(table.values, pole, axis=2), true_centers=None)
