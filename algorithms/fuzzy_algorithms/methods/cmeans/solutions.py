"""A finished fit as plain arrays, from which its partition can be had again with no search."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.core.islands import Islands
from fuzzy_algorithms.core.log_scales import LogScale
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.preparation import Prepared, prepare
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.engine import Rule, Trace
from fuzzy_algorithms.methods.cmeans.finishing import final_partition
from fuzzy_algorithms.methods.cmeans.mixtures import Mixture
from fuzzy_algorithms.methods.cmeans.partition import Partition, Run
from fuzzy_algorithms.methods.cmeans.space import Space
from fuzzy_algorithms.methods.cmeans.words import WordAxes

# Projects hold these by name, so the names and their meanings must stay.
Solution = Mapping[str, NDArray[Any]]


def solution_of(result: Partition) -> Solution:
    run, space = result.run, result.run.space
    found: dict[str, Any] = {
        "columns": result.prepared.columns,
        "origin": space.origin,
        "scales": space.scales,
        "with_remainder": space.with_remainder,
        "logs": [(column, *log) for column, log in space.logs.items()],
        "centers": run.trace.centers[-1],
        "objective": result.objective,
    }
    found |= {f"rule.{name}": getattr(run.rule, name) for name in Rule.__dataclass_fields__}
    mixture = run.mixtures[-1] if run.mixtures else None
    for group, part in (("words", space.words), ("mixture", mixture), ("islands", run.islands)):
        if part:
            found |= {f"{group}.{name}": each for name, each in part._asdict().items()}
    return {name: np.asarray(each) for name, each in found.items() if each is not None}


def restored(
    solution: Solution, prepared: Prepared, parameters: CMeansParameters, monitor: Monitor
) -> Partition:
    """The partition of the table that `solution` was fitted to, with no iterations before it."""

    def group(title: str) -> dict[str, Any]:
        own = {name: each for name, each in solution.items() if name.startswith(f"{title}.")}
        return {name.split(".")[1]: x if x.ndim else x.item() for name, x in own.items()}

    if words := group("words"):
        steps = parameters.preparation()._replace(words=frozenset(solution["columns"].tolist()))
        prepared = prepare(prepared.source, steps)
    space = Space(
        prepared.table.kind,
        np.empty((0, 0)),
        solution["origin"],
        solution["scales"],
        bool(solution["with_remainder"]),
        {int(column): LogScale(*log) for column, *log in solution["logs"]},
        WordAxes(**words) if words else None,
    )
    space = replace(space, points=np.ascontiguousarray(space.to_points(prepared.table.values).T))
    rule, centers = Rule(**group("rule")), solution["centers"]
    mixtures = [Mixture(**shapes)] if (shapes := group("mixture")) else []
    islands = Islands(**marks) if (marks := group("islands")) else None
    # The compiled loops do not check their bounds.
    count, size = len(centers), len(space.points)
    fits = centers.shape == (count, size) and len(rule.gammas) in (0, count)
    for each in mixtures:
        fits &= [part.shape for part in each] == [(count, size), (count, size, size), (count,)]
    if not fits or (islands and len(islands.points) != size):
        raise ValueError("The solution is that of another table.")
    trace = Trace(centers[None], solution["objective"][None], "converged")
    run = Run(prepared, parameters, space, rule, trace, np.empty(0, int), (), mixtures, islands)
    return final_partition(run, monitor, renumber=False)
