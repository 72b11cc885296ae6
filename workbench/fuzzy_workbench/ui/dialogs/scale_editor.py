"""A word scale to choose or paste, and to edit as a small table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSettings, QSignalBlocker, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from fuzzy_algorithms.conversions.scales import (
    SCALE_TITLES,
    SCALES,
    Scale,
    fitting_scale,
    plain_word,
    read_scale,
)
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

_WORDS = r"[^;]*"
_NUMBER = r"(-?\d*[.,]?\d+)?"
_MOST_UNKNOWN = 200
_READY_MADE = {read_scale(name).text for name in SCALES}


class _Cells(QStyledItemDelegate):
    def createEditor(
        self,
        parent: QWidget,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> QWidget:
        editor = QLineEdit(parent)
        editor.setStyleSheet("padding: 0; border-radius: 0")
        pattern = _NUMBER if index.column() else _WORDS
        editor.setValidator(QRegularExpressionValidator(pattern, editor))
        return editor


class ScaleEditor(QTableWidget):
    """`edited` carries the rows that are complete, as a scale. The last row is always empty."""

    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setToolTip(
            "Words that mean the same may share a row, with commas between them.\n"
            "A row counts once it has all its numbers."
        )
        self.setItemDelegate(_Cells(self))
        self.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("0.00") + 16
        )
        self.itemChanged.connect(self._edited)

    def show_scale(self, scale: Scale, words: Sequence[str]) -> None:
        """Those of `words` that it lacks are listed below it, to be filled in."""
        self.setRowCount(0)
        self.setColumnCount(1 + len(scale.kind.parts))
        self.setHorizontalHeaderLabels(["Word", *scale.kind.parts])
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for synonyms, value in scale.entries:
            self._append(synonyms, *map(number_text, value))
        unknown = dict.fromkeys(plain_word(word) for word in words if not scale.value(word))
        for word in (*[*filter(None, unknown)][:_MOST_UNKNOWN], ""):
            self._append(word)

    def rows(self) -> list[list[str]]:
        model = self.model()
        return [
            [model.index(row, column).data().strip() for column in range(self.columnCount())]
            for row in range(self.rowCount())
        ]

    def _append(self, *cells: str) -> None:
        row = self.rowCount()
        self.insertRow(row)
        with QSignalBlocker(self):
            for column, text in zip_longest(range(self.columnCount()), cells, fillvalue=""):
                item = QTableWidgetItem(text)
                item.setToolTip(tooltip(text) if text and not column else "")
                self.setItem(row, int(column), item)

    def _edited(self) -> None:
        rows = self.rows()
        if any(rows[-1]):
            self._append()
        lines = [f"{row[0]} = ({'; '.join(row[1:])})" for row in rows if all(row)]
        # A blank scale would mean "choose one".
        self.edited.emit("\n".join(lines) or " ")


class ScaleBox(QWidget):
    """A scale to choose, paste or edit. It opens on the one that knows most of the table's words.

    usual: names in `SCALES`. kept: the scales of the open tabs, by the tabs' names.
    in_use: the scale to open on instead.
    `changed` carries {"scale": its text}.
    """

    changed = Signal(object)

    def __init__(
        self, words: Sequence[str], usual: Sequence[str], kept: Mapping[str, str], in_use: str = ""
    ) -> None:
        super().__init__()
        self._words = words
        own = {str(QSettings().value("scale", "")): "As last time"}
        own |= {text: f"As in {one_line(name, 24)}" for name, text in kept.items()}
        kinds, titles = {read_scale(name).kind for name in usual}, dict[str, str]()
        for text, title in own.items():
            with suppress(InputError):
                if read_scale(text).kind in kinds and text not in _READY_MADE:
                    titles[text] = title
        titles |= {name: SCALE_TITLES[name] for name in usual}
        if in_use and in_use not in titles:
            titles[in_use] = "As it is now"
        self.text = in_use or fitting_scale(self._words, titles)
        self.combo = having(QComboBox(), accessibleName="Scale", placeholderText="Your own")
        for text, title in titles.items():
            self.combo.addItem(title, text)
        self.combo.setCurrentIndex(list(titles).index(self.text))
        self.paste = having(QPushButton("Paste"), autoDefault=False)
        self.paste.setToolTip("Use the scale that you copied from a paper or a spreadsheet")
        self.editor = having(ScaleEditor(), accessibleName="Words of the scale")
        self.editor.show_scale(read_scale(self.text), self._words)
        top = hbox((self.combo, 1), self.paste)
        vbox(label("Scale"), top, self.editor, on=self, margins=(0, 0, 6, 0))
        self.combo.activated.connect(self._chosen)
        self.paste.clicked.connect(self._pasted)
        self.editor.edited.connect(self._own)

    def remember(self) -> None:
        """For the next table, if it is the user's own."""
        if self.text not in SCALES:
            QSettings().setValue("scale", read_scale(self.text).text)

    def _chosen(self) -> None:
        self.text = self.combo.currentData()
        self.editor.show_scale(read_scale(self.text), self._words)
        self.changed.emit({"scale": self.text})

    def _pasted(self) -> None:
        text = QApplication.clipboard().text() or " "
        # What cannot be read leaves the rows as they are, and the preview says why.
        with suppress(InputError):
            self.editor.show_scale(read_scale(text), self._words)
        self._own(text)

    def _own(self, text: str) -> None:
        self.text = text
        self.combo.setCurrentIndex(-1)
        self.changed.emit({"scale": text})
