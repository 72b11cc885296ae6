"""Tables as the text that people read in print: rounded, with consistent decimals."""

import math
import re
import sys
from collections.abc import Iterator, Sequence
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
_ALL = slice(None)
_FIRST_MIXED: dict[str, int] = {Topic.SCORES: 1, Topic.ATTRIBUTES: 2}

# Columns, each as its header, whether it holds numbers, and its cells.
_Columns = Iterator[tuple[str, bool, list[str]]]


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
    rows: slice = _ALL,
    most_columns: int = sys.maxsize,
    brief: bool = False,
    cells_of: Table | None = None,
) -> FormattedTable:
    """These rows of the first columns. brief: with about three digits.

    cells_of: where a listing has a column for each part of this table's attributes, they are
    joined into whole cells, such as [4.58, 5.40].
    """
    if isinstance(source, Listing):
        title, columns = source.title, _listing_columns(source, rows, most_columns, brief, cells_of)
    else:
        title, columns = "", _table_columns(source, rows, most_columns)
    header, numeric, cells = zip(*columns, strict=True)
    return FormattedTable(title, header, list(zip(*cells, strict=True)), numeric)


def letters_in(text: str) -> int:
    """Its width, in Latin letters."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def column_widths(table: FormattedTable, line: int) -> list[int]:
    """In letters, with the gaps. Words may wrap, and share the room that is left on the line."""
    least, most, narrow = [], [], line // (7 if len(table.header) <= 4 else 5)
    for name, numeric, *cells in zip(table.header, table.numeric, *table.rows, strict=True):
        longest = max(map(letters_in, cells), default=0)
        word = max(map(letters_in, name.split()), default=0)
        heading = min(word + 2, max(word, 12), line // 5)  # a short word in bold must not break
        least.append(3 + max(heading, min(longest, line // 2 if numeric else narrow)))
        most.append(max(least[-1], 3 + longest, 3 + min(letters_in(name), line // 3)))
    # Sentences come first, up to nearly half the line.
    if max(most) > line // 2:
        at = most.index(max(most))
        least[at] += max(0, min(line - sum(least), int(0.45 * line) - least[at]))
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


def _listing_columns(
    listing: Listing, rows: slice, most: int, brief: bool, table: Table | None
) -> _Columns:
    header, columns = listing.header[:most], [column[rows] for column in listing.columns[:most]]
    formats, at = _formats(columns), 0
    wholes, pattern, size = {}, "{}", 1
    if table is not None and (size := table.parts) > 1:
        wholes = {
            tuple(f"{name} {part}" for part in table.part_names): name for name in table.attributes
        }
        pattern = table.kind.pattern(size)
    # From this column on, each row has a unit of its own, and so is rounded by itself.
    plain = min(len(header), _FIRST_MIXED.get(listing.title, len(header)))
    while at < plain:
        name = wholes.get(header[at : at + size])
        group = slice(at, at + (size if name else 1))
        parts = _rounded(columns[group], formats[group], brief)
        cells = list(map(pattern.format, *parts)) if name else parts[0]
        yield name or header[at], _holds_numbers(columns[at]), cells
        at = group.stop
    if mixed := columns[plain:]:
        lines = [_rounded([row], _formats([row]), brief)[0] for row in np.column_stack(mixed)]
        for place, name in enumerate(header[plain:]):
            yield name, True, [line[place] for line in lines]


def _rounded(columns: list[Column], formats: list[str], brief: bool) -> list[list[str]]:
    if brief and all(column.dtype.kind == "f" for column in columns):
        return _briefly(columns)
    pairs = zip(columns, formats, strict=True)
    return [[_entry(cell, form) for cell in column.tolist()] for column, form in pairs]


def _holds_numbers(column: Column) -> bool:
    """A column of whole numbers with blanks has the dtype object."""
    if column.dtype != object:
        return column.dtype.kind in "iuf"
    return {type(cell) for cell in column[:100].tolist() if cell != ""} == {int}


def _briefly(columns: list[Column]) -> list[list[str]]:
    """Three digits of the largest number, and two of any that would otherwise round away."""
    sizes = np.abs(np.concatenate(columns))
    sizes = sizes[np.isfinite(sizes)]
    largest, are_whole = float(sizes.max(initial=0)), not (sizes % 1).any()

    def text(value: float) -> str:
        size, own = largest, abs(value) if math.isfinite(value) else 0
        if own > 1e-4 and largest > 1 and (largest > 100 or own < largest / 100):
            size = min(largest, 10 * own)
        if size >= 1e15 or 0 < size < 1e-6:
            return _entry(value, ".2e")
        # Shares have three decimals, whether or not one of them reaches 1.
        decimals = 0 if are_whole else 2 - math.floor(math.log10(size * 0.9999))
        written = _entry(value, f"{',' if largest >= 1e4 else ''}.{max(decimals, 0)}f")
        # A comma could be read as a decimal mark, or as the one between two bounds.
        return written.replace(",", "\N{NO-BREAK SPACE}")

    return [list(map(text, column.tolist())) for column in columns]


def _formats(columns: list[Column]) -> list[str]:
    """The format of each column of floats, and "" for the others."""
    formats = [_format_for(each, _DECIMALS) if each.dtype.kind == "f" else "" for each in columns]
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
            decimals = max(0, _SIGNIFICANT - whole_digits)
            if usual.get(form, _DECIMALS) < _DECIMALS:  # these few show the column exactly
                decimals = max(decimals, usual[form])
            formats[at] = f".{min(common, decimals)}f"
    return formats


def _table_columns(table: Table, rows: slice, most: int) -> _Columns:
    yield table.object_header, False, table.objects[rows].tolist()
    values, pattern = table.values[rows, : most - 1], table.kind.pattern(table.parts)
    for at, name in enumerate(table.attributes[: most - 1]):
        # Degrees are all on one scale; other attributes each have their own unit.
        form = _format_for(values if table.kind.in_degrees else values[:, at], _TYPED_DECIMALS)
        cells = [
            cell_text(table, row, at)
            if at in table.words or any(map(math.isnan, parts))
            else pattern.format(*(_entry(part, form) for part in parts))
            for row, parts in zip(range(len(table))[rows], values[:, at].tolist(), strict=True)
        ]
        yield name, at not in table.words, cells
    if table.labels is not None and 1 + len(table.attributes) < most:
        yield table.label_header, False, table.labels[rows].tolist()


def _format_for(values: Floats, most_exact: int) -> str:
    """The fewest decimals that show all the values exactly, or else enough for the largest."""
    values = values[np.isfinite(values)].astype(float)
    largest = float(np.abs(values).max(initial=0))
    if largest >= 1e15 or 0 < largest < 1e-6:
        return ".3e"
    # With over 13 significant digits, any float would pass for exact.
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


def padded(rows: list[list[str]], numeric: Sequence[bool], widest: int = 40) -> list[list[str]]:
    """Columns that line up in plain text."""
    widths = [min(widest, max(3, *map(letters_in, column))) for column in zip(*rows, strict=True)]

    def pad(cell: str, width: int, is_numeric: bool) -> str:
        gap = " " * (width - letters_in(cell))
        return gap + cell if is_numeric else cell + gap

    return [list(map(pad, row, widths, numeric)) for row in rows]
