"""Tables from the run's seed, and the sizes to try."""

import os
from pathlib import Path

import numpy as np

import fuzzy_algorithms as fa

PUBLIC = Path(__file__).resolve().parents[3] / "shared" / "data" / "public"
QUICK = bool(os.environ.get("BENCHMARK_QUICK"))
random = np.random.default_rng(int(os.environ.get("BENCHMARK_SEED", 0)))


def sizes(usual):
    """Small, usual and ten times usual."""
    return [usual // 10, usual] + [usual * 10] * (not QUICK)


def ifs(objects, attributes=6, decimals=None):
    """Five clusters, and one object in twenty anywhere."""
    centers = random.dirichlet([2, 2, 2], (5, attributes))
    degrees = centers[random.integers(5, size=objects)]
    degrees = np.abs(degrees + random.normal(0, 0.04, degrees.shape))
    strays = random.random(objects) < 0.05
    degrees[strays] = random.dirichlet([1, 1, 1], (strays.sum(), attributes))
    values = (degrees / degrees.sum(axis=2, keepdims=True))[..., :2]
    if decimals is not None:
        values = np.floor(values * 10**decimals) / 10**decimals
    return fa.Table.of("ifs", values, (f"A{number}" for number in range(objects)))


def tied(objects):
    """IFS degrees in quarters: nearly all rows differ, but their pairs share a few dozen levels."""
    cells = [(mu, nu) for mu in range(5) for nu in range(5 - mu)]
    return fa.Table.of("ifs", random.choice(cells, (objects, 6)) / 4)


def clustered(kind, objects, attributes=4, clusters=4, gap=5):
    """Gaussian clusters that touch, to three decimals, with their labels."""
    recipe = fa.Recipe(
        kind="interval" if kind == "crisp" else kind,
        clusters=clusters,
        size=-(-objects // clusters),
        attributes=attributes,
        gap=gap,
        seed=int(random.integers(2**31)),
    )
    table, rows = fa.generate(recipe), random.permutation(objects)
    values = table.values.mean(axis=2) if kind == "crisp" else table.values
    return fa.Table.of(kind, values[rows].round(3), labels=table.labels[rows])
