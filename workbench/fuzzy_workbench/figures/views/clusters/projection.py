"""The two directions that a plot of objects looks along, and the centres that it draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints
from fuzzy_algorithms.core.log_scales import LogScale
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.space import Space, on_log_scales
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.bindings import attribute_key

PRINCIPAL = {"(principal 1)": "Principal axis 1", "(principal 2)": "Principal axis 2"}
ROW_NUMBER = "(row)"
_MOST_CHOICES = 500
_SAMPLE_VALUES = 400_000


@dataclass(frozen=True, kw_only=True)
class AxisOptions(Settings):
    x: str = text("", "Horizontal", "What the horizontal axis shows.")
    y: str = text("", "Vertical", "What the vertical axis shows.")


AXIS_OPTIONS = {"x": ("x",), "y": ("y",)}


@dataclass(frozen=True, eq=False)
class Direction:
    """A coordinate that is linear in an object's values.

    weights, origin, step: attributes × parts. Adding `step` to an object moves it one unit.
    column: the attribute, if the coordinate is that of just one.
    loadings: of a principal axis; attributes × parts, or × 1 for intervals.
    logs: by attribute, a log scale that its values take first, as they do in the method.
    answers: of an ordered attribute, the word at each rank from 0.
    """

    label: str
    weights: Floats
    origin: Floats
    step: Floats
    column: int | None = None
    loadings: Floats | None = None
    logs: Mapping[int, LogScale] = field(default_factory=dict)
    answers: tuple[str, ...] | None = None

    def slopes(self, values: Floats) -> Floats:
        """objects × all the numbers of one: how much the coordinate grows with each, just there."""
        slopes = np.ones_like(values)
        for column, log in self.logs.items():
            slopes[:, column] = log.slopes(values[:, column])
        return (slopes * self.weights).reshape(len(values), -1)

    def moved(self, cells: Floats, distance: float) -> Floats:
        """One object's cells, that much further along."""
        cells = on_log_scales(cells, self.logs) + distance * self.step
        for column, log in self.logs.items():
            cells[column] = log.undone(cells[column])
        return cells

    def middles(self, values: Floats) -> Floats:
        if not self.weights.any():
            return np.arange(1.0, len(values) + 1)
        if self.column is not None:
            return np.asarray(values[:, self.column] @ self.weights[self.column])
        flat, values = self.weights.ravel(), on_log_scales(values, self.logs)
        return np.asarray(values.reshape(len(values), -1) @ flat - self.origin.ravel() @ flat)

    def bounds(self, intervals: Floats) -> tuple[Floats, Floats]:
        """The lowest and the highest coordinate within each object's box."""
        if self.column is not None:
            return intervals[:, self.column, 0].copy(), intervals[:, self.column, 1].copy()
        ends = on_log_scales(intervals, self.logs).reshape(len(intervals), -1)
        reach = ends @ (abs(self.weights) * [-1, 1]).ravel()
        middles = self.middles(intervals)
        reach = np.maximum(reach, 0 if self.weights.any() else 0.3)
        return middles - reach, middles + reach


@dataclass(frozen=True, eq=False, kw_only=True)
class WordDirection(Direction):
    """A principal axis of a fit with words, which is linear only in its `space`."""

    space: Space
    axis: Floats
    mean: float

    def middles(self, values: Floats) -> Floats:
        return np.asarray(self.space.to_points(values) @ self.axis - self.mean)


def numeric_columns(table: Table) -> list[int]:
    return [column for column in range(len(table.attributes)) if column not in table.categories]


def coordinates(table: Table) -> dict[str, tuple[str, int, int | None]]:
    """Key -> (name, attribute, part). An interval is one coordinate, its midpoint."""
    columns, names = numeric_columns(table)[:_MOST_CHOICES], table.attributes
    if table.kind.is_range or table.parts == 1:
        return {attribute_key(table, column): (names[column], column, None) for column in columns}
    return {
        attribute_key(table, column, part): (f"{names[column]}: {name}", column, part)
        for column in columns
        for part, name in enumerate(table.part_names)
    }


def axis_overrides(result: Clustering, principal_first: bool = True) -> SpecOverrides:
    names = {key: name for key, (name, _, _) in coordinates(result.table).items()}
    has_words = isinstance(result, Partition) and bool(result.table.categories)
    choices = names | (PRINCIPAL if len(names) > 1 or has_words else {ROW_NUMBER: "Row"})
    x, y, *_ = PRINCIPAL if has_words or (principal_first and len(names) > 2) else choices
    return {"x": {"choices": choices, "default": x}, "y": {"choices": choices, "default": y}}


def directions(scene: Scene[Clustering], options: AxisOptions) -> tuple[Direction, Direction]:
    """They stay the same objects for as long as the table and its scaling do."""
    result, table = scene.result, scene.result.table
    scales = result.attribute_scales if isinstance(result, Partition) else None
    logs = result.log_scales if isinstance(result, Partition) else {}
    key = table, None if scales is None else scales.tobytes(), logs

    def principal() -> list[Direction]:
        if isinstance(result, Partition) and table.categories:
            return _axes_with_words(table, result.run.space)
        return _principal_axes(table, scales, logs)

    def direction(name: str) -> Direction:
        if name in PRINCIPAL:
            both = scene.remember("principal axes", key, principal)
            return both[list(PRINCIPAL).index(name)]
        return _plain_axis(table, name)

    return scene.remember(
        "directions",
        (key, options.x, options.y),
        lambda: (direction(options.x), direction(options.y)),
    )


def _plain_axis(table: Table, key: str) -> Direction:
    step = np.zeros(table.values.shape[1:])
    if key == ROW_NUMBER:
        return Direction("Row", step, step, step)
    name, column, part = coordinates(table)[key]
    step[column, slice(None) if part is None else part] = 1
    answers = ("", *table.orders[column]) if column in table.orders else None
    return Direction(one_line(name, 60), step / step.sum(), step * 0, step, column, answers=answers)


def _principal_axes(
    table: Table, scales: Floats | None, logs: Mapping[int, LogScale]
) -> list[Direction]:
    """The directions of widest spread among the objects as the method sees them."""
    sample = on_log_scales(table.values[:: 1 + table.values.size // _SAMPLE_VALUES], logs)
    if scales is None:
        scales = np.ones(len(table.attributes))
        if not table.kind.in_degrees:
            spans = np.ptp(sample, axis=(0, 2))
            scales = 1 / np.where(spans > 1e-300, spans, 1)
    scales = np.where(np.isin(np.arange(len(scales)), list(table.categories)), 0, scales)
    origin, factors = sample.mean(axis=0), scales[:, None]
    points = (sample - origin) * factors
    if table.kind.is_range:
        points = points.mean(axis=2, keepdims=True)
    # A row of zeros changes nothing, but gives a single object two axes.
    flat = np.vstack([points.reshape(len(points), -1), np.zeros(points[0].size)])
    # A long table's small square of products has the same axes, and is far quicker.
    is_long = len(flat) > 10 * flat.shape[1]
    _, strengths, loadings = np.linalg.svd(flat.T @ flat if is_long else flat, full_matrices=False)
    spreads = strengths if is_long else strengths**2
    shares = spreads / (spreads.sum() or 1)
    axes = []
    for name, loading, share in zip(PRINCIPAL.values(), loadings, shares, strict=False):
        loading = loading * np.sign(loading[abs(loading).argmax()])
        along = np.broadcast_to(loading.reshape(points.shape[1:]), origin.shape)
        weights = along * factors * points.shape[2] / table.parts
        step = along / np.where(factors > 0, factors, np.inf)
        label = f"{name} ({share:.0%} of the spread)"
        loading = loading.reshape(points.shape[1:])
        axes.append(Direction(label, weights, origin, step, loadings=loading, logs=logs))
    return axes


def _axes_with_words(table: Table, space: Space) -> list[Direction]:
    sample = space.points[:, :: 1 + space.points.size // _SAMPLE_VALUES].T
    # An empty coordinate gives a single one a second axis.
    points = Table.of("crisp", np.pad(sample, ((0, 0), (0, 1))))
    axes = list[Direction]()
    for each in _principal_axes(points, np.ones(len(points.attributes)), {}):
        axis, loadings = each.weights[:-1, 0], np.zeros(table.values.shape[1:])
        loadings[space.numeric, 0] = axis[: len(space.scales)]
        linear = (each.label, loadings, loadings * 0, loadings * 0, None, loadings)
        axes.append(WordDirection(*linear, space=space, axis=axis, mean=(sample @ axis).mean()))
    return axes


@dataclass(frozen=True, eq=False)
class Centers:
    """values: clusters × attributes × parts, for the cluster numbers in `clusters`."""

    noun: str
    clusters: Ints
    values: Floats


def centers_of(scene: Scene[Clustering], smallest: int = 1) -> Centers:
    """A mean is left out for a cluster of fewer than `smallest` objects."""
    result = scene.result
    if isinstance(result, Partition):
        return Centers("Centre", np.arange(result.cluster_count), result.centers)
    means = scene.remember("means", (result, scene.coloring), partial(_means, scene))
    are_large = result.sizes[means.clusters] >= smallest
    return Centers("Mean", means.clusters[are_large], means.values[are_large])


def _means(scene: Scene[Clustering]) -> Centers:
    result, kind = scene.result, scene.result.table.kind
    values = kind.coordinates(result.table.values)
    clusters = np.flatnonzero((scene.slots >= 0) & (result.sizes > 0))
    means = np.array([values[result.labels == cluster].mean(axis=0) for cluster in clusters])
    means = kind.from_coordinates(means.reshape(len(clusters), *values.shape[1:]))
    return Centers("Mean", clusters, means)
