"""One box that finds any command, plot, table, method, setting or page of the manual."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from fuzzy_algorithms.methods.method_catalogue import methods_for
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.views.view_catalogue import full_title, views_for
from fuzzy_workbench.ui.commands.command import Command, CommandAction, CommandGroup
from fuzzy_workbench.ui.widgets.layouts import having, vbox
from fuzzy_workbench.ui.widgets.plain_text import tooltip

_KEY = "search"
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Entry(NamedTuple):
    """place: what it is, or its key. help: searched too, but counts for less."""

    title: str
    place: str
    help: str
    run: Callable[[], object]


def matching(entries: list[Entry], typed: str) -> list[Entry]:
    """Those that hold every typed word: at the start of the title, then in it, then elsewhere."""
    words = typed.casefold().split()

    def holds(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in words)

    def rank(entry: Entry) -> tuple[bool, bool]:
        title = entry.title.casefold()
        starts = title.replace("▸ ", ""), title.rpartition("▸ ")[2]
        return not any(each.startswith(" ".join(words)) for each in starts), not holds(entry.title)

    return sorted((each for each in entries if holds(each.title, each.place, each.help)), key=rank)


class SearchBox(QDialog):
    """`last`: the entry that ends the list for any typed text."""

    def __init__(self, parent: QWidget, entries: list[Entry], last: Callable[[str], Entry]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner, self._entries, self._last = parent, entries, last
        self.found: list[Entry] = []
        self.text = QLineEdit(placeholderText="A command, plot, table or setting")
        self.list = having(QTreeWidget(columnCount=2), headerHidden=True, rootIsDecorated=False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        vbox(self.text, self.list, on=self)
        line = self.fontMetrics().height()
        self.resize(42 * line, 24 * line)
        self.list.setColumnWidth(0, 30 * line)
        self.text.textChanged.connect(self._narrow)
        self.text.returnPressed.connect(self._take)
        self.list.itemClicked.connect(self._take)
        self._narrow("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            # Not sent as an event: one that the list ignores would come back here without end.
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _narrow(self, typed: str) -> None:
        self.found = matching(self._entries, typed)
        if typed.strip():
            self.found.append(self._last(typed.strip()))
        self.list.clear()
        for entry in self.found:
            QTreeWidgetItem(self.list, [entry.title, entry.place]).setToolTip(
                0, tooltip(entry.help)
            )
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _take(self) -> None:
        entry = self.found[self.list.currentIndex().row()]
        self.accept()
        # Once the box is gone: some commands act on the part of the window that has the focus.
        QTimer.singleShot(0, self._owner, entry.run)


class Search(CommandGroup):
    def commands(self) -> list[Command]:
        about = "Find a command, plot, table, setting or page of the manual"
        return [Command(_KEY, "&Search…", self._show, shortcut="Ctrl+K", help=about)]

    def _show(self) -> None:
        from fuzzy_workbench.ui.dialogs.manual import page_titles, show_manual

        def in_manual(typed: str) -> Entry:
            run = partial(show_manual, self.workspace, text=typed)
            return Entry(f"Find “{typed}” in the manual", "Manual", "", run)

        entries = [*self._of_analysis()]
        for document in self.controller.documents:
            run = partial(self.controller.bring_to_front, document)
            entries.append(Entry(one_line(document.state.name, 60), "Open table", "", run))
        for key, action in self.context.actions.items():
            if key != _KEY and isinstance(action, CommandAction):
                entries += _of_action(action, f"{action.within} ▸ " if action.within else "")
        entries += [
            Entry(title, "Manual", "", partial(show_manual, self.workspace, page=title))
            for title in page_titles()
        ]
        SearchBox(self.workspace, entries, in_manual).open()

    def _of_analysis(self) -> Iterator[Entry]:
        if (document := self.controller.analysed) is None:
            return
        workspace = self.workspace
        pane = workspace.plots.active
        for view in views_for(pane.scene.result) if pane.scene else ():
            title = full_title(view)
            yield Entry(
                title, "Plot", f"{view.help} ({view.name})", partial(pane.choose, view.name)
            )
        for key, title, about, *_ in workspace.results.chooser.options:
            yield Entry(title, "Table", about, partial(workspace.results.show_listing, key))
        for method in methods_for(document.state.table.kind):
            run = partial(self.controller.set_method, document, method.name)
            yield Entry(method.title, "Method", method.summary, run)
        for name, control in workspace.panel.form.controls.items():
            if not control.isHidden():
                run = partial(workspace.panel.go_to, name)
                yield Entry(control.spec.label, "Setting", control.spec.help, run)


def _of_action(action: QAction, within: str = "") -> Iterator[Entry]:
    """The command, or the lines of its submenu."""
    if not action.isEnabled() or action.isSeparator():
        return
    title = within + re.sub("&(.)", r"\1", action.text())
    if submenu := QMenu.menuInAction(action):
        submenu.aboutToShow.emit()
        for line in submenu.actions():
            yield from _of_action(line, f"{title} ▸ ")
    else:
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        yield Entry(title, keys, action.statusTip(), action.trigger)
