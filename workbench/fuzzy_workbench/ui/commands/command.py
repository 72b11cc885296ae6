"""Commands as data, and the menus and toolbar that are made from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.theming import icon

MENUS = ("File", "Edit", "Table", "Analysis", "View", "Help")


@dataclass(frozen=True)
class Command:
    """menu: one of `MENUS`, "File/Export" for a submenu, or "" for none.

    group: orders a menu's commands, with a line between groups.
    shortcut: several are parted by "; ", and menus show the first.
    fill: makes the command a submenu, and fills it each time that it opens.
    toolbar: its place there, with a line between tens, and its short name.
    """

    key: str
    text: str
    menu: str
    group: int
    run: Callable[[], object] | None = None
    shortcut: str | QKeySequence.StandardKey | None = None
    icon: str = ""
    help: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    live_text: Callable[[], str] | None = None
    fill: Callable[[QMenu], object] | None = None
    toolbar: tuple[int, str] | None = None

    def is_enabled(self) -> bool:
        return self.enabled is None or self.enabled()


class CommandGroup(QObject):
    """A group of commands, with whatever they need to remember."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.context, self.controller, self.workspace = (
            context,
            context.controller,
            context.workspace,
        )
        context.close_guards.append(self.may_close)

    def commands(self) -> list[Command]:
        raise NotImplementedError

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


class CommandAction(QAction):
    """`refused` carries the `InputError` that a command raised."""

    refused = Signal(object)

    def __init__(self, command: Command, window: QMainWindow) -> None:
        super().__init__(command.text, window)
        self.command = command
        self.setCheckable(command.checked is not None)
        self.setStatusTip(command.help)
        if isinstance(command.shortcut, str):
            self.setShortcuts(QKeySequence.listFromString(command.shortcut))
        elif command.shortcut is not None:
            self.setShortcuts(command.shortcut)
        if command.icon:
            self.setIcon(icon(command.icon))
        if command.toolbar:
            keys = self.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self.setIconText(command.toolbar[1])
            self.setToolTip((command.help or command.toolbar[1]) + (f" ({keys})" if keys else ""))
        if command.fill is not None:
            self.submenu = QMenu(window, toolTipsVisible=True)
            self.submenu.aboutToShow.connect(self._fill)
            self.setMenu(self.submenu)
        self.triggered.connect(self._run)
        window.addAction(self)

    def refresh(self) -> None:
        command = self.command
        self.setEnabled(command.is_enabled())
        if command.checked is not None:
            self.setChecked(command.checked())
        if command.live_text is not None:
            self.setText(command.live_text())

    def _run(self) -> None:
        # The window refreshes its commands a moment after a change.
        if self.command.run is not None and self.command.is_enabled():
            try:
                self.command.run()
            except InputError as error:
                self.refused.emit(error)
        self.refresh()

    def _fill(self) -> None:
        assert self.command.fill is not None
        self.submenu.clear()
        self.command.fill(self.submenu)


def build_menus(window: QMainWindow, actions: Iterable[CommandAction]) -> None:
    menus = {name: window.menuBar().addMenu(f"&{name}") for name in MENUS}
    last_group: dict[str, int] = {}

    def menu_for(path: str, group: int) -> QMenu:
        if path not in menus:
            parent, _, title = path.rpartition("/")
            menus[path] = menu_for(parent, group).addMenu(title)
        if last_group.setdefault(path, group) != group:
            last_group[path] = group
            menus[path].addSeparator()
        return menus[path]

    for action in sorted(actions, key=lambda action: action.command.group):
        if action.command.menu:
            menu_for(action.command.menu, action.command.group).addAction(action)


def build_toolbar(toolbar: QToolBar, actions: Iterable[CommandAction]) -> None:
    placed = {action.command.toolbar[0]: action for action in actions if action.command.toolbar}
    last = min(placed)
    for place, action in sorted(placed.items()):
        if place // 10 != last // 10:
            toolbar.addSeparator()
        last = place
        toolbar.addAction(action)
        button = toolbar.widgetForAction(action)
        if action.command.fill is not None and isinstance(button, QToolButton):
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
