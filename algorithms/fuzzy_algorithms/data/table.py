"""The table: objects × attributes × parts, and what each of its columns is."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, read_only, texts
from fuzzy_algorithms.data.columns import (
    LABEL_HEADER,
    LABEL_ID,
    NAMES_HEADER,
    NAMES_ID,
    Column,
    Role,
    value_columns,
)
from fuzzy_algorithms.data.conversion_steps import ConversionStep
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of

MAX_OBJECTS = 2_000_000
MAX_ATTRIBUTES = 10_000
MAX_VALUES = 25_000_000


def check_size(objects: int, attributes: int, parts: int = 1) -> None:
    """Refuse a table past the size limits, before memory is spent on it."""
    for count, limit, noun in (
        (objects, MAX_OBJECTS, "rows"),
        (attributes, MAX_ATTRIBUTES, "attributes"),
        (objects * attributes * parts, MAX_VALUES, "values"),
    ):
        if count > limit:
            raise InputError(f"The table has {count:,} {noun}; the limit is {limit:,}.")


def new_ids(count: int) -> Ints:
    """Unused ids. They are random, since after an undo a counter would repeat itself."""
    return 2**32 + secrets.randbits(52) + np.arange(count)


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """An immutable table. Build one with `Table.of`, and change one with `dataclasses.replace`.

    values: objects × attributes × parts; NaN where a cell is blank or could not be read.
    columns: in the editor's order: the names, the attributes as in `values`, any label, and then
        dates and unused columns. So attribute n is `columns[n + 1]`.
    label_is_given: the file declared the label or the user chose it. One that was only guessed
        must not change any answer.
    typos: the text of each (row, attribute) cell that could not be read.
    repairs: objects × attributes; the `Fault` that a repair mended in each cell. None if there is
        none, and dropped when the cells are regrouped into another shape.
    true_centers: clusters × attributes × parts, known only for generated tables.
    row_ids: each row's identity, whatever its name or place: 0, 1, … at first, then `new_ids`.
    lines: where each row is in its file, from 0, and −1 for one added later. None if the
        objects are not the rows of a file.
    file: the path that it was read from, if any, so that no export replaces that file.
    file_digest: of the file and sheet as they were read, to tell whether `lines` still hold.
    frame_index: the index of the DataFrame it was read from, for results to come back with.
    made_by: the conversions that gave it, in order, so that new rows can be converted alike.
    plan: how its file was read. Only the reader looks into it.
    """

    kind: Kind
    values: Floats
    columns: tuple[Column, ...]
    label_is_given: bool = False
    typos: Mapping[tuple[int, int], str] = field(default_factory=dict)
    repairs: NDArray[np.uint8] | None = None
    left_out_rows: frozenset[int] = frozenset()
    left_out_attributes: frozenset[int] = frozenset()
    true_centers: Floats | None = None
    row_ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    lines: Ints | None = None
    file: str = ""
    file_digest: str = ""
    frame_index: Any = None
    made_by: tuple[ConversionStep, ...] = ()
    plan: Any = None

    def __post_init__(self) -> None:
        objects, attributes, parts = self.values.shape
        check_size(objects, attributes, parts)
        if parts != self.kind.part_count(parts):
            wanted = ", ".join(self.kind.part_names(2))
            raise InputError(f"{self.kind.caption} cells hold ({wanted}), not {parts} numbers.")
        self._check_columns()
        object.__setattr__(self, "values", read_only(np.ascontiguousarray(self.values, float)))
        if len(self.row_ids) != objects:
            object.__setattr__(self, "row_ids", np.arange(objects))
        if self.lines is not None and len(self.lines) != objects:
            object.__setattr__(self, "lines", None)
        if (marks := self.repairs) is not None:
            fits = marks.shape == (objects, attributes) and marks.any()
            object.__setattr__(self, "repairs", read_only(marks) if fits else None)

    def _check_columns(self) -> None:
        """Only the columns of text are looked at, so that a wide table is quick to make."""
        objects, attributes = self.values.shape[:2]
        named = len(self.columns) - 1
        while named and not self.columns[named].is_attribute:
            named -= 1
        if named != attributes:
            raise InputError(
                f"There are {named} attribute names, but the values need {attributes}."
            )
        for column in self.text_columns:
            if (given := len(column.texts)) != objects:
                noun = {Role.NAMES: "object names", Role.LABEL: "labels"}.get(column.role, "cells")
                raise InputError(f"There are {given} {noun}, but the values need {objects}.")

    @classmethod
    def of(
        cls,
        kind: Kind | str,
        values: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
        labels: Iterable[object] | None = None,
    ) -> Self:
        """A table from a copy of `values`: objects × attributes × parts, or 2-D if crisp."""
        kind, array = Kind(str(kind)), np.array(values, dtype=float, order="C")
        if array.ndim == 2 and len(kind.parts) == 1:
            array = array[:, :, None]
        if array.ndim != 3:
            raise InputError(f"Values must be objects × attributes × parts, not {array.shape}.")
        if ":" not in kind and array.shape[2] == len(kind.parts):
            kind = kind.fitted_to(array.reshape(-1, array.shape[2]))
        if attributes is None:
            attributes = (f"x{number}" for number in range(1, array.shape[1] + 1))
        names = texts(range(1, len(array) + 1) if objects is None else objects)
        columns = (
            Column(NAMES_ID, NAMES_HEADER, Role.NAMES, names),
            *value_columns(map(str, attributes)),
        )
        if labels is not None:
            columns += (Column(LABEL_ID, LABEL_HEADER, Role.LABEL, texts(labels)),)
        return cls(kind=kind, values=array, columns=columns, label_is_given=labels is not None)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        size = f"objects × attributes: {len(self)} × {len(self.attributes)}"
        names = [self.attributes[column] for column in sorted(self.left_out_attributes)]
        names += [self.objects[row] for row in sorted(self.left_out_rows)]
        left_out = f"; left out: {some_of(names)}" if names else ""
        return f"<{self.caption} table, {size}{left_out}>"

    # Views of `columns`

    @cached_property
    def attribute_columns(self) -> tuple[Column, ...]:
        return self.columns[1 : self.values.shape[1] + 1]

    @property
    def text_columns(self) -> tuple[Column, ...]:
        """Every column that is no attribute: the names, any label, and the unused ones."""
        return self.columns[0], *self.columns[self.values.shape[1] + 1 :]

    @cached_property
    def label_column(self) -> Column | None:
        return next((each for each in self.text_columns[1:2] if each.role is Role.LABEL), None)

    @property
    def unused(self) -> tuple[Column, ...]:
        """The columns that no method sees, such as dates or remarks, with their text as written."""
        return self.text_columns[2 if self.label_column else 1 :]

    @property
    def objects(self) -> Texts:
        return self.columns[0].texts

    @property
    def object_header(self) -> str:
        return self.columns[0].name

    @property
    def labels(self) -> Texts | None:
        """Each object's known class, "" where unknown. A label is never a feature."""
        return self.label_column.cells if self.label_column else None

    @property
    def label_header(self) -> str:
        return self.label_column.name if self.label_column else LABEL_HEADER

    @cached_property
    def header(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        return self.header[1 : self.values.shape[1] + 1]

    @cached_property
    def attribute_ids(self) -> tuple[int, ...]:
        return tuple(column.id for column in self.attribute_columns)

    @cached_property
    def categories(self) -> Mapping[int, tuple[str, ...]]:
        """For each categorical attribute of a crisp table, the words that its values index."""
        return self._words_in(Role.CATEGORIES)

    @cached_property
    def orders(self) -> Mapping[int, tuple[str, ...]]:
        """For each attribute of ordered answers, the words of its ranks 1, 2, …"""
        return self._words_in(Role.ORDERED)

    @cached_property
    def words(self) -> Mapping[int, tuple[str, ...]]:
        """`categories` and `orders` together."""
        return dict(sorted({**self.categories, **self.orders}.items()))

    def _words_in(self, role: Role) -> dict[int, tuple[str, ...]]:
        columns = enumerate(self.attribute_columns)
        return {at: column.words for at, column in columns if column.role is role}

    def place_of(self, id: int) -> int:
        """Where in `columns` the column with this id is."""
        return next(place for place, column in enumerate(self.columns) if column.id == id)

    @property
    def parts(self) -> int:
        return int(self.values.shape[2])

    def has_cells_like(self, other: "Table") -> bool:
        """Whether the cells are of one kind, whatever its q."""
        return (self.kind.name, self.parts) == (other.kind.name, other.parts)

    @property
    def part_names(self) -> tuple[str, ...]:
        return self.kind.part_names(self.parts)

    @property
    def caption(self) -> str:
        return self.kind.table_caption(self.parts)

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The distinct labels, sorted, and each object's index into them (−1 where unknown).

        North and north are one class, named by the commoner spelling.
        """
        if self.labels is None:
            return (), np.full(len(self), -1)
        # In pieces, so that the GIL is released between them.
        pieces = np.array_split(self.labels, len(self) // 5000 + 1)
        counts: Counter[str] = Counter()
        for piece in pieces:
            counts.update(piece.tolist())
        usual = usual_spellings(counts)
        names = tuple(sorted(set(usual.values()) - {""}))
        places = {"": -1} | {name: code for code, name in enumerate(names)}
        index = {word: places[name] for word, name in usual.items()}
        codes = [np.fromiter(map(index.__getitem__, piece), np.int64) for piece in pieces]
        return names, np.concatenate(codes)

    def category_codes(self, column: int, rows: Ints | slice = slice(None)) -> Ints:
        """Each row's place among the column's `words`; −1 where it is blank."""
        values = self.values[rows, column, 0]
        if column in self.orders:
            # A blank may have been filled with a mean of ranks.
            values = values.round().clip(1, len(self.orders[column])) - 1
        return np.nan_to_num(values, nan=-1).astype(np.int64)

    def category_words(self, column: int, rows: Ints | slice = slice(None)) -> Texts:
        """Each row's word in a column of `words`; "" where it is blank."""
        return texts((*self.words[column], ""))[self.category_codes(column, rows)]

    @property
    def attributes_in_use(self) -> Ints:
        return np.delete(np.arange(len(self.attributes)), list(self.left_out_attributes))

    @property
    def rows_in_use(self) -> Ints:
        return np.delete(np.arange(len(self)), list(self.left_out_rows))

    def rows_with_ids(self, ids: Ints) -> Ints:
        """Where these rows are now; −1 for one that has gone."""
        if not len(self):
            return np.full(len(ids), -1)
        rows = ids.clip(0, len(self) - 1)
        if (self.row_ids[rows] != ids).any():
            places = np.searchsorted(self.row_ids, ids, sorter=self._rows_by_id)
            rows = self._rows_by_id[places.clip(max=len(self) - 1)]
        return np.where(self.row_ids[rows] == ids, rows, -1)

    @cached_property
    def _rows_by_id(self) -> Ints:
        return np.argsort(self.row_ids)

    # Changed copies. Each takes further `changes`, as `dataclasses.replace` does.

    def with_column(self, place: int, **changes: Any) -> Self:
        """Here the changes are to `columns[place]`."""
        columns = list(self.columns)
        columns[place] = replace(columns[place], **changes)
        return replace(self, columns=tuple(columns))

    def with_attributes(self, attributes: Iterable[Column], **changes: Any) -> Self:
        names, *others = self.text_columns
        return replace(self, columns=(names, *attributes, *others), **changes)

    def with_categories(self, categories: Mapping[int, Iterable[str]], **changes: Any) -> Self:
        """These attributes as categories with these words."""
        columns = list(self.attribute_columns)
        for at, words in categories.items():
            columns[at] = replace(columns[at], role=Role.CATEGORIES, words=tuple(words))
        return self.with_attributes(columns, **changes)

    def with_labels(self, labels: Texts | None, name: str | None = None) -> Self:
        """None takes the label column away. A new one counts as given."""
        is_given = labels is not None and (self.label_is_given or not self.label_column)
        columns = self.columns[: self.values.shape[1] + 1]
        if labels is not None:
            is_free = all(column.id != LABEL_ID for column in self.columns)
            id = LABEL_ID if is_free else int(new_ids(1)[0])
            label = self.label_column or Column(id, LABEL_HEADER, Role.LABEL)
            columns += (replace(label, cells=labels, name=label.name if name is None else name),)
        return replace(self, columns=(*columns, *self.unused), label_is_given=is_given)

    def with_texts(self, change: Callable[[Column], Texts], **changes: Any) -> Self:
        """With new cells in every column that is no attribute."""
        names, *others = (replace(column, cells=change(column)) for column in self.text_columns)
        return replace(self, columns=(names, *self.attribute_columns, *others), **changes)

    def take_rows(self, rows: Ints | Bools) -> Self:
        """These rows in this order, with their names, labels, typos and marks."""
        moved = _new_positions(rows, len(self))
        return self.with_texts(
            lambda column: column.texts[rows],
            frame_index=None,
            values=self.values[rows],
            row_ids=self.row_ids[rows],
            lines=None if self.lines is None else self.lines[rows],
            typos={(int(moved[r]), c): t for (r, c), t in self.typos.items() if moved[r] >= 0},
            repairs=None if self.repairs is None else self.repairs[rows],
            left_out_rows=frozenset(int(moved[r]) for r in self.left_out_rows if moved[r] >= 0),
        )

    def take_attributes(self, columns: Ints | Bools) -> Self:
        """These attributes in this order, with all that belongs to them."""
        own = self.attribute_columns
        moved = _new_positions(columns, len(own)).tolist()
        return self.with_attributes(
            (own[at] for at in np.arange(len(own))[columns].tolist()),
            values=self.values[:, columns],
            typos={(r, moved[c]): t for (r, c), t in self.typos.items() if moved[c] >= 0},
            repairs=None if self.repairs is None else self.repairs[:, columns],
            left_out_attributes=frozenset(moved[c] for c in self.left_out_attributes) - {-1},
            true_centers=None if self.true_centers is None else self.true_centers[:, columns],
        )


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each word's commonest spelling, ignoring case, full-width forms and a final full stop."""

    def key(word: str) -> str:
        # In a short code, such as the genotypes AA and Aa, case has a meaning.
        word = unicodedata.normalize("NFKC", word).removesuffix(".") or word
        return word.casefold() if len(word) > 2 or word.lower() == "no" else word

    ranked = sorted(counts, key=lambda word: (counts[word], word.istitle(), -len(word), word))
    commonest = {key(word): word for word in ranked}
    return {word: commonest[key(word)] for word in counts}


def _new_positions(taken: Ints | Bools, count: int) -> Ints:
    old = np.arange(count)[taken]
    positions = np.full(count, -1)
    positions[old] = np.arange(len(old))
    return positions
