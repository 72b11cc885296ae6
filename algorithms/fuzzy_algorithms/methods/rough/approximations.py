"""Lower and upper approximations of the classes, and the decision rules they give."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, renumber_by_first_appearance
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.rough.blocks import attribute_keys, combined
from fuzzy_algorithms.scores.agreement import overlaps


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
