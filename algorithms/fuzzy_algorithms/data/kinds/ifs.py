"""Intuitionistic fuzzy cells: a membership μ and a non-membership ν, with μ + ν ≤ 1."""

from types import MappingProxyType
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import ROUNDING, Constraint, Fault, Kind
from fuzzy_algorithms.wording import number_text

# Papers round μ, ν and π to two decimals each.
TRIPLE_TOLERANCE = 0.0101


class Ifs(Kind):
    name, caption = "ifs", "IFS"
    description = "Intuitionistic fuzzy (IFS), such as (0.6, 0.3)"
    parts = ("μ", "ν")
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "μ + ν > 1")
    header_words = ("mu mi μ membership", "nu ni ν v υ γ nonmembership")
    implied_words = "pi π hesitation hesitancy"
    notations: ClassVar = {"()": 0.5, "<>": 0.5, "": 0.2, "numbered": 0.2}
    bars_against = (1,)
    remainders = MappingProxyType({"π": (0, 1)})

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Membership μ", "Non-membership ν"

    def breaks_constraint(self, cells: Floats) -> Bools:
        return cells[..., 0] > 1 + ROUNDING - cells[..., 1]

    def breach(self, text: str, cell: Floats) -> str:
        return f"μ + ν of {text} is {number_text(cell.sum(), 10)}, above 1"

    def mend(self, cells: Floats) -> Floats:
        return cells / cells.sum(axis=-1, keepdims=True)

    def filling(self, blank: Floats, whole: Floats) -> Floats:
        return np.fmin(whole.mean(axis=0), 1 - blank[:, ::-1])

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        with_hesitation = len(numbers) == 3 and abs(sum(numbers) - 1) <= TRIPLE_TOLERANCE
        return super().from_typed(numbers[:2] if with_hesitation else numbers, form)

    def from_written(self, numbers: Floats) -> Floats:
        if numbers.shape[1] != 3:
            return super().from_written(numbers)
        contradicted = np.abs(numbers.sum(axis=1, keepdims=True) - 1) > TRIPLE_TOLERANCE
        return np.where(contradicted, np.nan, numbers[:, :2])

    def misfit(self, numbers: Floats) -> str:
        for power, word, name in ((2, "squares", "Pythagorean"), (3, "cubes", "Fermatean")):
            if np.median(np.abs((numbers**power).sum(axis=1) - 1)) <= TRIPLE_TOLERANCE:
                return f"μ + ν + π is not 1, but their {word} sum to 1, as in {name} values."
        return "μ + ν + π is not 1."

    def remark(self, cell: Floats) -> str:
        return f"π = {number_text(round(1 - cell.sum(), 12))}"

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        return [(cells[..., 0] - cells[..., 1]).round(12), cells.sum(axis=-1)]

    def bars(self, cells: Floats) -> Floats:
        """μ from the left and ν from the right, so that the gap between them is π."""
        bars = np.zeros((len(cells), 2, 2))
        bars[:, 0, 1], bars[:, 1, 0], bars[:, 1, 1] = cells[:, 0], 1 - cells[:, 1], 1
        return bars
