"""A table of a paper as a picture, which carries the table along for LaTeX."""

from collections.abc import Callable
from dataclasses import replace
from math import isfinite

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.wording import number_text, some_of
from fuzzy_workbench.figures.drawing.picture import Axis, Intent, Panel, Picture
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.text_table import TextTable
from fuzzy_workbench.io.writing.formatted_table import FormattedTable

_ROW_HEIGHT = 36
_MOST_ROWS_GIVEN_ROOM = 40


def printed(value: float) -> str:
    return f"{value:z.4f}" if isfinite(value) else "undefined"


def weights_note(weights: Floats | None) -> str:
    if weights is None:
        return "Equal weights."
    return f"Weights: {some_of([number_text(each, 4) for each in weights], 12)}."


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
