"""Numbers that stand for a blank, such as −999."""

from contextlib import suppress

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_workbench.io.reading.options import NONE
from fuzzy_workbench.model.numbers import CellError, parse_number, plain

_NINES = (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999)
# 99.9 is as often a reading.
_USUAL = frozenset({*(-code for code in _NINES), *_NINES[3:]})


def blank_codes(values: Floats, named: tuple[str, ...]) -> list[float]:
    """Blank the `named` codes in one column, and any usual one far outside it; return those."""
    for text in named:
        with suppress(CellError):
            values[values == parse_number(plain(text))] = np.nan
    found = []
    for extreme in () if NONE in named else (np.fmin, np.fmax):
        if (code := float(extreme.reduce(values, axis=None))) in _USUAL:
            rest = values[np.isfinite(values) & (values != code)]
            if len(rest) > 1 and _is_far(code, rest.min(), rest.max()):
                values[values == code] = np.nan
                found.append(code)
    return found


def _is_far(code: float, low: float, high: float) -> bool:
    if code < 0:
        return low >= 0 or low - code > high - low
    return code - high > 5 * max(high - low, high / 2)
