"""The measure lab: a formula is typed, and is typeset, tried and checked as it grows."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.axioms import CounterExample, check_axioms
from fuzzy_algorithms.measures.formulas.syntax import FUNCTIONS, FormulaError
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_texts import (
    MAX_NAME,
    UNNAMED,
    measure,
    split_name,
    with_name,
)
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.writing.formula_layout import formula_lines
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.lab_exports import LabExports
from fuzzy_workbench.ui.dialogs.lab_tables import LabTables
from fuzzy_workbench.ui.widgets.formula_display import FormulaDisplay
from fuzzy_workbench.ui.widgets.formula_editor import FormulaEditor
from fuzzy_workbench.ui.widgets.measure_controls import ConstantSliders
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import caption, label, tooltip
from fuzzy_workbench.ui.widgets.properties import having

_DRAFT = "measure-lab"
_NOTATION = (
    "The cells are mu1 nu1 pi1 and mu2 nu2 pi2. mean (weighted), sum, min and max run over the "
    "attributes. Name a term on a line of its own; any other name gets a slider."
)
_VERDICTS = {
    "S": "A similarity: highest on equal sets",
    "d": "A distance: lowest on equal sets",
    "SD": "A similarity S with a divergence D",
}


class MeasureLab(QDialog):
    """It stays open beside the window. What is typed is kept from one time to the next.

    measure: what the formula and the name now give; None while the formula has an error.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context.workspace)
        self.setWindowTitle("Measure lab")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.measure: FormulaMeasure | None = None
        self._controller, self._themes = context.controller, context.themes
        self._worker = self._controller.new_worker()
        # The name of the saved measure that is being changed, and its text as it was started from.
        self._editing = self._start = ""
        self._geometry, draft = QByteArray(), _saved_draft()

        self.start = _button("Start from", "A built-in measure, or one of your own")
        self.start.setMenu(menu := QMenu(self.start))
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.name = having(QLineEdit(), placeholderText="Name", maxLength=MAX_NAME)
        self.name.setAccessibleName("Name")
        self.editor, self.display = FormulaEditor(), FormulaDisplay()
        self.sliders = ConstantSliders()
        self.problem, self.notice = NoticeBox(), NoticeBox(banner=True)
        self.verdict, self.findings = label(role="section", wrap=True), label(wrap=True)
        self.source = label(role="muted", wrap=True)
        self.tables = LabTables(context, draft.get("options", {}))
        self.exports = LabExports(context, self.tables, self.notice)
        self.delete = _button("Delete", "Take the measure of this name off your list")
        self.save = _button("Save", "Keep it in your list of measures, and in this project")
        self.use = _button("Save and use", "Save it, and make it the measure of the table in front")
        self._lay_out()

        menu.aboutToShow.connect(partial(self._fill, menu))
        self.editor.textChanged.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.sliders.changed.connect(self._slid)
        self.delete.clicked.connect(self._delete)
        self.save.clicked.connect(partial(self._save, False, False))
        self.use.clicked.connect(partial(self._save, True, False))
        self.tables.form.changed.connect(self._keep_draft)
        for signal in (self._controller.documents_changed, self._controller.state_changed):
            signal.connect(self._enable_buttons)
        self._editing, self._start = str(draft.get("editing", "")), str(draft.get("start", ""))
        self.name.setText(str(draft.get("name", "")))
        self.editor.setPlainText(str(draft.get("formula", "")))
        self._refresh()

    def open_on(self, text: str | None) -> None:
        """Start from this measure, unless that would take the place of unsaved typing."""
        if text and self.editor.toPlainText().strip() in ("", self._start):
            self.start_from(text)
        elif text and not (self.measure and text == self.measure.text):
            show = Action("Show the measure in use", partial(self.start_from, text))
            self.notice.show_notice(Notice("This formula is not saved yet.", actions=[show]))
        if not self.isVisible():
            # Or else it would come back a title bar lower each time.
            self.restoreGeometry(self._geometry)
        self.show()
        self.raise_()
        self.activateWindow()
        self.editor.setFocus()

    def done(self, result: int) -> None:
        self._geometry = self.saveGeometry()
        super().done(result)

    def start_from(self, text: str) -> None:
        name, formula = split_name(text)
        citation = ""
        with suppress(InputError):
            if (known := measure(text)).key:
                unwritten = {*known.given, *known.open_constants}
                values = {k: v for k, v in known.constants.items() if k in unwritten}
                formula, citation = known.checked.text_with(values), known.citation
        self._editing, self._start = name, formula.strip()
        self.name.setText(name)
        self.editor.replace_text(formula)
        self.source.setText(f"Started from: {citation}" if citation else "")

    def _lay_out(self) -> None:
        notation = label(_NOTATION, "muted", wrap=True)
        notation.setToolTip(tooltip(f"The functions: {', '.join(FUNCTIONS)}."))
        self.findings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        below = QVBoxLayout(said := QWidget())
        below.setContentsMargins(0, 0, 4, 0)
        for widget in (self.problem, self.sliders, self.verdict, self.findings, self.source):
            below.addWidget(widget)
        below.addStretch(1)
        scroll = having(QScrollArea(widgetResizable=True), focusPolicy=Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(said)
        top, middle, buttons = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        left, right = QVBoxLayout(), QVBoxLayout()
        top.addWidget(self.start)
        top.addWidget(self.name, 1)
        left.addLayout(top)
        left.addWidget(self.editor, 2)
        left.addWidget(notation)
        left.addWidget(scroll, 4)
        QVBoxLayout(card := having(QFrame(), objectName="card")).addWidget(self.display)
        card.layout().setContentsMargins(1, 1, 1, 1)  # type: ignore[union-attr]
        right.addWidget(card)
        right.addWidget(self.tables, 1)
        middle.addLayout(left, 4)
        middle.addLayout(right, 7)
        close = _button("Close", "What is typed here is kept")
        close.clicked.connect(self.reject)
        for button in (self.save, self.use, self.delete):
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(self.exports)
        buttons.addWidget(close)
        whole = QVBoxLayout(self)
        whole.addLayout(middle, 1)
        whole.addWidget(self.notice)
        whole.addLayout(buttons)
        self.resize(QSize(1240, 760).boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def _fill(self, menu: QMenu) -> None:
        menu.clear()
        menu.addAction("An empty formula", partial(self.start_from, ""))
        built_in = {each.title: key for key, each in MEASURES.items()}
        for group in (self._controller.named_measures, built_in):
            menu.addSeparator()
            for title, text in group.items():
                menu.addAction(caption(title, MAX_NAME), partial(self.start_from, text))

    def _refresh(self) -> None:
        formula, name, error = self.editor.toPlainText(), self.name.text().strip(), None
        self.measure = None
        if len(formula) < 2:
            self.source.clear()
        try:
            if formula.strip():
                self.measure = _measure_of(name, formula)
        except InputError as refusal:
            error = refusal
        self.editor.mark(error, self._themes.theme)
        reason = error.reason if isinstance(error, FormulaError) else str(error)
        self.problem.show_notice(Notice(reason, "error") if error else None)
        self.notice.show_notice(None)
        self.display.setEnabled(error is None)
        self.tables.show_measure(self.measure)
        self.exports.show_measure(self.measure)
        self.verdict.setText(_VERDICTS[self.measure.symbols] if self.measure else "")
        if self.measure is None:
            self._worker.drop()
            self.findings.clear()
        else:
            work, done = partial(_check, self.measure), partial(self._checked, self.measure)
            self._worker.replace(
                Job("Checking the axioms", work, done, self._controller.report_error)
            )
        # A slider stays under the hand, even at a value that makes the formula no measure.
        if error is None or not any(
            x.slider.isSliderDown() for x in self.sliders.controls.values()
        ):
            self.sliders.show_measure(self.measure)
        if error is None:
            self.display.show_lines(formula_lines(self.measure) if self.measure else ())
        self._enable_buttons()
        self._keep_draft()

    def _checked(self, checked: FormulaMeasure, found: dict[str, CounterExample | None]) -> None:
        broken = [f"Breaks {axiom}. {x.explanation}" for axiom, x in found.items() if x]
        sound = [f"No counter-example was found to {', '.join(found)}."]
        self.findings.setText("\n\n".join([*checked.remarks, *(broken or sound)]))

    def _enable_buttons(self) -> None:
        self.save.setEnabled(self.measure is not None)
        self.use.setEnabled(self.measure is not None and self._controller.takes_a_measure)
        self.delete.setEnabled(self.name.text().strip() in self._controller.named_measures)

    def _slid(self, moved: FormulaMeasure, gesture: object) -> None:
        self.editor.replace_text(moved.checked.text_with(moved.given), gesture)

    def _save(self, use: bool, replacing: bool) -> None:
        name, formula = self.name.text().strip(), self.editor.toPlainText().strip()
        try:
            text = with_name(name, formula)
            known = self._controller.named_measures.get(name, text)
            if known != text and name != self._editing and not replacing:
                again = [Action("Replace it", partial(self._save, use, True))]
                self.notice.show_notice(
                    Notice(f"You have a measure called “{name}”.", actions=again)
                )
                return
            self._controller.save_measure(name, text, use)
        except InputError as error:
            self.notice.show_notice(Notice.of(error))
            self.name.setFocus()
            return
        self._editing, self._start = name, formula
        self._refresh()
        self.notice.show_notice(Notice(f"Saved “{name}”. Every list of measures now has it."))
        if use:
            self.accept()

    def _delete(self) -> None:
        name, self._start = self.name.text().strip(), ""
        try:
            self._controller.save_measure(name, None)
        except InputError as error:
            self.notice.show_notice(Notice.of(error))
        else:
            self._refresh()
            self.notice.show_notice(Notice(f"Deleted “{name}”. Save puts this formula back."))

    def _keep_draft(self) -> None:
        draft = {"name": self.name.text(), "formula": self.editor.toPlainText()[:20_000]}
        rest = {"editing": self._editing, "start": self._start, "options": self.tables.values}
        QSettings().setValue(_DRAFT, json.dumps(draft | rest))


def _measure_of(name: str, formula: str) -> FormulaMeasure:
    found = FormulaMeasure(title=name or UNNAMED, formula=formula)
    assert found.symbols
    # A name that cannot be saved is refused on saving, and need not hold up the formula.
    with suppress(InputError):
        with_name(name, formula)
        found = replace(found, name=name)
    return found


def _saved_draft() -> dict[str, Any]:
    with suppress(TypeError, ValueError):
        draft = dict(json.loads(str(QSettings().value(_DRAFT, "{}"))))
        return draft | {"options": dict(draft.get("options", {}))}
    return {}


def _button(text: str, help: str) -> QPushButton:
    return having(QPushButton(text), autoDefault=False, toolTip=tooltip(help))


def _check(checked: FormulaMeasure, monitor: Monitor) -> dict[str, CounterExample | None]:
    return check_axioms(checked, monitor=monitor)
