"""A formula as a list of steps, each done once however often the formula repeats it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.measures.formulas.formula import POWER, Degree, Formula, is_reduction
from fuzzy_algorithms.measures.formulas.operations import (
    DERIVED,
    OPERATIONS,
    REDUCTIONS,
    SAME,
    why_undefined,
)
from fuzzy_algorithms.measures.formulas.syntax import Node, parse

BOTH = 0b11
_LOGARITHMS = ("ln", "log", "log2", "log10")
_IN_PLACE = ("+", "-", "*", "min", "max", "abs", "exp", "sin", "cos")
_LARGEST_MULTIPLIED_POWER = 16


class Step(NamedTuple):
    """op: "number", "degree", "w", "n", "n_all", or one of `OPERATIONS` or `REDUCTIONS`.

    args: earlier steps. sides: a bit for each of the two sets that it depends on.
    """

    op: str
    args: tuple[int, ...] = ()
    value: Any = None
    sides: int = 0
    by_attribute: bool = False


class Inputs(NamedTuple):
    """cells: of each side, parts × attributes × …; weights: attributes × …, all above 0.

    The further axes of all three are equal in number, and broadcast.
    """

    cells: tuple[Floats, Floats]
    weights: Floats
    all_attributes: int


class FormulaSteps:
    """results: the steps that give S or d, and D if there is one.

    complement: the step of 1 minus the first. None is added later, so threads can share them.
    """

    def __init__(self, formula: Formula, constants: Mapping[str, float]) -> None:
        self.steps: list[Step] = []
        self._formula, self._places = formula, dict[Step, int]()
        self._plans: dict[tuple[int, ...], list[tuple[int, Step, set[int]]]] = {}
        self._named = {name: self._number(value) for name, value in constants.items()}
        self._named |= {name: self._add(Step(name)) for name in ("n", "n_all")}
        self._named |= {"π": self._number(math.pi), "w": self._add(Step("w", by_attribute=True))}
        if formula.kind.has_power:
            self._named[POWER] = self._number(formula.kind.power)
        self._named |= {name: self._degree(each) for name, each in formula.degrees.items()}
        self.results = [self._step_for(line.value, self._named) for line in formula.results]
        self.complement = self._apply("-", self._number(1), self.results[0])
        self.zero = self._number(0)

    def _number(self, value: float) -> int:
        return self._add(Step("number", value=float(value)))

    def needed_for(self, wanted: Iterable[int]) -> list[int]:
        """In the order in which they can be done."""
        needed = set(wanted)
        for at in range(max(needed, default=0), -1, -1):
            if at in needed:
                needed.update(self.steps[at].args)
        return sorted(needed)

    def evaluate(self, wanted: Sequence[int], inputs: Inputs, keep: bool = False) -> dict[int, Any]:
        """The values of the `wanted` steps, and others; with `keep`, of all that lead to them."""
        values: dict[int, Any] = {}
        with np.errstate(all="ignore"):
            for at, step, spent in self._plan(tuple(wanted)):
                args = [values[arg] for arg in step.args]
                # An array that is needed no more is still in the cache, so it takes the result.
                if not keep and step.op in _IN_PLACE and step.args[0] in spent:
                    values[at] = _in_place(OPERATIONS[step.op], args)
                else:
                    values[at] = _value(step, args, inputs)
                for arg in () if keep else spent:
                    del values[arg]
        return values

    def _plan(self, wanted: tuple[int, ...]) -> list[tuple[int, Step, set[int]]]:
        """The steps to do, each with the results of pairs that it is the last to need."""
        if wanted not in self._plans:
            order = self.needed_for(wanted)
            last_use = {arg: at for at in order for arg in self.steps[at].args}
            spent = {
                x: at
                for x, at in last_use.items()
                if self.steps[x].sides == BOTH and x not in wanted
            }
            self._plans[wanted] = [
                (at, self.steps[at], {x for x in self.steps[at].args if spent.get(x) == at})
                for at in order
            ]
        return self._plans[wanted]

    def trace(self, wanted: Sequence[int], inputs: Inputs) -> tuple[str, int | None]:
        """For one pair that has no value: what the formula does wrong, and on which attribute."""
        count, attribute = len(inputs.weights), None
        found = self.evaluate(wanted, inputs, keep=True)
        values = {at: np.broadcast_to(np.ravel(value), count) for at, value in found.items()}
        at = next((at for at in wanted if not np.isfinite(values[at][0])), wanted[0])
        while True:
            step = self.steps[at]
            if step.op in REDUCTIONS:
                attribute = int(np.isfinite(values[step.args[0]]).argmin())
            here = {arg: float(values[arg][attribute or 0]) for arg in step.args}
            args = step.args
            if step.op == "if":
                args = args[0], args[1 if here[args[0]] else 2]
            if (at := next((arg for arg in args if not math.isfinite(here[arg])), -1)) < 0:
                reason = why_undefined(step.op, here[args[0]] if args else 0)
                return reason, attribute if step.by_attribute else None

    def _apply(self, op: str, *args: int) -> int:
        steps = [self.steps[arg] for arg in args]
        if op in OPERATIONS and all(step.op == "number" for step in steps):
            with np.errstate(all="ignore"):
                value = float(OPERATIONS[op](*(step.value for step in steps)))
            if math.isfinite(value):
                return self._number(value)
        elif (shorter := self._shortcut(op, args, steps)) is not None:
            return shorter
        sides = int(np.bitwise_or.reduce([step.sides for step in steps]))
        varies = op in OPERATIONS and any(step.by_attribute for step in steps)
        return self._add(Step(op, args, None, sides, varies))

    def _add(self, step: Step) -> int:
        if step not in self._places:
            self._places[step] = len(self.steps)
            self.steps.append(step)
        return self._places[step]

    def _degree(self, degree: Degree) -> int:
        if not degree.is_remainder or (power := self._formula.kind.power) == 1:
            return self._add(Step("degree", (), degree, 1 << degree.side, True))
        rest = self._number(1)
        for part in self._formula.degrees.values():
            if part.side == degree.side and not part.is_remainder:
                raised = self._apply("^", self._degree(part), self._named[POWER])
                rest = self._apply("-", rest, raised)
        # A root would blow up a rounding error into a degree.
        rest = self._apply("if", self._apply("<", self._number(SAME), rest), rest, self._number(0))
        return self._apply("^", rest, self._number(1 / power))

    def _step_for(self, node: Node, named: dict[str, int]) -> int:
        if node.op == "number":
            return self._number(float(node.text))
        if node.op == "name":
            if node.text not in named:
                named[node.text] = self._step_for(self._formula.terms[node.text], named)
            return named[node.text]
        args = [self._step_for(arg, named) for arg in node.args]
        if node.op in DERIVED:
            own = {"π": self._named["π"], **dict(zip("xy", args, strict=False))}
            return self._step_for(parse(DERIVED[node.op])[0].value, own)
        if is_reduction(node):
            return self._apply({"min": "lowest", "max": "highest"}.get(node.op, node.op), *args)
        while node.op in ("min", "max") and len(args) > 2:
            args[:2] = [self._apply(node.op, *args[:2])]
        step = self._apply(node.op, *args)
        if node.op == "*":
            # 0 ln 0 is 0, as in every entropy.
            for factor, other in zip(args, node.args[::-1], strict=True):
                if other.op in _LOGARITHMS:
                    return self._apply("if", factor, step, self._number(0))
        return step

    def _shortcut(self, op: str, args: tuple[int, ...], steps: list[Step]) -> int | None:
        """A quicker or more precise way to the same value, if there is one."""
        x, y, first, last = args[0], args[-1], steps[0], steps[-1]
        by = last.value if last.op == "number" else None
        if op == "if" and first.op == "number":
            return args[1 if first.value else 2]
        if op == "*" and first.op == "number":
            return self._apply("*", y, x)
        if op in ("*", "/", "^") and by == 1:
            return x
        if op == "/" and by and math.isfinite(1 / by):
            return self._apply("*", x, self._number(1 / by))
        if op == "^" and by == 0.5:
            return self._apply("sqrt", x)
        if op == "^" and by and 1 < by <= _LARGEST_MULTIPLIED_POWER and (2 * by).is_integer():
            if by % 2:
                part = by % 1 or 1
                factors = (self._apply("^", x, self._number(each)) for each in (by - part, part))
                return self._apply("*", *factors)
            half = self._apply("^", x, self._number(by / 2))
            return self._apply("*", half, half)
        is_negated = first.op == "-" and self.steps[first.args[0]].value == 0
        if op == "abs" and is_negated:
            return self._apply("abs", first.args[1])
        if op == "*" and x == y and (is_negated or first.op == "abs"):
            return self._apply("*", first.args[-1], first.args[-1])
        if op in ("mean", "sum") and first.op == "*" and self.steps[first.args[1]].op == "number":
            return self._apply("*", self._apply(op, first.args[0]), first.args[1])
        if op == "-" and first.op == "number" and last.op == "-" and last.args[0] == x:
            return last.args[1]
        if op == "-" and first.op == last.op == "degree" and first.value.is_remainder:
            return self._gap_of_remainders(first.value, last.value)
        return None

    def _gap_of_remainders(self, one: Degree, other: Degree) -> int | None:
        """π1 − π2 is −(Δμ + Δν), which keeps its digits when the cells are nearly equal."""
        if one.stem != other.stem:
            return None
        parts = {d[1:3]: self._degree(d) for d in self._formula.degrees.values()}
        total, *rest = (
            self._apply("-", parts[one.side, (part,)], parts[other.side, (part,)])
            for part in one.parts
        )
        for gap in rest:
            total = self._apply("+", total, gap)
        return self._apply("-", self._number(0), total)


def _in_place(operation: Any, args: list[Any]) -> Any:
    fits = np.ndim(args[0]) and np.shape(args[-1]) in ((), args[0].shape)
    return operation(*args, out=args[0] if fits else None)


def _value(step: Step, args: list[Any], inputs: Inputs) -> Any:
    weights = inputs.weights
    match step.op:
        case "number":
            return step.value
        case "degree":
            cells, parts = inputs.cells[step.value.side], step.value.parts
            if step.value.is_remainder:
                return (1 - cells[list(parts)].sum(axis=0)).round(15).clip(0)
            return cells[parts[0]]
        case "w":
            return weights
        case "n":
            return float(len(weights))
        case "n_all":
            return float(inputs.all_attributes)
    if step.op in OPERATIONS:
        return OPERATIONS[step.op](*args)
    # A branch that is always taken can leave a value that is the same for all attributes.
    terms = args[0] if np.shape(args[0])[:1] == weights.shape[:1] else args[0] + 0 * weights
    if step.op == "mean":
        # Unlike `@`, einsum starts no threads, which stall on a busy machine.
        return np.einsum("k...,k...->...", weights, terms)[None]
    reduce = {"sum": np.sum, "lowest": np.min, "highest": np.max}[step.op]
    return reduce(terms, axis=0, keepdims=True)  # type: ignore[operator]
