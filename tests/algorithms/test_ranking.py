"""Ranking, against worked examples, plain loops, and the rules for awkward tables."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import fuzzy_algorithms as fa
from fuzzy_algorithms.exploring.rank_comparison import rank_agreement
from fuzzy_algorithms.measures.kind_measures import measures_for
from fuzzy_algorithms.methods.ranking.variants import variants_for

DATA = json.loads((Path(__file__).parents[1] / "data" / "ranking.json").read_text("utf-8"))
OPTIONS = {
    "boran_suppliers": {"variant": "boran"},
    "zhang_xu_airlines": {"variant": "zhang-xu"},
    "airlines_mean_score": {"variant": "average", "average": "mean"},
    "chen_candidates": {"variant": "chen"},
    "jahanshahloo_banks": {"variant": "jahanshahloo"},
    "fermatean_houses": {"variant": "senapati-yager"},
    "ye_cosine_arithmetic": {"variant": "ye-average"},
    "ye_cosine_geometric": {"variant": "ye-average", "average": "product"},
    "ye_correlation": {"variant": "ye"},
    "ivifs_investment": {"variant": "average"},
    "mountains_range": {"variant": "topsis-range"},
    "mountains_vector": {},
    "vikor_crisp": {"variant": "vikor"},
    "vikor_ifs": {"variant": "vikor"},
}
# A poor, a middling and a good cell of each kind.
GRADES = {
    "crisp": [(1,), (4,), (9,)],
    "interval": [(1, 2), (3, 5), (8, 9)],
    "triangular": [(0, 1, 3), (3, 5, 7), (7, 9, 10)],
    "trapezoidal": [(0, 1, 2, 3), (3, 4, 5, 7), (7, 8, 9, 10)],
    "ifs": [(0.1, 0.8), (0.5, 0.4), (0.8, 0.1)],
    "q-rung:3": [(0.2, 0.9), (0.7, 0.7), (0.9, 0.3)],
    "ivifs": [(0.1, 0.2, 0.6, 0.7), (0.4, 0.5, 0.3, 0.4), (0.7, 0.8, 0.1, 0.2)],
    "picture": [(0.1, 0.1, 0.7), (0.4, 0.1, 0.4), (0.8, 0.1, 0.1)],
    "spherical:2": [(0.2, 0.8, 0.1), (0.6, 0.5, 0.1), (0.9, 0.2, 0.1)],
    "neutrosophic": [(0.1, 0.6, 0.8), (0.5, 0.5, 0.5), (0.9, 0.4, 0.1)],
    "bipolar": [(0.1, -0.8), (0.5, -0.5), (0.9, -0.1)],
    "mpolar": [(0.1, 0.2, 0.1), (0.5, 0.4, 0.6), (0.9, 0.8, 0.9)],
}
EVERY_VARIANT = [(kind, name) for kind in GRADES for name in variants_for(fa.Kind(kind))]


def graded(kind, grades):
    return fa.Table.of(kind, np.array(GRADES[kind], float)[np.array(grades)])


def worked(name, **changes):
    given = DATA["cases"][name]["input"]
    table = fa.Table.of(given["kind"] + (f":{given['q']}" if "q" in given else ""), given["table"])
    costs = [f"x{number}" for number in given.get("cost", ())]
    return fa.rank(table, **{"weights": given["weights"], "cost": costs} | OPTIONS[name] | changes)


@pytest.mark.parametrize("name", DATA["cases"])
def test_a_worked_example_comes_out_as_far_as_its_evidence_goes(name):
    case, result = DATA["cases"][name], worked(name)
    basis = list(result.assessment.basis.values())
    found = dict(zip(("to_ideal", "to_anti_ideal"), basis, strict=False))
    # The regrets are listed for the weights as given, whose sum may be 1.0001.
    total = np.sum(case["input"]["weights"])
    found |= dict(zip("SR", np.multiply(basis, total), strict=False)) | {
        "index": result.index,
        "accuracy": basis[0],
    }
    found["average"] = result.ranker.matrix_and_ideals(result.weights)[0][:, 0]
    assert (result.order + 1).tolist() == case["order"]
    for key, values in case["computed"].items():
        np.testing.assert_allclose(found[key], values, atol=6e-5)
    # Chen's first candidate is printed as 0.62, which his own table does not give.
    start = 1 if name == "chen_candidates" else 0
    for key, values in (case.get("checked") or case.get("recalled", {})).items():
        np.testing.assert_allclose(found[key][start:], values[start:], atol=case["tolerance"])


@pytest.mark.parametrize("case", DATA["rank_agreement"]["cases"])
def test_agreement_is_that_of_pymcdm(case):
    found = rank_agreement(np.array(case["reference"]), np.array(case["other"]))
    assert found == pytest.approx([case[x] for x in ("spearman", "weighted_spearman", "ws")], 1e-4)


def textbook_topsis(values, weights, costs, distance=math.dist):
    columns = [[w * x / math.hypot(*c) for x in c] for c, w in zip(values.T, weights, strict=True)]
    best = [min(c) if at in costs else max(c) for at, c in enumerate(columns)]
    worst = [max(c) if at in costs else min(c) for at, c in enumerate(columns)]
    gaps = [(distance(row, best), distance(row, worst)) for row in zip(*columns, strict=True)]
    return np.array([far / (near + far) for near, far in gaps])


def test_numbers_get_the_textbooks_topsis_with_negative_and_far_off_values_as_they_are():
    values, weights = np.random.default_rng(0).normal(1, 2, (60, 4)), [4, 1, 0, 2]
    values[7, 0] = 1e4
    table = fa.Table.of("crisp", values)
    found = fa.rank(table, weights=weights, cost="X2, x4").index
    assert found == pytest.approx(textbook_topsis(values, weights, {1, 3}))
    blocks = textbook_topsis(values, weights, {1}, lambda a, b: np.abs(np.subtract(a, b)).sum())
    assert fa.rank(table, weights=weights, cost="x2", measure="hamming").index == pytest.approx(
        blocks
    )


@pytest.mark.parametrize(("kind", "variant"), EVERY_VARIANT)
def test_better_cells_rank_higher_and_a_cost_turns_that_round(kind, variant):
    table = graded(kind, [[1, 1], [2, 0], [0, 2]])
    for weights in ([2, 1], GRADES[kind][:0:-1] if kind != "crisp" else ()):
        result = fa.rank(table, variant=variant, cost="x2", weights=weights)
        assert result.ranks.tolist() == [2, 1, 3]
        assert all(len(make()) for make in (result.listings() | result.working()).values())
        assert "ranks 2 of 3" in fa.explain(result, 0).text
    assert fa.rank(table, variant=variant, weights=[0, 1]).order.tolist() == [2, 0, 1]


@pytest.mark.parametrize(("kind", "variant"), EVERY_VARIANT)
def test_constant_columns_ties_and_an_ideal_row_each_have_a_rule(kind, variant):
    for grades, ranks in (
        ([[2, 1, 2], [0, 1, 1], [0, 1, 1], [0, 1, 0]], [1, 2, 2, 4]),
        ([[1, 1], [1, 1], [1, 1]], [1, 1, 1]),
        ([[1, 2]], [1]),
        ([[0], [2]], [2, 1]),
    ):
        result = fa.rank(graded(kind, grades), variant=variant)
        assert result.ranks.tolist() == ranks and np.isfinite(result.index).all()
        assert np.isfinite(fa.sweep_weight(result).courses[0].indices).all()
        assert np.isfinite(fa.compare_rankings(result).frame().iloc[:, 1:]).all(axis=None)


@pytest.mark.parametrize("kind", GRADES)
@pytest.mark.parametrize("index", ["closeness", "revised", "vikor"])
def test_every_measure_of_a_kind_serves(kind, index):
    table = graded(kind, [[2, 1, 2], [0, 1, 1], [0, 1, 0]])
    for measure in measures_for(table.kind, table.parts):
        result = fa.rank(table, measure=measure, index=index)
        assert result.ranks[0] == 1 and np.isfinite(result.index).all(), measure


def test_a_formula_and_a_function_serve_as_the_measure():
    table = graded("ifs", [[2, 0], [1, 1], [0, 1]])
    # The ideals have μ = (0.8, 0.5) and (0.1, 0.1).
    for measure in ("mean(|mu1 - mu2|)", lambda a, b: np.abs(a - b)[:, 0].mean()):
        assert fa.rank(table, measure=measure).index == pytest.approx([7 / 11, 8 / 11, 4 / 11])


def test_accuracy_breaks_a_tie_of_scores():
    table = fa.Table.of("ifs", [[(0.3, 0.1)], [(0.6, 0.4)], [(0.3, 0.1)]])
    result = fa.rank(table, variant="average")
    assert result.order.tolist() == [1, 0, 2] and result.ranks.tolist() == [2, 1, 2]


def test_an_average_that_one_extreme_cell_decides_says_so():
    table = fa.Table.of("ifs", [[(1, 0), (0.1, 0.9)], [(0.9, 0.05), (0.9, 0.05)]])
    decided, mean = (fa.rank(table, variant="average", average=way) for way in ("ifwa", "mean"))
    assert decided.order[0] == 0 and "can decide" in decided.notes[0]
    assert mean.order[0] == 1 and not mean.notes


def test_a_constant_column_scales_to_0_by_range_also_as_a_cost():
    table = fa.Table.of("crisp", [[1, 5], [3, 5]])
    assert fa.rank(table, variant="average", cost="x2").index.tolist() == [0, 0.5]


def test_a_label_is_said_to_take_no_part():
    table = fa.Table.of("crisp", [[1, 4], [3, 5]], labels=["good", "poor"])
    assert "is the label, so it takes no part" in fa.rank(table).notes[0]


def test_chen_turns_a_cost_into_its_reciprocal():
    table = fa.Table.of("triangular", [[(2, 4, 5)], [(4, 8, 10)]])
    assert fa.rank(table, variant="chen", cost="x1").frame("Scaled").x1.tolist() == [
        "(0.4, 0.5, 1)",
        "(0.2, 0.25, 0.5)",
    ]


def test_rows_and_attributes_that_are_left_out_take_no_part_and_blanks_are_filled():
    values = np.array([[9, 9, 9], [1, 5, 2], [3, 0, 4], [2, 7, 1.0]])
    marks = {"left_out_rows": frozenset({0}), "left_out_attributes": frozenset({1})}
    result = fa.rank(replace(fa.Table.of("crisp", values), **marks), weights=[1, 6, 3], cost="x2")
    assert result.index == pytest.approx(textbook_topsis(values[1:, ::2], [1, 3], ()))
    assert result.plain()["order"].tolist() == [2, 1, 3]
    assert result.weights_with(0, 0.5) == (0.5, 1.5, 0.5)
    values[1, 1] = np.nan
    filled = fa.rank(fa.Table.of("crisp", values))
    assert np.isfinite(filled.index).all() and "Filled 1 blank" in filled.notes[0]


def test_the_order_of_rows_and_attributes_changes_nothing():
    random = np.random.default_rng(1)
    table = fa.Table.of("ifs", random.dirichlet([1, 1, 1], (9, 3)).round(1)[..., :2] / 1.25)
    other = table.take_rows(np.arange(9)[::-1]).take_attributes(np.array([2, 0, 1]))
    for variant in variants_for(table.kind):
        one, two = (fa.rank(x, variant=variant, weights="x1=3", cost="x3") for x in (table, other))
        assert one.index == pytest.approx(two.index[::-1])


def test_entropies_give_weights():
    table = fa.Table.of("ifs", [[(0.5, 0.3), (0.2, 0.2)], [(0.9, 0.1), (0.1, 0.5)]])
    for weighting in ("burillo-bustince", "E = pi1"):
        assert fa.rank(table, weighting=weighting).weights == pytest.approx([9 / 14, 5 / 14])
    values = np.array([[1, 5, 0], [2, 5, 3], [7, 5, 1]])
    contrast = [1 + sum(p * math.log(p, 3) for p in c / c.sum() if p) for c in values.T]
    found = fa.rank(fa.Table.of("crisp", values), weighting="shannon").weights
    assert found == pytest.approx(np.divide(contrast, sum(contrast)))


def test_flips_are_where_a_fine_search_finds_them():
    values = np.array([[9, 1, 2], [6.5, 6, 5], [1, 9, 8], [2, 2, 2]])
    sweep = fa.sweep_weight(fa.rank(fa.Table.of("crisp", values), weights=[2, 3, 1]), "x1")
    levels = np.linspace(0, 1, 1001)
    winners = [textbook_topsis(values, [4 * x, 3 - 3 * x, 1 - x], ()).argmax() for x in levels]
    assert [flip[2:] for flip in sweep.flips] == [(2, 1), (1, 0)] and sweep.courses[0].first == 2
    expected = levels[np.flatnonzero(np.diff(winners))]
    assert [flip.level for flip in sweep.flips] == pytest.approx(expected, abs=1.2e-3)


def test_a_fuzzy_weight_moves_towards_all_or_nothing_and_the_others_stay():
    result = fa.rank(graded("ifs", [[0, 1], [1, 0]]), weights="(0,5; 0,3) (0.2, 0.6)")
    assert result.levels == pytest.approx([0.6, 0.3])
    assert result.weights_with(0, 0.8) == ((0.75, 0.15), (0.2, 0.6))
    assert result.weights_with(0, 0) == ((0, 1), (0.2, 0.6))


@pytest.mark.parametrize(
    "text", ["(0.75, 0.25)", "0,75\t0,25", "3,1", "75%, 25%", "0,75; 0,25", "x1=3"]
)
def test_weights_are_taken_as_people_write_them(text):
    assert fa.rank(graded("ifs", [[0, 1], [1, 0]]), weights=text).weights.tolist() == [0.75, 0.25]


def test_interval_valued_weights_are_read_in_their_own_brackets():
    text = "([0.7, 0.8], [0.1, 0.2]); ([0,4; 0,5]; [0,3; 0,4])"
    found = fa.rank(graded("ivifs", [[0, 1], [1, 0]]), weights=text).weights
    assert found.tolist() == [[0.7, 0.8, 0.1, 0.2], [0.4, 0.5, 0.3, 0.4]]


def test_variants_that_come_to_the_same_count_once():
    found = fa.compare_rankings(worked("boran_suppliers"))
    assert "TOPSIS" not in found.ranks and found.ranks["Boran's TOPSIS"].tolist() == [2, 3, 1, 4, 5]


@pytest.mark.parametrize(
    ("kind", "values", "words"),
    [
        ("crisp", {"cost": "price"}, "no attribute “price”"),
        ("crisp", {"weights": "1, 2, 3"}, "one weight per attribute"),
        ("crisp", {"weights": "0, 0"}, "above 0"),
        ("crisp", {"weights": "-1, 2"}, "from 0 up"),
        ("crisp", {"weights": "(0.5, 0.4); (0.2, 0.1)"}, "plain weights"),
        ("crisp", {"variant": "boran"}, "not for crisp"),
        ("crisp", {"ideals": "fixed", "scale": "none"}, "from 0 to 1"),
        ("ifs", {"weights": "(0.9, 0.4); (0.2, 0.1)"}, "valid IFS"),
        ("ifs", {"weights": {"x1": (0.5, 0.4)}}, "valid IFS"),
        ("ifs", {"weights": "(0, 1); (0, 1)"}, "above 0"),
        ("ifs", {"weights": "1, 2", "weighting": "ye"}, "not both"),
        ("interval", {"weights": "[-1, 1]; [1, 2]"}, "valid interval"),
    ],
)
def test_bad_settings_are_named(kind, values, words):
    with pytest.raises(fa.InputError, match=words):
        fa.rank(graded(kind, [[0, 1], [1, 2]]), **values)


def test_weights_and_costs_find_their_attributes_alike():
    table = fa.Table.of("crisp", [[1, 3, 1], [2, 4, 2]], attributes=["Price", "x", "x"])
    result = fa.rank(table, weights={"price": 2, "x (attribute 3)": 5}, cost=["price"])
    assert result.weights.tolist() == pytest.approx([2 / 8, 1 / 8, 5 / 8])
    assert result.costs.tolist() == [True, False, False]
    for unclear in ({"x": 2}, {"price": 2, "Price": 3}):
        with pytest.raises(fa.InputError, match="one attribute"):
            fa.rank(table, weights=unclear)


def test_weights_may_have_the_minus_sign_of_a_paper():
    table = fa.Table.of("bipolar", [[[0.5, -0.2], [0.3, -0.1]], [[0.6, -0.4], [0.2, -0.3]]])
    result = fa.rank(table, weights="(0.5, −0.2); (0.3, −0.1)")
    assert result.weights.tolist() == [[0.5, -0.2], [0.3, -0.1]]
