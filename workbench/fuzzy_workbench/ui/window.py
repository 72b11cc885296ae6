"""The main window: it only puts the parts together."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.ui.commands.command import (
    CommandAction,
    CommandGroup,
)
from fuzzy_workbench.ui.commands.command_catalogue import (
    COMMAND_GROUPS,
    MENUS,
    PLOT_MENU,
    SUBMENUS,
    TOOLBAR,
)
from fuzzy_workbench.ui.commands.opening import Examples, Opening
from fuzzy_workbench.ui.commands.saving import Recovery
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.panels.welcome import Welcome
from fuzzy_workbench.ui.theming import icon
from fuzzy_workbench.ui.widgets.layouts import having
from fuzzy_workbench.version import NAME

Wanted = TypeVar("Wanted", bound=CommandGroup)

# The start page's buttons, with their icons.
_START_BUTTONS = {
    "open": "folder-open-outline",
    "paste-table": "content-paste",
    "new": "table-plus",
    "generate": "dice-multiple-outline",
}

_USUAL_SIZE = QSize(1480, 880)


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.context = context = Context(self)
        self.controller = controller = context.controller
        self.workspace = workspace = context.workspace
        self.setCentralWidget(workspace)
        self.setStatusBar(workspace.status)
        self._groups = [group(context) for group in COMMAND_GROUPS]
        self.commands = {
            command.key: CommandAction(command, self)
            for group in self._groups
            for command in group.commands()
        }
        context.actions.update(self.commands)
        for action in self.commands.values():
            action.refused.connect(self.controller.report_error)
        self.welcome = Welcome(
            {self.commands[key]: symbol for key, symbol in _START_BUTTONS.items()}
        )
        workspace.start_with(self.welcome)
        self._lay_out()

        self.welcome.example_chosen.connect(self.group(Examples).open_example)
        self.welcome.file_chosen.connect(self.group(Opening).open_path)
        workspace.editors.close_requested.connect(context.close_document)
        for pane in workspace.plots.panes:
            pane.canvas.menu_wanted.connect(self._show_plot_menu)
        for signal in (
            controller.documents_changed,
            controller.state_changed,
            controller.view_state_changed,
            controller.selection_changed,
            controller.outcome_changed,
            workspace.plots.drawn,
            workspace.panes.changed,
            workspace.editors.marks_changed,
            workspace.results.listing_changed,
            context.themes.changed,
        ):
            signal.connect(context.refresh_actions)
        context.actions_due.connect(self._refresh_commands)
        context.session.changed.connect(self._show_title)
        self.closed.connect(self.group(Recovery).keeper.clean_up)
        self._refresh_commands()
        self._show_title()
        self.installEventFilter(self)

    def group(self, kind: type[Wanted]) -> Wanted:
        return next(group for group in self._groups if isinstance(group, kind))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Keys that were typed ahead come before the timer.
        if event.type() == QEvent.Type.ShortcutOverride:
            self.context.catch_up()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.context.may_close(list(self.controller.documents)):
            event.ignore()
            return
        self.workspace.panes.remember()
        QSettings().setValue("geometry", self.saveGeometry())
        # A kernel that is being compiled cannot be interrupted, and may take a few seconds more.
        self.hide()
        self.controller.shut_down()
        self.closed.emit()

    def _lay_out(self) -> None:
        self._submenus: dict[str, QAction] = {}
        for title, groups in MENUS.items():
            self._fill_menu(self.menuBar().addMenu(title), groups)
        self.toolbar = self.addToolBar("Toolbar")
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for key, (text, symbol) in TOOLBAR.items():
            action = (self._submenus | self.commands)[key]
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            tip = (action.statusTip() or text) + (f" ({keys})" if keys else "")
            having(action, iconText=text, icon=icon(symbol), iconVisibleInMenu=False, toolTip=tip)
            self.toolbar.addAction(action)
        for button in self.toolbar.findChildren(QToolButton):
            if button.defaultAction() in self._submenus.values():
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            # They take no focus, so Save would otherwise miss a cell that is being typed.
            button.pressed.connect(self.workspace.editors.finish_typing)
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 30)))
        if isinstance(saved := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(saved)

    def show_within_the_screen(self) -> None:
        """Until the user has sized it. Only the system knows how much room its frame takes."""
        if self.height() < _USUAL_SIZE.height() and not QSettings().contains("geometry"):
            self.showMaximized()
        else:
            self.show()

    def _fill_menu(self, menu: QMenu, groups: Sequence[str], within: str = "") -> None:
        for group in groups:
            menu.addSeparator()
            for key in group.split():
                if key in SUBMENUS:
                    self._fill_menu(submenu := menu.addMenu(key), SUBMENUS[key], key)
                    self._submenus[key] = submenu.menuAction()
                else:
                    menu.addAction(self.commands[key])
                    self.commands[key].within = within

    def _refresh_commands(self) -> None:
        for action in self.commands.values():
            action.refresh()

    def _show_title(self) -> None:
        session = self.context.session
        name = (
            one_line(session.path.stem, 60).replace("[*]", "[*][*]") if session.path else "Untitled"
        )
        self.setWindowTitle(f"{name}[*] – {NAME}" if self.controller.documents else f"{NAME}[*]")
        if (modified := session.is_modified) != self.isWindowModified():
            self.setWindowModified(modified)

    def _show_plot_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in PLOT_MENU:
            menu.addSeparator()
            menu.addActions([x for key in group.split() if (x := self.commands[key]).isEnabled()])
        menu.popup(place)
