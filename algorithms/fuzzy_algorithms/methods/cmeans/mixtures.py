"""The Gath–Geva iteration: each cluster has a centre, a covariance and a share of the objects.

`points` are coordinates × objects. Covariances are drawn towards the pooled one, which keeps a
small cluster's from collapsing, and then towards a sphere.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.cmeans.engine import Ending, Trace, are_near, spread_over_threads
from fuzzy_algorithms.methods.cmeans.shape_loops import BLOCK, sweep_shapes

_CHUNK_WORK = 2_000_000
_MOST_SUMS = 10_000_000


class Mixture(NamedTuple):
    """centers: clusters × coordinates. covariances: clusters × coordinates × coordinates."""

    centers: Floats
    covariances: Floats
    shares: Floats

    def reordered(self, order: Ints) -> "Mixture":
        return Mixture(*(each[order] for each in self))


class Shrinkage(NamedTuple):
    """sphere: the share of a covariance that is a sphere. floor: added to each variance."""

    sphere: float
    floor: Floats | float = 0

    def applied(self, covariances: Floats, pooled: Floats, smallest: float) -> Floats:
        size = pooled.shape[-1]
        radius = np.maximum(np.trace(pooled, axis1=-2, axis2=-1) / size, smallest)[..., None, None]
        return np.asarray(
            (1 - self.sphere) * covariances + np.eye(size) * (self.sphere * radius + self.floor)
        )


class SharedFit(NamedTuple):
    """Means over the objects: the log-likelihood, 1 − the largest membership, and the entropy."""

    mixture: Mixture
    labels: Ints
    likelihood: float
    uncertainty: float
    entropy: float


def with_shared_shape(
    points: Floats,
    starts: Sequence[Ints],
    count: int,
    shrinkage: Shrinkage,
    monitor: Monitor,
    limit: int = 100,
) -> list[SharedFit]:
    """A fit of one covariance for all clusters from each of these labellings, likeliest first."""
    mean = points.mean(axis=1)
    points = points - mean[:, None]
    objects, total = points.shape[1], points @ points.T / points.shape[1]
    u = np.eye(count)[np.array(starts)].transpose(0, 2, 1)
    likelihoods = np.full(len(starts), -np.inf)
    for _ in range(limit):
        monitor.report(0, "Fitting a shared shape")
        sizes = u.sum(axis=2, keepdims=True)
        centers, shares = u @ points.T / sizes.clip(min=1e-9), (sizes + 1) / (objects + count)
        pooled = total - (centers * sizes).transpose(0, 2, 1) @ centers / objects
        covariances = shrinkage.applied(pooled, pooled, _smallest_variance(np.diag(total)))
        # With one shape, the log-densities differ only by terms that are linear in the points.
        precisions = np.linalg.inv(covariances)
        slopes = centers @ precisions
        u = slopes @ points + np.log(shares) - (slopes * centers).sum(axis=2, keepdims=True) / 2
        highest = u.max(axis=1, keepdims=True)
        u = np.exp(np.maximum(u - highest, -40))
        u /= (totals := u.sum(axis=1, keepdims=True))
        common = np.linalg.slogdet(covariances)[1] + (precisions * total).sum(axis=(1, 2))
        before, likelihoods = likelihoods, (highest + np.log(totals)).mean(axis=(1, 2)) - common / 2
        if np.abs(likelihoods - before).max() < 1e-4:
            break
    shapes = np.repeat(covariances[:, None], count, axis=1)
    mixtures = map(Mixture, centers + mean, shapes, shares[..., 0])
    uncertainties, entropies = 1 - u.max(axis=1).mean(axis=1), -(u * np.log(u)).sum(axis=1).mean(1)
    fits = map(SharedFit, mixtures, u.argmax(axis=1), likelihoods, uncertainties, entropies)
    return sorted(fits, key=lambda fit: -fit.likelihood)


def with_own_shapes(
    points: Floats,
    start: Mixture,
    shrinkage: Shrinkage,
    tolerance: float,
    limit: int,
    monitor: Monitor,
) -> tuple[Trace, list[Mixture]]:
    """Iterate until the centres and shapes settle. The objective is minus the log-likelihood."""
    mixtures, objectives = [start], []
    smallest = _smallest_variance(points[:, :: 1 + points.shape[1] // 5000].var(axis=1))
    ending: Ending = "unfinished"
    while True:
        progress = monitor.part((len(mixtures) - 1) / (limit + 1), len(mixtures) / (limit + 1))
        moved, objective = shaped_step(points, last := mixtures[-1], shrinkage, smallest, progress)
        objectives.append(objective)
        if ending != "unfinished":
            history = np.array([each.centers for each in mixtures])
            return Trace(history, np.array(objectives), ending), mixtures
        now, before = (np.trace(each.covariances, axis1=1, axis2=2) for each in (moved, last))
        same_size = (np.abs(now - before) <= (10 * tolerance + 1e-12) * now).all()
        if same_size and are_near(moved.centers, last.centers, now @ moved.shares, tolerance):
            ending = "converged"
        elif len(mixtures) == limit:
            ending = "limit"
        mixtures.append(moved)


def shaped_step(
    points: Floats, mixture: Mixture, shrinkage: Shrinkage, smallest: float, monitor: Monitor
) -> tuple[Mixture, float]:
    """The next mixture, and this one's objective."""
    (size, objects), count = points.shape, len(mixture.centers)
    sums, likelihood = _pass(points, mixture, 1, np.empty((0, count)), monitor)
    sizes = sums[:, size, size]
    shifts = sums[:, size, :size] / sizes.clip(min=1e-9)[:, None]
    scatters = sums[:, :size, :size] + np.tril(sums[:, :size, :size], -1).transpose(0, 2, 1)
    scatters -= sizes[:, None, None] * shifts[:, :, None] * shifts[:, None]
    pooled = scatters.sum(axis=0) / objects
    own = (scatters + size * pooled) / (sizes + size)[:, None, None]
    shares = (sizes + 1) / (objects + count)
    covariances = shrinkage.applied(own, pooled, smallest)
    return Mixture(mixture.centers + shifts, covariances, shares), -likelihood


def shaped_memberships(
    points: Floats, mixture: Mixture, fuzziness: float, monitor: Monitor
) -> Floats:
    """objects × clusters. `fuzziness` divides the log-densities."""
    memberships = np.empty((points.shape[1], len(mixture.centers)))
    _pass(points, mixture, fuzziness, memberships, monitor)
    return memberships


def _smallest_variance(variances: Floats) -> float:
    """Clusters of equal objects have no spread at all."""
    return float(1e-8 * variances.mean()) + 1e-300


def _pass(
    points: Floats, mixture: Mixture, fuzziness: float, memberships: Floats, monitor: Monitor
) -> tuple[Floats, float]:
    (size, objects), count = points.shape, len(mixture.centers)
    roots = np.linalg.cholesky(mixture.covariances)
    log_scales = (
        np.log(np.diagonal(roots, axis1=1, axis2=2)).sum(axis=1) + size * math.log(2 * math.pi) / 2
    )
    log_weights = np.log(mixture.shares) - log_scales
    model = np.ascontiguousarray(mixture.centers), np.linalg.inv(roots), log_weights
    work_per_object = count * (size**2 + 40)
    # Each chunk has sums of its own, so their number is bounded. It never depends on the threads.
    chunk = max(
        BLOCK * max(1, _CHUNK_WORK // (BLOCK * work_per_object)),
        objects * count * size**2 // _MOST_SUMS,
    )
    sums = np.zeros((-(-objects // chunk), count, size + 1, size + 1))
    likelihoods = np.zeros(len(sums))

    def work(span: tuple[int, int]) -> None:
        for task in range(*span):
            rows = task * chunk, min((task + 1) * chunk, objects)
            likelihoods[task] = sweep_shapes(
                points, *rows, *model, 1 / fuzziness, sums[task], memberships
            )

    spread_over_threads(work, len(sums), min(chunk, objects) * work_per_object, monitor)
    return sums.sum(axis=0), float(likelihoods.sum())
