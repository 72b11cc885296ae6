"""Gives every column its role, and the table its kind."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading.columns import Column
from fuzzy_workbench.io.reading.headers import pair_by_names
from fuzzy_workbench.io.reading.kinds import SEPARATE, guess_decimal, guess_kind, refuse_hesitant
from fuzzy_workbench.io.reading.left_out import leave_out_columns, set_results_aside
from fuzzy_workbench.io.reading.notes import Notes, question
from fuzzy_workbench.io.reading.options import (
    AUTO,
    CATEGORIES,
    DATE,
    LABEL,
    LEFT_OUT,
    NAMES,
    NONE,
    SKIP,
    VALUES,
    ReadOptions,
)
from fuzzy_workbench.io.reading.pairing import attributes_of, pair_columns
from fuzzy_workbench.io.reading.roles import (
    Roles,
    find,
    given_roles,
    guess_label,
    guess_named_label,
    guess_names,
    having,
)
from fuzzy_workbench.model.cells import as_text, parse_cells, split_cell


@dataclass(frozen=True)
class Plan:
    """left_out: the columns whose attributes are. dates: the order in each column of dates."""

    roles: Roles
    kind: Kind
    parts: int
    decimal: str | None
    left_out: set[Column]
    dates: dict[Column, str]
    is_q_given: bool


def make_plan(columns: list[Column], options: ReadOptions, exact: bool, notes: Notes) -> Plan:
    roles = given_roles(columns, options)
    kept = {column for name in options.keep if (column := find(columns, name))}
    declared = next((c.declared.kind for c in columns if c.declared and c.declared.kind), "")
    poles = options.poles or (int(declared[:-6]) if declared.endswith("-polar") else None)
    stated = options.kind or ("mpolar" if poles else declared)
    kind = Kind(declared if declared.startswith(f"{stated}:") else stated) if stated else None
    if options.q and (kind := kind or Kind("q-rung")).has_power:
        kind = kind.with_parameter(str(options.q))
    is_q_given = ":" in (kind or "")

    set_results_aside(roles, kept, notes)
    guess_names(roles, kept, options, notes)
    guess_named_label(roles, options, notes)
    numeric = [column for column in having(roles, AUTO) if not column.is_text]
    given = [c for c, role in roles.items() if role in (VALUES, LEFT_OUT) or role.is_part]
    decimal = options.decimal or ("point" if exact and options.separator != "semicolon" else None)
    decimal = decimal or guess_decimal(numeric + given, options)
    shapes = {column: column.shapes(decimal) for column in numeric + having(roles, VALUES)}
    if kind is None:
        refuse_hesitant(sum(shapes.values(), Counter()))
    if compound := _compound_columns(roles, shapes, kind, bool(declared)):
        form, count = sum((shapes[column] for column in compound), Counter()).most_common(1)[0][0]
        cells = [split_cell(as_text(cell)) for column in compound for cell in column.sample]
        listed = [f"({'; '.join(pieces)})" for own, pieces in cells if own == form]
        numbers = parse_cells(listed, Kind.MPOLAR, count, decimal)[0]
        kind = kind or guess_kind(numbers, form, notes)
        kind, poles = kind if ":" in kind else kind.fitted_to(numbers), poles or count
        roles |= dict.fromkeys(compound, VALUES)
    if kind is not Kind.CRISP and options.pairing != NONE:
        single = [column for column in numeric if roles[column] == AUTO]
        kind = pair_columns(
            roles, single, kind, replace(options, decimal=decimal, poles=poles), notes
        )
    kind = kind or Kind.CRISP

    guess_label(roles, options, kind is Kind.CRISP, notes)
    _refuse_unsplit(roles)
    left_out = leave_out_columns(roles, kind, kept, notes)
    _settle_the_rest(roles, kind, notes)
    poles = poles or max((len(group) for _, group in attributes_of(roles)), default=1)
    dates = _date_orders(roles, options, exact)
    return Plan(roles, kind, kind.part_count(poles), decimal, left_out, dates, is_q_given)


def _compound_columns(
    roles: Roles, shapes: dict[Column, Counter[tuple[str, int]]], kind: Kind | None, declared: bool
) -> list[Column]:
    """Those with several numbers in a cell."""
    compound = [column for column, counts in shapes.items() if _is_compound(counts)]
    # Among ordinary columns, 20–29 or 10:30 may be an age group or a time of day.
    ranges = [column for column in compound if column.is_mostly(r"\d+ ?([-–:~]|to) ?\d+")]
    if kind is None and compound == ranges and _are_few(ranges, roles):
        cause = f"The ranges in {one_line(ranges[0].name)} may be intervals or categories."
        raise question(cause, "kind", {"interval": "Intervals", "crisp": "Categories"})
    if kind is not Kind.CRISP:
        return compound
    if not declared:
        roles |= dict.fromkeys(ranges, CATEGORIES)
        if other := next((column for column in compound if column not in ranges), None):
            raise InputError(f"{other.name} holds several numbers in a cell, so it is not crisp.")
    return []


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


def _settle_the_rest(roles: Roles, kind: Kind, notes: Notes) -> None:
    told: dict[str, list[str]] = {}
    headed = any(column.header for column in roles)
    single = "Single numbers, read as intervals of zero width"
    for column in having(roles, AUTO):
        filled = column.cells[:200] != ""
        role, note = VALUES, ""
        if headed and not column.header and 2 * np.sum(filled) < len(filled):
            role, note = SKIP, "Left out, as stray cells with no header"
        elif not column.sample and len(filled) > 2:
            role, note = SKIP, "Left out, as empty"
        elif kind.holds_categories and column.is_text:
            role, note = CATEGORIES, "Read as categories"
        elif kind.is_range and column.sample and not column.is_text:
            note = single
        elif len(kind.parts) != 1 and column.sample:
            role, note = SKIP, f"Left out, as not {kind.caption} values"
        roles[column] = role
        told.setdefault(note, []).append(column.name)
    is_paired = any(role.is_part for role in roles.values())
    for note, names in told.items():
        if note:
            notes.about(note, names, *[SEPARATE] if note == single and is_paired else [])


def _date_orders(roles: Roles, options: ReadOptions, exact: bool) -> dict[Column, str]:
    dated = [c for c, role in roles.items() if role in (DATE, NAMES, LABEL) and c.date_orders]
    shown = [column.date_orders[0] for column in dated if len(column.date_orders) == 1]
    orders = {}
    for column in dated:
        fitting = column.date_orders
        # Nobody puts the month first between points, as in 01.02.2024.
        dotted = ["dmy"] if column.is_mostly(r"\d\d?\. ?\d.*") else []
        settled = [order for order in (options.dates, *shown, *dotted) if order in fitting]
        if options.dates == "ymd" or settled or len(fitting) == 1:
            orders[column] = "ymd" if options.dates == "ymd" else (settled or fitting)[0]
        elif not exact:
            example = one_line(as_text(column.sample[-1]))
            cause = f"In {one_line(column.name)}, day and month could swap, as in “{example}”."
            raise question(cause, "dates", {order: ORDERS[order] for order in fitting})
    return orders
