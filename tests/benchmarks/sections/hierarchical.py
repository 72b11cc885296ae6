"""The whole result for each linkage, beside fastcluster's tree alone."""

from functools import partial

import inputs
import numpy as np
import rows
from environments import peer
from timing import best, timed

import fuzzy_algorithms as fa
from fuzzy_algorithms.methods.hierarchical.agglomeration import LINKAGES


def untied(objects):
    """fastcluster breaks ties in its own way, so the rounding is undone."""
    values = inputs.clustered("interval", objects).values
    return fa.Table.of("interval", np.sort(values + inputs.random.random(values.shape) / 1000))


def tree(table, linkage):
    return fa.hierarchical(table, clusters=4, linkage=linkage, scale="none").merges


tree(untied(2000), "ward")
for table in map(untied, (1000, 10_000)):
    for linkage, title in LINKAGES.items():
        ours, merges = best(partial(tree, table, linkage))
        theirs, expected, route = peer("trees", table.values.reshape(len(table), -1), linkage)
        np.testing.assert_allclose(merges, expected, rtol=1e-9)
        rows.faster(f"{title}, {len(table):,} × 4", ours, route, theirs, 2 * (len(table) == 10_000))
for linkage in () if inputs.QUICK else ("ward", "single"):
    seconds, _ = timed(partial(tree, untied(100_000), linkage))
    rows.alone(f"{LINKAGES[linkage]}, 100,000 × 4", seconds)
