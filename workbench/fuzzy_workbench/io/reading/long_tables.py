"""Long tables, with a row for each object and criterion, or for each object and expert."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.conversions.panels import filled_down, names_experts, terms_of
from fuzzy_algorithms.conversions.scales import SCALES, read_scale
from fuzzy_algorithms.data.table import check_size
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.columns import Column, tidy
from fuzzy_workbench.io.reading.declarations import Declared
from fuzzy_workbench.io.reading.headers import LABELLING, NAMING, THINGS, pair_by_names
from fuzzy_workbench.io.reading.notes import Notes, OfExperts
from fuzzy_workbench.io.reading.options import ReadOptions

_CRITERION = re.compile(
    r"(crit|attribut|variable|indicator|feature|measure|parameter|question|kriteri|критери).*|key",
    re.I,
)
_MOST_KEYS, _MOST_COLUMNS, _TERMS_TRIED = 8, 60, 12
_ABBREVIATIONS = {word for word in read_scale("ifs-9").meanings if len(word) < 4} - {"low", "bad"}


def spread_rows(
    source: list[Column], options: ReadOptions, notes: Notes
) -> tuple[list[Column], Ints | None]:
    """The columns with a row for each object and, if rows were joined, where each one starts."""
    asked = options.pairing == "long"
    if not asked and (options.pairing or options.roles or any(c.declared for c in source)):
        return source, None
    columns = [column for column in source[:_MOST_COLUMNS] if column.sample]
    if not asked and options.kind in (None, "crisp") and (rated := _ratings(columns)):
        # In a small table they would pass for names or classes, and lists of pairs for typos.
        words = {c: Declared(c.header, "categories", nominal=True) for c in rated}
        source = [replace(c, declared=words[c]) if c in words else c for c in source]
        if any(map(_holds_lists, rated)):
            notes.append(OfExperts("Each cell holds the ratings of several experts."))
            return source, None
        columns = [column for column in columns if column not in words] or columns
    if any(map(_is_expert, columns)) and columns[0].is_text and tidy(columns[0].cells[0]):
        # Papers print an object's name, or an expert's, only on the first of its rows.
        first = replace(columns[0], cells=filled_down(columns[0].cells))
        source, columns[0] = [first if c is columns[0] else c for c in source], first
    keys = [c for c in columns if c.is_code and len(c.vocabulary) > 1 and c.distinctness < 0.7]
    keys = sorted(keys, key=lambda column: not column.is_text)[:_MOST_KEYS]
    if not asked and len(keys) > 1 and (experts := next(filter(_is_expert, keys), None)):
        return _by_experts(source, experts, keys, notes), None
    for pair in combinations(keys, 2):
        objects, criteria = sorted(pair, key=_as_criterion)
        if not _are_crossed(objects, criteria, asked):
            continue
        if len(source) <= _MOST_COLUMNS and (spread := _spread(columns, objects, criteria, asked)):
            names = f"{one_line(objects.name)} and {one_line(criteria.name)}"
            text = f"There is a row for each {names}, so these were made the rows and the columns."
            if not asked:
                notes.add(text, Remedy("pairing", "headers", "Keep the rows"))
            return spread
    if asked:
        raise InputError("No two columns name an object and a criterion, once for each value.")
    return source, None


def _by_experts(
    source: list[Column], experts: Column, keys: list[Column], notes: Notes
) -> list[Column]:
    """The experts become the label, so that neither they nor the last criterion is misread."""
    text = (
        f"The rows are the ratings of {len(experts.vocabulary)} experts "
        f"({one_line(experts.name)}). Until they are combined, each row counts as an object."
    )
    notes.append(OfExperts(text))
    has_class = any(LABELLING.fullmatch(column.header) for column in source)
    roles = {experts: "skip" if has_class else "label"}
    crossed = [key for key in keys if key is not experts and _are_crossed(key, experts, True)]
    if crossed:
        roles[min(crossed, key=_as_criterion)] = "names"
    return [_with_role(column, roles.get(column)) for column in source]


def _ratings(columns: list[Column]) -> list[Column]:
    """The columns of terms such as VG, or of lists of terms, if there are no other values."""
    if any(map(_holds_lists, columns)):
        rated = list(filter(_holds_terms, columns))
    else:
        rated = [c for c in columns if c.is_text and c.vocabulary <= _ABBREVIATIONS]
        rated = [
            c for c in rated if c.vocabulary != {"m", "f"} and not LABELLING.fullmatch(c.header)
        ]
        if len(rated) < 2 or all(len(word) == 1 for c in rated for word in c.vocabulary):
            return []
    return rated if all(c.is_text or c.is_whole or c in rated for c in columns) else []


def _holds_terms(column: Column) -> bool:
    terms = [term for text in column.texts[:_TERMS_TRIED] for term in terms_of(text)]
    known = sum(any(read_scale(name).value(term) for name in SCALES) for term in terms)
    return known >= 0.7 * len(terms) and not LABELLING.fullmatch(column.header)


def _holds_lists(column: Column) -> bool:
    """Such as "G, VG, F" or "(0.7, 0.2); (0.8, 0.1)". Two intervals are one value."""
    cells = [terms_of(text) for text in column.texts[:_TERMS_TRIED]]
    lists = sum(len(terms) > (2 if terms and terms[0][:1] == "[" else 1) for terms in cells)
    return 2 * lists > len(cells) and _holds_terms(column)


def _with_role(column: Column, role: str | None) -> Column:
    return replace(column, declared=Declared(column.header, role)) if role else column


def _is_expert(column: Column) -> bool:
    return names_experts(column.header, column.vocabulary)


def _as_criterion(column: Column) -> tuple[bool, bool, int, int]:
    """Criteria are called so, or else are fewer than the objects, or change from row to row."""
    names_objects = NAMING.fullmatch(column.header) or THINGS.fullmatch(column.header)
    changes = np.count_nonzero(column.cells[1:200] != column.cells[:200][:-1])
    called = bool(_CRITERION.fullmatch(column.header))
    return called, not names_objects, -len(column.vocabulary), int(changes)


def _are_crossed(objects: Column, criteria: Column, asked: bool) -> bool:
    """Whether no two sampled rows have the same pair, and most pairs have a row."""
    if len(set(zip(objects.words, criteria.words, strict=True))) < len(objects.words):
        return False
    if asked or _CRITERION.fullmatch(criteria.header):
        return True
    count = len(objects.cells)
    is_full = count >= max(6, 0.8 * len(objects.vocabulary) * len(criteria.vocabulary))
    is_class = LABELLING.fullmatch(objects.header) or LABELLING.fullmatch(criteria.header)
    return is_full and not is_class and (objects.is_text or criteria.is_text)


def _codes(column: Column) -> tuple[list[str], Ints]:
    index: dict[str, int] = {}
    codes = np.fromiter((index.setdefault(tidy(c), len(index)) for c in column.cells), np.int64)
    return list(index), codes


def _spread(
    columns: list[Column], objects: Column, criteria: Column, asked: bool
) -> tuple[list[Column], Ints] | None:
    """None unless the columns that vary within an object make one value."""
    (_, rows), (names, places) = _codes(objects), _codes(criteria)
    starts, firsts = (np.unique(codes, return_index=True)[1] for codes in (rows, places))
    paired = pair_by_names({c.number: c.header for c in columns if not c.is_text})[1]
    whole = [c for c in columns if c.number not in paired or c is objects]
    own = [c for c in whole if (c.cells == c.cells[starts][rows]).all()]
    # A unit belongs to its criterion, and a row count to nothing.
    units = [c for c in columns if c.is_text and (c.cells == c.cells[firsts][places]).all()]
    values = [c for c in columns if c not in (*own, *units, criteria)]
    values = [c for c in values if c.number in paired or not (c.is_count and len(values) > 1)]
    is_one = len(values) == 1 or {column.number for column in values} == set(paired)
    is_one &= len({role.attribute for role in paired.values()}) < 2
    is_called = asked or _CRITERION.fullmatch(criteria.header)
    if not values or not (is_one or asked) or (values[0].is_text and not is_called):
        return None
    if len(np.unique(rows * len(names) + places)) < len(rows):
        return None
    check_size(len(starts), len(names), len(values))
    wide = np.full((len(starts), len(names), len(values)), "", object)
    wide[rows, places] = np.column_stack([column.cells for column in values])
    tails = [f" {column.header}" if len(values) > 1 else "" for column in values]
    spread = [replace(column, cells=column.cells[starts]) for column in own]
    spread += [
        Column(name + tail, 0, wide[:, place, part])
        for place, name in enumerate(names)
        for part, tail in enumerate(tails)
    ]
    at = own.index(objects)
    spread[at] = _with_role(spread[at], "names")
    return [replace(column, table_width=len(spread)) for column in spread], starts
