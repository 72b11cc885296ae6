"""One of a result's tables in words, in the order of any of its columns."""

import math
import re
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.core.listings import Column, Listing, Topic
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.io.reading.decoding.grid import chunks
from fuzzy_workbench.model.decimal_comma import figures_in, prose_with_mark, with_mark
from fuzzy_workbench.model.sorting import natural_ranks
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.widgets.number_box import decimal_mark

_VALUE = re.compile(r"[(\[<]?(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?:, [-+.\de]+)*[)\]>]?%?|–?")
_ROWS_FOR_DECIMALS = 1000


class Sorting(NamedTuple):
    column: int
    descending: bool = False


class Ordered(NamedTuple):
    """Row i of `listing` is row `order[i]` of the result's own. Both are None if not sorted."""

    listing: Listing
    sorting: Sorting | None = None
    order: Ints | None = None


def ordered(listing: Listing, sorting: Sorting | None, monitor: Monitor) -> Ordered:
    """Ties keep their order, and blanks go last."""
    if sorting is None or sorting.column >= len(listing.header):
        return Ordered(listing)
    sorting = sorting._replace(column=sorting.column % len(listing.header))
    keys = _keys(listing.columns[sorting.column], monitor)
    order = np.argsort(-keys if sorting.descending else keys, kind="stable")
    columns = tuple(np.empty_like(column) for column in listing.columns)
    for old, new in zip(listing.columns, columns, strict=True):
        for part in chunks(len(order)):
            monitor.report(1)
            new[part] = old[order[part]]
    return Ordered(replace(listing, columns=columns), sorting, order)


def _keys(column: Column, monitor: Monitor) -> Floats:
    """Values that are held as text go by their first number, and words in natural order."""
    if column.dtype.kind in "biuf":
        return column.astype(float)
    words, numbers = texts(column), np.empty(len(column))
    for row, word in enumerate(words):
        if row % 4096 == 0:
            monitor.report(row / len(words), "Sorting")
        if not (value := _VALUE.fullmatch(word)):
            return natural_ranks(words, monitor)
        numbers[row] = float(value[1] or "nan")
    return numbers


def figures_in_names(outcome: Outcome) -> Container[str]:
    """What a decimal comma must leave alone. It takes a while once for each long table."""
    if (result := outcome.result) is None or decimal_mark() == ".":
        return ()
    given = result.prepared.source, *result.parameters.as_dict().values()
    tables = (each for each in given if isinstance(each, Table))
    return figures_in(tables, outcome.coloring.names.values())


class ListingSheet(Sheet):
    def __init__(
        self, listing: Listing, sorting: Sorting | None = None, outcome: Outcome | None = None
    ) -> None:
        self._outcome, self.mark = outcome or Outcome(), decimal_mark()
        self._names = figures_in_names(self._outcome)
        self._lined_up = self._outcome.result if sorting is None else None
        header = list(listing.header)
        if sorting is not None:
            header[sorting.column] = (
                f"{'↓' if sorting.descending else '↑'} {header[sorting.column]}"
            )
        self.listing, self.header, self.row_count = listing, header, len(listing)
        self._known_decimals: dict[int, int] = {}
        self.wraps = listing.title == Topic.PORTRAITS
        self.last_column_fits = not self.is_numeric(len(self.header) - 1)

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        value = self.listing.columns[column][row]
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if not isinstance(value, float):
            return prose_with_mark(str(value), self.mark, self._names)
        if digits and math.isfinite(value) and (decimals := self._decimals(column)):
            return with_mark(f"{value:z.{decimals}f}", self.mark)
        return with_mark(number_text(value, digits), self.mark)

    def block(self, rows: Ints, columns: Ints) -> Listing:
        """Whole columns of objects get a line for each row of the table, to be pasted beside it."""
        if self._lined_up is None or len(rows) < self.row_count:
            return self.listing.block(rows, columns)
        whole = self._lined_up.over_all_rows(self.listing)
        return whole.block(np.arange(len(whole)), columns)

    def block_text(self, rows: Ints, columns: Ints, monitor: Monitor) -> str:
        block = ListingSheet(self.block(rows, columns), outcome=self._outcome)
        return Sheet.block_text(block, np.arange(block.row_count), np.arange(len(columns)), monitor)

    def _decimals(self, column: int) -> int:
        """The same for a whole column, so that its points line up; 0 where that would not do."""
        if column not in self._known_decimals:
            some = self.listing.columns[column][:: 1 + self.row_count // _ROWS_FOR_DECIMALS]
            some = np.abs(some[np.isfinite(some)]) if some.dtype.kind == "f" else np.empty(0)
            fits = len(some) and 0.01 <= some.max() < 100 and (some % 1).any()
            self._known_decimals[column] = 4 if fits else 0
        return self._known_decimals[column]

    def is_numeric(self, column: int) -> bool:
        return column > 0 and self.listing.columns[column].dtype.kind in "iuf"
