"""Objects that a cut leaves in clusters too small to count, and the clusters that they then join.

A tree sheds a mistyped row, and single linkage any lone one, before it parts the real groups.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance, stable_order
from fuzzy_algorithms.core.parameters import integer
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.wording import count_of

# Strays × the members that they are compared with.
_COMPARISONS = 120_000
# In the smallest tables, such as the papers' examples, one object may well be a cluster.
_MOST_WITH_SINGLES, _MOST_WITH_PAIRS = 10, 19


def smallest_cluster_parameter(automatic: str) -> Any:
    return integer(
        None,
        "Smallest cluster",
        "Objects in smaller clusters are attached to the cluster they are most like; at 1, each "
        f"counts as a cluster. Automatic: {automatic}",
        (1, MAX_OBJECTS),
        slider=(1, 50),
        refit=False,
        advanced=True,
    )


def fewest_members(objects: int) -> int:
    """The size of the smallest cluster that an automatic choice counts; fewer are strays."""
    if objects <= _MOST_WITH_SINGLES:
        return 1
    return 2 if objects <= _MOST_WITH_PAIRS else 3


def tally(sizes: Ints, smallest: int) -> Ints:
    """Whether each cluster is sizeable, and its objects if so."""
    return np.array([sizes >= smallest, sizes * (sizes >= smallest)])


def attach_strays(
    cut: Ints,
    smallest: int,
    gaps: Callable[[Ints, Ints], Floats],
    order: Callable[[], Ints],
    monitor: Monitor,
) -> tuple[Ints, Bools]:
    """Labels in which each object of a smaller cluster joins the one that is nearest on average.

    gaps: between two lists of objects. order: the objects, as samples and ties are to take them.
    """
    attached = np.bincount(cut)[cut] < smallest
    if attached.all() or not attached.any():
        return cut, np.zeros(len(cut), bool)
    rows, strays = order(), np.flatnonzero(attached)
    rows = rows[~attached[rows]]
    clusters = renumber_by_first_appearance(cut[rows])
    sizes = np.bincount(clusters)
    most = max(10, _COMPARISONS // (len(strays) * len(sizes)))
    members = np.split(rows[stable_order(clusters)], sizes.cumsum()[:-1])
    members = [each[:: -(-len(each) // most)] for each in members]
    counts, compared, labels = np.array([*map(len, members)]), np.concatenate(members), cut.copy()
    starts = counts.cumsum() - counts
    for some in np.array_split(
        strays, min(len(strays), 1 + len(strays) * len(compared) // _COMPARISONS)
    ):
        monitor.report(0, "Attaching strays")
        means = np.add.reduceat(gaps(some, compared), starts, axis=1) / counts
        nearest = without_noise(means / (means.max(axis=1, keepdims=True) + 1e-300)).argmin(axis=1)
        labels[some] = cut[compared[starts[nearest]]]
    return renumber_by_first_appearance(labels), attached


def attached_remarks(attached: Bools, smallest: int) -> tuple[str, ...]:
    if not attached.any():
        return ()
    return (
        f"The cut leaves {count_of(int(attached.sum()), 'object')} in clusters of fewer than "
        f"{smallest}; each was attached to the cluster that it is most like.",
    )
