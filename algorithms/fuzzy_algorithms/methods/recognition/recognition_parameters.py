"""The parameters of recognition."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from fuzzy_algorithms.core.parameters import SpecOverrides, choice, number, other_table
from fuzzy_algorithms.core.shared_parameters import PublishedParameters
from fuzzy_algorithms.data.attribute_weights import Weights
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.entropies import weighting_parameter
from fuzzy_algorithms.measures.measure_texts import (
    Given,
    measure_of_any_kind,
    measure_parameter,
    weights_parameter,
)
from fuzzy_algorithms.measures.table_measures import scale_parameter
from fuzzy_algorithms.methods.recognition.weightings import (
    OWN,
    PAPER,
    WEIGHTINGS,
    has_entropy,
    weightings_for,
)


def _uses_divergence_weights(parameters: "RecognitionParameters") -> bool:
    return parameters.weighting_in_force == PAPER


def _uses_order(parameters: "RecognitionParameters") -> bool:
    return (measure := measure_of_any_kind(parameters.measure)) is None or measure.uses_order


def usual_measure(kind: Kind) -> str:
    return "szmidt-kacprzyk" if kind.of_powers == Kind.IFS else "minkowski"


@dataclass(frozen=True, kw_only=True)
class RecognitionParameters(PublishedParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"prototypes": "rows", "eta": 1.0, "delta": 0.03}

    samples: Table | None = other_table(
        "Samples", "The table whose rows are to be recognised. Attributes are matched by name."
    )
    prototypes: str | None = choice(
        None,
        "Prototypes",
        "What the samples are matched to. Automatic: every row, unless the rows are examples of "
        "classes whose means classify them about as well.",
        {"means": "Each class's mean", "rows": "Every row"},
    )
    measure: Given | None = measure_parameter(
        None,
        "How a sample is compared with a prototype. The smallest distance wins, or the largest"
        " similarity. Automatic: szmidt-kacprzyk for IFS and q-rung tables, or else minkowski.",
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
        applies=lambda parameters: not callable(parameters.measure) and _uses_order(parameters),
    )
    weighting: str | None = weighting_parameter(
        None,
        "How much each attribute counts. Most published examples use equal weights. Automatic:"
        " your own if you give them, or else the paper's, from the prototypes' relative entropy."
        " Kinds other than IFS and q-rung weigh equally. A formula of one cell is an entropy too.",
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
        applies=_uses_divergence_weights,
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
        applies=_uses_divergence_weights,
    )
    scale: str | None = scale_parameter(refit=False)

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        folded = {"advanced": True, "hidden": not has_entropy(kind)}
        return {
            "measure": {"default": usual_measure(kind)},
            "order": {"advanced": True},
            "scale": {"hidden": kind.in_degrees},
            "weighting": {"choices": weightings_for(kind)},
            "eta": folded,
            "delta": folded,
        }

    def preparation(self) -> Steps:
        """Blank measurements are filled and extreme ones winsorised; degrees are as given."""
        return Steps(self.invalid, fill_blanks=True, winsorise=True)

    @property
    def weighting_in_force(self) -> str:
        return self.weighting or (OWN if self.weights else PAPER)

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """η and δ belong to the paper's weights, and would stay in the form with no effect."""
        return {} if changes.get("weighting") in (None, PAPER) else {"eta": None, "delta": None}
