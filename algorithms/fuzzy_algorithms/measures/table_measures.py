"""A measure made ready for one table: its kind's usual one, and the scales of its attributes."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Traits, choice
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_texts import Given, is_built_in, measure_of
from fuzzy_algorithms.measures.measure_types import Measure

_SMALLEST_SPAN = 1e-200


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
