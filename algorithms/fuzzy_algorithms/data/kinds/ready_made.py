"""The cells of a ready-made matrix, whose columns are its objects again."""

from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds.kind import Kind
from fuzzy_algorithms.errors import InputError


class Matrix(Kind):
    """Similarities if the diagonal is 1, and distances if it is 0."""

    name = caption = "matrix"
    description = "A matrix of similarities, distances or (S, D) pairs"
    parts: ClassVar[tuple[str, ...]] = ("value",)
    brackets = ("", "")
    in_degrees, in_front, is_matrix = False, False, True

    def with_parameter(self, text: str) -> Kind:
        if text != "pairs":
            raise InputError(f"A matrix of (S, D) is matrix:pairs, not matrix:{text}.")
        return PAIRS

    def filling(self, blank: Floats, whole: Floats) -> Floats:
        """The other pairs say nothing about this one."""
        return blank

    def bars(self, cells: Floats) -> Floats:
        return np.stack([np.zeros_like(cells), cells], axis=-1)[:, :1]


class PairMatrix(Matrix):
    caption = "S–D matrix"
    parts = ("S", "D")
    brackets = ("(", ")")
    in_degrees = True


PAIRS = PairMatrix("matrix:pairs")
