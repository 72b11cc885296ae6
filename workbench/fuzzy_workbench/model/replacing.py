"""Edits of cells that are chosen by their text, wherever they lie."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Ints, Texts, texts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.decimal_comma import parse_typed
from fuzzy_workbench.model.edits import field_texts, with_mirrors
from fuzzy_workbench.model.entry import enter

_ROWS_AT_ONCE, _CELLS_AT_ONCE = 10_000, 20_000
_IN_VALUES = frozenset("0123456789.,;+-e inf()[]<>")

# For each field, some rows and the text to type into each.
Typed = Mapping[int, tuple[Ints, Texts]]


class Replaced(NamedTuple):
    table: Table
    cells: int


@dataclass(frozen=True)
class Search:
    """With no `text`, a search for whole cells finds the blank ones."""

    text: str
    whole_cell: bool = False
    match_case: bool = False

    def __bool__(self) -> bool:
        return bool(self.text) or self.whole_cell

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        wanted = re.escape(self.text.strip() if self.whole_cell else self.text)
        flags = re.NOFLAG if self.match_case else re.IGNORECASE
        return re.compile(rf"\A\s*{wanted}\s*\Z" if self.whole_cell else wanted, flags)

    def may_be_in(self, table: Table, field: int) -> bool:
        """False spares putting a column of numbers into words."""
        has_words = table.columns[field].role is not Role.VALUES or bool(table.typos)
        return has_words or _IN_VALUES.issuperset(self.text.lower())


def find_text(
    table: Table,
    rows_of: Mapping[int, Ints],
    search: Search,
    after: tuple[int, int],
    step: int,
    mark: str = ".",
    monitor: Monitor = SILENT,
) -> tuple[int, int] | None:
    """The match after a (row, field) in reading order (`step` 1), or the one before it (−1)."""
    fields, width = [at for at in rows_of if search.may_be_in(table, at)], len(table.columns)
    size, start = max(50, _CELLS_AT_ONCE // (len(fields) + 1)), after[0] * width + after[1]
    # Blocks of rows, round the table and back to the first, whose earlier cells come last.
    tops = range(0, max(1, len(table)), size)
    for done in range(len(tops) + 1):
        top, found = tops[(after[0] // size + step * done) % len(tops)], []
        for field in fields:
            monitor.report(done / (len(tops) + 1))
            rows = rows_of[field][slice(*rows_of[field].searchsorted([top, top + size]))]
            cells = field_texts(table, rows, field, mark) if len(rows) else ()
            matches = compress(rows.tolist(), map(search.pattern.search, cells))
            found += [row * width + field for row in matches]
        if found := [at for at in found if done or step * (at - start) > 0]:
            return divmod(min(found) if step > 0 else max(found), width)
    return None


def replace_text(
    table: Table,
    rows_of: Mapping[int, Ints],
    search: Search,
    new: str,
    mark: str = ".",
    monitor: Monitor = SILENT,
) -> Replaced:
    """Replace what `search` finds in these rows of each field."""
    typed, template, pattern = {}, new.replace("\\", r"\\"), search.pattern
    fields = [field for field in rows_of if search.may_be_in(table, field)]
    for step, field in enumerate(fields):
        rows, changed, cells = rows_of[field], [], []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            monitor.report((step + start / len(rows)) / len(fields) / 2)
            some = rows[start : start + _ROWS_AT_ONCE]
            for row, old in zip(some.tolist(), field_texts(table, some, field, mark), strict=True):
                if pattern.search(old) and (text := pattern.sub(template, old)) != old:
                    changed.append(row)
                    cells.append(text)
        if changed:
            typed[field] = np.array(changed), texts(cells)
    return _with_typed(table, typed, mark, monitor.part(0.5, 1))


def replace_typos(
    table: Table, change: Callable[[int, str], str | None], mark: str, monitor: Monitor = SILENT
) -> Replaced:
    """`change` gives the new text for a field's typo, or None to leave it."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, at), text in table.typos.items():
        if (new := change(at + 1, text)) is not None:
            found[at + 1][row] = new
    typed = {field: (np.array(list(own)), texts(own.values())) for field, own in found.items()}
    return _with_typed(table, typed, mark, monitor)


def substitute(
    table: Table, word: str, number: str, fields: Iterable[int], monitor: Monitor = SILENT
) -> Replaced:
    """Take `word` for `number`, or for a blank if that is "", and record so on these columns."""
    fields, columns = set(fields), list(table.columns)
    for field in fields:
        own = columns[field].substitutes
        columns[field] = replace(columns[field], substitutes={**own, word: number})

    def change(field: int, text: str) -> str | None:
        return number if field in fields and text.strip() == word else None

    return replace_typos(replace(table, columns=tuple(columns)), change, ".", monitor)


def _with_typed(table: Table, typed: Typed, mark: str, monitor: Monitor) -> Replaced:
    of_values = {at: typed[at] for at in typed if table.columns[at].role is Role.VALUES}
    table, count = _with_values(table, of_values, mark, monitor)
    for field in typed.keys() - of_values.keys():
        monitor.report(1)
        rows, cells = typed[field]
        before = field_texts(table, rows, field)
        table = _with_words_renamed(table, field, before, cells) or enter(
            table, rows, [field], cells[:, None], monitor.part(1, 1), mark
        )
        count += int(np.count_nonzero(field_texts(table, rows, field) != before))
    return Replaced(table, count)


def _with_words_renamed(
    table: Table, field: int, old: Sequence[str] | Texts, new: Texts
) -> Table | None:
    """Ordered answers keep their ranks, if every cell of each gets a word that none has yet."""
    if (words := table.orders.get(field - 1)) is None:
        return None
    names = {was: now.strip() for was, now in zip(old, new, strict=True)}
    renamed = tuple(names.get(word, word) for word in words)
    codes = [code for code, word in enumerate(words) if word in names]
    is_whole = np.count_nonzero(np.isin(table.category_codes(field - 1), codes)) == len(old)
    is_apart = all(renamed) and len(set(renamed)) == len(words) and names.keys() <= set(words)
    return table.with_column(field, words=renamed) if is_whole and is_apart else None


def _with_values(table: Table, typed: Typed, mark: str, monitor: Monitor) -> Replaced:
    """The values are copied once, however many columns change."""
    if not typed:
        return Replaced(table, 0)
    values, typos, changed = table.values.copy(), dict(table.typos), 0
    repairs = None if table.repairs is None else table.repairs.copy()
    for step, (field, (rows, cells)) in enumerate(typed.items()):
        at, part = field - 1, monitor.step(step, len(typed))
        old = values[rows, at]
        new, unread = parse_typed(cells, table.kind, table.parts, mark, part)
        differs = ~((old == new) | np.isnan(old) & np.isnan(new)).all(axis=1)
        for place in np.flatnonzero(np.isnan(old).all(axis=1)).tolist():
            differs[place] |= typos.pop((int(rows[place]), at), None) != unread.get(place)
        for place, text in unread.items():
            typos[int(rows[place]), at] = text
        values[rows, at], changed = new, changed + int(np.count_nonzero(differs))
        if repairs is not None:
            repairs[rows[differs], at] = 0
    if not changed:
        return Replaced(table, 0)
    edited = replace(table, values=values, typos=typos, repairs=repairs)
    if table.kind.is_matrix:
        rows = np.unique(np.concatenate([rows for rows, _ in typed.values()]))
        edited = with_mirrors(table, edited, rows, [field - 1 for field in typed])
    return Replaced(edited, changed)
