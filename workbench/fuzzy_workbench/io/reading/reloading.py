"""Reading a tab's file again, by the plan that it was read with."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.io.reading.plan import Rows
from fuzzy_workbench.io.reading.reader import Reading
from fuzzy_workbench.model.state import Origin


def origin_of(path: Path, reading: Reading) -> Origin:
    """The sheet and the user's choices. The rest is in the table's plan."""
    options = replace(reading.given, sheet=reading.plan.sheet).as_dict()
    defaults = ReadOptions().as_dict()
    return Origin(str(path), {k: value for k, value in options.items() if value != defaults[k]})


def options_to_reload(options: ReadOptions, table: Table) -> ReadOptions:
    """Without the choices about the table's own columns and rows, which may have changed since."""
    own = {source.header for column in table.columns for source in column.sources}
    own.update(column.name for column in table.columns)
    others = {name: role for name, role in options.named_roles.items() if name not in own}
    # Rows may have been put back, and their numbers may be other rows' by now.
    still_out = set(table.objects[list(table.left_out_rows)])
    return replace(
        options,
        roles=tuple(
            f"{name}={role}" for name, role in others.items() if not name.lstrip("#").isdecimal()
        ),
        keep=(),
        leave_out=tuple(name for name in options.leave_out if name in still_out),
        names=options.names if not table.columns[0].sources else "",
        label=options.label if table.label_column is None else "",
    )


def with_rows_as_marked(old: Table, new: Table) -> Table:
    """A row that `old` had too is left out or not as it was there, unless the file now hides it."""
    was, guessed = old.rows_with_ids(new.row_ids), new.plan.left_out
    is_out = np.isin(was, list(old.left_out_rows))
    left_out = []
    for each in guessed:
        kept = [
            at
            for at, row in enumerate(each.rows)
            if was[row] < 0 or is_out[row] or each.reason == "hidden"
        ]
        names = tuple(each.names[at] for at in kept if at < len(each.names))
        left_out += [Rows(tuple(each.rows[at] for at in kept), each.reason, names)] if kept else []
    rows = frozenset(np.flatnonzero(is_out).tolist()).union(*(each.rows for each in left_out))
    return replace(new, left_out_rows=rows, plan=replace(new.plan, left_out=tuple(left_out)))
