"""The window's project: opening it, saving it, and asking before unsaved work is closed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.controller.unsaved import is_unsaved
from fuzzy_workbench.io.projects.project_file import (
    SUFFIX,
    Project,
    Tab,
    load_project,
    save_project,
)
from fuzzy_workbench.model.colors import color_slots
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.commands import recent_files
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.dialogs.questions import ask, wait_for
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save
from fuzzy_workbench.version import NAME

if TYPE_CHECKING:
    from fuzzy_workbench.ui.window import MainWindow

Stamp = tuple[int, int] | None


class Saving(CommandGroup):
    """path: the file that Save writes without asking, if there is one."""

    changed = Signal()  # anything that a project holds, or whether it is saved

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.path: Path | None = None
        self._stamp: Stamp = None
        self._saved: dict[str, Tab] = {}
        self._kept_though_closed: set[str] = set()
        self._worker = self.controller.new_worker()
        self._under_way: list[tuple[Path, int]] = []  # each save's file and `_projects_opened`
        self._failures = 0
        self._projects_opened = 0
        self.controller.documents_changed.connect(self._refresh)
        self.controller.state_changed.connect(self._refresh)
        self.controller.viewing_changed.connect(self._refresh)

    def commands(self) -> list[Command]:
        return [
            Command(
                "save",
                "&Save project",
                "File",
                20,
                self.save,
                QKeySequence.StandardKey.Save,
                "content-save-outline",
                "Save all tables, settings and plots in one file",
                self.has_document,
                toolbar=(12, "Save"),
            ),
            Command(
                "save-as",
                "Save project &as…",
                "File",
                20,
                self.save_as,
                "Ctrl+Shift+S",
                enabled=self.has_document,
            ),
        ]

    def holds(self, document: Document) -> bool:
        return document.id in self._saved

    def unsaved(self, documents: list[Document]) -> list[Document]:
        return [each for each in documents if is_unsaved(each, self._saved.get(each.id))]

    def write(
        self,
        path: Path,
        work: Callable[[Monitor], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Queue work that writes a file. The window does not close before it has ended."""
        self._worker.queue(Job(f"Saving {path.name}", work, done, failed or self._failed))

    # Opening

    def open_project(self, path: Path) -> None:
        def load(monitor: Monitor) -> tuple[Stamp, Project]:
            return _stamp_of(path), load_project(path, monitor)

        self.controller.run_task(f"Opening {path.name}", load, partial(self._opened, path))

    def show_project(self, project: Project, saved: bool) -> list[Document]:
        """Open its tabs beside any others, which then belong to no one file."""
        documents = project.documents()
        for document in documents:
            document.baseline = document.state if saved else None
        for document in self.unsaved(self.controller.documents):
            document.baseline = None  # its changed plots could no longer be told from its file's
        self._projects_opened += 1
        self._belong_to(None)
        self.controller.add(*documents)
        self.controller.bring_to_front(documents[project.front])
        return documents

    def _opened(self, path: Path, loaded: tuple[Stamp, Project]) -> None:
        stamp, project = loaded
        recent_files.remember(path)
        if (path, stamp) == (self.path, self._stamp) and not self._closed_tabs():
            self.controller.notify(f"{path.name} is open already.")
            return
        others = list(self.controller.documents)
        documents = self.show_project(project, saved=True)
        adopt = partial(self._belong_to, path, stamp, Project.of(documents))
        if others:
            text = f"{path.name} opened beside your other tabs, so Save will ask for a file name."
            close = partial(self._close_others, others, adopt)
            self.controller.noticed.emit(Notice(text, actions={"Close the other tabs": close}))
        else:
            adopt()

    def _close_others(self, others: list[Document], adopt: Callable[[], None]) -> None:
        others = [document for document in others if document in self.controller.documents]
        if all(feature.may_close(others) for feature in self.window.features):
            saved_elsewhere = self.path is not None
            for document in others:
                self.controller.close(document)
            if not saved_elsewhere:
                adopt()

    # Saving

    def save(self) -> bool:
        """Whether saving has begun."""
        self._finish_typing()
        heading_for = [path for path, opened in self._under_way if opened == self._projects_opened]
        if heading_for and heading_for[-1] != self.path:
            self._save_to(heading_for[-1], [])
            return True
        if self.path is None:
            return self.save_as()
        if not heading_for and _stamp_of(self.path) not in (self._stamp, None):
            question = f"{self.path.name} has been changed outside this window."
            detail = "Overwriting it loses those changes."
            answer = ask(self.window, question, detail, "Save as…", "Overwrite")
            if answer != "Overwrite":
                return answer is not None and self.save_as()
        closed = self._closed_tabs()
        if new := [tab for tab in closed if tab.id not in self._kept_though_closed]:
            question = f"Keep the tabs that you closed in {self.path.name}?"
            names = some_of([tab.state.name for tab in new])
            answer = ask(self.window, question, f"Closed: {names}.", "Keep", "Remove")
            if answer is None:
                return False
            if answer == "Keep":
                self._kept_though_closed |= {tab.id for tab in new}
        self._save_to(self.path, [tab for tab in closed if tab.id in self._kept_though_closed])
        return True

    def save_as(self) -> bool:
        self._finish_typing()
        name = self.path.stem if self.path else self.document.state.name
        path = ask_file_to_save(self.window, "Save project", name, {"Projects": (SUFFIX,)})
        if path is None:
            return False
        if path.suffix.lower() != SUFFIX:
            # The dialog has asked about replacing the name as typed, and no other.
            path = path.with_name(path.name + SUFFIX)
            if path.exists():
                question, detail = f"{path.name} exists.", "Replacing it loses what it holds."
                answer = ask(self.window, question, detail, "Choose another name", "Replace")
                if answer != "Replace":
                    return answer is not None and self.save_as()
        self._save_to(path, [])
        return True

    def _save_to(self, path: Path, closed: list[Tab]) -> None:
        outcomes = {each.id: self.controller.outcome(each) for each in self.controller.documents}
        project = Project.of(self.controller.documents, self.controller.current)
        project = replace(project, tabs=(*project.tabs, *closed))

        def work(monitor: Monitor) -> Stamp:
            save_project(_with_final_slots(project, outcomes, monitor), path, monitor)
            return _stamp_of(path)

        self._under_way.append((path, self._projects_opened))
        self.write(path, work, partial(self._was_saved, project), self._was_not_saved)

    def _was_saved(self, project: Project, stamp: Stamp) -> None:
        path, opened = self._under_way.pop(0)
        recent_files.remember(path)
        for tab in project.tabs:
            if document := self.controller.find(tab.id):
                document.baseline = tab.state
        # Another project may have been opened beside this one while it was being written.
        if opened == self._projects_opened:
            self._belong_to(path, stamp, project)
        else:
            self._refresh()

    def _was_not_saved(self, error: Exception) -> None:
        self._under_way.pop(0)
        self._check_file()
        self._failed(error)

    def _check_file(self) -> None:
        """Work is unsaved again once its file has gone."""
        if self.path is not None and _stamp_of(self.path) is None:
            for document in filter(self.holds, self.controller.documents):
                document.baseline = None
            self._refresh()

    def _failed(self, error: Exception) -> None:
        self._failures += 1
        self.controller.report_error(error)

    def _closed_tabs(self) -> list[Tab]:
        return [tab for id, tab in self._saved.items() if not self.controller.find(id)]

    def _belong_to(
        self, path: Path | None, stamp: Stamp = None, project: Project | None = None
    ) -> None:
        self.path, self._stamp = path, stamp
        self._saved = {tab.id: tab for tab in project.tabs} if project else {}
        self._refresh()

    def _refresh(self) -> None:
        documents = self.controller.documents
        if not any(map(self.holds, documents)):
            # With its last tab gone, the file must not be saved over with other work.
            self.path, self._saved = None, {}
        name = one_line(self.path.stem, 60).replace("[*]", "[*][*]") if self.path else "Untitled"
        self.window.setWindowTitle(f"{name}[*] – {NAME}" if documents else f"{NAME}[*]")
        added = self.path is not None and not all(map(self.holds, documents))
        if (modified := added or bool(self.unsaved(documents))) != self.window.isWindowModified():
            self.window.setWindowModified(modified)
        self.changed.emit()

    # Closing

    def may_close(self, documents: list[Document]) -> bool:
        self._finish_typing()
        if not self._finish_writing():
            return False
        self._check_file()
        if not (unsaved := self.unsaved(documents)):
            return True
        detail = f"Not saved: {some_of([document.state.name for document in unsaved])}."
        answer = ask(self.window, "Save the project before closing?", detail, "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save() and self._finish_writing())

    def _finish_typing(self) -> None:
        """A cell or box hands over what is being typed in it when it loses the focus."""
        if isinstance(box := self.window.focusWidget(), QLineEdit | QAbstractSpinBox):
            box.clearFocus()
            (box if box.isVisible() else box.parentWidget() or box).setFocus()

    def _finish_writing(self) -> bool:
        failures = self._failures
        return wait_for(self.window, self._worker) and self._failures == failures


def _with_final_slots(
    project: Project, outcomes: Mapping[str, Outcome], monitor: Monitor
) -> Project:
    """Cluster names hang on slots, and a result still to come may number its clusters anew."""
    tabs = list(project.tabs)
    for number, tab in enumerate(tabs):
        last, appearance = outcomes.get(tab.id), tab.state.appearance
        named = appearance.cluster_names or appearance.cluster_colors
        if not (named and last and last.colored) or last.error:
            continue
        if last.stale or (last.request and last.request.table is not tab.state.table):
            with suppress(InputError):
                slots = color_slots(project.result(number, monitor), last.result, last.slots)
                viewing = replace(tab.viewing, slots=tuple(slots.tolist()))
                tabs[number] = replace(tab, viewing=viewing)
    return replace(project, tabs=tuple(tabs))


def _stamp_of(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns
