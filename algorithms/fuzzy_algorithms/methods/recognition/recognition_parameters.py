"""The parameters of recognition."""

from dataclasses import dataclass

from fuzzy_algorithms.core.parameters import Parameters, choice, number, other_table
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.measures.measure_catalogue import MEASURES, measure_of
from fuzzy_algorithms.measures.relations import OwnMeasure


@dataclass(frozen=True, kw_only=True)
class RecognitionParameters(Parameters):
    samples: Table | None = other_table(
        "Samples", "The IFS table whose rows are to be recognised. Attributes are matched by name."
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
    measure: str | OwnMeasure = choice(
        "szmidt-kacprzyk",
        "Measure",
        "How a sample is compared with a prototype. A similarity S counts as the distance 1 − S.",
        {key: measure.title for key, measure in MEASURES.items()},
        refit=False,
        custom=True,
    )
