"""The slider for q. It belongs to the table, so it holds for every method."""

from dataclasses import replace

from fuzzy_algorithms.core.parameters import Shape, Spec
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.ui.widgets.controls import NumberControl

_SPEC = Spec(
    Shape.NUMBER,
    2.0,
    "Power q",
    "The degrees are compared as their q-th powers, which may sum to at most 1. Raising it admits "
    "more cells, and lets the large degrees decide.",
    (1, LARGEST_POWER),
    slider=(1, 10),
    decimals=1,
)


class PowerControl(NumberControl):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_SPEC, inline=False)
        self._controller = controller
        self.changed.connect(self._apply)
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)

    def _refresh(self) -> None:
        if (document := self._controller.analysed) is not None:
            kind = document.state.table.kind
            self.setVisible(kind.has_power)
            decimals = 1 if round(kind.power, 1) == kind.power else 3
            self.show_value(replace(_SPEC, decimals=decimals), kind.power, None)

    def _apply(self, power: float, gesture: object) -> None:
        if (document := self._controller.analysed) is not None:
            table = document.state.table
            changed = replace(table, kind=table.kind.with_parameter(str(power)))
            self._controller.edit(document, "change q", changed, gesture)
