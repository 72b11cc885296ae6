"""A sheet of an XLSX, XLS or ODS workbook, or a DataFrame, as a grid."""

import io
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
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
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.extent import check_ods, check_xlsx
from fuzzy_workbench.io.reading.grid import Grid, check_extent, chunks, gather

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Loaded = TypeVar("Loaded")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (
        *(CalamineError, BadZipFile, zlib.error, ParseError, ExpatError),
        *(KeyError, ValueError, EOFError, OSError, RuntimeError),
    ) as error:
        raise InputError("The file is damaged, or is not an XLSX, XLS or ODS workbook.") from error


class Workbook:
    def __init__(self, data: bytes, monitor: Monitor) -> None:
        with _plain_errors():
            self._archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            members = self._archive.namelist() if self._archive else []
            if "project.json" in members:
                raise InputError("This is a project, not a table. Open it in the window.")
            if self._archive and "content.xml" in members:
                check_ods(self._archive, monitor)
                self._archive = None
            self._book = _awaited(
                partial(CalamineWorkbook.from_filelike, io.BytesIO(data)), monitor.part(1, 1)
            )
        sheets = [
            each for each in self._book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet
        ]
        sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(each.name for each in sheets)

    def grid(self, wanted: str, limit: int | None, monitor: Monitor) -> Grid:
        with _plain_errors():
            sheet = self._choose(wanted, monitor.part(0, 0.3))
            height, width = (end + 1 for end in sheet.end or (-1, -1))
            check_extent(height, width, f"Sheet “{sheet.name}”")
            rows = sheet.iter_rows(preserve_errors=True) if height else iter(())
            cells, _ = gather(
                islice(rows, limit),
                lambda n: monitor.report(0.5 + n / height / 2, "Reading rows"),
            )
        others = [name for name in self.sheets if name != sheet.name]
        note = f"Sheet “{sheet.name}” was read. Other sheets: {some_of(others)}."
        notes = (note,) if others and not wanted else ()
        return Grid(_simplify(cells, monitor.part(1, 1)), {"sheet": sheet.name}, notes)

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
        # A cover sheet or a page of remarks often comes before the table.
        passed = []
        for name in self.sheets:
            sheet = self._load(name, monitor)
            if sheet.height > 1 and sheet.width > 1:
                return sheet
            if sheet.height > 1 and not isinstance(sheet.to_python(nrows=2)[1][0], str):
                return sheet
            passed.append(sheet)
        return max(passed, key=lambda each: each.height * each.width)

    def _load(self, name: str, monitor: Monitor) -> CalamineSheet:
        if self._archive:
            check_xlsx(self._archive, name, monitor.part(0, 0.3))
        load = partial(self._book.get_sheet_by_name, name, load_merged_cells=False)
        return _awaited(load, monitor.part(0.3, 0.3))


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
