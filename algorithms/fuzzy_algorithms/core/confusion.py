"""The confusion table: objects by cluster and known class."""

import numpy as np

from fuzzy_algorithms.arrays import Ints, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.agreement import overlaps

_LARGEST_CONFUSION = 100


def confusion(table: Table, labels: Ints, cluster_count: int) -> Listing:
    """Objects by cluster and label. Past 100 labels, the rarest share a column."""
    names, classes = table.classes
    if len(names) > _LARGEST_CONFUSION:
        common = np.argsort(-np.bincount(classes[classes >= 0]), kind="stable")[:_LARGEST_CONFUSION]
        column_of = np.full(len(names) + 1, _LARGEST_CONFUSION)
        column_of[common], column_of[-1] = np.arange(_LARGEST_CONFUSION), -1
        names, classes = (*texts(names)[common], "(others)"), column_of[classes]
    counts = np.zeros((cluster_count, len(names)), np.int64)
    clusters, columns, shared = overlaps(labels, classes)
    counts[clusters, columns] = shared
    numbers = np.arange(1, cluster_count + 1)
    return Listing.of_matrix("Confusion", "Cluster", numbers, names, counts, "clusters")
