"""Pinning a result, to compare later ones with it."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtWidgets import QMenu

from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.figures.views.pin_comparison import moved_objects
from fuzzy_workbench.model.state import Pin
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.widgets.plain_text import caption, tooltip


class Pins(CommandGroup):
    def commands(self) -> list[Command]:
        about = "Keep this result beside the next ones; press again to stop comparing"
        comparing = self._is_comparing
        return [
            Command(
                "pin",
                "&Pin this result",
                "Analysis",
                10,
                self._toggle,
                "Ctrl+P",
                "pin-outline",
                about,
                lambda: comparing() or self.has_result(),
                comparing,
                toolbar=(30, "Pin"),
            ),
            Command(
                "pins", "&Compare with", "Analysis", 10, enabled=self._has_pins, fill=self._fill
            ),
            Command(
                "select-moved",
                "Select the objects that mo&ved",
                "Analysis",
                10,
                self._select_moved,
                enabled=lambda: (
                    self.has_result() and self.controller.pinned(self.document) is not None
                ),
            ),
            Command(
                "restore-pin",
                "Go &back to the pinned settings",
                "Analysis",
                10,
                self._restore,
                enabled=comparing,
            ),
            Command(
                "remove-pin", "Remove the pin", "Analysis", 10, self._remove, enabled=comparing
            ),
        ]

    def _has_pins(self) -> bool:
        return self.has_document() and bool(self.document.state.pins)

    def _is_comparing(self) -> bool:
        return self.has_document() and self.document.compared_pin is not None

    def _toggle(self) -> None:
        if self._is_comparing():
            self._compare(None)
            return
        state = self.document.state
        taken = {pin.name for pin in state.pins}
        name = next(name for number in count(1) if (name := f"Pin {number}") not in taken)
        pin = Pin(
            name,
            state.table,
            state.method,
            state.values,
            self.controller.other_tables(self.document),
        )
        pins = [replace(each, name=name) for each in state.pins]
        if pin not in pins:
            self.controller.change(
                self.document, "pin result", replace(state, pins=(*state.pins, pin))
            )
        self._compare([*pins, pin].index(pin))

    def _compare(self, index: int | None) -> None:
        self.controller.set_viewing(self.document, replace(self.document.viewing, compared=index))

    def _fill(self, menu: QMenu) -> None:
        for index, pin in enumerate(self.document.state.pins):
            method = METHODS[pin.method]
            specs = method.parameter_type.specs()
            words = [
                f"{specs[k].label}: {text}"
                for k, v in pin.values.items()
                if (text := specs[k].words(v))
            ]
            shown = pin is self.document.compared_pin
            text = caption(f"{pin.name}: {', '.join([method.title, *words])}", 90)
            action = menu.addAction(text, partial(self._compare, None if shown else index))
            action.setToolTip(tooltip("\n".join(words)))
            action.setCheckable(True)
            action.setChecked(shown)

    def _select_moved(self) -> None:
        if (pinned := self.controller.pinned(self.document)) is not None:
            moved = moved_objects(self.result, pinned.result)
            self.controller.select(self.document, self.result.prepared.rows[moved])

    def _restore(self) -> None:
        state, pin = self.document.state, self.document.compared_pin
        if pin is not None and state.table.kind in METHODS[pin.method].kinds:
            restored = replace(
                state, method=pin.method, parameters={**state.parameters, pin.method: pin.values}
            )
            self.controller.change(self.document, f"go back to {pin.name}", restored)

    def _remove(self) -> None:
        state, removed = self.document.state, self.document.compared_pin
        self._compare(None)
        pins = tuple(pin for pin in state.pins if pin is not removed)
        self.controller.change(self.document, "remove pin", replace(state, pins=pins))
