"""Every choice that turns a source's cells into a table, as plain data that a project can keep."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from fuzzy_algorithms.data.columns import ATTRIBUTE_ROLES, Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy

# Who made a choice. The last two are guesses.
USER, FILE, HEADER, VALUES = "user", "file", "header", "values"
GUESSES = (HEADER, VALUES)

ROLE_CAPTIONS = {
    "values": "Number",
    "categories": "Category",
    "ordered": "Ordered answers",
    "names": "Object names",
    "label": "Label",
    "date": "Date",
    "left-out": "Attribute, left out",
    "skip": "Not used",
    "auto": "Automatic",
}
WIDTH_PARTS = ("centre", "range", "radius")
WORKING, CHOSEN, CONSTANT = "working below the table", "you chose", "the same throughout"
MARGINS, SUMMARY = "margins of error", "a summary of other rows"
LEADER = "...."  # as a mark: the dots that lead from a name to its numbers
DASHES = frozenset("-–—")


def role_caption(use: str, kind: Kind) -> str:
    """As in a column's menu."""
    return "Values" if use == "values" and kind.brackets[0] else ROLE_CAPTIONS[use]


@dataclass(frozen=True)
class Remark:
    """Something noticed that changed nothing. `describing` has the words for each topic."""

    topic: str
    subjects: tuple[str, ...] = ()
    alternatives: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class Rows:
    """Rows that are set aside for one reason, and what to call them."""

    rows: tuple[int, ...]
    reason: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Region:
    """Where the table lies in the grid. Its rows count from `top`, after any transposing.

    above: the text of the rows before `top`. header_rows: 0 if there is no header.
    header: a name for each column. header_repair: what was done to put each over its column.
    skipped: not imported. beside: columns that belong to something else, and so make no row.
    every_row: even a blank row is an object. blank_rows: how many lie among the objects.
    filled_down: columns in which a blank repeats the cell above.
    """

    top: int = 0
    above: tuple[str, ...] = ()
    transposed: bool = False
    header_rows: int = 1
    header: tuple[str, ...] = ()
    header_source: str = VALUES
    header_repair: str = ""
    skipped: tuple[Rows, ...] = ()
    beside: tuple[int, ...] = ()
    every_row: bool = False
    blank_rows: int = 0
    filled_down: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reshape:
    """How cells become one row for each object. `reshaping` says what each way makes of the rest.

    keys, values, dropped: columns, by their place. subjects: their names, for the note.
    """

    way: str
    source: str = VALUES
    keys: tuple[int, ...] = ()
    values: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Notation:
    """How a column's numbers are written.

    decimal: None if each cell must show its own mark. marks: units and flags that are passed over.
    substitutes: texts, and the number or word that each stands for; "" for a blank.
    given: the same, where the user said so. missing: numbers that stand for a blank.
    clock: 6:10 is 370. single: each cell is one number, even in a table of intervals.
    """

    decimal: str | None = None
    marks: tuple[str, ...] = ()
    substitutes: Mapping[str, str] = field(default_factory=dict)
    given: Mapping[str, str] = field(default_factory=dict)
    missing: tuple[float, ...] = ()
    clock: bool = False
    single: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether each cell means the number that it shows, and nothing else."""
        return not (self.substitutes or self.given or self.marks or self.missing or self.clock)

    @property
    def midpoints(self) -> list[str]:
        """The ranges among the substitutes. No other text with a digit stands for a number."""
        numbered = (text for text, number in self.substitutes.items() if number)
        return [text for text in numbered if any(map(str.isdigit, text))]


PLAIN = Notation()


@dataclass(frozen=True, kw_only=True)
class ColumnPlan:
    """place: as in `SourceColumn`. role: a `Role`, or "auto" while it is open.

    name: of the attribute, if not the header.
    part: its number from 1, or one of `WIDTH_PARTS`. left_out: imported, but not clustered.
    reason: why it has that role. holds: "numbers", "words" or "nothing".
    words: categories or ordered answers, in order. fill_down: a blank repeats the cell above.
    """

    header: str
    place: int = -1
    role: str = "auto"
    name: str = ""
    part: str = ""
    left_out: bool = False
    source: str = VALUES
    reason: str = ""
    holds: str = "numbers"
    words: tuple[str, ...] = ()
    date_order: str = ""
    fill_down: bool = False
    notation: Notation = PLAIN

    @property
    def is_clustered(self) -> bool:
        return self.role in ATTRIBUTE_ROLES and not self.left_out

    @property
    def use(self) -> str:
        """A key of `ROLE_CAPTIONS`, or its part."""
        return self.part or ("left-out" if self.left_out else self.role)

    @property
    def role_text(self) -> str:
        """As the option `roles` writes it."""
        if self.use == Role.ORDERED and not any("<" in word for word in self.words):
            return f"ordered:{'<'.join(self.words)}"
        return f"{self.part}:{self.name}" if self.part else self.use

    def changed(self, **changes: Any) -> Self:
        """As `replace`, at a fifth of its cost: a table may have thousands of columns."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), **changes)
        return other

    def with_role_text(self, text: str, source: str) -> Self:
        use, _, detail = text.partition(":")
        given = replace(self, source=source, name="", part="", left_out=False, reason="")
        if self.role == Role.ORDERED and use != self.role:
            # The scale said which answers were blanks.
            given = replace(given, words=(), notation=Notation(given=self.notation.given))
        if use.isdecimal() or use in WIDTH_PARTS:
            return replace(given, role=Role.VALUES, part=use, name=detail)
        if use == "left-out":
            return replace(given, role=Role.VALUES, left_out=True)
        if use not in ROLE_CAPTIONS:
            raise InputError(f"There is no column role {text!r}.")
        words = tuple(map(str.strip, detail.split("<"))) if detail else given.words
        blanks = {k: v for k, v in given.notation.substitutes.items() if k not in words}
        notation = replace(given.notation, substitutes=blanks)
        return replace(given, role=use, words=words, notation=notation)

    def caption(self, kind: Kind) -> str:
        if not self.part:
            return role_caption(self.use, kind)
        parts = (*kind.part_names(int(self.part)), "checked") if self.part.isdecimal() else ()
        names = {str(number): name for number, name in enumerate(parts, 1)}
        return f"{self.name}: {names.get(self.part, self.part)}"


@dataclass(frozen=True, kw_only=True)
class Plan:
    """matrix: reshapes the grid before `region` applies. reshape: reshapes the columns after it.

    blanks: texts that the user declared blank. exact: text is taken letter for letter.
    left_out: rows of the table that are not clustered. weights: the attributes', if a row had them.
    costs: the places of the attributes on which lower is better, if a row said so.
    mirrored: the attributes are the objects again, and one triangle fills the other.
    further_sheets: where each sheet is an expert, the plans of those after the first.
    """

    sheet: str = ""
    separator: str | None = None
    encoding: str = ""
    matrix: Reshape | None = None
    region: Region = field(default_factory=Region)
    reshape: Reshape | None = None
    blanks: tuple[str, ...] = ()
    exact: bool = False
    kind: str = "crisp"
    parts: int = 1
    columns: tuple[ColumnPlan, ...] = ()
    left_out: tuple[Rows, ...] = ()
    weights: tuple[float, ...] = ()
    costs: tuple[int, ...] = ()
    mirrored: bool = False
    remarks: tuple[Remark, ...] = ()
    further_sheets: tuple["Plan", ...] = ()

    def name_of(self, place: int) -> str:
        return self.columns[place].header or f"column {place + 1}"


def attributes_of(columns: Mapping[int, ColumnPlan]) -> list[tuple[str, dict[str, int]]]:
    """Each attribute's name, and its columns' places by their part; "" for whole cells."""
    attributes: list[tuple[str, dict[str, int]]] = []
    latest: dict[str, dict[str, int]] = {}
    for place, own in columns.items():
        if own.part:
            if own.name not in latest or own.part in latest[own.name]:
                latest[own.name] = {}
                attributes.append((own.name, latest[own.name]))
            latest[own.name][own.part] = place
        elif own.role in ATTRIBUTE_ROLES:
            is_named = own.header or own.source == FILE
            name = own.name or (own.header if is_named else f"x{len(attributes) + 1}")
            attributes.append((name, {"": place}))
    return attributes
