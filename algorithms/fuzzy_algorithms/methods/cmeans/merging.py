"""Starts for any number of clusters, from small pieces that are merged two at a time.

c-means makes round clusters of like sizes, so it would halve a large cluster before it parted a
small one from its neighbour. Its pieces, merged by the shape that they share, can have any size.
"""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.memory import Memory, remembered
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.engine import nearest_centers
from fuzzy_algorithms.methods.cmeans.mixtures import Shrinkage
from fuzzy_algorithms.methods.cmeans.space import denoised
from fuzzy_algorithms.methods.cmeans.starts import distinct_rows, restarted
from fuzzy_algorithms.scores.gaps import normal_scores

_PIECES, _PIECE_SIZE, _LEADING_AXES = 16, 5, 8
_NEARLY_HARD, _ITERATIONS = 1.1, 5


class Pieces:
    """Keeps the merges, so that another number of clusters needs no new search.

    ties: per coordinate, the variance that its tied values would hide if it were a bell.
    """

    def __init__(self, points: Floats, floor: Floats, parameters: CMeansParameters) -> None:
        """floor: per coordinate, the variance floor of a word's, and 0 for a number's."""
        self._points, self._parameters = points, replace(parameters, max_iterations=_ITERATIONS)
        self._memory: Memory = {}
        levels = (np.unique(each, return_counts=True)[1] for each in denoised(points))
        shown = np.array([np.average(normal_scores(each) ** 2, weights=each) for each in levels])
        self.ties = np.where(floor > 0, floor, points.var(axis=1) * (1 / shown.clip(min=0.1) - 1))

    def starts(self, count: int, monitor: Monitor) -> list[Ints]:
        """A labelling for each restart."""
        pieces = max(count + 2, min(_PIECES, self._points.shape[1] // _PIECE_SIZE))
        cuts, owners = remembered(self._memory, "cuts", pieces, lambda: self._cut(pieces, monitor))
        pairs = zip(owners[count], cuts, strict=True)
        return [np.unique(own, return_inverse=True)[1][cut] for own, cut in pairs]

    def _cut(self, pieces: int, monitor: Monitor) -> tuple[list[Ints], dict[int, Ints]]:
        """c-means cuts across the widest spread, so it is run on three scales."""
        points, pieces = self._points, len(distinct_rows(self._points, pieces, monitor))
        scores = points / points.std(axis=1, keepdims=True).clip(min=1e-9)
        cuts = [
            nearest_centers(view, run.centers)
            for view in (points, scores, whitened(scores)[-_LEADING_AXES:])
            if len(distinct_rows(view, pieces, monitor)) == pieces
            for run in restarted(view, pieces, _NEARLY_HARD, self._parameters, monitor)
        ]
        return cuts, _merges(points, cuts, pieces, Shrinkage(0.1, self.ties), monitor)


def whitened(points: Floats) -> Floats:
    """The principal axes that have any spread, made equally wide; the leading one comes last."""
    centred = points - points.mean(axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(centred @ centred.T / centred.shape[1])
    white = axes.T @ centred / np.sqrt(variances + 1e-3 * variances.mean())[:, None]
    return np.asarray(white[variances > 1e-9 * variances.max()])


def _merges(
    points: Floats, cuts: list[Ints], pieces: int, shrinkage: Shrinkage, monitor: Monitor
) -> dict[int, Ints]:
    """By number of clusters, cuts × pieces: the piece that each has been merged into.

    This is Ward's rule, with distances taken in the shape that the clusters share so far.
    """
    points = points - points.mean(axis=1, keepdims=True)
    total, each = points @ points.T / points.shape[1], np.arange(len(cuts))
    sizes = np.array([np.bincount(cut, minlength=pieces) for cut in cuts]).clip(min=1e-9)
    centers = np.array([(points @ np.eye(pieces)[cut]).T for cut in cuts]) / sizes[..., None]
    is_barred = np.tile(np.tri(pieces, dtype=bool), (len(cuts), 1, 1))
    found = {pieces: (owners := np.tile(np.arange(pieces), (len(cuts), 1)))}
    for count in range(pieces - 1, max(1, pieces - _PIECES), -1):
        monitor.report(0, "Choosing starts")
        pooled = total - centers.mT @ (centers * sizes[..., None]) / points.shape[1]
        shapes = shrinkage.applied(pooled, pooled, 1e-8 * np.diag(total).mean())
        products = centers @ np.linalg.solve(shapes, centers.mT)
        own = np.diagonal(products, axis1=1, axis2=2)
        costs = own[:, None] + own[..., None] - 2 * products
        costs = without_noise(costs / (1 / sizes[:, None] + 1 / sizes[..., None]), 2**20)
        best = np.where(is_barred, np.inf, costs).reshape(len(cuts), -1).argmin(axis=1)
        kept, gone = (each, best // pieces), (each, best % pieces)
        sizes[kept] += sizes[gone]
        centers[kept] += (centers[gone] - centers[kept]) * (sizes[gone] / sizes[kept])[:, None]
        sizes[gone], is_barred[gone], is_barred.mT[gone] = 1e-9, True, True
        found[count] = owners = np.where(owners == gone[1][:, None], kept[1][:, None], owners)
    return found
