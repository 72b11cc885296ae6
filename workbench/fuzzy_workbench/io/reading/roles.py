"""Decides which columns name the objects, label them, hold dates or are left aside."""

import re

import numpy as np

from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.io.reading.columns import Column, stands_out
from fuzzy_workbench.io.reading.headers import (
    INDEX,
    LABELLING,
    MAYBE_LABELLING,
    NAMING,
    REMARKING,
    THINGS,
)
from fuzzy_workbench.io.reading.notes import Notes
from fuzzy_workbench.io.reading.options import (
    AUTO,
    DATE,
    LABEL,
    NAMES,
    NONE,
    SKIP,
    ReadOptions,
    Role,
)

Roles = dict[Column, Role]
_NO_LABEL = Remedy("label", NONE, "No label")
# In fewer rows, words may all differ by chance.
_FEW_ROWS = 6


def having(roles: Roles, role: Role) -> list[Column]:
    return [column for column, own in roles.items() if own == role]


def find(columns: list[Column], wanted: str) -> Column | None:
    known = {str(column.number): column for column in columns}
    known |= {column.header.casefold(): column for column in columns}
    known |= {column.header: column for column in columns}
    chosen = known.get(wanted) or known.get(wanted.casefold())
    if chosen is None and wanted.casefold() != NONE:
        headers = some_of([column.name for column in columns], 20)
        raise InputError(f"There is no column “{wanted}”; there are: {headers}.")
    return chosen


def remedy(option: str, columns: list[Column], caption: str) -> Remedy:
    """The option that names these columns. `caption` has {} for their names."""
    keys = (c.header if re.fullmatch(r"\w[\w .-]*", c.header) else c.number for c in columns)
    names = one_line(columns[0].name, 16) if len(columns) == 1 else "them"
    return Remedy(option, ",".join(map(str, keys)), caption.format(names))


def given_roles(columns: list[Column], options: ReadOptions) -> Roles:
    """The roles that the options or the file itself set; `AUTO` for the rest."""
    if options.roles and len(options.roles) != len(columns):
        raise InputError(f"{len(options.roles)} roles are given for {len(columns)} columns.")
    roles = {}
    for column, text in zip(columns, options.roles or [""] * len(columns), strict=True):
        role = Role.of(text)
        roles[column] = Role.of(column.declared.role) if role == AUTO and column.declared else role
        if roles[column] == AUTO and not column.header and not column.sample:
            roles[column] = SKIP
    for role, wanted in ((NAMES, options.names), (LABEL, options.label)):
        if wanted:
            roles |= dict.fromkeys(having(roles, role), AUTO)
            if chosen := find(columns, wanted):
                roles[chosen] = role
        if len(having(roles, role)) > 1:
            raise InputError(f"Only one column can have the role “{role}”.")
    return roles


def guess_names(roles: Roles, kept: set[Column], options: ReadOptions, notes: Notes) -> None:
    """Choose the names, and set aside the other columns that neither measure nor classify."""

    def set_aside(why: str, columns: list[Column], role: Role = SKIP) -> None:
        columns = [column for column in columns if column not in kept]
        if columns and any(roles[c] not in (SKIP, NAMES, DATE) for c in roles if c not in columns):
            roles.update(dict.fromkeys(columns, role))
            usable = [c for c in columns if c.hidden or not (c.is_text or c.date_orders)]
            other = [remedy("keep", usable, "Use {}")] if usable else []
            notes.about(why, [column.name for column in columns], *other)

    set_aside("Left out, as hidden", [c for c in having(roles, AUTO) if c.hidden and c.is_text])
    set_aside("Left out, as remarks", list(filter(_holds_remarks, having(roles, AUTO))))
    free, headed = having(roles, AUTO), any(column.header for column in roles)
    scores = {column: _naming(column, free, headed) for column in free if column not in kept}
    ranked = sorted((c for c in scores if scores[c]), key=lambda c: (-scores[c], c.header))
    others = [role for role in roles.values() if role != SKIP]
    if ranked and not options.names and NAMES not in others and len(others) > 1:
        roles[best := ranked.pop(0)] = NAMES
        if ranked and scores[best] - scores[ranked[0]] < 0.05:
            other = remedy("names", ranked[:1], "Name by {}")
            notes.add(f"The objects are named by {one_line(best.name)}.", other)
    set_aside("Kept as dates", [c for c in having(roles, AUTO) if c.date_orders], DATE)
    if options.names != NONE:
        spare = [c for c in ranked if roles[c] == AUTO and _only_identifies(c, free)]
        set_aside("Left out, as identifiers", spare)
    meta = [column for column in having(roles, AUTO) if column.declared and column.declared.meta]
    set_aside("Left out, as the file says", meta)


def _holds_remarks(column: Column) -> bool:
    """Words under a header such as Notes, or in only a few of the rows."""
    if not column.is_text or LABELLING.fullmatch(column.header):
        return False
    return bool(REMARKING.fullmatch(column.header)) or column.is_mostly_blank


def _naming(column: Column, free: list[Column], headed: bool) -> float:
    """How well a column would name the objects; 0 if not at all. Words do better than numbers."""
    header = column.header
    if column.hidden or column.is_mostly_blank or not column.is_code:
        return 0
    named = bool(NAMING.fullmatch(header)) and not LABELLING.match(header)
    titled = headed and bool(INDEX.fullmatch(header) or THINGS.fullmatch(header))
    if not (column.is_text or named or titled or column.date_orders):
        return 0
    if not column.is_distinct:
        is_index = headed and not header and (column.is_whole or column.distinctness > 0.5)
        return 0.5 * (header.lower() in ("id", "name") or is_index)
    if column.date_orders:
        return 0.8
    if not column.is_text:
        # NO may be a gas, and Index a measurement.
        spread = np.ptp(column.known_numbers) if column.is_whole else 0
        rises = not (np.diff(column.numbers) < 0).any()
        is_doubtful = header and INDEX.fullmatch(header) and not rises
        is_serial = not is_doubtful or spread < 3 * len(column.cells)
        return 2 if named else float(is_serial)
    is_few = len(column.cells) < _FEW_ROWS
    if LABELLING.fullmatch(header):
        # Species, one to a row, name the objects if nothing else does.
        return 1.2 * (not is_few or any(c.is_text and not c.is_distinct for c in free))
    # Such as A1, A2, A3.
    score = column.distinctness * (0.9 + 0.09 * stands_out("", column.texts))
    if named or titled or not is_few:
        return 3 + named + 0.5 * titled + score
    return score * (not _hints_at_label(column))


def _only_identifies(column: Column, free: list[Column]) -> bool:
    if not column.is_text:
        return column.is_distinct or not column.header
    among_numbers = 2 * sum(other.is_text for other in free) < len(free)
    fewest = 20 if column.distinctness < 1 else 4 if among_numbers else _FEW_ROWS
    enough = len(column.cells) >= fewest
    differs = enough and column.is_distinct and not _is_rating(column, free)
    return differs and not (LABELLING.fullmatch(column.header) or _hints_at_label(column))


def _is_rating(column: Column, columns: list[Column]) -> bool:
    """Whether it shares a scale of words, longer than yes and no, with most other word columns."""
    others = [c.vocabulary for c in columns if c.is_text and c is not column]
    sharing = [words for words in others if words & column.vocabulary]
    scale = set[str]().union(*sharing)
    shares = 2 * len(scale & column.vocabulary) >= len(column.vocabulary)
    return shares and len(scale | column.vocabulary) > 2 and 2 * len(sharing) >= len(others)


def guess_named_label(roles: Roles, options: ReadOptions, notes: Notes) -> None:
    """A column whose header says that it is the class, if its values can be one."""
    named = [
        column
        for column in having(roles, AUTO)
        if LABELLING.fullmatch(column.header) and column.is_code
        if column.is_text or column.distinctness < 1 or len(column.cells) < _FEW_ROWS
    ]
    if any(column.is_text and not column.is_distinct for column in having(roles, AUTO)):
        named = [c for c in named if c.distinctness < 1 or len(c.cells) < _FEW_ROWS]
    if named and _wants_label(roles, options):
        _take_label(roles, named, notes)


def guess_label(roles: Roles, options: ReadOptions, crisp: bool, notes: Notes) -> None:
    """A column of words, or else of class codes, where no header has said which."""
    free = having(roles, AUTO)
    words = [column for column in free if column.is_text]
    if not crisp and not options.names and not having(roles, NAMES):
        # Beside fuzzy values, a count or a second column of words has no other use.
        spare = words if len(words) + len(having(roles, LABEL)) > 1 else []
        spare = [c for c in spare if c.distinctness > 0.5] or [c for c in free if c.is_count]
        if spare:
            roles[max(spare, key=lambda column: (column.distinctness, column.header))] = NAMES
    if not _wants_label(roles, options):
        return
    # The same word throughout tells no classes apart.
    words = [c for c in words if len(c.vocabulary) > 1 or len(c.cells) < _FEW_ROWS]
    if words := [c for c in words if roles[c] == AUTO and not (crisp and _is_rating(c, free))]:
        _take_label(roles, words, notes)
    elif codes := [column for column in having(roles, AUTO) if _holds_class_codes(column)]:
        _weigh_codes(roles, codes, crisp, notes)


def _hints_at_label(column: Column) -> bool:
    return bool(MAYBE_LABELLING.fullmatch(column.header))


def _wants_label(roles: Roles, options: ReadOptions) -> bool:
    usable = [role for role in roles.values() if role not in (SKIP, NAMES, DATE)]
    return not options.label and LABEL not in usable and len(usable) > 1


def _take_label(roles: Roles, columns: list[Column], notes: Notes) -> None:
    """The likeliest of `columns`, with a note if there were others."""
    used = [column for column, role in roles.items() if role not in (SKIP, NAMES, DATE)]
    measured = [column for column in used if not column.is_text][:30]
    decision = None
    if len(columns) > 2 * bool(measured) and len(columns) >= len(measured):
        decision = _decision_among(columns, used)

    def evidence(column: Column) -> tuple[bool, bool, bool, float, str]:
        hinted = _hints_at_label(column) and len(column.header) > 1
        return hinted, column is decision, column.is_text, _explains(column, measured), column.name

    best, *others = sorted(columns, key=evidence, reverse=True) if columns[1:] else columns
    roles[best] = LABEL
    if others:
        text = f"Taken as the label, and so not clustered: {one_line(best.name)}."
        notes.add(text, remedy("label", others[:1], "Label by {}"), _NO_LABEL)


def _decision_among(words: list[Column], used: list[Column]) -> Column | None:
    """In a decision table: the one column that follows from the others, or by custom the last."""
    if len(words[0].cells) >= 20 and len(used) <= 40:

        def distinct_rows(without: Column | None) -> int:
            return len(set(zip(*(c.words for c in used if c is not without), strict=True)))

        count = distinct_rows(None)
        if len(following := [c for c in words if distinct_rows(c) == count]) == 1:
            return following[0]
    return used[-1]


def _explains(column: Column, measured: list[Column]) -> float:
    """The share of the measurements' variance between its classes, less what chance gives."""
    classes = np.unique(column.cells[column.rows].astype(str), return_inverse=True)[1]
    shares = []
    for numbers in (other.numbers for other in measured if other is not column):
        known = np.abs(numbers) < 1e100
        values, groups = numbers[known], np.unique(classes[known], return_inverse=True)[1]
        if len(values) > groups.max(initial=0) + 1 and values.var() > 0:
            means = np.bincount(groups, values) / np.bincount(groups)
            within = np.sum((values - means[groups]) ** 2) / (len(values) - len(means))
            shares.append(1 - within / values.var(ddof=1))
    return round(float(np.mean(shares or [0])), 9)


def _holds_class_codes(column: Column) -> bool:
    """A few small whole numbers, such as 0 and 1, each on several rows."""
    if not column.is_whole or not 1 < len(column.vocabulary) <= min(26, len(column.cells) // 2):
        return False
    codes = column.known_numbers
    return bool(-1 <= codes.min() <= 2 and codes.max() <= 2 * len(column.vocabulary))


def _weigh_codes(roles: Roles, codes: list[Column], crisp: bool, notes: Notes) -> None:
    """Codes may as well be a count or a rating, so they are the label only with more to go on."""
    headers = {column.header.lower() for column in roles}
    # y beside x is a coordinate, and d before e one of a series.
    series = {"y"} if "x" in headers else set[str]()
    series |= {"d"} if "e" in headers else set()
    hinted = [c for c in codes if _hints_at_label(c)]
    hinted = [column for column in hinted if column.header.lower() not in series]
    best, *others = sorted(hinted or codes, key=lambda c: (len(c.vocabulary), c.name))
    stands_alone = not others or 2 * len(best.vocabulary) <= len(others[0].vocabulary)
    name, unnamed = one_line(best.name), headers == {""}
    if hinted or (stands_alone and (unnamed or not crisp)):
        roles[best] = LABEL
        notes.add(f"Taken as the label, and so not clustered: the codes in {name}.", _NO_LABEL)
    elif crisp and (unnamed or len(codes) == 1):
        best = codes[-1]
        text = f"Clustered, though its few values may be classes: {one_line(best.name)}."
        notes.add(text, remedy("label", [best], "Label by {}"))
