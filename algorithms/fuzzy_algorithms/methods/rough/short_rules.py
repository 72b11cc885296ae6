"""Decision rules with no needless condition, and the classes that they give to new cases."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.methods.rough.blocks import attribute_keys, combined

MAX_PATTERNS = 20_000
ANY = -1
_CELLS_AT_A_TIME = 200_000


@dataclass(frozen=True, eq=False)
class ShortRules:
    """conditions: rules × attributes; the level asked for, or `ANY`. The best supported come first.

    counts: rules × classes; the labelled objects that meet the conditions.
    """

    conditions: Ints
    counts: Floats

    def classify(self, codes: Ints, monitor: Monitor) -> Ints:
        """The rules that a case misses by the fewest conditions vote, each with its objects.

        Returns each case's class, the first rule to vote for it, and whether that is met in full.
        """
        patterns, places = distinct(codes, monitor)
        found = []
        for misses in mismatches(patterns, self.conditions, monitor):
            voters = misses == misses.min(axis=1, keepdims=True)
            classes = (voters @ self.counts).argmax(axis=1)
            rules = (voters * (1 + (self.counts.argmax(axis=1) == classes[:, None]))).argmax(axis=1)
            found.append(np.stack([classes, rules, misses.min(axis=1) == 0]))
        return np.hstack(found)[:, places]


def distinct(codes: Ints, monitor: Monitor) -> tuple[Ints, Ints]:
    """The different rows, and each row's place among them."""
    keys = combined(attribute_keys(codes.T, monitor.part(0, 0)))
    _, examples, places = np.unique(keys, return_index=True, return_inverse=True)
    return codes[examples], places


def mismatches(rows: Ints, others: Ints, monitor: Monitor) -> Iterator[NDArray[np.int16]]:
    """Some rows at a time × `others`: on how many attributes they differ. `ANY` suits all."""
    # Narrow numbers, kept together by attribute, are compared many at a time.
    narrow = np.min_scalar_type(-1 - max(rows.max(initial=0), others.max(initial=0)))
    columns, step = others.T.astype(narrow, order="C"), 1 + _CELLS_AT_A_TIME // len(others)
    unasked = (columns == ANY).sum(axis=0, dtype=np.int16)
    for start in range(0, len(rows), step):
        monitor.report(start / len(rows), "Placing new rows")
        some = rows[start : start + step].astype(narrow)
        misses = np.tile(-unasked, (len(some), 1))
        for ours, theirs in zip(some.T, columns, strict=True):
            misses += ours[:, None] != theirs
        yield misses


def shorten(codes: Ints, classes: Ints, monitor: Monitor, most: int) -> ShortRules | None:
    """For each pattern that no rule covers yet, the few conditions that shut out other classes.

    None if that takes more than `most` rules, or the table has too many different rows.
    """
    patterns, places = np.unique(codes[classes >= 0], axis=0, return_inverse=True)
    if len(patterns) > MAX_PATTERNS:
        return None
    counts = np.zeros((len(patterns), classes.max() + 1))
    np.add.at(counts, (places.ravel(), classes[classes >= 0]), 1)
    decided, sizes = counts.argmax(axis=1), counts.sum(axis=1)
    covered, rules, tallies = np.zeros(len(patterns), bool), list[Ints](), []
    for at in np.argsort(-sizes, kind="stable").tolist():
        if not covered[at]:
            if len(rules) == most:
                return None
            monitor.report(covered.mean(), "Shortening rules")
            agree, same = patterns == patterns[at], decided == decided[at]
            kept = _needed_conditions(agree[same], sizes[same], agree[~same], sizes[~same])
            covered |= (met := agree[:, kept].all(axis=1))
            rules.append(np.where(np.isin(np.arange(agree.shape[1]), kept), patterns[at], ANY))
            tallies.append(counts[met].sum(axis=0))
    order = np.argsort(-np.max(tallies, axis=1), kind="stable")
    return ShortRules(np.array(rules)[order], np.array(tallies)[order])


def _needed_conditions(
    positives: Bools, weights: Floats, negatives: Bools, negative_weights: Floats
) -> list[int]:
    """Conditions are added by FOIL's information gain, and the needless ones dropped again.

    positives, negatives: patterns of the rule's class, and of others, × the conditions they meet.
    """
    kept, all_negatives = list[int](), negatives
    while len(negatives):
        good, bad = weights @ positives, negative_weights @ negatives
        before = weights.sum() / (weights.sum() + negative_weights.sum())
        gains = np.where(
            negatives.all(axis=0), -np.inf, good * np.log(good / (good + bad) / before)
        )
        kept.append(best := int(gains.argmax()))
        positives, weights = positives[positives[:, best]], weights[positives[:, best]]
        negatives, negative_weights = (
            negatives[negatives[:, best]],
            negative_weights[negatives[:, best]],
        )
    for column in list(kept):
        if (
            not all_negatives[:, (rest := [each for each in kept if each != column])]
            .all(axis=1)
            .any()
        ):
            kept = rest
    return kept
