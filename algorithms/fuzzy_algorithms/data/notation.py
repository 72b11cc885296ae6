"""How cells are written for people."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text, number_texts

_NUMBER = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)")
BRACKETED = re.compile(r"[(\[<⟨][-\d.,;\s]*\d\s*[)\]>⟩]")


def value_text(kind: Kind, parts: Iterable[float], digits: int | None = None) -> str:
    """One value in its kind's brackets; "" if every part is blank."""
    numbers = [number_text(part, digits) for part in parts]
    return kind.pattern(len(numbers)).format(*numbers) if any(numbers) else ""


def value_texts(kind: Kind, values: Floats) -> Texts:
    """`value_text` of each cell of `values` (… × parts), several times faster."""
    cells = values.reshape(-1, values.shape[-1])
    found = np.array(number_texts(cells, kind.pattern(cells.shape[1])), object)
    found[np.isnan(cells).all(axis=1)] = ""
    return found.reshape(values.shape[:-1])


def cell_text(table: Table, row: int, column: int, digits: int | None = None) -> str:
    """A cell as its user would type it: a value, a word, or the typo as it was found."""
    if (row, column) in table.typos:
        return table.typos[row, column]
    parts = table.values[row, column].tolist()
    if column in table.words and not math.isnan(parts[0]):
        words = table.words[column]
        place = parts[0] - 1 if column in table.orders else parts[0]
        if place.is_integer() and 0 <= place < len(words):
            return words[int(place)]
    return value_text(table.kind, parts, digits)


def numbers_in(text: str) -> tuple[float, ...]:
    """Empty if it holds anything else. A comma is decimal if another sign separates the numbers."""
    text = text.strip(" \t,;:|&()[]<>⟨⟩")
    pieces = re.split(r"\s*[;|&]\s*|,?\s+", text)
    if len(pieces) < 2 or not all(map(_NUMBER.fullmatch, pieces)):
        pieces = re.split(r"\s*,\s*", text)
    if not all(map(_NUMBER.fullmatch, pieces)):
        return ()
    return tuple(float(piece.replace(",", ".")) for piece in pieces)


def column_texts(table: Table, column: int, rows: Ints | None = None) -> Texts:
    """`cell_text` of an attribute in these rows, or in all."""
    rows = np.arange(len(table)) if rows is None else rows
    if column in table.words:
        found = table.category_words(column, rows)
    else:
        found = value_texts(table.kind, table.values[rows, column])
    if table.typos:
        blank = np.flatnonzero(found == "")
        found[blank] = [table.typos.get((row, column), "") for row in rows[blank].tolist()]
    return found


def answers_between(order: Sequence[str], low: float, high: float) -> str:
    """The ordered answers whose ranks lie above `low`, up to `high`."""
    words = [word for rank, word in enumerate(order, 1) if low < rank <= high]
    return f"{words[0]} to {words[-1]}" if len(words) > 2 else " or ".join(words) or "none"
