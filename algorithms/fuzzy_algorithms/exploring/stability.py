"""How often each object keeps its cluster when the method runs again."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.parameters import Parameters, Settings, choice, integer
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering, Listings, Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import START_DROPPED, Experiment, own_start
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.scores.agreement import stayed_in_cluster
from fuzzy_algorithms.wording import count_of

_FOLDS = 5


@dataclass(frozen=True, kw_only=True)
class StabilityOptions(Settings):
    reruns: str = choice(
        "resampled",
        "Reruns",
        "Resampled runs each leave out a fifth of the objects, and take any new seed. "
        "Reseeded runs change the seed alone.",
        {"resampled": "Resampled", "reseeded": "Reseeded"},
    )
    runs: int = integer(
        20, "Runs", "Raising it is slower, and gives finer figures.", (2, 1000), slider=(5, 100)
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class Stability(Experiment):
    """seen, kept: the runs that each object of `result` took part in, and stayed in."""

    result: Clustering
    options: StabilityOptions
    seen: Ints = field(compare=False)
    kept: Ints = field(compare=False)
    refusals: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, result: Result, options: StabilityOptions) -> Self:
        method, parameters = result.method, result.parameters
        if not isinstance(result, Clustering):
            raise InputError(f"Stability needs clusters, and {method.name} makes none.")
        if options.reruns == "reseeded" and "seed" not in parameters.specs():
            raise InputError(f"{method.name} has no seed to change; use resampled runs.")
        never = np.zeros(len(result.labels), np.int64)
        # Unlike other experiments, it holds what was automatic as it was found.
        plan = cls.on(result, options=options, seen=never, kept=never)
        return replace(plan, parameters=parameters)

    @cached_property
    def agreement(self) -> Floats:
        """The share of its runs in which each object kept its cluster; NaN if it had none."""
        return _share(self.kept, self.seen)

    @property
    def runs(self) -> int:
        return self.done

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [START_DROPPED] if own_start(self.parameters) else []
        if refusals := self.refusals:
            notes.append(f"{count_of(len(refusals), 'more run')} had to be left out. {refusals[0]}")
        return tuple(notes)

    def summary(self) -> str:
        stable = np.count_nonzero(self.agreement == 1)
        objects, runs = count_of(len(self.agreement), "object"), count_of(self.runs, "run")
        return f"{stable:,} of {objects} never changed cluster in {runs}"

    @cached_property
    def cluster_means(self) -> Floats:
        """The mean agreement in each cluster; NaN for an empty one."""
        known, count = ~np.isnan(self.agreement), self.result.cluster_count + 1
        groups = self.result.labels[known] + 1
        totals = np.bincount(groups, self.agreement[known], count)
        return _share(totals, np.bincount(groups, minlength=count))[1:]

    def listings(self) -> Listings:
        return {"Stability": self.listing, "Stability by cluster": self.cluster_listing}

    def listing(self) -> Listing:
        plain = self.result.object_listing()
        header, columns = (*plain.header[:2], "Agreement"), (*plain.columns[:2], self.agreement)
        return replace(plain, title="Stability", header=header, columns=columns)

    def cluster_listing(self) -> Listing:
        header, sizes = ("Cluster", "Size", "Mean agreement"), self.result.sizes
        columns = (np.arange(1, len(sizes) + 1), sizes, self.cluster_means)
        return Listing("Stability by cluster", header, columns, "clusters")

    def plain(self) -> dict[str, Any]:
        return {
            "objects": self.table.objects,
            "labels": self.result.spread(self.result.labels, -1),
            "agreement": self.result.spread(self.agreement, np.nan),
            "cluster_means": self.cluster_means,
            "runs": self.runs,
        }

    def plan(self, run: int) -> tuple[Ints, Parameters]:
        """A run's objects in order, and its parameters, with the automatic ones held as found.

        Within each five resampled runs, every object is left out exactly once.
        """
        parameters, rows = self.parameters, np.arange(len(self.seen))
        seed, changes = getattr(parameters, "seed", 0), dict[str, Any](own_start(parameters))
        random = np.random.default_rng([seed, run, 0])
        if self.options.reruns == "resampled":
            folds = np.random.default_rng([seed, run // _FOLDS, 1]).permutation(rows) % _FOLDS
            rows = rows[folds != run % _FOLDS]
        if "seed" in parameters.specs():
            changes["seed"] = int(random.integers(2**31))
        else:
            random.shuffle(rows)
        return rows, parameters.changed(changes)

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        found, result, source, runs = self, self.result, self.table, self.options.runs
        if earlier and earlier.result is result and earlier.options.reruns == self.options.reruns:
            found = replace(earlier, options=self.options, finished=False)
        if found.done + len(found.refusals) > runs:
            found = self
        yield found
        if isinstance(result, Partition):
            # Labels would only be scored, which takes long on a large table.
            source = source.with_labels(None)
        for run in range(found.done + len(found.refusals), runs):
            share = monitor.step(run, runs)
            rows, parameters = self.plan(run)
            share.report(0)
            table = source.take_rows(result.prepared.rows[rows])
            share.report(0)
            try:
                again: Any = Runner().run(self.method, table, parameters, share, place=False)
            except InputError as error:
                found = replace(found, refusals=(*found.refusals, error.cause))
            else:
                # With other rows around it, one with many blanks may be left out.
                rows = rows[again.prepared.rows]
                seen, kept = found.seen.copy(), found.kept.copy()
                seen[rows] += 1
                kept[rows] += stayed_in_cluster(result.labels[rows], again.labels)
                found = replace(found, seen=seen, kept=kept, done=found.done + 1)
            yield found
        if not found.done:
            raise InputError(f"No rerun was possible with fewer objects. {found.refusals[0]}")


def stability(
    method: AnyMethod, table: Table, /, *, runs: int = 20, reruns: str = "resampled", **fixed: Any
) -> Stability:
    """Run `method`, then `runs` more times: "resampled" or, if it has a seed, "reseeded"."""
    options = StabilityOptions(runs=runs, reruns=reruns)
    return Stability.of(method(table, **fixed), options).run()


def _share(totals: Any, counts: Ints) -> Floats:
    return np.asarray(totals / np.where(counts > 0, counts, np.nan))
