"""Rows of text and numbers into a CSV, TSV or XLSX file."""

import csv
import io
import math
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text, number_texts, one_line
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.model.cells import FORMULA_START, as_text, guard

SUFFIXES = (".csv", ".tsv", ".xlsx")
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_TEXT = 1_048_576, 16_384, 32_767
_MOST_FROZEN = 10  # more would leave a small screen no rows to scroll
_FIGURES = re.compile(r" *[-+]?[\d., ]*([eE][-+]?\d+)?%?")
_DATE = re.compile(r"(19|2\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d{6})?)?", re.ASCII)

Row = Sequence[str | float]
Block = list[Any]  # columns: each an array of floats, or a sequence of texts and numbers
Target = str | os.PathLike[str]


@dataclass(frozen=True)
class ByColumns:
    """Rows that come some at a time, as columns, which are far quicker to write."""

    blocks: Iterable[Block]

    def __iter__(self) -> Iterator[Row]:
        for block in self.blocks:
            columns = (each.tolist() if isinstance(each, np.ndarray) else each for each in block)
            yield from zip(*columns, strict=True)


@dataclass(frozen=True)
class OutputSheet:
    title: str
    header: Row
    rows: Iterable[Row]
    length: int
    hidden: bool = False
    separator: str = ","
    as_written: bool = False  # copied from a file, so text such as -3,5 may be a number or date
    decimal: str = "."
    heading: range = range(1)  # the rows that name the columns; titles may stand above them

    def with_decimal(self, mark: str) -> "OutputSheet":
        """Where a comma marks decimals, spreadsheet programs expect semicolons between cells."""
        return replace(self, decimal=mark, separator=";") if mark == "," else self


def suffix_of(path: Target, allowed: Sequence[str] = SUFFIXES) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        raise InputError(f"Cannot write {path}: the name must end in {', '.join(allowed)}.")
    return suffix


def write_sheets(sheets: Sequence[OutputSheet], path: Target, monitor: Monitor) -> None:
    """A workbook takes all the sheets; a text file only the first."""
    suffix = suffix_of(path)
    with atomic_write(path) as file:
        if suffix == ".xlsx":
            _write_workbook(sheets, file, monitor)
        else:
            for text in text_lines(sheets[0], suffix, monitor):
                file.write(text.encode(errors="replace"))


def _blocks(rows: Iterable[Row]) -> Iterable[Block]:
    if isinstance(rows, ByColumns):
        return rows.blocks
    rest = iter(rows)
    return iter(lambda: list(zip(*islice(rest, 50), strict=True)), [])


def text_lines(sheet: OutputSheet, suffix: str, monitor: Monitor) -> Iterator[str]:
    """The file's text, some lines at a time."""
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff"
    delimiter = "\t" if suffix == ".tsv" else sheet.separator
    safe, done = _guard_words if sheet.as_written else guard, 0
    for block in chain(_blocks([sheet.header]), _blocks(sheet.rows)):
        monitor.report(done / (sheet.length + 1), f"Writing {sheet.title}")
        done += len(block[0])
        yield _lines([_texts(cells, safe, sheet.decimal) for cells in block], delimiter)


def _texts(cells: Any, safe: Callable[[str], str], mark: str) -> Sequence[str]:
    if isinstance(cells, np.ndarray) and mark == ".":
        return number_texts(cells)
    with suppress(TypeError):  # there are numbers among them
        if not re.search(f"\0'*{FORMULA_START}", "\0" + "\0".join(cells)):
            return cells
    return [safe(x) if isinstance(x, str) else number_text(x).replace(".", mark) for x in cells]


def _lines(columns: list[Sequence[str]], delimiter: str) -> str:
    wholes = ["\0".join(column) for column in columns]
    text = "\0".join(wholes)
    if len(columns) > 1 and not (_needs_quotes(text) or any(mark in text for mark in '"\r\n')):
        # Nothing needs escaping, and joining is several times as fast as the csv module.
        for at in (at for at, whole in enumerate(wholes) if delimiter in whole):
            columns[at] = [f'"{cell}"' if delimiter in cell else cell for cell in columns[at]]
        return "\r\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\r\n"
    usual = csv.writer(lines := io.StringIO(newline=""), delimiter=delimiter)
    quoting = csv.writer(lines, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    for row in zip(*columns, strict=True):
        (quoting if _needs_quotes("\0".join(row)) else usual).writerow(row)
    return lines.getvalue()


def _needs_quotes(text: str) -> bool:
    """Whether cells, joined by NULs, hold what could be taken for separators or for padding."""
    return ";" in text or "|" in text or "\t" in text or "\0 " in text or text.startswith(" ")


def _guard_words(text: str) -> str:
    return text if _FIGURES.fullmatch(text) else guard(text)


class _FullPrecision(float):
    """XlsxWriter prints 16 digits, one too few to bring every float back."""

    def __format__(self, _: str) -> str:
        return float.__repr__(self)


class _CancellableFile:
    """A file whose writes check for cancelling, since XlsxWriter zips in one long call."""

    def __init__(self, file: BinaryIO, monitor: Monitor) -> None:
        self._file: BinaryIO | None = file
        self._monitor, self._position = monitor, 0

    def write(self, data: bytes) -> int:
        # After a failure, ZipFile still writes its directory; those writes are dropped.
        file, self._file = self._file, None
        if file:
            self._monitor.report(1, "Packing the workbook")
            file.seek(self._position)
            file.write(data)
        self._file = file
        self._position += len(data)
        return len(data)

    def seek(self, position: int) -> None:
        self._position = position

    def tell(self) -> int:
        return self._position

    def flush(self) -> None:
        """`atomic_write` flushes at the end."""


def _write_workbook(sheets: Sequence[OutputSheet], file: BinaryIO, monitor: Monitor) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for sheet in sheets:
        if sheet.length >= EXCEL_ROWS or len(sheet.header) > EXCEL_COLUMNS:
            raise InputError(
                f"{sheet.title} has {sheet.length:,} rows and {len(sheet.header):,} columns; Excel "
                f"holds {EXCEL_ROWS - 1:,} and {EXCEL_COLUMNS:,}. Save it as CSV."
            )
    total, done = sum(sheet.length + 1 for sheet in sheets), 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(
            _CancellableFile(file, monitor),
            {"constant_memory": True, "tmpdir": scratch, "use_zip64": True},
        )
        bold = book.add_format({"bold": True, "bottom": 1})
        dates = [book.add_format({"num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss")]
        try:
            names = sheet_names(sheet.title for sheet in sheets)
            for sheet, name in zip(sheets, names, strict=True):
                step = monitor.part(done / total, (done := done + sheet.length + 1) / total)
                _fill(book.add_worksheet(name), sheet, bold, dates, step)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for page in book.worksheets():
                page.row_data_fh.close()


def _fill(page: Any, sheet: OutputSheet, bold: Any, dates: list[Any], monitor: Monitor) -> None:
    """dates: the formats of a day, and of a day with its time."""
    page.freeze_panes(sheet.heading.stop if sheet.heading.stop <= _MOST_FROZEN else 0, 1)
    if sheet.hidden:
        page.hide()
    for number, row in enumerate(chain([sheet.header], sheet.rows)):
        style = bold if number in sheet.heading else None
        for column, name in enumerate(row if number == sheet.heading.start else ()):
            page.set_column(column, column, min(40, max(16, len(as_text(name)) + 2)))
        if number % (1 + 2000 // len(row)) == 0:
            monitor.report(number / (sheet.length + 1), f"Writing {sheet.title}")
        for column, cell in enumerate(row):
            if not isinstance(cell, str) and math.isfinite(cell):
                page.write_number(number, column, _FullPrecision(cell), style)
            elif sheet.as_written and (moment := _date_in(cell)):
                page.write_datetime(number, column, moment, dates[" " in str(cell)])
            elif (text := as_text(cell)) or column == 0 or style:
                if len(text) >= EXCEL_TEXT:
                    raise InputError(f"“{one_line(text)}” is too long for Excel. Save as CSV.")
                # Only a leading apostrophe needs a guard here, since the reader strips one.
                text = guard(text) if text.startswith("'") else text
                if text.startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would pass this through as its own markup.
                    page.write_rich_string(number, column, text[0], text[1], text[2:])
                else:
                    page.write_string(number, column, text, style)


def _date_in(cell: str | float) -> datetime | None:
    """Only in the spelling that the reader gives a workbook's dates."""
    if isinstance(cell, str) and _DATE.fullmatch(cell):
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
    return None


def sheet_names(titles: Iterable[str]) -> list[str]:
    """Excel wants at most 31 characters, none of []:*?/\\, and no two names alike."""
    names: dict[str, str] = {"history": ""}  # Excel reserves this name
    for title in titles:
        stem = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", title).split())
        name, copy = stem[:31].strip("' ") or "Sheet", 1
        while name.lower() in names:
            copy += 1
            name = stem[:26].strip("'") + f" {copy}"
        names[name.lower()] = name
    return list(names.values())[1:]
