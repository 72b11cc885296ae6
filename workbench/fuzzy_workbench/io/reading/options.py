"""What the user can say about how a file is read, and the questions that ask for it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from fuzzy_algorithms.core import parameters as declare
from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import KIND_CAPTIONS, LARGEST_POWER
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.io.reading.plan import ROLE_CAPTIONS, WIDTH_PARTS, Plan

NONE = "none"
# No sheet can have this name.
EVERY_SHEET = "*"
MOST_HEADER_ROWS = 6
USE_ALL_ROWS = Remedy("all_rows", True, "Use all rows")
SEPARATE = Remedy("kind", "crisp", "Separate numbers")

_USES = "|".join([r"\d+", *WIDTH_PARTS, *ROLE_CAPTIONS])
_NAMED_ROLE = re.compile(rf"(.+?)=((?:{_USES})(?::.*)?)", re.S)
_LISTS = ("keep", "leave_out", "roles", "read_as")
# These change what the columns are, so that no role can be carried over.
_RESHAPING = (
    *("sheet", "header_row", "header_rows", "separator", "transpose"),
    *("kind", "poles", "pairing"),
)


@dataclass(frozen=True, kw_only=True)
class ReadOptions(declare.Settings):
    """Whatever is None or empty is guessed."""

    sheet: str = declare.text(
        "",
        "Sheet",
        "The name or number of the workbook's sheet to read, or * for a sheet for each expert.",
    )
    header_row: int | None = declare.integer(
        None,
        "Header starts at row",
        "The row where the column names start; 0 if none.",
        (0, MAX_OBJECTS),
    )
    header_rows: int | None = declare.integer(
        None,
        "Rows of header",
        "More than 1 if a row such as min, max stands below the names.",
        (1, MOST_HEADER_ROWS),
    )
    separator: str | None = declare.choice(
        None,
        "Separator",
        "What stands between the cells of a text file.",
        {
            "comma": "Comma",
            "semicolon": "Semicolon",
            "tab": "Tab",
            "space": "Spaces",
            "bar": "Vertical bar",
            "latex": "LaTeX (&)",
        },
    )
    decimal: str | None = declare.choice(
        None,
        "Decimal mark",
        "The mark before the decimals. The other one may group thousands.",
        {"point": "Point (1.5)", "comma": "Comma (1,5)"},
    )
    encoding: str = declare.text("", "Encoding", "A text file's encoding, such as utf-8 or cp1251.")
    kind: str | None = declare.choice(None, "Kind", "What the cells hold.", KIND_CAPTIONS)
    q: float | None = declare.number(
        None,
        "Power q",
        "The power of q-rung or spherical degrees. By default, the smallest whole one that fits.",
        (1, LARGEST_POWER),
    )
    names: str = declare.text(
        "", "Object names", "The name or number of the column that names the objects, or none."
    )
    label: str = declare.text(
        "", "Label", "The name or number of the column of known classes, or none."
    )
    transpose: bool = declare.flag(False, "Transpose", "The file's rows are the attributes.")
    pairing: str | None = declare.choice(
        None,
        "Pairing",
        "How single numbers are put together into values.",
        {
            "headers": "By column names",
            "adjacent": "Neighbouring columns",
            "blocks": "All first parts, then all second parts",
            "centre-range": "All centres, then all ranges",
            "rows": "Neighbouring rows",
            "long": "A row for each object and criterion",
            "experts": "A column for each expert",
            NONE: "Each column by itself",
        },
    )
    poles: int | None = declare.integer(
        None, "Poles", "The number of degrees in an m-polar value.", (1, 1000)
    )
    matrix: str | None = declare.choice(
        None,
        "Matrix of",
        "What a matrix holds, if it has no diagonal to say so.",
        {"similarities": "Similarities", "distances": "Distances"},
    )
    dates: str | None = declare.choice(None, "Dates", "How to read a date like 01/02/03.", ORDERS)
    missing: tuple[str, ...] = declare.names(
        "Missing codes", "Numbers or words that stand for a blank, such as -1; or none."
    )
    read_as: tuple[str, ...] = declare.names(
        "Words for numbers", "Words that stand for a number, such as T=0.01 or dash=0."
    )
    keep: tuple[str, ...] = declare.names(
        "Keep columns", "Columns to use that would be left out, such as a year or a hidden one."
    )
    leave_out: tuple[str, ...] = declare.names(
        "Leave out objects", "Objects to leave out of runs, each by its name or as (row 12)."
    )
    all_rows: bool = declare.flag(
        False, "Keep all rows", "Use rows that look like totals, weights or units, and hidden ones."
    )
    keep_totals: bool = declare.flag(
        False, "Keep totals", "As all_rows, but still without units, remarks and further tables."
    )
    roles: tuple[str, ...] = declare.names(
        "Column roles",
        "COLUMN=ROLE for some columns, or a role for each: auto, names, label, values, categories, "
        "ordered, ordered:low<mid<high, date, left-out, skip, or a part of an attribute, such as "
        "1:Price, 2:Price, centre:Price, range:Price or radius:Price.",
        advanced=True,
    )

    def __post_init__(self) -> None:
        # A table's own kind, such as "q-rung:3", serves as the option.
        if isinstance(self.kind, str) and ":" in self.kind:
            object.__setattr__(self, "q", Kind(self.kind).power)
            object.__setattr__(self, "kind", Kind(self.kind).name)
        super().__post_init__()

    @property
    def named_roles(self) -> dict[str, str]:
        """Those of `roles` that name their column. For one column, the last holds."""
        return {m[1]: m[2] for text in self.roles if (m := _NAMED_ROLE.fullmatch(text))}

    @property
    def listed_roles(self) -> list[str]:
        return [text for text in self.roles if not _NAMED_ROLE.fullmatch(text)]

    def after(self, remedy: Remedy) -> Self:
        """With the remedy taken."""
        name = remedy.setting
        value = self.specs()[name].coerce(name, remedy.value)
        # A button adds one to a list, where a field of the dialog gives all of it.
        if name in _LISTS or (name == "missing" and remedy.caption):
            value = getattr(self, name) + value
        kept = replace(self, roles=(), leave_out=()) if reshapes(remedy) else self
        return replace(kept, **{name: value})


def options_of(plan: Plan, given: ReadOptions) -> ReadOptions:
    """`given`, with what the plan chose for the rest."""
    kind, region = Kind("matrix" if plan.mirrored else plan.kind), plan.region
    marks = {own.notation.decimal for own in plan.columns} - {None}
    orders = {own.date_order for own in plan.columns} - {"", "ymd"}
    words = {f"{a}={b}" for own in plan.columns for a, b in own.notation.given.items() if b}
    blanks = {a for own in plan.columns for a, b in own.notation.given.items() if not b}
    options = replace(
        given,
        sheet=plan.sheet,
        separator=plan.separator,
        encoding=plan.encoding,
        decimal=marks.pop() if len(marks) == 1 else given.decimal,
        dates=orders.pop() if len(orders) == 1 else given.dates,
        missing=tuple(dict.fromkeys([*given.missing, *sorted(blanks)])),
        read_as=tuple(sorted(words)),
        kind=kind.name,
        q=kind.power if kind.has_power else None,
        poles=None if kind.parts else plan.parts,
        roles=tuple(own.role_text for own in plan.columns),
    )
    if plan.matrix:
        return options
    is_paired = plan.reshape is not None and plan.reshape.way != "rsda"
    return replace(
        options,
        transpose=region.transposed,
        header_row=region.top + 1 if region.header_rows or region.transposed else 0,
        header_rows=region.header_rows or None,
        pairing=plan.reshape.way if plan.reshape and is_paired else given.pairing,
    )


def reshapes(remedy: Remedy) -> bool:
    return remedy.setting in _RESHAPING


class AmbiguousError(InputError):
    """The file can be read in several ways, each of which is a remedy.

    bad_cells: how many each answer would make bad, where that is known.
    """

    bad_cells: Mapping[Remedy, int] = {}

    @property
    def flags(self) -> str:
        counts = self.bad_cells if any(self.bad_cells.values()) else {}
        return " or ".join(
            each.as_flag + (f" ({count_of(counts[each], 'bad cell')})" if each in counts else "")
            for each in self.remedies
        )


def question(cause: str, name: str, answers: Mapping[Any, str]) -> AmbiguousError:
    """Ask for option `name`. `answers` are its values, with their captions."""
    return AmbiguousError(cause, (Remedy(name, *answer) for answer in answers.items()))


def as_categories(keys: Iterable[str], caption: str) -> Remedy:
    """The offer to read as categories the columns with these keys."""
    return Remedy("roles", ",".join(f"{key}=categories" for key in keys), caption)


def column_key(header: str, place: int) -> str:
    """How an option names a column: by its header if that is safe to type, else by its number."""
    is_plain = re.fullmatch(r"\w[\w .-]*", header) and header.casefold() != NONE
    return header if is_plain else f"#{place + 1}"
