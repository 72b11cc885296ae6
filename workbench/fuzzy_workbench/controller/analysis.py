"""Keeps a document's result in step with its table and parameters."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter

import numpy as np
from PySide6.QtCore import QObject, Signal

from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_workbench.controller.jobs import GRACE_SECONDS, Job, Worker
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.colors import Coloring, color_clusters
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.saved_result import SavedResult, reproduce

# Up to this `size_as_points`, scores take a few ms, and are left until the window asks for them.
_MOST_SCORED_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Outcome:
    """What there is to show: the last result and the request it answers, and any error since.

    stale: the result is not the final answer to the document as it now stands.
    held, warning: as in `Reproduced`, for a result that was saved.
    experiments: the finished ones that a plot shows: on the result, and then on a pinned one.
    """

    request: Request | None = None
    result: Result | None = None
    coloring: Coloring = field(default_factory=Coloring)
    seconds: float = 0
    error: Exception | None = None
    stale: bool = True
    held: Values = field(default_factory=dict)
    warning: str = ""
    experiments: tuple[Experiment, ...] = ()


@dataclass
class _Analysis:
    runner: Runner = field(default_factory=Runner)
    wanted: Request | None = None
    outcome: Outcome = field(default_factory=Outcome)


def size_as_points(table: Table) -> int:
    """The numbers that scores and verdicts go through: each word of a category is a column."""
    words = sum(len(each) for each in table.categories.values())
    return table.values.size + len(table) * words


def _are_clustered_alike(one: Result | None, other: Result | None) -> bool:
    return (
        isinstance(one, Clustering)
        and isinstance(other, Clustering)
        and (one.prepared, one.cluster_count) == (other.prepared, other.cluster_count)
        and np.array_equal(one.labels, other.labels)
    )


class Analyses(QObject):
    """One worker and one replaceable pending request, for whichever document is in front."""

    changed = Signal(object)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._of_document = defaultdict[Document, _Analysis](_Analysis)
        self._running: dict[Job, tuple[Document, Request]] = {}

    def outcome(self, document: Document) -> Outcome:
        return self._of_document[document].outcome

    def forget(self, document: Document) -> None:
        self._of_document.pop(document, None)
        if any(self._running[job][0] is document for job in self._worker.jobs):
            self._worker.drop()

    def want(
        self,
        document: Document,
        request: Request,
        given: Collection[str],
        saved: SavedResult | None,
    ) -> None:
        """The outcome turns stale without a signal: the change that caused it has its own."""
        analysis = self._of_document[document]
        under_way = [self._running[job] for job in self._worker.jobs if not job.superseded]
        if (document, request) in under_way:
            return
        analysis.wanted = request
        last = analysis.outcome
        if request == last.request and last.result is not None and not last.result.provisional:
            self._worker.drop()
            if last.stale:
                self._publish(document, replace(last, error=None, stale=False))
            return
        is_edit = last.request is not None and last.request.table is not request.table
        job = Job(
            request.method.title,
            partial(self._compute, analysis.runner, request, given, saved),
            partial(self._arrived, document),
            partial(self._failed, document),
            partial(self._previewed, document, request),
            values=request.table.values.size if is_edit else 0,
        )
        self._worker.replace(job, self._grace(document, request))
        self._running = {each: self._running[each] for each in self._worker.jobs if each is not job}
        self._running[job] = document, request
        analysis.outcome = replace(last, error=None, stale=True)
        if last.error is not None:
            self.changed.emit(document)

    def recolor(self, document: Document) -> None:
        """Follow a change in the user's names or colours for clusters."""
        self._publish(document, self._colored(document, self.outcome(document)))

    def refuse(self, document: Document, error: Exception | None) -> None:
        """The document makes no request at all; with no error, only for the moment."""
        self._worker.drop()
        self._of_document[document].wanted = None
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
        runner: Runner,
        request: Request,
        given: Collection[str],
        saved: SavedResult | None,
        monitor: Monitor,
    ) -> Outcome:
        start = perf_counter()
        result, held, warning = reproduce(request, given, saved, monitor, runner)
        # The first look-up in a rearranged table sorts its ids, which must not hold up the window.
        result.prepared.rows_with_ids(result.table.row_ids[[0, len(result.table) // 2, -1]])
        if size_as_points(result.table) > _MOST_SCORED_AT_ONCE or result.table.kind.is_matrix:
            _ = result.scores  # the result keeps them
        return Outcome(request, result, seconds=perf_counter() - start, held=held, warning=warning)

    @staticmethod
    def _colored(document: Document, outcome: Outcome) -> Outcome:
        if outcome.result is None:
            return outcome
        named, history = document.state.appearance.clusters, document.view_state.colors
        return replace(outcome, coloring=color_clusters(outcome.result, named, history))

    def _arrived(self, document: Document, outcome: Outcome) -> None:
        if analysis := self._of_document.get(document):
            outcome = replace(outcome, stale=outcome.request != analysis.wanted)
            if _are_clustered_alike(outcome.result, analysis.outcome.result):
                self._publish(document, replace(outcome, coloring=analysis.outcome.coloring))
            else:
                self._publish(document, self._colored(document, outcome))

    def _previewed(self, document: Document, request: Request, result: Result) -> None:
        if document in self._of_document:
            self._publish(document, self._colored(document, Outcome(request, result)))

    def _failed(self, document: Document, error: Exception | None) -> None:
        if analysis := self._of_document.get(document):
            self._publish(document, replace(analysis.outcome, error=error, stale=True))

    def _publish(self, document: Document, outcome: Outcome) -> None:
        self._of_document[document].outcome = outcome
        self.changed.emit(document)
