"""Which rows are the header, and the column names that they give."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.body_rows import RULE_OR_UNIT, filled_rows
from fuzzy_workbench.io.reading.columns import (
    Column,
    first_number,
    is_value,
    is_word,
    stands_out,
    tidy,
)
from fuzzy_workbench.io.reading.headers import INDEX, NAMING, THINGS, part_of
from fuzzy_workbench.model.cells import as_text, unguard
from fuzzy_workbench.model.numbers import is_missing

_TOP_ROWS = 60
RSDA_MARK = re.compile(r"\$[ICSMH]")
_CAPTION = re.compile(r"(Table|TABLE|Tab\.) (\d{1,2}|[IVX]+)[.:]? (?![\d(\[<⟨])")


def _top(cells: Texts) -> dict[int, list[str]]:
    """The first rows that are not blank, without the columns that are blank in all of them."""
    rows = np.flatnonzero(filled_rows(cells[:2000]))[:_TOP_ROWS]
    if not len(rows):
        raise InputError("There is no table: the file or sheet is empty.")
    block = np.array([list(map(tidy, row)) for row in cells[rows, :200]], object)
    captions = [bool(_CAPTION.match(" ".join(row[:3]).strip())) for row in block]
    if len(rows) > 2 and captions[0] and not any(captions[1:]):
        rows, block = rows[1:], block[1:]
    return dict(zip(rows.tolist(), block[:, (block != "").any(axis=0)].tolist(), strict=True))


def _fill(row: list[str]) -> int:
    return sum(map(bool, row))


def preamble(cells: Texts, spaced: bool, cut_short: bool) -> int:
    """How many rows come before the table as # comments, or as a line that gives its size."""
    top = [[text for cell in row if (text := tidy(cell))] for row in cells[:_TOP_ROWS, :200]]
    marks = ("# ", "% ", "##")
    is_comment = (not row or (row[0] + " " * spaced).startswith(marks) for row in top)
    count = next((n for n, comment in enumerate(is_comment) if not comment), 0)
    if len(top) < count + 3:
        return count if len(top) > count + 1 else 0
    sizes = [int(cell) for cell in takewhile(str.isdecimal, top[count]) if len(cell) < 9]
    width = max(map(len, top[count + 1 :]))
    if not 0 < len(sizes) <= min(3, width) or any(map(is_value, top[count][len(sizes) :])):
        return count
    rows = filled_rows(cells[count + 1 :]).sum() - (not any(map(is_value, top[count + 1])))
    is_short = len(sizes) < width
    has_rows = rows in sizes[:2] or (cut_short and is_short)
    has_width = width in sizes or (is_short and (len(sizes) == 1 or width - 1 in sizes))
    # As wide as the rows, it could be one of them; then they must not all be whole numbers.
    is_unlike = is_short or not all(cell.isdecimal() for row in top[count + 1 :] for cell in row)
    return count + bool(has_rows and has_width and is_unlike)


def first_wide_row(cells: Texts) -> int:
    rows = _top(cells)
    narrow = min(2, max(map(_fill, rows.values())))
    return next(n for n, row in rows.items() if _fill(row) >= narrow or any(map(is_value, row)))


def header_row(cells: Texts, spaced: bool = False) -> int:
    """The number, from 1, of the row where the header starts; 0 if there is none.

    spaced: spaces part the cells, so a title has as many cells as words.
    """
    rows = _top(cells)
    for number, row in rows.items():
        if any(cell.endswith("{names}") or RSDA_MARK.fullmatch(cell) for cell in row):
            return number + 1
    values = {number: sum(map(is_value, row)) for number, row in rows.items()}
    usual = int(np.median([count for count in values.values() if count] or [0]))
    width = int(np.median([_fill(row) for row in list(rows.values())[len(rows) // 2 :]]))
    first = next((n for n in rows if 2 * values[n] > usual and 2 * _fill(rows[n]) > width), None)
    # A blank corner counts as a name.
    fills = {
        number: min(width, _fill(row) + (not row[0]))
        for number, row in rows.items()
        if first is None or number < first
    }
    best = max(fills, key=fills.__getitem__, default=None)
    if spaced and first is not None and best is not None and _is_title(rows, best, width):
        best = max((n for n in fills if _could_be_header(rows[n], width)), default=best)
    if first is None and best is not None and _recurs(rows, best):
        return 0
    if best is not None and (2 * fills[best] > width or has_part_row(cells[best:])):
        return best if best - 1 in rows and has_part_row(cells[best - 1 :]) else best + 1
    if first is None:
        return min(rows) + 1
    if first - 1 in rows and has_part_row(cells[first - 1 :]):
        return first
    below = [row for number, row in rows.items() if number > first]
    return first + 1 if below and _is_numeric_header(rows[first], below) else 0


def _recurs(rows: dict[int, list[str]], number: int) -> bool:
    """Whether most of a row's words come again in their columns, as no header's do."""
    own = rows[number]
    below = [row for at, row in rows.items() if at > number and row != own]
    again = sum(any(row[at] == word for row in below) for at, word in enumerate(own) if word)
    return again > 0.6 * _fill(own)


def _is_title(rows: dict[int, list[str]], number: int, width: int) -> bool:
    """Whether a row has too many words for a header, or stands under a bare "Table 2"."""
    above = " ".join(rows.get(number - 1, [])).strip()
    return _fill(rows[number]) > width or bool(_CAPTION.fullmatch(above + " "))


def _could_be_header(row: list[str], width: int) -> bool:
    names = [cell for cell in row if cell]
    odd = any(is_missing(name) or RULE_OR_UNIT.fullmatch(name) for name in names)
    return width - 1 <= len(names) <= width and len(names) > 1 and not odd


def _is_numeric_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row of numbers, such as years, names the columns."""
    under = [[other[at] for other in below] for at in range(len(row))]
    for cell, column in zip(row, under, strict=True):
        titled = INDEX.fullmatch(cell) or NAMING.fullmatch(cell) or THINGS.fullmatch(cell)
        is_over_numbers = len(column) > 1 and all(map(is_value, column)) and cell == row[0]
        is_heading = titled or (is_over_numbers and not is_value(row[-1]))
        if is_heading and not is_value(cell) and all(column) and cell not in column:
            return True
    places = [at for at, cell in enumerate(row) if is_value(cell)]
    block = np.array([[first_number(each[at]) for at in places] for each in (row, *below)])
    block = block.clip(-1e100, 1e100)
    numbers, steps, others = block[0], np.diff(block[0]), block[1:]
    if not (len(steps) and ((steps > 0).all() or (steps < 0).all())):
        return False
    is_whole = all(row[at].isdecimal() for at in places)
    if is_whole and 1900 <= numbers.min() <= numbers.max() <= 2100 and np.ptp(steps) <= 5:
        return True
    is_over_names = (stands_out(*pair) for pair in zip(row, under, strict=True) if is_word(pair[0]))
    # Any one of these may be chance.
    evidence = (
        len(steps) > 1 and np.allclose(steps, steps[0], rtol=0.01),
        len(steps) > 2
        and len(others) > 2
        and not (np.sign(np.diff(others)) == np.sign(steps)).all(axis=1).any(),
        any(is_over_names),
        is_whole and len(steps) > 1 and not any(c.isdecimal() for at in places for c in under[at]),
        len(steps) > 1 and (numbers / 10 > np.fmax.reduce(np.abs(others))).all(),
    )
    return sum(map(bool, evidence)) > 1


def has_part_row(cells: Texts) -> bool:
    """Whether the second row says min, max (or μ, ν, or 1, 2, 3) below merged names."""
    if len(cells) < 3:
        return False
    upper, lower = ([tidy(cell) for cell in row[:200]] for row in cells[:2])
    if _are_groups(upper, lower):
        return any(map(is_value, cells[2, :200]))
    parts = [(n, part) for n, cell in enumerate(lower) if (part := part_of(cell))]
    if len(parts) < 2 or len(parts) < _fill(lower) - 2 or len({p[0] for _, p in parts}) > 1:
        return False
    (first, part), (second, other) = parts[:2]
    spans = bool(upper[first]) and upper[second] in ("", upper[first])
    if part[0] == "numbered":
        # Under a repeated name, 1 and 2 may as well be the first object's values.
        named = any(a and b and a != b for a, b in zip(upper[:first], lower, strict=False))
        whole = all(tidy(cell).isdecimal() for cell in cells[2:6, [first, second]].ravel().tolist())
        if (part[1], other[1]) != ("1", "2") or named or (whole and first == 0):
            return False
    return spans and part != other and any(map(is_value, cells[2:6, first]))


def _are_groups(upper: list[str], lower: list[str]) -> bool:
    """Whether each of several merged names has the same words below it, such as length, width."""
    merged = [n for n in range(len(upper) - 1) if upper[n] and not upper[n + 1] and lower[n + 1]]
    words = [tuple(lower[n : n + 2]) for n in merged if lower[n]]
    return len(set(words)) < len(words) and not any(map(is_value, lower))


def header_names(rows: Texts, exact: bool) -> list[str]:
    if len(rows) < 2:
        names = rows[0] if len(rows) else [""] * rows.shape[1]
        return [unguard(as_text(name) if exact else tidy(name)) for name in names]
    header, spanning, counts = [], "", Counter(map(tidy, rows[1]))
    for upper, lower in zip(map(tidy, rows[0]), map(tidy, rows[1]), strict=True):
        spanning = upper or (spanning if part_of(lower) or (lower and counts[lower] > 1) else "")
        header.append(upper if upper == lower else f"{spanning} {lower}".strip())
    return header


def is_one_short(header: list[str], body: Texts, length: int | None) -> bool:
    """Whether the header lacks a name for the first column, as R writes it."""
    if header[-1] or not all(header[:-1]) or length not in (None, len(header) - 1):
        return False
    first, last = Column("", 1, body[:, 0]), [tidy(cell) for cell in body[:50, -1]]
    if len(header) < 2 or 2 * _fill(last) <= len(last) or NAMING.fullmatch(header[0]):
        return False
    if header[0].startswith("$"):
        return not tidy(body[0, 0]).startswith("$")
    if length is None:
        return (
            first.is_count
            and first.numbers[0] in (0, 1)
            and not (INDEX.fullmatch(header[0]) or THINGS.fullmatch(header[0]))
        )
    return first.is_distinct and (first.is_text or first.is_whole)


def joined_headings(words: list[str], width: int, named: bool) -> list[str] | None:
    """Space-separated headings, if those of several words, like Chest pain, show by their case.

    named: the first of the `width` columns holds words, and so may have no heading.
    """
    joined = words[:1]
    for word in words[1:]:
        if word.islower() or word[0] in "([":
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    heads_names = NAMING.fullmatch(words[0]) or THINGS.fullmatch(words[0])
    # With a word for each column, only a clear pattern of capitals speaks against that.
    is_clear = joined[-1][0].isupper() and (len(words) > width or len(joined) > 2)
    if len(joined) == len(words) or not is_clear:
        return None
    if len(joined) == width - 1 and named and not heads_names and words[0][0].isupper():
        return ["", *joined]
    return joined if len(joined) == width else None
