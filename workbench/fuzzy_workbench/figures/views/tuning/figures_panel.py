"""A small table of figures, as a panel."""

from collections.abc import Sequence

from fuzzy_algorithms.arrays import Bools
from fuzzy_workbench.figures.drawing.picture import Axis, Panel
from fuzzy_workbench.figures.drawing.text_table import TextTable


def figures_panel(
    header: Sequence[str], rows: Sequence[Sequence[str]], shaded: Bools, named: bool
) -> Panel:
    """The header takes row −1. If `named`, the first column holds names."""
    across = Axis((0, len(header)), bare=True, grid=False, zooms=False)
    down = Axis((len(rows) - 0.5, -1.5), bare=True, grid=False, zooms=False)
    return Panel(across, down, [TextTable([header, *rows], shaded, named)])
