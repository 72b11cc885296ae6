"""Keeps converted tables in step with their sources."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.jobs import Job, Worker
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import OutOfDateError, SourceLink
from fuzzy_workbench.model.state import State

# All that an update depends on: the link, the table that it replaces, and the sources' tables.
_Inputs = tuple[SourceLink, Table, dict[str, Table]]


class Followers(QObject):
    """One update runs at a time. It is no step to undo: undoing the source's edit undoes it."""

    moved = Signal(object, object)  # a document, and its state before an update or a failure

    def __init__(self, documents: Sequence[Document], worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._documents, self._worker = documents, worker
        self._failures: dict[Document, tuple[_Inputs, Exception]] = {}

    def failure(self, document: Document) -> Exception | None:
        """Why its table cannot be made from its sources as they stand."""
        inputs, error = self._failures.get(document, (None, None))
        return error if inputs == self._inputs(document) else None

    def catch_up(self) -> None:
        """Start the next update that is due, if none is running."""
        self._failures = {d: x for d, x in self._failures.items() if d in self._documents}
        for document in () if self._worker.jobs else self._documents:
            if (inputs := self._inputs(document)) and not self.failure(document):
                self._start(document, inputs)
                return

    def _inputs(self, document: Document) -> _Inputs | None:
        """None unless it is behind."""
        if (link := document.state.link) is None:
            return None
        ids = {source.id for source in link.sources}
        tables = {each.id: each.state.table for each in self._documents if each.id in ids}
        return (link, document.state.table, tables) if link.is_behind(tables) else None

    def _start(self, document: Document, inputs: _Inputs) -> None:
        link, old, tables = inputs
        self._worker.queue(
            Job(
                f"Updating {one_line(document.state.name)}",
                lambda monitor: link.updated(old, tables),
                partial(self._arrived, document, inputs),
                partial(self._failed, document, inputs),
            )
        )

    def _arrived(self, document: Document, inputs: _Inputs, made: tuple[SourceLink, Table]) -> None:
        before: State = document.state
        # An edit or an undo may have come first. If only the source has moved on, another follows.
        if before.link is inputs[0] and before.table is inputs[1]:
            document.history.amend(replace(before.with_table(made[1]), link=made[0]))
        self.moved.emit(document, before)

    def _failed(self, document: Document, inputs: _Inputs, error: Exception) -> None:
        if isinstance(error, InputError):
            name = one_line(document.state.name)
            error = OutOfDateError(f"“{name}” cannot follow its source. {error.cause}")
        # Cancel does not stop an update: the table would stay behind with nothing to say so.
        if not isinstance(error, Cancelled):
            self._failures[document] = inputs, error
        self.moved.emit(document, document.state)
