"""What differs in the window under another language or system."""

import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QFileInfo, QLocale, QStandardPaths, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit

from fuzzy_workbench.ui import desktop_shortcut
from fuzzy_workbench.ui.commands.cell_commands import CellCommands
from fuzzy_workbench.ui.commands.command import CommandAction
from fuzzy_workbench.ui.widgets.number_box import NumberBox

PROJECT = Path(__file__).parents[3]
# Qt's Ctrl is Cmd on a Mac.
MAC_SYSTEM_KEYS = "Space Tab ` H M ? F5 Alt+D Alt+H Alt+Esc Shift+Q Shift+3 Shift+4 Shift+5"


@pytest.fixture(params=["de_DE", "fr_FR", "en_US", "ar_EG"])
def language(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(before)


def typed(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)
    return box.value()


def test_a_number_box_takes_either_mark_in_any_language(qtbot, language):
    qtbot.addWidget(box := NumberBox())
    box.setRange(-5, 10**7)
    texts = ["0.83", "0,25", ",5", "-1,5", "1234.5"]
    assert [typed(box, text) for text in texts] == [0.83, 0.25, 0.5, -1.5, 1234.5]
    box.setDecimals(0)
    texts = ["1,000", "20.000", "1 000 000", "7", "2,5"]
    assert [typed(box, text) for text in texts] == [1000, 20_000, 10**6, 7, 7]


def test_alpha_takes_a_comma_and_no_box_is_left_to_the_language(ui):
    ui.open_example("cars")
    typed(ui.window.workspace.panel.form.controls["alpha"].spin, "0,83")
    assert ui.document.state.values["alpha"] == 0.83
    sources = (PROJECT / "workbench").rglob("*.py")
    users = [path.name for path in sources if b"QDoubleSpinBox" in path.read_bytes()]
    assert users == ["number_box.py"]


def test_no_command_or_page_uses_a_key_that_macos_takes(ui, monkeypatch):
    taken = {f"Ctrl+{keys}" for keys in MAC_SYSTEM_KEYS.split()}
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        as_on_a_mac = ui.window.group(CellCommands).commands()
    actions = ui.window.commands | {one.key: CommandAction(one, ui.window) for one in as_on_a_mac}
    used = {keys for action in actions.values() for keys in action.shortcuts()}
    assert not used & set(map(QKeySequence, taken))
    manual = " ".join(page.read_text("utf-8") for page in (PROJECT / "docs").rglob("*.md"))
    assert not taken & set(re.findall(r"Ctrl(?:\+\w+)+", manual))


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """An installed copy, as pip records it, under an awkward path."""
    home = tmp_path / "José's $5 copy"
    (record := home / "lib" / "fuzzy_workbench-1.dist-info").mkdir(parents=True)
    path = home / ("fuzzy-workbench-window" + (".exe" if os.name == "nt" else ""))
    path.write_text("#!/bin/sh\necho started\n")
    path.chmod(0o755)
    (record / "RECORD").write_text(f"../{path.name},,\n")
    monkeypatch.syspath_prepend(record.parent)
    return path.resolve()


def test_the_menu_makes_a_shortcut_or_says_why_not(ui, launcher, tmp_path, monkeypatch):
    desktop = tmp_path / "Desktop"
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(desktop))
    desktop.write_bytes(b"")
    ui.command("desktop-shortcut")
    assert ui.notices[-1].text.startswith("Cannot")
    desktop.unlink()
    desktop.mkdir()
    for _ in range(2):
        ui.command("desktop-shortcut")
        (made,) = desktop.iterdir()
        assert ui.notices[-1].text == f"Made the shortcut {made}."
    if sys.platform == "win32":
        assert Path(QFileInfo(made).symLinkTarget()) == launcher
    elif sys.platform == "linux":
        quoted = str(launcher).replace("$", r"\\$")
        assert f'Exec="{quoted}" %F' in made.read_text("utf-8") and os.access(made, os.X_OK)


@pytest.mark.skipif(os.name == "nt", reason="the bundle's script is run by a POSIX shell")
def test_the_bundle_for_a_mac_starts_the_launcher(launcher, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        contents = desktop_shortcut.make_shortcut(launcher, tmp_path) / "Contents"
    script = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert subprocess.check_output([contents / "MacOS" / script]) == b"started\n"


def test_about_shows_the_licences_of_a_download(ui, tmp_path, monkeypatch):
    (file := tmp_path / "licences.txt").write_text("<b>© Someone", "utf-8")
    monkeypatch.setattr("fuzzy_workbench.ui.commands.help.LICENCES", file)
    ui.command("about")
    box = ui.window.findChild(QMessageBox)
    assert "LGPL" in box.text()
    next(button for button in box.buttons() if "Licences" in button.text()).click()
    (shown,) = (text for text in ui.window.findChildren(QPlainTextEdit) if text.isWindow())
    assert shown.isVisible() and shown.toPlainText() == "<b>© Someone"
