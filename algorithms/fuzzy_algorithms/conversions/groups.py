"""Groups of rows as intervals."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts, renumber_by_first_appearance, texts
from fuzzy_algorithms.conversions.base import Conversion, Converted, numeric_part, rows_in_use
from fuzzy_algorithms.core.parameters import Settings, flag, integer, number, text
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line, some_of


@dataclass(frozen=True, kw_only=True)
class GroupSettings(Settings):
    by: str = text(
        "",
        "Group by",
        "Rows with the same value in this column become one object. If none is named, the label "
        "column is used, and without one all rows are one group.",
    )
    run: int = integer(
        0,
        "Rows per object",
        "Splits each group into runs of this many rows, in their order; 0 keeps groups whole. "
        "Raising it gives fewer and wider intervals.",
        (0, 1_000_000),
        slider=(0, 50),
    )
    trim: float = number(
        0.0,
        "Trim each end (%)",
        "0 spans from the smallest value to the largest, and 25 spans the quartiles. "
        "Raising it gives narrower intervals.",
        (0, 50),
        decimals=1,
    )
    skip_blanks: bool = flag(
        False,
        "Skip blank cells",
        "Take each range from the values that are there. Otherwise one blank makes it blank.",
    )


def _columns(table: Table) -> tuple[str, ...]:
    """The label first, then words, then numbers."""
    order = sorted(range(len(table.attributes)), key=lambda column: column not in table.categories)
    label = () if table.labels is None else (table.label_header,)
    return (*label, *(table.attributes[column] for column in order))


def _suggest(table: Table) -> dict[str, Any]:
    by = _columns(table)[0] if table.labels is not None or table.categories else ""
    groups = len(np.unique(_keys(table, by)[0]))
    # A handful of objects is too few to cluster.
    return {"by": by, "run": 5 if groups < 10 and len(table) > 5 else 0}


def _keys(table: Table, by: str) -> tuple[Floats | Ints, int | None]:
    """What each row is grouped on, and that column's position if it is an attribute."""
    if not by or (table.labels is not None and by == table.label_header):
        return table.classes[1], None
    if by not in table.attributes:
        known = some_of(_columns(table))
        raise InputError(f"There is no column “{one_line(by)}” to group by; there are: {known}.")
    column = table.attributes.index(by)
    if typo := next((text for (_, at), text in table.typos.items() if at == column), None):
        raise InputError(f"Fix “{one_line(typo)}” in {one_line(by)} before grouping by it.")
    return table.values[:, column, 0], column


def _from_groups(source: Table, settings: GroupSettings) -> Converted:
    notes = []
    if source.left_out_rows:
        notes.append(f"Not in any group: {count_of(len(source.left_out_rows), 'left-out row')}.")
        source = source.take_rows(rows_in_use(source))
        if not len(source):
            raise InputError("Every row is left out, so there is nothing to group.")
    keys, column = _keys(source, settings.by)
    groups = renumber_by_first_appearance(np.unique(keys, return_inverse=True)[1])
    order = np.argsort(groups, kind="stable")
    source, groups = source.take_rows(order), groups[order]
    runs, within = np.divmod(
        np.arange(len(source)) - np.searchsorted(groups, groups), settings.run or len(source)
    )
    starts, owner = np.flatnonzero(within == 0), np.cumsum(within == 0) - 1

    if column is not None:
        header = source.attributes[column]
        titles = texts(cell_text(source, row, column) for row in starts.tolist())
        source = source.take_attributes(np.arange(len(source.attributes)) != column)
    elif source.labels is not None:
        header, titles = source.label_header, source.labels[starts]
    else:
        header, titles = "Group", texts(["Group"] * len(starts))
    names = [title or "(blank)" for title in titles]
    if settings.run:
        names = [f"{name} {run + 1}" for name, run in zip(names, runs[starts], strict=True)]

    numeric = numeric_part(source)
    bounds = [_ranges(cells, owner, starts, settings) for cells in numeric.table.values[:, :, 0].T]
    values = np.stack(bounds, axis=1)
    typos = {(int(owner[row]), at): typo for (row, at), typo in numeric.table.typos.items()}
    for cell in typos:
        values[cell] = np.nan
    table = replace(
        numeric.table,
        kind=Kind.INTERVAL,
        values=values,
        objects=texts(names),
        object_header="Object" if header == source.label_header else header,
        labels=common_labels(source, starts),
        typos=typos,
        true_centers=None,
        unused=(),
        file_columns=(),
        date_orders={},
    )
    if table.labels is not None and (unknown := np.count_nonzero(table.labels == "")):
        notes.append(f"No label, since the rows share none: {count_of(int(unknown), 'object')}.")
    return Converted(table, (*notes, *numeric.notes))


def _ranges(cells: Floats, owner: Ints, starts: Ints, settings: GroupSettings) -> Floats:
    """Both quantiles of every run at once, interpolated linearly."""
    ordered = cells[np.lexsort((cells, owner))]
    filled = np.add.reduceat(~np.isnan(cells), starts, dtype=np.int64)
    share = settings.trim / 100
    steps = np.outer(np.maximum(filled - 1, 0), [share, 1 - share])
    below, above = (
        ordered[starts[:, None] + side(steps).astype(int)] for side in (np.floor, np.ceil)
    )
    ranges = np.sort(below + (above - below) * (steps % 1))
    if not settings.skip_blanks:
        ranges[filled < np.bincount(owner)] = np.nan
    return ranges


def common_labels(table: Table, starts: Ints) -> Texts | None:
    if table.labels is None:
        return None
    classes = table.classes[1]
    agree = np.minimum.reduceat(classes, starts) == np.maximum.reduceat(classes, starts)
    return np.where(agree, table.labels[starts], "")


groups_to_intervals = Conversion(
    name="groups_to_intervals",
    title="Groups of rows to intervals",
    summary="Sums up each group of rows as one object, with the range of each attribute.",
    kinds=(Kind.CRISP,),
    settings=GroupSettings,
    work=_from_groups,
    options=lambda table: {
        "by": ("", *_columns(table)) if table.labels is None else _columns(table)
    },
    suggest=_suggest,
)
