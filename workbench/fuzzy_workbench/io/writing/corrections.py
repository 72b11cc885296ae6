"""What the user has changed in a table, put into the cells of the file that it was read from."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.data.columns import Column, Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import cell_text, column_texts
from fuzzy_algorithms.data.ordered_answers import NO_ANSWER
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.plan import attributes_of
from fuzzy_workbench.model.cells import parse_cells
from fuzzy_workbench.model.lineage import with_ids_of
from fuzzy_workbench.model.pasting import typo_part

_SAMPLE = 200


class _Cells(NamedTuple):
    """What one column of a file holds: `table.columns[field]`, or one part of it."""

    table: Table
    field: int
    part: int | None = None

    @property
    def column(self) -> Column:
        return self.table.columns[self.field]

    @property
    def parts(self) -> slice:
        return slice(None) if self.part is None else slice(self.part, self.part + 1)

    def values(self) -> Any:
        return self.table.values[:, self.field - 1, self.parts]

    def texts(self) -> Texts:
        is_text = not self.column.is_attribute
        return self.column.texts if is_text else column_texts(self.table, self.field - 1)

    def written(self, row: int) -> str | float:
        table, at = self.table, self.field - 1
        if not self.column.is_attribute:
            return str(self.column.texts[row])
        if (typo := table.typos.get((row, at))) is not None and self.part is not None:
            return typo_part(typo, self.part, table.parts)
        if typo is None and self.column.role is Role.VALUES and len(self.values()[row]) == 1:
            return float(self.values()[row, 0])
        return cell_text(table, row, at)


def _by_place(table: Table) -> dict[int, _Cells]:
    return {
        source.place: _Cells(table, field, part if len(column.sources) > 1 else None)
        for field, column in enumerate(table.columns)
        for part, source in enumerate(column.sources)
        if len(column.sources) == 1 or (column.is_attribute and len(column.sources) == table.parts)
    }


def _differs(now: _Cells, then: _Cells, rows: Ints) -> Bools:
    """rows: where each row of `now` is in `then`. A column may have changed its role between."""
    if now.column.role is not Role.VALUES:
        words, earlier = now.texts(), then.texts()[rows]
        changed = np.asarray(words != earlier)
        if now.column.role is Role.ORDERED:
            # "Don't know" is read as a blank, which is not an edit.
            for row in np.flatnonzero(changed & (words == "")).tolist():
                changed[row] = not NO_ANSWER.match(earlier[row])
        return changed
    table, values = now.table, now.values()
    if then.column.role in (Role.VALUES, Role.ORDERED):
        before = then.values()
        typos = {row: text for (row, at), text in then.table.typos.items() if at == then.field - 1}
    else:
        before, typos = parse_cells(then.texts(), table.kind, table.parts)
    if before.shape[1] != values.shape[1]:
        return np.ones(len(rows), bool)
    before = before[rows]
    differs = np.asarray(((values != before) & ~(np.isnan(values) & np.isnan(before))).any(axis=1))
    if typos or table.typos:
        for row in np.flatnonzero(np.isnan(values).all(axis=1)).tolist():
            differs[row] |= table.typos.get((row, now.field - 1)) != typos.get(rows[row])
    return differs


def rows_still_there(table: Table, read: Table) -> Ints | None:
    """Each row's place in `read`, if every cell agrees and no other row could be meant."""
    if not read.has_cells_like(table) or read.lines is None:
        return None
    read = with_ids_of(table, read)
    fields = {column.id: field for field, column in enumerate(read.columns)}
    # Names that are only row numbers are not compared.
    compared = range(0 if read.columns[0].sources else 1, len(table.columns))
    if any(table.columns[field].id not in fields for field in compared):
        return None
    pairs = [(_Cells(table, at), _Cells(read, fields[table.columns[at].id])) for at in compared]
    for rows in _ways_to_match(table, read, [then for _, then in pairs]):
        inside = rows.min() >= 0 and rows.max() < len(read)
        if inside and not any(_differs(now, then, rows).any() for now, then in pairs):
            return rows
    return None


def _ways_to_match(table: Table, read: Table, columns: list[_Cells]) -> Iterator[Ints]:
    if table.lines is not None:
        yield _rows_on(read, table.lines)
    elif len(table) == len(read) or (table.row_ids != np.arange(len(table))).any():
        # Older projects kept no lines, but their rows' ids began by counting the file's rows.
        yield table.row_ids
    if len(set(zip(*(each.texts() for each in columns), strict=True))) == len(read):
        yield read.rows_with_ids(table.row_ids)


def _rows_on(read: Table, lines: Ints) -> Ints:
    """The row of `read` on each of these lines, or −1."""
    assert read.lines is not None
    rows = np.searchsorted(read.lines, lines).clip(max=len(read) - 1)
    return np.where(read.lines[rows] == lines, rows, -1)


class Corrected(NamedTuple):
    """lines: each object's row in `cells`. added: columns that have no place in the file."""

    cells: Texts
    lines: Ints
    added: dict[str, Texts]
    changes: int = 0


def corrected(
    cells: Texts,
    header: int,
    table: Table,
    read: Table,
    decimal: str,
    is_fixed: Callable[[int, int], bool],
) -> Corrected:
    """`read` is what `cells` gave before any edit. header: their one header row, or −1.

    Rows that were added go at the end, and what was deleted stays.
    is_fixed: whether the cell in this row and column must stay, as one with a formula does.
    """
    assert table.lines is not None
    rows, is_new = _rows_on(read, table.lines), table.lines < 0
    lines = np.where(is_new, len(cells) - 1 + is_new.cumsum(), table.lines)
    cells = np.vstack([cells, np.full((is_new.sum(), cells.shape[1]), "", object)])
    then, count, placed = _by_place(read), 0, set()
    displaced: dict[int, None] = {}  # fields whose edits need a column of their own
    # Converted values are not edits of the file's numbers.
    is_converted = len(table.made_by) > len(read.made_by)
    for place, now in _by_place(table).items():
        if (old := then.get(place)) is None or (is_converted and now.column.is_attribute):
            continue
        placed.add(now.field)
        changed = np.flatnonzero(_differs(now, old, rows) | (rows < 0)).tolist()
        is_blocked = any(is_fixed(line, place) for line in lines[changed].tolist())
        if is_blocked or (changed and not _accepts(cells[:, place], now, old, decimal)):
            displaced[now.field] = None
            continue
        cells[lines[changed], place] = [now.written(row) for row in changed]
        count += int(np.count_nonzero(~is_new[changed]))
        is_renamed = now.part is old.part is None and now.column.name != old.column.name
        if is_renamed and header >= 0 and not is_fixed(header, place):
            cells[header, place] = now.column.name
    for place, field in _remainder_columns(table, read).items():
        if field in placed and field not in displaced:
            for row, remainder in _new_remainders(table, field, then, rows).items():
                if not is_fixed(lines[row], place):
                    cells[lines[row], place] = remainder
    added = {f"{table.header[at]} (corrected)": _whole_column(table, at) for at in displaced}
    for field, column in enumerate(table.columns):
        if field in placed or (is_converted and column.is_attribute):
            continue
        if column.role is not Role.NAMES or not all(map(str.isdecimal, column.texts)):
            added[column.name] = _whole_column(table, field)
    return Corrected(cells, lines, added, count)


def _remainder_columns(table: Table, read: Table) -> dict[int, int]:
    """The file's columns such as π, which follow from an attribute's parts, and its field."""
    if read.plan is None or not read.kind.implied_words or table.kind != read.kind:
        return {}
    planned, remainder = read.plan.columns, str(read.parts + 1)
    fields = {place: cells.field for place, cells in _by_place(table).items()}
    return {
        planned[parts[remainder]].place: fields[planned[parts["1"]].place]
        for _, parts in attributes_of(dict(enumerate(planned)))
        if remainder in parts and planned[parts["1"]].place in fields
    }


def _new_remainders(
    table: Table, field: int, then: dict[int, _Cells], rows: Ints
) -> dict[int, float]:
    """By row, for the cells that have changed."""
    old = then[table.columns[field].sources[0].place]._replace(part=None)
    changed = np.flatnonzero(_differs(_Cells(table, field), old, rows) | (rows < 0))
    remainders = table.kind.with_remainder(table.values[changed, field - 1])[:, -1]
    return dict(zip(changed.tolist(), remainders.tolist(), strict=True))


def _accepts(written: Texts, now: _Cells, then: _Cells, decimal: str) -> bool:
    """Whether edits can go into the file's column: bounds cannot go into a column of centres."""
    if {now.column.role, then.column.role} != {Role.VALUES}:
        return True
    if now.values().shape[1] != then.values().shape[1]:
        return False
    if then.part is None or then.table.lines is None:
        return True
    some = written[then.table.lines[:_SAMPLE]]
    numbers = parse_cells(some, Kind.CRISP, 1, "comma" if decimal == "," else "point")[0]
    values = then.values()[:_SAMPLE]
    return bool(((numbers == values) | np.isnan(numbers + values)).all())


def _whole_column(table: Table, field: int) -> Texts:
    return np.fromiter(map(_Cells(table, field).written, range(len(table))), object)
