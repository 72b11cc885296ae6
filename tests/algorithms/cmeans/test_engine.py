"""The compiled engine beside the formulas written out plainly."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzy_algorithms.core import kernels
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.cmeans import loops
from fuzzy_algorithms.methods.cmeans.variants import fcm, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.synthetic import INTERVAL_CASES, Recipe, generate

SCENE = Recipe(size=190, attributes=3, gap=4, noise=0.1, outliers=0.02)


def plain_memberships(x, v, m):
    d2 = ((x[:, None] - v) ** 2).sum(axis=2)
    return d2, 1 / ((d2[:, :, None] / d2[:, None, :]) ** (1 / (m - 1))).sum(axis=2)


def plain_step(x, v, start, p):
    """(next centres, objective, u, t, boundary) for the parameters `p`, as a dict."""
    m = p["fuzzifier"]
    d2, u = plain_memberships(x, v, m)
    if "reach" not in p:
        return (u**m).T @ x / (u**m).sum(axis=0)[:, None], (u**m * d2).sum(), u, None, False
    a, b, eta = p["membership_weight"], p["typicality_weight"], p["typicality_exponent"]
    first_d2, first_u = plain_memberships(x, start, m)
    gamma = p["reach"] * np.average(first_d2, axis=0, weights=first_u**m)
    t = 1 / (1 + (b * d2 / gamma) ** (1 / (eta - 1)))
    weights = a * u**m + b * t**eta
    costs = weights * d2 + gamma * (1 - t) ** eta
    if "lower_weight" not in p:
        return weights.T @ x / weights.sum(axis=0)[:, None], costs.sum(), u, t, False
    scores = (a * u + b * t) / (a + b)
    second, best = np.argsort(scores)[:, -2:].T
    sure = np.diff(np.sort(scores))[:, -1] > p["boundary_threshold"]
    if p["safeguards"]:
        sure &= t.max(axis=1) >= p["outlier_typicality"]
    moved, objective = v.copy(), 0
    for i in range(len(v)):
        lower, edge = sure & (best == i), ~sure & ((best == i) | (second == i))
        edge &= t.max(axis=1) >= p["outlier_typicality"]
        w = p["lower_weight"] if lower.any() and edge.any() else float(lower.any())
        lower_mean = x[lower].mean(axis=0) if lower.any() else 0
        edge_mean = np.average(x[edge], axis=0, weights=weights[edge, i]) if edge.any() else 0
        if lower.any() or edge.any():
            moved[i] = w * lower_mean + (1 - w) * edge_mean
        objective += w * (a + b) * d2[lower, i].sum() + (1 - w) * costs[edge, i].sum()
    u[sure] = t[sure] = np.eye(len(v))[best[sure]]
    return moved, objective, u, t, ~sure


ODD = {"membership_weight": 2, "typicality_weight": 3, "typicality_exponent": 2.4, "reach": 1.5}


@pytest.mark.parametrize("size", [3, 190], ids=["uncompiled", "compiled"])
@pytest.mark.parametrize("fuzzifier", [1.2, 1.5, 2, 3.3])
@pytest.mark.parametrize(
    ("method", "kind", "values"),
    [
        (fcm, "ifs", {}),
        (fcm, "ifs", {"hesitation": "ignored"}),
        (mpfcm, "mpolar", {}),
        (ifcm, "interval", {"scale": "sd"}),
        (ipfcm, "interval", {}),
        (ipfcm, "interval", ODD),
        (ripfcm, "interval", {}),
        (ripfcm, "interval", ODD | {"boundary_threshold": 0.2, "lower_weight": 0.7}),
        (ripfcm, "interval", {"outlier_typicality": 0}),
        (ripfcm, "interval", {"boundary_threshold": 0}),
        (ripfcm, "interval", {"boundary_threshold": 0, "safeguards": False}),
        (ripfcm, "interval", {"boundary_threshold": 1}),
    ],
)
def test_each_step_follows_the_formulas(method, kind, values, fuzzifier, size):
    table = generate(replace(SCENE, kind=kind, size=size))
    start = table.true_centers.ravel()
    result = method(table, fuzzifier=fuzzifier, start_centers=start, max_iterations=3, **values)
    factors = result.attribute_scales[:, None]
    x, trail = table.values * factors, result.trail * factors
    if kind == "ifs" and not values:
        x, trail = (np.append(each, 1 - each.sum(-1, keepdims=True), -1) for each in (x, trail))
    x, trail = x.reshape(len(table), -1), trail.reshape(result.iterations + 1, 3, -1)
    assert result.trail[0].ravel() == pytest.approx(start)
    for i in range(result.iterations):
        moved, objective, u, t, boundary = plain_step(
            x, trail[i], trail[0], result.parameters.as_dict()
        )
        state = result.at_iteration(i)
        np.testing.assert_allclose(trail[i + 1], moved, atol=1e-11)
        np.testing.assert_allclose(state.memberships, u, atol=1e-11)
        assert state.objective == pytest.approx(objective, rel=1e-10)
        assert (state.boundary == boundary).all()
        if t is None:
            assert state.typicalities is None
        else:
            np.testing.assert_allclose(state.typicalities, t, atol=1e-11)


@pytest.mark.parametrize("exponent", [0.01, 1 / 9, 0.7, 1, 1 / 0.7, 2, 9, 100])
@pytest.mark.parametrize("tiny", [False, True])
def test_power_agrees_with_the_library(exponent, tiny):
    values = np.concatenate([[0, 1], np.logspace(-30, 0, 500), np.linspace(1, 7, 500)])
    expected = values**exponent
    with kernels.interpreted(tiny):
        loops.power(values, len(values), float(exponent))
    np.testing.assert_allclose(values, expected, rtol=1e-12, atol=1e-90)


@pytest.mark.parametrize("method", [ifcm, ipfcm])
def test_the_objective_never_rises(method):
    objectives = method(generate(SCENE)).objectives
    assert len(objectives) > 3
    assert (np.diff(objectives) <= 1e-12 * objectives[0]).all()


def test_a_cycle_ends_the_run_and_is_reported():
    runs = (ripfcm(generate(replace(INTERVAL_CASES["3a"], seed=seed))) for seed in range(20))
    result = next(run for run in runs if not run.converged)
    assert result.iterations < 100
    assert any(np.allclose(earlier, result.centers, atol=1e-6) for earlier in result.trail[:-2])
    assert "in and out of a boundary" in result.notes[0]


def test_a_boundary_of_nothing_but_outliers_does_not_pull_the_centre():
    group = np.random.default_rng(0).uniform(-1, 1, (40, 2, 1)) + np.array([0, 1])
    table = Table.of("interval", np.concatenate([group, group + 50, group[:2] + 400]))
    result = ripfcm(table, clusters=2, safeguards=False, init="robust")
    assert result.outliers.sum() == 2
    assert result.centers[1] == pytest.approx(group.mean(axis=0) + 50, abs=0.01)


def test_the_number_of_threads_changes_nothing(monkeypatch):
    table, results = generate(replace(SCENE, size=40_000)), []
    for threads in (1, 5):
        monkeypatch.setattr(kernels, "THREADS", threads)
        results.append(ripfcm(table, fuzzifier=1.7, max_iterations=5))
    assert np.array_equal(results[0].trail, results[1].trail)
    assert np.array_equal(results[0].memberships, results[1].memberships)
    x, trail = table.values.reshape(len(table), -1), results[0].trail.reshape(-1, 3, 6)
    factors = np.repeat(results[0].attribute_scales, 2)
    start, parameters = trail[0] * factors, results[0].parameters.as_dict()
    assert plain_step(x * factors, start, start, parameters)[0] == pytest.approx(trail[1] * factors)


@pytest.mark.parametrize("case", INTERVAL_CASES)
def test_ripfcm_finds_truer_centres_than_ifcm_from_the_same_start(case):
    errors = []
    for seed in range(20):
        table = generate(replace(INTERVAL_CASES[case], seed=seed))
        rough = ripfcm(table, scale="none", fuzzifier=2)
        plain = ifcm(table, scale="none", fuzzifier=2, start_centers=rough.trail[0].ravel())
        errors.append(rough.scores["center_rmse"] - plain.scores["center_rmse"])
    assert np.mean(errors) < 0
