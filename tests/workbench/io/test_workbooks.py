"""The workbooks in tests/data/workbooks were saved by LibreOffice."""

import datetime
import zipfile
from pathlib import Path
from threading import Event

import numpy as np
import pytest
import xlsxwriter

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_workbench.io.reading import ReadOptions, preview, read, read_table
from fuzzy_workbench.io.reading.workbooks import _awaited
from plain_tables import paper_table

BOOKS = Path(__file__).parents[2] / "data" / "workbooks"
every_format = pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])


def workbook(path, rows, stray=None):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write(stray, 1)
    return path


def edited(source, target, old, new):
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(target, "w") as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return target


@every_format
@pytest.mark.parametrize("sheet", ["", "Merged", "3"])
def test_sheets_saved_by_libreoffice(suffix, sheet):
    reading, cars = read(BOOKS / f"cars.{suffix}", ReadOptions(sheet=sheet)), paper_table("cars")
    assert reading.sheets == ("About", "Cells", "Merged")
    for table in (reading.table, read(BOOKS / f"cars.{suffix}", reading.options).table):
        assert (table.kind, table.attributes) == ("ifs", cars.attributes)
        assert list(table.objects) == list(cars.objects)
        np.testing.assert_array_equal(table.values, cars.values)


def test_a_missing_sheet_still_shows_the_others():
    shown = preview(BOOKS / "cars.ods", ReadOptions(sheet="Trucks"))
    assert "Merged" in shown.sheets and "no sheet “Trucks”" in str(shown.error)


@every_format
def test_a_damaged_workbook(tmp_path, suffix):
    path = tmp_path / f"cut.{suffix}"
    path.write_bytes((BOOKS / f"cars.{suffix}").read_bytes()[:3000])
    with pytest.raises(InputError, match="damaged"):
        read(path)


def test_dates_and_text_among_numbers(tmp_path):
    rows = [["id", "x"], [1, 1.234], [2, datetime.date(2024, 5, 1)], [3, "2,5"], [4, 7]]
    table = read_table(workbook(tmp_path / "t.xlsx", rows))
    np.testing.assert_array_equal(table.values.ravel(), [1.234, np.nan, 2.5, 7])
    assert (list(table.objects), table.typos) == (list("1234"), {(1, 0): "2024-05-01"})


@pytest.mark.parametrize("stray", ["XFD1048576", "Z1000000"])
def test_a_far_cell_is_refused_whatever_the_sheet_declares(tmp_path, stray):
    path = workbook(tmp_path / "t.xlsx", [["x"], [1]], stray)
    understated = edited(path, tmp_path / "u.xlsx", f"A1:{stray}".encode(), b"A1:A2")
    for each in (path, understated):
        with pytest.raises(InputError, match="limit"):
            read(each)


def test_what_a_sheet_declares_is_no_reason_to_refuse_it(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["x"], [1]])
    table = read_table(edited(path, tmp_path / "u.xlsx", b"A1:A2", b"A1:XFD1048576"))
    assert table.values.tolist() == [[[1]]]


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1_000_000, 1000)])
def test_far_and_repeated_cells_in_ods_are_refused(tmp_path, rows, columns):
    far = (
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
        f'<table:table-row table:number-rows-repeated="{rows}">'
        '<table:table-cell table:number-columns-repeated="20"/>'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" '
        'office:value="1"/></table:table-row></table:table>'
    )
    with pytest.raises(InputError, match="limit"):
        read(edited(BOOKS / "cars.ods", tmp_path / "t.ods", b"</table:table>", far.encode()))


def test_cancel_does_not_wait_for_a_sheet_to_load():
    class Cancelling(Monitor):
        def report(self, fraction, stage=""):
            raise Cancelled

    may_end, ended = Event(), []
    with pytest.raises(Cancelled):
        _awaited(lambda: ended.append(may_end.wait(10)), Cancelling())
    assert not ended
    may_end.set()
