"""How a table becomes points, and how centres come back in the user's units."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.log_scales import LogScale
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.arrangement import without_noise
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.words import VARIANCE_FLOOR, WEIGHT, WordAxes

SCALES = {"range": "By range", "sd": "By standard deviation", "none": "None"}
# Squared distances across a smaller span would underflow.
_SMALLEST_SPAN = 1e-100
_VALUES_AT_A_TIME = 100_000


@dataclass(frozen=True, eq=False)
class Space:
    """points: coordinates × objects, each (value − origin) × its attribute's scale.

    with_remainder: each cell also has as coordinates what its degrees leave of 1, such as π.
    logs: by place among the numeric attributes, a log scale that their values take first.
    words: gives the last coordinates, if attributes of words take part.
    """

    kind: Kind
    points: Floats
    origin: Floats
    scales: Floats
    with_remainder: bool = False
    logs: Mapping[int, LogScale] = field(default_factory=dict)
    words: WordAxes | None = None

    @classmethod
    def of(
        cls,
        table: Table,
        scale: str | None,
        weighting: str | None,
        monitor: Monitor,
        with_remainder: bool = False,
        logs: Mapping[int, LogScale] | None = None,
        halve_binary: bool = False,
    ) -> Self:
        """From the numeric attributes. Only MPFCM has a `weighting`.

        halve_binary: by range, a yes-or-no number spreads twice as widely as a measurement does,
            and would decide the clusters alone. It then counts as much as a word.
        """
        scale = applied_scale(table, scale)
        values = _coordinates(table.kind, table.values, with_remainder)
        if table.categories:
            values = np.delete(values, list(table.categories), axis=1)
        objects, attributes, parts = values.shape
        if not attributes:
            return cls(table.kind, np.empty((0, objects)), np.empty((0, parts)), np.empty(0))
        values = on_log_scales(values, logs := logs or {})
        # Measuring from a typical object keeps the digits of values like 10,000,000.1.
        typical = values[:: max(1, objects // 64)]
        origin = np.sort(typical, axis=0)[len(typical) // 2]
        points = np.empty((attributes, parts, objects))
        rows = max(16, _VALUES_AT_A_TIME // origin.size)
        for start in range(0, objects, rows):
            monitor.report(start / objects, "Scaling")
            block = values[start : start + rows].transpose(1, 2, 0)
            np.subtract(block, origin[..., None], out=points[..., start : start + rows])
        floor = origin - origin[:, :1]
        spans = (points.max(axis=2) + floor).max(axis=1) - (points.min(axis=2) + floor).min(axis=1)
        if 0 < spans.max() < _SMALLEST_SPAN:
            raise InputError("The values differ by less than 1e-100; give them in smaller units.")
        scales = _polar_weights(values, weighting) if weighting else np.ones(attributes)
        for column, cells in enumerate(points):
            monitor.report(1, "Scaling")
            if scale != "none" and spans[column] > _SMALLEST_SPAN**2:
                scales[column] /= spans[column]
            if halve_binary and scale == "range" and _is_binary(cells):
                scales[column] *= WEIGHT
            if scale == "sd":
                scales[column] /= np.sqrt((cells * scales[column]).var(axis=1).mean()) or 1.0
            cells *= scales[column]
        return cls(table.kind, points.reshape(-1, objects), origin, scales, with_remainder, logs)

    def with_words(self, table: Table) -> Self:
        """With coordinates for the words of `table`, whose numbers are those of this space."""
        words = WordAxes.of(table)
        more = words.to_points(table.values).T
        return replace(
            self, points=np.ascontiguousarray(np.vstack([self.points, more])), words=words
        )

    @property
    def numeric(self) -> Bools:
        """Per attribute, whether it holds numbers."""
        words = np.unique(self.words.columns) if self.words else np.empty(0, np.int64)
        return ~np.isin(np.arange(len(self.scales) + len(words)), words)

    @property
    def is_linear(self) -> bool:
        return not (self.logs or self.words)

    @property
    def variance_floor(self) -> Floats:
        """Per coordinate, a variance that every cluster has at least."""
        return np.where(np.arange(len(self.points)) < self.origin.size, 0, VARIANCE_FLOOR)

    def to_points(self, values: Floats) -> Floats:
        """… × attributes × parts in the user's units, as … × coordinates."""
        numbers = values[..., self.numeric, :] if self.words else values
        numbers = on_log_scales(_coordinates(self.kind, numbers, self.with_remainder), self.logs)
        points = (numbers - self.origin) * self.scales[:, None]
        points = points.reshape(*values.shape[:-2], self.origin.size)
        return np.concatenate([points, self.words.to_points(values)], -1) if self.words else points

    def to_values(self, centers: Floats) -> Floats:
        """For an attribute of words, a centre has the likeliest one."""
        size = self.origin.size
        cells = centers[..., :size].reshape(*centers.shape[:-1], *self.origin.shape)
        # Only an attribute that is the same everywhere can have no weight.
        divisors = np.where(self.scales > 0, self.scales, np.inf)[:, None]
        cells = self.origin + cells / divisors
        for column, log in self.logs.items():
            cells[..., column, :] = log.undone(cells[..., column, :])
        cells = self.kind.from_coordinates(cells[..., : len(self.kind.parts) or None])
        if not self.words:
            return cells
        values = np.empty((*centers.shape[:-1], len(self.numeric), 1))
        values[..., self.numeric, :] = cells
        for column, codes in self.words.likeliest(centers[..., size:]).items():
            values[..., column, 0] = codes
        return values

    def squares_by_attribute(self, gaps: Floats) -> Floats:
        """Differences, as rows × coordinates, to each attribute's share of their squared length."""
        size, squares = self.origin.size, np.zeros((len(gaps), len(self.numeric)))
        cells = gaps[:, :size].reshape(len(gaps), *self.origin.shape)
        squares[:, self.numeric] = (cells**2).sum(axis=2)
        if self.words:
            np.add.at(squares.T, self.words.columns, (self.words.axes @ gaps[:, size:].T) ** 2)
        return squares

    def covariances_in_units(self, covariances: Floats, centers: Floats) -> Floats:
        """Near these `centers`, which are in the user's units too. Words get a variance of 0."""
        numbers, size = centers[:, self.numeric], self.origin.size
        slopes = np.ones_like(numbers) * self.scales[:, None]
        for column, log in self.logs.items():
            slopes[:, column] *= log.slopes(numbers[:, column])
        places = np.eye(centers[0].size)[:, np.repeat(self.numeric, centers.shape[2])]
        to_units = places / slopes.reshape(len(centers), 1, size)
        return np.asarray(to_units @ covariances[:, :size, :size] @ to_units.transpose(0, 2, 1))


def _is_binary(cells: Floats) -> bool:
    """Whether nearly all are at the two ends of their range; filled blanks may lie between."""
    return bool(((cells == cells.min()) | (cells == cells.max())).mean() >= 0.9)


def on_log_scales(values: Floats, logs: Mapping[int, LogScale]) -> Floats:
    values = values.copy() if logs else values
    for column, log in logs.items():
        values[..., column, :] = log.applied(values[..., column, :])
    return values


def has_remainder(kind: Kind) -> bool:
    return bool(kind.remainders)


def _coordinates(kind: Kind, cells: Floats, with_remainder: bool) -> Floats:
    points = kind.coordinates(cells)
    if with_remainder:
        rests = (points[..., of].sum(axis=-1, keepdims=True) for of in kind.remainders.values())
        return np.concatenate([points, *(1 - rest for rest in rests)], axis=-1)
    return points


def applied_scale(table: Table, asked: str | None) -> str:
    """Degrees share one scale already; other values go by their range unless asked otherwise."""
    return "none" if table.kind.in_degrees else asked or "range"


def _polar_weights(values: Floats, weighting: str) -> Floats:
    """MPFCM's attribute weights, from each attribute's mean degree E. They sum to 1."""
    means = values.mean(axis=0).mean(axis=1).clip(0, 1)
    weights = {"mean": means, "complement": 1 - means, "equal": np.ones_like(means)}[weighting]
    return weights / weights.sum() if weights.any() else np.full(len(means), 1 / len(means))


def sample_rows(objects: int, size: int, seed: int) -> Ints:
    """Every row, or a seeded choice of `size` of them, in order."""
    if objects <= size:
        return np.arange(objects)
    return np.sort(np.random.default_rng(seed).choice(objects, size, replace=False))


def points_at(points: Floats, rows: Ints, monitor: Monitor) -> Floats:
    """`points[:, rows]`, copied in steps so that Cancel works on a very wide table."""
    taken, step = np.empty((len(points), len(rows))), _VALUES_AT_A_TIME // len(rows) + 1
    for start in range(0, len(points), step):
        monitor.report(0)
        taken[start : start + step] = points[start : start + step].take(rows, axis=1)
    return taken


def denoised(points: Floats) -> Floats:
    """With values that differ only in their last bits made equal, as filled blanks may."""
    low, spans = points.min(axis=1, keepdims=True), np.ptp(points, axis=1, keepdims=True)
    return np.asarray(low + spans * without_noise((points - low) / np.where(spans > 0, spans, 1)))


def safe_fuzzifier(points: Floats, monitor: Monitor) -> float:
    """2, or less where that would pull every centre onto the mean."""
    directions = points - points.mean(axis=1, keepdims=True)
    monitor.report(0, "Choosing the fuzziness")
    lengths = np.sqrt(np.einsum("jk,jk->k", directions, directions))
    directions /= np.where(lengths > 0, lengths, 1) * np.sqrt(np.count_nonzero(lengths))
    # Power iteration for the largest eigenvalue: unlike LAPACK it can be cancelled, and it does
    # not depend on threads.
    axis, largest = np.random.default_rng(0).standard_normal(len(points)), 0.0
    for _ in range(300):
        monitor.report(0, "Choosing the fuzziness")
        along = np.einsum("j,jk->k", axis / np.sqrt((axis**2).sum()), directions)
        axis = np.einsum("jk,k->j", directions, along)
        before, largest = largest, float((along**2).sum())
        if largest >= 0.5:
            return 2.0
        if largest - before <= 1e-6 * largest:
            break
    collapse = 1 / (1 - 2 * largest)
    return round(min(2.0, max(1.01, 1 + 0.75 * (collapse - 1))), 4)
