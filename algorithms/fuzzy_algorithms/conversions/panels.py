"""The ratings of several experts, from any layout, as one row for each object and expert."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Texts, texts
from fuzzy_algorithms.conversions.scales import plain_word
from fuzzy_algorithms.data.columns import (
    LABEL_ID,
    NAMES_ID,
    Column,
    Role,
    as_categories,
    value_columns,
)
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.notation import BRACKETED, column_texts
from fuzzy_algorithms.data.table import Table, check_size
from fuzzy_algorithms.errors import InputError, Remedy, check_type
from fuzzy_algorithms.wording import one_line, some_of

_EXPERT = re.compile(
    r"(expert|rater|judge|assessor|evaluator|decision.?maker|dm|эксперт)s?\W?\d*", re.I
)
# As `by`: each cell holds a term for each expert.
CELLS = "cells"
STACKED = "Expert"
_ROWS_TRIED, _COLUMNS_TRIED = 300, 6


class ExpertRows(NamedTuple):
    """Row i of `table` holds what `experts[i]` said of the object that names it."""

    table: Table
    experts: Texts
    by: str


def terms_of(cell: str) -> list[str]:
    """One for each expert: "G, VG, F", "G/VG/F", "G VG F" or "(0.7, 0.2); (0.8, 0.1)"."""
    if not BRACKETED.sub("", cell).strip(" ,;/|{}"):
        return BRACKETED.findall(cell)
    if len(terms := re.split(r"[,;/|\n]", cell.strip(" ()[]{}"))) == 1 and cell.isupper():
        terms = terms[0].split()
    return [term.strip(" -–?") for term in terms]


def _terms_per_cell(table: Table) -> int:
    words = (word for column in table.categories.values() for word in column[:_ROWS_TRIED])
    counts = Counter(len(terms_of(word)) for word in words)
    return counts.most_common(1)[0][0] if counts else 1


def key_columns(table: Table, sample: bool = False) -> dict[str, Texts]:
    """The columns that could name experts or objects. sample: only their first and last rows."""
    is_cut = sample and len(table) > 2 * _ROWS_TRIED
    rows = np.r_[:_ROWS_TRIED, -_ROWS_TRIED:0] if is_cut else slice(None)
    found = {column.name: column.texts[rows] for column in table.text_columns}
    for at in sorted(table.categories)[:_COLUMNS_TRIED]:
        found[table.attributes[at]] = table.category_words(at, rows)
    return found


def is_expert_name(word: str) -> bool:
    return bool(_EXPERT.fullmatch(word))


def names_experts(header: str, words: Iterable[str]) -> bool:
    # As a header, "Expert 1" is over one expert's ratings, and "DM" may be a diagnosis.
    is_called = _EXPERT.fullmatch(header) and header[2:][-1:].isalpha()
    return bool(is_called or all(map(_EXPERT.fullmatch, words)))


def _named_experts(table: Table) -> str:
    """The column whose header or cells say that it holds experts, or else ""."""
    columns = key_columns(table, sample=True)
    # Experts who each have one row are the objects themselves.
    if all(len(set(cells)) == len(cells) for cells in columns.values()):
        return ""
    for name, cells in columns.items():
        if len(set(cells)) > 1 and names_experts(name, cells):
            return name
    return ""


def guess_experts(table: Table) -> str:
    """What `by` would be, or "" if the table shows no sign of several experts."""
    if named := _named_experts(table):
        return named
    if _terms_per_cell(table) > 1:
        return CELLS
    names = table.objects[:_ROWS_TRIED]
    if len(set(names)) == len(names) and not all(map(str.isdecimal, names)):
        return ""  # each row is an object of its own
    columns = dict(list(key_columns(table, sample=True).items())[:_COLUMNS_TRIED])
    # As a rule there are more objects than experts.
    for objects, experts in permutations(sorted(columns, key=lambda n: -len(set(columns[n]))), 2):
        # Two columns of ratings may be crossed by chance, but would have words in common.
        are_apart = set(columns[objects]).isdisjoint(columns[experts])
        if are_apart and _are_crossed(columns[objects], columns[experts]):
            return experts
    return ""


def _are_crossed(objects: Texts, experts: Texts) -> bool:
    """Whether both repeat, but no pair of them does."""
    objects = filled_down(objects)
    repeat = all(1 < len(set(cells)) < len(cells) for cells in (objects, experts))
    return repeat and len(set(zip(objects, experts, strict=True))) == len(objects)


def filled_down(cells: Texts) -> Texts:
    """Papers print a name only on the first of its rows."""
    return cells[np.maximum.accumulate(np.where(cells != "", np.arange(len(cells)), 0))]


def panel_of(table: Table, by: str) -> ExpertRows:
    if not (by := by or guess_experts(table)):
        raise InputError(
            "No column names the experts, and no cell holds several terms.", [Remedy("by")]
        )
    columns = key_columns(table)
    if by in table.attributes and by not in columns:
        at = table.attributes.index(by)
        columns[by] = column_texts(table, at)
    by = by if by in columns else {name.casefold(): name for name in columns}.get(by.casefold(), by)
    if by not in columns:
        if by == CELLS:
            return _from_cells(table)
        raise InputError(f"There is no column “{one_line(by)}”; there are: {some_of([*columns])}.")
    experts = filled_down(columns.pop(by))
    # Names that are all different are only the rows' numbers.
    repeating = [name for name, cells in columns.items() if len(set(cells)) < len(cells)]
    if table.object_header not in repeating:
        repeating.sort(key=lambda name: not _are_crossed(columns[name], experts))
    if (header := next(iter(repeating), None)) is None:
        raise InputError(
            f"Beside {one_line(by)}, no column names each object once for each expert."
        )
    table = table.with_column(0, name=header, cells=filled_down(columns[header]), date_order="")
    if table.label_header in (by, header):
        table = table.with_labels(None)
    rated = np.array([name not in (by, header) for name in table.attributes])
    return ExpertRows(table.take_attributes(rated), experts, by)


def _from_cells(table: Table) -> ExpertRows:
    if (count := _terms_per_cell(table)) < 2:
        raise InputError(
            "The cells hold one term each. Name the column of experts.", [Remedy("by")]
        )
    check_size(len(table) * count, len(table.attributes))
    rows = np.arange(len(table)).repeat(count)
    values, categories = table.values[rows], {}
    for column, words in table.categories.items():
        index: dict[str, int] = {}
        codes = np.full((len(words) + 1, count), np.nan)
        for code, word in enumerate(words):
            # A single term counts for all experts. Any other wrong number stays whole, as a typo.
            terms = own if len(own := terms_of(word)) == count else [word] * count
            codes[code] = [index.setdefault(term, len(index)) if term else np.nan for term in terms]
        values[:, column, 0] = codes[table.category_codes(column)].ravel()
        categories[column] = tuple(index)
    long = table.take_rows(rows).with_categories(
        categories,
        values=values,
        left_out_rows=frozenset(np.flatnonzero(np.isin(rows, [*table.left_out_rows])).tolist()),
    )
    return ExpertRows(
        long, np.tile(texts(f"Expert {n + 1}" for n in range(count)), len(table)), CELLS
    )


def related_tables(tables: Mapping[str, Table]) -> dict[str, Table]:
    """The largest group of tables that share objects and attributes with one of them."""
    marks = {
        name: (set(map(plain_word, t.objects[:_ROWS_TRIED])), set(map(plain_word, t.attributes)))
        for name, t in tables.items()
    }
    groups = (
        {name: tables[name] for name, own in marks.items() if own[0] & rows and own[1] & columns}
        for rows, columns in marks.values()
    )
    return max(groups, key=len, default={})


def stack_experts(tables: Mapping[str, Table]) -> Table:
    """A table for each expert, by name, as one table with a column of experts.

    Objects and attributes are matched by name, so their order does not matter.
    """
    check_type(tables, Mapping, "the tables by expert, as in {'Ann': first, 'Bo': second}")
    tables = {name: as_table(table)[0] for name, table in tables.items()}
    if not tables:
        raise InputError("There are no experts' tables to stack.")
    first_name, first = next(iter(tables.items()))
    wanted, parts = list(map(plain_word, first.attributes)), []
    for name, table in tables.items():
        own = list(map(plain_word, table.attributes))
        both = f"{one_line(first_name)} and {one_line(name)}"
        if (table.kind, table.parts) != (first.kind, first.parts):
            raise InputError(
                f"{both} hold {first.caption} and {table.caption} values.", [Remedy("kind")]
            )
        if own != wanted:
            if sorted(own) != sorted(set(wanted)):
                odd = some_of(sorted({*first.attributes} ^ {*table.attributes}) or own)
                raise InputError(f"{both} do not have the same attributes: {odd}.")
            table = table.take_attributes(np.array([own.index(each) for each in wanted]))
        parts.append(table)
    starts = np.cumsum([0, *map(len, parts)]).tolist()
    placed = list(zip(starts, parts, strict=False))
    values = np.concatenate([table.values for table in parts])
    names = np.concatenate([table.objects for table in parts])
    columns = [Column(NAMES_ID, first.object_header, Role.NAMES, names)]
    columns += value_columns(first.attributes)
    categories = {}
    for column in {column for table in parts for column in table.words}:
        order = first.orders.get(column)
        if order and all(table.orders.get(column) == order for table in parts):
            columns[column + 1] = replace(columns[column + 1], role=Role.ORDERED, words=order)
        else:
            cells = np.concatenate([column_texts(table, column) for table in parts])
            values[:, column, 0], categories[column] = as_categories(cells)
    if first.labels is not None:
        labels = [np.full(len(t), "", object) if t.labels is None else t.labels for t in parts]
        columns.append(Column(LABEL_ID, first.label_header, Role.LABEL, np.concatenate(labels)))
    experts = Column(NAMES_ID - 1, STACKED, Role.UNUSED, texts(tables).repeat(np.diff(starts)))
    return Table(
        kind=first.kind,
        values=values,
        columns=(*columns, experts),
        label_is_given=first.label_is_given,
        typos={
            (at + row, column): text
            for at, table in placed
            for (row, column), text in table.typos.items()
            if column not in categories
        },
        left_out_rows=frozenset(at + row for at, table in placed for row in table.left_out_rows),
        left_out_attributes=frozenset().union(*(table.left_out_attributes for table in parts)),
    ).with_categories(categories)
