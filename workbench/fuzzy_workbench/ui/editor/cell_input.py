"""The box in which a cell or a name is typed."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from fuzzy_workbench.ui.editor.selection_grid import ARROWS, CONTROL, Key

LEAVING_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab)


class CellInput(QLineEdit):
    """`entered` carries changed text; then `left` carries the key event that ended it, if any."""

    entered = Signal(str)
    left = Signal(object)

    def __init__(self, parent: QWidget, owner: QWidget) -> None:
        super().__init__(parent)
        self._owner = owner
        self._typed_over = self.is_open = False
        self.setStyleSheet("border-radius: 0; border-width: 2px; padding: 0 2px;")
        self.hide()

    def open(self, place: QRect, text: str, typed_over: bool = False, focus: bool = True) -> None:
        """After typing over a cell, the left and right arrows leave it, as in a spreadsheet."""
        self._typed_over = typed_over
        self.is_open = True
        self.setText(text)
        self.setModified(typed_over and bool(text))
        room = self.parentWidget().width()  # type: ignore[union-attr]
        width = min(room, max(place.width(), self.fontMetrics().horizontalAdvance(text) + 30, 110))
        self.setGeometry(max(0, min(place.x(), room - width)), place.y(), width, place.height())
        self.show()
        if focus:
            self.setFocus()

    def finish(self, keep: bool = True) -> None:
        if self.is_open:
            self.is_open = False
            if self.hasFocus():
                self._owner.setFocus()
            self.hide()
            self.inputMethodEvent(QInputMethodEvent())  # drops a word that is half composed
            if keep and self.isModified():
                self.entered.emit(self.text())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        key = event.key()
        leaves = key in LEAVING_KEYS or (key in ARROWS and (ARROWS[key][0] or self._typed_over))
        if event.type() == QEvent.Type.ShortcutOverride:
            super().event(event)
            if leaves or key == Key.Key_Escape:
                event.accept()
            elif not event.isAccepted() and event.modifiers() == CONTROL and key != Key.Key_Control:
                self.finish()  # so that Save, say, has what was typed
            return True
        if event.type() == QEvent.Type.KeyPress and (leaves or key == Key.Key_Escape):
            self.finish(keep=bool(leaves))
            if leaves:
                self.left.emit(event)
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # or the grid underneath would act on it

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        to_own_menu = event.reason() == reasons.PopupFocusReason and self.underMouse()
        if event.reason() != reasons.ActiveWindowFocusReason and not to_own_menu:
            self.finish()
