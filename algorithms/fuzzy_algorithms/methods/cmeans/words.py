"""Attributes of words: which of them go together, and how they become coordinates."""

from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.data.arrangement import canonical_order, spelling_ranks
from fuzzy_algorithms.data.table import Table

# Each word is a coordinate of 0 or this much, which spreads about as a number does in its range.
WEIGHT = 0.5
# A word is no more exact than a rounded number: this is the variance of such a rounding.
VARIANCE_FLOOR = WEIGHT**2 / 12
_MOST_WORDS, _MOST_IN_ALL, _MOST_AXES = 20, 1000, 10
_MOST_ATTRIBUTES, _MOST_ROWS = 100, 2000
# In standard errors. Chance takes one pair of unrelated attributes in 10,000 this far.
_BEYOND_CHANCE = 3.7
_FEWEST_USES = 3


class WordAxes(NamedTuple):
    """The principal axes of a 0/1 coding, in which each of the commoner words has a column.

    columns, codes: the attribute and the category of each word. axes: words × coordinates.
    """

    columns: Ints
    codes: Ints
    shares: Floats
    axes: Floats

    @classmethod
    def of(cls, table: Table) -> Self:
        words = np.array(sorted(table.categories))
        rows, order = canonical_order(table.take_attributes(words))
        rows, words = rows[:: 1 + len(rows) // _MOST_ROWS], words[order]
        pairs = [
            (column, code)
            for column in words.tolist()
            for code in _commonest(table, column, rows)[: max(1, _MOST_IN_ALL // len(words))]
        ]
        columns, codes = np.array(pairs).T
        coded = table.values[rows][:, columns, 0] == codes
        shares = coded.mean(axis=0)
        variances, axes = np.linalg.eigh((coded - shares).T @ (coded - shares))
        count = np.clip(np.count_nonzero(variances > 1e-9), 1, _MOST_AXES)
        return cls(columns, codes, shares, axes[:, -count:])

    def to_points(self, values: Floats) -> Floats:
        """… × attributes × 1, as … × coordinates."""
        points = np.zeros((*values.shape[:-2], self.axes.shape[1])) - self.shares @ self.axes
        for column, code, place in zip(self.columns, self.codes, self.axes, strict=True):
            points[values[..., column, 0] == code] += place
        return np.asarray(WEIGHT * points)

    def likeliest(self, points: Floats) -> dict[int, Ints]:
        """By attribute, the category that these points lean to most."""
        shares = self.shares + points @ self.axes.T / WEIGHT
        return {
            column: self.codes[np.where(self.columns == column, shares, -np.inf).argmax(axis=-1)]
            for column in np.unique(self.columns).tolist()
        }


def agreeing_words(table: Table) -> dict[int, float]:
    """The attributes of words that go with another one, each with its highest Cramér's V."""
    columns = [at for at in table.attributes_in_use.tolist() if at in table.categories]
    if len(columns) < 2:
        return {}
    columns, rows = sorted(columns, key=table.attributes.__getitem__), table.rows_in_use
    if len(rows) > _MOST_ROWS:
        # Only equal rows tie, so this sample does not depend on the order of the table.
        codes = [_by_spelling(table, column, rows) for column in columns[:_MOST_ATTRIBUTES]]
        rows = rows[np.lexsort(codes)[:: 1 + len(rows) // _MOST_ROWS]]
    coded = {}
    for column in columns[:_MOST_ATTRIBUTES]:
        own = table.category_codes(column, rows)[:, None] == _commonest(table, column, rows)
        coded[column] = own[:, own.sum(axis=0) >= _FEWEST_USES].astype(float)
    found: dict[int, float] = {}
    for pair in combinations(coded, 2):
        if strength := _association(coded[pair[0]].T @ coded[pair[1]]):
            found |= {column: max(strength, found.get(column, 0)) for column in pair}
    return found


def _by_spelling(table: Table, column: int, rows: Ints) -> Ints:
    ranks = np.append(spelling_ranks(table.categories[column]), -1)
    return np.asarray(ranks[table.category_codes(column, rows)])


def _commonest(table: Table, column: int, rows: Ints) -> Ints:
    words, codes = table.categories[column], table.category_codes(column, rows)
    uses = np.bincount(codes[codes >= 0], minlength=len(words))
    return np.lexsort((spelling_ranks(words), -uses))[: min(_MOST_WORDS, np.count_nonzero(uses))]


def _association(counts: Floats) -> float:
    """Cramér's V of a table of counts, or 0 if chance would explain it."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0.0
    total, freedom = counts.sum(), (len(counts) - 1) * (counts.shape[1] - 1)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
    chi_square = ((counts - expected) ** 2 / expected).sum()
    # Rare words that meet by chance inflate χ², but hardly the likelihood ratio.
    ratio = 2 * (counts * np.log(counts.clip(min=1) / expected)).sum()
    # By Wilson and Hilferty, the cube root of either is nearly normal.
    variance = 2 / (9 * freedom)
    if np.cbrt(min(chi_square, ratio) / freedom) < 1 - variance + _BEYOND_CHANCE * variance**0.5:
        return 0.0
    return float(np.sqrt(chi_square / total / (min(counts.shape) - 1)))
