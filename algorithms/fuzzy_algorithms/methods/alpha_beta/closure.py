"""The classic route from a similarity matrix to clusters, step by step as papers print it.

The max–min closure of a matrix holds, for each pair, the weakest link of its strongest chain. So
its cut at α (the papers' λ-cut) and the spanning tree cut at α both give α–β clustering's clusters.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts, renumber_by_first_appearance, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.wording import number_text, one_line

MAX_OBJECTS_IN_A_MATRIX = 200
# For a pair that β blocks. Matrices show it as 0, but a true 0 would link at α = 0.
NO_LINK = -1.0


class SpanningTree(NamedTuple):
    """Edges in the order in which Prim's algorithm adds them, from the first object."""

    parents: Ints
    children: Ints
    similarities: Floats

    def listing(self, names: Texts, measure: Measure, level: float) -> Listing:
        """The strongest edge first, in the measure's own terms."""
        order = np.argsort(-self.similarities, kind="stable")
        ends, similarities = (self.parents[order], self.children[order]), self.similarities[order]
        blocked = similarities == NO_LINK
        values = np.where(blocked, np.nan, measure.as_printed(1 - similarities).round(12))
        fates = texts(np.select([blocked, similarities >= level], ["no link", "kept"], "cut"))
        header = ("From", "To", measure.noun.capitalize(), "Edge")
        return Listing("Spanning tree", header, (names[ends[0]], names[ends[1]], values, fates))


def max_min_squares(matrix: Floats, monitor: Monitor = SILENT) -> list[Floats]:
    """C, C², C⁴, … up to the closure, which squaring no longer changes."""
    squares = [matrix]
    while True:
        monitor.report(len(squares) / (2 + len(matrix).bit_length()))
        last = squares[-1]
        square = np.array([np.minimum(row[:, None], last).max(axis=0) for row in last])
        if np.array_equal(square, last):
            return squares
        squares.append(square)


def spanning_tree(matrix: Floats) -> SpanningTree:
    """The tree with the largest similarities, which is the minimum spanning tree of 1 − S."""
    best, parents = matrix[0].copy(), np.zeros(len(matrix), np.int64)
    waiting, children = np.arange(len(matrix)) > 0, []
    while waiting.any():
        children.append(child := int(np.where(waiting, best, -np.inf).argmax()))
        waiting[child] = False
        nearer = waiting & (matrix[child] > best)
        best[nearer], parents[nearer] = matrix[child, nearer], child
    return SpanningTree(parents[children], np.array(children, np.int64), best[children])


def partitions_by_level(closure: Floats, names: Texts) -> Listing:
    """For each range of α, from the loosest, the clusters of the closure's cut."""
    levels = np.unique(closure[closure != NO_LINK]).tolist()
    lows = ["0 ≤", *(f"{number_text(level)} <" for level in levels[:-1])]
    spans = texts(f"{low} α ≤ {number_text(high)}" for low, high in zip(lows, levels, strict=True))
    spans[spans == "0 ≤ α ≤ 0"] = "α = 0"
    cuts = [renumber_by_first_appearance((closure >= level).argmax(axis=1)) for level in levels]
    counts = np.array([labels.max() + 1 for labels in cuts])
    members = texts(partition_text(labels, names) for labels in cuts)
    return Listing("Partitions by λ", ("Level", "Clusters", "Members"), (spans, counts, members))


def partition_text(labels: Ints, names: Sequence[str] | Texts) -> str:
    """ "{a, b}, {c}" """
    clusters: dict[int, list[str]] = {}
    for label, name in zip(labels.tolist(), names, strict=True):
        clusters.setdefault(label, []).append(one_line(name))
    return ", ".join("{" + ", ".join(members) + "}" for members in clusters.values())
