"""The one Qt application, which painting needs for its fonts even where there is no window."""

import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from fuzzy_resources import ROOT
from fuzzy_workbench.version import NAME


def application(headless: bool = False) -> QApplication:
    """`headless` draws figures with no display."""
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    # Elsewhere the usual platform always starts, and it is the one that finds the system's fonts.
    offscreen = headless and sys.platform == "linux"
    started = QApplication([NAME, *(["-platform", "offscreen"] if offscreen else [])])
    started.setOrganizationName(NAME)
    started.setApplicationName(NAME)
    started.setWindowIcon(QIcon(str(ROOT / "icons" / "application.svg")))
    return started
