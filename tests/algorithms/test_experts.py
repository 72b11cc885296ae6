import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import fuzzy_algorithms as fa
from fuzzy_algorithms.conversions import (
    combine_experts,
    stack_experts,
    words_to_ifs,
    words_to_triangular,
)
from fuzzy_algorithms.conversions.scales import SCALES, read_scale
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError

NAN = np.nan


def panel(kind, *experts):
    """Each expert's objects × attributes × parts."""
    return stack_experts({f"E{n}": fa.Table.of(kind, own) for n, own in enumerate(experts, 1)})


def one_cell(kind, *cells, **settings):
    table = panel(kind, *([[cell]] for cell in cells))
    return combine_experts.preview(table, combine_experts.settings_type(by="Expert", **settings))


def worded(*cells):
    words = tuple(dict.fromkeys(cells))
    table = fa.Table.of("crisp", [[words.index(cell)] for cell in cells])
    return table.with_categories({0: words})


def test_the_supplier_selection_of_boran_and_others():
    """The figures were recalled from the paper of 2009, to three decimals."""
    ratings = np.array(
        [
            [[0.7, 0.2], [0.8, 0.1], [0.7, 0.2]],
            [[0.9, 0.1], [0.9, 0.1], [0.75, 0.2]],
            [[0.75, 0.2], [0.75, 0.2], [0.5, 0.45]],
            [[0.5, 0.45], [0.75, 0.2], [0.5, 0.45]],
        ]
    )
    table = panel("ifs", *ratings.swapaxes(0, 1)[:, :, None])
    for importance in ("(0.9, 0.1), (0.5, 0.45), (0.75, 0.2)", "VI, M, I"):
        made = combine_experts.preview(table, combine_experts.settings_type(importance=importance))
        expected = [[0.728, 0.17], [0.861, 0.128], [0.68, 0.267], [0.576, 0.371]]
        assert_allclose(made.table.values[:, 0], expected, atol=0.0006)
        assert "E1 0.406, E2 0.238, E3 0.356" in made.notes[0]


@pytest.mark.parametrize("q", [1, 3])
def test_the_three_means_follow_their_formulas_whatever_the_order_of_rows(q):
    random = np.random.default_rng(0)
    cells, w = random.dirichlet([1, 1, 1], (3, 5, 2))[..., :2] ** (1 / q), np.array([0.5, 0.2, 0.3])
    mu, nu, power = cells[..., 0], cells[..., 1], w[:, None, None]

    def dual(x):
        return (1 - ((1 - x**q) ** power).prod(axis=0)) ** (1 / q)

    table = panel("ifs" if q == 1 else f"q-rung:{q}", *cells).take_rows(random.permutation(15))
    for operator, expected in {
        "ifwa": [dual(mu), (nu**power).prod(axis=0)],
        "ifwg": [(mu**power).prod(axis=0), dual(nu)],
        "mean": [(mu * power).sum(axis=0), (nu * power).sum(axis=0)],
    }.items():
        found = combine_experts(table, operator=operator, weights="E1=5, E2=2, E3=3")
        assert_allclose(found.values[np.argsort(found.objects)], np.stack(expected, axis=-1))


@pytest.mark.parametrize(
    ("kind", "cells", "operator", "expected"),
    [
        ("triangular", [(1, 2, 4), (4, 8, 9)], "ifwa", (2.5, 5, 6.5)),
        ("triangular", [(1, 2, 4), (4, 8, 9)], "ifwg", (2, 4, 6)),
        ("crisp", [(2,), (8,)], "ifwg", (4,)),
        ("bipolar", [(0.36, -0.1), (0.75, -0.4)], "ifwa", (0.6, -0.2)),
        ("neutrosophic", [(0.36, 0.1, 0.2), (0.75, 0.4, 0.8)], "ifwa", (0.6, 0.2, 0.4)),
        ("ivifs", [(0, 0.36, 0.1, 0.25), (0.36, 0.75, 0.1, 0.16)], "ifwa", (0.2, 0.6, 0.1, 0.2)),
    ],
)
def test_other_kinds(kind, cells, operator, expected):
    assert one_cell(kind, *cells, operator=operator).table.values[0, 0] == approx(expected)


def test_a_mean_that_is_no_value_is_refused():
    with pytest.raises(InputError, match="no valid picture value"):
        one_cell("picture", (0.1, 0.8, 0.1), (0.1, 0.1, 0.8), operator="ifwg")
    with pytest.raises(InputError, match="Negative"):
        one_cell("crisp", (-1,), (4,), operator="ifwg")


def test_an_extreme_rating_is_named_unless_it_decides_nothing():
    def told(*cells, **settings):
        return [note for note in one_cell("ifs", *cells, **settings).notes if "extreme" in note]

    assert "1 on x1 (E2)" in told((0.2, 0.7), (1, 0))[0]
    assert "(E1)" in told((0, 0.7), (0.5, 0.4), operator="ifwg")[0]
    assert not told((0.2, 0.7), (1, 0), operator="mean") and not told((1, 0), (1, 0))
    silenced = one_cell("ifs", (0.2, 0.7), (1, 0), weights=[1, 0])
    assert silenced.table.values.tolist() == [[[0.2, 0.7]]] and len(silenced.notes) == 1


def test_a_blank_leaves_it_to_the_others_and_a_bad_rating_is_never_averaged_away():
    blank = one_cell("ifs", (0.2, 0.6), (NAN, NAN), (0.4, 0.2), operator="mean")
    assert blank.table.values[0, 0] == approx((0.3, 0.4)) and "(E2)" in blank.notes[-1]
    (problem,) = find_problems(one_cell("ifs", (0.2, 0.1), (0.9, 0.3)).table)
    assert "E2: (0.9, 0.3)" in problem.cause


def test_disagreement_is_the_deviation_and_the_largest_comes_first():
    table = panel(
        "ifs", [[(0.5, 0.4), (0.1, 0.8), (0.3, 0.3)]], [[(0.7, 0.2), (0.9, 0), (0.3, 0.3)]]
    )
    found = combine_experts.preview(table, combine_experts.settings_type()).findings
    assert found.header[3:] == ("E1", "E2") and found.columns[1].tolist() == ["x2", "x1"]
    assert found.columns[2] == approx([0.4, 0.1]) and found.columns[4][0] == "(0.9, 0)"


def test_terms_in_one_cell():
    table = worded(
        "G, VG", "G/VG", "G VG", "(0.75; 0.2); (0,9; 0,1)", "G", "G, -", "G, G, G", "G, X"
    )
    found = combine_experts(table, operator="mean", scale="ifs-5")
    assert_allclose(found.values[:6, 0], [(0.825, 0.15)] * 4 + [(0.75, 0.2)] * 2)
    assert [problem.row for problem in find_problems(found)] == [6, 7]


def test_the_experts_are_found_in_a_long_table_that_lists_one_after_the_other():
    found = combine_experts(panel("crisp", np.zeros((700, 1)), np.ones((700, 1))))
    assert found.values.ravel().tolist() == [0.5] * 700


def test_tables_are_matched_by_name():
    first = fa.Table.of("crisp", [[1, 2], [3, 4]], ["Oak", "Elm"], ["u", "v"])
    second = fa.Table.of("crisp", [[40, 30], [20, 10]], ["elm", "Oak"], ["V", "u"])
    found = combine_experts(stack_experts({"Ann": first, "Bo": second}))
    assert found.values[..., 0].tolist() == [[5.5, 11], [16.5, 22]]
    with pytest.raises(InputError, match="same attributes: u, v, x1, x2"):
        stack_experts({"Ann": first, "Bo": fa.Table.of("crisp", [[1, 2]])})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"weights": [1, 2, 3]}, "Give 2 weights"),
        ({"weights": [0, 0]}, "not all 0"),
        ({"weights": {"E7": 1}}, "no expert “e7”"),
        ({"weights": [1, 2], "importance": "VI, I"}, "not both"),
        ({"importance": "VI, so-so"}, "so-so"),
        ({"by": "Who"}, "no column “Who”"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        combine_experts(panel("crisp", [[1], [2]], [[3], [4]]), **settings)


def test_a_second_rating_by_one_expert_is_refused():
    table = panel("crisp", [[1], [2]], [[3], [4]]).take_rows(np.array([0, 1, 2, 3, 3]))
    with pytest.raises(InputError, match="E2 rates 2 in 2 rows"):
        combine_experts(table)


@pytest.mark.parametrize("name", SCALES)
def test_each_ready_made_scale_is_valid_and_falls(name):
    scale = read_scale(name)
    cells = np.array([value for _, value in scale.entries])
    assert (
        not faults(scale.kind, cells).any() and (np.diff(scale.kind.sort_keys(cells)[0]) < 0).all()
    )
    assert read_scale(scale.text) == scale


def test_abbreviations_find_their_scale():
    words = worded("VG", "MG", "f", "Medium poor")
    # C.-T. Chen's scale of 2000.
    assert words_to_triangular(words).values[:, 0].tolist() == [
        [9, 10, 10],
        [5, 7, 9],
        [3, 5, 7],
        [1, 3, 5],
    ]
    assert words_to_ifs(worded("VVG", "MB")).values[:, 0].tolist() == [[0.9, 0.1], [0.4, 0.5]]
    assert words_to_ifs(worded("good")).values[0, 0].tolist() == [0.7, 0.2]


@pytest.mark.parametrize(
    "text",
    [
        "Table 2. Terms\nTerm\tIFN\nVery good (VG)\t(0.90, 0.05)\nPoor (P)\t(0.2, 0.7)\n",
        "Very good\tVG\t0,9\t0,05\r\nPoor\tP\t0,2\t0,7\r\n",
        "Very good (VG) [0.90; 0.05]\nPoor (P) [0.2; 0.7]",
        "word,mu,nu,pi\nvery good/VG,0.9,0.05,0.05\nP,0.2,0.7,0.1",
        'VG;Very good;"0,9";"0,05"\nP;Poor;0,2;0,7',
        "very good, VG = (0,9; 0,05); P = <0.2,0.7>",
    ],
)
def test_a_scale_as_it_is_pasted(text):
    scale = read_scale(text)
    assert scale.kind == "ifs" and scale.value("Very  Good") == (0.9, 0.05)
    assert (scale.value("vg"), scale.value("P")) == ((0.9, 0.05), (0.2, 0.7))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("G (1, 2, 3)\nP (3, 2, 1)", "P"),
        ("G 0.7 0.2\nP 1 2 3", "needs 2 numbers"),
        ("G 0.7 0.2\nP low", "P low"),
        ("G 0.7 O.2\nP 0.1 0.8", "G 0.7 O.2"),
        ("ifs-6", "ifs-5"),
        (" ", "empty"),
    ],
)
def test_a_bad_scale_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_scale(text)
