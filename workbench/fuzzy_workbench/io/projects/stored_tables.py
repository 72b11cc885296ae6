"""Tables as the members of a project: raw numbers, and lists in lines of JSON."""

import json
import math
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.columns import ATTRIBUTE_ROLES, Column, FileColumn, Role
from fuzzy_algorithms.data.conversion_steps import ConversionStep
from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.repairs import REPAIRS
from fuzzy_algorithms.data.table import Table, check_size
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.projects.plain_data import require
from fuzzy_workbench.io.reading.plan import Plan

Opener = Callable[[str], AbstractContextManager[IO[bytes]]]

MAX_JSON_BYTES = 2**26
_LINE_ITEMS = 5000
_BLOCK_NUMBERS = 2**18


@dataclass(frozen=True)
class StoredColumn:
    """The fields of `Column`, but `cells` and `words` name members."""

    id: int
    name: str
    role: str
    cells: str | None = None
    words: str | None = None
    date_order: str = ""
    missing: tuple[float, ...] = ()
    sources: tuple[FileColumn, ...] = ()
    substitutes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class StoredTable:
    """The fields from `values` to `lines` name members; None where there is nothing.

    typos, repairs: list [row, attribute, text], and [row, attribute, one of `REPAIRS`].
    true_centers: clusters × attributes × parts.
    lines: each row's row in the file that has `file_digest`, from 0; -1 for one added later.
    """

    kind: str
    shape: tuple[int, int, int]
    columns: tuple[StoredColumn, ...]
    left_out_attributes: tuple[int, ...]
    values: str
    typos: str | None
    repairs: str | None
    left_out_rows: str | None
    true_centers: str | None
    row_ids: str | None = None  # None if they count from 0
    lines: str | None = None
    file_digest: str = ""
    made_by: tuple[ConversionStep, ...] = ()
    label_is_given: bool = False
    plan: Plan | None = None


def members_of(tables: Iterable[StoredTable]) -> set[str]:
    names = set[str | None]()
    for each in tables:
        names |= {each.values, each.typos, each.repairs, each.row_ids, each.lines}
        names |= {each.left_out_rows, each.true_centers}
        names |= {name for column in each.columns for name in (column.cells, column.words)}
    return {name for name in names if name is not None}


class TableWriter:
    """Writes each array or list once, however many tables hold it."""

    def __init__(self, create: Opener) -> None:
        self._create = create
        # By `id(content)`. The content is held, so that Python cannot reuse that id.
        self._written: dict[int, tuple[object, str]] = {}
        self._used: set[int] = set()
        self._sizes: dict[str, int] = {}

    def write(self, table: Table, monitor: Monitor) -> StoredTable:
        def numbers(array: Floats | Ints) -> str:
            blocks = _blocks(array, monitor.part(0, 0.5))
            return self._member(array, f".{array.dtype.kind}64", blocks)

        def listed(content: Any, items: Iterable[Any] | None = None) -> str:
            lines = _lines(content if items is None else items, len(content), monitor.part(0.5, 1))
            return self._member(content, ".jsonl", lines)

        def repairs(marks: NDArray[np.uint8]) -> str:
            cells = np.argwhere(marks)
            items = ([int(row), int(at), REPAIRS[marks[row, at]]] for row, at in cells)
            return self._member(marks, ".jsonl", _lines(items, len(cells), monitor.part(0.5, 1)))

        def stored(column: Column) -> StoredColumn:
            cells = None if column.cells is None else listed(column.cells)
            words = listed(column.words) if column.words else None
            return replace(StoredColumn(**vars(column)), cells=cells, words=words)

        typos = ([int(row), int(column), text] for (row, column), text in table.typos.items())
        rows = table.left_out_rows
        ids_count_up = (table.row_ids == np.arange(len(table))).all()
        return StoredTable(
            kind=table.kind,
            shape=(len(table), len(table.attributes), table.parts),
            columns=tuple(map(stored, table.columns)),
            left_out_attributes=tuple(sorted(table.left_out_attributes)),
            values=numbers(table.values),
            typos=listed(table.typos, typos) if table.typos else None,
            repairs=None if table.repairs is None else repairs(table.repairs),
            left_out_rows=listed(rows, map(int, rows)) if rows else None,
            true_centers=None if table.true_centers is None else numbers(table.true_centers),
            row_ids=None if ids_count_up else numbers(table.row_ids),
            lines=None if table.lines is None else numbers(table.lines),
            file_digest=table.file_digest,
            made_by=table.made_by,
            label_is_given=table.label_is_given,
            plan=table.plan,
        )

    def size_of(self, tables: Iterable[StoredTable]) -> int:
        return sum(self._sizes[name] for name in members_of(tables))

    def members_in_use(self) -> set[str]:
        """The members that were needed since the last call. The others are forgotten."""
        self._written = {key: self._written[key] for key in self._used}
        self._used = set()
        return {name for _, name in self._written.values()}

    def _member(self, content: object, suffix: str, pieces: Iterator[bytes]) -> str:
        if id(content) not in self._written:
            name = secrets.token_hex(8) + suffix
            with self._create(name) as file:
                self._sizes[name] = sum(file.write(piece) for piece in pieces)
            self._written[id(content)] = content, name
        self._used.add(id(content))
        return self._written[id(content)][1]


def _blocks(array: Floats | Ints, monitor: Monitor) -> Iterator[bytes]:
    flat = array.reshape(-1)
    for start in range(0, len(flat), _BLOCK_NUMBERS):
        monitor.report(start / len(flat))
        yield flat[start : start + _BLOCK_NUMBERS].astype(f"<{array.dtype.kind}8").tobytes()


def _lines(items: Iterable[Any], count: int, monitor: Monitor) -> Iterator[bytes]:
    rest = iter(items)
    for start in range(0, count, _LINE_ITEMS):
        monitor.report(start / count)
        yield from _short_lines(list(islice(rest, _LINE_ITEMS)))


def _short_lines(items: list[Any]) -> Iterator[bytes]:
    line = json.dumps(items, separators=(",", ":")).encode() + b"\n"
    if len(line) <= MAX_JSON_BYTES:
        yield line
    elif len(items) == 1:
        raise InputError(
            f"A name or cell takes more than {MAX_JSON_BYTES / 1e6:.0f} MB; shorten it."
        )
    else:
        yield from _short_lines(items[: len(items) // 2])
        yield from _short_lines(items[len(items) // 2 :])


class TableReader:
    """`sizes` has the bytes in each member. Tables that name one member share its content."""

    def __init__(self, sizes: Mapping[str, int], open_member: Opener, monitor: Monitor) -> None:
        self._sizes, self._open, self._monitor = sizes, open_member, monitor
        self._arrays: dict[tuple[object, ...], Any] = {}
        self._total, self._done = max(1, sum(sizes.values())), 0

    def read(self, stored: StoredTable) -> Table:
        rows, columns, parts = stored.shape
        require(min(rows, columns, parts - 1) >= 0, "a table has a negative size")
        check_size(rows, columns, parts)
        check_size(1, 1, parts)
        values = self._numbers(stored.values, stored.shape)
        typos = dict(self._cells(stored.typos, rows, columns))
        repairs = np.zeros((rows, columns), np.uint8)
        fault_of = {word: fault for fault, word in REPAIRS.items()}
        for cell, word in self._cells(stored.repairs, rows, columns):
            require(word in fault_of, "a repair is of no known kind")
            repairs[cell] = fault_of[word]
        left_out = frozenset(self._items(stored.left_out_rows, int))
        inside = _are_indices(left_out, rows) and _are_indices(stored.left_out_attributes, columns)
        require(inside, "a mark lies outside its table")
        roles = " ".join("values" if c.role in ATTRIBUTE_ROLES else c.role for c in stored.columns)
        in_order = re.fullmatch(rf"names( values){{{columns}}}( label)?( date| skip)*", roles)
        require(in_order, "a column's role is out of place")
        table = Table(
            kind=Kind(stored.kind),
            values=values,
            columns=tuple(self._column(column, rows) for column in stored.columns),
            typos=typos,
            repairs=repairs,
            left_out_rows=left_out,
            left_out_attributes=frozenset(stored.left_out_attributes),
            true_centers=self._centers(stored.true_centers, columns, parts),
            row_ids=self._row_ids(stored.row_ids, rows),
            lines=None if stored.lines is None else self._numbers(stored.lines, (rows,), "i8"),
            file_digest=stored.file_digest,
            made_by=stored.made_by,
            label_is_given=stored.label_is_given,
            plan=stored.plan,
        )
        require(not table.words or table.kind.holds_categories, "categories are out of place")
        for column, words in table.words.items():
            codes = values[:, column, 0] - (1 if column in table.orders else 0)
            known = np.isnan(codes) | ((codes >= 0) & (codes < len(words)))
            require(known.all(), "a category has no name")
        return table

    def _column(self, stored: StoredColumn, rows: int) -> Column:
        require(abs(stored.id) < 2**63, "a column's id is out of range")
        require(stored.date_order in ("", *ORDERS), "dates are in no known order")
        words = tuple(self._items(stored.words, str))
        column = replace(Column(**vars(stored)), role=Role(stored.role), words=words)
        if column.is_attribute:
            return replace(column, cells=None, date_order="")
        return replace(column, cells=self._texts(str(stored.cells), rows))

    def _row_ids(self, name: str | None, rows: int) -> Ints:
        if name is not None:
            return self._numbers(name, (rows,), "i8")
        counted: Ints = self._arrays.setdefault((None, rows), np.arange(rows))
        return counted

    def _cells(
        self, name: str | None, rows: int, columns: int
    ) -> Iterator[tuple[tuple[int, int], str]]:
        for row, column, text in self._items(name, list):
            inside = _are_indices([row], rows) and _are_indices([column], columns)
            require(inside and isinstance(text, str), "a marked cell lies outside its table")
            yield (row, column), text

    def _centers(self, name: str | None, columns: int, parts: int) -> Floats | None:
        if name is None:
            return None
        shape = (self._size(name) // max(1, 8 * columns * parts), columns, parts)
        check_size(*shape)
        return self._numbers(name, shape)

    def _numbers(self, name: str, shape: tuple[int, ...], dtype: str = "f8") -> NDArray[Any]:
        require(self._size(name) == 8 * math.prod(shape), "a table's numbers do not fit its size")
        if (name, shape, dtype) not in self._arrays:
            array = self._arrays[name, shape, dtype] = np.empty(shape, dtype)
            with self._open(name) as file:
                for start in range(0, array.size, _BLOCK_NUMBERS):
                    block = np.frombuffer(self._counted(file.read(8 * _BLOCK_NUMBERS)), f"<{dtype}")
                    array.reshape(-1)[start : start + _BLOCK_NUMBERS] = block
        numbers: NDArray[Any] = self._arrays[name, shape, dtype]
        return numbers

    def _texts(self, name: str, count: int) -> Texts:
        if (name, count) not in self._arrays:
            items = self._items(name, str)
            self._arrays[name, count] = np.fromiter(items, object, count)
            require(next(items, None) is None, "a table has more names than rows")
        texts: Texts = self._arrays[name, count]
        return texts

    def _items(self, name: str | None, kind: type) -> Iterator[Any]:
        if name is not None and self._size(name):
            with self._open(name) as file:
                while line := self._counted(file.readline(MAX_JSON_BYTES)):
                    items = json.loads(line)
                    fits = isinstance(items, list) and set(map(type, items)) <= {kind}
                    require(fits, "a list holds something else than it should")
                    yield from items

    def _size(self, name: str) -> int:
        require(name in self._sizes, f"{name:.40} is missing")
        return self._sizes[name]

    def _counted(self, data: bytes) -> bytes:
        self._done += len(data)
        self._monitor.report(min(1, self._done / self._total))
        return data


def _are_indices(numbers: Iterable[Any], count: int) -> bool:
    return all(type(number) is int and 0 <= number < count for number in numbers)
