"""The form for the method of the document that is analysed."""

from typing import Any

from PySide6.QtCore import Signal

from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.measures.measure_texts import named_for, split_name
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.widgets.controls import Control
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.measure_controls import MeasureControl
from fuzzy_workbench.ui.widgets.mouse import Throttle
from fuzzy_workbench.ui.widgets.weights_control import WeightsControl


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
        if request is None or result is None or request.method.name != state.method:
            self.show_values(declared, state.values, None, self._choices(document))
        else:
            overrides = {**result.spec_overrides(), **self._choices(document)}
            self.show_values(declared, state.values, result.parameters, overrides)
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
