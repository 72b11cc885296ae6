"""From a decision matrix and its weights to each row's index and rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, texts
from fuzzy_algorithms.data.attribute_weights import shares
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.measure_texts import is_built_in
from fuzzy_algorithms.measures.measure_types import Measure, naming
from fuzzy_algorithms.methods.ranking.cells import (
    aggregated,
    complement,
    ideals_of,
    ratio,
    weighted,
)
from fuzzy_algorithms.methods.ranking.parameters import RankingParameters
from fuzzy_algorithms.methods.ranking.weights import levels

IDEALS = ("Ideal", "Anti-ideal")
_SHORT_TABLE = 200


@dataclass(frozen=True, eq=False)
class Assessment:
    """index: the number that is shown for each row. basis: by title, those that it comes from.

    keys: to sort by, highest first; each breaks the ties of the one before.
    """

    index: Floats
    basis: dict[str, Floats]
    keys: list[Floats]

    def ranking(self) -> tuple[Ints, Ints]:
        """The rows, best first, and each row's rank. Those that tie share one, as in 1, 2, 2, 4."""
        count = len(self.index)
        # starts: the places in `order` at which a new rank begins.
        order, starts = np.arange(count), np.arange(count) == 0
        for key in self.keys:
            if starts[1:].any():
                order = order[np.lexsort((-key[order], starts.cumsum()))]
            else:
                order = np.argsort(-key)
            starts[1:] |= -np.diff(key[order]) > _tolerance(key)
        ranks = np.empty(count, np.int64)
        ranks[order] = np.maximum.accumulate(starts * np.arange(1, count + 1))
        return order if starts.all() else np.argsort(ranks, kind="stable"), ranks

    def winner(self) -> int:
        """The first row of `ranking`, without the sorting."""
        rows = np.arange(len(self.index))
        for key in self.keys:
            rows = rows[key[rows] >= key[rows].max() - _tolerance(key)]
        return int(rows[0])


@dataclass(frozen=True, eq=False)
class Ranker:
    """Keeps all that does not depend on the weights, so that moving one is quick.

    cells: normalised. costs: the attributes on which lower is still better after that.
    """

    table: Table
    options: RankingParameters
    measure: Measure
    cells: Floats
    costs: Bools

    def shares(self, weights: Floats) -> Floats:
        if weights.ndim == 1:
            return weights
        return shares(levels(self.table.kind, weights), len(weights))

    def matrix_and_ideals(self, weights: Floats) -> tuple[Floats, Floats]:
        """The decision matrix after any weighting or averaging, and its two ideals."""
        kind, options, costs = self.table.kind, self.options, self.costs
        if options.average != "none":
            cells = np.where(costs[:, None], complement(kind, self.cells), self.cells)
            cells = aggregated(kind, cells, self.shares(weights), str(options.average))
            costs = np.zeros(1, bool)
        elif options.weighs_cells:
            cells = weighted(kind, self.cells, weights)
        else:
            return self.cells, self._ideals
        return cells, ideals_of(kind, cells, str(options.ideals), costs)

    def assess(self, weights: Floats, majority: float) -> Assessment:
        if self.options.index == "score":
            score, tie_break = self.table.kind.sort_keys(self.matrix_and_ideals(weights)[0][:, 0])
            basis = {"Accuracy": tie_break} if self.table.kind.plane else {}
            return Assessment(score, basis, [score, tie_break])
        if self.options.index == "vikor":
            regrets = self.regrets(weights)
            total, worst = regrets.sum(axis=0), regrets.max(axis=0)
            index = majority * _min_max(total) + (1 - majority) * _min_max(worst)
            return Assessment(index, {"Total regret S": total, "Worst regret R": worst}, [-index])
        return self._by_distances(*self._row_distances(weights))

    def assess_each(self, weightings: list[Floats], majority: float) -> Iterator[Assessment]:
        """A short table's rows are measured under all the weightings at once, where they can be."""
        options = self.options
        is_plain = options.over == "row" and options.average == "none" and not options.weighs_cells
        if not is_plain or options.index in ("score", "vikor") or len(self.cells) > _SHORT_TABLE:
            return (self.assess(each, majority) for each in weightings)
        stack = np.array([self.shares(each) for each in weightings])
        with naming(self.table.objects, texts(IDEALS), self.table.attributes):
            distances = self.measure.distances(self.cells, self._ideals, stack).clip(0)
        return (self._by_distances(*each.T) for each in distances)

    def _by_distances(self, to_ideal: Floats, to_worst: Floats) -> Assessment:
        if self.options.index == "closeness":
            index = ratio(to_worst, to_ideal + to_worst, 0.5)
        elif self.options.index == "revised":
            # A row that is itself the ideal would make the divisor 0.
            least = to_ideal.min(where=to_ideal > _tolerance(to_ideal + to_worst), initial=np.inf)
            index = ratio(to_worst, to_worst.max()) - to_ideal / least
        else:
            index = 1 - to_ideal
        basis = {"To the ideal": to_ideal, "To the anti-ideal": to_worst}
        return Assessment(index, basis, [index])

    def regrets(self, weights: Floats) -> Floats:
        """Attributes × rows: d(cell, ideal) / d(anti-ideal, ideal), times the weight."""
        if self.options.average != "none":
            return self._regrets_of(*self.matrix_and_ideals(weights))
        return self.shares(weights)[:, None] * self.unweighted_regrets

    def _row_distances(self, weights: Floats) -> Floats:
        """2 × rows: to the ideal, and to the anti-ideal."""
        options, factors = self.options, self.shares(weights)
        if options.average != "none":
            return self._by_cell(*self.matrix_and_ideals(weights))[:, 0]
        if options.over == "row":
            cells, ideals = self.matrix_and_ideals(weights)
            with naming(self.table.objects, texts(IDEALS), self.table.attributes):
                factors = np.sign(factors) if options.weighs_cells else factors
                return self.measure.distances(cells, ideals, factors).T.clip(0)
        if not options.weighs_cells:
            by_cell = self._cell_distances
        elif weights.ndim == 1 and self._is_proportional:
            by_cell, factors = (
                self._cell_distances,
                factors if options.over == "sum" else factors**2,
            )
        else:
            by_cell, factors = self._by_cell(*self.matrix_and_ideals(weights)), np.sign(factors)
        if options.over == "sum":
            return np.asarray(np.einsum("sjn,j->sn", by_cell, factors))
        return np.asarray(np.sqrt(np.einsum("sjn,sjn,j->sn", by_cell, by_cell, factors)))

    @cached_property
    def _is_proportional(self) -> bool:
        """Whether weighting the cells just multiplies their distances, which can then be reused."""
        is_linear = not self.table.kind.in_degrees and is_built_in(self.options.measure or "")
        return is_linear and self.options.ideals != "fixed"

    @cached_property
    def _ideals(self) -> Floats:
        return ideals_of(self.table.kind, self.cells, str(self.options.ideals), self.costs)

    @cached_property
    def _cell_distances(self) -> Floats:
        return self._by_cell(self.cells, self._ideals)

    @cached_property
    def unweighted_regrets(self) -> Floats:
        return self._regrets_of(self.cells, self._ideals)

    def _regrets_of(self, cells: Floats, ideals: Floats) -> Floats:
        spans = self._by_cell(ideals[1:], ideals[:1], IDEALS[1:])[0]
        # A similarity leaves a rounding error between equal cells.
        spans[(ideals[0] == ideals[1]).all(axis=1)] = 0
        return ratio(self._by_cell(cells, ideals[:1])[0], spans)

    def _by_cell(self, cells: Floats, ideals: Floats, names: tuple[str, ...] = ()) -> Floats:
        """Ideals × attributes × rows: the distance of each cell from the ideal one."""
        by_cell = np.empty((len(ideals), cells.shape[1], len(cells)))
        objects = texts(names) if names else self.table.objects
        for at in range(cells.shape[1]):
            with naming(objects, texts(IDEALS), self.table.attributes[at:]):
                by_cell[:, at] = self.measure.distances(cells[:, at, None], ideals[:, at, None]).T
        return by_cell.clip(0, out=by_cell)


def _tolerance(values: Floats) -> float:
    """Differences up to this are rounding errors."""
    return float(np.abs(values).max()) * ROUNDING / 100


def _min_max(values: Floats) -> Floats:
    span = np.ptp(values)
    return (values - values.min()) / span if span > _tolerance(values) else 0 * values
