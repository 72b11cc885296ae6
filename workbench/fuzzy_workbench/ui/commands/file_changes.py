"""The banner that says that a tab's file has changed, and after Reload what did."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtGui import QGuiApplication

from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.file_watch import FileWatch
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.model.table_changes import describe_changes, describe_moves
from fuzzy_workbench.ui.commands.command import CommandGroup
from fuzzy_workbench.ui.context import Context


@dataclass
class _Report:
    """table: as it was reloaded. before: the clusters then, until they have been compared."""

    table: Table
    before: Clustering | None
    text: str = ""


class FileChanges(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        controller, self._banner = self.controller, self.workspace.file_banner
        self.watch, self._worker = FileWatch(controller, context.session), controller.new_worker()
        self._reports: WeakKeyDictionary[Document, _Report] = WeakKeyDictionary()
        self._dismissed: WeakKeyDictionary[Document, str] = WeakKeyDictionary()
        self._banner.answered.connect(self._answered)
        controller.recorded.connect(self._recorded)
        controller.outcome_changed.connect(self._compare_clusters)
        for signal in (self.watch.checked, controller.documents_changed, controller.state_changed):
            signal.connect(self._show)
        # A network drive may tell of no change.
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self.watch.check_soon)

    def _recorded(self, document: Document, label: str, before: State) -> None:
        if label in ("reload", "import"):
            self._dismissed.pop(document, None)
            self.watch.adopt(document)
        if label == "reload":
            table, result = document.state.table, self.controller.outcome(document).result
            report = self._reports[document] = _Report(table, None)
            if isinstance(result, Clustering) and result.prepared.source is before.table:
                report.before = None if result.provisional else result
            work = partial(describe_changes, before.table, table)
            done = partial(self._compared, document, report)
            self._worker.queue(Job("Comparing", work, done, self.controller.report_error))

    def _compared(self, document: Document, report: _Report, changes: str) -> None:
        report.text = f"Reloaded: {changes or 'no cell has changed'}."
        if not changes:
            report.before = None
        self._show()
        self._compare_clusters(document)

    def _compare_clusters(self, document: Document) -> None:
        report = self._reports.get(document)
        if not (report and report.text and report.before and document in self.controller.documents):
            return
        outcome = self.controller.outcome(document)
        result, before = outcome.result, report.before
        if not outcome.stale and isinstance(result, Clustering):
            report.before = None
            work, done = (lambda _: describe_moves(before, result)), partial(self._add, report)
            self._worker.queue(Job("Comparing", work, done, self.controller.report_error))

    def _add(self, report: _Report, sentence: str) -> None:
        report.text = f"{report.text} {sentence}".strip()
        self._show()

    def _show(self) -> None:
        for document, report in list(self._reports.items()):
            if document.state.table is not report.table:
                del self._reports[document]
        notice, shown = self._notice(), self._banner.notice
        if (notice and notice.text) != (shown and shown.text):
            self._banner.show_notice(notice)

    def _notice(self) -> Notice | None:
        if (document := self.controller.current) is None or not (origin := document.state.origin):
            return None
        if self.watch.change_of(document) not in ("", self._dismissed.get(document)):
            text = f"{one_line(Path(origin.path).name, 60)} has changed since it was read."
            return Notice(text, actions=[Action("Reload", self.context.actions["reload"].trigger)])
        report = self._reports.get(document)
        return Notice(report.text) if report and report.text else None

    def _answered(self) -> None:
        self._dismissed[self.document] = self.watch.change_of(self.document)
        self._reports.pop(self.document, None)
