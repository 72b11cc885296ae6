"""Interval cells: a lower and an upper bound, in any unit."""

import math
from decimal import Decimal
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind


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

    def breach(self, text: str, cell: Floats) -> str:
        return f"the lower bound of {text} is above the upper"

    def mend(self, cells: Floats) -> Floats:
        return cells[..., ::-1]

    def filling(self, blank: Floats, whole: Floats) -> Floats:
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
