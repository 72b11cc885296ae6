"""The middle of the window: the start page, or the tables, the plots and the method."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.picture import Select
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.editor.tabs import EditorTabs
from fuzzy_workbench.ui.pane_layout import PaneLayout
from fuzzy_workbench.ui.panels.method_panel import MethodPanel
from fuzzy_workbench.ui.panels.results_panel import INSPECTOR, ResultsPanel
from fuzzy_workbench.ui.panels.status import StatusBar
from fuzzy_workbench.ui.plots.area import PlotArea
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.fill_button import FillButton
from fuzzy_workbench.ui.widgets.layouts import vbox
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox

_MARGIN = 6  # in pixels, around the panes


class Workspace(QWidget):
    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__()
        self._controller = controller
        self._presenting = False
        self._view: View | None = None
        self._notices: dict[Document, Notice] = {}  # each tab's, until it is answered
        self.banner = NoticeBox(banner=True)
        self.file_banner = NoticeBox(banner=True)  # of its own, so that neither hides the other
        self.account = NoticeBox(banner=True)  # of how the table was read
        self._floating = QWidget(self)
        self.editors = EditorTabs(controller, themes)
        self.results = ResultsPanel(controller, themes)
        self.plots = PlotArea(controller, themes)
        self.panel = MethodPanel(controller)
        self.status = StatusBar(controller)
        self.pages = QStackedWidget()
        self.panes = PaneLayout(self.editors, self.results, self.plots, self.panel)
        self._fill_buttons: dict[FillButton, QWidget] = {
            self.editors.fill: self.editors,
            self.results.fill: self.results,
            **{pane.fill: self.plots for pane in self.plots.panes},
        }
        self._lay_out()

        for button in self._fill_buttons:
            button.clicked.connect(self._fill_clicked)
        self.panes.changed.connect(self._show_filling)
        self.plots.doubled.connect(self.panes.make_room)
        self.plots.drawn.connect(self._follow_view)
        for pane in self.plots.panes:
            pane.canvas.intended.connect(self._explain_a_click)
        controller.noticed.connect(self._show_notice)
        self.banner.answered.connect(self._forget_notice)
        self.account.answered.connect(self._forget_notice)
        controller.documents_changed.connect(self.show_page)
        for signal in (controller.documents_changed, controller.state_changed):
            signal.connect(self._drop_old_notice)
            signal.connect(self.panes.fit)

    def start_with(self, page: QWidget) -> None:
        """`page` is shown while no table is open."""
        self.pages.insertWidget(0, page)
        # Or its height, with a long account under it, would push the window off a small screen.
        page.setMinimumHeight(1)
        self.show_page()

    def show_page(self) -> None:
        if not self._controller.documents:
            self.panes.fill(None)
        self.pages.setCurrentIndex(int(bool(self._controller.documents)))

    def set_presenting(self, presenting: bool) -> None:
        """No pane fills the stage, and the tabs' own notices wait until it is left."""
        self._presenting = presenting
        self.panes.fill(None)
        for button in self._fill_buttons:
            button.setVisible(not presenting)
        self._drop_old_notice()

    def toggle_filling(self) -> None:
        """For the pane that has the focus, or else the plots."""
        focused = self.window().focusWidget()
        tables = (self.editors, self.results)
        pane = next((each for each in tables if focused and each.isAncestorOf(focused)), self.plots)
        self.panes.fill(None if self.panes.filling else pane)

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
        self.pages.addWidget(self.panes)
        vbox((self.pages, 1), self.account, on=self, margins=(_MARGIN, 4, _MARGIN, 0), spacing=6)
        vbox(self.file_banner, self.banner, on=self._floating, margins=0)
        self._floating.raise_()
        self._floating.installEventFilter(self)
        self.pages.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._place_notices()
        return False

    def _place_notices(self) -> None:
        """Messages float at the foot of the results, which make way, so that no pane moves."""
        room, column = self.pages.geometry(), self.panes.sizes()[0] or self.pages.width() // 2
        for banner in (self.file_banner, self.banner):
            banner.fit(column)
        width = min(room.width(), max(column, self._floating.minimumSizeHint().width()))
        height = max(0, self._floating.heightForWidth(width))
        self._floating.setGeometry(_MARGIN, room.bottom() + 1 - height, width, height)
        self.results.keep_clear(height)

    def _fill_clicked(self) -> None:
        pane = self._fill_buttons[cast(FillButton, self.sender())]
        self.panes.fill(None if self.panes.filling else pane)

    def _show_filling(self) -> None:
        for button in self._fill_buttons:
            button.show_filling(self.panes.filling is not None)

    def _show_notice(self, notice: Notice) -> None:
        if notice.document is not None:
            self._notices[notice.document] = notice
        if notice.document is None:
            self.banner.show_notice(notice)
        elif notice.document is self._controller.current:
            self.banner.show_notice(None)
            self._drop_old_notice()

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
        own = self._notices.get(front) if front and not self._presenting else None
        account, own = (own, None) if own and own.lines else (None, own)
        if account is not self.account.notice:
            self.account.show_notice(account)
        is_general = notice and notice.document is None and _is_about(notice, front)
        waits = notice and (notice.actions or notice.details or notice.lasting or is_dragging())
        if own is not notice and not (is_general and waits):
            self.banner.show_notice(own)

    def _follow_view(self) -> None:
        view = self.plots.active.view
        if view is not self._view:
            self._view = view
            self.status.hint.setText(view.hint if view else "")
            if view is not None and view.listing:
                self.results.show_listing(view.listing)

    def _explain_a_click(self, intent: object) -> None:
        if isinstance(intent, Select) and len(intent.rows) == 1 and not intent.extend:
            self.results.show_listing(INSPECTOR)


def _is_about(notice: Notice, document: Document | None) -> bool:
    return notice.about is None or (document is not None and document.state.table is notice.about)
