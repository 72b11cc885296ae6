"""How a workbook's author set rows apart: in bold, by an indent, or by formulas over other rows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree import ElementTree

_CELL = re.compile(r'<c r="[A-Z]+(\d+)"([^>/]*)>(?:<f([^>]*?)(?:/>|>([^<]*)</f>)|<[vi])')
_STYLE, _SHARED = re.compile(r' s="(\d+)"'), re.compile(r' si="(\d+)"')
_REFERENCE = re.compile(
    r"(?<![\w.])\$?[A-Z]{1,3}\$?(\d{1,7})(?::\$?[A-Z]{1,3}\$?(\d{1,7}))?(?![\w(])"
)
# A file has these names in English, whatever language its author saw.
_STATISTIC = re.compile(
    r"\b(SUM\w*|SUBTOTAL|AGGREGATE|AVE\w+|\w*MEAN|MEDIAN|MODE|M(IN|AX)A?|LARGE|SMALL|STDEV\w*|VAR\w?"
    r"|COUNT\w*|QUARTILE|PERCENTILE|SKEW|KURT)(\.\w+)?\("
)
_ADDITION = re.compile(r"\+?\$?[A-Z]+\$?\d+(\+\$?[A-Z]+\$?\d+)+")
# What is left of a total, such as "Others", is a part like any other.
_REMAINDER = re.compile(r"- *\(? *SUM")


class CellStyle(NamedTuple):
    is_bold: bool = False
    indent: int = 0


@dataclass
class RowStyles:
    """By row, from 0: how many cells are bold, how far the text is indented, and how many cells
    are statistics of other rows."""

    bold: Counter[int] = field(default_factory=Counter)
    indents: Counter[int] = field(default_factory=Counter)
    statistics: Counter[int] = field(default_factory=Counter)

    def add(self, row: int, style: CellStyle, is_text: bool) -> None:
        if style.is_bold:
            self.bold[row] += 1
        if style.indent and is_text:
            self.indents[row] += style.indent


def is_statistic_of_other_rows(formula: str, row: int) -> bool:
    """Such as SUM(B2:B9) or B2+B5 in row 10, counted from 1."""
    if "!" in formula or _REMAINDER.search(formula):
        return False
    if not (_STATISTIC.search(formula) or _ADDITION.fullmatch(formula)):
        return False
    spans = [(int(top), int(bottom or top)) for top, bottom in _REFERENCE.findall(formula)]
    rows = {end for span in spans for end in span}
    # The mean of the two rows around it fills a gap in a series.
    fills_a_gap = rows == {row - 1, row + 1}
    return len(rows) > 1 and not (fills_a_gap or any(a <= row <= b for a, b in spans))


def xlsx_row_styles(sheet: str, styles: bytes) -> RowStyles:
    """From the XML of those two parts."""
    found, known, shared = RowStyles(), _xlsx_styles(styles), dict[str, bool]()
    if not known and "<f" not in sheet:
        return found
    for number, attributes, sharing, formula in _CELL.findall(sheet):
        row = int(number) - 1
        if known and (style := _STYLE.search(attributes)) and style[1] in known:
            found.add(row, known[style[1]], ' t="s' in attributes or "inlineStr" in attributes)
        is_statistic = bool(formula) and is_statistic_of_other_rows(formula, row + 1)
        # A formula that was filled across is written in its first cell alone.
        if sharing and (key := _SHARED.search(sharing)):
            is_statistic = shared.setdefault(key[1], is_statistic)
        if is_statistic:
            found.statistics[row] += 1
    return found


def _xlsx_styles(styles: bytes) -> dict[str, CellStyle]:
    """Those that are bold or indented, by their number."""
    try:
        tree = ElementTree.fromstring(styles)
    except (ElementTree.ParseError, LookupError, ValueError):  # calamine is more lenient
        return {}
    bold_fonts = {
        str(number)
        for number, font in enumerate(tree.iterfind("{*}fonts/{*}font"))
        if any(mark.get("val") not in ("0", "false") for mark in font.iterfind("{*}b"))
    }
    found = {}
    for number, each in enumerate(tree.iterfind("{*}cellXfs/{*}xf")):
        left = each.find("{*}alignment[@horizontal='left']")
        indent = "" if left is None else left.get("indent", "")
        style = CellStyle(
            each.get("fontId") in bold_fonts, int(indent) if indent.isdecimal() else 0
        )
        if any(style):
            found[str(number)] = style
    return found


def xls_row_styles(book: Any, page: Any) -> RowStyles:
    """From xlrd, which tells nothing of formulas."""
    bold_fonts = {number for number, font in enumerate(book.font_list) if font.weight > 500}
    known = [
        CellStyle(
            each.font_index in bold_fonts,
            each.alignment.indent_level if each.alignment.hor_align == 1 else 0,  # 1 is left
        )
        for each in book.xf_list
    ]
    found = RowStyles()
    for row in range(page.nrows):
        for cell in page.row(row):
            if cell.value != "" and cell.xf_index < len(known):
                found.add(row, known[cell.xf_index], isinstance(cell.value, str))
    return found
