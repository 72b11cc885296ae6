"""Cells with a membership μ and a non-membership ν: IFS, q-rung and interval-valued IFS."""

from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import (
    NESTED,
    PREFIXED,
    ROUNDING,
    Constraint,
    Fault,
    Kind,
    Plane,
)
from fuzzy_algorithms.data.kinds.shares import SUM_TOLERANCE, Powers, Shares
from fuzzy_algorithms.wording import number_text


class Ifs(Shares):
    name, caption = "ifs", "IFS"
    description = "Intuitionistic fuzzy (IFS), such as (0.6, 0.3)"
    parts = ("μ", "ν")
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "μ + ν > 1")
    header_words = ("mu mi μ membership", "nu ni ν v υ γ nonmembership")
    implied_words = "pi π hesitation hesitancy"
    notations: ClassVar = {"()": 0.5, "<>": 0.5, "": 0.2, "numbered": 0.2}
    bars_against = (1,)
    remainders: ClassVar = {"π": (0, 1)}
    plane = Plane((0,), (1,))
    order = (1, -1)

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Membership μ", "Non-membership ν"

    @np.errstate(all="ignore")
    def mismatch(self, numbers: Floats) -> str:
        for power, word, name in ((2, "squares", "Pythagorean"), (3, "cubes", "Fermatean")):
            if np.median(np.abs((numbers**power).sum(axis=1) - 1)) <= SUM_TOLERANCE:
                return f"μ + ν + π is not 1, but their {word} sum to 1, as in {name} values."
        return "μ + ν + π is not 1."

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        cells = self.coordinates(cells)
        return [(cells[..., 0] - cells[..., 1]).round(12), cells.sum(axis=-1)]

    def bars(self, cells: Floats) -> Floats:
        """μ from the left and ν from the right, so that the gap between them is π."""
        bars, cells = np.zeros((len(cells), 2, 2)), self.coordinates(cells)
        bars[:, 0, 1], bars[:, 1, 0], bars[:, 1, 1] = cells[:, 0], 1 - cells[:, 1], 1
        return bars


class QRung(Powers, Ifs):
    """μ and ν, whose q-th powers are an IFS cell."""

    name = caption = "q-rung"
    description = "Pythagorean, Fermatean or q-rung, such as (0.9, 0.3)"
    in_front = False
    aliases: ClassVar = {"pythagorean": "2", "fermatean": "3"}
    captions: ClassVar = {2: "Pythagorean", 3: "Fermatean"}
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "Powers sum above 1")
    notations: ClassVar = {"()": 0.3, "<>": 0.3, "": 0, PREFIXED: 1}

    @property
    def of_powers(self) -> Kind:
        return Kind.IFS

    def penalty(self, numbers: Floats) -> float:
        """Pairs that all rise are likelier intervals, and a single sum above 1 is a typo."""
        if numbers.shape[1] != 2:
            return 0
        all_rise = (numbers[:, 0] <= numbers[:, 1]).all()
        just_one = np.count_nonzero(Kind.IFS.breaks_constraint(numbers)) == 1
        # A large q makes nearly any degrees valid, so it is weak evidence.
        return 0.05 * min(self.power - 2, 8) + (0.5 if all_rise or just_one else 0)


class Ivifs(Kind):
    name, caption = "ivifs", "interval-valued IFS"
    description = "Interval-valued IFS (IVIFS), such as ([0.4, 0.5], [0.2, 0.3])"
    parts, stems = ("μ⁻", "μ⁺", "ν⁻", "ν⁺"), ("μ_lo", "μ_hi", "ν_lo", "ν_hi")
    example = (0.4, 0.5, 0.2, 0.3)
    in_front = False
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "Reversed, or μ⁺ + ν⁺ > 1")
    header_words = tuple(
        " ".join(degree + end for degree in degrees for end in ends.split())
        for degrees in (("mu", "μ"), ("nu", "ν"))
        for ends in ("lo l low lower min", "hi u high up upper max")
    )
    notations: ClassVar = {NESTED: 0.5, "()": 0.1, "<>": -0.05, "": 0}
    bars_against = (1,)
    remainders: ClassVar = {"π_lo": (1, 3), "π_hi": (0, 2)}
    plane = Plane((0, 1), (2, 3))
    order = (1, 1, -1, -1)
    test_pairs = (((0.2, 0.4, 0.3, 0.5), (0.3, 0.3, 0.4, 0.4)),)

    def table_caption(self, count: int) -> str:
        return "IVIFS"

    def part_titles(self, count: int) -> tuple[str, ...]:
        degrees = ("Membership μ", "Non-membership ν")
        return tuple(f"{degree}, {end}" for degree in degrees for end in ("lower", "upper"))

    @np.errstate(all="ignore")
    def breaks_constraint(self, cells: Floats) -> Bools:
        return _is_reversed(cells) | (cells[..., 1] + cells[..., 3] > 1 + ROUNDING)

    def violation(self, text: str, cell: Floats) -> str:
        if _is_reversed(cell):
            return f"a lower bound of {text} is above its upper"
        return f"μ⁺ + ν⁺ of {text} is {number_text(cell[1] + cell[3], 10)}, above 1"

    def repaired(self, cells: Floats) -> Floats:
        cells = np.sort(cells.reshape(-1, 2, 2)).reshape(cells.shape)
        return cells / np.maximum(cells[..., 1:2] + cells[..., 3:], 1)

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        usual, cells = whole.mean(axis=0), blank.copy()
        for low, other in ((0, 2), (2, 0)):
            room = 1 - np.fmax(cells[:, other], cells[:, other + 1])
            high = np.fmin(np.fmax(usual[low + 1], cells[:, low]), room)
            cells[:, low + 1] = np.where(np.isnan(cells[:, low + 1]), high, cells[:, low + 1])
        cells[:, ::2] = np.fmin(usual[::2], cells[:, 1::2])
        return cells

    def pattern(self, count: int) -> str:
        return "([{}, {}], [{}, {}])"

    def remark(self, cell: Floats) -> str:
        low, high = (number_text(round(1 - cell[end::2].sum(), 12)) for end in (1, 0))
        return f"π = [{low}, {high}]"

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        score = (cells[..., :2] - cells[..., 2:]).sum(axis=-1) / 2
        return [score.round(12), cells.sum(axis=-1) / 2]

    def bars(self, cells: Floats) -> Floats:
        """μ's interval measured from the left, and ν's from the right."""
        return np.stack([cells[:, :2], 1 - cells[:, :1:-1]], axis=1)


def _is_reversed(cells: Floats) -> Bools:
    return (cells[..., 0] > cells[..., 1] + ROUNDING) | (cells[..., 2] > cells[..., 3] + ROUNDING)
