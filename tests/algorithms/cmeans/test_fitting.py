"""Defaults, starts, awkward tables and limits."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.methods.cmeans.variants import fcm, ifcm, ipfcm, mpfcm, ripfcm
from fuzzy_algorithms.synthetic import INTERVAL_CASES, Recipe, generate

KINDS = {fcm: "ifs", mpfcm: "mpolar", ifcm: "interval", ipfcm: "interval", ripfcm: "interval"}
every_method = pytest.mark.parametrize("method", KINDS, ids=lambda method: method.name)
interval_methods = pytest.mark.parametrize("method", [ifcm, ipfcm, ripfcm], ids=lambda m: m.name)


def column(*values, **named):
    return Table.of("crisp", np.array(values)[:, None], **named)


def assert_sound(result):
    assert np.isfinite(result.trail).all()
    assert np.isfinite([*result.scores.values(), *result.objectives]).all()
    assert result.memberships.min() >= 0
    np.testing.assert_allclose(result.memberships.sum(axis=1), 1)


def blobs():
    random = np.random.default_rng(0)
    classes = np.repeat(np.arange(12), 40)
    return random.normal(0, 3, (12, 30))[classes] + random.normal(size=(480, 30)), classes


def test_more_clusters_than_distinct_objects():
    with pytest.raises(InputError, match="only 2 distinct objects"):
        fcm(Table.of("crisp", [[0, 0], [1, 1]]), clusters=3)


@pytest.mark.parametrize("table", [column(4), column(4, 4, 4)])
def test_one_distinct_object(table):
    with pytest.raises(InputError, match="only 1 distinct object"):
        fcm(table)


def test_the_default_count():
    values = (1, 2, 11, 12, 21, 22)
    assert fcm(column(*values)).cluster_count == 3
    assert fcm(column(*values, labels="ababab")).parameters.clusters == 3
    assert fcm(column(*values, labels="abcdef")).cluster_count == 3
    assert fcm(column(*values, labels="aaaaaa")).cluster_count == 3
    assert fcm(column(1, 1, 2, 2)).cluster_count == 2
    assert fcm(column(*values), start_rows="1,6").cluster_count == 2


@pytest.mark.parametrize("init", ["kmeans++", "density", "robust"])
def test_rare_objects_that_a_sample_misses_still_count(init):
    values = np.zeros(60_000)
    values[[7, 59_000]] = 5, 9
    assert fcm(column(*values), clusters=3, init=init).centers.ravel() == pytest.approx([0, 5, 9])


@pytest.mark.parametrize("start", [{"start_rows": "1,2"}, {"start_centers": (1, 1)}])
def test_equal_starts_part(start):
    result = fcm(column(1, 1, 5, 6), clusters=2, **start)
    assert_sound(result)
    assert result.centers.ravel() == pytest.approx([1, 5.5], abs=0.02)
    assert "were equal" in result.notes[0]


def test_a_start_of_the_wrong_length_is_adapted_and_said():
    table = column(1, 2, 5, 6, 20)
    more, fewer = (fcm(table, clusters=count, start_rows="3,1,2") for count in (4, 2))
    assert (list(more.start_rows), list(fewer.start_rows)) == ([2, 0, 1, 4], [2, 0])
    assert "3 centres for 4 clusters" in more.notes[0]
    assert "3 centres for 2 clusters" in fewer.notes[0]


def test_unusable_starts():
    table = Table.of("crisp", [[1, 2], [3, 4], [5, 7]], objects="aab")
    for start, message in (
        ({"start_rows": "b,q"}, "“q”: no object"),
        ({"start_rows": "b,a"}, "“a”: 2 objects"),
        ({"start_centers": (1, 2, 3)}, "needs 2 numbers"),
    ):
        with pytest.raises(InputError, match=message):
            fcm(table, **start)


def test_blobs_in_thirty_dimensions_are_found_by_default():
    values, classes = blobs()
    result = fcm(Table.of("crisp", values, labels=classes), logs="none")
    assert result.scores["adjusted_rand"] == 1
    centred = (values - values.mean(axis=0)) / np.ptp(values, axis=0)
    directions = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    largest = np.linalg.norm(directions, 2) ** 2 / len(values)
    expected = 1 + 0.75 * (1 / (1 - 2 * largest) - 1)
    assert result.parameters.fuzzifier == pytest.approx(expected, abs=1e-4)


@interval_methods
def test_interval_blobs_in_thirty_dimensions(method):
    values, classes = blobs()
    table = Table.of("interval", np.stack([values, values + 1], axis=2), labels=classes)
    assert method(table).scores["adjusted_rand"] == 1


def test_coinciding_centres_are_explained():
    result = fcm(Table.of("crisp", blobs()[0]), clusters=12, fuzzifier=4)
    assert any("coincide: the fuzziness is too high" in note for note in result.notes)


def test_a_blank_cell_is_named():
    with pytest.raises(InputError, match="object 2, attribute x1"):
        fcm(column(1, np.nan, 3, 4), blanks="bad")


@pytest.mark.parametrize("scale", ["range", "sd", "none"])
def test_a_constant_column_changes_nothing(scale):
    result = fcm(Table.of("crisp", [[1, 7], [2, 7], [8, 7], [9, 7]]), clusters=2, scale=scale)
    assert result.centers[:, 0] == pytest.approx(fcm(column(1, 2, 8, 9), clusters=2).centers[:, 0])
    assert (result.centers[:, 1] == 7).all()
    assert "tell nothing: x2" in result.notes[0]


def test_categories_are_never_numbers():
    table = Table.of("crisp", [[0, 1], [2, 2], [0, 8], [2, 9]], attributes=["colour", "size"])
    table = table.with_categories({0: ("red", "green", "blue")})
    result = fcm(table, clusters=2)
    assert (result.table.attributes, list(result.prepared.columns)) == (("size",), [1])
    assert list(result.labels) == [0, 0, 1, 1]
    assert "colour" in result.notes[0]
    words = replace(table, left_out_attributes=frozenset({1}))
    assert list(fcm(words).labels) == [0, 1, 0, 1]
    with pytest.raises(InputError, match="Without its words"):
        fcm(words, words=False)


def test_scales():
    table = Table.of("interval", [[[0, 2]], [[2, 4]], [[4, 10]]])
    assert ifcm(table).attribute_scales == pytest.approx([0.1])
    deviation = np.sqrt((np.var([0, 2, 4]) + np.var([2, 4, 10])) / 2)
    assert ifcm(table, scale="sd").attribute_scales == pytest.approx([1 / deviation])
    degrees = fcm(generate(Recipe(kind="ifs", size=20)), scale="range")
    assert (degrees.attribute_scales == 1).all()
    assert "No scaling" in degrees.notes[0]


@interval_methods
@pytest.mark.parametrize("scale", ["range", "sd", "none"])
@pytest.mark.parametrize(("factor", "shift"), [(1e-12, 0), (1e12, 0), (1e90, 0), (1, 1e10)])
def test_units_do_not_matter(method, scale, factor, shift):
    table = generate(Recipe(size=30))
    usual = method(table, scale=scale)
    moved = method(replace(table, values=table.values * factor + shift), scale=scale)
    assert (moved.centers - shift) / factor == pytest.approx(usual.centers, abs=1e-4)
    assert (moved.labels == usual.labels).all()


@every_method
def test_the_ends_of_every_range(method):
    table = generate(Recipe(kind=KINDS[method], size=68, noise=0.05))
    for name, spec in method.parameter_type.specs().items():
        numeric = spec.shape in (Shape.NUMBER, Shape.INTEGER)
        for value in spec.bounds if numeric else spec.choices:
            assert_sound(method(table, **{"restarts": 2, name: value}))


@every_method
@pytest.mark.parametrize("fuzzifier", [1.01, 10])
@pytest.mark.parametrize("repeats", [1, 70])
def test_as_many_clusters_as_distinct_objects(method, fuzzifier, repeats):
    cells = np.array([[[0.1, 0.2]], [[0.3, 0.3]], [[0, 0.7]]])
    result = method(
        Table.of(KINDS[method], np.tile(cells, (repeats, 1, 1))), fuzzifier=fuzzifier, clusters=3
    )
    assert_sound(result)
    assert result.centers == pytest.approx(cells)
    assert result.converged
    assert not result.outliers.any()


@interval_methods
def test_a_centre_dragged_out_of_reach(method):
    table = generate(Recipe(size=30))
    start = table.true_centers.copy()
    start[0] = 1e100
    assert_sound(method(table, fuzzifier=1.01, start_centers=start.ravel()))


@pytest.mark.parametrize("size", [20, 100, 2000])
@pytest.mark.parametrize("method", [ipfcm, ripfcm])
def test_a_robust_start_does_not_take_a_diffuse_cluster_for_outliers(method, size):
    true = np.array([[0, 0], [20, 0], [0, 20]])
    spreads = np.random.default_rng(0).normal(size=(3, size, 2)) * np.c_[[0.3, 0.3, 2]][..., None]
    middles = (true[:, None] + spreads).reshape(-1, 2, 1)
    result = method(Table.of("interval", middles + np.array([-0.5, 0.5])))
    assert result.centers.mean(axis=2) == pytest.approx(true, abs=1)


def test_a_robust_start_spends_no_cluster_on_outliers():
    table = generate(INTERVAL_CASES["2a"])
    assert ifcm(table, init="kmeans++").scores["center_rmse"] > 2
    assert ifcm(table).scores["center_rmse"] < 0.5
    assert ifcm(table, init="robust").scores["center_rmse"] < 0.5


@pytest.mark.parametrize("method", [ipfcm, ripfcm])
def test_the_planted_outliers_are_marked(method):
    table = generate(INTERVAL_CASES["1a"])
    assert (method(table).outliers == (table.labels == "")).all()


@every_method
def test_resolved_parameters_repeat_the_result(method):
    table = generate(Recipe(kind=KINDS[method], gap=4))
    result = method(table, seed=5)
    assert np.array_equal(method(table, **result.parameters.as_dict()).trail, result.trail)
    assert (np.diff(np.unique(result.labels, return_index=True)[1]) > 0).all()


def test_running_out_of_iterations_is_said():
    result = ifcm(generate(Recipe(gap=3)), max_iterations=2)
    assert (result.iterations, result.converged) == (2, False)
    assert "not converged after 2 iterations" in result.notes[0]


def test_size_limits():
    with pytest.raises(InputError, match=r"Objects × clusters.*40,000,000"):
        fcm(Table.of("crisp", np.arange(250_000)[:, None]), clusters=200)
    with pytest.raises(InputError, match="numbers per object"):
        fcm(Table.of("crisp", np.eye(30, 4000)), clusters=30)


class Listener(Monitor):
    wants_preview = True

    def __init__(self, cancel_at=2):
        self.fractions, self.previews, self.cancel_at = [], [], cancel_at

    def report(self, fraction, stage=""):
        self.fractions.append(fraction)
        if fraction >= self.cancel_at:
            raise Cancelled

    def preview(self, result):
        self.previews.append(result)


def test_a_large_table_is_previewed_sampled_and_cancellable():
    table, listener = generate(Recipe(size=20_000)), Listener()
    result = Runner().run(ripfcm, table, ripfcm.parameter_type(), listener)
    (preview,) = listener.previews
    assert (preview.provisional, result.provisional) == (True, False)
    assert (preview.labels == result.labels).mean() > 0.999
    assert np.array_equal(result.trail, ripfcm(table).trail)
    assert sum("sample" in note for note in result.notes) == 2
    assert 0 <= min(listener.fractions) <= max(listener.fractions) <= 1
    with pytest.raises(Cancelled):
        Runner().run(ripfcm, table, ripfcm.parameter_type(), Listener(cancel_at=0.5))
