"""Sets each row of a supposed whole, such as Both sexes, beside those that would be its parts."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts

_FEWEST_COMPLETE, _NEARLY_ALL = 10, 0.9


class Blocks(NamedTuple):
    """A block is the rows that agree in their keys, such as the town and the year.

    Each array has a row for each row of the whole. own: its numbers. least, sums: of its parts.
    is_complete: no part is blank. parts, wholes: how many rows of each its block has.
    """

    own: Floats
    least: Floats
    sums: Floats
    is_complete: Bools
    parts: Ints
    wholes: Ints

    @classmethod
    def of(cls, is_whole: Bools, unmeasured: Sequence[Texts], values: Floats) -> Self:
        blocks = _block_numbers(is_whole, unmeasured)
        count, own, others = blocks.max() + 1, blocks[is_whole], blocks[~is_whole]
        least, sums = np.full((count, values.shape[1]), np.nan), np.zeros((count, values.shape[1]))
        of_parts = values[~is_whole]
        np.fmin.at(least, others, of_parts)
        np.add.at(sums, others, np.nan_to_num(of_parts))
        is_complete = np.ones(sums.shape, bool)
        np.logical_and.at(is_complete, others, np.isfinite(of_parts))
        parts, wholes = (np.bincount(each, minlength=count)[own] for each in (others, own))
        return cls(values[is_whole], least[own], sums[own], is_complete[own], parts, wholes)

    @property
    def are_a_panel(self) -> bool:
        """There are several, and each has parts for its whole. A list of products has one."""
        are_several = 3 * self.wholes.max() <= len(self.own)
        return bool(are_several and np.mean(self.parts >= 2 * self.wholes) >= _NEARLY_ALL)

    @property
    def shows_a_peer(self) -> bool:
        """A sum or a mean is never the least in its block; one of its peers is, by chance."""
        is_least = self.own + 0.001 * abs(self.own) < np.minimum(self.least, self.sums)
        is_known = np.isfinite(self.own + self.least)
        # A blank part may be the least. Where few blocks are complete, the others must do.
        has_few = (is_known & self.is_complete).sum(axis=0) < _FEWEST_COMPLETE
        is_counted = is_known & (self.is_complete | has_few)
        by_chance = (is_counted / (self.parts[:, None] + 1)).sum(axis=0)
        is_often_least = (is_least & is_counted).sum(axis=0) > by_chance / 3
        return bool(2 * is_often_least.sum() > is_counted.any(axis=0).sum())

    @property
    def shows_a_sum(self) -> bool:
        """Roughly, in any column, since some parts may be withheld."""
        is_near = np.isclose(self.sums, self.own, rtol=0.2)[self.parts > 1]
        return bool((2 * is_near.sum(axis=0) > len(is_near)).any())


def _block_numbers(is_whole: Bools, unmeasured: Sequence[Texts]) -> Ints:
    """Each row's block, by the columns that are keys.

    Once the whole's rows are apart, a column that takes away their parts is no key but a status.
    """
    blocks = np.zeros(len(is_whole), np.int64)
    for cells in (cells for cells in unmeasured if _is_shared(cells, is_whole)):
        numbers: dict[tuple[int, object], int] = {}
        keys = zip(blocks.tolist(), cells.tolist(), strict=True)
        finer = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        parts = np.bincount(finer[~is_whole], minlength=len(numbers))[finer[is_whole]]
        if len(np.unique(blocks[is_whole])) < is_whole.sum() or np.mean(parts > 1) >= _NEARLY_ALL:
            blocks = finer
    return blocks


def _is_shared(cells: Texts, is_whole: Bools) -> bool:
    """As a town is, by the whole and its parts. A row's id is not, nor a code for the group."""
    own = set(cells[is_whole].tolist())
    return 2 * len(own.intersection(cells[~is_whole].tolist())) > len(own)
