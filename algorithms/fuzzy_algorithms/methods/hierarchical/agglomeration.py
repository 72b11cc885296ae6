"""Agglomerative clustering of any kind of table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance, texts
from fuzzy_algorithms.core.hierarchy import Cut, Hierarchy, Tree
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.measurements import MeasurementParameters
from fuzzy_algorithms.core.method import Method
from fuzzy_algorithms.core.parameters import choice, integer, number
from fuzzy_algorithms.core.placement import Placement, crisp_placement
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.data.attribute_weights import Weights, shares_in_use
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.measures.matrix_measure import MatrixMeasure
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_texts import (
    Given,
    identity,
    is_built_in,
    measure_parameter,
    weights_parameter,
)
from fuzzy_algorithms.measures.measure_types import WEIGHTS_IGNORED, Measure
from fuzzy_algorithms.measures.table_measures import measure_on
from fuzzy_algorithms.methods.cmeans.counting import FEWEST_TO_COUNT, counted
from fuzzy_algorithms.methods.cmeans.space import SCALES, Space, applied_scale
from fuzzy_algorithms.methods.hierarchical.linking import MAX_WITH_ROWS, link
from fuzzy_algorithms.methods.hierarchical.measured_pairs import condensed_distances
from fuzzy_algorithms.methods.hierarchical.placing import (
    by_middle_and_width,
    nearest_measured,
    nearest_points,
)
from fuzzy_algorithms.wording import count_of, some_of

MAX_OBJECTS = 100_000
_MOST_AUTOMATIC_CLUSTERS = 10

LINKAGES = {"ward": "Ward", "average": "Average", "complete": "Complete", "single": "Single"}
DISTANCES = {
    "euclidean": "Euclidean",
    "cityblock": "City-block",
    "hausdorff": "Hausdorff (intervals)",
}


def _is_scaled(given: Given) -> bool:
    """The measures of IFS never meet values in units."""
    return is_built_in(given) and identity(str(given)) not in MEASURES


@dataclass(frozen=True, kw_only=True)
class HierarchicalParameters(MeasurementParameters):
    clusters: int | None = integer(
        None,
        "Clusters",
        "How many clusters to cut the tree into; more gives smaller ones. Automatic: as many as "
        "the label column has classes, or else as many as stand out in the data.",
        (1, MAX_OBJECTS),
        slider=(1, 20),
        refit=False,
    )
    height: float | None = number(
        None,
        "Cut height",
        "Where to cut the tree if no number of clusters is given. Raising it gives fewer clusters.",
        (0, np.inf),
        hidden=True,
        refit=False,
    )
    linkage: str | None = choice(
        None,
        "Linkage",
        "How far apart two clusters are: by the spread that joining them adds (Ward), or by their "
        "average, farthest or nearest pair. Automatic: Ward for Euclidean distance, else average.",
        LINKAGES,
    )
    distance: str = choice(
        "euclidean",
        "Distance",
        "How far apart two objects are. Hausdorff adds up, over the attributes, the larger of the "
        "gaps between the lower and between the upper bounds.",
        DISTANCES,
        applies=lambda given: given.measure is None,
    )
    measure: Given | None = measure_parameter(
        None, "A measure in place of the distance. A similarity S counts as the distance 1 − S."
    )
    weights: Weights = weights_parameter(
        advanced=True, applies=lambda given: given.measure is not None
    )
    scale: str = choice(
        "range",
        "Scaling",
        "Gives attributes in different units an equal say. It has no effect on degrees, nor on a "
        "formula of your own.",
        SCALES,
        advanced=True,
        applies=lambda given: given.measure is None or _is_scaled(given.measure),
    )

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """A dragged height means nothing in another tree."""
        return {} if "height" in changes else {"height": None}


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Agglomeration(Hierarchy):
    """merges: scipy's linkage matrix, from which `tree` is laid out."""

    tree: Tree
    level: float
    merges: Floats

    @property
    def axes(self) -> dict[str, str]:
        return {"height": self.tree.axis}

    def cut(self, axis: str | None = None) -> Cut:
        return Cut(self.tree, self.level)

    def parameters_at(self, level: float, axis: str | None = None) -> dict[str, Any]:
        return {"clusters": None, "height": max(0.0, float(level))}

    def linkage(self, axis: str | None = None) -> Floats:
        return self.merges.copy()

    def first_join(self, row: int) -> tuple[Ints, float] | None:
        """The objects that this one first joins, and the height; None if it is the only object."""
        steps, sides = np.nonzero(self.merges[:, :2] == row)
        if not len(steps):
            return None
        _, _, height, size = self.merges[steps[0]]
        place = int(np.flatnonzero(self.tree.order == row)[0])
        start = place - int(size) + 1 if sides[0] else place + 1
        return self.tree.order[start : start + int(size) - 1], float(height)

    def _place(self, new: Prepared, monitor: Monitor) -> Placement:
        key = self.parameters.fit_key()
        rows, far = new.remember("nearest", key, lambda: self._nearest(new.table, monitor))
        return crisp_placement(self, new, self.labels[rows], far)

    def _nearest(self, new: Table, monitor: Monitor) -> tuple[Ints, Bools]:
        given, table = self.parameters, self.table
        assert isinstance(given, HierarchicalParameters)
        if given.measure is None:
            return nearest_points(table, new, given.scale, given.distance, monitor)
        measure = measure_on(table, given.measure, given.scale)
        weights = shares_in_use(self.prepared, given.weights)
        return nearest_measured(table, new, measure, weights, monitor)

    def working(self) -> Listings:
        return {"Joins": self._join_listing}

    def _join_listing(self) -> Listing:
        steps = np.arange(1, len(self.table))
        nodes = texts((*self.table.objects, *(f"step {step}" for step in steps)))
        first, second, sizes = self.merges[:, [0, 1, 3]].astype(np.int64).T
        columns = (steps, nodes[first], nodes[second], self.merges[:, 2], sizes)
        return Listing("Joins", ("Step", "Joins", "With", "Height", "Size"), columns)


@dataclass(frozen=True, eq=False)
class _TreeFit:
    """steps: for each two neighbours in the tree, the row of `merges` that joins them."""

    prepared: Prepared
    linkage: str
    scale: str
    merges: Floats
    tree: Tree
    steps: Ints
    remarks: tuple[str, ...] = ()
    given: str = ""  # the measure, if the table is a matrix


def _fit(prepared: Prepared, parameters: HierarchicalParameters, monitor: Monitor) -> _TreeFit:
    if prepared.table.kind.is_matrix:
        held = MatrixMeasure.of(prepared.table, parameters)
        return replace(
            _fit_by_measure(prepared, held, "none", parameters, monitor), given=held.text
        )
    if (given := parameters.measure) is not None:
        scale = applied_scale(prepared.table, parameters.scale) if _is_scaled(given) else "none"
        measure = measure_on(prepared.table, given, scale)
        return _fit_by_measure(prepared, measure, scale, parameters, monitor)
    if parameters.weights:
        raise InputError("Attribute weights need a measure. Choose one, or clear the weights.")
    table, distance = prepared.table, parameters.distance
    linkage = parameters.linkage or ("ward" if distance == "euclidean" else "average")
    needs_no_rows = linkage == "single" or (linkage == "ward" and not table.categories)
    if len(table) > (most := MAX_OBJECTS if needs_no_rows else MAX_WITH_ROWS):
        raise InputError(
            f"Hierarchical clustering compares every pair, so with {LINKAGES[linkage]} linkage it "
            f"takes up to {most:,} objects like these; there are {len(table):,}. "
            "C-means takes larger tables."
        )
    if distance == "hausdorff" and not table.kind.is_range:
        raise InputError(f"The Hausdorff distance needs intervals; this table is {table.caption}.")
    if linkage == "ward" and distance != "euclidean":
        raise InputError("Ward linkage needs the Euclidean distance. Change one or the other.")
    scale = applied_scale(table, parameters.scale)
    merges = link(
        _points(table, scale, distance, monitor.part(0, 0.1)),
        table.values[:, sorted(table.categories), 0].T,
        "euclidean" if distance == "euclidean" else "cityblock",
        linkage,
        monitor.part(0.1, 1),
    )
    order, steps = _lay_out(merges)
    axis = f"{DISTANCES[distance].split()[0]} distance, {LINKAGES[linkage]} linkage"
    return _TreeFit(prepared, linkage, scale, merges, Tree(order, merges[steps, 2], axis), steps)


def _fit_by_measure(
    prepared: Prepared,
    measure: Measure,
    scale: str,
    parameters: HierarchicalParameters,
    monitor: Monitor,
) -> _TreeFit:
    table, linkage = prepared.table, parameters.linkage or "average"
    if linkage == "ward" and not (table.kind.is_matrix and measure.symbols == "d"):
        raise InputError(
            "Ward linkage needs the Euclidean distance, and takes no measure.",
            [Remedy("linkage", "average", "Use average linkage")],
        )
    weights, remarks = shares_in_use(prepared, parameters.weights), measure.remarks
    if weights is not None and not measure.uses_weights:
        remarks += (WEIGHTS_IGNORED,)
    if linkage == "ward":
        remarks += ("Ward linkage takes the given distances to be Euclidean.",)
    if table.parts > 1 and table.kind.is_matrix:
        remarks += ("The tree is built from S alone. α–β clustering uses D too.",)
    distances = condensed_distances(table, measure, weights, monitor.part(0, 0.5))
    no_categories = np.empty((0, len(table)))
    merges = link(distances[None], no_categories, "given", linkage, monitor.part(0.5, 1))
    order, steps = _lay_out(merges)
    axis = f"{'1 − ' * measure.similarity}{measure.title}, {LINKAGES[linkage]} linkage"
    tree = Tree(order, merges[steps, 2], axis)
    return _TreeFit(prepared, linkage, scale, merges, tree, steps, remarks)


def _points(table: Table, scale: str, distance: str, monitor: Monitor) -> Floats:
    """Coordinates × objects, from the numeric attributes."""
    if len(table.categories) == len(table.attributes):
        return np.zeros((1, len(table)))
    points = Space.of(table, scale, None, monitor).points
    return by_middle_and_width(points) if distance == "hausdorff" else points


def _lay_out(merges: Floats) -> tuple[Ints, Ints]:
    """The leaves from left to right, and the merge that joins each two neighbours."""
    count = len(merges) + 1
    sizes = [1] * count + merges[:, 3].astype(int).tolist()
    starts, steps = [0] * len(sizes), np.empty(count - 1, np.int64)
    lefts, rights = merges[:, :2].T.astype(int).tolist()
    for step in reversed(range(count - 1)):
        left, right = lefts[step], rights[step]
        starts[left] = starts[count + step]
        starts[right] = starts[left] + sizes[left]
        steps[starts[right] - 1] = step
    return np.argsort(starts[:count]), steps


def _finish(fit: _TreeFit, parameters: HierarchicalParameters, monitor: Monitor) -> Agglomeration:
    table, heights = fit.prepared.table, fit.merges[:, 2]
    remarks: list[str] = []
    parameters = replace(parameters, measure=fit.given) if fit.given else parameters
    if parameters.clusters is None and parameters.height is not None:
        level = parameters.height
        clusters = 1 + int(np.count_nonzero(heights > level))
    else:
        # The cut for k clusters lies between edges k and k − 1.
        edges = np.concatenate([1.1 * heights[-1:], heights[::-1], [0, 0]])
        distinct = 1 + int(np.count_nonzero(heights))
        clusters, remarks = _cluster_count(parameters, fit, edges, distinct, monitor)
        level = float(edges[clusters] + edges[clusters - 1]) / 2
        if clusters > 1 and np.isclose(edges[clusters], edges[clusters - 1], rtol=1e-9, atol=0):
            remarks.append("Joins tie at the cut, so other clusters would fit equally well.")
    if table.categories:
        names = some_of([table.attributes[column] for column in sorted(table.categories)])
        remarks.append(f"Compared as categories, 0 apart if the same and 1 if not: {names}.")
    labels = np.empty(len(table), np.int64)
    labels[fit.tree.order] = np.concatenate([[0], np.cumsum(fit.steps >= len(table) - clusters)])
    return Agglomeration(
        prepared=fit.prepared,
        parameters=replace(
            parameters, clusters=clusters, height=level, linkage=fit.linkage, scale=fit.scale
        ),
        remarks=(*fit.remarks, *remarks),
        labels=renumber_by_first_appearance(labels),
        tree=fit.tree,
        level=level,
        merges=fit.merges,
    )


def _cluster_count(
    parameters: HierarchicalParameters,
    fit: _TreeFit,
    edges: Floats,
    distinct: int,
    monitor: Monitor,
) -> tuple[int, list[str]]:
    wanted, table = parameters.clusters, fit.prepared.table
    if wanted is not None and wanted > distinct:
        raise InputError(
            f"{wanted:,} clusters were asked for, but the table has only "
            f"{count_of(distinct, 'distinct object')}."
        )
    if wanted is not None or distinct == 1:
        return wanted or 1, []
    if parameters.safeguards and len(table) >= FEWEST_TO_COUNT and not table.categories:
        count, why = counted(fit.prepared, fit.scale, monitor)
        return min(count, distinct), [why]
    if 1 < len(table.classes[0]) < distinct:
        return len(table.classes[0]), ["Cut into as many clusters as the label column has classes."]
    most = max(2, min(_MOST_AUTOMATIC_CLUSTERS, distinct - 1))
    gaps = -np.diff(edges[1 : most + 1])
    return 2 + int(gaps.argmax()), ["Cut at the widest gap near the top of the tree."]


hierarchical = Method(
    name="hierarchical",
    title="Hierarchical clustering",
    summary="Joins the nearest clusters one after another into a tree, which can be cut anywhere.",
    citation="The algorithms of SciPy's scipy.cluster.hierarchy.linkage.",
    parameters=HierarchicalParameters,
    result=Agglomeration,
    by_pairs=True,
    fit=_fit,
    finish=_finish,
)
