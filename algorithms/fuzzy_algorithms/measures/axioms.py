"""Searches small sets for counter-examples to the axioms of a distance or similarity.

Finding none is evidence, not proof: only the grids in `SEARCHED` are tried.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import numpy as np

from fuzzy_algorithms.arrays import Bools, Floats, Ints
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.measures.measure_texts import Given, measure_of
from fuzzy_algorithms.measures.measure_types import NEARLY, NOUNS, FormulaMeasure, Measure, set_text
from fuzzy_algorithms.wording import number_text

# (attributes, steps from 0 to 1), simplest first.
SEARCHED = ((1, 1), (1, 2), (1, 10), (2, 1), (2, 2), (3, 1), (2, 4))
AXIOMS = {
    "boundedness": "Every value lies from 0 to 1, and so does S + D for a pair.",
    "identity": "Two sets are a perfect match if they are equal, and only then.",
    "symmetry": "Comparing A with B gives the same as comparing B with A.",
    "monotonicity": "If A ⊆ B ⊆ C, then A and C are no more alike than A and B, or B and C.",
}


@dataclass(frozen=True, eq=False)
class CounterExample:
    """sets: A, B and perhaps C, as sets × attributes × 2. values: by name, such as "S(A, B)"."""

    sets: Floats
    values: dict[str, float]
    fault: str

    @property
    def named_sets(self) -> list[str]:
        sets = zip("ABC", self.sets, strict=False)
        return [f"{name} = {set_text(Kind.IFS, each)}" for name, each in sets]

    @property
    def named_values(self) -> list[str]:
        return [f"{name} = {number_text(x, 4) or 'no number'}" for name, x in self.values.items()]

    @property
    def explanation(self) -> str:
        return f"With {', '.join(self.named_sets)}, {self.fault}: {', '.join(self.named_values)}."


@dataclass(frozen=True, eq=False)
class _Trial:
    """A measure's values on all pairs of `sets`, by symbol: d, or S, or S and D."""

    measure: Measure
    grid: tuple[int, int]
    values: dict[str, Floats]

    @property
    def sets(self) -> Floats:
        return _grid(*self.grid)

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
    measure: Given, order: float = 2, monitor: Monitor = SILENT
) -> dict[str, CounterExample | None]:
    """For each key of `AXIOMS`, the simplest counter-example found, or None.

    `measure` is a key of `MEASURES`, a formula, or a function of two attributes × 2 arrays. One
    that gives a pair (S, D) is checked on both.
    """
    checked = measure_of(measure)
    if not isinstance(checked, FormulaMeasure):
        return _search(checked, monitor)
    monitor.report(0)
    return dict(_remembered(checked.at_order(order).text))


@lru_cache(128)
def _remembered(text: str) -> dict[str, CounterExample | None]:
    """A formula's search takes a moment, and tables ask for the same ones at every key."""
    return _search(measure_of(text), SILENT)


def _search(checked: Measure, monitor: Monitor) -> dict[str, CounterExample | None]:
    found: dict[str, CounterExample | None] = dict.fromkeys(AXIOMS)
    for done, grid in enumerate(SEARCHED):
        part = monitor.step(done, len(SEARCHED))
        values = checked.gaps(_grid(*grid), _grid(*grid), monitor=part)
        values[0] = checked.as_printed(values[0])
        trial = _Trial(checked, grid, dict(zip(checked.symbols, values, strict=True)))
        # A user's function may return infinities, which boundedness reports.
        with np.errstate(invalid="ignore"):
            for axiom, search in _SEARCHES.items():
                found[axiom] = found[axiom] or search(trial)
    return found


@cache
def _grid(attributes: int, steps: int) -> Floats:
    cells = [(mu, nu) for mu in range(steps + 1) for nu in range(steps + 1 - mu)]
    return np.array(list(product(cells, repeat=attributes))) / steps


@cache
def _nested_triples(attributes: int, steps: int) -> tuple[Ints, ...]:
    mu, nu = np.moveaxis(_grid(attributes, steps), 2, 0)
    inside = np.asarray(((mu[:, None] <= mu) & (nu[:, None] >= nu)).all(axis=2))
    np.fill_diagonal(inside, False)
    return np.nonzero(inside[:, :, None] & inside)


def _first(broken: Bools) -> tuple[int, ...]:
    """The index of the first true entry; empty if there is none."""
    return tuple(map(int, np.unravel_index(broken.argmax(), broken.shape))) if broken.any() else ()


def _unbounded(trial: _Trial) -> CounterExample | None:
    if pair := _first(~np.isfinite(np.sum([*trial.values.values()], axis=0))):
        fault = trial.measure.undefined(trial.sets, trial.sets, pair).fault
        return trial.example(pair, ["AB"], fault.replace(trial.measure.title, "the measure"))
    limited = {f"the {NOUNS[symbol]}": matrix for symbol, matrix in trial.values.items()}
    if "D" in trial.values:
        limited["S + D"] = trial.values["S"] + trial.values["D"]
    for name, matrix in limited.items():
        if pair := _first(~((matrix >= -ROUNDING) & (matrix <= 1 + ROUNDING))):
            return trial.example(pair, ["AB"], f"{name} does not lie from 0 to 1")
    return None


def _not_identifying(trial: _Trial) -> CounterExample | None:
    perfect = np.all([np.abs(trial.apart(symbol)) <= NEARLY for symbol in trial.values], axis=0)
    if pair := _first(perfect != np.eye(len(perfect), dtype=bool)):
        if pair[0] == pair[1]:
            return trial.example(pair, ["AB"], "the sets are equal but are not a perfect match")
        return trial.example(pair, ["AB"], "the sets differ but count as a perfect match")
    return None


def _asymmetric(trial: _Trial) -> CounterExample | None:
    for symbol, matrix in trial.values.items():
        if pair := _first(np.abs(matrix - matrix.T) > ROUNDING):
            fault = f"the {NOUNS[symbol]} depends on which set comes first"
            return trial.example(pair, ["AB", "BA"], fault)
    return None


def _not_monotone(trial: _Trial) -> CounterExample | None:
    a, b, c = _nested_triples(*trial.grid)
    for symbol in trial.values:
        apart = trial.apart(symbol)
        for inner, gap in (("AB", apart[a, b]), ("BC", apart[b, c])):
            if found := _first(apart[a, c] < gap - ROUNDING):
                fault = (
                    f"B lies between A and C (A ⊆ B ⊆ C), yet the {NOUNS[symbol]} makes A and C"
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
