"""Gives every column its role, and the table its kind."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.io.reading.columns import Column
from fuzzy_workbench.io.reading.grid import sample_rows
from fuzzy_workbench.io.reading.headers import pair_by_names
from fuzzy_workbench.io.reading.kinds import HOLDS, guess_decimal, guess_kind, share_valid
from fuzzy_workbench.io.reading.options import (
    AUTO,
    CATEGORIES,
    LABEL,
    NAMES,
    NONE,
    SKIP,
    VALUES,
    ReadOptions,
    Role,
    question,
)
from fuzzy_workbench.io.reading.roles import (
    Roles,
    given_roles,
    guess_by_headers,
    guess_by_place,
    having,
)
from fuzzy_workbench.model.cells import parse_cells

_BY_POSITION = ("adjacent", "blocks", "centre-range")


@dataclass(frozen=True)
class Plan:
    roles: Roles
    kind: Kind
    parts: int
    decimal: str | None


def attributes_of(roles: Roles) -> list[tuple[str, dict[str, Column]]]:
    """Each attribute's name, and its columns by their use."""
    attributes: list[tuple[str, dict[str, Column]]] = []
    latest: dict[str, dict[str, Column]] = {}
    for column, role in roles.items():
        if role in (VALUES, CATEGORIES):
            name = column.header if column.header or column.tag else f"x{len(attributes) + 1}"
            attributes.append((name, {role.use: column}))
        elif role.is_part:
            if role.attribute not in latest or role.use in latest[role.attribute]:
                latest[role.attribute] = {}
                attributes.append((role.attribute, latest[role.attribute]))
            latest[role.attribute][role.use] = column
    return attributes


def make_plan(
    columns: list[Column], given: ReadOptions, found: ReadOptions, notes: list[str]
) -> Plan:
    """`found` is `given` with what the file has settled so far. Questions build on `given`."""
    roles = given_roles(columns, found)
    tags = [column.tag.word for column in columns if column.tag]
    tagged = next((word for word in tags if word not in ("names", "label", "categories")), "")
    poles = found.poles or (int(tagged[:-6]) if tagged.endswith("-polar") else None)
    stated = found.kind or ("mpolar" if poles else tagged)
    kind = Kind(stated) if stated else None
    poles = poles if kind is Kind.MPOLAR else None

    guess_by_headers(roles, found, notes)
    numeric = [c for c, role in roles.items() if role == AUTO and not c.is_text]
    declared = [c for c, role in roles.items() if role == VALUES or role.is_part]
    decimal = found.decimal
    if decimal is None and "names" in tags and found.separator != "semicolon":
        decimal = "point"
    decimal = decimal or guess_decimal(numeric + declared, given, found.separator)
    shapes = {column: column.shapes(decimal) for column in numeric + having(roles, VALUES)}
    compound = [column for column, counts in shapes.items() if _is_compound(counts)]
    single = [column for column in numeric if column not in set(compound)]

    # Among ordinary columns, 20–29 or 10:30 may be an age group or a time of day.
    ranges = [column for column in compound if column.is_mostly(r"\d+ ?([-–:~]|to) ?\d+")]
    if kind is None and compound == ranges and _are_few(ranges, roles):
        cause = f"The ranges in {one_line(ranges[0].name)} may be intervals or categories."
        raise question(cause, "kind", {"interval": "Intervals", "crisp": "Categories"})
    if kind is Kind.CRISP and not tagged:
        roles |= dict.fromkeys(ranges, CATEGORIES)
        compound = [column for column in compound if column not in ranges]
    if compound and kind is Kind.CRISP and not tagged:
        raise InputError(f"{compound[0].name} holds several numbers in a cell, so it is not crisp.")
    if compound:
        form, count = sum((shapes[column] for column in compound), Counter()).most_common(1)[0][0]
        cells = [cell for column in compound for cell in column.sample]
        sample = parse_cells(cells, Kind.MPOLAR, count, decimal)[0]
        kind = kind or guess_kind(sample, form, given)
        poles = (poles or count) if kind is Kind.MPOLAR else None
        roles |= dict.fromkeys(compound, VALUES)
    if kind is not Kind.CRISP and found.pairing != NONE:
        kind = _pair(
            roles, single, kind, (kind and len(kind.parts)) or poles, decimal, given, notes
        )
    kind = kind or Kind.CRISP

    guess_by_place(roles, found, kind is Kind.CRISP)
    _refuse_unsplit(roles)
    _settle_the_rest(roles, kind, notes)
    if kind is Kind.MPOLAR and not poles:
        poles = max((len(group) for _, group in attributes_of(roles)), default=1)
    return Plan(roles, kind, len(kind.part_names(poles or 1)), decimal)


def _is_compound(shapes: Counter[tuple[str, int]]) -> bool:
    several = sum(n for (form, count), n in shapes.items() if count > 1 or form == "<>")
    bare = sum(n for (form, _), n in shapes.items() if not form)
    # One stray 0,5 among numbers is a typo, but one [1, 2] among as many is not.
    return 2 * several > shapes.total() or (several > 1 and 2 * several > shapes.total() - bare > 1)


def _are_few(columns: list[Column], roles: Roles) -> bool:
    """Whether more of the open columns, beside those for names and a label, are ordinary ones."""
    others = [column for column in having(roles, AUTO) if column not in columns and column.sample]
    numbers = {column.number: column.header for column in others if not column.is_text}
    words = max(0, len(others) - len(numbers) - 2)
    return 0 < len(columns) < len(numbers) - len(pair_by_names(numbers)[1]) + words


def _pair(
    roles: Roles,
    single: list[Column],
    kind: Kind | None,
    poles: int | None,
    decimal: str | None,
    options: ReadOptions,
    notes: list[str],
) -> Kind | None:
    """Group the columns of single numbers into attributes, and return the kind they make."""
    family, paired = "", {}
    if single and options.pairing in _BY_POSITION:
        if len(single) % (poles or 2) and single[0].is_count:
            single = single[1:]
        paired = _by_position(single, options.pairing, poles or 2)
    elif single:
        family, paired = _by_names(roles, single)
        if len({len(group) for _, group in attributes_of(paired)}) > 1 and family == "numbered":
            paired = {}
    settled = any(role.is_part or role == VALUES for role in roles.values())
    if kind and single and not paired and not settled:
        paired = _only_pairing(single, kind, poles, decimal, options)
        notes.append(f"Columns were paired by position: {some_of([c.name for c in paired])}.")
    parts = {column: role for column, role in (roles | paired).items() if role.is_part}
    if not parts:
        return kind
    if kind is None:
        if family in list(Kind):
            kind = Kind(family)
        elif family == "sides":
            cause = "Left and right may be the bounds of an interval, or two measurements."
            answers = {"interval": "Bounds", "crisp": "Separate numbers"}
            raise question(cause, "kind", answers)
        elif any(not role.use.isdecimal() for role in parts.values()):
            kind = Kind.INTERVAL
        else:
            alone = len(attributes_of(parts)) == 1
            kind = guess_kind(_sample(parts, decimal), family, options, alone)
    if kind is Kind.IFS:
        paired |= {column: SKIP for column, role in paired.items() if role.use == "3"}
    if hesitations := [column.name for column in having(paired, SKIP)]:
        notes.append(f"Not imported, as π follows from μ and ν: {some_of(hesitations)}.")
    if kind is not Kind.CRISP:
        roles |= paired
    return kind


def _by_names(roles: Roles, single: list[Column]) -> tuple[str, Roles]:
    """A column full of typos still pairs with the column of numbers that shares its name."""
    texts = [column for column in having(roles, AUTO) if column.is_text]
    for columns in (single + texts, single):
        family, found = pair_by_names({column.number: column.header for column in columns})
        paired = {column: found[column.number] for column in roles if column.number in found}
        numeric = {role.attribute for column, role in paired.items() if not column.is_text}
        if family not in ("", "numbered") and numeric == {r.attribute for r in paired.values()}:
            break
    return family, paired


def _by_position(columns: list[Column], pairing: str, parts: int) -> Roles:
    parts = 2 if pairing == "centre-range" else parts
    count, spare = divmod(len(columns), parts)
    if spare or not count:
        raise InputError(f"{len(columns)} columns of numbers do not make groups of {parts}.")
    uses = ["centre", "range"] if pairing == "centre-range" else map(str, range(1, parts + 1))
    roles = {}
    for part, use in enumerate(uses):
        for n in range(count):
            group = (
                columns[n * parts : (n + 1) * parts] if pairing == "adjacent" else columns[n::count]
            )
            roles[group[part]] = Role(use, group[0].header or f"x{n + 1}")
    return {column: roles[column] for column in columns if column in roles}


def _only_pairing(
    columns: list[Column], kind: Kind, poles: int | None, decimal: str | None, options: ReadOptions
) -> Roles:
    """The one pairing by position under which the values obey the rule of `kind`."""
    if kind is Kind.MPOLAR and not poles:
        raise InputError("The headers do not group the columns.", [Remedy("poles")])
    ways = {way: _by_position(columns, way, poles or 2) for way in ("adjacent", "blocks")}
    holding = [r for r in ways.values() if share_valid(kind, _sample(r, decimal)) >= HOLDS]
    if len(holding) == 1 or ways["adjacent"] == ways["blocks"]:
        return holding[0] if holding else ways["adjacent"]
    answers = [*ways, "centre-range", NONE] if kind is Kind.INTERVAL else [*ways]
    raise question("The headers do not say which columns belong together.", "pairing", answers)


def _sample(roles: Roles, decimal: str | None) -> Floats:
    """Some cells × parts of the attributes that have as many parts as the first."""
    groups = [[group[use] for use in sorted(group)] for _, group in attributes_of(roles)]
    rows = sample_rows(len(groups[0][0].cells), groups[0][0].table_width)
    return np.vstack(
        [
            np.hstack([parse_cells(c.cells[rows], Kind.CRISP, 1, decimal)[0] for c in group])
            for group in groups
            if len(group) == len(groups[0])
        ]
    )


def _refuse_unsplit(roles: Roles) -> None:
    """Numbers that were not split apart would pass for categories, one to each object."""
    columns = having(roles, AUTO)
    if not columns or {*roles.values()} - {AUTO, NAMES, LABEL, SKIP}:
        return
    if all(c.is_text and c.is_distinct and c.is_mostly(r"(?s).*\d\D+\d.*") for c in columns):
        example = one_line(str(columns[0].sample[0]))
        raise InputError(
            f"No column holds numbers: “{example}” cannot be read.", [Remedy("separator")]
        )


def _settle_the_rest(roles: Roles, kind: Kind, notes: list[str]) -> None:
    told: dict[str, list[str]] = {}
    headed = any(column.header for column in roles)
    for column in having(roles, AUTO):
        filled = column.cells[:200] != ""
        role, note = VALUES, ""
        if headed and not column.header and 2 * filled.sum() < len(filled):
            role, note = SKIP, "Not imported, as stray cells with no header"
        elif not column.sample and len(filled) > 2:
            role, note = SKIP, "Not imported, as they are empty"
        elif kind is Kind.CRISP and column.is_text:
            role, note = CATEGORIES, "Read as categories"
        elif kind is Kind.CRISP and column.is_count and len(column.cells) > 9:
            note = "Read as an attribute, though it only counts the rows"
        elif kind is Kind.INTERVAL and column.sample and not column.is_text:
            note = "Single numbers, read as intervals of zero width"
        elif kind is not Kind.CRISP and column.sample:
            role, note = SKIP, f"Not imported, as they do not hold {kind.caption} values"
        roles[column] = role
        told.setdefault(note, []).append(column.name)
    notes += [f"{note}: {some_of(names)}." for note, names in told.items() if note]
