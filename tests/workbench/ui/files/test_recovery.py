import os
import subprocess
import sys

import pytest

from fuzzy_workbench.controller.recovery import recovery_root
from fuzzy_workbench.ui.commands.saving import Recovery

CRASHING = """
import sys
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from driver import Driver
from fuzzy_workbench.figures.qt_application import application
from fuzzy_workbench.controller import recovery
from fuzzy_workbench.ui.window import MainWindow

application()
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
recovery._DELAY_SECONDS = 0.01
ui = Driver(MainWindow())
ui.open_example("diseases")
ui.set_parameters(eta=0.25)
for _ in range(3000):
    if list(recovery.recovery_root().glob("*/project.json")):
        print("kept", flush=True)
        input()
    QTest.qWait(10)
"""


def copies():
    return list(recovery_root().glob("*/project.json"))


def let_the_delay_pass(ui):
    timer = ui.window.group(Recovery).keeper.timer
    if timer.isActive():
        timer.start(0)
    ui.settle()


def test_a_killed_programs_work_is_offered_until_it_is_taken(user, tmp_path, start_again):
    command = [sys.executable, "-c", CRASHING, tmp_path / "settings"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **pipes) as child:
        assert child.stdout.readline().strip() == b"kept"
        meanwhile = start_again()
        assert meanwhile.window.workspace.banner.notice is None and meanwhile.window.close()
        child.kill()
        child.wait()

    ignoring = start_again()
    assert (
        "unsaved work" in ignoring.window.workspace.banner.notice.text and ignoring.window.close()
    )

    (old,) = copies()
    user.ui = ui = start_again()
    user.press("Dismiss")
    user.command("recover")
    user.press("Restore it")
    assert ui.result.parameters.eta == 0.25 and ui.window.isWindowModified()
    assert copies()
    let_the_delay_pass(ui)
    assert len(copies()) == 1 and not old.exists()
    user.command("quit", "Discard")
    assert not list(recovery_root().iterdir())


def test_there_is_a_copy_only_while_work_is_unsaved(ui, user, tmp_path):
    assert recovery_root().is_relative_to(tmp_path)
    ui.open_example("cars")
    let_the_delay_pass(ui)
    assert not copies()
    ui.set_parameters(alpha=0.5)
    let_the_delay_pass(ui)
    (index,) = copies()
    if os.name == "posix":
        assert index.parent.stat().st_mode & 0o077 == 0
    user.command("save", tmp_path / "work.fwb")
    let_the_delay_pass(ui)
    assert not list(recovery_root().iterdir())


@pytest.mark.parametrize("button", ["Restore it", "Delete it"])
def test_a_damaged_copy_goes_only_on_request(user, start_again, button):
    (recovery_root() / "old").mkdir(parents=True)
    (recovery_root() / "old" / "project.json").write_text("{")
    user.ui = ui = start_again()
    user.answers.append("Delete")
    user.press(button)
    if button == "Restore it":
        assert "damaged" in ui.window.workspace.banner.notice.text and copies()
    else:
        assert not copies() and not ui.window.commands["recover"].isEnabled()


def test_the_user_hears_when_no_copy_can_be_kept(ui):
    recovery_root().parent.mkdir(parents=True, exist_ok=True)
    recovery_root().write_text("in the way")
    ui.open_example("cars")
    ui.set_parameters(alpha=0.5)
    let_the_delay_pass(ui)
    assert "save your work often" in ui.window.workspace.banner.notice.text
