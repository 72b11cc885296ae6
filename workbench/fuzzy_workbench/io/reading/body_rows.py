"""Which rows under the header are objects, and which are blanks, units or remarks."""

import re
from contextlib import suppress

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints, Texts
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.io.reading.columns import is_value, is_word, tidy
from fuzzy_workbench.io.reading.grid import chunks
from fuzzy_workbench.io.reading.notes import USE_ALL_ROWS, Notes

_MOST_FOOTNOTES = 60
RULE_OR_UNIT = re.compile(r":?[-=]{3,}:?|[(\[].*[)\]]")
_FOOTNOTE = re.compile(
    r"[*†‡]|(?:sources?|notes?|abbreviations|quelle|fuente|fonte"
    r"|источник|примечание|注|.{0,4}来源) ?[:：.]",
    re.I,
)


def filled_rows(cells: Texts, skip: int = 0) -> Bools:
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


def table_rows(body: Texts, header: list[str], all_rows: bool, notes: Notes) -> Bools:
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
    notes.about("Not imported, as remarks", remarks)
    wording = [] if all_rows else _subheadings(body, np.flatnonzero(kept))
    kept[wording] = False
    said = [" ".join(map(tidy, body[row])).strip() for row in wording]
    notes.about("Not imported, as words over columns of numbers", said, USE_ALL_ROWS)
    if header[-1] and len(header) > 1 and not is_value(header[-1]):
        again = [
            rows.start + row
            for rows in chunks(len(body))
            for row in np.flatnonzero(body[rows, -1] == header[-1])
            if list(map(tidy, body[rows.start + row])) == header
        ]
        if again:
            kept[again] = False
            notes.add(f"Not imported: {count_of(len(again), 'repeat')} of the header.")
    return kept


def _footnotes(body: Texts) -> list[int]:
    """The footnotes under the last row of numbers; their commas may have made several cells."""
    found: list[int] = []
    for row in range(len(body))[::-1][:_MOST_FOOTNOTES]:
        is_comment = f"{tidy(body[row, 0])} ".startswith("# ")
        if any(map(is_value, body[row, :200])) and not is_comment:
            return found
        if is_comment or _FOOTNOTE.match(tidy(body[row, 0])):
            found.append(row)
    return []


def _subheadings(body: Texts, rows: Ints) -> list[int]:
    """The rows at either end that rule the header off, or give units or directions in words."""
    if len(rows) < 3:
        return []
    values = np.array([list(map(is_value, row)) for row in body[rows[:20], :200]])
    numeric = 2 * values.sum(axis=0) >= len(values)

    def is_subheading(row: int) -> bool:
        cells = np.array(list(map(tidy, body[row, :200])), object)
        words = sum(map(is_word, cells[numeric]))
        is_rule = all(map(RULE_OR_UNIT.fullmatch, filter(None, cells)))
        unnamed = row == rows[0] and not numeric.all() and not any(cells[~numeric])
        enough = words > 1 or unnamed or is_rule
        return bool(enough) and not any(map(is_value, cells[numeric]))

    return list(filter(is_subheading, sorted({*rows[:3].tolist(), *rows[-3:].tolist()})))


def take_rows(body: Texts, kept: Bools) -> Texts:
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
