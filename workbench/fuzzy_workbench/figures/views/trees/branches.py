"""Where the branches of a dendrogram lie."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.hierarchy import Tree
from fuzzy_algorithms.core.kernels import interpreted, kernel

_FEW_LEAVES = 300


@dataclass(frozen=True, eq=False)
class Branches:
    """Nodes: the leaves in their order, then one join for each gap between neighbours.

    place: where a node lies along the leaves. first, last: its outermost leaves.
    start, stop: the heights at which its stem begins and ends; infinite past a tree's root.
    children: the two nodes that each join connects.
    """

    place: Floats
    first: Ints
    last: Ints
    start: Floats
    stop: Floats
    children: Ints

    @classmethod
    def of(cls, tree: Tree) -> Self:
        leaves, heights = len(tree.order), tree.heights
        place = np.arange(2.0 * leaves - 1)
        first, last = np.arange(len(place)), np.arange(len(place))
        children = np.empty((leaves - 1, 2), np.int64)
        with interpreted(leaves <= _FEW_LEAVES):
            _join(heights, place, first, last, children)
        stop = np.full(len(place), np.inf)
        stop[children] = heights[:, None]
        return cls(place, first, last, np.append(np.full(leaves, -np.inf), heights), stop, children)


@kernel()
def _join(heights: Floats, place: Floats, first: Ints, last: Ints, children: Ints) -> None:
    """One sweep: a gap closes when a higher one follows it."""
    leaves = len(heights) + 1
    open_gaps, depth = np.empty(leaves, np.int64), 0
    for leaf in range(leaves):
        node = leaf
        while depth and (leaf == leaves - 1 or heights[open_gaps[depth - 1]] <= heights[leaf]):
            depth -= 1
            gap = open_gaps[depth]
            left, joined = children[gap, 0], leaves + gap
            children[gap, 1] = node
            first[joined], last[joined] = first[left], last[node]
            place[joined] = (place[left] + place[node]) / 2
            node = joined
        if leaf < leaves - 1:
            children[leaf, 0] = node
            open_gaps[depth] = leaf
            depth += 1
