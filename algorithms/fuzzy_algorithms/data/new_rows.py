"""New rows, prepared as those of a fitted table were."""

from dataclasses import replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.converting_alike import converted_like, kind_of_new_rows
from fuzzy_algorithms.data.extreme_values import extreme_cells
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.matching import with_attributes_of
from fuzzy_algorithms.data.missing_codes import without_codes
from fuzzy_algorithms.data.preparation import Prepared, Steps, prepare
from fuzzy_algorithms.data.repairs import blank_cells, filled_values
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import count_of

_MOST_DONORS = 5000


def as_new_rows(fitted: Table, given: Any) -> Table:
    """As `as_table`, in the kind of `fitted` or in one that it was converted from."""

    def read(kind: str | None) -> Table:
        return as_table(given, [Kind(kind or fitted.kind)], new_rows=True)[0]

    return given if isinstance(given, Table) else read(kind_of_new_rows(fitted, read))


def prepare_like(fitted: Prepared, given: Table, steps: Steps) -> Prepared:
    """`given`, converted as the fitted table was and then as in `matched_to`."""
    new = converted_like(fitted.table, given)
    ready = matched_to(fitted, new, steps)
    return replace(ready, source=given) if given.row_ids is new.row_ids else ready


def matched_to(fitted: Prepared, new: Table, steps: Steps) -> Prepared:
    """`new` with the fitted attributes. Limits and imputed values come from the fitted rows."""
    known, matched = fitted.table, with_attributes_of(fitted.table, new)
    matched, notes = without_codes(
        matched, known.attribute_columns, lambda at: fitted.source.values[:, fitted.columns[at]]
    )
    values, left_out, extreme, filled = matched.values, new.left_out_rows, None, None
    if fitted.limits is not None:
        extreme = extreme_cells(values, fitted.limits)
        values = values.clip(fitted.limits[:, :1], fitted.limits[:, 1:])
    if steps.fills(known.kind) and (blank := blank_cells(matched)).any():
        sparse = 2 * np.isnan(values).all(axis=2).sum(axis=1) > len(known.attributes)
        left_out = left_out.union(np.flatnonzero(sparse & blank.any(axis=1)).tolist())
        blank[list(left_out)] = False
        if blank.any():
            values, filled = _filled_from(known, replace(matched, values=values), blank), blank
    mended = replace(matched, values=values, left_out_rows=left_out)
    ready = prepare(mended, Steps(steps.invalid, new_rows=True))
    ready = replace(ready, notes=(*notes, *ready.notes))
    if filled is not None:
        note = f"Filled {count_of(int(filled.sum()), 'blank cell')} from the fitted rows."
        ready = replace(ready, filled=filled[ready.rows], notes=(*ready.notes, note))
    if extreme is not None:
        ready = replace(ready, extreme=extreme[ready.rows], unclipped=matched.values[ready.rows])
    return replace(ready, source=new)


def _filled_from(known: Table, new: Table, blank: Bools) -> Floats:
    """The values of `new`, with its `blank` cells taken from the most similar rows of `known`."""
    rows, donors = blank.any(axis=1), known.values[:: 1 + len(known) // _MOST_DONORS]
    both = Table.of(known.kind, np.concatenate([donors, new.values[rows]]))
    gaps = np.vstack([np.zeros(donors.shape[:2], bool), blank[rows]])
    both, values = both.with_categories(new.categories), new.values.copy()
    values[rows] = filled_values(both, gaps, lambda done: None, len(donors))[len(donors) :]
    return values
