import threading

import pytest

from fuzzy_algorithms.errors import Cancelled
from fuzzy_workbench.controller.jobs import Job, Worker


@pytest.fixture
def worker(qapp):
    made = Worker()
    yield made
    made.stop()


def until_cancelled(started):
    def work(monitor):
        started.set()
        while True:
            monitor.report(0.5)

    return work


def job(work, heard):
    return Job("work", work, heard.append, heard.append)


def test_the_latest_request_wins_and_those_between_never_run(worker, qtbot):
    heard, ran, started = [], [], threading.Event()
    worker.replace(job(until_cancelled(started), heard))
    assert started.wait(10)
    for number in range(5):
        worker.replace(job(lambda monitor, number=number: ran.append(number) or number, heard))
    qtbot.waitUntil(lambda: not worker.jobs)
    assert heard == ran == [4]


def test_work_runs_off_the_gui_thread_and_answers_on_it(worker, qtbot):
    threads = []
    worker.queue(
        Job(
            "",
            lambda monitor: threading.current_thread(),
            lambda worker: threads.extend([worker, threading.current_thread()]),
            print,
        )
    )
    qtbot.waitUntil(lambda: bool(threads))
    assert threads[0] is not threads[1] is threading.main_thread()


def test_queued_jobs_all_run_in_order_even_after_a_failure(worker, qtbot):
    heard = []
    for work in (lambda monitor: 1, lambda monitor: 1 / 0, lambda monitor: 3):
        worker.queue(job(work, heard))
    qtbot.waitUntil(lambda: not worker.jobs)
    assert (heard[0], type(heard[1]), heard[2]) == (1, ZeroDivisionError, 3)


def test_cancelling_is_reported(worker, qtbot):
    heard, started = [], threading.Event()
    worker.queue(job(until_cancelled(started), heard))
    assert started.wait(10)
    worker.jobs[0].cancel()
    qtbot.waitUntil(lambda: not worker.jobs)
    assert isinstance(heard[0], Cancelled)


def test_work_on_a_large_table_that_is_edited_again_at_once_never_starts(worker, qtbot):
    ran, heard = [], []
    for number in range(3):
        work = lambda monitor, number=number: ran.append(number)  # noqa: E731
        worker.replace(Job("", work, heard.append, heard.append, values=10**7))
    qtbot.waitUntil(lambda: not worker.jobs)
    assert (ran, heard) == ([2], [None])


def test_dropping_work_that_has_yet_to_start_is_announced(worker, qtbot):
    heard = []
    worker.queue(Job("", heard.append, heard.append, heard.append, values=10**7))
    with qtbot.waitSignal(worker.activity, timeout=2000, check_params_cb=lambda: not worker.jobs):
        worker.drop()
    assert not heard
