"""Whether the centres are chosen with the outlying objects or without them."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.ground import Ground
from fuzzy_algorithms.methods.cmeans.space import sample_rows
from fuzzy_algorithms.methods.cmeans.starts import NEIGHBOURHOOD, inliers
from fuzzy_algorithms.methods.cmeans.validity import silhouette

Found = TypeVar("Found")

_FEWEST_OBJECTS = 30
_SMALLEST_GROUP = 5
# The screen sets aside no group that is a larger share of the table than this.
_LARGEST_SHARE = 0.1
# Halving one even cloud gives a silhouette below this.
_CLEAR = 0.65


def with_or_without_outliers(
    ground: Ground,
    parameters: CMeansParameters,
    search: Callable[[Floats], Found],
    labels_of: Callable[[Found], Ints],
    wary: bool,
    monitor: Monitor,
) -> tuple[Found, bool]:
    """What `search` finds on the sample's points, and whether the outlying ones were left out.

    A balanced start gives far objects a centre only if the others are clustered more clearly
    without it. Where they would get none anyway, a `wary` method still leaves them out.
    """
    points, count, seed = ground.sampled, ground.count, parameters.seed
    objects = points.shape[1]

    def core() -> Ints:
        key = (ground.space, count, seed)
        return ground.prepared.remember(
            "inliers", key, lambda: inliers(points, count, seed, monitor)
        )

    def screened() -> Found:
        return search(points.take(core(), axis=1))

    if parameters.init not in ("robust", "balanced"):
        return search(points), False
    if parameters.init == "robust" or (wary and objects - len(core()) < _SMALLEST_GROUP):
        return screened(), True
    whole = search(points)
    sizes = np.bincount(labels := labels_of(whole), minlength=count)
    spends_a_centre = False
    if wary or (objects >= _FEWEST_OBJECTS and sizes.min() <= _LARGEST_SHARE * objects):
        outlying = sizes - np.bincount(labels[core()], minlength=count)
        spends_a_centre = bool((2 * outlying > sizes).any())
    if not spends_a_centre:
        return (screened(), True) if wary else (whole, False)
    other, judged = screened(), core()[sample_rows(len(core()), NEIGHBOURHOOD, seed)]
    widths = [
        silhouette(points.take(judged, axis=1), each[judged], monitor)
        for each in (labels, labels_of(other))
    ]
    # With one centre left for the others there is no silhouette; they must then show a gap.
    return (whole, False) if (widths[0] or _CLEAR) > (widths[1] or -1) else (other, True)
