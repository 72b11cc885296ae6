"""The loops over all pairs of objects. They share a file because they call one another.

`columns` is attributes × features × objects, so that inner loops run along memory. A level is a
degree in units of its last decimal, and a pair's gap is the level of 1 − S: low is good for both.

A formula arrives as `code`, rows of (operation, target, x, y, z) on rows of `registers`. Each
operation runs over a tile of objects, so that choosing it costs little and the loop is vectorised.
A new formula therefore needs no compiling. `formulas.pair_code` writes the code.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.kernels import kernel
from fuzzy_algorithms.measures.formulas.operations import SAME, SLACK

Levels = NDArray[np.int32]
Code = NDArray[np.uint32]

FIRST, SECOND, DIFFERENCE, GAP, PRODUCT, COPY, NEXT = range(7)
MEAN, MEAN_OF_ABS, SUM, LOWEST, HIGHEST = range(7, 12)
ADD, ADD_ABS, SUBTRACT, MULTIPLY, DIVIDE, POWER, MIN, MAX, BELOW, IF = range(12, 22)
ABS, SQRT, EXP, LN, SIN, COS, ACOS, ATAN, PAPER = range(22, 31)
# What `_compare` found, if not the place of a pair that has no value.
IN_RANGE, CLIPPED = -1, -2
NEVER = 2**31 - 1
TILE = 384
_ROUNDING = 1e-9

_LN2, _LN2_HIGH = math.log(2), 0.693145751953125
_LN2_LOW, _REST_OF_PI = 1.42860682030941723212e-6, math.sin(math.pi)
_BITS_OF_ROOT_HALF = int(np.float64(0.5**0.5).view(np.int64))
# The highest term first.
_EXP_SERIES = np.array([1 / math.factorial(k) for k in range(13, -1, -1)])
_LN_SERIES = np.array([2 / k for k in range(19, 0, -2)])
_SINE_SERIES = np.array([(-1) ** (k // 2) / math.factorial(k) for k in range(21, 0, -2)])


@kernel()
def _compare(
    code: Code, point: Floats, columns: Floats, weights: Floats, start: int, stop: int, r: Floats
) -> int:
    """S into r[0] and D into r[1], of `point` against objects `start` to `stop`.

    The last row of `code` names the registers that hold 1 − S and D.
    """
    # Unsigned indexes need no check for counting from the end, which would bar vectorising.
    count, at, k, line = np.uint64(stop - start), np.uint64(start), np.uint64(0), np.int64(0)
    while line < len(code) - 1:
        op, t, x, y, z = code[line, 0], code[line, 1], code[line, 2], code[line, 3], code[line, 4]
        line, weight = line + 1, weights[k]
        if op == NEXT:
            k += np.uint64(1)
            if k == len(weights):
                k = np.uint64(0)
            else:
                line = np.int64(x)
        elif op == PAPER:
            # Two attributes to a pass; an odd one out is paired with itself, at no weight.
            for a in range(0, len(weights), 2):
                b = min(a + 1, len(weights) - 1)
                mu, nu, half = point[a, 0], point[a, 1], weights[a] / 2
                mu_b, nu_b, half_b = point[b, 0], point[b, 1], (b - a) * weights[b] / 2
                for j in range(count):
                    m, n = mu - columns[a, 0, at + j], nu - columns[a, 1, at + j]
                    p, q = mu_b - columns[b, 0, at + j], nu_b - columns[b, 1, at + j]
                    one, two = abs(m) + abs(n), abs(p) + abs(q)
                    far = (r[2, j] if a else 0.0) + half * (one + abs(m + n))
                    r[2, j] = far + half_b * (two + abs(p + q))
                    r[3, j] = (r[3, j] if a else 0.0) + half * one + half_b * two
        elif op == FIRST:
            own = point[k, x]
            for j in range(count):
                r[t, j] = own
        elif op == SECOND:
            for j in range(count):
                r[t, j] = columns[k, x, at + j]
        elif op == DIFFERENCE:
            own = point[k, x]
            for j in range(count):
                r[t, j] = own - columns[k, y, at + j]
        elif op == GAP:
            own = point[k, x]
            for j in range(count):
                r[t, j] = abs(own - columns[k, y, at + j])
        elif op == PRODUCT:
            own = point[k, x]
            for j in range(count):
                r[t, j] = own * columns[k, y, at + j]
        elif op == COPY:
            for j in range(count):
                r[t, j] = r[x, j]
        elif op == MEAN:
            for j in range(count):
                r[t, j] += weight * r[x, j]
        elif op == MEAN_OF_ABS:
            for j in range(count):
                r[t, j] += weight * abs(r[x, j])
        elif op == SUM:
            for j in range(count):
                r[t, j] += r[x, j]
        elif op == LOWEST:
            for j in range(count):
                r[t, j] = np.minimum(r[t, j], r[x, j])
        elif op == HIGHEST:
            for j in range(count):
                r[t, j] = np.maximum(r[t, j], r[x, j])
        elif op == ADD:
            for j in range(count):
                r[t, j] = r[x, j] + r[y, j]
        elif op == ADD_ABS:
            for j in range(count):
                r[t, j] = abs(r[x, j]) + abs(r[y, j])
        elif op == SUBTRACT:
            for j in range(count):
                r[t, j] = r[x, j] - r[y, j]
        elif op == MULTIPLY:
            for j in range(count):
                r[t, j] = r[x, j] * r[y, j]
        elif op == DIVIDE:
            for j in range(count):
                r[t, j] = r[x, j] / (r[y, j] if r[y, j] else np.nan)
        elif op == MIN:
            for j in range(count):
                r[t, j] = np.minimum(r[x, j], r[y, j])
        elif op == MAX:
            for j in range(count):
                r[t, j] = np.maximum(r[x, j], r[y, j])
        elif op == BELOW:
            for j in range(count):
                lead = r[y, j] - r[x, j] - SAME * abs(r[x, j])
                r[t, j] = 1.0 if lead > 0 else 0.0 if lead <= 0 else np.nan
        elif op == IF:
            for j in range(count):
                test, yes, no = r[x, j], r[y, j], r[z, j]
                r[t, j] = no if test == 0 else yes if test == test else np.nan
        elif op == ABS:
            for j in range(count):
                r[t, j] = abs(r[x, j])
        elif op == SQRT:
            for j in range(count):
                r[t, j] = np.sqrt(_clamped(r[x, j]))
        elif op == POWER:
            for j in range(count):
                r[t, j] = r[y, j] * _ln(abs(r[x, j]))
            for j in range(count):
                r[t, j] = _exp(r[t, j])
            for j in range(count):
                r[t, j] = _power(_clamped(r[x, j]), r[y, j], r[t, j])
        elif op == EXP:
            for j in range(count):
                r[t, j] = _exp(r[x, j])
        elif op == LN:
            for j in range(count):
                r[t, j] = _ln(r[x, j])
        elif op == SIN:
            for j in range(count):
                r[t, j] = _sine(r[x, j], 0.0)
        elif op == COS:
            for j in range(count):
                r[t, j] = _sine(r[x, j], 0.5)
        elif op == ACOS:
            for j in range(count):
                inside = abs(r[x, j]) < 1 + SLACK
                r[t, j] = np.arccos(min(max(r[x, j], -1.0), 1.0)) if inside else np.nan
        elif op == ATAN:
            for j in range(count):
                r[t, j] = np.arctan(r[x, j])
    x, y, outside = code[line, 2], code[line, 3], 0
    for j in range(count):
        far, apart = r[x, j], r[y, j]
        r[0, j], r[1, j] = min(max(1 - far, 0.0), 1.0), min(max(apart, 0.0), 1.0)
        outside += not abs(1 - far - r[0, j]) + abs(apart - r[1, j]) <= _ROUNDING
    for place in range(stop - start if outside else 0):
        if not math.isfinite(r[x, place] + r[y, place]):
            return place
    return CLIPPED if outside else IN_RANGE


@kernel()
def _clamped(value: float) -> float:
    return 0.0 if (value < 0) & (value > -SLACK) else value


# The C library takes its functions one value at a time. These series are vectorised with the loop
# that calls them, which is several times quicker, and they agree with it to 15 digits or so.


@kernel("contract")
def _exp(x: float) -> float:
    twos = np.rint(min(max(x, -708.0), 709.0) * (1 / _LN2))
    rest, total = x - twos * _LN2_HIGH - twos * _LN2_LOW, 0.0
    for term in _EXP_SERIES:
        total = total * rest + term
    power_of_two = np.int64((np.int64(np.int32(twos)) + 1023) << 52).view(np.float64)
    return 0.0 if x < -708 else np.inf if x > 709 else total * power_of_two


@kernel("contract")
def _ln(x: float) -> float:
    # x is a power of two times a rest from √½ to √2, whose logarithm is 2 artanh of this ratio.
    bits = np.float64(x).view(np.int64)
    twos = (bits - _BITS_OF_ROOT_HALF) >> 52
    rest = np.int64(bits - (twos << 52)).view(np.float64)
    ratio, total = (rest - 1) / (rest + 1), 0.0
    for term in _LN_SERIES:
        total = total * (ratio * ratio) + term
    return (
        np.int32(twos) * _LN2 + total * ratio if (x > 0) & (x < np.inf) else x if x > 0 else np.nan
    )


@kernel("contract")
def _power(base: float, power: float, size: float) -> float:
    """`size` is |base| to that power. One loop for all three would be too long to vectorise."""
    if_zero = 0.0 if power > 0 else 1.0 if power == 0 else np.nan
    sign = 1.0 if np.rint(power / 2) == power / 2 else -1.0 if np.rint(power) == power else np.nan
    return if_zero if base == 0 else sign * size if base < 0 else size


@kernel("contract")
def _sine(x: float, shift: float) -> float:
    """sin(x + shift π)"""
    turns = np.rint(x * (1 / np.pi) + shift)
    rest, total = x - (turns - shift) * np.pi - (turns - shift) * _REST_OF_PI, 0.0
    for term in _SINE_SERIES:
        total = total * (rest * rest) + term
    return total * (rest if np.rint(turns / 2) == turns / 2 else -rest)


@kernel()
def _take(columns: Floats, place: int, point: Floats) -> None:
    for k in range(columns.shape[0]):
        for feature in range(columns.shape[1]):
            point[k, feature] = columns[k, feature, place]


@kernel()
def compare_across(code: Code, out: Floats, columns: Floats, weights: Floats, gaps: Floats) -> None:
    """Fill `gaps` with 1 − S. Its columns are the first objects, and its rows those that follow."""
    point, count = np.empty(columns.shape[:2]), gaps.shape[1]
    for row in range(len(gaps)):
        _take(columns, count + row, point)
        for start in range(0, count, TILE):
            stop = min(start + TILE, count)
            _compare(code, point, columns, weights, start, stop, out)
            line = gaps[row, start:stop]
            for j in range(stop - start):
                line[j] = 1 - out[0, j]


@kernel()
def _level(degree: float, scale: int) -> np.int32:
    """As `pair_filter.rounded`."""
    return np.int32((degree + 1e-12) * scale + 0.5)


@kernel()
def grow_tree(
    code: Code,
    out: Floats,
    columns: Floats,
    weights: Floats,
    scale: int,
    tree: Ints,
    first: int,
    last: int,
) -> tuple[int, int]:
    """Steps `first` to `last` of Prim's algorithm, which sorts `columns` and `tree` as it goes.

    tree: (object, its parent's position, gap << 32 | D of that link) × positions.
    Returns two objects whose pair has no value, or else IN_RANGE or CLIPPED twice.
    """
    count, point, found = tree.shape[1], np.empty(columns.shape[:2]), IN_RANGE
    for step in range(first, last):
        _take(columns, step, point)
        lowest, chosen = np.int64(1 << 62), 0
        for edge in range((step + 1) // TILE * TILE, count, TILE):
            start, stop = max(edge, step + 1), min(edge + TILE, count)
            place = _compare(code, point, columns, weights, start, stop, out)
            if place >= 0:
                return tree[0, step], tree[0, start + place]
            found = min(found, place)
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
            for feature in range(columns.shape[1]):
                line = columns[k, feature]
                line[step + 1], line[chosen] = line[chosen], line[step + 1]
    return found, found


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
    code: Code,
    out: Floats,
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
    point, total = np.empty(columns.shape[:2]), 0
    worst, levels = np.empty(len(tree), np.int32), np.empty(TILE, np.int32)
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

        _take(columns, row, point)
        for start in range(0, row, TILE):
            stop = min(start + TILE, row)
            _compare(code, point, columns, weights, start, stop, out)
            bounds, candidates = worst[start:stop], 0
            for j in range(stop - start):
                levels[j] = _level(out[1, j], scale)
                candidates += levels[j] < bounds[j]
            for j in range(stop - start if candidates else 0):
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
