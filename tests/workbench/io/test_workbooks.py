"""The workbooks in tests/data/workbooks were saved by LibreOffice."""

import datetime
import struct
import zipfile
from pathlib import Path
from threading import Event

import numpy as np
import pytest
import xlsxwriter

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_workbench.io.reading import ReadOptions, preview, read, read_table
from fuzzy_workbench.io.reading.decoding.workbooks import _awaited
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


def test_a_password_is_named():
    with pytest.raises(InputError, match="has a password"):
        read(BOOKS / "password.xlsx")


@pytest.mark.parametrize(
    ("old", "new"),
    [("workbook.xml", "book2.xml"), ("sharedStrings.xml", "words.xml"), ("xl/", "spread/")],
)
def test_parts_with_other_names(tmp_path, old, new):
    path = workbook(tmp_path / "t.xlsx", [["id", "x"], ["a", 1], ["b", 2]])
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(tmp_path / "u.xlsx", "w") as after:
        for name in before.namelist():
            after.writestr(name.replace(old, new), before.read(name).decode().replace(old, new))
    assert read_table(tmp_path / "u.xlsx").objects.tolist() == ["a", "b"]


def test_hidden_merged_and_only_formatted_cells(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "d/m/yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("C2", ["name", "u", "old", "w", "seen", "class"])
        for row, name in enumerate("pqrs", 2):
            sheet.write_row(
                row, 2, [name, row / 3, 9 - row, row % 2 + 0.5, datetime.date(2024, 1, row)]
            )
        sheet.merge_range("H3:H5", "big")
        sheet.write("H6", "small")
        sheet.set_column("E:E", options={"hidden": True})
        sheet.set_row(3, options={"hidden": True})
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
    reading = read(tmp_path / "t.xlsx")
    table = reading.table
    assert (table.left_out_rows, table.left_out_attributes) == ({1}, {1})
    assert {"Left out, as hidden: old.", "Left out, as hidden: q."} <= set(reading.notes)
    assert table.labels.tolist() == ["big", "big", "big", "small"]
    assert table.unused[0].cells[0] == "2024-01-02" and table.unused[0].date_order
    table = read_table(tmp_path / "t.xlsx", keep=["old"], all_rows=True)
    assert not table.left_out_rows and not table.left_out_attributes


def test_a_hidden_row_in_ods(tmp_path):
    with zipfile.ZipFile(BOOKS / "cars.ods") as book:
        content = book.read("content.xml")
    start = content.rindex(b"<table:table-row ", 0, content.index(b">A2<"))
    row = content[start : content.index(b">A2<") + 4]
    hidden = row.replace(b"row ", b'row table:visibility="collapse" ', 1)
    table = read_table(edited(BOOKS / "cars.ods", tmp_path / "t.ods", row, hidden))
    assert table.objects[list(table.left_out_rows)].tolist() == ["A2"]


def test_formulas_that_were_never_calculated(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["id", "x"], ["a", "=1+1"], ["b", "=2+2"], ["c", "=3"]])
    with pytest.raises(InputError, match=r"B2, B3, B4 have no stored value.*save it again"):
        read(edited(path, tmp_path / "u.xlsx", b"</f><v>0</v>", b"</f>"))


def test_xlsb(tmp_path):
    """Written record by record, since no library here writes the format."""

    def record(kind, body=b""):
        return (
            bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128])
            + bytes([len(body)])
            + body
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    cells = b""
    for number, row in enumerate([["id", "x"], ["a", 1.5], ["b", 4.0]]):
        cells += record(0, struct.pack("<I", number) + bytes(13))
        for column, cell in enumerate(row):
            kind, value = (6, text(cell)) if isinstance(cell, str) else (5, struct.pack("<d", cell))
            cells += record(kind, struct.pack("<II", column, 0) + value)
    links = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        '<Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/'
        'relationships/{}" Target="{}"/></Relationships>'
    )
    with zipfile.ZipFile(tmp_path / "t.xlsb", "w") as book:
        book.writestr("_rels/.rels", links.format("officeDocument", "xl/workbook.bin"))
        book.writestr(
            "xl/_rels/workbook.bin.rels", links.format("worksheet", "worksheets/sheet1.bin")
        )
        listed = record(156, struct.pack("<II", 0, 1) + text("rId1") + text("Data"))
        book.writestr("xl/workbook.bin", record(131) + listed + record(144) + record(132))
        size = record(148, struct.pack("<IIII", 0, 2, 0, 1))
        sheet = record(129) + size + record(145) + cells + record(146) + record(130)
        book.writestr("xl/worksheets/sheet1.bin", sheet)
    table = read_table(tmp_path / "t.xlsb")
    assert (table.objects.tolist(), table.values.ravel().tolist()) == (["a", "b"], [1.5, 4])


def test_an_xls_file_whose_directory_is_out_of_order_opens(tmp_path):
    """Each entry's left and right siblings are swapped; MS-CFB 2.6.1 gives their places."""
    data = bytearray((BOOKS / "cars.xls").read_bytes())
    root = 512 * (struct.unpack_from("<I", data, 48)[0] + 1)
    for at in range(root + 68, root + 512, 128):
        data[at : at + 8] = data[at + 4 : at + 8] + data[at : at + 4]
    (path := tmp_path / "t.xls").write_bytes(data)
    np.testing.assert_array_equal(read_table(path).values, paper_table("cars").values)


@pytest.mark.parametrize(
    ("later", "width", "chosen"), [("Data", 9, "Data"), ("Data", 4, "First"), ("Dates", 9, "First")]
)
def test_a_far_wider_sheet_called_data_goes_before_a_dashboard(tmp_path, later, width, chosen):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for name, count in (("First", 3), (later, width)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, [*"abcdefghi"][:count])
            for n in range(1, 60):
                sheet.write_row(n, 0, [n * at % 11 for at in range(2, count + 2)])
    assert read(tmp_path / "t.xlsx").plan.sheet == chosen
