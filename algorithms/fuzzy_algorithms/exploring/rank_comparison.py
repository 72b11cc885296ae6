"""Whether a ranking holds under other variants, measures or options."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from fuzzy_algorithms.arrays import Ints, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.methods.ranking.parameters import OPTIONS
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.ranking.variants import variants_for
from fuzzy_algorithms.wording import one_line, some_of

# By title, the changes to the parameters.
Rivals = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True, repr=False)
class RankComparison(Experiment):
    """noun: what the rivals are. ranks: of each row, under each rival that has a value here."""

    result: Ranking
    rivals: Rivals
    noun: str = "variants"
    ranks: Mapping[str, Ints] = field(default_factory=dict, compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        undefined = [title for title in list(self.rivals)[: self.done] if title not in self.ranks]
        return (f"Undefined here: {some_of(undefined)}.",) if undefined else ()

    def summary(self) -> str:
        result, count = self.result, len(self.ranks)
        winner = one_line(result.table.objects[result.order[0]])
        is_sole = np.count_nonzero(result.ranks == 1) == 1
        if count > 1 and all((each == result.ranks).all() for each in self.ranks.values()):
            same = f"All {count} {self.noun} give the same ranking"
            return f"{same}, with {winner} first" if is_sole else same
        wins = sum(each[result.order[0]] == 1 for each in self.ranks.values())
        return f"{winner} is first under {wins} of {count} {self.noun}"

    def listings(self) -> Listings:
        return {"Agreement": self._agreement_listing, "Ranks": self._rank_listing}

    def _agreement_listing(self) -> Listing:
        objects, ranks = self.result.table.objects, self.ranks.values()
        firsts = texts(some_of(objects[each == 1], 3) for each in ranks)
        figures = np.reshape([rank_agreement(self.result.ranks, each) for each in ranks], (-1, 3))
        header = ("Ranked by", "First", "Spearman", "Weighted Spearman", "WS")
        return Listing("Agreement", header, (texts(self.ranks), firsts, *figures.T))

    def _rank_listing(self) -> Listing:
        table = self.result.table
        header, columns = (table.object_header, *self.ranks), (table.objects, *self.ranks.values())
        return Listing("Ranks", header, columns, "objects")

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        ranks: dict[str, Ints] = {}
        for step, (title, changes) in enumerate(self.rivals.items()):
            monitor.report(step / len(self.rivals), title)
            parameters = replace(self.parameters, **changes)
            with suppress(InputError):  # it has no value on this table
                fit = self.method.fit(self.result.prepared, parameters, monitor)
                other: Any = self.method.finish(fit, parameters, monitor)
                ranks = ranks | {title: other.ranks}
            yield replace(self, ranks=ranks, done=step + 1)


def compare_rankings(result: Ranking, rivals: Rivals | None = None) -> RankComparison:
    """By default, the rivals are the variants for the table's kind."""
    check_type(result, Ranking, "the result of fa.rank")
    return RankComparison.on(result, rivals=rivals or variant_rivals(result)).run()


def variant_rivals(result: Ranking) -> Rivals:
    """Of variants that come to the same on this table, only one has a say."""
    used, kind, distinct = result.parameters, result.table.kind, {}
    for name, title in variants_for(kind).items():
        changes: dict[str, Any] = {"variant": name} | dict.fromkeys(OPTIONS)
        options = replace(used, **changes).resolved(kind)
        key = tuple(getattr(options, option) for option in OPTIONS)
        if key not in distinct or name == used.variant:
            distinct[key] = title, changes
    return dict(distinct.values())


def rank_agreement(reference: Ints, other: Ints) -> tuple[float, float, float]:
    """Spearman's coefficient, its weighted form, and WS. Rows that tie take their mean rank."""
    x, y = (ranks + (np.bincount(ranks)[ranks] - 1) / 2 for ranks in (reference, other))
    if (x == y).all():
        return 1, 1, 1
    count = float(len(x))
    spearman = np.corrcoef(x, y)[0, 1] if np.ptp(x) and np.ptp(y) else 0
    weighted = ((x - y) ** 2 * (2 * count + 2 - x - y)).sum() / (
        count * (count + 1) ** 2 * (count - 1)
    )
    ws = (0.5**x * np.abs(x - y) / np.maximum(x - 1, count - x)).sum()
    return float(spearman), float(1 - 6 * weighted), float(1 - ws)
