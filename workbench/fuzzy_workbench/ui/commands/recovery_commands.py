"""Keeps a copy of unsaved work, and offers back the copies that a crash has left."""

import shutil
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING
from uuid import uuid4

from PySide6.QtCore import QDateTime, QLockFile, QSettings, QTimer

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.errors import Cancelled
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.io.projects.project_file import INDEX, Project
from fuzzy_workbench.io.projects.recovery_copy import RecoveryCopy, load_recovery
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.commands.saving import Saving
from fuzzy_workbench.ui.dialogs.questions import ask
from fuzzy_workbench.version import NAME

if TYPE_CHECKING:
    from fuzzy_workbench.ui.window import MainWindow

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


class Recovery(CommandGroup):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._root = recovery_root()
        self._own: tuple[LockedFolder, RecoveryCopy] | None = None
        self._restored: list[LockedFolder] = []
        self._being_deleted: list[LockedFolder] = []
        self._left = self._abandoned()
        self._not_before = 0.0
        self._has_warned = False
        self._worker = self.controller.new_worker()
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._keep)
        window.closed.connect(self._clean_up)
        if self._left:
            QTimer.singleShot(0, self, self._offer)

    def commands(self) -> list[Command]:
        self.window.feature(Saving).changed.connect(self._schedule)
        self.controller.outcome_changed.connect(self._schedule)  # it brings new colour slots
        return [
            Command(
                "recover",
                "Reco&ver unsaved work",
                "File",
                20,
                self._offer,
                help="Bring back work that was open when the program stopped unexpectedly",
                enabled=lambda: bool(self._left),
            )
        ]

    # Keeping

    @property
    def _is_needed(self) -> bool:
        return bool(self.window.feature(Saving).unsaved(self.controller.documents))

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
            self._delete(self._give_up())

    def _write(self) -> None:
        if self._own is None:
            try:
                self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                self._failed(error)
                return
            claim = LockedFolder(self._root / uuid4().hex)
            claim.lock.tryLock(0)
            self._own = claim, RecoveryCopy(claim.folder)
        project = Project.of(self.controller.documents, self.controller.current)
        work, done = partial(self._own[1].write, project), partial(self._kept, self._restored[:])
        self._worker.queue(Job("Keeping a recovery copy", work, done, self._failed))

    def _kept(self, replaced: list[LockedFolder], size: int) -> None:
        self._not_before = monotonic() + size / _BYTES_A_SECOND
        self._has_warned = False
        self._restored = [claim for claim in self._restored if claim not in replaced]
        self._delete(replaced)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self._schedule()
        elif not self._has_warned:
            self._has_warned = True
            text = f"No recovery copy can be kept, so save your work often. {error}"
            self.controller.noticed.emit(Notice(text, "error"))

    def _give_up(self) -> list[LockedFolder]:
        claims = [*self._restored, *(self._own[:1] if self._own else ())]
        self._own, self._restored = None, []
        return claims

    def _delete(self, claims: list[LockedFolder]) -> None:
        for claim in claims:
            self._being_deleted.append(claim)
            work = partial(_remove_folder, claim.folder)
            self._worker.queue(Job("Tidying up", work, partial(self._deleted, claim), self._failed))

    def _deleted(self, claim: LockedFolder, _: None) -> None:
        self._being_deleted.remove(claim)
        claim.lock.unlock()

    def _clean_up(self) -> None:
        self.timer.stop()
        self.timer.blockSignals(True)
        for claim in self._give_up() + self._being_deleted:
            claim.delete()

    # Offering

    def _abandoned(self) -> list[Path]:
        """The copies of windows that are gone, newest first. Unfinished ones are cleared away."""
        found = {}
        for name in {path.stem for path in self._root.glob("*")}:
            claim = LockedFolder(self._root / name)
            if claim.lock.tryLock(0):
                if (index := claim.folder / INDEX).is_file():
                    found[claim.folder] = index.stat().st_mtime
                    claim.lock.unlock()
                else:
                    claim.delete()
        return sorted(found, key=found.__getitem__, reverse=True)

    def _offer(self) -> None:
        self._left = self._abandoned()
        self.window.refresh_commands()
        if not self._left:
            return
        folder, more = self._left[0], len(self._left) - 1
        time = QDateTime.fromSecsSinceEpoch(int((folder / INDEX).stat().st_mtime))
        text = (
            f"{NAME} stopped with unsaved work, last changed on "
            f"{time.toString('d MMMM yyyy')} at {time.toString('HH:mm')}."
        ) + f" There is older work too ({more})." * bool(more)
        actions = {
            "Restore it": partial(self._restore, folder),
            "Delete it": partial(self._discard, folder),
        }
        self.controller.noticed.emit(Notice(text, actions=actions))

    def _claim(self, folder: Path) -> LockedFolder | None:
        claim = LockedFolder(folder)
        if folder.is_dir() and claim.lock.tryLock(0):
            return claim
        self.controller.notify("Another window has already dealt with that work.")
        return None

    def _restore(self, folder: Path) -> None:
        if claim := self._claim(folder):
            self.controller.run_task(
                "Restoring your work",
                partial(load_recovery, folder),
                partial(self._show, claim),
                partial(self._not_restored, claim),
            )

    def _show(self, claim: LockedFolder, project: Project) -> None:
        self.window.feature(Saving).show_project(project, saved=False)
        # The old copy goes only when this window has one of its own.
        self._restored.append(claim)
        self._offer()

    def _not_restored(self, claim: LockedFolder, error: Exception) -> None:
        claim.lock.unlock()
        self.controller.report_error(error)

    def _discard(self, folder: Path) -> None:
        question, detail = "Delete the unsaved work?", "It cannot be brought back."
        answer = ask(self.window, question, detail, "Restore it", "Delete")
        if answer == "Restore it":
            self._restore(folder)
        elif answer and (claim := self._claim(folder)):
            claim.delete()
            self._offer()
