"""Finding the few pairs that matter among all pairs, without ever holding the matrix.

Invariant: at every α and β, the pairs that are kept join the same clusters as all the pairs seen
so far. A pair is dropped only if a path of kept pairs joins its ends, each with at least its S and
at most its D: any thresholds that pass the pair then pass that whole path too.

    pair   S     D
    A–B    0.9   0.1
    B–C    0.8   0.2
    A–C    0.7   0.3    dropped: A–B–C is as good in both
    A–C    0.7   0.15   kept instead: at α = 0.7 and β = 0.15, only this pair brings C in

So a spanning tree on S is not enough, but little more is needed. `_filter_in_loops` starts with
that tree, tests every other pair against the paths that it knows (`find_candidates`, which may
let needless pairs through), and now and then keeps exactly the needed ones (`mark_needed`).

Pairs are rows of (first, second, gap, D); `pair_loops` says what gaps and levels are.
"""

from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import in_threads, interpreted
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.attribute_weights import shares
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures import pair_loops
from fuzzy_algorithms.measures.measure_types import FormulaMeasure, Measure
from fuzzy_algorithms.measures.pair_code import PairCode
from fuzzy_algorithms.measures.pair_loops import NEVER, Levels

_STAGE = "Comparing objects"
_CELLS_PER_CALL = 4_000_000
_PAIRS_PER_CALL = 600_000
_PAIRS_PER_MARKING = 100_000
_WAITING_PER_OBJECT = 16
# More forests would filter out more pairs, but no longer fit the processor's cache.
_FORESTS = 16
# Fixed, so that which of two tied pairs is kept does not depend on the machine.
_TASKS = 4


class NeededPairs(NamedTuple):
    """clipped: whether the measure gave a degree outside 0 to 1."""

    pairs: Levels
    clipped: bool


def is_tiny(pairs: int, attributes: int) -> bool:
    """Whether plain Python compares these pairs sooner than numba could load."""
    return pairs * attributes <= 4_000


def needed_pairs(
    measure: Measure, values: Floats, weights: Floats | None, scale: int, monitor: Monitor
) -> NeededPairs:
    """Raises `UndefinedError` for a pair that has no value."""
    tiny = is_tiny(len(values) ** 2, values.shape[1])
    if isinstance(measure, FormulaMeasure) and not tiny:
        return _filter_in_loops(measure, values, shares(weights, values.shape[1]), scale, monitor)
    with interpreted(tiny):
        return _filter_every_pair(measure, values, weights, scale, monitor)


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
            # The forests are placed at the gaps where most new pairs have been passing the filter.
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
    # The nudge sends degrees that are equal but for their last bit the same way.
    return ((degrees + 1e-12) * scale + 0.5).astype(np.int32)


def _filter_every_pair(
    measure: Measure, values: Floats, weights: Floats | None, scale: int, monitor: Monitor
) -> NeededPairs:
    """For a tiny table, and for a function, whose calls cost more than filtering all they give."""
    count, found_so_far, clipped = len(values), _PairFilter(len(values), scale), False
    for row in range(1, count):
        done = (row / count) ** 2
        still = monitor.part(done, done)
        still.report(0, _STAGE)
        gaps = measure.gaps(values[:row], values[row : row + 1], weights, still)[:, :, 0]
        if not (defined := np.isfinite(gaps).all(axis=0)).all():
            raise measure.undefined(values, values, (int(defined.argmin()), row), weights)
        clipped |= bool(np.abs(gaps - 0.5).max() > 0.5 + ROUNDING)
        if clipped and not isinstance(measure, FormulaMeasure):
            raise InputError("For α–β clustering, your measure must return values from 0 to 1.")
        pairs, gaps = np.zeros((row, 4), np.int32), gaps.clip(0, 1)
        pairs[:, 0], pairs[:, 1] = np.arange(row), row
        pairs[:, 2] = scale - rounded(1 - gaps[0], scale)
        pairs[:, 3] = rounded(gaps[1], scale) if len(gaps) > 1 else 0
        found_so_far.add(pairs, still)
    return NeededPairs(found_so_far.needed_pairs(monitor.part(1, 1), []), clipped)


def _filter_in_loops(
    measure: FormulaMeasure, values: Floats, weights: Floats, scale: int, monitor: Monitor
) -> NeededPairs:
    """Prim's tree on S, then the pairs whose D beats every path known when their turn comes."""
    code, count = measure.pair_code(values, weights), len(values)
    # A long formula takes longer over each cell, and must still hear of Cancel in time.
    cells = len(code.weights) * (1 + len(code.code) // 8)
    budget = min(_PAIRS_PER_CALL, _CELLS_PER_CALL // cells)
    objects, tree, fault = _prim(code, count, scale, budget, monitor.part(0, 0.4))
    if fault[0] >= 0:
        raise measure.undefined(values, values, sorted(fault), weights)
    found_so_far = _PairFilter(count, scale)
    found_so_far.add(tree[1:], monitor.part(0.4, 0.4))

    def find_candidates(rows: Ints) -> Levels:
        known = (tree, found_so_far.forests, found_so_far.forest_of, found_so_far.shift)
        found = np.empty((rows.sum(), 4), np.int32)
        total = pair_loops.find_candidates(*code.arguments(), scale, *known, rows, found)
        return found[:total].copy()

    # In random order, and slowly at first, the early rows are a sample that filters the later.
    rows, done = np.random.default_rng(0).permutation(count), 0
    while done < count and tree[:, 3].any():
        batch = rows[done : done + _TASKS * max(1, min(2 * budget // count, 2 + done // 8))]
        worth_threads = len(batch) * count * cells >= _CELLS_PER_CALL
        found = in_threads(
            find_candidates, np.array_split(batch, _TASKS) if worth_threads else [batch]
        )
        done += len(batch)
        fraction = 0.4 + 0.6 * done / count
        monitor.report(fraction, _STAGE)
        found_so_far.add(np.concatenate(found), monitor.part(fraction, fraction))
    pairs = found_so_far.needed_pairs(monitor.part(1, 1), [])
    pairs[:, :2] = objects[pairs[:, :2]]
    return NeededPairs(pairs, fault[0] == pair_loops.CLIPPED)


def _prim(
    code: PairCode, count: int, scale: int, budget: int, monitor: Monitor
) -> tuple[Ints, Levels, tuple[int, int]]:
    """The objects in the order they join, and each one's pair with its parent, by position.

    Last comes the worst that `grow_tree` found.
    """
    arguments, fault = code.arguments(), (pair_loops.IN_RANGE,) * 2
    state = np.array([np.arange(count), np.zeros(count, int), np.full(count, 1 << 62)])
    state[2, 0] = step = 0
    while step < count - 1 and fault[0] < 0:
        monitor.report(1 - (1 - step / count) ** 2, _STAGE)
        last = min(step + 1 + 2 * budget // (count - step), count - 1)
        found = pair_loops.grow_tree(*arguments, scale, state, step, last)
        fault = fault if found[0] == pair_loops.IN_RANGE else found
        step = last
    objects, parents, keys = state
    tree = np.stack((np.arange(count), parents, keys >> 32, keys & NEVER), axis=1)
    return objects, tree.astype(np.int32), fault
