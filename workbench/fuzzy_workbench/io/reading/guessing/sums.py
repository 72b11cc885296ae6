"""Rows that are the sum of other rows, by their numbers alone."""

from bisect import bisect_left

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts

# The odds against chance that a sum needs, for each row that might have been one.
_LIKELY, _CERTAIN = 2, 1000


def sums_of_runs(values: Floats, names: Texts) -> set[int]:
    """Rows that are the sum of the rows just below them, or just above: regions, and the whole."""
    sizes = np.where(np.abs(values) < 1e100, values, 0)
    usable = np.flatnonzero((sizes >= 0).all(axis=0))
    keys = usable[np.argsort(-sizes[:, usable].sum(axis=0))][:2].tolist()
    count, found = len(values), set[int]()
    for key in keys:
        # In a column that rises evenly, as doses do, 3 is 1 + 2 and no total.
        if count > 3 and np.allclose(steps := np.diff(sizes[:, key]), steps[0], rtol=0.01):
            continue
        above = _sums_of_earlier(sizes, key)
        below = {
            count - 1 - row: [[count - 1 - each for each in run] for run in runs]
            for row, runs in _sums_of_earlier(sizes[::-1], key).items()
        }
        found |= above.keys() | below.keys()
        # A whole that is summed twice is given both in parts and in groups of those parts.
        for row in above.keys() | below.keys():
            if len(runs := above.get(row, []) + below.get(row, [])) > 1:
                found |= set(sorted(runs, key=len)[0])
        # A whole that stands among its parts, as in an alphabet.
        rest = np.delete(np.arange(count), list(found))
        if len(rest) > 5:
            top = rest[sizes[rest, key].argmax()]
            if _is_sum(sizes[top], sizes[rest[rest != top]], _CERTAIN * count):
                found.add(int(top))
    return {row for row in found if not names[row].isdecimal()}


def _sums_of_earlier(sizes: Floats, key: int) -> dict[int, list[list[int]]]:
    """Subtotals that take in nearly every row vouch for each other. Others must be near certain."""
    likely = _runs(sizes, key, _LIKELY * len(sizes))
    summed = {row for runs in likely.values() for run in runs for row in run}
    is_tiled = len(likely) > 1 and len(summed) + len(likely) >= 0.8 * len(sizes)
    return likely if is_tiled or not likely else _runs(sizes, key, _CERTAIN * len(sizes))


def _runs(sizes: Floats, key: int, odds: float) -> dict[int, list[list[int]]]:
    """By row, the runs of two or more rows before it that each sum to it. Sums are in no run."""
    found: dict[int, list[list[int]]] = {}
    parts, totals = list[int](), [0.0]
    for row, size in enumerate(sizes[:, key].tolist()):
        end = len(parts)
        while size > 0:
            start = bisect_left(totals, totals[end] - size * 1.005)
            run = parts[start:end] if totals[end] - totals[start] >= size * 0.995 else []
            if len(run) < 2 or not _is_sum(sizes[row], sizes[run], odds):
                break
            found.setdefault(row, []).append(run)
            end = start
        if row not in found:
            parts.append(row)
            totals.append(totals[-1] + size)
    return found


def _is_sum(row: Floats, parts: Floats, odds: float) -> bool:
    """Whether `row` and the sum of `parts` agree in more digits than chance gives, by such odds.

    Rates never agree, so one column can do; but it then needs more digits.
    """
    errors = np.abs(row - parts.sum(axis=0))
    # One part that is nearly the whole, as one year is beside the next, shows no sum.
    beyond_largest = row - parts.max(axis=0)
    agree = (errors <= np.minimum(0.005 * row, beyond_largest / 2 + 1e-9 * row)) & (row > 0)
    is_usual = 2 * np.count_nonzero(agree) >= np.count_nonzero(row > 0)
    if not agree.any():
        return False
    row, parts, errors = row[agree], parts[:, agree], errors[agree]
    # Round sums of money agree easily: their zeros are no digits.
    hundredths = (np.vstack([row, parts[:50]]).clip(0, 1e15) * 100).round().astype(np.int64)
    errors = np.maximum(errors, np.gcd.reduce(hundredths).clip(min=1) / 100)
    # Some run always comes within one part of the row. And columns that keep in step, as years
    # do, agree if one does: each further column counts only as far as it goes its own way.
    best = np.argmax(row / errors)
    digits = np.log10(row[best] / len(parts) / errors[best])
    leeway = np.linalg.norm(parts - np.outer(parts[:, best], row / row[best]), axis=0)
    further = np.log10(np.delete(leeway / errors, best).clip(min=1))
    if is_usual and len(further):
        digits += np.median(further) * min(3, len(further))
    return bool(digits > np.log10(odds))


def sums_up(row: Floats, others: Floats, means: bool) -> bool:
    """Whether `row` holds the sums of the others, or their means, to within rounding."""
    known = np.isfinite(row)
    with np.errstate(invalid="ignore", over="ignore"):
        sums = np.nansum(others, axis=0)[known]
        options = [sums, sums / len(others)] if means else [sums]
        fits = any(np.allclose(row[known], each, rtol=0.005, atol=0) for each in options)
    return fits and bool(sums.any())
