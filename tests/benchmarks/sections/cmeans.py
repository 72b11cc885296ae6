"""One iteration, beside the faster of two peers that start from the same memberships."""

from dataclasses import replace

import inputs
import numpy as np
import rows
from environments import peer
from timing import best

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_algorithms.methods.cmeans.engine import Rule, assign, descend, step


def beside_peers(points, start, fuzzifier, target):
    objects, rule = points.shape[1], Rule(fuzzifier)
    iterations = 20 if objects <= 100_000 else 4
    seconds, descent = best(lambda: descend(points, start, rule, 0, iterations, SILENT))
    job = points, assign(points, start, rule).memberships, fuzzifier, iterations
    answers = {
        "scikit-fuzzy": peer("scikit_fuzzy", *job),
        "fuzzy-c-means": peer("fuzzy_c_means", *job, environment="fuzzy-c-means"),
    }
    for _, centers in answers.values():
        np.testing.assert_allclose(descent.trail[iterations], centers, atol=1e-7)
    name = min(answers, key=lambda name: answers[name][0])
    work = f"Iteration, {objects:,} × 8, m = {fuzzifier}"
    rows.faster(work, seconds / iterations, name, answers[name][0] / iterations, target)


def rough_beside_plain(table):
    result = fa.ripfcm(table, clusters=6, fuzzifier=2, max_iterations=1)
    points, centers, rough = result.run.space.points, result.run.descent.trail[:1], result.run.rule
    plain = replace(rough, boundary_threshold=None, gammas=np.empty(0))
    ours, theirs = (best(lambda r=r: step(points, centers, r), 30)[0] for r in (rough, plain))
    work = f"RIPFCM iteration, {len(table):,} × 8"
    rows.slower(work, ours, "IFCM", theirs, 3 * (len(table) == 100_000))


tables = [inputs.clustered("interval", count, clusters=6, gap=3) for count in inputs.sizes(100_000)]
for table in tables:
    numbers = table.values.reshape(len(table), -1)
    for fuzzifier, target in ((2, 10), (1.7, 4)):
        usual = len(table) == 100_000
        beside_peers(numbers.T.copy(), numbers[:6] + 0.01, fuzzifier, target * usual)
for table in tables:
    rough_beside_plain(table)
