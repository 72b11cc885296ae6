"""Finds the cells that break their kind's rule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_VALUE, ROUNDING, Fault
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import one_line


@dataclass(frozen=True)
class Problem:
    row: int
    column: int
    object: str
    attribute: str
    cause: str

    def __str__(self) -> str:
        where = f"object {one_line(self.object)}, attribute {one_line(self.attribute)}"
        return f"{where}: {self.cause}"


def faults(kind: Kind, values: Floats) -> NDArray[np.uint8]:
    """The `Fault` of each cell of `values` (… × parts). An unreadable cell counts as blank."""
    found = np.zeros(values.shape[:-1], np.uint8)
    parts = np.moveaxis(values, -1, 0)
    if kind.constraint is not None:
        found[kind.breaks_constraint(values)] = kind.constraint.fault
    low, high = kind.limits[0] - ROUNDING, kind.limits[1] + ROUNDING
    if not (values.size and low <= values.min() and values.max() <= high):
        for part in parts:
            found[(part < low) | (part > high)] = Fault.OUT_OF_RANGE
        for part in parts:
            found[np.isnan(part)] = Fault.BLANK
    return found


def cause(table: Table, row: int, column: int, digits: int | None = None) -> str:
    """What is wrong with a cell, in words; "" if nothing is."""
    cell = table.values[row, column]
    fault = faults(table.kind, cell[None])[0]
    if fault == Fault.NONE:
        return ""
    if digits and faults(table.kind, np.array([[float(f"{x:.{digits}g}") for x in cell]])) != fault:
        digits = None  # rounding would hide the fault
    text = one_line(cell_text(table, row, column, digits))
    if (row, column) in table.typos:
        if column in table.orders:
            return f"“{text}” is not in the column's order of answers"
        return f"“{text}” cannot be read"
    if fault == Fault.BLANK:
        return f"part of {text} is blank" if text else "the cell is blank"
    if fault != Fault.OUT_OF_RANGE:
        return table.kind.violation(text, cell)
    if table.kind.in_degrees:
        return f"{text} has a degree outside {' to '.join(map(str, table.kind.limits))}"
    return f"{text} is beyond ±{LARGEST_VALUE:g}"


def problem_at(table: Table, row: int, column: int, digits: int | None = None) -> Problem:
    row, column = int(row), int(column)
    return Problem(
        row, column, table.objects[row], table.attributes[column], cause(table, row, column, digits)
    )


def wider_kind(table: Table) -> Kind | None:
    """The kind, at its smallest q, under which no cell's sum is too large; None if not needed."""
    cells = table.values[faults(table.kind, table.values) == Fault.SUM_ABOVE_ONE]
    for kind in Kind if len(cells) and table.kind.remainders else ():
        if kind.has_power and len(kind.parts) == table.parts:
            fitted = kind.fitted_to(cells)
            return None if fitted.breaks_constraint(cells).any() else fitted
    return None
