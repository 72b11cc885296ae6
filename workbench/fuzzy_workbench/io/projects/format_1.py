"""Migrates a project of format 1, which version 0.1.0 wrote.

It held only the settings that were changed, and tied names and weights to positions. So each
result is computed once as 0.1.0 did, to record the values used and each named cluster's members.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.preparation import prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import own_start
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.earlier_behaviour import earlier_values
from fuzzy_workbench.io.projects.plain_data import from_plain, require
from fuzzy_workbench.model.bindings import Values, attribute_key, bound
from fuzzy_workbench.model.colors import (
    GREY,
    MEMBERS_FOR_A_NAME,
    SLOTS,
    Members,
    NamedCluster,
    color_clusters,
)
from fuzzy_workbench.model.lineage import with_ids_of
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.saved_result import SavedResult, saved_run
from fuzzy_workbench.model.state import Pin

# The defaults that have changed since.
_DEFAULTS: Mapping[str, Values] = {
    "fcm": {"init": "kmeans++"},
    "ifcm": {"init": "kmeans++"},
    "ipfcm": {"init": "robust"},
    "ripfcm": {"init": "robust"},
    "rough": {"similarity": 0.5},
}


class BySlot(NamedTuple):
    """A tab's cluster names and colours by colour slot, and each cluster's slot."""

    slots: tuple[int, ...]
    names: Mapping[int, str]
    colors: Mapping[int, str]


def take_slots(index: dict[str, Any]) -> list[BySlot]:
    """Take out of the index what went by colour slot, and give the pins their ids."""
    found = []
    for tab in from_plain(list, index.get("tabs")):
        state, viewing = (
            from_plain(dict, from_plain(dict, tab).get(key, {})) for key in ("state", "viewing")
        )
        appearance = from_plain(dict, state.get("appearance", {}))
        for number, pin in enumerate(from_plain(list, state.get("pins", []))):
            from_plain(dict, pin)["id"] = str(number)
        if viewing.get("compared") is not None:
            viewing["compared"] = str(from_plain(int, viewing["compared"]))
        slots = from_plain(tuple[int, ...], viewing.pop("slots", []))
        names, colors = (
            from_plain(Mapping[int, str], appearance.pop(key, {}))
            for key in ("cluster_names", "cluster_colors")
        )
        require({*slots, *colors} <= set(range(GREY, SLOTS)), "a colour slot does not exist")
        require(
            all(re.fullmatch(r"#?\w+", each) for each in colors.values()), "a colour is unknown"
        )
        found.append(BySlot(slots, names, colors))
    return found


def upgraded(project: Project, by_slot: Sequence[BySlot], monitor: Monitor) -> Project:
    tabs = []
    for tab, styles in zip(project.tabs, by_slot, strict=True):
        pins = tuple(_pin(pin, tab.state.table, monitor) for pin in tab.state.pins)
        tab = _with_attribute_keys(
            replace(tab, state=replace(tab.state.with_table(tab.state.table), pins=pins))
        )
        saved, result = None, None
        if (request := project.request(tab)) is not None:
            saved, result = _as_first_released(request, tab.state.values, monitor)
        tabs.append(_with_members(replace(tab, saved=saved), result, styles))
    return replace(project, tabs=tuple(tabs))


def _as_first_released(
    request: Request, given: Values, monitor: Monitor
) -> tuple[SavedResult, Result | None]:
    """The result as 0.1.0 gave it, with its defaults and its automatic number of clusters."""
    name = request.method.name
    then = {**earlier_values(name), **_DEFAULTS.get(name, {})}
    request = request.with_values({key: then[key] for key in then.keys() - given})
    counts: Sequence[int | None] = [None]
    if request.method.result is Partition and not (
        "clusters" in given or own_start(request.parameters)
    ):
        counts = range(_first_count(request), 1, -1)  # never more than the distinct objects
    for count in counts:
        saved, result = saved_run(
            request.with_values({"clusters": count} if count else {}), monitor
        )
        if result is not None:
            break
    return replace(saved, program="0.1.0"), result


def _first_count(request: Request) -> int:
    with suppress(InputError):
        names, classes = prepare(request.table, request.parameters.preparation()).table.classes
        if 2 <= len(names) <= min(50, int((classes >= 0).sum()) - 1):
            return len(names)
    return 3


def _pin(pin: Pin, now: Table, monitor: Monitor) -> Pin:
    table = pin.table if pin.table is now else with_ids_of(now, pin.table)
    pin = replace(pin, table=table, values=bound(pin.method, table, pin.values))
    return replace(pin, saved=_as_first_released(pin.request, pin.values, monitor)[0])


def _with_members(tab: Tab, result: Result | None, styles: BySlot) -> Tab:
    members = {}
    if isinstance(result, Clustering):
        fits = len(styles.slots) == result.cluster_count
        for cluster, slot in enumerate(
            styles.slots if fits else color_clusters(result).slots.tolist()
        ):
            if slot != GREY and result.sizes[cluster]:
                members[slot] = Members.of(result, cluster, MEMBERS_FOR_A_NAME)
    # A name whose cluster was not on show has no members to go by, but stays in the file.
    named = tuple(
        NamedCluster(
            str(slot),
            members.get(slot, Members((), 0, 0)),
            slot % SLOTS,
            styles.names.get(slot, ""),
            styles.colors.get(slot, ""),
        )
        for slot in sorted({*styles.names, *styles.colors})
    )
    appearance = replace(tab.state.appearance, clusters=named)
    return replace(
        tab,
        state=replace(tab.state, appearance=appearance),
        viewing=replace(tab.viewing, colors=members),
    )


def _with_attribute_keys(tab: Tab) -> Tab:
    """View options named their attributes, and an axis title stayed whatever its axis showed."""
    table, keys = tab.state.table, {}
    for column, name in enumerate(table.attributes):
        keys[name] = attribute_key(table, column)
        keys |= {
            f"{name}: {part}": attribute_key(table, column, at)
            for at, part in enumerate(table.part_names)
        }
    options = {view: dict(values) for view, values in tab.viewing.options.items()}
    texts = {view: dict(own) for view, own in tab.state.appearance.texts.items()}
    for view, values in options.items():
        for option in values.keys() & {"x", "y", "attribute"}:
            values[option] = keys.get(str(values[option]), values[option])
            if option in texts.get(view, {}):
                texts[view][f"{option}={values[option]}"] = texts[view].pop(option)
    state = replace(tab.state, appearance=replace(tab.state.appearance, texts=texts))
    return replace(tab, state=state, viewing=replace(tab.viewing, options=options))
