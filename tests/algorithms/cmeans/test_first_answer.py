"""With no setting touched, the answer follows the planted groups and nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_circles, make_moons
from sklearn.metrics import adjusted_rand_score as ari

import fuzzy_algorithms as fa
from fuzzy_algorithms.methods.method_catalogue import default_method
from plain_tables import paper_table

seeds = pytest.mark.parametrize("seed", [501, 502, 503])
methods = pytest.mark.parametrize("method", [fa.gath_geva, fa.fcm, fa.ripfcm], ids=repr)


def crisp(values, words=(), labels=None):
    """`words` are columns of codes, which follow the numbers."""
    values = np.asarray(values, float)
    table = fa.Table.of("crisp", np.column_stack([values, *words]), labels=labels)
    first = values.shape[1]
    return table.with_categories({first + at: "abcdefgh" for at in range(len(words))})


def blobs(random, centers, size):
    classes = np.repeat(np.arange(len(centers)), size)
    return np.array(centers)[classes] + random.normal(size=(len(classes), 2)), classes


def answers(random, classes, count, noise=0.1):
    """Columns of words that each give the class, but for a share of random ones."""
    chance = random.random((count, len(classes))) < noise
    return np.where(chance, random.integers(classes.max() + 1, size=chance.shape), classes)


@seeds
@methods
@pytest.mark.parametrize("size", [10, 40])
def test_eight_groups_in_two_far_bunches_are_eight(method, seed, size):
    square = np.array([[0, 0], [0, 12], [12, 0], [12, 12]])
    values, classes = blobs(np.random.default_rng(seed), [*square, *square + 60], size)
    assert ari(classes, method(crisp(values)).labels) == 1


@seeds
@pytest.mark.parametrize("columns", [2, 3, 10])
def test_a_small_table_without_groups_gets_few_clusters(seed, columns):
    result = fa.gath_geva(crisp(np.random.default_rng(seed).normal(size=(31, columns))))
    assert result.cluster_count <= 6 and result.sizes.min() >= 3


@methods
def test_only_a_given_label_that_agrees_sets_the_number(method):
    values, classes = blobs(np.random.default_rng(0), [[0, 0], [0, 12], [40, 30], [40, 42]], 30)
    pairs, unrelated = crisp(values, labels=classes // 2), crisp(values, labels=np.arange(120) % 5)
    assert method(pairs).cluster_count == 2
    guessed = method(replace(pairs, label_is_given=False))
    assert ari(classes, guessed.labels) == ari(classes, method(unrelated).labels) == 1
    assert "ask for 2" in " ".join(guessed.notes)


@seeds
@methods
@pytest.mark.parametrize("ratings", [False, True])
def test_order_units_and_unrelated_words_change_nothing(method, seed, ratings):
    random = np.random.default_rng(seed)
    values = random.integers(1, 6, (150, 4)) if ratings else random.lognormal(size=(150, 4))
    rows, columns = random.permutation(150), random.permutation(4)
    moved = (values * [1.8, 1e-3, 25.4, 1] + [32, 0, 0, -7])[rows][:, columns]
    first, second = method(crisp(values)), method(crisp(moved, [random.integers(7, size=150)]))
    assert ari(first.labels[rows], second.labels) == 1


def test_a_sampled_table_does_not_depend_on_its_order():
    random = np.random.default_rng(0)
    values, rows = random.random((6000, 3)), random.permutation(6000)
    first, second = (fa.gath_geva(crisp(x), clusters=5) for x in (values, values[rows, ::-1]))
    assert ari(first.labels[rows], second.labels) == 1


@seeds
@methods
@pytest.mark.parametrize("clusters", [None, 2])
@pytest.mark.parametrize("size", [10, 90])
def test_a_row_with_swapped_cells_takes_no_cluster(method, seed, clusters, size):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1], size)
    height = random.normal(160 + 25 * classes, 4)
    values = np.c_[height, height - 100, height, height - 100] + random.normal(0, 2, (2 * size, 4))
    values[0, :2] = values[0, 1::-1]
    assert ari(classes[1:], method(crisp(values), clusters=clusters).labels[1:]) > 0.9


@seeds
@pytest.mark.parametrize("method", [fa.gath_geva, fa.fcm], ids=repr)
def test_a_long_tail_is_no_cluster(method, seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1], 150)
    spending = random.lognormal(np.array([[0, 2, 0, 2], [2, 0, 2, 0]])[classes], 0.8)
    result = method(crisp(spending))
    assert ari(classes, result.labels) > 0.85 and "log scale" in " ".join(result.notes)
    typical = np.median(spending[result.labels == 0], axis=0)
    assert result.centers[0, :, 0] == pytest.approx(typical, rel=0.3)
    assert (result.predict(result.prepared.source).labels == result.labels).mean() > 0.99


def test_a_log_scale_by_hand_is_the_logarithm():
    values = np.random.default_rng(0).uniform(1, 9, (60, 2))
    logged = fa.fcm(crisp(np.c_[np.log(values[:, 0]), values[:, 1]]), clusters=3, logs="none")
    by_name = fa.fcm(crisp(values), clusters=3, log_columns="x1")
    assert np.log(by_name.centers[:, 0]) == pytest.approx(logged.centers[:, 0], abs=1e-4)
    every = fa.fcm(crisp(values), clusters=3, logs="all")
    logged = fa.fcm(crisp(np.log(values)), clusters=3, logs="none")
    assert every.memberships == pytest.approx(logged.memberships, abs=1e-4)
    with pytest.raises(fa.InputError, match="x9"):
        fa.fcm(crisp(values), log_columns="x9")


@seeds
@pytest.mark.parametrize("clusters", [None, 2])
@pytest.mark.parametrize("shape", [make_moons, lambda *x, **y: make_circles(*x, factor=0.4, **y)])
def test_bent_shapes_are_found_and_take_new_rows(shape, seed, clusters):
    (values, classes), (new, truth) = (
        shape(400, noise=0.05, random_state=seed + x) for x in (0, 9)
    )
    result = fa.gath_geva(crisp(values), clusters=clusters)
    assert ari(classes, result.labels) == ari(truth, result.predict(crisp(new)).labels) == 1


@seeds
@methods
def test_words_take_part_where_they_hold_the_only_groups(method, seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1, 2], 30)
    table = crisp(
        random.normal(size=(90, 3)), [*answers(random, classes, 3), random.integers(4, size=90)]
    )
    result = method(table)
    assert ari(classes, result.labels) > 0.85 and result.table.attributes[-1] == "x6"
    assert result.frame("Centres")["x4"].tolist() == ["a", "b", "c"]
    assert (result.predict(table).labels == result.labels).all()
    assert ari(classes, method(table, words=False).labels) < 0.1


@seeds
def test_words_stay_out_where_the_numbers_have_groups_unless_asked(seed):
    random = np.random.default_rng(seed)
    values, classes = blobs(random, [[0, 0], [9, 9]], 60)
    table = crisp(values, answers(random, np.arange(120) % 3, 2))
    assert ari(classes, fa.gath_geva(table).labels) == 1
    assert len(fa.gath_geva(table, words=True).table.attributes) == 4


@seeds
def test_a_table_of_words_opens_with_its_few_groups(seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1, 2], 100)
    table = crisp(np.empty((300, 0)), answers(random, classes, 8, noise=0.3))
    result = default_method(table)(table)
    assert result.cluster_count == 3 and ari(classes, result.labels) > 0.85
    rows, columns = random.permutation(300), random.permutation(8)
    shuffled = fa.gath_geva(table.take_rows(rows).take_attributes(columns))
    assert ari(result.labels[rows], shuffled.labels) == 1


def test_as_published_is_plain_c_means_whatever_the_table():
    values = np.random.default_rng(0).lognormal(size=(80, 2)) * [1, 50]
    values[0] = 5000
    result = fa.fcm(crisp(values), clusters=2, as_published=True)
    assert ari(KMeans(2, n_init=3, random_state=0).fit_predict(values), result.labels) == 1
    nearness = 1 / ((values[1:, None] - result.centers[..., 0]) ** 2).sum(axis=2)
    assert result.memberships[1:] == pytest.approx(nearness / nearness.sum(axis=1)[:, None])
    assert fa.fcm(crisp(values), as_published=True, fuzzifier=3).parameters.fuzzifier == 3


def test_one_switch_serves_all_five_papers(papers):
    trucks = papers["trucks"]
    found = fa.mpfcm(paper_table("trucks"), start_rows="x,v,z", as_published=True)
    assert found.objective == pytest.approx(trucks["recomputed"]["objective_from_x_v_z"], abs=1e-9)
    intervals, sets = (
        fa.generate(fa.Recipe(kind=x, size=15, noise=0.2)) for x in ("interval", "ifs")
    )
    assert not fa.alpha_beta(sets, as_published=True).attached.any()
    assert not fa.ripfcm(intervals, as_published=True).outliers.any()
    rough = fa.rough(crisp(intervals.values[..., 0]), as_published=True).parameters
    assert (rough.order, rough.reduction, rough.similarity) == ("table", "before", 0.5)
    recognized = fa.recognize(sets, samples=sets, as_published=True)
    assert recognized.distances.shape == (len(sets), len(sets))


@seeds
def test_blanks_in_a_constant_column_are_no_cluster(seed):
    random = np.random.default_rng(seed)
    values, classes = blobs(random, [[0, 0], [9, 9]], 100)
    constant = np.where(random.random(200) < 0.2, np.nan, 33.8)
    result = fa.gath_geva(crisp(np.c_[values.round(), constant]))
    assert (result.table.values[:, 2] == 33.8).all() and ari(classes, result.labels) == 1


def test_filled_blanks_put_no_scale_of_nine_levels_on_a_log_scale():
    random = np.random.default_rng(501)
    ratings = random.geometric(0.4, (400, 3)).clip(max=9)
    table = crisp(np.where(random.random((400, 3)) < 0.05, np.nan, ratings))
    assert not fa.gath_geva(table).run.space.logs


@seeds
def test_a_few_objects_in_a_narrow_gap_do_not_hide_it(seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1], 300)
    along, across = random.normal(0, 8, 600), random.normal(4.6 * classes)
    table = crisp(np.c_[along + across, along - across])
    assert ari(classes, fa.gath_geva(table, clusters=2).labels) > 0.9


@seeds
@pytest.mark.parametrize("clusters", [None, 2])
def test_an_unrelated_yes_or_no_does_not_split_a_survey(seed, clusters):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1], 100)
    ratings = random.normal(2.3 + 1.4 * classes[:, None], 0.9, (200, 6)).round().clip(1, 5)
    table = crisp(np.c_[ratings, random.integers(2, size=200)])
    assert ari(classes, fa.gath_geva(table, clusters=clusters).labels) > 0.75


def test_groups_that_differ_off_the_main_spread_are_mostly_found():
    classes, found = np.repeat([0, 1], [210, 90]), 0
    for random in map(np.random.default_rng, range(501, 511)):
        size = random.normal(size=(300, 1)) + random.normal(0, 0.4, (300, 18))
        kind = 3 * classes[:, None] + random.normal(size=(300, 4))
        found += ari(classes, fa.gath_geva(crisp(np.c_[size, kind]), clusters=2).labels) > 0.9
    assert found > 5


def test_a_large_run_leaps_to_where_plain_iterations_end():
    table = crisp(np.random.default_rng(0).normal(size=(6000, 2)))
    quick = fa.fcm(table, clusters=3, fuzzifier=2)
    plain = fa.fcm(table, fuzzifier=2, start_centers=quick.trail[0].ravel(), max_iterations=5000)
    assert quick.converged and quick.iterations < plain.iterations / 2
    assert quick.centers == pytest.approx(plain.centers, abs=1e-3)
    assert (np.diff(quick.objectives) <= 1e-9).all()


@seeds
def test_a_log_scale_makes_no_cluster_of_the_zeros(seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1], 150)
    amounts = random.normal(0.5, 1, 300).clip(min=0) ** 1.3
    values = np.c_[random.normal(size=(300, 3)) + 2 * classes[:, None], amounts]
    assert ari(classes, fa.gath_geva(crisp(values), clusters=2).labels) > 0.7
