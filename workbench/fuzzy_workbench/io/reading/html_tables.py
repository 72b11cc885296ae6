"""A web page's table, which many programs save under the name .xls."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.grid import check_extent


def is_markup(start: str) -> bool:
    return bool(
        re.match(
            r"\s*<(\?xml|!doctype|!--|(html|head|meta|body|table|div|style)[\s>])", start, re.I
        )
    )


def html_rows(lines: Iterable[str]) -> list[list[str]]:
    """The rows of the largest table."""
    parser = _Tables()
    for line in lines:
        if "urn:schemas-microsoft-com:office:spreadsheet" in line and "<html" not in line:
            raise InputError("This is an XML Spreadsheet 2003 file. Save it as XLSX or CSV.")
        parser.feed(line)
    rows = max(parser.tables, key=lambda table: sum(map(len, table)), default=[])
    if not any(rows):
        raise InputError("The file is HTML or XML, and holds no table.")
    return [[" ".join("".join(cell).split()) for cell in row] for row in rows]


class _Tables(HTMLParser):
    """A cell is a list of its pieces of text. One that spans rows stands in each of them."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[list[str]]]] = []
        self._open: list[list[list[list[str]]]] = []
        self._cell: list[str] = []
        self._spanning: dict[int, tuple[int, list[str]]] = {}  # by column: its last row, and it

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self._open.append(self.tables[-1])
            self._spanning = {}
        elif tag in ("br", "p"):
            self._cell.append(" ")
        elif self._open and tag in ("tr", "td", "th"):
            rows = self._open[-1]
            if tag == "tr" or not rows:
                rows.append([])
                self._continue_spans()
            if tag != "tr":
                spans = {name: int(n) for name, n in attrs if n and n.isdecimal() and len(n) < 5}
                self._cell = []
                last = len(rows) - 1 + spans.get("rowspan", 1)
                for cell in (self._cell, *([] for _ in range(1, spans.get("colspan", 1)))):
                    self._spanning[len(rows[-1])] = last, cell
                    rows[-1].append(cell)
                self._continue_spans()
                check_extent(len(rows), len(rows[-1]))

    def _continue_spans(self) -> None:
        rows = self._open[-1]
        while (span := self._spanning.get(len(rows[-1]))) and span[0] >= len(rows):
            rows[-1].append(span[1])

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "table"):
            self._cell = []
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._cell.append(data)
