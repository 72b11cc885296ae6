import pytest

import fuzzy_algorithms as fa
from plain_tables import paper_table


def test_a_car_is_explained_by_the_papers_degrees():
    result = fa.alpha_beta(paper_table("cars"), alpha=0.8, beta=0.14)
    assert (
        "link to A2: S = 0.8167 ≥ α = 0.8 and D = 0.1333 ≤ β = 0.14" in fa.explain(result, 0).text
    )
    assert (
        "nearest miss is A2: S = 0.7833 < α = 0.8 and D = 0.15 > β = 0.14"
        in fa.explain(result, 4).text
    )


def test_a_membership_is_explained_by_the_attribute_that_separates():
    table = fa.Table.of("crisp", [[0, 0], [0, 1], [100, 0], [100, 1]], attributes=["far", "near"])
    found = fa.explain(fa.fcm(table, clusters=2, scale="none"), 0)
    assert "far tells them apart most" in found.text
    frame = found.listing.to_frame()
    assert frame["Cluster 1"].tolist() == pytest.approx([0, 0.25], abs=1e-3)
    assert frame["Cluster 2"].tolist() == pytest.approx([10_000, 0.25], abs=0.1)


def test_a_leaf_is_explained_by_its_first_join():
    table = fa.Table.of("crisp", [[0], [1], [4]], "abc")
    result = fa.hierarchical(table, clusters=2, linkage="single", scale="none")
    assert "first joins a, b, at height 3, past the cut" in fa.explain(result, 2).text


def test_a_name_that_repeats_is_refused_with_its_places():
    table = fa.Table.of("crisp", [[1.0], [2.0], [8.0], [9.0]], objects=["a", "b", "c", "a"])
    with pytest.raises(fa.InputError, match="0, 3"):
        fa.explain(fa.fcm(table, clusters=2), "a")
