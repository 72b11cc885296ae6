"""Keeps a copy of unsaved work, and finds the copies that a crash has left."""

import shutil
from functools import partial
from pathlib import Path
from time import monotonic
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QSettings, QTimer

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.errors import Cancelled
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.controller.session import Session
from fuzzy_workbench.io.projects.contents import Project
from fuzzy_workbench.io.projects.project_file import INDEX, RecoveryCopy
from fuzzy_workbench.version import NAME

_DELAY_SECONDS = 2.0


# After a large copy the next one waits, so that on average the disk is asked for no more.
_BYTES_A_SECOND = 5e6


def recovery_root() -> Path:
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, NAME)
    return Path(settings.fileName()).parent / "recovery"


class LockedFolder:
    """A copy's folder, and the lock that tells other windows to leave it alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = QLockFile(f"{folder}.lock")
        # A lock is stale only when its process has gone, however old it is.
        self.lock.setStaleLockTime(0)

    def delete(self) -> None:
        _remove_folder(self.folder)
        self.lock.unlock()


def _remove_folder(folder: Path, monitor: Monitor = SILENT) -> None:
    shutil.rmtree(folder, ignore_errors=True)


class RecoveryKeeper(QObject):
    def __init__(self, controller: Controller, session: Session) -> None:
        super().__init__(session)
        self._controller, self._session, self._root = controller, session, recovery_root()
        self._own: tuple[LockedFolder, RecoveryCopy] | None = None
        self._restored: list[LockedFolder] = []
        self._being_deleted: list[LockedFolder] = []
        self._not_before = 0.0
        self._has_warned = False
        self._worker = controller.new_worker()
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._keep)
        session.changed.connect(self._schedule)
        controller.outcome_changed.connect(self._schedule)  # the copy records the result too

    def show_restored(self, copy: LockedFolder, project: Project) -> None:
        self._session.show_project(project, None)
        # The old copy goes only when this window has one of its own.
        self._restored.append(copy)

    def abandoned(self) -> list[Path]:
        """The copies of windows that are gone, newest first. Unfinished ones are cleared away."""
        found = {}
        for name in {path.stem for path in self._root.glob("*")}:
            copy = LockedFolder(self._root / name)
            if copy.lock.tryLock(0):
                if (index := copy.folder / INDEX).is_file():
                    found[copy.folder] = index.stat().st_mtime
                    copy.lock.unlock()
                else:
                    copy.delete()
        return sorted(found, key=found.__getitem__, reverse=True)

    def clean_up(self) -> None:
        self.timer.stop()
        self.timer.blockSignals(True)
        for copy in self._release_copies() + self._being_deleted:
            copy.delete()

    @property
    def _is_needed(self) -> bool:
        return bool(self._session.unsaved(self._controller.documents))

    def _schedule(self) -> None:
        if not self._is_needed:
            self._not_before = 0
            self.timer.stop()
            if self._own or self._restored:
                self.timer.start(0)
        elif not self.timer.isActive():
            self.timer.start(round(1000 * max(_DELAY_SECONDS, self._not_before - monotonic())))

    def _keep(self) -> None:
        if self._worker.jobs or monotonic() < self._not_before:
            self.timer.start(round(1000 * _DELAY_SECONDS))
        elif self._is_needed:
            self._write()
        else:
            self._delete(self._release_copies())

    def _write(self) -> None:
        if self._own is None:
            try:
                self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                self._failed(error)
                return
            copy = LockedFolder(self._root / uuid4().hex)
            copy.lock.tryLock(0)
            self._own = copy, RecoveryCopy(copy.folder)
        project = self._session.snapshot()
        work, done = partial(self._own[1].write, project), partial(self._written, self._restored[:])
        self._worker.queue(Job("Keeping a recovery copy", work, done, self._failed))

    def _written(self, replaced: list[LockedFolder], size: int) -> None:
        self._not_before = monotonic() + size / _BYTES_A_SECOND
        self._has_warned = False
        self._restored = [copy for copy in self._restored if copy not in replaced]
        self._delete(replaced)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self._schedule()
        elif not self._has_warned:
            self._has_warned = True
            text = f"No recovery copy can be kept, so save your work often. {error}"
            self._controller.noticed.emit(Notice(text, "error"))

    def _release_copies(self) -> list[LockedFolder]:
        copies = [*self._restored, *(self._own[:1] if self._own else ())]
        self._own, self._restored = None, []
        return copies

    def _delete(self, copies: list[LockedFolder]) -> None:
        for copy in copies:
            self._being_deleted.append(copy)
            work = partial(_remove_folder, copy.folder)
            self._worker.queue(Job("Tidying up", work, partial(self._deleted, copy), self._failed))

    def _deleted(self, copy: LockedFolder, _: None) -> None:
        self._being_deleted.remove(copy)
        copy.lock.unlock()
