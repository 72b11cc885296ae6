"""Agglomerative clustering of any kind of table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, renumber_by_first_appearance, texts
from fuzzy_algorithms.core.hierarchy import Cut, Hierarchy, Tree
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import Method
from fuzzy_algorithms.core.parameters import SpecOverrides, choice, integer, number
from fuzzy_algorithms.core.placement import Placement, crisp_placement
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.core.shared_parameters import MeasurementParameters, arranged, order_parameter
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.data.attribute_weights import Weights, shares_in_use
from fuzzy_algorithms.data.extreme_values import UNIT_FREE_MARGIN
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared, Steps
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
from fuzzy_algorithms.methods.cmeans.space import SCALES, applied_scale
from fuzzy_algorithms.methods.hierarchical.distances import (
    Distance,
    MeasuredDistance,
    PlainDistance,
)
from fuzzy_algorithms.methods.hierarchical.linking import MAX_WITH_ROWS
from fuzzy_algorithms.methods.strays import (
    attach_strays,
    attached_remarks,
    fewest_members,
    smallest_cluster_parameter,
    tally,
)
from fuzzy_algorithms.scores.agreement import adjusted_rand
from fuzzy_algorithms.wording import count_of, some_of

MAX_OBJECTS = 100_000
_MOST_AUTOMATIC_CLUSTERS = 10
# The adjusted Rand index from which a cut agrees with the classes.
_AGREEMENT = 0.5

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
        "stand out in the data.",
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
        decides="clusters",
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
    smallest_cluster: int | None = smallest_cluster_parameter(
        "1 where you set the cut, or else 2 from 11 objects and 3 from 20."
    )
    ties: str = order_parameter("Ties", "It decides between joins that tie, as with ratings.")

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        return {name: {"advanced": True} for name in ("distance", "measure")}

    def preparation(self) -> Steps:
        margin = UNIT_FREE_MARGIN if self.ties == "content" else 0
        return super().preparation()._replace(extreme_margin=margin)

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """A dragged height means nothing in another tree. Strays stay attached as the cut moves."""
        others: dict[str, Any] = {} if "height" in changes else {"height": None}
        if (self.smallest_cluster or 1) > 1 and changes.keys() & {"clusters", "height"}:
            is_set = changes.get("clusters") or changes.get("height") is not None
            others["smallest_cluster"] = self.smallest_cluster if is_set else None
        return others


@dataclass(frozen=True, eq=False)
class _TreeFit:
    """rows: the objects in the order in which `distance` holds them.

    steps: for each two neighbours in the tree, the row of `merges` that joins them.
    """

    prepared: Prepared
    linkage: str
    scale: str
    rows: Ints
    distance: Distance
    merges: Floats
    tree: Tree
    steps: Ints
    remarks: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Agglomeration(Hierarchy):
    """merges: scipy's linkage matrix, from which `tree` is laid out."""

    tree: Tree
    level: float
    merges: Floats
    _fit: _TreeFit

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
        fit = self._fit
        rows, far = new.remember("nearest", fit, lambda: fit.distance.place(new.table, monitor))
        return crisp_placement(self, new, self.labels[fit.rows[rows]], far)

    def working(self) -> Listings:
        return {"Joins": self._join_listing}

    def _join_listing(self) -> Listing:
        steps = np.arange(1, len(self.table))
        nodes = texts((*self.table.objects, *(f"step {step}" for step in steps)))
        first, second, sizes = self.merges[:, [0, 1, 3]].astype(np.int64).T
        columns = (steps, nodes[first], nodes[second], self.merges[:, 2], sizes)
        return Listing("Joins", ("Step", "Joins", "With", "Height", "Size"), columns)


def _fit(prepared: Prepared, parameters: HierarchicalParameters, monitor: Monitor) -> _TreeFit:
    table, given = prepared.table, parameters.measure
    is_plain = given is None and not table.kind.is_matrix
    is_euclidean = is_plain and parameters.distance == "euclidean"
    linkage = parameters.linkage or ("ward" if is_euclidean else "average")
    if is_plain:
        _check_plain(table, parameters, linkage)
    is_scaled = not table.kind.is_matrix and (given is None or _is_scaled(given))
    scale = applied_scale(table, parameters.scale) if is_scaled else "none"
    rows, columns = arranged(prepared, parameters.ties)
    known, by_content = table.take_rows(rows), parameters.ties == "content"
    distance: Distance
    if is_plain:
        name, rounded = parameters.distance, by_content and scale != "none"
        distance = PlainDistance(known, columns, name, scale, rounded, monitor.part(0, 0.1))
        title, remarks = f"{DISTANCES[name].split()[0]} distance", tuple[str, ...]()
    else:
        measure: Measure
        if given is None or table.kind.is_matrix:
            measure = MatrixMeasure.of(table, parameters)
        else:
            measure = measure_on(table, given, scale)
        weights, rounded = (
            shares_in_use(prepared, parameters.weights),
            by_content and not table.kind.is_matrix,
        )
        distance = MeasuredDistance(known, measure, weights, rounded)
        title = f"1 − {measure.title}" if measure.similarity else measure.title
        remarks = _check_measured(distance, linkage)
    merges = distance.merges(linkage, monitor.part(0.1, 1))
    laid_out = _laid_out(merges, rows, f"{title}, {LINKAGES[linkage]} linkage")
    return _TreeFit(prepared, linkage, scale, rows, distance, *laid_out, remarks)


def _check_plain(table: Table, parameters: HierarchicalParameters, linkage: str) -> None:
    if parameters.weights:
        raise InputError("Attribute weights need a measure. Choose one, or clear the weights.")
    needs_no_rows = linkage == "single" or (linkage == "ward" and not table.categories)
    if len(table) > (most := MAX_OBJECTS if needs_no_rows else MAX_WITH_ROWS):
        raise InputError(
            f"Hierarchical clustering compares every pair, so with {LINKAGES[linkage]} linkage it "
            f"takes up to {most:,} objects like these; there are {len(table):,}. "
            "C-means takes larger tables."
        )
    if parameters.distance == "hausdorff" and not table.kind.is_range:
        raise InputError(f"The Hausdorff distance needs intervals; this table is {table.caption}.")
    if linkage == "ward" and parameters.distance != "euclidean":
        raise InputError("Ward linkage needs the Euclidean distance. Change one or the other.")


def _check_measured(distance: MeasuredDistance, linkage: str) -> tuple[str, ...]:
    """Returns the remarks for the result."""
    table, measure, remarks = distance.known, distance.measure, distance.measure.remarks
    if linkage == "ward" and not (table.kind.is_matrix and measure.symbols == "d"):
        raise InputError(
            "Ward linkage needs the Euclidean distance, and takes no measure.",
            [Remedy("linkage", "average", "Use average linkage")],
        )
    if distance.weights is not None and not measure.uses_weights:
        remarks += (WEIGHTS_IGNORED,)
    if linkage == "ward":
        remarks += ("Ward linkage takes the given distances to be Euclidean.",)
    if table.parts > 1 and table.kind.is_matrix:
        remarks += ("The tree is built from S alone. α–β clustering uses D too.",)
    return remarks


def _laid_out(merges: Floats, rows: Ints, axis: str) -> tuple[Floats, Tree, Ints]:
    """The `merges`, `tree` and `steps` of `_TreeFit`, from merges that number objects as `rows`."""
    nodes = np.concatenate([rows, len(rows) + np.arange(len(merges))])
    merges[:, :2] = np.sort(nodes[merges[:, :2].astype(np.int64)], axis=1)
    count = len(merges) + 1
    sizes = [1] * count + merges[:, 3].astype(int).tolist()
    starts, steps = [0] * len(sizes), np.empty(count - 1, np.int64)
    lefts, rights = merges[:, :2].T.astype(int).tolist()
    for step in reversed(range(count - 1)):
        left, right = lefts[step], rights[step]
        starts[left] = starts[count + step]
        starts[right] = starts[left] + sizes[left]
        steps[starts[right] - 1] = step
    return merges, Tree(np.argsort(starts[:count]), merges[steps, 2], axis), steps


def _finish(fit: _TreeFit, parameters: HierarchicalParameters, monitor: Monitor) -> Agglomeration:
    table, heights = fit.prepared.table, fit.merges[:, 2]
    if isinstance(measure := getattr(fit.distance, "measure", None), MatrixMeasure):
        parameters = replace(parameters, measure=measure.text)
    is_open = parameters.safeguards and parameters.clusters is None and parameters.height is None
    smallest = parameters.smallest_cluster or (fewest_members(len(table)) if is_open else 1)
    pieces, level, remarks = _cut(fit, parameters, smallest, monitor)
    if 1 < pieces < len(table) and math.isclose(
        heights[-pieces], heights[1 - pieces], rel_tol=1e-8
    ):
        remarks.append("Joins tie at the cut, so other clusters would fit equally well.")
    if table.categories:
        names = some_of([table.attributes[column] for column in sorted(table.categories)])
        remarks.append(f"Compared as categories, 0 apart if the same and 1 if not: {names}.")

    def gaps(rows: Ints, others: Ints) -> Floats:
        return fit.distance.between(table.values[rows], table.values[others])

    cut = _in_pieces(fit, pieces)
    labels, attached = attach_strays(cut, smallest, gaps, lambda: fit.rows, monitor.part(1, 1))
    return Agglomeration(
        prepared=fit.prepared,
        parameters=replace(
            parameters,
            clusters=int(labels.max()) + 1,
            height=level,
            linkage=fit.linkage,
            scale=fit.scale,
            smallest_cluster=smallest if attached.any() else parameters.smallest_cluster or 1,
        ),
        remarks=(*fit.remarks, *attached_remarks(attached, smallest), *remarks),
        labels=labels,
        cut_labels=cut,
        attached=attached,
        tree=fit.tree,
        level=level,
        merges=fit.merges,
        _fit=fit,
    )


def _in_pieces(fit: _TreeFit, pieces: int) -> Ints:
    labels = np.empty(len(fit.rows), np.int64)
    labels[fit.tree.order] = np.append(0, np.cumsum(fit.steps >= len(labels) - pieces))
    return renumber_by_first_appearance(labels)


def _cut(
    fit: _TreeFit, given: HierarchicalParameters, smallest: int, monitor: Monitor
) -> tuple[int, float, list[str]]:
    """How many pieces the tree is cut into, strays included; at which level; and why."""
    heights, objects = fit.merges[:, 2], len(fit.rows)
    # The cut into k pieces lies between edges k and k − 1, and has counts[k − 1] sizeable ones.
    edges = np.concatenate([1.1 * heights[-1:], heights[::-1], [0, 0]])
    sizeable = tally(np.append(np.ones(objects), fit.merges[:, 3]).astype(np.int64), smallest)[0]
    gains = sizeable[fit.merges[:, :2].astype(np.int64)].sum(axis=1) - sizeable[objects:]
    counts = np.append(1, gains[::-1]).cumsum()[: 1 + np.count_nonzero(heights)]
    wanted, remarks = given.clusters, list[str]()
    if given.height is not None:
        pieces = 1 + int(np.count_nonzero(heights > given.height))
        if wanted is None or (smallest > 1 and wanted == counts[pieces - 1]):
            return pieces, given.height, []
    if wanted is None:
        wanted, remarks = _automatic_count(fit, given, edges, counts, monitor)
    elif wanted > len(counts):
        raise InputError(
            f"{wanted:,} clusters were asked for, but the table has only "
            f"{count_of(len(counts), 'distinct object')}."
        )
    elif wanted > counts.max():
        remarks.append(f"No cut gives {wanted:,} clusters of {smallest} objects or more.")
    pieces = 1 + int(np.abs(counts - wanted).argmin())
    return pieces, _short_middle(edges[pieces], edges[pieces - 1]), remarks


def _short_middle(low: float, high: float) -> float:
    """The middle to four digits, or as many more as keep it between the two."""
    middle = float(low + high) / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(4, 17))
    return next((each for each in rounded if low < each < high), middle)


def _automatic_count(
    fit: _TreeFit, given: HierarchicalParameters, edges: Floats, counts: Ints, monitor: Monitor
) -> tuple[int, list[str]]:
    table, distinct = fit.prepared.table, len(counts)
    if counts.max() == 1:
        return 1, []
    if given.safeguards and len(table) >= FEWEST_TO_COUNT:
        count, why = counted(fit.prepared, fit.scale, monitor)
        return count, [why]
    names, classes = table.classes
    if table.label_is_given and 1 < len(names) < distinct:
        cut = _in_pieces(fit, 1 + int(np.abs(counts - len(names)).argmin()))
        if not given.safeguards or adjusted_rand(classes, cut) >= _AGREEMENT:
            return len(names), ["Cut into as many clusters as the label column has classes."]
    # Each number has the heights over which it holds, short of the cut that parts every object.
    tried = max(2, distinct - 1)
    spans = np.bincount(counts[1:tried], -np.diff(edges[1 : tried + 1]), 3)
    widest = without_noise(spans[2 : _MOST_AUTOMATIC_CLUSTERS + 1] / edges[0]).argmax()
    return 2 + int(widest), ["Cut at the widest gap near the top of the tree."]


hierarchical = Method(
    name="hierarchical",
    title="Hierarchical clustering",
    summary="Joins the nearest clusters into a tree (a dendrogram) to cut anywhere.",
    citation="The algorithms of SciPy's scipy.cluster.hierarchy.linkage.",
    parameters=HierarchicalParameters,
    result=Agglomeration,
    by_pairs=True,
    fit=_fit,
    finish=_finish,
)
