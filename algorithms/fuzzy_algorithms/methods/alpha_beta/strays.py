"""A cut into so many sizeable clusters, and the strays that are then attached to them.

Single linkage sheds lone objects long before it parts the real groups, so counting every cluster
would spend them all on strays.
"""

from collections.abc import Callable

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance, stable_order
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.alpha_beta.links import ALPHA, BETA, Links

# Strays × the members that they are compared with.
_COMPARISONS = 120_000
_NEARLY_ALL = 0.98


def sizeable_cut(
    links: Links, wanted: int, smallest: int | None, beta: float
) -> tuple[float, int, int]:
    """The lowest α at which, at this β, `wanted` clusters have at least `smallest` objects.

    Returns that α, the size, and the number found. An open size starts at a quarter of an even
    share, and is halved until such a cut exists; it is 1 if none does. Small groups that stand
    quite apart, so that a cut leaves hardly a stray, are worth a further halving.
    """
    levels, first, second = links.forest(ALPHA, links.limit(BETA, beta)).merges[:3]
    starts = np.union1d(levels, 0)
    merged = np.searchsorted(levels, starts, "right")
    objects, found = len(links.distinct), (1.0, 1, 0)
    size = smallest or objects // (4 * wanted)
    while size > 1 and (found[1] == 1 or size >= max(5, objects / 60)):
        steps = _tally(first + second, size) - _tally(first, size) - _tally(second, size)
        apart = _tally(links.sizes, size).sum(axis=1, keepdims=True)
        counts, placed = np.hstack([apart, steps]).cumsum(axis=1)[:, merged]
        misses = np.abs(counts - wanted)
        best = np.flatnonzero(misses == misses.min())[-1]
        stop = starts[min(best + 1, len(starts) - 1)]
        cut = links.threshold(ALPHA, (starts[best] + stop) // 2), size, int(counts[best])
        if smallest or (not misses[best] and placed[best] >= _NEARLY_ALL * objects):
            return cut
        if not misses[best] and found[1] == 1:
            found = cut
        size //= 2
    return found


def _tally(sizes: Ints, smallest: int) -> Ints:
    """Whether each cluster is sizeable, and its objects if so."""
    return np.array([sizes >= smallest, sizes * (sizes >= smallest)])


def attach_strays(
    cut: Ints, smallest: int, similarities: Callable[[Ints, Ints], Floats], monitor: Monitor
) -> tuple[Ints, Bools]:
    """Labels in which each object of a smaller cluster joins the one it is most like on average."""
    sizes = np.bincount(cut)
    large, attached = np.flatnonzero(sizes >= smallest), sizes[cut] < smallest
    if not (len(large) and attached.any()):
        return cut, np.zeros(len(cut), bool)
    strays, order, stops = np.flatnonzero(attached), stable_order(cut), sizes.cumsum()
    most = max(10, _COMPARISONS // (len(strays) * len(large)))
    members = [
        order[stops[at] - sizes[at] : stops[at] : -(-sizes[at] // most)] for at in large.tolist()
    ]
    counts, labels = np.array(list(map(len, members))), cut.copy()
    compared = np.concatenate(members)
    for some in np.array_split(
        strays, min(len(strays), 1 + len(strays) * len(compared) // _COMPARISONS)
    ):
        monitor.report(0, "Attaching strays")
        totals = np.add.reduceat(similarities(some, compared), counts.cumsum() - counts, axis=1)
        labels[some] = large[(totals / counts).argmax(axis=1)]
    return renumber_by_first_appearance(labels), attached
