"""Like-for-like runs of related methods, and of the measures of α–β clustering."""

from collections.abc import Mapping, Sequence
from typing import Any

from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.automatic_start import changed, own_start
from fuzzy_algorithms.measures.kind_measures import usual_rivals
from fuzzy_algorithms.measures.measure_catalogue import ALPHA_BETA_RIVALS
from fuzzy_algorithms.measures.measure_texts import Given, with_measure
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.variants import gath_geva
from fuzzy_algorithms.methods.method_catalogue import methods_for

FOOTINGS = {
    "count": "Same number of clusters",
    "own": "Each measure's own choice",
    "thresholds": "Same α and β",
}


def cmeans_family(kind: Kind, shaped: bool = False) -> list[AnyMethod]:
    """The plain method, then the two that find outliers; and Gath–Geva only if `shaped`."""
    family = [method for method in methods_for(kind) if method.result is Partition]
    return [method for method in family if shaped or method is not gath_geva]


def like_for_like(method: AnyMethod, given: Mapping[str, Any]) -> Parameters:
    """`method`'s share of these values, with a start that is the same whichever method it is.

    That is the user's own, or else the robust one: the others differ from method to method.
    """
    declared = method.parameter_type
    parameters = declared.of({name: given[name] for name in declared.specs() if name in given})
    return parameters if own_start(parameters) else changed(parameters, {"init": "robust"})


def compare_methods(table: Table, /, **values: Any) -> dict[str, Partition]:
    """Plain c-means, IPFCM and RIPFCM from one start; each takes those `values` that it knows."""
    family = cmeans_family(table.kind)
    # The last has every parameter, so it refuses the names that none of them knows.
    family[-1].parameter_type.of(values)
    found = {each.name: each(table, **like_for_like(each, values).as_dict()) for each in family}
    return {name: result for name, result in found.items() if isinstance(result, Partition)}


def on_equal_footing(result: AlphaBeta, measure: Given, footing: str) -> Parameters:
    """The parameters that try another measure on `result`'s table."""
    thresholds: dict[str, dict[str, float]] = {
        "count": {"clusters": result.cluster_count},
        "own": {},
        "thresholds": result.parameters_at(result.alpha) | {"alpha": result.alpha},
    }
    if footing not in thresholds:
        raise InputError(f"footing must be one of {', '.join(FOOTINGS)}, not {footing!r}.")
    if footing == "count" and measure == result.parameters.as_dict()["measure"]:
        # Other thresholds might give as many clusters, but these are the ones to compare with.
        footing = "thresholds"
    cleared = {"measure": measure, "alpha": None, "beta": None, "clusters": None}
    return changed(result.parameters, cleared | thresholds[footing])


def compare_measures(
    table: Table,
    /,
    *,
    footing: str = "count",
    measures: Sequence[Given] | None = None,
    **values: Any,
) -> dict[Given, AlphaBeta]:
    """α–β clustering under each of `measures`, held to what `values` give: see `FOOTINGS`.

    The measure that `values` name is among them.
    """
    result = alpha_beta(table, **values)
    if measures is None:
        measures = usual_rivals(ALPHA_BETA_RIVALS, table.kind, table.parts)
    return {
        measure: alpha_beta(table, **on_equal_footing(result, measure, footing).as_dict())
        for measure in with_measure(measures, result.parameters.as_dict()["measure"])
    }
