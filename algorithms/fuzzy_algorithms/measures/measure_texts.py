"""A measure as one piece of text, which is how parameters, projects and scripts hold it.

    ye                          a built-in measure
    boran-akay(t=3)             the same, with a constant set
    1 - mean(abs(mu1 - mu2))    a formula
    Mine: 1 - mean(…)           a formula with a name

The text holds all that the measure needs, so it means the same on any computer.
"""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeGuard, TypeVar, Unpack

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Language, Shape, Spec, Traits, declare, numbers
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.formulas.formula import formula_of
from fuzzy_algorithms.measures.formulas.syntax import parse
from fuzzy_algorithms.measures.kind_measures import (
    BUILT_IN_TITLES,
    MOST_PARTS,
    built_in_measure,
    measures_for,
)
from fuzzy_algorithms.measures.matrix_measure import GIVEN
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_types import (
    Entropy,
    FormulaMeasure,
    FunctionMeasure,
    Measure,
    OwnMeasure,
    trial_sets,
)
from fuzzy_algorithms.wording import number_text, one_line, some_of

Given = str | OwnMeasure | FormulaMeasure
Sort = TypeVar("Sort", bound=FormulaMeasure)

MAX_NAME = 60
# In a list of measures, this stands for all that the user has named.
MINE = "mine"
UNNAMED = "Your formula"
_NAMED = re.compile(r"([^:\n]*):(?!=)\s*(.*)", re.S)
_WITH_CONSTANTS = re.compile(r"([^():\n]+)\(([^()]*=[^()]*)\)")
_FEW_SETS = 7


def split_name(text: str) -> tuple[str, str]:
    """The name, or "" if there is none, and the formula."""
    found = _NAMED.fullmatch(text)
    return (found[1].strip(), found[2]) if found else ("", text)


def with_name(name: str, formula: str, is_new: bool = False) -> str:
    """A name that was saved stays good, though a later built-in measure takes it as its key."""
    if (
        not (name := name.strip())
        or len(name) > MAX_NAME
        or re.search("[:,]", name)
        or not name.isprintable()
    ):
        raise InputError(f"Give it a name of up to {MAX_NAME} characters, with no colon or comma.")
    if name == MINE or (is_new and name in MEASURES):
        raise InputError(f"The name “{name}” is taken; choose another name.")
    return f"{name}: {formula}"


def by_name(texts: Iterable[str]) -> dict[str, str]:
    """Of two with one name, the later."""
    return {name: text for text in texts if (name := split_name(text)[0])}


def identity(text: str) -> str:
    """A built-in measure's key or a formula's name, whatever its constants; else the text."""
    key = split_constants(text)[0]
    return key if key in BUILT_IN_TITLES else split_name(text)[0] or text


def is_built_in(given: Given) -> bool:
    return not callable(given) and split_constants(_text_of(given))[0] in BUILT_IN_TITLES


def is_formula(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and not is_built_in(given) and given not in GIVEN


def with_measure(measures: Iterable[Given], one: Given) -> list[Given]:
    """`one` in place of the measure with its name, or else at the end.

    One whose constants are set, as in "ye(t=3)", is a rival of its own, and stays.
    """

    def name(given: Given) -> object:
        return given if callable(given) else identity(_text_of(given))

    def is_replaced(given: Given) -> bool:
        return name(given) == name(one) and not split_constants(str(given))[1]

    return list(dict.fromkeys([*(one if is_replaced(x) else x for x in measures), one]))


def spelled_out(text: str, named: Mapping[str, str]) -> str:
    """`text`, with the formula in place of a name from `named`."""
    if text in named:
        return named[text]
    name, constants = split_constants(text)
    found = measure_of_any_kind(named.get(name))
    if isinstance(found, FormulaMeasure):
        return found.with_constants(**constants_in(constants)).text
    return text


def as_written(text: str, kind: Kind, parts: int, sort: type[Sort]) -> Sort:
    """A user's formula, with or without a name. It is refused unless it is of this sort."""
    name, formula = split_name(text)
    found = sort(title=name or UNNAMED, name=name, formula=formula, kind=kind, parts=parts)
    assert found.symbols
    return found


@lru_cache(256)
def typed_measure(text: str, kind: Kind, parts: int) -> FormulaMeasure:
    """A user's formula of two cells or of one, taking q-th powers as the built-in ones do."""
    sort = Entropy if formula_of(split_name(text)[1], kind, parts).of_one_cell else FormulaMeasure
    return as_written(text, kind, parts, sort).on_powers


def named_for(
    named: Mapping[str, str], kind: Kind, parts: int, of_one_cell: bool = False
) -> dict[str, str]:
    """Those of the named measures, or entropies, that fit these cells, as `typed_measure`."""
    fitting = {}
    for name, text in named.items():
        with suppress(InputError):
            if (found := typed_measure(text, kind, parts)).checked.of_one_cell == of_one_cell:
                fitting[name] = found.text
    return fitting


def measure(text: str, /, **constants: float) -> FormulaMeasure:
    """An IFS measure from its key or its formula, with any of its constants set.

    >>> measure("1 - mean(abs(mu1 - mu2)^p)", p=2).values([[(0.5, 0)]], [[(0, 0)]])
    array([[[0.75]]])
    """
    found = measure_from(checked_text(text), Kind.IFS, 2)
    return found.with_constants(**constants) if constants else found


def measure_of(given: Given, kind: Kind = Kind.IFS, sets: Floats | None = None) -> Measure:
    """The measure for cells of this kind. A function is tried on some of `sets`."""
    parts = kind.part_count() if sets is None else sets.shape[2]
    if not callable(given):
        return measure_from(checked_text(given), kind, parts)
    trials = trial_sets(kind, parts) if sets is None else sets[:_FEW_SETS]
    return FunctionMeasure(
        title="Your own measure", kind=kind, parts=parts, function=given, trials=trials
    )


def measure_of_any_kind(given: Given | None) -> Measure | None:
    """For questions that come without a table. None if no kind has the parts that it names."""
    if given is None or callable(given):
        return None
    return _of_any_kind(_text_of(given))


@lru_cache(256)
def _of_any_kind(given: str) -> Measure | None:
    text = checked_text(given)
    poles = max(map(int, re.findall(r"pole_?(\d{1,3})_", text)), default=2)
    for kind in Kind:
        with suppress(InputError):
            parts = kind.part_count(poles)
            if is_built_in(text) or not formula_of(split_name(text)[1], kind, parts).of_one_cell:
                return measure_from(text, kind, parts)
            return typed_measure(text, kind, parts)
    return None


@lru_cache(256)
def measure_from(text: str, kind: Kind, parts: int) -> FormulaMeasure:
    key, constants = split_constants(text)
    if key in GIVEN:
        raise InputError(f"The measure {key} needs a ready-made matrix.")
    if (built_in := built_in_measure(key)) is None:
        return as_written(text, kind, parts, FormulaMeasure)
    if not (fitting := measures_for(kind, parts)):
        raise InputError(f"The built-in measures take cells of up to {MOST_PARTS} numbers.")
    if key not in fitting:
        raise InputError(
            f"{built_in.title} compares {built_in.kind.caption} values, not {kind.caption} ones. "
            f"Give a formula over their parts, or one of: {some_of(list(fitting), 12)}."
        )
    return fitting[key].with_constants(**constants_in(constants)) if constants else fitting[key]


def checked_text(given: Any) -> str:
    """As much of a check as needs no table. Nothing is evaluated."""
    if isinstance(given, FormulaMeasure):
        return given.text
    if isinstance(given, str):
        if given in GIVEN:
            return given
        key, constants = split_constants(text := given.strip())
        if built_in := built_in_measure(key):
            built_in.checked.named_constants(constants_in(constants))
            return text
        if not re.fullmatch(r"[\w\s-]*", text):
            name, formula = split_name(text)
            parse(formula)
            return with_name(name, formula) if name else formula
    known = ", ".join(BUILT_IN_TITLES)
    raise InputError(f"measure must be a formula or one of {known}, not {given!r:.80}.")


def title_of(text: str) -> str:
    """With the constants that it sets; an unnamed formula is its own title."""
    if text in GIVEN:
        return GIVEN[text]
    key, constants = split_constants(text)
    if built_in := built_in_measure(key):
        title, values = built_in.title, built_in.checked.named_constants(constants_in(constants))
    else:
        title, formula = split_name(text)
        if not title:
            return one_line(formula.replace("\n", "; "), 200)
        lines = ((line.name, line.value.number) for line in parse(formula))
        values = {name: value for name, value in lines if name and value is not None}
    listed = ", ".join(f"{name} = {number_text(value, 4)}" for name, value in values.items())
    return f"{title} ({listed})" if listed else title


def measure_parameter(default: str | None, help: str, **traits: Unpack[Traits]) -> Any:
    """Declares a method's `measure`."""
    language = Language(lambda given: given if callable(given) else checked_text(given), title_of)
    spec = Spec(Shape.MEASURE, default, "Measure", help, language=language, **traits)
    return declare(replace(spec, choices=BUILT_IN_TITLES))


def weights_parameter(**traits: Unpack[Traits]) -> Any:
    """Declares the attribute weights that a method gives its measure."""
    return numbers(
        "Attribute weights",
        "One number per attribute, or names with theirs, as in “price=2”. Raising one makes it "
        "count for more, and 0 leaves it out. Blank weighs all alike.",
        (0, math.inf),
        **(traits | {"refers_to": "attributes"}),
    )


def _text_of(given: str | FormulaMeasure) -> str:
    return given.text if isinstance(given, FormulaMeasure) else str(given).strip()


def split_constants(text: str) -> tuple[str, str]:
    found = _WITH_CONSTANTS.fullmatch(text)
    return (found[1].strip(), found[2]) if found else (text, "")


def constants_in(text: str) -> dict[str, float]:
    """Of "t=3, p=1,5": a comma parts two of them only before a name."""
    items = (item.partition("=") for item in re.split(r"[,;](?=\s*[^\W\d])", text) if item)
    try:
        return {name.strip(): float(value.replace(",", ".")) for name, _, value in items}
    except ValueError:
        raise InputError(f"Write constants as in (t=3, p=2), not ({one_line(text)}).") from None
