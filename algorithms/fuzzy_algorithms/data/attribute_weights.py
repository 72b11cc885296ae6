"""Attribute weights as users give them: in column order, or by name."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, one_line

Weights = Sequence[float] | Mapping[str, float]


def weights_by_column(table: Table, given: Weights) -> dict[int, float]:
    """A list may cover all attributes or only those in use. One that a mapping omits weighs 1."""
    names, in_use = table.attributes, table.attributes_in_use.tolist()
    if isinstance(given, Mapping):
        for name in given:
            if (count := names.count(name)) != 1:
                found = f"{count:,} attributes have" if count else "no attribute has"
                raise InputError(f"Cannot weigh “{one_line(name)}”: {found} that name.")
        return {column: given.get(name, 1.0) for column, name in enumerate(names)}
    if len(given) not in (len(names), len(in_use)):
        raise InputError(f"Give one weight per attribute: {len(in_use):,}, not {len(given):,}.")
    return dict(zip(range(len(names)) if len(given) == len(names) else in_use, given, strict=True))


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
