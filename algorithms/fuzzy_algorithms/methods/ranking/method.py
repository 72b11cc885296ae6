"""Ranking by closeness to the ideal."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Bools
from fuzzy_algorithms.core.method import Method
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.object_names import attributes_named
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_texts import measure_of
from fuzzy_algorithms.measures.measure_types import WEIGHTS_IGNORED
from fuzzy_algorithms.methods.ranking.cells import scaled
from fuzzy_algorithms.methods.ranking.parameters import RankingParameters
from fuzzy_algorithms.methods.ranking.ranker import Ranker
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.ranking.weights import OWN, entropy_weights, weights_in_use
from fuzzy_algorithms.wording import one_line, some_of

# Ties below this rank get no note, which would flicker while a weight is dragged.
_RANKS_NOTED = 100
_Fit = tuple[Prepared, Ranker, Bools]


def _fit(prepared: Prepared, parameters: RankingParameters, monitor: Monitor) -> _Fit:
    table = prepared.table
    if table.categories:
        raise InputError(
            "Words have no better and worse yet. Convert them to values, combine the experts, or "
            "make the columns ordered answers."
        )
    options = parameters.resolved(table.kind)
    costs = np.isin(prepared.columns, attributes_named(prepared.source, parameters.cost))
    cells, still_costs = scaled(table.values, options.scale or "none", costs)
    measure = measure_of(options.measure or "", table.kind, cells)
    return prepared, Ranker(table, options, measure, cells, still_costs), costs


def _finish(fit: _Fit, parameters: RankingParameters, monitor: Monitor) -> Ranking:
    prepared, ranker, costs = fit
    if parameters.weighting == OWN:
        weights = weights_in_use(prepared, parameters.weights)
    elif parameters.weights:
        raise InputError("Give the weights or an entropy to find them by, not both.")
    else:
        weights = entropy_weights(prepared.table, parameters.weighting)
    live = {name: getattr(parameters, name) for name in ("weighting", "weights", "majority")}
    assessment = ranker.assess(weights, parameters.majority)
    order, ranks = assessment.ranking()
    result = Ranking(
        prepared=prepared,
        parameters=replace(ranker.options, **live),
        ranker=ranker,
        weights=weights,
        costs=costs,
        assessment=assessment,
        order=order,
        ranks=ranks,
    )
    return replace(result, remarks=tuple(_remarks(result)))


def _remarks(result: Ranking) -> Iterator[str]:
    options, objects = result.parameters, result.table.objects
    if (label := result.prepared.source.label_column) is not None:
        yield f"{one_line(label.name)} is the label, so it takes no part in the ranking."
    if options.index == "vikor" and len(objects) > 1:
        yield _compromise(result)
    if len(tied := np.flatnonzero(np.bincount(result.ranks)[:_RANKS_NOTED] > 1)):
        yield f"These tie, and share rank {tied[0]:,}: {some_of(objects[result.ranks == tied[0]])}."
    if result.weights.ndim == 2 and not options.weighs_cells:
        yield "These options need plain weights, so each fuzzy one counts by its score."
    if options.index == "revised" and result.index.max() > 1e-9:
        yield "The first is itself the ideal, so distances to it are divided by the least above 0."
    multiplies = result.table.kind.in_degrees and options.average not in ("none", "mean")
    if multiplies and (result.table.values % 1 == 0).any():
        yield "One degree of 0 or 1 can decide this average; the arithmetic mean counts them all."
    if (measure := result.measure) is not None:
        yield from measure.remarks
        takes_weights = (
            options.over == "row" and options.joins_distances and not options.weighs_cells
        )
        if takes_weights and not measure.uses_weights and np.ptp(result.levels) > 0:
            yield WEIGHTS_IGNORED


def _compromise(result: Ranking) -> str:
    """VIKOR names one winner only if its lead is large enough, and it is also best by S or R."""
    order, needed = result.order, 1 / (len(result.order) - 1)
    close = result.table.objects[order[result.index[order] - result.index.min() < needed - 1e-12]]
    if len(close) > 1:
        return f"VIKOR asks for a lead of {needed:.3g}, so its compromise is: {some_of(close)}."
    if any(each[order[0]] <= each.min() + 1e-12 for each in result.assessment.basis.values()):
        return "The first meets both of VIKOR's conditions for a sole winner."
    both = some_of(result.table.objects[order[:2]])
    return f"The first leads by neither S nor R alone, so VIKOR's compromise is: {both}."


rank = Method(
    name="rank",
    title="Ranking",
    summary="Ranks the rows by how close each is to the ideal, and how far from the worst.",
    citation="C. L. Hwang and K. Yoon, Multiple Attribute Decision Making, Springer (1981)",
    parameters=RankingParameters,
    result=Ranking,
    fit=_fit,
    finish=_finish,
)
