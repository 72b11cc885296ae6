"""The arithmetic of a decision matrix, whose cells are rows × attributes × parts."""

from functools import cache

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy

_BY_RANGE = Remedy("scale", "range", "Scale by range")


@cache
def best_and_worst(kind: Kind, parts: int) -> tuple[Floats, Floats]:
    """The best and the worst possible cell. Values with units count as scaled to 0 to 1."""
    if (plane := kind.plane) is None:
        return np.ones(parts), np.zeros(parts)
    best = np.isin(range(parts), plane.across).astype(float)
    worst = np.isin(range(parts), plane.up).astype(float) * plane.top
    return best, np.asarray(worst if kind.constraint else 1 - best)


def complement(kind: Kind, cells: Floats) -> Floats:
    return kind.complement(cells) if kind.in_degrees else -cells[..., ::-1]


def scaled(cells: Floats, scale: str, costs: Bools) -> tuple[Floats, Bools]:
    """The normalised cells, and which attributes are still costs.

    Scaling by range or by the maximum turns a cost into a benefit.
    """
    if scale == "none":
        return cells, costs
    if scale == "vector":
        return ratio(cells, np.sqrt(np.einsum("ijk,ijk->j", cells, cells))[:, None]), costs
    low, high = cells.min(axis=0)[:, :1], cells.max(axis=0)[:, -1:]
    if scale == "range":
        as_benefit, as_cost = ratio(cells - low, high - low), ratio(high - cells, high - low)
    elif (low < 0).any():
        raise InputError("Negative values cannot be scaled by their maximum.", [_BY_RANGE])
    else:
        as_benefit = ratio(cells, high)
        as_cost = np.where(low > 0, ratio(low, cells), 1 - as_benefit)
    return np.where(costs[:, None], as_cost[..., ::-1], as_benefit), np.zeros_like(costs)


def ratio(above: Floats, below: Floats, otherwise: float = 0) -> Floats:
    return np.where(below > 0, above / np.where(below > 0, below, 1), otherwise)


def ideals_of(kind: Kind, cells: Floats, way: str, costs: Bools) -> Floats:
    """The ideal and the anti-ideal, as two rows. On a cost attribute they swap."""
    best, worst = best_and_worst(kind, cells.shape[2])
    if way == "score":
        order = np.lexsort(kind.sort_keys(cells)[::-1], axis=0)
        found = np.take_along_axis(cells, order[[-1, 0], :, None], axis=0)
    elif way == "fixed":
        if not kind.in_degrees and (cells.min() < 0 or cells.max() > 1):
            raise InputError("Fixed ideals need values from 0 to 1.", [_BY_RANGE])
        found = np.stack([best, worst])[:, None]
    elif way == "outermost":
        bounds = [cells[..., -1:].max(axis=0), cells[..., :1].min(axis=0)]
        found = np.stack(bounds).repeat(len(best), axis=2)
    else:
        # A neutral degree is at its lowest in both.
        low, high = cells.min(axis=0), cells.max(axis=0)
        found = np.stack([np.where(best > worst, high, low), np.where(best < worst, high, low)])
    return np.where(costs[:, None], found[::-1], found)


def weighted(kind: Kind, cells: Floats, weights: Floats) -> Floats:
    """Each cell multiplied by its attribute's weight, which is a number or a cell."""
    if not kind.in_degrees:
        factors = weights.reshape(len(weights), -1)
        return cells * np.where(cells < 0, factors[:, ::-1], factors)
    sizes, supports = _sizes(kind, cells), best_and_worst(kind, cells.shape[2])[0] > 0
    if weights.ndim == 1:
        power = weights[:, None]
        return _of_sizes(kind, np.where(supports, 1 - (1 - sizes) ** power, sizes**power))
    factors = _sizes(kind, weights)
    return _of_sizes(kind, np.where(supports, sizes * factors, sizes + factors - sizes * factors))


def aggregated(kind: Kind, cells: Floats, shares: Floats, way: str) -> Floats:
    """Each row as one cell: rows × 1 × parts."""
    if way == "mean" or (not kind.in_degrees and way in ("ifwa", "sum")):
        return np.einsum("ijk,j->ik", cells, shares)[:, None]
    if not kind.in_degrees:
        if cells.min() < 0:
            raise InputError("Negative values have no geometric mean.", [_BY_RANGE])
        return np.asarray((cells ** shares[:, None]).prod(axis=1, keepdims=True))
    sizes, supports = _sizes(kind, cells), best_and_worst(kind, cells.shape[2])[0] > 0
    # These parts are aggregated as 1 − Π(1 − x)ʷ, and the others as Πxʷ.
    flipped = {"ifwa": supports, "ifwg": ~supports}.get(way, way == "sum")
    product = (np.where(flipped, 1 - sizes, sizes) ** shares[:, None]).prod(axis=1, keepdims=True)
    return _of_sizes(kind, np.where(flipped, 1 - product, product))


def _sizes(kind: Kind, cells: Floats) -> Floats:
    """Each part from 0 to 1: a q-th power, or a negative degree without its sign."""
    return np.abs(kind.coordinates(cells)).clip(max=1)


def _of_sizes(kind: Kind, sizes: Floats) -> Floats:
    signs = np.add(*best_and_worst(kind, sizes.shape[-1]))
    return kind.nearest_valid(np.copysign(kind.from_coordinates(sizes), signs))
