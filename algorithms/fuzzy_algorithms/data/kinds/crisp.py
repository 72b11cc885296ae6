"""Ordinary cells: one number, or a category."""

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds.kind import Kind


class Crisp(Kind):
    name = caption = "crisp"
    description = "Plain numbers or categories"
    parts = ("value",)
    brackets = ("", "")
    in_degrees, holds_categories = False, True

    def bars(self, cells: Floats) -> Floats:
        return np.stack([np.zeros_like(cells), cells], axis=-1)
