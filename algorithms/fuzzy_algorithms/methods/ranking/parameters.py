"""The parameters of ranking."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from fuzzy_algorithms.core.parameters import Parameters, SpecOverrides, choice, names, number
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.measures.entropies import weighting_parameter
from fuzzy_algorithms.measures.measure_texts import Given, measure_parameter
from fuzzy_algorithms.methods.ranking.variants import VARIANTS, is_orthopair, variants_for
from fuzzy_algorithms.methods.ranking.weights import (
    OWN,
    WEIGHTINGS,
    crisp_or_fuzzy_weights,
    weightings_for,
)

INDICES = {
    "closeness": "Closeness",
    "revised": "Revised closeness",
    "similarity": "Similarity to the ideal",
    "vikor": "VIKOR's Q",
    "score": "Score",
}
# What a variant sets.
OPTIONS = ("measure", "scale", "weigh", "ideals", "over", "average", "index")


def _usual_measure(kind: Kind) -> str:
    return "szmidt-kacprzyk" if is_orthopair(kind) else "euclidean"


def _has_ideals(parameters: "RankingParameters") -> bool:
    return parameters.index != "score"


def _option(label: str, help: str, choices: Mapping[str, str], **traits: Any) -> Any:
    return choice(
        None, label, f"{help} Automatic: the variant's.", choices, advanced=True, **traits
    )


@dataclass(frozen=True, kw_only=True)
class RankingParameters(Parameters):
    variant: str = choice(
        "topsis",
        "Variant",
        "Sets a paper's measure and advanced options at once.",
        {name: each.title for name, each in VARIANTS.items()},
    )
    weighting: str = weighting_parameter(
        OWN,
        "An entropy gives most weight to the attributes that say most. So does a typed formula.",
        WEIGHTINGS,
        refit=False,
    )
    weights: Any = crisp_or_fuzzy_weights()
    measure: Given | None = measure_parameter(
        None,
        "How a row is compared with the ideals. Automatic: the variant's.",
        applies=_has_ideals,
    )
    cost: tuple[str, ...] = names(
        "Lower is better",
        "The cost attributes, such as a price. On all others, higher is better.",
        refers_to="columns",
        advanced=True,
    )
    scale: str | None = _option(
        "Scaling",
        "Puts attributes in different units on one footing; degrees are never scaled.",
        {"vector": "By √Σx²", "range": "By range", "max": "By the maximum", "none": "None"},
    )
    weigh: str | None = _option(
        "Apply the weights",
        "Only weights that are multiplied into the cells stay fuzzy.",
        {"cells": "Into the cells", "measure": "Into the measure"},
        applies=lambda parameters: parameters.joins_distances,
    )
    ideals: str | None = _option(
        "Ideals",
        "What the ideal and the anti-ideal are on each attribute.",
        {
            "parts": "Best and worst of each part",
            "score": "Cells of best and worst score",
            "fixed": "Best and worst possible",
            "outermost": "Outermost bounds",
        },
        applies=_has_ideals,
    )
    over: str | None = _option(
        "Distance of a row",
        "How the attributes are joined.",
        {
            "row": "The measure of the whole row",
            "sum": "Σ d of its cells",
            "root": "√Σ d² of its cells",
        },
        applies=lambda parameters: parameters.joins_distances,
    )
    average: str | None = _option(
        "Average first",
        "Makes one cell of each row, which is then scored or compared with the ideals.",
        {
            "none": "No",
            "ifwa": "Weighted average (IFWA)",
            "ifwg": "Geometric mean (IFWG)",
            "mean": "Arithmetic mean",
            "sum": "1 − Π(1 − x)ʷ of every part",
            "product": "Πxʷ of every part",
        },
    )
    index: str | None = _option("Rank by", "The highest wins, but in VIKOR the lowest.", INDICES)
    majority: float = number(
        0.5,
        "Majority weight v",
        "In VIKOR, raising it favours a good total, and lowering it having no weak attribute.",
        (0, 1),
        refit=False,
        applies=lambda parameters: parameters.index == "vikor",
    )

    def resolved(self, kind: Kind) -> Self:
        """With each open option as the variant has it for this kind."""
        if not (variant := VARIANTS[self.variant]).serves(kind):
            raise InputError(
                f"{variant.title} is not for {kind.caption} values. These variants "
                f"are: {', '.join(variants_for(kind))}.",
                [Remedy("variant", "topsis", "Use plain TOPSIS")],
            )
        found: dict[str, Any] = {
            "measure": _usual_measure(kind),
            "scale": "vector",
            "weigh": "cells" if self.has_fuzzy_weights or not kind.in_degrees else "measure",
            "ideals": "parts",
            # The textbook's distance is a root of a sum, where the measure takes that of a mean.
            "over": "row" if kind.in_degrees or self.measure not in (None, "euclidean") else "root",
            "average": "none",
            "index": "closeness",
        }
        found |= variant.options
        if self.variant == "vikor" and is_orthopair(kind):
            found["measure"] = "atanassov(lambda=1)"  # Hamming's distance without π
        found |= {name: value for name in OPTIONS if (value := getattr(self, name))}
        if found["index"] == "score" and found["average"] == "none":
            found["average"] = "ifwa" if kind.in_degrees else "mean"
        if kind.in_degrees:
            found["scale"] = None
            if found["ideals"] == "outermost":
                raise InputError("Only intervals and fuzzy numbers have outermost bounds.")
        return replace(self, **found)

    @property
    def has_fuzzy_weights(self) -> bool:
        given = self.weights.values() if isinstance(self.weights, Mapping) else self.weights
        return any(isinstance(each, tuple) for each in given)

    @property
    def joins_distances(self) -> bool:
        return self.index not in ("score", "vikor") and self.average in (None, "none")

    @property
    def weighs_cells(self) -> bool:
        return self.weigh == "cells" and self.joins_distances

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        weightings = weightings_for(kind)
        return {
            "variant": {"choices": variants_for(kind)},
            "weighting": {"choices": weightings, "hidden": len(weightings) == 1, "advanced": True},
            "measure": {"default": _usual_measure(kind), "advanced": True},
            "scale": {"hidden": kind.in_degrees},
        }

    def preparation(self) -> Steps:
        """A far-off value is left as it is, since it may be just what makes a row the best."""
        return Steps(self.invalid, numbers_only=True, fill_blanks=True)

    def fit_key(self) -> tuple[Any, ...]:
        return *super().fit_key(), self.has_fuzzy_weights

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        if "variant" in changes:
            return dict.fromkeys(OPTIONS)
        if changes.get("weighting") not in (None, OWN):
            return {"weights": None}
        return {"weighting": None} if "weights" in changes else {}
