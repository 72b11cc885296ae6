"""A table of a paper as a picture, which carries the table along for LaTeX."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import isfinite

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.wording import number_text, some_of
from fuzzy_workbench.figures.drawing.picture import Axis, Intent, Panel, Picture
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.text_table import TextTable
from fuzzy_workbench.io.writing.formatted_table import FormattedTable

_ROW_HEIGHT = 36
_MOST_ROWS_GIVEN_ROOM = 40
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PATCHED = " *: the published formula is undefined here, and the value is a convention of ours."


def printed(value: float, patched: bool = False) -> str:
    return f"{value:z.4f}{'*' if patched else ''}" if isfinite(value) else "undefined"


def number_table(
    title: str,
    header: tuple[str, ...],
    rows: Sequence[tuple[str, ...]],
    note: str = "",
    bold: Iterable[tuple[int, int]] = (),
    names: int = 1,
    lead: int = 0,
) -> FormattedTable:
    """Numbers follow the first `names` columns. The note explains a star that `printed` gave."""
    if any(cell.endswith("*") for row in rows for cell in row[names:]):
        note += PATCHED
    numeric = tuple(at >= names for at in range(len(header)))
    return FormattedTable(title, header, list(rows), numeric, frozenset(bold), lead, note)


def round_steps(low: float, high: float) -> Floats:
    """Up to 13 round values of a range, for the rows of a table."""
    unit = 10 ** np.floor(np.log10((high - low) / 12 or 1))
    step = next(size * unit for size in (1, 2, 5, 10) if (high - low) / (size * unit) <= 12)
    counts = np.arange(np.ceil(low / step - ROUNDING), high / step + ROUNDING)
    return np.array([float(f"{count * step:.12g}") + 0 for count in counts])


def subscripted(name: str) -> str:
    """A symbol with a number, such as t1 or A_2, as papers print it."""
    found = re.fullmatch(r"([^\W\d_])_?([0-9]+)", name)
    return found[1] + found[2].translate(_SUBSCRIPTS) if found else name


def patch_note(measures: Sequence[Measure], a: Floats, b: Floats, weights: Floats | None) -> str:
    """For a table that has no single value to mark."""
    names = [each.short_title for each in measures if each.patched(a, b, weights).any()]
    said = " Undefined as published for some of these cells, and completed by a convention of ours"
    return f"{said}: {some_of(names)}." if names else ""


def weights_note(weights: Floats | None, measures: Sequence[Measure] = (), source: str = "") -> str:
    """source: where unequal weights come from, in place of their values."""
    if weights is None or np.ptp(weights) < ROUNDING:
        return "Equal weights."
    ignoring = [each.short_title for each in measures if not each.uses_weights]
    if measures and len(ignoring) == len(measures):
        left_out = "" if weights.all() else ", but attributes of weight 0 are left out"
        return f"No weights{left_out}."
    note = source or f"Weights: {some_of([number_text(each, 4) for each in weights], 12)}."
    return note + (f" They are ignored by: {some_of(ignoring)}." if ignoring else "")


def table_picture(
    table: FormattedTable,
    wash: str,
    tip: Callable[[int], str | None],
    click: Callable[[int], Intent | None] = lambda row: None,
) -> Picture:
    """Bold cells are shaded with `wash` too. `tip` and `click` are given a row of the table."""
    count, marked = len(table.rows), np.zeros((len(table.rows), len(table.header)), bool)
    for cell in table.bold:
        marked[cell] = True

    def at_row(act: Callable[[int], object]) -> Callable[[Pointer], object]:
        return lambda pointer: act(row) if table.lead <= (row := round(pointer.y)) < count else None

    # The names are not drawn by the axis, but tell a journal's page how tall to be.
    rows = Axis.of_names([""] * min(count + 1, _MOST_ROWS_GIVEN_ROOM), bare=True, zooms=False)
    panel = Panel(
        Axis((0, 1), bare=True, grid=False, zooms=False),
        replace(rows, span=(count - 0.5, -1.5)),
        [TextTable([table.header, *table.rows], marked, True, wash, table.lead)],
        tallest=_ROW_HEIGHT * (count + 1),
        tip=at_row(tip),  # type: ignore[arg-type]
        click=at_row(click),  # type: ignore[arg-type]
    )
    return Picture(table.title, [panel], table.note, tables=[table])


def figures_panel(
    header: Sequence[str], rows: Sequence[Sequence[str]], shaded: Bools, named: bool
) -> Panel:
    """The header takes row −1. If `named`, the first column holds names."""
    across = Axis((0, len(header)), bare=True, grid=False, zooms=False)
    down = Axis((len(rows) - 0.5, -1.5), bare=True, grid=False, zooms=False)
    return Panel(across, down, [TextTable([header, *rows], shaded, named)])
