"""Naming one object in words, even where names repeat."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.data.table import Table


def unique_name(table: Table, row: int) -> str:
    name: str = table.objects[row]
    return name if np.count_nonzero(table.objects == name) == 1 else f"(row {row + 1})"


def rows_named(table: Table, name: str, among: Ints) -> Ints:
    """The places in `among` of the rows that `name` can mean."""
    places = np.flatnonzero((table.objects == name)[among])
    numbered = re.fullmatch(r"\(row (\d{1,9})\)", name)
    return np.flatnonzero(among == int(numbered[1]) - 1) if numbered and not len(places) else places
