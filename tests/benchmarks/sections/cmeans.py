"""One iteration, beside the faster of two peers that start from the same memberships."""

import warnings
from dataclasses import replace

import inputs
import numpy as np
import rows
from environments import peer
from sklearn.mixture import GaussianMixture
from timing import best

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_algorithms.methods.cmeans.engine import Rule, assign, iterate, step
from fuzzy_algorithms.methods.cmeans.mixtures import Mixture, Shrinkage, shaped_step


def beside_peers(points, start, fuzzifier, target):
    objects, rule = points.shape[1], Rule(fuzzifier)
    iterations = 20 if objects <= 100_000 else 4
    seconds, trace = best(lambda: iterate(points, start, rule, 0, iterations, SILENT))
    job = points, assign(points, start, rule).memberships, fuzzifier, iterations
    answers = {
        "scikit-fuzzy": peer("scikit_fuzzy", *job),
        "fuzzy-c-means": peer("fuzzy_c_means", *job, environment="fuzzy-c-means"),
    }
    for _, centers in answers.values():
        np.testing.assert_allclose(trace.centers[iterations], centers, atol=1e-7)
    name = min(answers, key=lambda name: answers[name][0])
    work = f"Iteration, {objects:,} × 8, m = {fuzzifier}"
    rows.faster(work, seconds / iterations, name, answers[name][0] / iterations, target)


def rough_beside_plain(table):
    result = fa.ripfcm(table, clusters=6, fuzzifier=2, max_iterations=1)
    points, centers, rough = result.run.space.points, result.run.trace.centers[:1], result.run.rule
    plain = replace(rough, boundary_threshold=None, gammas=np.empty(0))
    ours, theirs = (best(lambda r=r: step(points, centers, r), 30)[0] for r in (rough, plain))
    work = f"RIPFCM iteration, {len(table):,} × 8"
    rows.slower(work, ours, "IFCM", theirs, 3 * (len(table) == 100_000))


def shapes_beside_a_mixture(numbers):
    """The peer's own set-up is taken off by timing it at two numbers of iterations."""
    start = Mixture(numbers[:6].copy(), np.tile(np.cov(numbers.T), (6, 1, 1)), np.full(6, 1 / 6))
    points = numbers.T.copy()
    ours, (moved, _) = best(lambda: shaped_step(points, start, Shrinkage(0), 0, SILENT))
    given = {"means_init": start.centers, "weights_init": start.shares}
    given |= {"precisions_init": np.linalg.inv(start.covariances), "reg_covar": 1e-9, "tol": 0}
    (short, first), (long, _) = (
        best(lambda n=n: GaussianMixture(6, max_iter=n, **given).fit(numbers)) for n in (1, 5)
    )
    np.testing.assert_allclose(moved.centers, first.means_, atol=1e-7)
    work, target = f"Gath–Geva iteration, {len(numbers):,} × 8", 4 * (len(numbers) == 100_000)
    rows.faster(work, ours, "GaussianMixture", (long - short) / 4, target)


warnings.filterwarnings("ignore", module="sklearn")
tables = [inputs.clustered("interval", count, clusters=6, gap=3) for count in inputs.sizes(100_000)]
for table in tables:
    numbers = table.values.reshape(len(table), -1)
    for fuzzifier, target in ((2, 10), (1.7, 4)):
        usual = len(table) == 100_000
        beside_peers(numbers.T.copy(), numbers[:6] + 0.01, fuzzifier, target * usual)
    shapes_beside_a_mixture(numbers)
for table in tables:
    rough_beside_plain(table)
