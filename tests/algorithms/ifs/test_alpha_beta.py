"""α–β clustering against a brute force over the full matrix."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, is_valid_linkage, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.measures.measure_catalogue import ALPHA_BETA_RIVALS, MEASURES
from fuzzy_algorithms.measures.measure_texts import measure_of
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import (
    MAX_DISTINCT,
    MAX_WITH_OWN_MEASURE,
    AlphaBetaParameters,
    alpha_beta,
)
from fuzzy_algorithms.methods.alpha_beta.regions import RegionMap

every_measure = pytest.mark.parametrize("measure", ALPHA_BETA_RIVALS)
# Interpreted; compiled, with an exact plane; large enough to be thinned on the way.
SHAPES = [(12, 3, 5), (60, 3, 10), (600, 4, None)]
every_shape = pytest.mark.parametrize("shape", SHAPES, ids=str)


def random_table(objects, attributes, steps=None, seed=0):
    """With repeated rows, and with ties if the degrees are multiples of 1 / steps."""
    random = np.random.default_rng(seed)
    values = random.dirichlet([1, 1, 1], (objects, attributes))[:, :, :2]
    values[random.integers(objects, size=objects // 6)] = values[: objects // 6]
    return Table.of("ifs", np.floor(values * steps) / steps if steps else values)


def formula(measure, values, weights=None):
    mu, nu = values[..., 0], values[..., 1]
    signed = [part[:, None] - part for part in (mu, nu, 1 - mu - nu)]
    m, n, p = np.abs(signed)

    def mean(terms):
        return np.average(terms, axis=2, weights=weights)

    def overlap(x):
        low, high = mean(np.minimum(x[:, None], x)), mean(np.maximum(x[:, None], x))
        return np.divide(low, high, out=np.ones_like(low), where=high > 0)

    match measure:
        case "similarity-divergence":
            return 1 - mean(m + n + p) / 2, mean(m + n) / 2
        case "zhang":
            e = np.sqrt((m**2 + n**2 + p**2) / 3)
            return 1 - e.max(axis=2), e.min(axis=2)
        case "wang-xu":
            return np.maximum(1 - mean(n) - mean(p), 0), mean(n)
        case "viattchenin":
            return 1 - mean(np.maximum(n, p)), mean(n)
        case "feng":
            return np.maximum(1 - mean(np.hypot(m, n)), 0), 0 * mean(n)
        case "wang-implication":
            opposed = np.minimum(m, n) * (signed[0] * signed[1] < 0)
            return (1 - np.maximum(m, n)).min(axis=2), opposed.max(axis=2)
        case "li":
            both = np.array([overlap(mu), overlap(1 - nu)])
            return both.min(axis=0), 1 - both.max(axis=0)
        case "kacprzyk":
            return 1 - mean(np.hypot(n, p)) / 2, mean(n) / 2


def matrices(measure, table, decimals=4, weights=None):
    return np.round(np.array(formula(measure, table.values, weights)) + 1e-12, decimals)


def brute_cut(degrees, alpha, beta):
    linked = (degrees[0] >= alpha) & (degrees[1] <= beta)
    return connected_components(linked, directed=False)[1].tolist()


@every_measure
@pytest.mark.parametrize("weights", [None, (3, 1, 0.5)])
def test_degrees_follow_the_formulas(measure, weights):
    for objects in (8, 70):
        values = random_table(objects, 3, 7).values.copy()
        values[:2], values[2] = (0, 1), (1, 0)
        found = MEASURES[measure].degrees(values[:-1], values, weights)
        np.testing.assert_allclose(
            found, np.array(formula(measure, values, weights))[:, :-1], atol=1e-12
        )


@every_measure
@every_shape
def test_cuts_and_both_trees_equal_the_brute_force(measure, shape):
    table, runner = random_table(*shape), Runner()
    degrees = matrices(measure, table)
    # Thresholds that are themselves degrees, from close pairs to distant ones.
    others = ~np.eye(len(table), dtype=bool)
    alphas = np.quantile(degrees[0][others], [0.99, 0.9, 0.2], method="lower")
    betas = np.quantile(degrees[1][others], [0.7, 0.01, 0.1], method="lower")
    for alpha, beta in zip(alphas, betas, strict=True):
        result = runner.run(
            alpha_beta, table, AlphaBetaParameters(measure=measure, alpha=alpha, beta=beta)
        )
        assert result.labels.tolist() == brute_cut(degrees, alpha, beta)
        for axis, distances in (
            ("alpha", np.where(degrees[1] <= beta, 1 - degrees[0], 2)),
            ("beta", np.where(degrees[0] >= alpha, degrees[1], 2)),
        ):
            expected = cophenet(linkage(squareform(distances, checks=False), "single"))
            found, joined = result.linkage(axis), expected < 2
            assert is_valid_linkage(found)
            np.testing.assert_allclose(cophenet(found)[joined], expected[joined], atol=1e-12)
            assert (cophenet(found)[~joined] > expected[joined].max()).all()
    assert np.array_equal(result.degrees(), degrees)


@every_measure
@every_shape
def test_map_cells_equal_direct_cuts(measure, shape):
    table = random_table(*shape, seed=1)
    plane, degrees = alpha_beta(table, measure=measure).plane, matrices(measure, table)
    cells = np.random.default_rng(0).permutation(list(np.ndindex(plane.counts.shape)))
    regions = {}
    for i, j in cells[: 12 if len(table) > 100 else 60]:
        alpha, beta = plane.alpha_edges[i + 1], plane.beta_edges[j]
        labels = brute_cut(degrees, alpha, beta)
        assert plane.counts[i, j] == max(labels) + 1
        assert plane.labels_at(alpha, beta).tolist() == labels
        assert regions.setdefault(tuple(labels), plane.regions[i, j]) == plane.regions[i, j]
        found, region = plane.partitions, plane.region_at(alpha, beta)
        assert brute_cut(degrees, found.alpha[region], found.beta[region]) == labels
    assert len(set(regions.values())) == len(regions)
    assert plane.partitions.share.sum() == pytest.approx(1)


@every_measure
def test_every_partition_is_listed_with_its_true_borders(measure):
    table = random_table(14, 3, seed=2)
    degrees = matrices(measure, table, decimals=1)
    plane, points = alpha_beta(table, measure=measure, decimals=1).plane, {}
    for alpha, beta in np.ndindex(11, 11):
        labels = brute_cut(degrees, alpha / 10, beta / 10)
        points.setdefault(tuple(labels), set()).add((alpha / 10, beta / 10))
    found, everywhere = plane.partitions, set().union(*points.values())
    assert len(found.share) == len(points) == len(plane.listing)
    for region, point in enumerate(zip(found.alpha, found.beta, strict=True)):
        inside = points[tuple(brute_cut(degrees, *point))]
        assert inside == {
            (alpha, beta)
            for alpha, beta in everywhere
            for a, b, c, d in plane.boxes(region)
            if a < alpha <= b and c <= beta < d
        }
        alphas, betas = map(set, zip(*inside, strict=True))
        assert found.alpha_range[region].tolist() == [min(alphas), max(alphas)]
        assert found.beta_range[region].tolist() == [min(betas), max(betas)]
        assert found.rectangular[region] == (len(inside) == len(alphas) * len(betas))


@pytest.mark.parametrize("decimals", [2, 8])
def test_other_decimals_and_weights(decimals):
    table, weights = random_table(300, 3), (2, 0, 1)
    degrees = matrices("li", table, decimals, weights)
    plane = alpha_beta(table, measure="li", decimals=decimals, weights=weights).plane
    for point in [(0.9, 0.02), (0.8, 0.01), (0.5, 0.001), (0.85, 0.5)]:
        assert plane.labels_at(*point).tolist() == brute_cut(degrees, *point)


@every_measure
def test_the_joining_link_is_the_best_one(measure):
    table = random_table(60, 3, 10)
    result, (s, d) = alpha_beta(table, measure=measure), matrices(measure, table)
    misses = np.maximum(result.alpha - s, 0) + np.maximum(d - result.beta, 0) + 9 * np.eye(60)
    for row in range(60):
        link = result.joining_link(row)
        assert (link.similarity, link.divergence) == (s[row, link.other], d[row, link.other])
        assert link.holds == ((result.cut_labels == result.cut_labels[row]).sum() > 1)
        assert misses[row, link.other] == pytest.approx(misses[row].min())
        assert not link.holds or link.similarity == s[row][misses[row] == 0].max()


def test_a_drag_keeps_its_tree_and_the_other_threshold():
    table, runner = random_table(80, 3), Runner()
    for axis, other in (("alpha", "beta"), ("beta", "alpha")):
        first = runner.run(alpha_beta, table, AlphaBetaParameters())
        tree, moved = first.cut(axis).tree, first.parameters_at(0.51234, axis)
        second = runner.run(alpha_beta, table, AlphaBetaParameters(**moved))
        assert second.plane is first.plane
        assert second.cut(axis).tree is tree
        assert (second.cut(axis).level, second.cut(other).level) == (0.5123, first.cut(other).level)


def test_the_automatic_choice_finds_blobs_in_noise():
    random = np.random.default_rng(3)
    blobs = random.integers(4, size=3000)
    values = np.abs(
        random.dirichlet([2, 2, 2], (4, 6))[blobs] + random.normal(0, 0.04, (3000, 6, 3))
    )
    values[:150] = random.dirichlet([1, 1, 1], (150, 6))
    values = (values / values.sum(axis=2, keepdims=True))[:, :, :2]
    result = alpha_beta(Table.of("ifs", values, labels=[""] * 150 + list(blobs[150:])))
    assert not result.plane.exact
    assert result.scores["adjusted_rand"] > 0.98


def test_regions_of_equal_area_rank_alike_in_any_order_of_rows():
    values = np.array([[[mu, 0]] for mu in (0, 0.01, 0.03, 0.06, 0.1, 0.15)])
    answers = set()
    for seed in range(8):
        rows = np.random.default_rng(seed).permutation(len(values))
        result = alpha_beta(Table.of("ifs", values[rows]), measure="feng")
        answers.add((result.alpha, result.beta, result.cluster_count))
    # The gaps grow by 0.01, so 4, 3 and 2 clusters hold equally long. The strictest wins.
    assert [(alpha, count) for alpha, _, count in answers] == [(0.975, 4)]


def test_given_thresholds_need_no_map_until_it_is_asked_for(monkeypatch):
    made = []
    monkeypatch.setattr(
        "fuzzy_algorithms.methods.alpha_beta.plane.RegionMap",
        lambda *given: made.append(1) or RegionMap(*given),
    )
    result = alpha_beta(random_table(60, 3), alpha=0.8, beta=0.1)
    # The window calls these on its own thread.
    result.spec_overrides(), result.listings(), result.parameters_for_step(1), result.cut()
    result.plane.labels_at(0.7, 0.1), result.joining_link(0)
    assert not made
    assert result.plane.counts.shape == result.plane.regions.shape
    assert len(made) == 1


def test_a_wanted_count_that_the_grid_steps_over():
    table, runner = random_table(700, 4), Runner()
    for wanted in (2, 37, 250):
        parameters = AlphaBetaParameters(clusters=wanted, decimals=8)
        assert runner.run(alpha_beta, table, parameters).cluster_count == wanted


@pytest.mark.parametrize("objects", [12, 150])
@pytest.mark.parametrize("measure", [*list(MEASURES)[:-8], "S = mean(mu1 * mu2)"])
def test_any_measure_serves(measure, objects):
    table = random_table(objects, 3)
    gaps = measure_of(measure).distances(table.values, table.values).clip(0, 1)
    similarity = np.round(1 - gaps + 1e-12, 4)
    alpha = np.quantile(similarity, 1 - 2.5 / objects, method="lower")
    result = alpha_beta(table, measure=measure, alpha=alpha)
    assert result.labels.tolist() == brute_cut([similarity, 0 * gaps], alpha, 0)


def test_a_measure_of_your_own():
    table = random_table(50, 2, 10)
    far = np.abs(table.values[:, None] - table.values)
    degrees = np.round(np.array([1 - far.max(axis=(2, 3)), far.min(axis=(2, 3))]), 4)
    distance = alpha_beta(table, measure=lambda a, b: np.abs(a - b).max(), alpha=0.9)
    assert distance.labels.tolist() == brute_cut(degrees, 0.9, 1)
    similarity = alpha_beta(table, measure=lambda a, b: 1 - np.abs(a - b).max(), alpha=0.9)
    assert similarity.labels.tolist() == distance.labels.tolist()
    pair = alpha_beta(table, measure=lambda a, b: (1 - np.abs(a - b).max(), np.abs(a - b).min()))
    for point in [(0.9, 0), (0.8, 0), (0.8, 0.1)]:
        assert pair.plane.labels_at(*point).tolist() == brute_cut(degrees, *point)


@every_measure
@pytest.mark.parametrize(
    ("values", "counts"),
    [
        ([[(0.2, 0.3)]], (1, 1)),
        ([[(0, 1)]] * 100, (1, 1)),
        ([[(0, 1)], [(1, 0)], [(0, 0)]], (3, 1)),
        ([[(0.5, 1e-12)], [(0.5, 0)]], (1, 1)),
    ],
)
def test_degenerate_tables_and_extreme_thresholds(measure, values, counts):
    table = Table.of("ifs", values)
    for (alpha, beta), count in zip([(1, 0), (0, 1)], counts, strict=True):
        assert alpha_beta(table, measure=measure, alpha=alpha, beta=beta).cluster_count == count
    assert alpha_beta(table, measure=measure, clusters=1).cluster_count == 1
    result = alpha_beta(table, measure=measure)
    assert (result.joining_link(0) is None) == (len(table) == 1)
    assert len(result.linkage("beta")) == len(table) - 1
    assert all(len(make()) for make in (result.listings() | result.working()).values())
    assert (np.diff(result.plane.alpha_edges) > 0).all()
    assert (np.diff(result.plane.beta_edges) > 0).all()


@pytest.mark.parametrize(
    ("objects", "parameters", "message"),
    [
        (5, {"weights": (1, 2, 3)}, "one weight per attribute"),
        (5, {"weights": (0, 0)}, "above 0"),
        (5, {"measure": "mean(max(mu1 - mu2, 0))"}, "symmetric"),
        (5, {"measure": lambda a, b: 2}, "from 0 to 1"),
        (5, {"measure": lambda a, b: "near"}, "one number, or always a pair"),
        (5, {"measure": lambda a, b: 0, "weights": (1, 2)}, "measure of your own"),
        (MAX_WITH_OWN_MEASURE + 1, {"measure": lambda a, b: 0}, "at most 3,000"),
        (MAX_DISTINCT * 5 // 4, {}, "at most 100,000"),
    ],
)
def test_refusals(objects, parameters, message):
    with pytest.raises(InputError, match=message):
        alpha_beta(random_table(objects, 2), **parameters)


def test_progress_rises_and_can_cancel():
    class Listener(Monitor):
        def __init__(self, stop):
            self.stop, self.heard = stop, []

        def report(self, fraction, stage=""):
            self.heard.append(fraction)
            if fraction > self.stop:
                raise Cancelled

    table, parameters, whole = random_table(600, 4), AlphaBetaParameters(), Listener(1)
    Runner().run(alpha_beta, table, parameters, whole)
    assert np.diff(whole.heard).min() > -1e-12
    with pytest.raises(Cancelled):
        Runner().run(alpha_beta, table, parameters, Listener(0.5))


@pytest.mark.parametrize("axis", ["alpha", "beta"])
@every_shape
def test_every_cut_of_the_whole_tree_is_the_partition_of_the_thresholds_it_names(shape, axis):
    table = random_table(*shape)
    similarity, divergence = (each.round(4) for each in alpha_beta(table).degrees())
    tight = np.quantile(divergence[divergence > 0], 0.2 / len(table))
    alpha, beta = (0.7, tight) if axis == "alpha" else (1 - tight, 0.3)
    result = alpha_beta(table, alpha=round(alpha, 4), beta=round(beta, 4), smallest_cluster=1)
    cut = result.whole_cut(axis)
    assert np.isnan(result.cut(axis).tree.joins).any() and not np.isnan(cut.tree.joins).any()
    levels = np.unique(cut.tree.joins)
    for level in (cut.level, *levels[:: 1 + len(levels) // 12], levels[0], levels[-1]):
        named = result.parameters_on_whole_tree(level, axis)
        linked = (similarity >= named["alpha"] - 1e-9) & (divergence <= named["beta"] + 1e-9)
        expected = connected_components(linked)[1][cut.tree.order]
        holds = cut.tree.joins >= level if axis == "alpha" else cut.tree.joins <= level
        assert ((expected[1:] == expected[:-1]) == holds).all()
        assert len(set(expected)) == 1 + np.count_nonzero(~holds)


@pytest.mark.parametrize("measure", ["similarity-divergence", "zhang", "ye"])
def test_a_stray_joins_the_cluster_that_it_is_most_like_on_average(measure):
    random = np.random.default_rng(3)
    centers = random.dirichlet([2, 2, 2], (3, 4))[..., :2] * 0.9
    members = centers.repeat(150, axis=0) + random.uniform(0, 0.002, (450, 4, 2))
    values = np.vstack([members, random.dirichlet([1, 1, 1], (20, 4))[..., :2]])
    weights = [3, 0, 1, 2]
    result = alpha_beta(
        Table.of("ifs", values), measure=measure, alpha=0.99, smallest_cluster=50, weights=weights
    )
    similarity = result.measure.degrees(values[450:], members, weights)[0]
    assert result.cluster_count == 3 and result.attached[450:].sum() > 15
    assert (result.labels[450:] == similarity.reshape(20, 3, 150).mean(axis=2).argmax(axis=1)).all()
