"""Cells in units of their own: numbers, intervals, fuzzy numbers and the entries of a matrix."""

import math
from decimal import Decimal
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind
from fuzzy_algorithms.errors import InputError


class Crisp(Kind):
    name = caption = "crisp"
    description = "Plain numbers or categories"
    parts = ("value",)
    brackets = ("", "")
    in_degrees, holds_categories = False, True

    def bars(self, cells: Floats) -> Floats:
        return np.stack([np.zeros_like(cells), cells], axis=-1)


class Interval(Kind):
    name = caption = "interval"
    description = "Intervals, such as [12, 18]"
    parts = ("lower", "upper")
    brackets = ("[", "]")
    in_degrees, is_range = False, True
    constraint = Constraint(Fault.REVERSED, "Reversed")
    notations: ClassVar = {
        **dict.fromkeys(("[]", "range", "±"), 0.5),
        **{"": 0.2, "numbered": 0.2, "()": -0.1, "<>": -0.3},
    }
    header_words = (
        "min minimum l lo low lower lb inf from start lowerbound "
        "mín mínimo minimo мин минимум 最小 最小值 下限",
        "max maximum u hi high upper up ub sup to end upperbound h "
        "máx máximo massimo макс максимум 最大 最大值 上限",
    )

    def breaks_constraint(self, cells: Floats) -> Bools:
        return cells[..., 0] > cells[..., 1]

    def violation(self, text: str, cell: Floats) -> str:
        return f"the lower bound of {text} is above the upper"

    def repaired(self, cells: Floats) -> Floats:
        return cells[..., ::-1]

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        width, other = (whole[:, 1] - whole[:, 0]).mean(), blank[:, ::-1]
        return np.where(np.isnan(other), whole.mean(axis=0), other + np.array([-width, width]))

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        if form != "±":
            return numbers * 2 if len(numbers) == 1 and not form else numbers
        if not math.isfinite(sum(numbers)):
            return []
        # In decimal, 0.3 ± 0.1 starts at 0.2 and not at 0.19999999999999998.
        centre, margin = (Decimal(repr(number)) for number in numbers)
        return [float(centre - margin), float(centre + margin)]

    def bars(self, cells: Floats) -> Floats:
        return cells[:, None]


class _FuzzyNumber(Kind):
    """The corners of a membership function."""

    in_degrees = in_front = False
    constraint = Constraint(Fault.REVERSED, "Out of order")
    notations: ClassVar = {"()": 0.35, "[]": 0.35, "<>": -0.05, "": 0.15}

    def breaks_constraint(self, cells: Floats) -> Bools:
        broken = cells[..., 0] > cells[..., 1]
        for part in range(2, cells.shape[-1]):
            broken = broken | (cells[..., part - 1] > cells[..., part])
        return broken

    def violation(self, text: str, cell: Floats) -> str:
        return f"the numbers of {text} do not rise"

    def repaired(self, cells: Floats) -> Floats:
        return np.sort(cells, axis=-1)

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        floor = np.fmax.accumulate(blank, axis=1)
        ceiling = np.fmin.accumulate(blank[:, ::-1], axis=1)[:, ::-1]
        return np.fmin(np.fmax(whole.mean(axis=0), floor), ceiling)

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        is_crisp = len(numbers) == 1 and not form
        return numbers * len(self.parts) if is_crisp else super().from_typed(numbers, form)

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By the mean of the corners, which is a triangle's centroid, then by the peak."""
        return [cells.mean(axis=-1), cells[..., 1:-1].mean(axis=-1)]

    def bars(self, cells: Floats) -> Floats:
        """The support, and over it the core."""
        return np.stack([cells[:, [0, -1]], cells[:, [1, -2]]], axis=1)

    def from_coordinates(self, points: Floats) -> Floats:
        """Rounding may have put equal corners out of order."""
        return np.maximum.accumulate(points, axis=-1)


class Triangular(_FuzzyNumber):
    name = caption = "triangular"
    description = "Triangular numbers, such as (5, 7, 9)"
    parts, example, heights = ("a", "b", "c"), (5, 7, 9), (0, 1, 0)
    header_words = ("a l low lower", "b m middle mode peak", "c u high upper")


class Trapezoidal(_FuzzyNumber):
    name = caption = "trapezoidal"
    description = "Trapezoidal numbers, such as (1, 2, 4, 5)"
    parts, example, heights = ("a", "b", "c", "d"), (1, 2, 4, 5), (0, 1, 1, 0)
    header_words = parts

    def from_written(self, numbers: Floats) -> Floats:
        """A triangle is a trapezoid whose top is one point."""
        return super().from_written(numbers[:, [0, 1, 1, 2]] if numbers.shape[1] == 3 else numbers)

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        return super().from_typed(numbers[:2] + numbers[1:] if len(numbers) == 3 else numbers, form)

    def penalty(self, numbers: Floats) -> float:
        return np.inf if numbers.shape[1] == 3 else 0


class Matrix(Kind):
    """Similarities if the diagonal is 1, and distances if it is 0."""

    name = caption = "matrix"
    description = "A matrix of similarities, distances or (S, D) pairs"
    parts: ClassVar[tuple[str, ...]] = ("value",)
    brackets = ("", "")
    in_degrees, in_front, is_matrix = False, False, True

    def with_parameter(self, text: str) -> Kind:
        if text != "pairs":
            raise InputError(f"A matrix of (S, D) is matrix:pairs, not matrix:{text}.")
        return PAIRS

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        """Nothing is imputed: the other pairs say nothing about this one."""
        return blank

    def bars(self, cells: Floats) -> Floats:
        return np.stack([np.zeros_like(cells), cells], axis=-1)[:, :1]


class PairMatrix(Matrix):
    caption = "S–D matrix"
    parts = ("S", "D")
    brackets = ("(", ")")
    in_degrees = True


PAIRS = PairMatrix("matrix:pairs")
