"""How far apart two IFS cells are, for every pair of rows and every attribute.

Each term takes two arrays that broadcast, with μ at index 0 and ν at index 1, and the order λ.
Similarities are written as 1 − S, in a form that keeps its precision near 0.
"""

from collections.abc import Callable, Iterator

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import Monitor

Term = Callable[[Floats, Floats, float], Floats]

_BLOCK_CELLS = 32_000
_BLOCK_ROWS = 1024
TINY = 1e-300


def blocks(a: Floats, b: Floats, monitor: Monitor) -> Iterator[tuple[slice, slice, Floats, Floats]]:
    """All pairs of rows of `a` and `b`, in pieces that fit the processor's cache.

    Yields the rows of each, then their cells, shaped so that a term gives an array of
    attributes × rows of `b` × rows of `a`.
    """
    attributes = a.shape[1]
    a_step = max(1, min(len(a), _BLOCK_ROWS, _BLOCK_CELLS // attributes))
    b_step = max(1, _BLOCK_CELLS // (attributes * a_step))
    b_cells = by_part(b)[:, :, :, None]
    for i in range(0, len(a), a_step):
        a_cells = by_part(a[i : i + a_step])[:, :, None, :]
        for j in range(0, len(b), b_step):
            monitor.report((i + a_cells.shape[3] * j / len(b)) / len(a))
            columns = slice(j, j + b_step)
            yield slice(i, i + a_step), columns, a_cells, b_cells[:, :, columns]


def by_part(rows: Floats) -> Floats:
    # A degree may lie a rounding error outside 0 to 1, which roots and logarithms cannot take.
    return np.ascontiguousarray(rows.T.clip(0, 1))


def hesitation(cells: Floats) -> Floats:
    return (1 - cells[0] - cells[1]).round(15).clip(0)


def _raised(gaps: Floats, order: float) -> Floats:
    """|gaps| to the power `order`, in place."""
    if order == 1:
        return np.abs(gaps, out=gaps)
    np.square(gaps, out=gaps)
    if order == 2:
        return gaps
    # exp and log are quicker than a power, as long as they never meet a 0 or underflow. So the
    # squares are lifted by the least that avoids both, and its power is taken off again.
    lift = np.array([TINY ** min(1, 2 / order)])
    gaps += lift[0]
    for squares in (gaps, lift):
        np.log(squares, out=squares)
        squares *= order / 2
        np.exp(squares, out=squares)
    gaps -= lift[0]
    return gaps


def _relative_entropy(x: Floats, y: Floats) -> Floats:
    """x ln(2x / (x + y)) + y ln(2y / (x + y)), with 0 ln 0 = 0."""
    total = x + y + TINY
    return (x * np.log((2 * x + TINY) / total) + y * np.log((2 * y + TINY) / total)).clip(0)


def vlachos_sergiadis(a: Floats, b: Floats, order: float) -> Floats:
    return _relative_entropy(a[0], b[0]) + _relative_entropy(a[1], b[1])


def szmidt_kacprzyk(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = a - b
    total = _raised(mu + nu, order)
    total += _raised(mu, order)
    total += _raised(nu, order)
    total *= 0.5
    return total


def atanassov(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = _raised(a - b, order)
    return (mu + nu) / 2


def grzegorzewski(a: Floats, b: Floats, order: float) -> Floats:
    return _raised(np.abs(a - b).max(axis=0), order)


def yang_chiclana(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = a - b
    return _raised(np.maximum(np.maximum(np.abs(mu), np.abs(nu)), np.abs(mu + nu)), order)


def wang_xin(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = np.abs(a - b)
    return (mu + nu) / 4 + np.maximum(mu, nu) / 2


def score_gap(a: Floats, b: Floats, order: float) -> Floats:
    return _raised((a[0] - a[1]) / 2 - (b[0] - b[1]) / 2, order)


def membership_gap(a: Floats, b: Floats, order: float) -> Floats:
    return _raised(a[0] - b[0], order)


def non_membership_gap(a: Floats, b: Floats, order: float) -> Floats:
    return _raised(a[1] - b[1], order)


def liang_shi(a: Floats, b: Floats, order: float) -> Floats:
    return _raised(atanassov(a, b, 1), order)


def liang_shi_quartiles(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = a - b
    return _raised((np.abs(3 * mu - nu) + np.abs(mu - 3 * nu)) / 8, order)


def hung_yang_overlap(a: Floats, b: Floats, order: float) -> Floats:
    return np.abs(a - b).sum(axis=0) / (np.maximum(a, b).sum(axis=0) + TINY)


def ye(a: Floats, b: Floats, order: float) -> Floats:
    return np.square(_direction(a) - _direction(b)).sum(axis=0) / 2


def _direction(cells: Floats) -> Floats:
    """Unit vectors. (0, 0) has no direction, so it gets one at right angles to all others."""
    length = np.hypot(*cells)
    return np.stack([*(cells / np.where(length, length, 1)), length == 0])


def song(a: Floats, b: Floats, order: float) -> Floats:
    first, second = (np.sqrt([x[0], 2 * x[1], hesitation(x), 1 - x[1]]) for x in (a, b))
    return np.square(first - second).sum(axis=0) / 4


def chen_cheng_lan(a: Floats, b: Floats, order: float) -> Floats:
    mu, nu = a - b
    unsure = (hesitation(a) + hesitation(b)) / 2
    return (np.abs(2 * mu - nu) * (1 - unsure) + np.abs(2 * nu - mu) * unsure) / 3
