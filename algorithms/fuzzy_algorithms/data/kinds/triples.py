"""Cells of three degrees, for, against and undecided: picture, spherical and neutrosophic."""

from typing import ClassVar

import numpy as np

from fuzzy_algorithms.arrays import Floats
from fuzzy_algorithms.data.kinds.kind import Constraint, Fault, Kind, Plane
from fuzzy_algorithms.data.kinds.shares import Powers, Shares

# Each kind is also tested on two cells that differ only in the undecided degree.
_PROPORTIONAL = (0.1, 0.1, 0.2), (0.2, 0.2, 0.4)


class PictureFuzzy(Shares):
    """Yes μ, neutral η and no ν. What they leave of 1 is the refusal ρ."""

    name = caption = "picture"
    description = "Picture fuzzy, such as (0.5, 0.1, 0.3)"
    parts = ("μ", "η", "ν")
    example = (0.5, 0.1, 0.3)
    in_front = False
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "μ + η + ν > 1")
    header_words = (
        "mu μ membership positive yes",
        "eta η neutral abstain",
        "nu ν v nonmembership negative no",
    )
    implied_words = "rho ρ refusal"
    notations: ClassVar = {"()": 0.3, "<>": 0.05, "": 0.1}
    bars_against = (2,)
    remainders: ClassVar = {"ρ": (0, 1, 2)}
    plane = Plane((0,), (2,), 1)
    order = (1, 1, -1)
    test_pairs = (_PROPORTIONAL, ((0.4, 0.1, 0.2), (0.4, 0.3, 0.2)))

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Positive μ", "Neutral η", "Negative ν"

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        return [(cells[..., 0] - cells[..., 2]).round(12), cells.sum(axis=-1)]

    def bars(self, cells: Floats) -> Floats:
        """μ and then η from the left, and ν from the right."""
        mu, eta, nu = cells.T
        ends = [0 * mu, mu, mu + eta / 4, mu + eta, 1 - nu, 1 + 0 * nu]
        return np.stack(ends, axis=-1).reshape(-1, 3, 2)


class Spherical(Powers):
    name = caption = "spherical"
    description = "Spherical or T-spherical, such as (0.8, 0.4, 0.3)"
    parts = ("μ", "ν", "π")
    in_front = False
    captions: ClassVar = {2: "spherical"}
    constraint = Constraint(Fault.SUM_ABOVE_ONE, "Powers sum above 1")
    header_words = ("mu μ membership", "nu ν v nonmembership", "pi π hesitation hesitancy")
    notations: ClassVar = {"()": 0.15, "<>": -0.05, "": -0.05}
    bars_against = (1,)
    remainders: ClassVar = {"ρ": (0, 1, 2)}
    plane = Plane((0,), (1,), 2)
    order = (1, -1, 1)
    test_pairs = (_PROPORTIONAL, ((0.4, 0.2, 0.1), (0.4, 0.2, 0.3)))

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Membership μ", "Non-membership ν", "Hesitancy π"

    def penalty(self, numbers: Floats) -> float:
        """A large q makes nearly any degrees valid, so it is weak evidence."""
        return 0.4 if self.power > 2 else 0

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By Kutlu Gündoğdu and Kahraman's score, then by accuracy."""
        mu, nu, pi = np.moveaxis(cells, -1, 0)
        return [((mu - pi) ** 2 - (nu - pi) ** 2).round(12), self.coordinates(cells).sum(axis=-1)]


class Neutrosophic(Kind):
    name = caption = "neutrosophic"
    description = "Single-valued neutrosophic, such as <0.7, 0.4, 0.5>"
    parts = ("T", "I", "F")
    brackets = ("<", ">")
    in_front = False
    header_words = ("truth t", "indeterminacy i", "falsity f")
    # Any degrees are valid, and in angle brackets they are m-polar first.
    notations: ClassVar = {"()": -0.1, "<>": -0.1, "": -0.35}
    bars_against = (2,)
    plane = Plane((0,), (2,), 1)
    order = (1, 1, -1)
    test_pairs = (_PROPORTIONAL, ((0.4, 0.1, 0.2), (0.4, 0.3, 0.2)))

    def complement(self, cells: Floats) -> Floats:
        return cells[..., ::-1] * [1, -1, 1] + [0, 1, 0]

    def part_titles(self, count: int) -> tuple[str, ...]:
        return "Truth T", "Indeterminacy I", "Falsity F"

    def sort_keys(self, cells: Floats) -> list[Floats]:
        """By score, then by accuracy."""
        accuracy = cells[..., 0] - cells[..., 2]
        return [((2 + accuracy - cells[..., 1]) / 3).round(12), accuracy]
