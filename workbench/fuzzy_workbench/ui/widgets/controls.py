"""One input control for each shape of parameter."""

import math
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QToolButton,
    QWidget,
)

from fuzzy_algorithms.core.parameters import Shape, Spec
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.number_box import NumberBox
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

_SLIDER_STEPS = 1000


class Control(QWidget):
    """`changed` carries the new value (None for the default) and the drag it is part of, if any."""

    changed = Signal(object, object)

    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__()
        self.spec, self.inline = spec, inline
        self.shown: tuple[Any, ...] = ()
        self.name = label(spec.label, "muted" if inline else "")
        self.box = (hbox if inline else vbox)(on=self, margins=0, spacing=6 if inline else 3)
        self.setToolTip(tooltip(spec.help))

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        """`given` is what the user set, or None; `used` is what is in force, if that is known."""
        raise NotImplementedError

    def tab_stops(self) -> list[QWidget]:
        children = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [child for child in children if child.focusPolicy() & Qt.FocusPolicy.TabFocus]

    def _lay_out(self, editor: QWidget) -> None:
        editor.setAccessibleName(self.spec.label)
        self.box.addWidget(self.name)
        self.box.addWidget(editor)


class NumberControl(Control):
    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self._drag: object | None = None
        self._span = (0.0, 1.0)
        self.spin = having(NumberBox(), accessibleName=spec.label)
        self.spin.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.spin.setFixedWidth(6 * self.fontMetrics().horizontalAdvance("0") + 34)
        self.slider = having(QSlider(Qt.Orientation.Horizontal), accessibleName=spec.label)
        self.slider.setMinimumWidth(130 if inline else 0)
        self.auto = having(QToolButton(), text="Auto", checkable=True, objectName="auto")
        self.auto.setToolTip(tooltip(f"Leave this value to the program.\n{spec.help}"))
        self.box.addLayout(line := hbox((self.name, 0 if inline else 1)))
        (line if inline else self.box).addWidget(self.slider)
        line.addWidget(self.auto)
        line.addWidget(self.spin)
        self.auto.setVisible(spec.default is None)
        self.spin.valueChanged.connect(self._typed)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.sliderReleased.connect(self._end_drag)
        self.auto.clicked.connect(self._auto_clicked)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        self.spec = spec
        value = next((each for each in (given, used, spec.default) if each is not None), None)
        self.auto.setChecked(given is None)
        low, high = spec.slider or spec.bounds
        has_slider = math.isfinite(high - low) and high > low and (spec.slider or high - low <= 100)
        self.slider.setVisible(bool(has_slider))
        with QSignalBlocker(self.spin), QSignalBlocker(self.slider):
            if self.spin.decimals() != self._decimals:
                self.spin.setDecimals(self._decimals)
            if (self.spin.minimum(), self.spin.maximum()) != (limits := _finite(spec.bounds)):
                self.spin.setRange(*limits)
            if value is None:
                self.spin.clear()
            elif round(value, self._decimals) != self.spin.value() or not self.spin.text():
                self.spin.setValue(value)
            # The slider's scale must not shift under the hand.
            if has_slider and not self.slider.isSliderDown():
                self._show_on_slider(low, high)

    def tab_stops(self) -> list[QWidget]:
        return [self.slider, self.spin, self.auto]

    @property
    def _decimals(self) -> int:
        return 0 if self.spec.shape is Shape.INTEGER else self.spec.decimals

    def _show_on_slider(self, low: float, high: float) -> None:
        steps = max(1, min(_SLIDER_STEPS, round((high - low) * 10**self._decimals)))
        self._span = low, high
        self.spin.setSingleStep(
            max(10.0**-self._decimals, 10 ** round(math.log10((high - low) / 100)))
        )
        self.slider.setRange(0, steps)
        self.slider.setSingleStep(max(1, steps // 100))
        self.slider.setPageStep(max(1, steps // 10))
        share = (self.spin.value() - low) / (high - low)
        self.slider.setValue(round(min(max(share, 0), 1) * steps))

    def _typed(self, value: float) -> None:
        self.changed.emit(value if self._decimals else int(value), self._drag)

    def _slid(self, position: int) -> None:
        low, high = self._span
        # A click in the groove moves the handle before Qt says that it is pressed.
        if self._drag is None and is_dragging():
            self._begin_drag()
        self.spin.setValue(low + (high - low) * position / self.slider.maximum())

    def _begin_drag(self) -> None:
        self._drag = self._drag or object()

    def _end_drag(self) -> None:
        self._drag = None

    def _auto_clicked(self, automatic: bool) -> None:
        if automatic:
            self.changed.emit(None, None)
        else:
            self._typed(self.spin.value())


def _finite(bounds: tuple[float, float]) -> tuple[float, float]:
    return max(bounds[0], -1e15), min(bounds[1], 1e15)


class ChoiceControl(Control):
    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self._items: list[tuple[Any, str]] = []
        self.combo = QComboBox(maxVisibleItems=24)
        if inline:
            self.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            self.combo.setMaximumWidth(14 * self.fontMetrics().height())
        else:
            self.combo.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        self._lay_out(self.combo)
        self.combo.activated.connect(self._chosen)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        items: list[tuple[Any, str]] = [
            (key, one_line(name, 60)) for key, name in spec.choices.items()
        ]
        if spec.shape is Shape.TABLE:
            unset = "Choose an open table…" if items else "Open a table with the same columns"
            items.insert(0, (None, "None" if items and spec.advanced else unset))
        elif spec.default is None:
            chosen = spec.choices.get(used) if given is None else None
            items.insert(0, (None, f"Auto: {chosen}" if chosen else "Auto"))
        elif given not in spec.choices:
            given = used if used in spec.choices else spec.default
        if items != self._items:
            self._items = items
            self.combo.clear()
            self.combo.addItems([name for _, name in items])
            view = self.combo.view()
            view.setMinimumWidth(view.sizeHintForColumn(0) + 24)
        keys = [key for key, _ in items]
        self.combo.setCurrentIndex(keys.index(given) if given in keys else 0)

    def _chosen(self, index: int) -> None:
        self.changed.emit(self._items[index][0], None)


class FlagControl(Control):
    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self.check = QCheckBox(spec.label)
        self.box.addWidget(self.check)
        self.check.clicked.connect(self._clicked)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        unset = bool(used) if spec.default is None else spec.default
        self.check.setChecked(unset if given is None else given)

    def _clicked(self, checked: bool) -> None:
        self.changed.emit(checked, None)


class _ElidedEdit(QLineEdit):
    """Ends in an ellipsis where its text is too long, unless that is being edited."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        inner, advance = self.rect().adjusted(7, 3, -4, -3), self.fontMetrics().horizontalAdvance
        if not self.hasFocus() and advance(self.text()) > inner.width():
            inner.setLeft(inner.right() - advance("… "))
            with QPainter(self) as painter:
                painter.fillRect(inner, self.palette().base())
                painter.drawText(inner, Qt.AlignmentFlag.AlignVCenter, "…")


class TextControl(Control):
    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self.edit = _ElidedEdit()
        if inline and len(spec.default or "") > 30:
            self.edit.setMinimumWidth(18 * self.fontMetrics().height())
        if spec.shape is not Shape.TEXT:
            self.edit.setPlaceholderText(f"{spec.shape.name.capitalize()}, with commas")
        self._lay_out(self.edit)
        self.edit.editingFinished.connect(self._finished)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        value = spec.default if given is None else given
        if isinstance(value, Mapping):
            value = [f"{name}={each}" for name, each in value.items()]
        if not isinstance(value, str):
            value = ", ".join(
                number_text(each) if isinstance(each, float) else str(each) for each in value
            )
        if not self.edit.isModified() and value != self.edit.text():
            self.edit.setText(value)
            self.edit.setCursorPosition(0)

    def _finished(self) -> None:
        if self.edit.isModified():
            self.edit.setModified(False)
            self.changed.emit(self.edit.text().strip() or None, None)


class ResetControl(Control):
    """For a value that is set by dragging in a plot: all that the form offers is to clear it."""

    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self.button = QPushButton(f"Reset dragged {spec.label.lower()}")
        self.box.addWidget(self.button)
        self.button.clicked.connect(self._clicked)

    def show_value(self, spec: Spec, given: Any, used: Any) -> None:
        pass

    def _clicked(self) -> None:
        self.changed.emit(None, None)
