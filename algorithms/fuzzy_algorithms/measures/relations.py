"""The measures as α–β clustering still asks for them."""

from typing import Any

from fuzzy_algorithms.data.attribute_weights import shares
from fuzzy_algorithms.measures.measure_catalogue import ALPHA_BETA_RIVALS
from fuzzy_algorithms.measures.measure_texts import measure_of
from fuzzy_algorithms.measures.measure_types import OwnMeasure
from fuzzy_algorithms.methods.alpha_beta.pair_filter import is_tiny

__all__ = ["RELATIONS", "OwnMeasure", "Relation", "is_tiny", "relation_of", "shares"]


class Relation:
    def __init__(self, given: Any) -> None:
        self.measure = measure_of(given)
        self.title, self.degrees = self.measure.title, self.measure.degrees
        self.formula = given if callable(given) else self.measure


RELATIONS = {key: Relation(key) for key in ALPHA_BETA_RIVALS}


def relation_of(given: Any) -> Relation:
    return RELATIONS.get(given) or Relation(given)
