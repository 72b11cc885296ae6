"""A table as text to paste: LaTeX, Markdown or HTML."""

import math
import re
from functools import partial
from html import escape
from typing import NamedTuple

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.io.writing.formatted_table import (
    FormattedTable,
    format_table,
    padded,
    shape_of,
)
from fuzzy_workbench.io.writing.latex import MOST_COLUMNS, latex_tabular


class Markup(NamedTuple):
    title: str
    most_rows: int
    most_columns: int
    most_cells: int


# TeX cannot measure a table much longer than 1,000 rows.
MARKUPS = {
    "latex": Markup("LaTeX", 1000, MOST_COLUMNS, 20_000),
    "markdown": Markup("Markdown", 5000, 200, 50_000),
    "word": Markup("Word", 50_000, 200, 200_000),
    "cells": Markup("spreadsheet cells", 1_000_000, 16_384, 1_000_000),
}
_MOST_PASTED = 100_000
# Brackets are left alone unless they would make a link, since \[ opens a formula in notebooks.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_|~$&]|<(?![\d.]+,| )|(?<=\])\(|(?<=\[)\^")


def checked_shape(source: Table | Listing, markup: str) -> tuple[int, int]:
    limits, (rows, columns) = MARKUPS[markup], shape_of(source)
    for count, limit, noun in (
        (rows, limits.most_rows, "row"),
        (columns, limits.most_columns, "column"),
        (rows * columns, limits.most_cells, "cell"),
    ):
        if count > limit:
            raise InputError(
                f"The table has {count_of(count, noun)}; the limit for {limits.title} is "
                f"{limit:,}. Save it as a CSV or Excel file instead."
            )
    return rows, columns


def marked_up(source: Table | Listing, markup: str) -> str:
    """`markup` is "latex" or "markdown"."""
    checked_shape(source, markup)
    if markup == "latex":
        return "% Needs \\usepackage{booktabs}\n" + latex_tabular(format_table(source))
    return _markdown(format_table(source))


def html_table(listing: Listing, mark: str = ".") -> str:
    """For the clipboard; "" if it is too large for a document. mark: the decimal mark.

    A document shows the rounded text. Excel and LibreOffice read every digit, or that a cell is
    text, from attributes of their own.
    """
    rows, columns = shape_of(listing)
    if rows * columns > _MOST_PASTED:
        return ""
    shown = format_table(listing)

    def cell(tag: str, text: str, value: object, is_numeric: bool) -> str:
        if type(value) in (int, float) and math.isfinite(value):  # type: ignore[arg-type]
            # Writer shows the value in this format, and Calc ignores one that has none.
            form = "0.000E+00" if "e" in text else re.sub(r"\d", "0", re.sub(r"^-?\d+", "0", text))
            known = f'x:num="{value!r}" sdval="{value!r}" sdnum="1033;1033;{form}"'
            text = text.replace(".", mark)
        else:
            known = """x:str sdnum="1033;0;@" style='mso-number-format:"\\@"'"""
        side = "right" if is_numeric else "left"
        return f'<{tag} align="{side}" {known}>{escape(one_line(text, len(text)))}</{tag}>'

    values = zip(*(column.tolist() for column in listing.columns), strict=True)
    lines = [map(partial(cell, "th"), shown.header, shown.header, shown.numeric)]
    lines += [
        map(partial(cell, "td"), *both, shown.numeric)
        for both in zip(shown.rows, values, strict=True)
    ]
    body = "\n".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return (
        '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head>'
        '<body><table border="1" cellspacing="0" cellpadding="4" style="border-collapse:collapse">'
        f"{body}</table></body></html>"
    )


def _markdown(table: FormattedTable) -> str:
    rows = [[_markdown_text(cell) for cell in row] for row in (table.header, *table.rows)]
    header, *body = padded(rows, table.numeric)
    rule = [
        "-" * (len(name) - 1) + (":" if numeric else "-")
        for name, numeric in zip(header, table.numeric, strict=True)
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *body))


def _markdown_text(text: str) -> str:
    lines = (one_line(line, len(line)) for line in text.splitlines())
    return "<br>".join(_MARKDOWN_SIGNS.sub(r"\\\g<0>", line) for line in lines)
