"""The controls for a measure with its constants, and for the measures of a comparison."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from fuzzy_algorithms.core.parameters import Shape, Spec
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.formulas.formula import ORDER
from fuzzy_algorithms.measures.measure_texts import (
    by_name,
    constants_in,
    identity,
    measure_from,
    measure_of_any_kind,
    split_constants,
    split_name,
)
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.ui.widgets.controls import ChoiceControl, Control, NumberControl
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import tooltip


class ConstantSliders(QWidget):
    """`changed` carries the measure with a constant moved, and the drag that it is part of."""

    changed = Signal(object, object)

    def __init__(self, inline: bool = False) -> None:
        super().__init__()
        self.controls: dict[str, NumberControl] = {}
        self._measure: FormulaMeasure | None = None
        self._box = (hbox if inline else vbox)(on=self, margins=0)

    def show_measure(self, measure: FormulaMeasure | None, without: str = "") -> None:
        self._measure, values = measure, measure.constants if measure else {}
        values.pop(without, None)
        for name in self.controls.keys() - values.keys():
            self.controls[name].hide()
            self.controls.pop(name).deleteLater()
        for name, value in values.items():
            assert measure is not None
            low, high = span = measure.checked.constants[name].span
            typed = len(number_text(round(value, 6)).partition(".")[2])
            decimals = min(10, max(2, typed, 2 - math.floor(math.log10(high - low))))
            about = "A constant of the measure."
            spec = Spec(
                Shape.NUMBER, value, one_line(name, 12), about, slider=span, decimals=decimals
            )
            if name not in self.controls:
                control = self.controls[name] = NumberControl(spec, inline=True)
                control.slider.setMinimumWidth(70)
                control.changed.connect(partial(self._moved, name))
                self._box.addWidget(control)
            self.controls[name].show_value(spec, value, None)
        self.setVisible(bool(values))

    def _moved(self, name: str, value: float, gesture: object) -> None:
        if self._measure is not None:
            self.changed.emit(self._measure.with_constants(**{name: value}), gesture)


class MeasureControl(ChoiceControl):
    """cells: the kind and parts that it is for. order_elsewhere: the form has a slider for λ."""

    edit_wanted = Signal()

    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self.cells, self.order_elsewhere = (Kind.IFS, 2), False
        self.sliders = ConstantSliders(inline)
        self.edit = having(QToolButton(self), text="Formula…", objectName="link", visible=False)
        self.edit.setToolTip(tooltip("See this measure's formula, or write your own"))
        if not inline:
            self.box.insertLayout(0, hbox((self.name, 1), self.edit))
        self.box.addWidget(self.sliders)
        self.edit.clicked.connect(self.edit_wanted)
        self.sliders.changed.connect(self._moved)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        usual = used if spec.default and isinstance(used, str) else spec.default
        text, measure, choices = given or usual, None, dict(spec.choices)
        if text:
            with suppress(InputError):
                measure = measure_from(text, *self.cells)
            # A measure stays in its place in the list, whatever its constants.
            own = next((key for key in choices if identity(key) == identity(text)), None)
            if own is None:
                choices = {text: split_name(text)[0] or text} | choices
            else:
                choices = {text if key == own else key: title for key, title in choices.items()}
        super().show_value(replace(spec, choices=choices), text, used)
        if spec.default is None:
            self.combo.setItemText(0, "None: use the distance")
        is_elsewhere = self.order_elsewhere and measure is not None and measure.uses_order
        self.sliders.show_measure(measure, ORDER if is_elsewhere else "")
        self.edit.setVisible(not self.inline)

    def _moved(self, measure: FormulaMeasure, gesture: object) -> None:
        self.changed.emit(measure.text, gesture)


class MeasureListControl(Control):
    """A button that opens a list with a tick for each measure.

    The selected one has sliders. Moving one adds a variant, or changes the variant selected.
    """

    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self._titles: Mapping[str, str] = {}
        self._selected = ""
        self.list = having(QListWidget(), accessibleName=spec.label)
        self.list.setFixedSize(24 * self.fontMetrics().height(), 18 * self.fontMetrics().height())
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.menu = QMenu(self)
        holder = QWidgetAction(self.menu)
        holder.setDefaultWidget(self.list)
        self.menu.addAction(holder)
        self.sliders, self._constants = ConstantSliders(), QWidgetAction(self.menu)
        self.sliders.setContentsMargins(8, 4, 8, 4)
        self._constants.setDefaultWidget(self.sliders)
        self._constants.setVisible(False)
        self.menu.addAction(self._constants)
        self.menu.addAction("All", self._choose_all)
        self.menu.addAction("None", partial(self.changed.emit, (), None))
        self.menu.addAction("The usual ones", partial(self.changed.emit, None, None))
        self.button = having(QToolButton(), objectName="choice")
        self.button.setMenu(self.menu)
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._lay_out(self.button)
        self.menu.aboutToShow.connect(self.list.setFocus)
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._select)
        self.sliders.changed.connect(self._vary)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        chosen = {_entry(text): text for text in (spec.default if given is None else given)}
        offered = set(map(_entry, spec.choices))
        titles = {text: name for name, text in chosen.items() if name not in offered}
        titles |= spec.choices
        with QSignalBlocker(self.list):
            if list(titles.items()) != list(self._titles.items()):
                self._titles = titles
                self.list.clear()
                self.list.addItems([one_line(title, 60) for title in titles.values()])
                if self._selected in titles:
                    self.list.setCurrentRow(list(titles).index(self._selected))
            for item, text in zip(self._items(), titles, strict=True):
                ticked = _entry(text) in chosen
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.button.setText("The usual" if given is None else f"{len(chosen)} ticked")

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(row) for row in range(self.list.count())]

    def _choose_all(self) -> None:
        self.changed.emit(tuple(self._titles), None)

    def _chosen(self) -> list[str]:
        items = zip(self._titles, self._items(), strict=True)
        return [text for text, item in items if item.checkState() == Qt.CheckState.Checked]

    def _ticked(self) -> None:
        self.changed.emit(tuple(self._chosen()), None)

    def _select(self, row: int) -> None:
        self._selected, found = list(self._titles)[row], None
        name, constants = split_constants(self._selected)
        with suppress(InputError):
            found = measure_of_any_kind(by_name(self._titles).get(name, self._selected))
        if isinstance(found, FormulaMeasure) and constants:
            found = found.with_constants(**constants_in(constants))
        self.sliders.show_measure(found if isinstance(found, FormulaMeasure) else None)
        # A menu measures its items again only when one is shown or hidden.
        self._constants.setVisible(False)
        self._constants.setVisible(bool(self.sliders.controls))

    def _vary(self, measure: FormulaMeasure, gesture: object) -> None:
        chosen, before, self._selected = self._chosen(), self._selected, measure.short_text
        if split_constants(before)[1] and before in chosen:
            chosen[chosen.index(before)] = self._selected
        else:
            chosen.append(self._selected)
        self.sliders.show_measure(measure)
        self.changed.emit(tuple(dict.fromkeys(chosen)), gesture)


def _entry(text: str) -> str:
    """A named measure is one entry, however its formula has changed since it was ticked."""
    return split_name(text)[0] or text
