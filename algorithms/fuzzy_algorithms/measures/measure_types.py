"""The one kind of measure, which every method takes. It is a formula, or a Python function."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Bools, Floats, Texts, read_only
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.attribute_weights import shares
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.formulas.formula import ORDER, POWER, Formula, formula_of
from fuzzy_algorithms.measures.formulas.steps import FormulaSteps, Inputs
from fuzzy_algorithms.measures.formulas.syntax import FormulaError, on_a_keyboard
from fuzzy_algorithms.measures.pair_code import PairCode, code_of
from fuzzy_algorithms.wording import number_text, one_line, some_of

# Two objects, each attributes × parts -> a similarity, a distance, or a pair (S, D).
OwnMeasure = Callable[[Floats, Floats], Any]

NOUNS = {"d": "distance", "S": "similarity", "D": "divergence", "E": "entropy", "K": "knowledge"}
WEIGHTS_IGNORED = "This measure uses the attributes that are kept, but not their weights."
_BLOCK_CELLS = 32_000
_BLOCK_ROWS = 1024
_SETS_TRIED = 7
# The tolerance for "equal": a square root can raise a rounding error to about this.
NEARLY = 1e-7
# How a built-in formula steps around a division by zero.
_PATCH = re.compile(r"if\([^,]* > 0,")
_WRONG_RETURN = "Your measure must always return one number, or always a pair (S, D)."


class UndefinedError(InputError):
    """A measure has no value for rows `pair` of its two sides. `naming` gives them their names."""

    def __init__(
        self, cause: str, fault: str = "", pair: Sequence[int] = (), attribute: int | None = None
    ) -> None:
        super().__init__(cause)
        self.fault, self.pair, self.attribute = fault, pair, attribute


@contextmanager
def naming(first: Texts, second: Texts, attributes: Sequence[str]) -> Iterator[None]:
    """Turns an `UndefinedError` into one that names the two objects and the attribute."""
    try:
        yield
    except UndefinedError as error:
        one, other = one_line(first[error.pair[0]]), one_line(second[error.pair[1]])
        where = "" if error.attribute is None else f", on {one_line(attributes[error.attribute])}"
        raise InputError(f"{error.fault} for {one} and {other}{where}.") from None


@dataclass(frozen=True, eq=False, kw_only=True)
class Measure:
    """Compares sets of cells, given as arrays of sets × attributes × parts.

    Weights are scaled to sum to 1, and an attribute of weight 0 takes no part. Given several rows
    of weights, a result has a matrix for each.
    spans: for each attribute, what its cells are divided by first.
    """

    title: str
    citation: str = ""
    kind: Kind = Kind.IFS
    parts: int = 2
    spans: Floats | None = None

    @property
    def symbols(self) -> str:
        """ "d" for a distance, "S" for a similarity, and "SD" for a pair."""
        raise NotImplementedError

    @property
    def similarity(self) -> bool:
        return self.symbols != "d"

    @property
    def noun(self) -> str:
        return NOUNS[self.symbols[0]]

    @property
    def short_title(self) -> str:
        """For a table, which says in another way whether it is a similarity."""
        return self.title

    @property
    def uses_order(self) -> bool:
        return False

    @property
    def uses_weights(self) -> bool:
        return False

    @property
    def skips_powers(self) -> bool:
        """Whether it works on the plain degrees, where built-in measures take their powers."""
        return self.kind.power != 1

    @property
    def unpatched(self) -> Self:
        """Without the value that we give where the published formula has none."""
        return self

    @property
    def remarks(self) -> tuple[str, ...]:
        """What a result should say about how the measure was understood."""
        return ()

    def at_order(self, order: float | None) -> Self:
        return self

    def on_attributes(self, columns: Sequence[int]) -> Self:
        return self if self.spans is None else replace(self, spans=self.spans[list(columns)])

    def _scaled(self, sets: Floats) -> Floats:
        return sets if self.spans is None else sets / self.spans[:, None]

    def gaps(
        self,
        a: ArrayLike,
        b: ArrayLike,
        weights: ArrayLike | None = None,
        monitor: Monitor = SILENT,
    ) -> Floats:
        """d or 1 − S, then D if there is one, each len(a) × len(b). Not finite where undefined."""
        a, b = np.asarray(a, float), np.asarray(b, float)
        if a.ndim != 3 or a.shape[2] != self.parts or a.shape[1:] != b.shape[1:]:
            raise InputError(
                f"Both sides must be objects × attributes × {self.parts} parts, with the same "
                f"attributes, not {a.shape} and {b.shape}."
            )
        a, b = self._scaled(a), self._scaled(b)
        several = np.ndim(weights) == 2  # type: ignore[arg-type]
        stack = np.asarray(weights) if several else shares(weights, a.shape[1])[None]
        if stack.all():
            found = self._gaps(a, b, stack, a.shape[1], monitor)
        else:
            found = np.empty((len(self.symbols), len(stack), len(a), len(b)))
            selections, used_by = np.unique(stack > 0, axis=0, return_inverse=True)
            for number, kept in enumerate(selections):
                own, part = used_by.ravel() == number, monitor.step(number, len(selections))
                found[:, own] = self._gaps(
                    a[:, kept], b[:, kept], stack[own][:, kept], len(kept), part
                )
        return found if several else found[:, 0]

    def values(self, a: ArrayLike, b: ArrayLike, weights: ArrayLike | None = None) -> Floats:
        """A matrix for each of `symbols`, as papers print them. Not finite where undefined."""
        found = self.gaps(a, b, weights)
        found[0] = self.as_printed(found[0])
        return found

    def patched(self, a: Floats, b: Floats, weights: Floats | None = None) -> Bools:
        """The pairs that have a value only by a convention of ours."""
        if self.unpatched is self:
            return np.zeros((len(a), len(b)), bool)
        return ~np.isfinite(self.unpatched.gaps(a, b, weights)).all(axis=0)  # type: ignore[return-value]

    def as_printed(self, distances: Floats) -> Floats:
        return 1 - distances if self.similarity else distances

    def distances(
        self, a: Floats, b: Floats, weights: Floats | None = None, monitor: Monitor = SILENT
    ) -> Floats:
        """d, or 1 − S, from each of `a` to each of `b`. Raises `UndefinedError`."""
        return self._defined(self.gaps(a, b, weights, monitor)[:1], a, b, weights)[0]

    def degrees(
        self, a: ArrayLike, b: ArrayLike, weights: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """S and D held within 0 to 1. A distance gives S = 1 − d, and a single value D = 0."""
        gaps = self._defined(self.gaps(a, b, weights), a, b, weights).clip(0, 1)
        return 1 - gaps[0], gaps[1] if len(gaps) > 1 else np.zeros_like(gaps[0])

    def undefined(
        self, a: Floats, b: Floats, pair: Sequence[int], weights: Floats | None = None
    ) -> UndefinedError:
        """The error for rows `pair` of `a` and `b`, which have no value."""
        weights = shares(weights, a.shape[1])
        kept = np.flatnonzero(weights)
        sets = a[pair[0]], b[pair[1]]
        first, second = (self._scaled(each)[kept] for each in sets)
        fault, at = self._fault(first, second, weights[kept], len(weights))
        attribute = None if at is None else int(kept[at])
        one, other = (set_text(self.kind, each) for each in sets)
        return UndefinedError(f"{fault} for {one} and {other}.", fault, pair, attribute)

    def require_symmetry(self, sets: Floats, weights: Floats | None) -> None:
        """Clustering compares each pair only one way round. A few sets reveal an asymmetry."""
        few = sets[:: max(1, len(sets) // _SETS_TRIED)]
        gaps = self.gaps(few, few, weights)
        with np.errstate(invalid="ignore"):
            if (np.abs(gaps - gaps.swapaxes(1, 2)) > NEARLY).any():
                raise InputError(
                    "Clustering needs a symmetric measure, but this one depends on which of two "
                    "objects comes first."
                )

    def _gaps(self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor) -> Floats:
        """Symbols × weights × a × b. `total` counts the attributes of weight 0 too."""
        raise NotImplementedError

    def _fault(self, a: Floats, b: Floats, weights: Floats, total: int) -> tuple[str, int | None]:
        raise NotImplementedError

    def _defined(self, gaps: Floats, a: Any, b: Any, weights: Any) -> Floats:
        if not (finite := np.isfinite(gaps)).all():
            *place, first, second = map(int, np.unravel_index(finite.argmin(), gaps.shape))
            weights = weights[place[1]] if len(place) > 1 else weights
            raise self.undefined(np.asarray(a), np.asarray(b), (first, second), weights)
        return gaps


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulaMeasure(Measure):
    """key: of a built-in measure. name: of a user's. given: constants, as set from outside.

    credit: its name by those who published it for this kind of cell, if the title has others.
    on_degrees: though built in, it takes no powers.
    """

    formula: str
    key: str = ""
    name: str = ""
    credit: str = ""
    on_degrees: bool = False
    given: Mapping[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"measure({self.text!r})"

    @property
    def text(self) -> str:
        """What gives this measure again, as the `measure` of any method."""
        if self.key:
            return self.short_text
        return f"{self.name}: {self.as_typed}" if self.name else self.as_typed

    @property
    def short_text(self) -> str:
        """Its key or name, with the constants that were set, as in "boran-akay(t=3)"."""
        values = (f"{on_a_keyboard(k)}={number_text(v)}" for k, v in self.given.items())
        return (self.key or self.name) + (f"({', '.join(values)})" if self.given else "")

    @property
    def checked(self) -> Formula:
        kind = self.kind.with_parameter("1") if self._takes_powers else self.kind
        return formula_of(self.formula, kind, self.parts)

    @property
    def _takes_powers(self) -> bool:
        """A built-in formula is given the powers of the degrees, and a typed one the degrees."""
        return bool(self.key) and self.kind.has_power and not self.on_degrees

    @property
    def as_typed(self) -> str:
        """The formula that a user would type for the same values, but for `spans`."""
        formula = self.checked.text_with(self.given) if self.given else self.formula
        if not self._takes_powers:
            return formula
        return formula_of(formula, self.kind, self.parts).text_on_powers()

    @property
    def skips_powers(self) -> bool:
        return self.kind.power != 1 and not (self.key or self.checked.takes_powers)

    @property
    def on_powers(self) -> Self:
        """Applied to the q-th powers of the degrees, as the built-in measures are."""
        return replace(self, formula=self.checked.text_on_powers()) if self.skips_powers else self

    @property
    def on_plain_degrees(self) -> Self:
        """With the same values, but written so that `on_powers` leaves it alone."""
        return (
            replace(self, formula=self.checked.text_on_powers("1")) if self.skips_powers else self
        )

    @cached_property
    def unpatched(self) -> Self:
        formula = _PATCH.sub("if(1,", self.formula)
        return replace(self, formula=formula) if self.key and formula != self.formula else self

    @property
    def constants(self) -> dict[str, float]:
        return {name: each.value for name, each in self.checked.constants.items()} | {**self.given}

    @property
    def short_title(self) -> str:
        title = self.credit or self.title
        for noun in map(NOUNS.get, "dSDE") if self.key and " and " not in title else ():
            title = title.replace(f" {noun}", "")
        return title

    @property
    def open_constants(self) -> list[str]:
        """Those to which nothing has given a value."""
        constants = self.checked.constants
        return [name for name in constants if not (constants[name].line or name in self.given)]

    @property
    def uses_order(self) -> bool:
        return ORDER in self.open_constants

    @property
    def uses_weights(self) -> bool:
        steps = self._steps
        return any(steps.steps[at].op in ("mean", "w") for at in steps.needed_for(steps.results))

    @property
    def remarks(self) -> tuple[str, ...]:
        if self.key:
            return ()
        remarks, named = [], self.checked.results[0].name
        if unset := [name for name in self.open_constants if name != "e"]:
            values = [f"{name} = {number_text(self.constants[name])}" for name in unset]
            remarks.append(f"The formula gives no value to a constant, so: {some_of(values)}.")
        if self.skips_powers:
            remarks.append("The formula takes no q-th powers, as the built-in measures do.")
        if self.checked.of_one_cell:
            return tuple(remarks)
        perfect = int(self.similarity)
        if not np.allclose(self._on_equal_sets[0], perfect, rtol=0, atol=NEARLY):
            remarks.append(
                f"The formula counts as a {self.noun}, but is not {perfect} on all equal sets."
            )
        elif named in ("S", "d", "D") and (named == "S") != self.similarity:
            remarks.append(f"{named} is {perfect} on equal sets, so it counts as a {self.noun}.")
        return tuple(remarks)

    @cached_property
    def symbols(self) -> str:
        if self.checked.of_one_cell:
            raise FormulaError("A formula of one cell can give weights, but compares no two sets.")
        with np.errstate(invalid="ignore"):
            usual = np.median(self._on_equal_sets, axis=1)
            zero, one = (np.abs(usual - value) < NEARLY for value in (0, 1))
        if len(usual) == 2:
            if zero[0] or one[1]:
                raise FormulaError("In a pair (S, D), S is 1 on equal sets and D is 0.")
            return "SD"
        named = self.checked.results[0].name.replace("D", "d")
        if zero[0] or one[0] or named in ("S", "d"):
            return "d" if zero[0] else "S" if one[0] else named
        found = f"gives {number_text(self._on_equal_sets[0, 0], 4)}"
        if not np.isfinite(usual[0]):
            found = self._steps.trace(self._steps.results, self._paired(self._trials[:1]))[0]
        raise FormulaError(
            f"On equal sets a similarity is 1 and a distance 0, but this formula {found}. "
            "If that is meant, say which it is: begin its result with “S =” or “d =”."
        )

    def with_constants(self, **values: float) -> Self:
        return replace(self, given={**self.given, **self.checked.named_constants(values)})

    def varied(self, name: str, value: float) -> Self:
        """With a constant set, or on the same cells at another q."""
        if name == POWER and self.kind.has_power:
            return replace(self, kind=self.kind.with_parameter(str(value)))
        return self.with_constants(**{name: value})

    def at_order(self, order: float | None) -> Self:
        is_open = order is not None and self.uses_order
        return self.with_constants(**{ORDER: order}) if is_open else self  # type: ignore[arg-type]

    def is_perfect_on(self, sets: Floats, weights: Floats | None) -> bool:
        """Whether each of these sets matches itself perfectly."""
        for some in np.array_split(sets, 1 + sets.size // _BLOCK_CELLS // 4)[: len(sets)]:
            gaps = self._steps.evaluate(self._results, self._paired(self._scaled(some), weights))
            if not all(np.all(np.abs(gaps[at]) <= NEARLY) for at in self._results):
                return False
        return True

    def pair_code(self, sets: Floats, weights: Floats) -> PairCode:
        results = [*self._results, self._steps.zero][:2]
        return code_of(self._steps, results, self._paired(self._scaled(sets), weights))

    @cached_property
    def _steps(self) -> FormulaSteps:
        return FormulaSteps(self.checked, self.constants)

    @cached_property
    def _results(self) -> list[int]:
        first, *rest = self._steps.results
        return [self._steps.complement if self.similarity else first, *rest]

    @property
    def _trials(self) -> Floats:
        return trial_sets(self.kind, self.parts)

    @cached_property
    def _on_equal_sets(self) -> Floats:
        found = self._steps.evaluate(self._steps.results, self._paired(self._trials))
        return np.array([np.resize(found[at], _SETS_TRIED) for at in self._steps.results])

    def _by_part(self, sets: Floats) -> Floats:
        # A degree may lie a rounding error outside 0 to 1, which roots and logarithms cannot take.
        cells = np.array(sets.T, order="C").clip(*self.kind.limits)
        if self._takes_powers:
            cells = self.kind.coordinates(cells)
        elif self.kind.power != 1:
            return cells
        for parts in self.kind.remainders.values():
            if (total := sum(cells[part] for part in parts)).max(initial=0) > 1 + 1e-15:  # type: ignore[union-attr]
                cells[list(parts)] /= np.maximum(total, 1)
        return cells

    def _paired(self, sets: Floats, weights: Floats | None = None) -> Inputs:
        """Each set against itself."""
        weights = shares(weights, sets.shape[1])
        cells = self._by_part(sets[:, weights > 0])
        return Inputs((cells, cells), weights[weights > 0, None], len(weights))

    def _gaps(self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor) -> Floats:
        found = np.empty((len(self._results), len(stack), len(a), len(b)))
        weights = stack.T[:, :, None, None]
        for rows, columns, first, second in blocks(self._by_part(a), self._by_part(b), monitor):
            inputs = Inputs((first[:, :, None], second[:, :, None]), weights, total)
            values = self._steps.evaluate(self._results, inputs)
            for number, at in enumerate(self._results):
                found[number, :, rows, columns].swapaxes(1, 2)[None][...] = values[at]
        return found

    def _fault(self, a: Floats, b: Floats, weights: Floats, total: int) -> tuple[str, int | None]:
        inputs = Inputs((self._by_part(a), self._by_part(b)), weights, total)
        reason, attribute = self._steps.trace(self._results, inputs)
        return f"{one_line(self.title, 60)} {reason}", attribute


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Entropy(FormulaMeasure):
    """A formula of one cell: an entropy E, or a knowledge measure K."""

    @cached_property
    def symbols(self) -> str:
        if not self.checked.of_one_cell:
            raise FormulaError("An entropy is named E or K, and uses only the first cell.")
        return self.checked.results[0].name

    @property
    def similarity(self) -> bool:
        return False

    def of(self, sets: Floats) -> Floats:
        """A value for each of sets × attributes × parts. Not finite where undefined."""
        (result,) = self._results
        pieces = np.array_split(sets, min(len(sets), 1 + sets.size // _BLOCK_CELLS // 4))
        found = (self._steps.evaluate([result], self._paired(some))[result] for some in pieces)
        return np.concatenate(
            [np.resize(x, len(some)) for x, some in zip(found, pieces, strict=True)]
        )

    def fault(self, cells: Floats) -> str:
        """Why this one set has no value."""
        return self._fault(cells, cells, shares(None, len(cells)), len(cells))[0]


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionMeasure(Measure):
    """A user's function. It takes no weights, so it is given the attributes that are kept.

    trials: sets that it accepts, on which to tell a similarity from a distance.
    """

    function: OwnMeasure
    trials: Floats

    @cached_property
    def symbols(self) -> str:
        values = self._returned(self.trials, self.trials, SILENT)
        if len(values) == 2:
            return "SD"
        with np.errstate(invalid="ignore"):
            equal = np.median(values[0].diagonal())
            if min(abs(equal), abs(equal - 1)) < NEARLY:
                return "S" if equal > 0.5 else "d"
            return "S" if values[0].diagonal().mean() > values.mean() + ROUNDING else "d"

    @property
    def remarks(self) -> tuple[str, ...]:
        said = "Your measure is highest on equal sets, so it counts as a similarity."
        return (said,) if self.symbols == "S" else ()

    def _gaps(self, a: Floats, b: Floats, stack: Floats, total: int, monitor: Monitor) -> Floats:
        found = self._returned(a, b, monitor)
        if len(found) != len(self.symbols):
            raise InputError(_WRONG_RETURN)
        found[0] = self.as_printed(found[0])
        return found[:, None].repeat(len(stack), axis=1)

    def _fault(self, a: Floats, b: Floats, weights: Floats, total: int) -> tuple[str, int | None]:
        return "Your measure gives no finite number", None

    def _returned(self, a: Floats, b: Floats, monitor: Monitor) -> Floats:
        rows, others = [], list(read_only(b))
        for index, row in enumerate(read_only(a)):
            monitor.report(index / len(a))
            rows.append(_numbers([self._call(row, other) for other in others]))
        if len({row.shape for row in rows}) > 1:
            raise InputError(_WRONG_RETURN)
        return np.stack(rows, axis=1)

    def _call(self, one: Floats, other: Floats) -> Any:
        try:
            return self.function(one, other)
        except ZeroDivisionError:
            return np.nan


def _numbers(returned: list[Any]) -> Floats:
    try:
        array = np.array(returned, float).reshape(len(returned), -1)
    except (TypeError, ValueError):
        raise InputError(_WRONG_RETURN) from None
    if array.shape[1] not in (1, 2) or returned[0] is None:
        raise InputError(_WRONG_RETURN)
    return array.T


def trial_sets(kind: Kind, parts: int) -> Floats:
    """Unremarkable sets: no degree is 0, 1 or equal to another."""
    spread = np.arange(1, _SETS_TRIED * 3 * parts + 1) * (5**0.5 - 1) / 2 % 1
    return kind.nearest_valid((0.05 + 0.9 * spread.reshape(_SETS_TRIED, 3, parts)) / parts)


def set_text(kind: Kind, cells: Floats) -> str:
    return "{" + some_of([value_text(kind, cell, 6) for cell in cells.tolist()]) + "}"


def blocks(a: Floats, b: Floats, monitor: Monitor) -> Iterator[tuple[slice, slice, Floats, Floats]]:
    """All pairs of `a` and `b`, both parts × attributes × sets, in pieces that fit the cache.

    Yields the sets of each, then their cells, which broadcast to parts × attributes × b × a.
    """
    _, attributes, count = a.shape
    a_step = max(1, min(count, _BLOCK_ROWS, _BLOCK_CELLS // attributes))
    b_step = max(1, _BLOCK_CELLS // (attributes * a_step))
    for i in range(0, count, a_step):
        rows = slice(i, i + a_step)
        cells = np.ascontiguousarray(a[:, :, None, rows])
        for j in range(0, b.shape[2], b_step):
            monitor.report((i + cells.shape[3] * j / b.shape[2]) / count)
            yield rows, slice(j, j + b_step), cells, b[:, :, j : j + b_step, None]
