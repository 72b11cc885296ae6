"""A measure on a table: scaled to its attributes, and finding the rows nearest to new ones."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.parameters import Traits, choice
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_texts import Given, is_built_in, measure_of
from fuzzy_algorithms.measures.measure_types import Measure, naming

_SMALLEST_SPAN = 1e-200
MAX_PAIRS = 2_000_000_000
_PAIRS_AT_A_TIME = 500_000


def scale_parameter(**traits: Unpack[Traits]) -> Any:
    return choice(
        None,
        "Scaling",
        "Gives attributes in different units an equal say; degrees are never scaled. Automatic: "
        "by range for a built-in measure, and none for a formula of your own.",
        {"range": "By range", "none": "None"},
        **(traits | {"advanced": True}),
    )


def scale_of(measure: Measure) -> str | None:
    """The value of `scale_parameter` that was in force; None for degrees."""
    return None if measure.kind.in_degrees else "none" if measure.spans is None else "range"


def measure_on(
    table: Table, given: Given, scale: str | None = None, weights: Floats | None = None
) -> Measure:
    """scale: "range", "sd" or "none"; see `scale_parameter` for None."""
    if table.categories:
        raise InputError("A measure cannot compare categories. Leave those attributes out.")
    # A function is tried on the attributes that it will be given.
    kept = slice(None) if weights is None else weights > 0
    measure = measure_of(given, table.kind, table.values[:, kept])
    scale = scale or ("range" if is_built_in(given) else "none")
    if table.kind.in_degrees or scale == "none":
        return measure
    spans = np.ptp(table.values, axis=(0, 2))
    if scale == "sd":
        spans = np.sqrt(table.values.var(axis=0).mean(axis=1))
    return replace(measure, spans=np.where(spans > _SMALLEST_SPAN, spans, 1))


def nearest_by_measure(
    measure: Measure,
    weights: Floats | None,
    new: Table,
    known: Table,
    monitor: Monitor,
    skip: int = 0,
) -> tuple[Ints, Floats]:
    """The rows of `known`, and d or 1 − S to them; with `skip`, that to the next nearest."""
    if len(new) * len(known) > MAX_PAIRS:
        raise InputError(f"By a measure, new rows × fitted rows may come to {MAX_PAIRS:,} at most.")
    rows, gaps, step = [], [], 1 + _PAIRS_AT_A_TIME // len(known)
    for start in range(0, len(new), step):
        monitor.report(start / len(new), "Placing new rows")
        some = slice(start, start + step)
        with naming(new.objects[some], known.objects, known.attributes):
            distances = measure.distances(new.values[some], known.values, weights)
        rows.append(distances.argmin(axis=1))
        gaps.append(np.partition(distances, skip)[:, skip] if skip else distances.min(axis=1))
    return np.concatenate(rows), np.concatenate(gaps)
