"""Rough-set clustering of decision tables."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.method import Method, only
from fuzzy_algorithms.core.parameters import Parameters, choice, integer, number
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.methods.rough.reducts import MAX_EXACT_ATTRIBUTES, MAX_PAIRED_OBJECTS
from fuzzy_algorithms.methods.rough.single_pass import scan
from fuzzy_algorithms.methods.rough.stages import Stages, run_stages
from fuzzy_algorithms.scores.agreement import overlaps
from fuzzy_algorithms.wording import count_of


@dataclass(frozen=True, kw_only=True)
class RoughParameters(Parameters):
    similarity: float = number(
        0.5,
        "Similarity",
        "The share of attributes on which all members of a cluster must agree. "
        "Raising it gives more and smaller clusters.",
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
        "With no label column, each numeric attribute is cut into this many equally filled "
        "ranges. Raising it gives more clusters.",
        (2, 100),
        slider=(2, 10),
        advanced=True,
    )


def _fit(
    prepared: Prepared, parameters: RoughParameters, monitor: Monitor
) -> tuple[Prepared, Stages]:
    return prepared, run_stages(
        prepared.table, parameters.tolerance, parameters.reduction, parameters.bins, monitor
    )


def _finish(
    fitted: tuple[Prepared, Stages], parameters: RoughParameters, monitor: Monitor
) -> Reduction:
    prepared, stages = fitted
    found, shared = scan(stages.codes[:, list(stages.kept)], parameters.similarity, monitor)
    large = np.bincount(found) >= parameters.minimum_size
    labels = np.where(large, np.cumsum(large) - 1, -1)[found]
    return Reduction(
        prepared=prepared,
        parameters=parameters,
        labels=labels,
        stages=stages,
        shared=shared[large],
        remarks=_remarks(stages, parameters),
        scores=_purity(labels, prepared.table.classes[1]) if stages.dependence else {},
    )


def _purity(labels: Ints, classes: Ints) -> dict[str, float]:
    """Over the labelled objects that are in a cluster; absent if there are none."""
    clusters, _, counts = overlaps(labels, classes)
    commonest = np.zeros(labels.max() + 1, np.int64)
    np.maximum.at(commonest, clusters, counts)
    return {"purity": float(commonest.sum() / counts.sum())} if len(counts) else {}


def _remarks(stages: Stages, parameters: RoughParameters) -> tuple[str, ...]:
    remarks = ["The clusters depend on the order of the rows; the cuts do not."]
    if not stages.kept:
        remarks.append("No attribute is left to tell the objects apart.")
    if (found := stages.dependence) is None:
        return (
            *remarks,
            "With no label column of two or more classes, numbers are cut into up to "
            f"{parameters.bins} equally filled ranges, and there are no reducts or rules.",
        )
    remarks.append(
        "The label column shapes the cuts and the choice of attributes, so agreement with it "
        "does not validate the clusters."
    )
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
