"""Numbers that stand for a blank, such as −999."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.columns import Column
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text, some_of

_NINES = (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999)
# 99, 99.9 and 99.99 are too often real values.
_USUAL = (*(-code for code in _NINES), *_NINES[3:])


def usual_codes(values: Floats) -> list[float]:
    """The usual codes that lie far outside the rest of one column."""
    found: list[float] = []
    for extreme in (np.fmin, np.fmax):
        if (code := float(extreme.reduce(values, axis=None, initial=np.nan))) in _USUAL:
            rest = values[np.isfinite(values) & ~np.isin(values, [code, *found])]
            if len(rest) > 1 and _is_far(code, rest.min(), rest.max()):
                found.append(code)
    return found


def without_codes(
    new: Table, columns: Sequence[Column], fitted: Callable[[int], Floats]
) -> tuple[Table, tuple[str, ...]]:
    """New rows with their missing-value codes as blanks, and a note on that.

    columns, fitted: each attribute in the fitted table, and its values there, which alone decide.
    """
    coded = np.isin(new.values, [*_USUAL, *{code for each in columns for code in each.missing}])
    coded[:, list(new.words)] = False  # category numbers are never codes
    for at in np.flatnonzero(coded.any(axis=(0, 2))).tolist():
        known, codes = fitted(at), list(columns[at].missing)
        if len(known := known[np.isfinite(known)]):
            low, high = known.min(), known.max()
            codes += [
                code for code in _USUAL if not low <= code <= high and _is_far(code, low, high)
            ]
        coded[:, at] = np.isin(new.values[:, at], codes)
    if not coded.any():
        return new, ()
    names = some_of([new.attributes[at] for at in np.flatnonzero(coded.any(axis=(0, 2)))])
    found = some_of([number_text(code) for code in np.unique(new.values[coded]).tolist()])
    note = f"In {names}, {found} was taken to mean a blank."
    return replace(new, values=np.where(coded, np.nan, new.values)), (note,)


def _is_far(code: float, low: float, high: float) -> bool:
    """Whether a code cannot be a reading in a column that runs from `low` to `high`."""
    if code < 0:
        return low >= 0 or low - code > high - low
    return code - high > 5 * max(high - low, high / 2)
