"""Pinning a result, to compare later ones with it."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtWidgets import QMenu

from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.figures.views.pin_comparison import moved_objects
from fuzzy_workbench.model.bindings import resolved
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.state import Pin
from fuzzy_workbench.ui.commands.command import Command, CommandGroup, add_ticked
from fuzzy_workbench.ui.widgets.plain_text import caption, tooltip


class Pins(CommandGroup):
    def commands(self) -> list[Command]:
        comparing = self._is_comparing
        return [
            Command(
                "pin",
                "&Pin this result",
                self._toggle,
                lambda: comparing() or self.has_result(),
                "Ctrl+P",
                "Keep this result beside the next ones; press again to stop comparing",
                comparing,
            ),
            Command("pins", "&Compare with", None, self._has_pins, fill=self._fill),
            Command(
                "select-moved", "Select the objects that mo&ved", self._select_moved, self._has_both
            ),
            Command("restore-pin", "Go &back to the pinned settings", self._restore, comparing),
            Command("remove-pin", "Remove the pin", self._remove, comparing),
        ]

    def _has_both(self) -> bool:
        return self.has_result() and self.controller.pinned(self.analysed) is not None

    def _has_pins(self) -> bool:
        return self.has_document() and bool(self.analysed.state.pins)

    def _is_comparing(self) -> bool:
        return self.has_document() and self.analysed.compared_pin is not None

    def _toggle(self) -> None:
        if self._is_comparing():
            self._compare(None)
            return
        state, others = self.analysed.state, self.controller.other_tables(self.analysed)
        shown = state.table, state.method, state.bound_values, others
        pin = next(
            (p for p in state.pins if (p.table, p.method, p.values, p.other_tables) == shown), None
        )
        if pin is None:
            taken = {each.name for each in state.pins}
            name = next(name for number in count(1) if (name := f"Pin {number}") not in taken)
            saved = SavedResult.of(self.controller.request(self.analysed), self.result)
            pin = Pin(name, *shown, saved=saved)
            self.controller.change(
                self.analysed, "pin result", replace(state, pins=(*state.pins, pin))
            )
        self._compare(pin.id)

    def _compare(self, id: str | None) -> None:
        self.controller.set_view_state(
            self.analysed, replace(self.analysed.view_state, compared=id)
        )

    def _fill(self, menu: QMenu) -> None:
        for pin in self.analysed.state.pins:
            method = METHODS[pin.method]
            specs = method.parameter_type.specs()
            words = [
                f"{specs[k].label}: {text}"
                for k, v in resolved(pin.table, pin.values).items()
                if (text := specs[k].words(v))
            ]
            shown = pin is self.analysed.compared_pin
            text = caption(f"{pin.name}: {', '.join([method.title, *words])}", 90)
            compare = partial(self._compare, None if shown else pin.id)
            add_ticked(menu, text, compare, shown).setToolTip(tooltip("\n".join(words)))

    def _select_moved(self) -> None:
        if (pinned := self.controller.pinned(self.analysed)) is not None:
            moved = moved_objects(self.result, pinned.result)
            self.controller.select(self.analysed, self.result.prepared.rows[moved])

    def _restore(self) -> None:
        state, pin = self.analysed.state, self.analysed.compared_pin
        if pin is not None and METHODS[pin.method].takes(state.table.kind):
            restored = replace(state, method=pin.method)
            restored = restored.with_values(dict.fromkeys(restored.values) | dict(pin.values))
            held = self.controller.held_for_pin(self.analysed)
            restored = restored.with_values(held, held)
            self.controller.change(self.analysed, f"go back to {pin.name}", restored)

    def _remove(self) -> None:
        state, removed = self.analysed.state, self.analysed.compared_pin
        pins = tuple(pin for pin in state.pins if pin is not removed)
        self.controller.change(self.analysed, "remove pin", replace(state, pins=pins))
