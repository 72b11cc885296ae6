"""A message shown in place, with buttons for what can be done about it."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QPushButton, QToolButton, QWidget

from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.controller.notices import Action, Line, Notice
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import caption, label

_MOST_DOUBTS = 3
_TEXT_ROOM = 220  # in pixels


class NoticeBox(QFrame):
    """A narrow column, or a `wide` row. A banner is wide, and the user can dismiss it.

    Of a notice's lines it shows the first doubts, and the rest on request.
    """

    answered = Signal(Notice)  # a button of the banner was pressed

    def __init__(self, banner: bool = False, wide: bool = False) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.more = having(QToolButton(), objectName="link", checkable=True)
        self._banner = banner
        self._actions: list[Action] = []
        self._lines: list[QWidget] = []
        self._box = (hbox if banner or wide else vbox)((self.text, 1), self.more, spacing=6)
        self._button_box = hbox(spacing=6) if banner else self._box
        if banner:
            self._box.addLayout(self._button_box)
            self._button_box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._column = vbox(self._box, on=self, spacing=2)
        self.more.toggled.connect(self._show_lines)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        self.notice = notice
        self.setVisible(notice is not None)
        for widget in (*self.buttons, *self._lines):
            widget.hide()
            widget.deleteLater()
        self.buttons, self._actions, self._lines = [], [], []
        if notice is None:
            return
        self.text.setText(notice.text)
        self.setProperty("level", notice.level)
        self.style().polish(self)
        actions = list(notice.actions)
        if notice.details:
            copy = partial(QApplication.clipboard().setText, notice.details)
            actions.append(Action("Copy details", copy))
        if self._banner:
            actions.append(Action("Dismiss", lambda: None))
        self._add_buttons(actions, self._button_box)
        for line in notice.lines:
            self._add_line(line)
        self._show_lines()

    def fit(self, width: int) -> None:
        """A banner's buttons go under its words, if they would leave those too little room."""
        is_tight = self._button_box.sizeHint().width() + _TEXT_ROOM > width
        ways = QBoxLayout.Direction
        self._box.setDirection(ways.TopToBottom if is_tight else ways.LeftToRight)

    def _add_line(self, line: Line) -> None:
        text = label(line.text, "" if line.doubtful else "muted", wrap=True)
        # No wider than its words, so that its buttons stand right after them.
        text.setMaximumWidth(text.fontMetrics().horizontalAdvance(line.text) + 12)
        row = hbox((text, 1), on=(widget := QWidget()), margins=(12, 0, 0, 0), spacing=6)
        self._add_buttons(line.actions, row, "small")
        row.addStretch()
        self._column.addWidget(widget)
        self._lines.append(widget)

    def _add_buttons(self, actions: Sequence[Action], box: QBoxLayout, name: str = "") -> None:
        for action in actions:
            button = having(QPushButton(caption(action.caption, 60)), objectName=name)
            button.clicked.connect(self._clicked)
            box.addWidget(button)
            self.buttons.append(button)
            self._actions.append(action)

    def _show_lines(self) -> None:
        doubts = sum(line.doubtful for line in self.notice.lines) if self.notice else 0
        shown = max(1, min(doubts, _MOST_DOUBTS))
        for at, widget in enumerate(self._lines):
            widget.setVisible(at < shown or self.more.isChecked())
        rest = len(self._lines) - shown
        self.more.setVisible(rest > 0)
        self.more.setText("Fewer notes" if self.more.isChecked() else count_of(rest, "more note"))

    def _clicked(self) -> None:
        action = self._actions[self.buttons.index(cast(QPushButton, self.sender()))]
        notice = self.notice
        # Notes outlast a dialog that they open, as it may be cancelled.
        if self._banner and notice and not (notice.lines and action.caption.endswith("…")):
            self.show_notice(None)
            self.answered.emit(notice)
        action.run()
