"""A copy of an XLSX workbook with some cells set or a sheet added, and all else as it was.

Libraries that load a workbook and save it again lose its shapes and rewrite its charts.
"""

import math
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from string import digits
from typing import BinaryIO
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.io.reading.decoding.sheet_survey import related, sheet_part
from fuzzy_workbench.io.writing.sheet_files import EXCEL_COLUMNS, EXCEL_ROWS, Row, sheet_names

# Row -> column -> value. Both count from 0, at A1.
Cells = Mapping[int, Mapping[int, str | float]]

_TYPES = "[Content_Types].xml"
_WITH_MACROS = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# What XML cannot hold is written as _x001B_, so text of that form needs its own escape.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPANS = re.compile(r'\sspans="[^"]*"')
_ATTRIBUTES = {x: re.compile(rf"""\s{x}=["']([^"']*)""") for x in ("r", "s", "ref", "min", "max")}
_letters_of = cache(xl_col_to_name)


class WorkbookCopy:
    def __init__(self, archive: ZipFile, sheet: str) -> None:
        self._archive, self._book = archive, related(archive, "")["officeDocument"]
        self._part = sheet_part(archive, self._book, sheet)
        self._sheets = ElementTree.fromstring(archive.read(self._book)).findall(".//{*}sheet")
        self._number = [each.get("name") for each in self._sheets].index(sheet)
        self._changed: dict[str, str] = {}
        xml = self._read(self._part)
        start = re.search(r"<(\w+:|)sheetData\b[^>]*>", xml)
        assert start is not None
        self._prefix, end = start[1], xml.rindex(f"</{start[1]}sheetData")
        self._head, self._body, self._tail = xml[: start.end()], xml[start.end() : end], xml[end:]
        self._row, self._cell, self._column = map(self._pattern, ("row", "c", "col"))
        self.has_macros = ".macroEnabled.main" in self._read(_TYPES)
        # The parts for ranges that are formatted as tables, which list their headers again.
        ids = re.findall(r'tablePart [^>]*id="(.*?)"', self._tail)
        self.tables = [related(archive, self._part)[each] for each in ids]

    @cached_property
    def fixed(self) -> set[tuple[int, int]]:
        """The cells that cannot take a value: those with a formula, and merged ones."""
        cells, formula = set(), f"<{self._prefix}f"
        blocks = re.findall(r'mergeCell ref="([\w:]+)"', self._tail)
        for row, _, inside in self._rows() if formula in self._body else ():
            if formula in inside:
                cells |= {(row, at) for at, cell in self._cells(inside).items() if formula in cell}
                arrays = re.findall(formula + r'[^>]* t="(?:array|dataTable)"[^>]*', inside)
                blocks += [_attribute(each, "ref") for each in arrays]
        for corners in (block.split(":") for block in blocks):
            (top, left), (bottom, right) = map(xl_cell_to_rowcol, (corners[0], corners[-1]))
            cells |= {(y, x) for y in range(top, bottom + 1) for x in range(left, right + 1)}
        return cells

    def extend_filters(self, inside: int, added: range, header: int, names: Sequence[str]) -> bool:
        """Widen the filter or table that runs from column `inside` up to the new columns.

        Sorting it would otherwise leave them behind. Returns False if there are only others.
        It must come before `set_cells`, which finishes the sheet.
        """
        edge, last = xl_col_to_name(added.start - 1), xl_col_to_name(added[-1])
        span = re.compile(rf'((?:table|autoFilter|sortState)\b[^>]* ref="(\w+):){edge}(?=\d)')

        def top_of(xml: str) -> int | None:
            found = span.search(xml)
            top, left = xl_cell_to_rowcol(found[2]) if found else (None, 0)
            return top if left <= inside else None

        for part in self.tables:
            xml = self._read(part)
            if top_of(xml) == header and (longer := _with_table_columns(xml, names)):
                self._changed[part] = span.sub(rf"\g<1>{last}", longer)
                return True
        if top_of(self._tail) is None:
            return not (self.tables or "autoFilter " in self._tail)
        self._tail = span.sub(rf"\g<1>{last}", self._tail)
        named = rf'definedName (?=[^>]*_FilterDatabase)(?=[^>]*localSheetId="{self._number}")'
        self._edit(self._book, rf"({named}[^<]*:\$){edge}(?=\$)", rf"\g<1>{last}")
        return True

    def set_cells(self, cells: Cells, added: range, header: int, monitor: Monitor) -> None:
        """added: the new columns. In the row `header` they look like the column before them."""
        _check_room(max(cells) + 1, added.stop)
        rows = "".join(self._new_rows(cells, added, header, monitor))
        self._changed[self._part] = self._new_head(added, max(cells)) + rows + self._tail
        if any(min(row) < added.start for row in cells.values()):
            # The values that formulas last had may rest on the corrected cells.
            self._edit(self._book, r' fullCalcOnLoad="\w*"', "")
            self._edit(self._book, r"<(?:\w+:)?calcPr\b", r'\g<0> fullCalcOnLoad="1"')

    def add_sheet(self, title: str, rows: Iterable[Row], monitor: Monitor) -> str:
        """After the others. Returns the name that it got."""
        lines = []
        for row, values in enumerate(rows):
            monitor.report(0.5, "Writing the sheet")
            _check_room(row + 1, len(values))
            cells = (self._new_cell(row, at, value, "") for at, value in enumerate(values))
            lines.append(self._element("row", f' r="{row + 1}"', "".join(cells)))
        name = sheet_names([*(each.attrib["name"] for each in self._sheets), title])[-1]
        number = 1 + max(int(each.attrib["sheetId"]) for each in self._sheets)
        folder, book = posixpath.split(self._book)
        part, key = posixpath.join(folder, f"worksheets/added{number}.xml"), f"added{number}"
        root = re.findall(r"<[\w:]*worksheet\b[^>]*>", self._head)[0]
        root = re.sub(r' \w+:uid="[^"]*"', "", root)
        body = self._element("sheetData", "", "".join(lines))
        self._changed[part] = f"{root}{body}</{self._prefix}worksheet>"
        # Strict workbooks have another namespace for their links.
        space = next(each[1:-3] for each in self._sheets[0].attrib if each.endswith("}id"))
        entry = f'name="{name}" sheetId="{number}" xmlns:r="{space}" r:id="{key}"'
        self._append(self._book, "sheets", f"sheet {entry}")
        link = f'Relationship Id="{key}" Type="{space}/worksheet" Target="/{part}"'
        self._append(posixpath.join(folder, f"_rels/{book}.rels"), "Relationships", link)
        kind = f'Override PartName="/{part}" ContentType="{_SPREADSHEET}.worksheet+xml"'
        self._append(_TYPES, "Types", kind)
        return name

    def save(self, file: BinaryIO, with_macros: bool) -> None:
        names = list(dict.fromkeys([*self._archive.namelist(), *self._changed]))
        # Excel refuses a file whose content type, such as a template's, does not fit its suffix.
        kind = _WITH_MACROS if with_macros else f"{_SPREADSHEET}.sheet.main+xml"
        self._edit(_TYPES, r"application/[\w.-]+\.main\+xml", kind)
        if self.has_macros and not with_macros:
            names = [name for name in names if "vbaProject" not in name]
            for name in names:
                if name.endswith((".rels", _TYPES)):
                    self._edit(name, r"<[^>]*vbaProject[^>]*/>", "")
        with ZipFile(file, "w", ZIP_DEFLATED) as out:
            for name in names:
                out.writestr(name, self._changed.get(name) or self._archive.read(name))

    def _read(self, part: str) -> str:
        return self._changed.get(part) or self._archive.read(part).decode()

    def _edit(self, part: str, pattern: str, new: str) -> None:
        self._changed[part] = re.sub(pattern, new, self._read(part))

    def _append(self, part: str, parent: str, element: str) -> None:
        self._edit(part, rf"</(\w+:|){parent}>", rf"<\g<1>{element}/>\g<0>")

    def _pattern(self, name: str) -> re.Pattern[str]:
        """Finds each such element, with its attributes and its content."""
        tag = self._prefix + name
        return re.compile(rf"<{tag}\b([^>]*?)(?:/>|>(.*?)</{tag}>)", re.S)

    def _element(self, name: str, attributes: str, content: str = "") -> str:
        return f"<{self._prefix}{name}{attributes}>{content}</{self._prefix}{name}>"

    def _rows(self) -> Iterator[tuple[int, str, str]]:
        """A row or a cell that does not give its place follows the one before it."""
        row = -1
        for found in self._row.finditer(self._body):
            row = int(_attribute(found[1], "r") or row + 2) - 1
            yield row, found[1], found[2] or ""

    def _cells(self, row: str) -> dict[int, str]:
        cells, column = {}, -1
        for found in self._cell.finditer(row):
            place = _attribute(found[1], "r")
            column = _column_at(place.rstrip(digits)) if place else column + 1
            cells[column] = found[0]
        return cells

    def _new_rows(self, cells: Cells, added: range, header: int, monitor: Monitor) -> Iterator[str]:
        rows = {row: (f' r="{row + 1}"', "") for row in cells}
        rows |= {row: (attributes, inside) for row, attributes, inside in self._rows()}
        for done, row in enumerate(sorted(rows)):
            if done % 500 == 0:
                monitor.report(done / len(rows), "Writing the sheet")
            attributes, inside = rows[row]
            if row in cells:
                # Most rows only get cells after their last, and the others then need no reading.
                start = max(0, inside.rfind(f'<{self._prefix}c r="'))
                own = self._cells(inside[start:])
                if row == header or min(cells[row]) < min(own, default=0):
                    start, own = 0, self._cells(inside)
                for column, value in cells[row].items():
                    # A new column's numbers must not take on a format such as that of a date.
                    like = column if column not in added else added.start - 1
                    model = own.get(like, "") if column not in added or row == header else ""
                    style = model and _attribute(model.partition(">")[0], "s")
                    own[column] = self._new_cell(row, column, value, style)
                inside = inside[:start] + "".join([own[column] for column in sorted(own)])
                attributes = _SPANS.sub("", attributes)
            yield self._element("row", attributes, inside)

    def _new_cell(self, row: int, column: int, value: str | float, style: str) -> str:
        attributes = f' r="{_letters_of(column)}{row + 1}"' + (f' s="{style}"' if style else "")
        if not isinstance(value, str) and math.isfinite(value):
            return self._element("c", attributes, self._element("v", "", number_text(value)))
        if not (text := value if isinstance(value, str) else number_text(value)):
            return self._element("c", attributes)
        text = escape(_ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
        string = self._element("is", "", self._element("t", ' xml:space="preserve"', text))
        return self._element("c", f'{attributes} t="inlineStr"', string)

    def _new_head(self, added: range, last_row: int) -> str:
        """With the sheet's new extent, and the new columns wide enough and not hidden."""

        def extent(found: re.Match[str]) -> str:
            row, column = xl_cell_to_rowcol(found[2])
            return f"{found[1]}{xl_col_to_name(max(column, added[-1]))}{max(row, last_row) + 1}"

        head = re.sub(r'(dimension ref="\w+:)(\w+)', extent, self._head)
        spans = [(added.start + 1, added.stop, ' width="14" customWidth="1"')]
        for attributes, _ in self._column.findall(head):
            low, high = (int(_attribute(attributes, name)) for name in ("min", "max"))
            rest = re.sub(r"""\s(min|max)=["']\d+["']""", "", attributes)
            spans += [(low, min(high, added.start), rest), (max(low, added.stop + 1), high, rest)]
        columns = "".join(
            self._element("col", f' min="{low}" max="{high}"{rest}')
            for low, high, rest in sorted(spans)
            if low <= high
        )
        before, tag, after = self._pattern("cols").sub("", head).rpartition("<")
        return before + self._element("cols", "", columns) + tag + after


@cache
def _column_at(letters: str) -> int:
    return int(xl_cell_to_rowcol(f"{letters}1")[1])


def _check_room(rows: int, columns: int) -> None:
    if rows > EXCEL_ROWS or columns > EXCEL_COLUMNS:
        raise InputError("The sheet has no room for the results. Save it as CSV.")


def _with_table_columns(xml: str, names: Sequence[str]) -> str:
    """A table's part with more columns; "" if Excel would then take it for damaged."""
    own = [each.attrib for each in ElementTree.fromstring(xml).iterfind(".//{*}tableColumn")]
    every = [*(each["name"] for each in own), *names]
    are_fit = all(name.isprintable() and 0 < len(name) < 256 for name in names)
    are_distinct = len({name.casefold() for name in every}) == len(every)
    if not (are_fit and are_distinct) or re.search(' (tableType|headerRowCount="0")', xml):
        return ""
    before, tag, prefix, after = re.split(r"(</(\w+:|)tableColumns>)", xml)
    for number, name in enumerate(names, 1 + max(int(each["id"]) for each in own)):
        before += f'<{prefix}tableColumn id="{number}" name={quoteattr(name)}/>'
    return re.sub(r'(tableColumns count=")\d+', rf"\g<1>{len(every)}", before) + tag + after


def _attribute(attributes: str, name: str) -> str:
    found = _ATTRIBUTES[name].search(attributes)
    return found[1] if found else ""
