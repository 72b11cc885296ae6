"""One open table: its state and history, what is selected, and how it is being looked at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.colors import Members
from fuzzy_workbench.model.history import History
from fuzzy_workbench.model.lineage import new_key
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.state import Pin, State

NOTHING: Ints = np.empty(0, np.int64)


@dataclass(frozen=True)
class ViewState:
    """How a document is looked at. It is saved with the project, but is no step to undo.

    shown: the view in each plot pane; "" for the first that suits the result.
    options: view name -> the options that the user set.
    compared: the id of the pin shown beside the result.
    colors: who had each colour slot last. That follows from the results, so it is no change.
    """

    shown: tuple[str, ...] = ("",)
    options: Mapping[str, Values] = field(default_factory=dict)
    compared: str | None = None
    colors: Mapping[int, Members] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class UnknownSetting:
    """Something in a project file that this version cannot use, and writes back as it was.

    path: its keys in the file. stand_in: what took its place, if anything had to.
    """

    path: tuple[str, ...]
    value: Any
    stand_in: Any = None

    @property
    def name(self) -> str:
        *way, last = self.path
        if way[-1:] == ["pins"]:
            return f"the pin “{one_line(str(self.value.get('name')))}”"
        value = "" if isinstance(self.value, dict | list) else f" = {self.value}"
        return f"“{one_line(last + value, 60)}”"


class Document:
    """Change it only through the controller, which tells the window."""

    def __init__(self, state: State, view_state: ViewState | None = None, id: str = "") -> None:
        self.id = id or new_key()
        self.history = History(state)
        self.view_state = view_state or ViewState()
        self.baseline: State | None = None  # the state that can be had again without saving
        self.selection = NOTHING  # rows of `state.table`, ascending
        self.saved: tuple[Request, SavedResult] | None = None  # as in the project it came from
        self.seen: set[str] = set()  # the views that were looked at, for a report
        self.choices: dict[str, Any] = {}  # what its plots chose by themselves, such as their axes
        # Of its file as it was read; None until that is worked out, and "" if a project lacks it.
        self.origin_digest: str | None = None
        self.unknown: tuple[UnknownSetting, ...] = ()

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def compared_pin(self) -> Pin | None:
        """None also while that pin is removed."""
        return next((pin for pin in self.state.pins if pin.id == self.view_state.compared), None)

    def saved_result(self, request: Request) -> SavedResult | None:
        return self.saved[1] if self.saved is not None and self.saved[0] == request else None
