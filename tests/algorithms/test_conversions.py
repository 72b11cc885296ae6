from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from fuzzy_algorithms.conversions import (
    CONVERSIONS,
    crisp_to_ifs,
    crisp_to_mpolar,
    groups_to_intervals,
    ifs_to_intervals,
    intervals_to_ifs,
    margins_to_intervals,
    words_to_ifs,
    words_to_triangular,
)
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_resources import ROOT
from plain_tables import paper_table, rows_of

NAN = np.nan


def column(*values, **fields):
    return Table.of("crisp", np.c_[list(values)], **fields)


def words(rows):
    known = tuple(sorted({word for row in rows for word in row} - {""}))
    table = Table.of("crisp", [[known.index(w) if w else NAN for w in row] for row in rows])
    return table.with_categories(dict.fromkeys(range(len(rows[0])), known))


def notes(conversion, table):
    return " ".join(
        conversion.preview(table, conversion.settings(**conversion.suggest(table))).notes
    )


def test_memberships_by_hand():
    table = column(2, 3, 6)
    assert_allclose(crisp_to_ifs(table, sugeno=2).values[:, 0], [[0, 1], [0.25, 0.5], [1, 0]])
    yager = crisp_to_ifs(table, non_membership="yager", yager=0.5)
    assert_allclose(yager.values[:, 0], [[0, 1], [0.25, 0.25], [1, 0]])
    # The mean is 2 and the variance 2/3.
    bell = crisp_to_ifs(column(1, 2, 3), membership="gaussian")
    assert_allclose(bell.values[:, 0, 0], np.exp([-0.75, 0, -0.75]))


def test_constant_columns_words_and_left_out_rows():
    table = Table.of("crisp", [[7, 0, 1], [7, 1, 2], [7, 0, 99]], attributes=["flat", "hue", "x"])
    table = table.with_categories({1: ("red", "blue")}, left_out_rows=frozenset({2}))
    result = crisp_to_ifs(table)
    assert result.values[:, :, 0].tolist() == [[0.5, 0], [0.5, 1], [0.5, 1]]
    assert result.attributes == ("flat", "x") and result.left_out_rows == {2}
    assert "words: hue" in notes(crisp_to_ifs, table) and "0.5: flat" in notes(crisp_to_ifs, table)


@pytest.mark.parametrize("convert", [crisp_to_ifs, margins_to_intervals, crisp_to_mpolar])
def test_names_labels_blanks_and_typos_carry_over(convert):
    table = Table.of("crisp", [[1, NAN], [NAN, 4], [3, 5]], "abc", labels="xyx")
    result = convert(replace(table, typos={(0, 1): "1O"}))
    assert result.objects.tolist() == list("abc") and result.labels.tolist() == list("xyx")
    first, second = find_problems(result)
    assert (first.row, first.cause) == (0, "“1O” cannot be read")
    assert second.row == 1 and "blank" in second.cause


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("value", [[-11, -9], [27, 33]]),
        ("range", [[-14, -6], [26, 34]]),
        ("absolute", [[-20, 0], [20, 40]]),
    ],
)
def test_margins(unit, expected):
    assert_allclose(
        margins_to_intervals(column(-10, 30), margin=10, unit=unit).values[:, 0], expected
    )


@pytest.mark.parametrize("trim", [0, 10, 25, 50])
def test_group_ranges_equal_numpy_quantiles(trim):
    rng = np.random.default_rng(0)
    values, labels = rng.normal(size=(50, 3)), rng.choice(list("abcd"), 50)
    result = groups_to_intervals(Table.of("crisp", values, labels=labels), trim=trim)
    assert result.objects.tolist() == result.labels.tolist() == list(dict.fromkeys(labels))
    for name, cells in zip(result.objects, result.values, strict=True):
        assert_allclose(cells, np.percentile(values[labels == name], [trim, 100 - trim], axis=0).T)


def test_the_suggested_runs_make_thirty_objects_of_three_classes_of_fifty():
    table = column(*range(150), labels=np.repeat(list("abc"), 50))
    result = groups_to_intervals(table, **groups_to_intervals.suggest(table))
    assert result.values[:, 0].tolist() == [[start, start + 4] for start in range(0, 150, 5)]
    assert (result.objects[11], result.labels[11]) == ("b 2", "b")


def test_grouping_by_a_column_with_blanks_and_typos():
    values = [[0, 1, 1], [1, 5, NAN], [0, NAN, 2], [1, 7, 3], [NAN, 9, 9]]
    table = Table.of("crisp", values, attributes=["City", "t", "u"], labels="xyxxz")
    table = table.with_categories({0: ("Oslo", "Rome")}, typos={(1, 2): "?"})
    assert groups_to_intervals.options(table) == {"by": ("Label", "City", "t", "u")}
    result = groups_to_intervals(table, by="City")
    assert result.objects.tolist() == ["Oslo", "Rome", "(blank)"]
    assert result.labels.tolist() == ["x", "", "z"]
    assert_allclose(result.values[:, 0], [[NAN, NAN], [5, 7], [9, 9]])
    skipped = groups_to_intervals(table, by="City", skip_blanks=True)
    assert skipped.values[0, 0].tolist() == [1, 1]
    assert [str(problem) for problem in find_problems(skipped)] == [
        "object Rome, attribute u: “?” cannot be read"
    ]


def test_columns_as_poles():
    names = ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"]
    table = Table.of("crisp", [[0.1, 0.2, 0.3, 0.4], [0.5, 0.1, NAN, 0.8]], attributes=names)
    table = replace(table, typos={(1, 2): "?"})
    result = crisp_to_mpolar(table)
    assert result.attributes == ("Sepal", "Petal") and result.typos == {(1, 1): "?"}
    assert result.values[0].tolist() == [[0.1, 0.2], [0.3, 0.4]]
    by_pole = crisp_to_mpolar(table, layout="pole")
    assert by_pole.values[0].tolist() == [[0.1, 0.3], [0.2, 0.4]] and by_pole.typos == {(1, 0): "?"}
    chosen = crisp_to_mpolar(table, columns=[names[1], names[0]], rescale="always")
    assert chosen.values[:, 0].tolist() == [[1, 0], [0, 1]]
    assert crisp_to_mpolar(Table.of("crisp", [[2, 9], [4, 1]])).values[0, 0].tolist() == [0, 1]


def test_words_unknown_words_and_number_ratings():
    table = words([["Good", "red"], ["goood", "red"], ["", "blue"]])
    result = words_to_ifs(table)
    assert_allclose(result.values, [[[0.7, 0.2]], [[NAN, NAN]], [[NAN, NAN]]])
    assert result.typos == {(1, 0): "goood"}
    assert "x2" in notes(words_to_ifs, table) and "goood" in notes(words_to_ifs, table)
    stars = words_to_ifs(column(1, 5), scale="1 = (0, .9); 4, 5 = 0.8, 0.1")
    assert stars.values[:, 0].tolist() == [[0, 0.9], [0.8, 0.1]]


def test_the_default_scale_covers_the_example():
    rows = [row[1:-1] for row in rows_of(ROOT / "examples" / "hotels.csv")[1:]]
    result = words_to_ifs(words(rows))
    assert result.values.shape == (8, 6, 2) and not find_problems(result)


def test_ifs_to_intervals_and_back():
    cars = paper_table("cars")
    intervals = ifs_to_intervals(cars)
    assert intervals.values[0, :3].tolist() == [[0.3, 0.5], [0.6, 0.9], [0.4, 0.7]]
    assert (intervals_to_ifs(intervals).values == cars.values).all()
    edge = ifs_to_intervals(Table.of("ifs", [[[0.3 + 1e-10, 0.7]], [[0.8, 0.7]]]))
    assert [problem.row for problem in find_problems(edge)] == [1]
    wide = Table.of("interval", [[[10, 20]], [[15, 30]]])
    rescaled = intervals_to_ifs(wide, **intervals_to_ifs.suggest(wide))
    assert rescaled.values[:, 0].tolist() == [[0, 0.5], [0.25, 0]]


@pytest.mark.parametrize(
    ("convert", "table", "settings", "message"),
    [
        (crisp_to_ifs, words([["a"]]), {}, "no column of numbers"),
        (crisp_to_ifs, column(1, np.inf), {}, "object 2, attribute x1"),
        (crisp_to_ifs, column(), {}, "empty"),
        (ifs_to_intervals, column(1), {}, "needs IFS"),
        (intervals_to_ifs, Table.of("interval", [[[0, 2]]]), {}, "rescale"),
        (crisp_to_mpolar, column(1), {}, "1 column of numbers cannot"),
        (crisp_to_mpolar, column(1), {"columns": "x1,x1"}, "twice"),
        (groups_to_intervals, column(1), {"by": "City"}, "no column “City”"),
        (words_to_ifs, words([["meh"]]), {}, "own words to it: meh"),
        (words_to_ifs, column(1), {"scale": "good"}, "in the form"),
        (words_to_ifs, column(1), {"scale": "a = (0.9, 0.2)"}, "above 1"),
        (words_to_ifs, column(1), {"scale": "a = (0, 1); A = (1, 0)"}, "two different"),
    ],
)
def test_refusals(convert, table, settings, message):
    with pytest.raises(InputError, match=message):
        convert(table, **settings)


@pytest.mark.parametrize("cells", [[3], [3, 3], [1e-12, 3e-12], [-1e12, 1e12, 1], [NAN, NAN]])
def test_extremes_make_no_new_bad_cells(cells):
    table = Table.of("crisp", np.c_[cells, cells])
    for name, settings in (
        ("crisp_to_ifs", {"sugeno": 0}),
        ("crisp_to_ifs", {"sugeno": 1000, "membership": "gaussian"}),
        ("crisp_to_ifs", {"non_membership": "yager", "yager": 0.01}),
        ("crisp_to_mpolar", {}),
        ("margins_to_intervals", {"margin": 0, "unit": "range"}),
        ("margins_to_intervals", {"margin": 1e15}),
        ("groups_to_intervals", {"run": 1, "trim": 50, "skip_blanks": True}),
    ):
        bad_rows = {problem.row for problem in find_problems(CONVERSIONS[name](table, **settings))}
        assert bad_rows == set(np.flatnonzero(np.isnan(cells)))


def test_what_is_left_out_never_forces_a_rescale():
    degrees = Table.of("crisp", [[0.2, 0.4], [0.3, 1 + 1e-12], [55, 0.5]])
    polar = crisp_to_mpolar(replace(degrees, left_out_rows=frozenset({2})))
    assert polar.values[:, 0].tolist() == degrees.values[..., 0].tolist()
    bounds = Table.of("interval", [[[0.2, 0.4], [10, 20]], [[3, 4], [15, 30]]])
    bounds = replace(bounds, left_out_rows=frozenset({1}), left_out_attributes=frozenset({1}))
    assert not intervals_to_ifs.suggest(bounds)["rescale"]
    assert intervals_to_ifs(bounds).values[0, 0].tolist() == [0.2, 0.6]


def test_a_data_frame_is_converted_as_a_table_is():
    made = crisp_to_ifs(pd.DataFrame({"x": [2, 4, 10]}), sugeno=0)
    assert_allclose(made.values[:, 0], [[0, 1], [0.25, 0.75], [1, 0]])
    with pytest.raises(InputError, match="Give a Table or a DataFrame"):
        crisp_to_ifs([[2], [4]])


def test_a_scale_may_have_the_minus_sign_of_a_paper():
    scale = "Bad (B) (−3, −2, −1)\nGood (G) (1, 2, 3)"
    made = words_to_triangular(words([["B"], ["G"]]), scale=scale)
    assert made.values[:, 0].tolist() == [[-3, -2, -1], [1, 2, 3]]
