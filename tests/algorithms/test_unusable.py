from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzy_algorithms as fa
from fuzzy_algorithms.data.preparation import Steps, prepare
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.method_catalogue import methods_for

AUTOMATIC = Steps("auto", fill_blanks=True)


def sheet(rows=100, columns=4, typos=(), blanks=(), text="T"):
    values = np.random.default_rng(0).normal(size=(rows, columns))
    values[rows // 2 :] += 8
    for cell in (*typos, *blanks):
        values[cell] = np.nan
    table = fa.Table.of("crisp", values, [f"r{row}" for row in range(rows)])
    return replace(table, typos=dict.fromkeys(typos, text))


def lost(table):
    prepared = prepare(table, AUTOMATIC)
    assert not np.isnan(prepared.table.values).any()
    rows = set(range(len(table))) - set(prepared.rows)
    return sorted(rows), sorted(set(range(len(table.attributes))) - set(prepared.columns))


def down(column, rows):
    return [(row, column) for row in rows]


@pytest.mark.parametrize(
    ("shape", "typos", "rows", "columns"),
    [
        ((100, 4), down(1, range(5)), [0, 1, 2, 3, 4], []),
        ((100, 4), down(1, range(6)), [], [1]),
        ((6, 4), [(2, 0), (2, 3)], [2], []),
        ((100, 4), down(1, range(4)) + down(2, [50, 51]), [50, 51], [1]),
        ((100, 1), down(0, range(30)), list(range(30)), []),
        ((100, 2), down(0, range(90)) + down(1, range(90, 100)), list(range(90, 100)), [0]),
        ((100, 21), [(at, at) for at in range(20)], list(range(20)), []),
    ],
)
def test_few_typos_cost_their_rows_and_many_their_column(shape, typos, rows, columns):
    assert lost(sheet(*shape, typos)) == (rows, columns)


def test_the_notes_name_the_column_the_text_and_the_rows():
    table = sheet(typos=down(1, range(30)) + down(2, [40]))
    assert prepare(table, AUTOMATIC).notes == (
        "Columns left out, as too much cannot be read: “T” in x2 (30 cells).",
        "Left out 1 row, as “T” in x3 cannot be read. Its name: r40.",
    )


@pytest.mark.parametrize("method", methods_for(fa.Kind.CRISP), ids=lambda method: method.name)
def test_every_method_answers_unless_told_to_be_strict(method):
    table = sheet(30, typos=[(3, 1)], blanks=[(5, 0)])
    others = {"samples": sheet(4)} if method is fa.recognize else {}
    assert method(table, **others).prepared.rows.tolist() == [0, 1, 2, *range(4, 30)]
    with pytest.raises(InputError, match="“T” cannot be read"):
        method(table, invalid="refuse", **others)


@pytest.mark.parametrize("kind", ["ifs", "interval"])
def test_among_degrees_and_intervals_a_typo_waits_for_the_user(kind):
    values = np.random.default_rng(0).uniform(0, 0.2, (40, 3, 2)).cumsum(axis=2)
    values[3, 1] = np.nan
    with pytest.raises(InputError, match="“T” cannot be read"):
        fa.hierarchical(replace(fa.Table.of(kind, values), typos={(3, 1): "T"}))


def test_a_table_with_nothing_to_read_says_so():
    with pytest.raises(InputError, match=r"3 bad cells.*“T” cannot be read"):
        fa.fcm(sheet(3, 1, down(0, range(3))))


def test_empty_early_years_go_before_the_countries_do():
    early = [(row, column) for row in range(10, 100) for column in range(7)]
    assert lost(sheet(100, 10, blanks=[*early, (50, 7), (50, 8)])) == ([50], list(range(7)))


def test_a_survey_in_which_everyone_skips_most_questions_keeps_its_rows():
    skipped = [(row, column) for row in range(90) for column in range(9) if (row + column) % 3]
    assert lost(sheet(90, 9, blanks=skipped)) == ([], [])


@given(st.integers(0, 10**6), st.floats(0, 0.3), st.floats(0, 0.9))
def test_an_answer_comes_whatever_the_gaps_and_their_order(seed, typo_share, blank_share):
    random = np.random.default_rng(seed)
    draws = random.random((30, 5)) / random.random(5)
    draws[:3, 0] = 1
    typos = [tuple(cell) for cell in np.argwhere(draws < typo_share / 3).tolist()]
    blanks = [tuple(cell) for cell in np.argwhere(draws < blank_share).tolist()]
    table = sheet(30, 5, typos, blanks)
    shuffled = table.take_rows(random.permutation(30)).take_attributes(random.permutation(5))
    one, other = (prepare(each, AUTOMATIC).table for each in (table, shuffled))
    assert set(one.objects) == set(other.objects) and set(one.attributes) == set(other.attributes)
    assert one.values.size and not np.isnan(one.values).any()


def test_among_new_rows_a_typo_costs_only_its_own_row():
    result, new = fa.fcm(sheet(), clusters=2), sheet(6, typos=down(1, [0, 1, 2, 5]))
    expected = np.where(np.isin(range(6), [3, 4]), result.labels[-1], -1)
    assert result.predict(new).plain()["assigned"].tolist() == expected.tolist()
    assert fa.recognize(sheet(), samples=new).samples.rows.tolist() == [3, 4]


def test_a_new_column_taken_as_words_keeps_its_numbers(tmp_path):
    import fuzzy_workbench as fw

    (path := tmp_path / "new.csv").write_text("name,x1,x2\na,0,T\nb,0,T\nc,8,8\nd,0,T\n")
    result = fa.fcm(sheet(columns=2), clusters=2)
    assigned = result.predict(fw.read_table(path)).plain()["assigned"]
    assert assigned.tolist() == [-1, -1, result.labels[-1], -1]


def test_a_result_saved_while_refusing_was_the_default_is_kept():
    from fuzzy_workbench.model.request import Request
    from fuzzy_workbench.model.saved_result import SavedResult, reproduce

    table = sheet(blanks=down(0, range(70)))
    then = Request.of("fcm", table, {"invalid": "refuse"}, {})
    saved = SavedResult.of(then, then.run())
    again = reproduce(Request.of("fcm", table, {}, {}), (), saved)
    assert not again.warning and again.result.prepared.columns.tolist() == [0, 1, 2, 3]
