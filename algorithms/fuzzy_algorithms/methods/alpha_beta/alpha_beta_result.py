"""The result of α–β clustering: a cut through two dendrograms, and a point on the plane."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.hierarchy import Cut, Hierarchy, Tree
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.placement import Placement, crisp_placement
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import Measure, naming
from fuzzy_algorithms.measures.table_measures import nearest_by_measure
from fuzzy_algorithms.methods.alpha_beta.closure import (
    MAX_OBJECTS_IN_A_MATRIX,
    NO_LINK,
    max_min_squares,
    partitions_by_level,
    spanning_tree,
)
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Forest, Link
from fuzzy_algorithms.methods.alpha_beta.pair_filter import rounded
from fuzzy_algorithms.methods.alpha_beta.plane import Plane

_AXES = ("alpha", "beta")

_FEWEST_STRAYS, _MOST_STRAYS, _WORK_FOR_STRAYS = 20, 500, 20_000_000
_MOST_GAPS = 2_000_000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class AlphaBeta(Hierarchy):
    """plane: shared by all results of one fit. weights: per attribute, or None if equal."""

    alpha: float
    beta: float
    plane: Plane
    measure: Measure
    weights: Floats | None
    _dendrograms: dict[int, tuple[Forest, Tree]] = field(default_factory=dict, init=False)

    @property
    def axes(self) -> dict[str, str]:
        if not self.has_beta:
            return {"alpha": "Over α"}
        return {"alpha": "Over α, at this β", "beta": "Over β, at this α"}

    @property
    def has_beta(self) -> bool:
        """IFS keeps its plots of β under any measure, so that they stay put as measures change."""
        return self.measure.symbols == "SD" or self.table.kind.of_powers == Kind.IFS

    def cut(self, axis: str | None = None) -> Cut:
        along = _number(axis)
        return Cut(self._dendrogram(along)[1], (self.alpha, self.beta)[along])

    def parameters_at(self, level: float, axis: str | None = None) -> dict[str, Any]:
        scale = self.plane.links.scale
        moved = {_AXES[_number(axis)]: round(min(max(level, 0), 1) * scale) / scale}
        held = {"beta": self.beta} if self.measure.symbols == "SD" else {}
        return {"alpha": self.alpha} | held | moved

    def whole_cut(self, axis: str | None = None) -> Cut:
        along, links = _number(axis), self.plane.links
        tree, corner = links.whole_tree(along, self._limits[along], self._limits[1 - along])
        return Cut(tree, (self.alpha, self.beta)[along], links.threshold(along, corner))

    def parameters_on_whole_tree(self, level: float, axis: str | None = None) -> dict[str, Any]:
        """The other threshold stays, until a join past the corner needs it looser."""
        along, links, cut = _number(axis), self.plane.links, self.whole_cut(axis)
        changes = self.parameters_at(level, axis)
        assert cut.corner is not None
        joins = cut.tree.joins[cut.is_past_corner(cut.tree.heights)]
        at = changes[_AXES[along]]
        if len(crossed := joins[joins >= at if along == ALPHA else joins <= at]):
            slack = round(np.abs(crossed - cut.corner).max() * links.scale)
            changes[_AXES[1 - along]] = links.threshold(1 - along, self._limits[1 - along] + slack)
        return changes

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
        table, scale = self.table, self.plane.links.scale
        a, b = (slice(None) if at is None else np.asarray(at, int) for at in (rows, columns))
        with naming(table.objects[a], table.objects[b], table.attributes):
            similarity, divergence = self.measure.degrees(
                table.values[a], table.values[b], self.weights
            )
        return rounded(similarity, scale) / scale, rounded(divergence, scale) / scale

    def whole_degrees(self) -> tuple[Floats, Floats]:
        """`degrees` of all objects, if they are few enough for the closure."""
        if len(self.table) > MAX_OBJECTS_IN_A_MATRIX:
            raise InputError(
                f"The whole matrix is worked out for up to {MAX_OBJECTS_IN_A_MATRIX} objects. The "
                "dendrogram has the same levels and clusters at any size."
            )
        return self.degrees()

    def within_beta(self, similarity: Floats, divergence: Floats) -> Floats:
        """The matrix whose closure gives these clusters: S, or `NO_LINK` where D is above β."""
        linked = np.where(divergence <= self.beta, similarity, NO_LINK)
        return np.where(np.eye(len(linked)), 1, linked)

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

    def _place(self, new: Prepared, monitor: Monitor) -> Placement:
        """Each row goes with the most similar object, and is unlike any if that is below α."""
        rows, gaps = new.remember(
            "nearest",
            (self.measure, self.parameters.fit_key()),
            lambda: nearest_by_measure(self.measure, self.weights, new.table, self.table, monitor),
        )
        scale, least = self.plane.links.scale, min(self.alpha, self._loosest_attachment)
        return crisp_placement(
            self, new, self.labels[rows], rounded(1 - gaps, scale) / scale < least
        )

    @cached_property
    def _loosest_attachment(self) -> float:
        """A new row may be as loosely tied as the strays that were attached."""
        if not self.attached.any():
            return 1
        most = np.clip(_WORK_FOR_STRAYS // self.table.values.size, _FEWEST_STRAYS, _MOST_STRAYS)
        strays = self.table.take_rows(np.flatnonzero(self.attached)[:most])
        gaps = nearest_by_measure(self.measure, self.weights, strays, self.table, SILENT, 1)[1]
        return float(1 - np.quantile(gaps, 0.95))

    def listings(self) -> Listings:
        return super().listings() | {Topic.PARTITIONS: lambda: self.plane.listing}

    def working(self) -> Listings:
        if len(self.table) > MAX_OBJECTS_IN_A_MATRIX:
            return {}
        matrices: dict[str, Callable[[], Floats | Ints]] = {
            "Similarity": lambda: self.degrees()[0],
            "Divergence": lambda: self.degrees()[1],
            "Similarity within β": lambda: self.within_beta(*self.degrees()).clip(0),
            "Closure": lambda: self._closure.clip(0),
            "λ-cut": lambda: (self._closure >= self.alpha).astype(np.int64),
        }
        if self.measure.symbols != "SD":
            del matrices["Divergence"]
        if not self.blocks_pairs:
            del matrices["Similarity within β"]
        return {title: partial(self._matrix, title, make) for title, make in matrices.items()} | {
            "Partitions by λ": lambda: partitions_by_level(self._closure, self.table.objects),
            **({"Spanning tree": self._tree_listing} if len(self.table) > 1 else {}),
        }

    @property
    def blocks_pairs(self) -> bool:
        # The window asks at each step of a drag, so a wide table is taken to have such a pair.
        if self.measure.symbols != "SD" or len(self.table) * self.table.values.size > _MOST_GAPS:
            return self.measure.symbols == "SD"
        largest = self.prepared.remember("divergence", self.plane, lambda: self.degrees()[1].max())
        return bool(largest > self.beta)

    @cached_property
    def _closure(self) -> Floats:
        return max_min_squares(self.within_beta(*self.degrees()))[-1]

    def _tree_listing(self) -> Listing:
        return spanning_tree(self.within_beta(*self.degrees())).listing(
            self.table.objects, self.measure, self.alpha
        )

    @property
    def _limits(self) -> tuple[int, int]:
        return self.plane.links.limit(ALPHA, self.alpha), self.plane.links.limit(BETA, self.beta)

    def _dendrogram(self, axis: int) -> tuple[Forest, Tree]:
        if axis not in self._dendrograms:
            self._dendrograms[axis] = self.plane.links.dendrogram(axis, self._limits[1 - axis])
        return self._dendrograms[axis]

    def _matrix(self, title: str, make: Callable[[], Floats | Ints]) -> Listing:
        corner, names = self.table.object_header, self.table.objects
        return Listing.of_matrix(title, corner, names, names, make(), "objects")


def _number(axis: str | None) -> int:
    if axis not in (None, *_AXES):
        raise InputError(f"The axis must be alpha or beta, not {axis!r}.")
    return BETA if axis == "beta" else ALPHA
