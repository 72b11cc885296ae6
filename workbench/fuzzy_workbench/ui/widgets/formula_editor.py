"""The box in which a formula is typed."""

from PySide6.QtGui import QColor, QFontDatabase, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from fuzzy_algorithms.measures.formulas.syntax import FormulaError
from fuzzy_workbench.figures.drawing.theme import Theme


class FormulaEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self._gesture: object = None
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.setAccessibleName("Formula")
        self.setPlaceholderText("S = 1 - mean(|mu1 - mu2| + |nu1 - nu2|) / 2")

    def replace_text(self, text: str, gesture: object = None) -> None:
        """A change that Undo takes back. Those of one gesture are one step."""
        cursor, scrolled = QTextCursor(self.document()), self.verticalScrollBar().value()
        if gesture is not None and gesture is self._gesture:
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        self._gesture = gesture
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, error: Exception | None, theme: Theme) -> None:
        """Underline the place of an error, if it has one."""
        marks, text = [], self.toPlainText()
        if isinstance(error, FormulaError) and error.stop:
            # What is missing at the end is marked on the character before.
            start, mark = min(error.start, error.stop - 1), QTextEdit.ExtraSelection()
            cursor, look = QTextCursor(self.document()), QTextCharFormat()
            for place, mode in (
                (start, cursor.MoveMode.MoveAnchor),
                (error.stop, cursor.MoveMode.KeepAnchor),
            ):
                # Qt counts in UTF-16, where a pasted mathematical letter takes two places.
                cursor.setPosition(len(text[:place].encode("utf-16-le", "replace")) // 2, mode)
            look.setBackground(QColor(theme.danger_wash))
            look.setUnderlineColor(QColor(theme.danger))
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)
