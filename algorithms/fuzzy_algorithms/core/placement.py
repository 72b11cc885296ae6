"""New rows in the clusters of a result that never saw them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints, Texts
from fuzzy_algorithms.core.listings import Column
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of

_MOST_MEMBERSHIPS = 40_000_000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Placement(Clustering):
    """outliers: the rows that resemble no cluster; each still has the nearest as its label.

    fuzzy: the memberships, unless each row is wholly in its cluster.
    predicted_classes, predicted_rules: where the result has rules for the label.
    """

    clusters: int
    fuzzy: Floats | None = None
    predicted_classes: Texts | None = None
    predicted_rules: Texts | None = None

    @cached_property
    def cluster_count(self) -> int:
        return self.clusters

    @cached_property
    def memberships(self) -> Floats:
        """Rows × clusters."""
        if self.fuzzy is not None:
            return self.fuzzy
        check_size_of_memberships(len(self.labels), self.clusters)
        return (self.labels[:, None] == np.arange(self.clusters)).astype(float)

    def judge(self, monitor: Monitor) -> None:
        """New rows say nothing of the clusters."""

    def summary(self) -> str:
        rows, unlike = count_of(len(self.labels), "new row"), int(self.outliers.sum())
        return f"{rows}, {unlike:,} like no cluster" if unlike else rows

    def plain(self) -> dict[str, Any]:
        fits = len(self.labels) * self.clusters <= _MOST_MEMBERSHIPS
        own = {
            "assigned": self.spread(self.labels, -1),
            "assigned_memberships": self.spread(self.memberships, np.nan) if fits else None,
            "assigned_outliers": self.spread(self.outliers, False),
        }
        if self.predicted_classes is not None:
            own["predicted_classes"] = self.spread(self.predicted_classes, "")
        if self.predicted_rules is not None:
            own["predicted_rules"] = self.spread(self.predicted_rules, "")
        return own

    def _object_columns(self) -> dict[str, Column]:
        highest = self.labels >= 0 if self.fuzzy is None else self.fuzzy.max(axis=1)
        own: dict[str, Column] = {"Membership": highest.astype(float)}
        if self.predicted_classes is not None:
            own["Predicted class"] = self.predicted_classes
        if self.predicted_rules is not None:
            own["Rule"] = self.predicted_rules
        return own

    @property
    def _always_has_roles(self) -> bool:
        return True


def check_size_of_memberships(rows: int, clusters: int) -> None:
    if rows * clusters > _MOST_MEMBERSHIPS:
        raise InputError(f"New rows × clusters may come to {_MOST_MEMBERSHIPS:,} at most.")


def crisp_placement(fitted: Clustering, new: Prepared, labels: Ints, unlike: Bools) -> Placement:
    return Placement(
        prepared=new,
        parameters=fitted.parameters,
        labels=labels,
        clusters=fitted.cluster_count,
        outliers=unlike | new.extreme_rows,
    )
