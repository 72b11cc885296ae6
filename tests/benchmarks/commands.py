"""The window's file commands, with their dialogs answered."""

from pathlib import Path
from unittest.mock import patch

from fuzzy_workbench.ui.dialogs.export_dialog import ExportDialog
from fuzzy_workbench.ui.dialogs.report_dialog import ReportDialog

ReportDialog.exec = lambda dialog: True  # takes the contents that are ticked at first


def start_command(bench, key, name):
    """Trigger a command and give it this file, without waiting for its work."""
    with patch("fuzzy_workbench.ui.widgets.file_dialogs._answer", lambda _: [Path(name).resolve()]):
        bench.window.commands[key].trigger()
        for dialog in bench.window.findChildren(ExportDialog):
            if dialog.isVisible():
                bench.settle()
                dialog.save.click()
