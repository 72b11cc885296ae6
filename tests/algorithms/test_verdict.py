"""The verdict, on tables whose groups are known by construction."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import norm, truncnorm
from sklearn.datasets import make_circles, make_moons

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.cluster_names import suggested_names
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.core.separation import Cloud
from fuzzy_algorithms.data.preparation import prepare
from fuzzy_algorithms.scores.gaps import gap_between, normal_scores


def verdict(table, labels):
    table = table if isinstance(table, fa.Table) else fa.Table.of("crisp", table)
    return Clustering(prepared=prepare(table), parameters=None, labels=np.array(labels)).verdict


def blobs(centres, size=50):
    labels = np.repeat(np.arange(len(centres)), size)
    noise = np.random.default_rng(0).normal(size=(len(labels), len(centres[0])))
    return np.array(centres)[labels] + noise, labels


@pytest.mark.parametrize("method", [fa.gath_geva, fa.fcm, fa.hierarchical])
@pytest.mark.parametrize("shape", ["normal", "uniform", "exponential"])
@pytest.mark.parametrize(("rows", "columns"), [(300, 2), (200, 15)])
def test_one_cloud_has_no_groups(method, shape, rows, columns):
    values = getattr(np.random.default_rng(1), shape)(size=(rows, columns))
    found = method(fa.Table.of("crisp", values), clusters=3).verdict
    assert found.structure == "none" and found.text.startswith("No groups")


def test_clear_groups_name_their_column_and_their_match():
    values, labels = blobs([[0, 0, 0], [0, 9, 0]], 15)
    species = np.where(labels, "oak", "ash")
    species[0] = "oak"
    table = fa.Table.of("crisp", values, attributes=["age", "girth", "slope"])
    found = verdict(table.with_labels(species, "Species"), labels)
    assert found.structure == "clear"
    assert found.text == "Clear groups, which differ only in girth. Matches Species for 29 of 30."
    unrelated = table.with_labels(np.tile(["a", "b"], 15), "Clerk")
    assert verdict(unrelated, labels).text.endswith("They do not match Clerk.")
    guessed = replace(unrelated, label_is_given=False)
    assert verdict(guessed, labels).text == "Clear groups, which differ only in girth."


def test_a_group_cut_in_two_is_named():
    values, labels = blobs([[0, 0], [12, 0]], 100)
    found = verdict(values, labels + (labels & (values[:, 1] > 0)))
    assert found.structure == "weak" and "clusters 2 and 3 overlap" in found.text


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        make_moons(300, noise=0.05, random_state=0),
        make_circles(400, noise=0.03, factor=0.4, random_state=0),
    ],
)
def test_bent_shapes_are_clear(values, labels):
    assert verdict(values, labels).structure == "clear"


def test_words_that_agree_make_groups_but_one_column_does_not():
    random, labels = np.random.default_rng(0), np.repeat([0, 1, 2], 30)
    words = dict.fromkeys(range(4), ("red", "green", "blue"))
    chance = random.integers(3, size=(90, 4))
    agreeing = np.where(random.random((90, 4)) < 0.9, labels[:, None], chance)
    assert (
        verdict(fa.Table.of("crisp", agreeing).with_categories(words), labels).structure == "clear"
    )
    found = verdict(fa.Table.of("crisp", chance).with_categories(words), chance[:, 2])
    assert found.text == "No groups: the clusters are merely the values of x3."


def test_a_yes_or_no_column_is_no_grouping():
    values, labels = blobs([[0, 0], [0, 0]])
    assert "merely the values of x3" in verdict(np.c_[values, labels], labels).text


def test_terms_in_an_ifs_table_are_no_groups():
    terms = np.array([[0.1, 0.8], [0.5, 0.4], [0.9, 0.05]])
    picks = np.random.default_rng(0).integers(3, size=(300, 3))
    assert verdict(fa.Table.of("ifs", terms[picks]), picks[:, 0] // 2).structure == "none"


@pytest.mark.parametrize(("distance", "structure"), [(0, "none"), (10, "clear")])
def test_a_matrix_is_judged_by_its_distances(distance, structure):
    values, _ = blobs([[0, 0, 0], [distance, 0, 0]])
    names = [f"o{number}" for number in range(100)]
    matrix = fa.Table.of("matrix", cdist(values, values), names, names)
    assert fa.hierarchical(matrix, clusters=2).verdict.structure == structure


def test_order_and_units_change_nothing():
    random = np.random.default_rng(0)
    for distance in np.linspace(2.5, 4.5, 9):
        values, labels = blobs([[0, 0, 0], [distance, 0, 0]], 30)
        table, rows = fa.Table.of("crisp", values.round(1)), random.permutation(60)
        other = fa.Table.of("crisp", values.round(1) * [1.8, 1, 100] + 32)
        other = other.take_rows(rows).take_attributes(random.permutation(3))
        assert verdict(table, labels) == verdict(other, 1 - labels[rows])


def test_it_is_the_same_however_the_number_was_reached():
    table = fa.Table.of("crisp", blobs([[0, 0], [9, 0], [0, 9]])[0])
    assert fa.gath_geva(table).verdict == fa.gath_geva(table, clusters=3).verdict


def test_a_handful_of_objects_is_not_dismissed():
    found = verdict([[0, 0], [0, 1], [9, 9], [9, 8], [0, 9]], [0, 0, 1, 1, 2])
    assert found.structure == "clear" and "holds for these 5 objects" in found.text
    assert "chance" not in found.text
    values, labels = blobs([[0, 0], [0, 0]], 5)
    assert verdict(np.c_[values, labels], labels).structure == "weak"


def test_one_far_object_among_few_is_no_group():
    values = np.r_[blobs([[0, 0]], 19)[0], [[12, 12]]]
    assert verdict(values, np.arange(20) // 19).structure == "none"
    assert verdict(values[:4], range(4)).text == "No groups: each object is alone."


@pytest.mark.parametrize("labels", [np.zeros(100, int), np.arange(100), np.arange(100) // 99])
def test_all_together_or_all_apart_is_no_grouping(labels):
    assert verdict(blobs([[0, 0], [9, 9]])[0], labels).structure == "none"


def test_a_large_table_is_judged_by_a_sample():
    values, labels = blobs([[0, 0], [9, 9]], 10_000)
    found = verdict(fa.Table.of("crisp", values, labels=labels), labels)
    assert found.structure == "clear" and found.text.endswith("3,000 of 3,000 sampled objects.")


def test_two_columns_of_words_carry_groups_among_numbers_of_noise():
    noise, labels = blobs([[0, 0, 0]] * 3, 15)
    table = fa.Table.of("crisp", np.c_[labels, 2 - labels, noise])
    found = verdict(table.with_categories({0: "abc", 1: "xyz"}), labels)
    assert found.structure == "clear" and "x1" in found.text and "x2" in found.text


def test_groups_of_amounts_are_judged_on_a_log_scale():
    values, labels = blobs([[0, 0], [4, 5]], 100)
    assert verdict(np.exp(0.8 * values), labels).structure == "clear"


def test_real_groups_that_follow_a_code_say_so():
    values, labels = blobs([[0, 0], [6, 6]])
    found = verdict(np.c_[values, labels], labels)
    assert found.text.startswith("Clear groups, which follow the values of x3 and also differ in x")
    assert found.text.count("x3") == 1


def test_a_lone_column_of_words_is_not_said_to_match_itself():
    labels = np.arange(60) % 3
    table = fa.Table.of("crisp", labels[:, None]).with_categories({0: "abc"})
    assert verdict(table, labels).text == "No groups: the clusters are merely the values of x1."


def test_a_mostly_blank_column_is_no_evidence_of_groups():
    values, _ = blobs([[0, 0]], 200)
    labels = (values[:, 0] > 0).astype(int)
    table = fa.Table.of("crisp", np.c_[values, np.where(np.arange(200) < 12, labels, np.nan)])
    table = replace(table.with_categories({2: "ab"}), left_out_attributes=frozenset({2}))
    assert verdict(table, labels).text.endswith("one cloud of objects, mainly by x1.")


def test_of_long_questions_one_is_quoted():
    values, labels = blobs([[0, 0, 0], [12, 9, 9]])
    asked = "{}. How happy are you with the {} of your order?"
    questions = [asked.format(*each) for each in enumerate("ABC")]
    found = verdict(fa.Table.of("crisp", values, attributes=questions), labels)
    assert found.text == (
        "Clear groups, which differ most in “How happy are you with the A of your order?”."
    )


def test_dozens_of_slices_need_few_tests(monkeypatch):
    tests, border = [], Cloud.border
    monkeypatch.setattr(Cloud, "border", lambda *given: tests.append(1) or border(*given))
    values, _ = blobs([[0, 0, 0]], 900)
    assert verdict(values, cdist(values, values[:30]).argmin(axis=1)).structure == "none"
    assert len(tests) < 60


def test_noise_all_around_leaves_groups_clear():
    recipe = fa.Recipe(clusters=4, size=40, gap=5, noise=0.1, outliers=0.02, seed=2)
    assert fa.ripfcm(fa.generate(recipe)).verdict.structure == "clear"


def test_the_zeros_of_a_cloud_that_was_cut_off_are_no_group():
    random = np.random.default_rng(0)
    amounts = np.exp(0.7 * random.normal(size=(500, 1)) + 0.7 * random.normal(size=(500, 8)))
    assert fa.gath_geva(fa.Table.of("crisp", (amounts - 1).clip(min=0))).verdict.structure == "none"


def test_the_verdict_the_portraits_and_the_names_lead_with_one_column():
    random, labels = np.random.default_rng(0), np.repeat([0, 1], 100)
    skewed = np.exp(2.5 * labels + random.normal(0, 0.8, 200))
    table = fa.Table.of("crisp", np.c_[2 * labels + random.normal(size=200), skewed])
    result = Clustering(prepared=prepare(table), parameters=None, labels=labels)
    assert result.verdict.columns[0] == result.frame("Attributes").index[0] == "x2"
    assert suggested_names(result) == {0: "Low x2", 1: "High x2"}


def test_normal_scores_are_the_means_of_stretches_of_a_bell():
    edges = norm.ppf([0, 0.5, 0.6, 0.9, 1])
    expected = truncnorm.mean(edges[:-1], edges[1:])
    np.testing.assert_allclose(normal_scores(np.array([5, 1, 3, 1])), expected)


def test_the_order_of_a_sampled_table_changes_neither_verdict_nor_names():
    values, labels = blobs([[0] * 30, [2] * 30, [4] * 30], 2500)
    found = set()
    for rows in (np.arange(7500), np.random.default_rng(1).permutation(7500)):
        prepared = prepare(fa.Table.of("crisp", values[rows]))
        result = Clustering(prepared=prepared, parameters=None, labels=labels[rows])
        found.add((result.verdict, *suggested_names(result).values()))
    assert len(found) == 1


def test_many_columns_of_words_need_no_system_larger_than_the_rows(monkeypatch):
    random, labels, solve, sizes = np.random.default_rng(0), np.arange(40) % 2, np.linalg.solve, []
    monkeypatch.setattr(np.linalg, "solve", lambda a, b: sizes.append(len(a)) or solve(a, b))
    codes = labels[:, None] ^ (random.random((40, 300)) < 0.35)
    assert gap_between(np.empty((40, 0)), labels > 0, list(np.eye(2)[codes.T])).width > 2
    assert max(sizes) < 40
