"""A block from the clipboard into a table: where it lands, and how bare numbers are paired."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table, check_size
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, some_of
from fuzzy_workbench.model import edits
from fuzzy_workbench.model.cells import parse_cells, read_block
from fuzzy_workbench.model.decimal_comma import parse_typed
from fuzzy_workbench.model.edits_columns import add_labels, insert_attributes
from fuzzy_workbench.model.edits_rows import insert_rows
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.model.numbers import marks_that_fit, plain

_CELLS_AT_ONCE = 10_000
_CELL = r'(?:"(?:[^"]++|"")*+"(?![^\t\r\n])|[^\t\r\n]*+)'
_ROW = rf"(?!\Z){_CELL}(?:\t{_CELL})*+(?:\r\n?|\n|\Z)"
BETWEEN_PARTS = "; "
_SAMPLE = 2000
# Sure signs of a whole value. By contrast, 21..4 or 21-4 may be a mistyped number.
_DELIBERATE = re.compile(r"[(\[<{±]|\+/?-|to", re.I)
_WORD = re.compile(r"\s*[^\W\d](?![.,]\d)")


class UnevenError(InputError):
    """A block's columns of bare numbers do not divide into the table's values."""


class Paste(NamedTuple):
    """The new table, the cells written, and in sentences what was done beyond writing them."""

    table: Table
    rows: Ints
    fields: list[int]
    told: list[str]
    paired: bool = False


@dataclass(frozen=True, eq=False)
class BareNumbers:
    """A pasted block in which each part of a value has a column of its own.

    `numbers` is NaN where `block` is blank or `unread`. If `named`, it starts with names.
    """

    block: Texts
    numbers: Floats
    unread: list[tuple[int, int]]
    named: bool

    @classmethod
    def of(
        cls, table: Table, block: Texts, on_names: bool, mark: str, monitor: Monitor
    ) -> Self | None:
        """None if the block holds whole values instead, as judged by evenly spaced rows."""
        sample = block[:: 1 + block.size // _SAMPLE, int(on_names) :]
        cells = [plain(cell) for cell in sample.ravel().tolist()]
        marks = [fitting for cell in cells if (fitting := marks_that_fit(cell))]
        others = [cell for cell in cells if not marks_that_fit(cell)]
        values = parse_cells(others, table.kind, table.parts)[0]
        whole = [others[at] for at in np.flatnonzero(~np.isnan(values).all(axis=1))]
        if not marks or len(whole) > len(marks) or any(map(_DELIBERATE.search, whole)):
            return None
        shown = {fitting[0] for fitting in marks if len(fitting) == 1}
        decimal = shown.pop() if len(shown) == 1 else None
        numbers, unread = np.empty(block.shape), []
        for at, column in enumerate(block.T):
            step = monitor.step(at, block.shape[1])
            if at or not on_names:
                numbers[:, at : at + 1], typos = (
                    parse_cells(column, Kind.CRISP, 1, decimal, step)
                    if mark == "." or (table.kind.in_degrees and decimal)
                    else parse_typed(column, Kind.CRISP, 1, mark, step)
                )
                unread += [(row, at) for row in typos]
        found = cls(block, numbers, unread, on_names)
        named = on_names or (block.shape[1] > table.parts and found.holds_words(0))
        return cls(block, numbers, unread, named)

    def is_blank(self, column: int) -> bool:
        return bool(np.isnan(self.numbers[:, column]).all()) and not self._unread_in(column)

    def holds_words(self, column: int) -> bool:
        """Whether a column has more words than numbers."""
        words = sum(bool(_WORD.match(self.block[cell])) for cell in self._unread_in(column))
        return bool(words > np.count_nonzero(~np.isnan(self.numbers[:, column])))

    def _unread_in(self, column: int) -> list[tuple[int, int]]:
        return [cell for cell in self.unread if cell[1] == column % self.block.shape[1]]

    def cells(self, columns: slice, step: int) -> tuple[Floats, dict[tuple[int, int], str]]:
        """Every `step` columns as one cell, and the typos among them. A typo keeps all its text."""
        block, numbers = self.block[:, columns], self.numbers[:, columns]
        values = np.pad(numbers, ((0, 0), (0, -block.shape[1] % step)), constant_values=np.nan)
        values, typos = values.reshape(len(block), -1, step), {}
        for row, column in self.unread:
            if columns.start <= column < columns.stop:
                at = (column - columns.start) // step
                typos[row, at] = BETWEEN_PARTS.join(block[row, at * step : (at + 1) * step])
                values[row, at] = np.nan
        return values, typos


def typo_part(typo: str, part: int, parts: int) -> str:
    """What one part's column held of a cell that cannot be read."""
    pieces = typo.split(BETWEEN_PARTS, parts - 1)
    return pieces[part] if part < len(pieces) else ""


def block_of(text: str, monitor: Monitor = SILENT) -> Texts:
    """The clipboard's cells, read some rows at a time so that the window can answer."""
    step = max(1, _CELLS_AT_ONCE // (text.count("\t", 0, text.find("\n")) + 1))
    pieces = []
    for rows in re.finditer(f"(?:{_ROW}){{1,{step}}}+|\\A", text):
        monitor.report(rows.start() / (len(text) + 1), "Reading the clipboard")
        pieces.append(np.array(read_block(rows[0]), object))
    height, width = sum(map(len, pieces)), max(piece.shape[1] for piece in pieces)
    check_size(height, 1, max(1, width - 2))
    block, top = np.empty((height, width), object), 0
    for piece in pieces:
        own, top = block[top : top + len(piece)], top + len(piece)
        own[:, : piece.shape[1]], own[:, piece.shape[1] :] = piece, ""
    return block


def paste(
    table: Table,
    rows: Ints,
    fields: Sequence[int],
    block: Texts,
    other_way: bool = False,
    monitor: Monitor = SILENT,
    mark: str = ".",
) -> Paste:
    """Paste over the marked cells, growing the table.

    One value, or one row as wide as the marks, is repeated to fill them.
    other_way: read bare numbers as zero-width intervals, or else with blanks for missing parts.
    """
    grown = table
    if len(block) not in (1, len(rows)):
        rows = np.arange(rows[0], rows[0] + len(block))
        if rows[-1] >= len(table):
            grown = insert_rows(table, len(table), int(rows[-1]) + 1 - len(table))
    bare = None
    if table.parts > 1 and block.size > 1 and fields[0] <= len(table.attributes):
        bare = BareNumbers.of(table, block, fields[0] == 0, mark, monitor)
    if bare is not None:
        done = _paste_numbers(grown, rows, fields, bare, other_way)
    else:
        if block.size == 1:
            fields = [field for field in fields if field != 0] or fields
            block = block.repeat(len(fields), axis=1)
        elif block.shape[1] != len(fields):
            grown, fields = _room_for(grown, fields[0], block.shape[1])
        done = Paste(enter(grown, rows, fields, block, monitor, mark), rows, list(fields), [])
    if added := len(done.table) - len(table):
        done.told.append(f"Added {count_of(added, 'row')}.")
    if names := done.table.attributes[len(table.attributes) :]:
        done.told.append(f"Added {count_of(len(names), 'attribute')}: {some_of(names)}.")
    return done


def _room_for(table: Table, first: int, width: int) -> tuple[Table, list[int]]:
    """The fields under a block. One that runs past the label gets new attributes instead."""
    under, end = list(range(first, first + width)), len(table.attributes)
    if first + width <= len(table.columns):
        return table, under
    if first <= end:
        return insert_attributes(table, end, first + width - 1 - end), under
    added = first + width - len(table.columns)
    own = range(first + added, len(table.columns) + added)
    return insert_attributes(table, end, added), [*own, *range(end + 1, end + 1 + added)]


def _paste_numbers(
    table: Table, rows: Ints, fields: Sequence[int], bare: BareNumbers, other_way: bool
) -> Paste:
    block, first = bare.block, max(fields[0] - 1, 0)
    start = 1 if bare.named else 0
    step = 1 if other_way and table.kind.is_range else table.parts
    width = block.shape[1] - start
    whole_rows = (
        table.labels is not None and not first and width == step * len(table.attributes) + 1
    )
    # Whole rows end with their label, even if it is a number.
    could_be_label = (whole_rows and bare.named) or bare.holds_words(-1) or bare.is_blank(-1)
    labelled = width > 1 and could_be_label and (other_way or (width - 1) % step == 0)
    if labelled:
        width -= 1
    if width % step and not other_way:
        raise UnevenError(
            f"Nothing was pasted: each {table.caption} value takes {step} columns "
            f"({some_of(table.part_names)}), but the block has {count_of(width, 'column')} of "
            f"numbers{' after the names' if bare.named else ''}."
        )
    values, typos = bare.cells(slice(start, start + width), step)
    columns = edits.attributes_in(table, fields)
    if len(columns) != values.shape[1]:
        columns = list(range(first, first + values.shape[1]))
    if (missing := columns[-1] + 1 - len(table.attributes)) > 0:
        table = insert_attributes(table, len(table.attributes), missing)
    placed = {
        (int(row), columns[at]): text
        for (line, at), text in typos.items()
        for row in (rows if len(block) == 1 else [rows[line]])
    }
    table = edits.set_cells(table, rows, columns, values, placed)
    how = "as intervals of zero width" if step == 1 else f"as ({some_of(table.part_names)})"
    into = some_of([table.attributes[column] for column in columns])
    told = [f"Pasted {count_of(width, 'column')} of numbers {how} into {into}."]
    written = [column + 1 for column in columns]
    if bare.named:
        table, written = enter(table, rows, [0], block[:, :1]), [0, *written]
        if fields[0] != 0:
            told.append("The first column gave the names.")
    if labelled:
        table, about_label = _paste_labels(table, rows, block[:, -1:], whole_rows)
        if table.labels is not None:
            written.append(len(table.attributes) + 1)
        told += about_label
    return Paste(table, rows, written, told, step > 1 and not other_way)


def _paste_labels(
    table: Table, rows: Ints, cells: Texts, whole_rows: bool
) -> tuple[Table, list[str]]:
    filled = sum(bool(cell.strip()) for cell in cells[:, 0].tolist())
    if not (filled or whole_rows):
        return table, []
    if table.labels is None:
        if filled < len(table):
            return table, ["The last column was skipped as remarks."]
        table = add_labels(table)
    table = enter(table, rows, [len(table.attributes) + 1], cells)
    return table, ["The last column gave the labels."] if filled else []
