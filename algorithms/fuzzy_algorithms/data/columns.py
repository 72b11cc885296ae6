"""What each column of a table is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count
from typing import Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts, texts

# The ids that the names and the label have at first. Attributes count from 0.
NAMES_ID, LABEL_ID = -2, -1
NAMES_HEADER, LABEL_HEADER = "Object", "Label"


class Role(StrEnum):
    NAMES = "names"
    LABEL = "label"
    VALUES = "values"
    CATEGORIES = "categories"
    ORDERED = "ordered"
    DATE = "date"
    UNUSED = "skip"


ATTRIBUTE_ROLES = frozenset({Role.VALUES, Role.CATEGORIES, Role.ORDERED})


@dataclass(frozen=True)
class FileColumn:
    """A column of a file: its index from 0, and its header as written."""

    place: int
    header: str


@dataclass(frozen=True, eq=False)
class Column:
    """id: the column's identity, whatever its name, place or role.

    cells: the text of a column that is no attribute.
    words: categories, which the values index from 0; or ordered answers, lowest first, whose values
        are their ranks from 1. Answers keep that order while they serve as the label or names.
    date_order: "dmy", "mdy" or "ymd" if the cells are dates, as names and labels may be too.
    missing: the numbers that meant a blank in its file.
    substitutes: for a cell's text that is no number, the number that the user takes it for, written
        with a point; or "" for a blank.
    sources: where it was in its file: one column, or one for each part in their order.
    """

    id: int
    name: str
    role: Role
    cells: Texts | None = None
    words: tuple[str, ...] = ()
    date_order: str = ""
    missing: tuple[float, ...] = ()
    sources: tuple[FileColumn, ...] = ()
    substitutes: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_attribute(self) -> bool:
        return self.role in ATTRIBUTE_ROLES

    @property
    def texts(self) -> Texts:
        """`cells`, of a column that is known to be no attribute."""
        assert self.cells is not None
        return self.cells

    def without_part_headers(self) -> Self:
        """Headers such as x_min hold only while the column keeps its name and its kind."""
        if len(self.sources) < 2:
            return self
        return replace(self, sources=tuple(FileColumn(each.place, "") for each in self.sources))


def numbered_names(rows: int, id: int = NAMES_ID) -> Column:
    return Column(id, NAMES_HEADER, Role.NAMES, texts(range(1, rows + 1)))


def value_columns(names: Iterable[str], ids: Iterable[int] | None = None) -> tuple[Column, ...]:
    pairs = zip(count() if ids is None else ids, names, strict=False)
    return tuple(Column(id, name, Role.VALUES) for id, name in pairs)


def as_categories(cells: Texts) -> tuple[Floats, tuple[str, ...]]:
    """Each cell's place among the sorted words, or NaN for a blank; and those words."""
    words = tuple(sorted(set(cells.tolist()) - {""}))
    codes = {word: float(code) for code, word in enumerate(words)} | {"": np.nan}
    return np.fromiter(map(codes.__getitem__, cells), float, len(cells)), words
