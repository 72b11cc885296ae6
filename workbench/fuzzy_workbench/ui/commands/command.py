"""A command, the base of a group of commands, and the action that runs one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.editor.table_editor import TableEditor
from fuzzy_workbench.ui.widgets.layouts import having


@dataclass(frozen=True)
class Command:
    """`command_catalogue` says where it stands in the menus.

    shortcut: several are separated by "; ", and menus show the first.
    fill: makes the command a submenu, and fills it each time that it opens.
    """

    key: str
    text: str
    run: Callable[[], object] | None = None
    enabled: Callable[[], bool] = lambda: True
    shortcut: str | QKeySequence.StandardKey = ""
    help: str = ""
    checked: Callable[[], bool] | None = None
    live_text: Callable[[], str] | None = None
    fill: Callable[[QMenu], object] | None = None


class CommandGroup(QObject):
    """A group of commands, with whatever they need to remember."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.context = context
        self.controller, self.workspace = context.controller, context.workspace
        context.close_guards.append(self.may_close)

    def commands(self) -> list[Command]:
        return []

    def may_close(self, documents: list[Document]) -> bool:
        """Asked before tabs or the window close."""
        return True

    @property
    def document(self) -> Document:
        """The document in front, for commands that are enabled only if there is one."""
        assert self.controller.current is not None
        return self.controller.current

    @property
    def analysed(self) -> Document:
        """The document whose result is on show."""
        return self.controller.analysed or self.document

    @property
    def result(self) -> Result:
        result = self.controller.outcome(self.analysed).result
        assert result is not None
        return result

    def has_document(self) -> bool:
        return self.controller.current is not None

    def has_result(self) -> bool:
        """Whether the result in front is final, so that nothing out of date is exported."""
        return self.has_document() and not self.controller.outcome(self.analysed).stale

    def has_clusters(self) -> bool:
        return self.has_result() and isinstance(self.result, Clustering)


class EditorCommands(CommandGroup):
    """A group of commands that act on the table in front."""

    @property
    def editor(self) -> TableEditor:
        assert self.workspace.editors.editor is not None
        return self.workspace.editors.editor

    def command(
        self,
        key: str,
        text: str,
        run: Callable[[], object] | None = None,
        when: Callable[[], bool] = lambda: True,
        checked: Callable[[], bool] | None = None,
        **rest: Any,
    ) -> Command:
        """`when` and `checked` are asked only while there is an editor in front."""

        def enabled() -> bool:
            editor = self.workspace.editors.editor
            return editor is not None and len(editor.table) > 0 and when()

        is_checked = None if checked is None else lambda: enabled() and checked()
        return Command(key, text, run, enabled, checked=is_checked, **rest)


class CommandAction(QAction):
    """`refused` carries the `InputError` that it raised. `within`: the submenu that it is in."""

    refused = Signal(object)

    def __init__(self, command: Command, window: QMainWindow) -> None:
        super().__init__(command.text, window)
        self.command, self.within = command, ""
        self.setCheckable(command.checked is not None)
        self.setStatusTip(command.help)
        if isinstance(keys := command.shortcut, str):
            self.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        else:
            self.setShortcuts(keys)
        if command.fill is not None:
            self.submenu = QMenu(window, toolTipsVisible=True)
            self.submenu.aboutToShow.connect(self._fill)
            self.setMenu(self.submenu)
        self.triggered.connect(self._run)
        window.addAction(self)

    def refresh(self) -> None:
        command = self.command
        self.setEnabled(command.enabled())
        if command.checked is not None:
            self.setChecked(command.checked())
        if command.live_text is not None:
            self.setText(command.live_text())

    def _run(self) -> None:
        # The window refreshes its commands a moment after a change.
        if self.command.run is not None and self.command.enabled():
            try:
                self.command.run()
            except InputError as error:
                self.refused.emit(error)
        self.refresh()

    def _fill(self) -> None:
        assert self.command.fill is not None
        self.submenu.clear()
        self.command.fill(self.submenu)


def add_ticked(menu: QMenu, text: str, run: Callable[[], object], is_ticked: bool) -> QAction:
    return having(menu.addAction(text, run), checkable=True, checked=is_ticked)
