"""The middle of the window: the start page, or the tables, the plots and the method."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.picture import Select
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.editor.tabs import EditorTabs
from fuzzy_workbench.ui.panels.inspector import Inspector
from fuzzy_workbench.ui.panels.method_panel import MethodPanel
from fuzzy_workbench.ui.panels.results_panel import ResultsPanel
from fuzzy_workbench.ui.panels.status import StatusBar
from fuzzy_workbench.ui.plots.area import PlotArea
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox

_NARROWEST_TABLES, _TWO_PLOTS = 260, 1100
_INSPECTOR = "inspector"


class Workspace(QWidget):
    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self._controller = controller
        self._lent = 0
        self._view: View | None = None
        self._notices: dict[Document, Notice] = {}  # each tab's, until it is answered
        self.banner = NoticeBox(banner=True)
        self.editors = EditorTabs(controller, themes)
        self.results = ResultsPanel(controller, themes)
        self.inspector = Inspector(controller, themes)
        self.results.add_page(_INSPECTOR, "Why?", self.inspector)
        self.plots = PlotArea(controller, themes)
        self.panel = MethodPanel(controller)
        self.status = StatusBar(controller)
        self.pages = QStackedWidget()
        self._lay_out()

        self.plots.doubled.connect(self._make_room)
        self.plots.drawn.connect(self._follow_view)
        for pane in self.plots.panes:
            pane.canvas.intended.connect(self._explain_a_click)
        controller.noticed.connect(self._show_notice)
        self.banner.answered.connect(self._forget_notice)
        controller.documents_changed.connect(self.show_page)
        for signal in (controller.documents_changed, controller.state_changed):
            signal.connect(self._drop_old_notice)

    def start_with(self, page: QWidget) -> None:
        """`page` is shown while no table is open."""
        self.pages.insertWidget(0, page)
        self.show_page()

    def show_page(self) -> None:
        self.pages.setCurrentIndex(int(bool(self._controller.documents)))

    def remember_layout(self) -> None:
        self._make_room(False)
        for name, splitter in self._splitters.items():
            QSettings().setValue(name, splitter.saveState())

    def focus_next_part(self) -> None:
        focused = self.window().focusWidget()
        parts: list[tuple[QWidget, QWidget | None]] = [
            (self.editors, self.editors.editor),
            (self.results, self.results.chooser.tabs),
            *((pane, pane.chooser.tabs) for pane in self.plots.panes),
            (self.panel, self.panel.methods),
        ]
        parts = [(part, entry) for part, entry in parts if part.isVisible()]
        inside = [focused is not None and part.isAncestorOf(focused) for part, _ in parts]
        _, entry = parts[(inside.index(True) + 1) % len(parts) if any(inside) else 0]
        if entry is not None:
            entry.setFocus(Qt.FocusReason.TabFocusReason)

    def _lay_out(self) -> None:
        self.tables = _splitter(Qt.Orientation.Vertical, {self.editors: 360, self.results: 300})
        work = _splitter(
            Qt.Orientation.Horizontal, {self.tables: 410, self.plots: 650, self.panel: 280}
        )
        for place, stretch in enumerate((1, 3, 0)):
            work.setStretchFactor(place, stretch)
        work.setCollapsible(1, False)
        self._splitters = {"rows": self.tables, "columns": work}
        self.pages.addWidget(work)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 0)
        column.addWidget(self.pages, 1)
        # Below the work, so that tabs and controls stay where they are when it appears.
        column.addWidget(self.banner)
        for name, splitter in self._splitters.items():
            if isinstance(saved := QSettings().value(name), QByteArray):
                splitter.restoreState(saved)

    def _show_notice(self, notice: Notice) -> None:
        if notice.document is not None:
            self._notices[notice.document] = notice
        if notice.document in (None, self._controller.current):
            self.banner.show_notice(notice)

    def _forget_notice(self, notice: Notice) -> None:
        if notice.document is not None:
            self._notices.pop(notice.document, None)
        self._drop_old_notice()

    def _drop_old_notice(self) -> None:
        """A message with nothing to press is about the work as it was. A tab's own comes back."""
        front, notice = self._controller.current, self.banner.notice
        self._notices = {
            document: own
            for document, own in self._notices.items()
            if document in self._controller.documents and _is_about(own, document)
        }
        is_general = notice is not None and notice.document is None and _is_about(notice, front)
        if (
            notice
            and is_general
            and (notice.actions or notice.details or notice.lasting or is_dragging())
        ):
            return
        if (own := self._notices.get(front) if front else None) is not notice:
            self.banner.show_notice(own)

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


def _is_about(notice: Notice, document: Document | None) -> bool:
    return notice.about is None or (document is not None and document.state.table is notice.about)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=6)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter
