"""Subtotals that a table sets apart by their codes, indents, capitals or words.

Together they may be looser sums than one row alone may be, as estimates and rounded figures are.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts
from fuzzy_workbench.model.cells import as_text

_MOST_MARKS, _EARLY = 20, 1000
_CODE = re.compile(r"\W?([A-Z]{0,3})(\d[\d.]*?)(0{0,3})\b")


def marked_sums(sizes: Floats, unmeasured: Sequence[Texts]) -> list[int]:
    """sizes: with 0 for a blank. unmeasured: the cells of the columns of names, codes and words."""
    # A long table that has any shows some early.
    early = slice(_EARLY)
    if len(sizes) > _EARLY and not marked_sums(sizes[early], [each[early] for each in unmeasured]):
        return []
    # A subtotal is well above most rows.
    usual = np.median(sizes, axis=0)
    varied = np.flatnonzero(sizes.max(axis=0) > 2.5 * usual)[:30]
    sizes, is_large = sizes[:, varied], np.asarray((sizes > usual)[:, varied].any(axis=1))
    marked = [rows for cells in unmeasured for rows in _marked(cells)] if sizes.size else []
    marked = [rows for rows in marked if is_large[rows].mean() > 0.6]
    found = np.zeros(len(sizes), bool)
    # Each round takes one level, as those above it add up only without it.
    while marked:
        evidence = [max(_evidence(sizes, rows, found, step) for step in (1, -1)) for rows in marked]
        if max(evidence) <= 0:
            break
        found[marked[int(np.argmax(evidence))]] = True
        marked = [rows[~found[rows]] for rows in marked if np.count_nonzero(~found[rows]) > 1]
    return list(np.flatnonzero(found).tolist())


def heads_of_groups(bold: Bools) -> list[int]:
    """Bold rows from the first on, throughout the table. The best few of a ranking adjoin."""
    rows = np.flatnonzero(bold)
    are_heads = len(rows) > 3 and rows[0] == 0 and rows[-1] > len(bold) / 2
    # One with no rows under it, such as a city state, is an object.
    has_parts = np.diff(rows, append=len(bold)) > 1
    return list(rows[has_parts | (rows == 0)].tolist()) if are_heads else []


def indented_over(cells: Texts) -> list[int]:
    """Rows with two or more under them that start with more spaces or dots."""
    if not any(isinstance(cell, str) and _indent(cell) for cell in cells[:20]):
        return []
    indents = np.array([_indent(cell) if isinstance(cell, str) else 0 for cell in cells])
    is_flush_right = np.median(lengths := [len(str(cell)) for cell in cells]) == min(lengths)
    # One space more may be a slip.
    return [] if is_flush_right else heads_by_indent(indents, 2)


def heads_by_indent(indents: Ints, step: int) -> list[int]:
    """Rows with two or more a step further in under them, in a list that is laid out so."""
    if np.median(indents) < step:
        return []
    deeper = indents[:-2] + step
    return list(np.flatnonzero((indents[1:-1] >= deeper) & (indents[2:] >= deeper)).tolist())


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" .>\t\u00a0\u3000"))


def _marked(cells: Texts) -> Iterator[Ints]:
    """Each group of rows, up to a third of the table, whose cells look alike in some way."""
    # As objects, since an array of strings gives every cell the room of the longest.
    texts, places = np.unique(np.array(list(map(as_text, cells)), object), return_inverse=True)
    for marks in zip(*map(_marks_of, texts.tolist()), strict=True):
        kinds = np.unique(np.array(marks, object), return_inverse=True)[1][places]
        counts = Counter(kinds.tolist()).most_common()
        few = [kind for kind, count in counts if 1 < count <= 0.35 * len(cells)]
        yield from (np.flatnonzero(kinds == kind) for kind in few[:_MOST_MARKS])


def _marks_of(text: str) -> tuple[str, str, str]:
    """Its first and last word; and a code's length and closing zeros, or indent and capitals."""
    first, last = (text.split() or [""])[0], (text.split() or [""])[-1]
    if code := _CODE.match(text):
        return first, last, f"{len(code[3]) if len(code[3]) > 1 else -len(code[0])}"
    return first, last, f"{_indent(text)} {text.isupper()}" if first else ""


def _evidence(sizes: Floats, rows: Ints, found: Bools, step: int) -> int:
    """How many more of `rows` sum the rows up to the next one, going by `step`, than do not."""
    count = len(sizes)
    parts = np.where(found[:, None], 0, sizes)[::step]
    totals, counts = (np.pad(x.cumsum(axis=0), ((1, 0), (0, 0))) for x in (parts, parts > 0))
    heads = rows if step > 0 else count - 1 - rows[::-1]
    own, ends = sizes[::step][heads], np.r_[heads[1:], count]
    agree = np.zeros(own.shape, bool)
    # Up to two sums of a higher level may stand before the next.
    for end in (ends, ends - 1, ends - 2):
        total, summed = (each[end.clip(0)] - each[heads + 1] for each in (totals, counts))
        agree |= (abs(total - own) <= 0.01 * own) & (summed > 1)
    # Small counts agree by chance.
    agree &= own >= 20 * np.where(sizes > 0, sizes, np.inf).min(axis=0).clip(max=1)
    columns = np.flatnonzero(agree.mean(axis=0) >= 0.6)
    are_sums = agree[:, columns].any(axis=1)
    # A figure that a panel repeats every month agrees only once.
    agreements = sum(len(np.unique(own[agree[:, at], at])) for at in columns[:3])
    if agreements < 5 or 2 * (ends - heads)[are_sums].sum() < count:
        return 0
    return int(2 * are_sums.sum() - len(rows))
