"""The program as it is started, in a process of its own."""

import os
import subprocess
import sys

SCRIPT = """
import sys
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
import fuzzy_workbench as fw
from fuzzy_resources import ROOT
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

def close_once_opened():
    if not (documents := window().controller.documents):
        QTimer.singleShot(20, close_once_opened)
        return
    print(*(document.state.name for document in documents))
    window().close()

sys.argv.append(str(ROOT / "examples" / "cars.csv"))
for name in ("cars.csv", "trucks.csv"):
    event = QFileOpenEvent(str(ROOT / "examples" / name))
    QTimer.singleShot(0, lambda event=event: app.sendEvent(app, event))
QTimer.singleShot(0, close_once_opened)
fw.show()
"""


def test_show_opens_again_outlasts_an_unexpected_error_and_takes_a_file_from_finder(tmp_path):
    ended = subprocess.run(
        [sys.executable, "-c", SCRIPT, tmp_path],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert ended.returncode == 0, ended.stderr
    first, message, cause, second, *_, opened = ended.stdout.splitlines()
    assert (first, second) == ("First 3 clusters", "Second 3 clusters")
    assert "Your work is unharmed" in message
    assert opened == "trucks"
    assert "Copy details" in message
    assert cause.startswith("ZeroDivisionError")
