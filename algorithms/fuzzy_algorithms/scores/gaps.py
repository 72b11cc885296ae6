"""Whether clusters have emptier space between them, or are pieces cut from one cloud."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints

# A gap deeper than this many standard errors is seldom chance.
REAL_DEPTH = 2.75
# Cutting one cloud in two gives a width of 1.3 if it is normal, and of √3 if it is uniform.
UNIFORM_WIDTH, CLEAR_WIDTH = 3**0.5, 2
_CHANCE_DEPTH = 4
# A column with no more values than this is a scale, or stands for a few kinds.
FEW_VALUES = 12
_FOLDS, _MOST_AXES = 5, 30
# The stretches in which objects are counted, with one cluster's median at 0 and the other's at 1.
_VALLEYS = np.array([(a, b) for a, b in combinations(range(1, 16), 2) if b - a > 1]) / 16
_PEAK_REACHES = 0.5 ** np.arange(1, 6)
# A word's vote of this size, once spread, varies about as much as a standardised number.
_VOTE = 3**0.5
# Its multiples fill the range from 0 to 1 evenly, where random draws would clump.
_GOLDEN = (5**0.5 - 1) / 2


class Gap(NamedTuple):
    """What lies between two clusters, along a line.

    depth: how surely some stretch between them is thinner than both, in standard errors.
    fullness: that stretch's density, as a share of the lower peak's.
    width: the distance between their means over the sum of their standard deviations.
    """

    depth: float = 0
    fullness: float = 1
    width: float = 0


def principal_axes(points: Floats) -> Floats:
    """Rows × columns on their leading principal axes, beyond which a gap drowns in noise."""
    points = points - points.mean(axis=0)
    return np.asarray(points @ np.linalg.svd(points, full_matrices=False)[2][:_MOST_AXES].T)


def spread_over_rounding(points: Floats, with_tails: bool = False) -> Floats:
    """Rows × columns with each value moved at random within its rounding step.

    Without this, the space between ratings of 3 and 4 would count as a gap. The draws go by the
    values, so the order of rows and columns and a column's units make no difference.

    with_tails: a pile at either end of a measurement, such as amounts of 0, is a tail that was cut
        off. It spreads outwards as far as that many of the next values do.
    """
    ranks = np.empty(points.shape, np.int64)
    below, above = np.zeros(points.shape), np.zeros(points.shape)
    for index, column in enumerate(points.T):
        values, rank, counts = np.unique(column, return_inverse=True, return_counts=True)
        ranks[:, index] = rank
        if len(values) > 1:
            reach = _rounding_reach(values, counts, with_tails and len(values) > FEW_VALUES)
            below[:, index], above[:, index] = reach[:, rank]
    # Whole-number sums, which come out the same in any order.
    columns = np.argsort((ranks**2).sum(axis=1) % 1009 @ ranks, kind="stable")
    rows = np.lexsort(ranks[:, columns].T)
    draws = np.empty(points.shape)
    draws[np.ix_(rows, columns)] = np.random.default_rng(0).random(points.shape)
    return points - below + draws * (below + above)


def normal_scores(counts: Ints) -> Floats:
    """The mean of each stretch of a standard bell, cut in proportion to these counts."""
    densities = _bell_densities(int(counts.sum()))[np.r_[0, counts.cumsum()]]
    return np.asarray(-np.diff(densities) * counts.sum() / counts)


@lru_cache(8)
def _bell_densities(stretches: int) -> Floats:
    """At the ends of so many equally likely stretches."""
    cuts = [NormalDist().inv_cdf(each / stretches) for each in range(1, stretches)]
    return np.asarray(np.exp(-(np.r_[np.inf, cuts, np.inf] ** 2) / 2) / np.sqrt(2 * np.pi))


def _rounding_reach(values: Floats, counts: Ints, with_tails: bool) -> Floats:
    """How far below and above each distinct value the numbers that were rounded to it may lie."""
    steps = np.diff(values)
    sides = np.stack([np.r_[steps[0], steps], np.r_[steps, steps[-1]]])
    # On a log scale the step varies, so a repeated value goes by its own neighbours.
    own = np.where(counts > 1, np.minimum(sides, 1.5 * sides.min(axis=0)), 0)
    reach = np.maximum(own, np.quantile(steps, 0.5, method="lower")) / 2
    if with_tails:
        for side, end, inward in ((0, 0, slice(1, None)), (1, -1, slice(-2, None, -1))):
            nearest = values[inward].repeat(counts[inward])[: counts[end]]
            reach[side, end] = max(reach[side, end], np.ptp(nearest))
    return np.asarray(reach)


def gap_between(points: Floats, is_other: Bools, words: Sequence[Floats] = ()) -> Gap:
    """The gap along Fisher's discriminant, cross-validated so that fitting it opens no false gap.

    points: the two clusters' rows × columns, already spread over their rounding.
    words: for each column of categories, rows × one or more words, 1 where the row has the word.
    """
    if is_other[0]:
        is_other = ~is_other
    folds, along = np.empty(len(points), np.int64), np.empty(len(points))
    order = np.argsort(is_other, kind="stable")
    folds[order] = np.arange(len(points)) % _FOLDS
    # A word counts as a vote for one cluster. Votes are spread over a little more than the
    # weightiest one's step: one column of words makes no gap, but several that agree do.
    noise = np.empty(len(points))
    noise[order] = 1.1 * (np.arange(len(points)) * _GOLDEN % 1 - 0.5)
    is_word = np.arange(points.shape[1] + len(words)) >= points.shape[1]
    coded = np.hstack([points[:, :0], *words])
    firsts = np.cumsum([0, *(each.shape[1] for each in words)])[:-1]
    for fold in range(_FOLDS):
        judged = folds == fold
        low, high = ~judged & ~is_other, ~judged & is_other
        votes = coded * (coded[high].mean(axis=0) > coded[low].mean(axis=0))
        values = np.hstack([points, _VOTE * np.add.reduceat(votes, firsts, axis=1)])
        start, end = values[low].mean(axis=0), values[high].mean(axis=0)
        centred = np.vstack([values[low] - start, values[high] - end])
        floor = is_word * len(centred) * _VOTE**2 / 12
        ridge = ((centred**2).sum() + floor.sum()) * (0.01 / len(floor) + 1 / len(centred)) or 1.0
        line = _solved(centred, floor + ridge, end - start)
        step = _VOTE * np.abs(line[is_word]).max(initial=0)
        along[judged] = (values[judged] - start) @ line + step * noise[judged]
        along[judged] /= (end - start) @ line or 1
    gap = gap_along(along[~is_other], along[is_other])
    # Among few rows, a method that seeks gaps finds some that chance has left.
    return gap._replace(depth=gap.depth - _CHANCE_DEPTH / len(points) ** 0.5)


def _solved(rows: Floats, diagonal: Floats, right: Floats) -> Floats:
    """(rowsᵀ rows + diagonal)⁻¹ right; by Woodbury's identity, if the rows are the fewer."""
    if len(rows) >= len(diagonal):
        return np.asarray(np.linalg.solve(rows.T @ rows + np.diag(diagonal), right))
    scaled = rows / diagonal
    weights = np.linalg.solve(scaled @ rows.T + np.eye(len(rows)), scaled @ right)
    return np.asarray(right / diagonal - weights @ scaled)


def gap_along(low: Floats, high: Floats) -> Gap:
    """From two clusters' positions on a line, by the likelihood ratio against an even spread."""
    start, end = np.median(low), np.median(high)
    if end <= start or min(len(low), len(high)) < 2:
        return Gap()
    along = (np.sort(np.r_[low, high]) - start) / (end - start)
    left, right = _VALLEYS[:, :1], _VALLEYS[:, 1:]
    inside = np.searchsorted(along, right) - np.searchsorted(along, left)
    depths, densities = [], []
    for lower, upper in (
        (-_PEAK_REACHES, np.minimum(_PEAK_REACHES, left)),
        (np.maximum(1 - _PEAK_REACHES, right), 1 + _PEAK_REACHES),
    ):
        peak = np.searchsorted(along, upper) - np.searchsorted(along, lower)
        even = np.maximum(peak + inside, 1) / (upper - lower + right - left)
        ratio = peak * np.log(np.maximum(peak, 1) / (even * (upper - lower)))
        ratio += inside * np.log(np.maximum(inside, 1) / (even * (right - left)))
        ratio *= peak > even * (upper - lower)
        depths.append(np.sqrt(2 * ratio.max(axis=1).clip(min=0)))
        densities.append((peak / (upper - lower))[np.arange(len(peak)), ratio.argmax(axis=1)])
    best = np.minimum(*depths).argmax()
    fullness = (inside / (right - left))[best, 0] / max(np.minimum(*densities)[best], 1)
    width = (high.mean() - low.mean()) / (low.std(ddof=1) + high.std(ddof=1) + 1e-12)
    return Gap(float(np.minimum(*depths)[best]), float(fullness), float(width))
