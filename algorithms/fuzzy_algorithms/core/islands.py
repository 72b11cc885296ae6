"""Groups of any shape, such as rings and spirals, that have empty space all around them."""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.scaling import squared_distances

# With more coordinates, near neighbours are hardly nearer than the others.
MOST_COORDINATES = 3
_NEIGHBOURS = 10
_WEAKEST_LINK = 0.1
# An object is on a fringe if its neighbours are this much farther off than theirs are.
_FRINGE = 1.3
_OVERLAP = 0.05
_SMALLEST_SHARE, _SHARE_ON_ISLANDS = 0.02, 0.95
_ROWS_AT_A_TIME = 200


class Islands(NamedTuple):
    """points: coordinates × the objects that mark the islands out. labels: each one's island."""

    points: Floats
    labels: Ints

    @property
    def members(self) -> list[Floats]:
        return [self.points[:, self.labels == each] for each in range(self.labels.max() + 1)]

    def are_bent(self) -> bool:
        """Whether some two interlock, so that the best straight border runs through them."""
        for one, other in combinations(self.members, 2):
            spread = np.atleast_2d(np.cov(one) + np.cov(other))
            across = np.linalg.pinv(spread) @ (other.mean(axis=1) - one.mean(axis=1))
            if np.quantile(across @ one, 1 - _OVERLAP) > np.quantile(across @ other, _OVERLAP):
                return True
        return False

    def memberships(self, points: Floats, fuzziness: float, monitor: Monitor) -> Floats:
        """As in c-means with m = 1 + `fuzziness`, by the distance to each island's edge."""
        order, sizes = np.argsort(self.labels), np.bincount(self.labels)
        marks, nearest = self.points.T[order], np.empty((points.shape[1], len(sizes)))
        for start in range(0, len(nearest), _ROWS_AT_A_TIME):
            monitor.report(start / len(nearest), "Assigning objects")
            rows = slice(start, start + _ROWS_AT_A_TIME)
            squares = squared_distances(points.T[rows], marks)
            nearest[rows] = np.minimum.reduceat(squares, sizes.cumsum() - sizes, axis=1)
        weights = nearest.clip(min=1e-100) ** (-1 / fuzziness)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))


class NeighbourGraph:
    """Links each of `points`, which are objects × coordinates, to its nearest neighbours."""

    def __init__(self, points: Floats) -> None:
        self._points, blocks = points, []
        for start in range(0, len(points), _ROWS_AT_A_TIME):
            squares = squared_distances(points[start : start + _ROWS_AT_A_TIME], points)
            np.fill_diagonal(squares[:, start:], np.inf)
            # Copied, so that the rest of the block can be freed.
            blocks.append(squares.argpartition(_NEIGHBOURS)[:, :_NEIGHBOURS].copy())
        self._near = near = np.vstack(blocks)
        self._squares = ((points[:, None] - points[near]) ** 2).sum(axis=2)
        self._distances = np.sqrt(np.sort(self._squares)).clip(min=1e-100)
        self._is_mutual = (near[near] == np.arange(len(near))[:, None, None]).any(axis=2)

    @cached_property
    def _close_links(self) -> Bools:
        return self._linked(5, one_way=1)

    def separates(self, one: Bools, other: Bools) -> bool:
        """Whether next to no links join these two clusters."""
        size, near = min(one.sum(), other.sum()), self._near
        joining = (one[:, None] & other[near]) | (other[:, None] & one[near])
        allowed = min(size, 100) / _NEIGHBOURS
        return bool(size >= 2 * _NEIGHBOURS and (joining & self._close_links).sum() < allowed)

    def islands(self) -> Islands | None:
        """The groups that the links join up, if there are several and they hold nearly all."""
        farthest, everyone = self._distances[:, -1], np.ones(len(self._near), bool)
        inner = farthest <= _FRINGE * np.median(farthest[self._near], axis=1)
        plain = self._components(self._linked(7, one_way=0.5), everyone)
        # Noise bridges the gaps, by links that go one way only or that pass through a fringe.
        mutual = self._components(self._linked(_NEIGHBOURS, one_way=0), everyone)
        trimmed = self._components(self._linked(_NEIGHBOURS, one_way=0.5), inner)
        return next((each for each in (plain, mutual, trimmed) if each and each.are_bent()), plain)

    def _linked(self, rank: int, one_way: float) -> Bools:
        """Zelnik-Manor and Perona's local scale lets sparse and dense clusters link alike.

        rank: the neighbour that sets the scale. one_way: the weight of a link that is not mutual.
        """
        scales = self._distances[:, rank - 1]
        weights = np.exp(-self._squares / (scales[:, None] * scales[self._near]))
        return np.asarray(np.where(self._is_mutual, 1, one_way) * weights > _WEAKEST_LINK)

    def _components(self, links: Bools, used: Bools) -> Islands | None:
        """Importing SciPy's connected components would delay the first picture."""
        starts, places = np.nonzero(links & used[:, None] & used[self._near])
        ends, roots = self._near[starts, places], np.arange(len(used))
        while (roots[starts] != roots[ends]).any():
            low, high = np.sort([roots[starts], roots[ends]], axis=0)
            np.minimum.at(roots, high, low)
            while (roots[roots] != roots).any():
                roots = roots[roots]
        kept = np.bincount(roots)[roots] >= max(_NEIGHBOURS, _SMALLEST_SHARE * len(used))
        found, labels = np.unique(roots[kept], return_inverse=True)
        if len(found) < 2 or kept.sum() < _SHARE_ON_ISLANDS * used.sum():
            return None
        return Islands(np.ascontiguousarray(self._points[kept].T), labels)
