"""The one ranking of what sets clusters apart. Verdicts, titles, portraits and names follow it."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.log_scales import log_if_skewed
from fuzzy_algorithms.core.shared_parameters import arranged
from fuzzy_algorithms.data.arrangement import Arrangement, canonical_order
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.symmetrising import as_points
from fuzzy_algorithms.data.table import Table

_MOST_ROWS, _MOST_VALUES = 3000, 600_000


def attribute_shares(prepared: Prepared, labels: Ints) -> dict[int, float]:
    """By attribute, the share of its variance that lies between the clusters; the highest first."""
    if prepared.table.kind.is_matrix:
        return {}
    places, table = judged_sample(prepared)
    groups = labels[places.rows] + 1
    return prepared.remember("shares", groups.tobytes(), partial(_shares, places, table, groups))


def _shares(places: Arrangement, table: Table, groups: Ints) -> dict[int, float]:
    shares, sizes = np.zeros(len(table.attributes)), np.bincount(groups).clip(min=1)
    for column, cells in enumerate(table.values.transpose(1, 0, 2)):
        if column in table.categories:
            words, counts = np.unique(cells, return_counts=True)
            cells = (cells == words[counts > len(table) // 100]).astype(float)
        if span := np.ptp(cells, axis=0).max(initial=0):
            cells = (cells - cells.mean(axis=0)) / span
            between = sum((np.bincount(groups, part) ** 2 / sizes).sum() for part in cells.T)
            shares[column] = round(between / (cells**2).sum(), 9)
    return {int(places.columns[at]): float(shares[at]) for at in np.argsort(-shares, kind="stable")}


def judged_sample(prepared: Prepared) -> tuple[Arrangement, Table]:
    """Evenly drawn rows in a canonical order: where they are in the table, and their values."""
    return prepared.remember("judged sample", None, partial(_sampled, prepared))


def _sampled(prepared: Prepared) -> tuple[Arrangement, Table]:
    table, kind = prepared.table, prepared.table.kind
    if kind.is_matrix:
        order = canonical_order(table := Table.of("crisp", as_points(table).T))
    else:
        order = arranged(prepared, "content")
    size = min(len(table), _MOST_ROWS, max(100, _MOST_VALUES // table.values[0].size))
    places = order.sample(size)
    table = places.of(table)
    if kind.in_degrees or kind.is_matrix:
        return places, table
    # A long tail would squeeze the groups at its short end together.
    values = table.values.copy()
    for column, cells in enumerate(table.values.transpose(1, 0, 2)):
        if column not in table.categories and (log := log_if_skewed(cells.ravel())):
            values[:, column] = log.applied(cells)
    return places, replace(table, values=values)
