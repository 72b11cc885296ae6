import numpy as np
import pytest

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.model import edits, edits_columns, edits_rows
from fuzzy_workbench.model.sorting import sort_order
from fuzzy_workbench.model.spare_copy import Copier, copy_of

NAN = np.nan
NAMES, LABELS = 0, 4


def rows(*numbers):
    return np.array(numbers)


@pytest.fixture
def table():
    """Crisp, with a category, a typo, a label, and a row and an attribute left out."""
    values = [[3, 0, 10], [1, 1, NAN], [2, 0, 30]]
    return Table.of(
        "crisp", values, ["a10", "A2", "b"], ["x", "colour", "z"], ["p", "", "q"]
    ).with_categories(
        {1: ("red", "blue")},
        typos={(1, 2): "2o"},
        left_out_rows=frozenset({2}),
        left_out_attributes=frozenset({2}),
    )


def cells(table):
    fields = range(len(table.columns))
    return [[edits.field_text(table, row, at) for at in fields] for row in range(len(table))]


def test_an_edit_that_changes_nothing_gives_the_same_table(table):
    assert edits.set_cells(table, rows(0), [0], 3.0, {}) is table
    assert edits.set_cells(table, rows(1), [2], NAN, {(1, 2): "2o"}) is table
    assert edits.set_texts(table, rows(0), NAMES, texts([""])) is table
    assert edits_columns.rename_column(table, 1, " x ") is table
    assert edits_rows.leave_out_rows(table, rows(2)) is table


def test_clearing_keeps_names_and_forgets_typos_and_unused_categories(table):
    cleared = edits.clear(table, rows(1, 2), [NAMES, 2, 3, LABELS])
    assert cells(cleared)[1:] == [["A2", "1", "", "", ""], ["b", "2", "", "", ""]]
    assert (cleared.typos, cleared.categories) == ({}, {1: ("red",)})
    assert cleared.objects is table.objects
    assert cells(edits.clear(table, rows(0, 2), [2]))[1][2] == "blue"


def test_fill_down_copies_typos_and_labels_but_not_the_names_of_whole_rows(table):
    filled = edits.fill_down(table, rows(1, 2), range(len(table.columns)))
    assert cells(filled)[2] == ["b", "1", "blue", "2o", ""]
    assert cells(edits.fill_down(table, rows(1), [1]))[1][1] == "3"


def test_marks_move_with_their_rows_and_columns(table):
    grown = edits_columns.insert_attributes(edits_rows.insert_rows(table, 1, 2), 1, 1)
    assert list(grown.objects) == ["a10", "4", "5", "A2", "b"]
    assert cells(grown)[3] == ["A2", "1", "", "blue", "2o", ""]
    assert (grown.left_out_rows, grown.left_out_attributes) == ({4}, {3})
    back = edits_columns.delete_columns(edits_rows.delete_rows(grown, rows(1, 2)), [2])
    assert cells(back) == cells(table)


def test_new_names_are_not_taken():
    assert list(edits_rows.unused_names(["x3", "x5"], 2, "x")) == ["x4", "x6"]


@pytest.mark.parametrize(
    ("field", "up", "down"),
    [
        (NAMES, [1, 0, 2], [2, 0, 1]),
        (1, [1, 2, 0], [0, 2, 1]),
        (2, [1, 0, 2], [0, 2, 1]),
        (3, [0, 2, 1], [2, 0, 1]),
        (LABELS, [0, 2, 1], [2, 0, 1]),
    ],
)
def test_sorting_is_natural_and_stable_with_blanks_last(table, field, up, down):
    assert sort_order(table, field, False).tolist() == up
    assert sort_order(table, field, True).tolist() == down


def test_many_names_sort_as_their_numbers():
    numbers = np.random.default_rng(0).permutation(20_000)
    table = Table.of("crisp", numbers[:, None], [f"n{number}" for number in numbers])
    assert (sort_order(table, NAMES, False) == np.argsort(numbers)).all()


def test_names_that_are_all_numbers_sort_by_value():
    table = Table.of("crisp", np.zeros((5, 1)), ["0.5", "-1", "10", "0.25", "-2"])
    assert sort_order(table, NAMES, False).tolist() == [4, 1, 3, 0, 2]


@pytest.mark.parametrize("names", [["2_1", "1_10"], [str(10**19 + 2), str(10**19 + 1)]])
def test_codes_that_only_look_like_numbers_sort_naturally(names):
    table = Table.of("crisp", np.zeros((2, 1)), names)
    assert sort_order(table, NAMES, False).tolist() == [1, 0]


def test_ifs_values_sort_by_score_then_accuracy():
    table = Table.of("ifs", [[[0.6, 0.4]], [[0.3, 0.1]], [[0.5, 0.5]]])
    assert sort_order(table, 1, False).tolist() == [2, 1, 0]


def test_poles_come_and_go():
    table = edits_columns.add_pole(Table.of("mpolar", [[[0.1, 0.2]], [[NAN, NAN]]]))
    assert cells(table) == [["1", "<0.1, 0.2, 0>"], ["2", ""]]
    assert cells(edits_columns.remove_pole(table, 0))[0] == ["1", "<0.2, 0>"]


def test_repair_neither_reads_nor_touches_what_is_left_out():
    table = Table.of("interval", [[[4, 2]], [[NAN, NAN]], [[90, 80]], [[2, 4]]])
    table = edits_rows.leave_out_rows(table, rows(2))
    assert edits_rows.leave_out_bad_rows(table).left_out_rows == {0, 1, 2}
    assert edits_rows.repair_in_use(table).values[:, 0].tolist() == [
        [2, 4],
        [2, 4],
        [90, 80],
        [2, 4],
    ]


def test_refusals_name_their_cause(table):
    with pytest.raises(InputError, match="already a column"):
        edits_columns.rename_column(table, 1, "z")
    with pytest.raises(InputError, match="one row"):
        edits_rows.delete_rows(table, rows(0, 1, 2))
    with pytest.raises(InputError, match="one attribute"):
        edits_columns.delete_columns(table, [1, 2, 3])
    with pytest.raises(InputError, match="one pole"):
        edits_columns.remove_pole(edits_rows.blank_table(Kind.MPOLAR, 1, 1, 1), 0)
    with pytest.raises(InputError, match="limit"):
        edits_rows.blank_table(Kind.IFS, 2_000_000, 10_000)


def test_the_mark_of_a_repair_follows_its_cell_until_that_is_edited():
    def marked(table):
        cells = [] if table.repairs is None else np.argwhere(table.repairs)
        return [(table.objects[row], table.attributes[at]) for row, at in cells]

    table = Table.of("interval", [[[0, 1], [0, 1]], [[2, 3], [5, 4]], [[6, 7], [8, 9]]], "abc")
    table = edits_rows.repair_in_use(table)
    for edit in (
        lambda table: table.take_rows(rows(1, 2, 0)),
        lambda table: edits.fill_down(table, rows(0, 1), [2]),
        lambda table: edits_rows.insert_rows(table, 0, 2),
        lambda table: edits_rows.delete_rows(table, rows(0)),
        lambda table: edits_columns.insert_attributes(table, 0, 2),
        lambda table: edits_columns.delete_columns(table, [1]),
        lambda table: edits.clear(table, rows(1), [2]),
    ):
        table = edit(table)
        assert marked(table) == [("b", "x2")]
    assert marked(edits.set_cells(table, rows(1), [2], np.array([4, 5]), {})) == []


def test_a_copy_that_was_made_ahead_serves_one_edit_of_its_own_table():
    table, other = (Table.of("crisp", [[first], [2]]) for first in (1, 5))
    Copier().prepare(table.values)
    made = [
        edits.set_cells(each, np.array([row]), [0], 9, {})
        for each, row in ((other, 1), (table, 0), (table, 1))
    ]
    found = [each.values.ravel().tolist() for each in (*made, table)]
    assert found == [[5, 9], [9, 2], [1, 9], [1, 2]]


@pytest.mark.parametrize("view", [np.transpose, np.ma.masked_array, np.frombuffer, memoryview])
def test_memory_is_not_reused_while_any_view_of_a_copy_is_left(view):
    copier = Copier()

    def copied(number):
        copier.prepare(values := np.full((50, 2, 1), float(number)))
        return copy_of(values)

    held = view(copied(1)[25:])
    later = [copied(number).sum() for number in range(2, 6)]
    assert (np.sum(held), later) == (50, [200, 300, 400, 500])
