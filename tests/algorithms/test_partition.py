from dataclasses import replace

import numpy as np
import pytest

from fuzzy_algorithms.methods.cmeans.variants import ifcm, mpfcm, ripfcm
from fuzzy_algorithms.synthetic import INTERVAL_CASES, Recipe, generate

TABLE = generate(INTERVAL_CASES["2b"])


def test_playback_runs_from_the_starting_rows_to_the_result():
    result = ifcm(TABLE)
    assert result.trail.shape == (result.iterations + 1, 3, 2, 2)
    start = result.at_iteration(0)
    assert start.centers == pytest.approx(TABLE.values[result.start_rows])
    assert start.memberships[result.start_rows] == pytest.approx(np.eye(3))
    assert (start.iterations, start.converged, len(start.objectives)) == (0, False, 1)
    assert result.at_iteration(result.iterations) is result
    assert np.array_equal(start.at_iteration(10_000).memberships, result.memberships)


def test_distances_by_attribute_explain_the_memberships():
    result = ifcm(TABLE, fuzzifier=2)
    nearness = 1 / result.distances_by_attribute(17).sum(axis=1)
    assert result.memberships[17] == pytest.approx(nearness / nearness.sum())


def test_roles_are_listed_and_counted():
    result = ripfcm(TABLE)
    objects = result.frame()
    assert list(objects.columns) == ["Cluster", "Membership", "Role"]
    assert ((objects["Role"] == "outlier") == result.outliers).all()
    assert (objects["Membership"][objects["Role"] == "member"] == 1).all()
    counts = objects["Role"].value_counts()
    expected = f"3 clusters, {counts['boundary']} boundary objects, {counts['outlier']} outliers"
    assert result.summary() == expected


def test_every_listing_is_whole():
    polar = mpfcm(generate(Recipe(kind="mpolar", size=20)))
    titles = ["Objects", "Clusters", "Memberships", "Centres", "Weights"]
    titles += ["Portraits", "Attributes", "Breakdown", "Confusion", "Scores"]
    assert list(polar.listings()) == titles
    for result in (polar, ripfcm(TABLE)):
        for title, make in (result.listings() | result.working()).items():
            listing = make()
            assert listing.title == title
            assert [len(column) for column in listing.columns] == [len(listing)] * len(
                listing.header
            )
    assert polar.frame("Centres").loc[2, "x2 pole 1"] == polar.centers[1, 1, 0]


def test_plain_covers_rows_that_were_left_out():
    plain = ripfcm(replace(TABLE, left_out_rows=frozenset({3}))).plain()
    assert {"labels", "centers", "memberships", "objective", "iterations", "scores"} <= set(plain)
    for key in ("labels", "memberships", "typicalities", "boundary", "outliers"):
        assert len(plain[key]) == len(TABLE)
    assert plain["labels"][3] == -1
    assert np.isnan(plain["memberships"][3]).all()
