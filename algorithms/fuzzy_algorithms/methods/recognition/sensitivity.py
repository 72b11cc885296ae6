"""What a recognition would have been with another η or another measure, for the plots.

Each function bounds its work by taking only the first samples, or those that are asked for.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.measures.measure_catalogue import MEASURES, measure_of
from fuzzy_algorithms.methods.recognition.entropy_weights import drop_light, entropy_weights
from fuzzy_algorithms.methods.recognition.recognition_result import (
    Recognition,
    as_near_as_the_best,
    nearest,
)

MAX_SAMPLES_SHOWN = 200
_COMPARISONS_SHOWN = 100_000
_ETA_STEPS = 100
_FLIP_STEPS = 10
_FLIP_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class WeightCurves:
    """`weights` is etas × attributes, before any attribute is dropped."""

    etas: Floats
    weights: Floats


@dataclass(frozen=True)
class Flip:
    """From `eta` up, row `sample` of the samples goes to prototype `after`, not `before`."""

    sample: int
    eta: float
    before: int
    after: int


@dataclass(frozen=True, eq=False)
class EtaSweep:
    """`winners` is samples × etas; −1 where δ drops every attribute."""

    samples: Ints
    etas: Floats
    winners: Ints
    flips: tuple[Flip, ...]


@dataclass(frozen=True, eq=False)
class MeasureAgreement:
    """`winners` and `ties` are samples × measures. `measures` are keys of `MEASURES`, but for
    a user's own measure, which comes last as "own".
    """

    samples: Ints
    measures: tuple[str, ...]
    titles: tuple[str, ...]
    winners: Ints
    ties: Bools

    @property
    def unanimous(self) -> Bools:
        return np.asarray((self.winners == self.winners[:, :1]).all(axis=1))


def eta_axis(result: Recognition) -> Floats:
    return np.linspace(0, result.eta_reach, _ETA_STEPS + 1)


def weight_curves(result: Recognition) -> WeightCurves:
    etas = eta_axis(result)
    return WeightCurves(etas, entropy_weights(result.divergences, etas))


def sweep_eta(
    result: Recognition, samples: Sequence[int] | None = None, monitor: Monitor = SILENT
) -> EtaSweep:
    """Each sample's answer along η, with δ, λ and the measure as they are.

    A flip is placed to a millionth of the axis. One that is undone within a step is not seen.
    """
    rows, etas = _shown(result, samples), eta_axis(result)
    winners = _winners_along(result, rows, etas, monitor.part(0, 0.5))
    changes = np.argwhere((winners[:, 1:] != winners[:, :-1]) & (winners[:, :-1] >= 0))
    flips = []
    for done, (index, step) in enumerate(changes.tolist()):
        monitor.report(0.5 + 0.5 * done / len(changes))
        before, after = winners[index, step : step + 2].tolist()
        low, high = etas[step : step + 2]
        for _ in range(_FLIP_ROUNDS):
            finer = np.linspace(low, high, _FLIP_STEPS + 1)
            inside = _winners_along(result, rows[index : index + 1], finer[1:-1], SILENT)[0]
            first = np.append(inside == after, True).argmax()
            low, high = finer[first : first + 2]
        flips.append(Flip(int(rows[index]), float(high), before, after))
    return EtaSweep(rows, etas, winners, tuple(flips))


def measure_agreement(
    result: Recognition, samples: Sequence[int] | None = None, monitor: Monitor = SILENT
) -> MeasureAgreement:
    """Each sample's answer under every measure, with the weights and λ as they are."""
    rows, measures = _shown(result, samples), dict(MEASURES)
    if callable(result.parameters.measure):
        measures["own"] = measure_of(result.parameters.measure)
    values, answers = result.samples.table.values[rows], []
    for done, measure in enumerate(measures.values()):
        part = monitor.part(done / len(measures), (done + 1) / len(measures))
        distances = measure.distances(
            values, result.table.values, result.weights, result.parameters.order, part
        )
        answers.append(nearest(distances))
    winners, ties, _ = (np.stack(each, axis=1) for each in zip(*answers, strict=True))
    titles = tuple(measure.title for measure in measures.values())
    return MeasureAgreement(rows, tuple(measures), titles, winners, ties)


def samples_at_once(result: Recognition) -> int:
    """How many samples a sweep or an agreement table takes."""
    prototypes, attributes, _ = result.table.values.shape
    return min(MAX_SAMPLES_SHOWN, max(1, _COMPARISONS_SHOWN // (prototypes * attributes)))


def _shown(result: Recognition, samples: Sequence[int] | None) -> Ints:
    rows = range(len(result.samples.table)) if samples is None else samples
    return np.array(rows[: samples_at_once(result)], np.int64)


def _winners_along(result: Recognition, rows: Ints, etas: Floats, monitor: Monitor) -> Ints:
    weights = drop_light(entropy_weights(result.divergences, etas), result.delta)
    usable = weights.any(axis=1)
    pair = result.samples.table.values[rows], result.table.values
    distances = result.measure.distances(*pair, weights[usable], result.parameters.order, monitor)
    winners = np.full((len(rows), len(etas)), -1)
    winners[:, usable] = as_near_as_the_best(distances).argmax(axis=2).T
    return winners
