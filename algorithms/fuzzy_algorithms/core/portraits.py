"""What sets each cluster apart, in numbers and in a sentence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.core.listings import Listing, Topic, cluster_title
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.data.scaling import min_max_scaled
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import (
    amount_text,
    and_list,
    brief_names,
    in_a_phrase,
    one_line,
    some_of,
    topic_of,
)

MOST_PORTRAYED, LEADING_TRAITS = 50, 4
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
_VALUES_FOR_SPREADS = 200_000
_NAMED_MEMBERS = _NAMED_TRAITS = 3
# In standard deviations of the whole table.
_NOTABLE = 0.5


@dataclass(frozen=True, eq=False)
class Portraits:
    """Of the largest clusters. A *trait* is a number, a part of a cell, or an interval's middle.

    values: objects × traits. ranked: gives the `attribute_shares`.
    confidence: of some rows, where the method has its own measure.
    """

    table: Table
    labels: Ints
    ranked: Callable[[], dict[int, float]] = dict
    confidence: Callable[[Ints], Floats] | None = None

    @cached_property
    def clusters(self) -> Ints:
        sizes = np.bincount(self.labels + 1)[1:]
        return np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_PORTRAYED, (sizes > 0).sum())])

    @cached_property
    def members(self) -> list[Ints]:
        return [np.flatnonzero(self.labels == cluster) for cluster in self.clusters]

    @cached_property
    def traits(self) -> tuple[str, ...]:
        table = self.table
        names = [name for at, name in enumerate(table.attributes) if at not in table.categories]
        if table.parts == 1 or not table.kind.in_degrees:
            return tuple(names)
        return tuple(f"{name} {part}" for name in names for part in table.part_names)

    @cached_property
    def values(self) -> Floats:
        table = self.table
        cells = np.delete(table.values, list(table.categories), axis=1)
        return cells.reshape(len(cells), -1) if table.kind.in_degrees else cells.mean(axis=2)

    @cached_property
    def means(self) -> Floats:
        """clusters × traits."""
        return np.array([self.values[rows].mean(axis=0) for rows in self.members])

    @cached_property
    def _deviations(self) -> Floats:
        return np.where(np.ptp(self.values, axis=0) > 0, _deviation(self.values), np.inf)

    @cached_property
    def departures(self) -> Floats:
        """clusters × traits: how far each mean is from the table's, in standard deviations."""
        return np.asarray((self.means - self.values.mean(axis=0)) / self._deviations)

    @cached_property
    def shares(self) -> dict[int, float]:
        return self.ranked()

    @cached_property
    def _columns(self) -> Ints:
        """Each trait's attribute."""
        columns = np.delete(np.arange(len(self.table.attributes)), list(self.table.categories))
        return columns.repeat(len(self.traits) // max(1, len(columns)))

    @cached_property
    def strengths(self) -> Floats:
        """Per trait, the share of its variance that lies between the clusters."""
        if self.shares and not self.table.kind.in_degrees:
            return np.array([self.shares[at] for at in self._columns.tolist()])
        sizes = np.array(list(map(len, self.members))) / len(self.labels)
        return np.asarray(sizes @ self.departures**2)

    @cached_property
    def spreads(self) -> Floats:
        """(clusters, then the whole table) × `QUANTILES` × traits."""
        most = max(200, _VALUES_FOR_SPREADS // max(1, len(self.traits)))
        groups = (
            rows[:: 1 + len(rows) // most] for rows in (*self.members, np.arange(len(self.labels)))
        )
        return np.array([np.quantile(self.values[rows], QUANTILES, axis=0) for rows in groups])

    def ranking(self, place: int | None = None) -> Ints:
        """The traits, from the one that best sets apart the cluster at this place, or all."""
        if place is None:
            ranks = {column: rank for rank, column in enumerate(self.shares)}
            places = np.array([ranks.get(at, 0) for at in self._columns])
            return np.lexsort((-self.strengths, places))
        return np.argsort(-self._distinctness(place), kind="stable")

    def _distinctness(self, place: int) -> Floats:
        """A cluster in the middle stands out only by being narrow."""
        share = len(self.members[place]) / len(self.labels)
        apart = np.abs(self.departures[place]) / max(1 - share, 1e-9) * (share < 1)
        width = _deviation(self.values[self.members[place]]) / self._deviations
        is_telling = (self.strengths > 0.5) & (len(self.members[place]) > 1)
        return np.maximum(apart, (1 - width) * is_telling)

    def sentence(self, place: int) -> str:
        rows, scores = self.members[place], self._distinctness(place)
        outside = len(self.labels) - len(rows)
        others = (self.values.sum(axis=0) - len(rows) * self.means[place]) / max(1, outside)
        found = [
            (2 * (own - rest), f"{words} ({own:.0%}; others {rest:.0%})")
            for words, own, rest in self._words_shared(rows).values()
        ]
        # The trait that its name goes by comes first, so that the sentence explains the name.
        if (marking := self._marking_trait(place)) and marking[1] >= _NOTABLE:
            scores[marking[0]] = np.inf
        for trait in np.argsort(-scores, kind="stable")[:_NAMED_TRAITS].tolist():
            name, mean, rest = self.brief_traits[trait], self.means[place, trait], others[trait]
            is_far = outside and abs(mean - rest) >= _NOTABLE * self._deviations[trait]
            if not (is_far or scores[trait] >= _NOTABLE):
                continue
            is_between = self.means[:, trait].min() < mean < self.means[:, trait].max()
            digits = next((n for n in range(3, 15) if f"{mean:.{n}g}" != f"{rest:.{n}g}"), 3)
            level, figures = "middling", f"mean {amount_text(mean)}"
            if stands_out := is_far or not is_between:
                level = "high" if mean > rest else "low"
                figures = f"mean {amount_text(mean, digits)}; others {amount_text(rest, digits)}"
            if answer := self.answer_near(trait, mean):
                figures, theirs = f"around “{answer}”", self.answer_near(trait, rest)
                figures += f"; others “{theirs}”" if stands_out and theirs != answer else ""
            found.append((scores[trait], f"{level} {in_a_phrase(name, 60)} ({figures})"))
        phrases = [phrase for _, phrase in sorted(found, key=lambda each: -each[0])[:_NAMED_TRAITS]]
        if not phrases:
            return "Close to the whole table on every attribute."
        return f"Has {and_list(phrases)}."

    @cached_property
    def brief_traits(self) -> list[str]:
        return brief_names(self.traits)

    def _marking_trait(self, place: int) -> tuple[int, float] | None:
        """The first leading trait on which it is far beyond all other clusters, and by how much.

        Failing that, the first trait of all.
        """
        traits_each = self.table.parts if self.table.kind.in_degrees else 1
        order = self.ranking()[: LEADING_TRAITS * traits_each]
        own, others = self.departures[place, order], np.delete(self.departures, place, 0)[:, order]
        if not others.size:
            return None
        leads = np.maximum(own - others.max(axis=0), others.min(axis=0) - own)
        at = np.argmax(leads >= _NOTABLE)
        return int(order[at]), float(leads[at])

    def epithet(self, place: int) -> str:
        """A few words: the first attribute on which it is beyond all others, or where it lies."""
        shared = self._words_shared(self.members[place])
        column = next((at for at in self.shares if at in shared), -1)
        words = shared[column][0] if column >= 0 else ""
        if (marking := self._marking_trait(place)) is None:
            return words
        trait, lead = marking
        mean, others = self.means[place, trait], np.delete(self.means[:, trait], place)
        name = topic_of(self.brief_traits[trait])
        if words and self.shares[column] >= self.strengths[trait]:
            return words
        if lead < _NOTABLE and (words or self.strengths[trait] < _NOTABLE / 2):
            return words
        if answer := self.answer_near(trait, mean):
            # The answer goes first, since it must survive where the name is cut short.
            return f"“{one_line(answer, 28)}”: {name}"
        if lead >= _NOTABLE:
            level = "high" if mean > others[0] else "low"
        elif len(others) == 2 and others.min() < mean < others.max():
            level = "middling"
        else:
            digits = -math.floor(math.log10(self._deviations[trait] / 2))
            return f"{name} near {amount_text(round(mean, digits), 15)}"
        joint = " " if in_a_phrase(name) == name else ": "
        return f"{level.capitalize()}{joint}{name}"

    def answers(self, trait: int) -> Sequence[str]:
        """The words that a trait's ranks 1, 2, … stand for; none unless it has ordered answers."""
        if not self.table.orders:
            return ()
        numbers = [x for x in self.table.attribute_columns if x.role is not Role.CATEGORIES]
        return numbers[trait].words

    def answer_near(self, trait: int, rank: float) -> str:
        words = self.answers(trait)
        return one_line(words[int(rank + 0.5) - 1]) if words else ""

    def _words_shared(self, rows: Ints) -> dict[int, tuple[str, float, float]]:
        """By attribute, an answer that marks these rows, and its share among them and the rest."""
        found, outside = {}, len(self.labels) - len(rows)
        for column in self.table.categories if outside else ():
            codes = self.table.category_codes(column)
            word = int(np.bincount(codes[rows]).argmax())
            inside = np.count_nonzero(codes[rows] == word)
            own, rest = inside / len(rows), (np.count_nonzero(codes == word) - inside) / outside
            if own > 0.5 and own - rest >= _NOTABLE / 2:
                name, said = self.table.attributes[column], self.table.categories[column][word]
                found[column] = f"{one_line(name)} “{one_line(said)}”", float(own), float(rest)
        return found

    def typical_and_doubtful(self, place: int) -> tuple[Ints, Ints]:
        """The members nearest to the mean, and those least sure to belong."""
        rows, points = self.members[place], self._points
        gaps = ((points[rows] - self._middles[place]) ** 2).sum(axis=1)
        if self.confidence is not None:
            confidence = self.confidence(rows)
        elif len(rivals := np.delete(self._middles, place, axis=0)):
            nearest = np.min([((points[rows] - each) ** 2).sum(axis=1) for each in rivals], axis=0)
            confidence = nearest / (nearest + gaps + 1e-300)
        else:
            confidence = -gaps
        count = min(_NAMED_MEMBERS, (len(rows) + 1) // 2)
        doubtful = np.lexsort((-gaps, confidence))[: min(count, len(rows) - count)]
        gaps[doubtful] = np.inf
        return rows[np.argsort(gaps, kind="stable")[:count]], rows[doubtful]

    @cached_property
    def _points(self) -> Floats:
        return min_max_scaled(self.table)

    @cached_property
    def _middles(self) -> Floats:
        return np.array([self._points[rows].mean(axis=0) for rows in self.members])

    def listing(self) -> Listing:
        places, names = range(len(self.clusters)), self.table.objects
        named = [
            [some_of(names[rows]) if len(rows) else "" for rows in self.typical_and_doubtful(at)]
            for at in places
        ]
        columns = (self.clusters + 1, texts(map(self.sentence, places)), *np.array(named, object).T)
        header = ("Cluster", "What sets it apart", "Most typical", "Most doubtful")
        return Listing(Topic.PORTRAITS, header, columns, cluster_column=0)

    def attribute_listing(self) -> Listing:
        order = self.ranking()
        titles = map(cluster_title, self.clusters.tolist())
        header = ("Attribute", "Spread explained", "Mean of all", *titles)
        columns = (texts(self.traits), self.strengths, self.values.mean(axis=0), *self.means)
        ordered = tuple(each[order] for each in columns)
        headers = dict(enumerate(self.clusters.tolist(), 3))
        return Listing(Topic.ATTRIBUTES, header, ordered, cluster_headers=headers)


def _deviation(values: Floats) -> Floats:
    """Each column's standard deviation, scaled first so that tiny values' squares do not vanish."""
    sizes = np.abs(values).max(axis=0)
    return np.asarray((values / np.where(sizes > 0, sizes, 1)).std(axis=0) * sizes)
