"""A sheet of an XLSX, XLSB, XLS or ODS workbook, or a DataFrame, as a grid."""

import io
import json
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.conversions.panels import is_expert_name
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.cell_forms import is_value
from fuzzy_workbench.io.reading.decoding.declarations import RECORD_SHEET, Declared, read_record
from fuzzy_workbench.io.reading.decoding.grid import Grid, blocks_of, check_extent, chunks, gather
from fuzzy_workbench.io.reading.decoding.sheet_survey import (
    SheetSurvey,
    add_styles,
    related,
    sheet_part,
    survey_ods,
    survey_xls,
    survey_xlsx,
)
from fuzzy_workbench.io.reading.decoding.shown_cells import typed_as_numbers, within
from fuzzy_workbench.io.reading.options import EVERY_SHEET
from fuzzy_workbench.io.reading.plan import Remark

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ABOUT = re.compile(
    r"cover.?(sheet|page)?|(table of )?contents?|[ií]ndice|index|inhalt\w*|sommaire|содержание"
    r"|summary|notes?|read ?me|metadata.*|structure|legend|code ?book",
    re.I,
)
_DATA = re.compile(r"dat[aeo]|dados|dane|données|данные|数据", re.I)
_DATA_ALONE = re.compile(rf"(?!date$)({_DATA.pattern})|daten|datos", re.I)
_MOST_COMPARED, _MOST_TRIED, _FEW_ROWS = 4, 12, 50

Loaded = TypeVar("Loaded")


class Workbook:
    def __init__(self, path: Path, data: bytes, monitor: Monitor) -> None:
        self._path, self._data = path, data
        self._surveys: dict[str, SheetSurvey] = {}
        self._main = ""  # an XLSX file's member that lists the sheets
        with self._plain_errors():
            if data.startswith(b"PK"):
                data = self._look_into(data, monitor)
            else:
                data = _with_workbook_alone(data)
            self._book = _awaited(
                partial(CalamineWorkbook.from_filelike, io.BytesIO(data)), monitor.part(1, 1)
            )
        sheets = [
            each for each in self._book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet
        ]
        sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(each.name for each in sheets if each.name != RECORD_SHEET)

    def _look_into(self, data: bytes, monitor: Monitor) -> bytes:
        self._archive = archive = ZipFile(io.BytesIO(data))
        if "project.json" in archive.namelist():
            raise InputError("This is a project, not a table. Open it in the window.")
        if "content.xml" in archive.namelist():
            self._surveys = survey_ods(archive, monitor)
        main = related(archive, "").get("officeDocument", "")
        if not main.lower().endswith(".xml"):
            return data
        self._main, copy = main, io.BytesIO(data)
        # calamine finds these two by their usual names alone.
        for kind in ("sharedStrings", "styles"):
            usual = posixpath.join(posixpath.dirname(main), f"{kind}.xml")
            if (part := related(archive, main).get(kind, usual)).lower() != usual.lower():
                with ZipFile(copy, "a") as repacked:
                    repacked.writestr(usual, archive.read(part))
        return copy.getvalue()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (
            *(CalamineError, BadZipFile, zlib.error, ParseError, ExpatError),
            *(KeyError, ValueError, EOFError, OSError, RuntimeError),
        ) as error:
            if isinstance(error, PasswordError) or self._has_password():
                raise InputError("The workbook has a password. Save a copy without one.") from None
            raise InputError(
                "The file is damaged, or is not an XLSX, XLSB, XLS or ODS workbook. If a "
                "spreadsheet program opens it, save it from there as XLSX."
            ) from error

    def _has_password(self) -> bool:
        """calamine says so only of a file that it opens by name."""
        with suppress(CalamineError, OSError):
            try:
                CalamineWorkbook.from_path(self._path)
            except PasswordError:
                return True
        return False

    def grid(self, wanted: str, limit: int | None, monitor: Monitor) -> Grid:
        with self._plain_errors():
            sheet = self._choose(wanted, monitor.part(0, 0.3))
            height, width = (end + 1 for end in sheet.end or (-1, -1))
            check_extent(height, width, f"Sheet “{sheet.name}”")
            rows = sheet.iter_rows(preserve_errors=True) if height else iter(())
            cells, _ = gather(
                blocks_of(islice(rows, limit)),
                lambda n: monitor.report(0.5 + n / height / 2, "Reading rows"),
            )
            if self._main:
                add_styles(self._surveys[sheet.name], self._archive, self._main, sheet.name)
        survey, remarks = self._surveys.get(sheet.name), []
        if survey is None:
            survey = _awaited(partial(survey_xls, self._data, sheet.name), monitor.part(1, 1))
            survey.merged = sheet.merged_cell_ranges
        if not wanted and (others := [name for name in self.sheets if name != sheet.name]):
            experts, choose = self._experts(sheet), Remedy("sheet", None, "Choose a sheet…")
            topic = "expert sheets" if experts else "sheets"
            remarks.append(Remark(topic, (sheet.name, *others), (*experts, choose)))
        if survey.uncalculated:
            remarks.append(Remark("uncalculated", (some_of(survey.uncalculated, 3),)))
        # The rows start at the sheet's first, but the columns at the first that holds anything.
        left = sheet.start[1] if sheet.start else 0
        cells = _simplify(cells, monitor.part(1, 1))
        if typed := typed_as_numbers(cells, within(cells, survey.short_dates, left)):
            remarks.append(Remark("typed dates", tuple(dict.fromkeys(typed.values()))))
        for cell, text in (typed | within(cells, survey.superscripts, left)).items():
            cells[cell] = text
        for (top, first), (bottom, last) in survey.merged:
            block = cells[top : bottom + 1, max(0, first - left) : max(0, last - left + 1)]
            if block.size:
                # Words over several columns, or a year over all, head them and stay in the first.
                is_shared = is_value(block[0, 0]) and block.shape[1] < max(3, cells.shape[1])
                block[:, : None if is_shared else 1] = block[0, 0]
        declared, found = self._record() if sheet.name == self.sheets[0] else ((), {})
        return Grid(
            cells,
            found | {"sheet": sheet.name},
            tuple(remarks),
            declared=declared,
            hidden=(survey.hidden_rows, {column - left for column in survey.hidden_columns}),
            may_hide_more=survey.may_hide_more,
            corner=(0, left),
            merged=bool(survey.merged),
            styles=survey.styles,
        )

    def _experts(self, sheet: CalamineSheet) -> list[Remedy]:
        """Another small sheet of just the same size may hold another expert's ratings."""
        others = [name for name in self.sheets[:_MOST_COMPARED] if name != sheet.name]
        # Sheets named for years, or numbered as in a yearbook, are no people.
        others = [name for name in others if name[:1].isalpha()]
        with suppress(InputError), self._plain_errors():
            if (
                sheet.height < (1000 if is_expert_name(sheet.name) else _FEW_ROWS)
                and len(self.sheets) <= 20
                and any(self._load(n, SILENT).end == sheet.end for n in others)
            ):
                return [Remedy("sheet", EVERY_SHEET, "Read each sheet as an expert")]
        return []

    def _record(self) -> tuple[tuple[Declared, ...], dict[str, Any]]:
        if RECORD_SHEET in self._book.sheet_names:
            with suppress(CalamineError, ValueError, TypeError):
                rows = self._load(RECORD_SHEET, SILENT).to_python()
                return read_record([json.loads(str(row[0])) for row in rows[1:]])
        return (), {}

    def _choose(self, wanted: str, monitor: Monitor) -> CalamineSheet:
        if not self.sheets:
            raise InputError("The workbook has no sheet of cells.")
        if wanted:
            known = {str(number): name for number, name in enumerate(self.sheets, 1)}
            known |= {name.casefold(): name for name in self.sheets}
            if wanted.casefold() not in known:
                raise InputError(
                    f"There is no sheet “{wanted}”; there are: {some_of(self.sheets)}."
                )
            return self._load(known[wanted.casefold()], monitor)
        # Covers, contents and notes often come before the table, and hold hardly any numbers.
        passed = []
        for at, name in enumerate(self.sheets[:_MOST_TRIED], 1):
            passed.append(sheet := self._load(name, monitor))
            if _holds_a_table(sheet):
                return sheet if _DATA.search(name) else self._main_table(sheet, at, monitor)
        tables = (each for each in passed if each.height > 1 and each.width > 1)
        return next(tables, max(passed, key=lambda each: each.height * each.width))

    def _main_table(self, first: CalamineSheet, start: int, monitor: Monitor) -> CalamineSheet:
        """A later one that dwarfs the first, or is called Data and is far wider than a dashboard.

        A fault in a later sheet is no reason to refuse.
        """
        is_short = first.height <= _FEW_ROWS
        for name in self.sheets[start:_MOST_TRIED]:
            is_called = _DATA_ALONE.fullmatch(name)
            if not (is_short or is_called):
                continue
            with suppress(InputError), self._plain_errors():
                later = self._load(name, monitor)
                is_wider = later.width > 2 * first.width and 3 * later.height > first.height
                is_rival = (is_called and is_wider) or (is_short and _dwarfs(later, first))
                if is_rival and _holds_a_table(later):
                    return later
        return first

    def _load(self, name: str, monitor: Monitor) -> CalamineSheet:
        if self._main:
            part = sheet_part(self._archive, self._main, name)
            self._surveys[name] = survey_xlsx(self._archive, part, name, monitor.part(0, 0.3))
        is_binary = name not in self._surveys
        load = partial(self._book.get_sheet_by_name, name, load_merged_cells=is_binary)
        return _awaited(load, monitor.part(0.3, 0.3))


def _with_workbook_alone(data: bytes) -> bytes:
    """An XLS file whose directory lists nothing else.

    Some programs, Eurostat's among them, list its entries in an order that calamine refuses.
    """
    copy, name = bytearray(data), "Workbook\0".encode("utf-16-le")
    # The offsets are those of the compound file format, MS-CFB 2.2 and 2.6.
    root = (int.from_bytes(data[48:52], "little") + 1) << int.from_bytes(data[30:31])
    for number in (1, 2, 3):
        if data[(entry := root + 128 * number) : entry + len(name)] == name:
            copy[root + 76 : root + 80] = number.to_bytes(4, "little")  # the root's child
            copy[entry + 68 : entry + 76] = b"\xff" * 8  # no siblings
    return bytes(copy)


def _holds_a_table(sheet: CalamineSheet) -> bool:
    """Whether several rows hold values, or many rows are full of words as a survey's are."""
    if sheet.height < 2 or (_ABOUT.fullmatch(sheet.name) and _share_of_numbers(sheet) <= 0.5):
        return False
    rows = [[_simple(cell) for cell in row[:50] if cell != ""] for row in sheet.to_python(nrows=60)]
    # The first cell of a row in a list of contents is its number.
    values = [sum(map(is_value, row[sheet.width > 1 :])) for row in rows if row]
    full = sum(len(row) > 2 and len(row) >= min(sheet.width, 50) / 2 for row in rows)
    is_valued = 2 * np.count_nonzero(values) >= len(values) or sum(n > 1 for n in values) > 4
    return bool(is_valued) or (full > 2 and full > 0.8 * len(values) and not _is_codebook(sheet))


def _is_codebook(sheet: CalamineSheet) -> bool:
    """A survey's answers recur in their columns, and the words in a list of variables do not."""
    columns = list(zip(*sheet.to_python(nrows=60), strict=True))[:50]
    distinct = sum(len(set(column)) > 0.9 * len(column) for column in columns)
    return sheet.height > 9 and distinct > 0.7 * len(columns)


def _share_of_numbers(sheet: CalamineSheet) -> float:
    cells = [cell for row in sheet.to_python(nrows=60) for cell in row[:50] if cell != ""]
    return sum(is_value(_simple(cell)) for cell in cells) / max(1, len(cells))


def _dwarfs(later: CalamineSheet, first: CalamineSheet) -> bool:
    """Whether the first is only a look-up list, or a summary of the later one."""
    if later.height <= max(2 * _FEW_ROWS, 5 * first.height) or later.width <= first.width:
        return False
    # A long list of words is itself more likely to be the look-up list.
    least = _share_of_numbers(first) / 2 if first.width < 4 else 0.5
    return _share_of_numbers(later) >= least


def _awaited(load: Callable[[], Loaded], monitor: Monitor) -> Loaded:
    """calamine cannot be interrupted, so on Cancel it is left to end on a thread of its own."""
    pool = ThreadPoolExecutor(1)
    loading = pool.submit(load)
    pool.shutdown(wait=False)
    while not wait([loading], timeout=0.03).done:
        monitor.report(0, "Loading the sheet")
    return loading.result()


def frame_grid(frame: Any, limit: int | None, monitor: Monitor) -> Grid:
    """A DataFrame as `to_csv` would lay it out, without an index that only counts the rows."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    check_extent(len(frame), len(frame.columns), "The DataFrame")
    frame = frame.iloc[:limit]
    levels = [list(frame.columns.get_level_values(n)) for n in range(frame.columns.nlevels)]
    header = np.array([[str(name) for name in level] for level in levels], object)
    body = frame.astype(object).where(frame.notna(), "").to_numpy()
    cells = np.vstack([header, body])
    found: dict[str, Any] = {"header_row": 1, "header_rows": len(levels)}
    index = frame.index
    if index.name is not None or not index.equals(frame.reset_index(drop=True).index):
        corner = [str(index.name or ""), *[""] * (len(levels) - 1)]
        cells = np.column_stack([np.fromiter(chain(corner, map(str, index)), object), cells])
        # Unnamed whole numbers are what filtering leaves; a column may name the rows better.
        if index.name is not None or index.dtype.kind != "i":
            found["names"] = "1"
    return Grid(_simplify(cells, monitor), found, all_objects=True)


def _simplify(cells: Texts, monitor: Monitor) -> Texts:
    """Turn all that is neither text nor a float (dates, errors, tuples) into one of them."""
    for rows in chunks(*cells.shape):
        monitor.report(rows.start / len(cells), "Reading rows")
        if not set(map(type, cells[rows].ravel().tolist())) <= {str, float}:
            cells[rows] = np.frompyfunc(_simple, 1, 1)(cells[rows])
    return cells


def _simple(cell: Any) -> str | float:
    if isinstance(cell, bool | np.bool_):
        return str(cell).upper()
    if isinstance(cell, float | np.floating) or (isinstance(cell, int) and abs(cell) < 2**53):
        return float(cell)
    if isinstance(cell, tuple | list | np.ndarray):
        inside = ", ".join(map(str, cell))
        return f"({inside})" if isinstance(cell, tuple) else f"[{inside}]"
    if hasattr(cell, "left") and hasattr(cell, "right"):
        return f"[{cell.left}, {cell.right}]"
    return cell.value if isinstance(cell, CellError) else str(cell)
