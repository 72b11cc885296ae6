"""Attribute weights from how much the prototypes differ on each attribute."""

import math

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.measures.measure_types import blocks

TINY = 1e-300
# Keeps every weight above 0, so that a weight of 0 always means "dropped".
_LOWEST_EXPONENT = -300


def with_hesitation(sets: Floats) -> Floats:
    """(μ, ν, π) × attributes × sets."""
    mu, nu = sets.T.clip(0, 1)
    return np.stack([mu, nu, (1 - mu - nu).round(15).clip(0)])


def attribute_divergences(prototypes: Floats, monitor: Monitor = SILENT) -> Floats:
    """H: each attribute's Jensen–Shannon divergence, summed over unordered pairs of prototypes."""
    degrees = with_hesitation(prototypes) + TINY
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


def drop_light(weights: Floats, delta: float | Floats) -> Floats:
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
