"""A method's scores over a range of one parameter, or a grid of two."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from fuzzy_algorithms.arrays import Floats, texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.automatic_start import START_DROPPED, changed, own_start
from fuzzy_algorithms.exploring.measured import COUNT, MEASURED, scores_of
from fuzzy_algorithms.exploring.ranges import MAX_SETTINGS, check_count, numeric_spec

if TYPE_CHECKING:
    import pandas as pd

# A position along each swept parameter.
Place = tuple[int, ...]


@dataclass(frozen=True)
class Point:
    """The scores at one setting, or why the method refused it."""

    scores: Mapping[str, float] = field(default_factory=dict)
    refusal: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """parameters: those held fixed. axes: each swept parameter's values.

    points: all of them, except in a preview of a sweep that is under way.
    """

    parameters: Parameters
    axes: Mapping[str, tuple[float, ...]]
    points: dict[Place, Point]
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Sweep of {' × '.join(self.axes)}: {len(self.points):,} settings>"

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

    def frame(self) -> "pd.DataFrame":
        """The listing as a DataFrame, indexed by the swept parameters."""
        frame = self.listing().to_frame()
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


class Sweeper:
    """Sweeps one method over one table, and remembers the points so that none is run twice."""

    def __init__(
        self,
        method: AnyMethod,
        table: Table,
        score: Callable[[Result, Monitor], Mapping[str, float]] | None = None,
    ) -> None:
        self._method, self._table, self._score = method, table, score
        self._runner = Runner()
        self._known: dict[Parameters, Point] = {}

    def run(
        self, parameters: Parameters, vary: Mapping[str, Iterable[float]], monitor: Monitor = SILENT
    ) -> Sweep:
        """The monitor is offered the sweep as a preview each time that it has grown."""
        dropped = own_start(parameters) if "clusters" in vary else {}
        notes = (START_DROPPED,) if dropped else ()
        found = Sweep(changed(parameters, dropped), _axes(parameters, vary), {}, notes)
        # Settings that share a fit run one after another.
        by_fit: dict[tuple[Any, ...], list[tuple[Place, Parameters]]] = {}
        for place in sorted(found.places, key=lambda place: _fineness(place, found.shape)):
            monitor.report(0)
            try:
                setting = changed(found.parameters, found.setting(place))
            except InputError as error:
                found.points[place] = Point(refusal=error.cause)
                continue
            if setting in self._known:
                found.points[place] = self._known[setting] = self._known.pop(setting)
            else:
                by_fit.setdefault(setting.fit_key(), []).append((place, setting))
        total = math.prod(found.shape)
        for place, setting in (each for sharing in by_fit.values() for each in sharing):
            monitor.preview(found)
            share = monitor.step(len(found.points), total)
            share.report(0)
            found.points[place] = self._known[setting] = self._point(setting, share)
            if len(self._known) > MAX_SETTINGS:
                del self._known[next(iter(self._known))]
        if all(point.refusal for point in found.points.values()):
            raise InputError(found.points[min(found.points)].refusal)
        return found

    def _point(self, setting: Parameters, monitor: Monitor) -> Point:
        try:
            result = self._runner.run(self._method, self._table, setting, monitor, place=False)
        except InputError as error:
            return Point(refusal=error.cause)
        return Point(self._score(result, monitor.part(1, 1)) if self._score else scores_of(result))


def sweep(
    method: AnyMethod, table: Table, vary: Mapping[str, Iterable[float]], /, **fixed: Any
) -> Sweep:
    """Run `method` at each value of one parameter, or each pair of values of two.

    A setting that the method refuses is a gap; only if it refuses all is `InputError` raised.
    """
    return Sweeper(method, table).run(method.parameter_type.of(fixed), vary)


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


def _fineness(place: Place, shape: tuple[int, ...]) -> int:
    """Orders a grid from coarse to fine: its corners, then every 8th, 4th, 2nd, … place."""
    strides = (at & -at for at, size in zip(place, shape, strict=True) if 0 < at < size - 1)
    return -min(strides, default=MAX_SETTINGS)
