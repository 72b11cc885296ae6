from dataclasses import replace

import numpy as np
import pytest

from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.synthetic import INTERVAL_CASES, Recipe, generate

every_kind = pytest.mark.parametrize("kind", ["interval", "ifs", "mpolar"])


@every_kind
def test_true_centres_are_the_means_of_the_classes(kind):
    table = generate(Recipe(kind=kind, size=20_000, attributes=3, noise=0.1, outliers=0.01))
    means = np.array([table.values[table.labels == f"C{n}"].mean(axis=0) for n in (1, 2, 3)])
    assert means == pytest.approx(table.true_centers, abs=0.03 if kind == "interval" else 0.002)


@every_kind
def test_cells_are_valid_at_the_ends_of_every_range(kind):
    for name, spec in Recipe.specs().items():
        for value in spec.bounds if name not in ("kind", "size") else ():
            table = generate(replace(Recipe(kind=kind, size=1), **{name: value}))
            assert not faults(table.kind, table.values).any()


@pytest.mark.parametrize("attributes", [1, 2, 5])
def test_neighbours_are_a_gap_apart(attributes):
    table = generate(Recipe(clusters=6, gap=3.5, attributes=attributes))
    steps = np.diff(table.true_centers.mean(axis=2), axis=0)
    assert np.linalg.norm(steps, axis=1) == pytest.approx(3.5)


def test_a_case_has_its_outliers_noise_and_widths():
    table = generate(INTERVAL_CASES["1b"])
    assert (len(table), (table.labels == "").sum()) == (354, 9 + 45)
    reach, middles = 8 / np.sqrt(3) + 3, table.values.mean(axis=2)
    assert np.abs(middles[300:309] - 2 * reach).max() < 4
    assert reach < np.abs(middles[309:]).max() <= 1.5 * reach
    assert 0.5 <= np.diff(table.values).min() <= np.diff(table.values).max() <= 2


def test_the_seed_decides():
    first, again, other = (generate(Recipe(seed=seed)).values for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_too_large_a_table_is_refused():
    with pytest.raises(InputError, match="limit"):
        generate(Recipe(clusters=50, size=1_000_000))
