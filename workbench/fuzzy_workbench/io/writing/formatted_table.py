"""Tables as the text that people read in print: rounded, with consistent decimals."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.listings import Column, Listing, Topic
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text

_DECIMALS = 4
# Data that was typed is shown as typed; more decimals than this were computed.
_TYPED_DECIMALS = 8
# Chinese, Japanese and Korean letters, which are as wide as two others.
_WIDE = re.compile("[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]")
_SIGNIFICANT, _NEGLIGIBLE = 5, 1e-7


@dataclass(frozen=True)
class FormattedTable:
    """Rows of text under a header. `numeric` tells for each column whether it holds numbers.

    bold: cells, as (row, column). lead: the rows that belong with the header. note: for a caption.
    """

    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    numeric: tuple[bool, ...]
    bold: frozenset[tuple[int, int]] = frozenset()
    lead: int = 0
    note: str = ""

    def with_columns(self, kept: list[int]) -> "FormattedTable":
        return replace(
            self,
            header=tuple(self.header[at] for at in kept),
            rows=[tuple(row[at] for at in kept) for row in self.rows],
            numeric=tuple(self.numeric[at] for at in kept),
            bold=frozenset((row, kept.index(at)) for row, at in self.bold if at in kept),
        )


def shape_of(source: Table | Listing) -> tuple[int, int]:
    """The rows and columns of the whole table, with its names and labels."""
    if isinstance(source, Listing):
        return len(source), len(source.header)
    return len(source), 1 + len(source.attributes) + (source.labels is not None)


def format_table(
    source: Table | Listing,
    rows: slice,
    most_columns: int,
    exact: bool = False,
    brief: bool = False,
    cells_of: Table | None = None,
) -> FormattedTable:
    """These rows of the first columns. `exact` keeps every digit, and `brief` about three.

    cells_of: where a listing has a column for each part of this table's attributes, they are
    joined into whole cells, such as [4.58, 5.40].
    """
    if isinstance(source, Listing):
        title, header = source.title, source.header
        parts = [column[rows] for column in source.columns[:most_columns]]
        groups = _cell_groups(header[: len(parts)], cells_of)
        numeric = [_holds_numbers(parts[group.start]) for _, group in groups]
        if brief:
            columns = [
                column
                for _, group in groups
                for column in _briefly(parts[group], title == Topic.SCORES)
            ]
        else:
            columns = _listing_columns(parts, exact)
        pattern = cells_of.kind.pattern(cells_of.parts) if cells_of is not None else ""
        header = tuple(name for name, _ in groups)
        columns = [
            list(map(pattern.format, *columns[group]))
            if columns[group][1:]
            else columns[group.start]
            for _, group in groups
        ]
    else:
        title, header = "", (source.object_header, *source.attributes, source.label_header)
        shown = range(min(len(source.attributes), most_columns - 1))
        columns = [source.objects[rows].tolist()]
        columns += [_attribute(source, rows, column, shown, exact) for column in shown]
        numeric = [False, *(column not in source.words for column in shown)]
        if source.labels is not None and len(columns) < most_columns:
            columns.append(source.labels[rows].tolist())
            numeric.append(False)
    return FormattedTable(
        title, header[: len(columns)], list(zip(*columns, strict=True)), tuple(numeric)
    )


def letters_in(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def column_widths(table: FormattedTable, line: int) -> list[int]:
    """In letters, with the gaps. Words may wrap, and share the room that is left on the line."""
    least, most = [], []
    for name, numeric, *cells in zip(table.header, table.numeric, *table.rows, strict=True):
        longest = max(map(letters_in, cells), default=0)
        heading = min(letters_in(name), max(map(len, name.split()), default=0) + 7, line // 4)
        least.append(3 + max(heading, min(longest, line // 2 if numeric else line // 4)))
        most.append(max(least[-1], 3 + longest))
    share = min(1, max(0, line - sum(least)) / max(1, sum(most) - sum(least)))
    return [low + int(share * (high - low)) for low, high in zip(least, most, strict=True)]


def bands(table: FormattedTable, line: int) -> list[FormattedTable]:
    """Runs of columns that each fit in so many letters. The first column is in all of them."""
    if not table.rows:
        return []
    widths = column_widths(table, line)
    for count in range(1, max(len(widths), 2)):
        groups = [[0, *each.tolist()] for each in np.array_split(np.arange(1, len(widths)), count)]
        if all(sum(widths[column] for column in group) <= line for group in groups):
            break
    return [table.with_columns(group) for group in groups]


def _cell_groups(header: tuple[str, ...], table: Table | None) -> list[tuple[str, slice]]:
    """Each column's name and place; the parts of an attribute count as one."""
    groups, at, wholes, size = [], 0, {}, 1
    if table is not None and table.parts > 1:
        wholes = {
            tuple(f"{name} {part}" for part in table.part_names): name for name in table.attributes
        }
        size = table.parts
    while at < len(header):
        name = wholes.get(header[at : at + size])
        groups.append((name or header[at], slice(at, at := at + (size if name else 1))))
    return groups


def _holds_numbers(column: Column) -> bool:
    """Whole numbers with gaps come as objects."""
    if column.dtype != object:
        return column.dtype.kind in "iuf"
    return {type(cell) for cell in column[:100].tolist() if cell != ""} == {int}


def _briefly(columns: list[Column], are_unlike: bool) -> list[list[str]]:
    """Three digits of the largest, and two of any that this would wipe out; or three of each."""
    if any(column.dtype.kind != "f" for column in columns):
        return [[_entry(cell, "") for cell in column.tolist()] for column in columns]
    sizes = np.abs(np.concatenate(columns))
    sizes = sizes[np.isfinite(sizes)]
    largest, are_whole = float(sizes.max(initial=0)), not (sizes % 1).any()

    def text(value: float) -> str:
        size, own = largest, abs(value) if math.isfinite(value) else 0
        if own and are_unlike:
            size = own
        elif own > _NEGLIGIBLE and largest > 1 and (largest > 100 or own < largest / 100):
            size = min(largest, 10 * own)
        if size >= 1e15 or 0 < size < 1e-6:
            return _entry(value, ".2e")
        # Shares have three decimals, whether or not one of them reaches 1.
        decimals = 0 if are_whole else 2 - math.floor(math.log10(size * 0.9999))
        written = _entry(value, f"{',' if largest >= 1e4 else ''}.{max(decimals, 0)}f")
        # A comma could be read as a decimal mark, or as the one between two bounds.
        return written.replace(",", "\N{NO-BREAK SPACE}")

    return [list(map(text, column.tolist())) for column in columns]


def _listing_columns(columns: list[Column], exact: bool) -> list[list[str]]:
    formats = [
        _format_for(column, _DECIMALS) if column.dtype.kind == "f" and not exact else ""
        for column in columns
    ]
    sizes = [
        np.abs(column[np.isfinite(column)]).max(initial=0) if form else 0
        for column, form in zip(columns, formats, strict=True)
    ]
    # The columns of a matrix share their decimals, though some of them end in zeros.
    usual = {f".{decimals}f": decimals for decimals in range(_DECIMALS + 1)}
    common = max((usual[form] for form in formats if form in usual), default=0)
    are_shares = 0.1 <= max(sizes) <= 1
    for at, (form, size) in enumerate(zip(formats, sizes, strict=True)):
        if form in usual or (form and are_shares and size < _NEGLIGIBLE):
            # By its smallest number, since a column of scores mixes 0.4357 with 863.
            whole_digits = len(f"{np.fmin.reduce(np.abs(columns[at]), initial=size):.0f}")
            needed = usual.get(form, 0) % _DECIMALS  # 0 unless fewer show the column exactly
            formats[at] = f".{min(common, max(needed, _SIGNIFICANT - whole_digits))}f"
    return [
        [_entry(cell, form) for cell in column.tolist()]
        for column, form in zip(columns, formats, strict=True)
    ]


def _attribute(table: Table, rows: slice, column: int, shown: range, exact: bool) -> list[str]:
    numbers = range(len(table))[rows]
    if exact or column in table.words:
        return [cell_text(table, row, column) for row in numbers]
    # Degrees are all on one scale; other attributes each have their own unit.
    alike = slice(len(shown)) if table.kind.in_degrees else column
    form = _format_for(table.values[rows, alike], _TYPED_DECIMALS)
    frame = table.kind.pattern(table.parts)
    return [
        cell_text(table, row, column)
        if any(map(math.isnan, parts))
        else frame.format(*(_entry(part, form) for part in parts))
        for row, parts in zip(numbers, table.values[rows, column].tolist(), strict=True)
    ]


def _format_for(values: Floats, most_exact: int) -> str:
    """The fewest decimals that show all the values exactly, or else enough for the largest."""
    values = values[np.isfinite(values)].astype(float)
    largest = float(np.abs(values).max(initial=0))
    if largest >= 1e15 or 0 < largest < 1e-6:
        return ".3e"
    # Near the end of a float's digits every number looks exact.
    most_exact = min(most_exact, max(_DECIMALS, 13 - len(str(int(largest)))))
    for decimals in range(most_exact + 1):
        if np.allclose(values.round(decimals), values, rtol=1e-15, atol=0):
            return f".{decimals}f"
    return f".{max(_DECIMALS, 2 - math.floor(math.log10(largest)))}f"


def _entry(value: object, form: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, float):
        return str(value)
    return format(value, "z" + form) if form and value == value else number_text(value)


def padded(rows: list[list[str]], numeric: Sequence[bool]) -> list[list[str]]:
    """Columns that line up in the source too."""
    widths = [min(40, max(3, *map(len, column))) for column in zip(*rows, strict=True)]
    pads = [str.rjust if is_numeric else str.ljust for is_numeric in numeric]
    return [
        [pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)]
        for row in rows
    ]
