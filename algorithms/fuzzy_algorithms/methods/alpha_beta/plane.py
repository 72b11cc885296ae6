"""The α–β plane: which partition each pair of thresholds gives."""

import math
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Ints, Texts, texts
from fuzzy_algorithms.core.listings import Column, Listing, Topic
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Links
from fuzzy_algorithms.methods.alpha_beta.regions import Partitions, RegionMap
from fuzzy_algorithms.wording import number_text, some_of

_MOST_NAMED = 30
# From so many distinct objects the regions are found with the fit, where it can be cancelled.
_SLOW_TO_MAP = 20_000


class Plane:
    """The thresholds between which anything happens, and a margin, as a grid of uneven cells.

    Cell [i, j] is alpha_edges[i] < α ≤ alpha_edges[i + 1], beta_edges[j] ≤ β < beta_edges[j + 1].
    Its entries in `counts` and `regions` hold at α = alpha_edges[i + 1], β = beta_edges[j], and in
    all of the cell if `exact`. Equal regions are equal partitions; they index `partitions`.
    Where α = 0 or β = 1 needs a cell of its own, the outer edge is one last decimal beyond it.
    """

    def __init__(self, links: Links, names: Texts, monitor: Monitor) -> None:
        self.links, self._names = links, names
        (rows, exact_rows), (columns, exact_columns) = _edges(links, ALPHA), _edges(links, BETA)
        self.exact = exact_rows and exact_columns
        # The region map runs from strict to loose along both axes, so α falls there.
        self._edges = rows, columns
        self.alpha_edges = links.thresholds(ALPHA, rows[::-1])
        self.beta_edges = links.thresholds(BETA, columns)

        self._region_map: RegionMap | None = None
        if len(links.sizes) >= _SLOW_TO_MAP:
            self._map(monitor)

    @property
    def counts(self) -> Ints:
        return self._map().counts[::-1]

    @property
    def regions(self) -> Ints:
        return self._map().regions[::-1]

    @property
    def partitions(self) -> Partitions:
        return self._map().partitions

    @property
    def suggestion(self) -> tuple[float, float] | None:
        return self._map().suggestion

    def labels_at(self, alpha: float, beta: float) -> Ints:
        forest = self.links.forest(ALPHA, self.links.limit(BETA, beta))
        return self.links.labels(forest, self.links.limit(ALPHA, alpha))

    def region_at(self, alpha: float, beta: float) -> int:
        """The region of the cell at these thresholds, or of the nearest cell."""
        row, column = (
            np.searchsorted(self._edges[axis][1:-1], self.links.limit(axis, threshold), "right")
            for axis, threshold in enumerate((alpha, beta))
        )
        return int(self._map().regions[row, column])

    def boxes(self, region: int) -> list[tuple[float, float, float, float]]:
        """A region's cells as rectangles (a, b, c, d): a < α ≤ b and c ≤ β < d.

        A side with no bound is infinite.
        """
        alphas = [math.inf, *self.alpha_edges[-2:0:-1].tolist(), -math.inf]
        betas = [-math.inf, *self.beta_edges[1:-1].tolist(), math.inf]
        return [
            (alphas[after], alphas[first], betas[start], betas[stop])
            for first, after, start, stop in self._map().boxes(region)
        ]

    def members_text(self, labels: Ints) -> str:
        """ "{A1, A2}, {A3}", with cut short where there are many clusters or names."""
        count, most = int(labels.max()) + 1, _MOST_NAMED
        shown = (some_of(self._names[labels == each], most) for each in range(min(count, most)))
        rest = f" and {count - most:,} more" if count > most else ""
        return ", ".join(f"{{{names}}}" for names in shown) + rest

    @cached_property
    def listing(self) -> Listing:
        """`partitions` for people; a small table's also have their members and exact borders."""
        found = self.partitions
        columns: dict[str, Column] = {
            "Rank": np.arange(1, len(found.share) + 1),
            "Clusters": found.clusters,
            "α": found.alpha,
            "β": found.beta,
        }
        in_words = self.exact and len(self._names) <= _MOST_NAMED
        if in_words:
            points = zip(found.alpha.tolist(), found.beta.tolist(), strict=True)
            columns["Members"] = texts(self.members_text(self.labels_at(*at)) for at in points)
            columns["Holds for"] = texts(map(self._borders_text, range(len(found.share))))
        columns["Share"] = found.share
        if in_words:
            return Listing(Topic.PARTITIONS, tuple(columns), tuple(columns.values()))
        for symbol, ends in (("α", found.alpha_range), ("β", found.beta_range)):
            columns[f"Lowest {symbol}"], columns[f"Highest {symbol}"] = ends.T
        shapes = ("part of these ranges", "all of these ranges")
        if not self.exact:
            shapes = ("sampled points", "sampled points")
        columns["Covers"] = texts(shapes)[found.rectangular.astype(int)]
        return Listing(Topic.PARTITIONS, tuple(columns), tuple(columns.values()))

    def _map(self, monitor: Monitor = SILENT) -> RegionMap:
        """Made when first needed, since it takes most of a small table's time."""
        if self._region_map is None:
            self._region_map = RegionMap(self.links, self._edges, self.exact, monitor)
        return self._region_map

    def _borders_text(self, region: int) -> str:
        return "; or ".join(
            " and ".join(filter(None, (_range(a, "< α ≤", b), _range(c, "≤ β <", d))))
            or "any α and β"
            for a, b, c, d in self.boxes(region)
        )


def _range(low: float, between: str, high: float) -> str:
    """ "0.1 < α ≤ 0.2", less the sides that are infinite."""
    left, symbol, right = between.split()
    if math.isinf(low):
        return "" if math.isinf(high) else f"{symbol} {right} {number_text(high)}"
    if math.isinf(high):
        return f"{symbol} {'>' if left == '<' else '≥'} {number_text(low)}"
    return f"{number_text(low)} {between} {number_text(high)}"


def _edges(links: Links, axis: int) -> tuple[Ints, bool]:
    """The limits at which cells start, then the end; and whether every level starts a cell."""
    every = links.levels(axis).astype(np.int64)
    most = 256 if len(every) <= 10_000 else 96
    levels = np.unique(every) if len(every) else np.zeros(1, np.int64)
    low, high, exact = levels[0], levels[-1], len(levels) <= most
    if not exact:
        # Even steps find the wide regions; steps by rank resolve where most objects join.
        by_rank = every[np.linspace(0, len(every) - 1, most // 3).astype(int)]
        levels = np.union1d(np.linspace(low, high, most - most // 3).astype(int), by_rank)
    margin = max(1, (high - low or links.scale) // 10)
    ends = max(0, low - margin), min(links.scale + 1, high + margin)
    return np.union1d(levels, ends), exact
