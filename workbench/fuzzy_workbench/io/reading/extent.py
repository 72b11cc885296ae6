"""How far a workbook's sheet reaches, found before the sheet is spread out in memory."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.grid import MAX_CELLS, check_extent

_BLOCK = 1 << 19
_DECLARED = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FILLED_PAST_Z = re.compile(rb' r="([A-Z][A-Z]+)(\d+)"[^>]*(?<!/)>')


def check_reach(sheet: str, rows: int, columns: int, filled: int) -> None:
    """Refuse a sheet that is too large, or that a stray cell stretches over millions of blanks."""
    check_extent(rows, columns, f"Sheet “{sheet}”")
    if rows * columns > max(2_000_000, 50 * filled):
        raise InputError(
            f"Sheet “{sheet}” is nearly empty but reaches to row {rows:,} and column "
            f"{columns:,}, past the limit for empty cells. Delete the far-away cells."
        )


def check_xlsx(archive: ZipFile, sheet: str, monitor: Monitor) -> None:
    part = _sheet_part(archive, sheet)
    rows = columns = 0
    for number, block in enumerate(_blocks(archive, part, monitor)):
        if number == 0 and (declared := _DECLARED.search(block)):
            check_extent(int(declared[2]), _column(declared[1]), f"Sheet “{sheet}”")
        # Rows come in order, so the end of a block shows how far down it goes.
        found = _FILLED.findall(block[-4096:]) if number else []
        found = found + _FILLED_PAST_Z.findall(block) if found else _FILLED.findall(block)
        rows = max([rows, *(int(row) for _, row in found)])
        columns = max([columns, *map(_column, {letters for letters, _ in found})])
        check_reach(sheet, rows, columns, archive.getinfo(part).file_size // 20)


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_part(archive: ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    entry = next((each.attrib for each in sheets if each.get("name") == sheet), {})
    key = next((value for name, value in entry.items() if name.endswith("}id")), None)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.attrib["Target"] for link in links}[key]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _blocks(archive: ZipFile, part: str, monitor: Monitor) -> Iterator[bytes]:
    """The XML of `part` in pieces that end between tags."""
    size = archive.getinfo(part).file_size
    if size > 200 * MAX_CELLS:
        raise InputError(f"The workbook unpacks to {size:,} bytes, which is past the limit.")
    with archive.open(part) as file:
        rest = b""
        while block := file.read(_BLOCK):
            monitor.report(file.tell() / size, "Measuring the sheet")
            block, end, rest = (rest + block).rpartition(b">")
            yield block + end


def check_ods(archive: ZipFile, monitor: Monitor) -> None:
    """Check every sheet, since an ODS file is loaded whole. Its rows and cells can repeat."""
    sheet, row, column, columns, filled = "", 0, 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, column, columns, filled
        if tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                columns, filled = max(columns, column), filled + 1
                if row * columns > 2_000_000:
                    check_reach(sheet, row, columns, filled)
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            sheet, row, columns, filled = attributes.get("table:name", ""), 0, 0, 0

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    for block in _blocks(archive, "content.xml", monitor):
        parser.Parse(block)
