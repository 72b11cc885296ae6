"""Rows of a table that are no objects: totals, weights and the like. They stay, but left out."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Texts
from fuzzy_algorithms.data.object_names import rows_named
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.cell_forms import is_word, tidy
from fuzzy_workbench.io.reading.guessing.profile import stands_out
from fuzzy_workbench.io.reading.guessing.row_clues import MOST_KEYS, RowClues, row_name
from fuzzy_workbench.io.reading.guessing.summaries import summary_rows
from fuzzy_workbench.io.reading.guessing.summary_names import (
    MOST_BELOW,
    SUBTOTAL,
    TAIL,
    WEIGHTS_NAME,
    WHOLE,
)
from fuzzy_workbench.io.reading.plan import CHOSEN, SUMMARY, WORKING, Rows

_AXIS = re.compile(rf"(?:time|hours?|days?|years?|dose|wavelength|zeit|время|时间){TAIL}", re.I)
_MOST_TELLING = 12
WEIGHTS = "weights"


def rows_to_leave_out(clues: RowClues, hidden: Bools, are_new: bool) -> tuple[Rows, ...]:
    """are_new: no row may be judged by the others."""
    table, names = clues.table, clues.names
    reasons = {"hidden": np.flatnonzero(hidden).tolist()}
    if len(table) > 2 and not are_new:
        summaries = summary_rows(clues)
        last = max({*range(len(table))[-MOST_BELOW - 1 :]} - {*summaries}, default=1)
        ends = sorted({0, 1, last, len(table) - 2, len(table) - 1}) if clues.named else []
        reasons[WEIGHTS] = [row for row in ends if _are_weights(table, row)]
        reasons["the columns' positions"] = [row for row in ends[:2] if _is_axis(table, row)]
        reasons[SUMMARY] = summaries
        reasons[WORKING] = _working_below(table, names, summaries)
    if len({row for rows in reasons.values() for row in rows}) == len(table):
        return ()
    return tuple(
        Rows(tuple(rows), reason, _names_of(rows, clues, by_group=reason == SUMMARY))
        for reason, rows in reasons.items()
        if rows
    )


def _names_of(rows: list[int], clues: RowClues, by_group: bool) -> tuple[str, ...]:
    """A town's row for both sexes is left out for its sex, so that is what the note names."""
    names = [row_name(clues.table, clues.names, row) for row in rows[:50]]
    if not by_group or len(rows) < 3:
        return tuple(names)
    # A name such as World or Mean says why already. Many different names do not.
    own = set(clues.names[rows[:50]]).difference(np.delete(clues.names, rows).tolist(), [""])
    telling = own if len(own) <= _MOST_TELLING else set(filter(WHOLE.fullmatch, own))
    unclear = [at for at, row in enumerate(rows[:50]) if clues.names[row] not in telling]
    for cells in reversed(clues.unmeasured[:MOST_KEYS]):  # the leftmost has the last word
        counts, kept = Counter(cells[rows].tolist()), set(np.delete(cells, rows).tolist())
        for at in unclear if clues.named else range(len(names)):
            cell = cells[rows[at]]
            if counts[cell] > 2 and cell not in kept and is_word(cell) and len(kept) > 1:
                names[at] = tidy(cell)
    return tuple(names)


def _are_weights(table: Table, row: int) -> bool:
    """Whether a row is called so, or is oddly named and the only one to sum to 1."""
    name, values = table.objects[row], table.values[:50, :, 0].clip(-1, 2)
    is_whole = abs(table.values[row, :, 0].clip(-1, 2).sum() - 1) < 0.011 and values.shape[1] > 1
    is_alone = is_whole and np.count_nonzero(abs(values.sum(axis=1) - 1) < 0.011) <= 1
    is_odd = name.lower() in ("w", "wj", "ω") or stands_out(name, table.objects[1:-1][:50].tolist())
    return bool(WEIGHTS_NAME.fullmatch(name) or (is_alone and is_odd and table.parts == 1))


def _is_axis(table: Table, row: int) -> bool:
    """Whether a row rises from column to column, as times do, and is unlike the objects."""
    own, name, others = table.values[row, :, 0], table.objects[row], table.values[2:200, :, 0]
    if table.parts > 1 or len(own) < 2 or not (np.abs(own) < 1e100).all():
        return False
    beyond = (own > np.fmax.reduce(others)) | (own < np.fmin.reduce(others))
    steps = np.diff(own)
    is_odd = len(own) > 2 and beyond.mean() > 0.5 and np.allclose(steps, steps[0])
    is_odd = is_odd and stands_out(name, table.objects[2:200].tolist())
    return bool((steps > 0).all() and (is_odd or _AXIS.fullmatch(name)))


def _working_below(table: Table, names: Texts, summaries: list[int]) -> list[int]:
    """Rows that follow the total, or lack the names and codes that all above them have."""
    count = len(table)
    gaps = np.flatnonzero(np.diff(table.lines) > 1) + 1 if table.lines is not None else np.arange(0)
    # The one total closes the table; a subtotal does not.
    total = summaries[0] if len(summaries) == 1 else 0
    if total > 0.4 * count and total + 1 in gaps and not SUBTOTAL.fullmatch(names[total]):
        return list(range(total + 1, count))
    keys = [column.texts != "" for column in table.text_columns if column.sources]
    keys += [np.isfinite(table.values[:, at, 0]) for at in table.left_out_attributes]
    # Scratch work in a column or two may be as long as the table.
    filled = np.isfinite(table.values[:, :200, 0]).mean(axis=1) if len(gaps) else np.zeros(0)
    is_scratch = len(gaps) and 4 * filled[gaps[0] :].max() < np.median(filled[: gaps[0]])
    start = int(gaps[gaps >= (0.3 if is_scratch else 0.7) * count].min(initial=count))
    # Regions and groups of countries may follow the countries, and not all have names we know.
    is_mostly_known = 3 * sum(row >= start for row in summaries) >= max(9, count - start)
    if not (is_mostly_known or any(k[:start].all() and not k[start:].any() for k in keys)):
        start = _computed_from(table, keys)
    return sorted(set(range(start, count)) - set(summaries))


def _computed_from(table: Table, keys: list[Bools]) -> int:
    """Where the last few rows start that have no words, and fractions under whole numbers."""
    worded = [at for at, column in enumerate(table.attribute_columns) if column.words]
    keys = keys + [np.isfinite(table.values[:, at, 0]) for at in worded[:20]]
    count = start = len(table)
    while keys and start > max(9, count - MOST_BELOW) and not any(k[start - 1] for k in keys):
        start -= 1

    def has_fractions(values: Floats) -> Bools:
        return np.asarray((np.nan_to_num(values) % 1).any(axis=0))

    above, below = has_fractions(table.values[:start][:1000]), has_fractions(table.values[start:])
    return start if (below & ~above).any() else count


def chosen_rows(table: Table, names: Sequence[str]) -> tuple[tuple[Rows, ...], tuple[str, ...]]:
    """Those that the user asks to leave out, and the names that no row has."""
    found = {name: rows_named(table, name, np.arange(len(table))).tolist() for name in names}
    rows = tuple(sorted(set().union(*found.values())))
    called = tuple(row_name(table, table.objects, row) for row in rows[:50])
    unknown = tuple(name for name in found if not found[name])
    return (Rows(rows, CHOSEN, called),) if rows else (), unknown
