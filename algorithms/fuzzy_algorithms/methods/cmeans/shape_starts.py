"""Where Gath–Geva starts: the best clusters of one shared shape."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import ShapeParameters
from fuzzy_algorithms.methods.cmeans.context import FitContext
from fuzzy_algorithms.methods.cmeans.counting import chooser_for
from fuzzy_algorithms.methods.cmeans.engine import nearest_centers, squared_distances
from fuzzy_algorithms.methods.cmeans.merging import Pieces, whitened
from fuzzy_algorithms.methods.cmeans.mixtures import (
    Mixture,
    SharedFit,
    Shrinkage,
    shaped_memberships,
    with_shared_shape,
)
from fuzzy_algorithms.methods.cmeans.screening import screen_outliers
from fuzzy_algorithms.methods.cmeans.space import safe_fuzzifier
from fuzzy_algorithms.methods.cmeans.starts import RANKING_TOLERANCE, distinct_rows, restarted
from fuzzy_algorithms.methods.strays import fewest_members
from fuzzy_algorithms.scores.agreement import adjusted_rand

SAME_PARTITION = 0.97
_SHARED, _OWN = Shrinkage(0.1), Shrinkage(0.2)
# Every start gets a few iterations, and the best get enough for the shapes to move on from.
_TRIAL_ITERATIONS, _FINALISTS, _ITERATIONS = 3, 4, 25
# Ties hide this share of the variance in some ten values. Gaps between so few mean nothing.
_COARSE = 0.05
# From this uncertainty on, a narrow gap is sought. It must halve it, and bring it below this.
_UNCLEAR = 0.02
_NARROW_GAP = "The clusters are parted by a narrow gap across the table's main spread."
# Whitening more coordinates drowns a gap in noise.
_MOST_WHITENED = 20
# Few whitened starts find the gap, so they get as many rough restarts as this many centres allow.
_WHITENED_CENTERS, _ROUGH_TOLERANCE = 32, 0.005


class ShapedStart(NamedTuple):
    mixture: Mixture
    shrinkage: Shrinkage
    remarks: tuple[str, ...] = ()


def shaped_start(
    context: FitContext, parameters: ShapeParameters, monitor: Monitor
) -> tuple[ShapedStart, bool]:
    """Also whether outlying objects were left out."""
    points, count, floor = context.sampled, context.count, context.space.variance_floor
    if context.given:
        centers = context.given.centers
        spread = squared_distances(points, centers).min(axis=0).mean() / len(points) or 1
        spheres = np.tile(spread * np.eye(len(points)), (count, 1, 1))
        mixture = Mixture(centers, spheres, np.full(count, 1 / count))
        return ShapedStart(mixture, _OWN._replace(floor=floor)), False

    def search(some: Floats) -> ShapedStart:
        if parameters.searches_by_content:
            usual, is_fine = _likeliest(some, context, parameters, monitor)
        else:
            # Projects of version 0.2 hold no centres, so they are found again just as they were.
            fuzzifier = 1 + (safe_fuzzifier(some, monitor) - 1) / 5
            starts = _partitions(some, count, fuzzifier, parameters, monitor)
            usual = with_shared_shape(some, starts, count, _SHARED, monitor)[0]
            is_fine = np.array([len(np.unique(each)) > 10 for each in some])
        narrow = None if floor.any() else _narrow_gap(some, is_fine, usual, parameters, monitor)
        return narrow or ShapedStart(usual.mixture, _OWN._replace(floor=floor))

    return screen_outliers(
        context,
        parameters,
        search,
        lambda found: shaped_memberships(points, found.mixture, 1, monitor).argmax(axis=1),
        False,
        monitor,
    )


def _likeliest(
    points: Floats, context: FitContext, parameters: ShapeParameters, monitor: Monitor
) -> tuple[SharedFit, Bools]:
    """The likeliest clusters that hardly overlap; and which coordinates have few ties."""
    count, floor = context.count, context.space.variance_floor
    pieces = context.prepared.remember(
        "pieces" if points.shape == context.sampled.shape else "pieces of the inliers",
        (points.tobytes(), parameters.seed, parameters.restarts, parameters.init),
        lambda: Pieces(points, floor, parameters),
    )

    def merit(fit: SharedFit) -> tuple[int, float]:
        """Tied values count as spread out, or any cut between two ratings would seem perfect."""
        ties = np.diag(np.linalg.inv(fit.mixture.covariances[0])) @ pieces.ties / 2
        smallest = np.bincount(fit.labels, minlength=count).min()
        return min(smallest, fewest_members(len(fit.labels))), fit.likelihood - fit.entropy - ties

    starts = pieces.starts(count, monitor)
    chooser = chooser_for(context.prepared, context.space, monitor)
    if (labels := chooser.kept_labels(count, monitor)) is not None:
        judged, shrinkage = context.space.points[:, chooser.rows], _SHARED._replace(floor=floor)
        fit = with_shared_shape(judged, [labels], count, shrinkage, monitor, 1)[0]
        starts.insert(0, shaped_memberships(points, fit.mixture, 1, monitor).argmax(axis=1))
    # In full, the ties would blur yes-or-no columns until their clusters ran together. Where even
    # half of them empties a cluster, they are ignored.
    for least in (np.maximum(floor, pieces.ties / 2), floor):
        shrinkage = _OWN._replace(floor=least)
        fits = with_shared_shape(points, starts, count, shrinkage, monitor, _TRIAL_ITERATIONS)
        finalists = _distinct([fit.labels for fit in sorted(fits, key=merit, reverse=True)])
        fits = with_shared_shape(points, finalists, count, shrinkage, monitor, _ITERATIONS)
        if len(np.unique((best := max(fits, key=merit)).labels)) == count:
            break
    return best, pieces.ties < _COARSE * points.var(axis=1)


def _narrow_gap(
    points: Floats, is_fine: Bools, usual: SharedFit, parameters: ShapeParameters, monitor: Monitor
) -> ShapedStart | None:
    """Long clusters side by side, if they are parted far more clearly than the usual ones."""
    count, by_content = len(usual.mixture.centers), parameters.searches_by_content
    has_few_coordinates = is_fine.sum() <= _MOST_WHITENED or not by_content
    has_enough_rows = points.shape[1] >= 10 * max(count, len(points))
    if not (has_few_coordinates and has_enough_rows and is_fine.any()):
        return None
    # The shape may be as thin as the rounding allows, but never across a coarse coordinate.
    floor = points.var(axis=1)
    floor[is_fine] = [np.median(np.diff(np.unique(each))) ** 2 / 12 for each in points[is_fine]]
    thin, limit = Shrinkage(0.01, floor), _ITERATIONS if by_content else 100
    rival = with_shared_shape(points, [usual.labels], count, thin, monitor, limit)[0]
    if rival.uncertainty < _UNCLEAR:
        return None
    if by_content:
        restarts = max(parameters.restarts, _WHITENED_CENTERS // count)
        parameters = replace(parameters, restarts=restarts)
    white = whitened(points[is_fine])
    starts = [*_partitions(white, count, 1.05, parameters, monitor)[:2], _best_split(white, count)]
    fit = with_shared_shape(points, starts, count, thin, monitor, limit)[0]
    allowed = min(_UNCLEAR, rival.uncertainty / 2) if by_content else _UNCLEAR / 2
    is_better = fit.uncertainty <= allowed and fit.likelihood > rival.likelihood
    is_even = fit.mixture.shares.min() * count >= 0.25
    return ShapedStart(fit.mixture, thin, (_NARROW_GAP,)) if is_better and is_even else None


def _partitions(
    points: Floats, count: int, fuzzifier: float, parameters: ShapeParameters, monitor: Monitor
) -> list[Ints]:
    """Those that c-means finds, the best first."""
    if len(distinct_rows(points, count, monitor)) < count:
        return []
    tolerance = _ROUGH_TOLERANCE if parameters.searches_by_content else RANKING_TOLERANCE
    runs = restarted(points, count, fuzzifier, parameters, monitor, tolerance)
    return _distinct([nearest_centers(points, run.centers) for run in runs])


def _distinct(partitions: list[Ints]) -> list[Ints]:
    found = list[Ints]()
    for labels in partitions:
        is_new = (adjusted_rand(each, labels) < SAME_PARTITION for each in found)
        if len(found) < _FINALISTS and all(is_new):
            found.append(labels)
    return found


def _best_split(white: Floats, count: int) -> Ints:
    """The tightest clusters along any one of these axes."""
    splits = []
    for line in white:
        means = np.quantile(line, (np.arange(count) + 0.5) / count)
        for _ in range(8):
            labels = np.searchsorted((means[1:] + means[:-1]) / 2, line)
            sizes = np.bincount(labels, minlength=count)
            means = np.where(sizes > 0, np.bincount(labels, line, count) / sizes.clip(min=1), means)
        splits.append((np.var(line - means[labels]) / line.var(), labels))
    return min(splits, key=lambda split: split[0])[1]
