"""New rows, converted as a fitted table was.

Two tables that were each scaled by their own ranges cannot be compared: μ = 0.5 stands for another
number in each. So new rows take the fitted table's ranges, or are refused.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import numpy as np

from fuzzy_algorithms.data.conversion_steps import ConversionStep
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError

_ADVICE = "Give them as they were before converting, and they will be converted alike."


class Converter(Protocol):
    def repeated(self, step: ConversionStep, table: Table) -> Table: ...

    def undone(self, step: ConversionStep, table: Table) -> Table | None: ...


# By name. `fuzzy_algorithms.conversions` fills this, since it may not be imported from here.
CONVERTERS: dict[str, Converter] = {}


def converted_like(fitted: Table, new: Table) -> Table:
    """`new` on the scale of `fitted`; unchanged if it is on it, or if there is no record."""
    if not fitted.made_by:
        return new
    if new.has_cells_like(fitted) and _grouping_step(fitted, new) is None:
        _check_scales(fitted, new)
        ours, theirs = _with_ranges(fitted), _with_ranges(new)
        if not (ours and theirs) or ours == theirs:
            return new
    elif _first_step(fitted, new) is None:
        return new  # the caller reports that the kinds differ
    while _with_ranges(new):
        new = _one_step_back(new)
    if (first := _first_step(fitted, new)) is None:
        raise InputError(f"The two tables were converted in different ways. {_ADVICE}")
    for step in fitted.made_by[first:]:
        new = _converter(step).repeated(step, new)
    return new


def can_be_converted_like(fitted: Table, new: Table) -> bool:
    """Whether `new` is of a kind that `fitted` was made from, and has any of those columns."""
    names = {each.name for step in fitted.made_by for each in step.ranges}
    is_related = not names.union(fitted.attributes).isdisjoint(new.attributes)
    return is_related and _first_step(fitted, new) is not None


def kind_of_new_rows(fitted: Table, read: Callable[[str | None], Table]) -> str:
    """The kind to read new rows as, since they may come converted or not. `read` takes a kind."""
    for kind in (None, fitted.made_by[0].source_kind) if fitted.made_by else ():
        with suppress(InputError):
            found = read(kind)
            if found.has_cells_like(fitted) and {*found.attributes} & {*fitted.attributes}:
                break
            if can_be_converted_like(fitted, found):
                return str(found.kind)
    return str(fitted.kind)


def _with_ranges(table: Table) -> list[ConversionStep]:
    return [step for step in table.made_by if step.ranges]


def _first_step(fitted: Table, new: Table) -> int | None:
    """Of the steps that take this kind, the first that has ranges, or else the last."""
    if (grouping := _grouping_step(fitted, new)) is not None:
        return grouping
    kinds = [step.source_kind for step in fitted.made_by]
    fitting = [at for at, kind in enumerate(kinds) if kind == new.kind.name]
    if not fitting:
        return None
    return next((at for at in fitting if fitted.made_by[at].ranges), fitting[-1])


def _grouping_step(fitted: Table, new: Table) -> int | None:
    """The step that grouped by a date which `new` still has; its kind alone would not tell."""
    headers = {column.name for column in new.text_columns}
    for at, step in enumerate(() if new.made_by else fitted.made_by):
        is_dated = step.settings.get("period") != "none" and step.settings.get("date") in headers
        if is_dated and step.source_kind == new.kind.name:
            return at
    return None


def _check_scales(fitted: Table, new: Table) -> None:
    """Refuses tables whose words were read by different ready-made scales."""

    def ready_made(table: Table) -> set[str]:
        scales = (str(step.settings.get("scale", "")) for step in table.made_by)
        return {scale.lower() for scale in scales if re.fullmatch(r"[\w-]+", scale)}

    ours, theirs = ready_made(fitted), ready_made(new)
    if ours and theirs and ours != theirs:
        raise InputError(
            f"The words of the new rows were read by the scale {min(theirs)}, and those of the "
            f"fitted table by {min(ours)}. {_ADVICE}"
        )


def _one_step_back(table: Table) -> Table:
    """Undoes the last conversion, and checks that by converting again."""
    step, used = table.made_by[-1], table.rows_in_use
    converter = _converter(step)
    if (before := converter.undone(step, table)) is not None:
        again = converter.repeated(step, before)
        same_columns = again.has_cells_like(table) and again.attributes == table.attributes
        if same_columns and np.allclose(again.values[used], table.values[used], 0, 1e-6, True):
            return before
    raise InputError(
        "The new rows were converted by their own ranges, not by the fitted table's, and their "
        f"numbers cannot be worked out again. {_ADVICE}"
    )


def _converter(step: ConversionStep) -> Converter:
    if step.conversion not in CONVERTERS:
        raise InputError(f"This version cannot repeat the conversion {step.conversion!r:.40}.")
    return CONVERTERS[step.conversion]
