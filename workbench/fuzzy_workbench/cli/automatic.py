"""`run auto`: the method and settings that the window would open with."""

from dataclasses import dataclass

from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import integer
from fuzzy_algorithms.core.shared_parameters import ClusteringParameters
from fuzzy_algorithms.data.table import MAX_OBJECTS, Table
from fuzzy_algorithms.methods.hierarchical.agglomeration import hierarchical
from fuzzy_algorithms.methods.method_catalogue import default_method

AUTO = "auto"


@dataclass(frozen=True, kw_only=True)
class AutomaticParameters(ClusteringParameters):
    clusters: int | None = integer(
        None,
        "Clusters",
        "How many clusters to find. By default, as in the window.",
        (1, MAX_OBJECTS),
    )


def automatic_method(table: Table, clusters: int | None) -> AnyMethod:
    """Rough clustering takes no number of clusters, so a tree is cut in its place."""
    method = default_method(table)
    return hierarchical if clusters and "clusters" not in method.parameter_type.specs() else method
