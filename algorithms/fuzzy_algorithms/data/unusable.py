"""Which rows and columns of an ordinary table are too blank or unreadable to use."""

from collections import Counter

import numpy as np

from fuzzy_algorithms.arrays import Bools
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import and_more, one_line

_SHARE_OF_ROWS = 0.05
_COLUMNS_NAMED = 4


def sparse_columns(blank: Bools, unreadable: Bools) -> Bools:
    """Those with under half as many cells filled as the best column, which so always stays."""
    fullest = (~blank & ~unreadable).sum(axis=0).max(initial=0)
    return np.asarray(2 * (~blank).sum(axis=0) < fullest)


def sparse_rows(blank: Bools) -> Bools:
    """Those more than half blank; but if most rows are, only those with no value at all."""
    empty, sparse = blank.all(axis=1), 2 * blank.sum(axis=1) > blank.shape[1]
    is_usual = 2 * np.count_nonzero(sparse & ~empty) > np.count_nonzero(~empty)
    return np.asarray(empty if is_usual else sparse)


def unreadable_columns(unreadable: Bools) -> Bools:
    """The columns to leave out, so that at most 5% of the rows still have an unreadable cell.

    The worst go first, and equally bad ones together. More rows go instead if that keeps over
    twice as many cells, as when every column has a typo or two.
    """
    counts = unreadable.sum(axis=0)
    # Each limit keeps the columns with at most that many unreadable cells, and loses their rows.
    limits = np.unique(np.append(counts, 0))
    first_lost = np.broadcast_to(counts, unreadable.shape).min(
        axis=1, where=unreadable, initial=limits[-1] + 1
    )
    rows_lost = np.searchsorted(np.sort(first_lost), limits, "right")
    cells_kept = (len(unreadable) - rows_lost) * np.searchsorted(np.sort(counts), limits, "right")
    choice = np.flatnonzero(rows_lost <= max(1, _SHARE_OF_ROWS * len(unreadable)))[-1]
    if 2 * cells_kept[choice] < cells_kept.max():
        choice = cells_kept.argmax()
    return np.asarray(counts > limits[choice])


def examples(table: Table, unreadable: Bools) -> str:
    """ "“T” in Rain (183 cells)": for the worst columns, the commonest text that cannot be read."""
    counts, found = unreadable.sum(axis=0), []
    columns = sorted(
        np.flatnonzero(counts).tolist(), key=lambda at: (-counts[at], table.attributes[at])
    )
    for column in columns[:_COLUMNS_NAMED]:
        rows = np.flatnonzero(unreadable[:, column]).tolist()
        seen = Counter(cell_text(table, row, column) for row in rows)
        text = one_line(min(seen, key=lambda text: (-seen[text], text)), 20)
        others = " and the like" if len(seen) > 1 else ""
        cells = f" ({len(rows):,} cells)" if len(rows) > 1 else ""
        found.append(f"“{text}”{others} in {one_line(table.attributes[column])}{cells}")
    return ", ".join(found) + and_more(len(columns) - _COLUMNS_NAMED)
