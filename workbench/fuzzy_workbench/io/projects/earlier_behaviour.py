"""The parameter values that give a result saved before those parameters existed."""

from collections.abc import Mapping
from dataclasses import replace

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.formulas.formula import ANOTHER_KINDS_PART, degrees_of
from fuzzy_algorithms.measures.formulas.syntax import on_a_keyboard, parse
from fuzzy_algorithms.measures.measure_texts import is_formula, split_name
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.saved_result import SavedResult

_MEASURED = {"blanks": "bad", "safeguards": False}
_SEARCH = {"search": "0.2", "words": False, "logs": "none"}
_PLAIN = _MEASURED | _SEARCH | {"outlier_typicality": 0.0}
# Method -> parameter -> the value to use if a saved result does not record one.
_BEFORE: Mapping[str, Values] = {
    "alpha-beta": {"smallest_cluster": 1, "ties": "table"},
    "fcm": _PLAIN | {"hesitation": "ignored"},
    "mpfcm": _PLAIN,
    "ifcm": _PLAIN,
    "ipfcm": _MEASURED | _SEARCH,
    "ripfcm": _MEASURED | _SEARCH,
    "gath-geva": _SEARCH,
    "rough": _MEASURED
    | {"order": "table", "rules": "exact", "unit_free": False, "label_use": "clusters"},
    "recognize": {"prototypes": "rows"},
    "hierarchical": _MEASURED | {"smallest_cluster": 1, "ties": "table"},
}


def earlier_values(method: str) -> Values:
    return _BEFORE.get(method, {})


def with_stray_parts_set(values: Values, table: Table) -> Values:
    """A part of another kind of cell, such as pi1 on a picture table, was once a constant of 1."""
    if not is_formula(text := values.get("measure")):
        return values
    lines = parse(split_name(text)[1])
    known = {*degrees_of(table.kind, table.parts), *(line.name for line in lines)}
    unknown = {use.text for line in lines for use in line.value.names()} - known
    stray = sorted(filter(ANOTHER_KINDS_PART.fullmatch, unknown))
    return {**values, "measure": "\n".join([text, *(f"{on_a_keyboard(x)} = 1" for x in stray)])}


def completed_record(method: str, saved: SavedResult | None) -> SavedResult | None:
    return None if saved is None else replace(saved, used={**earlier_values(method), **saved.used})
