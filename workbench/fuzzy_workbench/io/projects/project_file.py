"""Project files: every open table with its settings, as plain data in one zip archive."""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import IO, Self
from uuid import uuid4

from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.io.projects.plain_data import from_plain, require, to_plain
from fuzzy_workbench.io.projects.stored_tables import (
    MAX_JSON_BYTES,
    Opener,
    StoredTable,
    TableReader,
    TableWriter,
)
from fuzzy_workbench.model.colors import GREY, SLOTS
from fuzzy_workbench.model.document import Document, Viewing
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import State, Values

SUFFIX = ".fwb"
FORMAT = "fuzzy-workbench-project"
VERSION = 1
INDEX = "project.json"
MAX_BYTES = 4 * 10**9


@dataclass(frozen=True)
class Tab:
    """A document at one moment. Parameters refer to other tabs by `id`."""

    id: str
    state: State
    viewing: Viewing = field(default_factory=Viewing)


@dataclass(frozen=True)
class Project:
    """An immutable snapshot, safe to save on any thread. front: the index of the tab in front."""

    tabs: tuple[Tab, ...]
    front: int = 0

    @classmethod
    def of(cls, documents: Iterable[Document], front: Document | None = None) -> Self:
        listed = list(documents)
        tabs = tuple(Tab(each.id, each.state, each.viewing) for each in listed)
        return cls(tabs, listed.index(front) if front in listed else 0)

    def result(self, tab: int | None = None, monitor: Monitor = SILENT) -> Result:
        """Compute the result of a tab; by default of the one in front."""
        state = self.tabs[self.front if tab is None else tab].state
        tables = {each.id: each.state.table for each in self.tabs}
        references = _references(state.method, state.values).items()
        others = {name: tables[id] for name, id in references if id in tables}
        return Request.of(state.method, state.table, state.values, others).run(monitor)

    def documents(self) -> list[Document]:
        """Documents with new ids, so that they can be open beside any others."""
        ids = {tab.id: uuid4().hex[:12] for tab in self.tabs}

        def renewed(method: str, values: Values) -> Values:
            references = _references(method, values).items()
            return {**values, **{name: ids.get(id, id) for name, id in references}}

        documents = []
        for tab in self.tabs:
            parameters = {name: renewed(name, each) for name, each in tab.state.parameters.items()}
            pins = tuple(replace(p, values=renewed(p.method, p.values)) for p in tab.state.pins)
            state = replace(tab.state, parameters=parameters, pins=pins)
            documents.append(Document(state, tab.viewing, ids[tab.id]))
        return documents


def save_project(project: Project, path: str | os.PathLike[str], monitor: Monitor = SILENT) -> None:
    """Write the file whole, or leave an earlier one as it was."""
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:

        def create(name: str) -> IO[bytes]:
            # Measured numbers barely shrink, and trying takes twenty times as long.
            is_raw = name.endswith(".f64")
            archive.compression = zipfile.ZIP_STORED if is_raw else zipfile.ZIP_DEFLATED
            return archive.open(name, "w", force_zip64=not is_raw)

        index = pack(project, TableWriter(create), monitor)
        with create(INDEX) as member:
            member.write(index)
        _check_sizes({each.filename: each.file_size for each in archive.infolist()})


def load_project(path: str | os.PathLike[str], monitor: Monitor = SILENT) -> Project:
    """The project in a file; an `InputError` if it is damaged, too large or too new."""
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
        return unpack(sizes, archive.open, monitor)


def pack(project: Project, writer: TableWriter, monitor: Monitor) -> bytes:
    """Write the tables' members, and return the content of the index."""
    numbers: dict[Table, int] = {}

    def number_of(table: Table) -> int:
        return numbers.setdefault(table, len(numbers))

    plain = to_plain(project, number_of)
    stored = [
        writer.write(table, monitor.part(number / len(numbers), (number + 1) / len(numbers)))
        for table, number in numbers.items()
    ]
    index = {"format": FORMAT, "version": VERSION, **plain, "tables": to_plain(stored, number_of)}
    return json.dumps(index, indent=1).encode()


def unpack(sizes: Mapping[str, int], open_member: Opener, monitor: Monitor) -> Project:
    """`sizes` has the bytes in each member."""
    require(INDEX in sizes, f"{INDEX} is missing")
    _check_sizes(sizes)
    with open_member(INDEX) as file:
        index = from_plain(dict, json.loads(file.read(sizes[INDEX])))
    require(index.pop("format", None) == FORMAT, "it was written by another program")
    version = from_plain(int, index.pop("version", None))
    if version > VERSION:
        raise InputError(
            f"It was saved by a newer Fuzzy Workbench, in format {version}; this one reads "
            f"format {VERSION}. Update the program to open it."
        )
    require(version == VERSION, f"there is no format {version}")
    stored = from_plain(tuple[StoredTable, ...], index.pop("tables", None))
    tables = list(map(TableReader(sizes, open_member, monitor).read, stored))
    project: Project = from_plain(Project, index, tables)
    require(0 <= project.front < len(project.tabs), "the tab in front is missing")
    require(len({tab.id for tab in project.tabs}) == len(project.tabs), "two tabs have one id")
    for tab in project.tabs:
        _check(tab)
    return project


@contextmanager
def refusing_damage(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot open {path}. {error}") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, TypeError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        cause = str(error).rstrip(".") or "it ends too soon"
        raise InputError(f"{path} is damaged, or is not a project ({cause}).") from error


def _check_sizes(sizes: Mapping[str, int]) -> None:
    for size, limit, what in (
        (sum(sizes.values()), MAX_BYTES, "tables"),
        (sizes[INDEX], MAX_JSON_BYTES, "settings"),
    ):
        if size > limit:
            raise InputError(
                f"The project's {what} take {size / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f}."
            )


def _check(tab: Tab) -> None:
    """Parameter values are not judged here: a mistyped one shows its message in the window."""
    state, viewing = tab.state, tab.viewing
    settings = [(pin.method, pin.values) for pin in state.pins]
    for method, values in [(state.method, state.values), *state.parameters.items(), *settings]:
        require(method in METHODS, f"there is no method {method!r:.40}")
        for name in values:
            require(name in METHODS[method].parameter_type.specs(), f"{name!r:.40} is unknown")
        from_plain(Mapping[str, str], _references(method, values))
    require(len(viewing.shown) in (1, 2), "there must be one or two plots")
    require((viewing.compared or 0) >= 0, "a pin does not exist")
    colors = state.appearance.cluster_colors
    slots = {*viewing.slots, *colors}
    require(slots <= set(range(GREY, SLOTS)), "a colour slot does not exist")
    require(all(re.fullmatch(r"#?\w+", color) for color in colors.values()), "a colour is unknown")


def _references(method: str, values: Values) -> dict[str, str]:
    specs = METHODS[method].parameter_type.specs()
    return {name: id for name, id in values.items() if specs[name].shape is Shape.TABLE}
