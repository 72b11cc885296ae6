"""Identity: keys for tabs and pins, and the ids of rows and columns that are read again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Ints, texts
from fuzzy_algorithms.data.table import Table, new_ids

Keys = NDArray[np.uint64]


def new_key() -> str:
    """For a tab, a pin or a named cluster."""
    return uuid4().hex[:12]


def with_ids_of(old: Table, new: Table) -> Table:
    """`new`, in which whatever continues a row or column of `old` has its id."""
    pairs = zip(new.columns, _column_ids(old, new), strict=True)
    new = replace(new, columns=tuple(c if c.id == id else replace(c, id=id) for c, id in pairs))
    rows, ids = _rows_continued(old, new), new_ids(len(new))
    ids[rows >= 0] = old.row_ids[rows[rows >= 0]]
    return replace(new, row_ids=old.row_ids if np.array_equal(ids, old.row_ids) else ids)


def _column_ids(old: Table, new: Table) -> list[int]:
    """For each column of `new`, its id in `old`: by name, whatever the role, or by the cells."""

    def names(table: Table) -> Keys:
        return _hashed(texts(table.header))

    def contents(table: Table) -> Keys:
        # The names and the label continue those that there were, whatever they hold.
        cells = [_cell_hashes(table, at).sum() for at in range(len(table.attributes))]
        others = range(2 if table.label_column else 3, 3 + len(table.unused))
        return np.fromiter([1, *cells, *others], np.uint64)

    ways = ((keys_of(old), keys_of(new)) for keys_of in (names, contents))
    found = _paired(len(old.columns), len(new.columns), ways).tolist()
    pairs = zip(found, new_ids(len(found)).tolist(), strict=True)
    return [old.columns[at].id if at >= 0 else fresh for at, fresh in pairs]


def _rows_continued(old: Table, new: Table) -> Ints:
    """For each row of `new`, the row of `old` that it continues, or −1."""
    places = {id: column for column, id in enumerate(old.attribute_ids)}
    cells = {old: np.zeros(len(old), np.uint64), new: np.zeros(len(new), np.uint64)}
    comparable = False
    for column, id in enumerate(new.attribute_ids):
        if id in places:
            before, after = _cell_hashes(old, places[id]), _cell_hashes(new, column)
            # A column that was worked out anew tells nothing about which row is which.
            if np.isin(before[:: 1 + len(old) // 1000], after).mean() >= 0.5:
                comparable = True
                for table, hashes in ((old, before), (new, after)):
                    cells[table] = _hashed(cells[table]) + hashes
    names = {table: _hashed(table.objects) for table in (old, new)}
    both = {table: cells[table] + names[table] for table in (old, new)}
    by_cells = [cells] if comparable else []
    # Rows that are only numbered take their neighbours' numbers when one is added.
    if (new.objects[:1000] == texts(range(1, min(len(new), 1000) + 1))).all():
        ways = [both, *by_cells, names] if len(old) == len(new) else by_cells
    else:
        ways = [both, names, *by_cells]
    return _paired(len(old), len(new), [(keys[old], keys[new]) for keys in ways])


def _paired(old_count: int, new_count: int, ways: Iterable[tuple[Keys, Keys]]) -> Ints:
    """Pairs off equal keys in order; each way of making keys takes what the earlier ones left."""
    found, free = np.full(new_count, -1), np.ones(old_count, bool)
    for old_keys, new_keys in ways:
        before, after = np.flatnonzero(free), np.flatnonzero(found < 0)
        if len(before) and len(after):
            keys = _numbered(old_keys[before]), _numbered(new_keys[after])
            _, here, there = np.intersect1d(*keys, return_indices=True)
            found[after[there]], free[before[here]] = before[here], False
    return found


def _numbered(keys: Keys) -> Keys:
    """Keys that tell a value's first, second and later occurrences apart."""
    order = np.argsort(keys, kind="stable")
    occurrence = np.empty(len(keys), np.uint64)
    occurrence[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return _hashed(keys) + occurrence


def _cell_hashes(table: Table, column: int) -> Keys:
    if column in table.words:
        return _hashed(texts([*table.words[column], ""]))[table.category_codes(column)]
    hashes = np.zeros(len(table), np.uint64)
    for part in np.nan_to_num(table.values[:, column] + 0.0, nan=-0.0).T:
        hashes = _hashed(hashes) + _hashed(part)
    return hashes


def _hashed(items: NDArray[Any]) -> Keys:
    from pandas.util import hash_array

    if items.dtype == object:
        return np.fromiter((hash(item) for item in items), np.int64, len(items)).view(np.uint64)
    return np.asarray(hash_array(np.ascontiguousarray(items)))
