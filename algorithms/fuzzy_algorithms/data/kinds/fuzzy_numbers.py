"""Triangular and trapezoidal fuzzy numbers: the corners of a membership function, in any unit."""

from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind


class _FuzzyNumber(Kind):
    in_degrees = in_front = False
    constraint = Constraint(Fault.REVERSED, "Out of order")
    notations: ClassVar = {"()": 0.35, "[]": 0.35, "<>": -0.05, "": 0.15}

    def breaks_constraint(self, cells: Floats) -> Bools:
        broken = cells[..., 0] > cells[..., 1]
        for part in range(2, cells.shape[-1]):
            broken = broken | (cells[..., part - 1] > cells[..., part])
        return broken

    def breach(self, text: str, cell: Floats) -> str:
        return f"the numbers of {text} do not rise"

    def mend(self, cells: Floats) -> Floats:
        return np.sort(cells, axis=-1)

    def filling(self, blank: Floats, whole: Floats) -> Floats:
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

    def doubt(self, numbers: Floats) -> float:
        return np.inf if numbers.shape[1] == 3 else 0
