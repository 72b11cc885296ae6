"""Log scales, which keep a skewed attribute's long tail from passing for a cluster."""

from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.scores.gaps import REAL_DEPTH, gap_along, normal_scores, spread_over_rounding

_FEWEST_VALUES = 10
_MOST_JUDGED = 1000
# By the third moment, and by the outer deciles, which a few far values do not move. Three
# equal clusters in a row never reach the first.
_SKEWED, _SKEWED_BULK = 0.75, 0.1
# The shifts that are tried, as multiples of the mean distance from the short end.
_SHIFTS = np.array([0.1, 0.3, 1, 3])


class LogScale(NamedTuple):
    """log(t + shift), stretched so that the attribute keeps its range.

    t runs from 0 at `start`, the short end, to 1 at `start + span`. Before that it is left as it
    is, but for the slope, so that every new row has a place.
    """

    start: float
    span: float
    shift: float

    def applied(self, values: Floats) -> Floats:
        t = (values - self.start) / self.span / self.shift
        logs = np.log1p(t.clip(min=0)) + t.clip(max=0)
        return np.asarray(self.start + self.span * logs / np.log1p(1 / self.shift))

    def undone(self, values: Floats) -> Floats:
        logs = (values - self.start) / self.span * np.log1p(1 / self.shift)
        t = np.expm1(logs.clip(min=0)) + logs.clip(max=0)
        return np.asarray(self.start + self.span * self.shift * t)

    def slopes(self, values: Floats) -> Floats:
        t = ((values - self.start) / self.span).clip(min=0)
        return np.asarray(1 / ((t + self.shift) * np.log1p(1 / self.shift)))


def plain_log(cells: Floats) -> LogScale | None:
    """The logarithm itself; shifted a little, if any value is 0 or less. None for a constant."""
    low, span = float(cells.min()), float(np.ptp(cells))
    if not span:
        return None
    shift = low if low > 0 else _SHIFTS[0] * float((cells - low).mean())
    return LogScale(low, span, max(shift / span, 1e-100))


def log_if_skewed(values: Floats) -> LogScale | None:
    """The shifted logarithm that makes values with a long tail most like a bell.

    By their normal plot. Likelihood would favour the least shift wherever many values are 0, and
    so open a gap between those and the rest.
    """
    ordered = np.sort(values)
    low, high = float(ordered[0]), float(ordered[-1])
    if low == high:
        return None
    places = np.linspace(0, len(ordered) - 1, min(len(ordered), _MOST_JUDGED)).round().astype(int)
    t = without_noise((ordered[places] - low) / (high - low))
    skewness = ((t - t.mean()) ** 3).mean() / t.std() ** 3
    if skewness < 0:
        t, low, high = 1 - t[::-1], high, low
    if abs(skewness) < _SKEWED or not _has_tail(t):
        return None
    shifts, counts = _SHIFTS * t.mean(), np.unique(t, return_counts=True)[1]
    bell = normal_scores(counts).repeat(counts)
    scales = np.vstack([t, np.log(t + shifts[:, None])])
    best = (scales @ bell / scales.std(axis=1)).argmax()
    return LogScale(low, high - low, float(shifts[best - 1])) if best else None


def _has_tail(rising: Floats) -> bool:
    """Whether the values thin out gradually. A small group beyond a gap skews them too."""
    if np.count_nonzero(np.diff(rising)) < _FEWEST_VALUES - 1:
        return False
    first, median, last = np.quantile(rising, [0.1, 0.5, 0.9])
    if (last - median) - (median - first) <= _SKEWED_BULK * (last - first) + 1e-8:
        return False
    # Amounts are often 0 for many rows, which is no gap in the others.
    others = np.sort(spread_over_rounding(rising[rising > 0, None])[:, 0])
    below = np.arange(1, len(others))
    explained = np.cumsum(others - others.mean())[:-1] ** 2 / (below * below[::-1])
    return gap_along(*np.split(others, [explained.argmax() + 1])).depth < REAL_DEPTH
