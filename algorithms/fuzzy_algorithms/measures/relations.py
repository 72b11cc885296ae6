"""Measures that give each pair of IFS objects a similarity S and a divergence D."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.kernels import interpreted
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures import pair_loops
from fuzzy_algorithms.wording import count_of

# Two objects, each attributes × (μ, ν) -> a distance in [0, 1], or a pair (S, D).
OwnMeasure = Callable[[Floats, Floats], Any]


def is_tiny(pairs: int, attributes: int) -> bool:
    """Whether plain Python compares these pairs sooner than numba could load."""
    return pairs * attributes <= 4_000


def shares(weights: ArrayLike | None, attributes: int) -> Floats:
    """Attribute weights that add up to 1; equal if there are none."""
    given = np.ones(attributes) if weights is None else np.asarray(weights, float)
    if given.shape != (attributes,):
        wanted = count_of(attributes, "attribute")
        raise InputError(
            f"Give one weight per attribute: the table has {wanted}, not {given.size}."
        )
    if not (np.isfinite(given).all() and given.min() >= 0 and given.any()):
        raise InputError("Weights must be 0 or more, and at least one must be above 0.")
    given = given / given.max()
    return given / given.sum()


def as_columns(values: Floats) -> Floats:
    """A copy as attributes × (μ, ν) × objects."""
    return np.array(values.transpose(1, 2, 0), float, order="C")


@dataclass(frozen=True)
class Relation:
    """formula: the number of a built-in one in `pair_loops`, or the user's own function."""

    title: str
    formula: int | OwnMeasure

    def degrees(
        self, a: ArrayLike, b: ArrayLike, weights: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """Unrounded S and D, each len(a) × len(b), for arrays of objects × attributes × (μ, ν)."""
        a, b = np.asarray(a, float), np.asarray(b, float)
        if a.ndim != 3 or a.shape[2] != 2 or a.shape[1:] != b.shape[1:]:
            raise InputError(
                "Both sides must be objects × attributes × (μ, ν), with the same attributes, "
                f"not {a.shape} and {b.shape}."
            )
        if callable(self.formula):
            if weights is not None:
                raise InputError("Weights cannot be applied to a measure of your own.")
            pairs = [_checked(self.formula(x, y)) for x in a for y in b]
            both = np.reshape(pairs, (len(a), len(b), 2))
            return both[..., 0], both[..., 1]
        share = shares(weights, a.shape[1])
        used = share > 0
        points, columns = np.array(a[:, used], order="C"), as_columns(b[:, used])
        with interpreted(is_tiny(len(a) * len(b), a.shape[1])):
            both = pair_loops.compare_all(self.formula, points, columns, share[used])
        return both[0], both[1]


def _checked(answer: Any) -> tuple[float, float]:
    try:
        similarity, divergence = map(float, answer if np.ndim(answer) else (1 - answer, 0))
    except (TypeError, ValueError):
        similarity = divergence = np.nan
    if not all(-1e-9 <= degree <= 1 + 1e-9 for degree in (similarity, divergence)):
        raise InputError(
            f"A measure must return a distance or a pair (S, D), from 0 to 1, not {answer!r}."
        )
    return min(max(similarity, 0), 1), min(max(divergence, 0), 1)


RELATIONS = {
    "similarity-divergence": Relation("Similarity and divergence", pair_loops.PAPER),
    "zhang": Relation("Zhang", pair_loops.ZHANG),
    "wang-xu": Relation("Wang–Xu", pair_loops.WANG_XU),
    "viattchenin": Relation("Viattchenin", pair_loops.VIATTCHENIN),
    "feng": Relation("Feng (α only)", pair_loops.FENG),
    "wang-implication": Relation("Wang (implication)", pair_loops.WANG_IMPLICATION),
    "li": Relation("Li", pair_loops.LI),
    "kacprzyk": Relation("Kacprzyk", pair_loops.KACPRZYK),
}


def relation_of(measure: str | OwnMeasure) -> Relation:
    return Relation("Your own measure", measure) if callable(measure) else RELATIONS[measure]
