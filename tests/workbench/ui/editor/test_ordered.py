"""Ordered answers are words to the user, and ranks to the methods."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.notation import column_texts
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.model import edits, pasting
from fuzzy_workbench.model.edits_roles import put_back, with_order, with_role
from fuzzy_workbench.model.sorting import sort_order
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.dialogs.order_dialog import OrderDialog

OFTEN = ("Never", "Rarely", "Sometimes", "Often", "Always")


def ordered(ranks, order=OFTEN, **names):
    table = fa.Table.of("crisp", ranks, **names)
    for field in range(1, len(table.attributes) + 1):
        table = table.with_column(field, role=Role.ORDERED, words=order)
    return table


def words(table):
    return column_texts(table, 0).tolist()


def test_answers_are_typed_sorted_and_cleared_as_words():
    table = ordered([[1], [1], [1], [1], [1]])
    block = pasting.block_of("always\nOfen\n2\nDon't know\nSometimes")
    table = pasting.paste(table, np.array([0]), [1], block).table
    assert words(table) == ["Always", "Ofen", "Rarely", "", "Sometimes"]
    assert "not in the column's order" in fa.find_problems(table)[0].cause
    assert sort_order(table, 1, False).tolist() == [2, 4, 0, 1, 3]
    assert edits.clear(table, np.arange(5), [1]).orders == {0: OFTEN}


def test_other_roles_keep_the_words_but_numbers_take_the_ranks():
    table = ordered([[4, 1], [1, 1], [5, 1]])
    assert words(with_role(table, 1, Role.VALUES)) == ["4", "1", "5"]
    as_categories = with_role(table, 1, Role.CATEGORIES)
    assert words(as_categories) == ["Often", "Never", "Always"]
    assert with_role(as_categories, 1, Role.ORDERED).orders[0] == OFTEN
    assert put_back(with_role(table, 1, Role.LABEL), 2).values[:, 1, 0].tolist() == [4, 1, 5]
    assert with_order(table, 1, OFTEN[::-1]).values[:, 0, 0].tolist() == [2, 5, 1]


def test_files_and_projects_hold_the_words(tmp_path):
    table = ordered([[4], [np.nan], [2]], ("S", "M", "L", "XL"), objects="abc")
    fw.write_table(table, path := tmp_path / "t.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:4]] == ["XL", "", "M"]
    assert '["x1", "ordered", "S", "M", "L", "XL"]' in rows[4][0]
    fw.save_project(Project((Tab("t", State.of("t", table)),)), tmp_path / "t.fwb")
    back = fw.load_project(tmp_path / "t.fwb").tabs[0].state.table
    assert back.orders == table.orders and words(back) == ["XL", "", "M"]


def test_results_name_the_answers():
    table = ordered(np.repeat([[1], [2], [4], [5], [5]], 6, axis=0), labels="a" * 12 + "b" * 18)
    sentences = fa.fcm(table, clusters=2).frame("Portraits")["What sets it apart"]
    assert "high x1 (around “Always”; others “Rarely”)" in sentences.iloc[1]
    rules = fa.rough(table).frame("Short rules")["If"].tolist()
    assert sorted(rules) == ["x1: Never to Sometimes", "x1: Often or Always"]
    assert fa.rough(table).stages.levels[0] == table.orders[0]
    assert fa.rough(table.with_labels(None)).stages.levels[0][0].startswith("Never ")


def test_word_scales_and_experts_see_the_words():
    order = ("Very poor", "Poor", "Fair", "Good", "Very good")
    table = ordered([[4], [2], [5], [5]], order, objects="aabb", labels=["DM1", "DM2"] * 2)
    rated = fa.conversions.words_to_ifs(table)
    assert rated.values[:2, 0].tolist() == [[0.7, 0.2], [0.25, 0.65]] and not rated.orders
    combined = fa.conversions.combine_experts(table, operator="mean", scale="everyday")
    np.testing.assert_allclose(combined.values[:, 0], [[0.475, 0.425], [0.85, 0.1]])
    assert fa.conversions.combine_experts(table).kind == "ifs"
    by_rank = fa.conversions.combine_experts(table.with_column(1, words=OFTEN))
    assert by_rank.values.ravel().tolist() == [3, 5] and not by_rank.orders


@pytest.fixture
def dialog(ui):
    cells = [[0, 1], [1, 2], [2, 8], [3, 9], [1, 3]]
    sizes = {0: ("Tiny", "Huge", "Big", "Don't know")}
    ui.open_table(fa.Table.of("crisp", cells).with_categories(sizes))
    ui.command("ordered")
    return ui.window.findChild(OrderDialog)


def press(dialog, text):
    next(each for each in dialog.findChildren(QPushButton) if each.text() == text).click()


def test_the_order_is_edited_in_a_dialog_and_undone(ui, dialog):
    before = ui.document.state.table
    assert dialog.answers.ticked() == ("Big", "Huge", "Tiny")
    dialog.answers.setCurrentRow(2)
    press(dialog, "Move &up")
    press(dialog, "Move &up")
    QTest.keyClicks(dialog.new, "Middling")
    press(dialog, "&Add")
    press(dialog, "Apply")
    ui.settle()
    table = ui.document.state.table
    assert table.orders == {0: ("Tiny", "Middling", "Big", "Huge")} and not table.typos
    np.testing.assert_equal(table.values[:, 0, 0], [1, 4, 3, np.nan, 4])
    assert ui.window.workspace.editors.editor.sheet.role(1) == "ordered"
    ui.command("undo")
    assert ui.document.state.table.categories == before.categories


def test_a_word_outside_the_order_can_be_added(ui, dialog):
    dialog.answers.item(3).setCheckState(Qt.CheckState.Checked)
    press(dialog, "&Reverse")
    press(dialog, "Apply")
    ui.settle()
    assert ui.document.state.table.orders == {0: ("Don't know", "Tiny", "Huge", "Big")}
