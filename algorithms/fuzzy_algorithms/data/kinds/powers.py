"""What the kinds have in common whose degrees share out a whole once raised to a power q."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER, Kind
from fuzzy_algorithms.data.kinds.shares import Shares
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text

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
        """The smallest whole q from 2 that fits all the cells that any q fits."""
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

    def misfit(self, numbers: Floats) -> str:
        return f"{self.sum_text} and the power of the last number do not sum to 1."

    def coordinates(self, cells: Floats) -> Floats:
        with np.errstate(over="ignore"):
            if self.power in (2, 3):
                return cells * cells if self.power == 2 else cells * cells * cells
            return np.abs(cells) ** self.power

    def from_coordinates(self, points: Floats) -> Floats:
        return points.clip(0) ** (1 / self.power)
