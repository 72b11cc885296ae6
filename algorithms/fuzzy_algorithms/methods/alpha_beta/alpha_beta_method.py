"""α–β clustering: objects are linked when similar enough and not too divergent."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.method import Method
from fuzzy_algorithms.core.parameters import SpecOverrides, integer, number
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.shared_parameters import (
    ClusteringParameters,
    PublishedParameters,
    arranged,
    order_parameter,
)
from fuzzy_algorithms.data.attribute_weights import Weights, shares, shares_in_use
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.matrix_measure import GIVEN, MatrixMeasure
from fuzzy_algorithms.measures.measure_texts import (
    Given,
    measure_of_any_kind,
    measure_parameter,
    weights_parameter,
)
from fuzzy_algorithms.measures.measure_types import WEIGHTS_IGNORED, FormulaMeasure, Measure, naming
from fuzzy_algorithms.measures.pair_loops import compare_across
from fuzzy_algorithms.measures.table_measures import measure_on, scale_of, scale_parameter
from fuzzy_algorithms.memory import Memory, remembered
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Links
from fuzzy_algorithms.methods.alpha_beta.pair_filter import is_tiny, needed_pairs
from fuzzy_algorithms.methods.alpha_beta.plane import Plane
from fuzzy_algorithms.methods.alpha_beta.thresholds import (
    choose,
    loosest,
    most_lasting_count,
    sizeable_cut,
)
from fuzzy_algorithms.methods.cmeans.counting import FEWEST_TO_COUNT, counted
from fuzzy_algorithms.methods.strays import (
    attach_strays,
    attached_remarks,
    fewest_members,
    smallest_cluster_parameter,
)
from fuzzy_algorithms.wording import count_of

MAX_DISTINCT = 100_000
MAX_WITH_OWN_MEASURE = 3_000


def _has_divergence(given: Given | None) -> bool:
    """Of a function, or a formula with an error, only a run can tell."""
    if given in GIVEN:
        return given == "given-SD"
    return (measure := measure_of_any_kind(given)) is None or measure.symbols == "SD"


def _usual_measure(kind: Kind) -> str:
    return "similarity-divergence" if kind.of_powers == Kind.IFS else "euclidean"


@dataclass(frozen=True, kw_only=True)
class AlphaBetaParameters(PublishedParameters, ClusteringParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"smallest_cluster": 1}

    alpha: float | None = number(
        None,
        "Similarity α",
        "Objects are linked only if they are at least this similar. Raising it splits clusters.",
        (0, 1),
        decimals=4,
        decides="clusters",
        refit=False,
    )
    beta: float | None = number(
        None,
        "Divergence β",
        "Objects are linked only if they diverge at most this much. Raising it joins clusters.",
        (0, 1),
        decimals=4,
        decides="clusters",
        refit=False,
        applies=lambda given: _has_divergence(given.measure),
    )
    measure: Given | None = measure_parameter(
        None,
        "How the similarity and the divergence of two objects are worked out. With no divergence, "
        "α alone decides; a distance d counts as the similarity 1 − d. Automatic: "
        "similarity-divergence for IFS and q-rung tables, or else euclidean.",
    )
    clusters: int | None = integer(
        None,
        "Clusters",
        "Sets the thresholds, where they are not given, so as to give this many clusters, "
        "or the nearest number possible. Automatic: as many as stand out in the data.",
        (1, MAX_OBJECTS),
        slider=(1, 20),
        refit=False,
    )
    smallest_cluster: int | None = smallest_cluster_parameter(
        "1, as in the paper, where you set a threshold, or else up to a quarter of an even share."
    )
    ties: str = order_parameter(
        "Ties",
        "It decides which cluster a lone object joins, if several are equally like it.",
        refit=False,
    )
    decimals: int = integer(
        4,
        "Decimals",
        "Degrees are rounded to this many places before they are compared. Raising it breaks ties.",
        (1, 8),
        advanced=True,
    )
    weights: Weights = weights_parameter(advanced=True)
    scale: str | None = scale_parameter()

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        measure = {"default": _usual_measure(kind), "advanced": True}
        return {"measure": measure, "scale": {"hidden": kind.in_degrees}}

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The thresholds are automatic together, or set together."""
        moved = [changes[name] for name in ("alpha", "beta") if name in changes]
        attaching = {"smallest_cluster": size} if (size := self.smallest_cluster or 1) > 1 else {}
        if changes.get("clusters") or None in moved or changes == {"clusters": None}:
            return {"alpha": None, "beta": None} | dict.fromkeys(attaching)
        # A β that has no effect must not stay in the form, nor be held for a later measure.
        both = self.measure, changes.get("measure")
        paired = all(map(_has_divergence, both[: 1 + ("measure" in changes)]))
        held = {"alpha": self.alpha, "beta": self.beta, "clusters": None} | attaching
        return (held if moved else {}) | ({} if paired else {"beta": None})


@dataclass(frozen=True, eq=False)
class _PlaneFit:
    prepared: Prepared
    measure: Measure
    weights: Floats | None
    plane: Plane
    measure_remarks: tuple[str, ...]
    memory: Memory = field(default_factory=dict)

    def gaps(self, rows: Ints, others: Ints) -> Floats:
        """1 − S between two lists of objects. Each step of a drag needs it for the strays."""
        measure, values = self.measure, self.prepared.table.values
        if self.plane.links.tiny or not isinstance(measure, FormulaMeasure):
            return 1 - measure.degrees(values[rows], values[others], self.weights)[0]
        weights, gaps = shares(self.weights, values.shape[1]), np.empty((len(rows), len(others)))
        code = measure.pair_code(values[np.append(others, rows)], weights)
        compare_across(*code.arguments(), gaps)
        return gaps


def _fit(prepared: Prepared, parameters: AlphaBetaParameters, monitor: Monitor) -> _PlaneFit:
    table, scale = prepared.table, 10**parameters.decimals
    values, weights = table.values, shares_in_use(prepared, parameters.weights)
    measure: Measure
    if table.kind.is_matrix:
        measure = MatrixMeasure.of(table, parameters, as_degrees=True)
    else:
        given = parameters.measure or _usual_measure(table.kind)
        measure = measure_on(table, given, parameters.scale)
    if not isinstance(measure, FormulaMeasure | MatrixMeasure):
        _check_count(len(table), MAX_WITH_OWN_MEASURE, "objects with a Python function")
        if weights is not None:
            raise InputError("Weights cannot be applied to a Python measure of your own.")
    measure.require_symmetry(values, weights)
    # Equal rows count as one, unless the measure may not call them alike.
    if isinstance(measure, FormulaMeasure) and measure.is_perfect_on(values, weights):
        distinct, rows = _distinct(values, monitor)
    else:
        _check_count(len(table), MAX_DISTINCT, "objects")
        distinct = rows = np.arange(len(table))
    with naming(table.objects[rows], table.objects[rows], table.attributes):
        pairs, clipped = needed_pairs(measure, values[rows], weights, scale, monitor.part(0, 0.9))
    links = Links(pairs, distinct, scale, is_tiny(len(table) ** 2, values.shape[1]))
    remarks = measure.remarks
    if clipped:
        remarks += ("The measure gives values outside 0 to 1; they count as 0 or 1.",)
    if weights is not None and not measure.uses_weights:
        remarks += (WEIGHTS_IGNORED,)
    plane = Plane(links, table.objects, monitor.part(0.9, 1))
    return _PlaneFit(prepared, measure, weights, plane, remarks)


def _distinct(values: Floats, monitor: Monitor) -> tuple[Ints, Ints]:
    """Each object's number among the distinct ones, and the first row of each of those."""
    seen: dict[bytes, int] = {}
    numbers, rows = np.empty(len(values), np.int64), values.reshape(len(values), -1)
    for start in range(0, len(values), 5_000):
        monitor.report(0, "Finding equal rows")
        keys = rows[start : start + 5_000].view(f"V{rows[0].nbytes}").ravel().tolist()
        numbers[start : start + 5_000] = [seen.setdefault(key, len(seen)) for key in keys]
        _check_count(len(seen), MAX_DISTINCT, "different objects")
    return numbers, np.unique(numbers, return_index=True)[1]


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(
            f"α–β clustering compares every pair, and takes at most {limit:,} {what}; "
            "this table has more. Use fewer rows, or fuzzy c-means."
        )


def _finish(fit: _PlaneFit, parameters: AlphaBetaParameters, monitor: Monitor) -> AlphaBeta:
    if isinstance(fit.measure, MatrixMeasure):
        parameters = replace(parameters, measure=fit.measure.text)
    alpha, beta, smallest, remarks = _thresholds(fit, parameters, monitor)
    links = fit.plane.links
    forest, _ = links.dendrogram(ALPHA, links.limit(BETA, beta))
    cut = links.labels(forest, links.limit(ALPHA, alpha))

    def order() -> Ints:
        return arranged(fit.prepared, parameters.ties).rows

    # Most steps of a drag leave the cut as it was.
    attach = partial(attach_strays, cut, smallest, fit.gaps, order, monitor.part(1, 1))
    key = cut.tobytes(), smallest, parameters.ties
    labels, attached = remembered(fit.memory, "strays", key, attach)
    return AlphaBeta(
        prepared=fit.prepared,
        parameters=replace(
            parameters,
            alpha=alpha,
            beta=beta,
            smallest_cluster=smallest,
            scale=scale_of(fit.measure),
            measure=parameters.measure or _usual_measure(fit.prepared.table.kind),
        ),
        remarks=(*fit.measure_remarks, *remarks, *attached_remarks(attached, smallest)),
        labels=labels,
        cut_labels=cut,
        attached=attached,
        alpha=alpha,
        beta=beta,
        plane=fit.plane,
        measure=fit.measure,
        weights=fit.weights,
    )


def _thresholds(
    fit: _PlaneFit, given: AlphaBetaParameters, monitor: Monitor
) -> tuple[float, float, int, tuple[str, ...]]:
    """α, β, the smallest cluster, and what to say about them."""
    wanted, why, smallest = given.clusters, list[str](), given.smallest_cluster
    links, objects = fit.plane.links, len(fit.prepared.table)
    has_beta = fit.measure.symbols == "SD"
    if given.alpha is None and smallest != 1:
        beta = loosest(fit.plane, BETA) if given.beta is None else given.beta
        is_open = wanted is None and given.beta is None
        fewest = smallest or (fewest_members(objects) if is_open else 1)
        if is_open and objects >= FEWEST_TO_COUNT:
            wanted, *why = counted(fit.prepared, None, monitor.part(1, 1))
        elif is_open and fewest > 1:
            labels = fit.plane.labels_at(*choose(fit.plane, None, None, None, has_beta)[:2])
            if np.bincount(labels).min() < fewest:
                wanted = most_lasting_count(links, fewest, beta)
        if wanted is not None:
            alpha, size, count = sizeable_cut(links, wanted, smallest, beta)
            if size < fewest:
                alpha, size, count = sizeable_cut(links, wanted, fewest, beta)
            if size > 1:
                chosen = (
                    f"α was chosen to give {count_of(count, 'cluster')} of {size} objects or more."
                )
                return alpha, beta, size, (*why, chosen)
    alpha, beta, remarks = choose(fit.plane, given.alpha, given.beta, wanted, has_beta)
    return alpha, beta, smallest or 1, (*why, *remarks)


alpha_beta = Method(
    name="alpha-beta",
    title="α–β clustering",
    summary="Links objects that are similar enough and diverge little enough.",
    citation="Combining similarity and divergence measures for intuitionistic fuzzy information "
    "clustering, doi:10.3233/JIFS-18427",
    takes=lambda kind: not kind.holds_categories,
    parameters=AlphaBetaParameters,
    result=AlphaBeta,
    by_pairs=True,
    fit=_fit,
    finish=_finish,
)
