"""Whether an object takes several rows, or its cells stand in blocks. Weak signs make an offer."""

import re
from itertools import combinations

import numpy as np

from fuzzy_algorithms.conversions.panels import filled_down, is_expert_name
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.cell_forms import first_number, tidy
from fuzzy_workbench.io.reading.decoding.grid import Grid
from fuzzy_workbench.io.reading.guessing.code_headers import CODING
from fuzzy_workbench.io.reading.guessing.experts import holds_experts
from fuzzy_workbench.io.reading.guessing.header_rows import RSDA_MARK
from fuzzy_workbench.io.reading.guessing.headers import (
    LABELLING,
    NAMING,
    THINGS,
    pair_by_names,
    part_of,
)
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.io.reading.plan import FILE, USER, VALUES, Remark, Reshape
from fuzzy_workbench.io.reading.reshaping import is_one

_BLOCKS = {"$M": "modal", "$H": "histogram", "$S": "set"}
_CRITERION = re.compile(
    r"(crit|attribut|variable|indicator|feature|measure|parameter|question|kriteri|критери).*|key",
    re.I,
)
_MOST_KEYS, _MOST_COLUMNS = 8, 60


def guess_reshape(
    columns: list[Profile], options: ReadOptions, grid: Grid, remarks: list[Remark]
) -> Reshape | None:
    if rsda := _rsda_blocks(columns):
        return rsda
    way = options.pairing
    may_be_parted = way == "rows" or (way is None and options.kind != "crisp")
    if may_be_parted and (found := _parts_in_rows(columns, options, grid, remarks)):
        return found
    if way is None and (options.listed_roles or any(column.declared for column in columns)):
        return None
    columns = [column for column in columns if column.sample]
    if way in (None, "experts") and (found := _experts_in_columns(columns, bool(way), remarks)):
        return found
    may_be_long = way in (None, "long") and len(columns) <= _MOST_COLUMNS
    if may_be_long and (found := _long_table(columns, bool(way), remarks)):
        return found
    if way == "long":
        raise InputError("No two columns name an object and a criterion, once for each value.")
    if way == "experts":
        raise InputError("No columns are headed by experts, such as DM1 and DM2, or Cost DM1.")
    return None


def _places(columns: list[Profile]) -> tuple[int, ...]:
    return tuple(column.place for column in columns)


def _rsda_blocks(columns: list[Profile]) -> Reshape | None:
    starts = [
        c.place for c in columns[:-1] if RSDA_MARK.fullmatch(c.header) and c.header in c.texts
    ]
    kept, dropped = {}, []
    for start, stop in zip(starts, [*starts[1:], len(columns)], strict=False):
        marker, first, rest = columns[start].header, columns[start + 1], columns[start + 2 : stop]
        is_class = (
            marker == "$S" and rest and (np.sum([is_one(c.cells) for c in rest], axis=0) == 1).all()
        )
        if is_class or (marker == "$I" and rest) or (marker == "$C" and stop > start + 1):
            kept[start] = stop
        else:
            dropped.append(f"{first.header} ({marker}, {_BLOCKS.get(marker, 'cut short')})")
    if dropped and all(columns[start].header == "$S" for start in kept):
        raise InputError(f"The RSDA file has no interval or number block, only {some_of(dropped)}.")
    if not starts:
        return None
    words = (str(starts[0]),)
    return Reshape("rsda", FILE, (*kept,), (*kept.values(),), words, dropped=tuple(dropped))


def _parts_in_rows(
    columns: list[Profile], options: ReadOptions, grid: Grid, remarks: list[Remark]
) -> Reshape | None:
    marker, words = _part_column(columns)
    if not words:
        words = [str(number + 1) for number in range(options.poles or 2)]
        if not options.pairing and not _has_alternate_names(columns, grid.merged):
            return None
        # Replicates look just the same, but seldom obey the rule of μ and ν.
        if not (options.pairing or options.kind or _are_degree_pairs(columns)):
            remarks.append(Remark("row pairs", (), (Remedy("pairing", "rows", "Pair the rows"),)))
            return None
    step, count = len(words), len(columns[0].cells)
    end = count // step * step
    in_order = marker is None or list(map(tidy, marker.cells[:end])) == words * (end // step)
    if not end or (end < count and not grid.cut_short) or not in_order:
        raise InputError(f"The rows do not all come in groups of {step} ({', '.join(words)}).")
    own, parted = list[Profile](), list[Profile]()
    for column in columns:
        if column is not marker and column.sample:
            first, *rest = (column.cells[offset:end:step] for offset in range(step))
            repeats = all(((part == "") | (part == first)).all() for part in rest)
            is_count = repeats and column.is_whole and column in (columns[0], columns[-1])
            (own if column.is_text or is_count else parted).append(column)
    source = USER if options.pairing else FILE if marker else VALUES
    return Reshape("rows", source, _places(own), _places(parted), tuple(words))


def _has_alternate_names(columns: list[Profile], merged: bool) -> bool:
    """A name stands on every other row, or is merged over two."""
    names = [tidy(cell) for cell in columns[0].cells[:60]]
    if len(names) < 4 or len(names) % 2 or not all(names[::2]) or not columns[0].is_text:
        return False
    is_merged = merged and names[1::2] == names[::2] and sum(c.is_text for c in columns) == 1
    return is_merged or not any(names[1::2])


def _are_degree_pairs(columns: list[Profile]) -> bool:
    cells = [cell for c in columns if not c.is_text for cell in c.cells[:60]]
    numbers = np.array([first_number(cell) for cell in cells]).reshape(-1, 2)
    return bool(cells) and np.mean((numbers >= 0).all(axis=1) & (numbers.sum(axis=1) <= 1)) >= 0.9


def _part_column(columns: list[Profile]) -> tuple[Profile | None, list[str]]:
    """The column that says μ, ν, μ, ν, … and its words."""
    for column in filter(lambda c: c.is_text, columns[:200]) if len(columns) > 1 else ():
        cells = [tidy(cell) for cell in column.cells[:12]]
        words = list(dict.fromkeys(cells))
        parts = [part for word in words if (part := part_of(word))]
        families = {family for family, _ in parts}
        cycles = cells == (words * 12)[: len(cells)] and len(set(parts)) == len(words) > 1
        # "low" and "high" are more often categories than bounds.
        is_plain = families == {"ifs"} or words[0].lower() in ("min", "lower", "pole 1")
        if cycles and len(families) == 1 and is_plain:
            return column, words
    return None, []


def _experts_in_columns(
    columns: list[Profile], asked: bool, remarks: list[Remark]
) -> Reshape | None:
    """Columns DM1, DM2 beside those of objects and criteria; or Cost DM1, Cost DM2, Risk DM1, …"""
    if not any(_expert_and_criterion(column.header) for column in columns[:6]):
        return None
    rated = {c: found for c in columns if (found := _expert_and_criterion(c.header))}
    experts, criteria = ([pair[at] for pair in rated.values()] for at in (0, 1))
    keys = [column for column in columns if column not in rated and not column.is_count]
    if len(set(experts)) < 2 or len(set(rated.values())) < len(rated):
        return None
    if len(keys) != (1 if all(criteria) else 2) or any(criteria) != all(criteria):
        return None
    keys.sort(key=_as_criterion)
    pairs = list(zip(*(filled_down(key.cells) for key in keys), strict=True))
    if len(set(pairs)) < len(pairs) or not all(key.is_code for key in keys):
        return None
    if not asked and all(not c.is_text and set(c.shapes("point")) == {("", 1)} for c in rated):
        offer = Remedy("pairing", "experts", "Take them as experts")
        remarks.append(Remark("expert columns", tuple(dict.fromkeys(experts)), (offer,)))
        return None
    words, source = (*experts, *criteria), USER if asked else VALUES
    return Reshape("experts", source, _places(keys), _places([*rated]), words)


def _expert_and_criterion(header: str) -> tuple[str, str] | None:
    if not re.search(r"\d", header):
        return None
    for pattern in (r"(?P<who>.+)(?P<what>)", r"(?P<what>.+?)[ _.:/-]+(?P<who>[^\W\d]+ ?\d+)",
                    r"(?P<who>[^\W\d]+ ?\d+)[ _.:/-]+(?P<what>.+)"):  # fmt: skip
        if (match := re.fullmatch(pattern, header)) and is_expert_name(match["who"]):
            return match["who"], match["what"]
    return None


def _long_table(columns: list[Profile], asked: bool, remarks: list[Remark]) -> Reshape | None:
    """A row for each object and criterion, with one value or the parts of one."""
    paired = pair_by_names({c.place: c.header for c in columns if not c.is_text})[1]
    measured = [c for c in columns if not c.is_code and c.place not in paired]
    if not asked and (
        len({p.attribute for p in paired.values()}) > 1 or len(measured) > 1 + bool(paired)
    ):
        return None
    keys = [c for c in columns if c.is_code and len(c.vocabulary) > 1 and c.place not in paired]
    keys = [column for column in keys if column.distinctness < 0.7 or _first_recurs(column)]
    keys = sorted(keys, key=lambda column: not column.is_text)[:_MOST_KEYS]
    if not asked and any(map(holds_experts, keys)):
        return None
    for pair in combinations(keys, 2):
        objects, criteria = sorted(pair, key=_as_criterion)
        if not are_crossed(objects, criteria, asked):
            continue
        own, values = _own_and_varying(columns, objects, criteria, set(paired))
        further = [column for column in values if paired and column.place not in paired]
        values = [column for column in values if column not in further]
        is_called = asked or _CRITERION.fullmatch(criteria.header)
        if not values or not (len(values) == 1 or paired or asked):
            continue
        if values[0].is_text and not is_called:
            continue
        names = objects.name, criteria.name
        if further and not asked:
            offer = Remedy("pairing", "long", "Make the rows and columns")
            remarks.append(Remark("long", names, (offer,)))
            return None
        used = [criteria, objects, *own]
        dropped = tuple(c.name for c in columns if c not in used and c not in values)
        source = USER if asked else VALUES
        return Reshape("long", source, _places(used), _places(values), (), names, dropped)
    return None


def _first_recurs(column: Profile) -> bool:
    """In a long file the rows of one object may lie too far apart for a sample to meet two."""
    return len(column.cells) > 2000 and column.cells[0] in column.cells[1:]


def _as_criterion(column: Profile) -> tuple[bool, bool, int, int]:
    """Criteria are called so, or else are fewer than the objects, or change from row to row."""
    names_objects = NAMING.fullmatch(column.header) or THINGS.fullmatch(column.header)
    changes = np.count_nonzero(column.cells[1:200] != column.cells[:200][:-1])
    called = bool(_CRITERION.fullmatch(column.header))
    return called, not names_objects, -len(column.vocabulary), int(changes)


def are_crossed(objects: Profile, criteria: Profile, asked: bool) -> bool:
    """Whether no two rows have the same pair, and most pairs have a row."""
    count = len(objects.cells)
    for rows in (slice(2000), slice(None)):
        pairs = list(zip(objects.cells[rows].tolist(), criteria.cells[rows].tolist(), strict=True))
        if len(set(pairs)) < len(pairs):
            return False
    if asked or _CRITERION.fullmatch(criteria.header):
        return True
    is_full = count >= max(6, 0.8 * len(set(objects.cells)) * len(set(criteria.cells)))
    is_class = LABELLING.fullmatch(objects.header) or LABELLING.fullmatch(criteria.header)
    return is_full and not is_class and (objects.is_text or criteria.is_text)


def _own_and_varying(
    columns: list[Profile], objects: Profile, criteria: Profile, paired: set[int]
) -> tuple[list[Profile], list[Profile]]:
    """The columns that go with the object, and those that go with neither it nor the criterion."""

    def first_rows(key: Profile) -> np.ndarray:
        firsts: dict[object, int] = {}
        return np.array([firsts.setdefault(cell, row) for row, cell in enumerate(key.cells)])

    rest = [column for column in columns if column not in (objects, criteria)]
    by_object, by_criterion = first_rows(objects), first_rows(criteria)
    own = [c for c in rest if c.place not in paired and (c.cells == c.cells[by_object]).all()]
    # A unit belongs to its criterion, and a row count to nothing.
    described = (c for c in rest if c.is_text or CODING.search(c.header))
    units = [c for c in described if (c.cells == c.cells[by_criterion]).all()]
    varying = [column for column in rest if column not in (*own, *units)]
    return own, [c for c in varying if c.place in paired or not (c.is_count and len(varying) > 1)]
