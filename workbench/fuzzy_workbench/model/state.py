"""All that the user can undo about one table, as one immutable value."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from fuzzy_algorithms.core.method import shared_parameters
from fuzzy_algorithms.core.parameters import with_changes
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.measure_texts import (
    UNNAMED,
    by_name,
    is_formula,
    named_for,
    split_name,
    with_name,
)
from fuzzy_algorithms.methods.method_catalogue import METHODS, default_method
from fuzzy_workbench.model.bindings import Values, bound, resolved
from fuzzy_workbench.model.colors import NamedCluster
from fuzzy_workbench.model.lineage import new_key
from fuzzy_workbench.model.request import Request, references
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.source_links import SourceLink

# The parameters that can hold a formula, and whether it is of one cell.
_FORMULAS = {"measure": False, "weighting": True}
LEGEND_PLACES = {"top": "Above", "right": "On the right", "bottom": "Below", "none": "None"}
OBJECT_NAMING = {
    "auto": "When few",
    "all": "All that fit",
    "selected": "Selected only",
    "none": "None",
}


@dataclass(frozen=True)
class Origin:
    """The file a table came from, and the reading options that the user chose."""

    path: str
    options: Values = field(default_factory=dict)


@dataclass(frozen=True)
class Pin:
    """A result kept for comparison, as all that is needed to compute it again."""

    name: str
    table: Table
    method: str
    values: Values
    other_tables: Mapping[str, Table] = field(default_factory=dict)
    id: str = field(default_factory=new_key)
    saved: SavedResult | None = None

    @cached_property
    def request(self) -> Request:
        return Request.of(
            self.method, self.table, resolved(self.table, self.values), self.other_tables
        )


@dataclass(frozen=True)
class Slide:
    """A plot kept for the deck. It is kept as drawn, so nothing that happens later changes it.

    shapes: DrawingML, deflated and in base64.
    """

    title: str
    description: str
    shapes: str
    id: str = field(default_factory=new_key)


@dataclass(frozen=True)
class Appearance:
    """The user's own wording and colours for figures.

    texts: view name -> {"title" | "subtitle" | "x" | "y": text}. An axis that can show several
        things has a title for each, as "x=" and that thing.
    legend, object_names: keys of `LEGEND_PLACES` and `OBJECT_NAMING`.
    """

    clusters: tuple[NamedCluster, ...] = ()
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    legend: str = "top"
    object_names: str = "auto"


@dataclass(frozen=True, kw_only=True)
class State:
    """parameters: for each method tried, the values that are not left to the program, as bound.

    held: for each method, those of them that the user never set, and that only keep a saved result.
    measures: the named measures that were saved with this table, each as its text.
    scale: the word scale that this table was made with, if any.
    link: what the table is made from, for as long as it follows that.
    weights_row_id: the row that the user chose as a ranking's weights.
    """

    name: str
    table: Table
    method: str
    parameters: Mapping[str, Values] = field(default_factory=dict)
    held: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    origin: Origin | None = None
    pins: tuple[Pin, ...] = ()
    slides: tuple[Slide, ...] = ()
    appearance: Appearance = field(default_factory=Appearance)
    measures: tuple[str, ...] = ()
    scale: str = ""
    link: SourceLink | None = None
    weights_row_id: int | None = None

    @classmethod
    def of(cls, name: str, table: Table, origin: Origin | None = None) -> Self:
        return cls(name=name, table=table, method=default_method(table).name, origin=origin)

    @property
    def bound_values(self) -> Values:
        return self.parameters.get(self.method, {})

    @cached_property
    def values(self) -> Values:
        """The current method's, written out for the table as it stands."""
        return resolved(self.table, self.bound_values)

    @property
    def held_names(self) -> tuple[str, ...]:
        return self.held.get(self.method, ())

    def other_tables(self, tables: Mapping[str, Table]) -> dict[str, Table]:
        """Those of `tables`, given by document id, that the parameters refer to, by parameter."""
        ids = references(self.method, self.bound_values)
        return {name: tables[id] for name, id in ids.items() if id in tables}

    def request(self, tables: Mapping[str, Table]) -> Request:
        return Request.of(self.method, self.table, self.values, self.other_tables(tables))

    def with_table(self, table: Table) -> Self:
        # A value that was typed too early to be bound may fit now.
        parameters = {
            method: bound(method, table, bound(method, self.table, values))
            for method, values in self.parameters.items()
        }
        fits = METHODS[self.method].takes(table.kind)
        method = self.method if fits else default_method(table).name
        return replace(self, table=table, method=method, parameters=parameters)

    def with_values(self, changes: Values, held: Collection[str] = ()) -> Self:
        """Set parameters of the current method. None puts one back to its default."""
        values = with_changes(self.bound_values, bound(self.method, self.table, changes))
        names = (*(name for name in self.held_names if name not in changes), *held)
        return replace(
            self,
            parameters={**self.parameters, self.method: values},
            held={key: each for key, each in {**self.held, self.method: names}.items() if each},
            measures=(*self.measures, *self._displaced(values.get("measure"))),
        )

    def _displaced(self, measure: object) -> list[str]:
        """The typed formula in use, if another measure takes its place and no list has it."""
        before = self.bound_values.get("measure")
        if not is_formula(before):
            return []
        (name, formula), listed = split_name(before), by_name(self.measures)
        is_edit = is_formula(measure) and split_name(measure)[0] == name
        if is_edit or name in listed or formula in (split_name(x)[1] for x in self.measures):
            return []
        names = (name or UNNAMED, *(f"{UNNAMED} {n}" for n in range(2, len(listed) + 3)))
        return [with_name(next(each for each in names if each not in listed), formula)]

    def has_measure(self, name: str) -> bool:
        in_use = (x.get(key, "") for x in self.parameters.values() for key in _FORMULAS)
        return name in by_name((*self.measures, *in_use))

    def with_named_measure(self, name: str, text: str | None) -> Self:
        """The methods that use it follow. None only takes it off the list."""
        measures = by_name(self.measures) | {name: text or ""}
        kind, parts = self.table.kind, self.table.parts
        fitting = {
            key: found
            for key, of_one_cell in _FORMULAS.items()
            for found in named_for({name: text} if text else {}, kind, parts, of_one_cell).values()
        }
        parameters = {
            method: {**values}
            | {key: x for key, x in fitting.items() if split_name(values.get(key, ""))[0] == name}
            for method, values in self.parameters.items()
        }
        return replace(self, measures=tuple(filter(None, measures.values())), parameters=parameters)

    def with_method(self, name: str) -> Self:
        """Switch method. One of the same family takes over the settings that both have."""
        shared = shared_parameters(METHODS[self.method], METHODS[name])
        return replace(self, method=name).with_values(
            {key: self.bound_values.get(key) for key in sorted(shared)},
            [key for key in self.held_names if key in shared],
        )


def upstream(ids: Iterable[str], states: Mapping[str, State]) -> list[str]:
    """These tabs and all that they follow, however indirectly, as far as they are in `states`."""
    found = [id for id in dict.fromkeys(ids) if id in states]
    for id in found:
        sources = link.sources if (link := states[id].link) else ()
        found += [each.id for each in sources if each.id in states and each.id not in found]
    return found


def out_of_date(id: str, states: Mapping[str, State]) -> list[str]:
    """The tabs that have to catch up with their sources before this one can have a result."""
    state, tables = states[id], {key: each.table for key, each in states.items()}
    needed = upstream([id, *references(state.method, state.bound_values).values()], states)
    return [key for key in needed if (link := states[key].link) and link.is_behind(tables)]
