"""The loops over all pairs of objects. They share a file because they call one another.

`columns` is attributes × (μ, ν) × objects, so that inner loops run along memory. A level is a
degree in units of its last decimal, and a pair's gap is the level of 1 − S: low is good for both.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.kernels import kernel

Levels = NDArray[np.int32]

PAPER, ZHANG, WANG_XU, VIATTCHENIN, FENG, WANG_IMPLICATION, LI, KACPRZYK = range(8)
NEVER = 2**31 - 1
_TILE = 512


@kernel()
def _compare(
    formula: int,
    point: Floats,
    columns: Floats,
    weights: Floats,
    start: int,
    stop: int,
    out: Floats,
) -> None:
    """S into out[0] and D into out[1], of `point` against objects `start` to `stop`."""
    count = stop - start
    far, apart, mu_total, nu_total = out[0], out[1], out[2], out[3]
    for j in range(count):
        far[j], apart[j] = 0.0, 1.0 if formula == ZHANG else 0.0
    if formula == LI:
        for j in range(count):
            mu_total[j] = nu_total[j] = 0.0
    for k in range(len(weights)):
        mu, nu, weight = point[k, 0], point[k, 1], weights[k]
        mus, nus, half = columns[k, 0, start:stop], columns[k, 1, start:stop], weight / 2
        # With m = Δμ and n = Δν, Δπ is −(m + n).
        if formula == PAPER:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] += half * (abs(m) + abs(n) + abs(m + n))
                apart[j] += half * (abs(m) + abs(n))
        elif formula == ZHANG:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                squares = (m * m + n * n + (m + n) * (m + n)) * (1 / 3)
                far[j], apart[j] = max(far[j], squares), min(apart[j], squares)
        elif formula == WANG_XU:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] += weight * (abs(n) + abs(m + n))
                apart[j] += weight * abs(n)
        elif formula == VIATTCHENIN:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] += weight * max(abs(n), abs(m + n))
                apart[j] += weight * abs(n)
        elif formula == FENG:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] += weight * math.sqrt(m * m + n * n)
        elif formula == WANG_IMPLICATION:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] = max(far[j], max(abs(m), abs(n)))
                apart[j] = max(apart[j], min(abs(m), abs(n)) if m * n < 0 else 0.0)
        elif formula == LI:
            # 1 − Σ min / Σ max is Σ |Δ| / Σ max.
            for j in range(count):
                far[j] += weight * abs(mu - mus[j])
                mu_total[j] += weight * max(mu, mus[j])
            for j in range(count):
                apart[j] += weight * abs(nu - nus[j])
                nu_total[j] += weight * (1 - min(nu, nus[j]))
        else:
            for j in range(count):
                m, n = mu - mus[j], nu - nus[j]
                far[j] += half * math.sqrt(n * n + (m + n) * (m + n))
                apart[j] += half * abs(n)
    if formula == ZHANG:
        for j in range(count):
            far[j], apart[j] = math.sqrt(far[j]), math.sqrt(apart[j])
    elif formula == LI:
        for j in range(count):
            m = far[j] / mu_total[j] if mu_total[j] > 0 else 0.0
            n = apart[j] / nu_total[j] if nu_total[j] > 0 else 0.0
            far[j], apart[j] = max(m, n), min(m, n)
    for j in range(count):
        far[j], apart[j] = max(1 - far[j], 0.0), min(apart[j], 1.0)


@kernel()
def compare_all(formula: int, points: Floats, columns: Floats, weights: Floats) -> Floats:
    """(S, D) × points × objects, unrounded."""
    count = columns.shape[2]
    degrees, out = np.empty((2, len(points), count)), np.empty((4, _TILE))
    for start in range(0, count, _TILE):
        stop = min(start + _TILE, count)
        for i in range(len(points)):
            _compare(formula, points[i], columns, weights, start, stop, out)
            for j in range(stop - start):
                degrees[0, i, start + j], degrees[1, i, start + j] = out[0, j], out[1, j]
    return degrees


@kernel()
def _level(degree: float, scale: int) -> np.int32:
    # The nudge sends degrees that are equal but for their last bit the same way.
    return np.int32((degree + 1e-12) * scale + 0.5)


@kernel()
def to_levels(degrees: Floats, scale: int) -> Levels:
    levels = np.empty(len(degrees), np.int32)
    for j in range(len(degrees)):
        levels[j] = _level(degrees[j], scale)
    return levels


@kernel()
def grow_tree(
    formula: int, columns: Floats, weights: Floats, scale: int, tree: Ints, first: int, last: int
) -> None:
    """Steps `first` to `last` of Prim's algorithm, which sorts `columns` and `tree` as it goes.

    tree: (object, its parent's position, gap << 32 | D of that link) × positions.
    """
    count, out, point = columns.shape[2], np.empty((4, _TILE)), np.empty((len(weights), 2))
    for step in range(first, last):
        for k in range(len(weights)):
            point[k, 0], point[k, 1] = columns[k, 0, step], columns[k, 1, step]
        lowest, chosen = np.int64(1 << 62), 0
        for start in range(step + 1, count, _TILE):
            stop = min(start + _TILE, count)
            _compare(formula, point, columns, weights, start, stop, out)
            parents, keys, least = tree[1, start:stop], tree[2, start:stop], lowest
            for j in range(stop - start):
                gap = np.int64(scale - _level(out[0, j], scale))
                key, old = gap << 32 | np.int64(_level(out[1, j], scale)), keys[j]
                if key < old:
                    parents[j], keys[j] = step, key
                least = min(least, min(key, old))
            if least < lowest:
                lowest, chosen = least, start
        while tree[2, chosen] != lowest:
            chosen += 1
        for k in range(3):
            tree[k, step + 1], tree[k, chosen] = tree[k, chosen], tree[k, step + 1]
        for k in range(len(weights)):
            for part in range(2):
                line = columns[k, part]
                line[step + 1], line[chosen] = line[chosen], line[step + 1]


@kernel()
def _top(forest: Levels, node: int, level: int) -> int:
    """The root of `node`'s cluster at β = `level`. See `mark_needed` for `forest`."""
    while forest[node, 1] <= level:
        node = forest[node, 0]
    return node


@kernel()
def mark_needed(pairs: Levels, forest: Levels, rank: Ints, needed: Bools) -> None:
    """Add `pairs` (first, second, gap, D), best gap first, and mark those that change anything.

    forest: objects × (parent, level), with the same clusters at every β as the pairs so far.
    Parents outrank their children and ranks are random, which keeps it shallow.
    """
    for index in range(len(pairs)):
        lower, upper, level = pairs[index, 0], pairs[index, 1], pairs[index, 3]
        while level != NEVER:
            lower, upper = _top(forest, lower, level), _top(forest, upper, level)
            if lower == upper:
                break
            needed[index] = True
            if rank[lower] > rank[upper]:
                lower, upper = upper, lower
            # The link that this one displaces is put back higher up.
            parent, displaced = forest[lower, 0], forest[lower, 1]
            forest[lower, 0], forest[lower, 1] = upper, level
            lower, level = parent, displaced


@kernel()
def copy_with_roots(forest: Levels, best_first: Ints, copy: Levels) -> None:
    """copy: objects × (parent, level, root, the highest level on the way to that root)."""
    for node in best_first:
        parent, level = forest[node, 0], forest[node, 1]
        copy[node, 0], copy[node, 1], copy[node, 2], copy[node, 3] = parent, level, node, 0
        if level != NEVER:
            copy[node, 2], copy[node, 3] = copy[parent, 2], max(level, copy[parent, 3])


@kernel()
def find_candidates(
    formula: int,
    columns: Floats,
    weights: Floats,
    scale: int,
    tree: Levels,
    forests: Levels,
    forest_of: NDArray[np.int8],
    shift: int,
    rows: Ints,
    found: Levels,
) -> int:
    """Write to `found` the pairs of `rows` with earlier objects that no known path makes needless.

    tree: Prim's, as positions × (position, parent, gap, D). No pair has a better gap than its
    path there, so only D is compared. forests[forest_of[gap >> shift]] has no worse gaps either.
    """
    out, point, total = np.empty((4, _TILE)), np.empty((len(weights), 2)), 0
    worst, levels = np.empty(len(tree), np.int32), np.empty(_TILE, np.int32)
    parents, heights = np.empty(len(tree), np.uint32), np.empty(len(tree), np.int32)
    for j in range(len(tree)):
        parents[j], heights[j] = tree[j, 1], tree[j, 3]
    for row in rows:
        # The row's ancestors become their own parents for one sweep of the worst D on each path.
        node, height = row, 0
        while node:
            node, height = tree[node, 1], max(height, tree[node, 3])
            parents[node], heights[node], worst[node] = node, 0, height
        for j in range(row):
            worst[j] = max(worst[parents[j]], heights[j])
        node = row
        while node:
            node = tree[node, 1]
            parents[node], heights[node] = tree[node, 1], tree[node, 3]

        for k in range(len(weights)):
            point[k, 0], point[k, 1] = columns[k, 0, row], columns[k, 1, row]
        for start in range(0, row, _TILE):
            stop = min(start + _TILE, row)
            _compare(formula, point, columns, weights, start, stop, out)
            bounds, hopeful = worst[start:stop], 0
            for j in range(stop - start):
                levels[j] = _level(out[1, j], scale)
                hopeful += levels[j] < bounds[j]
            for j in range(stop - start if hopeful else 0):
                other, level = start + j, levels[j]
                if level >= bounds[j]:
                    continue
                gap = scale - _level(out[0, j], scale)
                at = forest_of[gap >> shift]
                # A view of one forest costs more than these look-ups, so it is taken last.
                if at >= 0 and forests[at, row, 2] == forests[at, other, 2]:
                    if level >= max(forests[at, row, 3], forests[at, other, 3]):
                        continue
                    forest = forests[at]
                    if _top(forest, row, level) == _top(forest, other, level):
                        continue
                found[total, 0], found[total, 1] = row, other
                found[total, 2], found[total, 3] = gap, level
                total += 1
    return total
