"""The ways in which a measure turns two sets of IFS rows into distances."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, read_only
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.cell_distances import Term, blocks, by_part
from fuzzy_algorithms.measures.relations import OwnMeasure, Relation

_CELLS_AT_ONCE = 1_000_000
# Below this, |x|² + |y|² − 2xy has lost digits that ties depend on.
_CANCELLING = 1e-4
_WRONG_RETURN = "Your measure must always return one number, or always a pair (S, D)."


@dataclass(frozen=True, eq=False, kw_only=True)
class Measure:
    """similarity: it is published as a similarity S, and its distance is 1 − S.

    uses_order: whether λ has any effect.
    """

    title: str
    formula: str
    citation: str
    similarity: bool = False
    uses_order: bool = False

    def distances(
        self,
        a: Floats,
        b: Floats,
        weights: Floats | None = None,
        order: float = 2,
        monitor: Monitor = SILENT,
    ) -> Floats:
        """From each row of `a` to each of `b`, both rows × attributes × 2.

        `weights` sum to 1. Given several rows of weights, the result has a matrix for each.
        """
        if weights is None:
            weights = np.full(a.shape[1], 1 / a.shape[1])
        stack = np.atleast_2d(weights)
        found = np.zeros((len(stack), len(a), len(b)))
        self._fill(found, a, b, stack, order, monitor)
        return found if weights.ndim == 2 else found[0]

    def _fill(
        self, found: Floats, a: Floats, b: Floats, stack: Floats, order: float, monitor: Monitor
    ) -> None:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class CellMeasure(Measure):
    """A weighted mean of a term over attributes; with `uses_order`, the λ-th root of that mean.

    terms: if there are several, their results are averaged.
    rescale: a last step, given the mean and the number of attributes.
    """

    terms: tuple[Term, ...]
    rescale: Callable[[Floats, int], Floats] = lambda mean, attributes: mean

    def _fill(
        self, found: Floats, a: Floats, b: Floats, stack: Floats, order: float, monitor: Monitor
    ) -> None:
        order = order if self.uses_order else 1
        for rows, columns, a_cells, b_cells in blocks(a, b, monitor):
            total: Any = 0
            for term in self.terms:
                cells = term(a_cells, b_cells, order)
                total += (stack @ cells.reshape(len(cells), -1)) ** (1 / order)
            mean = total.reshape(len(stack), *cells.shape[1:]) / len(self.terms)
            found[:, rows, columns] = self.rescale(mean, a.shape[1]).swapaxes(1, 2)


@dataclass(frozen=True, eq=False, kw_only=True)
class SzmidtKacprzykMeasure(CellMeasure):
    """The default measure. At λ = 2 it is Euclidean, so inner products give it sooner."""

    def _fill(
        self, found: Floats, a: Floats, b: Floats, stack: Floats, order: float, monitor: Monitor
    ) -> None:
        if order != 2 or len(stack) > 1:
            super()._fill(found, a, b, stack, order, monitor)
            return
        others, other_squares = _as_points(b, stack[0])
        step = max(1, _CELLS_AT_ONCE // (b[0].size * (len(b) + 10)))
        for start in range(0, len(a), step):
            monitor.report(start / len(a))
            rows = a[start : start + step]
            points, squares = _as_points(rows, stack[0])
            # Unlike `@`, einsum starts no threads, which stall on a busy machine.
            block = squares + other_squares[:, None] - 2 * np.einsum("kj,ki->ji", others, points)
            found[0, start : start + step] = np.sqrt(np.abs(block)).T
            if len(close := np.flatnonzero(block.min(axis=0) < _CANCELLING)):
                exact = np.empty((1, len(close), len(b)))
                super()._fill(exact, rows[close], b, stack, order, SILENT)
                found[:, start + close] = exact


def _as_points(rows: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Coordinates × rows, and their squared lengths: ½(μ² + ν² + (μ + ν)²) = (μ + ½ν)² + ¾ν²."""
    mu, nu = by_part(rows) * np.sqrt(weights)[:, None]
    points = np.concatenate([mu + nu / 2, nu * 0.75**0.5])
    return points, np.einsum("ki,ki->i", points, points)


@dataclass(frozen=True, eq=False, kw_only=True)
class RelationMeasure(Measure):
    """The similarity of one of the (S, D) pairs of α–β clustering."""

    relation: Relation
    similarity: bool = True

    def _fill(
        self, found: Floats, a: Floats, b: Floats, stack: Floats, order: float, monitor: Monitor
    ) -> None:
        step = max(1, _CELLS_AT_ONCE // (len(b) * b.shape[1]))
        for index, weights in enumerate(stack):
            for start in range(0, len(a), step):
                monitor.report((index + start / len(a)) / len(stack))
                rows = slice(start, start + step)
                found[index, rows] = 1 - self.relation.degrees(a[rows], b, weights)[0]


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionMeasure(Measure):
    """A user's function. It takes no weights, so it is given the attributes that are kept."""

    function: OwnMeasure

    def _fill(
        self, found: Floats, a: Floats, b: Floats, stack: Floats, order: float, monitor: Monitor
    ) -> None:
        selections, used_by = np.unique(stack > 0, axis=0, return_inverse=True)
        for index, kept in enumerate(selections):
            values = own_values(self.function, a[:, kept], b[:, kept], monitor)
            if not np.isfinite(values[0]).all():
                raise InputError("Your measure returned a value that is not a finite number.")
            found[used_by.ravel() == index] = values[0] if len(values) == 1 else 1 - values[0]


def own_values(function: OwnMeasure, a: Floats, b: Floats, monitor: Monitor = SILENT) -> Floats:
    """What `function` gives for each pair of rows: one matrix of distances, or those of S and D."""
    rows, b_rows = [], list(read_only(b))
    for index, row in enumerate(read_only(a)):
        monitor.report(index / len(a))
        rows.append(_numbers([function(row, other) for other in b_rows]))
    if len({row.shape for row in rows}) > 1:
        raise InputError(_WRONG_RETURN)
    return np.stack(rows, axis=1)


def _numbers(returned: list[Any]) -> Floats:
    try:
        array = np.array(returned, float).reshape(len(returned), -1)
    except (TypeError, ValueError):
        raise InputError(_WRONG_RETURN) from None
    if array.shape[1] not in (1, 2) or returned[0] is None:
        raise InputError(_WRONG_RETURN)
    return array.T
