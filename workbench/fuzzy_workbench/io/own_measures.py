"""The user's own list of named measures: one file, shared by the window, commands and scripts."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_texts import by_name, checked_text, split_name
from fuzzy_workbench.io.atomic import write_bytes
from fuzzy_workbench.version import NAME


def own_measures_file() -> Path:
    if chosen := os.environ.get("FUZZY_WORKBENCH_MEASURES"):
        return Path(chosen)
    variable, usual = {
        "win32": ("APPDATA", "AppData/Roaming"),
        "darwin": ("XDG_CONFIG_HOME", "Library/Application Support"),
    }.get(sys.platform, ("XDG_CONFIG_HOME", ".config"))
    return Path(os.environ.get(variable) or Path.home() / usual, NAME, "measures.json")


def own_measures() -> dict[str, str]:
    """The measures that you saved in the measure lab: name -> what a method takes as `measure`."""
    usable = []
    # A damaged list must not stop other work. Saving to it says what is wrong.
    with suppress(InputError):
        for text in _entries():
            with suppress(InputError):
                usable.append(checked_text(text))
    return by_name(usable)


def change_own_measure(name: str, text: str | None) -> None:
    """None removes it. Entries that this version cannot read stay as they are."""
    entries, path = _entries(), own_measures_file()
    place = next(
        (at for at, each in enumerate(entries) if split_name(each)[0] == name), len(entries)
    )
    entries[place : place + 1] = [text] if text else []
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, json.dumps(entries, indent=1, ensure_ascii=False).encode())


def _entries() -> list[str]:
    path = own_measures_file()
    try:
        entries = json.loads(path.read_bytes())
    except FileNotFoundError:
        return []
    except (OSError, ValueError, RecursionError):
        entries = None
    if not (isinstance(entries, list) and all(isinstance(each, str) for each in entries)):
        raise InputError(f"Your list of measures cannot be read. Mend or move {path}.")
    return entries
