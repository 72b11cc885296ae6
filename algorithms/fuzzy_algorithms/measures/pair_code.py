"""A formula's steps as code for `pair_loops`.

What depends on one set alone, such as a cell's length, is worked out here, once for each object.
Those values are the features in `columns`, and only the rest is left to the loops over pairs.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.measures import pair_loops as loops
from fuzzy_algorithms.measures.formulas.operations import REDUCTIONS
from fuzzy_algorithms.measures.formulas.steps import BOTH, FormulaSteps, Inputs

_SIGNS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power", "<": "below"}
_OF_FEATURES = {"-": loops.DIFFERENCE, "*": loops.PRODUCT}
_STARTS = {"lowest": np.inf, "highest": -np.inf}


class PairCode(NamedTuple):
    """numbers: what each register starts with. columns: padded past the last object."""

    code: loops.Code
    numbers: Floats
    columns: Floats
    weights: Floats

    def arguments(self) -> tuple[loops.Code, Floats, Floats, Floats]:
        """The first arguments of the loops, with registers for one thread."""
        registers = _aligned(
            np.broadcast_to(self.numbers[:, None], (len(self.numbers), loops.TILE))
        )
        return self.code, registers, self.columns, self.weights


def _aligned(values: Floats) -> Floats:
    """A copy whose rows start on lines of the processor's cache, which makes loops a third quicker.

    The spare places also keep rows from competing for the same lines.
    """
    shape = (*values.shape[:-1], values.shape[-1] // 8 * 8 + 8)
    memory = np.zeros(math.prod(shape) + 8)
    copy = memory[-memory.ctypes.data % 64 // 8 :][: len(memory) - 8].reshape(shape)
    copy[..., : values.shape[-1]] = values
    return copy


def code_of_the_default(cells: Floats, weights: Floats) -> PairCode:
    """The default measure of α–β clustering has a loop of its own, which is twice as quick."""
    code = np.array([(loops.PAPER, 0, 0, 0, 0), (0, 0, 2, 3, 0)], np.uint32)
    return PairCode(code, np.zeros(4), _aligned(cells.swapaxes(0, 1)), weights)


def code_of(steps: FormulaSteps, results: Sequence[int], inputs: Inputs) -> PairCode:
    """`results` give 1 − S and D. Both sides of `inputs` are parts × attributes × objects."""
    return _Coder(steps, results, inputs).pair_code()


class _Coder:
    def __init__(self, steps: FormulaSteps, results: Sequence[int], inputs: Inputs) -> None:
        self._steps, self._results, self._inputs = steps.steps, results, inputs
        self._paired = [at for at in steps.needed_for(results) if self._steps[at].sides == BOTH]
        uses = {*results, *(arg for at in self._paired for arg in self._steps[at].args)}
        self._alone = steps.evaluate(sorted(uses - set(self._paired)), inputs)
        self._features: list[Floats] = []
        self._code: list[tuple[int, ...]] = []
        self._numbers = [0.0, 0.0]
        self._registers: dict[int, int] = {}

    def pair_code(self) -> PairCode:
        # One loop over the attributes serves all the means and sums that need no other first.
        rounds = dict[int, int]()
        for at in self._paired:
            step = self._steps[at]
            rounds[at] = max(rounds.get(arg, 0) for arg in step.args) + (step.op in REDUCTIONS)
        for number in range(max(rounds.values(), default=0) + 1):
            due = [at for at in self._paired if rounds[at] == number]
            self._loop([at for at in due if self._steps[at].op in REDUCTIONS])
            for at in due:
                if not self._steps[at].by_attribute:
                    self._register(at)
        self._emit(0, 0, *map(self._register, self._results))
        columns = np.stack(self._features or [self._inputs.cells[0][0]], axis=1)
        code, weights = np.array(self._code, np.uint32), self._inputs.weights.ravel()
        return PairCode(code, np.array(self._numbers), _aligned(columns), weights)

    def _emit(self, *words: int) -> None:
        self._code.append((*words, 0, 0, 0)[:5])

    def _new(self, number: float = 0) -> int:
        self._numbers.append(number)
        return len(self._numbers) - 1

    def _loop(self, reductions: list[int]) -> None:
        if not reductions:
            return
        starts = {
            value: self._new(value)
            for value in {_STARTS.get(self._steps[at].op, 0.0) for at in reductions}
        }
        for at in reductions:
            self._registers[at] = self._new()
            self._emit(
                loops.COPY, self._registers[at], starts[_STARTS.get(self._steps[at].op, 0.0)]
            )
        top, before = len(self._code), dict(self._registers)
        for at in reductions:
            op, (arg,) = self._steps[at][:2]
            if op == "mean" and self._is_plain_abs(arg):
                op, (arg,) = "mean_of_abs", self._steps[arg].args
            self._emit(getattr(loops, op.upper()), self._registers[at], self._register(arg))
        self._emit(loops.NEXT, 0, top)
        self._registers = before

    def _is_plain_abs(self, at: int) -> bool:
        """Whether it is an `abs` that no register holds, so the next step may as well do it."""
        step = self._steps[at]
        return step.op == "abs" and step.sides == BOTH and at not in self._registers

    def _register(self, at: int) -> int:
        """The register that holds this step's value, after any code that it still needs."""
        if at in self._registers:
            return self._registers[at]
        step = self._steps[at]
        if step.sides != BOTH and np.size(self._alone[at]) == 1:
            self._registers[at] = self._new(np.ravel(self._alone[at])[0])
            return self._registers[at]
        if step.sides != BOTH:
            words = [loops.SECOND if step.sides == 0b10 else loops.FIRST, self._feature(at)]
        elif step.op in _OF_FEATURES and self._is_of_features(at):
            words = [_OF_FEATURES[step.op], *map(self._feature, step.args)]
        elif (
            step.op == "abs"
            and self._steps[step.args[0]].op == "-"
            and self._is_of_features(step.args[0])
        ):
            words = [loops.GAP, *map(self._feature, self._steps[step.args[0]].args)]
        elif step.op == "+" and all(map(self._is_plain_abs, step.args)):
            words = [loops.ADD_ABS, *(self._register(self._steps[x].args[0]) for x in step.args)]
        else:
            op = getattr(loops, _SIGNS.get(step.op, step.op).upper())
            words = [op, *map(self._register, step.args)]
        self._registers[at] = self._new()
        self._emit(words[0], self._registers[at], *words[1:])
        return self._registers[at]

    def _is_of_features(self, at: int) -> bool:
        return [self._steps[arg].sides for arg in self._steps[at].args] == [0b01, 0b10]

    def _feature(self, at: int) -> int:
        values = np.broadcast_to(self._alone[at], self._inputs.cells[0].shape[1:])
        for number, known in enumerate(self._features):
            if np.array_equal(known, values):
                return number
        self._features.append(values)
        return len(self._features) - 1
