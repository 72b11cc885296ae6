"""How numbers, names and counts are written for people."""

import math
from collections.abc import Sequence

from fuzzy_algorithms.arrays import Texts

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def number_text(value: float, digits: int | None = None) -> str:
    """`digits` significant digits, or by default the shortest text that reads back exactly."""
    if math.isnan(value):
        return ""
    if digits is not None:
        whole_part_fits = 10**digits <= abs(value) < 1e12
        value = round(value, 0) if whole_part_fits else float(f"{value:.{digits}g}")
    return repr(float(value) + 0.0).removesuffix(".0")


def one_line(name: str, limit: int = 40) -> str:
    """A user's text as one short line."""
    line = " ".join(name.translate(_CONTROLS).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def some_of(names: Sequence[str] | Texts, limit: int = 6) -> str:
    """ "a, b, c and 7 more"."""
    shown = ", ".join(one_line(name) for name in names[:limit])
    return shown + and_more(len(names) - limit)


def and_more(count: int) -> str:
    """What follows a list that was cut short; "" if it was not."""
    return f" and {count:,} more" if count > 0 else ""


def count_of(count: int, noun: str, plural: str = "") -> str:
    """ "1 cluster", "1,200 objects"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
