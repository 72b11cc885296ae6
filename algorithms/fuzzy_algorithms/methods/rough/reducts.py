"""Which attributes the decision depends on: significance, the core, and reducts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.kernels import interpreted, kernel
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.rough.blocks import Decision, Keys, attribute_keys, combined

MAX_EXACT_ATTRIBUTES = 20
# Distinct objects times the candidate sets tried on them.
MAX_SEARCH = 200_000_000
MAX_PAIRED_OBJECTS = 50_000
_COMPARED_IN_PAIRS = 1_000
# Trying a set on one object costs about as much as comparing this many ordered pairs.
_TRIAL_COST = 30

Attributes = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Dependence:
    """How the decision depends on the attributes, which are named by their positions.

    gamma: the share of labelled objects in the positive region, with all attributes.
    gamma_loss, entropy_rise: per attribute, what leaving it out costs; the rise is in bits.
    greedy: the reduct that remains after dropping the least informative attributes first.
    reducts: all of them, shortest first, if `exact`; otherwise `greedy` alone.
    """

    gamma: float
    gamma_loss: Floats
    entropy_rise: Floats
    core: Attributes
    greedy: Attributes
    reducts: tuple[Attributes, ...]
    exact: bool


def dependence(
    codes: Ints, order: Sequence[int], decision: Decision, monitor: Monitor
) -> Dependence:
    """Measure `codes`, attributes × labelled objects. Ties go to the earlier in `order`."""
    keys = attribute_keys(codes, monitor.part(0, 0))
    whole = combined(keys)
    positive, entropy = decision.positive(whole), decision.entropy(whole)
    varying = np.flatnonzero(np.ptp(codes, axis=1))
    lost, rise, alone = np.zeros((3, len(codes)))
    for done, attribute in enumerate(varying.tolist()):
        monitor.report(0.3 * done / len(varying), "Weighing attributes")
        without = whole ^ keys[attribute]
        lost[attribute] = positive.sum() - decision.positive(without).sum()
        rise[attribute] = decision.bits(decision.entropy(without) - entropy)
        alone[attribute] = decision.entropy(keys[attribute])

    kept, rest, ranks = set(varying.tolist()), whole, np.argsort(order)
    for attribute in sorted(kept, key=lambda a: (rise[a], -alone[a], -ranks[a])):
        monitor.report(0.3, "Dropping redundant attributes")
        if not lost[attribute] and (decision.positive(rest ^ keys[attribute]) == positive).all():
            kept.remove(attribute)
            rest = rest ^ keys[attribute]
    core, greedy = tuple(np.flatnonzero(lost).tolist()), tuple(sorted(kept))

    reducts = [greedy] if core == greedy else None
    if reducts is None and len(varying) <= MAX_EXACT_ATTRIBUTES:
        distinct = np.ix_(varying, np.unique(whole, return_index=True)[1])
        decisions = np.where(positive, decision.classes, -1)[distinct[1][0]]
        if masks := _search(codes[distinct], keys[distinct], decisions, monitor.part(0.4, 1)):
            bits = list(enumerate(varying.tolist()))
            reducts = [tuple([a for bit, a in bits if mask >> bit & 1]) for mask in masks]
    return Dependence(
        gamma=float(positive.mean()),
        gamma_loss=lost / len(positive),
        entropy_rise=rise,
        core=core,
        greedy=greedy,
        reducts=tuple(sorted(sorted(reducts or [greedy]), key=len)),
        exact=reducts is not None,
    )


def _search(codes: Ints, keys: Keys, decisions: Ints, monitor: Monitor) -> list[int]:
    """Every reduct as a bit mask, or none if that takes more than `MAX_SEARCH`.

    A set of attributes fails if two objects with different decisions agree on all of it. Comparing
    all pairs is quadratic, so the smallest sets not yet known to fail are tried until none does.
    Only where those sets are too many are all pairs compared after all.
    """
    attributes, objects = codes.shape
    fails = np.zeros(1 << attributes, bool)
    proven = np.zeros_like(fails)
    compared, work = min(objects, _COMPARED_IN_PAIRS), 0
    _compare_pairs(codes[:, :compared], decisions, fails, monitor)
    while True:
        smallest = _smallest_sets(fails, attributes, monitor)
        untried = smallest[~proven[smallest]]
        if compared == objects or not len(untried):
            return smallest.tolist()
        if (
            objects <= MAX_PAIRED_OBJECTS
            and work + len(untried) * objects > objects**2 / _TRIAL_COST
        ):
            compared = objects
            _compare_pairs(codes, decisions, fails, monitor)
            continue
        if work + len(untried) * objects > MAX_SEARCH:
            return []
        for mask in untried.tolist():
            work += objects
            monitor.report(work / MAX_SEARCH, "Finding all reducts")
            blocks = combined(keys[mask >> np.arange(attributes) & 1 == 1])
            order = np.argsort(blocks)
            conflicts = (np.diff(blocks[order]) == 0) & (np.diff(decisions[order]) != 0)
            at = np.flatnonzero(conflicts)[:_COMPARED_IN_PAIRS]
            agree = codes[:, order[at]] == codes[:, order[at + 1]]
            fails[(1 << np.arange(attributes)) @ agree] = True
            fails[mask], proven[mask] = len(at) > 0, len(at) == 0


def _compare_pairs(codes: Ints, decisions: Ints, fails: Bools, monitor: Monitor) -> None:
    """Mark the set of attributes on which each pair of different decisions agrees."""
    objects = codes.shape[1]
    narrow, step = np.ascontiguousarray(codes, np.int32), 2_000_000 // objects
    with interpreted(codes.size * objects <= 100_000):
        for start in range(0, objects, step):
            monitor.report((start / objects) ** 2, "Finding all reducts")
            _mark_agreements(narrow, decisions, fails, start, min(start + step, objects))


@kernel()
def _mark_agreements(
    codes: NDArray[np.int32], decisions: Ints, fails: Bools, start: int, stop: int
) -> None:
    for row in range(start, stop):
        masks = np.zeros(row, np.int32)
        for attribute in range(len(codes)):
            levels, bit = codes[attribute], np.int32(1 << attribute)
            level = levels[row]
            for other in range(row):
                masks[other] |= bit * (levels[other] == level)
        for other in range(row):
            fails[masks[other]] |= decisions[other] != decisions[row]


def _smallest_sets(fails: Bools, attributes: int, monitor: Monitor) -> Ints:
    """Spread failure to all subsets, in place; return the sets that pass while no subset does."""
    for bit in range(attributes):
        monitor.report(0, "Finding all reducts")
        halves = fails.reshape(-1, 2, 1 << bit)
        halves[:, 0] |= halves[:, 1]
    smallest = np.flatnonzero(~fails)
    for bit in range(attributes):
        smallest = smallest[(smallest >> bit & 1 == 0) | fails[smallest ^ 1 << bit]]
    return smallest
