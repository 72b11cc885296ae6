"""The option with which a view lets the user choose the measures to compare."""

from collections.abc import Mapping, Sequence
from typing import Any

from fuzzy_algorithms.core.parameters import Shape, Spec, declare
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.kind_measures import BUILT_IN_TITLES, measures_for, usual_rivals
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_algorithms.measures.measure_texts import (
    MINE,
    Given,
    checked_text,
    identity,
    spelled_out,
    with_measure,
)
from fuzzy_algorithms.measures.measure_types import FormulaMeasure, Measure
from fuzzy_algorithms.wording import number_text, one_line

MAX_COMPARED = 60


def measures_option(usual: Sequence[str]) -> Any:
    about = "The measures to set beside the one in use."
    return declare(Spec(Shape.MEASURES, (*usual, MINE), "Measures", about, choices=choices({})))


def choices(named: Mapping[str, str]) -> dict[str, str]:
    """A named measure is chosen as its whole text, which a project can then take elsewhere."""
    own = {text: name for name, text in named.items()}
    return {MINE: "All of my own"} | own | {key: each.title for key, each in MEASURES.items()}


def offered_on(table: Table, usual: Sequence[str], named: Mapping[str, str]) -> dict[str, Any]:
    """The choices and default of a `measures_option` for this table."""
    if table.kind == Kind.IFS:
        return {"choices": choices(named)}
    titles = {key: each.title for key, each in measures_for(table.kind, table.parts).items()}
    return {"choices": titles, "default": usual_rivals(usual, table.kind, table.parts)}


def compared(chosen: Sequence[str], named: Mapping[str, str], in_use: Given) -> list[Given]:
    """The chosen measures as they are now defined, and the one in use."""
    texts: list[str] = []
    for each in chosen:
        texts += named.values() if each == MINE else [named.get(identity(each), each)]
    if len(texts) > MAX_COMPARED:
        raise InputError(f"Choose at most {MAX_COMPARED} measures to compare, not {len(texts)}.")
    return with_measure([checked_text(spelled_out(text, named)) for text in texts], in_use)


def compared_on(
    table: Table, chosen: Sequence[str], named: Mapping[str, str], in_use: Given
) -> list[Given]:
    """`compared`, of those that fit the table. Named measures are the lab's, and so for IFS."""
    if table.kind == Kind.IFS:
        foreign = BUILT_IN_TITLES.keys() - MEASURES.keys() - named.keys()
        return compared([each for each in chosen if each not in foreign], named, in_use)
    return compared(chosen and usual_rivals(chosen, table.kind, table.parts), {}, in_use)


def powers_note(in_use: Measure) -> str:
    """For the end of a caption that sets the measure in use beside built-in ones."""
    said = " is given the degrees as written, and built-in measures their q-th powers."
    return f" {one_line(in_use.title, 60)}{said}" * in_use.skips_powers


def row_title(measure: Measure) -> str:
    """With the constants in force, without which a printed value cannot be checked."""
    title = one_line(measure.short_title, 60)
    if not (isinstance(measure, FormulaMeasure) and measure.constants):
        return title
    values = (f"{name}={number_text(value, 4)}" for name, value in measure.constants.items())
    return f"{title} ({', '.join(values)})"
