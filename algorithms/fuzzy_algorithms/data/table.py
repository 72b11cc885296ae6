"""The table: objects × attributes × parts, with names and an optional label column."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts, read_only, texts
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
    """Ids that nothing has had. They are drawn, since undo would make a counter repeat itself."""
    return 2**32 + secrets.randbits(52) + np.arange(count)


@dataclass(frozen=True, eq=False)
class UnusedColumn:
    """A column that no method sees, such as dates or remarks, with its text as written."""

    name: str
    id: int
    cells: Texts


@dataclass(frozen=True)
class FileColumn:
    """A column of the file that a table was read from, and the id of what it became.

    part: from 1, if it held one part of an attribute. Its `header` then holds for as long as that
    attribute keeps the name `attribute` and the table the `kind`.
    """

    id: int
    part: int = 0
    header: str = ""
    attribute: str = ""
    kind: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """An immutable table. Build one with `Table.of`, and change one with `dataclasses.replace`.

    values: objects × attributes × parts; NaN where a cell is blank or could not be read.
    categories: for each categorical attribute of a crisp table, the words its values index.
    typos: the text of each (row, attribute) cell that could not be read.
    repairs: objects × attributes; the `Fault` that a repair mended in each cell. None if there is
        none, and dropped when the cells are regrouped into another shape.
    labels: each object's known class, "" where unknown. A label is never a feature.
    true_centers: clusters × attributes × parts, known only for generated tables.
    unused: the other columns. They are dropped when the rows are regrouped.
    file_columns: the file's columns in their order; empty if the table came from none.
    date_orders: by id, the columns of text that hold dates, and the order of their fields: "dmy",
        "mdy" or "ymd".
    row_ids, attribute_ids, label_id, names_id: what each row and column is, whatever its name,
        place or role. They are counted at first; see `new_ids` for those added later.
    frame_index: the index of the DataFrame it was read from, for results to come back with.
    made_by: the conversions that gave it, in order, so that new rows can be converted alike.
    """

    kind: Kind
    values: Floats
    objects: Texts
    attributes: tuple[str, ...]
    object_header: str = "Object"
    labels: Texts | None = None
    label_header: str = "Label"
    categories: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    typos: Mapping[tuple[int, int], str] = field(default_factory=dict)
    repairs: NDArray[np.uint8] | None = None
    left_out_rows: frozenset[int] = frozenset()
    left_out_attributes: frozenset[int] = frozenset()
    true_centers: Floats | None = None
    row_ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    attribute_ids: tuple[int, ...] = ()
    label_id: int = -1
    names_id: int = -2
    unused: tuple[UnusedColumn, ...] = ()
    file_columns: tuple[FileColumn, ...] = ()
    date_orders: Mapping[int, str] = field(default_factory=dict)
    frame_index: Any = None
    made_by: tuple[ConversionStep, ...] = ()

    def __post_init__(self) -> None:
        objects, attributes, parts = self.values.shape
        check_size(objects, attributes, parts)
        if parts != self.kind.part_count(parts):
            wanted = ", ".join(self.kind.part_names(2))
            raise InputError(f"{self.kind.caption} cells hold ({wanted}), not {parts} numbers.")
        for given, count, noun in (
            (self.objects, objects, "object names"),
            (self.attributes, attributes, "attribute names"),
            (self.labels, objects, "labels"),
        ):
            if given is not None and len(given) != count:
                raise InputError(f"There are {len(given)} {noun}, but the values need {count}.")
        object.__setattr__(self, "values", read_only(np.ascontiguousarray(self.values, float)))
        if len(self.row_ids) != objects:
            object.__setattr__(self, "row_ids", np.arange(objects))
        if len(self.attribute_ids) != attributes:
            taken = max(self.label_id, self.names_id, *(column.id for column in self.unused)) >= 0
            ids = new_ids(attributes).tolist() if taken else range(attributes)
            object.__setattr__(self, "attribute_ids", tuple(ids))
            object.__setattr__(self, "file_columns", ())
        if any(len(column.cells) != objects for column in self.unused):
            object.__setattr__(self, "unused", ())
        if (marks := self.repairs) is not None:
            fits = marks.shape == (objects, attributes) and marks.any()
            object.__setattr__(self, "repairs", read_only(marks) if fits else None)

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
        return cls(
            kind=kind,
            values=array,
            objects=texts(range(1, len(array) + 1) if objects is None else objects),
            attributes=tuple(map(str, attributes)),
            labels=None if labels is None else texts(labels),
        )

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        size = f"objects × attributes: {len(self)} × {len(self.attributes)}"
        names = [self.attributes[column] for column in sorted(self.left_out_attributes)]
        names += [self.objects[row] for row in sorted(self.left_out_rows)]
        left_out = f"; left out: {some_of(names)}" if names else ""
        return f"<{self.caption} table, {size}{left_out}>"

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

    @property
    def conversion_notes(self) -> tuple[str, ...]:
        return tuple(note for step in self.made_by for note in step.notes)

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The distinct labels, sorted, and each object's index into them (−1 where unknown).

        North and north are one class, named by the commoner spelling.
        """
        if self.labels is None:
            return (), np.full(len(self), -1)
        # In pieces, so that other threads get their turn.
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
        """Each row's place among the column's categories; −1 where it is blank."""
        return np.nan_to_num(self.values[rows, column, 0], nan=-1).astype(np.int64)

    def category_words(self, column: int, rows: Ints | slice = slice(None)) -> Texts:
        """Each row's word in a column of categories; "" where it is blank."""
        return texts((*self.categories[column], ""))[self.category_codes(column, rows)]

    @property
    def text_columns(self) -> list[UnusedColumn]:
        """Every column that is no attribute: the names, any label, and the unused ones."""
        columns = [UnusedColumn(self.object_header, self.names_id, self.objects)]
        if self.labels is not None:
            columns.append(UnusedColumn(self.label_header, self.label_id, self.labels))
        return [*columns, *self.unused]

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

    def take_rows(self, rows: Ints | Bools) -> Self:
        """These rows in this order, with their names, labels, typos and marks."""
        moved = _new_positions(rows, len(self))
        return replace(
            self,
            frame_index=None,
            values=self.values[rows],
            objects=self.objects[rows],
            row_ids=self.row_ids[rows],
            labels=None if self.labels is None else self.labels[rows],
            unused=tuple(replace(column, cells=column.cells[rows]) for column in self.unused),
            typos={(int(moved[r]), c): t for (r, c), t in self.typos.items() if moved[r] >= 0},
            repairs=None if self.repairs is None else self.repairs[rows],
            left_out_rows=frozenset(int(moved[r]) for r in self.left_out_rows if moved[r] >= 0),
        )

    def take_attributes(self, columns: Ints | Bools) -> Self:
        """These attributes in this order, with all that belongs to them."""
        moved = _new_positions(columns, len(self.attributes)).tolist()
        return replace(
            self,
            values=self.values[:, columns],
            attributes=tuple(texts(self.attributes)[columns]),
            attribute_ids=tuple(np.array(self.attribute_ids)[columns].tolist()),
            categories={moved[c]: words for c, words in self.categories.items() if moved[c] >= 0},
            typos={(r, moved[c]): t for (r, c), t in self.typos.items() if moved[c] >= 0},
            repairs=None if self.repairs is None else self.repairs[:, columns],
            left_out_attributes=frozenset(moved[c] for c in self.left_out_attributes) - {-1},
            true_centers=None if self.true_centers is None else self.true_centers[:, columns],
        )


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each word's commonest spelling among those that differ only in case, width or a stop."""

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
