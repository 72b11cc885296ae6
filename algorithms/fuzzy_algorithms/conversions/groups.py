"""Groups of rows as intervals: by columns, by periods of a date, or in runs."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Floats, Ints, Texts, renumber_by_first_appearance, texts
from fuzzy_algorithms.conversions.base import (
    Conversion,
    Converted,
    as_values,
    common_label,
    number_columns,
    numeric_part,
)
from fuzzy_algorithms.core.parameters import (
    Settings,
    choice,
    column_names,
    flag,
    integer,
    names_in,
    number,
    text,
)
from fuzzy_algorithms.data.columns import NAMES_HEADER, Column, Role
from fuzzy_algorithms.data.dates import MONTH_NAMES, parse_dates
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table, new_ids
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line, some_of

# Settings are suggested from this many rows, so that the dialog opens at once.
_MOST_SURVEYED = 50_000
_PERIODS = {"none": "None", "week": "Week", "month": "Month", "season": "Season", "year": "Year"}


@dataclass(frozen=True, kw_only=True)
class GroupSettings(Settings):
    by: str = column_names(
        "Group by",
        "Rows with the same values in these columns become one object. With no column and no "
        "period, the label column is used, and without one all rows are one group.",
    )
    period: str = choice(
        "none",
        "Period",
        "Also groups by a date. Weeks start on Monday, and seasons with December, March, June "
        "and September.",
        _PERIODS,
    )
    date: str = text(
        "",
        "Of the date in",
        "The column of dates; by default the first.",
        applies=lambda settings: settings.period != "none",
    )
    pool_years: bool = flag(
        False,
        "Pool the years",
        "Makes one group of every January, for example, whatever its year.",
        applies=lambda settings: settings.period not in ("none", "year"),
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


class _Key(NamedTuple):
    """What rows are grouped on. codes: each row's place among `titles`."""

    header: str
    codes: Ints
    titles: Texts


def _columns(table: Table) -> tuple[str, ...]:
    """The label first, then words, then numbers."""
    label = () if table.labels is None else (table.label_header,)
    words = [table.attributes[column] for column in sorted(table.categories)]
    others = [
        name
        for name, column in _text_columns(table).items()
        # Names that are all different would group nothing.
        if not column.date_order and (column.role is not Role.NAMES or _repeats(column.texts))
    ]
    numbers = table.attributes if table.parts == 1 else ()
    return tuple(dict.fromkeys((*label, *words, *others, *numbers)))


def _repeats(cells: Texts) -> bool:
    ends = np.concatenate([cells[:1000], cells[1000:][-1000:]])
    return len(set(ends)) < len(ends)


def _options(table: Table) -> dict[str, tuple[str, ...]]:
    return {"by": _columns(table)} | ({"date": dates} if (dates := _date_columns(table)) else {})


def _suggest(table: Table) -> dict[str, Any]:
    with suppress(InputError):
        if monthly := _by_month(table):
            return monthly
    by = _columns(table)[:1] if table.labels is not None or table.categories else ()
    groups = len(_key(table, by[0]).titles) if by else 1
    # A handful of objects is too few to cluster.
    return {"by": by, "run": 5 if groups < 10 and len(table) > 5 else 0}


def _by_month(table: Table) -> dict[str, Any]:
    """Suggests months for a time series: one row for each date, or for each date and station."""
    if not (dates := _date_columns(table)):
        return {}
    table = table.take_rows(np.arange(min(len(table), _MOST_SURVEYED)))
    months = np.unique(_first_days(_days_in(table, dates[0]), "month"))
    if 3 <= len(months) <= len(table) / 2:
        moments = _text_columns(table)[dates[0]].texts
        numbers = {name for at, name in enumerate(table.attributes) if at not in table.categories}
        for by in ((), *((name,) for name in _columns(table)[:6] if name not in numbers)):
            readings = zip(moments, *(_key(table, name).codes for name in by), strict=True)
            if len(set(readings)) > 0.95 * len(table):
                return {"by": by, "period": "month"}
    return {}


def _key(table: Table, name: str) -> _Key:
    if table.labels is not None and name == table.label_header:
        cells, words = table.classes[1], table.labels
    elif name in table.attributes and table.parts == 1:
        column = table.attributes.index(name)
        if typo := next((text for (_, at), text in table.typos.items() if at == column), None):
            raise InputError(f"Fix “{one_line(typo)}” in {one_line(name)} before grouping by it.")
        _, rows, codes = np.unique(
            table.values[:, column, 0], return_index=True, return_inverse=True
        )
        return _Key(name, codes, texts(cell_text(table, row, column) for row in rows.tolist()))
    elif name in (others := _text_columns(table)):
        words = others[name].texts
        cells = table.with_labels(words).classes[1]
    else:
        known = some_of(_columns(table)) or "none"
        raise InputError(f"There is no column “{one_line(name)}” to group by; there are: {known}.")
    _, rows, codes = np.unique(cells, return_index=True, return_inverse=True)
    return _Key(name, codes, words[rows])


def _date_column(table: Table, settings: GroupSettings) -> str:
    column = settings.date or next(iter(_date_columns(table)), "")
    if column not in _text_columns(table):
        named = f" named “{one_line(column)}”" if column else ""
        raise InputError(f"Grouping by {settings.period} needs a column of dates{named}.")
    return column


def _text_columns(table: Table) -> dict[str, Column]:
    """By name, each column that is no attribute."""
    columns = table.columns[0], *table.unused, table.label_column
    return {column.name: column for column in columns if column}


def _date_columns(table: Table) -> tuple[str, ...]:
    return tuple(name for name, column in _text_columns(table).items() if column.date_order)


def _days_in(table: Table, column: str) -> NDArray[np.datetime64]:
    """NaT where a cell is blank. Dates that were never marked as such are read year first."""
    dates = _text_columns(table)[column]
    days = parse_dates(cells := dates.texts, dates.date_order or "ymd").astype("datetime64[D]")
    if len(bad := cells[np.isnat(days) & (cells != "")]):
        raise InputError(
            f"Fix “{one_line(bad[0])}” in {one_line(column)} before grouping by it: it is no date."
        )
    return days


def _first_days(days: NDArray[np.datetime64], period: str) -> NDArray[np.datetime64]:
    """Weeks start on Monday, and seasons with December, March, June and September."""
    if period == "week":
        # Day 0 was a Thursday.
        return days - ((days.astype(np.int64) + 3) % 7).astype("timedelta64[D]")
    starts = days.astype("datetime64[Y]" if period == "year" else "datetime64[M]")
    if period == "season":
        starts = starts - ((starts.astype(np.int64) + 1) % 3).astype("timedelta64[M]")
    return starts.astype("datetime64[D]")


def _period_of(start: date, period: str, pooled: bool) -> tuple[int, str]:
    """A number to sort a period by, and its name. pooled: whatever its year."""
    year, month = str(start.year), start.month
    if period == "week":
        iso = start.isocalendar()
        place, short = iso.week, f"W{iso.week:02}"
        full = f"{iso.year}-{short}"
    elif period == "month":
        place, short, full = month, MONTH_NAMES[month - 1], f"{year}-{month:02}"
    elif period == "season":
        # Named by their months, since seasons differ between hemispheres.
        place, short = month % 12, f"{MONTH_NAMES[month - 1]}–{MONTH_NAMES[(month + 1) % 12]}"
        full = f"{year}/{(start.year + 1) % 100:02} {short}" if month == 12 else f"{year} {short}"
    else:
        return start.year, year
    return (place, short) if pooled else (start.toordinal(), full)


def _period_key(table: Table, settings: GroupSettings) -> tuple[_Key, Texts]:
    """The periods in their order in time, and the first day of each."""
    dates = _days_in(table, _date_column(table, settings))
    starts, codes = np.unique(_first_days(dates, settings.period), return_inverse=True)
    periods = [
        _period_of(start, settings.period, settings.pool_years) if start else (10**9, "")
        for start in starts.tolist()
    ]
    _, firsts, places = np.unique(
        [place for place, _ in periods], return_index=True, return_inverse=True
    )
    titles = texts(periods[at][1] for at in firsts)
    days = texts(start or "" for start in starts[firsts].tolist())
    return _Key(_PERIODS[settings.period], places[codes], titles), days


def _named_keys(table: Table, settings: GroupSettings) -> list[_Key]:
    # A column's own name may hold a comma.
    is_one = settings.by in (*table.attributes, *_text_columns(table)) and settings.by
    names = (settings.by,) if is_one else names_in(settings.by)
    if not names and settings.period == "none":
        if table.labels is None:
            return [_Key("Group", np.zeros(len(table), np.int64), texts(["Group"]))]
        names = (table.label_header,)
    return [_key(table, name) for name in dict.fromkeys(names)]


def _from_groups(source: Table, settings: GroupSettings) -> Converted:
    notes = []
    if source.left_out_rows:
        notes.append(f"Not in any group: {count_of(len(source.left_out_rows), 'left-out row')}.")
        source = source.take_rows(source.rows_in_use)
        if not len(source):
            raise InputError("Every row is left out, so there is nothing to group.")
    keys = named = _named_keys(source, settings)
    groups = np.zeros(len(source), np.int64)
    for key in named:
        pairs = groups * len(key.titles) + key.codes
        groups = renumber_by_first_appearance(np.unique(pairs, return_inverse=True)[1])
    # These stay as columns, to describe the clusters by and to group again.
    kept, dates = [key for key in named if key.header != source.label_header], None
    if settings.period != "none":
        period, days = _period_key(source, settings)
        keys, groups = [*named, period], groups * len(period.titles) + period.codes
        dates = None if settings.pool_years else _Key("From", period.codes, days)
    order = np.argsort(groups, kind="stable")
    source, groups = source.take_rows(order), groups[order]
    runs, within = np.divmod(
        np.arange(len(source)) - np.searchsorted(groups, groups), settings.run or len(source)
    )
    starts, owner = np.flatnonzero(within == 0), np.cumsum(within == 0) - 1

    def titles(key: _Key) -> Texts:
        return key.titles[key.codes[order[starts]]]

    each_row = zip(*map(titles, keys), strict=True)
    names = [" ".join(title or "(blank)" for title in row) for row in each_row]
    if settings.run:
        names = [f"{name} {run + 1}" for name, run in zip(names, runs[starts], strict=True)]
    header = " / ".join(key.header for key in keys)
    ids = new_ids(len(kept) + 1).tolist()
    others = [
        Column(id, key.header, Role.UNUSED, titles(key))
        for id, key in zip(ids, kept if len(keys) > 1 else (), strict=False)
    ]
    if dates:
        others.append(Column(ids[-1], dates.header, Role.DATE, titles(dates), date_order="ymd"))
    label = [column for column in common_label(source, starts) if not column.date_order]
    header = NAMES_HEADER if header == source.label_header else header
    objects = Column(source.columns[0].id, header, Role.NAMES, texts(names))

    numeric = numeric_part(
        source.take_attributes(~np.isin(source.attributes, [k.header for k in named]))
    )
    values, typos = _intervals(numeric.table, owner, starts, settings)
    columns = objects, *as_values(numeric.table), *label, *others
    table = replace(
        numeric.table,
        kind=Kind.INTERVAL,
        values=values,
        columns=tuple(replace(column, sources=()) for column in columns),
        typos=typos,
        true_centers=None,
        lines=None,
    )
    if table.labels is not None and (unknown := np.count_nonzero(table.labels == "")):
        notes.append(f"No label, since the rows share none: {count_of(int(unknown), 'object')}.")
    sizes = np.bincount(owner)
    if dates and (short := table.objects[2 * sizes < np.median(sizes)].tolist()):
        notes.append(f"With under half the usual rows, so perhaps too narrow: {some_of(short)}.")
    chosen = {"date": _date_column(source, settings)} if settings.period != "none" else {}
    return Converted(table, (*notes, *numeric.notes), chosen)


def _intervals(
    table: Table, owner: Ints, starts: Ints, settings: GroupSettings
) -> tuple[Floats, dict[tuple[int, int], str]]:
    """From a low quantile of the lower bounds to a high one of the upper bounds; and the typos."""
    values = np.empty((len(starts), len(table.attributes), 2))
    for column in range(len(table.attributes)):
        ends = [_quantiles(part, owner, starts, settings) for part in table.values[:, column].T]
        values[:, column, 0], values[:, column, 1] = ends[0][:, 0], ends[-1][:, 1]
    # A reversed interval would vanish among the others, so it marks its group as a typo does.
    reversed_cells = np.argwhere(table.values[:, :, 0] > table.values[:, :, -1]).tolist()
    bad = {(row, at): cell_text(table, row, at) for row, at in reversed_cells} | dict(table.typos)
    typos = {(int(owner[row]), at): typo for (row, at), typo in bad.items()}
    for cell in typos:
        values[cell] = np.nan
    values[np.isnan(values).any(axis=2)] = np.nan
    return values, typos


def _quantiles(cells: Floats, owner: Ints, starts: Ints, settings: GroupSettings) -> Floats:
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


groups_to_intervals = Conversion(
    name="groups_to_intervals",
    title="Groups of rows to intervals",
    summary="Sums up each group of rows as one object, with the range of each attribute.",
    kinds=(Kind.CRISP, Kind.INTERVAL),
    settings=GroupSettings,
    work=_from_groups,
    regroups="rows",
    options=_options,
    suggest=_suggest,
    suits=lambda table: (
        number_columns(table) > 0
        and (table.parts == 1 or bool(_columns(table) or _date_columns(table)))
    ),
)
