"""Attribute weights besides the paper's: equal, the user's own, or from an entropy of the cells."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.attribute_weights import Weights, shares, shares_in_use
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.methods.recognition.entropy_weights import TINY, with_hesitation
from fuzzy_algorithms.wording import some_of

PAPER, EQUAL, OWN, INVERSE_HESITATION = "divergence", "equal", "own", "inverse-hesitation"


class Entropy(NamedTuple):
    """of: a cell's entropy from 0 to 1, given μ, ν and π."""

    title: str
    of: Callable[[Floats, Floats, Floats], Floats]


def _bits(x: Floats) -> Floats:
    return x * np.log2(x + TINY)


ENTROPIES = {
    "burillo-bustince": Entropy("Burillo–Bustince entropy", lambda mu, nu, pi: pi),
    "szmidt-kacprzyk": Entropy(
        "Szmidt–Kacprzyk entropy",
        lambda mu, nu, pi: (np.minimum(mu, nu) + pi) / (np.maximum(mu, nu) + pi),
    ),
    "ye": Entropy(
        "Ye entropy",
        lambda mu, nu, pi: (2**0.5 * np.cos(np.pi / 4 * (mu - nu)) - 1) / (2**0.5 - 1),
    ),
    "liu-ren": Entropy(
        "Liu–Ren entropy", lambda mu, nu, pi: 1 / np.tan(np.pi / 4 * (1 + np.abs(mu**2 - nu**2)))
    ),
    "zeng-li": Entropy("Zeng–Li entropy", lambda mu, nu, pi: 1 - np.abs(mu - nu)),
    "vlachos-sergiadis": Entropy(
        "Vlachos–Sergiadis entropy",
        lambda mu, nu, pi: pi - _bits(mu) - _bits(nu) + _bits(mu + nu),
    ),
    INVERSE_HESITATION: Entropy("Inverse of hesitation", lambda mu, nu, pi: pi),
}
WEIGHTINGS = {PAPER: "Relative entropy", EQUAL: "Equal", OWN: "Your own"} | {
    key: entropy.title for key, entropy in ENTROPIES.items()
}


def has_entropy(kind: Kind) -> bool:
    return kind.of_powers == Kind.IFS


def mean_entropies(cells: Floats, weighting: str) -> Floats:
    """E of each attribute, for objects × attributes × (μ, ν)."""
    return ENTROPIES[weighting].of(*with_hesitation(cells)).mean(axis=1)


def other_weights(prototypes: Prepared, weighting: str, own: Weights) -> Floats:
    table = prototypes.table
    if weighting not in ENTROPIES:
        given = shares_in_use(prototypes, own) if weighting == OWN else None
        return shares(given, len(table.attributes))
    entropies = mean_entropies(table.kind.coordinates(table.values), weighting)
    if weighting != INVERSE_HESITATION:
        clarity = np.where(entropies < 1 - ROUNDING, 1 - entropies, 0)
        return shares(clarity if clarity.any() else None, len(clarity))
    if sure := [table.attributes[column] for column in np.flatnonzero(entropies < ROUNDING)]:
        raise InputError(
            f"These weights divide by the hesitation, and there is none on: {some_of(sure)}.",
            [Remedy("weighting", "burillo-bustince", "Weigh by 1 − hesitation")],
        )
    return shares(1 / entropies, len(entropies))
