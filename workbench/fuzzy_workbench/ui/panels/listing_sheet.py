"""One of a result's tables in words."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Ints, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.panels.listing_order import Sorting

_ROWS_FOR_DECIMALS = 1000


def with_cluster_names(listing: Listing, slots: Ints, names: Mapping[int, str]) -> Listing:
    """The user's names in place of cluster numbers, in the header and in a Cluster column."""
    own = {at + 1: names[slot] for at, slot in enumerate(slots.tolist()) if names.get(slot)}
    if not own:
        return listing
    titles = {f"Cluster {number}": name for number, name in own.items()}
    words = texts(own.get(number, number) for number in range(len(slots) + 1))
    columns = tuple(
        words[column] if title == "Cluster" and column.dtype.kind == "i" else column
        for title, column in zip(listing.header, listing.columns, strict=True)
    )
    header = tuple(titles.get(title, title) for title in listing.header)
    return replace(listing, header=header, columns=columns)


class ListingSheet(Sheet):
    def __init__(self, listing: Listing, sorting: Sorting | None = None) -> None:
        header = list(listing.header)
        if sorting is not None:
            header[sorting.column] = (
                f"{'↓' if sorting.descending else '↑'} {header[sorting.column]}"
            )
        self.listing, self.header, self.row_count = listing, header, len(listing)
        self._known_decimals: dict[int, int] = {}
        self.last_column_fits = not self.is_numeric(len(self.header) - 1)

    def text(self, row: int, column: int, digits: int | None = None) -> str:
        value = self.listing.columns[column][row]
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if not isinstance(value, float):
            return str(value)
        if digits and math.isfinite(value) and (decimals := self._decimals(column)):
            return f"{value:z.{decimals}f}"
        return number_text(value, digits)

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
