"""Entropy and knowledge: of each object, and as the weights of attributes."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Unpack

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.core.parameters import Language, Shape, Spec, Traits, declare
from fuzzy_algorithms.data.attribute_weights import shares
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import ROUNDING
from fuzzy_algorithms.data.preparation import Steps, prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.entropy_catalogue import ENTROPIES, entropies_for
from fuzzy_algorithms.measures.formulas.formula import formula_of
from fuzzy_algorithms.measures.measure_texts import (
    as_written,
    checked_text,
    is_built_in,
    is_formula,
    measure_from,
    split_name,
    title_of,
)
from fuzzy_algorithms.measures.measure_types import Entropy, FormulaMeasure
from fuzzy_algorithms.wording import one_line, some_of

# The set on which papers try the hedges, and each hedge's power.
LARGE = np.array([(0.1, 0.8), (0.3, 0.5), (0.5, 0.4), (0.9, 0), (1, 0)])
HEDGES = {"More or less": 0.5, "A": 1, "Very": 2, "Quite very": 3, "Very very": 4}


def entropy(table: Table, measure: str | FormulaMeasure = "szmidt-kacprzyk") -> Floats:
    """Each object's entropy or knowledge, as the mean over its attributes; NaN if it is left out.

    `measure` is a key of `ENTROPIES`, or a formula of one cell that is named E or K.

    >>> entropy(Table.of("ifs", [[(0.5, 0.25), (1, 0)]]), "E = 1 - |mu1 - nu1|")
    array([0.375])
    """
    kinds = [kind for kind in Kind if entropies_for(kind)]
    prepared = prepare(as_table(table, kinds)[0], Steps("refuse"))
    rows = prepared.table
    return prepared.spread(_defined(measure, rows, rows.values, rows.objects), np.nan)


def attribute_entropies(table: Table, measure: str | FormulaMeasure) -> Floats:
    """The entropy or knowledge of each attribute of a prepared table, over all its objects."""
    return _defined(measure, table, table.values.swapaxes(0, 1), table.attributes)


def weights_from_entropy(table: Table, measure: str | FormulaMeasure) -> Floats:
    """A prepared table's attribute weights, in proportion to 1 − E or to K; equal if all are 0."""
    values = attribute_entropies(table, measure)
    clarity = values if entropy_of(measure, table.kind, table.parts).symbols == "K" else 1 - values
    clarity = np.where(clarity > ROUNDING, clarity, 0)
    return shares(clarity if clarity.any() else None, len(clarity))


def hedged(kind: Kind, cells: Floats, power: float) -> Floats:
    """De, Biswas and Roy's Aⁿ = (μⁿ, 1 − (1 − ν)ⁿ), of the coordinates; a third degree stays."""
    points = np.abs(kind.coordinates(cells))
    found = points**power
    if kind.plane is not None:
        up = list(kind.plane.up)
        found[..., up] = kind.plane.top * (1 - (1 - points[..., up]) ** power)
        if (third := kind.plane.third) is not None:
            found[..., third] = points[..., third]
    return kind.nearest_valid(kind.from_coordinates(found))


@lru_cache(256)
def entropy_of(given: str | FormulaMeasure, kind: Kind = Kind.IFS, parts: int = 2) -> Entropy:
    text, fitting = _entropy_text(given), entropies_for(kind)
    if text in fitting:
        return fitting[text]
    if text in ENTROPIES:
        others = f", or one of: {some_of(list(fitting), 20)}" if fitting else ""
        raise InputError(
            f"The {ENTROPIES[text].title} is not for {kind.caption} values. "
            f"Give a formula of one cell{others}."
        )
    return as_written(text, kind, parts, Entropy)


def measure_or_entropy(given: str | FormulaMeasure, kind: Kind, parts: int) -> FormulaMeasure:
    """A key that both have, such as "ye", means the measure."""
    if isinstance(given, Entropy) or (given in ENTROPIES and not is_built_in(given)):
        return entropy_of(given, kind, parts)
    text = checked_text(given)
    if is_formula(text) and formula_of(split_name(text)[1], kind, parts).of_one_cell:
        return entropy_of(text, kind, parts)
    return measure_from(text, kind, parts)


def weighting_parameter(
    default: str | None, help: str, others: Mapping[str, str], **traits: Unpack[Traits]
) -> Any:
    """Declares a method's `weighting`: one of `others`, a built-in entropy, or a typed one."""
    titles = {**others, **{key: each.title for key, each in ENTROPIES.items()}}
    language = Language(
        lambda given: _entropy_text(given, titles), lambda text: titles.get(text) or title_of(text)
    )
    return declare(
        Spec(Shape.CHOICE, default, "Weights", help, choices=titles, language=language, **traits)
    )


def _entropy_text(given: Any, keys: Collection[str] = ENTROPIES) -> str:
    text = given.text if isinstance(given, FormulaMeasure) else str(given)
    if text not in keys and "=" not in text:
        known = ", ".join(keys)
        raise InputError(f"Give a formula such as “E = pi1” or one of {known}, not {given!r:.80}.")
    return text if text in keys else checked_text(text)


def _defined(given: str | FormulaMeasure, table: Table, sets: Floats, names: Any) -> Floats:
    measure = entropy_of(given, table.kind, table.parts)
    if not (finite := np.isfinite(values := measure.of(sets))).all():
        at = int(finite.argmin())
        raise InputError(f"{measure.fault(sets[at])} for {one_line(names[at])}.")
    return values
