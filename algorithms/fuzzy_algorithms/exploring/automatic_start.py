"""A start of the user's own suits one table and one number of clusters, so some runs drop it."""

from collections.abc import Mapping
from typing import Any

from fuzzy_algorithms.core.parameters import Parameters

START_DROPPED = "Your own starting centres were set aside, so that every run chooses its start."


def own_start(parameters: Parameters) -> dict[str, None]:
    """The changes that drop the user's own start; empty if there is none."""
    return {name: None for name in ("start_rows", "start_centers") if getattr(parameters, name, ())}


def changed(parameters: Parameters, changes: Mapping[str, Any]) -> Parameters:
    """None puts a parameter back to its default."""
    values = {**parameters.as_dict(), **changes}
    return parameters.of({name: value for name, value in values.items() if value is not None})
