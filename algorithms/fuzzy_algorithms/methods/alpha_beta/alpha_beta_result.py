"""The result of α–β clustering: a cut through two dendrograms, and a point on the plane."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.hierarchy import Cut, Hierarchy, Tree
from fuzzy_algorithms.core.kernels import interpreted
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.results import Listings, Standing
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.relations import Relation
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Forest, Link
from fuzzy_algorithms.methods.alpha_beta.pair_filter import rounded
from fuzzy_algorithms.methods.alpha_beta.plane import Plane

_AXES = ("alpha", "beta")
_LARGEST_MATRIX = 200


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class AlphaBeta(Hierarchy):
    """plane: shared by all results of one fit. weights: per attribute, or None if equal.

    cut_labels: the clusters of the cut itself. attached: the objects that `labels` move from there.
    """

    cut_labels: Ints
    attached: Bools
    alpha: float
    beta: float
    plane: Plane
    relation: Relation
    weights: Floats | None
    _dendrograms: dict[int, tuple[Forest, Tree]] = field(default_factory=dict, init=False)

    @property
    def axes(self) -> dict[str, str]:
        return {"alpha": "Over α, at this β", "beta": "Over β, at this α"}

    def cut(self, axis: str | None = None) -> Cut:
        along = _number(axis)
        return Cut(self._dendrogram(along)[1], (self.alpha, self.beta)[along])

    def parameters_at(self, level: float, axis: str | None = None) -> dict[str, Any]:
        scale = self.plane.links.scale
        moved = {_AXES[_number(axis)]: round(min(max(level, 0), 1) * scale) / scale}
        return {"alpha": self.alpha, "beta": self.beta} | moved

    def neighbour_level(self, axis: str | None, step: int) -> float | None:
        """The level of the next partition up (step > 0) or down that axis; None at the end.

        It is where that partition's last link forms, or just short of the first link of all.
        """
        along, links = _number(axis), self.plane.links
        levels = np.unique(self._dendrogram(along)[0].merges[0])
        if len(levels) and levels[0] > 0:
            levels = np.append(levels[0] - 1, levels)
        here = max(0, int(np.searchsorted(levels, self._limits[along], "right")) - 1)
        there = here + (1 if (step > 0) == (along == BETA) else -1)
        return links.threshold(along, levels[there]) if 0 <= there < len(levels) else None

    def degrees(
        self, rows: ArrayLike | None = None, columns: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """S and D as they are compared, rows × columns, for objects by number; by default all."""
        values, links = self.table.values, self.plane.links
        a, b = (values if at is None else values[np.asarray(at, int)] for at in (rows, columns))
        similarity, divergence = self.relation.degrees(a, b, self.weights)
        with interpreted(links.tiny):
            levels = rounded(similarity, links.scale), rounded(divergence, links.scale)
        return levels[0] / links.scale, levels[1] / links.scale

    def joining_link(self, row: int) -> Link | None:
        """The object's best link into its cluster or, if it is alone, its nearest miss.

        None only if the table has no other object.
        """
        return self.plane.links.best_link(row, self._limits)

    def parameters_for_step(self, step: int) -> dict[str, Any]:
        """The next level of α; where α has none left, of β; or else of both."""
        if self.attached.any():
            return super().parameters_for_step(step)
        for axis, direction in (("alpha", step), ("beta", -step)):
            if (level := self.neighbour_level(axis, direction)) is not None:
                return self.parameters_at(level, axis)
        return super().parameters_for_step(step)

    def spec_overrides(self) -> SpecOverrides:
        """Sliders span the plane, outside which nothing changes."""
        decimals = len(str(self.plane.links.scale)) - 1
        clusters = {"default": self.cluster_count, "slider": (1, min(20, len(self.table)))}
        return {"clusters": clusters} | {
            name: {"slider": (max(0.0, edges[0]), min(1.0, edges[-1])), "decimals": decimals}
            for name, edges in (("alpha", self.plane.alpha_edges), ("beta", self.plane.beta_edges))
        }

    def plain(self) -> dict[str, Any]:
        return super().plain() | {"attached": self.spread(self.attached, False)}

    def _doubtful(self) -> dict[Standing, Bools]:
        return {Standing.ATTACHED: self.attached}

    def listings(self) -> Listings:
        return super().listings() | {Topic.PARTITIONS: lambda: self.plane.listing}

    def working(self) -> Listings:
        titles = ("Similarity", "Divergence") if len(self.table) <= _LARGEST_MATRIX else ()
        return {title: partial(self._matrix, title, part) for part, title in enumerate(titles)}

    @property
    def _limits(self) -> tuple[int, int]:
        return self.plane.links.limit(ALPHA, self.alpha), self.plane.links.limit(BETA, self.beta)

    def _dendrogram(self, axis: int) -> tuple[Forest, Tree]:
        if axis not in self._dendrograms:
            self._dendrograms[axis] = self.plane.links.dendrogram(axis, self._limits[1 - axis])
        return self._dendrograms[axis]

    def _matrix(self, title: str, part: int) -> Listing:
        corner, names = self.table.object_header, self.table.objects
        return Listing.of_matrix(title, corner, names, names, self.degrees()[part], "objects")


def _number(axis: str | None) -> int:
    if axis not in (None, *_AXES):
        raise InputError(f"The axis must be alpha or beta, not {axis!r}.")
    return BETA if axis == "beta" else ALPHA
