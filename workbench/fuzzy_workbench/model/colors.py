"""Which colour slot each cluster wears, so that it keeps its colour from result to result."""

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.scores.agreement import match_clusters

SLOTS = 20
GREY = -1
_ENOUGH_TO_MATCH = 50_000
_LARGEST_MATCH_BY_NAME = 100_000


def color_slots(result: Result, earlier: Result | None = None, worn: Ints | None = None) -> Ints:
    """A slot for each cluster. Past 20 clusters, single objects and far smaller ones are `GREY`.

    A cluster that continues one of `earlier` takes over the slot that it has in `worn`.
    """
    if not isinstance(result, Clustering):
        return np.empty(0, np.int64)
    colored = np.arange(result.cluster_count)
    if len(colored) > SLOTS:
        colored = np.flatnonzero(result.sizes > max(1, result.sizes.max() // 50))
        colored = colored[np.argsort(-result.sizes[colored], kind="stable")[:SLOTS]]
    slots = np.full(result.cluster_count, GREY)
    if isinstance(earlier, Clustering) and worn is not None:
        some = slice(None, None, 1 + len(result.labels) // _ENOUGH_TO_MATCH)
        before = np.append(worn, GREY)[labels_for(result, earlier)[some]]
        slots[colored] = match_clusters(before, result.labels[some], result.cluster_count)[colored]
    bare = colored[slots[colored] == GREY]
    free = np.setdiff1d(np.arange(SLOTS), slots[colored])
    if worn is not None and len(worn) <= SLOTS // 2:
        # A new cluster avoids the colour of one that has just gone, which it would seem to be.
        free = free[np.argsort(np.isin(free, worn), kind="stable")]
    slots[bare] = free[: len(bare)]
    return slots


def labels_for(result: Result, other: Clustering) -> Ints:
    """The cluster that `other` gives each object of `result`; −1 for one that it lacks."""
    if other.prepared.source.objects is result.prepared.source.objects:
        labels = other.spread(other.labels, -1)
        return labels if len(labels) == len(result.table) else labels[result.prepared.rows]
    if len(result.table) > _LARGEST_MATCH_BY_NAME:
        return np.full(len(result.table), -1)
    by_name = dict(zip(other.table.objects, other.labels.tolist(), strict=True))
    return np.array([by_name.get(name, -1) for name in result.table.objects], np.int64)
