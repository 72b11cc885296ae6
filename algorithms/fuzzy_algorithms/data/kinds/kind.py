"""What every kind of cell tells the rest of the program about itself."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import ClassVar, NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.errors import InputError

ROUNDING = 1e-9
# Squared distances between larger values would overflow.
LARGEST_VALUE = 1e100
# Past this q, the powers of most degrees are too small to tell apart.
LARGEST_POWER = 20

# Name -> kind, and name -> caption, in the order in which they are offered.
KINDS: dict[str, "Kind"] = {}
KIND_CAPTIONS: dict[str, str] = {}
# Brackets within brackets, as in ([0.2, 0.5], [0.3, 0.4]).
NESTED = "([])"
# A letter before the brackets, as in P(0.9, 0.3).
PREFIXED = "P()"
# A kind reads these only if it lists them among its `notations`.
_SPECIAL_FORMS = ("range", "±", NESTED, PREFIXED)


class Fault(IntEnum):
    NONE = 0
    BLANK = 1
    REVERSED = 2
    SUM_ABOVE_ONE = 3
    OUT_OF_RANGE = 4
    WRONG_SIGN = 5


class Constraint(NamedTuple):
    """A rule between a cell's parts. fault: of a cell that breaks it. brief: for a narrow list."""

    fault: Fault
    brief: str


class Plane(NamedTuple):
    """Which parts place a cell in the (μ, ν) plane; two parts on one axis span an interval.

    third: a part that is on neither axis. top: the far end of the vertical axis, from 0.
    """

    across: tuple[int, ...]
    up: tuple[int, ...]
    third: int | None = None
    top: float = 1


class _Enumerated(type):
    """Lets the class stand for the kinds on offer, as an enum does: `Kind.IFS`, `list(Kind)`."""

    def __getattr__(cls, name: str) -> "Kind":
        if name.isupper() and name.lower() in KINDS:
            return KINDS[name.lower()]
        raise AttributeError(name)

    def __iter__(cls) -> Iterator["Kind"]:
        # A matrix is a layout of the whole table, so no single column can be of that kind.
        return (kind for kind in KINDS.values() if not kind.is_matrix)


class Kind(str, metaclass=_Enumerated):
    """A kind of cell. It is its own name as text, such as "ifs"; `Kind("ifs")` looks one up.

    A kind with a parameter writes it after a colon, as in "q-rung:3", so that it takes part in
    comparing and saving. `cells` are always … × parts.
    """

    name: ClassVar[str]
    caption: ClassVar[str]
    description: ClassVar[str]  # for a list to choose from
    parts: ClassVar[tuple[str, ...]] = ()  # empty if their number varies, as poles do
    stems: ClassVar[tuple[str, ...]] = ()  # the parts' names in formulas, where those differ
    example: ClassVar[tuple[float, ...]] = ()  # a valid cell, if (0.3, 0.5, …) is not one
    in_front: ClassVar[bool] = True  # listed at once, and not under "More kinds"
    has_power: ClassVar[bool] = False  # its parameter is a power q
    aliases: ClassVar[Mapping[str, str]] = {}  # further names, each with the parameter it means
    brackets: ClassVar[tuple[str, str]] = ("(", ")")
    in_degrees: ClassVar[bool] = True  # parts share the scale 0 to 1, so they are never rescaled
    is_range: ClassVar[bool] = False  # a cell is a stretch of one axis, drawn as a box or a band
    holds_categories: ClassVar[bool] = False
    is_matrix: ClassVar[bool] = False  # the columns are the objects again, and no attributes
    constraint: ClassVar[Constraint | None] = None
    # For each part, the words that mark its column in a header. The first is the one written.
    header_words: ClassVar[tuple[str, ...]] = ()
    # The words that mark a further column whose number follows from the parts, as π does.
    implied_words: ClassVar[str] = ""
    # How strongly each notation suggests this kind, from −0.5 to 0.5; see `evidence`.
    notations: ClassVar[Mapping[str, float]] = {}
    bars_against: ClassVar[tuple[int, ...]] = ()  # those of `bars` that show non-membership
    # For formulas: further degrees, each 1 minus the sum of these parts.
    remainders: ClassVar[Mapping[str, tuple[int, ...]]] = {}
    plane: ClassVar[Plane | None] = None
    # How each part moves from A to B when A ⊆ B: 1 up, −1 down. By default all rise.
    order: ClassVar[tuple[int, ...]] = ()
    # Pairs of cells that measures often fail to tell apart, besides those of IFS.
    test_pairs: ClassVar[tuple[tuple[tuple[float, ...], ...], ...]] = ()
    heights: ClassVar[tuple[float, ...]] = ()  # of a fuzzy number: the membership at each part

    def __new__(cls, text: str = "") -> "Kind":
        name, _, parameter = text.partition(":")
        if cls is not Kind:
            return super().__new__(cls, text or cls.name)
        for kind in KINDS.values():
            if text in kind.aliases:
                return kind.with_parameter(kind.aliases[text])
        if name not in KINDS:
            raise InputError(f"The kind must be one of {', '.join(KIND_CAPTIONS)}, not {text!r}.")
        return KINDS[name].with_parameter(parameter) if parameter else KINDS[name]

    @staticmethod
    def offer(*kinds: "Kind") -> None:
        for kind in kinds:
            KINDS[kind.name], KIND_CAPTIONS[kind.name] = kind, kind.caption
            KIND_CAPTIONS.update({alias: alias.capitalize() for alias in kind.aliases})

    def with_parameter(self, text: str) -> "Kind":
        raise InputError(f"The kind {self.name} takes no parameter.")

    @property
    def power(self) -> float:
        return 1.0

    @property
    def of_powers(self) -> "Kind":
        """The kind of its `coordinates`, whose measures it shares: IFS for a q-rung kind."""
        return self

    # Parts

    def example_cell(self, count: int) -> Sequence[float]:
        return self.example or [0.3, *[0.5] * (count - 1)]

    def part_count(self, poles: int | None = None) -> int:
        return len(self.parts) or poles or 1

    def part_names(self, count: int) -> tuple[str, ...]:
        return self.parts

    def part_titles(self, count: int) -> tuple[str, ...]:
        """The parts as the titles of axes."""
        return tuple(name[0].upper() + name[1:] for name in self.part_names(count))

    def column_words(self, count: int) -> Sequence[str]:
        """What follows an attribute's name where each part has a column of its own."""
        return [words.split()[0] for words in self.header_words] or self.parts

    def table_caption(self, count: int) -> str:
        return self.caption

    # Validity and repair

    @property
    def limits(self) -> tuple[float, float]:
        return (0, 1) if self.in_degrees else (-LARGEST_VALUE, LARGEST_VALUE)

    def breaks_constraint(self, cells: Floats) -> Bools:
        raise NotImplementedError

    def violation(self, text: str, cell: Floats) -> str:
        """How the cell written as `text` breaks the constraint, in words."""
        raise NotImplementedError

    def repaired(self, cells: Floats) -> Floats:
        """Cells that break the constraint, changed so that they keep it."""
        raise NotImplementedError

    def nearest_valid(self, cells: Floats) -> Floats:
        cells = cells.clip(*self.limits)
        if self.constraint is not None:
            broken = self.breaks_constraint(cells)
            cells[broken] = self.repaired(cells[broken])
        return cells

    def imputed(self, blank: Floats, whole: Floats) -> Floats:
        """Values for the missing parts of `blank` cells, from their column's `whole` cells."""
        return np.broadcast_to(whole.mean(axis=0), blank.shape)

    # Notation

    def pattern(self, count: int) -> str:
        """A cell's text, with {} for each number."""
        return self.brackets[0] + ", ".join(["{}"] * count) + self.brackets[1]

    def from_typed(self, numbers: list[float], form: str) -> list[float]:
        """The parts that these numbers mean. `form`: their brackets, "range", "±" or ""."""
        return numbers if form in self.notations or form not in _SPECIAL_FORMS else []

    def from_written(self, numbers: Floats) -> Floats:
        """Cells × numbers, as a file lists them, to cells × parts; NaN where they make no cell."""
        count = self.part_count(numbers.shape[1])
        return numbers if count == numbers.shape[1] else np.full((len(numbers), count), np.nan)

    def with_remainder(self, cells: Floats) -> Floats:
        """With a last number such as π, if the kind has one."""
        return cells

    def mismatch(self, numbers: Floats) -> str:
        """Why `from_written` rejects most of these cells, in words."""
        return f"They are not {self.caption} values."

    def fitted_to(self, numbers: Floats) -> "Kind":
        """This kind with the parameter, if it has one, that suits these written cells."""
        return self

    def evidence(self, form: str) -> float | None:
        """What a notation adds to the share of valid cells when a file's kind is guessed.

        form: as in `from_typed`, or "numbered" for columns x_1, x_2, … None rules the kind out.
        """
        if form in self.notations:
            return self.notations[form]
        if not self.in_front or form in _SPECIAL_FORMS:
            return None
        return 0.2 if form == "".join(self.brackets) else 0

    def penalty(self, numbers: Floats) -> float:
        """What to subtract from the `evidence` if the cells are valid, but not typical."""
        return 0.0

    def remark(self, cell: Floats) -> str:
        """What follows from a valid cell, for its tooltip."""
        return ""

    # As a fuzzy set

    def complement(self, cells: Floats) -> Floats:
        """Membership and non-membership swap. In a kind without them, each part x is 1 − x."""
        if self.plane is None:
            return self.nearest_valid(1 - cells)
        across, up, found = list(self.plane.across), list(self.plane.up), cells.copy()
        found[..., across + up] = cells[..., up + across]
        return found

    def from_ifs(self, cells: Floats, count: int) -> Floats:
        """The cells of `count` parts that stand for these (μ, ν); any further degree is 0."""
        if not self.in_degrees:
            return np.linspace(cells[..., 0], 1 - cells[..., 1], count, axis=-1).round(12)
        across, up, _, top = self.plane or Plane((0,), (1,) if count > 1 else ())
        found = np.zeros((*cells.shape[:-1], count))
        found[..., list(across)] = cells[..., :1]
        found[..., list(up)] = top * cells[..., 1:] + 0  # adding 0 turns −0 into 0
        return self.from_coordinates(found)

    def is_crisp(self, cells: Floats) -> Bools:
        if self.plane is None:
            return np.asarray(np.isin(cells, (0, 1)).all(axis=-1))
        yes, no = self.from_ifs(np.eye(2), cells.shape[-1])
        return np.asarray((cells == yes).all(axis=-1) | (cells == no).all(axis=-1))

    # Order, glyph and coordinates

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """The score to sort by, then the one that breaks its ties."""
        return [cells.mean(axis=-1), cells[..., 0]]

    def bars(self, cells: Floats) -> Floats:
        """The glyph of cells scaled to 0 to 1: cells × bars × (start, stop), across the cell."""
        count = cells.shape[-1]
        starts = np.broadcast_to(np.arange(count) / count, cells.shape)
        return np.stack([starts, starts + cells * 0.9 / count], axis=-1)

    def coordinates(self, cells: Floats) -> Floats:
        """Cells as points, between which the kind's distance is the Euclidean one."""
        return cells

    def from_coordinates(self, points: Floats) -> Floats:
        return points
