"""One dialog for every conversion, made from its settings, with an editor for word scales."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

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

from fuzzy_algorithms.conversions import Conversion, Converted, combine_experts
from fuzzy_algorithms.conversions.panels import CELLS
from fuzzy_algorithms.conversions.scales import (
    SCALE_TITLES,
    SCALES,
    Scale,
    fitting_scale,
    plain_word,
    read_scale,
)
from fuzzy_algorithms.core.parameters import Settings, Shape, names_in
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import Source, SourceLink
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.preview_grid import PreviewGrid, PreviewSheet
from fuzzy_workbench.ui.dialogs.table_maker import TableMakerDialog
from fuzzy_workbench.ui.panels.listing_sheet import ListingSheet
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label, size_of, tooltip

# As `by`: each of the ticked tabs is one expert. No column can have this name.
_TABS = "\0tabs"
_PLACES = {"": "Nothing", CELLS: "Each cell, as several terms", _TABS: "A tab for each"}
_WORDS = r"[^;]*"
_NUMBER = r"(-?\d*[.,]?\d+)?"
_MOST_UNKNOWN = 200
_READY_MADE = {read_scale(name).text for name in SCALES}


class ConversionDialog(TableMakerDialog[tuple[SourceLink, Converted]]):
    """tabs: the tables that may each be one expert's. follower: the tab to change, if any."""

    def __init__(
        self,
        context: Context,
        conversion: Conversion[...],
        source: Source,
        tabs: Sequence[Source],
        follower: Document | None = None,
    ) -> None:
        declared, make = conversion.settings_type, partial(_made, conversion, source, tabs)
        super().__init__(context, conversion.title, conversion.summary, declared, make)
        self._all_tabs, self._follower = {tab.name: tab for tab in tabs}, follower
        self._fixed = conversion, source
        self.size_line, self.notes = label(role="section"), label(role="muted", wrap=True)
        self.grid = PreviewGrid(context.themes, "Preview")
        self.findings_line, self.findings = label(role="section"), PreviewGrid(context.themes, "")
        for widget in (self.size_line, self.grid, self.findings_line, self.findings, self.notes):
            self.card.addWidget(widget)
        self.findings_line.hide()
        self.findings.hide()
        self.side.takeAt(self.side.count() - 1)

        self._ranks = False
        if conversion is combine_experts and follower is None:
            self.rank = self.add_button("Rank in a new tab", self._rank)
        self.scales: ScaleBox | None = None
        self.tab_picker: ColumnPicker | None = None
        overrides: dict[str, dict[str, Any]] = {"scale": {"hidden": True}}
        if follower is not None and (link := follower.state.link):
            self.confirm.setText("Apply")
            opening = {k: v for k, v in link.settings.items() if k in declared.specs()}
            opening |= {"by": _TABS} if link.stacked else {}
        else:
            opening = dict(conversion.suggest(source.table))
        options = conversion.options(source.table)
        if "period" in declared.specs() and "date" not in options:
            overrides["period"] = {"hidden": opening.get("period", "none") == "none"}
        for name, offered in options.items():
            if name == "scale":
                states = (document.state for document in context.controller.documents)
                self.scales = ScaleBox(
                    conversion.words(source.table),
                    offered,
                    {s.name: s.scale for s in states},
                    opening.get("scale", ""),
                )
                self.scales.changed.connect(self.change)
                if len(declared.specs()) == 1:
                    self.side.addWidget(self.scales, 1)
                else:
                    self.scales.setFixedWidth(self.settings_panel.width())
                    self.whole.insertWidget(1, self.scales)
                    self.resize(1240, 620)
                opening["scale"] = self.scales.text
            elif (spec := declared.specs()[name]).shape is Shape.NAMES or spec.language:
                overrides[name] = {"hidden": True}
                ticked = opening.get(name, ())
                ticked = names_in(ticked) if isinstance(ticked, str) else ticked
                picker = ColumnPicker(name, offered, ticked, spec.shape is Shape.TEXT)
                picker.changed.connect(self.change)
                is_first = name == next(iter(declared.specs()))
                at = self.side.indexOf(self.form) if is_first else self.side.count()
                if offered or ticked:
                    self.side.insertWidget(at, having(picker, accessibleName=spec.label), 1)
                    self.side.insertWidget(at, label(spec.label))
            else:
                choices = (*offered, _TABS) if tabs else offered
                overrides[name] = {"choices": {each: _PLACES.get(each, each) for each in choices}}
        if tabs:
            self.tab_picker = ColumnPicker("tabs", list(self._all_tabs))
            self.side.addWidget(having(self.tab_picker, accessibleName="Tabs"), 1)
            self.tab_picker.setToolTip("Tick the tabs that each hold one expert's ratings")
            self.tab_picker.changed.connect(self._tabs_ticked)
            opening |= {} if conversion.fits(source.table) else {"by": _TABS}
        self.side.addStretch()
        self.overrides = overrides
        self.change(opening)

    def change(self, changes: Values) -> None:
        super().change(changes)
        if self.tab_picker is not None:
            self.tab_picker.setVisible(self.values.get("by") == _TABS)

    def show_made(self, converted: tuple[SourceLink, Converted]) -> State:
        link, made = converted
        table, findings = made.table, made.findings
        self.grid.show_sheet(PreviewSheet(table))
        self.size_line.setText(size_of(table))
        self.show_form(made.chosen)
        self.notes.setText("\n".join(made.notes))
        self.notes.setVisible(bool(made.notes))
        if findings is not None:
            self.findings.show_sheet(ListingSheet(findings))
            self.findings.setAccessibleName(findings.title)
            self.findings_line.setText(findings.title)
        self.findings_line.setVisible(bool(findings))
        self.findings.setVisible(bool(findings))
        scale = made.chosen.get("scale")
        source = link.sources[0]
        made_so = "grouped" if table.kind == source.table.kind else table.caption
        made_so = "combined" if link.conversion == combine_experts.name else made_so
        state = State.of("Combined" if link.stacked else f"{source.name}, {made_so}", table)
        return replace(state, scale=read_scale(scale).text if scale else "", link=link)

    def _rank(self) -> None:
        self._ranks = self.confirm.isEnabled()
        self.accept()

    def deliver(self, state: State) -> None:
        if self._follower is None:
            super().deliver(state.with_method(rank.name) if self._ranks else state)
        elif (old := self._follower.state.link) and (new := state.link):
            # The update that follows keeps the rows' ids, and with them the clusters' names.
            link = replace(
                old,
                settings=new.settings,
                sources=new.sources,
                stacked=new.stacked,
                due=True,
                absent_experts={},
            )
            changed = replace(self._follower.state, link=link, scale=state.scale)
            self._controller.change(self._follower, "change conversion", changed)

    def done(self, result: int) -> None:
        if result and self.scales is not None:
            self.scales.remember()
        super().done(result)

    def _tabs_ticked(self, changes: Values) -> None:
        ticked = [self._all_tabs[name] for name in changes["tabs"]]
        self._make = partial(_made, *self._fixed, ticked)
        self.change({})


def _made(
    conversion: Conversion[...], source: Source, tabs: Sequence[Source], settings: Settings
) -> tuple[SourceLink, Converted]:
    specs = settings.specs()
    values = {k: v for k, v in settings.as_dict().items() if v != specs[k].default}
    if stacked := values.get("by") == _TABS:
        del values["by"]
    link = SourceLink(conversion.name, values, tuple(tabs) if stacked else (source,), stacked)
    made = link.converted()
    return link.having_made(made.table), made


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
