"""The form for the method of the document in front."""

from typing import Any

from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.widgets.form import SettingsForm


class ParameterForm(SettingsForm):
    def __init__(self, controller: Controller, inline: bool = False) -> None:
        super().__init__(inline)
        self._controller = controller
        self.changed.connect(self._apply)
        for signal in (
            controller.documents_changed,
            controller.state_changed,
            controller.outcome_changed,
        ):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if (document := self._controller.current) is None:
            return
        state, outcome = document.state, self._controller.outcome(document)
        declared = METHODS[state.method].parameter_type
        request, result = outcome.request, outcome.result
        if request is None or result is None or request.method.name != state.method:
            self.show_values(declared, state.values, None, self._other_tables(document))
        else:
            overrides = {**result.spec_overrides(), **self._other_tables(document)}
            self.show_values(declared, state.values, result.parameters, overrides)

    def _other_tables(self, document: Document) -> dict[str, dict[str, Any]]:
        choices = {
            other.id: other.state.name
            for other in self._controller.documents
            if other.state.table.kind == document.state.table.kind
        }
        specs = METHODS[document.state.method].parameter_type.specs()
        return {
            name: {"choices": choices} for name, spec in specs.items() if spec.shape is Shape.TABLE
        }

    def _apply(self, changes: Values, gesture: object) -> None:
        if (document := self._controller.current) is not None:
            before = document.state
            self._controller.set_parameters(document, changes, gesture)
            if document.state is before:
                self.refresh()
