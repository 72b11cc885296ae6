"""Saving the project, asking before work could be lost, and recovering it after a crash."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.controller.recovery import LockedFolder, RecoveryKeeper
from fuzzy_workbench.io.projects.contents import Project
from fuzzy_workbench.io.projects.project_file import INDEX, SUFFIX, load_recovery
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.dialog import Answer, ask, wait_for
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save
from fuzzy_workbench.version import NAME


class Saving(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._session = context.session
        self._kept_though_closed: set[str] = set()

    def commands(self) -> list[Command]:
        keys = QKeySequence.StandardKey.Save
        about = "Save all tables, settings and plots in one file"
        return [
            Command("save", "&Save project", self.save, self.has_document, keys, about),
            Command(
                "save-as", "Save project &as…", self.save_as, self.has_document, "Ctrl+Shift+S"
            ),
        ]

    def save(self) -> bool:
        """Whether saving has begun."""
        self._finish_typing()
        session, file = self._session, self._session.file
        if session.saving_to is not None and session.saving_to != session.path:
            session.save(session.saving_to)
            return True
        if file is None:
            return self.save_as()
        if session.saving_to is None and file.path.exists() and not file.is_intact:
            question = f"{file.path.name} has been changed outside this window."
            detail = "Overwriting it loses those changes."
            answer = ask(self.workspace, question, detail, "Save as…", "Overwrite")
            if answer is not Answer.RISKY:
                return answer is Answer.SAFE and self.save_as()
        closed = session.closed_tabs()
        if new := [tab for tab in closed if tab.id not in self._kept_though_closed]:
            question = f"Keep the tabs that you closed in {file.path.name}?"
            names = some_of([tab.state.name for tab in new])
            answer = ask(self.workspace, question, f"Closed: {names}.", "Keep", "Remove")
            if answer is Answer.CANCEL:
                return False
            if answer is Answer.SAFE:
                self._kept_though_closed |= {tab.id for tab in new}
        session.save(file.path, [tab for tab in closed if tab.id in self._kept_though_closed])
        return True

    def save_as(self) -> bool:
        self._finish_typing()
        name = self._session.path.stem if self._session.path else self.document.state.name
        path = ask_file_to_save(self.workspace, "Save project", name, {"Projects": (SUFFIX,)})
        if path is None:
            return False
        if path.suffix.lower() != SUFFIX:
            # The dialog has asked about replacing the name as typed, and no other.
            path = path.with_name(path.name + SUFFIX)
            if path.exists():
                question, detail = f"{path.name} exists.", "Replacing it loses what it holds."
                answer = ask(self.workspace, question, detail, "Choose another name", "Replace")
                if answer is not Answer.RISKY:
                    return answer is Answer.SAFE and self.save_as()
        self._session.save(path)
        return True

    def may_close(self, documents: list[Document]) -> bool:
        self._finish_typing()
        if not self._finish_writing():
            return False
        self._session.check_files()
        if not (unsaved := self._session.unsaved(documents)):
            return True
        detail = f"Not saved: {some_of([document.state.name for document in unsaved])}."
        answer = ask(self.workspace, "Save the project before closing?", detail, "Save", "Discard")
        return answer is Answer.RISKY or (
            answer is Answer.SAFE and self.save() and self._finish_writing()
        )

    def _finish_typing(self) -> None:
        """A cell or box hands over what is being typed in it when it loses the focus."""
        if isinstance(box := self.workspace.window().focusWidget(), QLineEdit | QAbstractSpinBox):
            box.clearFocus()
            (box if box.isVisible() else box.parentWidget() or box).setFocus()

    def _finish_writing(self) -> bool:
        failures = self._session.failures
        return wait_for(self.workspace, self._session.worker) and self._session.failures == failures


class Recovery(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.keeper = RecoveryKeeper(self.controller, context.session)
        self._left = self.keeper.abandoned()
        if self._left:
            QTimer.singleShot(0, self, self._offer)

    def commands(self) -> list[Command]:
        return [Command("recover", "Reco&ver unsaved work", self._offer, lambda: bool(self._left))]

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
