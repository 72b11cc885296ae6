"""Base classes for the kinds whose degrees, or their powers, sum to at most 1."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER, ROUNDING, Kind
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text

# Papers round each degree to two decimals.
SUM_TOLERANCE = 0.0101


class Shares(Kind):
    """What the degrees leave of 1, such as π, may be written as a cell's last number."""

    @property
    def sum_text(self) -> str:
        return " + ".join(self.parts)

    @np.errstate(all="ignore")
    def breaks_constraint(self, cells: Floats) -> Bools:
        first, *others = np.moveaxis(self.coordinates(cells), -1, 0)
        return np.asarray(sum(others, first) > 1 + ROUNDING)

    def violation(self, text: str, cell: Floats) -> str:
        total = self.coordinates(cell).sum()
        digits = 4 if self.power != 1 and total > 1.001 else 10
        return f"{self.sum_text} of {text} is {number_text(total, digits)}, above 1"

    def repaired(self, cells: Floats) -> Floats:
        points = self.coordinates(cells)
        return self.from_coordinates(points / points.sum(axis=-1, keepdims=True))

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        known, usual = self.coordinates(blank), self.coordinates(whole).mean(axis=0)
        room = 1 - np.nansum(known, axis=1, keepdims=True)
        wanted = (np.isnan(known) * usual).sum(axis=1, keepdims=True)
        return self.from_coordinates(np.fmin(usual, usual / np.where(wanted, wanted, 1) * room))

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        if len(numbers) == len(self.parts) + 1 and not self._has_wrong_remainder(np.array(numbers)):
            numbers = numbers[:-1]
        return super().from_typed(numbers, form)

    def from_written(self, numbers: Floats) -> Floats:
        if numbers.shape[1] != len(self.parts) + 1:
            return super().from_written(numbers)
        return np.where(self._has_wrong_remainder(numbers)[:, None], np.nan, numbers[:, :-1])

    def with_remainder(self, cells: Floats) -> Floats:
        rest = (1 - self.coordinates(cells).sum(axis=-1, keepdims=True)).round(12)
        return np.concatenate([cells, self.from_coordinates(rest)], axis=-1)

    def remark(self, cell: Floats) -> str:
        return f"{next(iter(self.remainders))} = {number_text(self.with_remainder(cell)[-1], 10)}"

    @np.errstate(all="ignore")
    def _has_wrong_remainder(self, numbers: Floats) -> Bools:
        """The tolerance grows with q, since a power magnifies rounding errors."""
        total = self.coordinates(numbers).sum(axis=-1)
        return np.asarray(np.abs(total - 1) > SUM_TOLERANCE * self.power)


_RAISED = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹·")


class Powers(Shares):
    """Methods work on the powers, and roots are taken only to show a cell."""

    has_power = True
    captions: ClassVar[Mapping[float, str]]  # of the powers that have a name

    @property
    def power(self) -> float:
        return float(self.partition(":")[2] or 2)

    @property
    def sum_text(self) -> str:
        return " + ".join(part + number_text(self.power).translate(_RAISED) for part in self.parts)

    def with_parameter(self, text: str) -> Kind:
        try:
            power = float(text.replace(",", "."))
        except ValueError:
            power = 0
        if not 1 <= power <= LARGEST_POWER:
            raise InputError(f"q must be a number from 1 to {LARGEST_POWER}, not {text!r}.")
        return type(self)(f"{self.name}:{number_text(power)}")

    def table_caption(self, count: int) -> str:
        general = f"{number_text(self.power)}-{self.name.removeprefix('q-')}"
        return self.captions.get(self.power, general)

    def fitted_to(self, numbers: Floats) -> Kind:
        """The smallest whole q from 2 that makes the cells valid, but for those that no q does."""
        if numbers.shape[1] == len(self.parts) + 1:
            kinds = [self.with_parameter(str(power)) for power in range(2, 6)]
            return min(kinds, key=lambda kind: np.isnan(kind.from_written(numbers)).sum())
        kind = self.with_parameter("2")
        cells = numbers[kind.breaks_constraint(numbers)]
        cells = cells[(cells >= 0).all(axis=1)]
        cells = cells[~self.with_parameter(str(LARGEST_POWER)).breaks_constraint(cells)]
        while len(cells := cells[kind.breaks_constraint(cells)]):
            kind = self.with_parameter(str(kind.power + 1))
        return kind

    def mismatch(self, numbers: Floats) -> str:
        return f"{self.sum_text} and the power of the last number do not sum to 1."

    def coordinates(self, cells: Floats) -> Floats:
        with np.errstate(over="ignore"):
            if self.power in (2, 3):
                return cells * cells if self.power == 2 else cells * cells * cells
            return np.abs(cells) ** self.power

    def from_coordinates(self, points: Floats) -> Floats:
        return points.clip(0) ** (1 / self.power)
