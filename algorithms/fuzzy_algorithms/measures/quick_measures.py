"""The two default measures, which have quicker ways to the values of their formulas."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.measures.formulas.formula import ORDER
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.measures.pair_code import PairCode, code_of_the_default

_CELLS_AT_ONCE = 1_000_000
# Smaller work is done in a few milliseconds, without the slow import.
_CELLS_WORTH_SCIPY = 1_000_000
# Below this, |x|² + |y|² − 2xy has lost digits that ties depend on.
_CANCELLING = 1e-4


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SimilarityDivergence(FormulaMeasure):
    def pair_code(self, sets: Floats, weights: Floats) -> PairCode:
        return code_of_the_default(self._by_part(sets[:, weights > 0]), weights[weights > 0])


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SzmidtKacprzyk(FormulaMeasure):
    """At λ = 2 it is Euclidean and at λ = 1 a city-block distance, and both have quicker ways."""

    def _gaps(self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor) -> Floats:
        order = self.constants[ORDER]
        if order == 2 and len(stack) == 1:
            return self._euclidean(a, b, stack, total, monitor)
        if order == 1 and len(stack) == 1 and len(a) * b[..., 0].size > _CELLS_WORTH_SCIPY:
            return self._city_block(a, b, stack[0], monitor)
        return super()._gaps(a, b, stack, total, monitor)

    def _city_block(self, a: Floats, b: Floats, weights: Floats, monitor: Monitor) -> Floats:
        from scipy.spatial.distance import cdist

        def as_points(rows: Floats) -> Floats:
            mu, nu = self._by_part(rows) * weights[:, None] / 2
            return np.ascontiguousarray(np.concatenate([mu, nu, mu + nu]).T)  # |Δπ| = |Δ(μ + ν)|

        found, others = np.empty((len(a), len(b))), as_points(b)
        step = max(1, _CELLS_AT_ONCE // (b[0].size * (len(b) + 10)))
        for start in range(0, len(a), step):
            monitor.report(start / len(a))
            rows = slice(start, start + step)
            cdist(as_points(a[rows]), others, "cityblock", out=found[rows])
        return found[None, None]

    def _euclidean(
        self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor
    ) -> Floats:
        found = np.empty((1, 1, len(a), len(b)))
        others, other_squares = self._as_points(b, stack[0])
        step = max(1, _CELLS_AT_ONCE // (b[0].size * (len(b) + 10)))
        for start in range(0, len(a), step):
            monitor.report(start / len(a))
            rows = a[start : start + step]
            points, squares = self._as_points(rows, stack[0])
            # Unlike `@`, einsum starts no threads, which stall on a busy machine.
            block = squares + other_squares[:, None] - 2 * np.einsum("kj,ki->ji", others, points)
            found[0, 0, start : start + step] = np.sqrt(np.abs(block)).T
            if len(close := np.flatnonzero(block.min(axis=0) < _CANCELLING)):
                found[:, :, start + close] = super()._gaps(rows[close], b, stack, total, SILENT)
        return found

    def _as_points(self, rows: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Coordinates × rows, and squared lengths: ½(μ² + ν² + (μ + ν)²) = (μ + ½ν)² + ¾ν²."""
        mu, nu = self._by_part(rows) * np.sqrt(weights)[:, None]
        points = np.concatenate([mu + nu / 2, nu * 0.75**0.5])
        return points, np.einsum("ki,ki->i", points, points)
