"""α–β clustering against the paper's printed numbers."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import plain_tables
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.alpha_beta.links import Link

CARS = plain_tables.paper_table("cars")

# Table 2 with its misprints corrected: α in (low, high], β in [low, high), labels.
TABLE_2 = [
    ((0.8333, 1), (0, 1), [0, 1, 2, 3, 4]),
    ((0.8167, 0.8333), (0, 0.1167), [0, 1, 2, 3, 4]),
    ((0.8167, 0.8333), (0.1167, 1), [0, 1, 1, 2, 3]),
    ((0.7833, 0.8167), (0, 0.1167), [0, 1, 2, 3, 4]),
    ((0.7833, 0.8167), (0.1167, 0.1333), [0, 1, 1, 2, 3]),
    ((0.7833, 0.8167), (0.1333, 1), [0, 0, 0, 1, 2]),
    ((0, 0.7833), (0, 0.1167), [0, 1, 2, 3, 4]),
    ((0, 0.7833), (0.1167, 0.1333), [0, 1, 1, 2, 3]),
    ((0, 0.7833), (0.1333, 0.15), [0, 0, 0, 1, 2]),
    ((0, 0.7833), (0.15, 0.1583), [0, 0, 0, 1, 0]),
    ((0, 0.7833), (0.1583, 1), [0, 0, 0, 0, 0]),
]


def test_the_printed_matrices(papers):
    printed, result = papers["alpha_beta_cars"]["printed"], alpha_beta(CARS)
    assert result.frame("Similarity").to_numpy().tolist() == printed["similarity"]
    assert result.frame("Divergence").to_numpy().tolist() == printed["divergence"]
    assert result.degrees([4], [0, 3])[1].tolist() == [[0.2167, 0.2417]]


def test_the_cuts(papers):
    for cut in papers["alpha_beta_cars"]["recomputed"]["cuts"]:
        labels = alpha_beta(CARS, alpha=cut["alpha"], beta=cut["beta"]).labels
        assert [list(CARS.objects[labels == each]) for each in np.unique(labels)] == cut["clusters"]


@pytest.mark.parametrize("name", ["similarity-divergence", "kacprzyk"])
def test_the_nested_triple(papers, name):
    sets = np.array(papers["nested_triple"]["sets"])[:, None]
    printed = papers["nested_triple"]["printed"][name.replace("-", "_")]
    found = np.array(MEASURES[name].degrees(sets[:1], sets[1:]))[:, 0].T
    assert found == pytest.approx(np.array([printed["z12"], printed["z13"]]), abs=1e-4)


def test_the_plane_is_the_corrected_table_2():
    plane = alpha_beta(CARS).plane
    assert plane.exact
    assert plane.alpha_edges[1:-1].tolist() == [0.7833, 0.8167, 0.8333]
    assert plane.beta_edges[1:-1].tolist() == [0.1167, 0.1333, 0.15, 0.1583]
    for (low, high), (start, stop), labels in TABLE_2:
        for alpha in (low + 1e-4, high):
            for beta in (start, stop - 1e-4):
                assert plane.labels_at(alpha, beta).tolist() == labels
                assert plane.partitions.clusters[plane.region_at(alpha, beta)] == max(labels) + 1


def test_the_listing_is_the_corrected_table_2():
    frame = alpha_beta(CARS).frame("Partitions")
    assert dict(zip(frame["Members"], frame["Holds for"], strict=True)) == {
        "{A1}, {A2}, {A3}, {A4}, {A5}": "α > 0.8333; or α ≤ 0.8333 and β < 0.1167",
        "{A1}, {A2, A3}, {A4}, {A5}": "0.8167 < α ≤ 0.8333 and β ≥ 0.1167; "
        "or α ≤ 0.8167 and 0.1167 ≤ β < 0.1333",
        "{A1, A2, A3}, {A4}, {A5}": "0.7833 < α ≤ 0.8167 and β ≥ 0.1333; "
        "or α ≤ 0.7833 and 0.1333 ≤ β < 0.15",
        "{A1, A2, A3, A5}, {A4}": "α ≤ 0.7833 and 0.15 ≤ β < 0.1583",
        "{A1, A2, A3, A4, A5}": "α ≤ 0.7833 and β ≥ 0.1583",
    }
    assert frame["Share"].is_monotonic_decreasing


def test_the_automatic_choice_is_the_three_clusters():
    result = alpha_beta(CARS)
    assert result.labels.tolist() == [0, 0, 0, 1, 2]
    assert (result.parameters.alpha, result.parameters.beta) == (result.alpha, result.beta)
    assert "largest region" in result.notes[0]


def test_one_threshold_alone_decides():
    assert alpha_beta(CARS, alpha=0.7833).cluster_count == 1
    assert alpha_beta(CARS, beta=0.15).labels.tolist() == [0, 0, 0, 1, 0]


def test_a_wanted_number_of_clusters():
    assert [alpha_beta(CARS, clusters=k).cluster_count for k in range(1, 7)] == [1, 2, 3, 4, 5, 5]
    assert alpha_beta(CARS, clusters=2, alpha=0.7).labels.tolist() == [0, 0, 0, 1, 0]
    held = alpha_beta(CARS, clusters=1, beta=0.14)
    assert (held.cluster_count, held.beta) == (3, 0.14)
    assert "nearest to 1" in held.notes[0]
    assert alpha_beta(CARS, clusters=1, alpha=0.9, beta=0.1).cluster_count == 5


def test_stepping_from_level_to_level():
    result = alpha_beta(CARS, alpha=0.8, beta=0.5)
    assert [result.neighbour_level("alpha", step) for step in (-1, 1)] == [0.7833, 0.8333]
    assert [result.neighbour_level("beta", step) for step in (-1, 1)] == [0.1167, None]
    top = alpha_beta(CARS, alpha=0.8333, beta=0.5)
    assert top.neighbour_level("alpha", 1) == 0.8334
    assert alpha_beta(CARS, alpha=0.9, beta=0.5).neighbour_level("alpha", 1) is None


def test_why_a_car_is_where_it_is():
    result = alpha_beta(CARS, alpha=0.8, beta=0.14)
    assert result.joining_link(0) == Link(1, 0.8167, 0.1333, holds=True)
    assert result.joining_link(4) == Link(1, 0.7833, 0.15, holds=False)


def test_the_cars_need_no_numba():
    script = (
        "import sys, plain_tables\n"
        "from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta\n"
        "result = alpha_beta(plain_tables.paper_table('cars'))\n"
        "result.cut('beta'), result.degrees(), result.plane.listing\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", script], cwd=Path(plain_tables.__file__).parent, check=True
    )
