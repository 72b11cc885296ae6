"""The Help menu."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.version import __version__


class Help(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            Command(
                "manual",
                "&Manual",
                "Help",
                10,
                self._manual,
                QKeySequence.StandardKey.HelpContents,
                "help-circle-outline",
            ),
            Command("about", "&About Fuzzy Workbench", "Help", 20, self._about),
        ]

    def _manual(self) -> None:
        from fuzzy_workbench.ui.dialogs.manual import Manual

        manual = self.workspace.findChild(Manual) or Manual(self.workspace)
        manual.show()
        manual.raise_()

    def _about(self) -> None:
        text = (
            f"<h3>Fuzzy Workbench {__version__}</h3>"
            "<p>Clusters and classifies intuitionistic fuzzy, m-polar, interval and ordinary data. "
            "The manual names the paper behind each method.</p>"
        )
        QMessageBox.about(self.workspace, "About Fuzzy Workbench", text)
