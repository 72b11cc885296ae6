"""Lays out a formula as in a paper, in boxes that LaTeX, Word and the window can each typeset."""

import re
from typing import NamedTuple, Self

from fuzzy_algorithms.measures.formulas.formula import POWER, Formula, formula_of, is_reduction
from fuzzy_algorithms.measures.formulas.syntax import BINDING, COMPARISONS, Node
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_algorithms.wording import number_text

_SIGNS = {"-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
_NAMES = {"log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan", "sign": "sgn"}
_ENDS = {"lo": "L", "hi": "U"}
_INDEXES = "ijkl"
# A sum takes in the product that follows it, and a fraction needs brackets only under a power.
_SUM, _PRODUCT, _FRACTION, _WHOLE = 4.5, BINDING["*"], 6.5, 9


class Box(NamedTuple):
    """What `parts` and `text` hold, by form:

    italic, upright, sign (with space around it), word (of prose): the text.
    row: the parts, side by side.           fraction: above, below.
    scripts: base, below, above.            limits: a large symbol or a name; below, above.
    root: what is under it.                 fenced: what stands between the text's two brackets.
    cases: a value, its condition, the next value, and so on.
    """

    form: str
    parts: tuple["Box", ...] = ()
    text: str = ""


def row(*parts: Box) -> Box:
    return Box("row", parts)


NOTHING, SPACE = row(), Box("upright", text=" ")


def formula_lines(measure: FormulaMeasure) -> list[Box]:
    """The results, then the named terms, then the constants' values."""
    formula = formula_of(measure.as_typed, measure.kind, measure.parts)
    typesetter = _Typesetter(formula)
    second = () if formula.of_one_cell else (_upright(", "), _italic("B"))
    sets = _fenced(row(_italic("A"), *second))
    lines = [
        row(_italic(symbol), sets, _sign("="), typesetter.box(line.value, 0, 0))
        for symbol, line in zip(measure.symbols, formula.results, strict=True)
    ]
    # The formula of one cell stands inside a mean that nobody typed.
    shown = [node for line in formula.results for node in (line.value, *line.value.args)]
    for name, node in formula.terms.items():
        if node not in shown:
            depth = int(name in formula.by_attribute)
            lines.append(
                row(typesetter.name(name, depth), _sign("="), typesetter.box(node, 0, depth))
            )
    power = {POWER: measure.kind.power} if measure.kind.has_power else {}
    values = [
        part
        for name, value in (measure.constants | power).items()
        for part in (Box("word", text=", "), _symbol(name), _sign("="), _number(number_text(value)))
    ]
    return [*lines, row(*values[1:])] if values else lines


class Equation(str):
    """A paragraph that is a measure's formula: as typed, for a writer that cannot set `lines`."""

    lines: list[Box]

    def __new__(cls, measure: FormulaMeasure) -> Self:
        equation = super().__new__(cls, measure.as_typed)
        equation.lines = formula_lines(measure)
        return equation


def _italic(text: str) -> Box:
    return Box("italic", text=text)


def _upright(text: str) -> Box:
    return Box("upright", text=text)


def _sign(text: str) -> Box:
    return Box("sign", text=_SIGNS.get(text, text))


def _fenced(inside: Box, brackets: str = "()") -> Box:
    return Box("fenced", (inside,), brackets)


def _bracketed(box: Box, binding: float, least: float) -> Box:
    """In brackets, if it binds less tightly than `least`."""
    if binding <= BINDING["<"]:
        # A condition that is used as a number is 1 or 0: Iverson's bracket.
        return _fenced(box, "[]")
    return box if binding >= least else _fenced(box)


def _scripts(base: Box, below: Box = NOTHING, above: Box = NOTHING) -> Box:
    return Box("scripts", (base, below, above))


def _number(text: str) -> Box:
    digits, _, power = text.lower().replace("-", "−").partition("e")
    if not power:
        return _upright(digits)
    return row(_upright(digits), _sign("×"), _scripts(_upright("10"), above=_upright(power)))


def _symbol(name: str) -> Box:
    """What follows an underscore is a subscript, and so are digits at the end."""
    stem, _, below = re.sub(r"(?<=[^\W\d_])(?=\d+$)", "_", name).partition("_")
    if not below:
        return _italic(stem)
    return _scripts(
        _italic(stem), (_upright if below.isdigit() else _italic)(below.replace("_", ","))
    )


class _Typesetter:
    """`depth` counts the sums that a node is inside, each of which has an index of its own."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula

    def box(self, node: Node, least: float, depth: int) -> Box:
        return _bracketed(*self._bare(node, depth), least)

    def name(self, name: str, depth: int, power: Box = NOTHING) -> Box:
        index = _italic(_INDEXES[(depth - 1) % len(_INDEXES)])
        if name == "w":
            return _scripts(_italic("w"), index)
        if name not in self._formula.by_attribute:
            return _symbol(name)
        symbol = _symbol(name)
        if degree := self._formula.degrees.get(name):
            stem, _, end = re.sub(r"pole(?=\d)", "p_", degree.stem).partition("_")
            side = _italic("AB"[degree.side])
            which = _upright(f"{_ENDS.get(end, end)},")
            symbol = _scripts(_italic(stem), row(which, side) if end else side, power)
        return row(symbol, _upright("("), _scripts(_italic("x"), index), _upright(")"))

    def _bare(self, node: Node, depth: int) -> tuple[Box, float]:
        op, args = node.op, node.args

        def arg(at: int, least: float = 0) -> Box:
            return self.box(args[at], least, depth)

        if op == "number":
            box = _number(node.text)
            return box, _PRODUCT if box.parts else _WHOLE
        if op == "name":
            return self.name(node.text, depth), _WHOLE
        if is_reduction(node):
            return self._reduction(node, depth + 1), _SUM
        if op == "negate":
            return row(_upright("−"), arg(0, _SUM)), BINDING["-"]
        if op == "*":
            plain = args[1].op == "number" or any(map(self._is_word, args))
            plain |= (args[1].op in "*^" and args[1].args[0].op == "number") or args[1].op == "/"
            factor, binding = self._bare(args[1], depth)
            between = _sign("·") if plain else SPACE
            product = row(arg(0, _PRODUCT), between, _bracketed(factor, binding, _SUM))
            return product, _SUM if binding == _SUM else _PRODUCT
        if op == "/" and is_reduction(args[0]) and args[1].depth < 4:
            return row(Box("fraction", (_upright("1"), arg(1))), SPACE, arg(0)), _SUM
        if op == "/":
            return Box("fraction", (arg(0), arg(1))), _FRACTION
        if op == "^" and args[0].text in self._formula.degrees:
            return self.name(args[0].text, depth, self._exponent(args[1], depth)), BINDING["^"]
        if op == "^":
            return _scripts(arg(0, _WHOLE), above=self._exponent(args[1], depth)), BINDING["^"]
        if op in ("and", "or"):
            sides = [self._condition(each, depth, BINDING[op]) for each in args]
            return row(sides[0], Box("word", text=f" {op} "), sides[1]), BINDING[op]
        if op in BINDING:
            left, right = BINDING[op] + (op in COMPARISONS), BINDING[op] + 0.1
            return row(arg(0, left), _sign(op), arg(1, right)), BINDING[op]
        if op == "if":
            return self._cases(node, depth), BINDING["+"] - 0.1
        if op in ("abs", "sqrt"):
            return _fenced(arg(0), "||") if op == "abs" else Box("root", (arg(0),)), _WHOLE
        inside = [part for at in range(len(args)) for part in (_upright(", "), arg(at))]
        name = _upright(_NAMES.get(op, op))
        name = _scripts(_upright("log"), _upright(op[3:])) if op[3:].isdigit() else name
        return row(name, _fenced(row(*inside[1:]))), _FRACTION

    def _is_word(self, node: Node) -> bool:
        is_free = node.op == "name" and node.text not in self._formula.degrees
        return is_free and len(re.split(r"[_\d]", node.text)[0]) > 1

    def _exponent(self, node: Node, depth: int) -> Box:
        if node.op != "/":
            return self.box(node, 0, depth)
        above, below = (self.box(arg, BINDING["^"], depth) for arg in node.args)
        return row(above, _upright("/"), below)

    def _reduction(self, node: Node, depth: int) -> Box:
        index = _italic(_INDEXES[(depth - 1) % len(_INDEXES)])
        terms = self.box(node.args[0], _SUM, depth)
        if node.op in ("min", "max"):
            return row(Box("limits", (index, NOTHING), node.op), SPACE, terms)
        symbol = Box("limits", (row(index, _upright("=1")), _italic("n")), "∑")
        if node.op == "mean" and self._formula.of_one_cell:
            return row(Box("fraction", (_upright("1"), _italic("n"))), SPACE, symbol, SPACE, terms)
        weight = (self.name("w", depth), SPACE) if node.op == "mean" else ()
        return row(symbol, SPACE, *weight, terms)

    def _condition(self, node: Node, depth: int, least: float = 0) -> Box:
        box, binding = self._bare(node, depth)
        if binding > BINDING["<"]:
            return row(box, _sign("!="), _upright("0"))
        return box if binding >= least else _fenced(box)

    def _cases(self, node: Node, depth: int) -> Box:
        parts: list[Box] = []
        while node.op == "if":
            test, value, node = node.args
            condition = row(Box("word", text="if "), self._condition(test, depth))
            parts += [self.box(value, 0, depth), condition]
        return Box("cases", (*parts, self.box(node, 0, depth), Box("word", text="otherwise")))
