"""A row of tabs that puts what does not fit under "More"."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolButton, QWidget

from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox
from fuzzy_workbench.ui.widgets.plain_text import caption, tooltip

_TAB_PADDING = 22


class Option(NamedTuple):
    """prominent: it has a tab where there is room. group: its heading under "More"."""

    key: str
    title: str
    help: str = ""
    prominent: bool = True
    group: str = ""


class Chooser(QWidget):
    chosen = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.options: Sequence[Option] = ()
        self._current = ""
        self._on_tabs: list[Option] = []
        self.tabs = QTabBar(expanding=False, drawBase=False, usesScrollButtons=False)
        self.more = having(QToolButton(), text="More", objectName="more")
        self.menu = QMenu(self.more, toolTipsVisible=True)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        hbox(self.tabs, self.more, STRETCH, on=self, margins=0, spacing=0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.menu.triggered.connect(self._line_chosen)

    def show_options(self, options: Sequence[Option], current: str) -> None:
        if (options, current) != (self.options, self._current):
            self.options, self._current = options, current
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        shown = [each for each in self.options if each.prominent or each.key == self._current]
        while len(shown) > 1 and self._width_of(shown) > self.width():
            shown.remove(next(each for each in reversed(shown) if each.key != self._current))
        with QSignalBlocker(self.tabs):
            if shown != self._on_tabs:
                self._on_tabs = shown
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for option in shown:
                    self.tabs.setTabToolTip(
                        self.tabs.addTab(caption(option.title)), tooltip(option.help)
                    )
            keys = [option.key for option in shown]
            self.tabs.setCurrentIndex(keys.index(self._current) if self._current in keys else -1)
        self.more.setVisible(len(shown) < len(self.options))

    def _width_of(self, shown: list[Option]) -> int:
        advance = self.tabs.fontMetrics().horizontalAdvance
        tabs = sum(advance(option.title) + _TAB_PADDING for option in shown)
        return tabs + (self.more.sizeHint().width() if len(shown) < len(self.options) else 0)

    def _fill_menu(self) -> None:
        self.menu.clear()
        others = [option for option in self.options if option not in self._on_tabs]
        for group in dict.fromkeys(option.group for option in others):
            if group:
                # A menu's own section titles are not drawn on every system.
                self.menu.addSeparator()
                self.menu.addAction(group).setEnabled(False)
            for option in (each for each in others if each.group == group):
                action = self.menu.addAction(caption(option.title))
                action.setData(option.key)
                action.setToolTip(tooltip(option.help))

    def _tab_chosen(self, index: int) -> None:
        self.chosen.emit(self._on_tabs[index].key)

    def _line_chosen(self, action: QAction) -> None:
        self.chosen.emit(action.data())
