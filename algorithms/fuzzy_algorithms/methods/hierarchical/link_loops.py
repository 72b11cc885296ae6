"""The compiled loops. They take scipy's steps and do its arithmetic, so that ties fall as there.

Clusters have places in the order of their objects, and a join keeps the later place of the two.
`sizes` is 0 at a place that was given up, and `objects` names a member of the cluster at each.
"""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import kernel

GIVEN, CITYBLOCK, EUCLIDEAN, SQUARED = range(4)
SINGLE, COMPLETE, AVERAGE, WARD, WARD_BY_CENTROIDS = range(5)
# What `index` holds: the chain; each object's row; and for each row, its place or else −1, and
# how many joins there had been when its cluster was formed and when it was last brought up to date.
CHAIN, ROW, PLACE, FORMED, UPDATED = range(5)
# Rounding may decide between distances that differ by less than this share.
CLOSE = 1e-11
_TILE = 512
_INFINITY = 0x7FF << 52

# The metric; coordinates × places, or condensed distances as one row; categories × places; objects.
# Coordinates come in fours, which halves the loads and stores.
Source = tuple[int, Floats, Floats, Ints]
# sizes; rows of distances; index; (joins made, the chain's length, rows used); the joins.
State = tuple[Floats, Floats, Ints, Ints, Floats]


@kernel()
def _measure(source: Source, x: int, out: Floats) -> None:
    """The distances from the point at place `x` to those at all places."""
    metric, numbers, categories, objects = source
    if metric == GIVEN:
        count = int(np.sqrt(2.0 * numbers.size)) + 1
        for j in range(len(objects)):
            a, b = (objects[x], objects[j]) if x < j else (objects[j], objects[x])
            out[j] = numbers[0, a * (2 * count - a - 3) // 2 + b - 1]
        return
    mismatches = np.empty(_TILE)
    for start in range(0, len(objects), _TILE):
        # Unsigned indexes need no check for counting from the end, which would bar vectorising.
        at, size = np.uint64(start), np.uint64(min(_TILE, len(objects) - start))
        for k in range(0, len(numbers), 4):
            a, b, c, d = numbers[k, x], numbers[k + 1, x], numbers[k + 2, x], numbers[k + 3, x]
            for j in range(at, at + size):
                e, f = a - numbers[k, j], b - numbers[k + 1, j]
                g, h = c - numbers[k + 2, j], d - numbers[k + 3, j]
                before = out[j] if k else 0.0
                if metric == CITYBLOCK:
                    out[j] = before + abs(e) + abs(f) + abs(g) + abs(h)
                else:
                    out[j] = before + e * e + f * f + g * g + h * h
        for k in range(len(categories)):
            own = categories[k, x]
            for j in range(size):
                mismatches[j] = (mismatches[j] if k else 0.0) + (own != categories[k, at + j])
        for j in range(size if metric != SQUARED else np.uint64(0)):
            total = out[at + j] + (mismatches[j] if len(categories) else 0.0)
            out[at + j] = np.sqrt(total) if metric == EUCLIDEAN else total


@kernel()
def _nearest(row: Floats, sizes: Floats) -> int:
    """The first place in use that has the lowest distance."""
    # Distances order as their bits do, and only a minimum of integers is vectorised.
    lowest, place = _INFINITY, 0
    for start in range(0, len(sizes), _TILE):
        least = lowest
        for j in range(np.uint64(start), np.uint64(min(start + _TILE, len(sizes)))):
            bits: int = np.float64(row[j]).view(np.int64)  # type: ignore[assignment]
            least = min(least, bits if sizes[j] > 0 else _INFINITY)
        if least < lowest:
            lowest, place = least, start
    while sizes[place] == 0 or np.float64(row[place]).view(np.int64) != lowest:
        place += 1
    return place


@kernel()
def _row_of(source: Source, x: int, rows: Floats, index: Ints, done: int, held: int) -> int:
    """Which row has the distances from place `x`, now that they are up to date.

    An object has no row until the chain reaches it. Its distances to clusters formed since then
    are fetched from their rows, so no column is ever written.
    """
    own = index[ROW, source[3][x]]
    if own < 0:
        own = 0
        while index[PLACE, own] >= 0:
            own += 1
        index[ROW, source[3][x]], index[PLACE, own], index[UPDATED, own] = own, x, 0
        _measure(source, x, rows[own])
        rows[own, x] = np.inf
    updated, index[UPDATED, own] = index[UPDATED, own], done
    for other in range(np.uint64(held if updated < done else 0)):
        if index[FORMED, other] > updated:
            rows[own, np.uint64(index[PLACE, other])] = rows[other, x]
    return own


@kernel()
def _combine(linkage: int, row: Floats, other: Floats, x: int, y: int, sizes: Floats) -> None:
    """Lance and Williams's formulas: `row`, which is that of `y`, becomes that of `x` with `y`."""
    a, b, gap = sizes[x], sizes[y], row[x]
    if linkage == COMPLETE:
        for j in range(len(sizes)):
            row[j] = max(row[j], other[j])
    elif linkage == AVERAGE:
        for j in range(len(sizes)):
            row[j] = (a * other[j] + b * row[j]) / (a + b)
    else:
        for j in range(len(sizes)):
            c, t = sizes[j], 1 / (a + b + sizes[j])
            apart = (c + a) * t * other[j] * other[j] + (c + b) * t * row[j] * row[j]
            row[j] = np.sqrt(apart - c * t * gap * gap)


@kernel()
def advance(source: Source, linkage: int, state: State, steps: int) -> bool:
    """Some steps of Prim's algorithm for single linkage, or else of the nearest-neighbour chain.

    Returns whether centroids made a close choice.
    """
    (_, numbers, _, objects), (sizes, rows, index, counts, joins) = source, state
    chain, done, length, held, close = index[CHAIN], counts[0], counts[1], counts[2], False
    while steps > 0 and done < len(joins):
        if length == 0:
            chain[0], length = 0, 1
            while sizes[chain[0]] == 0:
                chain[0] += 1
        x, steps = chain[length - 1], steps - 1
        if linkage == SINGLE:
            row, sizes[x] = rows[0], 0
            _measure(source, x, rows[1])
            for j in range(len(sizes)):
                row[j] = min(row[j], rows[1, j])
            y = chain[0] = _nearest(row, sizes)
            joins[done, 0], joins[done, 1], joins[done, 2] = objects[x], objects[y], row[y]
            done += 1
            continue
        if linkage == WARD_BY_CENTROIDS:
            row, own = rows[0], sizes[x]
            _measure(source, x, row)
            for j in range(len(sizes)):
                row[j] *= 2 * own * sizes[j] / (own + sizes[j])
            row[x] = np.inf
        else:
            line = _row_of(source, x, rows, index, done, held)
            row, held = rows[line], max(held, line + 1)
        y = _nearest(row, sizes)
        if linkage == WARD_BY_CENTROIDS:
            bound, rivals = row[y] * (1 + CLOSE), 0
            for j in range(len(sizes)):
                rivals += (row[j] < bound) & (sizes[j] > 0)
            close |= rivals > 1
        if length == 1 or row[y] < row[chain[length - 2]]:
            chain[length], length = y, length + 1
            continue
        y = chain[length - 2]
        height, x, y = row[y], x if x < y else y, y if x < y else x
        if linkage == WARD_BY_CENTROIDS:
            height, share = np.sqrt(height), sizes[x] / (sizes[x] + sizes[y])
            for k in range(len(numbers)):
                numbers[k, y] += share * (numbers[k, x] - numbers[k, y])
        else:
            freed = _row_of(source, x, rows, index, done, held)
            line = _row_of(source, y, rows, index, done, held)
            _combine(linkage, rows[line], rows[freed], x, y, sizes)
            index[PLACE, freed], index[FORMED, freed] = -1, 0
            index[FORMED, line] = index[UPDATED, line] = done + 1
        joins[done, 0], joins[done, 1], joins[done, 2] = objects[x], objects[y], height
        sizes[x], sizes[y], done, length = 0, sizes[x] + sizes[y], done + 1, 0
        # They are the last two, unless rounding led the chain back to one of its own links.
        while chain[length] != x and chain[length] != y:
            length += 1
    counts[0], counts[1], counts[2] = done, length, held
    return close
