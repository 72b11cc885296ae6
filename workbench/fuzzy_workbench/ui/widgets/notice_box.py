"""A message shown in place, with buttons for what can be done about it."""

from functools import partial
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QPushButton, QWidget

from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.ui.widgets.plain_text import caption, label


class NoticeBox(QFrame):
    """As a banner it is one wide row that the user can dismiss; otherwise a narrow column."""

    answered = Signal(Notice)  # a button of the banner was pressed

    def __init__(self, banner: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._banner = banner
        self._actions: list[Action] = []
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
        self.buttons, self._actions = [], []
        if notice is None:
            return
        self.text.setText(notice.text)
        self.setProperty("level", notice.level)
        self.style().polish(self)
        self._actions = list(notice.actions)
        if notice.details:
            copy = partial(QApplication.clipboard().setText, notice.details)
            self._actions.append(Action("Copy details", copy))
        if self._banner:
            self._actions.append(Action("Dismiss", lambda: None))
        for action in self._actions:
            button = QPushButton(caption(action.caption, 60))
            button.clicked.connect(self._clicked)
            self._box.addWidget(button)
            self.buttons.append(button)

    def _clicked(self) -> None:
        action = self._actions[self.buttons.index(cast(QPushButton, self.sender()))]
        if self._banner:
            notice = self.notice
            self.show_notice(None)
            self.answered.emit(notice)
        action.run()
