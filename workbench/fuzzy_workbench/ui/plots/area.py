"""The middle of the window: one plot pane, or two side by side."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.ui.plots.pane import PlotPane
from fuzzy_workbench.ui.theming import ThemeManager

_NARROWEST_PAIR = 900


class PlotArea(QSplitter):
    """`active` is the pane that was used last; commands act on it."""

    drawn = Signal()
    doubled = Signal(bool)  # two plots are on show, in two panes or beside a pin, or one again

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=6)
        self._controller = controller
        self.panes = [PlotPane(controller, themes, position) for position in range(2)]
        self.active = self.panes[0]
        self._doubled = False
        for pane in self.panes:
            self.addWidget(pane)
            pane.drawn.connect(self.drawn)
        self.panes[1].hide()
        controller.documents_changed.connect(self._show_panes)
        controller.view_state_changed.connect(self._show_panes)
        controller.state_changed.connect(self._show_panes)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def reset_zoom(self) -> None:
        for pane in self.panes:
            pane.canvas.reset_zoom()

    def step_view(self, step: int) -> None:
        pane = self.active
        if pane.scene is not None and pane.view is not None:
            views = views_for(pane.scene.result)
            pane.choose(views[(views.index(pane.view) + step) % len(views)].name)

    def _show_panes(self) -> None:
        document = self._controller.analysed
        split = document is not None and len(document.view_state.shown) > 1
        doubled = split or (document is not None and document.compared_pin is not None)
        if doubled != self._doubled:
            self._doubled = doubled
            self.doubled.emit(doubled)
        if split == self.panes[1].isHidden():
            stacked = self.width() < min(_NARROWEST_PAIR, 0.9 * self.height())
            self.setOrientation(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
            self.panes[1].setVisible(split)
            self.setSizes([10_000, 10_000])
            self.active = self.panes[0]

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        for pane in self.panes:
            if new is not None and pane.isAncestorOf(new) and pane is not self.active:
                self.active = pane
                self.drawn.emit()
