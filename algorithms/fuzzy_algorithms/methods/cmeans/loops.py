"""The compiled loops. Objects run along the last axis, so that every inner loop vectorises."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.kernels import kernel

# Objects worked on at a time: few enough for their distances to stay in the processor's cache.
BLOCK = 256
# What `sweep` adds up for each cluster, after the weighted coordinates.
WEIGHT, SCATTER, PENALTY = -3, -2, -1
# The rough method keeps its lower approximations apart; all else is weighted.
WEIGHTED, LOWER = 0, 1

_ROOT_HALF_BITS = 0x3FE6A09E667F3BCD
_LOG2_SERIES = tuple(2 / math.log(2) / odd for odd in range(19, 0, -2))
_EXP2_SERIES = tuple(math.log(2) ** n / math.factorial(n) for n in range(12, -1, -1))


@kernel("contract")
def power(values: Floats, size: int, exponent: float) -> None:
    """Raise the first `size` values, none negative, to `exponent`, within 2^±300 or else 0.

    The library's pow takes one number at a time and would cost more than all the rest of a sweep.
    """
    if exponent == 2:
        for k in range(size):
            values[k] *= values[k]
    elif exponent != 1:
        for k in range(size):
            bits = np.float64(values[k]).view(np.int64)
            octave = (bits - _ROOT_HALF_BITS) >> 52
            near_one = np.int64(bits - (octave << 52)).view(np.float64)
            ratio = (near_one - 1) / (near_one + 1)
            series = 0.0
            for term in range(len(_LOG2_SERIES)):
                series = series * (ratio * ratio) + _LOG2_SERIES[term]
            logarithm = exponent * (np.int32(octave) + ratio * series)
            values[k] = logarithm if values[k] > 0 else -300.0
        for k in range(size):
            log2 = values[k] if values[k] > -300 else -300.0
            log2 = log2 if log2 < 300 else 300.0
            whole = np.rint(log2)
            series = 0.0
            for term in range(len(_EXP2_SERIES)):
                series = series * (log2 - whole) + _EXP2_SERIES[term]
            scale = np.int64((np.int64(np.int32(whole)) + 1023) << 52).view(np.float64)
            values[k] = series * scale if log2 > -300 else 0.0


@power.when_interpreted
def _library_power(values: Floats, size: int, exponent: float) -> None:
    if exponent in (1, 2):
        values[:size] **= exponent
    else:
        raised = np.power(values[:size], exponent, np.zeros(size), where=values[:size] > 0)
        values[:size] = np.where(raised > 2.0**-300, np.minimum(raised, 2.0**300), 0)


@kernel("contract")
def distances(points: Floats, start: int, size: int, centers: Floats, out: Floats) -> None:
    """out[i, k]: the squared distance from centre i to object `start` + k."""
    for i in range(len(centers)):
        # Two coordinates to a pass; an odd one out is paired with itself, at no weight.
        for j in range(0, len(points), 2):
            other = min(j + 1, len(points) - 1)
            one, two = points[j, start : start + size], points[other, start : start + size]
            a, b, weight = centers[i, j], centers[i, other], float(other - j)
            for k in range(size):
                total = (out[i, k] if j else 0.0) + (one[k] - a) * (one[k] - a)
                out[i, k] = total + weight * (two[k] - b) * (two[k] - b)


@distances.when_interpreted
def _library_distances(points: Floats, start: int, size: int, centers: Floats, out: Floats) -> None:
    offsets = points[:, start : start + size] - centers[:, :, None]
    out[: len(centers), :size] = np.square(offsets).sum(axis=1)


@kernel("contract")
def _share(d2: Floats, size: int, m: float, u: Floats, weights: Floats, spare: Floats) -> None:
    """Memberships u and weights u^m.

    With r = nearest/d² and S = Σ r^(1/(m−1)), u^m is u r / S^(m−1): half as many powers.
    """
    nearest, total = spare[0], spare[1]
    for k in range(size):
        nearest[k], total[k] = np.inf, 0.0
    for i in range(len(d2)):
        for k in range(size):
            nearest[k] = d2[i, k] if d2[i, k] < nearest[k] else nearest[k]
    for i in range(len(d2)):
        for k in range(size):
            ratio = nearest[k] / d2[i, k] if d2[i, k] > nearest[k] else 1.0
            u[i, k], weights[i, k] = ratio, ratio
        power(u[i], size, 1 / (m - 1))
        for k in range(size):
            total[k] += u[i, k]
    for k in range(size):
        total[k] = nearest[k] = 1 / total[k]
    power(nearest, size, m - 1)
    for i in range(len(d2)):
        for k in range(size):
            u[i, k] *= total[k]
        for k in range(size):
            weights[i, k] *= u[i, k] * nearest[k]


@kernel("contract")
def _typify(
    d2: Floats,
    size: int,
    rule: Floats,
    gamma: float,
    t: Floats,
    weights: Floats,
    penalties: Floats,
) -> None:
    """One cluster's typicalities t; its weights become a u^m + b t^η, its penalties (1 − t)^η."""
    a, b, eta = rule[1], rule[2], rule[3]
    for k in range(size):
        t[k] = d2[k] * (b / gamma)
    power(t, size, 1 / (eta - 1))
    for k in range(size):
        t[k] = penalties[k] = 1 / (1 + t[k])
    power(penalties, size, eta)
    for k in range(size):
        weights[k] = a * weights[k] + b * penalties[k]
        penalties[k] = 1 - t[k]
    power(penalties, size, eta)


@kernel()
def _rank(u: Floats, t: Floats, size: int, rule: Floats, ranks: Floats) -> None:
    """Rows of `ranks`: the best cluster, the second (−1 if far behind), and their two scores."""
    a, b, threshold = rule[1], rule[2], rule[4]
    best, second, high, next_high = ranks[0], ranks[1], ranks[2], ranks[3]
    for k in range(size):
        high[k] = next_high[k] = best[k] = -1.0
    for i in range(len(u)):
        for k in range(size):
            score, top, runner_up = a * u[i, k] + b * t[i, k], high[k], next_high[k]
            leader, follower = best[k], second[k]
            follower = float(i) if score > runner_up else follower
            runner_up = score if score > runner_up else runner_up
            second[k] = leader if score > top else follower
            next_high[k] = top if score > top else runner_up
            best[k] = float(i) if score > top else leader
            high[k] = score if score > top else top
    for k in range(size):
        second[k] = -1.0 if high[k] - next_high[k] > threshold * (a + b) else second[k]


@kernel()
def _highest(t: Floats, size: int, out: Floats) -> None:
    for k in range(size):
        out[k] = 0.0
    for i in range(len(t)):
        for k in range(size):
            out[k] = t[i, k] if t[i, k] > out[k] else out[k]


@kernel("contract", "reassoc")
def _add(points: Floats, start: int, size: int, weights: Floats, d2: Floats, sums: Floats) -> None:
    for j in range(len(points)):
        row, total = points[j, start : start + size], 0.0
        for k in range(size):
            total += weights[k] * row[k]
        sums[j] += total
    total, scatter = 0.0, 0.0
    for k in range(size):
        total += weights[k]
        scatter += weights[k] * d2[k]
    sums[WEIGHT] += total
    sums[SCATTER] += scatter


@kernel("contract", "reassoc")
def sweep(
    points: Floats,
    centers: Floats,
    rule: Floats,
    gammas: Floats,
    chunk: int,
    first_task: int,
    last_task: int,
    sums: Floats,
    memberships: Floats,
    typicalities: Floats,
    boundary: Bools,
) -> None:
    """One iteration's sums, in a single pass. A task is one chunk of objects in one run.

    points: coordinates × objects. centers: runs × clusters × coordinates.
    rule: m, a, b, η, δ (< 0 for no rough regions), the outlier level, whether an outlier can be
    a sure member, and the lower approximation's weight.
    gammas: empty for no typicalities.
    sums: runs × chunks × regions × clusters × (coordinates + 3), added to.
    The last three are filled per object, unless they are empty.
    """
    count, chunks = centers.shape[1], sums.shape[1]
    # Rows that start on lines of the processor's cache are read and written sooner.
    memory = np.empty(5 * (count + 4) * (BLOCK + 8) + 8)
    skip = -np.int64(memory.ctypes.data) % 64 // 8
    rows = memory[skip : skip + len(memory) - 8].reshape(5, count + 4, BLOCK + 8)
    d2, u, t, weights = rows[0, :count], rows[1, :count], rows[2, :count], rows[3, :count]
    penalties, spare = rows[4, :count], rows[4, count:]
    best, second, lower, typicality = spare[0], spare[1], spare[2], spare[3]
    rough = rule[4] >= 0
    for task in range(first_task, last_task):
        run, part = task // chunks, task % chunks
        stop = min((part + 1) * chunk, points.shape[1])
        for start in range(part * chunk, stop, BLOCK):
            size = min(BLOCK, stop - start)
            distances(points, start, size, centers[run], d2)
            _share(d2, size, rule[0], u, weights, spare)
            for i in range(len(gammas)):
                _typify(d2[i], size, rule, gammas[i], t[i], weights[i], penalties[i])
            if rough:
                _rank(u, t, size, rule, spare)
                _highest(t, size, typicality)
                for k in range(0 if rule[6] else size):
                    if typicality[k] < rule[5] and second[k] < 0:
                        second[k] = best[k]
            for i in range(count):
                if rough:
                    for k in range(size):
                        shared = (second[k] >= 0) & ((best[k] == i) | (second[k] == i))
                        # Or a boundary of nothing but outliers would pull with its full share.
                        shared &= typicality[k] >= rule[5]
                        weights[i, k] *= 1.0 if shared else 0.0
                        penalties[i, k] *= 1.0 if shared else 0.0
                    for k in range(size):
                        lower[k] = 1.0 if (second[k] < 0) & (best[k] == i) else 0.0
                    _add(points, start, size, lower, d2[i], sums[run, part, LOWER, i])
                _add(points, start, size, weights[i], d2[i], sums[run, part, WEIGHTED, i])
                if len(gammas):
                    penalty = 0.0
                    for k in range(size):
                        penalty += penalties[i, k]
                    sums[run, part, WEIGHTED, i, PENALTY] += gammas[i] * penalty
            for k in range(size if len(memberships) else 0):
                certain = rough and second[k] < 0
                boundary[start + k] = rough and not certain
                for i in range(count):
                    whole = 1.0 if best[k] == i else 0.0
                    memberships[start + k, i] = whole if certain else u[i, k]
                    if len(gammas):
                        typicalities[start + k, i] = whole if certain else t[i, k]


@kernel()
def move(sums: Floats, rule: Floats, centers: Floats, objectives: Floats, spreads: Floats) -> None:
    """Move each run's `centers` to where its `sums` put them. One with no weight stays."""
    runs, regions, count, _ = sums.shape
    for run in range(runs):
        objective = all_scatter = all_weight = 0.0
        for i in range(count):
            filled = 0
            for region in range(regions):
                filled += sums[run, region, i, WEIGHT] > 0
            for j in range(centers.shape[2] if filled else 0):
                centers[run, i, j] = 0.0
            for region in range(regions):
                own = sums[run, region, i]
                share = 1.0 if own[WEIGHT] > 0 else 0.0
                if filled == 2:
                    share = rule[7] if region == LOWER else 1 - rule[7]
                for j in range(centers.shape[2]):
                    centers[run, i, j] += share * (own[j] / max(own[WEIGHT], 1e-300))
                cost = (own[SCATTER] + own[PENALTY]) * (rule[1] + rule[2] if region == LOWER else 1)
                objective += cost * share if regions == 2 else cost
                all_scatter += own[SCATTER]
                all_weight += own[WEIGHT]
        objectives[run], spreads[run] = objective, all_scatter / max(all_weight, 1e-300)


@kernel("contract", "reassoc")
def add_distances(points: Floats, first: int, last: int, ends: Ints, totals: Floats) -> None:
    """Measure the objects from `first` to `last` against all that follow them.

    The objects are in order of cluster, and `ends` closes each. totals: clusters × objects.
    """
    own, point, gaps = 0, np.empty((1, len(points))), np.empty((1, points.shape[1]))
    for one in range(first, last):
        while ends[own] <= one:
            own += 1
        for j in range(len(points)):
            point[0, j] = points[j, one]
        start = one + 1
        for cluster in range(own, len(ends)):
            size, total = ends[cluster] - start, 0.0
            distances(points, start, size, point, gaps)
            theirs = totals[own, start:]
            for k in range(size):
                gap = np.sqrt(gaps[0, k])
                theirs[k] += gap
                total += gap
            totals[cluster, one] += total
            start += size
