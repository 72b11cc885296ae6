"""Finding the few pairs that matter among all pairs, without ever holding the matrix.

Invariant: at every α and β, the pairs that are kept join the same clusters as all the pairs seen
so far. A pair is dropped only if a path of kept pairs joins its ends, each with at least its S and
at most its D: any thresholds that pass the pair then pass that whole path too.

    pair   S     D
    A–B    0.9   0.1
    B–C    0.8   0.2
    A–C    0.7   0.3    dropped: A–B–C is as good in both
    A–C    0.7   0.15   kept instead: at α = 0.7 and β = 0.15, only this pair brings C in

So a spanning tree on S is not enough, but little more is needed. `filter_pairs` starts with that
tree, tests every other pair against the paths that it knows (`find_candidates`, which may let
needless pairs through), and now and then keeps exactly the needed ones (`mark_needed`).

Pairs are rows of (first, second, gap, D); `pair_loops` says what gaps and levels are.
"""

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import in_threads
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.measures import pair_loops
from fuzzy_algorithms.measures.pair_loops import NEVER, Levels
from fuzzy_algorithms.measures.relations import Relation, as_columns

_STAGE = "Comparing objects"
_CELLS_PER_CALL = 4_000_000
_PAIRS_PER_CALL = 600_000
_PAIRS_PER_MARKING = 100_000
_WAITING_PER_OBJECT = 16
# More would stop more pairs, but no longer fit the processor's cache.
_FORESTS = 16
# Fixed, so that which of two tied pairs is kept does not depend on the machine.
_TASKS = 4


class _PairFilter:
    """Collects pairs, and drops the needless ones whenever too many are waiting.

    Each time it also keeps the clusters over β at several α, against which new pairs are tried.
    """

    def __init__(self, count: int, scale: int) -> None:
        self._count = count
        self._rank = np.random.default_rng(0).permutation(count)
        self._batches = [np.empty((0, 4), np.int32)]
        self._waiting = 0
        self._crowded_gaps: list[int] = []
        self.shift = max(0, scale.bit_length() - 17)
        self.forest_of = np.full((scale >> self.shift) + 1, -1, np.int8)
        self.forests = np.empty((0, count, 4), np.int32)

    def add(self, pairs: Levels, monitor: Monitor) -> None:
        self._batches.append(pairs)
        self._waiting += len(pairs)
        if self._waiting > max(_WAITING_PER_OBJECT * self._count, len(self._batches[0])):
            # Forests go where pairs have been slipping through.
            gaps = np.concatenate([batch[:, 2] for batch in self._batches[1:]])
            self._crowded_gaps += _spaced(np.sort(gaps)).tolist()
            stops = _spaced(np.sort(self._crowded_gaps)) >> self.shift
            self.needed_pairs(monitor, np.unique(stops).tolist())

    def needed_pairs(self, monitor: Monitor, stops: list[int]) -> Levels:
        """The pairs that matter so far, best S first. A forest is kept at each of `stops`."""
        pairs = np.concatenate(self._batches)
        pairs = pairs.take(best_first(pairs[:, 2], pairs[:, 3]), axis=0)
        forest = np.full((self._count, 2), NEVER, np.int32)
        needed, by_rank = np.zeros(len(pairs), bool), np.argsort(-self._rank)
        self.forests = np.empty((len(stops), self._count, 4), np.int32)
        self.forest_of[:] = -1
        ends = np.searchsorted(pairs[:, 2], np.array(stops, int) << self.shift, "right").tolist()
        for index, (begin, end) in enumerate(zip([0, *ends], [*ends, len(pairs)], strict=True)):
            for start in range(begin, end, _PAIRS_PER_MARKING):
                part = slice(start, min(start + _PAIRS_PER_MARKING, end))
                pair_loops.mark_needed(pairs[part], forest, self._rank, needed[part])
                monitor.report(0, _STAGE)
            if index < len(stops):
                pair_loops.copy_with_roots(forest, by_rank, self.forests[index])
                self.forest_of[stops[index] :] = index
        self._batches, self._waiting = [pairs.compress(needed, axis=0)], 0
        return self._batches[0]


def _spaced(ordered: Ints) -> Ints:
    return ordered[np.linspace(0, len(ordered) - 1, _FORESTS).astype(int)]


def best_first(major: Levels, minor: Levels) -> Ints:
    """The stable order by `major`, then `minor`."""
    # numpy sorts 16-bit keys by radix, several times faster.
    kind = np.min_scalar_type(max(major.max(initial=0), minor.max(initial=0)))
    return np.lexsort((minor.astype(kind), major.astype(kind)))


def rounded(degrees: Floats, scale: int) -> Levels:
    return pair_loops.to_levels(degrees.flatten(), scale).reshape(degrees.shape)


def filter_every_pair(relation: Relation, values: Floats, scale: int, monitor: Monitor) -> Levels:
    """For a measure in Python, whose calls cost far more than filtering all that they give."""
    count, found_so_far = len(values), _PairFilter(len(values), scale)
    for row in range(1, count):
        for start in range(0, row, 200):
            others = np.arange(start, min(start + 200, row))
            degrees = np.array(relation.degrees(values[others], values[row : row + 1]))
            similarity, divergence = rounded(degrees[:, :, 0], scale)
            pairs = (others, np.full_like(others, row), scale - similarity, divergence)
            done = (row / count) ** 2
            monitor.report(done, _STAGE)
            found_so_far.add(np.stack(pairs, axis=1).astype(np.int32), monitor.part(done, done))
    return found_so_far.needed_pairs(monitor.part(1, 1), [])


def filter_pairs(
    formula: int, values: Floats, weights: Floats, scale: int, monitor: Monitor
) -> Levels:
    """Prim's tree on S, then the pairs whose D beats every path known when their turn comes."""
    columns, weights = as_columns(values[:, weights > 0]), weights[weights > 0]
    count, budget = len(values), min(_PAIRS_PER_CALL, _CELLS_PER_CALL // len(weights))
    objects, tree = _prim(formula, columns, weights, scale, budget, monitor.part(0, 0.4))
    found_so_far = _PairFilter(count, scale)
    found_so_far.add(tree[1:], monitor.part(0.4, 0.4))

    def find_candidates(rows: Ints) -> Levels:
        known = (tree, found_so_far.forests, found_so_far.forest_of, found_so_far.shift)
        found = np.empty((rows.sum(), 4), np.int32)
        return found[
            : pair_loops.find_candidates(formula, columns, weights, scale, *known, rows, found)
        ].copy()

    # In random order, and slowly at first, the early rows are a sample that filters the later.
    rows, done = np.random.default_rng(0).permutation(count), 0
    while done < count and tree[:, 3].any():
        batch = rows[done : done + _TASKS * max(1, min(2 * budget // count, done // 16))]
        worth_threads = len(batch) * count * len(weights) >= _CELLS_PER_CALL
        found = in_threads(
            find_candidates, np.array_split(batch, _TASKS) if worth_threads else [batch]
        )
        done += len(batch)
        fraction = 0.4 + 0.6 * done / count
        monitor.report(fraction, _STAGE)
        found_so_far.add(np.concatenate(found), monitor.part(fraction, fraction))
    pairs = found_so_far.needed_pairs(monitor.part(1, 1), [])
    pairs[:, :2] = objects[pairs[:, :2]]
    return pairs


def _prim(
    formula: int, columns: Floats, weights: Floats, scale: int, budget: int, monitor: Monitor
) -> tuple[Ints, Levels]:
    """The objects in the order they join, and each one's pair with its parent, by position."""
    count = columns.shape[2]
    state = np.array([np.arange(count), np.zeros(count, int), np.full(count, 1 << 62)])
    state[2, 0] = step = 0
    while step < count - 1:
        monitor.report(1 - (1 - step / count) ** 2, _STAGE)
        last = min(step + 1 + 2 * budget // (count - step), count - 1)
        pair_loops.grow_tree(formula, columns, weights, scale, state, step, last)
        step = last
    objects, parents, keys = state
    tree = np.stack((np.arange(count), parents, keys >> 32, keys & NEVER), axis=1)
    return objects, tree.astype(np.int32)
