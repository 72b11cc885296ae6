"""The values that a sweep gives a parameter."""

import math
import re
from collections.abc import Mapping

import numpy as np

from fuzzy_algorithms.core.parameters import Parameters, Shape, Spec
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

MAX_SETTINGS = 10_000
USUAL_STEPS = 24


def numeric_specs(declared: type[Parameters]) -> Mapping[str, Spec]:
    return {
        name: spec
        for name, spec in declared.specs().items()
        if spec.shape in (Shape.NUMBER, Shape.INTEGER)
    }


def numeric_spec(declared: type[Parameters], name: str) -> Spec:
    specs = numeric_specs(declared)
    if name not in specs:
        raise InputError(f"Cannot vary {name!r}; the numeric parameters are: {', '.join(specs)}.")
    return specs[name]


def read_range(spec: Spec, text: str, most: int = USUAL_STEPS) -> tuple[float, ...]:
    """The values of "2:9", "1.5:3:0.25" or "1.5 to 3 by 0.25", both ends included.

    With no step, the two ends and the round values between them, in about `most` steps at most.
    """
    try:
        low, high, *steps = map(spec.number_in, re.split(":|to|by", text))
        usable = len(steps) <= 1 and low <= high and all(0 < step < math.inf for step in steps)
    except ValueError:
        usable = False
    if not (usable and math.isfinite(high - low)):
        raise InputError(
            f"“{one_line(text)}” is no range for {spec.label}. Give the lowest value, the highest "
            "and, if you like, a step: “2 to 8 by 2” or “2:8:2”."
        )
    whole = spec.shape is Shape.INTEGER
    if whole and not all(each.is_integer() for each in (low, high, *steps)):
        raise InputError(f"{spec.label} takes whole numbers, unlike “{one_line(text)}”.")
    if steps:
        check_count((high - low) / steps[0] + 1)
        values = low + steps[0] * np.arange(int((high - low) / steps[0] + 1e-9) + 1)
    else:
        step = _round_step((high - low) / most, 1 if whole else 10.0**-spec.decimals)
        # A round value too close to an end would crowd it.
        first, last = math.floor(low / step + 1.6), math.ceil(high / step - 1.6)
        values = np.array([low, *(step * each for each in range(first, last + 1)), high])
    tidy = sorted({float(f"{value:.12g}") for value in values})
    return tuple(map(int, tidy) if whole else tidy)


def check_count(settings: float) -> None:
    if settings > MAX_SETTINGS:
        raise InputError(f"A sweep takes at most {MAX_SETTINGS:,} settings. Use larger steps.")


def _round_step(least: float, finest: float) -> float:
    """The smallest round step of at least `least` that is a multiple of `finest`."""
    unit = 10.0 ** math.floor(math.log10(max(least, finest)))
    factors = (1, 2, 2.5, 5, 10) if unit > 2 * finest else (1, 2, 5, 10)
    return next(unit * factor for factor in factors if unit * factor >= least * (1 - 1e-9))
