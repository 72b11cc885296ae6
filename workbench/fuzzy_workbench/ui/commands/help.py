"""The Help menu."""

import sys
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit

from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.version import NAME, __version__

# Only a download bundles other people's code, and has this file.
LICENCES = Path(sys.prefix, "licences.txt")
_ABOUT = (
    f"<h3>{NAME} {__version__}</h3>"
    "<p>Clusters, classifies and ranks intuitionistic fuzzy, m-polar, interval and ordinary data. "
    "The manual names the paper behind each method.</p>"
    "<p>It uses Qt and PySide6, © The Qt Company Ltd. and other contributors, under the GNU LGPL "
    "version 3.</p>"
)


class Help(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            # Qt's standard key is Cmd+? on a Mac, which the system takes.
            Command("manual", "&Manual", self._manual, shortcut="F1"),
            Command("desktop-shortcut", "Make a &desktop shortcut", self._shortcut),
            Command("about", "&About Fuzzy Workbench", self._about),
        ]

    def _manual(self) -> None:
        from fuzzy_workbench.ui.dialogs.manual import show_manual

        show_manual(self.workspace)

    def _shortcut(self) -> None:
        from fuzzy_workbench.ui.desktop_shortcut import installed_launcher, make_shortcut

        desktop = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DesktopLocation)
        shortcut = make_shortcut(installed_launcher(), Path(desktop))
        self.controller.notify(f"Made the shortcut {shortcut}.")

    def _about(self) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, f"About {NAME}", _ABOUT, parent=self.workspace)
        box.setIconPixmap(self.workspace.windowIcon().pixmap(64))
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
        if LICENCES.exists():
            button = box.addButton("&Licences…", QMessageBox.ButtonRole.ActionRole)
            button.clicked.connect(self._licences)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def _licences(self) -> None:
        text = QPlainTextEdit(self.workspace, readOnly=True, plainText=LICENCES.read_text("utf-8"))
        text.setWindowFlag(Qt.WindowType.Dialog)
        text.setWindowTitle("Licences")
        text.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text.resize(760, 560)
        text.show()
