"""What a grid shows: rows of text under a header, asked for a screenful at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.model.cells import block_text
from fuzzy_workbench.model.document import NOTHING

HEADER = -1  # the header's row number
SHOWN_DIGITS = 4
_CELLS_AT_ONCE = 2000


class Tone(Enum):
    PLAIN, LEFT_OUT, BAD, BLANK, ASIDE, REPAIRED, UNUSED, EXTREME, FILLED = range(9)


class Sheet:
    """Column 0 names the rows. A sheet never changes, so any thread may read it."""

    header: Sequence[str] = ()
    row_count = 0
    mark = "."  # the decimal mark that its numbers have
    narrowest = 4  # in characters, for a column with nothing in it
    last_column_fits = False  # it takes just the room that is left
    wraps = False  # column 1 has sentences, which take the room and the lines that they need
    last_column_share = 0.0  # of the room, that the others must leave for it

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        """With no `digits`, the text that reads back exactly."""
        raise NotImplementedError

    def role(self, column: int) -> str:
        """What a column is, for a second line of the header; "" for all if there is none."""
        return ""

    def is_numeric(self, column: int) -> bool:
        return False

    def tones(self, rows: range, column: int) -> list[Tone]:
        return [Tone.PLAIN] * len(rows)

    def header_tone(self, column: int) -> Tone:
        return Tone.PLAIN

    def bars(self, rows: range, column: int) -> Floats | None:
        """rows × bars × (start, stop), as shares of the cell's width; NaN for no bar."""
        return None

    def is_against(self, bar: int) -> bool:
        """Whether this bar of each cell shows non-membership."""
        return False

    def help(self, row: int, column: int) -> str:
        return self.header[column] if row == HEADER else self.text(row, column)

    def block_text(self, rows: Ints, columns: Ints, monitor: Monitor) -> str:
        """Cells for the clipboard."""
        across, pieces = columns.tolist(), []
        step = max(1, _CELLS_AT_ONCE // len(across))
        for start in range(0, len(rows), step):
            monitor.report(start / len(rows))
            some = rows[start : start + step].tolist()
            pieces.append(block_text([self.text(row, at) for at in across] for row in some))
        return "".join(pieces)


@dataclass(frozen=True, eq=False)
class CellSelection:
    """`rows` and `columns` are those with a marked cell, both ascending.

    Every one of the rows is marked in every one of the columns, unless the cells are `scattered`:
    then that holds only within each of those blocks, which share no column.
    Arrays hold half a million scattered rows with ease; Qt's selection ranges do not.
    """

    rows: Ints
    columns: Ints
    scattered: tuple["CellSelection", ...] = ()

    @staticmethod
    def of(blocks: Iterable["CellSelection"]) -> "CellSelection":
        """From blocks that share no column. Those with the same rows become one."""
        found: list[CellSelection] = []
        for block in blocks:
            for place, other in enumerate(found):
                if np.array_equal(block.rows, other.rows):
                    found[place] = CellSelection(block.rows, _union(other.columns, block.columns))
                    break
            else:
                if len(block.rows) and len(block.columns):
                    found.append(block)
        if len(found) < 2:
            return found[0] if found else CellSelection(NOTHING, NOTHING)
        rows, columns = zip(*((block.rows, block.columns) for block in found), strict=True)
        return CellSelection(_union(*rows), _union(*columns), tuple(found))

    @property
    def blocks(self) -> tuple["CellSelection", ...]:
        return self.scattered or (self,)

    def by_column(self) -> dict[int, Ints]:
        return {at: block.rows for block in self.blocks for at in block.columns.tolist()}

    def rows_in(self, column: int) -> Ints:
        return next((block.rows for block in self.blocks if column in block.columns), NOTHING)

    def plus(self, block: "CellSelection") -> "CellSelection":
        fresh = CellSelection(block.rows, np.setdiff1d(block.columns, self.columns))
        return CellSelection.of([*self._changed(block, _union), fresh])

    def minus(self, block: "CellSelection") -> "CellSelection":
        return CellSelection.of(self._changed(block, lambda rows, gone: rows[~np.isin(rows, gone)]))

    def _changed(
        self, by: "CellSelection", change: Callable[[Ints, Ints], Ints]
    ) -> Iterator["CellSelection"]:
        for block in self.blocks:
            is_met = np.isin(block.columns, by.columns)
            yield CellSelection(block.rows, block.columns[~is_met])
            yield CellSelection(change(block.rows, by.rows), block.columns[is_met])

    def lined_up(self) -> "CellSelection":
        """Itself, for the clipboard, which holds only whole rows and columns of cells."""
        if self.scattered:
            raise InputError("The marked cells do not line up. Mark the same columns in each row.")
        return self


def _union(*some: Ints) -> Ints:
    return np.flatnonzero(np.bincount(np.concatenate(some)))


def span(one: int, other: int) -> Ints:
    return np.arange(min(one, other), max(one, other) + 1)


def within(ascending: Ints, some: range) -> set[int]:
    first, last = np.searchsorted(ascending, (some.start, some.stop))
    return set(ascending[first:last].tolist())
