"""Conversions between the kinds of table. Each can be called like a function."""

from fuzzy_algorithms.conversions.base import Conversion, Converted
from fuzzy_algorithms.conversions.cellwise import (
    crisp_to_ifs,
    ifs_to_intervals,
    intervals_to_ifs,
    margins_to_intervals,
)
from fuzzy_algorithms.conversions.experts import combine_experts
from fuzzy_algorithms.conversions.groups import groups_to_intervals
from fuzzy_algorithms.conversions.panels import stack_experts
from fuzzy_algorithms.conversions.to_mpolar import crisp_to_mpolar
from fuzzy_algorithms.conversions.words import words_to_ifs, words_to_triangular
from fuzzy_algorithms.data.converting_alike import CONVERTERS

__all__ = [
    "CONVERSIONS",
    "Conversion",
    "Converted",
    "combine_experts",
    "crisp_to_ifs",
    "crisp_to_mpolar",
    "groups_to_intervals",
    "ifs_to_intervals",
    "intervals_to_ifs",
    "margins_to_intervals",
    "stack_experts",
    "words_to_ifs",
    "words_to_triangular",
]

_ALL: tuple[Conversion[...], ...] = (
    crisp_to_ifs,
    words_to_ifs,
    words_to_triangular,
    combine_experts,
    groups_to_intervals,
    margins_to_intervals,
    crisp_to_mpolar,
    ifs_to_intervals,
    intervals_to_ifs,
)
CONVERSIONS = {conversion.name: conversion for conversion in _ALL}
CONVERTERS.update(CONVERSIONS)
