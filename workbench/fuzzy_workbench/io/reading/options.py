"""The choices that decide how a file is read."""

from dataclasses import dataclass, replace
from typing import Self

from fuzzy_algorithms.core import parameters as declare
from fuzzy_algorithms.data.dates import ORDERS
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import KIND_CAPTIONS, LARGEST_POWER
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.errors import InputError, Remedy

NONE = "none"
# No sheet can have this name.
EVERY_SHEET = "*"


@dataclass(frozen=True, kw_only=True)
class ReadOptions(declare.Settings):
    """Whatever is None or empty is guessed. `roles` holds `Role` texts, one for each column."""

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
        None, "Rows of header", "2 if a row such as min, max stands below the names.", (1, 2)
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
    keep: tuple[str, ...] = declare.names(
        "Keep columns", "Columns to use that would be left out, such as a year or a hidden one."
    )
    all_rows: bool = declare.flag(
        False, "Keep all rows", "Use rows that look like totals, weights or units, and hidden ones."
    )
    roles: tuple[str, ...] = declare.names(
        "Column roles",
        "For each column: auto, names, label, values, categories, date, left-out, skip, or a part "
        "of an attribute, such as 1:Price, 2:Price, centre:Price, range:Price or radius:Price.",
        advanced=True,
    )

    def __post_init__(self) -> None:
        # A table's own kind, such as "q-rung:3", serves as the option.
        if isinstance(self.kind, str) and ":" in self.kind:
            object.__setattr__(self, "q", Kind(self.kind).power)
            object.__setattr__(self, "kind", Kind(self.kind).name)
        super().__post_init__()

    def after(self, remedy: Remedy) -> Self:
        """With the remedy taken. Most change what the columns are, so roles are guessed anew."""
        name = remedy.setting
        value = self.specs()[name].coerce(name, remedy.value)
        keeps_roles = name in ("decimal", "encoding", "matrix", "dates", "missing", "all_rows")
        changes = {name: self.keep + value if name == "keep" else value}
        return replace(self, **changes, roles=self.roles if keeps_roles else ())


@dataclass(frozen=True)
class Role:
    """What a column is taken to be. `str(role)` is its text in `ReadOptions.roles`.

    use: a key of `_CAPTIONS`; or, for a part of `attribute`, its number from 1, centre, range (the
    full width) or radius.
    """

    use: str
    attribute: str = ""

    @classmethod
    def of(cls, text: str) -> "Role":
        use, _, attribute = text.partition(":")
        role = cls(use or "auto", attribute)
        if not role.is_part and role.use not in _CAPTIONS:
            raise InputError(f"There is no column role {text!r}.")
        return role

    def __str__(self) -> str:
        return f"{self.use}:{self.attribute}" if self.is_part else self.use

    @property
    def is_part(self) -> bool:
        return self.use.isdecimal() or self.use in ("centre", "range", "radius")

    def caption(self, kind: Kind) -> str:
        if not self.is_part:
            return _CAPTIONS[self.use]
        parts = (*kind.part_names(int(self.use)), "checked") if self.use.isdecimal() else ()
        names = {str(number): name for number, name in enumerate(parts, 1)}
        return f"{self.attribute}: {names.get(self.use, self.use)}"


_CAPTIONS = {
    "auto": "Automatic",
    "names": "Object names",
    "label": "Label",
    "skip": "Not used",
    "date": "Date",
    "left-out": "Left out",
    "values": "Attribute",
    "categories": "Categories",
}
AUTO, NAMES, LABEL, SKIP, DATE, LEFT_OUT, VALUES, CATEGORIES = map(Role, _CAPTIONS)
