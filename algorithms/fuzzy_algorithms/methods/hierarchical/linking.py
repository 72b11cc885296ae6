"""The tree as scipy's linkage matrix: by scipy for a small table, or else by `link_loops`.

scipy needs no compiling, but it holds every distance twice, keeps the GIL and cannot be cancelled.
"""

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.hierarchical import link_loops as loops

# The most that scipy is given: with more objects the loops are quicker.
OBJECTS_FOR_SCIPY, _COORDINATES_FOR_SCIPY = 200, 2_500
# The chain keeps a row of distances for each cluster it has met: at the very worst, 800 MB.
MAX_WITH_ROWS = 10_000
_CELLS_PER_CALL = 20_000_000
_STAGE = "Building the tree"


def link(
    numbers: Floats, categories: Floats, metric: str, linkage: str, monitor: Monitor
) -> Floats:
    """`numbers` and `categories` are coordinates × objects.

    With the metric "given", `numbers` is one row: the distances, as `pdist` would give them.
    """
    count = categories.shape[1]
    if count < 2:
        return np.empty((0, 4))
    if count <= OBJECTS_FOR_SCIPY and len(numbers) + len(categories) <= _COORDINATES_FOR_SCIPY:
        return _by_scipy(numbers.T.copy(), categories.T.copy(), metric, linkage)
    codes = getattr(loops, metric.upper()), getattr(loops, linkage.upper())
    if codes == (loops.EUCLIDEAN, loops.WARD) and not len(categories):
        joins = _joins(numbers, categories, loops.SQUARED, loops.WARD_BY_CENTROIDS, monitor)
        if len(joins):
            return _numbered(joins, monitor)
    return _numbered(_joins(numbers, categories, *codes, monitor), monitor)


def _by_scipy(numbers: Floats, categories: Floats, metric: str, linkage: str) -> Floats:
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import pdist

    if metric == "given":
        return hierarchy.linkage(numbers.ravel(), linkage)
    squared = metric == "euclidean"
    distances = pdist(numbers, "sqeuclidean" if squared else metric)
    if categories.size:
        distances += np.rint(pdist(categories, "hamming") * categories.shape[1])
    return hierarchy.linkage(np.sqrt(distances, out=distances) if squared else distances, linkage)


def _joins(
    numbers: Floats, categories: Floats, metric: int, linkage: int, monitor: Monitor
) -> Floats:
    """Rows of (object, object, height), the lowest first.

    Ward by centroids rounds differently from scipy. So at a near tie it returns no joins, if the
    table is small enough to be linked again from rows of distances.
    """
    count, categories = categories.shape[1], categories.copy()
    if metric != loops.GIVEN:
        numbers = np.ascontiguousarray(np.pad(numbers, ((0, -len(numbers) % 4), (0, 0))))
    avoids_ties = linkage == loops.WARD_BY_CENTROIDS and count <= MAX_WITH_ROWS
    objects, sizes, joins = np.arange(count), np.ones(count), np.empty((count - 1, 3))
    # Rows take memory only once they are written to.
    rows = np.empty((2 if linkage in (loops.SINGLE, loops.WARD_BY_CENTROIDS) else count, count))
    rows[0] = np.inf
    index, counts = np.full((5, 2 * count), -1), np.array([0, 0, linkage == loops.SINGLE])
    while counts[0] < len(joins):
        monitor.report(1 - (1 - counts[0] / count) ** 2, _STAGE)
        steps = 1 + _CELLS_PER_CALL // (len(sizes) * (len(numbers) + len(categories) + 8))
        source, state = (metric, numbers, categories, objects), (sizes, rows, index, counts, joins)
        if loops.advance(source, linkage, state, steps) and avoids_ties:
            return joins[:0]
        # Dropping the places given up costs a pass over every row, so with many it is put off.
        kept, (_, length, held) = np.flatnonzero(sizes), counts
        if len(kept) < len(sizes) * (0.6 if held > 1 else 0.95):
            for line in (*rows[:held], *categories, *(() if metric == loops.GIVEN else numbers)):
                line[: len(kept)] = line.take(kept)
            for places in (index[loops.CHAIN, :length], index[loops.PLACE, :held]):
                places[places >= 0] = np.searchsorted(kept, places[places >= 0])
            objects, sizes = objects[kept], sizes[kept]
    joins = joins[np.argsort(joins[:, 2], kind="stable")]
    tied = avoids_ties and (np.diff(joins[:, 2]) < loops.CLOSE * joins[1:, 2]).any()
    return joins[:0] if tied else joins


def _numbered(joins: Floats, monitor: Monitor) -> Floats:
    """Clusters in place of their objects, each numbered as it is formed."""
    count = len(joins) + 1
    parents, sizes, pairs = list(range(2 * count)), [1] * count, list[int]()

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = node = parents[parents[node]]
        return node

    for first, second in zip(*joins[:, :2].T.astype(int).tolist(), strict=True):
        if len(sizes) % 10_000 == 0:
            monitor.report(1, _STAGE)
        first, second = root(first), root(second)
        parents[first] = parents[second] = len(sizes)
        sizes.append(sizes[first] + sizes[second])
        pairs += first, second
    return np.asarray(np.c_[np.sort(np.reshape(pairs, (-1, 2))), joins[:, 2], sizes[count:]])
