"""What a recognition would have been with another η, constant or measure, for the plots.

Each function bounds its work by taking only the first samples, or those that are asked for.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.measures.formulas.formula import ORDER, POWER
from fuzzy_algorithms.measures.formulas.syntax import spelling
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.measures.measure_texts import Given, measure_of, with_measure
from fuzzy_algorithms.measures.measure_types import FormulaMeasure, Measure
from fuzzy_algorithms.measures.table_measures import measure_on
from fuzzy_algorithms.methods.recognition.recognition_result import (
    Recognition,
    nearest_mask,
)
from fuzzy_algorithms.methods.recognition.weightings import drop_small_weights, entropy_weights
from fuzzy_algorithms.wording import some_of

MAX_SAMPLES_SHOWN = 200
_COMPARISONS_SHOWN = 100_000
_STEPS = 100
_FLIP_STEPS = 10
_FLIP_ROUNDS = 4


@dataclass(frozen=True)
class Flip:
    """From `at` up, row `sample` of the samples goes to prototype `after`, not `before`."""

    sample: int
    at: float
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
class ValueCurves:
    """One sample's similarity or distance to each prototype, as places × prototypes.

    NaN where the measure has no value, or δ drops every attribute.
    """

    places: Floats
    values: Floats
    flips: tuple[Flip, ...]


@dataclass(frozen=True, eq=False)
class MeasureAgreement:
    """measures: as a method takes them, but "own" for a function. used: the measures themselves.

    distances: samples × measures × prototypes.
    winners, ties: samples × measures. The winner is −1 where a measure has no value.
    """

    samples: Ints
    measures: tuple[str, ...]
    used: tuple[Measure, ...]
    distances: Floats
    winners: Ints
    ties: Bools

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(measure.title for measure in self.used)

    @property
    def unanimous(self) -> Bools:
        return np.asarray((self.winners == self.winners[:, :1]).all(axis=1))


def eta_axis(result: Recognition) -> Floats:
    return np.linspace(0, result.eta_reach, _STEPS + 1)


def sweep_eta(
    result: Recognition, samples: Sequence[int] | None = None, monitor: Monitor = SILENT
) -> EtaSweep:
    """Each sample's answer along η, with δ, λ and the measure as they are.

    A flip is placed to a millionth of the axis. One that is undone within a step is not seen.
    """
    check_type(result, Recognition, "the result of fa.recognize")
    rows, etas = _shown(result, samples), eta_axis(result)
    winners = _winners(_distances_along(result, rows, "eta", etas, monitor.part(0, 0.5)))
    flips = _flips(result, rows, "eta", etas, winners, monitor.part(0.5, 1))
    return EtaSweep(rows, etas, winners, flips)


def variables(result: Recognition) -> dict[str, tuple[float, float, float]]:
    """The measure's constants, q, η and δ, each with its value and the ends of its axis."""
    found, measure = {}, result.measure
    if isinstance(measure, FormulaMeasure):
        for name, value in measure.constants.items():
            low, high = measure.checked.constants[name].span
            found[name] = value, min(low, value), max(high, value)
        if measure.kind.has_power:
            # The cells are valid at every larger q.
            power = measure.kind.power
            if power < LARGEST_POWER:
                found[POWER] = power, power, min(max(10, 2 * power), LARGEST_POWER)
    if result.uses_divergence_weights:
        most = result.parameters.specs()["eta"].bounds[1]
        # The formula's own η or δ keeps its name.
        found.setdefault("η", (result.eta, 0, min(result.eta_reach, most)))
        found.setdefault("δ", (result.delta, 0, float(result.raw_weights.max())))
    return found


def parameters_with(result: Recognition, name: str, value: float) -> dict[str, object]:
    """The change that sets one of `variables`."""
    if not _is_constant(result, name):
        return {"eta" if name == "η" else "delta": value}
    measure = measure_of(result.given_measure, result.table.kind, result.table.values)
    assert isinstance(measure, FormulaMeasure)
    if name == ORDER and measure.uses_order:
        return {"order": value}
    return {"measure": measure.with_constants(**{name: value}).text}


def value_curves(
    result: Recognition, name: str, sample: int = 0, monitor: Monitor = SILENT
) -> ValueCurves:
    """One sample against each prototype, as a constant, η or δ runs along its axis."""
    check_type(result, Recognition, "the result of fa.recognize")
    if (name := spelling(name)) not in (known := variables(result)):
        raise InputError(f"Cannot vary {name!r}; there are: {some_of(list(known), 20) or 'none'}.")
    rows, places = np.array([sample]), np.linspace(*known[name][1:], _STEPS + 1)
    distances = _distances_along(result, rows, name, places, monitor.part(0, 0.7))
    flips = _flips(result, rows, name, places, _winners(distances), monitor.part(0.7, 1))
    return ValueCurves(places, result.measure.as_printed(distances[0]), flips)


def values_along(
    result: Recognition, name: str, sample: int, places: Floats, monitor: Monitor = SILENT
) -> Floats:
    """Places × prototypes: one sample's values with one of `variables` set to each place."""
    distances = _distances_along(result, np.array([sample]), name, places, monitor)
    return result.measure.as_printed(distances[0])


def measure_agreement(
    result: Recognition,
    samples: Sequence[int] | None = None,
    monitor: Monitor = SILENT,
    *,
    measures: Sequence[Given] = (),
    equal_weights: bool = False,
) -> MeasureAgreement:
    """Each sample's answer under these measures; by default the built-in ones and that in use.

    λ is the result's, and so are the weights, unless they are to be equal.
    """
    check_type(result, Recognition, "the result of fa.recognize")
    rows, in_use = _shown(result, samples), result.given_measure
    table, given = result.table, result.parameters
    measures = measures or with_measure(measures_for(table.kind, table.parts), in_use)
    used = tuple(
        result.measure
        if each is in_use
        else measure_on(result.examples, each, given.scale).at_order(given.order)
        for each in measures
    )
    values, weights = result.samples.table.values[rows], None if equal_weights else result.weights
    distances = np.empty((len(rows), len(used), len(result.table)))
    for done, measure in enumerate(used):
        part = monitor.step(done, len(used))
        distances[:, done] = measure.gaps(values, result.table.values, weights, part)[0]
    distances[~np.isfinite(distances)] = np.nan
    ties = nearest_mask(distances).sum(axis=2) > 1
    keys = tuple("own" if callable(each) else getattr(each, "text", each) for each in measures)
    return MeasureAgreement(rows, keys, used, distances, _winners(distances), ties)  # type: ignore[arg-type]


def samples_at_once(result: Recognition) -> int:
    """How many samples a sweep or an agreement table takes."""
    prototypes, attributes, _ = result.table.values.shape
    return min(MAX_SAMPLES_SHOWN, max(1, _COMPARISONS_SHOWN // (prototypes * attributes)))


def _shown(result: Recognition, samples: Sequence[int] | None) -> Ints:
    rows = range(len(result.samples.table)) if samples is None else samples
    return np.array(rows[: samples_at_once(result)], np.int64)


def _is_constant(result: Recognition, name: str) -> bool:
    measure, is_power = result.measure, name == POWER and result.table.kind.has_power
    return isinstance(measure, FormulaMeasure) and (is_power or name in measure.constants)


def _distances_along(
    result: Recognition, rows: Ints, name: str, places: Floats, monitor: Monitor
) -> Floats:
    """Samples × places × prototypes. "eta" is the weights' η, even if a formula has its own."""
    measure, pair = result.measure, (result.samples.table.values[rows], result.table.values)
    found = np.full((len(places), len(rows), len(result.table)), np.nan)
    if isinstance(measure, FormulaMeasure) and _is_constant(result, name):
        for at, value in enumerate(places.tolist()):
            monitor.report(at / len(places))
            # At some value, such as 0, a formula may be no measure at all, or the other sort.
            with suppress(InputError):
                if (varied := measure.varied(name, value)).symbols == measure.symbols:
                    found[at] = varied.gaps(*pair, result.weights)[0]
    else:
        etas, deltas = (
            (places, result.delta) if name in ("η", "eta") else (result.eta, places[:, None])
        )
        weights = drop_small_weights(entropy_weights(result.divergences, etas), deltas)
        if (usable := weights.any(axis=1)).any():
            found[usable] = measure.gaps(*pair, weights[usable], monitor)[0]
    return np.where(np.isfinite(found), found, np.nan).swapaxes(0, 1)


def _winners(distances: Floats) -> Ints:
    """Along the last axis; −1 where a distance is missing."""
    best = nearest_mask(distances)
    return np.where(best.any(axis=-1), best.argmax(axis=-1), -1)


def _flips(
    result: Recognition, rows: Ints, name: str, places: Floats, winners: Ints, monitor: Monitor
) -> tuple[Flip, ...]:
    before_and_after = np.stack([winners[:, :-1], winners[:, 1:]], axis=2)
    changes = np.argwhere((np.ptp(before_and_after, axis=2) > 0) & (before_and_after >= 0).all(2))
    flips = []
    for done, (index, step) in enumerate(changes.tolist()):
        monitor.report(done / len(changes))
        before, after = before_and_after[index, step].tolist()
        low, high = places[step : step + 2]
        for _ in range(_FLIP_ROUNDS):
            finer = np.linspace(low, high, _FLIP_STEPS + 1)
            inside = _distances_along(result, rows[index : index + 1], name, finer[1:-1], SILENT)
            first = np.append(_winners(inside)[0] == after, True).argmax()
            low, high = finer[first : first + 2]
        flips.append(Flip(int(rows[index]), float(high), before, after))
    return tuple(flips)
