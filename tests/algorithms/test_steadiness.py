"""What a table's arrangement and units must never change, in any clustering method."""

from dataclasses import replace

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.arrays import renumber_by_first_appearance, texts
from fuzzy_algorithms.core.results import Clustering

CLUSTERINGS = [each for each in fa.METHODS.values() if issubclass(each.result, Clustering)]
WORDS = ("north", "east", "south", "west")


def ratings(random, rows, parts=1):
    """Three loose groups on a scale of five, so that nearly every distance ties with another."""
    centres = random.uniform(1.5, 4.5, (3, 5, 1))[random.integers(3, size=rows)]
    return np.sort(random.normal(centres, 0.9, (rows, 5, parts)).round().clip(1, 5))


def made(shape, random, rows):
    """(kind, values, whether the last column holds words, labels)."""
    kind = shape if shape in ("interval", "ifs", "mpolar") else "crisp"
    values, labels = ratings(random, rows, 1 if kind == "crisp" else 2), None
    if kind in ("ifs", "mpolar"):
        values = values / 10
    if shape == "measured":
        values = (values + random.normal(0, 0.3, values.shape)).round(1)
    if shape == "words":
        values[:, -1] %= len(WORDS)
    if shape in ("labelled", "partly labelled"):
        labels = np.array(["a", "b", "c", "d"])[(values[:, :2].sum(axis=(1, 2)) // 3).astype(int)]
    if shape == "partly labelled":
        labels[values[:, 2, 0] == 3] = ""
    if shape == "blanks":
        values[random.integers(rows, size=rows // 4), random.integers(2, size=rows // 4)] = np.nan
    return kind, values, shape == "words", labels


def table_of(kind, values, has_words, labels, words=WORDS):
    table = fa.Table.of(kind, values, labels=labels)
    return table.with_categories({4: words}) if has_words else table


def rearranged(random, kind, values, has_words, labels):
    """The same table shuffled, in other units and with its words coded otherwise; and its rows."""
    values, rows = values.copy(), random.permutation(len(values))
    if kind in ("crisp", "interval"):
        values[:, 0] = values[:, 0] * 1.8 + 32
        values[:, 1] /= 1000
        values[:, 2] += 273.15
    if has_words:
        values[:, -1] = len(WORDS) - 1 - values[:, -1]
    table = table_of(kind, values, has_words, labels, WORDS[::-1])
    return table.take_rows(rows).take_attributes(random.permutation(5)), rows


def assert_steady(method, shape, rows, seed, **given):
    random = np.random.default_rng([seed, rows])
    parts = made(shape, random, rows)
    other, order = rearranged(random, *parts)
    first, second = method(table_of(*parts), **given).labels[order], method(other, **given).labels
    assert np.array_equal(first < 0, second < 0)
    assert np.array_equal(*map(renumber_by_first_appearance, (first, second)))


SHAPES = ("ratings", "measured", "words", "labelled", "partly labelled", "blanks")
CASES = [
    pytest.param(method, shape, id=f"{method.name}-{shape}")
    for method in CLUSTERINGS
    for shape in (*SHAPES, "interval", "ifs", "mpolar")
    if method.takes(fa.Kind("crisp" if shape in SHAPES else shape))
]


@pytest.mark.parametrize(("method", "shape"), CASES)
def test_order_and_units_change_nothing(method, shape):
    for seed, rows in enumerate([12, 18, 40, 150]):
        assert_steady(method, shape, rows, seed)


@pytest.mark.parametrize("shape", ["ratings", "interval", "ifs"])
@pytest.mark.parametrize(
    "given",
    [
        {"linkage": "single"},
        {"linkage": "complete", "scale": "sd"},
        {"distance": "cityblock"},
        {"measure": "euclidean"},
        {"smallest_cluster": 8},
    ],
    ids=str,
)
def test_nor_in_any_tree(shape, given):
    if shape == "ifs" and "measure" in given:
        given = {"measure": "hong-kim"}
    for seed in range(3):
        assert_steady(fa.hierarchical, shape, 80, seed, clusters=5, **given)


def test_nor_in_a_tree_too_large_for_scipy():
    assert_steady(fa.hierarchical, "ratings", 1600, 0, clusters=6)


@pytest.mark.parametrize("shape", ["interval", "ifs", "mpolar"])
def test_nor_where_alpha_beta_attaches_strays(shape):
    for seed, rows in enumerate([60, 150, 900]):
        assert_steady(fa.alpha_beta, shape, rows, seed, clusters=3)


@pytest.mark.parametrize("method", [fa.hierarchical, fa.alpha_beta])
@pytest.mark.parametrize("seed", range(3))
def test_nor_in_a_matrix(method, seed):
    random = np.random.default_rng(seed)
    points, rows, names = ratings(random, 40)[..., 0], random.permutation(40), np.arange(40)
    distances = np.abs(points[:, None] - points).sum(axis=2)
    table = fa.Table.of("matrix", distances, names, names)
    other = table.take_rows(rows).take_attributes(random.permutation(40))
    first, second = (method(each, clusters=4).labels for each in (table, other))
    assert np.array_equal(renumber_by_first_appearance(first[rows]), second)


@pytest.mark.parametrize("method", [fa.hierarchical, fa.fcm])
def test_a_value_just_on_the_mark_is_wild_in_no_units(method):
    values = np.c_[np.repeat([0, 1, 2], [30, 29, 1]), np.arange(60)]
    for cells in (values, values * 1.8 + 32, values / 10 + 0.1):
        assert not method(fa.Table.of("crisp", cells)).prepared.extreme_rows.any()


MISTYPED = [case for case in CASES if case.values[1] in ("measured", "words", "interval", "ifs")]


@pytest.mark.parametrize(("method", "shape"), MISTYPED)
@pytest.mark.parametrize("rows", [14, 22, 90])
def test_a_mistyped_row_takes_no_cluster(method, shape, rows):
    for seed, factor in enumerate([1.8, 10, 1000]):
        random = np.random.default_rng([seed, rows])
        values = 20 + 6 * (np.arange(rows) % 3)[:, None, None] + random.normal(size=(rows, 5, 1))
        if shape == "ifs":
            values = np.dstack([values / 150, 0.9 - values / 150])
            values[0] = values[0, :, ::-1]
        else:
            values = np.dstack([values, values + 1]) if shape == "interval" else values
            values[0, :3] *= factor
        if shape == "words":
            values[:, -1, 0] = random.integers(2, size=rows)
        kind = shape if shape in ("interval", "ifs") else "crisp"
        result = method(table_of(kind, values, shape == "words", None))
        assert result.labels[0] < 0 or result.sizes[result.labels[0]] > 1


@pytest.mark.parametrize(("method", "shape"), MISTYPED)
def test_a_guessed_label_changes_nothing(method, shape):
    for seed, (rows, classes) in enumerate([(9, 4), (16, 2), (19, 5), (60, 7)]):
        random = np.random.default_rng(seed)
        table = table_of(*made(shape, random, rows))
        words = texts(random.integers(classes, size=rows))
        guessed = replace(table.with_labels(words), label_is_given=False)
        assert method(guessed).labels.tolist() == method(table).labels.tolist()


def test_a_guessed_label_still_has_its_reducts_and_can_be_made_the_decision():
    given = table_of(*made("labelled", np.random.default_rng(0), 90))
    guessed = replace(given, label_is_given=False)
    assert fa.rough(guessed).reducts == (("x1", "x2"),)
    assert fa.rough(guessed, label_use="clusters").digest == fa.rough(given).digest
    assert fa.rough(fw.example("seedlings")).parameters.label_use == "clusters"
    names = replace(
        table_of(*made("ratings", np.random.default_rng(0), 300)).with_labels(texts(range(300))),
        label_is_given=False,
    )
    assert 1 < fa.rough(names).cluster_count <= 20
