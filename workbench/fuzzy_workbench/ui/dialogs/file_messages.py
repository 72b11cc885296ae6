"""Messages about files, in the window's own words."""

import re
from pathlib import Path

from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.reproduce.command_lines import flag_of


def in_window_words(error: InputError) -> str:
    """With the dialog's labels in place of command-line flags."""
    text = str(error).partition(" Choose with --")[0]
    for name, spec in ReadOptions.specs().items():
        text = re.sub(rf"(?<= ){flag_of(name)}\b(?!-)", f"“{spec.label}”", text)
    return text


def holds_an_open_table(path: Path) -> str:
    return f"{path.name} holds a table that is open. Save under another name."
