import json
from itertools import combinations
from math import exp, hypot, log, sqrt

import numpy as np
import pytest

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_texts import measure_of
from plain_tables import paper_table


def random_rows(seed, rows, attributes):
    return np.random.default_rng(seed).dirichlet([1, 1, 1], (rows, attributes))[..., :2]


def by_the_book(key, a, b, weights, q):
    """The published value, a distance or a similarity, cell by cell in plain Python."""

    def each(term):
        return [term(*x, 1 - sum(x), *y, 1 - sum(y)) for x, y in zip(a, b, strict=True)]

    def mean(term):
        return sum(w * value for w, value in zip(weights, each(term), strict=True))

    def gaps(term):
        return lambda m, n, p, M, N, P: term(abs(m - M), abs(n - N), abs(p - P))

    def root(term):
        return mean(term) ** (1 / q)

    def entropy(x, y):
        return sum(z * log(z / ((x + y) / 2)) for z in (x, y) if z)

    def quartiles(m, n, p, M, N, P):
        middle, other = (m + 1 - n) / 2, (M + 1 - N) / 2
        lower = abs((m + middle) / 2 - (M + other) / 2)
        upper = abs((middle + 1 - n) / 2 - (other + 1 - N) / 2)
        return (lower / 2 + upper / 2) ** q

    def centroid(m, n, p, M, N, P):
        first, second = abs(2 * (m - M) - (n - N)) / 3, abs(2 * (n - N) - (m - M)) / 3
        return 1 - first * (1 - (p + P) / 2) - second * (p + P) / 2

    def song(m, n, p, M, N, P):
        return (sqrt(m * M) + 2 * sqrt(n * N) + sqrt(p * P) + sqrt((1 - n) * (1 - N))) / 2

    def biparametric(m, n, p, M, N, P):
        return ((2 * (m - M) - (n - N)) ** 2 + (2 * (n - N) - (m - M)) ** 2) / 18

    def dot(m, n, p, M, N, P):
        return m * M + n * N + p * P

    knowledge = [np.array([hypot(m, n, m + n) / sqrt(2) for m, n in x]) for x in (a, b)]
    known = [weights @ each for each in knowledge]
    signs = [[1 if m >= n else -1 for m, n in x] for x in (a, b)]
    leanings = [weights @ (each * sign) for each, sign in zip(knowledge, signs, strict=True)]
    h = mean(gaps(lambda m, n, p: max(m, n)))
    return {
        "szmidt-kacprzyk": root(gaps(lambda m, n, p: (m**q + n**q + p**q) / 2)),
        "atanassov": root(gaps(lambda m, n, p: (m**q + n**q) / 2)),
        "grzegorzewski": root(gaps(lambda m, n, p: max(m**q, n**q))),
        "yang-chiclana": root(gaps(lambda m, n, p: max(m**q, n**q, p**q))),
        "wang-xin": mean(gaps(lambda m, n, p: (m + n) / 4 + max(m, n) / 2)),
        "vlachos-sergiadis": len(a) * mean(lambda m, n, p, M, N, P: entropy(m, M) + entropy(n, N)),
        "chen": mean(lambda m, n, p, M, N, P: 1 - abs((m - n) - (M - N)) / 2),
        "hong-kim": mean(gaps(lambda m, n, p: 1 - (m + n) / 2)),
        "li-cheng": 1 - root(lambda m, n, p, M, N, P: abs((m + 1 - n - (M + 1 - N)) / 2) ** q),
        "mitchell": (2 - root(gaps(lambda m, n, p: m**q)) - root(gaps(lambda m, n, p: n**q))) / 2,
        "liang-shi": 1 - root(gaps(lambda m, n, p: (m / 2 + n / 2) ** q)),
        "liang-shi-quartiles": 1 - root(quartiles),
        "hung-yang": 1 - h,
        "hung-yang-exponential": (exp(-h) - exp(-1)) / (1 - exp(-1)),
        "hung-yang-ratio": (1 - h) / (1 + h),
        "hung-yang-overlap": mean(
            lambda m, n, p, M, N, P: (min(m, M) + min(n, N)) / (max(m, M) + max(n, N))
        ),
        "ye": mean(lambda m, n, p, M, N, P: (m * M + n * N) / hypot(m, n) / hypot(M, N)),
        "song": mean(song),
        "xiao": mean(lambda *x: sqrt(sum(map(entropy, x[:3], x[3:])) / log(4))),
        "chen-cheng-lan": mean(centroid),
        "boran-akay": 1 - sqrt(mean(biparametric)),
        "shi-ye": mean(lambda *x: dot(*x) / hypot(*x[:3]) / hypot(*x[3:])),
        "nguyen": (1 if leanings[0] * leanings[1] >= 0 else -1) * (1 - abs(known[0] - known[1])),
        "xu-chen-wu": mean(dot)
        / max(mean(lambda *x: hypot(*x[:3]) ** 2), mean(lambda *x: hypot(*x[3:]) ** 2)),
        "similarity-divergence": 1 - mean(gaps(lambda m, n, p: (m + n + p) / 2)),
        "zhang": 1 - max(each(gaps(lambda m, n, p: sqrt((m * m + n * n + p * p) / 3)))),
        "wang-xu": max(0, 1 - mean(gaps(lambda m, n, p: n + p))),
        "viattchenin": 1 - mean(gaps(lambda m, n, p: max(n, p))),
        "feng": max(0, 1 - mean(gaps(lambda m, n, p: hypot(m, n)))),
        "wang-implication": min(each(gaps(lambda m, n, p: 1 - max(m, n)))),
        "li": min(
            mean(lambda m, n, p, M, N, P: min(m, M)) / mean(lambda m, n, p, M, N, P: max(m, M)),
            mean(lambda m, n, p, M, N, P: 1 - max(n, N))
            / mean(lambda m, n, p, M, N, P: 1 - min(n, N)),
        ),
        "kacprzyk": 1 - mean(gaps(lambda m, n, p: hypot(n, p) / 2)),
    }[key]


@pytest.mark.parametrize("order", [1, 2, 3.7])
@pytest.mark.parametrize("key", MEASURES)
def test_each_measure_follows_its_formula(key, order):
    a, b, weights = random_rows(0, 3, 4), random_rows(1, 2, 4), np.array([0.1, 0.2, 0.3, 0.4])
    b[0, :2] = a[0, :2]
    found = MEASURES[key].at_order(order).distances(a, b, weights)
    expected = [[by_the_book(key, x, y, weights, order) for y in b.tolist()] for x in a.tolist()]
    np.testing.assert_allclose(1 - found if MEASURES[key].similarity else found, expected, 1e-10)


def test_at_least_sixteen_measures_rank_pairs_in_their_own_way():
    a = random_rows(2, 12, 3)
    values = [each.distances(a[:6], a[6:]).ravel() for each in MEASURES.values()]
    assert not any(np.allclose(x, y) for x, y in combinations(values, 2))
    assert len({tuple(np.argsort(each)) for each in values}) >= 16


@pytest.mark.parametrize("order", [1, 2.5, 20])
@pytest.mark.parametrize("key", MEASURES)
def test_corners_and_tiny_degrees_give_finite_distances(key, order):
    cells = [(0, 0), (1, 0), (0, 1), (1e-12, 0), (0.7, 0.3), (-1e-10, 1), (0.5, 0.5 + 1e-10)]
    rows = np.array(cells)[:, None]
    found = MEASURES[key].at_order(order).distances(rows, rows)
    assert np.isfinite(found).all() and found.min() > -1e-9
    np.testing.assert_allclose(found.diagonal(), 0, atol=1e-15)


@pytest.mark.parametrize("key", ["mitchell", "kacprzyk"])
def test_large_tables_give_what_their_rows_give_alone(key):
    a, b = random_rows(3, 1100, 40), random_rows(4, 30, 40)
    alone = [MEASURES[key].distances(a[[row]], b)[0] for row in (0, 800, 1099)]
    np.testing.assert_allclose(MEASURES[key].distances(a, b)[[0, 800, 1099]], alone, 1e-12)


def test_published_similarities_of_three_patterns():
    patterns = np.array(
        [
            [(1, 0), (0.8, 0), (0.7, 0.1)],
            [(0.8, 0.1), (1, 0), (0.9, 0)],
            [(0.6, 0.2), (0.8, 0), (1, 0)],
        ]
    )
    sample = np.array([[(0.5, 0.3), (0.6, 0.2), (0.8, 0.1)]])
    for key, printed, tolerance in (
        ("ye", [0.9353, 0.9519, 0.9724], 1e-4),
        ("mitchell", [0.74, 0.77, 0.84], 1e-2),
        ("song", [0.887, 0.913, 0.936], 1e-3),
    ):
        found = 1 - MEASURES[key].distances(sample, patterns)[0]
        np.testing.assert_allclose(found, printed, atol=tolerance, err_msg=key)
    # The Li–Cheng figures quoted for the second pattern do not follow from the formula.
    found = 1 - MEASURES["li-cheng"].distances(sample, patterns[::2], np.array([0.5, 0.3, 0.2]))[0]
    np.testing.assert_allclose(found, [0.696, 0.853], atol=1e-3)


def test_public_distance_cases(public):
    lines = (public / "ifs" / "distance_cases.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        a, b = np.array([case["a"]], float), np.array([case["b"]], float)
        key, variant = case["measure"].replace("_", "-"), case["variant"]
        order = 2 if "euclidean" in variant else case["options"].get("p", 1)
        is_sum = key not in ("wang-xin", "vlachos-sergiadis") and "normalized" not in variant
        # Wang and Xin's second distance is 1 − Liang and Shi's similarity.
        key = "liang-shi" if variant == "wangxin_distance_2" else key
        found = MEASURES[key].at_order(order).distances(a, b)[0, 0]
        found *= a.shape[1] ** (1 / order) if is_sum else 1
        tolerance = 1.5 * 10.0 ** -(case["decimals"] or 12)
        assert found == pytest.approx(case["expected"], abs=tolerance), case


def test_own_function_may_return_a_distance_or_a_pair():
    cars = paper_table("cars").values
    expected = np.abs(cars[:, None] - cars).mean(axis=(2, 3))
    for function in (lambda a, b: abs(a - b).mean(), lambda a, b: (1 - abs(a - b).mean(), 0.0)):
        np.testing.assert_allclose(measure_of(function).distances(cars, cars), expected)


@pytest.mark.parametrize("returned", [None, "far", (1, 2, 3), (), np.nan, np.inf])
def test_own_function_that_returns_something_else_is_refused(returned):
    cars = paper_table("cars").values
    with pytest.raises(InputError, match="Your measure"):
        measure_of(lambda a, b: returned).distances(cars, cars)


@pytest.mark.parametrize("order", [1.01, 1.5, 2.37, 7, 20])
def test_any_order_keeps_equal_cells_at_zero_and_tiny_gaps_precise(order):
    # μ and π both differ by the gap, so the distance is the gap whatever λ is.
    gaps = np.array([0, 1e-12, 1e-6, 0.3, 1])
    cells = np.stack([gaps, 0 * gaps], axis=1)[:, None]
    found = MEASURES["szmidt-kacprzyk"].at_order(order).distances(cells, cells[:1])[:, 0]
    assert found == pytest.approx(gaps, rel=1e-6, abs=0)
