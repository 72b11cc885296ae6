"""Blocks of objects that the attributes cannot tell apart, and how mixed their classes are.

Every level of every attribute gets a random 64-bit key, and an object's key is the XOR of its
levels' keys. Equal keys then mean one block, and taking an attribute away is one more XOR.
"""

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.core.progress import Monitor

Keys = NDArray[np.uint64]

# Entropies are whole numbers of 1/BIT bits, so their sums cannot depend on the order of the rows.
BIT = 2**32


def random_keys(count: int, *seed: int) -> Keys:
    return np.random.default_rng(seed).integers(2**64, size=count, dtype=np.uint64)


def attribute_keys(codes: Ints, monitor: Monitor) -> Keys:
    """The key of each cell of `codes`, which is attributes × objects."""
    keys = np.empty(codes.shape, np.uint64)
    for attribute, levels in enumerate(codes):
        monitor.report(attribute / len(codes))
        keys[attribute] = random_keys(int(levels.max()) + 1, 1, attribute)[levels]
    return keys


def combined(keys: Keys) -> Keys:
    """Each object's key over these attributes."""
    return np.bitwise_xor.reduce(keys, axis=0)


def numbered(keys: Keys) -> Ints:
    """Each object's block, from 0."""
    return np.unique(keys, return_inverse=True)[1]


class Decision:
    """The classes of the labelled objects, against which any split into blocks is measured."""

    def __init__(self, classes: Ints) -> None:
        self.classes = classes
        self.keys = random_keys(int(classes.max()) + 1, 2)[classes]
        counts = np.arange(len(classes) + 1)
        self.n_log_n = np.rint(counts * np.log2(np.maximum(counts, 1)) * BIT).astype(np.int64)
        # More than the rounding in any sum over `n_log_n`, yet under 1e-9 bit an object.
        self.slack = 4 * len(classes)

    def disorder(self, keys: Keys, rows: Ints | slice = slice(None)) -> int:
        """The conditional entropy times the object count, over the blocks that `rows` make up."""
        blocks = keys[rows]
        return self._sum_over(blocks) - self._sum_over(blocks ^ self.keys[rows])

    def bits(self, disorder: int) -> float:
        return disorder / BIT / len(self.classes) if disorder > self.slack else 0.0

    def positive(self, keys: Keys) -> Bools:
        """The objects whose block holds one class alone."""
        blocks = numbered(keys)
        some_class = np.empty(len(keys), np.int64)
        some_class[blocks] = self.classes
        mixed = np.zeros(len(keys), bool)
        mixed[blocks[some_class[blocks] != self.classes]] = True
        return ~mixed[blocks]

    def _sum_over(self, keys: Keys) -> int:
        return int(self.n_log_n[np.unique(keys, return_counts=True)[1]].sum())
