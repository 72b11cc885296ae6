"""Puts columns of single numbers together into attributes: by their names, or by position."""

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.columns import Column
from fuzzy_workbench.io.reading.headers import pair_by_names
from fuzzy_workbench.io.reading.kinds import HOLDS, SEPARATE, Fit, check_named_kind, guess_kind
from fuzzy_workbench.io.reading.notes import Notes, question
from fuzzy_workbench.io.reading.options import (
    AUTO,
    CATEGORIES,
    LEFT_OUT,
    NONE,
    VALUES,
    ReadOptions,
    Role,
)
from fuzzy_workbench.io.reading.roles import Roles, having
from fuzzy_workbench.model.cells import parse_cells

_BY_POSITION = ("adjacent", "blocks", "centre-range")


def attributes_of(roles: Roles) -> list[tuple[str, dict[str, Column]]]:
    """Each attribute's name, and its columns by their use."""
    attributes: list[tuple[str, dict[str, Column]]] = []
    latest: dict[str, dict[str, Column]] = {}
    for column, role in roles.items():
        if role in (VALUES, CATEGORIES, LEFT_OUT):
            name = column.header if column.header or column.declared else f"x{len(attributes) + 1}"
            attributes.append((name, {role.use: column}))
        elif role.is_part:
            if role.attribute not in latest or role.use in latest[role.attribute]:
                latest[role.attribute] = {}
                attributes.append((role.attribute, latest[role.attribute]))
            latest[role.attribute][role.use] = column
    return attributes


def pair_columns(
    roles: Roles, single: list[Column], kind: Kind | None, options: ReadOptions, notes: Notes
) -> Kind | None:
    """Give the `single` columns their parts, and return the kind that they make."""
    family, paired, count = "", {}, (len(kind.parts) if kind else 0) or options.poles or 2
    if single and options.pairing in _BY_POSITION:
        spare = [column for column in single if column.is_count][: len(single) % count]
        paired = _by_position([c for c in single if c not in spare], options.pairing, count)
    elif single:
        family, paired = _by_names(roles, single)
    settled = any(role.is_part or role == VALUES for role in roles.values())
    if kind and single and not paired and not settled:
        paired = _only_pairing(single, kind, count, options)
        notes.about("Columns were paired by position", [column.name for column in paired])
    if not (parts := {column: role for column, role in (roles | paired).items() if role.is_part}):
        return kind
    if kind:
        kind = kind if ":" in kind else kind.fitted_to(_sample(parts, options.decimal))
    elif family == "sides":
        cause = "Left and right may be the bounds of an interval, or two measurements."
        raise question(cause, "kind", {"interval": "Bounds", "crisp": SEPARATE.caption})
    elif any(not role.use.isdecimal() for role in parts.values()):
        kind = Kind.INTERVAL
        if family:
            names = [column.name for column in paired]
            notes.about("Read as the centres and widths of intervals", names, SEPARATE)
    elif family in list(Kind):
        kind = check_named_kind(Kind(family), _sample(parts, options.decimal), notes)
    else:
        alone = len(attributes_of(parts)) == 1
        kind = guess_kind(_sample(parts, options.decimal), family, notes, alone)
    if kind is not Kind.CRISP:
        roles |= paired
    return kind


def _by_names(roles: Roles, single: list[Column]) -> tuple[str, Roles]:
    """A column full of typos still pairs with the column of numbers that shares its name."""
    texts = [column for column in having(roles, AUTO) if column.is_text]
    measured = [column for column in single if not column.is_count]
    for columns in (single + texts, single, measured):
        family, found = pair_by_names({column.number: column.header for column in columns})
        paired = {column: found[column.number] for column in roles if column.number in found}
        numeric = {role.attribute for column, role in paired.items() if not column.is_text}
        sizes = {len(group) for _, group in attributes_of(paired)}
        is_even = family != "numbered" or (len(sizes) == 1 and not set(texts) & set(paired))
        if paired and is_even and numeric == {role.attribute for role in paired.values()}:
            return family, paired
    return "", {}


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


def _only_pairing(columns: list[Column], kind: Kind, count: int, options: ReadOptions) -> Roles:
    """The one pairing by position under which the values obey the rule of `kind`."""
    if not (kind.parts or options.poles):
        raise InputError("The headers do not group the columns.", [Remedy("poles")])
    ways = {way: _by_position(columns, way, count) for way in ("adjacent", "blocks")}
    holding = [r for r in ways.values() if Fit.of(kind, _sample(r, options.decimal)).valid >= HOLDS]
    if len(holding) == 1 or ways["adjacent"] == ways["blocks"]:
        return holding[0] if holding else ways["adjacent"]
    captions = ReadOptions.specs()["pairing"].choices
    answers = {way: captions[way] for way in [*ways, *["centre-range", NONE] * kind.is_range]}
    raise question("The headers do not say which columns belong together.", "pairing", answers)


def _sample(roles: Roles, decimal: str | None) -> Floats:
    """Some cells × parts of the attributes that have as many parts as the first."""
    groups = [[group[use] for use in sorted(group)] for _, group in attributes_of(roles)]
    return np.vstack(
        [
            np.hstack([parse_cells(c.cells[c.rows], Kind.CRISP, 1, decimal)[0] for c in group])
            for group in groups
            if len(group) == len(groups[0])
        ]
    )
