from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.methods.hierarchical import distances, linking
from fuzzy_algorithms.methods.hierarchical.agglomeration import HierarchicalParameters, hierarchical


def random_table(kind, objects=30):
    parts = {"crisp": 1, "mpolar": 3}.get(kind, 2)
    values = np.sort(np.random.default_rng(1).random((objects, 3, parts))) / 2
    return Table.of(kind, values * [[1], [50], [900]] if kind in ("crisp", "interval") else values)


def explicit_distances(table, distance, scale):
    values = table.values
    if table.kind in ("crisp", "interval") and scale == "range":
        values = values / np.ptp(values, axis=(0, 2), keepdims=True)
    if table.kind in ("crisp", "interval") and scale == "sd":
        values = values / np.sqrt(values.var(axis=0).mean(axis=1, keepdims=True))
    gaps = np.abs(values[:, None] - values)
    return {
        "euclidean": np.sqrt((gaps**2).sum(axis=(2, 3))),
        "cityblock": gaps.sum(axis=(2, 3)),
        "hausdorff": gaps.max(axis=3).sum(axis=2),
    }[distance]


def together(labels):
    return (labels[:, None] == labels).tolist()


@pytest.mark.parametrize("scale", ["range", "sd", "none"])
@pytest.mark.parametrize("kind", ["crisp", "interval", "ifs", "mpolar"])
def test_equals_scipy_on_explicit_distances(kind, scale):
    table = random_table(kind)
    for distance in ["euclidean", "cityblock"] + ["hausdorff"] * (kind == "interval"):
        matrix = squareform(explicit_distances(table, distance, scale))
        for linkage in ["single", "complete", "average"] + ["ward"] * (distance == "euclidean"):
            expected = hierarchy.linkage(matrix, linkage)
            result = hierarchical(
                table, clusters=4, linkage=linkage, distance=distance, scale=scale
            )
            assert result.linkage() == pytest.approx(expected)
            assert result.tree.linkage() == pytest.approx(expected)
            assert together(result.labels) == together(hierarchy.fcluster(expected, 4, "maxclust"))


def test_dragging_the_cut_keeps_the_tree():
    runner, table = Runner(), random_table("interval")
    parameters = HierarchicalParameters(clusters=3)
    first = runner.run(hierarchical, table, parameters)
    for level in (-1, first.level, *first.merges[::7, 2], 99):
        moved = runner.run(hierarchical, table, replace(parameters, **first.parameters_at(level)))
        assert moved.cut().tree is first.cut().tree and moved.cut().level == max(level, 0)
        expected = hierarchy.fcluster(first.merges, max(level, 0), "distance")
        assert together(moved.labels) == together(expected)
    assert hierarchical(table, clusters=5, height=99).cluster_count == 5


def test_automatic_cut_and_first_joins():
    table = Table.of("crisp", np.c_[[0, 1, 3, 20, 21, 40, 42]], "abcdefg")
    result = hierarchical(table, linkage="single", scale="none")
    assert result.labels.tolist() == [0, 0, 0, 1, 1, 2, 2]
    joins = [result.first_join(row) for row in (0, 1, 2)]
    assert [(rows.tolist(), height) for rows, height in joins] == [([1], 1), ([0], 1), ([0, 1], 2)]
    assert result.frame("Joins").iloc[0].tolist() == ["a", "b", 1, 2]
    assert hierarchical(Table.of("crisp", table.values, labels="xxxyyyy")).cluster_count == 2


@pytest.mark.parametrize("numeric", [[], [[0, 0, 0]]])
def test_categories_are_equally_far_apart(numeric):
    table = Table.of("crisp", np.transpose([[0, 1, 2], *numeric]))
    result = hierarchical(table.with_categories({0: ("a", "b", "c")}), scale="none", clusters=2)
    assert result.merges[:, 2] == pytest.approx([1, 1]) and result.cluster_count == 2
    assert "tie at the cut" in result.notes[-2] and "as categories" in result.notes[-1]


def test_numbers_and_categories_add_up():
    table = Table.of("crisp", [[0, 0, 1], [3, 2, 1]]).with_categories({1: "abc", 2: "ab"})
    assert hierarchical(table, scale="none").merges[0, 2] == pytest.approx(10**0.5)
    assert hierarchical(table, scale="none", distance="cityblock").merges[0, 2] == 4


@pytest.mark.parametrize(
    ("column", "labels"),
    [([5], [0]), ([5, 5, 5], [0, 0, 0]), ([1, 2], [0, 1]), ([1, 2, 9], [0, 0, 1])],
)
@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_extremes(column, labels, unit):
    result = hierarchical(Table.of("crisp", np.c_[column] * unit), scale="none")
    assert result.labels.tolist() == labels and np.isfinite(result.level)
    assert len(result.frame("Joins")) == len(column) - 1


@pytest.mark.parametrize(
    ("values", "parameters", "message"),
    [
        ([[0, 0], [1, 1], [1, 1]], {"clusters": 3}, "only 2 distinct objects"),
        ([[0], [1]], {"linkage": "ward", "distance": "cityblock"}, "needs the Euclidean"),
        ([[0], [1]], {"distance": "hausdorff"}, "needs intervals"),
        (np.zeros((10_001, 1)), {"linkage": "average"}, "up to 10,000 objects"),
        (np.zeros((100_001, 1)), {}, "up to 100,000 objects"),
    ],
)
def test_refusals(values, parameters, message):
    with pytest.raises(InputError, match=message):
        hierarchical(Table.of("crisp", values), **parameters)


@pytest.fixture
def in_loops(monkeypatch):
    """A few steps to a call, so that places are dropped in the middle of a chain."""
    monkeypatch.setattr(linking, "OBJECTS_FOR_SCIPY", 0)
    monkeypatch.setattr(linking, "_CELLS_PER_CALL", 100_000)


@pytest.mark.parametrize("linkage", ["ward", "average", "complete", "single"])
@pytest.mark.parametrize("levels", [1, 3, 12, 10**9])
def test_the_loops_equal_scipy_even_where_joins_tie(in_loops, linkage, levels):
    cells = np.random.default_rng(levels).integers(levels, size=(600, 7)) * 1.0
    numbers, words = cells[:, :5], cells[:, 5:] % 2
    plain, mixed = Table.of("crisp", numbers), Table.of("crisp", np.c_[numbers, words])
    mixed = mixed.with_categories({5: "ab", 6: "ab"})
    cases = [
        (plain, "euclidean", pdist(numbers)),
        (mixed, "euclidean", pdist(mixed.values[..., 0])),
    ]
    if linkage != "ward":
        cases.append((mixed, "cityblock", pdist(mixed.values[..., 0], "cityblock")))
    for table, distance, gaps in cases:
        given = {"linkage": linkage, "distance": distance, "scale": "none", "ties": "table"}
        result = hierarchical(table, clusters=1, **given)
        np.testing.assert_allclose(result.merges, hierarchy.linkage(gaps, linkage), rtol=1e-12)


def test_ward_past_the_limit_for_rows_joins_equal_objects_at_zero(in_loops, monkeypatch):
    monkeypatch.setattr(linking, "MAX_WITH_ROWS", 10)
    values = np.random.default_rng(0).random((100, 3)).repeat(3, axis=0)
    table, expected = Table.of("crisp", values), hierarchy.linkage(values, "ward")
    result = hierarchical(table, clusters=5, scale="none")
    np.testing.assert_allclose(result.merges[:, 2], expected[:, 2], rtol=1e-12)
    assert together(result.labels) == together(hierarchy.fcluster(expected, 5, "maxclust"))


def test_ward_on_categories_has_the_lower_limit():
    with pytest.raises(InputError, match="up to 10,000 objects"):
        hierarchical(Table.of("crisp", np.zeros((10_001, 1))).with_categories({0: "ab"}))


def test_cancel_stops_the_loops_part_way(in_loops):
    class Stop(Monitor):
        def report(self, fraction, stage=""):
            if stage == "Building the tree" and 0.3 < fraction < 0.7:
                raise Cancelled

    with pytest.raises(Cancelled):
        Runner().run(hierarchical, random_table("interval", 600), HierarchicalParameters(), Stop())


@pytest.mark.parametrize("objects", [40, 1600])
def test_a_measure_in_place_of_the_distance(objects):
    values = np.random.default_rng(0).dirichlet([1, 1, 1], (objects, 2))[..., :2]
    weighed = (values * np.array([[0.75], [0.25]]) / 2).reshape(objects, -1)
    expected = hierarchy.linkage(pdist(weighed, "cityblock"), "average")
    result = fa.hierarchical(
        fa.Table.of("ifs", values), measure="hong-kim", weights=(3, 1), clusters=3
    )
    np.testing.assert_allclose(result.merges, expected, atol=1e-12)


def test_measures_of_other_kinds_and_their_refusals():
    towns = fa.Table.of("interval", [[[1, 3]], [[2, 5]], [[10, 15]]], objects="ABC")
    hausdorff = "sum(max(|lower1 - lower2|, |upper1 - upper2|))"
    assert fa.hierarchical(towns, measure=hausdorff).merges[:, 2].tolist() == [2, 11]
    function = fa.hierarchical(towns, measure=lambda a, b: 1 - np.abs(a - b).max() / 20)
    assert function.merges[:, 2] == pytest.approx([0.1, 0.55])
    for given, message in (
        ({"measure": hausdorff, "linkage": "ward"}, "takes no measure"),
        ({"measure": f"-{hausdorff}"}, "distance of A and B is below 0"),
        ({"measure": "ye"}, "compares IFS values"),
        ({"weights": (1,)}, "need a measure"),
    ):
        with pytest.raises(fa.InputError, match=message):
            fa.hierarchical(towns, **given)


def test_an_automatic_cut_attaches_a_stray_and_a_set_one_does_not():
    column = np.r_[np.linspace(0, 1, 6), np.linspace(10, 11, 6), 21]
    table = Table.of("crisp", np.c_[column])
    result = hierarchical(table, linkage="single")
    assert result.labels.tolist() == [0] * 6 + [1] * 7 and result.cut_labels[-1] == 2
    assert np.flatnonzero(result.attached).tolist() == [12]
    assert "past the cut" in fa.explain(result, 12).text
    again = hierarchical(table, **result.parameters.as_dict())
    assert again.labels.tolist() == result.labels.tolist()
    assert result.parameters.dependent_changes({"clusters": 3})["smallest_cluster"] == 2
    assert hierarchical(table, linkage="single", clusters=3).sizes.tolist() == [6, 6, 1]


@pytest.mark.parametrize("distance", ["euclidean", "cityblock"])
@pytest.mark.parametrize(("words", "by_tree"), [(1000, False), (4, False), (4, True)])
def test_new_rows_go_with_the_nearest_among_any_number_of_words(
    monkeypatch, distance, words, by_tree
):
    monkeypatch.setattr(distances, "_FEWEST_PAIRS_FOR_TREE", 0 if by_tree else 10**9)
    random = np.random.default_rng(0)
    cells = np.c_[random.random((330, 2)), random.integers(words, size=330)]
    table = Table.of("crisp", cells).with_categories({2: tuple(map(str, range(words)))})
    known, new = table.take_rows(np.arange(300)), table.take_rows(np.arange(300, 330))
    result = hierarchical(known, clusters=40, distance=distance, scale="none")
    gaps = np.abs(cells[300:, None] - cells[:300]).clip(max=1)
    nearest = (gaps ** (2 if distance == "euclidean" else 1)).sum(axis=2).argmin(axis=1)
    assert result.predict(new).labels.tolist() == result.labels[nearest].tolist()
