"""Results that are a tree and a cut through it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.results import Clustering, MembershipStatus


@dataclass(frozen=True, eq=False)
class Tree:
    """A dendrogram, or a forest of them, as leaves in a row and the levels at which they join.

    order: the objects from left to right. Every branch is a run of neighbours in it.
    joins: for each two neighbours, the level at which they first share a branch; NaN if never.
    axis: what a level is. falling: True if branches join as the level falls, as with similarity.
    """

    order: Ints
    joins: Floats
    axis: str
    falling: bool = False

    @property
    def heights(self) -> Floats:
        """`joins` as distances, which rise towards the root; infinite between separate trees."""
        return np.where(
            np.isnan(self.joins), np.inf, 1 - self.joins if self.falling else self.joins
        )

    def linkage(self) -> Floats:
        """The tree in scipy's format. Separate trees are joined above the highest real join."""
        count, heights = len(self.order), self.heights
        real = np.isfinite(heights)
        heights[~real] = 1.1 * heights[real].max(initial=0) or 1
        # Each run of leaves keeps its node number and its other end at both of its ends.
        node, other_end = self.order.tolist(), list(range(count))
        rows = []
        for step, gap in enumerate(np.argsort(heights, kind="stable").tolist()):
            first, last = other_end[gap], other_end[gap + 1]
            rows.append((*sorted(node[gap : gap + 2]), heights[gap], last - first + 1))
            other_end[first], other_end[last] = last, first
            node[first] = node[last] = count + step
        return np.array(rows, float).reshape(-1, 4)


@dataclass(frozen=True, eq=False)
class Cut:
    """A tree and the level at which it is cut. Joins at exactly that level hold.

    corner: the level past which joins need a second threshold to loosen too, if there is one.
    """

    tree: Tree
    level: float
    corner: float | None = None

    def is_past_corner(self, heights: Floats) -> Bools:
        """For heights as in `Tree.heights`."""
        if self.corner is None:
            return np.zeros(len(heights), bool)
        return (heights > (1 - self.corner if self.tree.falling else self.corner)) & (
            heights < np.inf
        )


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Hierarchy(Clustering):
    """A clustering that can be drawn as a cut through one or more trees.

    cut_labels: the clusters of the cut itself. attached: the objects that `labels` move from there.
    """

    cut_labels: Ints
    attached: Bools

    def plain(self) -> dict[str, Any]:
        return super().plain() | {"attached": self.spread(self.attached, False)}

    def _uncertain(self) -> dict[MembershipStatus, Bools]:
        return {MembershipStatus.ATTACHED: self.attached}

    @property
    def axes(self) -> dict[str, str]:
        """The trees on offer, as key -> plain name; the usual one first."""
        raise NotImplementedError

    def cut(self, axis: str | None = None) -> Cut:
        """The tree over `axis`. It stays the same object for as long as only its level moves."""
        raise NotImplementedError

    def parameters_at(self, level: float, axis: str | None = None) -> dict[str, Any]:
        """The parameter changes that move the cut of that tree to `level`."""
        raise NotImplementedError

    def whole_cut(self, axis: str | None = None) -> Cut:
        """As `cut`, with separate trees joined where that is possible."""
        return self.cut(axis)

    def parameters_on_whole_tree(self, level: float, axis: str | None = None) -> dict[str, Any]:
        return self.parameters_at(level, axis)

    def linkage(self, axis: str | None = None) -> Floats:
        """The tree in scipy's linkage format."""
        return self.cut(axis).tree.linkage()
