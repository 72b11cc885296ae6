"""The one Qt application, which painting needs for its fonts even where there is no window."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from fuzzy_resources import ROOT
from fuzzy_workbench.version import NAME


class Application(QApplication):
    # macOS hands over a file from Finder or the Dock as an event, not as an argument.
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # It may also send the arguments, the program's own script among them.
        path = Path(event.file())
        if path.absolute() not in (Path(word).absolute() for word in (*sys.argv, *sys.orig_argv)):
            self.file_opened.emit(path)
        return True


def application(headless: bool = False) -> QApplication:
    """`headless` draws figures with no display."""
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    # Elsewhere the usual platform always starts, and it is the one that finds the system's fonts.
    offscreen = headless and sys.platform == "linux"
    started = Application([NAME, *(["-platform", "offscreen"] if offscreen else [])])
    started.setOrganizationName(NAME)
    started.setApplicationName(NAME)
    # Qt's own file dialog would stall the window while it combs the desktop's themes for icons.
    QIcon.setThemeSearchPaths([str(ROOT / "icons")])
    started.setWindowIcon(QIcon(str(ROOT / "icons" / "application.svg")))
    return started
