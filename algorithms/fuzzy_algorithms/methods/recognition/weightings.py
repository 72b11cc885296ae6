"""Attribute weights: the paper's, from how the prototypes differ; equal; given; or by entropy."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.attribute_weights import Weights, shares, shares_in_use
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.measures.entropies import attribute_entropies, weights_from_entropy
from fuzzy_algorithms.measures.entropy_catalogue import entropies_for
from fuzzy_algorithms.measures.measure_types import blocks
from fuzzy_algorithms.wording import some_of

PAPER, EQUAL, OWN, INVERSE_HESITATION = "divergence", "equal", "own", "inverse-hesitation"
WEIGHTINGS = {
    PAPER: "Relative entropy",
    EQUAL: "Equal",
    OWN: "Your own",
    INVERSE_HESITATION: "Inverse of hesitation",
}
TINY = 1e-300
# Keeps every weight above 0, so that a weight of 0 always means "dropped".
_LOWEST_EXPONENT = -300


def _with_hesitation(sets: Floats) -> Floats:
    """(μ, ν, π) × attributes × sets."""
    mu, nu = sets.T.clip(0, 1)
    return np.stack([mu, nu, (1 - mu - nu).round(15).clip(0)])


def attribute_divergences(prototypes: Floats, monitor: Monitor = SILENT) -> Floats:
    """H: each attribute's Jensen–Shannon divergence, summed over unordered pairs of prototypes."""
    degrees = _with_hesitation(prototypes) + TINY
    # With f(x) = x ln x, JS is ½ Σ (f(a) + f(b) − 2 f(½(a + b))): only the last term needs pairs.
    total = len(prototypes) / 2 * (degrees * np.log(degrees)).sum(axis=(0, 2))
    for _, _, a, b in blocks(degrees / 2, degrees / 2, monitor):
        middle = a + b
        total -= np.einsum("kjba,kjba->j", middle, np.log(middle)) / 2
    return np.where((prototypes == prototypes[0]).all(axis=(0, 2)), 0, total.clip(0))


def entropy_weights(divergences: Floats, eta: float | Floats) -> Floats:
    """exp(η H), scaled to sum to 1. An array of η gives a row of weights for each."""
    exponents = np.multiply.outer(eta, divergences - divergences.max())
    powers = np.exp(exponents.clip(_LOWEST_EXPONENT))
    return powers / powers.sum(axis=-1, keepdims=True)


def drop_small_weights(weights: Floats, delta: float | Floats) -> Floats:
    """Weights below δ become 0 and the rest sum to 1 again. If none is left, all are 0."""
    kept = np.where(weights >= delta * (1 - ROUNDING), weights, 0)
    total = kept.sum(axis=-1, keepdims=True)
    return kept / np.where(total, total, 1)


def safe_eta(divergences: Floats) -> float:
    """The largest η up to 1 that keeps all weights within a factor of 10."""
    return math.log(10) / max(float(np.ptp(divergences)), math.log(10))


def safe_delta(attributes: int) -> float:
    """The paper's 0.03, lowered on wide tables to the same share of an average weight."""
    return min(0.03, 0.36 / attributes)


def has_entropy(kind: Kind) -> bool:
    """Whether the paper's relative entropy is defined for it."""
    return kind.of_powers == Kind.IFS


def weightings_for(kind: Kind) -> dict[str, str]:
    """Key -> title."""
    own = {key: WEIGHTINGS[key] for key in (WEIGHTINGS if has_entropy(kind) else (EQUAL, OWN))}
    return own | {key: each.title for key, each in entropies_for(kind).items()}


def mean_entropies(table: Table, weighting: str) -> Floats:
    """Of each attribute: what its weight comes from."""
    hesitation = weighting == INVERSE_HESITATION
    return attribute_entropies(table, "burillo-bustince" if hesitation else weighting)


def other_weights(prototypes: Prepared, weighting: str, own: Weights) -> Floats:
    table = prototypes.table
    if weighting in (EQUAL, OWN):
        given = shares_in_use(prototypes, own) if weighting == OWN else None
        return shares(given, len(table.attributes))
    if weighting != INVERSE_HESITATION:
        return weights_from_entropy(table, weighting)
    entropies = mean_entropies(table, weighting)
    if sure := [table.attributes[column] for column in np.flatnonzero(entropies < ROUNDING)]:
        raise InputError(
            f"These weights divide by the hesitation, and there is none on: {some_of(sure)}.",
            [Remedy("weighting", "burillo-bustince", "Weigh by 1 − hesitation")],
        )
    return shares(1 / entropies, len(entropies))
