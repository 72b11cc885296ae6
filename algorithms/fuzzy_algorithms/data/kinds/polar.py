"""Cells of degrees that are independent of each other: m-polar and bipolar."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import ROUNDING, Constraint, Fault, Kind, Plane


class MPolar(Kind):
    name, caption = "mpolar", "m-polar"
    description = "m-polar, such as <0.2, 0.7, 0.5>"
    brackets = ("<", ">")
    # Any degrees are valid, so validity is no evidence for this kind.
    notations: ClassVar = {"<>": 0, "numbered": -0.05, "()": -0.3, "": -0.3, "[]": -0.4}

    def part_names(self, count: int) -> tuple[str, ...]:
        return tuple(f"pole {number}" for number in range(1, count + 1))

    def column_words(self, count: int) -> Sequence[str]:
        return [name.replace(" ", "") for name in self.part_names(count)]

    def table_caption(self, count: int) -> str:
        return f"{count}-polar"


class Bipolar(Kind):
    name = caption = "bipolar"
    description = "Bipolar, such as (0.6, -0.3)"
    parts, stems = ("μ⁺", "μ⁻"), ("pos", "neg")
    example = (0.6, -0.3)
    in_front = False
    constraint = Constraint(Fault.WRONG_SIGN, "Wrong sign")
    header_words = ("pos positive", "neg negative")
    notations: ClassVar = {"()": 0.5, "<>": 0.5, "[]": 0, "": 0.2}
    bars_against = (1,)
    plane = Plane((0,), (1,), top=-1)
    order = (1, -1)

    def complement(self, cells: Floats) -> Floats:
        return np.array([1, -1]) - cells

    @property
    def limits(self) -> tuple[float, float]:
        return -1, 1

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Positive degree μ⁺", "Negative degree μ⁻"

    def breaks_constraint(self, cells: Floats) -> Bools:
        return (cells[..., 0] < -ROUNDING) | (cells[..., 1] > ROUNDING)

    def violation(self, text: str, cell: Floats) -> str:
        return f"{text} needs a first degree from 0 to 1 and a second from -1 to 0"

    def repaired(self, cells: Floats) -> Floats:
        """Two wrong signs mean that the negative degree was written first."""
        swapped = (cells[..., :1] < 0) & (cells[..., 1:] >= 0)
        return np.where(swapped, cells[..., ::-1], np.abs(cells) * [1, -1])

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        return [((1 + cells.sum(axis=-1)) / 2).round(12), (cells[..., 0] - cells[..., 1]) / 2]

    def bars(self, cells: Floats) -> Floats:
        """Both bars start at the middle of the cell."""
        return np.sort(np.stack([0 * cells, cells], axis=-1), axis=-1) / 2 + 0.5
