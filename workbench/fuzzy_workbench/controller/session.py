"""The window's project: which work is saved, in what file, and the writing of files."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.columns import Column
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.project_file import load_project, write_project
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.state import State

_MOST_COMPARED = 200_000


class SavedFile(NamedTuple):
    """A file as it was when this window last read or wrote it."""

    path: Path
    stamp: tuple[int, int] | None

    @classmethod
    def of(cls, path: Path) -> "SavedFile":
        try:
            stat = path.stat()
        except OSError:
            return cls(path, None)
        return cls(path, (stat.st_size, stat.st_mtime_ns))

    @property
    def is_intact(self) -> bool:
        return self == self.of(self.path)


class Session(QObject):
    """file: the one that Save writes without asking, if there is one."""

    changed = Signal()  # anything that a project holds, or whether it is saved
    file_used = Signal(object)  # the path of a project that was opened or saved
    written = Signal(object)  # the path of any other file

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.file: SavedFile | None = None
        self.worker = controller.new_worker()
        self.failures = 0
        self._controller = controller
        self._tabs: dict[str, Tab] = {}  # those in `file`
        self._baseline_files: dict[
            str, SavedFile
        ] = {}  # by document id, the file that has its baseline
        self._under_way: list[tuple[Path, int]] = []  # each save's file and `_projects_opened`
        self._projects_opened = 0
        for signal in (
            controller.documents_changed,
            controller.state_changed,
            controller.view_state_changed,
        ):
            signal.connect(self._refresh)

    # What is saved

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def holds(self, document: Document) -> bool:
        return document.id in self._tabs

    def unsaved(self, documents: Sequence[Document]) -> list[Document]:
        return [each for each in documents if is_unsaved(each, self._tabs.get(each.id))]

    @property
    def is_modified(self) -> bool:
        documents = self._controller.documents
        added = self.file is not None and not all(map(self.holds, documents))
        return added or bool(self.unsaved(documents))

    def closed_tabs(self) -> list[Tab]:
        """Those that the file has and the window no longer does."""
        return [tab for id, tab in self._tabs.items() if not self._controller.find(id)]

    def check_files(self) -> None:
        """Work is unsaved again once its file has gone, or has been written over."""
        lost = {file for file in set(self._baseline_files.values()) if not file.is_intact}
        for document in self._controller.documents:
            if self._baseline_files.get(document.id) in lost:
                document.baseline = None
        self._refresh()

    def reloaded(self, document: Document, state: State) -> None:
        """A table that was as its spreadsheet had it is so again after reading that anew."""
        if document.state == document.baseline and document.id not in self._baseline_files:
            document.baseline = state

    def snapshot(self) -> Project:
        documents, front = self._controller.documents, self._controller.current
        return Project(tuple(map(self._tab, documents)), documents.index(front) if front else 0)

    def _tab(self, document: Document) -> Tab:
        """Saving waits for no result: one that is not there has not been seen, either."""
        tab = Tab(
            document.id,
            document.state,
            document.view_state,
            unknown=document.unknown,
            origin_digest=document.origin_digest or "",
        )
        try:
            request = self._controller.request(document)
        except InputError:
            return tab
        outcome = self._controller.outcome(document)
        result = outcome.result if outcome.request == request else None
        if result is None or result.provisional:
            saved = document.saved_result(request) or SavedResult.of(request, None)
        else:
            saved = SavedResult.of(request, result)
        return replace(tab, saved=saved, saved_for=request)

    # Opening

    def load(self, path: Path, done: Callable[[tuple[SavedFile, Project]], None]) -> None:
        def work(monitor: Monitor) -> tuple[SavedFile, Project]:
            return SavedFile.of(path), load_project(path, monitor)

        self._controller.run_task(f"Opening {path.name}", work, done)

    def show_project(self, project: Project, file: SavedFile | None) -> Callable[[], None]:
        """Open its tabs beside any others. Returns what makes `file` the one that Save writes."""
        documents = project.documents()
        if file is not None:
            for document in documents:
                document.baseline, self._baseline_files[document.id] = document.state, file
            self.file_used.emit(file.path)
        for document in self.unsaved(self._controller.documents):
            document.baseline = None  # its changed plots could no longer be told from its file's
        self._projects_opened += 1
        self._set_file(None, ())
        self._controller.add(*documents)
        self._controller.bring_to_front(documents[project.front])
        return partial(self._set_file, file, [self._tab(each) for each in documents])

    # Writing

    @property
    def saving_to(self) -> Path | None:
        """The file of the last save that is still under way, for the tabs that are open now."""
        paths = [path for path, opened in self._under_way if opened == self._projects_opened]
        return paths[-1] if paths else None

    def write(
        self, path: Path, work: Callable[[Monitor], Any], done: Callable[[Any], None]
    ) -> None:
        """Queue work that writes a file. The window does not close before it has ended."""
        self.worker.queue(
            Job(f"Saving {path.name}", work, partial(self._written, path, done), self._failed)
        )

    def _written(self, path: Path, done: Callable[[Any], None], answer: Any) -> None:
        done(answer)
        self.written.emit(path)

    def save(self, path: Path, closed: Sequence[Tab] = ()) -> None:
        project = self.snapshot()
        project = replace(project, tabs=(*project.tabs, *closed))

        def work(monitor: Monitor) -> SavedFile:
            write_project(project, path, monitor)
            return SavedFile.of(path)

        self._under_way.append((path, self._projects_opened))
        self.worker.queue(
            Job(f"Saving {path.name}", work, partial(self._saved, project), self._not_saved)
        )

    def _saved(self, project: Project, file: SavedFile) -> None:
        _, opened = self._under_way.pop(0)
        self.file_used.emit(file.path)
        for tab in project.tabs:
            if document := self._controller.find(tab.id):
                document.baseline, self._baseline_files[tab.id] = tab.state, file
        # Another project may have been opened beside this one while it was being written.
        if opened == self._projects_opened:
            self._set_file(file, project.tabs)
        else:
            self._refresh()

    def _not_saved(self, error: Exception) -> None:
        self._under_way.pop(0)
        self.check_files()
        self._failed(error)

    def _failed(self, error: Exception) -> None:
        self.failures += 1
        self._controller.report_error(error)

    def _set_file(self, file: SavedFile | None, tabs: Sequence[Tab]) -> None:
        self.file, self._tabs = file, {tab.id: tab for tab in tabs}
        self._refresh()

    def _refresh(self) -> None:
        if not any(map(self.holds, self._controller.documents)):
            # With its last tab gone, the file must not be saved over with other work.
            self.file, self._tabs = None, {}
        self.changed.emit()


def is_unsaved(document: Document, saved: Tab | None) -> bool:
    """`saved` is the document in the project's file, if it is there; then its plots count too."""
    state, baseline = document.state, document.baseline
    if baseline is None or not _is_same(state.table, baseline.table):
        return True
    if replace(state, table=baseline.table) != baseline:
        return True
    return saved is not None and document.view_state != saved.viewing


def _is_same(table: Table, other: Table) -> bool:
    """Undoing an edit gives a new table with the old content. A large one counts as changed."""
    if table.values.size > _MOST_COMPARED:
        return all(getattr(table, each.name) is getattr(other, each.name) for each in fields(table))
    return _is_equal(table, other)


def _is_equal(one: Any, two: Any) -> bool:
    if one is two or type(one) is not type(two):
        return one is two
    if isinstance(one, Table | Column):
        return all(_is_equal(getattr(one, f.name), getattr(two, f.name)) for f in fields(one))
    if isinstance(one, tuple):
        return len(one) == len(two) and all(map(_is_equal, one, two))
    if isinstance(one, np.ndarray):
        return np.array_equal(one, two, one.dtype == float)
    return bool(one == two)
