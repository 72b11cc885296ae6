"""Conversions between numbers, intervals and IFS values, each cell by a formula."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, texts
from fuzzy_algorithms.conversions.base import (
    Conversion,
    Converted,
    beyond_unit_range,
    from_unit_range,
    low_and_span,
    note,
    numeric_part,
    ranges_of,
    unit_range,
    with_values,
)
from fuzzy_algorithms.core.parameters import Settings, choice, flag, number
from fuzzy_algorithms.data.conversion_steps import Ranges
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line


@dataclass(frozen=True, kw_only=True)
class MembershipSettings(Settings):
    membership: str = choice(
        "minmax",
        "Membership",
        "Min–max gives a column's smallest value 0 and its largest 1. Gaussian gives its mean 1, "
        "so values equally far above and below the mean look alike.",
        {"minmax": "Min–max", "gaussian": "Gaussian"},
    )
    non_membership: str = choice(
        "sugeno",
        "Non-membership",
        "The formula that gives ν from μ. What is left of 1 is hesitation.",
        {"sugeno": "Sugeno", "yager": "Yager"},
    )
    sugeno: float = number(
        0.5,
        "Sugeno's λ",
        "ν = (1 − μ) / (1 + λμ). Raising λ leaves more hesitation; 0 leaves none.",
        (0, 1000),
        slider=(0, 5),
        applies=lambda settings: settings.non_membership == "sugeno",
    )
    yager: float = number(
        0.85,
        "Yager's exponent",
        "ν = (1 − μ^a)^(1/a). Raising the exponent a leaves less hesitation; 1 leaves none.",
        (0.01, 1),
        applies=lambda settings: settings.non_membership == "yager",
    )


def _from_numbers(source: Table, settings: MembershipSettings, fitted: Ranges = ()) -> Converted:
    numeric = numeric_part(source)
    table = numeric.table
    ranges = fitted or ranges_of(table)
    scaled, constant = unit_range(table, ranges)
    mu = scaled[:, :, 0]
    if settings.membership == "gaussian":
        ranges = fitted or _with_moments(ranges, mu[table.rows_in_use])
        mu = _gaussian(mu, ranges)
    if settings.non_membership == "sugeno":
        nu = (1 - mu) / (1 + settings.sugeno * mu)
    else:
        nu = (1 - mu**settings.yager) ** (1 / settings.yager)
    level = 1 if settings.membership == "gaussian" else 0.5
    names = texts(table.attributes)[constant].tolist()
    notes = note(f"The same for every object, so given μ = {level}", names)
    return Converted(with_values(table, Kind.IFS, mu, nu), numeric.notes + notes, ranges=ranges)


def _to_numbers(values: Floats, settings: MembershipSettings, ranges: Ranges) -> Floats | None:
    # A Gaussian gives the same μ on both sides of the mean, so cannot be inverted.
    return from_unit_range(values[:, :, :1], ranges) if settings.membership == "minmax" else None


def _with_moments(ranges: Ranges, used: Floats) -> Ranges:
    counts = np.maximum(np.isfinite(used).sum(axis=0), 1)
    mean = np.nansum(used, axis=0) / counts
    variance = np.nansum((used - mean) ** 2, axis=0) / counts
    moments = zip(ranges, mean.tolist(), variance.tolist(), strict=True)
    return tuple(replace(each, mean=m, variance=v) for each, m, v in moments)


def _gaussian(values: Floats, ranges: Ranges) -> Floats:
    mean, variance = np.array([(each.mean, each.variance) for each in ranges]).T
    return np.exp(-0.5 * (values - mean) ** 2 / np.where(variance > 0, variance, np.inf))


@dataclass(frozen=True, kw_only=True)
class BoundsSettings(Settings):
    rescale: bool = flag(
        False,
        "Rescale to 0–1",
        "Stretch each attribute so that its lowest bound is 0 and its highest is 1. "
        "Bounds outside 0 to 1 need this.",
    )


def _from_intervals(table: Table, settings: BoundsSettings, fitted: Ranges = ()) -> Converted:
    if not settings.rescale and (beyond := beyond_unit_range(table)).any():
        row, column = np.argwhere(beyond)[0].tolist()
        raise InputError(
            f"{one_line(table.attributes[column])} holds {cell_text(table, row, column)}, which is "
            "not within 0 to 1. Choose to rescale."
        )
    ranges = fitted or ranges_of(table, settings.rescale)
    bounds = unit_range(table, ranges)[0] if settings.rescale else table.values
    made = with_values(table, Kind.IFS, bounds[:, :, 0], _complement(bounds[:, :, 1]))
    return Converted(made, ranges=ranges)


crisp_to_ifs = Conversion(
    name="crisp_to_ifs",
    title="Numbers to IFS",
    summary="Turns each number into a membership and a non-membership.",
    kinds=(Kind.CRISP,),
    settings=MembershipSettings,
    work=_from_numbers,
    undo=_to_numbers,
)

intervals_to_ifs = Conversion(
    name="intervals_to_ifs",
    title="Intervals to IFS",
    summary="Reads each interval within 0 to 1 as [μ, 1 − ν].",
    kinds=(Kind.INTERVAL,),
    settings=BoundsSettings,
    work=_from_intervals,
    undo=lambda values, settings, ranges: from_unit_range(_swap_form(values), ranges),
    suggest=lambda table: {"rescale": bool(beyond_unit_range(table).any())},
)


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
    lower, upper = table.values[:, :, 0], _complement(table.values[:, :, 1])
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
    undo=lambda values, settings, ranges: _swap_form(values),
)


def _complement(degrees: Floats) -> Floats:
    """1 − x, rounded so that 1 − 0.7 reads 0.3 in the new table."""
    return np.round(1 - degrees, 15)


def _swap_form(pairs: Floats) -> Floats:
    """From (μ, ν) to [μ, 1 − ν], or back."""
    return np.stack([pairs[:, :, 0], _complement(pairs[:, :, 1])], axis=-1)
