"""What the kinds have in common whose degrees share out a whole: their sum is at most 1."""

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import ROUNDING, Kind
from fuzzy_algorithms.wording import number_text

# Papers round each degree to two decimals.
WHOLE_TOLERANCE = 0.0101


class Shares(Kind):
    """It has one remainder, such as π, which a cell may give as a last number."""

    @property
    def sum_text(self) -> str:
        return " + ".join(self.parts)

    @np.errstate(all="ignore")
    def breaks_constraint(self, cells: Floats) -> Bools:
        first, *others = np.moveaxis(self.coordinates(cells), -1, 0)
        return np.asarray(sum(others, first) > 1 + ROUNDING)

    def breach(self, text: str, cell: Floats) -> str:
        total = self.coordinates(cell).sum()
        digits = 4 if self.power != 1 and total > 1.001 else 10
        return f"{self.sum_text} of {text} is {number_text(total, digits)}, above 1"

    def mend(self, cells: Floats) -> Floats:
        points = self.coordinates(cells)
        return self.from_coordinates(points / points.sum(axis=-1, keepdims=True))

    def filling(self, blank: Floats, whole: Floats) -> Floats:
        known, usual = self.coordinates(blank), self.coordinates(whole).mean(axis=0)
        room = 1 - np.nansum(known, axis=1, keepdims=True)
        wanted = (np.isnan(known) * usual).sum(axis=1, keepdims=True)
        return self.from_coordinates(np.fmin(usual, usual / np.where(wanted, wanted, 1) * room))

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        if len(numbers) == len(self.parts) + 1 and not self._contradict(np.array(numbers)):
            numbers = numbers[:-1]
        return super().from_typed(numbers, form)

    def from_written(self, numbers: Floats) -> Floats:
        if numbers.shape[1] != len(self.parts) + 1:
            return super().from_written(numbers)
        return np.where(self._contradict(numbers)[:, None], np.nan, numbers[:, :-1])

    def in_full(self, cells: Floats) -> Floats:
        rest = (1 - self.coordinates(cells).sum(axis=-1, keepdims=True)).round(12)
        return np.concatenate([cells, self.from_coordinates(rest)], axis=-1)

    def remark(self, cell: Floats) -> str:
        return f"{next(iter(self.remainders))} = {number_text(self.in_full(cell)[-1], 10)}"

    @np.errstate(all="ignore")
    def _contradict(self, numbers: Floats) -> Bools:
        """Whether the last number is not the remainder. A power magnifies its rounding."""
        total = self.coordinates(numbers).sum(axis=-1)
        return np.asarray(np.abs(total - 1) > WHOLE_TOLERANCE * self.power)
