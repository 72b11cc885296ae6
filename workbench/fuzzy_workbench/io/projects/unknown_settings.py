"""Settings that this version cannot use: set aside on opening, and put back on saving.

Both work on the index as JSON data. A path starts at a tab, or with ".." at the index itself. It
passes through a list by an item's id, and through a table's number to that table.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from fuzzy_algorithms.core.parameters import Settings, Shape, Spec
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_texts import checked_text
from fuzzy_algorithms.methods.method_catalogue import METHODS, default_method
from fuzzy_workbench.io.projects.contents import Tab
from fuzzy_workbench.io.projects.plain_data import from_plain, stored_types
from fuzzy_workbench.io.projects.stored_tables import StoredTable
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.model.bindings import BINDINGS, Bound, Values
from fuzzy_workbench.model.document import UnknownSetting
from fuzzy_workbench.model.state import LEGEND_PLACES, OBJECT_NAMING

KeyPath = tuple[str, ...]
Json = dict[str, Any]
# A mistyped value of these shapes stays in its text box, with a message.
_TYPED_AS_TEXT = (Shape.NAMES, Shape.NUMBERS, Shape.TEXT, Shape.WEIGHTS)


def set_aside(index: Json, tables: Sequence[Table]) -> list[tuple[UnknownSetting, ...]]:
    """Take out of `index` what cannot be used; returns that for each tab."""
    shared = [
        UnknownSetting(("..", key), index[key])
        for key in sorted(index.keys() - {"tabs", "front", "tables"})
    ]
    found = []
    for tab in from_plain(list, index.get("tabs")):
        own = [*shared, *_unknown_keys(Tab, from_plain(dict, tab), (), index["tables"])]
        own += _unusable_values(tab, tables)
        found.append(tuple(own))
    return found


def put_back(index: Json, unknown: Sequence[Sequence[Json]]) -> None:
    """Each goes back unless the user has since set that very thing, or removed its owner."""
    for tab, settings in zip(index["tabs"], unknown, strict=True):
        for setting in settings:
            *way, last = setting["path"]
            holder: Any = tab
            held = tab["state"]["held"].get(way[-1], ()) if way else ()
            for key in way:
                if isinstance(holder, list):
                    holder = next((item for item in holder if str(item.get("id")) == key), None)
                elif holder is not None:
                    holder = index if key == ".." else holder.setdefault(key, {})
                    holder = index["tables"][holder] if isinstance(holder, int) else holder
            if isinstance(holder, list):
                holder.append(setting["value"])
            elif holder is not None and (holder.get(last) == setting["stand_in"] or last in held):
                holder[last] = setting["value"]


def typed_values(method: str, values: Values) -> Values:
    """Values as JSON gave them, with the bound ones as their own types."""
    specs = METHODS[method].parameter_type.specs()
    return {name: _typed(specs[name], value) for name, value in values.items()}


def _typed(spec: Spec, value: Any) -> Any:
    binding = BINDINGS.get(spec.refers_to)
    if binding and isinstance(value, dict) and value.keys() == stored_types(binding).keys():
        return from_plain(binding, value)
    return value


def _unknown_keys(
    declared: Any, data: Any, path: KeyPath, tables: list[Json]
) -> Iterator[UnknownSetting]:
    outer, inner = get_origin(declared), get_args(declared)
    if declared is Table and isinstance(data, int) and 0 <= data < len(tables):
        declared, data = StoredTable, tables[data]
    if outer is UnionType:
        yield from _unknown_keys(inner[0], data, path, tables)
    elif outer is tuple and isinstance(data, list):
        for item in data:
            if isinstance(item, dict):
                yield from _unknown_keys(inner[0], item, (*path, str(item.get("id"))), tables)
    elif is_dataclass(declared) and isinstance(data, dict):
        types = stored_types(declared)
        for key, value in data.items():
            if key in types:
                yield from _unknown_keys(types[key], value, (*path, key), tables)
            else:
                yield UnknownSetting((*path, key), value)


def _unusable_values(tab: Json, tables: Sequence[Table]) -> Iterator[UnknownSetting]:
    state = from_plain(dict, tab.get("state"))
    table = from_plain(Table, state.get("table"), tables)
    name = from_plain(str, state.get("method"))
    if name not in METHODS or not METHODS[name].takes(table.kind):
        state["method"], tab["saved"] = default_method(table).name, None
        yield UnknownSetting(("state", "method"), name, state["method"])
    parameters = from_plain(dict, state.get("parameters", {}))
    for method in list(parameters):
        path = ("state", "parameters", method)
        if method not in METHODS:
            yield UnknownSetting(path, parameters.pop(method))
        else:
            yield from _refused(METHODS[method].parameter_type, parameters[method], path)
    if isinstance(saved := tab.get("saved"), dict):
        # The next save records the result afresh, so nothing here needs keeping.
        list(_refused(METHODS[state["method"]].parameter_type, saved.get("used"), (), strict=True))
    if isinstance(origin := state.get("origin"), dict):
        path = ("state", "origin", "options")
        yield from _refused(ReadOptions, origin.get("options", {}), path, strict=True)
    appearance = from_plain(dict, state.get("appearance", {}))
    for key, choices in (("legend", LEGEND_PLACES), ("object_names", OBJECT_NAMING)):
        if from_plain(str, appearance.get(key, usual := next(iter(choices)))) not in choices:
            yield UnknownSetting(("state", "appearance", key), appearance.pop(key), usual)
    for text in list(measures := from_plain(list, state.get("measures", []))):
        try:
            checked_text(text)
        except InputError:
            measures.remove(text)
            yield UnknownSetting(("state", "measures", "measure"), text)
    for pin in list(pins := from_plain(list, state.get("pins", []))):
        yield from _unusable_in_pin(pins, from_plain(dict, pin), tables)


def _unusable_in_pin(
    pins: list[Json], pin: Json, tables: Sequence[Table]
) -> Iterator[UnknownSetting]:
    """A pin without one of its settings would give another result, so it is set aside whole."""
    table, name = from_plain(Table, pin.get("table"), tables), from_plain(str, pin.get("method"))
    if name in METHODS and METHODS[name].takes(table.kind):
        declared = METHODS[name].parameter_type
        if isinstance(saved := pin.get("saved"), dict):
            list(_refused(declared, saved.get("used"), (), strict=True))
        if not any(_refused(declared, dict(from_plain(dict, pin.get("values"))), (), strict=True)):
            return
    pins.remove(pin)
    others = from_plain(Mapping[str, Table], pin.get("other_tables", {}), tables)
    yield UnknownSetting(
        ("state", "pins", str(pin.get("id"))), pin | {"table": table, "other_tables": others}
    )


def _refused(
    declared: type[Settings], values: Any, path: KeyPath, strict: bool = False
) -> Iterator[UnknownSetting]:
    """Take out the values that `declared` has no name or no use for."""
    specs = declared.specs()
    for name, value in list(from_plain(dict, values).items()):
        if name not in specs or not _is_usable(specs[name], value, strict):
            yield UnknownSetting((*path, name), values.pop(name))


def _is_usable(spec: Spec, value: Any, strict: bool) -> bool:
    if spec.shape is Shape.TABLE:
        return isinstance(value, str)
    if spec.shape in _TYPED_AS_TEXT and isinstance(value, str | list) and not strict:
        return True
    try:
        return isinstance(_typed(spec, value), Bound) or spec.coerce("", value) is not None
    except (ValueError, TypeError):
        return False
