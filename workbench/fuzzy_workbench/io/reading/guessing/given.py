"""The choices that need no guess: the user's, an earlier reading's and the file's own."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple, Self

from fuzzy_algorithms.data.columns import Column, Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.matching import name_key
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.cell_forms import first_number, tidy
from fuzzy_workbench.io.reading.decoding.grid import Grid
from fuzzy_workbench.io.reading.guessing.draft import OPEN, Draft
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.plan import CONSTANT, FILE, HEADER, USER, ColumnPlan, Plan


class Earlier(NamedTuple):
    """A plan to go by wherever a column has the same header.

    for_new_rows: the file holds further rows for that table, so nothing is learnt from them.
    """

    plan: Plan
    for_new_rows: bool = False

    @classmethod
    def of(cls, table: Table, for_new_rows: bool = False) -> Self:
        """The table's plan, with the roles, names and orders that it has been given since."""
        plan: Plan = table.plan or Plan()
        is_as_read = Kind(plan.kind).name == table.kind.name
        columns = list(plan.columns) if is_as_read else []
        # A header may be blank or repeated, so a column is found by its place, where it has one.
        found = {(own.place, own.header): at for at, own in enumerate(columns)}
        headers = {own.place: own.header for own in plan.columns if own.place >= 0}
        left_out = {table.attribute_columns[at].id for at in table.left_out_attributes}
        for column in table.columns:
            sources = [(s.place, s.header or headers.get(s.place, "")) for s in column.sources]
            if column.role is Role.NAMES and not sources and table.plan:
                continue
            if not sources or (table.made_by and not is_as_read):
                sources = [(-1, column.name)]
            for number, (place, header) in enumerate(sources, 1):
                at = found.pop((place, header), found.pop((-1, header), len(columns)))
                if at == len(columns):
                    columns.append(ColumnPlan(header=header, place=place, source=USER))
                if column.is_attribute or not columns[at].part:
                    part = (columns[at].part or str(number)) if len(sources) > 1 else ""
                    columns[at] = _as_it_stands(columns[at], column, part, column.id in left_out)
        if not for_new_rows:
            columns = [_without_blanks(own, plan.blanks) for own in columns]
        columns.sort(key=lambda own: own.place)
        plan = replace(plan, kind=str(table.kind), parts=table.parts, columns=tuple(columns))
        return cls(plan, for_new_rows)

    @property
    def headers(self) -> set[str]:
        return {own.header for own in self.plan.columns} - {""}

    def is_about(self, grid: Grid) -> bool:
        """False for a file that has been replaced by another, or that states its own plan."""
        words = set(map(tidy, grid.cells[:60].ravel().tolist()))
        is_plain = self.plan.region.header_rows == 1 and not (self.plan.reshape or self.plan.matrix)
        return not (
            grid.declared or self.plan.matrix or (is_plain and words.isdisjoint(self.headers))
        )


def _without_blanks(own: ColumnPlan, blanks: tuple[str, ...]) -> ColumnPlan:
    """The user's missing codes come with the options, where they can be taken back."""
    named = set(map(first_number, blanks))
    missing = tuple(code for code in own.notation.missing if code not in named)
    return replace(own, notation=replace(own.notation, missing=missing)) if named else own


def _as_it_stands(own: ColumnPlan, column: Column, part: str, left_out: bool) -> ColumnPlan:
    is_same = (own.role, own.left_out) == (column.role, left_out)
    missing = tuple(sorted({*column.missing, *own.notation.missing}))
    return replace(
        own,
        role=column.role,
        name=column.name,
        part=part,
        left_out=left_out,
        source=own.source if is_same else USER,
        reason=own.reason if is_same else "",
        words=column.words if column.role is Role.ORDERED else own.words,
        date_order=column.date_order,
        notation=replace(own.notation, missing=missing, given=column.substitutes),
    )


def take_given(draft: Draft, earlier: Earlier | None) -> set[Profile]:
    """Return the columns that an earlier plan knows."""
    options, known = draft.options, _take_earlier(draft, earlier) if earlier else set()
    for column in draft.open:
        if declared := column.declared:
            own = replace(draft.plans[column], words=declared.words, date_order=declared.date_order)
            draft.plans[column] = own.with_role_text(declared.role, FILE)
    if (listed := options.listed_roles) and len(listed) != len(draft.profiles):
        raise InputError(f"{len(listed)} roles are given for {len(draft.profiles)} columns.")
    roles = {
        c: text for c, text in zip(draft.profiles, listed, strict=False) if text not in ("", OPEN)
    }
    for name, text in options.named_roles.items():
        # The file may have lost a column since the choice was made.
        if (not earlier or draft.has(name)) and (named := draft.find(name)):
            roles.pop(named, None)
            roles[named] = text
    for role, wanted in ((Role.NAMES, options.names), (Role.LABEL, options.label)):
        chosen = [column for column, text in roles.items() if text == role]
        if len(chosen) > 1 and not options.named_roles:
            raise InputError(f"Only one column can have the role “{role}”.")
        chosen = [c for c in [draft.find(wanted)] if c] if wanted else chosen[-1:]
        if wanted or chosen:
            displaced = draft.having(role) + [c for c, text in roles.items() if text == role]
            roles |= dict.fromkeys(displaced, OPEN) | dict.fromkeys(chosen, role)
    # To keep numbered categories is to read them as amounts.
    numbered = {c for c in draft.having(Role.CATEGORIES) if draft.plans[c].source == HEADER}
    reopened = (c for c in draft.kept & known if c in numbered or not draft.plans[c].is_clustered)
    for column, text in (dict.fromkeys(reopened, OPEN) | roles).items():
        draft.plans[column] = draft.plans[column].with_role_text(text, USER)
    draft.change([c for c in draft.open if not c.header and not c.sample], role=Role.UNUSED)
    return known


def _take_earlier(draft: Draft, earlier: Earlier) -> set[Profile]:
    columns, known = earlier.plan.columns, set()
    waiting = defaultdict(list)
    for each in columns:
        waiting[each.header].append(each)
    # A column may also come under its name in the table, or in other capitals.
    loose = {name_key(own.name): own for own in columns if own.name and not own.part}
    loose |= {name_key(own.header): own for own in columns if own.header}
    for column in draft.profiles:
        own = waiting[column.header].pop(0) if waiting[column.header] else None
        if not own and column.header not in earlier.headers:
            own = loose.pop(name_key(column.header), None)
        is_taken = own and own.role in (Role.NAMES, Role.LABEL) and draft.having(own.role)
        # A guess was about what the column held then.
        holds = draft.plans[column].holds
        is_as_then = own and own.holds == holds and (own.reason != CONSTANT or column.is_constant)
        still_fits = own and (is_as_then or own.source == USER or earlier.for_new_rows)
        if own and still_fits and not is_taken:
            source = USER if earlier.for_new_rows else own.source
            own = replace(own, header=column.header, place=column.column.place)
            draft.plans[column] = replace(own, source=source, holds=holds)
            known.add(column)
    return known
