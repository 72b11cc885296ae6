"""The numbers that the papers print."""

import json

import numpy as np
import pytest

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.cmeans.variants import ifcm, mpfcm
from plain_tables import min_max_pairs, paper_table

TRUCKS = paper_table("trucks")
PRINTED = 1e-4


def groups(result):
    return [list(TRUCKS.objects[result.labels == cluster]) for cluster in range(3)]


@pytest.fixture
def printed(papers):
    return papers["trucks"]["printed"]


@pytest.fixture
def recomputed(papers):
    return papers["trucks"]["recomputed"]


def test_trucks_weights_and_weighted_matrix(printed, recomputed):
    result = mpfcm(TRUCKS)
    assert result.weights == pytest.approx(recomputed["weights"], abs=PRINTED)
    row = result.frame("Weighted matrix").loc["x"].to_numpy()
    assert row == pytest.approx(np.ravel(printed["weighted_row_x"]), abs=PRINTED)


def test_trucks_starting_memberships_are_those_of_a_fuzzifier_of_one_and_a_half(printed):
    result = mpfcm(TRUCKS, fuzzifier=1.5, start_rows=printed["start_rows"])
    found = result.frame("Starting memberships").to_numpy().T
    assert found == pytest.approx(np.array(printed["memberships_0"]), abs=PRINTED)


def test_trucks_next_tables_follow_from_the_printed_memberships(printed):
    # No single fuzzifier gives Table 4 and then Table 5, so the centres are stepped by hand.
    first = mpfcm(TRUCKS, fuzzifier=1.5, start_rows=printed["start_rows"])
    pull = first.at_iteration(0).memberships ** 2
    centers = np.tensordot(pull / pull.sum(axis=0), TRUCKS.values, (0, 0))
    result = mpfcm(TRUCKS, fuzzifier=2, start_centers=centers.ravel())
    shown = result.frame("Starting centres").to_numpy()
    assert shown.ravel() == pytest.approx(np.ravel(printed["centers_1"]), abs=PRINTED)
    memberships = result.frame("Starting memberships")
    for name, expected in printed["memberships_1"].items():
        assert memberships.loc[name].to_numpy() == pytest.approx(expected, abs=PRINTED)


def test_trucks_from_the_papers_rows(printed, recomputed):
    result = mpfcm(TRUCKS, fuzzifier=2, start_rows=printed["start_rows"])
    assert groups(result) == printed["clusters"]
    assert result.objective == pytest.approx(recomputed["objective_from_x_v_z"], abs=1e-9)
    assert result.converged


@pytest.mark.parametrize("restarts", [1, 10])
def test_trucks_from_the_density_rule(recomputed, restarts):
    result = mpfcm(TRUCKS, clusters=3, fuzzifier=2, restarts=restarts)
    assert set(TRUCKS.objects[result.start_rows]) == set(recomputed["density_start_rows"])
    assert groups(result) == recomputed["best_clusters"]
    assert result.objective == pytest.approx(recomputed["best_objective"], abs=1e-9)


def test_other_weightings():
    table = Table.of("mpolar", [[[0.1, 0.3], [0.5, 0.7]], [[0.2, 0.2], [0.6, 0.6]]])
    for weighting, weights in (("mean", [1, 3]), ("complement", [2, 1]), ("equal", [1, 1])):
        found = mpfcm(table, weighting=weighting).weights
        assert found == pytest.approx(np.divide(weights, sum(weights)))


@pytest.mark.parametrize("name", ["interval/car33.csv", "interval/city_temp37.csv"])
def test_ifcm_reaches_the_published_objectives(public, name):
    expected = json.loads((public / "expected.json").read_text(encoding="utf-8"))["ifcm"][name]
    table = min_max_pairs(public / name)
    result = ifcm(table, clusters=expected["clusters"], fuzzifier=1.1, scale="none", restarts=100)
    assert result.objective == pytest.approx(expected["objective"], rel=1e-8)
    assert result.scores["adjusted_rand"] == pytest.approx(expected["adjusted_rand"], abs=1e-4)
