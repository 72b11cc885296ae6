"""Seeded tables with known clusters, for teaching and for comparing methods."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, texts
from fuzzy_algorithms.core.parameters import Settings, choice, integer, number
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table, check_size

_NARROWEST = 0.25
_HESITATION_PER_WIDTH = 0.2


@dataclass(frozen=True, kw_only=True)
class Recipe(Settings):
    """Gaussian clusters of unit variance on a circle, with optional noise and outliers."""

    kind: str = choice(
        "interval",
        "Kind of table",
        "What each cell holds.",
        {"interval": "Intervals", "ifs": "IFS (μ, ν)", "mpolar": "m-polar"},
    )
    clusters: int = integer(
        3, "Clusters", "How many clusters there truly are.", (1, 50), slider=(2, 12)
    )
    size: int = integer(
        100,
        "Objects per cluster",
        "Raising it makes the table longer and the clusters denser.",
        (1, 1_000_000),
        slider=(5, 1000),
    )
    attributes: int = integer(
        2,
        "Attributes",
        "Raising it spreads the same gaps over more attributes.",
        (1, 1000),
        slider=(1, 12),
    )
    poles: int = integer(
        3,
        "Poles",
        "How many degrees each m-polar cell holds.",
        (2, 20),
        slider=(2, 6),
        applies=lambda recipe: recipe.kind == "mpolar",
    )
    gap: float = number(
        8.0,
        "Gap",
        "The distance between neighbouring centres, in standard deviations. Raising it separates "
        "the clusters; below about 5 they overlap.",
        (0, 100),
        slider=(1, 12),
        decimals=1,
    )
    width: float = number(
        1.0,
        "Width",
        "Raising it widens the intervals, or adds hesitation to IFS cells.",
        (0, 4),
        applies=lambda recipe: recipe.kind != "mpolar",
    )
    noise: float = number(
        0.0,
        "Noise",
        "Raising it scatters more objects evenly over the scene: 0.15 adds 15 for every 100.",
        (0, 1),
        slider=(0, 0.5),
    )
    outliers: float = number(
        0.0,
        "Outliers",
        "Raising it puts more objects in a clump far away: 0.03 adds 3 for every 100.",
        (0, 1),
        slider=(0, 0.1),
    )
    seed: int = integer(
        0, "Seed", "Another seed draws another table.", (0, 2**31 - 1), slider=(0, 100)
    )


INTERVAL_CASES = {
    "1a": Recipe(clusters=3, gap=8, outliers=0.03),
    "1b": Recipe(clusters=3, gap=8, outliers=0.03, noise=0.15),
    "2a": Recipe(clusters=3, gap=3.5, outliers=0.03),
    "2b": Recipe(clusters=3, gap=3.5, outliers=0.03, noise=0.15),
    "3a": Recipe(clusters=6, gap=8, outliers=0.02),
    "3b": Recipe(clusters=6, gap=8, outliers=0.02, noise=0.15),
    "4": Recipe(clusters=6, gap=3.5, outliers=0.02, noise=0.15),
}


def generate(recipe: Recipe) -> Table:
    """The clusters' objects in turn, then the outliers, then the noise; those have no label."""
    kind, members = Kind(recipe.kind), recipe.clusters * recipe.size
    outliers, noise = round(members * recipe.outliers), round(members * recipe.noise)
    objects, polar = members + outliers + noise, kind is Kind.MPOLAR
    check_size(objects, recipe.attributes, recipe.poles if polar else 2)

    random = np.random.default_rng(recipe.seed)
    axes = recipe.attributes * (recipe.poles if polar else 1)
    centers = _ring(recipe.clusters, axes, recipe.gap)
    reach = centers.max() + 3
    positions = random.standard_normal((objects, axes))
    positions[:members] += np.repeat(centers, recipe.size, axis=0)
    positions[members : members + outliers] += 2 * reach
    positions[members + outliers :] = random.uniform(-1.5 * reach, 1.5 * reach, (noise, axes))
    if kind is not Kind.INTERVAL:
        low, high = min(positions.min(), centers.min()), max(positions.max(), centers.max())
        positions, centers = ((each - low + 1) / (high - low + 2) for each in (positions, centers))

    if polar:
        values, truth = (each.reshape(len(each), -1, recipe.poles) for each in (positions, centers))
    else:
        values = _cells(
            kind, positions, recipe.width * random.uniform(_NARROWEST, 1, positions.shape)
        )
        truth = _cells(kind, centers, recipe.width * (_NARROWEST + 1) / 2)
    classes = texts([*(f"C{number}" for number in range(1, recipe.clusters + 1)), ""])
    labels = np.repeat(classes, [recipe.size] * recipe.clusters + [outliers + noise])
    table = Table.of(kind, values).with_labels(labels, "True cluster")
    return replace(table, true_centers=truth)


def _ring(count: int, axes: int, gap: float) -> Floats:
    """Centres `gap` from their neighbours: on a line, or on a circle that every axis sees."""
    if axes == 1 or count == 1:
        return np.tile(gap * (np.arange(count) - (count - 1) / 2)[:, None], axes)
    angles = 2 * np.pi * np.arange(count)[:, None] / count - np.pi * np.arange(axes) / axes
    return np.asarray(gap / (2 * np.sin(np.pi / count)) * np.sqrt(2 / axes) * np.cos(angles))


def _cells(kind: Kind, positions: Floats, widths: Floats | float) -> Floats:
    if kind is Kind.INTERVAL:
        return np.stack([positions - widths, positions + widths], axis=-1)
    decided = 1 - _HESITATION_PER_WIDTH * widths
    return np.stack([decided * positions, decided * (1 - positions)], axis=-1)
