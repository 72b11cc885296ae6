from dataclasses import replace

import numpy as np
import pytest

import fuzzy_algorithms as fa
from fuzzy_algorithms.data.columns import Role
from fuzzy_workbench.model.edits import clear, field_text
from fuzzy_workbench.model.edits_roles import put_back, with_order, with_role
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.model.replacing import Search, find_text, replace_text, substitute


@pytest.fixture
def table():
    values = [[1.5, 0, 0], [np.nan, 1, np.nan], [15, 0, np.nan]]
    plain = fa.Table.of("crisp", values, ["Tom", "t", "Ann"], labels=["wet", "dry", "wet"])
    typos = {(1, 0): "T", (1, 2): "T"}
    return replace(plain.with_categories({1: ["east", "West"]}), typos=typos)


def cells(table):
    fields = range(len(table.columns))
    return ["|".join(field_text(table, row, at) for at in fields) for row in range(len(table))]


def everywhere(table):
    return dict.fromkeys(range(len(table.columns)), np.arange(len(table)))


@pytest.mark.parametrize(
    ("search", "new", "count", "rows"),
    [
        (Search("t"), "7", 9, ["7om|1.5|eas7|0|we7", "7|7|Wes7|7|dry", "Ann|15|eas7||we7"]),
        (Search("t", True), "0", 3, ["Tom|1.5|east|0|wet", "0|0|West|0|dry", "Ann|15|east||wet"]),
        (
            Search("T", True, True),
            "",
            2,
            ["Tom|1.5|east|0|wet", "t||West||dry", "Ann|15|east||wet"],
        ),
        (Search("."), r"\1", 1, [r"Tom|1\15|east|0|wet", "t|T|West|T|dry", "Ann|15|east||wet"]),
        (Search("", True), "9", 1, ["Tom|1.5|east|0|wet", "t|T|West|T|dry", "Ann|15|east|9|wet"]),
        (Search("west"), "east", 1, ["Tom|1.5|east|0|wet", "t|T|east|T|dry", "Ann|15|east||wet"]),
    ],
)
def test_names_values_typos_categories_and_labels_are_replaced(table, search, new, count, rows):
    done = replace_text(table, everywhere(table), search, new)
    assert (done.cells, cells(done.table)) == (count, rows)


def test_a_cell_that_ends_up_the_same_is_not_counted(table):
    for search, new in ((Search("1.5"), "1.50"), (Search("Ann", True), "")):
        assert replace_text(table, everywhere(table), search, new) == (table, 0)


def test_an_ordered_answer_keeps_its_rank_under_a_new_name():
    table = fa.Table.of("crisp", [[1], [2], [1]])
    table = table.with_column(1, role=Role.ORDERED, words=("low", "high"))
    done = replace_text(table, everywhere(table), Search("low"), "poor")
    assert (done.cells, done.table.orders, done.table.typos) == (2, {0: ("poor", "high")}, {})


def test_a_matrix_stays_symmetric():
    table = fa.Table.of("matrix", [[[0], [3]], [[3], [0]]], "ab", "ab")
    done = replace_text(table, {1: np.array([1])}, Search("3"), "4").table
    assert done.values[..., 0].tolist() == [[0, 4], [4, 0]]


def test_a_substitute_holds_for_its_column_and_for_new_rows(table):
    done = substitute(table, "T", "0.01", [1])
    assert (done.cells, done.table.values[1, 0, 0], done.table.typos) == (1, 0.01, {(1, 2): "T"})
    result = fa.fcm(replace(done.table, left_out_attributes=frozenset({2})), clusters=2)
    assert result.predict(table).table.values[:, 0, 0].tolist() == [1.5, 0.01, 15]


def typed(table, field, text, mark="."):
    return enter(table, np.array([0]), [field], np.array([[text]], object), mark=mark)


@pytest.mark.parametrize("mark", ".,")
def test_a_word_that_stands_for_a_number_does_so_when_typed(table, mark):
    table = typed(substitute(table, "T", "1.125", [1]).table, 1, "T", mark)
    assert table.values[0, 0, 0] == 1.125 and (0, 0) not in table.typos


def test_answers_keep_their_order_when_cleared_or_made_the_label(table):
    table = with_order(table, 2, ("West", "east"))
    assert typed(clear(table, np.arange(3), [2]), 2, "east").orders == {1: ("West", "east")}
    labelled = with_role(table, 2, Role.LABEL)
    back = put_back(labelled, labelled.place_of(table.columns[2].id))
    assert list(back.orders.values()) == [("West", "east")]


def test_numbers_come_back_from_ordered_answers_unless_they_were_put_in_another_order():
    table = with_role(fa.Table.of("crisp", [[10], [50], [20]]), 1, Role.ORDERED)
    assert with_role(table, 1, Role.VALUES).values.ravel().tolist() == [10, 50, 20]
    backwards = with_order(table, 1, ("50", "20", "10"))
    assert with_role(backwards, 1, Role.VALUES).values.ravel().tolist() == [3, 1, 2]


@pytest.mark.parametrize("step", [1, -1])
def test_finding_goes_round_the_marked_cells_in_reading_order(monkeypatch, step):
    monkeypatch.setattr("fuzzy_workbench.model.replacing._CELLS_AT_ONCE", 1)
    values = np.zeros((170, 2))
    values[[0, 0, 49, 50, 90, 169], [0, 1, 1, 0, 0, 1]] = 0.25
    table, cell, seen = fa.Table.of("crisp", values), (49, 2), []
    rows_of = {1: np.arange(90), 2: np.arange(170)}
    for _ in range(5):
        seen.append(cell := find_text(table, rows_of, Search(",25"), cell, step, ","))
    assert seen == [*[(50, 1), (169, 2), (0, 1), (0, 2)][::step], (49, 2)]
    assert find_text(table, {1: np.array([50])}, Search(".25"), (50, 1), step) == (50, 1)
    assert find_text(table, rows_of, Search("7"), cell, step) is None
