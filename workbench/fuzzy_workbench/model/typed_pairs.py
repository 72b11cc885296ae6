"""Pairs of sets as a user types or pastes them, to compare measures on."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.cells import parse_cell

MAX_PAIRS = 20
EXAMPLE = "(0.3, 0.3) (0.4, 0.4); (1, 0) (0, 0)"
_CELL = re.compile(r"[(<⟨][^()<>⟨⟩]*[)>⟩]")
# A semicolon inside a cell parts its numbers.
_BETWEEN_PAIRS = re.compile(r"\n|;(?![^()<>⟨⟩]*[)>⟩])")


def read_pairs(text: str) -> list[Floats]:
    """Each as (A, B) × attributes × (μ, ν). The first half of a pair's cells is A."""
    lines = [line for line in _BETWEEN_PAIRS.split(text) if line.strip()]
    if not 0 < len(lines) <= MAX_PAIRS:
        raise InputError(f"Type 1 to {MAX_PAIRS} pairs of sets, as in: {EXAMPLE}")
    pairs = []
    for number, line in enumerate(lines, 1):
        try:
            pairs.append(_pair(line))
        except InputError as error:
            raise error.after(f"In pair {number}:") from None
    return pairs


def _pair(line: str) -> Floats:
    cells, sizes = _CELL.findall(line), {len(_CELL.findall(x)) for x in re.findall("{.*?}", line)}
    stray = re.search(r"(?<![\w.,])[\d.]", _CELL.sub(" ", line))
    if not cells or len(cells) % 2 or sizes - {len(cells) // 2} or stray:
        raise InputError(f"Give two sets with equally many cells in brackets, as in: {EXAMPLE}")
    values = np.array([[parse_cell(cell, Kind.IFS, 2) for cell in cells]])
    if (bad := faults(Kind.IFS, values)).any():
        raise InputError(f"{one_line(cells[bad.argmax()])} is no IFS value.")
    return values.reshape(2, -1, 2)
