"""Searches small sets for counter-examples to the axioms of a distance or similarity.

Finding none is evidence, not proof: only the grids in `SEARCHED` are tried.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.measures.measure_catalogue import measure_of
from fuzzy_algorithms.measures.measure_types import RelationMeasure, own_values
from fuzzy_algorithms.measures.relations import OwnMeasure
from fuzzy_algorithms.wording import number_text

# (attributes, steps from 0 to 1), simplest first.
SEARCHED = ((1, 1), (1, 2), (1, 10), (2, 1), (2, 2), (3, 1), (2, 4))
AXIOMS = {
    "boundedness": "Every value lies from 0 to 1, and so does S + D for a pair.",
    "identity": "Two sets are a perfect match if they are equal, and only then.",
    "symmetry": "Comparing A with B gives the same as comparing B with A.",
    "monotonicity": "If A ⊆ B ⊆ C, then A and C are no more alike than A and B, or B and C.",
}
_NOUNS = {"d": "distance", "S": "similarity", "D": "divergence"}


@dataclass(frozen=True, eq=False)
class CounterExample:
    """sets: A, B and perhaps C, as sets × attributes × 2. values: by name, such as "S(A, B)"."""

    sets: Floats
    values: dict[str, float]
    fault: str

    @property
    def named_sets(self) -> list[str]:
        return [f"{name} = {_set_text(each)}" for name, each in zip("ABC", self.sets, strict=False)]

    @property
    def named_values(self) -> list[str]:
        return [f"{name} = {number_text(x, 4) or 'no number'}" for name, x in self.values.items()]

    @property
    def explanation(self) -> str:
        return f"With {', '.join(self.named_sets)}, {self.fault}: {', '.join(self.named_values)}."


@dataclass(frozen=True, eq=False)
class _Trial:
    """A measure's values on all pairs of `sets`, by symbol: d, or S, or S and D."""

    sets: Floats
    values: dict[str, Floats]

    def apart(self, symbol: str) -> Floats:
        return 1 - self.values[symbol] if symbol == "S" else self.values[symbol]

    def example(self, chosen: tuple[int, ...], pairs: list[str], fault: str) -> CounterExample:
        """`chosen` become A, B and C, and each of `pairs`, such as "AB", is quoted."""
        row = dict(zip("ABC", chosen, strict=False))
        values = {
            f"{symbol}({pair[0]}, {pair[1]})": float(matrix[row[pair[0]], row[pair[1]]])
            for symbol, matrix in self.values.items()
            for pair in pairs
        }
        return CounterExample(self.sets[list(chosen)], values, fault)


def check_axioms(
    measure: str | OwnMeasure, order: float = 2, monitor: Monitor = SILENT
) -> dict[str, CounterExample | None]:
    """For each key of `AXIOMS`, the simplest counter-example found, or None.

    `measure` is a key of `MEASURES` or a function of two attributes × 2 arrays. A measure that
    gives a pair (S, D) is checked on both.
    """
    found: dict[str, CounterExample | None] = dict.fromkeys(AXIOMS)
    for done, (attributes, steps) in enumerate(SEARCHED):
        part = monitor.part(done / len(SEARCHED), (done + 1) / len(SEARCHED))
        sets = _grid(attributes, steps)
        trial = _Trial(sets, _values(measure, sets, order, part))
        # A user's function may return infinities, which boundedness reports.
        with np.errstate(invalid="ignore"):
            for axiom, search in _SEARCHES.items():
                found[axiom] = found[axiom] or search(trial)
    return found


def _grid(attributes: int, steps: int) -> Floats:
    cells = [(mu, nu) for mu in range(steps + 1) for nu in range(steps + 1 - mu)]
    return np.array(list(product(cells, repeat=attributes))) / steps


def _values(
    measure: str | OwnMeasure, sets: Floats, order: float, monitor: Monitor
) -> dict[str, Floats]:
    if callable(measure):
        values = own_values(measure, sets, sets, monitor)
        return dict(zip("d" if len(values) == 1 else "SD", values, strict=True))
    known = measure_of(measure)
    if isinstance(known, RelationMeasure):
        return dict(zip("SD", known.relation.degrees(sets, sets), strict=True))
    distances = known.distances(sets, sets, order=order, monitor=monitor)
    return {"S": 1 - distances} if known.similarity else {"d": distances}


def _set_text(cells: Floats) -> str:
    return "{" + ", ".join(value_text(Kind.IFS, cell) for cell in cells.tolist()) + "}"


def _first(broken: Bools) -> tuple[int, ...]:
    """The index of the first true entry; empty if there is none."""
    return tuple(map(int, np.unravel_index(broken.argmax(), broken.shape))) if broken.any() else ()


def _unbounded(trial: _Trial) -> CounterExample | None:
    limited = {f"the {_NOUNS[symbol]}": matrix for symbol, matrix in trial.values.items()}
    if "D" in trial.values:
        limited["S + D"] = trial.values["S"] + trial.values["D"]
    for name, matrix in limited.items():
        if pair := _first(~((matrix >= -ROUNDING) & (matrix <= 1 + ROUNDING))):
            return trial.example(pair, ["AB"], f"{name} does not lie from 0 to 1")
    return None


def _not_identifying(trial: _Trial) -> CounterExample | None:
    perfect = np.all([np.abs(trial.apart(symbol)) <= ROUNDING for symbol in trial.values], axis=0)
    if pair := _first(perfect != np.eye(len(perfect), dtype=bool)):
        if pair[0] == pair[1]:
            return trial.example(pair, ["AB"], "the sets are equal but are not a perfect match")
        return trial.example(pair, ["AB"], "the sets differ but count as a perfect match")
    return None


def _asymmetric(trial: _Trial) -> CounterExample | None:
    for symbol, matrix in trial.values.items():
        if pair := _first(np.abs(matrix - matrix.T) > ROUNDING):
            fault = f"the {_NOUNS[symbol]} depends on which set comes first"
            return trial.example(pair, ["AB", "BA"], fault)
    return None


def _not_monotone(trial: _Trial) -> CounterExample | None:
    mu, nu = trial.sets[..., 0], trial.sets[..., 1]
    inside = np.asarray(((mu[:, None] <= mu) & (nu[:, None] >= nu)).all(axis=2))
    np.fill_diagonal(inside, False)
    a, b, c = np.nonzero(inside[:, :, None] & inside)
    for symbol in trial.values:
        apart = trial.apart(symbol)
        for inner, gap in (("AB", apart[a, b]), ("BC", apart[b, c])):
            if found := _first(apart[a, c] < gap - ROUNDING):
                fault = (
                    f"B lies between A and C (A ⊆ B ⊆ C), yet the {_NOUNS[symbol]} makes A and C"
                    f" more alike than {inner[0]} and {inner[1]}"
                )
                return trial.example((a[found[0]], b[found[0]], c[found[0]]), [inner, "AC"], fault)
    return None


_SEARCHES: dict[str, Callable[[_Trial], CounterExample | None]] = {
    "boundedness": _unbounded,
    "identity": _not_identifying,
    "symmetry": _asymmetric,
    "monotonicity": _not_monotone,
}
