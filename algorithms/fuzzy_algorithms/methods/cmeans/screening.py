"""Whether the centres are chosen with the outlying objects or without them."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters, ShapeParameters
from fuzzy_algorithms.methods.cmeans.context import FitContext
from fuzzy_algorithms.methods.cmeans.space import sample_rows
from fuzzy_algorithms.methods.cmeans.starts import NEIGHBOURHOOD, distinct_rows, inliers
from fuzzy_algorithms.methods.cmeans.validity import silhouette
from fuzzy_algorithms.methods.strays import fewest_members

Found = TypeVar("Found")

_FEWEST_OBJECTS = 30
_SMALLEST_GROUP = 5
_ROUNDS = 4
_FEWEST_WITHOUT_PAIRS = 50
# The screen sets aside no group that is a larger share of the table than this.
_LARGEST_SHARE = 0.1
# The two halves of one uniform cloud have a silhouette below this.
_CLEAR = 0.65


def splinter_rows(labels: Ints, parameters: CMeansParameters) -> Bools:
    """The objects in clusters that are too small to count."""
    return np.asarray(np.bincount(labels)[labels] < _fewest(len(labels), parameters))


def _fewest(objects: int, parameters: CMeansParameters) -> int:
    # Published optima of plain c-means have clusters of two in a few dozen objects.
    has_pairs = objects < _FEWEST_WITHOUT_PAIRS and not isinstance(parameters, ShapeParameters)
    return min(fewest_members(objects), 2 if has_pairs else 3)


def screen_outliers(
    context: FitContext,
    parameters: CMeansParameters,
    search: Callable[[Floats], Found],
    labels_of: Callable[[Found], Ints],
    is_robust: bool,
    monitor: Monitor,
) -> tuple[Found, bool]:
    """What `search` finds on the sample's points, and whether the outlying ones were left out.

    A balanced start gives far objects a centre only if the others are clustered more clearly
    without it. Where they would get none anyway, they are still left out if `is_robust`.
    """
    points, count, seed = context.sampled, context.count, parameters.seed
    objects = points.shape[1]

    def core() -> Ints:
        key = (context.space, count, seed, parameters.search)
        return context.prepared.remember(
            "inliers", key, lambda: inliers(points, count, seed, monitor)
        )

    def without_splinters(rows: Ints) -> tuple[Found, bool]:
        """Also whether any rows had to be set aside for that."""
        found = first = search(points.take(rows, axis=1))
        if not parameters.is_guarded:
            return found, False
        for _ in range(_ROUNDS if objects >= 2 * _fewest(objects, parameters) * count else 0):
            rest = rows[~splinter_rows(labels_of(found), parameters)[rows]]
            if len(rest) == len(rows):
                return found, found is not first
            if len(distinct_rows(points.take(rest, axis=1), count, monitor)) < count:
                break
            rows, found = rest, search(points.take(rest, axis=1))
        return first, False

    def screened() -> Found:
        return without_splinters(core())[0]

    if parameters.init not in ("robust", "balanced"):
        return search(points), False
    if parameters.init == "robust" or (is_robust and objects - len(core()) < _SMALLEST_GROUP):
        return screened(), True
    whole, is_trimmed = without_splinters(np.arange(objects))
    sizes = np.bincount(labels := labels_of(whole), minlength=count)
    spends_a_centre = False
    if is_robust or (objects >= _FEWEST_OBJECTS and sizes.min() <= _LARGEST_SHARE * objects):
        outlying = sizes - np.bincount(labels[core()], minlength=count)
        spends_a_centre = bool((2 * outlying > sizes).any())
    if not spends_a_centre:
        return (screened(), True) if is_robust else (whole, is_trimmed)
    other, judged = screened(), core()[sample_rows(len(core()), NEIGHBOURHOOD, seed)]
    widths = [
        silhouette(points.take(judged, axis=1), each[judged], monitor)
        for each in (labels, labels_of(other))
    ]
    # With one centre left for the others there is no silhouette; they must then show a gap.
    return (whole, is_trimmed) if (widths[0] or _CLEAR) > (widths[1] or -1) else (other, True)
