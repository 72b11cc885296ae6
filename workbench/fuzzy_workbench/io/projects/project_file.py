"""A project on disk: a file is one zip archive, and a recovery copy a folder of its members."""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, BinaryIO

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.earlier_behaviour import completed_record, with_stray_parts_set
from fuzzy_workbench.io.projects.format_1 import take_slots, upgraded
from fuzzy_workbench.io.projects.format_2 import gather_columns, name_roles
from fuzzy_workbench.io.projects.plain_data import from_plain, require, to_plain
from fuzzy_workbench.io.projects.stored_tables import (
    MAX_JSON_BYTES,
    Opener,
    StoredTable,
    TableReader,
    TableWriter,
    members_of,
)
from fuzzy_workbench.io.projects.unknown_settings import put_back, set_aside, typed_values
from fuzzy_workbench.model.colors import SLOTS
from fuzzy_workbench.model.state import Origin, upstream
from fuzzy_workbench.version import __version__

SUFFIX = ".fwb"
FORMAT = "fuzzy-workbench-project"
VERSION = 3
INDEX = "project.json"
MAX_BYTES = 4 * 10**9


def save_project(project: Project, path: str | os.PathLike[str], monitor: Monitor = SILENT) -> None:
    """Write the file whole, or leave an earlier one as it was. Missing results are computed."""
    check_type(project, Project, "a project, as from load_project")
    write_project(project.with_results(monitor), path, monitor)


def write_project(project: Project, path: str | os.PathLike[str], monitor: Monitor) -> None:
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:

        def create(name: str) -> IO[bytes]:
            # Measured numbers barely shrink, and trying takes twenty times as long.
            is_raw = name.endswith((".f64", ".i64"))
            archive.compression = zipfile.ZIP_STORED if is_raw else zipfile.ZIP_DEFLATED
            return archive.open(name, "w", force_zip64=not is_raw)

        index = _pack(project, TableWriter(create), monitor)
        with create(INDEX) as member:
            member.write(index)


def load_project(path: str | os.PathLike[str], monitor: Monitor = SILENT) -> Project:
    """The project in a file; an `InputError` if it is damaged, too large or too new."""
    with _refusing_damage(path), zipfile.ZipFile(path) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
        return _unpack(sizes, archive.open, monitor)


@contextmanager
def _refusing_damage(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.after(f"Cannot open {path}.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, TypeError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        cause = str(error).rstrip(".") or "it ends too soon"
        raise InputError(f"{path} is damaged, or is not a project ({cause}).") from error


class RecoveryCopy:
    """Only what has changed is written again. The index goes last, so the copy is always whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._writer = TableWriter(self._create)
        self._bytes = 0

    def write(self, project: Project, monitor: Monitor = SILENT) -> int:
        """Returns how many bytes that took."""
        self._bytes = 0
        index = _pack(project, self._writer, monitor)
        with self._create(INDEX) as file:
            file.write(index)
        needed = {INDEX, *self._writer.members_in_use()}
        for path in self.folder.iterdir():
            if path.name not in needed:
                path.unlink()
        return self._bytes

    @contextmanager
    def _create(self, name: str) -> Iterator[BinaryIO]:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with atomic_write(self.folder / name) as file:
            yield file
            self._bytes += file.tell()


def load_recovery(folder: Path, monitor: Monitor = SILENT) -> Project:
    with _refusing_damage(folder):
        sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
        return _unpack(sizes, lambda name: (folder / name).open("rb"), monitor)


def _pack(project: Project, writer: TableWriter, monitor: Monitor) -> bytes:
    """Write the tables' members, and return the index. Refuses what `_unpack` would refuse."""
    numbers: dict[Table, int] = {}

    def number_of(table: Table) -> int:
        return numbers.setdefault(table, len(numbers))

    if not 0 <= project.front < len(project.tabs):
        raise InputError("A project needs a tab to have in front.")
    index = {"format": FORMAT, "version": VERSION, "program": __version__}
    index |= to_plain(project, number_of)
    unknown = [to_plain(tab.unknown, number_of) for tab in project.tabs]
    stored = [
        writer.write(table, monitor.step(number, len(numbers))) for table, number in numbers.items()
    ]
    index["tables"] = to_plain(stored, number_of)
    put_back(index, unknown)
    content = json.dumps(index, separators=(",", ":")).encode()
    _check_sizes(len(content), writer.size_of(stored))
    return content


def _unpack(sizes: Mapping[str, int], open_member: Opener, monitor: Monitor) -> Project:
    """`sizes` has the bytes in each member."""
    require(INDEX in sizes, f"{INDEX} is missing")
    _check_sizes(sizes[INDEX], 0)
    with open_member(INDEX) as file:
        index = from_plain(dict, json.loads(file.read(sizes[INDEX])))
    require(index.pop("format", None) == FORMAT, "it was written by another program")
    version = from_plain(int, index.pop("version", None))
    if version > VERSION:
        raise InputError(
            f"It was saved by a newer Fuzzy Workbench, in format {version}; this one reads "
            f"format {VERSION}. Update the program to open it."
        )
    require(version >= 1, f"there is no format {version}")
    index.pop("program", None)
    if version < 3:
        for table in from_plain(tuple[dict, ...], index.get("tables")):
            gather_columns(table)
        for tab in from_plain(tuple[dict, ...], index.get("tabs")):
            name_roles(tab)
    stored = from_plain(tuple[StoredTable, ...], index.get("tables"))
    _check_sizes(sizes[INDEX], sum(sizes.get(name, 0) for name in members_of(stored)))
    tables = list(map(TableReader(sizes, open_member, monitor).read, stored))
    by_slot = take_slots(index) if version == 1 else []
    unknown = set_aside(index, tables)
    for state in (tab["state"] for tab in index["tabs"]):
        if origin := from_plain(Origin | None, state.get("origin")):
            tables[state["table"]] = replace(tables[state["table"]], file=origin.path)
    project: Project = from_plain(Project, index, tables)
    require(0 <= project.front < len(project.tabs), "the tab in front is missing")
    require(len({tab.id for tab in project.tabs}) == len(project.tabs), "two tabs have one id")
    states = {tab.id: tab.state for tab in project.tabs}
    for id, link in ((id, state.link) for id, state in states.items() if state.link):
        sources = [source.id for source in link.sources]
        require(
            sources and id not in upstream(sources, states), "a table follows nothing, or itself"
        )
    tabs = (
        replace(_checked(tab), unknown=own) for tab, own in zip(project.tabs, unknown, strict=True)
    )
    project = replace(project, tabs=tuple(tabs))
    if version == 1:
        project = upgraded(project, by_slot, monitor)
    tabs = (
        replace(tab, saved_for=project.request(tab) if tab.saved else None) for tab in project.tabs
    )
    return replace(project, tabs=tuple(tabs))


def _check_sizes(index: int, members: int) -> None:
    for size, limit, what in (
        (index + members, MAX_BYTES, "tables"),
        (index, MAX_JSON_BYTES, "settings"),
    ):
        if size > limit:
            raise InputError(
                f"The project's {what} take {size / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f}."
            )


def _checked(tab: Tab) -> Tab:
    """With its bound values as their own types, and its saved results complete."""
    state, viewing = tab.state, tab.viewing
    require(len(viewing.shown) in (1, 2), "there must be one or two plots")
    named = state.appearance.clusters
    slots = {*viewing.colors, *(each.slot for each in named)}
    require(slots <= set(range(SLOTS)), "a colour slot does not exist")
    require(all(re.fullmatch(r"(#?\w+)?", each.color) for each in named), "a colour is unknown")
    for members in (*viewing.colors.values(), *(each.members for each in named)):
        numbers = (*members.row_ids, members.size, members.population)
        require(
            all(0 <= number < 2**63 for number in numbers), "a cluster's members are out of range"
        )
    parameters = {method: typed_values(method, each) for method, each in state.parameters.items()}
    # Only a formula that gave a result is migrated; any other was a mistake then too.
    if tab.saved and tab.saved.digest and state.method in parameters:
        parameters[state.method] = with_stray_parts_set(parameters[state.method], state.table)
    pins = tuple(
        replace(
            pin,
            values=with_stray_parts_set(typed_values(pin.method, pin.values), pin.table),
            saved=completed_record(pin.method, pin.saved),
        )
        for pin in state.pins
    )
    state = replace(state, parameters=parameters, pins=pins)
    return replace(tab, state=state, saved=completed_record(state.method, tab.saved))
