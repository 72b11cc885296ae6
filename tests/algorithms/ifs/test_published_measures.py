"""Printed values. tests/data/measures.json gives each case's source, and how sure it is."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.measures.standard_pairs import STANDARD_CONTRASTS, STANDARD_PAIRS, on_pairs
from fuzzy_algorithms.methods.alpha_beta.closure import max_min_squares, spanning_tree
from fuzzy_algorithms.methods.recognition.weightings import mean_entropies
from plain_tables import paper_table

CASES = json.loads((Path(__file__).parents[2] / "data" / "measures.json").read_text("utf-8"))
DISEASES, PATIENTS = paper_table("diseases"), paper_table("patients")


def case(name):
    def check(found, printed):
        printed = np.array(printed, float)
        known = ~np.isnan(printed)
        np.testing.assert_allclose(
            np.array(found)[known], printed[known], 0, CASES[name]["tolerance"]
        )

    return CASES[name]["input"], CASES[name]["expected"], check


def groups(result):
    return [
        (np.flatnonzero(result.labels == each) + 1).tolist() for each in range(result.cluster_count)
    ]


@pytest.mark.parametrize("name", ["awkward_pairs", "awkward_pairs_classic"])
def test_the_standard_pairs(name):
    given, expected, check = case(name)
    pairs = STANDARD_PAIRS[: len(given["pairs"])]
    assert pairs[:, :, 0].tolist() == given["pairs"]
    for key, printed in expected.items():
        check(
            [x.values[0] for x in on_pairs(fa.MEASURES[key.replace("_", "-")], pairs, ())], printed
        )


@pytest.mark.parametrize(
    ("measure", "marked"),
    [
        ("chen", {1: "perfect", 4: "perfect", 5: "perfect"}),
        ("hong-kim", dict.fromkeys((1, 2, 3, 4), "the same value")),
        ("chen-cheng-lan", {}),
        ("nguyen", {2: "outside"}),
        (
            "mean((mu1 * mu2 + nu1 * nu2) / sqrt((mu1^2 + nu1^2) * (mu2^2 + nu2^2)))",
            {1: "perfect", 3: "by zero", 4: "by zero"},
        ),
    ],
)
def test_counter_intuitive_values_are_marked(measure, marked):
    found = on_pairs(fa.measure(measure), STANDARD_PAIRS[:6], STANDARD_CONTRASTS)
    assert [at for at, each in enumerate(found, 1) if each.fault] == list(marked)
    assert all(words in found[at - 1].fault for at, words in marked.items())


def test_boran_akay_and_shi_ye():
    given, expected, check = case("ifs_more_similarities")
    for key, name in (("boran-akay", "boran_akay"), ("shi-ye", "shi_ye_cosine")):
        check(fa.MEASURES[key].values([given["sample"]], given["patterns"])[0, 0], expected[name])


def test_yes_diagnosis_is_shown_as_similarities():
    result = fa.recognize(DISEASES, samples=PATIENTS, measure="ye", weighting="equal")
    assert result.frame("Similarities").loc["Al", "Viral fever"] == pytest.approx(0.9046, abs=5e-5)
    assert result.frame().loc["Al", "Similarity"] == pytest.approx(0.9046, abs=5e-5)
    assert result.plain()["similarities"][0, 0] == 1 - result.frame("Distances").iloc[0, 0]
    leads = result.similarities.max(axis=1, keepdims=True) - result.similarities
    np.testing.assert_allclose(result.confidences, leads.sum(axis=1))
    assert "similarities" not in fa.recognize(DISEASES, samples=PATIENTS).plain()


def test_entropies_and_their_weights():
    given, expected, check = case("ifs_entropies")
    for key, cell in (
        ("ye", "for_ye"),
        ("liu-ren", "for_liu_ren"),
        ("szmidt-kacprzyk", "for_szmidt"),
    ):
        check(
            fa.entropy(fa.Table.of("ifs", [[given[cell]]]), key)[0], expected[key.replace("-", "_")]
        )
    table = fa.Table.of("ifs", given["table"])
    weights = fa.recognize(table, samples=table, weighting="inverse-hesitation").weights
    check(weights, expected["inverse_hesitation_weights"])
    sums = table.values.sum(axis=(0, 2))
    weights = fa.recognize(table, samples=table, weighting="burillo-bustince").weights
    np.testing.assert_allclose(weights, sums / sums.sum())


@pytest.mark.parametrize(
    "weighting", ["szmidt-kacprzyk", "ye", "liu-ren", "zeng-li", "vlachos-sergiadis"]
)
def test_an_entropy_is_0_for_crisp_cells_and_1_where_the_degrees_are_equal(weighting):
    table = fa.Table.of("ifs", [[(1, 0), (0.3, 0.3)], [(0, 1), (0, 0)]])
    assert mean_entropies(table, weighting) == pytest.approx([0, 1])
    assert fa.recognize(table, samples=table, weighting=weighting).weights.tolist() == [1, 0]
    vague = table.take_attributes(np.array([1]))
    assert fa.recognize(vague, samples=vague, weighting=weighting).weights.tolist() == [1]
    with pytest.raises(fa.InputError, match="divide by the hesitation"):
        fa.recognize(table, samples=table, weighting="inverse-hesitation")


def test_own_weights():
    result = fa.recognize(DISEASES, samples=PATIENTS, weights={"Cough": 4}, measure="hong-kim")
    gaps = np.abs(PATIENTS.values[:, None] - DISEASES.values).mean(axis=3)
    np.testing.assert_allclose(result.distances, gaps @ [1, 1, 1, 4, 1] / 8)
    for typed in ("0,5; 0,5; 0,5; 2; 0,5", "0,5, 0,5, 0,5, 2, 0,5", "1,1,1,4,1", "Cough=4,0"):
        same = fa.recognize(DISEASES, samples=PATIENTS, weights=typed)
        assert same.weights.tolist() == result.weights.tolist()
    unused = fa.recognize(DISEASES, samples=PATIENTS, weights={"Cough": 4}, weighting="equal")
    assert "Your own weights are not used" in unused.notes[0]


def test_the_ten_cars():
    given, expected, check = case("ten_cars_association")
    cars = fw.example("ten_cars")
    result = fa.alpha_beta(cars, measure="xu-chen-wu", weights=given["weights"], alpha=0.75)
    assert groups(result) == expected["clusters_at_0_75"]
    check(np.unique(result.frame("Closure"))[:-1], expected["levels_rising"])
    assert result.frame("Partitions by λ")["Clusters"].tolist() == list(range(1, 11))
    assert (result.frame("λ-cut").to_numpy() == (result.labels[:, None] == result.labels)).all()


def test_the_ten_cars_give_the_printed_memberships():
    given, expected, check = case("ten_cars_ifcm")
    cars = fw.example("ten_cars").values
    rows = np.array(given["start_objects"]) - 1
    squares = np.maximum(fa.MEASURES["szmidt-kacprzyk"].distances(cars, cars[rows]) ** 2, 1e-30)
    check(1 / squares / (1 / squares).sum(axis=1, keepdims=True), expected["U0"])


def test_the_spanning_tree_of_the_six_plans():
    given, expected, check = case("plans_mst")
    plans, measure = fa.Table.of("ifs", given["table"]), "szmidt-kacprzyk(lambda=1)"
    distances = fa.measure(measure).values(plans.values, plans.values, given["weights"])[0]
    check(distances[np.triu_indices(6, 1)], expected["upper_triangle"])
    settings = {"measure": measure, "weights": given["weights"]}
    for cut, clusters in zip(given["cuts"], expected["clusters"], strict=True):
        result = fa.alpha_beta(plans, alpha=1 - cut, **settings)
        assert groups(result) == clusters
        assert (
            groups(fa.hierarchical(plans, linkage="single", height=cut + 1e-9, **settings))
            == clusters
        )
    check(result.frame("Spanning tree")["Distance"], np.sort(minimum_spanning_tree(distances).data))


def test_the_closure_of_a_textbook_matrix():
    given, expected, check = case("ready_made_closure")
    check(max_min_squares(np.array(given["matrix"]))[-1], expected["closure"])


def test_the_spanning_tree_is_as_short_as_scipys():
    distances = np.random.default_rng(0).random((60, 60))
    distances = (distances + distances.T) / 2
    tree = spanning_tree(1 - distances)
    assert sorted(tree.children) == list(range(1, 60))
    length = distances[tree.parents, tree.children].sum()
    assert length == pytest.approx(minimum_spanning_tree(distances).sum())


def test_a_flip_along_a_constant_is_where_the_algebra_puts_it():
    # The distances are 0.3 t and 0.1 t + 0.3 (1 − t), which meet at t = 0.6.
    prototypes = fa.Table.of("ifs", [[(0.3, 0)], [(0.1, 0.3)]])
    text = "mean(t * |mu1 - mu2| + (1 - t) * |nu1 - nu2|); t = 0.5"
    result = fa.recognize(prototypes, samples=fa.Table.of("ifs", [[(0, 0)]]), measure=text)
    curves = fa.value_curves(result, "t")
    np.testing.assert_allclose(curves.values.T, [0.3 * curves.places, 0.3 - 0.2 * curves.places])
    assert [(x.at, x.before, x.after) for x in curves.flips] == [
        (pytest.approx(0.6, abs=2e-6), 0, 1)
    ]
    with pytest.raises(fa.InputError, match="there are: t, η, δ"):
        fa.value_curves(result, "p")


def test_agreement_with_equal_weights_and_a_measure_that_has_no_value():
    result = fa.recognize(DISEASES, samples=PATIENTS)
    measures = ["ye", "mean(|mu1 - mu2| / (mu1 + mu2))"]
    found = fa.measure_agreement(result, measures=measures, equal_weights=True)
    assert 1 - found.distances[0, 0, 0] == pytest.approx(0.9046, abs=5e-5)
    both_zero = (PATIENTS.values[:, None, :, 0] + DISEASES.values[..., 0] == 0).any(axis=(1, 2))
    assert both_zero.any() and (found.winners[:, 1] < 0).tolist() == both_zero.tolist()


def test_a_match_is_broken_down_by_attribute_against_the_runner_up():
    result = fa.recognize(DISEASES, samples=PATIENTS, measure="hong-kim")
    found, gaps = (
        fa.explain(result, "Bob"),
        np.abs(PATIENTS.values[1] - DISEASES.values).mean(axis=2),
    )
    winner, second = np.argsort(gaps @ result.weights)[:2]
    table, names = found.listing.to_frame(), DISEASES.objects
    np.testing.assert_allclose(table[f"S: {names[second]}"], 1 - gaps[second])
    np.testing.assert_allclose(table["Lead"], result.weights * (gaps[second] - gaps[winner]))
    assert table["Lead"].sum() == pytest.approx(result.margins[1])
    assert f"{names[second]} is next" in found.text
    assert f"Stomach pain speaks most for {names[winner]}" in found.text


def test_a_formulas_own_eta_is_not_that_of_the_weights():
    def sweep(name):
        text = f"mean(|mu1 - mu2| + {name} * |nu1 - nu2|); {name} = 0.1"
        return fa.sweep_eta(fa.recognize(DISEASES, samples=PATIENTS, measure=text)).winners

    assert np.array_equal(sweep("eta"), sweep("t"))
