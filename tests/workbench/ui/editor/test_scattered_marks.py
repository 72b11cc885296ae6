"""Cells that were marked one by one, with Ctrl."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.ui.editor.sheet import CellSelection

CONTROL = Qt.KeyboardModifier.ControlModifier
VALUES = np.arange(1.0, 10).reshape(3, 3)
DIAGONAL = np.eye(3, dtype=bool)
places = st.sets(st.integers(0, 3), min_size=1).map(lambda some: np.array(sorted(some)))


@given(st.lists(st.tuples(st.booleans(), places, places), max_size=6))
def test_marks_hold_just_the_cells_added_and_not_removed(steps):
    marks, expected = CellSelection.of([]), np.zeros((4, 4), bool)
    for adds, rows, columns in steps:
        marks = (marks.plus if adds else marks.minus)(CellSelection(rows, columns))
        expected[np.ix_(rows, columns)] = adds
    for column in range(4):
        assert marks.rows_in(column).tolist() == np.flatnonzero(expected[:, column]).tolist()
    assert marks.rows.tolist() == np.flatnonzero(expected.any(axis=1)).tolist()
    assert bool(marks.scattered) != expected[np.ix_(marks.rows, marks.columns)].all()


@pytest.fixture
def diagonal(ui, hands):
    ui.open_table(Table.of("crisp", VALUES, "abc", "xyz"))
    hands.click(0, 1)
    hands.click(1, 2, CONTROL)
    hands.click(2, 3, CONTROL)


def cells(hands):
    return np.nan_to_num(hands.table.values[..., 0]).tolist()


def test_delete_paste_and_fill_touch_only_those_cells_in_one_step(diagonal, hands):
    QApplication.clipboard().setText("42\n")
    for keys, new in ("Del", 0), ("Ctrl+V", 42), ("Ctrl+D", VALUES[[0, 0, 1]]):
        hands.press(keys)
        assert cells(hands) == np.where(DIAGONAL, new, VALUES).tolist(), keys
        hands.press("Ctrl+Z")
        assert cells(hands) == VALUES.tolist()


def test_the_marks_follow_a_sort_and_ctrl_click_takes_one_back(diagonal, ui, hands):
    ui.command("sort-down")
    hands.click(1, 3, CONTROL)
    hands.click(1, 2, CONTROL)
    hands.press("Del")
    assert cells(hands) == [[7, 8, 0], [4, 5, 0], [0, 2, 3]]


def test_the_clipboard_takes_only_cells_that_line_up(diagonal, ui, hands):
    QApplication.clipboard().setText("1\t2")
    hands.press("Ctrl+C", "Ctrl+X", "Ctrl+V")
    assert sum("do not line up" in notice.text for notice in ui.notices) == 3
    assert (cells(hands), QApplication.clipboard().text()) == (VALUES.tolist(), "1\t2")
    for row, column in (1, 2), (0, 3), (2, 1):
        hands.click(row, column, CONTROL)
    hands.press("Ctrl+C")
    assert QApplication.clipboard().text().split() == ["1", "3", "7", "9"]
