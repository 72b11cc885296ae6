"""Columns of numbers as the poles of m-polar attributes."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.conversions.base import (
    Conversion,
    Converted,
    beyond_unit_range,
    from_unit_range,
    note,
    numeric_part,
    ranges_of,
    unit_range,
)
from fuzzy_algorithms.core.parameters import Settings, choice, integer, names
from fuzzy_algorithms.data.columns import value_columns
from fuzzy_algorithms.data.conversion_steps import Ranges
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line


@dataclass(frozen=True, kw_only=True)
class PoleSettings(Settings):
    poles: int | None = integer(
        None,
        "Poles",
        "How many columns make one attribute; by default the fewest that leave none over. "
        "Raising it gives fewer attributes.",
        (2, 10_000),
        slider=(2, 10),
    )
    layout: str = choice(
        "attribute",
        "Columns come",
        "Which columns belong together.",
        {
            "attribute": "Attribute by attribute (a1, a2, b1, b2)",
            "pole": "Pole by pole (a1, b1, a2, b2)",
        },
    )
    columns: tuple[str, ...] = names(
        "Columns",
        "The columns to use, in order; by default all columns of numbers that are in use.",
    )
    rescale: str = choice(
        "auto",
        "Rescale to 0–1",
        "Stretches each column so that its smallest value is 0 and its largest is 1.",
        {"auto": "If any value is outside 0 to 1", "always": "Always"},
    )


def _usable(table: Table) -> list[int]:
    unusable = {*table.categories, *table.left_out_attributes}
    return [column for column in range(len(table.attributes)) if column not in unusable]


def _chosen(table: Table, wanted: tuple[str, ...]) -> list[int]:
    for name in wanted:
        if name not in table.attributes:
            raise InputError(f"There is no column of numbers named “{one_line(name)}”.")
        if wanted.count(name) > 1:
            raise InputError(f"The column “{one_line(name)}” is named twice.")
    return [table.attributes.index(name) for name in wanted] or _usable(table)


def _layout(count: int, settings: PoleSettings) -> Ints:
    """Attributes × poles: the column that each comes from."""
    poles = settings.poles or next((m for m in range(2, count) if count % m == 0), max(count, 2))
    if not count or count % poles:
        raise InputError(
            f"{count_of(count, 'column')} of numbers cannot be grouped into {poles} poles each."
        )
    return np.arange(count).reshape(-1, poles, order="F" if settings.layout == "pole" else "C")


def _group_name(columns: list[str]) -> str:
    """The words that all the names start with, or else all the names."""
    pieces = [re.findall(r"[^\W\d_]+|\d+|.", name) for name in columns]
    common = takewhile(lambda same: len(set(same)) == 1, zip(*pieces, strict=False))
    return "".join(same[0] for same in common).rstrip(" ._-(") or " / ".join(columns)


def _from_columns(source: Table, settings: PoleSettings, fitted: Ranges = ()) -> Converted:
    numeric = numeric_part(source)
    chosen = list(range(len(fitted))) or _chosen(numeric.table, settings.columns)
    layout = _layout(len(chosen), settings)
    unused = np.delete(texts(numeric.table.attributes), chosen).tolist()
    notes = numeric.notes + note("Not carried over", unused)
    table = replace(
        numeric.table.take_attributes(np.array(chosen)), left_out_attributes=frozenset()
    )
    values, headers = table.values, texts(table.attributes)
    rescale = settings.rescale == "always" or bool(beyond_unit_range(table).any())
    ranges = fitted or ranges_of(table, rescale)
    if fitted or rescale:
        values, constant = unit_range(table, ranges)
        notes += ("Each column was rescaled to run from 0 to 1.",)
        notes += note("The same for every object, so given 0.5", headers[constant].tolist())
    groups = headers[layout].tolist()
    titles = [_group_name(group) for group in groups]
    if len(set(titles)) < len(titles):
        titles = [" / ".join(group) for group in groups]
    attribute_of = np.argsort(layout, axis=None) // layout.shape[1]
    table = table.with_attributes(
        value_columns(titles, (table.attribute_ids[at] for at in layout[:, 0].tolist())),
        kind=Kind.MPOLAR,
        values=values[:, layout, 0],
        typos={(row, int(attribute_of[at])): typo for (row, at), typo in table.typos.items()},
        true_centers=None,
    )
    return Converted(table, notes, {"poles": table.parts}, ranges=ranges)


def _to_columns(values: Floats, settings: PoleSettings, ranges: Ranges) -> Floats:
    order = np.argsort(_layout(len(ranges), settings), axis=None)
    return from_unit_range(values.reshape(len(values), -1, 1)[:, order], ranges)


crisp_to_mpolar = Conversion(
    name="crisp_to_mpolar",
    title="Columns to m-polar",
    summary="Gathers columns into attributes, one column for each pole.",
    kinds=(Kind.CRISP,),
    settings=PoleSettings,
    work=_from_columns,
    undo=_to_columns,
    regroups="columns",
    suits=lambda table: len(_usable(table)) > 1,
    options=lambda table: {"columns": tuple(table.attributes[at] for at in _usable(table))},
)
