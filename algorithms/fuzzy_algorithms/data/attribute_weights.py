"""Attribute weights as users give them: in column order, or by name."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.object_names import attributes_named
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of

Weights = Sequence[float] | Mapping[str, float]


def weights_by_column(table: Table, given: Weights) -> dict[int, float]:
    """A list may cover all attributes or only those in use. One that a mapping omits weighs 1."""
    count, in_use = len(table.attributes), table.attributes_in_use.tolist()
    if isinstance(given, Mapping):
        places = attributes_named(table, given)
        if not len(places) == len(set(places)) == len(given):
            raise InputError("Each weight must name one attribute, and no attribute twice.")
        return dict.fromkeys(range(count), 1.0) | dict(zip(places, given.values(), strict=True))
    if len(given) not in (count, len(in_use)):
        raise InputError(f"Give one weight per attribute: {len(in_use):,}, not {len(given):,}.")
    return dict(zip(range(count) if len(given) == count else in_use, given, strict=True))


def shares(weights: ArrayLike | None, attributes: int) -> Floats:
    """Attribute weights that add up to 1; equal if there are none."""
    given = np.ones(attributes) if weights is None else np.asarray(weights, float)
    if given.shape != (attributes,):
        wanted = count_of(attributes, "attribute")
        raise InputError(
            f"Give one weight per attribute: the table has {wanted}, not {given.size}."
        )
    if not (np.isfinite(given).all() and given.min() >= 0 and given.any()):
        raise InputError("Weights must be 0 or more, and at least one must be above 0.")
    given = given / given.max()
    return given / given.sum()


def shares_in_use(prepared: Prepared, given: Weights) -> Floats | None:
    """The shares of the prepared table's attributes; None if no weights are given."""
    if not given:
        return None
    by_column = weights_by_column(prepared.source, given)
    return shares([by_column[column] for column in prepared.columns], len(prepared.columns))
