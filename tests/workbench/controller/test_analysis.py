import random
import threading
from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
from driver import LEFT
from fuzzy_algorithms.core import results
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State


def test_no_stale_result_after_500_rapid_changes(ui):
    choose = random.Random(5)
    ui.open_table(fa.generate(fa.Recipe(size=60, gap=3)))
    ui.open_table(fa.generate(fa.Recipe(kind="ifs", size=60, gap=3)))
    controller = ui.controller
    for step in range(1, 501):
        document, roll = ui.document, choose.random()
        table = document.state.table
        if roll < 0.6:
            changes = (
                {"alpha": choose.uniform(0.9, 1)}
                if table.kind == "ifs"
                else {choose.choice(["clusters", "seed"]): choose.randint(2, 6)}
            )
            controller.set_parameters(document, changes)
        elif roll < 0.75:
            values = table.values.copy()
            values[choose.randrange(len(table))] = values[choose.randrange(len(table))]
            controller.edit(document, "edit", replace(table, values=values))
        elif roll < 0.9:
            choose.choice([controller.undo, controller.redo])(document)
        else:
            controller.bring_to_front(choose.choice(controller.documents))
        if choose.random() < 0.4:
            QApplication.processEvents()
        if step % 50 == 0:
            ui.settle()
            state = ui.document.state
            fresh = METHODS[state.method](state.table, **state.values)
            assert ui.pane.scene.result is ui.result
            assert ui.result.prepared.source is state.table
            assert np.array_equal(ui.result.labels, fresh.labels)
            assert ui.result.scores == fresh.scores
            assert ui.picture.title.startswith(f"Table: {fresh.cluster_count} ")
            assert ui.pane.canvas.badge == ""


def held_up(monkeypatch, name):
    """Makes a method's fit wait for the returned event, and count its runs."""
    go, fits, method = threading.Event(), [], METHODS[name]

    def fit(prepared, parameters, monitor):
        fits.append(parameters)
        while not go.wait(0.002):
            monitor.report(0.4, "Waiting")
        return method.fit(prepared, parameters, monitor)

    monkeypatch.setitem(METHODS, name, replace(method, fit=fit))
    return go, fits


def test_long_work_shows_progress_and_obeys_cancel(ui, qtbot, monkeypatch):
    go, _ = held_up(monkeypatch, "ifcm")
    ui.controller.add(Document(State.of("Slow", fa.generate(fa.Recipe(size=10)))))
    status = ui.window.workspace.status
    qtbot.waitUntil(status.cancel.isVisible)
    assert (status.progress.value(), status.stage.text()[-7:]) == (40, "Waiting")
    QTest.mouseClick(status.cancel, LEFT)
    ui.settle()
    assert ui.picture.title == "Cancelled"
    go.set()
    QTest.mouseClick(ui.window.workspace.panel.problem.buttons[0], LEFT)
    ui.settle()
    assert ui.result.cluster_count == 3


def test_moving_a_threshold_during_and_after_a_fit_never_refits(ui, qtbot, monkeypatch):
    go, fits = held_up(monkeypatch, "alpha-beta")
    ui.controller.add(Document(State.of("Slow", fa.generate(fa.Recipe(kind="ifs", size=10)))))
    qtbot.waitUntil(ui.window.workspace.status.cancel.isVisible)
    ui.controller.set_parameters(ui.document, {"alpha": 0.9})
    qtbot.wait(30)
    go.set()
    ui.settle()
    ui.set_parameters(alpha=0.95, beta=0.2)
    assert (len(fits), ui.result.alpha) == (1, 0.95)


def test_many_words_are_scored_off_the_windows_thread_and_drawn_before_a_verdict(ui, monkeypatch):
    threads, score = [], results.shared_scores

    def noted(*arguments):
        threads.append(threading.current_thread())
        return score(*arguments)

    monkeypatch.setattr(results, "shared_scores", noted)
    codes = np.random.default_rng(0).integers(12, size=(200, 45))
    table = fa.Table.of("crisp", codes).with_categories(dict.fromkeys(range(45), "abcdefghijkl"))
    ui.controller.add(Document(State.of("Words", table).with_method("hierarchical")))
    ui.set_parameters(clusters=2)
    defers_verdict = []
    ui.controller.outcome_changed.connect(
        lambda _: defers_verdict.append(ui.pane.scene.defers_verdict)
    )
    ui.set_parameters(clusters=3)
    assert threads and threading.main_thread() not in threads
    assert defers_verdict == [True] and not ui.picture.awaits_verdict
