"""The program as it is started, in a process of its own."""

import os
import subprocess
import sys

SCRIPT = """
import sys
from PySide6.QtCore import QSettings, QTimer
import fuzzy_workbench as fw
from fuzzy_workbench.figures.qt_application import application

app = application()
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])

def window():
    return next(each for each in app.topLevelWidgets() if each.isVisible())

def look_and_close():
    shown = window()
    banner = shown.workspace.banner
    if not banner.notice or shown.controller.outcome(shown.controller.current).stale:
        QTimer.singleShot(20, look_and_close)
        return
    document = shown.controller.current
    print(document.state.name, shown.controller.outcome(document).result.summary())
    print(banner.text.text(), [button.text() for button in banner.buttons])
    print(banner.notice.details.splitlines()[-1])
    shown.close()

for name in ("First", "Second"):
    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(0, look_and_close)
    fw.show(**{name: fw.example("cars")})
"""


def test_show_opens_twice_and_an_unexpected_error_leaves_the_work_on_screen(tmp_path):
    ended = subprocess.run(
        [sys.executable, "-c", SCRIPT, tmp_path],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert ended.returncode == 0, ended.stderr
    first, message, cause, second, *_ = ended.stdout.splitlines()
    assert (first, second) == ("First 3 clusters", "Second 3 clusters")
    assert "Your work is unharmed" in message
    assert "Copy details" in message
    assert cause.startswith("ZeroDivisionError")
