"""Every IFS measure against the four axioms, with the counter-examples."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHeaderView,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
)

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.measures.axioms import AXIOMS, CounterExample, check_axioms
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip
from fuzzy_workbench.ui.widgets.properties import having

Findings = dict[str, CounterExample | None]
_KEYS = list(MEASURES)


class MeasureCheck(QDialog):
    """It opens on `measure`, if that is a key of the catalogue, and checks that one first."""

    def __init__(self, context: Context, measure: object, order: float) -> None:
        super().__init__(context.workspace)
        self.setWindowTitle("Check measures")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._controller, self._theme = context.controller, context.themes.theme
        self._found: dict[str, Findings] = {}
        self.grid = self._new_grid()
        self.name = label(role="heading", wrap=True)
        self.formula, self.citation = label(wrap=True), label(role="muted", wrap=True)
        self.verdicts = {axiom: (label(role="section"), label(wrap=True)) for axiom in AXIOMS}
        about = (
            f"Small sets are searched for counter-examples, with equal weights and λ = "
            f"{number_text(order)}. A tick means that none was found: evidence, not proof."
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        whole = QGridLayout(self)
        whole.addWidget(self.grid, 0, 0)
        whole.addWidget(self._new_details(), 0, 1)
        whole.addWidget(label(about, "muted", wrap=True), 1, 0)
        whole.addWidget(buttons, 1, 1)
        whole.setColumnStretch(0, 3)
        whole.setColumnStretch(1, 2)
        self.resize(1080, 660)

        buttons.rejected.connect(self.reject)
        self.grid.currentCellChanged.connect(self._show_details)
        self.grid.setCurrentCell(_KEYS.index(measure) if measure in _KEYS else 0, 0)
        self._worker = self._controller.new_worker()
        work = partial(_check_all, sorted(_KEYS, key=lambda key: key != measure), order)
        failed = self._controller.report_error
        self._worker.queue(Job("Checking measures", work, lambda _: None, failed, self._arrived))

    def done(self, result: int) -> None:
        self._controller.release_worker(self._worker)
        super().done(result)

    def _new_grid(self) -> QTableWidget:
        grid = having(QTableWidget(len(_KEYS), 1 + len(AXIOMS)), accessibleName="Measures")
        grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        grid.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        grid.setTabKeyNavigation(False)
        grid.setWordWrap(False)
        grid.verticalHeader().hide()
        grid.verticalHeader().setMinimumSectionSize(1)
        grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)
        grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        grid.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        grid.horizontalHeader().setHighlightSections(False)
        for column, (title, meaning) in enumerate({"measure": "", **AXIOMS}.items()):
            header = QTableWidgetItem(title.capitalize())
            header.setToolTip(tooltip(meaning))
            grid.setHorizontalHeaderItem(column, header)
        for row, each in enumerate(MEASURES.values()):
            grid.setItem(row, 0, QTableWidgetItem(each.title))
        return grid

    def _new_details(self) -> QScrollArea:
        card = having(QFrame(), objectName="card")
        column = QVBoxLayout(card)
        column.setContentsMargins(14, 12, 14, 12)
        for widget in (self.name, self.formula, self.citation):
            column.addWidget(widget)
        for axiom, (title, text) in self.verdicts.items():
            column.addSpacing(8)
            for widget in (title, label(AXIOMS[axiom], "muted", wrap=True), text):
                column.addWidget(widget)
        column.addStretch()
        for widget in (self.formula, self.citation, *(text for _, text in self.verdicts.values())):
            widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(card)
        return scroll

    def _arrived(self, checked: tuple[str, Findings]) -> None:
        key, findings = checked
        self._found[key] = findings
        for column, example in enumerate(findings.values(), 1):
            item = QTableWidgetItem("fails" if example else "✓")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setForeground(QColor(self._theme.danger if example else self._theme.muted))
            if example:
                item.setBackground(QColor(self._theme.danger_wash))
                item.setToolTip(tooltip(example.explanation))
            self.grid.setItem(_KEYS.index(key), column, item)
        self._show_details()

    def _show_details(self) -> None:
        key = _KEYS[self.grid.currentRow()]
        measure, findings = MEASURES[key], self._found.get(key)
        self.name.setText(measure.title)
        self.formula.setText(measure.formula)
        self.citation.setText(measure.citation)
        for axiom, (title, text) in self.verdicts.items():
            example = findings[axiom] if findings else None
            verdict = "fails" if example else "no counter-example found"
            title.setText(f"{axiom.capitalize()}: {verdict if findings else 'not checked yet'}")
            text.setText(_in_lines(example) if example else "")
            text.setVisible(example is not None)


def _in_lines(example: CounterExample) -> str:
    fault = f"{example.fault[0].upper()}{example.fault[1:]}."
    return "\n".join([fault, *(f"    {x}" for x in (*example.named_sets, *example.named_values))])


def _check_all(keys: list[str], order: float, monitor: Monitor) -> None:
    for done, key in enumerate(keys):
        part = monitor.part(done / len(keys), (done + 1) / len(keys))
        part.report(0)
        monitor.preview((key, check_axioms(key, order, part)))
