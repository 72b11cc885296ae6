"""Undo and redo, as the changes that lead back to earlier states."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from fuzzy_workbench.model.spare_copy import copy_of
from fuzzy_workbench.model.state import State

# The oldest steps are forgotten once those kept hold this many bytes.
_BUDGET = 2**31
_SETTINGS_SIZE = 10_000  # a step that holds no table is not worth weighing
_ITEMS_TO_WEIGH = 32
_PATCHED = ("values", "columns", "typos", "repairs")


@dataclass(frozen=True)
class _Patch:
    """The few items in which an array, the typos or the columns differ from others."""

    places: Any
    items: Any

    @classmethod
    def between(cls, start: Any, target: Any) -> Any:
        """A patch, or `target` itself where that is not much larger."""
        if start is target:
            return target
        if isinstance(start, dict) and isinstance(target, dict):
            places = {key for key, _ in start.items() ^ target.items()}
            if len(places) <= len(target) // 16:
                return cls(places, {key: target[key] for key in places if key in target})
        elif isinstance(target, np.ndarray) and np.shape(start) == target.shape:
            # Numbers are compared as bits, so that a blank equals a blank.
            bits = np.int64 if start.dtype == float else start.dtype
            changed = np.flatnonzero(start.view(bits) != target.view(bits))
            if len(changed) <= start.size // 16:
                return cls(changed, target.flat[changed])
        elif isinstance(target, tuple) and len(start) == len(target):
            changed_columns = [at for at, column in enumerate(target) if column is not start[at]]
            columns = (
                replace(target[at], cells=cls.between(start[at].cells, target[at].cells))
                for at in changed_columns
            )
            return cls(changed_columns, tuple(columns))
        return target

    def applied_to(self, start: Any) -> Any:
        if isinstance(start, tuple):
            columns = list(start)
            for at, column in zip(self.places, self.items, strict=True):
                columns[at] = replace(column, cells=_patched(start[at].cells, column.cells))
            return tuple(columns)
        if isinstance(start, dict):
            typos = start.copy()
            for key in self.places:
                typos.pop(key, None)
            typos.update(self.items)
            return typos
        patched = copy_of(start)
        patched.flat[self.places] = self.items
        return patched


def _patched(start: Any, change: Any) -> Any:
    return change.applied_to(start) if isinstance(change, _Patch) else change


@dataclass(frozen=True)
class _Step:
    """What differs in a neighbouring state, and roughly how many bytes that holds on to."""

    label: str
    state_fields: dict[str, Any]
    table_fields: dict[str, Any]
    size: int

    @classmethod
    def between(cls, label: str, start: State, target: State) -> "_Step":
        state_fields = _differences(start, target)
        state_fields.pop("table", None)
        table_fields = _differences(start.table, target.table)
        if (start.link or target.link) and (table_fields or "link" in state_fields):
            # A table that follows its source changes between steps, so no patch would fit it.
            state_fields |= {"table": target.table, "link": target.link}
            table_fields = {}
        if "row_ids" not in table_fields:
            for name in table_fields.keys() & _PATCHED:
                table_fields[name] = _Patch.between(getattr(start.table, name), table_fields[name])
        if not (table_fields or state_fields.keys() & {"pins", "link"}):
            return cls(label, state_fields, table_fields, _SETTINGS_SIZE)
        # What the present state holds anyway costs nothing more.
        seen: set[int] = set()
        for held in (start.table, start.pins, start.link):
            _size_of(held, seen)
        size = _size_of(state_fields, seen) + _size_of(table_fields, seen)
        return cls(label, state_fields, table_fields, size)

    def take(self, start: State) -> State:
        changes = {
            name: _patched(getattr(start.table, name), new)
            for name, new in self.table_fields.items()
        }
        table = replace(start.table, **changes) if changes else start.table
        return replace(start, **{"table": table, **self.state_fields})


def _differences(start: Any, target: Any) -> dict[str, Any]:
    pairs = ((each.name, getattr(target, each.name)) for each in fields(target))
    return {name: value for name, value in pairs if value is not getattr(start, name)}


def _size_of(value: Any, seen: set[int]) -> int:
    """The bytes that `value` holds beyond those `seen`. A long collection goes by a sample."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    own, count = sys.getsizeof(value), 0
    items: Iterator[Any] = iter(())
    if isinstance(value, np.ndarray):
        own = value.nbytes
        if value.dtype == object:
            count, items = len(value), iter(value[:: 1 + len(value) // _ITEMS_TO_WEIGH])
    elif isinstance(value, dict):
        count, items = 2 * len(value), chain.from_iterable(value.items())
    elif isinstance(value, tuple | set | frozenset):
        count, items = len(value), iter(value)
    elif is_dataclass(value):
        count, items = len(fields(value)), (getattr(value, each.name) for each in fields(value))
    sizes = [_size_of(item, seen) for item in islice(items, 2 * _ITEMS_TO_WEIGH)]
    return own + count * sum(sizes) // max(1, len(sizes))


class History:
    """The present state and the steps before and after it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._back: list[_Step] = []
        self._forward: list[_Step] = []
        self._gesture: tuple[object, State] | None = None

    @property
    def undo_label(self) -> str | None:
        return self._back[-1].label if self._back else None

    @property
    def redo_label(self) -> str | None:
        return self._forward[-1].label if self._forward else None

    def record(self, label: str, state: State, gesture: object | None = None) -> None:
        """Move to `state`. Successive changes with the same `gesture` are one step."""
        before = self.state
        if self._gesture is not None and self._gesture[0] is gesture:
            before = self._gesture[1]
            self._back.pop()
        self._gesture = None if gesture is None else (gesture, before)
        self._back.append(_Step.between(label, state, before))
        self._forward.clear()
        self._forget_oldest()
        self.state = state

    def amend(self, state: State) -> None:
        """Take `state` as the present, with no step to undo. Only a linked table may differ."""
        self.state, self._gesture = state, None

    def undo(self) -> None:
        self._travel(self._back, self._forward)

    def redo(self) -> None:
        self._travel(self._forward, self._back)

    def _travel(self, ahead: list[_Step], behind: list[_Step]) -> None:
        if ahead:
            step, start = ahead.pop(), self.state
            self.state, self._gesture = step.take(start), None
            behind.append(_Step.between(step.label, self.state, start))

    def _forget_oldest(self) -> None:
        held = sum(step.size for step in self._back)
        while held > _BUDGET and len(self._back) > 1:
            held -= self._back.pop(0).size
