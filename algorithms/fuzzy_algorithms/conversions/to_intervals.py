"""Numbers and IFS values as intervals."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.conversions.base import (
    Conversion,
    Converted,
    complement,
    low_and_span,
    numeric_part,
    other_side,
    ranges_of,
    with_values,
)
from fuzzy_algorithms.core.parameters import Settings, choice, number
from fuzzy_algorithms.data.conversion_steps import Ranges
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.table import Table


@dataclass(frozen=True, kw_only=True)
class MarginSettings(Settings):
    margin: float = number(
        5.0,
        "Margin",
        "How far each interval reaches to either side. Raising it gives wider intervals.",
        (0, 1e15),
        slider=(0, 50),
    )
    unit: str = choice(
        "value",
        "Margin is in",
        "What the margin is measured in.",
        {
            "value": "Percent of each value",
            "range": "Percent of the column's range",
            "absolute": "The column's own units",
        },
    )


def _with_margin(source: Table, settings: MarginSettings, ranges: Ranges = ()) -> Converted:
    numeric = numeric_part(source)
    values = numeric.table.values[:, :, 0]
    reach = np.array(settings.margin)
    if settings.unit == "value":
        reach = reach * np.abs(values) / 100
    elif settings.unit == "range":
        ranges = ranges or ranges_of(numeric.table)
        reach = reach * low_and_span(ranges)[1].T / 100
    table = with_values(numeric.table, Kind.INTERVAL, values - reach, values + reach)
    return Converted(table, numeric.notes, ranges=ranges)


def _from_ifs(table: Table, settings: Settings) -> Converted:
    lower, upper = table.values[:, :, 0], complement(table.values[:, :, 1])
    # Rounding must not reverse the interval of a cell with no hesitation.
    upper = np.where((upper < lower) & (lower <= upper + ROUNDING), lower, upper)
    return Converted(with_values(table, Kind.INTERVAL, lower, upper))


margins_to_intervals = Conversion(
    name="margins_to_intervals",
    title="Numbers ± a margin to intervals",
    summary="Widens each number into an interval around it.",
    kinds=(Kind.CRISP,),
    settings=MarginSettings,
    work=_with_margin,
    undo=lambda values, settings, ranges: values.mean(axis=2, keepdims=True),
)

ifs_to_intervals = Conversion(
    name="ifs_to_intervals",
    title="IFS to intervals",
    summary="Writes each IFS value as the interval [μ, 1 − ν].",
    kinds=(Kind.IFS,),
    settings=Settings,
    work=_from_ifs,
    undo=lambda values, settings, ranges: other_side(values),
)
