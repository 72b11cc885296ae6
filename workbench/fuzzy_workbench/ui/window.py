"""The main window: it only puts the parts together."""

from typing import TypeVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.figures.drawing.picture import Select
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.commands.command import (
    CommandAction,
    CommandGroup,
    build_menus,
    build_toolbar,
)
from fuzzy_workbench.ui.commands.command_catalogue import COMMAND_GROUPS
from fuzzy_workbench.ui.commands.example_commands import Examples
from fuzzy_workbench.ui.editor.tabs import EditorTabs
from fuzzy_workbench.ui.panels.inspector import Inspector
from fuzzy_workbench.ui.panels.method_panel import MethodPanel
from fuzzy_workbench.ui.panels.results_panel import ResultsPanel
from fuzzy_workbench.ui.panels.status import StatusBar
from fuzzy_workbench.ui.panels.welcome import Welcome
from fuzzy_workbench.ui.plots.area import PlotArea
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox

Wanted = TypeVar("Wanted", bound=CommandGroup)
_PLOT_MENU = (
    ("copy-figure", "export-figure", "appearance"),
    ("unzoom",),
    ("pin", "select-moved", "restore-pin"),
)
_NARROWEST_TABLES, _TWO_PLOTS = 260, 1100
_AFTER_DRAG_MS = 60
_INSPECTOR = "inspector"
_WAYS_IN = ("open", "paste-table", "new", "generate")


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Fuzzy Workbench")
        self.controller = controller = Controller(self)
        self.themes = ThemeManager(self)
        self.banner = NoticeBox(banner=True)
        self.editors = EditorTabs(controller, self.themes)
        self.results = ResultsPanel(controller, self.themes)
        self.inspector = Inspector(controller, self.themes)
        self.results.add_page(_INSPECTOR, "Why?", self.inspector)
        self.plots = PlotArea(controller, self.themes)
        self.panel = MethodPanel(controller)
        self.status = StatusBar(controller)
        self._commands_due = QTimer(self, singleShot=True)
        self._commands_due.timeout.connect(self._refresh_commands_now)
        self.features = [feature(self) for feature in COMMAND_GROUPS]
        self.commands = {
            command.key: CommandAction(command, self)
            for feature in self.features
            for command in feature.commands()
        }
        self.welcome = Welcome([self.commands[key] for key in _WAYS_IN])
        self._lent = 0
        self._view: View | None = None
        self._lay_out()

        self.panel.suggest.setDefaultAction(self.commands["suggestion"])
        self.welcome.example_chosen.connect(self.feature(Examples).open_example)
        self.editors.close_requested.connect(self.close_document)
        self.plots.doubled.connect(self._make_room)
        self.plots.drawn.connect(self._follow_view)
        for pane in self.plots.panes:
            pane.canvas.menu_wanted.connect(self._show_plot_menu)
            pane.canvas.intended.connect(self._explain_a_click)
        controller.noticed.connect(self.banner.show_notice)
        controller.documents_changed.connect(self._show_page)
        for signal in (controller.documents_changed, controller.state_changed):
            signal.connect(self._drop_old_notice)
        for signal in (
            controller.documents_changed,
            controller.state_changed,
            controller.viewing_changed,
            controller.selection_changed,
            controller.outcome_changed,
            self.plots.drawn,
            self.themes.changed,
        ):
            signal.connect(self.refresh_commands)
        self._refresh_commands_now()
        self.installEventFilter(self)

    def feature(self, kind: type[Wanted]) -> Wanted:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def refresh_commands(self) -> None:
        """Once for many changes; later in a drag, when the plot needs the time."""
        self._commands_due.start(_AFTER_DRAG_MS if is_dragging() else 0)

    def _refresh_commands_now(self) -> None:
        self._commands_due.stop()
        for action in self.commands.values():
            action.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Keys that were typed ahead come before the timer.
        if event.type() == QEvent.Type.ShortcutOverride and self._commands_due.isActive():
            self._refresh_commands_now()
        return False

    def close_document(self, document: Document) -> None:
        if all(feature.may_close([document]) for feature in self.features):
            self.controller.close(document)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(feature.may_close(list(self.controller.documents)) for feature in self.features):
            event.ignore()
            return
        self._make_room(False)
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            settings.setValue(name, splitter.saveState())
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
        self.setStatusBar(self.status)

        self.tables = tables = _splitter(
            Qt.Orientation.Vertical, {self.editors: 360, self.results: 300}
        )
        work = _splitter(Qt.Orientation.Horizontal, {tables: 410, self.plots: 650, self.panel: 280})
        for place, stretch in enumerate((1, 3, 0)):
            work.setStretchFactor(place, stretch)
        work.setCollapsible(1, False)
        self._splitters = {"rows": tables, "columns": work}
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(work)
        middle = QWidget()
        self.setCentralWidget(middle)
        column = QVBoxLayout(middle)
        column.setContentsMargins(6, 4, 6, 0)
        column.addWidget(self.pages, 1)
        # Below the work, so that tabs and controls stay where they are when it appears.
        column.addWidget(self.banner)

        self.resize(QSize(1480, 880).boundedTo(self.screen().availableSize() - QSize(0, 30)))
        settings = QSettings()
        if isinstance(saved := settings.value("geometry"), QByteArray):
            self.restoreGeometry(saved)
        for name, splitter in self._splitters.items():
            if isinstance(saved := settings.value(name), QByteArray):
                splitter.restoreState(saved)

    def _show_page(self) -> None:
        self.pages.setCurrentIndex(int(bool(self.controller.documents)))

    def _drop_old_notice(self) -> None:
        """A message with nothing to press is about the work as it was."""
        if (notice := self.banner.notice) is None:
            return
        front = self.controller.current
        outdated = notice.about is not None and not (front and front.state.table is notice.about)
        if outdated or not (notice.actions or notice.details or is_dragging()):
            self.banner.show_notice(None)

    def _make_room(self, for_two_plots: bool) -> None:
        """Two plots borrow width from the tables, and give it back."""
        columns = self._splitters["columns"]
        if columns.indexOf(self.plots) < 0:
            return
        tables, plots, panel = columns.sizes()
        lent = -self._lent
        if for_two_plots:
            lent = max(0, min(tables - _NARROWEST_TABLES, _TWO_PLOTS - plots))
        self._lent = max(0, lent)
        columns.setSizes([tables - lent, plots + lent, panel])

    def _follow_view(self) -> None:
        view = self.plots.active.view
        if view is not self._view:
            self._view = view
            self.status.hint.setText(view.hint if view else "")
            if view is not None and view.listing:
                self.results.show_listing(view.listing)

    def _explain_a_click(self, intent: object) -> None:
        if isinstance(intent, Select) and len(intent.rows) == 1 and not intent.extend:
            self.results.show_listing(_INSPECTOR)

    def _show_plot_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in _PLOT_MENU:
            menu.addSeparator()
            menu.addActions([self.commands[key] for key in group if self.commands[key].isEnabled()])
        menu.popup(place)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=6)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter
