"""What every conversion offers, and the steps they share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, ParamSpec, cast

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_VALUE, ROUNDING
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import problem_at
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of

Keywords = ParamSpec("Keywords")


@dataclass(frozen=True, eq=False)
class Converted:
    """notes: whole sentences on whatever did not carry over as it was.

    chosen: the settings that were left to be chosen from the data.
    findings: cells worth a look, the most telling first.
    """

    table: Table
    notes: tuple[str, ...] = ()
    chosen: Mapping[str, Any] = field(default_factory=dict)
    findings: Listing | None = None


def _nothing(table: Table) -> dict[str, Any]:
    return {}


def number_columns(table: Table) -> int:
    return len(table.attributes) - len(table.categories)


@dataclass(frozen=True, eq=False, kw_only=True)
class Conversion(Generic[Keywords]):
    """Call it like a function: `crisp_to_ifs(table, membership="gaussian")`.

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
    work: Callable[[Table, Any], Converted]
    options: Callable[[Table], Mapping[str, tuple[str, ...]]] = _nothing
    suggest: Callable[[Table], Mapping[str, Any]] = _nothing
    words: Callable[[Table], list[str]] = lambda table: []
    suits: Callable[[Table], bool] = lambda table: number_columns(table) > 0

    @property
    def settings_type(self) -> type[Settings]:
        return cast(type[Settings], self.settings)

    def __call__(self, table: Table, /, *args: Keywords.args, **values: Keywords.kwargs) -> Table:
        if args:
            raise TypeError(f"Give the settings of {self.name} by name.")
        return self.convert(table, self.settings_type.of(values))

    def fits(self, table: Table) -> bool:
        """Whether it is worth offering for this table. Quick, whatever the table's size."""
        return table.kind.name in self.kinds and len(table) > 0 and self.suits(table)

    def defaults(self, table: Table) -> Settings:
        return self.settings_type.of(self.suggest(table))

    def convert(self, table: Table, settings: Settings) -> Table:
        return self.preview(table, settings).table

    def preview(self, table: Table, settings: Settings) -> Converted:
        """The new table, with notes to show beside it."""
        if table.kind.name not in self.kinds:
            wanted = " or ".join(kind.caption for kind in self.kinds)
            raise InputError(f"{self.name} needs {wanted} values; this table is {table.caption}.")
        if not table.values.size:
            raise InputError("The table is empty, so there is nothing to convert.")
        if len(huge := np.argwhere(np.abs(table.values) > LARGEST_VALUE)):
            raise InputError(f"Fix this cell first: {problem_at(table, *huge[0, :2])}.")
        return self.work(table, settings)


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


def rows_in_use(table: Table) -> Bools:
    used = np.ones(len(table), bool)
    used[list(table.left_out_rows)] = False
    return used


def extent(table: Table) -> tuple[Floats, Floats]:
    """Each attribute's lowest value and range over the rows in use; the range is −∞ if blank."""
    used = table.values[rows_in_use(table)]
    low = np.fmin.reduce(used, axis=(0, 2), initial=np.inf, keepdims=True)
    return low, np.fmax.reduce(used, axis=(0, 2), initial=-np.inf, keepdims=True) - low


def unit_range(table: Table) -> tuple[Floats, Bools]:
    """Each attribute from 0 to 1 over the rows in use, and which are constant: those give 0.5."""
    values = table.values
    low, span = extent(table)
    varies = span > 0
    scaled = (values - np.where(varies, low, values)) / np.where(varies, span, 1)
    return np.clip(scaled + 0.5 * ~varies, 0, 1), span.ravel() == 0


def beyond_unit_range(table: Table) -> Bools:
    """Objects × attributes: the cells in use that cannot be read as degrees."""
    beyond = np.asarray(((table.values < -ROUNDING) | (table.values > 1 + ROUNDING)).any(axis=2))
    beyond[list(table.left_out_rows)] = beyond[:, list(table.left_out_attributes)] = False
    return beyond


def complement(degrees: Floats) -> Floats:
    """1 − x, rounded so that 1 − 0.7 reads 0.3 in the new table."""
    return np.round(1 - degrees, 15)


def with_values(table: Table, kind: Kind, *parts: Floats) -> Table:
    """The same objects and attributes, with new cells. Each part is objects × attributes."""
    values = np.stack(parts, axis=-1)
    return replace(table, kind=kind, values=values, categories={}, true_centers=None)
