"""Decides which columns name the objects, label them, hold attributes or are left aside."""

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.columns import Column
from fuzzy_workbench.io.reading.headers import INDEX, LABELLING, NAMING, REMARKING, THINGS
from fuzzy_workbench.io.reading.options import AUTO, LABEL, NAMES, NONE, SKIP, ReadOptions, Role

Roles = dict[Column, Role]


def given_roles(columns: list[Column], options: ReadOptions) -> Roles:
    """The roles that the options or the headers' own tags set; `AUTO` for the rest."""
    if options.roles and len(options.roles) != len(columns):
        raise InputError(f"{len(options.roles)} roles are given for {len(columns)} columns.")
    roles = {}
    for column, text in zip(columns, options.roles or [""] * len(columns), strict=True):
        role = Role.of(text)
        roles[column] = column.tag.role if role == AUTO and column.tag else role
        if roles[column] == AUTO and not column.header and not column.sample:
            roles[column] = SKIP
    for role, wanted in ((NAMES, options.names), (LABEL, options.label)):
        if wanted:
            roles |= dict.fromkeys(having(roles, role), AUTO)
            if chosen := _find(columns, wanted):
                roles[chosen] = role
        if len(having(roles, role)) > 1:
            raise InputError(f"Only one column can have the role “{role}”.")
    return roles


def having(roles: Roles, role: Role) -> list[Column]:
    return [column for column, own in roles.items() if own == role]


def _find(columns: list[Column], wanted: str) -> Column | None:
    known = {str(column.number): column for column in columns}
    known |= {column.header.casefold(): column for column in columns}
    known |= {column.header: column for column in columns}
    chosen = known.get(wanted) or known.get(wanted.casefold())
    if chosen is None and wanted.casefold() != NONE:
        headers = some_of([column.name for column in columns], 20)
        raise InputError(f"There is no column “{wanted}”; there are: {headers}.")
    return chosen


def guess_by_headers(roles: Roles, options: ReadOptions, notes: list[str]) -> None:
    """Settle the columns whose headers say that they are names, row numbers or labels."""
    free = having(roles, AUTO)
    headed = any(column.header for column in roles)
    naming = [
        column
        for place, column in enumerate(free)
        if headed and len(free) > 1 and not options.names and _names_objects(column, place == 0)
    ]
    if naming and not having(roles, NAMES):
        # Words make better names than row numbers do.
        best = max(naming, key=lambda column: (column.is_text, not INDEX.fullmatch(column.header)))
        roles[best] = NAMES
    numbering = [c for c in naming if roles[c] == AUTO and (c.is_distinct or not c.header)]
    if options.names and options.names != NONE:
        numbering = [c for c in free[:1] if headed and not c.is_text and _names_objects(c, True)]
    if numbering:
        roles |= dict.fromkeys(numbering, SKIP)
        notes.append(f"Not imported, as identifiers: {some_of([c.name for c in numbering])}.")

    remarks = [column for column in having(roles, AUTO) if _holds_remarks(column)]
    if remarks and len(remarks) < len(having(roles, AUTO)):
        roles |= dict.fromkeys(remarks, SKIP)
        notes.append(f"Not imported, as remarks: {some_of([c.name for c in remarks])}.")

    free = having(roles, AUTO)
    usable = [role for role in roles.values() if role not in (SKIP, NAMES)]
    if options.label or having(roles, LABEL) or len(usable) < 2:
        return
    labelling = [c for c in free if LABELLING.fullmatch(c.header) and c.is_code]
    # A first column of species, one to a row, names the objects if another column can label them.
    if (
        labelling
        and labelling == free[:1]
        and free[0].is_distinct
        and any(c.is_text for c in free[1:])
    ):
        return
    if labelling:
        roles[labelling[-1]] = LABEL


def _holds_remarks(column: Column) -> bool:
    """Words under a header such as Notes, or in only a few of the rows."""
    if not column.is_text or LABELLING.fullmatch(column.header):
        return False
    return bool(REMARKING.fullmatch(column.header)) or column.is_mostly_blank


def _names_objects(column: Column, first: bool) -> bool:
    if NAMING.fullmatch(column.header) and not LABELLING.match(column.header):
        identifies = column.is_distinct and column.is_code
        return identifies or (first and column.header.lower() in ("id", "name"))
    titled = INDEX.fullmatch(column.header) or THINGS.fullmatch(column.header)
    distinct = column.is_distinct or not column.header
    return bool(first and titled and distinct and column.is_code)


def guess_by_place(roles: Roles, options: ReadOptions, crisp: bool) -> None:
    """Take the first text column for names and the last for the label, where they can be."""
    used = [column for column, role in roles.items() if role not in (SKIP, NAMES)]
    texts = [column for column in used if roles[column] == AUTO and column.is_text]
    if not options.names and not having(roles, NAMES) and len(used) > 1:
        first = used[0]
        labels_elsewhere = len(texts) > 1 or bool(having(roles, LABEL))
        if first in texts and (first.is_distinct or (not crisp and labels_elsewhere)):
            roles[texts.pop(0)] = NAMES
            used.pop(0)
        elif not crisp and roles[first] == AUTO and first.is_count:
            roles[used.pop(0)] = NAMES
    if options.label or having(roles, LABEL) or len(used) < 2 or not texts:
        return
    if not crisp or texts[-1] is used[-1] or len(texts) == 1:
        roles[texts[-1]] = LABEL
