"""Cells whose degrees sum above 1 may be sound cells of a kind that takes powers."""

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults


def wider_kind(table: Table) -> Kind | None:
    """The kind, at its smallest q, under which no cell's sum is too large; None if not needed."""
    cells = table.values[faults(table.kind, table.values) == Fault.SUM_ABOVE_ONE]
    for kind in Kind if len(cells) and table.kind.remainders else ():
        if kind.has_power and len(kind.parts) == table.parts:
            fitted = kind.fitted_to(cells)
            return None if fitted.breaks_constraint(cells).any() else fitted
    return None
