import numpy as np
import pytest

from fuzzy_algorithms.scores.gaps import (
    REAL_DEPTH,
    gap_along,
    gap_between,
    principal_axes,
    spread_over_rounding,
)


def test_two_heaps_have_the_likelihood_ratio_of_the_smaller_against_an_even_spread():
    # All 24 lie within 1/32 of their median, and none in the 14/16 between the heaps.
    gap = gap_along(np.zeros(24), np.ones(40))
    assert gap.depth == pytest.approx(np.sqrt(2 * 24 * np.log(15))) and gap.fullness == 0


def test_halves_of_one_cloud_have_no_gap_but_a_distant_cloud_has():
    points = np.random.default_rng(0).normal(size=(900, 3))
    halves = gap_between(points, points[:, 0] > 0)
    assert halves.depth < REAL_DEPTH and halves.width == pytest.approx(1.32, abs=0.1)
    points[600:, 1] += 9
    apart = gap_between(points, np.arange(900) >= 600)
    assert apart.depth > REAL_DEPTH and apart.width == pytest.approx(4.5, abs=0.3)


@pytest.mark.parametrize("scale", [np.asarray, np.log1p])
def test_rounding_makes_no_gap(scale):
    points = scale(np.random.default_rng(1).poisson(1.5, (600, 2)).astype(float))
    is_high = points[:, 0] > 0.8
    assert gap_between(points, is_high).depth > REAL_DEPTH
    assert gap_between(spread_over_rounding(points), is_high).depth < REAL_DEPTH


def test_order_and_units_change_nothing():
    rng = np.random.default_rng(2)
    points = rng.integers(1, 6, (200, 4)).astype(float)
    rows, columns = rng.permutation(200), [2, 0, 3, 1]
    spread = spread_over_rounding(points)
    other = spread_over_rounding(points[rows][:, columns] * 1.8 + 32)
    other = (other[:, np.argsort(columns)] - 32) / 1.8
    assert other[np.argsort(other[:, 0])] == pytest.approx(spread[np.argsort(spread[:, 0])])


def test_more_columns_than_rows():
    points = np.random.default_rng(3).normal(size=(40, 300))
    points[20:] += 2
    assert gap_between(principal_axes(points), np.arange(40) >= 20).depth > REAL_DEPTH
