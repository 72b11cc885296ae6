"""How far apart objects are: by a plain distance over numbers and categories, or by a measure."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.arrangement import STEPS, without_noise
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import Measure, naming
from fuzzy_algorithms.measures.table_measures import nearest_by_measure
from fuzzy_algorithms.methods.cmeans.space import Space
from fuzzy_algorithms.methods.hierarchical.linking import link
from fuzzy_algorithms.wording import one_line

_PAIRS_AT_A_TIME, _ROWS_AT_A_TIME = 500_000, 100_000
# A k-d tree needs a coordinate for each category, and pays only with few coordinates and many rows.
_MOST_COORDINATES_FOR_TREE, _FEWEST_PAIRS_FOR_TREE = 64, 20_000_000
# All distances are held, and twice over while they are gathered: 200 MB at this size.
MAX_WITH_A_MEASURE = 5_000
_ROWS_MEASURED_AT_ONCE = 32
# Where nothing is scaled, only the order of a sum can blur a distance, so rounding can be finer.
_FINE_STEPS = 2**40
# The usual gap between neighbours is taken from a sample that costs this many comparisons of cells.
_SAMPLE_WORK, _SMALLEST_SAMPLE, _LARGEST_MEASURED_SAMPLE = 50_000_000, 50, 500
# A new row is unlike any cluster if it is this many times the usual gap from its nearest object.
_FAR = 1.5


class Distance:
    """`known` holds the fitted objects, in the order in which they are linked."""

    known: Table

    def merges(self, linkage: str, monitor: Monitor) -> Floats:
        """The tree of `known`, as scipy's linkage matrix."""
        raise NotImplementedError

    def between(self, some: Floats, others: Floats) -> Floats:
        raise NotImplementedError

    def place(self, new: Table, monitor: Monitor) -> tuple[Ints, Bools]:
        """The nearest rows of `known`, and which of `new` are far from all of them."""
        rows, gaps = self._nearest(new, monitor)
        return rows, np.asarray(gaps > _FAR * self._usual_gap + 1e-9)

    @cached_property
    def _usual_gap(self) -> float:
        """The 99th percentile of the fitted objects' distances to their nearest neighbours."""
        rows = self._sample(max(_SMALLEST_SAMPLE, _SAMPLE_WORK // self.known.values.size))
        gaps = self._nearest(self.known.take_rows(rows), SILENT, skip=min(1, len(rows) - 1))[1]
        return float(np.quantile(gaps, 0.99))

    def _sample(self, size: int) -> Ints:
        raise NotImplementedError

    def _nearest(self, new: Table, monitor: Monitor, skip: int = 0) -> tuple[Ints, Floats]:
        """The nearest rows of `known`, and the distances; with `skip`, to the next nearest."""
        raise NotImplementedError


@dataclass(eq=False)
class MeasuredDistance(Distance):
    """d, or 1 − S. rounded: whether distances that differ only in their last bits are to tie."""

    known: Table
    measure: Measure
    weights: Floats | None
    rounded: bool

    def merges(self, linkage: str, monitor: Monitor) -> Floats:
        distances = self._condensed(monitor.part(0, 0.5))
        if self.rounded:
            unit = 2.0 ** np.frexp(distances.max(initial=0))[1]
            steps = _FINE_STEPS if self.measure.spans is None else STEPS
            distances = unit * without_noise(distances / unit, steps)
        no_categories = np.empty((0, len(self.known)))
        return link(distances[None], no_categories, "given", linkage, monitor.part(0.5, 1))

    def between(self, some: Floats, others: Floats) -> Floats:
        return self.measure.distances(some, others, self.weights)

    def _sample(self, size: int) -> Ints:
        count = len(self.known)
        return np.arange(0, count, 1 + count // min(size, _LARGEST_MEASURED_SAMPLE))

    def _nearest(self, new: Table, monitor: Monitor, skip: int = 0) -> tuple[Ints, Floats]:
        return nearest_by_measure(self.measure, self.weights, new, self.known, monitor, skip)

    def _condensed(self, monitor: Monitor) -> Floats:
        """Each pair once, in the order of scipy's `pdist`."""
        count, values = len(self.known), self.known.values
        if count > MAX_WITH_A_MEASURE:
            raise InputError(
                f"With a measure, hierarchical clustering takes up to {MAX_WITH_A_MEASURE:,} "
                f"objects; there are {count:,}. α–β clustering takes larger tables."
            )
        self.measure.require_symmetry(values, self.weights)
        pieces = [np.empty(0)]
        for start in range(0, count - 1, _ROWS_MEASURED_AT_ONCE):
            stop = start + _ROWS_MEASURED_AT_ONCE
            part = monitor.part(*(1 - (1 - min(end / count, 1)) ** 2 for end in (start, stop)))
            gaps = self.measure.gaps(values[start:stop], values[start:], self.weights, part)
            gaps = np.triu(gaps[0], 1)
            if len(bad := np.argwhere(~(np.isfinite(gaps) & (gaps >= -ROUNDING)))):
                self._refuse(bad[0] + start, gaps[*bad[0]])
            pieces += [row[place + 1 :] for place, row in enumerate(gaps)]
        distances = np.concatenate(pieces)
        # Equal rows join at 0, whatever rounding made of their similarity.
        distances[distances < 1e-14] = 0
        return distances

    def _refuse(self, rows: Ints, distance: float) -> None:
        known, measure = self.known, self.measure
        pair = sorted(rows.tolist(), key=lambda row: known.row_ids[row])
        if not np.isfinite(distance):
            with naming(known.objects, known.objects, known.attributes):
                raise measure.undefined(known.values, known.values, pair, self.weights)
        bound = "above 1" if measure.similarity else "below 0"
        between = " and ".join(one_line(known.objects[row]) for row in pair)
        raise InputError(f"The {measure.noun} of {between} is {bound}, so no tree can show it.")


class PlainDistance(Distance):
    """Euclidean, city-block or Hausdorff, on the table's scales. Unlike categories are 1 apart.

    columns: the order in which attributes are taken. rounded: whether the scaled numbers are
    rounded, so that a change of units cannot break a tie.
    """

    def __init__(
        self, table: Table, columns: Ints, name: str, scale: str, rounded: bool, monitor: Monitor
    ) -> None:
        self.known, self._name, self._rounded = table, name, rounded
        self._word_columns = [column for column in columns.tolist() if column in table.categories]
        self._number_columns = columns[~np.isin(columns, self._word_columns)]
        self._space = None
        if len(self._number_columns):
            self._space = Space.of(
                table.take_attributes(self._number_columns), scale, None, monitor
            )
        self.metric = "euclidean" if name == "euclidean" else "cityblock"

    def merges(self, linkage: str, monitor: Monitor) -> Floats:
        numbers, codes = self._coordinates(self.known.values)
        return link(numbers.T, codes.T, self.metric, linkage, monitor)

    def _coordinates(self, values: Floats) -> tuple[Floats, Floats]:
        """Objects × scaled numbers, and objects × the codes of categories."""
        numbers = np.zeros((len(values), 1))
        if self._space is not None:
            numbers = self._space.to_points(values[:, self._number_columns])
        if self._rounded:
            numbers = without_noise(numbers)
        if self._name == "hausdorff":
            # max(|Δlower|, |Δupper|) = |Δcentre| + |Δhalf-width|, which is a city-block distance.
            lower, upper = numbers[:, ::2], numbers[:, 1::2]
            numbers = np.hstack([upper + lower, upper - lower]) / 2
        return numbers, values[:, self._word_columns, 0]

    def between(self, some: Floats, others: Floats) -> Floats:
        return self._apart(self._coordinates(some), self._coordinates(others))

    @cached_property
    def _distinct(self) -> Ints:
        """The first of each set of equal rows in the table."""
        cells = (self.known.values + 0.0).reshape(len(self.known), -1)
        return np.sort(np.unique(cells.view(f"S{cells[0].nbytes}"), return_index=True)[1])

    def _sample(self, size: int) -> Ints:
        return self._distinct[:: 1 + len(self._distinct) // size]

    def _nearest(self, new: Table, monitor: Monitor, skip: int = 0) -> tuple[Ints, Floats]:
        from scipy.spatial import KDTree

        known, values, found = self._distinct_points, new.values, []
        width = known[0].shape[1] + sum(map(len, self.known.categories.values()))
        tree, step = None, 1 + _PAIRS_AT_A_TIME // len(self._distinct)
        many = len(values) * len(self._distinct) >= _FEWEST_PAIRS_FOR_TREE
        if many and width <= _MOST_COORDINATES_FOR_TREE:
            tree, step = KDTree(self._one_hot(*known)), _ROWS_AT_A_TIME
        for start in range(0, len(values), step):
            monitor.report(start / len(values), "Placing new rows")
            some = self._coordinates(values[start : start + step])
            if tree is None:
                gaps = self._apart(some, known)
                found.append((np.partition(gaps, skip)[:, skip], gaps.argmin(axis=1)))
            else:
                gaps, rows = tree.query(self._one_hot(*some), [skip + 1], p=self._power, workers=-1)
                found.append((gaps[:, 0], rows[:, 0]))
        gaps, rows = map(np.concatenate, zip(*found, strict=True))
        return self._distinct[rows], gaps

    @cached_property
    def _distinct_points(self) -> tuple[Floats, Floats]:
        return self._coordinates(self.known.values[self._distinct])

    @property
    def _power(self) -> int:
        return 2 if self.metric == "euclidean" else 1

    def _apart(self, some: tuple[Floats, Floats], others: tuple[Floats, Floats]) -> Floats:
        from scipy.spatial.distance import cdist

        sums = cdist(some[0], others[0], "sqeuclidean" if self._power == 2 else "cityblock")
        if words := len(self._word_columns):
            sums += np.rint(cdist(some[1], others[1], "hamming") * words)
        return np.asarray(sums ** (1 / self._power))

    def _one_hot(self, numbers: Floats, codes: Floats) -> Floats:
        parts = [numbers]
        for column, cells in zip(self._word_columns, codes.T, strict=True):
            # The last place is for any word that the table lacks.
            known = len(self.known.categories[column])
            places = cells.clip(max=known)[:, None] == np.arange(known + 1)
            parts.append(places / 2 ** (1 / self._power))
        return np.hstack(parts)
