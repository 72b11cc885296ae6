"""The pairs of sets on which papers compare measures, and which values are counter-intuitive."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.measures.measure_types import NEARLY, Measure

# Pairs × (A, B) × one attribute × (μ, ν). Most papers print the first six.
STANDARD_PAIRS = np.array(
    [
        [(0.3, 0.3), (0.4, 0.4)],
        [(0.3, 0.4), (0.4, 0.3)],
        [(1, 0), (0, 0)],
        [(0.5, 0.5), (0, 0)],
        [(0.4, 0.2), (0.5, 0.3)],
        [(0.4, 0.2), (0.5, 0.2)],
        [(0.6, 0.4), (0, 0)],
        [(0, 0.87), (0.28, 0.55)],
        [(0.6, 0.27), (0.28, 0.55)],
    ]
)[:, :, None]
# Authors disagree on the fifth and sixth, so those are shown but not judged.
STANDARD_CONTRASTS = ((0, 1), (2, 3))


def usual_pairs(kind: Kind, parts: int, count: int = 6) -> list[Floats]:
    """The first of `STANDARD_PAIRS`, carried over to this kind, and then its own."""
    own = (np.array(pair)[:, None] for pair in kind.test_pairs)
    return [*kind.from_ifs(STANDARD_PAIRS[:count], parts), *own]


class PairValue(NamedTuple):
    """values: one for each of the measure's symbols. fault: "" unless it is counter-intuitive.

    patched: the published formula has no value here.
    """

    values: Floats
    fault: str = ""
    patched: bool = False


def on_pairs(
    measure: Measure, pairs: Sequence[Floats] | Floats, contrasts: Sequence[tuple[int, int]]
) -> list[PairValue]:
    """`contrasts` are the places of two pairs that a measure should tell apart."""
    found = [_on_pair(measure, pair) for pair in pairs]
    for both in contrasts:
        one, other = (pairs[at] for at in both)
        same_sets = np.array_equal(one, other) or np.array_equal(one, other[::-1])
        if not same_sets and np.abs(found[both[0]].values - found[both[1]].values).max() < ROUNDING:
            fault = f"pairs {both[0] + 1} and {both[1] + 1} get the same value"
            for at in both:
                found[at] = found[at]._replace(fault=found[at].fault or fault)
    return found


def _on_pair(measure: Measure, pair: Floats) -> PairValue:
    gaps = measure.gaps(pair[:1], pair[1:]).ravel()
    values = np.append(measure.as_printed(gaps[:1]), gaps[1:])
    if not np.isfinite(gaps).all():
        return PairValue(np.full_like(gaps, np.nan), measure.undefined(pair, pair, (0, 1)).fault)
    if measure.patched(pair[:1], pair[1:]).any():
        return PairValue(values, "the published formula is undefined", patched=True)
    if (perfect := np.abs(gaps).max() <= NEARLY) != np.array_equal(*pair):
        sets = "differ but count as" if perfect else "are equal but are not"
        return PairValue(values, f"the sets {sets} a perfect match")
    outside = np.abs(gaps - 0.5).max() > 0.5 + ROUNDING
    return PairValue(values, "the value lies outside 0 to 1" if outside else "")
