"""The centres that views draw: a method's own, or else the means of the coloured clusters."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_workbench.figures.views.scene import Scene


@dataclass(frozen=True, eq=False)
class Centers:
    """values: clusters × attributes × parts, for the cluster numbers in `clusters`."""

    noun: str
    clusters: Ints
    values: Floats


def centers_of(scene: Scene[Clustering], smallest: int = 1) -> Centers:
    """A mean is left out for a cluster of fewer than `smallest` objects."""
    result = scene.result
    if isinstance(result, Partition):
        return Centers("Centre", np.arange(result.cluster_count), result.centers)
    kind = result.table.kind
    values = kind.coordinates(result.table.values)
    clusters = np.flatnonzero((scene.slots >= 0) & (result.sizes >= smallest))
    means = np.array([values[result.labels == cluster].mean(axis=0) for cluster in clusters])
    means = kind.from_coordinates(means.reshape(len(clusters), *values.shape[1:]))
    return Centers("Mean", clusters, means)
