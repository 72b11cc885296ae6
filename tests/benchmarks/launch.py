"""Starts the program as its command does, and prints the time when the window has been painted."""

import os
import time

from fuzzy_workbench.cli import main

# isort: split
# Qt comes second, as in the command: it reads the source of whatever is imported after it.
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from fuzzy_workbench.figures.qt_application import application


def report():
    (window,) = (each for each in application().topLevelWidgets() if each.isVisible())
    QTest.qWaitForWindowExposed(window)
    application().processEvents()
    print(time.time(), flush=True)
    os._exit(0)


QTimer.singleShot(0, application(), report)
main()
