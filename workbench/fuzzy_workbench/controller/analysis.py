"""Keeps a document's result in step with its table and parameters."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter

import numpy as np
from PySide6.QtCore import QObject, Signal

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_workbench.controller.jobs import GRACE_SECONDS, Job, Worker
from fuzzy_workbench.model.colors import color_slots
from fuzzy_workbench.model.document import NOTHING, Document
from fuzzy_workbench.model.request import Request


@dataclass(frozen=True, eq=False)
class Outcome:
    """What there is to show: the last result and the request it answers, and any error since.

    stale: the result is not the final answer to the document as it now stands.
    colored: `slots` go back to a final result, and so outrank those of a project file.
    """

    request: Request | None = None
    result: Result | None = None
    slots: Ints = field(default_factory=lambda: NOTHING)
    seconds: float = 0
    error: Exception | None = None
    stale: bool = True
    colored: bool = False


@dataclass
class _Track:
    runner: Runner = field(default_factory=Runner)
    wanted: Request | None = None
    outcome: Outcome = field(default_factory=Outcome)


class Analyses(QObject):
    """One worker and one replaceable pending request, for whichever document is in front."""

    changed = Signal(object)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._tracks: dict[Document, _Track] = {}
        self._running: dict[Job, tuple[Document, Request]] = {}

    def outcome(self, document: Document) -> Outcome:
        return self._tracks.setdefault(document, _Track()).outcome

    def forget(self, document: Document) -> None:
        self._tracks.pop(document, None)
        if any(self._running[job][0] is document for job in self._worker.jobs):
            self._worker.drop()

    def want(self, document: Document, request: Request) -> None:
        """The outcome turns stale without a signal: the change that caused it has its own."""
        track = self._tracks.setdefault(document, _Track())
        under_way = [self._running[job] for job in self._worker.jobs if not job.superseded]
        if (document, request) in under_way:
            return
        track.wanted = request
        last = track.outcome
        if request == last.request and last.result is not None and not last.result.provisional:
            self._worker.drop()
            if last.stale:
                self._publish(document, replace(last, error=None, stale=False))
            return
        job = Job(
            request.method.title,
            partial(self._compute, track, request, document.viewing.slots),
            partial(self._arrived, document),
            partial(self._failed, document),
            partial(self._previewed, document, request),
        )
        self._worker.replace(job, self._grace(document, request))
        self._running = {each: self._running[each] for each in self._worker.jobs if each is not job}
        self._running[job] = document, request
        track.outcome = replace(last, error=None, stale=True)
        if last.error is not None:
            self.changed.emit(document)

    def refuse(self, document: Document, error: Exception) -> None:
        """The document's parameters make no request at all."""
        self._worker.drop()
        self._tracks.setdefault(document, _Track()).wanted = None
        self._failed(document, error)

    def _grace(self, document: Document, request: Request) -> float:
        if not self._worker.jobs:
            return 0
        owner, running = self._running[self._worker.jobs[0]]
        if owner is not document or running.method is not request.method:
            return 0
        # A threshold moved during a long fit must not throw that fit away.
        return math.inf if running.shares_fit_with(request) else GRACE_SECONDS

    @staticmethod
    def _compute(
        track: _Track, request: Request, saved_slots: tuple[int, ...], monitor: Monitor
    ) -> Outcome:
        start = perf_counter()
        result = request.run(monitor, track.runner)
        last = track.outcome
        slots = color_slots(result, last.result, last.slots)
        if not last.colored and len(saved_slots) == len(slots):
            slots = np.array(saved_slots, np.int64)
        return Outcome(request, result, slots, perf_counter() - start, colored=True)

    def _arrived(self, document: Document, outcome: Outcome) -> None:
        if track := self._tracks.get(document):
            self._publish(document, replace(outcome, stale=outcome.request != track.wanted))

    def _previewed(self, document: Document, request: Request, result: Result) -> None:
        if track := self._tracks.get(document):
            last = track.outcome
            slots = color_slots(result, last.result, last.slots)
            self._publish(document, Outcome(request, result, slots, colored=last.colored))

    def _failed(self, document: Document, error: Exception) -> None:
        if track := self._tracks.get(document):
            self._publish(document, replace(track.outcome, error=error, stale=True))

    def _publish(self, document: Document, outcome: Outcome) -> None:
        self._tracks[document].outcome = outcome
        self.changed.emit(document)
