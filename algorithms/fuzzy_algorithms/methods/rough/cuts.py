"""Cuts through numeric attributes that keep what the table says about the decision."""

from bisect import bisect_left, insort

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import interpreted, kernel
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.rough.blocks import BIT, Decision, Keys, numbered, random_keys

Int32s = NDArray[np.int32]


class NumberLine:
    """One numeric attribute in sorted order. A cut at place k has k objects below it."""

    def __init__(self, values: Floats, attribute: int) -> None:
        self.attribute = attribute
        self.order = np.argsort(values)
        self.sorted = values[self.order]
        rises = self.sorted[1:] > self.sorted[:-1]
        # The places where a cut may fall, between the two ends.
        self.places = np.concatenate([[0], np.flatnonzero(rises) + 1, [len(values)]])
        self.ranks = np.concatenate([[0], np.cumsum(rises)])
        self.cuts: list[int] = []

    def key(self, place: int) -> np.uint64:
        return random_keys(1, 3, self.attribute, place)[0]

    def keys(self, places: Ints | list[int]) -> Keys:
        """Each object's key under these cuts."""
        steps = np.zeros(len(self.order), np.uint64)
        steps[places] = [self.key(place) for place in places]
        keys = np.empty_like(steps)
        keys[self.order] = np.bitwise_xor.accumulate(steps)
        return keys

    def values_at(self, places: Ints | list[int]) -> Floats:
        """The cuts as values, midway between their neighbours. A value on a cut is below it."""
        above = np.array(places, np.int64)
        low, high = self.sorted[above - 1], self.sorted[above]
        middle = (low + high) / 2
        return np.where(middle < high, middle, low)


def equal_frequency_cuts(values: Floats, bins: int) -> Floats:
    """The cuts nearest to equal shares of the objects that part no equal values."""
    axis = NumberLine(values, 0)
    inner = axis.places[1:-1]
    if len(inner) < bins:
        return axis.values_at(inner)
    nearest = [np.abs(inner - len(values) * share / bins).argmin() for share in range(1, bins)]
    return axis.values_at(np.unique(inner[nearest]))


def entropy_cuts(
    numeric: dict[int, Floats],
    categorical: Keys,
    decision: Decision,
    source: int,
    tolerance: float,
    monitor: Monitor,
) -> dict[int, Floats]:
    """The cuts of each numeric attribute, which keep the entropy within `tolerance` of `source`.

    categorical: each object's key over the attributes that need no cuts.
    """
    axes, keys = [], categorical.copy()
    for attribute, values in numeric.items():
        monitor.report(0, "Cutting around each class")
        axes.append(axis := NumberLine(values, attribute))
        axis.cuts = _hypercube_cuts(axis, decision.classes)
        keys ^= axis.keys(axis.cuts)
    limit = most_added_cuts(len(keys))
    _add_cuts(axes, keys, decision, source, limit, monitor.part(0, 0.8))
    allowed = source + decision.slack + int(tolerance * BIT * len(keys))
    if (reached := decision.entropy(keys)) > allowed:
        needed = np.ceil(decision.bits(reached - source) * 1000) / 1000
        raise InputError(
            f"The classes are so mixed that {limit:,} added cuts, the limit, do not part "
            f"them. Raise the tolerance to {needed:g} or more."
        )
    _drop_cuts(axes, keys, decision, allowed - reached, monitor.part(0.8, 1))
    return {axis.attribute: axis.values_at(axis.cuts) for axis in axes}


def most_added_cuts(objects: int) -> int:
    """Each cut costs a pass over the table, and noise can call for one between every two rows."""
    return max(1_000, 50_000_000 // objects)


def _hypercube_cuts(axis: NumberLine, classes: Ints) -> list[int]:
    """The first cuts: just below and just above the range of each class."""
    lowest = np.full(classes.max() + 1, len(axis.places) - 1)
    highest = np.full(classes.max() + 1, -1)
    np.minimum.at(lowest, classes[axis.order], axis.ranks)
    np.maximum.at(highest, classes[axis.order], axis.ranks)
    return sorted(
        {*axis.places[lowest].tolist(), *axis.places[highest + 1].tolist()} - {0, len(classes)}
    )


def _add_cuts(
    axes: list[NumberLine],
    keys: Keys,
    decision: Decision,
    source: int,
    limit: int,
    monitor: Monitor,
) -> None:
    """Add the best cut until the entropy is down to `source`. Updates `axes` and `keys`."""
    # A cell is the objects of one class in one block. Pure blocks drop out as they appear.
    rows, blocks, cells = np.arange(len(keys)), numbered(keys), numbered(keys ^ decision.keys)
    queues = [np.stack([axis.order, axis.ranks], axis=1, dtype=np.int32) for axis in axes]
    # Each row's cell, or −1. It is read in no order, so it is kept small enough for the cache.
    cell_of_row = np.empty(len(keys), np.int32)
    for added in range(1, limit + 1):
        block_of_cell = np.zeros(cells.max() + 1, np.int64)
        block_of_cell[cells] = blocks
        cells_in_block = np.bincount(block_of_cell[np.bincount(cells) > 0], minlength=1)
        mixed = cells_in_block[blocks] > 1
        cell_of_row[rows[~mixed]] = -1
        rows = rows[mixed]
        (blocks, block_sizes), (cells, cell_sizes) = _dense(blocks[mixed]), _dense(cells[mixed])
        entropy = decision.n_log_n[block_sizes].sum() - decision.n_log_n[cell_sizes].sum()
        if entropy <= source + decision.slack:
            return
        cell_of_row[rows], block_of_cell[cells] = cells, blocks
        offers = []
        for index, queue in enumerate(queues):
            monitor.report(1 - len(rows) / len(keys), "Adding cuts")
            tallies = _tally(block_sizes), _tally(cell_sizes)
            with interpreted(added * len(keys) * len(axes) <= 20_000):
                gain, parted, rank = _best_cut(
                    queue, cell_of_row, block_of_cell, *tallies, decision.n_log_n, decision.slack
                )
            queues[index] = queue[: len(rows)]
            offers.append((gain, parted, -index, rank))
        _, _, index, rank = max(offers)
        axis = axes[-index]
        place = int(axis.places[rank])
        insort(axis.cuts, place)
        above = np.zeros(len(keys), bool)
        above[axis.order[place:]] = True
        keys ^= above * axis.key(place)
        blocks, cells = 2 * blocks + above[rows], 2 * cells + above[rows]


def _dense(groups: Ints) -> tuple[Ints, Ints]:
    """The groups numbered without gaps, and their sizes."""
    sizes = np.bincount(groups)
    return (np.cumsum(sizes > 0) - 1)[groups], sizes[sizes > 0]


def _tally(sizes: Ints) -> Int32s:
    """(below, above) counts for a cut that starts below everything."""
    tally = np.zeros((len(sizes), 2), np.int32)
    tally[:, 1] = sizes
    return tally


@kernel()
def _best_cut(
    queue: Int32s,
    cell_of_row: Int32s,
    block_of_cell: Ints,
    blocks: Int32s,
    cells: Int32s,
    n_log_n: Ints,
    slack: int,
) -> tuple[int, int, int]:
    """Sweep a cut up through `queue`, the sorted (row, rank) pairs, and close up its pure rows.

    Returns the best (fall in entropy, pairs parted inside mixed blocks, first rank above).
    """
    best_gain, best_parted, best_rank = -1, 0, 0
    gain = parted = kept = last_rank = 0
    for position in range(len(queue)):
        row, rank = queue[position, 0], queue[position, 1]
        cell = cell_of_row[row]
        if cell < 0:
            continue
        block = block_of_cell[cell]
        queue[kept, 0], queue[kept, 1] = row, rank
        kept += 1
        real_gain = gain if gain > slack else 0
        better = real_gain > best_gain or (real_gain == best_gain and parted > best_parted)
        if better and rank > last_rank and parted > 0:
            best_gain, best_parted, best_rank = real_gain, parted, (last_rank + rank + 1) // 2
        last_rank = rank
        below, above = np.int64(blocks[block, 0]), np.int64(blocks[block, 1])
        gain -= n_log_n[below + 1] - n_log_n[below] + n_log_n[above - 1] - n_log_n[above]
        parted += int(above - below - 1)
        blocks[block, 0], blocks[block, 1] = below + 1, above - 1
        below, above = np.int64(cells[cell, 0]), np.int64(cells[cell, 1])
        gain += n_log_n[below + 1] - n_log_n[below] + n_log_n[above - 1] - n_log_n[above]
        cells[cell, 0], cells[cell, 1] = below + 1, above - 1
    return best_gain, best_parted, best_rank


def _drop_cuts(
    axes: list[NumberLine], keys: Keys, decision: Decision, room: int, monitor: Monitor
) -> None:
    """Drop cuts, the least informative first, while the entropy rises by at most `room`."""
    ranked = []
    for index, axis in enumerate(axes):
        monitor.report(0, "Merging ranges")
        left = _entropy_alone(axis, decision).tolist()
        ranked += [(entropy, index, place) for entropy, place in zip(left, axis.cuts, strict=True)]
    for done, (_, index, place) in enumerate(sorted(ranked, reverse=True)):
        monitor.report(done / len(ranked), "Merging ranges")
        axis = axes[index]
        at = bisect_left(axis.cuts, place)
        start = axis.cuts[at - 1] if at else 0
        stop = axis.cuts[at + 1] if at + 1 < len(axis.cuts) else len(keys)
        # Only the two ranges beside the cut can change. The lower one's key joins them.
        rows, upper = axis.order[start:stop], axis.order[place:stop]
        before = decision.entropy(keys, rows)
        keys[upper] ^= axis.key(place)
        rise = decision.entropy(keys, rows) - before
        if rise <= room:
            room -= rise
            del axis.cuts[at]
            keys[axis.order[stop:]] ^= axis.key(place)
        else:
            keys[upper] ^= axis.key(place)


def _entropy_alone(axis: NumberLine, decision: Decision) -> Ints:
    """For each cut, the entropy that would remain if it were the table's only one."""
    count = int(decision.classes.max()) + 1
    ranges = np.searchsorted(axis.cuts, np.arange(len(axis.order)), side="right")
    counts = np.bincount(
        ranges * count + decision.classes[axis.order], minlength=(len(axis.cuts) + 1) * count
    )
    running = counts.reshape(-1, count).cumsum(axis=0)
    sides = np.stack([running[:-1], running[-1] - running[:-1]])
    return (decision.n_log_n[sides.sum(axis=2)] - decision.n_log_n[sides].sum(axis=2)).sum(axis=0)
