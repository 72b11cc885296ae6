"""The iteration that the c-means methods share: objects weigh on centres, and the centres move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core import kernels
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.methods.cmeans import loops
from fuzzy_algorithms.methods.cmeans.loops import SCATTER, WEIGHT, WEIGHTED

# Work is counted in objects × clusters × (coordinates + 10), some 5 million to a millisecond.
_TINY_WORK = 3500
_CHUNK_WORK = 500_000
_WORTH_THREADS = 2_000_000
_WORK_BETWEEN_REPORTS = 50_000_000
_LONGEST_CYCLE, _LONGEST_LEAP = 24, 50

Ending = Literal["converged", "cycle", "limit", "stopped", "unfinished"]


@dataclass(frozen=True, eq=False)
class Rule:
    """How objects weigh on centres. Without `gammas`, by their memberships alone."""

    fuzzifier: float
    membership_weight: float = 1.0
    typicality_weight: float = 0.0
    typicality_exponent: float = 2.0
    boundary_threshold: float | None = None
    lower_weight: float = 0.0
    outlier_typicality: float = 0.0
    outliers_can_be_sure: bool = True
    gammas: Floats = field(default_factory=lambda: np.empty(0))

    @property
    def possibilistic(self) -> bool:
        return len(self.gammas) > 0

    @property
    def rough(self) -> bool:
        return self.boundary_threshold is not None

    @cached_property
    def packed(self) -> Floats:
        threshold = -1.0 if self.boundary_threshold is None else self.boundary_threshold
        weights = (self.membership_weight, self.typicality_weight)
        rough = (threshold, self.outlier_typicality, self.outliers_can_be_sure, self.lower_weight)
        return np.array([self.fuzzifier, *weights, self.typicality_exponent, *rough], float)

    def with_gammas(self, points: Floats, centers: Floats, reach: float, monitor: Monitor) -> Self:
        """This rule with each γ set to `reach` times its cluster's mean squared distance."""
        sums = _sweep(points, centers[None], Rule(self.fuzzifier), monitor)[0, WEIGHTED]
        gammas = reach * (sums[:, SCATTER] / np.maximum(sums[:, WEIGHT], 1e-300))
        # A cluster of equal objects has no spread, but its centre may be a rounding error off.
        return replace(self, gammas=np.maximum(gammas, 1e-24 * (centers**2).sum(axis=1) + 1e-300))


@dataclass(frozen=True, eq=False)
class Assignment:
    """Where the objects stand for one set of centres; matrices are objects × clusters."""

    memberships: Floats
    typicalities: Floats
    boundary: Bools


@dataclass(frozen=True, eq=False)
class Trace:
    """The centres and the objective at the start and after each iteration."""

    centers: Floats
    objectives: Floats
    ending: Ending


@contextmanager
def uncompiled_if_tiny(objects: int, coordinates: int, centers: int) -> Iterator[None]:
    """A paper's handful of objects is done long before the loops could be compiled."""
    tiny = objects * centers * (coordinates + 10) <= _TINY_WORK
    # As in compiled code, a distance over a vanishing γ is simply infinite.
    with kernels.interpreted(tiny), np.errstate(over="ignore" if tiny else None):
        yield


def squared_distances(points: Floats, centers: Floats) -> Floats:
    """centres × objects, from `points` (coordinates × objects) and centres × coordinates."""
    out = np.empty((len(centers), points.shape[1]))
    loops.distances(
        np.ascontiguousarray(points), 0, out.shape[1], np.array(centers, order="C"), out
    )
    return out


def nearest_centers(points: Floats, centers: Floats) -> Ints:
    return np.asarray(squared_distances(points, centers).argmin(axis=0))


def atypical(points: Floats, centers: Floats, gammas: Floats, level: float) -> Bools:
    """The objects whose typicality, as IPFCM has it by default, is below `level` everywhere."""
    found, limits = (
        np.zeros(points.shape[1], bool),
        gammas[:, None] * (1 / max(level, 1e-9) - 1) / 4,
    )
    for start in range(0, len(found) if level else 0, 20_000):
        block = slice(start, start + 20_000)
        found[block] = (squared_distances(points[:, block], centers) > limits).all(axis=0)
    return found


def assign(points: Floats, centers: Floats, rule: Rule, monitor: Monitor = SILENT) -> Assignment:
    objects, clusters = points.shape[1], len(centers)
    assignment = Assignment(
        np.empty((objects, clusters)),
        np.empty((objects if rule.possibilistic else 0, clusters)),
        np.empty(objects, bool),
    )
    _sweep(points, centers[None], rule, monitor, assignment)
    return assignment


def step(
    points: Floats, centers: Floats, rule: Rule, monitor: Monitor = SILENT
) -> tuple[Floats, Floats, Floats]:
    """For each run of `centers`: the next centres, and the present objective and spread.

    The spread is the mean squared distance to the centres, as the objects are weighted.
    """
    moved, objectives, spreads = centers.copy(), np.empty(len(centers)), np.empty(len(centers))
    loops.move(_sweep(points, centers, rule, monitor), rule.packed, moved, objectives, spreads)
    return moved, objectives, spreads


def iterate(
    points: Floats,
    start: Floats,
    rule: Rule,
    tolerance: float,
    limit: int,
    monitor: Monitor,
    may_leap: bool = False,
) -> Trace:
    """Iterate from `start` until the centres settle or cycle, or for `limit` iterations.

    may_leap: every third iteration of plain c-means extrapolates, where that lowers the objective.
    """
    history, objectives = [start], []
    ending: Ending = "unfinished"
    while True:
        progress = monitor.part((len(history) - 1) / (limit + 1), len(history) / (limit + 1))
        moved, objective, spread = step(points, history[-1][None], rule, progress)
        objectives.append(objective[0])
        if ending != "unfinished":
            return Trace(np.array(history), np.array(objectives), ending)
        if are_near(moved, history[-1], spread, tolerance)[0]:
            ending = "converged"
        elif (
            rule.rough and are_near(moved, history[-_LONGEST_CYCLE:], spread, tolerance / 100).any()
        ):
            ending = "cycle"
        elif len(history) == limit:
            ending = "limit"
        elif may_leap and not rule.possibilistic and len(history) % 3 == 0:
            leap = _extrapolated(history[-2], history[-1], moved[0])
            landed, height, _ = step(points, leap[None], rule, progress)
            moved = landed if height < objective else moved
        history.append(moved[0])


def _extrapolated(first: Floats, second: Floats, third: Floats) -> Floats:
    """Where three successive sets of centres are heading: Varadhan and Roland's SQUAREM."""
    change, bend = second - first, third - 2 * second + first
    length = np.clip(np.linalg.norm(change) / (np.linalg.norm(bend) + 1e-300), 1, _LONGEST_LEAP)
    return np.asarray(first + 2 * length * change + length**2 * bend)


def run_restarts(
    points: Floats, starts: Floats, rule: Rule, tolerance: float, limit: int, monitor: Monitor
) -> tuple[Floats, Floats]:
    """The last centres and objective of several runs, which advance together to share overheads."""
    centers, objectives = starts.copy(), np.empty(len(starts))
    active = np.arange(len(starts))
    for iteration in range(limit):
        progress = monitor.step(iteration, limit)
        before = centers[active]
        moved, objectives[active], spread = step(points, before, rule, progress)
        centers[active] = moved
        active = active[~are_near(moved, before, spread, tolerance)]
        if not len(active):
            break
    return centers, objectives


def are_near(
    centers: Floats, others: Floats | list[Floats], spread: Floats, tolerance: float
) -> Bools:
    """Per run, whether every centre is within `tolerance` spreads, or rounding, of the other."""
    excess = ((centers - others) ** 2 - 1e-28 * centers**2).sum(axis=-1).max(axis=-1)
    return np.asarray(excess <= tolerance**2 * spread)


_NOT_WANTED = Assignment(np.empty((0, 0)), np.empty((0, 0)), np.empty(0, bool))


def _sweep(
    points: Floats, centers: Floats, rule: Rule, monitor: Monitor, into: Assignment = _NOT_WANTED
) -> Floats:
    """runs × regions × clusters × sums. The chunks depend on the shapes, never on the threads."""
    runs, clusters, coordinates = centers.shape
    objects, work_per_object = points.shape[1], clusters * (coordinates + 10)
    chunk = loops.BLOCK * max(1, _CHUNK_WORK // (loops.BLOCK * work_per_object))
    chunks, task_work = -(-objects // chunk), min(chunk, objects) * work_per_object
    sums = np.zeros((runs, chunks, 1 + rule.rough, clusters, coordinates + 3))
    inputs = (points, np.array(centers, order="C"), rule.packed, rule.gammas, chunk)

    def work(span: tuple[int, int]) -> None:
        first, last = span
        loops.sweep(*inputs, first, last, sums, into.memberships, into.typicalities, into.boundary)

    # Typicalities take longer, and writing out the memberships much longer.
    cost = 1 + rule.possibilistic + 6 * (into is not _NOT_WANTED)
    spread_over_threads(work, runs * chunks, cost * task_work, monitor)
    return np.asarray(sums.sum(axis=1))


def spread_over_threads(
    work: Callable[[tuple[int, int]], None], tasks: int, task_work: int, monitor: Monitor
) -> None:
    """`work` on spans of the tasks, in waves that are short enough for Cancel."""
    wave = max(kernels.THREADS, _WORK_BETWEEN_REPORTS // task_work)
    for first in range(0, tasks, wave):
        monitor.report(first / tasks, "Moving the centres")
        count = min(wave, tasks - first)
        threads = max(1, min(kernels.THREADS, count, count * task_work // _WORTH_THREADS))
        edges = [first + count * thread // threads for thread in range(threads + 1)]
        kernels.in_threads(work, list(pairwise(edges)))
