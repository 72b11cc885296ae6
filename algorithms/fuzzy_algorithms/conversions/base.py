"""What every conversion offers, and the steps they share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, Generic, Literal, ParamSpec, cast

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.data.columns import Column, Role, value_columns
from fuzzy_algorithms.data.conversion_steps import ColumnRange, ConversionStep, InputColumn, Ranges
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_VALUE, ROUNDING
from fuzzy_algorithms.data.matching import columns_named, read_as, with_attributes_of
from fuzzy_algorithms.data.missing_codes import without_codes
from fuzzy_algorithms.data.table import Table, new_ids
from fuzzy_algorithms.data.validation import problem_at
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, some_of

Keywords = ParamSpec("Keywords")


@dataclass(frozen=True, eq=False)
class Converted:
    """notes: whole sentences on whatever did not carry over unchanged.

    chosen: the settings that were chosen from the data.
    findings: cells worth a look, the most important first.
    ranges: those of the source's columns, if the new cells depend on them.
    """

    table: Table
    notes: tuple[str, ...] = ()
    chosen: Mapping[str, Any] = field(default_factory=dict)
    findings: Listing | None = None
    ranges: Ranges = ()


def number_columns(table: Table) -> int:
    return len(table.attributes) - len(table.categories)


@dataclass(frozen=True, eq=False, kw_only=True)
class Conversion(Generic[Keywords]):
    """Call it like a function: `crisp_to_ifs(table, membership="gaussian")`.

    work: takes a table and the settings. If it gives ranges, it takes another table's as a third.
    undo: the source's values from the new ones, the settings and the ranges; None if they are lost.
    regroups: whether it merges rows or columns, and does not map them one to one.
    options: for the settings that name columns or a scale, the names that this table offers.
    suggest: the settings that suit this table better than the defaults, for a form to open on.
    words: the table's words that a scale has to know.
    suits: whether a table of the right kind has the columns that it takes.
    """

    name: str
    title: str
    summary: str
    kinds: tuple[Kind, ...]
    settings: Callable[Keywords, Settings]
    work: Callable[..., Converted]
    undo: Callable[[Floats, Any, Ranges], Floats | None] = lambda values, settings, ranges: None
    regroups: Literal["", "rows", "columns"] = ""
    options: Callable[[Table], Mapping[str, tuple[str, ...]]] = lambda table: {}
    suggest: Callable[[Table], Mapping[str, Any]] = lambda table: {}
    words: Callable[[Table], list[str]] = lambda table: []
    suits: Callable[[Table], bool] = lambda table: number_columns(table) > 0

    @property
    def settings_type(self) -> type[Settings]:
        return cast(type[Settings], self.settings)

    def __call__(self, table: Any, /, *args: Keywords.args, **values: Keywords.kwargs) -> Table:
        if args:
            raise TypeError(f"Give the settings of {self.name} by name.")
        return self.preview(as_table(table, self.kinds)[0], self.settings_type.of(values)).table

    def fits(self, table: Table) -> bool:
        """Whether it is worth offering for this table. Quick, whatever the table's size."""
        return table.kind.name in self.kinds and len(table) > 0 and self.suits(table)

    def preview(self, table: Table, settings: Settings, ranges: Ranges = ()) -> Converted:
        """The new table, with notes to show beside it. ranges: another table's, by column."""
        if table.kind.name not in self.kinds:
            wanted = " or ".join(kind.caption for kind in self.kinds)
            raise InputError(f"{self.name} needs {wanted} values; this table is {table.caption}.")
        if not table.values.size:
            raise InputError("The table is empty, so there is nothing to convert.")
        if len(huge := np.argwhere(np.abs(table.values) > LARGEST_VALUE)):
            raise InputError(f"Fix this cell first: {problem_at(table, *huge[0, :2])}.")
        made = self.work(table, settings, ranges) if ranges else self.work(table, settings)
        used = {**settings.as_dict(), **made.chosen}
        inputs = _inputs(table, by_words=bool(used.get("scale")))
        step = ConversionStep(self.name, table.kind.name, used, made.ranges, inputs=inputs)
        return replace(made, table=replace(made.table, made_by=(*table.made_by, step)))

    def repeated(self, step: ConversionStep, table: Table) -> Table:
        """Other rows, converted with the settings and ranges of `step`."""
        notes = [f"Converted as the fitted table was: {self.title}."]
        # A column that is missing may be one that the fitted table leaves out.
        found = columns_named(table, [each.name for each in step.ranges])
        ranges = step.ranges
        if self.regroups != "columns" and any(found):
            ranges = tuple(compress(ranges, found))
        table = _read_like(step.inputs, table)
        if ranges:
            table = _with_columns(table, [each.name for each in ranges])
        table, on_codes = _without_codes(step, table)
        notes += on_codes
        made = self.preview(table, self.settings_type.of(step.settings), ranges).table
        if ranges and made.kind.in_degrees and (beyond := _count_beyond(table, ranges)):
            cells = count_of(beyond, "value")
            notes.append(f"Beyond the fitted table's range, and so taken as its end: {cells}.")
        return replace(
            made,
            made_by=(*table.made_by, replace(step, notes=tuple(notes))),
            row_ids=new_ids(len(made)) if self.regroups == "rows" else made.row_ids,
        )

    def undone(self, step: ConversionStep, table: Table) -> Table | None:
        """The table that `step` made this one from, if it can be worked out."""
        names = tuple(each.name for each in step.ranges) or table.attributes
        columns = len(table.attributes) * (table.parts if self.regroups == "columns" else 1)
        if self.regroups == "rows" or columns != len(names) or table.parts < 2:
            return None
        values = self.undo(table.values, self.settings_type.of(step.settings), step.ranges)
        if values is None:
            return None
        ids = new_ids(columns).tolist() if self.regroups else table.attribute_ids
        return table.with_attributes(
            value_columns(names, ids),
            kind=Kind(step.source_kind),
            values=values,
            made_by=table.made_by[:-1],
        )


def _inputs(table: Table, by_words: bool) -> tuple[InputColumn, ...]:
    """by_words: ordered answers are converted by a scale of words, and not by their ranks."""
    if table.kind.in_degrees:
        return ()
    return tuple(
        InputColumn(own.name, extent.ends, own.words, own.missing, own.substitutes)
        for own, extent in zip(table.attribute_columns, ranges_of(table), strict=True)
        if own.role is Role.VALUES or (own.role is Role.ORDERED and not by_words)
    )


def _read_like(inputs: tuple[InputColumn, ...], table: Table) -> Table:
    """New rows, with words read as the ranks and numbers that they were in the fitted table."""
    columns = list(table.attribute_columns)
    for own, found in zip(inputs, columns_named(table, [c.name for c in inputs]), strict=True):
        if len(found) == 1 and isinstance(found[0], int):
            columns[found[0]] = own.column
    return read_as(columns, table, range(len(columns))) if inputs else table


def _without_codes(step: ConversionStep, table: Table) -> tuple[Table, tuple[str, ...]]:
    # An exported table records only its ranges.
    known = {each.name: InputColumn(each.name, each.ends) for each in step.ranges}
    known |= {each.name: each for each in step.inputs}
    inputs = [known.get(name, InputColumn(name, (np.nan, np.nan))) for name in table.attributes]
    return without_codes(table, [c.column for c in inputs], lambda at: np.array(inputs[at].ends))


def _with_columns(table: Table, names: list[str]) -> Table:
    """Only these attributes, in this order, with their left-out marks."""
    wanted = Table.of(table.kind, np.empty((0, len(names), table.parts)), attributes=names)
    for column, name in enumerate(names if table.orders else ()):
        if name in table.attributes and (order := table.orders.get(table.attributes.index(name))):
            wanted = wanted.with_column(column + 1, role=Role.ORDERED, words=order)
    left_out = {table.attributes[column] for column in table.left_out_attributes}
    marks = frozenset(column for column, name in enumerate(names) if name in left_out)
    return replace(with_attributes_of(wanted, table), left_out_attributes=marks)


def _count_beyond(table: Table, ranges: Ranges) -> int:
    low, span = low_and_span(ranges)
    above = table.values[table.rows_in_use] - low
    return int(((above < -ROUNDING * span) | (above > span + ROUNDING * span)).any(axis=2).sum())


def numeric_part(table: Table) -> Converted:
    """A crisp table without its columns of words."""
    numeric = np.delete(np.arange(len(table.attributes)), list(table.categories))
    if not len(numeric):
        raise InputError("The table has no column of numbers to convert.")
    words = [table.attributes[column] for column in sorted(table.categories)]
    return Converted(
        table.take_attributes(numeric), note("Not carried over, since they hold words", words)
    )


def note(lead: str, names: list[str]) -> tuple[str, ...]:
    return (f"{lead}: {some_of(names)}.",) if names else ()


def ranges_of(table: Table, rescale: bool = True) -> Ranges:
    """Each attribute's range over the rows in use; without `rescale`, 0 to 1."""
    if not rescale:
        return tuple(map(ColumnRange, table.attributes))
    used = table.values[table.rows_in_use]
    low = np.fmin.reduce(used, axis=(0, 2), initial=np.inf)
    span = np.fmax.reduce(used, axis=(0, 2), initial=-np.inf) - low
    ends = np.where(span >= 0, [low, span], 0).tolist()
    return tuple(map(ColumnRange, table.attributes, *ends))


def low_and_span(ranges: Ranges) -> tuple[Floats, Floats]:
    """Both as attributes × 1."""
    return np.array([[each.low] for each in ranges]), np.array([[each.span] for each in ranges])


def unit_range(table: Table, ranges: Ranges) -> tuple[Floats, Bools]:
    """Each attribute from 0 to 1 over its range, and which are constant: those give 0.5."""
    values = table.values
    low, span = low_and_span(ranges)
    varies = span > 0
    scaled = (values - np.where(varies, low, values)) / np.where(varies, span, 1)
    constant = ~varies.ravel() & ~np.isnan(values).all(axis=(0, 2))
    return np.clip(scaled + np.where(varies, 0, 0.5), 0, 1), constant


def from_unit_range(scaled: Floats, ranges: Ranges) -> Floats:
    low, span = low_and_span(ranges)
    return low + scaled * span


def beyond_unit_range(table: Table) -> Bools:
    """Objects × attributes: the cells in use that cannot be read as degrees."""
    beyond = np.asarray(((table.values < -ROUNDING) | (table.values > 1 + ROUNDING)).any(axis=2))
    beyond[list(table.left_out_rows)] = beyond[:, list(table.left_out_attributes)] = False
    return beyond


def with_values(table: Table, kind: Kind, *parts: Floats) -> Table:
    """The same objects and attributes, with new cells. Each part is objects × attributes."""
    values = np.stack(parts, axis=-1)
    return table.with_attributes(as_values(table), kind=kind, values=values, true_centers=None)


def as_values(table: Table) -> list[Column]:
    """The attributes as plain values, without the words and codes of their file."""
    return [
        Column(each.id, each.name, Role.VALUES, sources=each.sources[:1])
        for each in table.attribute_columns
    ]


def common_label(table: Table, starts: Ints) -> list[Column]:
    """Any label column, with the label that each run of rows shares."""
    if (label := table.label_column) is None:
        return []
    classes = table.classes[1]
    agree = np.minimum.reduceat(classes, starts) == np.maximum.reduceat(classes, starts)
    return [replace(label, cells=np.where(agree, label.texts[starts], ""))]
