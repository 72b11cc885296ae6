"""Weka's ARFF, and KEEL's dialect of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.declarations import Declared

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I)
_CELL = re.compile(rf"\s*({_QUOTED}|\[[^\]]*\]|[^,]*?)\s*(?:,|(%.*)?\Z)")
_ENTRY = re.compile(rf"(\d+)\s+({_QUOTED}|[^,}}]*)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(start: str) -> bool:
    """`start`: the first lines, which a long description may fill."""
    return bool(
        re.match(r"(?:\s*+%.*+)*+\s*@(relation|attribute)\s|(\s*+%.*+){50,}+\s*\Z", start, re.I)
    )


def arff_rows(text: Iterable[str]) -> tuple[Iterator[list[str]], tuple[Declared, ...]]:
    """The header and the rows, and the declared types and class."""
    lines = (line for line in map(str.strip, text) if line and line[0] != "%")
    columns, zeros, lists = [], [], {}
    for line in lines:
        keyword, rest = [*line.split(None, 1), ""][:2]
        if keyword.lower() == "@data":
            break
        if match := _ATTRIBUTE.match(line):
            name, declared = _unquoted(match[1]), match[2].lower()
            if declared.startswith("relational"):
                raise InputError(f"The ARFF attribute {one_line(name)} holds tables of its own.")
            nominal = declared.startswith("{")
            columns.append(Declared(name, nominal=nominal, meta=declared.startswith("string")))
            zeros.append(_cells(match[2][1:].rpartition("}")[0])[0] if nominal else "0")
        else:
            lists[keyword.lower().rstrip("s")] = _cells(rest)
    header = [column.header for column in columns]
    # Weka takes the last attribute for the class, unless one is called so.
    called = [name for name in header if name.lower() == "class"]
    outputs = lists.get("@output") or called or [c.header for c in columns[-1:] if c.nominal]
    for at, column in enumerate(columns):
        if column.header in outputs:
            is_label = column.header == outputs[0] and (column.nominal or called)
            columns[at] = replace(column, role="label" if is_label else "skip")
        elif column.header not in lists.get("@input", header):
            columns[at] = replace(column, meta=True)
    return chain([header], (_row(line, zeros) for line in lines)), tuple(columns)


def _row(line: str, zeros: list[str]) -> list[str]:
    if line[0] != "{":
        # A last cell in braces is the row's weight.
        return _cells(re.sub(r",\s*\{[\d.]+\}$", "", line), len(zeros))
    row = list(zeros)
    for place, cell in _ENTRY.findall(line.partition("}")[0]):
        if int(place) >= len(row):
            raise InputError(f"A sparse row names attribute {place}, which is not declared.")
        row[int(place)] = _unquoted(cell.strip())
    return row


def _cells(line: str, count: int = 1) -> list[str]:
    if count > 1 and "," not in line:
        return [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|\S+", line)]
    if not re.search(r"""['"\[%<]""", line):
        return [cell.strip() for cell in line.split(",")]
    cells = []
    for match in _CELL.finditer(line):
        cells.append("" if match[1] == "<null>" else _unquoted(match[1]))
        if match[2] or not match[0].endswith(","):
            break
    return cells


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text[1:-1])
