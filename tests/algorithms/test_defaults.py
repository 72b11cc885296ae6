"""With no setting touched, each method finds the groups that were planted in the table."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score as ari

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.methods.cmeans import counting
from fuzzy_algorithms.methods.method_catalogue import default_method

seeds = pytest.mark.parametrize("seed", [9001, 9002, 9003])
ON_NUMBERS = [fa.fcm, fa.gath_geva, fa.ipfcm, fa.ripfcm, fa.hierarchical]
on_numbers = pytest.mark.parametrize("method", ON_NUMBERS, ids=lambda method: method.name)


def groups(seed, sizes=(50, 50, 50), gap=12):
    """(values, classes): bells of spread 1 on a ring, with neighbours `gap` apart."""
    angles = 2 * np.pi * np.arange(len(sizes)) / len(sizes)
    centers = np.c_[np.cos(angles), np.sin(angles)] * gap / (2 * np.sin(np.pi / len(sizes)))
    classes = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(seed).normal(size=(len(classes), 2))
    return 50 + centers[classes] + noise, classes


def crisp(values, labels=None, categories=(), **fields):
    return fa.Table.of("crisp", values, labels=labels).with_categories(dict(categories), **fields)


@seeds
@on_numbers
@pytest.mark.parametrize("spoil", [lambda value: 1000 * value, lambda _: -999])
def test_a_wild_cell_costs_only_its_own_row(method, seed, spoil):
    values, classes = groups(seed)
    row = seed % len(values)
    values[row, 0] = spoil(values[row, 0])
    result = method(crisp(values))
    assert ari(np.delete(classes, row), np.delete(result.labels, row)) == 1
    assert result.outliers[row] and result.outliers.sum() <= 3


@seeds
@pytest.mark.parametrize("method", [fa.ipfcm, fa.ripfcm])
def test_a_month_of_boiling_weather_is_an_outlier(method, seed):
    means = 12 - 9 * np.cos(np.arange(12) * np.pi / 6) + np.random.default_rng(seed).normal(size=12)
    months = np.c_[means - 4, means + 4].round(1)
    months[seed % 12, 1] = 99.9
    found = method(fa.Table.of("interval", months[:, None]))
    assert np.flatnonzero(found.outliers).tolist() == [seed % 12]


@seeds
@on_numbers
def test_a_column_that_is_constant_but_for_rounding_has_no_weight(method, seed):
    values, classes = groups(seed)
    noise = np.random.default_rng(seed).choice([0.3, 0.1 + 0.2], len(values))
    assert ari(classes, method(crisp(np.c_[values, noise])).labels) == 1


@seeds
@on_numbers
@pytest.mark.parametrize("count", [2, 5, 7])
def test_the_number_of_clusters_comes_from_the_data(method, seed, count):
    values, classes = groups(seed, [30] * count)
    result = method(crisp(values))
    assert ari(classes, result.labels) == 1
    assert any(f"{count}, was chosen automatically" in note for note in result.notes)


@seeds
def test_one_wide_gap_does_not_hide_a_narrower_one(seed):
    values, classes = groups(seed, gap=7)
    values[classes == 2] -= 25
    assert fa.fcm(crisp(values)).cluster_count == 3


@seeds
def test_the_levels_of_a_coarse_scale_are_not_clusters(seed):
    values, classes = groups(seed, gap=10)
    assert ari(classes, fa.fcm(crisp((values / 2).round())).labels) == 1


def test_other_sliders_do_not_search_for_the_number_again(monkeypatch):
    searches, search = [], counting.Chooser._search
    monkeypatch.setattr(counting.Chooser, "_search", lambda *x: searches.append(1) or search(*x))
    runner, table = Runner(), crisp(groups(2, gap=3)[0])
    changes = [{}, {"fuzzifier": 3}, {"seed": 8}, {"restarts": 2}, {"init": "robust"}]
    found = [runner.run(fa.fcm, table, fa.fcm.parameter_type(**each)) for each in changes]
    assert len(searches) == len({each.cluster_count for each in found}) == 1


@seeds
@pytest.mark.parametrize("method", [fa.ipfcm, fa.ripfcm, fa.gath_geva])
@pytest.mark.parametrize("few", [12, 20])
@pytest.mark.parametrize("clusters", [None, 3])
def test_a_small_distant_group_is_found(method, seed, few, clusters):
    values, classes = groups(seed, [200, 200 - few, few])
    values[classes == 2] -= 15
    assert ari(classes, method(crisp(values), clusters=clusters).labels) == 1


@seeds
def test_answers_on_a_scale_of_five_keep_their_centres_apart(seed):
    levels = np.repeat([4.3, 3.5, 1.9], [90, 90, 20])[:, None]
    answers = np.random.default_rng(seed).normal(levels, 0.8, (200, 20)).round().clip(1, 5)
    centers = fa.fcm(crisp(answers), clusters=3).centers.mean(axis=(1, 2))
    assert np.sort(centers) == pytest.approx([1.9, 3.5, 4.3], abs=0.3)


@seeds
@pytest.mark.parametrize("clusters", [None, 3])
def test_alpha_beta_spends_no_cluster_on_strays(seed, clusters):
    values, classes = groups(seed, (80, 80, 80), gap=6)
    mu = (values - values.min(axis=0)) / np.ptp(values, axis=0)
    result = fa.alpha_beta(fa.Table.of("ifs", np.dstack([mu, 0.9 * (1 - mu)])), clusters=clusters)
    assert result.cluster_count == 3 and ari(classes, result.labels) > 0.9
    sizes = np.bincount(result.cut_labels)[result.cut_labels]
    assert (result.attached == (sizes < result.parameters.smallest_cluster)).all()


def test_one_column_of_words_does_not_make_a_decision_table():
    values, classes = groups(3)
    words = np.arange(150) % 2
    table = crisp(np.c_[values, words], categories={2: ("f", "m")})
    assert ari(classes, default_method(table)(table).labels) == 1
    only_words = crisp(np.c_[classes, words], categories={0: tuple("abc"), 1: ("f", "m")})
    assert default_method(only_words) is fa.gath_geva
    decisions = only_words.with_labels(np.array(["yes", "no"] * 75, object))
    assert default_method(decisions) is fa.rough
    assert default_method(replace(decisions, label_is_given=False)) is fa.gath_geva


@seeds
@pytest.mark.parametrize("labelled", [True, False])
def test_rough_clusters_do_not_depend_on_the_order_of_rows_or_columns(seed, labelled):
    random = np.random.default_rng(seed)
    values = random.integers(0, 4, (120, 6)).astype(float)
    classes = (values[:, :3].sum(axis=1) + random.integers(2, size=120)) // 3
    rows, columns = random.permutation(120), random.permutation(6)
    first = fa.rough(crisp(values, labels=classes if labelled else None))
    second = fa.rough(crisp(values[rows][:, columns], labels=classes[rows] if labelled else None))
    assert first.cluster_count > 1 and ari(first.labels[rows], second.labels) == 1


def test_rough_clusters_of_iris_are_pure():
    from sklearn.datasets import load_iris

    values, classes = load_iris(return_X_y=True)
    assert fa.rough(crisp(values, labels=classes)).scores["purity"] > 0.95


@seeds
@on_numbers
def test_blanks_cost_no_row_and_are_named(method, seed):
    values, classes = groups(seed)
    values = np.c_[values, values + np.random.default_rng(seed).normal(size=values.shape)]
    values[[3, 70, 140], [0, 1, 3]] = np.nan
    result = method(table := crisp(values))
    assert ari(classes, result.labels) == 1
    assert any("3 blank cells" in note for note in result.notes)
    assert np.isnan(table.values).sum() == 3


def test_blanks_in_a_column_that_is_not_used_cost_nothing():
    values, classes = groups(4)
    words = np.where(np.arange(150) % 9, np.arange(150) % 2, np.nan)
    result = fa.fcm(crisp(np.c_[values, words], categories={2: ("f", "m")}))
    assert ari(classes, result.labels) == 1
    assert not any("blank" in note for note in result.notes)


def test_clusters_that_stand_apart_beside_noise_are_not_called_unclear():
    random = np.random.default_rng(0)
    plane = np.repeat([[0, 0], [12, 0], [-12, 0], [0, 12], [0, -12]], 25, axis=0)
    values = np.hstack([plane + random.normal(size=(125, 2)), random.normal(size=(125, 6))])
    result = fa.fcm(fa.Table.of("crisp", values))
    assert result.cluster_count == 5 and result.scores["shared_silhouette"] < 0.35
    assert not any("weak" in note for note in fa.suggest_clusters(fa.fcm, result.table).notes)
