"""One open table: its state and history, what is selected, and how it is being looked at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_workbench.model.history import History
from fuzzy_workbench.model.state import Pin, State, Values

NOTHING: Ints = np.empty(0, np.int64)


@dataclass(frozen=True)
class Viewing:
    """How a document is looked at. It is saved with the project, but is no step to undo.

    shown: the view in each plot pane; "" for the first that suits the result.
    options: view name -> the options that the user set.
    compared: the index of the pin shown beside the result.
    slots: each cluster's colour slot when the result was last shown.
    """

    shown: tuple[str, ...] = ("",)
    options: Mapping[str, Values] = field(default_factory=dict)
    compared: int | None = None
    slots: tuple[int, ...] = ()


class Document:
    """Change it only through the controller, which tells the window."""

    def __init__(self, state: State, viewing: Viewing | None = None, id: str = "") -> None:
        self.id = id or uuid4().hex[:12]
        self.history = History(state)
        self.viewing = viewing or Viewing()
        self.baseline: State | None = None  # the state that can be had again without saving
        self.selection = NOTHING  # rows of `state.table`, ascending

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def compared_pin(self) -> Pin | None:
        """None also once the pinning has been undone."""
        index, pins = self.viewing.compared, self.state.pins
        return pins[index] if index is not None and index < len(pins) else None
