"""Typing a measure over the parts of any kind of cell. IFS tables have the measure lab."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.formulas.formula import degrees_of
from fuzzy_algorithms.measures.formulas.syntax import on_a_keyboard
from fuzzy_algorithms.measures.measure_texts import checked_text, measure_from
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.widgets.formula_editor import FormulaEditor
from fuzzy_workbench.ui.widgets.plain_text import label


class FormulaDialog(QDialog):
    def __init__(self, context: Context, document: Document, text: str | None) -> None:
        super().__init__(context.workspace)
        self._context, self._document, table = context, document, document.state.table
        self._cells = table.kind, table.parts
        self.setWindowTitle(f"A formula for {table.caption} values")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = list(map(on_a_keyboard, degrees_of(*self._cells)))
        about = f"The two cells, as written in the table: {', '.join(names)}."
        if table.kind.has_power:
            about += " q is the table's power."
        about += " mean(…) runs over the attributes; any other name is a constant, with a slider."
        self.editor, self.verdict = FormulaEditor(), label(wrap=True)
        self.editor.setPlaceholderText(f"d = mean(|{names[0]} - {names[len(names) // 2]}|)")
        buttons = QDialogButtonBox()
        self.use = buttons.addButton("Use it", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        column = QVBoxLayout(self)
        for widget in (label(about, "muted", wrap=True), self.editor, self.verdict, buttons):
            column.addWidget(widget)
        self.resize(40 * self.fontMetrics().height(), 18 * self.fontMetrics().height())
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        with suppress(InputError):
            measure = measure_from(text or "", *self._cells)
            text = measure.as_typed if measure.key else text
        self.editor.setPlainText(text or "")
        self.editor.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        error, text, said = None, self.editor.toPlainText(), ""
        if text.strip():
            try:
                measure = measure_from(checked_text(text), *self._cells)
                said = " ".join([f"It counts as a {measure.noun}.", *measure.remarks])
            except InputError as found:
                error, said = found, found.cause
        self.verdict.setText(said)
        self.editor.mark(error, self._context.themes.theme)
        self.use.setEnabled(bool(said) and error is None)

    def accept(self) -> None:
        text = checked_text(self.editor.toPlainText())
        self._context.controller.set_parameters(self._document, {"measure": text})
        super().accept()
