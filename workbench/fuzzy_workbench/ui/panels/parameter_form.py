"""The controls for the analysis on show: its method, its parameters and its table's q."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from fuzzy_algorithms.core.parameters import Shape, Spec
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.measures.measure_texts import named_for, split_name
from fuzzy_algorithms.methods.method_catalogue import METHODS, methods_for
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.widgets.controls import Control, NumberControl
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.measure_controls import MeasureControl
from fuzzy_workbench.ui.widgets.mouse import Throttle
from fuzzy_workbench.ui.widgets.plain_text import tooltip
from fuzzy_workbench.ui.widgets.weights_control import WeightsControl

_POWER = Spec(
    Shape.NUMBER,
    2.0,
    "Power q",
    "The degrees are compared as their q-th powers, which may sum to at most 1. Raising it admits "
    "more cells, and lets the large degrees decide.",
    (1, LARGEST_POWER),
    slider=(1, 10),
    decimals=1,
)


class MethodChoice(QComboBox):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._offered: list[str] = []
        self.setAccessibleName("Method")
        self.activated.connect(self._chosen)
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (document := self._controller.analysed) is None:
            return
        offered = [method.name for method in methods_for(document.state.table.kind)]
        if offered != self._offered:
            self._offered = offered
            self.clear()
            for index, name in enumerate(offered):
                self.addItem(METHODS[name].title)
                self.setItemData(index, tooltip(METHODS[name].summary), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(offered.index(document.state.method))

    def _chosen(self, index: int) -> None:
        if (document := self._controller.current) is not None:
            self._controller.set_method(document, self._offered[index])


class ParameterForm(SettingsForm):
    formula_wanted = Signal()

    def __init__(self, controller: Controller, inline: bool = False) -> None:
        super().__init__(inline)
        self._controller = controller
        self.changed.connect(self._apply)
        for signal in (controller.documents_changed, controller.state_changed):
            signal.connect(self.refresh)
        controller.outcome_changed.connect(Throttle(self, self.refresh).ask)

    def refresh(self) -> None:
        if (document := self._controller.analysed) is None:
            return
        state, outcome = document.state, self._controller.outcome(document)
        declared = METHODS[state.method].parameter_type
        request, result = outcome.request, outcome.result
        self._describe_cells()
        overrides, used = self._choices(document), None
        if request is not None and result is not None and request.method.name == state.method:
            used = result.parameters
            for name, own in result.spec_overrides().items():
                overrides[name] = {**own, **overrides.get(name, {})}
        self.show_values(declared, state.values, used, overrides)
        if isinstance(control := self.controls.get("weights"), WeightsControl):
            control.show_ranking(result if isinstance(result, Ranking) else None)

    def _built(self, control: Control) -> None:
        if isinstance(control, MeasureControl):
            control.edit_wanted.connect(self.formula_wanted)
            self._describe_cells()
        elif isinstance(control, WeightsControl):
            control.cost_changed.connect(self._set_cost)

    def _set_cost(self, name: str, is_cost: bool) -> None:
        if (document := self._controller.analysed) is not None:
            given = document.state.values.get("cost", ())
            others = [each for each in given if each != name] if isinstance(given, tuple) else []
            self._apply({"cost": (*others, name) if is_cost else tuple(others) or None}, None)

    def _describe_cells(self) -> None:
        control, document = self.controls.get("measure"), self._controller.analysed
        if isinstance(control, MeasureControl) and document is not None:
            state = document.state
            control.cells = state.table.kind, state.table.parts
            control.order_elsewhere = "order" in METHODS[state.method].parameter_type.specs()

    def _choices(self, document: Document) -> dict[str, dict[str, Any]]:
        """Of tables and measures, which depend on what is open."""
        controller, state = self._controller, document.state
        table, declared = state.table, METHODS[state.method].parameter_type
        overrides = {name: dict(own) for name, own in declared.overrides_for(table.kind).items()}
        for name, spec in declared.specs().items():
            if spec.shape is Shape.TABLE:
                # The chosen one stays in the list while it is being made to fit.
                chosen = controller.find(state.values.get(name, ""))
                others = [*controller.tables_that_fit(document), *filter(None, [chosen])]
                overrides[name] = {"choices": {other.id: other.state.name for other in others}}
            elif spec.shape is Shape.MEASURE:
                named = named_for(controller.named_measures, table.kind, table.parts)
                choices = {text: title for title, text in named.items()}
                choices |= {k: x.title for k, x in measures_for(table.kind, table.parts).items()}
                overrides.setdefault(name, {})["choices"] = choices
            elif name == "weighting" and spec.language:
                own = overrides.setdefault(name, {})
                named = named_for(controller.named_measures, table.kind, table.parts, True)
                if "=" in (typed := state.values.get(name, "")):
                    named[split_name(typed)[0] or typed] = typed
                own["hidden"] = own.get("hidden", False) and not named
                own["choices"] = {**own.get("choices", spec.choices)} | {
                    x: k for k, x in named.items()
                }
            if table.kind.is_matrix and name in ("measure", "weights", "scale", "blanks"):
                overrides.setdefault(name, {})["hidden"] = name not in state.values
        return overrides

    def _apply(self, changes: Values, gesture: object) -> None:
        if (document := self._controller.analysed) is not None:
            before = document.state
            self._controller.set_parameters(document, changes, gesture)
            if document.state is before:
                self.refresh()


class PowerControl(NumberControl):
    """The slider for q. It belongs to the table, so it holds for every method."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(_POWER, inline=False)
        self._controller = controller
        self.changed.connect(self._apply)
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)

    def _refresh(self) -> None:
        if (document := self._controller.analysed) is not None:
            kind = document.state.table.kind
            self.setVisible(kind.has_power)
            decimals = 1 if round(kind.power, 1) == kind.power else 3
            self.show_value(replace(_POWER, decimals=decimals), kind.power, None)

    def _apply(self, power: float, gesture: object) -> None:
        if (document := self._controller.analysed) is not None:
            table = document.state.table
            changed = replace(table, kind=table.kind.with_parameter(str(power)))
            self._controller.edit(document, "change q", changed, gesture)
