"""A text file as a grid."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.decoding.arff import arff_rows, is_arff
from fuzzy_workbench.io.reading.decoding.declarations import RECORD_LINE, Declared, read_record
from fuzzy_workbench.io.reading.decoding.grid import (
    MAX_CELLS,
    MAX_ROWS,
    Grid,
    blocks_of,
    check_extent,
    chunks,
    gather,
)
from fuzzy_workbench.io.reading.decoding.html_tables import html_rows, is_markup
from fuzzy_workbench.io.reading.decoding.latex import MATH_MATRIX, matrix_rows
from fuzzy_workbench.io.reading.decoding.printed_sets import are_sets, set_rows
from fuzzy_workbench.io.reading.decoding.quoted_lines import are_quoted_whole, unquoted
from fuzzy_workbench.io.reading.decoding.separators import (
    SEPARATORS,
    guess_separator,
    split_blocks,
    split_rows,
)
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.io.reading.plan import Remark


def text_grid(data: bytes, options: ReadOptions, limit: int | None, monitor: Monitor) -> Grid:
    encoding, remarks = options.encoding or _encoding_of(data), []
    if not (options.encoding or encoding.startswith("utf") or data.isascii()):
        remarks.append(Remark("encoding", (encoding,), (Remedy("encoding"),)))
    data, declared, found = _without_record(data)
    raw = io.BytesIO(data)
    try:
        stream = io.TextIOWrapper(raw, encoding, newline="")
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    try:
        head = list(islice(stream, 20)) or [""]
        # Twenty lines of a wide table say as much as 200 of a narrow one.
        head += islice(stream, 180 if sum(map(len, head)) < 20_000 else 0)
        head[0] = head[0].removeprefix("\ufeff")
        rest: Iterator[str] = stream
        if is_quoted := not declared and are_quoted_whole(head):
            remarks.append(Remark("quoted lines"))
            head, rest = [*map(unquoted, head)], map(unquoted, stream)
        start, lines = "".join(head), chain(head, rest)
        separator = options.separator or found.get("separator")
        rows: Iterator[list[str]]
        blocks = None
        if not separator and is_arff(start):
            (rows, declared), found = arff_rows(lines, remarks), {"header_row": 1, "header_rows": 1}
        elif not separator and is_markup(start):
            rows = iter(html_rows(lines, options.sheet, remarks))
            found = {"sheet": options.sheet}
        elif not separator and MATH_MATRIX.search(start):
            rows = iter(matrix_rows("".join(lines)))
        elif not separator and are_sets(start):
            rows, found = iter(set_rows("".join(lines))), {"header_row": 1, "header_rows": 1}
        else:
            found["separator"] = separator = separator or guess_separator(head)
            if limit is None:
                _check_length(data, head, separator)
                body = io.StringIO("".join(rest)) if is_quoted else stream
                blocks = split_blocks(head, body, separator, by_hand=not declared)
            rows = split_rows(lines, head, separator, by_hand=not declared)
        cells, lengths = gather(
            blocks or blocks_of(islice(rows, limit)),
            lambda _: monitor.report(raw.tell() / max(1, len(data)), "Reading rows"),
        )
    except UnicodeError:
        raise InputError(f"The file is not {encoding} text.", [Remedy("encoding")]) from None
    except csv.Error:
        raise InputError("A quotation mark in the file is opened and never closed.") from None
    return Grid(cells, found | {"encoding": encoding}, tuple(remarks), lengths, declared=declared)


def _encoding_of(data: bytes) -> str:
    if len(data) < 1_000_000 and re.fullmatch(rb'[-\w\t\r\n ,.;"()\[\]]+', data):
        return "cp1252"  # what chardet says of plain ASCII, once its models have loaded
    import chardet

    # Lines of digits say nothing of the language, and would drown the header and the accents.
    lines = enumerate(io.BytesIO(data))
    telling = (line for at, line in lines if not (at and line.isascii()) or 0 in line)
    encoding = chardet.detect(
        data if data.isascii() else b"".join(telling),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError("The file is not a workbook, nor text.", [Remedy("encoding")])
    return encoding


def _without_record(data: bytes) -> tuple[bytes, tuple[Declared, ...], dict[str, Any]]:
    """An exported table may end with a line that says how to read it."""
    if (start := data.rfind(f'\n"{RECORD_LINE}'.encode())) >= 0:
        line, _, rest = data[start + 1 :].partition(b"\n")
        with suppress(ValueError, TypeError, KeyError):
            cell, _, after = line.decode().rpartition('"')
            declared, found = read_record(
                json.loads(cell[len(RECORD_LINE) + 1 :].replace('""', '"'))
            )
            found["separator"] = {sign: name for name, sign in SEPARATORS.items()}[after[:1]]
            return data[: start + 1] + rest, declared, found
    return data, (), {}


def _check_length(data: bytes, head: list[str], separator: str) -> None:
    """Refuse a file that is far too long before splitting it into cells."""
    is_short = len(data) < min(MAX_CELLS, MAX_ROWS * min(map(len, head[-20:])) // 2)
    if not is_short and all(line.count('"') % 2 == 0 and line.strip() for line in head[-20:]):
        lines = 1 + sum(data.count(b"\n", part.start, part.stop) for part in chunks(len(data)))
        check_extent(lines, min(map(len, split_rows(head[-2:], head, separator)), default=1))
