"""Recognition with entropy weights: each sample takes the name of its nearest prototype."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.method import Method
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.converting_alike import converted_like
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.matching import columns_named
from fuzzy_algorithms.data.new_rows import matched_to
from fuzzy_algorithms.data.preparation import Prepared, prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import IncompleteError, InputError, Remedy
from fuzzy_algorithms.measures.entropy_catalogue import ENTROPIES
from fuzzy_algorithms.measures.measure_types import WEIGHTS_IGNORED, naming
from fuzzy_algorithms.measures.table_measures import measure_on, scale_of
from fuzzy_algorithms.methods.recognition.class_prototypes import (
    MEANS,
    better_prototypes,
    class_means,
    has_examples,
    with_indicators,
)
from fuzzy_algorithms.methods.recognition.recognition_parameters import (
    RecognitionParameters,
    usual_measure,
)
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition, nearest
from fuzzy_algorithms.methods.recognition.weightings import (
    EQUAL,
    OWN,
    PAPER,
    attribute_divergences,
    drop_small_weights,
    entropy_weights,
    has_entropy,
    other_weights,
    safe_delta,
    safe_eta,
    weightings_for,
)
from fuzzy_algorithms.wording import count_of, number_text, one_line, some_of

MAX_DISTANCES = 25_000_000
MAX_COMPARISONS = 2_000_000_000


@dataclass(frozen=True, eq=False)
class _MatchedTables:
    """Both tables, with the same attributes in the same order.

    choice: of prototypes. examples: the rows that they were made of, which set the scales.
    """

    prototypes: Prepared
    samples: Prepared
    divergences: Floats
    choice: str
    examples: Table


def _fit(
    prototypes: Prepared, parameters: RecognitionParameters, monitor: Monitor
) -> _MatchedTables:
    samples, steps = parameters.samples, parameters.preparation()
    if samples is None and has_examples(prototypes.table):
        samples = prototypes.source
    if samples is None:
        cause = "Pick a samples table: its rows are matched to this table's prototypes."
        raise IncompleteError(cause, [Remedy("samples")])
    samples = converted_like(prototypes.table, samples)
    if not samples.has_cells_like(prototypes.table):
        wanted = prototypes.table.caption
        raise InputError(f"The samples must be {wanted} values; that table is {samples.caption}.")
    if only_here := _left_out(samples) & set(prototypes.table.attributes):
        prototypes = prepare(_without(prototypes.source, only_here), steps)
    known = prototypes.table
    if known.kind.in_degrees and (mismatches := _mismatches(prototypes.source, samples)):
        advice = "Rename them or leave them out."
        raise InputError(f"Attributes are matched by name. {' '.join(mismatches)} {advice}")
    try:
        prepared = with_indicators(matched_to(prototypes, samples, steps), known)
    except InputError as error:
        raise error.after("In the samples:") from None
    prototypes = with_indicators(prototypes, known)
    examples, choice = prototypes.table, parameters.prototypes or better_prototypes(known)
    if choice == MEANS or (
        parameters.prototypes is None
        and has_examples(known)
        and len(prepared.table) * len(known) > MAX_DISTANCES
    ):
        choice, prototypes = MEANS, class_means(prototypes)
    _check_size(len(prepared.table), *prototypes.table.values.shape[:2])
    table = prototypes.table
    divergences = np.zeros(len(table.attributes))
    if has_entropy(table.kind):
        divergences = attribute_divergences(table.kind.coordinates(table.values), monitor)
    return _MatchedTables(prototypes, prepared, divergences, choice, examples)


def have_the_same_attributes(one: Table, other: Table) -> bool:
    """Whether one table's rows can be matched to the other's."""
    return one.has_cells_like(other) and not _mismatches(one, other)


def _mismatches(prototypes: Table, samples: Table) -> list[str]:
    """A sentence on each way in which the attributes in use fail to pair off."""
    aside = _left_out(prototypes) | _left_out(samples)
    names = [name for name in _in_use(prototypes).values() if name not in aside]
    given = {at: name for at, name in _in_use(samples).items() if name not in aside}
    if names == list(given.values()):
        return []
    found = dict(zip(names, columns_named(samples, names), strict=True))
    taken = {at for columns in found.values() for at in columns if isinstance(at, int)}
    # Among measurements, further columns are ignored.
    further = given.keys() - taken if samples.kind.in_degrees else ()
    faults = {
        "Only in the prototypes": [name for name in found if not found[name]],
        "More than once in the prototypes": [name for name, n in Counter(names).items() if n > 1],
        "Only in the samples": [given[at] for at in sorted(further)],
        "More than once in the samples": [name for name in found if len(found[name]) > 1],
    }
    return [f"{fault}: {some_of(listed)}." for fault, listed in faults.items() if listed]


def _in_use(table: Table) -> dict[int, str]:
    return {at: table.attributes[at] for at in table.attributes_in_use.tolist()}


def _left_out(table: Table) -> set[str]:
    """The names that no attribute in use bears any longer."""
    return set(table.attributes).difference(_in_use(table).values())


def _without(table: Table, names: set[str]) -> Table:
    columns = {column for column, name in enumerate(table.attributes) if name in names}
    return replace(table, left_out_attributes=table.left_out_attributes | columns)


def _check_size(samples: int, prototypes: int, attributes: int) -> None:
    for count, limit, what in (
        (samples * prototypes, MAX_DISTANCES, "Samples × prototypes"),
        (samples * prototypes * attributes, MAX_COMPARISONS, "Samples × prototypes × attributes"),
        (prototypes**2 * attributes, MAX_COMPARISONS, "Prototypes × prototypes × attributes"),
    ):
        if count > limit:
            raise InputError(f"{what} comes to {count:,}; the limit is {limit:,}.")


def _finish(
    fit: _MatchedTables, parameters: RecognitionParameters, monitor: Monitor
) -> Recognition:
    prototypes, samples = fit.prototypes.table, fit.samples.table
    eta = safe_eta(fit.divergences) if parameters.eta is None else parameters.eta
    delta = safe_delta(len(fit.divergences)) if parameters.delta is None else parameters.delta
    given = parameters.measure or usual_measure(prototypes.kind)
    weighting = _weighting(prototypes, parameters)
    if weighting == PAPER:
        raw_weights = entropy_weights(fit.divergences, eta)
        weights = drop_small_weights(raw_weights, delta)
    else:
        weights = raw_weights = other_weights(fit.prototypes, weighting, parameters.weights)
    if not weights.any():
        largest = number_text(raw_weights.max(), 4)
        name = one_line(prototypes.attributes[raw_weights.argmax()])
        raise InputError(
            f"δ = {delta:g} drops every attribute: the largest weight is {largest}, on {name}."
        )
    measure = measure_on(fit.examples, given, parameters.scale, weights)
    measure = measure.at_order(parameters.order)
    with naming(samples.objects, prototypes.objects, prototypes.attributes):
        distances = measure.distances(
            samples.values, prototypes.values, weights, monitor=monitor.part(0, 0.9)
        )
    winners, ties, margins = nearest(distances, monitor.part(0.9, 1))
    result = Recognition(
        prepared=fit.prototypes,
        parameters=replace(
            parameters,
            prototypes=fit.choice,
            eta=eta,
            delta=delta,
            weighting=weighting,
            measure=given,
            scale=scale_of(measure),
        ),
        measure=measure,
        samples=fit.samples,
        examples=fit.examples,
        divergences=fit.divergences,
        raw_weights=raw_weights,
        weights=weights,
        distances=distances,
        winners=winners,
        ties=ties,
        margins=margins,
    )
    return replace(result, own_scores=_scores(result), remarks=_remarks(result, parameters))


def _weighting(table: Table, parameters: RecognitionParameters) -> str:
    weighting = parameters.weighting_in_force
    if weighting in weightings_for(table.kind) or "=" in weighting:
        return weighting
    if parameters.weighting is None:
        return EQUAL
    kind = ENTROPIES[weighting].kind if weighting in ENTROPIES else Kind.IFS
    wanted = "IFS or q-rung" if has_entropy(kind) else kind.caption
    raise InputError(
        f"These weights need {wanted} values; this table is {table.caption}.",
        [Remedy("weighting", EQUAL, "Use equal weights")],
    )


def _scores(result: Recognition) -> dict[str, float]:
    scores = {"mean_margin": float(result.margins.mean())} if len(result.table) > 1 else {}
    if result.correct is not None and result.parameters.samples is not None:
        labelled = result.samples.table.classes[1] >= 0
        scores["accuracy"] = float(result.correct[labelled].mean())
    return scores


def _remarks(result: Recognition, asked: RecognitionParameters) -> tuple[str, ...]:
    samples, remarks = result.samples.table, list(result.measure.remarks)
    if asked.samples is None:
        remarks.append(
            "No samples are chosen, so the table's own rows are matched. "
            "Cross-validation tells how well new ones would be."
        )
    if asked.weights and asked.weighting_in_force != OWN:
        remarks.append("Your own weights are not used, since other weights are chosen.")
    if result.uses_divergence_weights and asked.eta is None and result.eta < 1:
        eta = number_text(result.eta, 4)
        remarks.append(f"η was set to {eta}, which keeps the weights within a factor of 10.")
    if dropped := [result.table.attributes[column] for column in np.flatnonzero(~result.kept)]:
        why = "less than δ" if result.uses_divergence_weights else "nothing"
        remarks.append(f"Dropped for weighing {why}: {some_of(dropped)}.")
    if not result.measure.uses_weights and np.ptp(result.weights) > 0:
        remarks.append(WEIGHTS_IGNORED)
    if result.ties.any():
        remarks.append(
            f"Prototypes tie for {count_of(int(result.ties.sum()), 'sample')}, and the first in"
            f" the table is given: {some_of(samples.objects[result.ties])}."
        )
    if samples.classes[0] and result.correct is None:
        remarks.append("There is no accuracy: no sample's label is a prototype's name or label.")
    return tuple(remarks)


recognize = Method(
    name="recognize",
    title="Recognition",
    summary="Matches each sample to the nearest prototype. IFS attributes weigh by how well they"
    " tell the prototypes apart.",
    citation="L. Zhao, Y. Zhang, P. Ma, X. Su and C. Shi, Intuitionistic fuzzy sets with Shannon"
    " relative entropy, BIOSIGNALS 2015, 150–157, doi:10.5220/0005186001500157",
    parameters=RecognitionParameters,
    result=Recognition,
    fit=_fit,
    finish=_finish,
)
