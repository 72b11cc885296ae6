"""One editor tab for each open document, and the bar that names a converted table's source."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSettings, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QWidget,
)

from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.editor.cell_input import CellInput
from fuzzy_workbench.ui.editor.find_bar import FindBar
from fuzzy_workbench.ui.editor.table_editor import TableEditor
from fuzzy_workbench.ui.editor.table_sheet import TableSheet
from fuzzy_workbench.ui.theming import ThemeManager, icon
from fuzzy_workbench.ui.widgets.fill_button import FillButton
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import (
    caption,
    distinct_captions,
    label,
    size_of,
    tooltip,
)

_TAB_MARGINS, _TITLE_LENGTHS = 50, (32, 24, 20, 16, 12)  # in pixels, and in letters
_TAB_STYLE = """
QTabBar::close-button { margin: 4px; }
QTabBar::tear { width: 0; border: none; }
QTabBar QToolButton { padding: 0; background: palette(base); border-radius: 0; }
"""


class EditorTabs(QFrame):
    close_requested = Signal(object)
    new_requested = Signal()
    marks_changed = Signal()

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller, self._themes = controller, themes
        self._editors: dict[Document, TableEditor] = {}
        self._renamed: Document | None = None
        self.glyphs = bool(QSettings().value("glyphs", True, bool))
        self.tabs = QTabBar(expanding=False, drawBase=False, movable=True, tabsClosable=True)
        self.tabs.setStyleSheet(_TAB_STYLE)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        self.plus = having(
            QToolButton(), icon=icon("plus"), toolTip="New table", accessibleName="New table"
        )
        self.tabs.setMinimumWidth(60)
        self.list = having(
            QToolButton(),
            icon=icon("format-list-bulleted"),
            toolTip="All open tables",
            accessibleName="All open tables",
        )
        self.fill = FillButton(self)
        self.name_input = CellInput(self, self.tabs)
        self.find_bar = FindBar(controller, lambda: self.editor)
        self.source_bar = SourceBar(controller)
        self._stack = QStackedWidget()
        top = hbox(self.tabs, self.list, self.plus, STRETCH, self.fill)
        parts = top, self.source_bar, (self._stack, 1), self.find_bar
        vbox(*parts, on=self, margins=(3, 0, 3, 3), spacing=0)

        self.plus.clicked.connect(self.new_requested)
        self.list.clicked.connect(self._show_list)
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.tabs.tabMoved.connect(self._tab_moved)
        self.tabs.tabCloseRequested.connect(self._tab_closed)
        self.tabs.tabBarDoubleClicked.connect(self.begin_rename)
        self.name_input.entered.connect(self._rename)
        controller.documents_changed.connect(self._show_documents)
        controller.state_changed.connect(self._show_state)
        controller.outcome_changed.connect(self._show_outcome)
        controller.selection_changed.connect(self._show_selection)
        themes.changed.connect(self._show_documents)

    @property
    def editor(self) -> TableEditor | None:
        """That of the document in front."""
        document = self._controller.current
        return None if document is None else self._editors.get(document)

    def finish_typing(self) -> None:
        if self.editor is not None:
            self.editor.input.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_titles()

    def wanted_sizes(self) -> list[QSize]:
        """The size of this pane that would show each table whole, of those seen so far."""
        above = self.tabs.sizeHint().height()
        if not self.source_bar.isHidden():
            above += self.source_bar.sizeHint().height()
        return [editor.whole_size + QSize(8, above + 8) for editor in self._editors.values()]

    def set_glyphs(self, shown: bool) -> None:
        self.glyphs = shown
        QSettings().setValue("glyphs", shown)
        for editor in self._editors.values():
            editor.show_sheet(TableSheet(editor.table, shown, editor.sheet.run, editor.sheet.fills))

    def begin_rename(self, index: int) -> None:
        if index >= 0:
            self._renamed = self._controller.documents[index]
            place = self.tabs.tabRect(index).translated(self.tabs.pos())
            self.name_input.open(place, self._renamed.state.name)
            self.name_input.raise_()
            self.name_input.selectAll()

    def _rename(self, name: str) -> None:
        if self._renamed in self._editors and name.strip():
            state = replace(self._renamed.state, name=name.strip())
            self._controller.change(self._renamed, "rename table", state)

    def _show_list(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for document in self._controller.documents:
            text = f"{caption(document.state.name, 60)}\t{size_of(document.state.table)}"
            line = menu.addAction(text, partial(self._controller.bring_to_front, document))
            line.setCheckable(True)
            line.setChecked(document is self._controller.current)
        menu.popup(self.list.mapToGlobal(self.list.rect().bottomLeft()))

    def _show_documents(self) -> None:
        documents, current = self._controller.documents, self._controller.current
        for document in self._editors.keys() - set(documents):
            editor = self._editors.pop(document)
            editor.input.finish(keep=False)
            self._stack.removeWidget(editor)
            editor.deleteLater()
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(documents):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(documents):
                self.tabs.addTab("")
            self._show_titles()
            if current is not None:
                self.tabs.setCurrentIndex(documents.index(current))
        self.list.setVisible(len(documents) > 1)
        if current is None:
            return
        if current not in self._editors:
            editor = TableEditor(self._controller, self._themes, current, self.glyphs)
            editor.picked.connect(self.marks_changed)
            self._editors[current] = editor
            self._stack.addWidget(editor)
        self._stack.setCurrentWidget(self._editors[current])
        self._editors[current].show_outcome()

    def _show_titles(self) -> None:
        states = [document.state for document in self._controller.documents]
        room = self.width() - 3 * self.plus.sizeHint().width() - _TAB_MARGINS * len(states)
        # Names give way before the tabs have to scroll.
        for letters in _TITLE_LENGTHS:
            titles = distinct_captions([state.name for state in states], letters)
            if self.tabs.fontMetrics().horizontalAdvance("".join(titles)) <= room:
                break
        for index, (state, title) in enumerate(zip(states, titles, strict=True)):
            if title != self.tabs.tabText(index):
                self.tabs.setTabText(index, title)
            self.tabs.setTabToolTip(index, tooltip(f"{state.name}\nDouble-click to rename."))

    def _show_state(self, document: Document) -> None:
        self._show_titles()
        if document in self._editors:
            self._editors[document].show_state()

    def _show_outcome(self, document: Document) -> None:
        if document in self._editors:
            self._editors[document].show_outcome()

    def _show_selection(self, document: Document) -> None:
        if document in self._editors:
            self._editors[document].show_selection()

    def _tab_chosen(self, index: int) -> None:
        self._controller.bring_to_front(self._controller.documents[index])

    def _tab_moved(self, old: int, new: int) -> None:
        self._controller.move(self._controller.documents[old], new)

    def _tab_closed(self, index: int) -> None:
        self.close_requested.emit(self._controller.documents[index])


class SourceBar(QWidget):
    """A line above a converted table that says what it follows."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.text = label(role="muted")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.settings = having(QToolButton(), objectName="link", text="Settings…")
        self.detach = having(QToolButton(), objectName="link", text="Detach")
        self.detach.setToolTip("Keep this table as it is, whatever happens to its source")
        hbox((self.text, 1), self.settings, self.detach, on=self, margins=(8, 2, 6, 2))
        self.hide()
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)

    def _refresh(self) -> None:
        document = self._controller.current
        link = document.state.link if document else None
        self.setVisible(link is not None)
        if document is None or link is None:
            return
        tabs = [(source, self._controller.find(source.id)) for source in link.sources]
        names = some_of([tab.state.name if tab else f"{s.name} (closed)" for s, tab in tabs])
        lead = "Follows" if any(tab for _, tab in tabs) else "Made from"
        if self._controller.followers.failure(document):
            lead = "Out of date: cannot follow"
        self.text.setText(one_line(f"{lead} {names}", 80))
        conversion = CONVERSIONS.get(link.conversion)
        self.text.setToolTip(tooltip(f"{conversion.title if conversion else ''}\n{lead} {names}"))
        self.settings.setEnabled(conversion is not None)
