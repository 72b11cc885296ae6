"""A form made from the declarations of a `Settings` class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLayout, QToolButton, QWidget
from superqt import QFlowLayout

from fuzzy_algorithms.core.parameters import Settings, Shape, Spec, SpecOverrides
from fuzzy_resources import ROOT
from fuzzy_workbench.ui.widgets.controls import (
    ChoiceControl,
    Control,
    FlagControl,
    NumberControl,
    ResetControl,
    TextControl,
)
from fuzzy_workbench.ui.widgets.layouts import having, vbox
from fuzzy_workbench.ui.widgets.measure_controls import MeasureControl, MeasureListControl
from fuzzy_workbench.ui.widgets.plain_text import label
from fuzzy_workbench.ui.widgets.weights_control import WeightsControl

_CONTROLS: dict[Shape, type[Control]] = {
    Shape.NUMBER: NumberControl,
    Shape.INTEGER: NumberControl,
    Shape.CHOICE: ChoiceControl,
    Shape.TABLE: ChoiceControl,
    Shape.FLAG: FlagControl,
    Shape.MEASURE: MeasureControl,
    Shape.MEASURES: MeasureListControl,
    Shape.WEIGHTS: WeightsControl,
}


def control_for(spec: Spec, inline: bool) -> Control:
    return _CONTROLS.get(spec.shape, ChoiceControl if spec.choices else TextControl)(spec, inline)


def disclosure(text: str, folded: QWidget, parent: QWidget) -> QToolButton:
    """A button with an arrow, which shows and hides `folded`."""
    button = having(QToolButton(parent), text=text, checkable=True, objectName="disclosure")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    arrows = QIcon(str(ROOT / "icons" / "right.svg"))
    arrows.addFile(str(ROOT / "icons" / "down.svg"), state=QIcon.State.On)
    button.setIcon(arrows)
    button.setIconSize(QSize(12, 12))
    button.toggled.connect(folded.setVisible)
    return button


class SettingsForm(QWidget):
    """It keeps no values: its owner hears `changed` and calls `show_values`.

    `changed` carries {name: value, or None for the default} and the drag it is part of, if any.
    inline: controls flow in rows, with none set aside as advanced.
    """

    changed = Signal(object, object)

    def __init__(self, inline: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.controls: dict[str, Control] = {}
        self._inline = inline
        self._touched: QObject | None = None  # it may show a value that its owner turned down
        self.leading: Sequence[QWidget] = ()  # the owner's own, which an inline form puts first
        self._flowing: list[QWidget] = []
        self._declared: type[Settings] | None = None
        self._advanced = QWidget(self, visible=False)
        self.more = disclosure("Advanced", self._advanced, self)
        # While Advanced is folded, it lists what has been set there.
        self.set_values = having(label(role="muted", wrap=True), visible=False)
        self._plain_rows: QLayout
        self._advanced_rows: QLayout
        if inline:
            self._plain_rows = self._advanced_rows = flow = QFlowLayout(self)
            flow.setHorizontalSpacing(14)
            flow.setVerticalSpacing(4)
        else:
            self._plain_rows = vbox(spacing=8)
            self._advanced_rows = vbox(on=self._advanced, margins=0, spacing=8)
            parts = self._plain_rows, self.more, self.set_values, self._advanced
            vbox(*parts, on=self, margins=0, spacing=8)
            self.more.toggled.connect(self._show_set_values)
        self._plain_rows.setContentsMargins(0, 0, 0, 0)

    def show_values(
        self,
        declared: type[Settings],
        given: Mapping[str, Any],
        used: Settings | None = None,
        overrides: SpecOverrides | None = None,
    ) -> None:
        """`given` is what the user set; `used` has the values in force, automatic ones included."""
        specs = {
            name: replace(spec, **overrides[name]) if overrides and name in overrides else spec
            for name, spec in declared.specs().items()
        }
        if declared is not self._declared:
            self._declared = declared
            self._build(declared, specs)
        decided = {spec.decides for name, spec in specs.items() if name in given}
        for name, spec in specs.items():
            control, in_force = self.controls[name], getattr(used, name, None)
            applies = used is None or spec.applies is None or spec.applies(used)
            # A value that the user set stays in reach, even while it has no effect.
            if isinstance(control, ResetControl):
                wanted = name in given and spec.shape is Shape.NUMBERS
            else:
                wanted = not spec.hidden and (applies or name in given)
            own = given.get(name, (in_force or spec.default) if name in decided else None)
            shown = spec, own, in_force
            if wanted and (shown != control.shown or control is self._touched):
                control.shown = shown
                control.show_value(*shown)
            control.setVisible(wanted)
        if self._inline:
            self._flow_visible_controls()
        else:
            # A ranking's costs show beside its sliders.
            listed = (name for name, spec in specs.items() if spec.advanced and name != "cost")
            advanced = [(specs[name], given.get(name)) for name in listed]
            said = [
                f"{spec.label}: {words}"
                for spec, value in advanced
                if not spec.hidden and value != spec.default and (words := spec.words(value))
            ]
            self.set_values.setText("\n".join(said))
            self._show_set_values()

    def _show_set_values(self) -> None:
        self.set_values.setVisible(bool(self.set_values.text()) and not self.more.isChecked())

    def _flow_visible_controls(self) -> None:
        """The flow layout leaves a gap for each hidden widget, so it is given none."""
        every = [*self.leading, *self.controls.values()]
        visible = [control for control in every if not control.isHidden()]
        if visible != self._flowing:
            for control in every:
                self._plain_rows.removeWidget(control)
            for control in visible:
                self._plain_rows.addWidget(control)
            self._flowing = visible

    def _build(self, declared: type[Settings], specs: Mapping[str, Any]) -> None:
        for control in self.controls.values():
            self._plain_rows.removeWidget(control)
            control.hide()
            control.deleteLater()
        self.controls = {}
        # What every method inherits goes last.
        for name in sorted(
            specs,
            key=lambda name: name in ("assign", "invalid", "blanks", "safeguards", "as_published"),
        ):
            make = ResetControl if declared.specs()[name].hidden else control_for
            # Whether there is an Auto goes by the declaration, not by one result's default.
            spec = replace(specs[name], default=declared.specs()[name].default)
            control = self.controls[name] = make(spec, self._inline)
            control.setObjectName(name)
            control.changed.connect(self._control_changed)
            self._built(control)
            for stop in [] if self._inline else control.tab_stops():
                stop.installEventFilter(self)
            (self._advanced_rows if specs[name].advanced else self._plain_rows).addWidget(control)
        self._order_tab_stops()
        self.more.setVisible(not self._inline and any(spec.advanced for spec in specs.values()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the form, and never changes a control that passes under the pointer."""
        if is_wheel := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return is_wheel

    def _built(self, control: Control) -> None:
        """For a form that has more to tell a new control."""

    def _order_tab_stops(self) -> None:
        """New widgets join the end of the window's tab order; these belong where they are seen."""
        plain, advanced = (
            [
                stop
                for each in self.controls.values()
                if each.spec.advanced == wanted
                for stop in each.tab_stops()
            ]
            for wanted in (False, True)
        )
        before: QWidget = self.more
        while (before := before.previousInFocusChain() or self.more) is not self.more:
            if before.focusPolicy() != Qt.FocusPolicy.NoFocus:
                break
        for earlier, later in pairwise([before, *plain, self.more, *advanced]):
            QWidget.setTabOrder(earlier, later)

    def _control_changed(self, value: Any, gesture: object) -> None:
        self._touched = self.sender()
        self.changed.emit({self.sender().objectName(): value}, gesture)
