"""A message shown in place, with buttons for what can be done about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QPushButton, QWidget

from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.ui.widgets.plain_text import caption, label
from fuzzy_workbench.ui.widgets.properties import having


class NoticeBox(QFrame):
    """As a banner it is one wide row that the user can dismiss; otherwise a narrow column."""

    def __init__(self, banner: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._banner = banner
        self._actions: dict[str, Callable[[], object]] = {}
        direction = QBoxLayout.Direction
        self._box = QBoxLayout(direction.LeftToRight if banner else direction.TopToBottom, self)
        self._box.addWidget(self.text, 1)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        self.notice = notice
        self.setVisible(notice is not None)
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons, self._actions = [], {}
        if notice is None:
            return
        self.text.setText(notice.text)
        self.setProperty("level", notice.level)
        self.style().polish(self)
        self._actions = dict(notice.actions)
        if notice.details:
            self._actions["Copy details"] = partial(
                QApplication.clipboard().setText, notice.details
            )
        if self._banner:
            self._actions["Dismiss"] = self.hide
        for text in self._actions:
            button = having(QPushButton(caption(text, 60)), objectName=text)
            button.clicked.connect(self._clicked)
            self._box.addWidget(button)
            self.buttons.append(button)

    def _clicked(self) -> None:
        action = self._actions[self.sender().objectName()]
        if self._banner:
            self.show_notice(None)
        action()
