"""Suggesting the number of clusters, by the silhouette of the objects that are not outlying."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.preparation import prepare
from fuzzy_algorithms.data.squaring import as_points
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.automatic_start import START_DROPPED, changed, own_start
from fuzzy_algorithms.exploring.measured import COUNT, scores_of
from fuzzy_algorithms.exploring.sweeps import Sweep, Sweeper
from fuzzy_algorithms.methods.cmeans.ground import START_SAMPLE
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.space import Space, sample_rows
from fuzzy_algorithms.methods.cmeans.starts import inliers
from fuzzy_algorithms.methods.cmeans.validity import silhouette
from fuzzy_algorithms.wording import count_of

if TYPE_CHECKING:
    import pandas as pd

MOST_CLUSTERS = 12
# The scores that are shown. None looks at the label column, and the first decides.
EVIDENCE = ("silhouette", "spread_left", "xie_beni", "partition_coefficient")
_JUDGED = 1500
_JUDGING_WORK = 500_000_000
_FEWEST_FOR_OUTLIERS = 30
# A cluster spent on outliers leaves the silhouette all but unchanged, and must not win.
_AS_GOOD = 0.005
_NEARLY = 0.02
_WEAK = 0.4


@dataclass(frozen=True, eq=False, repr=False)
class Suggestion:
    """sweep: the scores behind it."""

    sweep: Sweep
    remarks: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Suggestion: {count_of(self.clusters, 'cluster')}>"

    @property
    def clusters(self) -> int:
        """The fewest clusters whose silhouette is as good as the best."""
        widths = self.sweep.scores("silhouette")
        return int(self.sweep.scores(COUNT)[widths >= np.nanmax(widths) - _AS_GOOD].min())

    @property
    def parameters(self) -> Parameters:
        """Those of the run that was chosen."""
        return changed(self.sweep.parameters, {"clusters": self.clusters})

    @property
    def notes(self) -> tuple[str, ...]:
        widths, asked = self.sweep.scores("silhouette"), self.sweep.axes["clusters"]
        doubts = []
        if (widths < _WEAK)[~np.isnan(widths)].all():
            doubts.append("No number gives clear clusters, so this is a weak suggestion.")
        if not np.isnan(widths).any() and len(asked) > 1 and self.clusters == max(asked):
            doubts.append("This is the largest number tried; a larger one may do better.")
        if (rival := self._rival()) is not None:
            doubts.append(f"{count_of(rival, 'cluster')} do about as well, so look at both.")
        return (*doubts, *self.remarks)

    def _rival(self) -> int | None:
        """The number at another peak of the silhouette that is nearly as high, if there is one."""
        widths, counts = self.sweep.scores("silhouette"), self.sweep.scores(COUNT)
        padded = np.pad(np.nan_to_num(widths, nan=-1), 1, constant_values=-1)
        is_peak = (widths > padded[:-2]) & (widths >= padded[2:])
        is_high = widths >= np.nanmax(widths) - _NEARLY
        close = is_peak & is_high & (abs(counts - self.clusters) > 1)
        return int(counts[close][widths[close].argmax()]) if close.any() else None

    def listing(self) -> Listing:
        return replace(self.sweep.listing(), title="Number of clusters")

    def frame(self) -> "pd.DataFrame":
        return self.sweep.frame()

    def plain(self) -> dict[str, Any]:
        return {"clusters": self.clusters, "points": self.sweep.plain()["points"]}


class Suggester:
    """Remembers its runs, so that a suggestion that was cancelled can go on."""

    def __init__(
        self, method: AnyMethod, table: Table, parameters: Parameters, monitor: Monitor = SILENT
    ) -> None:
        if "clusters" not in parameters.specs():
            raise InputError(f"{method.name} has no number of clusters to choose.")
        self._subject, remarks = (method, table), []
        used, seed = prepare(table, parameters.preparation()).table, getattr(parameters, "seed", 0)
        if issubclass(method.result, Partition) and len(used) > START_SAMPLE:
            table = used = used.take_rows(sample_rows(len(used), START_SAMPLE, seed))
            remarks.append(f"The runs used a sample of {len(used):,} objects.")
        size = min(_JUDGED, isqrt(_JUDGING_WORK // used.values[0].size))
        sample = sample_rows(len(used), size, seed)
        points = _points(used, parameters, monitor).take(sample, axis=1)
        core = np.arange(len(sample))
        if len(sample) >= _FEWEST_FOR_OUTLIERS:
            core = inliers(points, MOST_CLUSTERS, seed, monitor)
        if len(sample) < len(used):
            remarks.append(f"The silhouette is that of a sample of {len(sample):,} objects.")
        outlying = len(sample) - len(core)
        self._robust = outlying > 0 and "init" in parameters.specs()
        if outlying:
            start = ", and the runs use the robust start" * self._robust
            remarks.append(
                f"The silhouette ignores {count_of(outlying, 'outlying object')}{start}."
            )
        self._remarks = (*remarks, *[START_DROPPED] * bool(own_start(parameters)))
        self._parameters = self._base(parameters)
        self._rows, self._points, self._objects = sample[core], points.take(core, axis=1), len(used)
        self._sweeper = Sweeper(method, table, self._scores)

    def changes_from(self, parameters: Parameters) -> dict[str, Any]:
        """What the runs change in these parameters, besides the number of clusters."""
        start = {"init": "robust"} if self._robust else {}
        return {**parameters.dependent_changes({"clusters": 2}), **own_start(parameters), **start}

    def serves(self, method: AnyMethod, table: Table, parameters: Parameters) -> bool:
        """Whether these lead to the same runs, as they do once a number has been adopted."""
        return (method, table) == self._subject and self._base(parameters) == self._parameters

    def run(self, counts: Iterable[int] | None = None, monitor: Monitor = SILENT) -> Suggestion:
        """The monitor is offered the unfinished `Sweep` as a preview."""
        if counts is None:
            counts = range(2, max(3, min(MOST_CLUSTERS + 1, self._objects)))
        found = self._sweeper.run(self._parameters, {"clusters": counts}, monitor)
        if np.isnan(found.scores("silhouette")).all():
            raise InputError(
                "No number of clusters can be suggested: each one tried leaves the objects all "
                "together or all apart, outlying ones aside. If stray objects make clusters of "
                "their own, try a c-means method."
            )
        return Suggestion(found, self._remarks)

    def _base(self, parameters: Parameters) -> Parameters:
        return changed(parameters, self.changes_from(parameters) | {"clusters": None})

    def _scores(self, result: Result, monitor: Monitor) -> dict[str, float]:
        assert isinstance(result, Clustering)
        scores = {k: v for k, v in scores_of(result).items() if k in (*EVIDENCE, COUNT)}
        found, labels = np.unique(result.labels[self._rows], return_inverse=True)
        if not 1 < len(found) < len(labels):
            return scores
        members, points = np.eye(len(found))[labels], self._points
        if (width := silhouette(points, labels, monitor)) is not None:
            scores["silhouette"] = width
        if whole := points.var(axis=1).sum():
            means = points @ members / members.sum(axis=0)
            scores["spread_left"] = float(((points - means[:, labels]) ** 2).mean(1).sum() / whole)
        return scores


def suggest_clusters(
    method: AnyMethod, table: Table, counts: Iterable[int] | None = None, /, **fixed: Any
) -> Suggestion:
    """The best number of clusters among `counts`, by default 2 to 12. Labels play no part."""
    return Suggester(method, table, method.parameter_type.of(fixed)).run(counts)


def _points(table: Table, parameters: Parameters, monitor: Monitor) -> Floats:
    """Coordinates × objects, scaled and weighted as the method's own are."""
    if table.kind.is_matrix:
        return as_points(prepare(table).table)
    if len(table.categories) == len(table.attributes):
        raise InputError("A suggestion needs numbers, but every attribute holds categories.")
    given = parameters.as_dict()
    return Space.of(table, given.get("scale"), given.get("weighting"), monitor).points
