"""What commands and dialogs may use. It is all that they know of the window."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction

from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.session import Session
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.mouse import is_dragging
from fuzzy_workbench.ui.workspace import Workspace

_PUT_OFF_MS = 60


class Context(QObject):
    """actions: every command, by key. close_guards: each may refuse to let documents close."""

    actions_due = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = Controller(self)
        self.session = Session(self.controller)
        self.themes = ThemeManager(self)
        self.workspace = Workspace(self.controller, self.themes)
        self.actions: dict[str, QAction] = {}
        self.close_guards: list[Callable[[list[Document]], bool]] = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.actions_due)
        self.controller.activity.connect(self._hurry_if_idle)

    def refresh_actions(self) -> None:
        """Once for many changes; later in a drag or during work, when the plot needs the time."""
        self._due.start(_PUT_OFF_MS if is_dragging() or self.controller.jobs else 0)

    def _hurry_if_idle(self) -> None:
        if self._due.isActive() and not self.controller.jobs:
            self.refresh_actions()

    def catch_up(self) -> None:
        """Do now the refresh that is due, if one is."""
        if self._due.isActive():
            self._due.stop()
            self.actions_due.emit()

    def may_close(self, documents: list[Document]) -> bool:
        self.workspace.editors.finish_typing()
        return all(guard(documents) for guard in self.close_guards)

    def close_document(self, document: Document) -> None:
        if self.may_close([document]):
            self.controller.close(document)
