"""The main window: it only puts the parts together."""

from typing import TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.ui.commands.command import (
    CommandAction,
    CommandGroup,
    build_menus,
    build_toolbar,
)
from fuzzy_workbench.ui.commands.command_catalogue import COMMAND_GROUPS
from fuzzy_workbench.ui.commands.example_commands import Examples
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.commands.recovery_commands import Recovery
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.panels.welcome import Welcome
from fuzzy_workbench.version import NAME

Wanted = TypeVar("Wanted", bound=CommandGroup)

_PLOT_MENU = (
    ("copy-figure", "copy-plot-latex", "export-figure", "appearance"),
    ("unzoom",),
    ("pin", "select-moved", "restore-pin"),
)
_WAYS_IN = ("open", "paste-table", "new", "generate")


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.context = context = Context(self)
        self.controller, self.workspace = controller, workspace = (
            context.controller,
            context.workspace,
        )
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
        self.welcome = Welcome([self.commands[key] for key in _WAYS_IN])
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
            controller.viewing_changed,
            controller.selection_changed,
            controller.outcome_changed,
            workspace.plots.drawn,
            workspace.panes.changed,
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
        build_menus(self, self.commands.values())
        self.toolbar = self.addToolBar("Toolbar")
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        build_toolbar(self.toolbar, self.commands.values())
        # They take no focus, so Save would otherwise miss a cell that is being typed.
        for button in self.toolbar.findChildren(QToolButton):
            button.pressed.connect(self.workspace.editors.finish_typing)
        self.resize(QSize(1480, 880).boundedTo(self.screen().availableSize() - QSize(0, 30)))
        if isinstance(saved := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(saved)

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
        for group in _PLOT_MENU:
            menu.addSeparator()
            menu.addActions([self.commands[key] for key in group if self.commands[key].isEnabled()])
        menu.popup(place)
