"""A kind of cell that the product does not have: three shares of a whole, to a power."""

import numpy as np

from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind


class Votes(Kind):
    name = caption = "votes"
    description = "Votes, such as (0.5, 0.2, 0.1)"
    parts = ("yes", "maybe", "no")
    header_words = ("yes for", "maybe", "no against")
    notations = {"()": 0.5}  # noqa: RUF012
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "Too many votes")

    @property
    def power(self):
        return float(self.partition(":")[2] or 1)

    def with_parameter(self, text):
        return Votes(f"votes:{text}")

    def breaks_constraint(self, cells):
        return self.coordinates(cells).sum(axis=-1) > 1 + 1e-9

    def violation(self, text, cell):
        return f"{text} has too many votes"

    def repaired(self, cells):
        return cells / np.linalg.norm(cells, self.power, axis=-1, keepdims=True)

    def sort_keys(self, cells):
        return [cells[..., 0] - cells[..., 2]]

    def coordinates(self, cells):
        return np.abs(cells) ** self.power

    def from_coordinates(self, points):
        return np.abs(points) ** (1 / self.power)
