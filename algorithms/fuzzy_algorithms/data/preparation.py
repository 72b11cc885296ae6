"""From a table as the user holds it to the clean table that a method sees."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults, problem_at
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, some_of

REPAIRS = {Fault.REVERSED: "swapped", Fault.SUM_ABOVE_ONE: "rescaled", Fault.BLANK: "filled"}
_NO_GUESSES = (
    "A repair never guesses at a typo, a value out of range or an empty column: "
    "fix what is listed, or leave those rows out."
)

_DROP = Remedy("invalid", "drop", "Leave those rows out")
_REPAIR = Remedy("invalid", "repair", "Repair them for this run")


@dataclass(frozen=True, eq=False)
class Prepared:
    """`table` is rows `rows` and attributes `columns` of `source`, with no bad cell."""

    source: Table
    table: Table
    rows: Ints
    columns: Ints
    notes: tuple[str, ...]

    def rows_with_ids(self, ids: Ints) -> Ints:
        """Where these rows are in `table`; −1 for one that is not in it."""
        rows = self.source.rows_with_ids(ids)
        places = np.searchsorted(self.rows, rows).clip(max=len(self.rows) - 1)
        return np.where(self.rows[places] == rows, places, -1)

    def positions_of(self, source_rows: Ints) -> Ints:
        """Where these rows of `source` are in `table`, skipping those that were left out."""
        if len(self.table) == len(self.source):
            return source_rows
        places = np.searchsorted(self.rows, source_rows).clip(max=len(self.rows) - 1)
        return places[self.rows[places] == source_rows]


def prepare(source: Table, invalid: str = "refuse") -> Prepared:
    """Apply the left-out marks, then refuse, drop or repair bad cells, and say what was done."""
    rows, columns = source.rows_in_use, source.attributes_in_use
    table, notes = source, []
    if source.left_out_attributes:
        table = table.take_attributes(columns)
        names = [source.attributes[column] for column in sorted(source.left_out_attributes)]
        notes.append(f"Attributes left out: {some_of(names)}.")
    if source.left_out_rows:
        table = table.take_rows(rows)
        notes.append(f"Left out: {some_of(source.objects[sorted(source.left_out_rows)])}.")

    found = faults(table.kind, table.values)
    if found.any():
        bad = np.asarray(found.any(axis=1))
        if invalid == "drop":
            count = count_of(int(bad.sum()), "row")
            notes.append(f"Left out {count} with bad cells: {some_of(table.objects[bad])}.")
            table, rows = table.take_rows(~bad), rows[~bad]
        elif invalid == "repair":
            table = repair(table)
            if (left := faults(table.kind, table.values)).any():
                advice = "The rest can be repaired. " * bool((left != found).any())
                raise _refusal(table, left > 0, advice + _NO_GUESSES, _DROP)
        elif np.count_nonzero(np.isin(found, list(REPAIRS))) == len(table.typos):
            raise _refusal(table, found > 0, _NO_GUESSES, _DROP)
        else:
            advice = "Fix them, leave those rows out, or repair them."
            raise _refusal(table, found > 0, advice, _DROP, _REPAIR)
    if table.repairs is not None:
        notes.append(repair_note(table))
    if not table.values.size:
        raise InputError(f"The table has no {'attributes' if len(table) else 'rows'} to work on.")
    return Prepared(source, table, rows, columns, (*notes, *_constant_attributes(table)))


def repair(table: Table) -> Table:
    """Mend the cells that break their kind's constraint, and fill blanks from their column.

    The mended cells are marked in `repairs`. A typo, a value out of range and a blank in a column
    with no good cell are never guessed at: they stay as they are.
    """
    found, values = faults(table.kind, table.values), table.values.copy()
    if (constraint := table.kind.constraint) is not None:
        broken = found == constraint.fault
        values[broken] = table.kind.mend(values[broken])
    blank = found == Fault.BLANK
    good = ~blank & (found != Fault.OUT_OF_RANGE)
    for cell in table.typos:
        blank[cell] = False
    for column in np.flatnonzero(blank.any(axis=0) & good.any(axis=0)).tolist():
        _fill_blanks(table, column, values[:, column], blank[:, column], good[:, column])
    still_bad = faults(table.kind, values) > 0
    values[still_bad], found[still_bad] = table.values[still_bad], Fault.NONE
    if not found.any():
        return table
    marks = found if table.repairs is None else np.where(found, found, table.repairs)
    return replace(table, values=values, repairs=marks)


def repair_note(table: Table) -> str:
    """What was done to the cells that are marked as repaired, and in which rows."""
    assert table.repairs is not None
    counts = {word: np.count_nonzero(table.repairs == fault) for fault, word in REPAIRS.items()}
    done = ", ".join(f"{word} {count:,}" for word, count in counts.items() if count)
    if filled := counts["filled"]:
        done += " from its column" if filled == 1 else " from their columns"
    cells, names = int(sum(counts.values())), table.objects[table.repairs.any(axis=1)]
    where = f"{count_of(len(names), 'row')}: {some_of(names, 12)}"
    return f"Repaired {count_of(cells, 'cell')} ({done}) in {where}."


def _fill_blanks(table: Table, column: int, cells: Floats, blank: Bools, good: Bools) -> None:
    whole = cells[good]
    if column in table.categories:
        cells[blank] = np.bincount(whole[:, 0].astype(int)).argmax()
        return
    known = cells[blank]
    cells[blank] = np.where(np.isnan(known), table.kind.filling(known, whole), known)


def _refusal(table: Table, bad: Bools, advice: str, *remedies: Remedy) -> InputError:
    cells = np.argwhere(bad)
    listed = "; ".join(str(problem_at(table, row, column)) for row, column in cells[:3])
    more = f"; and {len(cells) - 3:,} more" if len(cells) > 3 else ""
    return InputError(f"{count_of(len(cells), 'bad cell')}: {listed}{more}. {advice}", remedies)


def _constant_attributes(table: Table) -> list[str]:
    if len(table) < 2:
        return []
    # The first rows clear nearly every attribute, which spares a pass over a large table.
    suspects = np.flatnonzero((table.values[:100] == table.values[0]).all(axis=(0, 2)))
    names = [
        table.attributes[column]
        for column in suspects
        if (table.values[:, column] == table.values[0, column]).all()
    ]
    return [f"The same for every object, so carrying nothing: {some_of(names)}."] if names else []
