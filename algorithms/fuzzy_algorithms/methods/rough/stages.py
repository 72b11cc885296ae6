"""All that precedes the scan: discretising, reducing and approximating."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.notation import answers_between
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.rough.blocks import (
    Approximations,
    Decision,
    approximate,
    attribute_keys,
    combined,
)
from fuzzy_algorithms.methods.rough.cuts import entropy_cuts, equal_frequency_cuts
from fuzzy_algorithms.methods.rough.reducts import Attributes, Dependence, dependence
from fuzzy_algorithms.wording import number_text, one_line

MAX_OBJECTS = 500_000
MAX_ATTRIBUTES = 1_000
MAX_CLASSES = 200
MAX_LEVELS = 10_000
# Numbers that differ by a smaller share than this differ by rounding alone.
_NOISE = 1e-13


@dataclass(frozen=True, eq=False)
class Stages:
    """It stays the same object while only the similarity or the minimum size moves.

    cuts: for each numeric attribute, by position, its rising cuts. A value on a cut is below it.
    codes: objects × attributes; each cell's level, named in `levels`.
    kept: the attributes that the clusters, approximations and rules use.
    entropies: H in bits, of the table as given and as discretised.
    The last three fields are None for a table with no decision.
    """

    table: Table
    cuts: dict[int, Floats]
    codes: Ints
    kept: Attributes
    entropies: tuple[float, float] | None = None
    dependence: Dependence | None = None
    approximations: Approximations | None = None

    @cached_property
    def levels(self) -> tuple[tuple[str, ...], ...]:
        """For each attribute, the name of each level: a category, or a range such as "≤ 2.45"."""
        return tuple(map(self._level_names, range(len(self.table.attributes))))

    def _level_names(self, column: int) -> tuple[str, ...]:
        if column not in self.cuts:
            return self.table.words[column]
        cuts, order = self.cuts[column], self.table.orders.get(column)
        if order and len(cuts):
            return tuple(answers_between(order, *ends) for ends in pairwise([0, *cuts, np.inf]))
        return _range_names(cuts, self.table.values[:, column, 0])

    def codes_of(self, new: Table, monitor: Monitor) -> Ints:
        return _discretise(new, self.cuts, monitor)

    def names(self, attributes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.table.attributes[attribute] for attribute in attributes)


def binned_stages(table: Table, bins: int, monitor: Monitor) -> Stages:
    """Without the label."""
    cuts = {}
    for column, values in _numeric(table).items():
        monitor.report(column / len(table.attributes), "Binning")
        cuts[column] = equal_frequency_cuts(values, bins)
    codes = _discretise(table, cuts, monitor)
    return _within_limits(Stages(table, cuts, codes, _varying(codes)))


def with_rounded_fillings(table: Table, filled: Bools) -> Table:
    """Filled cells are means, whose last bits must not part them from equal values."""
    values = table.values.copy()
    for column in np.flatnonzero(filled.any(axis=0)).tolist():
        distinct, places = np.unique(values[:, column, 0], return_inverse=True)
        noise = _NOISE * np.maximum(np.abs(distinct), np.median(np.abs(distinct)))
        starts = np.diff(distinct, prepend=-np.inf) > noise
        values[:, column, 0] = distinct[starts][starts.cumsum() - 1][places]
    return replace(table, values=values)


def _numeric(table: Table) -> dict[int, Floats]:
    columns = range(len(table.attributes))
    return {at: table.values[:, at, 0] for at in columns if at not in table.categories}


def _within_limits(stages: Stages) -> Stages:
    levels = stages.codes.max(axis=0)[list(stages.kept)] + 1
    if levels.sum() > MAX_LEVELS:
        name = one_line(stages.table.attributes[stages.kept[levels.argmax()]])
        raise InputError(
            f"The attributes have {levels.sum():,} categories and ranges in all; the limit is "
            f"{MAX_LEVELS:,}. Leave some out: {name} has the most."
        )
    return stages


def decision_stages(
    table: Table,
    order: Sequence[int],
    tolerance: float,
    reduction: str,
    unit_free: bool,
    monitor: Monitor,
) -> Stages:
    """Of attributes that tie, the earlier in `order` is preferred."""
    if (count := len(table.classes[0])) > MAX_CLASSES:
        raise InputError(
            f"Rough clustering takes up to {MAX_CLASSES:,} different labels; there are {count:,}."
        )
    # Each ordered answer is a level of its own, as a category is, or reducts would be lost.
    numeric = {at: cells for at, cells in _numeric(table).items() if at not in table.orders}
    classes = table.classes[1]
    known = np.flatnonzero(classes >= 0)
    decision = Decision(classes[known])
    raw = np.empty((len(table.attributes), len(known)), np.int64)
    for column in range(len(raw)):
        monitor.report(0, "Sorting values")
        cells = numeric[column] if column in numeric else table.category_codes(column)
        raw[column] = np.unique(cells[known], return_inverse=True)[1]
    keys = attribute_keys(raw, monitor.part(0, 0))

    found = (
        dependence(raw, order, decision, monitor.part(0, 0.2)) if reduction == "before" else None
    )
    used = [column for column in order if not (found and found.gamma) or column in found.greedy]
    source = decision.entropy(combined(keys[used]))
    monitor.report(0.2, "Sorting values")
    cuts = {column: np.empty(0) for column in numeric} | entropy_cuts(
        {column: numeric[column][known] for column in used if column in numeric},
        combined(keys[[column for column in used if column not in numeric]]),
        decision,
        source,
        tolerance,
        monitor.part(0.2, 0.8),
    )
    if unit_free and len(known) < len(table):
        cuts = {
            at: _moved_past_rounding(each, numeric[at][classes < 0]) for at, each in cuts.items()
        }
    codes = _discretise(table, cuts, monitor.part(0.8, 0.8))
    known_codes = codes.T.take(known, axis=1)
    found = found or dependence(known_codes, order, decision, monitor.part(0.8, 1))
    kept = _varying(codes)
    # With γ = 0 the only reduct is the empty one, which would leave nothing to cluster by.
    if reduction != "none" and found.gamma:
        kept = tuple(column for column in kept if column in found.greedy)
    monitor.report(1, "Finding rules")
    before = decision.bits(decision.entropy(combined(keys)))
    ending = monitor.part(1, 1)
    after = decision.bits(decision.entropy(combined(attribute_keys(known_codes, ending))))
    approximations = approximate(codes[:, list(kept)], classes, ending)
    return _within_limits(Stages(table, cuts, codes, kept, (before, after), found, approximations))


def _moved_past_rounding(cuts: Floats, unlabelled: Floats) -> Floats:
    """A value just midway between two labelled ones is on its cut, however the sum was rounded."""
    values = np.append(np.sort(unlabelled), np.inf)
    above = values[np.searchsorted(values, cuts)]
    noise = _NOISE * np.maximum(np.abs(cuts), np.median(np.abs(unlabelled)))
    return np.where(above - cuts <= noise, above, cuts)


def check_rough_size(table: Table) -> None:
    for count, limit, noun in (
        (len(table), MAX_OBJECTS, "objects"),
        (len(table.attributes), MAX_ATTRIBUTES, "attributes"),
    ):
        if count > limit:
            raise InputError(f"Rough clustering takes up to {limit:,} {noun}; there are {count:,}.")


def _discretise(table: Table, cuts: dict[int, Floats], monitor: Monitor) -> Ints:
    # Each attribute is kept together in memory, since nearly every later step goes by attribute.
    codes = np.empty(table.values.shape[:2], np.int64, order="F")
    for column, values in enumerate(table.values[:, :, 0].T):
        monitor.report(1, "Discretising")
        if column in cuts:
            codes[:, column] = np.searchsorted(cuts[column], values)
        else:
            codes[:, column] = table.category_codes(column)
    return codes


def _varying(codes: Ints) -> Attributes:
    return tuple(np.flatnonzero((codes != codes[0]).any(axis=0)).tolist())


def _range_names(cuts: Floats, values: Floats) -> tuple[str, ...]:
    if not len(cuts):
        return ("any",)
    # As few digits as leave every value on its own side of every cut.
    values = np.sort(values)
    below = np.searchsorted(values, cuts, side="right")
    for digits in (*range(4, 16), None):
        shown = [number_text(cut, digits) for cut in cuts.tolist()]
        if (np.searchsorted(values, np.array(shown, float), side="right") == below).all():
            break
    between = (f"({low}, {high}]" for low, high in pairwise(shown))
    return (f"≤ {shown[0]}", *between, f"> {shown[-1]}")
