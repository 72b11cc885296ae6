"""Rows that may stand for others, on evidence that is enough only for an offer."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Texts
from fuzzy_algorithms.data.object_names import unique_name
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Remedy
from fuzzy_workbench.io.reading.guessing.row_clues import RowClues
from fuzzy_workbench.io.reading.guessing.summary_names import (
    MOST_SEARCHED,
    OPENS_WITH_TOTAL,
    is_set_apart,
)
from fuzzy_workbench.io.reading.plan import Remark, Rows
from fuzzy_workbench.model.cells import as_text

_CODE = re.compile(r"[0-9]{4,12}")
_FEWEST_OTHERS, _MOST_OFFERED = 9, 100


def possible_totals(
    clues: RowClues, left_out: tuple[Rows, ...], is_published: bool
) -> list[Remark]:
    """Those that are marked or called a total, and the first and last if anything sets them apart.

    is_published: the table has a title or a source, as a statistics office's has.
    """
    table = clues.table
    objects = np.delete(np.arange(len(table)), [row for each in left_out for row in each.rows])
    ends = [row for row in (0, len(table) - 1) if row in objects]
    rows = {row for row in ends if is_set_apart(table.objects, row, clues.heading)}
    measured = [at for at in table.attributes_in_use if not table.attribute_columns[at].words]
    is_named = bool(table.columns[0].sources) and table.parts == 1
    if is_named and _FEWEST_OTHERS < len(objects) <= MOST_SEARCHED and measured:
        values = table.values[:, measured[:200], 0].clip(-1e100, 1e100)
        for row in (row for row in ends if not table.objects[row][:1].isdigit()):
            own, others = values[row], values[objects[objects != row]]
            if _towers(own, others) or (is_published and row == 0 and _is_central(own, others)):
                rows.add(row)
    marked = np.any([clues.bold, *map(heads_by_code, clues.unmeasured[:2])], axis=0)
    rows.update(objects[marked[objects]].tolist())
    called = [row for row in objects[:MOST_SEARCHED] if OPENS_WITH_TOTAL.match(table.objects[row])]
    rows.update(called if 2 * len(called) < len(objects) else ())
    if not 0 < len(rows) <= _MOST_OFFERED:
        return []
    keys = ",".join(_row_key(table, row) for row in sorted(rows))
    offer = Remedy("leave_out", keys, "Leave it out" if len(rows) == 1 else "Leave them out")
    names = tuple(table.objects[row] or f"row {row + 1:,}" for row in sorted(rows))
    return [Remark("whole", names, (offer,))]


def heads_by_code(cells: Texts) -> Bools:
    """Such as 02000 above 02013 and 02016, as a state stands above its counties."""
    if len(cells) > MOST_SEARCHED or not _CODE.fullmatch(as_text(cells[-1])):
        return np.zeros(len(cells), bool)
    codes = np.array([int(x) if _CODE.fullmatch(x) else -1 for x in map(as_text, cells)])
    groups, parts = np.divmod(codes, 1000)
    starts = np.diff(groups, prepend=-2) != 0
    heads = starts & (parts == 0) & ~np.roll(starts, -1)
    # Serial numbers pass through 2000 too.
    is_serial = (np.diff(codes, prepend=-2)[heads] == 1).any()
    return np.asarray(heads & (heads.sum() > max(2, 0.8 * starts.sum())) & ~is_serial)


def _towers(own: Floats, others: Floats) -> bool:
    """As a sum does, even of parts that overlap or are withheld."""
    return bool(np.mean(own > 1.5 * np.fmax.reduce(np.abs(others))) > 0.5)


def _is_central(own: Floats, others: Floats) -> bool:
    """As a mean is: nearer to the middle than nine in ten of the others."""
    rows = np.ma.masked_invalid(np.vstack([own, others]))
    distances = (abs(rows - rows[1:].mean(axis=0)) / rows[1:].std(axis=0)).mean(axis=1)
    return bool((distances[1:] > distances[0]).filled(False).mean() > 0.9)


def _row_key(table: Table, row: int) -> str:
    """How an option names a row: by its name if that is safe to type, else by its number."""
    name = unique_name(table, row)
    return name if re.fullmatch(r"\w([\w .'’()/&-]*[\w.)])?", name) else f"(row {row + 1})"
