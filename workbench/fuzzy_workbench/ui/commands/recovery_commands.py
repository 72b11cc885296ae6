"""Offers back the unsaved work that a crash has left."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QTimer

from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.controller.recovery import LockedFolder, RecoveryKeeper
from fuzzy_workbench.io.projects.contents import Project
from fuzzy_workbench.io.projects.project_file import INDEX, load_recovery
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.questions import Answer, ask
from fuzzy_workbench.version import NAME


class Recovery(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.keeper = RecoveryKeeper(self.controller, context.session)
        self._left = self.keeper.abandoned()
        if self._left:
            QTimer.singleShot(0, self, self._offer)

    def commands(self) -> list[Command]:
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

    def _offer(self) -> None:
        self._left = self.keeper.abandoned()
        self.context.refresh_actions()
        if not self._left:
            return
        folder, more = self._left[0], len(self._left) - 1
        time = QDateTime.fromSecsSinceEpoch(int((folder / INDEX).stat().st_mtime))
        text = (
            f"{NAME} stopped with unsaved work, last changed on "
            f"{time.toString('d MMMM yyyy')} at {time.toString('HH:mm')}."
        ) + (f" There is older work too ({more})." if more else "")
        actions = [
            Action("Restore it", partial(self._restore, folder)),
            Action("Delete it", partial(self._discard, folder)),
        ]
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
        self.keeper.show_restored(claim, project)
        self._offer()

    def _not_restored(self, claim: LockedFolder, error: Exception) -> None:
        claim.lock.unlock()
        self.controller.report_error(error)

    def _discard(self, folder: Path) -> None:
        question, detail = "Delete the unsaved work?", "It cannot be brought back."
        answer = ask(self.workspace, question, detail, "Restore it", "Delete")
        if answer is Answer.SAFE:
            self._restore(folder)
        elif answer is Answer.RISKY and (claim := self._claim(folder)):
            claim.delete()
            self._offer()
