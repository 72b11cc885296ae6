"""The one door through which the window changes documents and hears of changes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np
from PySide6.QtCore import QObject, Signal

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.conversions import combine_experts
from fuzzy_algorithms.core.parameters import Shape, with_changes
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.converting_alike import can_be_converted_like
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.measures.measure_texts import by_name
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.recognition.recognition_method import have_the_same_attributes
from fuzzy_workbench.controller.analysis import Analyses, Outcome
from fuzzy_workbench.controller.experiments import Experiments
from fuzzy_workbench.controller.followers import Followers
from fuzzy_workbench.controller.jobs import Job, Worker
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.own_measures import change_own_measure, own_measures
from fuzzy_workbench.io.sheet_settings import after_edit, sheet_settings
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import NOTHING, Document, ViewState
from fuzzy_workbench.model.request import Pinned, Request, references
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.source_links import differs_only_in_marks
from fuzzy_workbench.model.state import State, out_of_date, upstream


class Controller(QObject):
    """Signals that carry an object carry the `Document` concerned.

    current: the document whose table is in front. The plots and results are those of `analysed`.
    """

    documents_changed = Signal()  # one was added, closed, moved or brought to the front
    state_changed = Signal(object)
    recorded = Signal(object, str, object)  # a new step's label, and the state before it
    view_state_changed = Signal(object)
    selection_changed = Signal(object)
    outcome_changed = Signal(object)
    experiments_changed = Signal()
    activity = Signal()  # a job began or ended
    noticed = Signal(Notice)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.documents: list[Document] = []
        self.current: Document | None = None
        self._analysed_before: Document | None = None
        self._own_analysis: WeakSet[Document] = WeakSet()  # the user has chosen their method
        self._own_measures = own_measures()
        self._workers: list[Worker] = []
        self._experiments: list[Experiments] = []
        self._background = Worker(self)
        self._tasks = self.new_worker()
        self._analyses = Analyses(self.new_worker(), self)
        self._analyses.changed.connect(self._outcome_arrived)
        self._pins = Analyses(self.new_worker(), self)
        self._pins.changed.connect(self._pin_arrived)
        self.followers = Followers(self.documents, self.new_worker(), self)
        self.followers.moved.connect(self._state_moved)

    # Documents

    def add(self, *documents: Document) -> None:
        """Open documents in new tabs, with the first of them in front."""
        self.documents.extend(documents)
        self.bring_to_front(documents[0])

    def close(self, document: Document) -> None:
        position = self.documents.index(document)
        self.documents.remove(document)
        self._analyses.forget(document)
        self._pins.forget(document)
        neighbour = next(iter(self.documents[max(0, position - 1) :]), None)
        self.bring_to_front(neighbour if document is self.current else self.current)

    def move(self, document: Document, position: int) -> None:
        self.documents.remove(document)
        self.documents.insert(position, document)
        self.documents_changed.emit()

    def bring_to_front(self, document: Document | None) -> None:
        candidates = [self.analysed]
        if (
            document is not None
            and not document.state.values
            and document not in self._own_analysis
        ):
            candidates += self.documents
        users = (x for x in candidates if x and document and self.refers_to(x, document))
        self._analysed_before, self.current = next(users, None), document
        self.refresh()
        self.documents_changed.emit()

    @property
    def analysed(self) -> Document | None:
        """The one in front, unless it holds the samples, new rows or ratings for another's.

        So a diagnosis stays in view while its samples are edited. A table with settings of its own
        yields only to the analysis that the user has just come from.
        """
        before, front = self._analysed_before, self.current
        stays = before in self.documents and before and front and self.refers_to(before, front)
        return before if stays else front

    def refers_to(self, document: Document, other: Document) -> bool:
        state, link = document.state, document.state.link
        ids = [*references(state.method, state.bound_values).values()]
        if link and link.conversion == combine_experts.name:
            ids += [source.id for source in link.sources]
        return other is not document and other.id in ids

    def tables_that_fit(self, document: Document) -> list[Document]:
        """The other open tables whose rows can be matched to this one's; unconverted ones first."""
        table, own = document.state.table, upstream([document.id], self._states)
        others = [other for other in self.documents if other is not document]
        alike = [other for other in others if have_the_same_attributes(table, other.state.table)]
        unconverted = (other for other in others if other not in alike and other.id not in own)
        return [x for x in unconverted if can_be_converted_like(table, x.state.table)] + alike

    def find(self, id: str) -> Document | None:
        return next((document for document in self.documents if document.id == id), None)

    def unused_name(self, name: str) -> str:
        taken = {document.state.name for document in self.documents}
        numbered = (f"{name} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each not in taken)

    def read_from(self, path: Path) -> list[Document]:
        """The open documents whose tables came from this file."""
        return [
            document
            for document in self.documents
            if (origin := document.state.origin) and Path(origin.path).resolve() == path.resolve()
        ]

    # Changes that can be undone. Those with the same `gesture`, such as one drag, are one step.

    def change(self, document: Document, label: str, state: State, gesture: object = None) -> None:
        before = document.state
        if state == before:
            return
        # The next update would write over an edit by hand.
        detaches = state.link is not None and not differs_only_in_marks(before.table, state.table)
        document.history.record(label, replace(state, link=None) if detaches else state, gesture)
        self.recorded.emit(document, label, before)
        self._state_moved(document, before)
        if detaches:
            text = "Now that you have edited this table, it no longer follows its source."
            undo = Action("Undo the edit", partial(self._undo_detaching, document))
            self.noticed.emit(Notice(text, actions=[undo], about=state.table, document=document))

    def _undo_detaching(self, document: Document) -> None:
        """Settings that were changed since the edit are steps too, and go with it."""
        while document.state.link is None and document.history.undo_label is not None:
            self.undo(document)

    def edit(self, document: Document, label: str, table: Table, gesture: object = None) -> None:
        self.change(document, label, after_edit(document.state, table), gesture)

    def set_method(self, document: Document, name: str) -> None:
        self._own_analysis.add(document)
        if document is self.current and document is not self.analysed:
            self._analysed_before = None
            self.bring_to_front(document)
        state = document.state.with_method(name)
        self.change(
            document, "change method", state.with_values(self._default_tables(document, state))
        )

    def set_parameters(self, document: Document, changes: Values, gesture: object = None) -> None:
        """None puts a parameter back to its default."""
        specs = METHODS[document.state.method].parameter_type.specs()
        changes = {name: value for name, value in changes.items() if name in specs}
        if not changes:
            return
        label, state = f"change {specs[next(iter(changes))].label}", document.state
        last = self.outcome(document)
        if last.result and last.request and last.request.method.name == state.method:
            others = last.result.parameters.dependent_changes(changes).items()
            changes = {k: v for k, v in others if v is None or k not in state.values} | changes
        self.change(document, label, state.with_values(changes), gesture)

    def reset_parameters(self, document: Document) -> None:
        """Put every parameter back to its default, or the sheet's. Tables referred to stay."""
        state, tables = document.state, self.other_tables(document)
        cleared = {name: None for name in state.values if name not in tables}
        if defaults := {**cleared, **sheet_settings(state)}:
            self.change(document, "reset parameters", state.with_values(defaults))

    def release_held(self, document: Document) -> None:
        """Give up the values that keep a saved result, for today's automatic ones."""
        state, document.saved = document.state, None
        automatic = state.with_values(dict.fromkeys(state.held_names))
        self.change(document, "use today's automatic values", automatic)

    def undo(self, document: Document) -> None:
        before = document.state
        document.history.undo()
        self._state_moved(document, before)

    def redo(self, document: Document) -> None:
        before = document.state
        document.history.redo()
        self._state_moved(document, before)

    # Named measures

    @property
    def named_measures(self) -> dict[str, str]:
        """The user's own and those of the open tables, as name -> text. The one on show wins."""
        documents = sorted(self.documents, key=lambda document: document is self.analysed)
        of_tables = by_name(text for document in documents for text in document.state.measures)
        return self._own_measures | of_tables

    def parameter_for(self, measure: FormulaMeasure) -> str | None:
        """The parameter of the analysis on show that could take this measure or entropy."""
        if self.analysed is None:
            return None
        state, name = self.analysed.state, "weighting" if measure.checked.of_one_cell else "measure"
        spec = METHODS[state.method].parameter_type.specs().get(name)
        fits = (state.table.kind.name, state.table.parts) == (measure.kind.name, measure.parts)
        return name if fits and spec and spec.language else None

    def save_measure(self, name: str, text: str | None, use: Values | None = None) -> None:
        """To the user's list, the analysis on show and the tables that have it. None deletes it.

        use: parameters to set in the same step.
        """
        change_own_measure(name, text)
        self._own_measures, gesture = own_measures(), object()
        for document in self.documents:
            if document is self.analysed or document.state.has_measure(name):
                state = document.state.with_named_measure(name, text)
                self.change(document, f"{'save' if text else 'delete'} measure", state, gesture)
        if use and self.analysed is not None:
            self.set_parameters(self.analysed, use, gesture)
        self.documents_changed.emit()

    # View state

    def select(self, document: Document, rows: Ints) -> None:
        """Select objects by their rows in the document's table, in ascending order."""
        if not np.array_equal(rows, document.selection):
            document.selection = rows
            self.selection_changed.emit(document)

    def set_view_state(self, document: Document, view_state: ViewState) -> None:
        if view_state != document.view_state:
            before, document.view_state = document.view_state, view_state
            if before.compared != view_state.compared:
                self.refresh()
            self.view_state_changed.emit(document)

    def set_view_options(self, document: Document, view: str, changes: Values) -> None:
        options = document.view_state.options
        values = with_changes(options.get(view, {}), changes)
        self.set_view_state(
            document, replace(document.view_state, options={**options, view: values})
        )

    # Results

    def outcome(self, document: Document) -> Outcome:
        return self._analyses.outcome(document)

    def new_experiments(self) -> Experiments:
        """For one plot."""
        self._experiments.append(experiments := Experiments(self.new_worker(), self))
        experiments.changed.connect(self.experiments_changed)
        return experiments

    def experiment_outcomes(self, document: Document | None) -> list[Outcome]:
        """The document's outcomes whose experiments the plots show."""
        own = (each.outcome for each in self._experiments if each.document is document)
        return [outcome for outcome in own if outcome.experiments]

    def pinned(self, document: Document) -> Pinned | None:
        """The result of the pin that is being compared, once it has been computed."""
        pin, outcome = document.compared_pin, self._pins.outcome(document)
        if pin is None or outcome.stale or outcome.request is None or outcome.result is None:
            return None
        return Pinned(pin.name, outcome.request.with_values(outcome.held), outcome.result)

    def held_for_pin(self, document: Document) -> Values:
        """The saved values that the compared pin needs beside its own to give its result."""
        return self._pins.outcome(document).held if self.pinned(document) else {}

    def other_tables(self, document: Document) -> dict[str, Table]:
        """The open tables that the document's parameters refer to, by parameter name."""
        return document.state.other_tables(self._tables)

    def request(self, document: Document) -> Request:
        return document.state.request(self._tables)

    @property
    def _tables(self) -> dict[str, Table]:
        return {document.id: document.state.table for document in self.documents}

    @property
    def _states(self) -> dict[str, State]:
        return {document.id: document.state for document in self.documents}

    def refresh(self) -> None:
        """Make sure that the result in front is up to date, or on its way."""
        self.followers.catch_up()
        if (document := self.analysed) is None:
            return
        if behind := out_of_date(document.id, self._states):
            failures = (self.followers.failure(x) for x in self.documents if x.id in behind)
            self._analyses.refuse(document, next(filter(None, failures), None))
        else:
            self._analyse(document)
        if (pin := document.compared_pin) is not None:
            self._pins.want(document, pin.request, pin.values, pin.saved)

    def _analyse(self, document: Document) -> None:
        try:
            request = self.request(document)
        except InputError as error:
            self._analyses.refuse(document, error)
        else:
            self._analyses.want(
                document, request, document.state.values, document.saved_result(request)
            )

    # Work

    def new_worker(self) -> Worker:
        """A thread for a part of the window. Its jobs show as progress and obey Cancel."""
        worker = Worker(self)
        worker.activity.connect(self.activity)
        self._workers.append(worker)
        return worker

    def release_worker(self, worker: Worker) -> None:
        """Stop the worker of a part of the window that is closing."""
        if worker in self._workers:
            self._workers.remove(worker)
            worker.stop()
            worker.deleteLater()
            self.activity.emit()

    def run_task(
        self,
        label: str,
        work: Callable[[Monitor], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Queue work that the user asked for, such as loading or saving."""
        self._tasks.queue(Job(label, work, done, failed or self.report_error))

    def prepare_in_background(self, work: Callable[[Monitor], Any]) -> None:
        """Run work that nobody is waiting for, so that it shows no progress."""
        self._background.queue(Job("", work, lambda done: None, self.report_error))

    @property
    def jobs(self) -> list[Job]:
        return [job for worker in self._workers for job in worker.jobs]

    def cancel(self) -> None:
        for job in self.jobs:
            job.cancel()

    def shut_down(self) -> None:
        workers = [*self._workers, self._background]
        for worker in workers:
            worker.drop()
        for worker in workers:
            worker.stop()

    def notify(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    def report_error(self, error: BaseException) -> None:
        if not isinstance(error, Cancelled):
            self.noticed.emit(Notice.of(error))

    def _default_tables(self, document: Document, state: State) -> Values:
        """For each table that the method needs and lacks, an open one that fits, if any."""
        alike = [other.id for other in self.tables_that_fit(document)]
        return {
            name: alike[-1]
            for name, spec in METHODS[state.method].parameter_type.specs().items()
            if spec.shape is Shape.TABLE
            and not spec.advanced
            and alike
            and not self.find(state.values.get(name, ""))
        }

    def _state_moved(self, document: Document, before: State) -> None:
        if not METHODS[(state := document.state).method].takes(state.table.kind):
            # Undo went back to a method from before an update changed the kind.
            document.history.amend(state.with_table(state.table))
        rows_moved = document.state.table.row_ids is not before.table.row_ids
        if rows_moved:
            document.selection = NOTHING
        self.refresh()
        if document.state.appearance.clusters is not before.appearance.clusters:
            self._analyses.recolor(document)
        self.state_changed.emit(document)
        if rows_moved:
            self.selection_changed.emit(document)

    def _pin_arrived(self, document: Document) -> None:
        outcome, pin = self._pins.outcome(document), document.compared_pin
        if outcome.error is not None:
            self.set_view_state(document, replace(document.view_state, compared=None))
            self.report_error(outcome.error)
        elif outcome.warning and pin is not None:
            self.notify(f"{pin.name}: {outcome.warning}")
        self.outcome_changed.emit(document)

    def _outcome_arrived(self, document: Document) -> None:
        outcome = self.outcome(document)
        if outcome.result is not None and not outcome.result.provisional:
            document.view_state = replace(document.view_state, colors=outcome.coloring.history)
        if outcome.held and not outcome.stale and document.saved is not None:
            self._hold(document, outcome.held, document.saved[1])
        self.outcome_changed.emit(document)

    def _hold(self, document: Document, held: Values, saved: SavedResult) -> None:
        """Saved values that today's choices would replace become the document's own."""
        before = document.state
        document.history.amend(before.with_values(held, held))
        if document.baseline is not None and document.baseline.method == before.method:
            document.baseline = document.baseline.with_values(held, held)
        document.saved = self.request(document), saved
        self._state_moved(document, before)
