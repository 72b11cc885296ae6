"""All that the user can undo about one table, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.method_catalogue import METHODS, default_method

# Parameter values as the user gave them. Another table is given by its document's id.
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Origin:
    """The file a table came from, and the reading options that gave it.

    columns: the file's column names, so that roles follow their columns when the file changes.
    """

    path: str
    options: Values = field(default_factory=dict)
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pin:
    """A result kept for comparison, as all that is needed to compute it again."""

    name: str
    table: Table
    method: str
    values: Values
    other_tables: Mapping[str, Table] = field(default_factory=dict)


@dataclass(frozen=True)
class Appearance:
    """The user's own wording and colours for figures.

    Clusters are keyed by colour slot, so a name follows its cluster as the colour does.
    texts: view name -> {"title" | "subtitle" | "x" | "y": text}.
    legend: "top", "right", "bottom" or "none". object_names: "auto", "all", "selected" or "none".
    """

    cluster_names: Mapping[int, str] = field(default_factory=dict)
    cluster_colors: Mapping[int, str] = field(default_factory=dict)
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    legend: str = "top"
    object_names: str = "auto"


@dataclass(frozen=True, kw_only=True)
class State:
    """`parameters` holds, for each method tried, only the values that the user set."""

    name: str
    table: Table
    method: str
    parameters: Mapping[str, Values] = field(default_factory=dict)
    origin: Origin | None = None
    pins: tuple[Pin, ...] = ()
    appearance: Appearance = field(default_factory=Appearance)

    @classmethod
    def of(cls, name: str, table: Table, origin: Origin | None = None) -> Self:
        return cls(name=name, table=table, method=default_method(table).name, origin=origin)

    @property
    def values(self) -> Values:
        return self.parameters.get(self.method, {})

    def with_table(self, table: Table) -> Self:
        fits = table.kind in METHODS[self.method].kinds
        return replace(
            self, table=table, method=self.method if fits else default_method(table).name
        )

    def with_values(self, changes: Values) -> Self:
        """Set parameters of the current method. None puts one back to its default."""
        values = {name: v for name, v in {**self.values, **changes}.items() if v is not None}
        return replace(self, parameters={**self.parameters, self.method: values})

    def without_number_lists(self) -> tuple[Self, list[str]]:
        """Without weights and the like, which go by column order; and the labels of those."""
        parameters, labels = {}, set[str]()
        for method, values in self.parameters.items():
            specs = METHODS[method].parameter_type.specs()
            lists = {name for name in values if specs[name].shape is Shape.NUMBERS}
            parameters[method] = {name: v for name, v in values.items() if name not in lists}
            labels.update(specs[name].label for name in lists)
        return replace(self, parameters=parameters), sorted(labels)

    def with_method(self, name: str) -> Self:
        """Switch method. One of the same family takes over the settings that both have."""
        old, new = METHODS[self.method], METHODS[name]
        shared = {"invalid"}
        if old.result is new.result:
            shared = set(old.parameter_type.specs()) & set(new.parameter_type.specs())
        return replace(self, method=name).with_values(
            {key: self.values.get(key) for key in sorted(shared)}
        )
