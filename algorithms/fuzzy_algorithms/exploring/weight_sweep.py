"""How a ranking changes as one weight runs from 0 to 1, and where the winner flips."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.data.object_names import attributes_named
from fuzzy_algorithms.errors import check_type
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.ranking.weights import with_weight_at
from fuzzy_algorithms.wording import one_line

_LEADERS = 8
# How closely a flip is found. The ends stay this far from 0 and 1, where rows tie by accident.
_PRECISION = 2e-4
LEVELS = np.linspace(0, 1, 41).clip(_PRECISION, 1 - _PRECISION)


class Flip(NamedTuple):
    """At this level of an attribute's weight, the first place passes between two rows."""

    attribute: int
    level: float
    before: int
    after: int


class Course(NamedTuple):
    """indices: `LEVELS` × `rows`, the leaders and all that ever win. first: the winner at 0."""

    rows: Ints
    indices: Floats
    first: int
    flips: tuple[Flip, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class WeightSweep(Experiment):
    """columns: the attributes of the result's table whose weights move, each on its own."""

    result: Ranking
    columns: tuple[int, ...]
    courses: dict[int, Course] = field(default_factory=dict, compare=False)

    @property
    def flips(self) -> list[Flip]:
        return [flip for course in self.courses.values() for flip in course.flips]

    def summary(self) -> str:
        """On the flip that the smallest change of a weight brings about."""
        result, table, first = self.result, self.result.table, self.result.order[0]
        winner = one_line(table.objects[first], 24)
        if np.count_nonzero(result.ranks == 1) > 1:
            return result.summary()
        if not (flips := [flip for flip in self.flips if first in (flip.before, flip.after)]):
            which = "attribute" if len(self.courses) == len(table.attributes) else "of these"
            name = one_line(table.attributes[self.columns[0]], 24)
            subject = name if len(self.columns) == 1 else f"any one {which}"
            return f"{winner} stays first, whatever {subject} weighs"
        flip = min(flips, key=lambda each: abs(each.level - result.levels[each.attribute]))
        rival, side = (flip.after, "above") if flip.before == first else (flip.before, "below")
        return (
            f"{one_line(table.objects[rival], 24)} overtakes {winner} if "
            f"{one_line(table.attributes[flip.attribute], 24)} weighs {side} {flip.level:.2f}"
        )

    def listings(self) -> Listings:
        curves = {"By weight": self._index_listing} if len(self.courses) == 1 else {}
        return {"Flips": self._flip_listing, **curves}

    def _flip_listing(self) -> Listing:
        table, flips = self.result.table, np.reshape(self.flips, (-1, 4))
        at, _, before, after = flips.T.astype(int)
        header = ("Attribute", "Weight", "Flips at", "First below", "First above")
        weights = self.result.levels[at], flips[:, 1].round(3)
        names = table.objects[before], table.objects[after]
        return Listing("Flips", header, (texts(table.attributes)[at], *weights, *names))

    def _index_listing(self) -> Listing:
        course = self.courses[self.columns[0]]
        names = self.result.table.objects[course.rows]
        return Listing.of_matrix("By weight", "Weight", LEVELS.round(4), names, course.indices)

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        courses: dict[int, Course] = {}
        for step, column in enumerate(self.columns):
            if earlier and column in earlier.courses and self._differs_only_in(column, earlier):
                course = earlier.courses[column]
            else:
                course = _course(self.result, column, monitor.step(step, len(self.columns)))
            courses = courses | {column: course}
            yield replace(self, courses=courses, done=step + 1)

    def _differs_only_in(self, column: int, other: Self) -> bool:
        """So a course is kept while that very weight is dragged. Sliders round to four digits."""
        one, two = self.result, other.result
        if one.ranker is not two.ranker or one.parameters.majority != two.parameters.majority:
            return False
        own, theirs = (with_weight_at(x.table.kind, x.weights, column, 0.5) for x in (one, two))
        return own.ndim == 1 and np.allclose(own, theirs, rtol=1e-3, atol=0)


def _course(result: Ranking, column: int, monitor: Monitor) -> Course:
    weights_at = partial(with_weight_at, result.table.kind, result.weights, column)
    ranker, majority = result.ranker, result.parameters.majority
    weightings = list(map(weights_at, LEVELS))

    def flips_between(low: float, before: int, high: float, after: int) -> Iterator[Flip]:
        middle = float(low + high) / 2
        if before != after and high - low < _PRECISION:
            yield Flip(column, middle, before, after)
        elif before != after:
            monitor.report(1)
            winner = ranker.assess(weights_at(middle), majority).winner()
            yield from flips_between(low, before, middle, winner)
            yield from flips_between(middle, winner, high, after)

    rows, indices = result.order[:_LEADERS], []
    winners = [(result.levels[column], int(result.order[0]))]
    for step, found in enumerate(ranker.assess_each(weightings, majority)):
        monitor.report(step / len(LEVELS))
        winners.append((LEVELS[step], found.winner()))
        indices.append(found.index[rows])
    winners = sorted(winners if 0 < winners[0][0] < 1 else winners[1:])
    flips = tuple(flip for one, other in pairwise(winners) for flip in flips_between(*one, *other))
    if others := sorted({row for flip in flips for row in flip[2:]}.difference(rows)):
        rows = np.append(rows, others)
        indices = [each.index[rows] for each in ranker.assess_each(weightings, majority)]
    return Course(rows, np.array(indices), winners[0][1], flips)


def sweep_weight(result: Ranking, *attributes: str) -> WeightSweep:
    """The weight of each of these attributes in turn; by default, of every one."""
    check_type(result, Ranking, "the result of fa.rank")
    columns = attributes_named(result.table, attributes) or range(len(result.table.attributes))
    return WeightSweep.on(result, columns=tuple(columns)).run()
