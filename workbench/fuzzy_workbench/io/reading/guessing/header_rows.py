"""Which rows are the header, and the column names that they give."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.cell_forms import first_number, is_blank, is_value, is_word, tidy
from fuzzy_workbench.io.reading.decoding.grid import filled_rows
from fuzzy_workbench.io.reading.guessing.body_rows import RULE_OR_UNIT
from fuzzy_workbench.io.reading.guessing.criteria import names_directions, names_weights
from fuzzy_workbench.io.reading.guessing.headers import (
    INDEX,
    NAMING,
    NOMINAL,
    THINGS,
    heads_dates,
    part_of,
)
from fuzzy_workbench.io.reading.guessing.profile import stands_out
from fuzzy_workbench.io.reading.options import MOST_HEADER_ROWS
from fuzzy_workbench.model.cells import as_text, unguard

_TOP_ROWS = 60
RSDA_MARK = re.compile(r"\$[ICSMH]")
_YEAR = re.compile(r"(18|19|20)\d\d([^\d.,].*)?", re.S)
# (a) and (12) number the columns, and a pivot table has one called (blank).
_UNIT = re.compile(r"\((?!(\w|\d+|blank|empty|leer|vide|vuoto|e[mn] b[lr]anco|пусто|空白)\)).+\)")
_BAND = re.compile(r"\d+ ?[-–~～] ?\d+")
_CAPTION = re.compile(r"(Table|TABLE|Tab\.) (\d{1,2}|[IVX]+)[.:]? (?![\d(\[<⟨])")


def _top(cells: Texts) -> dict[int, list[str]]:
    """The first rows that are not blank, without the columns that are blank in all of them."""
    rows = np.flatnonzero(filled_rows(cells[:2000]))[:_TOP_ROWS]
    block = np.array([list(map(tidy, row)) for row in cells[rows, :200]], object)
    if not (block != "").any():
        raise InputError("There is no table: the file or sheet is empty.")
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
    # The other number may count attributes of several columns each, or classes.
    has_width = width in sizes or is_short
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
    if (below_criteria := _header_under_criteria(rows)) is not None:
        return below_criteria + 1
    values = {number: sum(map(_is_value_or_sign, row)) for number, row in rows.items()}
    # Over single numbers, ranges such as 15–24 are headings.
    bands = {number: sum(map(bool, map(_BAND.fullmatch, row))) for number, row in rows.items()}
    if len(rows) > 3 and not any(list(bands.values())[len(rows) // 2 :]):
        values |= {number: 0 for number, count in bands.items() if count > 1}
    usual = int(np.median([count for count in values.values() if count] or [0]))
    # Under a short table there may be as many lines of notes.
    body = list(rows.values())
    while len(body) > 3 and _fill(body[-1]) == 1 < usual:
        body.pop()
    width = int(np.median([_fill(row) for row in body[len(body) // 2 :]]))
    first = next((n for n in rows if 2 * values[n] > usual and 2 * _fill(rows[n]) > width), None)
    # Numbers above the header, such as those of the runs, are no data.
    if first is not None and _is_full_of_words(rows.get(first + 1, []), usual):
        later = [count for number, count in values.items() if number > first + 1]
        if first == min(rows) and len(later) > 5 and all(later):
            return first + 2
    # A blank corner counts as a name.
    fills = {
        number: min(width, _fill(row) + (not row[0]))
        for number, row in rows.items()
        if first is None or number < first
    }
    best = max(fills, key=lambda n: (fills[n], not _states_facts(rows[n])), default=None)
    if spaced and first is not None and best is not None and _is_title(rows, best, width):
        best = max((n for n in fills if _could_be_header(rows[n], width)), default=best)
    if first is None and best is not None and _recurs(rows, best):
        # Questions over their items leave both rows with fewer cells than the answers have.
        above = [n for n in rows if n < best and _may_ask(rows[n]) and not _recurs(rows, n)]
        return above[0] + 1 if above else 0
    if best is not None and (2 * fills[best] > width or has_part_row(cells[best:])):
        return best + 1
    if first is None:
        return min(rows) + 1
    # Where a group of columns comes again and again, only the first may have its names.
    if first - 1 in rows and _names_the_first_columns(rows[first - 1], rows[first]):
        return first
    if first - 1 in rows and has_part_row(cells[first - 1 :]):
        return first
    below = [row for number, row in rows.items() if number > first]
    return first + 1 if below and _is_numeric_header(rows[first], below) else 0


def _states_facts(row: list[str]) -> bool:
    """As "Class:", "7B", "Teacher:", "Smith" above a mark sheet does."""
    colons = [cell.endswith(":") for cell in row if cell]
    return len(colons) > 3 and all(colons[::2]) and not any(colons[1::2])


def _may_ask(row: list[str]) -> bool:
    """Two cells are a title and its date, unless one is a question."""
    return _fill(row) > 2 or (_fill(row) == 2 and any(re.search(r"\w ?\?", cell) for cell in row))


def _names_the_first_columns(row: list[str], below: list[str]) -> bool:
    count = _fill(row)
    return (
        count > 4
        and all(map(is_word, row[:count]))
        and 2 * sum(map(is_value, below[:count])) > count
    )


def _is_full_of_words(row: list[str], columns: int) -> bool:
    return sum(map(is_word, row)) >= max(3, columns) and not any(map(is_value, row))


def _header_under_criteria(rows: dict[int, list[str]]) -> int | None:
    """A decision matrix may have its weights and directions above its header."""
    if not (given := [n for n, row in rows.items() if names_weights(row) or names_directions(row)]):
        return None
    first = next((n for n in rows if n not in given and any(map(is_value, rows[n]))), 0)
    between = (n for n in rows if given[0] < n < first and n not in given)
    return next((n for n in between if _fill(rows[n]) > 2), None)


def _is_value_or_sign(cell: str) -> bool:
    return is_value(cell) or cell in (":", "..", "...", "…")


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
    odd = any(is_blank(name) or RULE_OR_UNIT.fullmatch(name) for name in names)
    return width - 1 <= len(names) <= width and len(names) > 1 and not odd


def _is_numeric_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row of numbers, such as years, names the columns."""
    years, *lower = (sum(bool(_YEAR.fullmatch(c)) for c in each) for each in (row, *below[-5:]))
    if years > 2 and years >= 0.8 * sum(map(is_value, row)) and 2 * np.median(lower) < years:
        return True
    under = [[other[at] for other in below] for at in range(len(row))]
    for cell, column in zip(row, under, strict=True):
        titled = any(each.fullmatch(cell) for each in (INDEX, NAMING, THINGS))
        titled = titled or heads_dates(cell, column[:5])
        is_over_numbers = len(column) > 1 and all(map(is_value, column)) and cell == row[0]
        is_heading = titled or (is_over_numbers and not is_value(row[-1]))
        if is_heading and not is_value(cell) and all(column) and cell not in column:
            return True
    # An office's download says in several columns what all its rows have in common.
    same = [at for at, column in enumerate(under) if len(set(column)) == 1 and is_word(column[0])]
    if len(below) > 5 and sum(row[at] not in ("", under[at][0]) for at in same) > 1:
        return True
    places = [at for at, cell in enumerate(row) if is_value(cell)]
    # Shares such as 25% head plain numbers.
    if len(places) > 1 and all("%" in row[at] and "%" not in "".join(under[at]) for at in places):
        return True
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


def header_span(cells: Texts, row: int, may_rise: bool) -> tuple[int, int]:
    """The first row of the header that includes `row`, and how many rows it has.

    It takes in a neighbouring row only to name columns that are nameless, named alike, or named by
    a unit.
    """
    first, end = row, row + 1
    used = filled_rows(cells[row : row + 200, :200].T)

    def texts(at: int) -> list[str]:
        return list(map(tidy, cells[at, :200][used]))

    def names_from(start: int) -> list[str]:
        return header_names(cells[start:end, :200][:, used], False)

    while used.any() and end - first < MOST_HEADER_ROWS and end + 1 < len(cells):
        is_parts = end - first == 1 and has_part_row(cells[first:])
        if not (
            is_parts or _continues(texts(end - 1), texts(end), cells[end + 1 :, :200][:30, used])
        ):
            break
        end += 1
    for top in range(first - 1, max(-1, end - MOST_HEADER_ROWS - 1), -1) if may_rise else ():
        above, is_next = texts(top), top == first - 1
        if is_next and has_part_row(cells[top:]):
            first = top
            continue
        # A title stands alone in its row, and starts it.
        if not _fill(above[1:]) or any(map(_CAPTION.match, above)):
            break
        before, after = names_from(first), names_from(top)
        if is_next:
            helps = _unclear(after) < _unclear(before)
        else:
            # A row such as "of which" tells no repeated names apart, but one above it may.
            are_named = above[0] in ("", before[0]) and all(before[1:])
            helps = are_named and _unclear(after[1:]) < _unclear(before[1:])
        if helps:
            first = top
    return first, end - first


def _unclear(names: list[str]) -> int:
    """How many are blank, repeated, or only a unit."""
    return len(names) - len({name for name in names if name and not _UNIT.fullmatch(name)})


def _continues(upper: list[str], lower: list[str], below: Texts) -> bool:
    """Whether `lower` names the columns that `upper` spans, and is no object."""
    # pandas prints the name of its index under the blank corner, on a row of its own.
    if lower[0] and not any(lower[1:]) and not upper[0] and all(upper[1:]):
        return is_word(lower[0]) and len(upper) > 1
    # In a pivot table the corner may name the years beside it, and the next row the objects.
    if not any(lower[1:]) and heads_dates(upper[0], filter(None, upper[1:])):
        return any(each.fullmatch(lower[0]) for each in (NAMING, NOMINAL, THINGS))
    spanned = [at for at in range(1, len(upper)) if upper[at] in ("", upper[at - 1]) and lower[at]]
    if not spanned or not any(upper[: spanned[-1]]) or len(set(lower)) < 3:
        return False
    is_numeric = np.array([2 * sum(map(is_value, each)) > sum(each != "") for each in below.T])
    values = [cell for cell in lower if is_value(cell)]
    if not values:
        # Answers come again in their columns, and the items above them do not.
        repeats = [len(set(below[:, at])) < len(below) / 3 for at in spanned]
        is_new = len(spanned) > 2 and not any(lower[at] in below[:, at] for at in spanned)
        heads_answers = is_new and np.mean(repeats) > 0.8
        is_worded = any(map(is_word, np.array(lower)[spanned]))
        return bool(is_numeric[spanned].any() or heads_answers) and is_worded
    # Years under a merged name; an object would have a name of its own beside them.
    # A year with no figures yet may still have its unit.
    worded = [at for at in np.flatnonzero(~is_numeric) if any(map(is_word, below[:, at][-9:]))]
    is_nameless = bool(worded) and all(lower[at] in ("", upper[at]) for at in worded)
    return is_nameless and all(re.fullmatch(r"(19|20)\d\d\D*|\d\d?\D+\d*", each) for each in values)


def header_names(rows: Texts, exact: bool) -> list[str]:
    """A name over several columns goes before those below it, where they need it to differ."""
    if not len(rows):
        return [""] * rows.shape[1]
    names = [unguard(as_text(name) if exact else tidy(name)) for name in rows[-1]]
    for row in rows[-2::-1]:
        names = _under(list(map(tidy, row)), names)
    return names


def _under(row: list[str], names: list[str]) -> list[str]:
    """The names with the headings of the row above them."""
    longer, counts, spanning, is_shared = list[str](), Counter(names), "", False
    for at, (upper, lower) in enumerate(zip(row, names, strict=True)):
        needs_it = bool(part_of(lower) or (lower and counts[lower] > 1) or is_value(lower))
        needs_it = needs_it or bool(upper and _UNIT.match(lower))
        if upper:
            spanning, is_shared = upper, at + 1 < len(row) and not row[at + 1]
        takes_it = needs_it or (upper and not (lower and is_shared))
        has_it = lower.startswith(upper or f"{spanning} ") and not part_of(lower)
        longer.append(f"{spanning} {lower}".strip() if takes_it and not has_it else lower)
    return longer
