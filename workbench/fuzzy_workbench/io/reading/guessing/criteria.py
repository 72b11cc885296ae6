"""What a decision matrix says of its own attributes: their weights, and which are costs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.object_names import unique_attribute_names
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.methods.ranking.parameters import RankingParameters
from fuzzy_workbench.io.reading.cell_forms import first_number, is_value, tidy
from fuzzy_workbench.io.reading.guessing.left_out_rows import WEIGHTS
from fuzzy_workbench.io.reading.guessing.summary_names import WEIGHTS_NAME
from fuzzy_workbench.io.reading.plan import GUESSES, Plan, attributes_of
from fuzzy_workbench.model.numbers import marks_that_fit

_COST = re.compile(
    r"c|nb|cost[seo]?|custo|kosten|koszt|biaya|maliyet|min(imi[sz]e|imum)?|non[- ]?benefi\w+|lower"
    r"|neg\w*|[-−–](1([.,]0+)?)?|0([.,]0+)?|↓",
    re.I,
)
_BENEFIT = re.compile(
    r"b|benef[ií]\w+|nutzen|zysk|keuntungan|fayda|m[aá](x|ks)(imi[sz]e|imum)?|profit|higher|pos\w*"
    r"|\+?1([.,]0+)?|[+↑]",
    re.I,
)
_DIRECTIONS_NAME = re.compile(
    r"((criteri(a|on) )?(types?|directions?)|impacts?|signs?|goal|aim|objective|optimi[sz]\w+"
    r"|benefit|(min|max|cost|benefit) ?/ ?\w+|typ|tip[oe]|richtung|jenis|atribut|yön|тип):?",
    re.I,
)


def _is_direction(text: str) -> bool:
    return bool(_COST.fullmatch(text) or _BENEFIT.fullmatch(text))


def names_directions(row: Iterable[str]) -> bool:
    """As in: Type, 1, −1, 1."""
    name, *marks = [*filter(None, map(tidy, row))] or [""]
    is_named = bool(_DIRECTIONS_NAME.fullmatch(name))
    return is_named and len(marks) > 1 and all(map(_is_direction, marks))


def names_weights(row: Iterable[str]) -> bool:
    name, *marks = [*filter(None, map(tidy, row))] or [""]
    return bool(WEIGHTS_NAME.fullmatch(name)) and len(marks) > 1 and all(map(is_value, marks))


def end_of_criteria(weights: Sequence[str]) -> int:
    """The place in a row of weights from which the columns hold working, such as Total or Rank."""
    places = [at for at, cell in enumerate(weights) if tidy(cell)][1:]
    if places[-1] - places[0] >= len(places):
        return len(weights)  # one weight may stand for several columns
    *others, last = (first_number(weights[at]) for at in places)
    is_total = len(others) > 1 and last in (1, 100) and abs(sum(others) - last) < 0.011 * last
    return places[-1] + (not is_total)


def _by_attribute(row: Sequence[str], plan: Plan, unranked: str = "") -> list[str]:
    """What a row says under each attribute; "" where its columns say different things.

    unranked: what a blank means under categories, or under a column that is left out.
    """
    columns = dict(enumerate(plan.columns))
    blank = {at: unranked for at, own in columns.items() if own.use in ("left-out", "categories")}
    groups = [group.values() for _, group in attributes_of(columns)]
    said = [{tidy(row[at]) or blank.get(at, "") for at in group} - {""} for group in groups]
    return [texts.pop() if len(texts) == 1 else "" for texts in said]


def costs_in(rows: Iterable[Sequence[str]], plan: Plan) -> tuple[int, ...]:
    """The attributes marked as costs, in the first row that gives each a direction."""
    for row in rows:
        marks = [mark.strip("()") for mark in _by_attribute(row, plan, "↑")]
        # A row of dashes alone only rules the header off.
        if all(map(_is_direction, marks)) and set(_by_attribute(row, plan)) - {"", *"-−–"}:
            return tuple(at for at, mark in enumerate(marks) if _COST.fullmatch(mark))
    return ()


def weights_in(rows: Sequence[Sequence[str]], plan: Plan) -> tuple[float, ...]:
    """Empty unless the first of the rows has one number for each attribute."""
    weights = tuple(map(first_number, _by_attribute(rows[0], plan, "0"))) if rows else ()
    return weights if all(weight >= 0 for weight in weights) else ()


def criteria_set_aside(plan: Plan, asked: RankingParameters) -> list[str]:
    """The headers named as costs or given weights, which a guess left out or made the label."""
    weighed = asked.weights if isinstance(asked.weights, Mapping) else ()
    named = {name.lower() for name in (*asked.cost, *weighed)}
    aside = (own for own in plan.columns if own.source in GUESSES and not own.is_clustered)
    return [own.header for own in aside if own.header.lower() in named]


def weights_by_cell(table: Table, row: int) -> Floats:
    """Attributes × parts, or × 1 if each cell is a lone number, whatever the kind. NaN if bad."""
    cells, is_bad = table.values[row], faults(table.kind, table.values[row]) > 0
    low = np.fmin.reduce(cells, axis=1)
    numbers = np.where(low == np.fmax.reduce(cells, axis=1), low, np.nan)
    for at in {*np.flatnonzero(is_bad).tolist(), *table.categories}:
        if marks_that_fit(text := cell_text(table, row, at)):
            numbers[at] = first_number(text)
        elif at in table.categories:
            numbers[at] = 0
    is_lone = ~np.isnan(numbers)
    if is_lone[~is_bad].all() and (is_lone[is_bad].any() or not table.kind.in_degrees):
        return numbers[:, None]
    return np.where(is_bad[:, None], np.nan, cells)


def weights_of_row(table: Table, row: int) -> tuple[Any, ...]:
    """Empty if any cell in use is bad."""
    if np.isnan(cells := weights_by_cell(table, row))[table.attributes_in_use].any():
        return ()
    return tuple(x[0] if len(x) == 1 else tuple(x) for x in np.nan_to_num(cells).tolist())


def weights_row(table: Table) -> int | None:
    """The sheet's row of weights, while it is left out. By name, as another may take its place."""
    read = [x.names[0] for x in (table.plan or Plan()).left_out if x.reason == WEIGHTS]
    named = ((row, table.objects[row]) for row in sorted(table.left_out_rows if read else ()))
    return next((row for row, name in named if name in read or WEIGHTS_NAME.fullmatch(name)), None)


def ranking_values(table: Table) -> dict[str, Any]:
    """The parameters of `rank` that a table's sheet gives, however it was rearranged since."""
    plan, row = table.plan or Plan(), weights_row(table)
    weights = () if row is None else weights_of_row(table, row)
    places = _places_as_read(table, plan) if plan.weights or plan.costs else []
    if plan.weights and not weights:
        usual = float(np.mean(plan.weights))
        weights = tuple(usual if at is None else plan.weights[at] for at in places)
    named = zip(unique_attribute_names(table), places, strict=False)
    cost = tuple(name for name, at in named if at in plan.costs)
    return {name: value for name, value in (("weights", weights), ("cost", cost)) if value}


def _places_as_read(table: Table, plan: Plan) -> list[int | None]:
    """Each attribute's place among those that were read; None for one that came later."""
    # Columns that reshaping made have no place in the file.
    read: dict[int | str, int] = {}
    for at, (name, group) in enumerate(attributes_of(dict(enumerate(plan.columns)))):
        for own in (plan.columns[place] for place in group.values()):
            read[own.place if own.place >= 0 else name] = at
    return [
        read.get(column.sources[0].place, read.get(column.name)) if column.sources else None
        for column in table.attribute_columns
    ]
