"""The measure lab: a formula is typed, and is typeset, tried and checked as it grows."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QLineEdit,
    QMenu,
    QScrollArea,
    QWidget,
)

from fuzzy_algorithms.core.parameters import Settings, choice, integer, number
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.axioms import CounterExample, axioms_of
from fuzzy_algorithms.measures.entropies import entropy_of
from fuzzy_algorithms.measures.entropy_catalogue import entropies_for
from fuzzy_algorithms.measures.formulas.formula import degrees_of, formula_of
from fuzzy_algorithms.measures.formulas.syntax import FUNCTIONS, FormulaError, on_a_keyboard
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.measures.measure_texts import (
    MAX_NAME,
    UNNAMED,
    measure_from,
    named_for,
    split_name,
    typed_measure,
    with_name,
)
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.writing.formula_layout import formula_lines
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.lab_tables import LabExports, LabTables, lab_button
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.formulas import FormulaDisplay, FormulaEditor
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.measure_controls import ConstantSliders
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import caption, label, tooltip

_MOST_POLES = 999
_DRAFT = "measure-lab"
_NOTATION = (
    "The cells are {} and {}. mean (weighted), sum, min and max run over the attributes. Name a "
    "term on a line of its own; any other name gets a slider. “E =” begins an entropy."
)
_RAISED = (
    "Your formula takes no powers, so it is given the q-th powers, as its rivals are. For a plain "
    "degree, write mu1^1."
)
_VERDICTS = {
    "S": "A similarity: highest on equal sets",
    "d": "A distance: lowest on equal sets",
    "SD": "A similarity S with a divergence D",
    "E": "An entropy: lowest on crisp sets",
    "K": "A knowledge measure: highest on crisp sets",
}


@dataclass(frozen=True, kw_only=True)
class _Cells(Settings):
    kind: str = choice(
        "ifs",
        "Cells",
        "The kind of cell.",
        {x.name: x.caption for x in Kind},
    )
    power: float = number(
        2.0, "q", "2 is Pythagorean, 3 Fermatean.", (1, LARGEST_POWER), slider=(1, 10), decimals=1
    )
    poles: int = integer(3, "Poles", "The degrees in a cell.", (1, _MOST_POLES))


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
        self._cells, self._followed = _Cells(), object()
        self._geometry, draft = QByteArray(), _saved_draft()

        self.start = lab_button("Start from", "A built-in measure, or one of your own")
        self.start.setMenu(menu := QMenu(self.start))
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.name = having(QLineEdit(), placeholderText="Name", maxLength=MAX_NAME)
        self.name.setAccessibleName("Name")
        self.editor, self.display = FormulaEditor(), FormulaDisplay()
        self.sliders, self.cells = ConstantSliders(), SettingsForm(inline=True)
        self.notation = label(role="muted", wrap=True)
        self.problem, self.notice = NoticeBox(), NoticeBox(banner=True)
        self.verdict, self.findings = label(role="section", wrap=True), label(wrap=True)
        self.source = label(role="muted", wrap=True)
        self.tables = LabTables(context, draft.get("options", {}))
        self.exports = LabExports(context, self.tables, self.notice)
        self.delete = lab_button("Delete", "Take the measure of this name off your list")
        self.save = lab_button("Save", "Keep it in your list of measures, and in this project")
        self.use = lab_button("Save and use", "Save it, and use it on the table in front")
        self._lay_out()

        menu.aboutToShow.connect(partial(self._fill, menu))
        self.editor.textChanged.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.sliders.changed.connect(self._slid)
        self.delete.clicked.connect(self._delete)
        self.save.clicked.connect(partial(self._save, False, False))
        self.use.clicked.connect(partial(self._save, True, False))
        self.tables.changed.connect(self._refresh_findings)
        self.cells.changed.connect(self._change_cells)
        for signal in (self._controller.documents_changed, self._controller.state_changed):
            signal.connect(self._follow)
        self._editing, self._start = str(draft.get("editing", "")), str(draft.get("start", ""))
        self.name.setText(str(draft.get("name", "")))
        self.editor.setPlainText(str(draft.get("formula", "")))
        with suppress(InputError, TypeError):
            self._cells = _Cells.of(draft.get("cells", {}))
        self._change_cells({})
        self._follow()

    @property
    def kind(self) -> Kind:
        kind = Kind(self._cells.kind)
        return kind.with_parameter(str(self._cells.power)) if kind.has_power else kind

    @property
    def parts(self) -> int:
        return self.kind.part_count(self._cells.poles)

    def open_on(self, text: str | None) -> None:
        """Start from this measure, unless that would take the place of unsaved typing."""
        if text:
            self._followed = None
            self._follow()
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

    def start_from(self, text: str, is_entropy: bool = False) -> None:
        name, formula = split_name(text)
        citation = ""
        with suppress(InputError):
            known = (entropy_of if is_entropy else measure_from)(text, self.kind, self.parts)
            if known.key:
                unset = {name: known.constants[name] for name in known.open_constants}
                formula, citation = known.with_constants(**unset).as_typed, known.citation
        self._editing, self._start = name, formula.strip()
        self.name.setText(name)
        self.editor.replace_text(formula)
        self.source.setText(f"Started from: {citation}" if citation else "")

    def _follow(self) -> None:
        """Takes the kind of the table in front, and its options, when that changes."""
        self._enable_buttons()
        if (document := self._controller.analysed) is None:
            return
        table = document.state.table
        followed = document.id, table.kind, table.parts
        if followed != self._followed and not table.kind.is_matrix:
            self._followed, cells = followed, dict[str, Any](kind=table.kind.name)
            if table.kind.has_power:
                cells["power"] = table.kind.power
            if not table.kind.parts:
                cells["poles"] = min(table.parts, _MOST_POLES)
            self.tables.follow(document)
            self._change_cells(cells)

    def _change_cells(self, changes: Values) -> None:
        self._cells = self._cells.changed(changes)
        shown = {
            "power": {"hidden": not self.kind.has_power},
            "poles": {"hidden": bool(self.kind.parts)},
        }
        self.cells.show_values(_Cells, self._cells.as_dict(), self._cells, shown)
        names = list(map(on_a_keyboard, degrees_of(self.kind, self.parts)))
        first, second = names[: len(names) // 2], names[len(names) // 2 :]
        self.notation.setText(
            _NOTATION.format(*(one_line(" ".join(x), 60) for x in (first, second)))
        )
        self.editor.setPlaceholderText(f"S = 1 - mean(|{first[0]} - {second[0]}|)")
        self._refresh()

    def _lay_out(self) -> None:
        self.notation.setToolTip(tooltip(f"The functions: {', '.join(FUNCTIONS)}."))
        self.findings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        parts = self.problem, self.sliders, self.verdict, self.findings, self.source, (QWidget(), 1)
        vbox(*parts, on=(said := QWidget()), margins=(0, 0, 4, 0))
        scroll = having(QScrollArea(widgetResizable=True), focusPolicy=Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(said)
        top = hbox(self.start, (self.name, 1))
        left = vbox(top, self.cells, (self.editor, 2), self.notation, (scroll, 4))
        vbox(self.display, on=(card := having(QFrame(), objectName="card")), margins=1)
        middle = hbox((left, 4), (vbox(card, (self.tables, 1)), 7))
        close = lab_button("Close", "What is typed here is kept")
        close.clicked.connect(self.reject)
        buttons = hbox(self.save, self.use, self.delete, STRETCH, self.exports, close)
        vbox((middle, 1), self.notice, buttons, on=self)
        self.resize(QSize(1240, 760).boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def _fill(self, menu: QMenu) -> None:
        menu.clear()
        menu.addAction("An empty formula", partial(self.start_from, ""))
        named, kind, parts = self._controller.named_measures, self.kind, self.parts
        for name in named_for(named, kind, parts) | named_for(named, kind, parts, True):
            menu.addAction(caption(name, MAX_NAME), partial(self.start_from, named[name]))
        menu.addSeparator()
        for is_entropy, listed in enumerate((measures_for(kind, parts), entropies_for(kind))):
            group = menu.addMenu("An entropy" if is_entropy else "A distance or similarity")
            group.setEnabled(bool(listed))
            for key, each in listed.items():
                start = partial(self.start_from, key, bool(is_entropy))
                group.addAction(caption(each.credit or each.title, MAX_NAME), start)

    def _refresh(self) -> None:
        formula, name, error = self.editor.toPlainText(), self.name.text().strip(), None
        self.measure = None
        if len(formula) < 2:
            self.source.clear()
        try:
            if formula.strip():
                self.measure = _measure_of(name, formula, self.kind, self.parts)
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
        # A slider stays under the hand, even at a value that makes the formula no measure.
        if error is None or not any(
            x.slider.isSliderDown() for x in self.sliders.controls.values()
        ):
            self.sliders.show_measure(self.measure)
        if error is None:
            self.display.show_lines(formula_lines(self.measure) if self.measure else ())
        self._enable_buttons()
        self._refresh_findings()

    def _refresh_findings(self) -> None:
        self._keep_draft()
        if self.measure is None:
            self._worker.drop()
            self.findings.clear()
        else:
            work = partial(axioms_of, self.measure, self.tables.options.middle)
            done = partial(self._checked, self.measure)
            self._worker.replace(
                Job("Checking the axioms", work, done, self._controller.report_error)
            )

    def _checked(self, checked: FormulaMeasure, found: dict[str, CounterExample | None]) -> None:
        broken = [f"Breaks {axiom}. {x.explanation}" for axiom, x in found.items() if x]
        sound = [f"No counter-example was found to {', '.join(found)}."]
        raised = [_RAISED] if checked.formula != self.editor.toPlainText() else []
        self.findings.setText("\n\n".join([*raised, *checked.remarks, *(broken or sound)]))

    def _enable_buttons(self) -> None:
        self.save.setEnabled(self.measure is not None)
        self.use.setEnabled(bool(self.measure and self._controller.parameter_for(self.measure)))
        self.delete.setEnabled(self.name.text().strip() in self._controller.named_measures)

    def _slid(self, moved: FormulaMeasure, gesture: object) -> None:
        typed = formula_of(self.editor.toPlainText(), self.kind, self.parts)
        self.editor.replace_text(typed.text_with(moved.given), gesture)

    def _save(self, use: bool, replacing: bool) -> None:
        name, formula = self.name.text().strip(), self.editor.toPlainText().strip()
        try:
            text = with_name(name, formula, is_new=name != self._editing)
            known = self._controller.named_measures.get(name, text)
            if known != text and name != self._editing and not replacing:
                again = [Action("Replace it", partial(self._save, use, True))]
                self.notice.show_notice(
                    Notice(f"You have a measure called “{name}”.", actions=again)
                )
                return
            assert self.measure is not None
            parameter = self._controller.parameter_for(self.measure) if use else None
            raised = typed_measure(text, self.kind, self.parts).text
            self._controller.save_measure(name, text, {parameter: raised} if parameter else None)
            self.tables.keep()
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
        rest["cells"] = self._cells.as_dict()
        QSettings().setValue(_DRAFT, json.dumps(draft | rest))


def _measure_of(name: str, formula: str, kind: Kind, parts: int) -> FormulaMeasure:
    # Checked first, so that a colon in it is an error and no name.
    formula_of(formula, kind, parts)
    found = replace(typed_measure(formula, kind, parts), title=name or UNNAMED)
    # A name that cannot be saved is refused on saving, and need not hold up the formula.
    with suppress(InputError):
        with_name(name, formula, is_new=True)
        found = replace(found, name=name)
    return found


def _saved_draft() -> dict[str, Any]:
    with suppress(TypeError, ValueError):
        draft = dict(json.loads(str(QSettings().value(_DRAFT, "{}"))))
        return draft | {"options": dict(draft.get("options", {}))}
    return {}
