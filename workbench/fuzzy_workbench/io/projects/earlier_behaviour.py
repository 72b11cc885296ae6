"""The parameter values that give a result saved before those parameters existed."""

from collections.abc import Mapping
from dataclasses import replace

from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.saved_result import SavedResult

# Method -> parameter -> value. Each stands in wherever a saved result does not record it.
_BEFORE: Mapping[str, Values] = {}


def earlier_values(method: str) -> Values:
    return _BEFORE.get(method, {})


def completed_record(method: str, saved: SavedResult | None) -> SavedResult | None:
    return None if saved is None else replace(saved, used={**earlier_values(method), **saved.used})
