"""Objects and attributes by name, even where names repeat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line, some_of


def unique_name(table: Table, row: int) -> str:
    name: str = table.objects[row]
    return name if np.count_nonzero(table.objects == name) == 1 else f"(row {row + 1})"


def rows_named(table: Table, name: str, among: Ints) -> Ints:
    """The places in `among` of the rows that `name` can mean."""
    places = np.flatnonzero((table.objects == name)[among])
    numbered = re.fullmatch(r"\(row (\d{1,9})\)", name)
    return np.flatnonzero(among == int(numbered[1]) - 1) if numbered and not len(places) else places


def unique_attribute_names(table: Table) -> list[str]:
    counts = Counter(table.attributes)
    return [
        name if counts[name] == 1 and name else f"{name} (attribute {number})".strip()
        for number, name in enumerate(table.attributes, 1)
    ]


def attributes_named(table: Table, names: Iterable[str]) -> list[int]:
    """Their places. A name that repeats means all that have it; an exact match beats any case."""
    unique, found = unique_attribute_names(table), []
    exact, any_case = defaultdict(list), defaultdict(list)
    for at, own in enumerate(unique):
        any_case[own.lower()].append(at)
        for name in {own, table.attributes[at]}:
            exact[name].append(at)
    for name in names:
        if not (places := exact[name] or any_case[name.lower()]):
            known = some_of(unique, 12)
            raise InputError(f"There is no attribute “{one_line(name)}”; there are: {known}.")
        found += places
    return found
