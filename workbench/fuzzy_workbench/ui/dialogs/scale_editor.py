"""The word scale as a small table of words, μ and ν."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from fuzzy_algorithms.conversions.words import DEFAULT_SCALE, read_scale, unknown_words
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text

_WORDS = r"[^;]*"
_DEGREE = r"(0?[.,]\d+|0|1([.,]0+)?)?"


class _Cells(QStyledItemDelegate):
    def createEditor(
        self,
        parent: QWidget,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> QWidget:
        editor = QLineEdit(parent)
        editor.setStyleSheet("padding: 0; border-radius: 0")
        pattern = _DEGREE if index.column() else _WORDS
        editor.setValidator(QRegularExpressionValidator(pattern, editor))
        return editor


class ScaleEditor(QTableWidget):
    """`changed` carries {"scale": the rows that are complete}. The last row is always empty."""

    changed = Signal(object)

    def __init__(self, table: Table) -> None:
        super().__init__(0, 3)
        self.setToolTip(
            "Words that mean the same may share a row, with commas between them.\n"
            "A row counts once it has both μ and ν."
        )
        self.setHorizontalHeaderLabels(["Word", "μ", "ν"])
        self.setItemDelegate(_Cells(self))
        self.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0.000") + 16)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        synonyms: dict[tuple[float, float], list[str]] = {}
        for word, degrees in read_scale(DEFAULT_SCALE).items():
            synonyms.setdefault(degrees, []).append(word)
        for (mu, nu), words in synonyms.items():
            self._append(", ".join(words), number_text(mu), number_text(nu))
        for word in (*unknown_words(table, DEFAULT_SCALE), ""):
            self._append(word, "", "")
        self.itemChanged.connect(self._edited)

    def rows(self) -> list[list[str]]:
        model = self.model()
        return [
            [model.index(row, column).data().strip() for column in range(3)]
            for row in range(self.rowCount())
        ]

    def _append(self, *cells: str) -> None:
        row = self.rowCount()
        self.insertRow(row)
        with QSignalBlocker(self):
            for column, text in enumerate(cells):
                self.setItem(row, column, QTableWidgetItem(text))

    def _edited(self) -> None:
        rows = self.rows()
        if any(rows[-1]):
            self._append("", "", "")
        lines = [
            f"{word} = ({mu.replace(',', '.')}, {nu.replace(',', '.')})"
            for word, mu, nu in rows
            if word and mu and nu
        ]
        self.changed.emit({"scale": "\n".join(lines)})
