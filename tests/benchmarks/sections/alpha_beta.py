"""The first result and a new β, beside scipy and fastcluster."""

from functools import partial

import inputs
import numpy as np
import rows
from environments import peer
from timing import best, timed

import fuzzy_algorithms as fa
from fuzzy_algorithms.arrays import renumber_by_first_appearance
from fuzzy_algorithms.core.method import Runner

ALPHA, BETA = 0.95, 0.04
NEW_BETAS = np.linspace(0.025, 0.035, 21).round(4).tolist()
LARGEST_FOR_PEER = 20_000


def run(table, runner, beta):
    return runner.run(fa.alpha_beta, table, fa.alpha_beta.parameters(alpha=ALPHA, beta=beta))


def first_result(table):
    return run(table, runner := Runner(), BETA), runner


def measure(objects):
    table, size, usual = inputs.ifs(objects), f"{objects:,} × 6", objects == 10_000
    first, (result, runner) = best(partial(first_result, table))
    moves = [timed(partial(run, table, runner, beta)) for beta in NEW_BETAS]
    again = np.median([seconds for seconds, _ in moves])
    if objects > LARGEST_FOR_PEER:
        rows.alone(f"First result, {size}", first)
        rows.alone(f"A new β, {size}", again)
        return
    theirs = peer("linking", table.values, ALPHA, BETA, NEW_BETAS[-1])
    for ours, (_, labels) in zip((result, moves[-1][1]), theirs, strict=True):
        np.testing.assert_array_equal(ours.labels, renumber_by_first_appearance(labels))
    rows.faster(
        f"First result, {size}", first, "pdist + fastcluster", theirs[0][0], 6 if usual else 2
    )
    rows.faster(f"A new β, {size}", again, "fastcluster", theirs[1][0], 100 * usual)


fa.alpha_beta(inputs.ifs(500))
for objects in inputs.sizes(10_000):
    measure(objects)
