"""A ready-made matrix as a measure, so that whatever takes a measure takes a matrix."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.symmetrising import holds_distances
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.wording import number_text

# As a method's `measure`, with its title: what the matrix holds, by its symbols.
GIVEN = {
    "given-d": "Given distance",
    "given-S": "Given similarity",
    "given-SD": "Given similarity and divergence",
}
_SETTLED = ("measure", "weights", "distance")


@dataclass(frozen=True, eq=False, kw_only=True)
class MatrixMeasure(Measure):
    """Its sets are the rows of `matrix`. unit: what distances are divided by."""

    matrix: Floats
    unit: float = 1.0
    as_degrees: bool = False

    @classmethod
    def of(cls, table: Table, parameters: Any, as_degrees: bool = False) -> Self:
        """`table` is as prepared. as_degrees: distances are brought within 0 to 1."""
        for name, spec in parameters.specs().items():
            if name in _SETTLED and getattr(parameters, name) not in (spec.default, *GIVEN):
                raise InputError(
                    f"A matrix has compared its objects already. Clear “{spec.label}”."
                )
        found = cls(title="", kind=table.kind, parts=table.parts, matrix=table.values)
        unit = max(1.0, float(table.values.max())) if as_degrees else 1.0
        title = GIVEN[found.text] + (f" / {number_text(unit, 6)}" if unit > 1 else "")
        return replace(found, title=title, unit=unit, as_degrees=as_degrees)

    @property
    def text(self) -> str:
        return f"given-{self.symbols}"

    @cached_property
    def symbols(self) -> str:
        return "SD" if self.parts > 1 else "d" if holds_distances(self.matrix) else "S"

    @property
    def remarks(self) -> tuple[str, ...]:
        if self.matrix.min() < 0 and self.as_degrees:
            return ("Similarities below 0 count as 0.",)
        said = f"A distance d counts as the similarity 1 − d / {number_text(self.unit, 6)}."
        return (said,) if self.unit > 1 else ()

    @cached_property
    def _columns(self) -> dict[bytes, int]:
        # The matrix is symmetric, so equal rows have equal columns, and either will do.
        return {row.tobytes(): column for column, row in enumerate(self.matrix)}

    def _gaps(self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor) -> Floats:
        found = np.moveaxis(a[:, [self._columns[row.tobytes()] for row in b]], 2, 0) / self.unit
        found[0] = self.as_printed(found[0])
        return (found.clip(0, 1) if self.as_degrees else found)[:, None]
