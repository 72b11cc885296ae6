"""α–β clustering: objects are linked when similar enough and not too divergent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.kernels import interpreted
from fuzzy_algorithms.core.method import Method, only
from fuzzy_algorithms.core.parameters import Parameters, choice, integer, number, numbers
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.attribute_weights import Weights, weights_by_column
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.relations import (
    RELATIONS,
    OwnMeasure,
    Relation,
    is_tiny,
    relation_of,
    shares,
)
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Links
from fuzzy_algorithms.methods.alpha_beta.pair_filter import filter_every_pair, filter_pairs, rounded
from fuzzy_algorithms.methods.alpha_beta.plane import Plane
from fuzzy_algorithms.methods.alpha_beta.strays import attach_strays, sizeable_cut
from fuzzy_algorithms.methods.alpha_beta.thresholds import choose, loosest
from fuzzy_algorithms.methods.cmeans.counting import FEWEST_TO_COUNT, counted
from fuzzy_algorithms.wording import count_of

MAX_DISTINCT = 100_000
MAX_WITH_OWN_MEASURE = 3_000


@dataclass(frozen=True, kw_only=True)
class AlphaBetaParameters(Parameters):
    alpha: float | None = number(
        None,
        "Similarity α",
        "Objects are linked only if they are at least this similar. Raising it splits clusters.",
        (0, 1),
        decimals=4,
        refit=False,
    )
    beta: float | None = number(
        None,
        "Divergence β",
        "Objects are linked only if they diverge at most this much. Raising it joins clusters.",
        (0, 1),
        decimals=4,
        refit=False,
        applies=lambda given: given.measure != "feng",
    )
    measure: str | OwnMeasure = choice(
        "similarity-divergence",
        "Measure",
        "How the similarity and the divergence of two objects are worked out.",
        {name: relation.title for name, relation in RELATIONS.items()},
        custom=True,
    )
    clusters: int | None = integer(
        None,
        "Clusters",
        "Sets the thresholds, where they are not given, so as to give this many clusters, "
        "or the nearest number possible. Automatic: as many as the label column has classes, or "
        "else as many as stand out in the data.",
        (1, MAX_OBJECTS),
        slider=(1, 20),
        refit=False,
    )
    smallest_cluster: int | None = integer(
        None,
        "Smallest cluster",
        "Objects in smaller clusters are attached to the cluster they are most like; at 1, each "
        "counts as a cluster, as in the paper. Automatic: 1 where you set a threshold, or else up "
        "to a quarter of an even share.",
        (1, MAX_OBJECTS),
        slider=(1, 50),
        refit=False,
        advanced=True,
    )
    decimals: int = integer(
        4,
        "Decimals",
        "Degrees are rounded to this many places before they are compared. Raising it breaks ties.",
        (1, 8),
        advanced=True,
    )
    weights: Weights = numbers(
        "Attribute weights",
        "One number per attribute, or names with theirs, as in “price=2”. Raising one makes it "
        "count for more, and 0 leaves it out. Blank weighs all alike.",
        (0, np.inf),
        refers_to="attributes",
        advanced=True,
    )

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The thresholds are automatic together, or set together."""
        moved = [changes[name] for name in ("alpha", "beta") if name in changes]
        attaching = {"smallest_cluster": size} if (size := self.smallest_cluster or 1) > 1 else {}
        if changes.get("clusters") or None in moved:
            return {"alpha": None, "beta": None} | dict.fromkeys(attaching)
        return (
            {"alpha": self.alpha, "beta": self.beta, "clusters": None} | attaching if moved else {}
        )


@dataclass(frozen=True, eq=False)
class _PlaneFit:
    prepared: Prepared
    relation: Relation
    weights: Floats | None
    plane: Plane


def _fit(prepared: Prepared, parameters: AlphaBetaParameters, monitor: Monitor) -> _PlaneFit:
    values, relation = prepared.table.values, relation_of(parameters.measure)
    count, attributes, scale = len(values), values.shape[1], 10**parameters.decimals
    weights, tiny = _weights(prepared, parameters.weights), is_tiny(count**2, attributes)
    comparing = monitor.part(0, 0.9)
    with interpreted(tiny):
        # Also compiles what `AlphaBeta.degrees` needs, before the window asks for it.
        corner = values[: 1 if callable(relation.formula) else 64]
        rounded(relation.degrees(corner, corner, weights)[0], scale)
        if callable(relation.formula):
            # Equal rows stay apart, since such a measure need not call them alike.
            _check_count(count, MAX_WITH_OWN_MEASURE, "objects with a measure of your own")
            distinct, pairs = (
                np.arange(count),
                filter_every_pair(relation, values, scale, comparing),
            )
        else:
            distinct, rows = _distinct(values, monitor)
            share = shares(weights, attributes)
            pairs = filter_pairs(relation.formula, values[rows], share, scale, comparing)
    links = Links(pairs, distinct, scale, tiny)
    return _PlaneFit(
        prepared, relation, weights, Plane(links, prepared.table.objects, monitor.part(0.9, 1))
    )


def _weights(prepared: Prepared, given: Weights) -> Floats | None:
    if not given:
        return None
    by_column = weights_by_column(prepared.source, given)
    return shares([by_column[column] for column in prepared.columns], len(prepared.columns))


def _distinct(values: Floats, monitor: Monitor) -> tuple[Ints, Ints]:
    """Each object's number among the distinct ones, and the first row of each of those."""
    seen: dict[bytes, int] = {}
    numbers = np.empty(len(values), np.int64)
    for start in range(0, len(values), 5_000):
        monitor.report(0, "Finding equal rows")
        rows = values[start : start + 5_000]
        numbers[start : start + 5_000] = [seen.setdefault(row.tobytes(), len(seen)) for row in rows]
        _check_count(len(seen), MAX_DISTINCT, "different objects")
    return numbers, np.unique(numbers, return_index=True)[1]


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(
            f"α–β clustering compares every pair, and takes at most {limit:,} {what}; "
            "this table has more. Use fewer rows, or fuzzy c-means."
        )


def _finish(fit: _PlaneFit, parameters: AlphaBetaParameters, monitor: Monitor) -> AlphaBeta:
    alpha, beta, smallest, remarks = _thresholds(fit, parameters, monitor)
    links, values = fit.plane.links, fit.prepared.table.values
    forest, _ = links.dendrogram(ALPHA, links.limit(BETA, beta))
    cut = links.labels(forest, links.limit(ALPHA, alpha))

    def similarities(rows: Ints, others: Ints) -> Floats:
        return fit.relation.degrees(values[rows], values[others], fit.weights)[0]

    labels, attached = attach_strays(cut, smallest, similarities, monitor.part(1, 1))
    if attached.any():
        remarks += (
            f"The cut leaves {count_of(int(attached.sum()), 'object')} in clusters of fewer than "
            f"{smallest}; each was attached to the cluster that it is most like.",
        )
    return AlphaBeta(
        prepared=fit.prepared,
        parameters=replace(parameters, alpha=alpha, beta=beta, smallest_cluster=smallest),
        remarks=remarks,
        labels=labels,
        cut_labels=cut,
        attached=attached,
        alpha=alpha,
        beta=beta,
        plane=fit.plane,
        relation=fit.relation,
        weights=fit.weights,
    )


def _thresholds(
    fit: _PlaneFit, given: AlphaBetaParameters, monitor: Monitor
) -> tuple[float, float, int, tuple[str, ...]]:
    """α, β, the smallest cluster, and what to say about them."""
    wanted, why, smallest = given.clusters, list[str](), given.smallest_cluster
    if given.alpha is None and smallest != 1:
        if wanted is None and given.beta is None and len(fit.prepared.table) >= FEWEST_TO_COUNT:
            wanted, *why = counted(fit.prepared, None, monitor.part(1, 1))
        if wanted is not None:
            beta = loosest(fit.plane, BETA) if given.beta is None else given.beta
            alpha, size, count = sizeable_cut(fit.plane.links, wanted, smallest, beta)
            if size > 1:
                chosen = (
                    f"α was chosen to give {count_of(count, 'cluster')} of {size} objects or more."
                )
                return alpha, beta, size, (*why, chosen)
    alpha, beta, remarks = choose(fit.plane, given.alpha, given.beta, wanted)
    return alpha, beta, smallest or 1, (*why, *remarks)


alpha_beta = Method(
    name="alpha-beta",
    title="α–β clustering",
    summary="Links objects that are similar enough and diverge little enough.",
    citation="Combining similarity and divergence measures for intuitionistic fuzzy information "
    "clustering, doi:10.3233/JIFS-18427",
    takes=only(Kind.IFS),
    parameters=AlphaBetaParameters,
    result=AlphaBeta,
    fit=_fit,
    finish=_finish,
)
