"""Pairs of sets as a user types or pastes them, to compare measures on."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import value_text
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.standard_pairs import usual_pairs
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.cells import parse_cell

MAX_PAIRS = 20
EXAMPLE = "(0.3, 0.3) (0.4, 0.4); (1, 0) (0, 0)"
_CELL = re.compile(r"[(<⟨][^()<>⟨⟩]*[)>⟩]|\[[^\[\]()]*\]")
# A semicolon inside a cell parts its numbers.
_BETWEEN_PAIRS = re.compile(r"\n|;(?![^()<>⟨⟩]*[)>⟩])")


def read_pairs(text: str, kind: Kind = Kind.IFS, parts: int = 2) -> list[Floats]:
    """Each as (A, B) × attributes × parts. The first half of a pair's cells is A."""
    lines = [line for line in _BETWEEN_PAIRS.split(text) if line.strip()]
    if not 0 < len(lines) <= MAX_PAIRS:
        raise InputError(f"Type 1 to {MAX_PAIRS} pairs of sets, as in: {example(kind, parts)}")
    pairs = []
    for number, line in enumerate(lines, 1):
        try:
            cells = read_cells(line, kind, parts)
            sizes = {len(_CELL.findall(each)) for each in re.findall("{.*?}", line)}
            if len(cells) % 2 or sizes - {len(cells) // 2}:
                raise InputError(f"Give two sets of equally many cells: {example(kind, parts)}")
        except InputError as error:
            raise error.after(f"In pair {number}:") from None
        pairs.append(cells.reshape(2, -1, parts))
    return pairs


def read_cells(text: str, kind: Kind, parts: int) -> Floats:
    cells = _CELL.findall(text)
    if not cells or re.search(r"(?<![\w.,])[\d.]", _CELL.sub(" ", text)):
        wanted = value_text(kind, kind.example_cell(parts))
        raise InputError(f"Give cells in brackets, such as {wanted}.")
    values = np.array([[parse_cell(cell, kind, parts) for cell in cells]])
    if (bad := faults(kind, values)).any():
        raise InputError(
            f"{one_line(cells[bad.argmax()])} is no {kind.table_caption(parts)} value."
        )
    return values[0]


def cells_text(kind: Kind, cells: Floats, digits: int | None = None) -> str:
    return " ".join(value_text(kind, cell, digits) for cell in cells)


def example(kind: Kind, parts: int) -> str:
    return "; ".join(cells_text(kind, pair[:, 0], 4) for pair in usual_pairs(kind, parts)[:3:2])
