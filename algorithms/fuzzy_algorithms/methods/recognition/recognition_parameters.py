"""The parameters of recognition."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fuzzy_algorithms.core.parameters import Parameters, choice, number, other_table
from fuzzy_algorithms.data.attribute_weights import Weights
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.measure_texts import (
    Given,
    measure_of,
    measure_parameter,
    weights_parameter,
)
from fuzzy_algorithms.methods.recognition.weightings import OWN, PAPER, WEIGHTINGS


def _has_the_papers_weights(parameters: "RecognitionParameters") -> bool:
    return parameters.weighting_in_force == PAPER


@dataclass(frozen=True, kw_only=True)
class RecognitionParameters(Parameters):
    samples: Table | None = other_table(
        "Samples", "The IFS table whose rows are to be recognised. Attributes are matched by name."
    )
    measure: Given = measure_parameter(
        "szmidt-kacprzyk",
        "How a sample is compared with a prototype. The smallest distance wins, or the largest"
        " similarity.",
        refit=False,
    )
    # Past 20, the power of a small difference would round to 0.
    order: float = number(
        2.0,
        "Order λ",
        "1 gives the Hamming form of the distance and 2 the Euclidean. Raising it lets the largest"
        " differences decide.",
        (1, 20),
        slider=(1, 6),
        refit=False,
        applies=lambda parameters: measure_of(parameters.measure).uses_order,
    )
    weighting: str | None = choice(
        None,
        "Weights",
        "How much each attribute counts. Most published examples use equal weights. Automatic:"
        " your own if you give them, or else the paper's, from the prototypes' relative entropy.",
        WEIGHTINGS,
        refit=False,
    )
    weights: Weights = weights_parameter(
        refit=False,
        applies=lambda parameters: parameters.weighting_in_force == OWN,
    )
    eta: float | None = number(
        None,
        "Weight contrast η",
        "At 0 all attributes weigh the same. Raising it favours those on which the prototypes"
        " differ most. By default, at most 1, with weights within a factor of 10.",
        (0, 1000),
        slider=(0, 2),
        decimals=4,
        refit=False,
        applies=_has_the_papers_weights,
    )
    delta: float | None = number(
        None,
        "Smallest weight δ",
        "Attributes that weigh less are dropped, so raising it drops more. By default 0.03, and"
        " less for more than 12 attributes.",
        (0, 1),
        slider=(0, 0.3),
        decimals=4,
        refit=False,
        applies=_has_the_papers_weights,
    )

    @property
    def weighting_in_force(self) -> str:
        return self.weighting or (OWN if self.weights else PAPER)

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """η and δ belong to the paper's weights, and would stay in the form with no effect."""
        return {} if changes.get("weighting") in (None, PAPER) else {"eta": None, "delta": None}
