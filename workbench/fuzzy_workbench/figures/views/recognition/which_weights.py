"""Published values mostly have equal weights, so a comparison of measures says which it has."""

from typing import Any

from fuzzy_algorithms.core.parameters import choice
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.weightings import EQUAL, OWN
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.views.measures.printed_tables import weights_note


def weights_option() -> Any:
    about = "The attribute weights that every measure is given. Most published values have equal."
    return choice("used", "Weights", about, {"used": "As in use", EQUAL: "Equal"})


def weights_words(result: Recognition, option: str) -> str:
    if EQUAL in (option, result.parameters.weighting):
        return weights_note(None)
    if result.has_the_papers_weights:
        eta, delta = number_text(result.eta, 4), number_text(result.delta, 4)
        return f"Weights from relative entropy, η = {eta}, δ = {delta}."
    if result.parameters.weighting == OWN:
        return weights_note(result.weights)
    return f"Weights: {result.weighting_title}."
