"""A method's scores over a range of one parameter, or a grid of two."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from fuzzy_algorithms.arrays import Floats, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Listings
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import START_DROPPED, Experiment, own_start
from fuzzy_algorithms.exploring.ranges import MAX_SETTINGS, check_count, numeric_spec
from fuzzy_algorithms.exploring.sweep_scores import COUNT, MEASURED, scores_of
from fuzzy_algorithms.wording import count_of

if TYPE_CHECKING:
    import pandas as pd

# A position along each swept parameter.
Place = tuple[int, ...]


@dataclass(frozen=True)
class Point:
    """The scores at one setting, or why the method refused it."""

    scores: Mapping[str, float] = field(default_factory=dict)
    refusal: str = ""


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(Experiment):
    """axes: each swept parameter's values. points: the settings that have been run."""

    axes: Mapping[str, tuple[float, ...]]
    points: Mapping[Place, Point] = field(default_factory=dict, compare=False)
    # Handed on from sweep to sweep, so that no setting is run twice.
    _known: dict[Hashable, Point] = field(default_factory=dict, compare=False)
    _runner: Runner = field(default_factory=Runner, compare=False)

    @classmethod
    def of(
        cls, method: AnyMethod, table: Table, fixed: Parameters, vary: Mapping[str, Iterable[float]]
    ) -> Self:
        return cls(method=method, table=table, parameters=fixed, axes=_axes(fixed, vary))

    @property
    def dropped(self) -> dict[str, None]:
        """The changes that set the user's own start aside, if the sweep must."""
        return own_start(self.parameters) if "clusters" in self.axes else {}

    @property
    def notes(self) -> tuple[str, ...]:
        return (START_DROPPED,) if self.dropped else ()

    def summary(self) -> str:
        return count_of(self.done, "setting")

    def _grow(self, earlier: Self | None, monitor: Monitor) -> Iterator[Self]:
        last = earlier if earlier and earlier.method is self.method else self
        found = replace(self, _known=last._known, _runner=last._runner)
        known, points = found._known, dict[Place, Point]()
        # Settings that share a fit run one after another.
        by_fit: dict[Hashable, list[tuple[Place, Parameters, Hashable]]] = {}
        for place in sorted(self.places, key=lambda place: _fineness(place, self.shape)):
            monitor.report(0)
            try:
                setting = self.parameters.changed(self.dropped | self.setting(place))
            except InputError as error:
                points[place] = Point(refusal=error.cause)
                continue
            if (key := _hashable(setting.as_dict().values())) in known:
                points[place] = known[key] = known.pop(key)
            else:
                by_fit.setdefault(_hashable(setting.fit_key()), []).append((place, setting, key))
        for place, setting, key in chain.from_iterable(by_fit.values()):
            yield replace(found, points=points.copy(), done=len(points))
            share = monitor.step(len(points), math.prod(self.shape))
            share.report(0)
            points[place] = known[key] = found._point(setting, share)
            if len(known) > MAX_SETTINGS:
                del known[next(iter(known))]
        if all(point.refusal for point in points.values()):
            raise InputError(points[min(points)].refusal)
        yield replace(found, points=points, done=len(points))

    def _point(self, setting: Parameters, monitor: Monitor) -> Point:
        try:
            result = self._runner.run(self.method, self.table, setting, monitor, place=False)
        except InputError as error:
            return Point(refusal=error.cause)
        return Point(scores_of(result))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes.values()))

    @property
    def places(self) -> list[Place]:
        return list(product(*map(range, self.shape)))

    @property
    def score_names(self) -> list[str]:
        found = {name for point in self.points.values() for name in point.scores}
        return [name for name in MEASURED if name in found]

    def setting(self, place: Place) -> dict[str, float]:
        return {name: self.axes[name][at] for name, at in zip(self.axes, place, strict=True)}

    def scores(self, name: str) -> Floats:
        """One score, with an axis for each swept parameter; NaN where there is none."""
        if name not in MEASURED:
            known = ", ".join(self.score_names)
            raise InputError(f"There is no score {name!r}; there are: {known}.")
        grid = np.full(self.shape, np.nan)
        for place, point in self.points.items():
            grid[place] = point.scores.get(name, np.nan)
        return grid

    def best(self, score: str) -> dict[str, float] | None:
        """The first setting with the best score. None if none has it, or none can be best."""
        grid = self.scores(score)
        if score == COUNT or np.isnan(grid).all():
            return None
        flat = np.nanargmax(grid if MEASURED[score].higher_is_better else -grid)
        return self.setting(self.places[flat])

    def listing(self) -> Listing:
        """A row for each setting."""
        specs, places = self.parameters.specs(), self.places
        columns = {
            specs[name].label: np.array([self.setting(place)[name] for place in places])
            for name in self.axes
        }
        columns |= {MEASURED[name].label: self.scores(name).ravel() for name in self.score_names}
        if any(point.refusal for point in self.points.values()):
            columns["Refused"] = texts(self.points[place].refusal for place in places)
        return Listing("Sweep", tuple(columns), tuple(columns.values()))

    def listings(self) -> Listings:
        return {"Sweep": self.listing}

    def frame(self, title: str | None = None) -> "pd.DataFrame":
        """Indexed by the swept parameters."""
        frame = super().frame(title)
        return frame.set_index(list(frame.columns[:1]), append=True) if self.shape[1:] else frame

    def plain(self) -> dict[str, Any]:
        points = [
            {
                "setting": self.setting(place),
                "scores": dict(point.scores),
                "refusal": point.refusal or None,
            }
            for place, point in sorted(self.points.items())
        ]
        best = {name: self.best(name) for name in self.score_names if name != COUNT}
        return {"varied": dict(self.axes), "points": points, "best": best}


def sweep(
    method: AnyMethod, table: Table, vary: Mapping[str, Iterable[float]], /, **fixed: Any
) -> Sweep:
    """Run `method` at each value of one parameter, or each pair of values of two.

    A setting that the method refuses is a gap; only if it refuses all is `InputError` raised.
    """
    table, parameters, _ = method.inputs(table, fixed)
    return Sweep.of(method, table, parameters, vary).run()


def _axes(
    parameters: Parameters, vary: Mapping[str, Iterable[float]]
) -> dict[str, tuple[float, ...]]:
    if len(vary) not in (1, 2):
        raise InputError(f"A sweep varies one parameter or two, not {len(vary)}.")
    axes = {}
    for name, values in vary.items():
        numeric_spec(type(parameters), name)
        given = np.array([*islice(values, MAX_SETTINGS + 1)] if np.iterable(values) else [])
        if given.ndim != 1 or not len(given) or given.dtype.kind not in "iuf":
            raise InputError(f"Give {name} a list or a range of numbers to take.")
        axes[name] = tuple(given.tolist())
    check_count(math.prod(map(len, axes.values())))
    return axes


def _hashable(values: Iterable[Any]) -> Hashable:
    """Weights by name are a dict."""
    return tuple(tuple(each.items()) if isinstance(each, dict) else each for each in values)


def _fineness(place: Place, shape: tuple[int, ...]) -> int:
    """Orders a grid from coarse to fine: its corners, then every 8th, 4th, 2nd, … place."""
    strides = (at & -at for at, size in zip(place, shape, strict=True) if 0 < at < size - 1)
    return -min(strides, default=MAX_SETTINGS)
