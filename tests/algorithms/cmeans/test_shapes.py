"""Gath–Geva beside SciPy's densities and the formulas written out plainly."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score as ari

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import ShapeParameters


def densities(x, mixture):
    parts = zip(*mixture, strict=True)
    return np.array([share * multivariate_normal(*shape).pdf(x) for *shape, share in parts]).T


@pytest.mark.parametrize("size", [4, 400], ids=["uncompiled", "compiled"])
def test_each_step_follows_the_formulas(size):
    table = fa.generate(fa.Recipe(size=size, attributes=2, gap=3))
    result = fa.gath_geva(table, scale="none", start_centers=table.true_centers.ravel())
    x, mixtures = result.run.space.points.T, result.run.mixtures
    objects, p = x.shape
    for step, (now, following) in enumerate(pairwise(mixtures[:5])):
        joint = densities(x, now)
        u = joint / joint.sum(axis=1, keepdims=True)
        sizes = u.sum(axis=0)
        scatters = np.array([np.cov(x.T, aweights=each, ddof=0) * each.sum() for each in u.T])
        pooled = scatters.sum(axis=0) / objects
        own = (scatters + p * pooled) / (sizes + p)[:, None, None]
        sphere = np.eye(p) * np.trace(pooled) / p
        np.testing.assert_allclose(result.at_iteration(step).memberships, u, atol=1e-9)
        assert result.objectives[step] == pytest.approx(-np.log(joint.sum(axis=1)).sum())
        np.testing.assert_allclose(following.centers, u.T @ x / sizes[:, None], atol=1e-8)
        np.testing.assert_allclose(following.covariances, 0.8 * own + 0.2 * sphere, atol=1e-8)
        np.testing.assert_allclose(following.shares, (sizes + 1) / (objects + 3))


@pytest.mark.parametrize("seed", [71, 72, 73])
def test_long_clusters_side_by_side(seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1, 2], 200)
    along, across = random.normal(0, 6, 600), random.normal(2.5 * classes, 0.35)
    table = fa.Table.of("crisp", np.c_[along - across, along + across])
    assert ari(classes, fa.gath_geva(table, clusters=3).labels) > 0.97
    assert ari(classes, fa.fcm(table, clusters=3).labels) < 0.2


@pytest.mark.parametrize("seed", [71, 72, 73])
def test_a_wide_cluster_beside_a_tight_one(seed):
    classes = np.repeat([0, 1], [400, 100])
    noise = np.random.default_rng(seed).normal(size=(500, 2))
    values = noise * np.c_[[2, 0.3]][classes] + 7 * np.c_[[0, 1]][classes] * [1, 0]
    assert ari(classes, fa.gath_geva(fa.Table.of("crisp", values), clusters=2).labels) > 0.93


def test_fuzziness_softens_the_memberships_and_keeps_the_clusters():
    table = fa.generate(fa.Recipe(gap=4))
    sharp, soft = (fa.gath_geva(table, fuzzifier=value) for value in (1, 4))
    expected = densities(sharp.run.space.points.T, sharp.run.mixtures[-1]) ** 0.25
    assert (sharp.labels == soft.labels).all()
    np.testing.assert_allclose(soft.memberships, expected / expected.sum(1)[:, None], atol=1e-4)


@pytest.mark.parametrize("kind", ["ifs", "mpolar", "interval"])
@pytest.mark.parametrize("method", [fa.gath_geva, fa.ipfcm, fa.ripfcm])
def test_shapes_and_outliers_on_every_kind(method, kind):
    table = fa.generate(fa.Recipe(kind=kind, attributes=4, outliers=0.02, seed=12))
    result, planted = method(table), table.labels == ""
    assert ari(table.labels[~planted], result.labels[~planted]) > 0.97
    assert result.outliers[planted].all() and result.outliers[~planted].mean() < 0.02


@pytest.mark.parametrize("seed", [71, 72, 73])
def test_a_small_cluster_is_parted_before_a_large_one_is_halved(seed):
    random, classes = np.random.default_rng(seed), np.repeat([0, 1, 2], [700, 200, 30])
    values = random.normal(size=(930, 8)) + 2 * random.normal(size=(930, 1))
    values[:, :2] += np.array([[0, 0], [12, 0], [12, 7]])[classes]
    assert ari(classes, fa.gath_geva(fa.Table.of("crisp", values), clusters=3).labels) > 0.97


def test_clusters_of_yes_or_no_columns_do_not_run_together():
    random, classes = np.random.default_rng(0), np.repeat(np.arange(8), 50)
    codes = np.array([[(each & bit).bit_count() % 2 for bit in range(1, 8)] for each in range(8)])
    values = codes[classes] ^ (random.random((400, 7)) < 0.04)
    assert ari(classes, fa.gath_geva(fa.Table.of("crisp", values), clusters=8).labels) > 0.85


def test_each_rating_can_have_a_cluster():
    ratings = np.repeat([1.0, 2, 3, 4], [9, 3, 5, 8])
    assert (
        ari(ratings, fa.gath_geva(fa.Table.of("crisp", ratings[:, None]), clusters=4).labels) == 1
    )


def test_the_way_to_a_number_of_clusters_makes_no_difference():
    table, runner = fa.generate(fa.Recipe(gap=3)), Runner()
    for count in (None, 20, 2, 5, 4):
        stepped = runner.run(fa.gath_geva, table, ShapeParameters(clusters=count))
    assert (stepped.labels == fa.gath_geva(table, clusters=4).labels).all()
