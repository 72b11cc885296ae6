"""Each cluster's colour and name, which go with its members from one result to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_workbench.model.lineage import new_key

SLOTS = 20
GREY = -1
_MEMBERS_FOR_A_COLOR, MEMBERS_FOR_A_NAME = 200, 2000
# A name is shown only on a cluster that has this much of its members, and is this much them.
_LEAST_SHARE = 0.333
_SAME_SHARE = 0.8


@dataclass(frozen=True)
class Members:
    """Who was in a cluster of `size` among `population` objects; of a large one, a sample."""

    row_ids: tuple[int, ...]
    size: int
    population: int

    @classmethod
    def of(cls, result: Clustering, cluster: int, most: int) -> Self:
        labels, size = result.labels, int(result.sizes[cluster])
        step = max(1, size // most)
        rows = np.flatnonzero(labels[::step] == cluster) * step
        if len(rows) < min(size, most) // 2:
            rows = np.flatnonzero(labels == cluster)
        ids = result.table.row_ids[rows[:: 1 + len(rows) // (2 * most)]]
        return cls(tuple(ids.tolist()), size, len(labels))


@dataclass(frozen=True)
class NamedCluster:
    """A name or colour that the user gave. slot: the colour slot that the cluster then had."""

    id: str
    members: Members
    slot: int
    name: str = ""
    color: str = ""


@dataclass(frozen=True, eq=False)
class Coloring:
    """slots: each cluster's colour slot. named: cluster -> what the user gave it.

    history: slot -> the members who had it last, so that a cluster that returns gets it back.
    drifted: the named clusters whose members are far from those that were named.
    """

    slots: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    named: Mapping[int, NamedCluster] = field(default_factory=dict)
    history: Mapping[int, Members] = field(default_factory=dict)
    drifted: Sequence[int] = ()

    @property
    def names(self) -> dict[int, str]:
        """By cluster, for those that have one."""
        return {cluster: own.name for cluster, own in sorted(self.named.items()) if own.name}

    @property
    def colors(self) -> dict[int, str]:
        """By slot, for those that the user chose."""
        return {int(self.slots[at]): own.color for at, own in self.named.items() if own.color}


def color_clusters(
    result: Result, named: Sequence[NamedCluster] = (), history: Mapping[int, Members] | None = None
) -> Coloring:
    """Past 20 clusters, single objects and far smaller clusters are `GREY`."""
    history = dict(history or {})
    if not isinstance(result, Clustering):
        return Coloring(history=history)
    colored = np.arange(result.cluster_count)
    if len(colored) > SLOTS:
        colored = np.flatnonzero(result.sizes > max(1, result.sizes.max() // 50))
        colored = colored[np.argsort(-result.sizes[colored], kind="stable")[:SLOTS]]

    owners, drifted = _match_names(named, result, colored) if named else ({}, [])

    # Slot -> cluster. A named cluster has the first claim, then one that continues a slot's last.
    claims = [(own.slot, cluster) for cluster, own in owners.items()]
    used = list(history)
    likeness = np.multiply(*_overlaps(list(history.values()), result, colored))
    for slot, cluster in claims:
        likeness[:, colored == cluster] = likeness[np.equal(used, slot)] = 0
    claims += [(used[one], int(colored[at])) for one, at in _best_pairs(likeness)]
    slots = np.full(result.cluster_count, GREY)
    for slot, cluster in dict(reversed(claims)).items():
        slots[cluster] = slot

    bare, free = colored[slots[colored] == GREY], sorted({*range(SLOTS)} - {*slots[colored]})
    if len(history) <= SLOTS // 2:
        # A new cluster avoids the colour of one that has gone, which it would seem to be.
        free.sort(key=lambda slot: slot in history)
    slots[bare] = free[: len(bare)]
    for cluster in colored[result.sizes[colored] > 0].tolist():
        history[int(slots[cluster])] = Members.of(result, cluster, _MEMBERS_FOR_A_COLOR)
    return Coloring(slots, owners, history, drifted)


def _match_names(
    named: Sequence[NamedCluster], result: Clustering, clusters: Ints
) -> tuple[dict[int, NamedCluster], list[int]]:
    """`named` and `drifted`, as in `Coloring`."""
    recall, purity = _overlaps([each.members for each in named], result, clusters)
    share, is_best = np.minimum(recall, purity), recall == recall.max(axis=1, initial=0)[:, None]
    pairs = _best_pairs(recall * purity * (is_best & (share >= _LEAST_SHARE)))
    drifted = [int(clusters[at]) for one, at in pairs if share[one, at] < _SAME_SHARE]
    return {int(clusters[at]): named[one] for one, at in pairs}, drifted


def matching_numbers(coloring: Coloring, others: Ints) -> dict[int, int]:
    """Each cluster's number among those with the slots `others`; further numbers for the rest."""
    known = {slot: number for number, slot in enumerate(others.tolist()) if slot != GREY}
    further = count(len(others))
    slots = enumerate(coloring.slots.tolist())
    return {at: known[slot] if slot in known else next(further) for at, slot in slots}


def with_cluster_styled(
    named: Sequence[NamedCluster],
    result: Clustering,
    coloring: Coloring,
    cluster: int,
    **style: str,
) -> tuple[NamedCluster, ...]:
    """`named` with a new `name` or `color` for a cluster, tied to the members that it has now."""
    members, slot = Members.of(result, cluster, MEMBERS_FOR_A_NAME), int(coloring.slots[cluster])
    old = coloring.named.get(cluster) or NamedCluster(new_key(), members, slot)
    new = NamedCluster(old.id, members, slot, **{"name": old.name, "color": old.color} | style)
    return (new, *(each for each in named if each.id != old.id))


def _overlaps(
    groups: Sequence[Members], result: Clustering, clusters: Ints
) -> tuple[Floats, Floats]:
    """groups × clusters: the share of the group in the cluster, and of the cluster in the group."""
    counts = np.array([len(group.row_ids) for group in groups], np.int64)
    ids = np.fromiter(chain.from_iterable(group.row_ids for group in groups), np.int64)
    rows, owners = result.prepared.rows_with_ids(ids), np.repeat(np.arange(len(groups)), counts)
    owners, labels = owners[rows >= 0], result.labels[rows[rows >= 0]]
    place_of = np.full(result.cluster_count + 1, len(clusters))
    place_of[clusters] = np.arange(len(clusters))
    shared = np.zeros((len(groups), len(clusters) + 1))
    np.add.at(shared, (owners, place_of[labels]), 1)
    recall = shared[:, :-1] / shared.sum(axis=1, keepdims=True).clip(min=1)
    # Where the table has grown, each earlier member stands for more than one.
    weights = [
        group.size * max(1, len(result.labels) / max(1, group.population)) for group in groups
    ]
    members = shared[:, :-1] * (weights / counts.clip(min=1))[:, None]
    return recall, np.minimum(members / result.sizes[clusters].clip(min=1), 1)


def _best_pairs(likeness: Floats) -> list[tuple[int, int]]:
    """Rows paired off with columns, the most alike first."""
    pairs: dict[int, int] = {}
    order = np.argsort(-likeness, axis=None, kind="stable")
    for place in order[: np.count_nonzero(likeness)].tolist():
        row, column = divmod(place, likeness.shape[1])
        if row not in pairs and column not in pairs.values():
            pairs[row] = column
    return list(pairs.items())
