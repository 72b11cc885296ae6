from itertools import combinations, permutations

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from fuzzy_algorithms.methods.cmeans.validity import fuzzy_silhouette
from fuzzy_algorithms.methods.cmeans.variants import ifcm, ripfcm
from fuzzy_algorithms.synthetic import Recipe, generate

TABLE = generate(Recipe(clusters=4, size=60, gap=3.5, noise=0.1))


@pytest.mark.parametrize("method", [ifcm, ripfcm])
def test_scores_equal_their_definitions(method):
    result = method(TABLE, fuzzifier=1.8)
    factors, u = result.attribute_scales[:, None], result.memberships
    x, v = ((each * factors).reshape(len(each), -1) for each in (TABLE.values, result.centers))
    scatter = (u**1.8 * ((x[:, None] - v) ** 2).sum(axis=2)).sum()
    gap = min(((a - b) ** 2).sum() for a, b in combinations(v, 2))
    leads = np.sort(u)[:, -1] - np.sort(u)[:, -2]
    expected = {
        "partition_coefficient": (u**2).sum() / len(x),
        "partition_entropy": -(u[u > 0] * np.log(u[u > 0])).sum() / len(x),
        "xie_beni": scatter / len(x) / gap,
        "fuzzy_silhouette": np.average(silhouette_samples(x, result.labels), weights=leads),
        "center_rmse": min(
            np.sqrt(((result.centers[list(order)] - TABLE.true_centers) ** 2).mean())
            for order in permutations(range(4))
        ),
    }
    assert {name: result.scores[name] for name in expected} == pytest.approx(expected)


def test_silhouette_with_a_lone_object_and_an_empty_cluster():
    x, labels = np.array([[0.0], [1], [1], [9]]), np.array([0, 0, 0, 2])
    found = fuzzy_silhouette(x.T, np.eye(3)[labels], labels)
    assert found == pytest.approx(silhouette_samples(x, labels).mean())


def test_undefined_scores_are_absent():
    assert fuzzy_silhouette(np.eye(2), np.full((2, 2), 0.5), np.zeros(2, int)) is None
    assert "center_rmse" not in ifcm(TABLE, clusters=3).scores


def test_scores_favour_the_true_count_when_clusters_are_apart():
    table = generate(Recipe(clusters=5, size=50))
    scores = {count: ifcm(table, clusters=count).scores for count in range(2, 9)}
    assert max(scores, key=lambda count: scores[count]["fuzzy_silhouette"]) == 5
    assert min(scores, key=lambda count: scores[count]["xie_beni"]) == 5
