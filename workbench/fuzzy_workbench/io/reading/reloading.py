"""Reading a file again with the choices that were made for it."""

from dataclasses import replace
from pathlib import Path

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_workbench.io.reading import Reading, ReadOptions, preview
from fuzzy_workbench.model.state import Origin


def origin_of(path: Path, chosen: ReadOptions, reading: Reading) -> Origin:
    """Only the sheet and the user's choices are kept; guesses are made afresh on each reading."""
    options = replace(chosen, sheet=reading.options.sheet).as_dict()
    defaults = ReadOptions().as_dict()
    choices = {name: value for name, value in options.items() if value != defaults[name]}
    columns = tuple(column.header for column in reading.columns) if chosen.roles else ()
    return Origin(str(path), choices, columns)


def options_for(origin: Origin, monitor: Monitor = SILENT) -> ReadOptions:
    """The choices for the file as it is now: each role follows its column, by name."""
    options = ReadOptions.of(origin.options)
    if not options.roles:
        return options
    bare = replace(options, roles=())
    # Any column of numbers can be read as intervals, which is enough to learn the names.
    lenient = replace(bare, kind="interval", pairing="rows" if bare.pairing == "rows" else "none")
    reading = preview(origin.path, bare, monitor).reading
    reading = reading or preview(origin.path, lenient, monitor).reading
    if reading is None:
        return options
    earlier: dict[str, list[str]] = {}
    for header, role in zip(origin.columns, options.roles, strict=False):
        earlier.setdefault(header, []).append(role)
    roles = [(earlier.get(column.header) or ["auto"]).pop(0) for column in reading.columns]
    return replace(options, roles=tuple(roles))
