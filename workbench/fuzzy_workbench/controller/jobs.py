"""Work off the GUI thread: each worker is one thread that runs its jobs in order."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import Cancelled

# A superseded job this young may still finish, so that pictures keep coming during a drag.
GRACE_SECONDS = 0.12
# Work on a table of more values than this waits until the edit that caused it is on the screen.
_MANY_VALUES, _WAIT_SECONDS = 2_000_000, 0.12


@dataclass(eq=False)
class Job(Monitor):
    """`work` runs on the worker's thread; the callbacks run on the GUI thread.

    failed: gets any exception of the work, and `Cancelled` if the user pressed Cancel.
    values: the size of its table, if each edit restarts the job; on a large one it starts late.
    """

    label: str
    work: Callable[[Monitor], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    previewed: Callable[[Any], None] | None = None
    values: int = 0

    def __post_init__(self) -> None:
        self.wants_preview = self.previewed is not None
        self.fraction, self.stage = 0.0, ""
        self.started = math.inf
        self.deadline = math.inf
        self.superseded = False
        self.send: Callable[[object], None]

    def report(self, fraction: float, stage: str = "") -> None:
        if monotonic() > self.deadline:
            raise Cancelled
        self.fraction, self.stage = fraction, stage or self.stage

    def preview(self, result: Any) -> None:
        if self.previewed is not None:
            self.send((self, self.previewed, result, False))

    def cancel(self) -> None:
        self.deadline = -math.inf


class Worker(QObject):
    """Its parent must call `stop` before it goes away."""

    activity = Signal()
    _answered = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs: list[Job] = []
        self._stopped = False
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="worker")
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def queue(self, job: Job) -> None:
        """Run `job` after those before it."""
        if self._stopped:
            return
        job.send = self._answered.emit
        self.jobs.append(job)
        if len(self.jobs) == 1:
            self._executor.submit(self._run, job)
        self.activity.emit()

    def replace(self, job: Job, grace: float = GRACE_SECONDS) -> None:
        """Run `job` in place of any that wait. The running one has `grace` from its start."""
        self.drop(grace)
        self.queue(job)

    def drop(self, grace: float = 0) -> None:
        """Forget the waiting jobs, and the running one unless it ends within its grace."""
        del self.jobs[1:]
        for running in self.jobs:
            running.superseded = True
            if grace:
                running.deadline = min(running.deadline, min(running.started, monotonic()) + grace)
            else:
                running.cancel()

    def stop(self) -> None:
        """Drop all work, and wait until the thread is free."""
        self.drop()
        self._stopped = True
        self._executor.shutdown()
        self.jobs.clear()

    def _run(self, job: Job) -> None:
        if job.values > _MANY_VALUES:
            sleep(_WAIT_SECONDS)
            if job.superseded:
                job.cancel()
        job.started = monotonic()
        try:
            job.report(0)
            job.send((job, job.done, job.work(job), True))
        except Exception as error:
            job.send((job, job.failed, error, True))

    def _deliver(self, answer: tuple[Job, Callable[[Any], None], Any, bool]) -> None:
        job, callback, value, is_last = answer
        if job not in self.jobs:
            return
        if is_last:
            self.jobs.remove(job)
            if self.jobs:
                self._executor.submit(self._run, self.jobs[0])
        unwanted = isinstance(value, Exception) or job.deadline == -math.inf
        if not (job.superseded and unwanted):
            callback(value)
        self.activity.emit()
