"""The pairs that `pair_filter` kept, from which every cut and both dendrograms follow.

Here both thresholds are limits: the highest level of 1 − S, or of D, at which a pair is linked.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, stable_order
from fuzzy_algorithms.core.hierarchy import Tree
from fuzzy_algorithms.core.kernels import interpreted, kernel
from fuzzy_algorithms.measures.pair_loops import NEVER, Levels
from fuzzy_algorithms.memory import Memory, remembered
from fuzzy_algorithms.methods.alpha_beta.pair_filter import best_first

ALPHA, BETA = 0, 1


@kernel()
def _kruskal(pairs: Levels, limit: int, sizes: Ints, hashes: Ints) -> tuple[Ints, Ints, Ints]:
    """Join the rows (first, second, level, other level) whose other level is within `limit`.

    A cluster is a chain of leaves that starts at its root, so that joining two is one step.
    """
    count = len(sizes)
    parent, last, following = np.arange(count), np.arange(count), np.full(count, -1)
    joins, sizes, hashes = np.full(count, NEVER), sizes.copy(), hashes.copy()
    merges, total = np.empty((5, count), np.int64), 0
    for index in range(len(pairs)):
        if pairs[index, 3] > limit:
            continue
        a, b, level = pairs[index, 0], pairs[index, 1], pairs[index, 2]
        while parent[a] != a:
            parent[a] = parent[parent[a]]
            a = parent[a]
        while parent[b] != b:
            parent[b] = parent[parent[b]]
            b = parent[b]
        if a == b:
            continue
        if sizes[a] < sizes[b] or (sizes[a] == sizes[b] and a > b):
            a, b = b, a
        merges[0, total], merges[1, total], merges[2, total] = level, sizes[a], sizes[b]
        merges[3, total], merges[4, total] = hashes[a], hashes[b]
        following[last[a]], joins[last[a]] = b, level
        parent[b], last[a] = a, last[b]
        sizes[a] += sizes[b]
        hashes[a] += hashes[b]
        total += 1
    order, placed = np.empty(count, np.int64), 0
    for root in range(count):
        leaf = root if parent[root] == root else -1
        while leaf >= 0:
            order[placed], leaf = leaf, following[leaf]
            placed += 1
    return order, joins, merges[:, :total]


class Forest(NamedTuple):
    """Single linkage along one axis, over the distinct objects.

    order: the leaves. joins: by leaf, the level at which it meets the next one, or NEVER.
    merges: (level, the two sizes, the two sums of hashes) × merges, the lowest level first.
    """

    order: Ints
    joins: Ints
    merges: Ints


@dataclass(frozen=True)
class Link:
    """One object's pair with object `other`, and whether it meets both thresholds."""

    other: int
    similarity: float
    divergence: float
    holds: bool


class Links:
    """pairs: rows of (first, second, gap, D) over the distinct objects, best gap first.

    distinct: each object's number among those. scale: the levels in one whole degree.
    """

    def __init__(self, pairs: Levels, distinct: Ints, scale: int, tiny: bool) -> None:
        self.distinct, self.scale, self.tiny = distinct, scale, tiny
        self.sizes = np.bincount(distinct)
        swapped = pairs.take(best_first(pairs[:, 3], pairs[:, 2]), axis=0)[:, [0, 1, 3, 2]]
        self._pairs = pairs, np.ascontiguousarray(swapped)
        # Random numbers whose sums tell clusters apart, small enough never to overflow.
        self._hashes = np.random.default_rng(0).integers(2**45, size=len(self.sizes))
        self._latest: dict[int, tuple[int, Forest, Tree]] = {}
        self._memory: Memory = {}

    def levels(self, axis: int) -> Levels:
        """The level of every pair along `axis`, in rising order."""
        return self._pairs[axis][:, 2]

    def limit(self, axis: int, threshold: float) -> int:
        within = 1 - threshold if axis == ALPHA else threshold
        return math.floor(within * self.scale + 1e-6)

    def thresholds(self, axis: int, limits: Ints) -> Floats:
        return (self.scale - limits if axis == ALPHA else limits) / self.scale

    def threshold(self, axis: int, limit: int) -> float:
        return float(self.thresholds(axis, np.array(min(limit, self.scale))))

    def forest(self, axis: int, other_limit: int) -> Forest:
        with interpreted(self.tiny):
            return Forest(*_kruskal(self._pairs[axis], other_limit, self.sizes, self._hashes))

    def dendrogram(self, axis: int, other_limit: int) -> tuple[Forest, Tree]:
        """The same two objects for as long as `other_limit` stays the same."""
        latest = self._latest.get(axis)
        if latest is None or latest[0] != other_limit:
            forest = self.forest(axis, other_limit)
            latest = self._latest[axis] = other_limit, forest, self._tree(axis, forest)
        return latest[1:]

    def whole_tree(self, axis: int, limit: int, other_limit: int) -> tuple[Tree, int]:
        """The dendrogram with its separate trees joined, and the level past which they are.

        Past that corner the other limit loosens in step with this one, so every cut of the
        whole tree is the partition of some two thresholds.
        """
        forest, tree = self.dendrogram(axis, other_limit)
        corner = max(limit, int(forest.merges[0, -1]) if forest.merges.size else 0)
        if forest.merges.shape[1] == len(forest.order) - 1:
            return tree, corner
        asked = axis, corner, other_limit
        whole = remembered(
            self._memory, "whole", asked, lambda: self._tree(axis, self._joined(forest, *asked))
        )
        return whole, corner

    def labels(self, forest: Forest, limit: int) -> Ints:
        """Clusters are numbered in the order of their first objects."""
        starts = np.append(True, forest.joins[forest.order[:-1]] > limit)
        firsts = np.minimum.reduceat(forest.order, np.flatnonzero(starts))
        numbers = np.cumsum(np.bincount(firsts))[firsts] - 1
        clusters = np.empty_like(forest.order)
        clusters[forest.order] = numbers[np.cumsum(starts) - 1]
        return clusters[self.distinct]

    def best_link(self, row: int, limits: tuple[int, int]) -> Link | None:
        """The most similar pair of `row` that holds, or else the one that misses by least."""
        node, pairs = self.distinct[row], self._pairs[ALPHA]
        if self.sizes[node] > 1:
            twins = np.flatnonzero(self.distinct == node)
            return Link(int(twins[twins != row][0]), 1.0, 0.0, True)
        own = pairs[(pairs[:, 0] == node) | (pairs[:, 1] == node)]
        if not len(own):
            return None
        misses = np.maximum(own[:, 2:] - limits, 0).sum(axis=1)
        first, second, gap, divergence = own[misses.argmin()].tolist()
        other = int(np.argmax(self.distinct == first + second - node))
        degrees = self.threshold(ALPHA, gap), self.threshold(BETA, divergence)
        return Link(other, *degrees, bool(misses.min() == 0))

    def _joined(self, forest: Forest, axis: int, corner: int, other_limit: int) -> Forest:
        """Joins a forest's separate trees, by single linkage with those trees as the leaves."""
        is_last = forest.joins[forest.order] == NEVER
        trees = np.empty_like(forest.order)
        trees[forest.order] = np.cumsum(is_last) - is_last
        pairs = self._pairs[axis]
        pairs = pairs[trees[pairs[:, 0]] != trees[pairs[:, 1]]]
        pairs[:, :2] = trees[pairs[:, :2]]
        pairs[:, 2] = np.maximum(pairs[:, 2], pairs[:, 3] - other_limit + corner)
        pairs = pairs[pairs[:, 2] <= self.scale]
        sizes = np.bincount(trees)
        with interpreted(self.tiny):
            order, joins, _ = _kruskal(
                pairs[pairs[:, 2].argsort(kind="stable")], NEVER, sizes, sizes
            )
        whole = forest.joins.copy()
        whole[forest.order[is_last]] = joins
        leaves = forest.order[stable_order(order.argsort()[trees[forest.order]])]
        return Forest(leaves, whole, forest.merges)

    def _tree(self, axis: int, forest: Forest) -> Tree:
        places = np.empty_like(forest.order)
        places[forest.order] = np.arange(len(places))
        order = stable_order(places[self.distinct])
        nodes = self.distinct[order]
        levels = np.where(nodes[:-1] == nodes[1:], 0, forest.joins[nodes[:-1]])
        joins = np.where(levels == NEVER, np.nan, self.thresholds(axis, levels))
        return Tree(order, joins, ("Similarity α", "Divergence β")[axis], falling=axis == ALPHA)
