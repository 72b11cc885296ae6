"""The weights of a ranking: a slider and a direction for each attribute, and a box to type in."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSlider, QToolButton, QWidget

from fuzzy_algorithms.core.parameters import Spec
from fuzzy_algorithms.data.object_names import unique_attribute_names
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_workbench.model.decimal_comma import with_mark
from fuzzy_workbench.ui.widgets.controls import TextControl
from fuzzy_workbench.ui.widgets.layouts import having, hbox
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.number_box import decimal_mark
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

_MOST_SLIDERS, _ABREAST, _STEPS = 30, 2, 100


class _Line(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.attribute = ""
        self.name, self.value = label(), label(role="muted")
        self.direction = having(QToolButton(), objectName="auto", checkable=True)
        self.direction.setToolTip(
            tooltip("max: higher is better. min: lower is. Click to change it.")
        )
        self.slider = having(QSlider(Qt.Orientation.Horizontal), maximum=_STEPS, minimumWidth=70)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        hbox(self.name, self.direction, self.slider, self.value, on=self, margins=0, spacing=4)

    def show_attribute(self, name: str, level: float, is_cost: bool) -> None:
        self.attribute = name
        for widget, letters in ((self.name, 10), (self.direction, 5), (self.value, 4)):
            widget.setFixedWidth(letters * self.fontMetrics().horizontalAdvance("0"))
        elided = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, self.name.width())
        self.name.setText(elided)
        self.name.setToolTip(tooltip(name))
        self.slider.setAccessibleName(f"Weight of {name}")
        self.direction.setAccessibleName(f"{name}: lower is better")
        self.direction.setChecked(is_cost)
        self.direction.setText("min" if is_cost else "max")
        self.value.setText(with_mark(f"{level:.2f}", decimal_mark()))
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(level * _STEPS))


class WeightsControl(TextControl):
    cost_changed = Signal(str, bool)

    def __init__(self, spec: Spec, inline: bool) -> None:
        super().__init__(spec, inline)
        self.lines: list[_Line] = []
        self._ranking: Ranking | None = None
        # The ranking as a drag began, so that the other weights keep their proportions.
        self._drag: tuple[Ranking] | None = None
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(24)
        self.box.insertLayout(1, self._grid)
        self.edit.setPlaceholderText("Or type them, such as 2; 1; 1")
        self.edit.setVisible(not inline)
        self.name.setVisible(not inline)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and getattr(self, "_ranking", None):
            self.show_ranking(self._ranking)

    def show_ranking(self, ranking: Ranking | None) -> None:
        self._ranking, most = ranking, 4 * _ABREAST if self.inline else _MOST_SLIDERS
        columns = ranking.prepared.columns[:most] if ranking else ()
        while len(self.lines) < len(columns):
            self._add_line()
        for at, line in enumerate(self.lines):
            line.setVisible(at < len(columns))
        if ranking is not None:
            names = unique_attribute_names(ranking.prepared.source)
            for at, column in enumerate(columns):
                self.lines[at].show_attribute(
                    names[column], ranking.levels[at], bool(ranking.costs[at])
                )

    def _add_line(self) -> None:
        line = _Line(self)
        line.slider.valueChanged.connect(self._slid)
        line.slider.sliderReleased.connect(self._end_drag)
        line.direction.clicked.connect(self._turned)
        line.slider.installEventFilter(self.parentWidget() or self)
        self._grid.addWidget(line, *divmod(len(self.lines), _ABREAST if self.inline else 1))
        before = self.lines[-1].slider if self.lines else self.edit
        self.setTabOrder(before, line.direction)
        self.setTabOrder(line.direction, line.slider)
        self.lines.append(line)

    def _slid(self, position: int) -> None:
        if self._ranking is not None:
            self._drag = (self._drag or (self._ranking,)) if is_dragging() else None
            start = self._drag[0] if self._drag else self._ranking
            column = next(at for at, x in enumerate(self.lines) if x.slider is self.sender())
            self.changed.emit(start.weights_with(column, position / _STEPS), self._drag)

    def _end_drag(self) -> None:
        self._drag = None

    def _turned(self, is_cost: bool) -> None:
        line = next(line for line in self.lines if line.direction is self.sender())
        self.cost_changed.emit(line.attribute, is_cost)
