"""Rough-set clustering of decision tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.method import Method, only
from fuzzy_algorithms.core.parameters import SpecOverrides, choice, flag, integer, number
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.shared_parameters import MeasurementParameters, order_parameter
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared, Steps
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.rough.ordering import (
    attribute_order,
    attribute_order_in_units,
    commonest_first,
    purest_similarity,
    readable_similarity,
)
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.methods.rough.reducts import MAX_EXACT_ATTRIBUTES, MAX_PAIRED_OBJECTS
from fuzzy_algorithms.methods.rough.single_pass import scan
from fuzzy_algorithms.methods.rough.stages import (
    Stages,
    binned_stages,
    check_rough_size,
    decision_stages,
    with_rounded_fillings,
)
from fuzzy_algorithms.scores.agreement import commonest_counts
from fuzzy_algorithms.wording import count_of, one_line


@dataclass(frozen=True, kw_only=True)
class RoughParameters(MeasurementParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {
        "safeguards": False,
        "similarity": 0.5,
        "reduction": "before",
        "order": "table",
        "label_use": "clusters",
        "rules": "exact",
    }

    similarity: float | None = number(
        None,
        "Similarity",
        "The share of attributes on which all members of a cluster must agree. "
        "Raising it gives more and smaller clusters. Automatic: the one that best keeps the "
        "classes apart; or, where no label shapes the clusters, 0.5 or less for at most 20.",
        (0, 1),
        refit=False,
    )
    tolerance: float = number(
        0.0,
        "Tolerance (bits)",
        "How much information about the label the cuts may lose. Raising it gives fewer cuts.",
        (0, 10),
        slider=(0, 1),
    )
    minimum_size: int = integer(
        2,
        "Smallest cluster",
        "Members of smaller clusters count as isolated objects. Raising it isolates more.",
        (1, 1_000_000),
        slider=(1, 20),
        refit=False,
    )
    reduction: str = choice(
        "after",
        "Drop attributes",
        "When to drop attributes that the label does not need. Before cutting, nearly every row "
        "of measurements is unique, so the choice is almost arbitrary.",
        {"after": "After cutting", "before": "Before cutting", "none": "Never"},
        advanced=True,
    )
    bins: int = integer(
        3,
        "Ranges without a label",
        "Where no label shapes the clusters, each numeric attribute is cut into this many equally "
        "filled ranges. Raising it gives more clusters.",
        (2, 100),
        slider=(2, 10),
        advanced=True,
    )
    order: str = order_parameter(
        "Order of the rows",
        "The paper takes rows and columns as they stand, and its result follows them.",
    )
    label_use: str | None = choice(
        None,
        "Label column",
        "Whether it shapes the clusters, as the paper's decision does, or only the reducts and "
        "rules. Automatic: it shapes them if you or the file made it the label.",
        {"clusters": "Shapes the clusters", "rules": "Only reducts and rules"},
    )
    unit_free: bool = flag(
        True,
        "Ignore units in ties",
        "Turned off, ties go by the values in their units, as in version 0.2.",
        hidden=True,
    )
    rules: str = choice(
        "few",
        "Short rules",
        "The rules that classify new rows. Exact rules fit every row, noise included, and can run "
        "to hundreds. Where they would, a few rules leave the exceptions unexplained.",
        {"few": "Few", "exact": "Exact"},
        refit=False,
        advanced=True,
    )

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        return {name: {"advanced": True} for name in ("tolerance", "minimum_size")}

    def preparation(self) -> Steps:
        # Cuts go by the order of the values, which an extreme one does not disturb.
        return super().preparation()._replace(winsorise=False)


@dataclass(frozen=True, eq=False)
class _Patterns:
    """stages, basis: as in `Reduction`. codes: rows × `columns`. places: each object's row."""

    prepared: Prepared
    stages: Stages
    basis: Stages
    columns: list[int]
    codes: Ints
    places: Ints
    remarks: tuple[str, ...]


def _label_use(table: Table, parameters: RoughParameters) -> str | None:
    if len(table.classes[0]) < 2:
        return parameters.label_use
    return parameters.label_use or ("clusters" if table.label_is_given else "rules")


def _fit(prepared: Prepared, parameters: RoughParameters, monitor: Monitor) -> _Patterns:
    table, by_content = prepared.table, parameters.order == "content"
    unit_free = parameters.unit_free
    check_rough_size(table)
    if unit_free and prepared.filled is not None:
        table = with_rounded_fillings(table, prepared.filled)
    order = list(range(len(table.attributes)))
    if by_content:
        order = attribute_order(table) if unit_free else attribute_order_in_units(table, monitor)
    stages, remarks, decides = None, tuple[str, ...](), _label_use(table, parameters) == "clusters"
    if len(table.classes[0]) > 1:
        try:
            stages = decision_stages(
                table, order, parameters.tolerance, parameters.reduction, unit_free, monitor
            )
        except InputError as error:
            if decides:
                raise
            remarks = (f"There are no reducts or rules. {error.cause}",)
    basis = stages if stages and decides else binned_stages(table, parameters.bins, monitor)
    columns = [column for column in order if column in basis.kept]
    codes, places = basis.codes[:, columns], np.arange(len(table))
    if by_content:
        words = [table.categories.get(column) if unit_free else None for column in columns]
        codes, places = commonest_first(codes, words, monitor.part(1, 1))
    return _Patterns(prepared, stages or basis, basis, columns, codes, places, remarks)


def _finish(fit: _Patterns, parameters: RoughParameters, monitor: Monitor) -> Reduction:
    prepared, stages, similarity = fit.prepared, fit.stages, parameters.similarity
    classes = prepared.table.classes[1]
    if similarity is None:
        choose = partial(readable_similarity, fit.codes, monitor)
        if fit.basis.dependence is not None:
            choose = partial(purest_similarity, fit.codes, fit.places, classes, monitor)
        similarity = prepared.remember("similarity", fit.basis, choose)
    found, shared = scan(fit.codes, similarity, monitor)
    found = found[fit.places]
    large = np.bincount(found) >= parameters.minimum_size
    in_order = np.argsort(np.unique(found, return_index=True)[1])
    in_order, numbers = in_order[large[in_order]], np.full(len(large), -1)
    numbers[in_order] = np.arange(len(in_order))
    labels = numbers[found]
    commonest, judged = commonest_counts(labels, classes)
    return Reduction(
        prepared=prepared,
        parameters=replace(
            parameters, similarity=similarity, label_use=_label_use(prepared.table, parameters)
        ),
        labels=labels,
        stages=stages,
        basis=fit.basis,
        shared=shared[in_order][:, np.argsort(fit.columns)],
        scan_positions=fit.places if parameters.unit_free else None,
        remarks=(*_remarks(fit, parameters), *fit.remarks),
        own_scores={"purity": float(commonest.sum() / judged)}
        if stages.dependence and judged
        else {},
    )


def _remarks(fit: _Patterns, parameters: RoughParameters) -> tuple[str, ...]:
    stages, remarks = fit.stages, []
    binned = f"numbers are cut into up to {parameters.bins} equally filled ranges"
    if parameters.order == "table":
        remarks.append("The clusters depend on the order of the rows; the cuts do not.")
    if not fit.basis.kept:
        remarks.append("No attribute is left to tell the objects apart.")
    if len(stages.table.classes[0]) < 2:
        remarks.append(
            f"With no label column of two or more classes, {binned}, and there are no reducts or "
            "rules."
        )
    elif fit.basis.dependence is None:
        label = one_line(stages.table.label_header)
        how = f", for which {binned}" if fit.basis.cuts else ""
        remarks.append(
            f"{label} plays no part in the clusters{how}. To use it, set “Label column” to "
            "“Shapes the clusters”."
        )
    else:
        remarks.append(
            "The label column shapes the cuts, the choice of attributes and an automatic "
            "similarity, so agreement with it does not validate the clusters."
        )
    if (found := stages.dependence) is None:
        return tuple(remarks)
    if unlabelled := np.count_nonzero(stages.table.classes[1] < 0):
        remarks.append(
            f"Clustered, but left out of the cuts, reducts and rules: "
            f"{count_of(int(unlabelled), 'object')} with no label."
        )
    if not found.gamma and stages.kept and parameters.reduction != "none":
        remarks.append("No object's label is certain (γ = 0), so no attribute was dropped.")
    if not found.exact:
        remarks.append(
            "Only one reduct, found greedily, is listed: the table is too large to search for all "
            f"(the search takes up to {MAX_EXACT_ATTRIBUTES} attributes, and may give up "
            f"past {MAX_PAIRED_OBJECTS:,} distinct objects)."
        )
    return tuple(remarks)


rough = Method(
    name="rough",
    title="Rough-set clustering",
    summary="Cuts numbers into ranges, drops the attributes that the label does not need, and "
    "groups objects that agree on the rest.",
    citation="T. Qu, J. Lu, H. R. Karimi and E Xu, “A Novel Research on Rough Clustering "
    "Algorithm”, Abstract and Applied Analysis, 2014, article 205062.",
    takes=only(Kind.CRISP),
    parameters=RoughParameters,
    result=Reduction,
    fit=_fit,
    finish=_finish,
)
