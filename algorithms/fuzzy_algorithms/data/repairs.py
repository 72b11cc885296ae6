"""Repairs bad cells by rule, in the table itself or for one run."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.wording import count_of, some_of

REPAIRS = {
    Fault.REVERSED: "swapped",
    Fault.SUM_ABOVE_ONE: "rescaled",
    Fault.WRONG_SIGN: "re-signed",
    Fault.BLANK: "filled",
}


def blank_cells(table: Table) -> Bools:
    """The cells with a part missing, other than typos."""
    blank = np.asarray(np.isnan(table.values).any(axis=2))
    for cell in table.typos:
        blank[cell] = False
    return blank


def repair(table: Table, blanks: bool = True) -> Table:
    """Mend the cells that break their kind's constraint, and fill blanks from their column.

    The mended cells are marked in `repairs`. A typo, a value out of range and a blank in a column
    with no good cell are never guessed at: they stay as they are.
    """
    found, values = faults(table.kind, table.values), table.values.copy()
    if (constraint := table.kind.constraint) is not None:
        broken = found == constraint.fault
        values[broken] = table.kind.repaired(values[broken])
    blank, good = blank_cells(table) & blanks, ~np.isin(found, (Fault.BLANK, Fault.OUT_OF_RANGE))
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
    if column in table.words:
        cells[blank] = np.bincount(whole[:, 0].astype(int)).argmax()
        return
    known = cells[blank]
    cells[blank] = np.where(np.isnan(known), table.kind.imputed(known, whole), known)
