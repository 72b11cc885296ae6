"""Attribute weights as users give them: in column order, or by name."""

from collections.abc import Mapping, Sequence

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line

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
