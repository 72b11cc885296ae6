"""The few operations that every formula comes down to, on arrays.

What has no value is NaN, and stays so through every operation but the branch of an `if` that is
not taken. `pair_loops` has the same operations as compiled loops.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

# How far rounding may take a value out of a function's domain, as in sqrt(1 - 0.9 - 0.1).
SLACK = 1e-12
# Values that differ by a smaller share compare as equal, as 0.1 + 0.2 and 0.3 do.
SAME = 1e-14

REDUCTIONS = ("mean", "sum", "lowest", "highest")
# The other functions and operators, of x and y.
DERIVED = {
    "negate": "0 - x",
    "log": "ln(x)",
    "log2": "ln(x) / ln(2)",
    "log10": "ln(x) / ln(10)",
    "tan": "sin(x) / cos(x)",
    "cot": "cos(x) / sin(x)",
    "asin": "pi / 2 - acos(x)",
    "tanh": "1 - 2 / (exp(2 * x) + 1)",
    "sign": "(0 < x) - (x < 0)",
    ">": "y < x",
    "<=": "1 - (y < x)",
    ">=": "1 - (x < y)",
    "!=": "(x < y) + (y < x)",
    "==": "1 - (x != y)",
    "and": "min(x != 0, y != 0)",
    "or": "max(x != 0, y != 0)",
}


def _undefined_where(holes: Any, values: Any) -> Any:
    return np.where(holes, np.nan, values) if np.any(holes) else values


def _clamped(x: Any) -> Any:
    """0 where rounding has taken a value just below it."""
    return x if np.min(x) >= 0 else np.where((x < 0) & (x > -SLACK), 0.0, x)


def _power(x: Any, y: Any) -> Any:
    values = np.power(_clamped(x), y)
    return (
        values if np.min(y) > 0 else _undefined_where(np.isnan(x + y) | (x == 0) & (y < 0), values)
    )


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda x, y: _undefined_where(y == 0, np.divide(x, y)),
    "^": _power,
    "min": np.minimum,
    "max": np.maximum,
    "<": lambda x, y: np.heaviside(y - x - SAME * np.abs(x), 0),
    "if": lambda test, x, y: _undefined_where(np.isnan(test), np.where(test, x, y)),
    "abs": np.abs,
    "sqrt": lambda x: np.sqrt(_clamped(x)),
    "exp": np.exp,
    "ln": lambda x: _undefined_where(x == 0, np.log(x)),
    "sin": np.sin,
    "cos": np.cos,
    "acos": lambda x: np.arccos(np.where(np.abs(x) < 1 + SLACK, np.clip(x, -1, 1), np.nan)),
    "atan": np.arctan,
}


def why_undefined(op: str, first: float) -> str:
    """What an operation did that gave no value, given its first argument."""
    if op == "/" or (op == "^" and first == 0):
        return "divides by zero"
    if op in ("sqrt", "^") and first < 0:
        return "takes a root of a negative number"
    if op == "ln":
        return f"takes the logarithm of {'zero' if first == 0 else 'a negative number'}"
    return "takes an angle of a value beyond −1 to 1" if op == "acos" else "overflows"
