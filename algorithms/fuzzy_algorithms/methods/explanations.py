"""Why an object is where it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import singledispatch

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.listings import Listing, cluster_title
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.hierarchical.agglomeration import Agglomeration
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.ranking.variants import VARIANTS
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import number_text, one_line, some_of

ClusterNames = Callable[[int], str]
_NEAREST_CENTERS = 4
_RANKED_BY = {
    "closeness": "Closeness is d⁻ / (d⁺ + d⁻), where d⁺ is to the ideal and d⁻ to the anti-ideal.",
    "revised": "Revised closeness is d⁻ / max d⁻ − d⁺ / min d⁺, where d⁺ is to the ideal.",
    "similarity": "The similarity is 1 minus the distance to the ideal.",
    "vikor": "S sums the regrets, and R is the largest. Q = v S + (1 − v) R, each scaled by range.",
    "score": "Each row's average is scored. Costs enter it as their complements.",
}


@dataclass(frozen=True, eq=False)
class Explanation:
    """A few sentences, and a table by attribute that bears them out."""

    text: str
    listing: Listing


def explain(
    result: Result, row: int | str, cluster_name: ClusterNames = cluster_title
) -> Explanation:
    """`row` is an object's name, or its place in `result.table`; in a recognition, a sample's."""
    check_type(result, Result, "a method's result")
    table = result.samples.table if isinstance(result, Recognition) else result.table
    if isinstance(row, str):
        if not len(named := np.flatnonzero(table.objects == row)):
            raise InputError(f"The result has no object called {row!r}.")
        if len(named) > 1:
            places = some_of([str(place) for place in named])
            raise InputError(
                f"Several objects are called {row!r}. Give its place instead: {places}."
            )
        row = int(named[0])
    text, columns = _reasons(result, row, cluster_name)
    names = "Object" if table.kind.is_matrix else "Attribute", texts(table.attributes)
    cells = one_line(table.objects[row]), _cells(table, row)
    header, data = zip(names, cells, *columns, strict=True)
    return Explanation(text, Listing("By attribute", header, data))


def working_notes(result: Result) -> Iterator[str]:
    """What it takes to get from the data through `result.working()` by hand."""
    if isinstance(measure := getattr(result, "measure", None), FormulaMeasure):
        cells = "cells" if measure.spans is None else "scaled cells"
        yield f"The measure of two objects' {cells}, 1 and 2; mean weighs the attributes:"
        yield from filter(str.strip, measure.as_typed.splitlines())
        yield from (f"{name} = {measure.constants[name]:g}" for name in measure.open_constants)
        if measure.kind == Kind.IFS:
            yield "pi is the hesitation, 1 − mu − nu."
    if isinstance(result, Ranking):
        if citation := VARIANTS[result.parameters.variant].citation:
            yield f"The variant is that of {citation}."
        yield _RANKED_BY[str(result.parameters.index)]
    if isinstance(result, AlphaBeta):
        if not result.measure.similarity:
            yield "A distance d counts as S = 1 − d."
        if result.blocks_pairs:
            yield f"A pair with D above β = {number_text(result.beta)} has no link, shown as 0."
        yield "The closure holds, for each pair, the weakest link of its strongest chain."
        yield f"λ is the papers' name for α: the λ-cut is the cut at {number_text(result.alpha)}."


Reasons = tuple[str, list[tuple[str, np.ndarray]]]


def _cells(table: Table, row: int) -> np.ndarray:
    return texts(cell_text(table, row, column, 4) for column in range(len(table.attributes)))


@singledispatch
def _reasons(result: Result, row: int, cluster_name: ClusterNames) -> Reasons:
    return "", []


@_reasons.register
def _by_centers(result: Partition, row: int, cluster_name: ClusterNames) -> Reasons:
    terms, shares = result.distances_by_attribute(row), result.memberships[row]
    own = int(result.labels[row])
    nearest = [own, *(int(each) for each in np.argsort(terms.sum(axis=1)) if each != own)]
    rival = nearest[1]
    text = f"It is in {cluster_name(own)}, with membership {shares[own]:.3f}; "
    text += f"{cluster_name(rival)} is next, with {shares[rival]:.3f}. "
    lead = terms[rival] - terms[own]
    if lead.sum() < 0 and result.covariances is not None:
        text += "It is nearer the other's centre, but fits this cluster's shape and size better. "
    elif lead.max() > 0:
        text += f"{one_line(result.table.attributes[lead.argmax()])} tells them apart most. "
    if result.prepared.extreme_rows[row]:
        text += "It is an outlier: one of its cells is far from all the others. "
    elif result.outliers[row]:
        text += "It is an outlier: typical of no cluster. "
    elif result.boundary[row]:
        text += "Its lead is so small that it lies in the boundary. "
    text += "The table has its squared distance to each centre, after scaling."
    return text, [(cluster_name(each), terms[each]) for each in nearest[:_NEAREST_CENTERS]]


@_reasons.register
def _by_link(result: AlphaBeta, row: int, cluster_name: ClusterNames) -> Reasons:
    if (link := result.joining_link(row)) is None:
        return "It is the only object.", []
    table, other = result.table, one_line(result.table.objects[link.other])
    s, d, alpha, beta = map(
        number_text, (link.similarity, link.divergence, result.alpha, result.beta)
    )
    tests = f"S = {s} {'≥' if link.similarity >= result.alpha else '<'} α = {alpha}"
    if result.measure.symbols == "SD":
        tests += f" and D = {d} {'≤' if link.divergence <= result.beta else '>'} β = {beta}"
    own = cluster_name(int(result.labels[row]))
    if result.attached[row]:
        text = f"The cut leaves it in too small a cluster, so it is attached to {own}, which it is "
        text += f"most like. Its best link is to {other}: {tests}."
    elif link.holds:
        text = f"It is in {own} through its link to {other}: {tests}."
    else:
        text = f"It is on its own. Its nearest miss is {other}: {tests}."
    if table.kind.is_matrix:
        return text, []
    kind, power = table.kind, 1 if result.measure.skips_powers else table.kind.power
    cells = table.values[[row, link.other]]
    rests = [1 - (cells[..., list(of)] ** kind.power).sum(2) for of in kind.remainders.values()]
    cells = np.dstack([cells, *(rest.clip(0) ** (1 / kind.power) for rest in rests)]) ** power
    gaps = zip((*table.part_names, *kind.remainders), abs(cells[0] - cells[1]).T, strict=True)
    parts = [
        (f"Gap in {name}" + (f"^{power:g}" if power != 1 else ""), x.round(12)) for name, x in gaps
    ]
    return text, [(other, _cells(table, link.other)), *parts]


@_reasons.register
def _by_match(result: Recognition, row: int, cluster_name: ClusterNames) -> Reasons:
    table, measure, winner = result.table, result.measure, int(result.winners[row])
    others = np.argsort(result.distances[row], kind="stable")
    pair = [winner, *others[others != winner][:1].tolist()]
    names = [one_line(name) for name in table.objects[pair]]
    values = [f"{each:.4f}" for each in measure.as_printed(result.distances[row, pair])]
    sample, prototypes = result.samples.table.values[[row]], table.values[pair]
    alone = np.full((len(table.attributes), len(pair)), np.nan)
    for at in np.flatnonzero(result.kept).tolist():
        alone[at] = measure.on_attributes([at]).gaps(sample[:, [at]], prototypes[:, [at]])[0, 0]
    text = f"It is nearest to {names[0]}, with {measure.noun} {values[0]}"
    columns = [(name, _cells(table, at)) for name, at in zip(names, pair, strict=True)]
    symbol, printed = measure.symbols[0], measure.as_printed(alone).T
    columns += [(f"{symbol}: {name}", own) for name, own in zip(names, printed, strict=True)]
    columns.append(("Weight", result.weights))
    if len(pair) == 1:
        return f"{text}. There is no other prototype.", columns
    leads = result.weights * (alone[:, 1] - alone[:, 0])
    text += f"; {names[1]} {'ties' if result.ties[row] else 'is next'}, with {values[1]}. "
    for name, favour in zip(names, np.nan_to_num([leads, -leads]), strict=True):
        if favour.max() > 1e-12:
            text += f"{one_line(table.attributes[favour.argmax()])} speaks most for {name}. "
    text += "Lead: by how much the winner is nearer on that attribute alone, times its weight."
    return text, [("Lead", leads), *columns]


@_reasons.register
def _by_rank(result: Ranking, row: int, cluster_name: ClusterNames) -> Reasons:
    table, ranker = result.table, result.ranker
    regrets = ranker.shares(result.weights) * ranker.unweighted_regrets[:, row]
    text = f"It ranks {result.ranks[row]:,} of {len(table):,}. "
    text += f"{result.index_title}: {result.index[row]:z.4f}. "
    if regrets.any():
        text += f"{one_line(table.attributes[regrets.argmax()])} holds it back most. "
    text += "Regret: how much of the way from the ideal to the anti-ideal it is, times the weight."
    rival = next((int(other) for other in result.order if other != row), row)
    return text, [(one_line(table.objects[rival]), _cells(table, rival)), ("Regret", regrets)]


@_reasons.register
def _by_join(result: Agglomeration, row: int, cluster_name: ClusterNames) -> Reasons:
    if (join := result.first_join(row)) is None:
        return "It is the only object.", []
    rows, height = join
    names = result.table.objects[rows]
    side = "within" if result.cut_labels[rows[0]] == result.cut_labels[row] else "past"
    text = f"It is in {cluster_name(int(result.labels[row]))}. It first joins {some_of(names, 4)}, "
    text += f"at height {number_text(height, 4)}, {side} the cut."
    return text, [(one_line(names[0]), _cells(result.table, int(rows[0])))]


@_reasons.register
def _by_shared_values(result: Reduction, row: int, cluster_name: ClusterNames) -> Reasons:
    stages, cluster = result.basis, int(result.labels[row])
    levels = texts(
        stages.levels[column][code] if column in stages.kept else "(not used)"
        for column, code in enumerate(stages.codes[row].tolist())
    )
    if cluster < 0:
        return "It is isolated: too few objects share enough of its levels.", [("Level", levels)]
    shared = result.definition(cluster)
    text = f"It is in {cluster_name(cluster)}, whose members agree on {len(shared)} of the "
    text += f"{len(stages.kept)} attributes that are used."
    agreed = texts("yes" if name in shared else "" for name in result.table.attributes)
    return text, [("Level", levels), ("Shared", agreed)]
