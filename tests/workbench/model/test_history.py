import tracemalloc
from dataclasses import replace

import numpy as np

import fuzzy_algorithms as fa
from fuzzy_workbench.model import edits, history
from fuzzy_workbench.model.state import State


def with_typos(rows):
    table = fa.Table.of("crisp", np.full((rows, 1), np.nan))
    return replace(table, typos={(row, 0): f"{row}x" for row in range(rows)})


def memory_held(change, steps):
    """The bytes that a history of so many changes holds beyond its first state, and the history."""
    tracemalloc.start()
    undo = history.History(State.of("t", with_typos(20_000)))
    before = tracemalloc.get_traced_memory()[0]
    for step in range(steps):
        undo.record("edit", undo.state.with_table(change(undo.state.table, step)))
    held = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    return held, undo


def test_mending_typos_one_by_one_keeps_no_copies_of_the_rest():
    held, undo = memory_held(
        lambda table, row: edits.set_cells(table, np.array([row]), [0], 1, {}), 40
    )
    assert held < 500_000
    for _ in range(40):
        undo.undo()
    assert undo.state.table.typos == with_typos(20_000).typos


def test_the_budget_counts_typos_and_names_as_well_as_arrays(monkeypatch):
    monkeypatch.setattr(history, "_BUDGET", 10_000_000)
    held, undo = memory_held(lambda table, _: table.take_rows(np.arange(len(table))[::-1]), 12)
    assert held < 10_000_000 and undo.undo_label == "edit"
