"""Like-for-like runs of related methods, and of the measures of α–β clustering."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod, Runner, shared_parameters
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings, Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import Experiment, own_start
from fuzzy_algorithms.measures.kind_measures import usual_rivals
from fuzzy_algorithms.measures.measure_catalogue import ALPHA_BETA_RIVALS
from fuzzy_algorithms.measures.measure_texts import Given, measure_of, with_measure
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_method import alpha_beta
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.variants import gath_geva, ripfcm
from fuzzy_algorithms.methods.method_catalogue import methods_for
from fuzzy_algorithms.scores.agreement import adjusted_rand, stayed_in_cluster
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import and_list, count_of, one_line

FOOTINGS = {
    "count": "Same cluster count",
    "own": "Each one's own",
    "thresholds": "Same α and β",
}
# The objectives are left out, since each method has its own.
COMPARED = ("center_rmse", "adjusted_rand", "shared_silhouette", "explained", "xie_beni")


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Experiment, Mapping[Any, Any]):
    """A mapping from the key of each of `trials` that has been run to its result."""

    title: ClassVar[str]
    trials: Mapping[Any, tuple[AnyMethod, Parameters]]
    results: Mapping[Any, Any] = field(default_factory=dict, compare=False)
    refusals: Mapping[Any, InputError] = field(default_factory=dict, compare=False)
    # One for each trial, so that none is fitted again after Cancel, or for a moved threshold.
    runners: dict[Any, Runner] = field(default_factory=dict, compare=False)

    def __getitem__(self, key: Any) -> Any:
        return self.results[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def listings(self) -> Listings:
        return {self.title: self.listing}

    def listing(self) -> Listing:
        """A row for each result."""
        columns = self._columns()
        return Listing(self.title, tuple(columns), tuple(map(np.asarray, columns.values())))

    def _columns(self) -> dict[str, Any]:
        raise NotImplementedError

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        kept = {} if earlier is None else earlier.runners
        found = replace(self, runners={key: kept.get(key) or Runner() for key in self.trials})
        yield found
        for number, (key, runner) in enumerate(found.runners.items()):
            try:
                result = self._try(key, runner, monitor.step(number, len(self.trials)))
            except InputError as error:
                found = replace(found, refusals={**found.refusals, key: error})
            else:
                found = replace(found, results={**found, key: result}, done=found.done + 1)
            yield found
        if found.refusals and (self.result is None or not found.done):
            raise next(iter(found.refusals.values()))

    def _try(self, key: Any, runner: Runner, monitor: Monitor) -> Result:
        method, parameters = self.trials[key]
        return runner.run(method, self.table, parameters, monitor, place=False)


class MethodComparison(Comparison):
    """The c-means methods by name, the plain one first."""

    title = "Methods compared"

    @classmethod
    def of(cls, method: AnyMethod, table: Table, given: Parameters) -> Self:
        """Each takes its share of `given`. Gath–Geva takes part only if it is `method`."""
        values, specs, trials = given.as_dict(), given.specs(), {}
        for each in methods_for(table.kind):
            if each.result is Partition and (each is method or each is not gath_geva):
                shared = shared_parameters(method, each) - {"assign"}
                own = {name: values[name] for name in shared if values[name] != specs[name].default}
                trials[each.name] = each, each.parameter_type.of(own)
        # Where no method takes the table, this one says why.
        trials = trials or {method.name: (method, given)}
        return cls(method=method, table=table, parameters=given, trials=trials)

    @property
    def names(self) -> list[str]:
        return ["Gath–Geva" if name == gath_geva.name else name.upper() for name in self]

    @property
    def moved(self) -> list[Any]:
        """For each result, the objects that it clusters otherwise than the first does."""
        results = list(self.values())
        return [~stayed_in_cluster(results[0].labels, each.labels) for each in results]

    @property
    def notes(self) -> tuple[str, ...]:
        named = zip(self.names, self.values(), strict=True)
        return tuple(f"{name}: {each}" for name, result in named for each in result.warnings)

    def summary(self) -> str:
        return and_list(self.names)

    def _columns(self) -> dict[str, Any]:
        columns: dict[str, Any] = {"Method": texts(self.names)}
        for name in COMPARED:
            if any(name in each.scores for each in self.values()):
                columns[SCORES[name].label] = [x.scores.get(name, np.nan) for x in self.values()]
        columns["Objects moved"] = [each.sum() for each in self.moved]
        return columns | {"Outliers": [each.outliers.sum() for each in self.values()]}


@dataclass(frozen=True, kw_only=True, repr=False)
class MeasureComparison(Comparison):
    """α–β clustering by measure, beside `result`. A measure that is refused is left out."""

    title = "Measures compared"
    result: AlphaBeta

    @classmethod
    def of(cls, result: AlphaBeta, measures: Sequence[Given] | None, footing: str) -> Self:
        """The measure in use is among them. footing: one of `FOOTINGS`."""
        if footing not in FOOTINGS:
            raise InputError(f"footing must be one of {', '.join(FOOTINGS)}, not {footing!r}.")
        table, used, trials = result.prepared.source, result.parameters, {}
        in_use = used.as_dict()["measure"]
        present = result.parameters_at(result.alpha) | {"alpha": result.alpha}
        if measures is None:
            measures = usual_rivals(ALPHA_BETA_RIVALS, table.kind, table.parts)
        for measure in with_measure(measures, in_use):
            held = {} if footing == "own" else present
            # Other thresholds might give as many clusters, but the present ones are the yardstick.
            if footing == "count" and measure != in_use:
                held = {"clusters": result.cluster_count}
            cleared = {"measure": measure, "alpha": None, "beta": None, "clusters": None}
            trials[measure] = result.method, used.changed(cleared | held)
        return cls(method=result.method, table=table, parameters=used, result=result, trials=trials)

    def _try(self, key: Any, runner: Runner, monitor: Monitor) -> Result:
        is_at_hand = self.trials[key][1] == self.parameters.changed({"clusters": None})
        return self.result if is_at_hand else super()._try(key, runner, monitor)

    def measure(self, given: Given) -> Measure:
        return measure_of(given, self.result.table.kind, self.result.table.values)

    @property
    def notes(self) -> tuple[str, ...]:
        refused = self.refusals.items()
        return tuple(f"Left out {one_line(self.measure(x).title)}: {y.cause}" for x, y in refused)

    def summary(self) -> str:
        same = sum(np.array_equal(each.labels, self.result.labels) for each in self.values())
        verb = "gives" if same == 1 else "give"
        return f"{same} of {count_of(len(self), 'measure')} {verb} the present clusters"

    def _columns(self) -> dict[str, Any]:
        results, labels = self.values(), self.result.labels
        return {
            "Measure": texts(each.measure.title for each in results),
            "α": [each.alpha for each in results],
            "β": [each.beta if each.measure.symbols == "SD" else np.nan for each in results],
            "Clusters": [each.cluster_count for each in results],
            "Match": [adjusted_rand(labels, x.labels) if len(labels) > 1 else 1.0 for x in results],
        }


def compare_methods(table: Table, /, **values: Any) -> MethodComparison:
    """Plain c-means, IPFCM and RIPFCM from one start; each takes those `values` that it knows."""
    # RIPFCM has every parameter, so it refuses the names that none of them knows.
    table, given, _ = ripfcm.inputs(table, values)
    # The usual start differs between the methods.
    start = {} if own_start(given) else {"init": "robust"}
    return MethodComparison.of(ripfcm, table, given.changed(start)).run()


def compare_measures(
    table: Table,
    /,
    *,
    footing: str = "count",
    measures: Sequence[Given] | None = None,
    **values: Any,
) -> MeasureComparison:
    """α–β clustering under each of `measures`, held to what `values` give: see `FOOTINGS`."""
    found = MeasureComparison.of(alpha_beta(table, **values), measures, footing).run()
    if found.refusals:
        raise next(iter(found.refusals.values()))
    return found
