"""Sets each row of a supposed whole, such as Both sexes, beside those that would be its parts."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts


class Blocks(NamedTuple):
    """A block is the rows that agree in every other key, such as the town and the year.

    Each array has a row for each row of the whole. own: its numbers. least, sums: of its parts.
    parts: how many parts its block has. wholes: how many rows of the whole.
    """

    own: Floats
    least: Floats
    sums: Floats
    parts: Ints
    wholes: Ints

    @classmethod
    def of(cls, is_whole: Bools, unmeasured: Sequence[Texts], values: Floats) -> Self:
        keys = [cells.tolist() for cells in unmeasured if _is_shared(cells, is_whole)]
        numbers: dict[tuple[object, ...], int] = {}
        blocks = np.zeros(len(values), np.int64)
        if keys:
            blocks[:] = [numbers.setdefault(key, len(numbers)) for key in zip(*keys, strict=True)]
        count, own, others = blocks.max() + 1, blocks[is_whole], blocks[~is_whole]
        least, sums = np.full((count, values.shape[1]), np.nan), np.zeros((count, values.shape[1]))
        np.fmin.at(least, others, values[~is_whole])
        np.add.at(sums, others, np.nan_to_num(values[~is_whole]))
        parts, wholes = (np.bincount(each, minlength=count)[own] for each in (others, own))
        return cls(values[is_whole], least[own], sums[own], parts, wholes)

    @property
    def are_a_panel(self) -> bool:
        """There are several, and each has parts for its whole. A list of products has one."""
        are_several = 3 * self.wholes.max() <= len(self.own)
        return bool(are_several and np.mean(self.parts >= 2 * self.wholes) >= 0.9)

    @property
    def shows_a_peer(self) -> bool:
        """A sum or a mean is never the least in its block; one of its peers is, by chance."""
        is_least = self.own + 0.001 * abs(self.own) < np.minimum(self.least, self.sums)
        chances = np.isfinite(self.own + self.least) / (self.parts[:, None] + 1)
        # A whole's margin of error is the least, so half of the columns may be.
        return bool(np.mean(is_least.sum(axis=0) > chances.sum(axis=0) / 3) > 0.5)

    @property
    def shows_a_sum(self) -> bool:
        """Roughly, in any column, since some parts may be withheld."""
        is_near = np.isclose(self.sums, self.own, rtol=0.2)[self.parts > 1]
        return bool((2 * is_near.sum(axis=0) > len(is_near)).any())


def _is_shared(cells: Texts, is_whole: Bools) -> bool:
    """As a town is, by the whole and its parts. A row's id is not, nor a code for the group."""
    own = set(cells[is_whole].tolist())
    return 2 * len(own.intersection(cells[~is_whole].tolist())) > len(own)
