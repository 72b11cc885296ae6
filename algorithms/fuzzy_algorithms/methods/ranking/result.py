"""A ranking, with its tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, texts
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.results import Listings, Result
from fuzzy_algorithms.data.notation import value_texts
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.methods.ranking.parameters import INDICES, OPTIONS, RankingParameters
from fuzzy_algorithms.methods.ranking.ranker import IDEALS, Assessment, Ranker
from fuzzy_algorithms.methods.ranking.variants import VARIANTS
from fuzzy_algorithms.methods.ranking.weights import OWN, levels, with_weight_at
from fuzzy_algorithms.wording import one_line, some_of


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Ranking(Result):
    """order: the rows of `table`, best first. ranks: from 1; rows that tie share one.

    weights: each attribute's share, or its cell. costs: the attributes on which lower is better.
    """

    parameters: RankingParameters
    ranker: Ranker
    weights: Floats
    costs: Bools
    assessment: Assessment
    order: Ints
    ranks: Ints

    @property
    def index(self) -> Floats:
        """What the rows are ranked by: the highest wins, but in VIKOR the lowest."""
        return self.assessment.index

    @property
    def index_title(self) -> str:
        return INDICES[str(self.parameters.index)]

    @property
    def measure(self) -> Measure | None:
        return None if self.parameters.index == "score" else self.ranker.measure

    @cached_property
    def settings_line(self) -> str:
        """The variant, what was changed of it, and the costs."""
        used, kind = self.parameters, self.table.kind
        usual = used.changed(dict.fromkeys(OPTIONS[1:])).resolved(kind)
        kept = [name for name in used.specs() if getattr(usual, name) == getattr(used, name)]
        costs = some_of(texts(self.table.attributes)[self.costs], 4)
        said = (
            VARIANTS[used.variant].title,
            self.measure.title if self.measure else "",
            used.describe(without=kept),
            self._weights_in_words(),
            f"Lower is better: {costs}" if costs else "Higher is better on every attribute",
        )
        return " · ".join(filter(None, said))

    @cached_property
    def levels(self) -> Floats:
        """Each weight as a number from 0 to 1."""
        return levels(self.table.kind, self.weights)

    def weights_with(self, column: int, level: float) -> tuple[Any, ...]:
        """A value for the parameter `weights` that sets one attribute of `table` to `level`."""
        own = with_weight_at(self.table.kind, self.weights, column, level)
        count, given = len(self.prepared.source.attributes), self.parameters.weights
        whole = np.tile(own.mean(axis=0), (count, 1)).reshape(count, *own.shape[1:])
        # An attribute that is left out keeps its weight beside the others.
        if np.shape(given) == whole.shape:
            whole = np.array(given)
            whole /= whole[self.prepared.columns].sum() if own.ndim == 1 else max(1, whole.max())
        whole[self.prepared.columns] = own
        if own.ndim == 1:
            return tuple(float(f"{share:.4g}") for share in whole)
        # Cells are truncated, since rounding up could break their constraint.
        return tuple(map(tuple, (np.trunc((whole * 1e4).round(6)) / 1e4).tolist()))

    def decisions(self) -> list[NDArray[Any]]:
        return [self.spread(self.ranks, 0)]

    def summary(self) -> str:
        first = self.table.objects[self.ranks == 1]
        if len(first) == 1:
            return f"{one_line(first[0])} ranks first of {len(self.table):,}"
        if len(first) == len(self.table):
            return f"All {len(first):,} tie"
        return f"{some_of(first, 3)} tie for first of {len(self.table):,}"

    def listings(self) -> Listings:
        return {
            "Ranking": self._ranking_listing,
            Topic.OBJECTS: self.object_listing,
            Topic.WEIGHTS: self._weight_listing,
        }

    def working(self) -> Listings:
        options, objects, ranker = self.parameters, self.table.objects, self.ranker
        steps: Listings = {}

        def add(title: str, names: Texts, cells: Callable[[], Floats]) -> None:
            steps[title] = lambda: self._cells_listing(title, names, cells())

        if options.scale not in (None, "none"):
            add("Scaled", objects, lambda: ranker.cells)
        if options.average != "none" or options.weighs_cells:
            title = "Weighted" if options.weighs_cells else "Averages"
            add(title, objects, lambda: ranker.matrix_and_ideals(self.weights)[0])
        if options.index != "score":
            add("Ideals", texts(IDEALS), lambda: ranker.matrix_and_ideals(self.weights)[1])
        if options.index == "vikor":
            add("Regrets", objects, lambda: ranker.regrets(self.weights).T[..., None])
        return steps

    def plain(self) -> dict[str, Any]:
        """Rows are those of the source. One that was left out has NaN or None, and no place."""
        weights = np.zeros((len(self.prepared.source.attributes), *self.weights.shape[1:]))
        weights[self.prepared.columns] = self.weights
        return {
            "index": self.spread(self.index, np.nan),
            "order": self.prepared.rows[self.order],
            "ranks": self.spread(self.ranks.astype(object), None),
            "weights": weights,
        }

    def object_listing(self) -> Listing:
        own = {"Rank": self.ranks, self.index_title: self.index, **self.assessment.basis}
        header, columns = (self.table.object_header, *own), (self.table.objects, *own.values())
        return Listing(Topic.OBJECTS, header, columns, "objects")

    def _weights_in_words(self) -> str:
        used = self.parameters
        if used.weighting != OWN:
            return f"Weights from {used.specs()['weighting'].words(used.weighting)}"
        if self.weights.ndim == 2:
            return "Fuzzy weights"
        listed = some_of([f"{share:.2g}" for share in self.weights])
        return f"Weights {listed}" if np.ptp(self.weights) else "Equal weights"

    def _ranking_listing(self) -> Listing:
        listed = self.object_listing()
        return Listing("Ranking", listed.header, tuple(each[self.order] for each in listed.columns))

    def _weight_listing(self) -> Listing:
        is_crisp = self.weights.ndim == 1
        own = {
            "Attribute": texts(self.table.attributes),
            "Weight": self.weights if is_crisp else self._written(self.weights),
            "Better": texts(np.where(self.costs, "lower", "higher")),
        }
        if not (is_crisp or self.parameters.weighs_cells):
            own["Share"] = self.ranker.shares(self.weights)
        return Listing(Topic.WEIGHTS, tuple(own), tuple(own.values()))

    def _cells_listing(self, title: str, names: Texts, cells: Floats) -> Listing:
        table = self.table
        matrix = cells[..., 0] if cells.shape[2] == 1 else self._written(cells)
        header = table.attributes if matrix.shape[1] == len(table.attributes) else ("Average",)
        rows_are: Any = "objects" if names is table.objects else "other"
        return Listing.of_matrix(title, table.object_header, names, header, matrix, rows_are)

    def _written(self, cells: Floats) -> NDArray[Any]:
        return value_texts(self.table.kind, cells.round(4))
