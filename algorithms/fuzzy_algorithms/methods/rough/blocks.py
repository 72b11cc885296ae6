"""Blocks of objects that the attributes cannot tell apart, and the approximations that they give.

Every level of every attribute gets a random 64-bit key, and an object's key is the XOR of its
levels' keys. Equal keys then mean one block, and taking an attribute away is one more XOR.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.scores.agreement import overlaps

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

    def entropy(self, keys: Keys, rows: Ints | slice = slice(None)) -> int:
        """The conditional entropy times the object count, over the blocks that `rows` make up."""
        blocks = keys[rows]
        return self._sum_over(blocks) - self._sum_over(blocks ^ self.keys[rows])

    def bits(self, entropy: int) -> float:
        return entropy / BIT / len(self.classes) if entropy > self.slack else 0.0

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


@dataclass(frozen=True, eq=False)
class Rules:
    """One rule for each block and each class in it: the certain and best supported first.

    examples: an object that meets the rule's conditions; its levels are those conditions.
    support: the objects that meet the conditions and have the class.
    confidence: their share of the labelled objects that meet the conditions.
    """

    examples: Ints
    classes: Ints
    support: Ints
    confidence: Floats

    def __len__(self) -> int:
        return len(self.classes)


@dataclass(frozen=True, eq=False)
class Approximations:
    """blocks: each object's block. An unlabelled object has −1 and is in no approximation."""

    blocks: Ints
    rules: Rules

    def lower(self, class_index: int) -> Bools:
        """The objects whose block holds this class alone."""
        return self._covered((self.rules.classes == class_index) & (self.rules.confidence == 1))

    def upper(self, class_index: int) -> Bools:
        """The objects whose block holds this class at all."""
        return self._covered(self.rules.classes == class_index)

    @property
    def positive(self) -> Bools:
        """The objects in some class's lower approximation."""
        return self._covered(self.rules.confidence == 1)

    def _covered(self, rules: Bools) -> Bools:
        chosen = np.zeros(len(self.blocks) + 1, bool)
        chosen[self.blocks[self.rules.examples[rules]]] = True
        return chosen[self.blocks]


def approximate(codes: Ints, classes: Ints, monitor: Monitor) -> Approximations:
    """From `codes` (objects × attributes) and each object's class, −1 where unknown."""
    known = np.flatnonzero(classes >= 0)
    blocks = np.full(len(classes), -1)
    keys = combined(attribute_keys(codes.T.take(known, axis=1), monitor.part(0, 0.3)))
    blocks[known] = renumber_by_first_appearance(keys)
    monitor.report(0.6)
    block, decided, support = overlaps(blocks, classes)
    monitor.report(0.8)
    confidence = support / np.bincount(blocks[known])[block]
    example = np.empty(len(known), np.int64)
    example[blocks[known]] = known
    order = np.lexsort((-support, -confidence))
    rules = Rules(example[block[order]], decided[order], support[order], confidence[order])
    return Approximations(blocks, rules)
