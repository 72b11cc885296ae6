"""Which rows under the header are objects, and which are blanks, units or remarks."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Ints, Texts
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, some_of
from fuzzy_workbench.io.reading.columns import is_value, tidy
from fuzzy_workbench.io.reading.grid import chunks

_MOST_FOOTNOTES = 60
RULE_OR_UNIT = re.compile(r":?[-=]{3,}:?|[(\[].*[)\]]")
_FOOTNOTE = re.compile(
    r"[*†‡]|(?:sources?|notes?|abbreviations|quelle|fuente|fonte"
    r"|источник|примечание|注|.{0,4}来源) ?[:：.]",
    re.I,
)


def filled_rows(cells: Texts, skip: int = 0) -> Any:
    """Which rows hold anything past their first `skip` cells."""
    filled = np.zeros(len(cells), bool)
    for rows in chunks(len(cells)):
        block, marks = cells[rows], filled[rows]
        # As a rule the first column settles it, if that is all text.
        with suppress(TypeError, IndexError):
            marks[:] = all(map(str.strip, block[:, skip].tolist()))
        for column in range(skip, cells.shape[1]):
            if not len(open_rows := np.flatnonzero(~marks)):
                break
            found = map(str.strip, map(str, block[open_rows, column].tolist()))
            marks[open_rows] = np.fromiter(map(bool, found), bool)
    return filled


def table_rows(body: Texts, header: list[str], notes: list[str]) -> Any:
    """Which rows are objects: not blank, a remark, or the header printed again."""
    first = next((n for n in range(body.shape[1]) if any(map(tidy, body[:200, n]))), 0)
    kept = filled_rows(body, first + 1)
    if sum(map(bool, header[first + 1 :])) == 0 and 2 * kept.sum() < len(kept):
        return filled_rows(body)
    kept[_footnotes(body[:, first:])] = False
    last = np.flatnonzero(kept).max(initial=-1)
    remarks, past_gap = [], False
    for row in np.flatnonzero(~kept).tolist():
        text = " ".join(filter(None, map(tidy, body[row][body[row] != ""])))
        past_gap |= row > last >= 0 and (not text or bool(_FOOTNOTE.match(text)))
        if text and (past_gap or text.startswith(("# ", "```"))):
            remarks.append(text)
        elif text:
            kept[row] = True
    if len(body) > 2 and _is_subheading([tidy(cell) for cell in body[0]], body[1]):
        remarks.insert(0, " ".join(map(tidy, body[0])))
        kept[0] = False
    if remarks:
        notes.append(f"Not imported, as remarks: {some_of(remarks)}.")
    if header[-1] and len(header) > 1 and not is_value(header[-1]):
        again = [
            rows.start + row
            for rows in chunks(len(body))
            for row in np.flatnonzero(body[rows, -1] == header[-1])
            if list(map(tidy, body[rows.start + row])) == header
        ]
        if again:
            kept[again] = False
            notes.append(f"Not imported: {count_of(len(again), 'repeat')} of the header.")
    return kept


def _footnotes(body: Texts) -> list[int]:
    """The footnotes under the last row of numbers; their commas may have made several cells."""
    found: list[int] = []
    for row in range(len(body))[::-1][:_MOST_FOOTNOTES]:
        if any(map(is_value, body[row, :200])):
            return found
        if _FOOTNOTE.match(tidy(body[row, 0])):
            found.append(row)
    return []


def _is_subheading(row: list[str], below: Texts) -> bool:
    """Whether the row under the header only rules it off or gives units."""
    filled = [cell for cell in row if cell]
    if len(filled) < 2 or any(map(is_value, filled)) or not any(map(is_value, below)):
        return False
    unnamed = not row[0] and bool(tidy(below[0])) and not is_value(below[0])
    return unnamed or all(map(RULE_OR_UNIT.fullmatch, filled))


def take_rows(body: Texts, kept: Any) -> Texts:
    rows = np.flatnonzero(kept)
    if rows[-1] - rows[0] + 1 == len(rows):
        return body[rows[0] : rows[-1] + 1]
    taken = np.empty((len(rows), body.shape[1]), object)
    for part in chunks(*taken.shape):
        taken[part] = body[rows[part]]
    return taken


def refuse_long_rows(body: Texts, numbers: Ints, length: int) -> None:
    """A stray separator shifts a row's cells into the wrong columns, where they may look right."""
    if len(long := np.flatnonzero(filled_rows(body, length))):
        raise InputError(
            f"Row {numbers[long[0]]:,} has more cells than the {length:,} that the header names. "
            "Cells that hold the separator need quotation marks.",
            [Remedy("separator")],
        )
