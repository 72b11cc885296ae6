"""The number of clusters that a method chooses by itself, with the evidence for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering, Listings
from fuzzy_algorithms.core.verdict import FEWEST_TO_TEST
from fuzzy_algorithms.data.preparation import prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import own_start
from fuzzy_algorithms.exploring.sweep_scores import COUNT
from fuzzy_algorithms.exploring.sweeps import Point, Sweep
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import CMeansParameters
from fuzzy_algorithms.methods.cmeans.counting import Chooser, chooser_for, plain_chooser
from fuzzy_algorithms.methods.cmeans.embedding import embedded
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.wording import count_of

MOST_CLUSTERS = 12
_TITLE = "Number of clusters"
_NEARLY = 0.02
# A tree or a map of thresholds may settle on another number than it sought, so it is run to see,
# unless that would take long.
_MOST_RUN = 2000


@dataclass(frozen=True, kw_only=True, repr=False)
class Suggestion(Sweep):
    """A sweep over the chooser's own trials. Once it has run, `parameters` give its `clusters`.

    result: that of the parameters, if it is at hand, so that its chooser serves again.
    among: the numbers to choose from; any if there are none.
    """

    result: Clustering | None = None
    among: tuple[int, ...] = ()
    parameters: Parameters = field(compare=False)
    axes: Mapping[str, tuple[float, ...]] = field(default_factory=dict, compare=False)
    clusters: int = field(default=0, compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.remarks

    def summary(self) -> str:
        return f"{count_of(self.clusters, 'cluster')} suggested"

    def listings(self) -> Listings:
        return {_TITLE: lambda: replace(self.listing(), title=_TITLE)}

    def plain(self) -> dict[str, Any]:
        return {"clusters": self.clusters, "points": super().plain()["points"]}

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        method, table, among = self.method, self.table, self.among
        if "clusters" not in self.parameters.specs():
            raise InputError(f"{method.name} has no number of clusters to choose.")
        method.check_takes(table)
        parameters = self.parameters.changed(adopting(self.parameters) | {"clusters": None})
        chooser = _chooser(table, parameters, self.result, monitor)
        clusters, remarks, _ = chooser.choice(monitor, among)
        if not (among or isinstance(parameters, CMeansParameters)) and len(table) <= _MOST_RUN:
            automatic = Runner().run(method, table, parameters, monitor, place=False)
            assert isinstance(automatic, Clustering)
            if automatic.cluster_count != clusters:
                clusters, remarks = automatic.cluster_count, automatic.remarks
        shown = among or range(2, max(MOST_CLUSTERS, clusters + 1) + 1)
        scores = {count: own for count in shown if (own := _scores(chooser, count, monitor))}
        if not scores or len(chooser.rows) < 3:
            raise InputError("No number of clusters can be suggested: too few objects differ.")
        scores = dict(sorted(({clusters: {COUNT: float(clusters)}} | scores).items()))
        found = replace(
            self,
            parameters=parameters.changed({"clusters": clusters}),
            axes={"clusters": tuple(scores)},
            points={(at,): Point(each) for at, each in enumerate(scores.values())},
            clusters=clusters,
            done=len(scores),
        )
        has_groups, result = chooser.shows_groups(monitor), self.result
        # Beside a result with this number, its verdict has the last word.
        verdict = result.judge(monitor) if result and result.cluster_count == clusters else None
        if verdict and verdict.structure != "weak":
            has_groups = verdict.structure == "clear"
        caveats = _caveats(chooser, found, clusters, has_groups)
        yield replace(found, remarks=(*caveats, *remarks, *chooser.remarks))


def adopting(parameters: Parameters) -> dict[str, Any]:
    """What else must change in these parameters for a number of clusters to take effect."""
    return {**parameters.dependent_changes({"clusters": 2}), **own_start(parameters)}


def suggest_clusters(
    method: AnyMethod, table: Table, counts: Iterable[int] | None = None, /, **fixed: Any
) -> Suggestion:
    """The number of clusters that `method` would choose; or the best among `counts`."""
    table, parameters, _ = method.inputs(table, fixed)
    among = tuple(sorted({int(count) for count in counts or ()}))
    return Suggestion(method=method, table=table, parameters=parameters, among=among).run()


def _chooser(
    table: Table, parameters: Parameters, result: Clustering | None, monitor: Monitor
) -> Chooser:
    if isinstance(result, Partition):
        return chooser_for(result.prepared, result.run.space, monitor)
    prepared = result.prepared if result else prepare(table, parameters.preparation())
    if isinstance(parameters, CMeansParameters):
        return embedded(prepared, parameters, monitor).chooser(monitor)
    return plain_chooser(prepared, parameters.as_dict().get("scale"), monitor)


def _scores(chooser: Chooser, count: int, monitor: Monitor) -> dict[str, float]:
    if (trial := chooser.trial(count, monitor)) is None:
        return {}
    # As in the verdict: among few objects, even a wide gap has no depth to measure.
    gap = {"gap": trial.gap} if len(chooser.rows) >= FEWEST_TO_TEST else {}
    return gap | {"silhouette": trial.silhouette, "spread_left": trial.spread_left, COUNT: count}


def _caveats(chooser: Chooser, sweep: Sweep, clusters: int, has_groups: bool) -> list[str]:
    if not has_groups:
        return ["No number gives clear clusters, so this is a weak suggestion."]
    if chooser.islands and chooser.has_bent_shapes and len(chooser.islands.members) == clusters:
        return [f"The objects link up into {clusters} bent shapes, which these scores cannot see."]
    counts, widths = sweep.scores(COUNT), np.nan_to_num(sweep.scores("silhouette"), nan=-1)
    padded = np.pad(widths, 1, constant_values=-1)
    is_peak = (widths > padded[:-2]) & (widths >= padded[2:])
    rivals = is_peak & (widths >= widths.max() - _NEARLY) & (counts != clusters)
    if not rivals.any():
        return []
    return [f"{counts[rivals][widths[rivals].argmax()]:.0f} clusters are worth a look too."]
