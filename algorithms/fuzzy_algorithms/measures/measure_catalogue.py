"""The catalogue of distances and similarities between intuitionistic fuzzy sets.

In the formulas Δ is the difference between two cells and "mean" is the weighted mean over
attributes. docs/methods/measures.md says what each formula was checked against.
"""

import numpy as np

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures import cell_distances as cells
from fuzzy_algorithms.measures.measure_types import (
    CellMeasure,
    FunctionMeasure,
    Measure,
    RelationMeasure,
    SzmidtKacprzykMeasure,
)
from fuzzy_algorithms.measures.relations import RELATIONS, OwnMeasure

_LIANG_SHI = "Z. Liang and P. Shi, Similarity measures on intuitionistic fuzzy sets"
_HUNG_YANG = (
    "W. L. Hung and M. S. Yang, Similarity measures of intuitionistic fuzzy sets based on"
    " Hausdorff distance"
)
_COMPARED_IN = (
    "As given in: Combining similarity and divergence measures for intuitionistic fuzzy"
    " information clustering"
)
_RELATION_FORMULAS = {
    "similarity-divergence": "S = 1 − mean ½(|Δμ| + |Δν| + |Δπ|)",
    "zhang": "S = 1 − max over attributes of √(⅓(Δμ² + Δν² + Δπ²))",
    "wang-xu": "S = max(0, 1 − mean |Δν| − mean |Δπ|)",
    "viattchenin": "S = 1 − mean max(|Δν|, |Δπ|)",
    "feng": "S = max(0, 1 − mean √(Δμ² + Δν²))",
    "wang-implication": "S = 1 − max over attributes of max(|Δμ|, |Δν|)",
    "li": "S = min(mean min μ / mean max μ, mean min (1 − ν) / mean max (1 − ν))",
    "kacprzyk": "S = 1 − mean ½√(Δν² + Δπ²)",
}

MEASURES: dict[str, Measure] = {
    "szmidt-kacprzyk": SzmidtKacprzykMeasure(
        title="Szmidt–Kacprzyk distance",
        formula="d = (mean ½(|Δμ|^λ + |Δν|^λ + |Δπ|^λ))^(1/λ)",
        citation="E. Szmidt and J. Kacprzyk, Distances between intuitionistic fuzzy sets",
        terms=(cells.szmidt_kacprzyk,),
        uses_order=True,
    ),
    "atanassov": CellMeasure(
        title="Atanassov distance",
        formula="d = (mean ½(|Δμ|^λ + |Δν|^λ))^(1/λ)",
        citation="K. T. Atanassov, Intuitionistic fuzzy sets",
        terms=(cells.atanassov,),
        uses_order=True,
    ),
    "grzegorzewski": CellMeasure(
        title="Grzegorzewski distance",
        formula="d = (mean max(|Δμ|, |Δν|)^λ)^(1/λ)",
        citation="P. Grzegorzewski, Distances between intuitionistic fuzzy sets and/or"
        " interval-valued fuzzy sets based on the Hausdorff metric",
        terms=(cells.grzegorzewski,),
        uses_order=True,
    ),
    "yang-chiclana": CellMeasure(
        title="Yang–Chiclana distance",
        formula="d = (mean max(|Δμ|, |Δν|, |Δπ|)^λ)^(1/λ)",
        citation="Y. Yang and F. Chiclana, Consistency of 2D and 3D distances of intuitionistic"
        " fuzzy sets",
        terms=(cells.yang_chiclana,),
        uses_order=True,
    ),
    "wang-xin": CellMeasure(
        title="Wang–Xin distance",
        formula="d = mean (¼(|Δμ| + |Δν|) + ½ max(|Δμ|, |Δν|))",
        citation="W. Wang and X. Xin, Distance measure between intuitionistic fuzzy sets",
        terms=(cells.wang_xin,),
    ),
    "vlachos-sergiadis": CellMeasure(
        title="Vlachos–Sergiadis divergence",
        formula="d = attributes × mean (I(μ, μ′) + I(ν, ν′)),"
        " I(x, y) = x ln(2x/(x + y)) + y ln(2y/(x + y))",
        citation="I. K. Vlachos and G. D. Sergiadis, Intuitionistic fuzzy information –"
        " applications to pattern recognition",
        terms=(cells.vlachos_sergiadis,),
        rescale=lambda mean, attributes: attributes * mean,
    ),
    "chen": CellMeasure(
        title="Chen similarity",
        formula="S = 1 − mean ½|Δμ − Δν|",
        citation="S. M. Chen, Measures of similarity between vague sets",
        terms=(cells.score_gap,),
        similarity=True,
    ),
    "hong-kim": CellMeasure(
        title="Hong–Kim similarity",
        formula="S = 1 − mean ½(|Δμ| + |Δν|)",
        citation="D. H. Hong and C. Kim, A note on similarity measures between vague sets and"
        " between elements",
        terms=(cells.atanassov,),
        similarity=True,
    ),
    "li-cheng": CellMeasure(
        title="Li–Cheng similarity",
        formula="S = 1 − (mean (½|Δμ − Δν|)^λ)^(1/λ)",
        citation="Li Dengfeng and Cheng Chuntian, New similarity measures of intuitionistic fuzzy"
        " sets and application to pattern recognition",
        terms=(cells.score_gap,),
        similarity=True,
        uses_order=True,
    ),
    "mitchell": CellMeasure(
        title="Mitchell similarity",
        formula="S = 1 − ½((mean |Δμ|^λ)^(1/λ) + (mean |Δν|^λ)^(1/λ))",
        citation="H. B. Mitchell, On the Dengfeng–Chuntian similarity measure and its application"
        " to pattern recognition",
        terms=(cells.membership_gap, cells.non_membership_gap),
        similarity=True,
        uses_order=True,
    ),
    "liang-shi": CellMeasure(
        title="Liang–Shi similarity",
        formula="S = 1 − (mean (½(|Δμ| + |Δν|))^λ)^(1/λ)",
        citation=_LIANG_SHI,
        terms=(cells.liang_shi,),
        similarity=True,
        uses_order=True,
    ),
    "liang-shi-quartiles": CellMeasure(
        title="Liang–Shi similarity, quartiles",
        formula="S = 1 − (mean (⅛(|3Δμ − Δν| + |Δμ − 3Δν|))^λ)^(1/λ)",
        citation=_LIANG_SHI,
        terms=(cells.liang_shi_quartiles,),
        similarity=True,
        uses_order=True,
    ),
    "hung-yang": CellMeasure(
        title="Hung–Yang similarity",
        formula="S = 1 − h, h = mean max(|Δμ|, |Δν|)",
        citation=_HUNG_YANG,
        terms=(cells.grzegorzewski,),
        similarity=True,
    ),
    "hung-yang-exponential": CellMeasure(
        title="Hung–Yang similarity, exponential",
        formula="S = (exp(−h) − exp(−1)) / (1 − exp(−1)), h = mean max(|Δμ|, |Δν|)",
        citation=_HUNG_YANG,
        terms=(cells.grzegorzewski,),
        rescale=lambda mean, attributes: np.expm1(-mean) / np.expm1(-1),
        similarity=True,
    ),
    "hung-yang-ratio": CellMeasure(
        title="Hung–Yang similarity, ratio",
        formula="S = (1 − h) / (1 + h), h = mean max(|Δμ|, |Δν|)",
        citation=_HUNG_YANG,
        terms=(cells.grzegorzewski,),
        rescale=lambda mean, attributes: 2 * mean / (1 + mean),
        similarity=True,
    ),
    "hung-yang-overlap": CellMeasure(
        title="Hung–Yang similarity, overlap",
        formula="S = mean (min μ + min ν) / (max μ + max ν)",
        citation="W. L. Hung and M. S. Yang, On similarity measures between intuitionistic fuzzy"
        " sets",
        terms=(cells.hung_yang_overlap,),
        similarity=True,
    ),
    "ye": CellMeasure(
        title="Ye cosine similarity",
        formula="S = mean (μμ′ + νν′) / (√(μ² + ν²) √(μ′² + ν′²))",
        citation="J. Ye, Cosine similarity measures for intuitionistic fuzzy sets and their"
        " applications",
        terms=(cells.ye,),
        similarity=True,
    ),
    "song": CellMeasure(
        title="Song–Wang–Lei–Xue similarity",
        formula="S = mean ½(√(μμ′) + 2√(νν′) + √(ππ′) + √((1 − ν)(1 − ν′)))",
        citation="Y. Song, X. Wang, L. Lei and A. Xue, A novel similarity measure on"
        " intuitionistic fuzzy sets with its applications",
        terms=(cells.song,),
        similarity=True,
    ),
    "chen-cheng-lan": CellMeasure(
        title="Chen–Cheng–Lan similarity",
        formula="S = 1 − mean ⅓(|2Δμ − Δν| (1 − u) + |2Δν − Δμ| u), u = ½(π + π′)",
        citation="S. M. Chen, S. H. Cheng and T. C. Lan, A novel similarity measure between"
        " intuitionistic fuzzy sets based on the centroid points of transformed fuzzy numbers"
        " with applications to pattern recognition",
        terms=(cells.chen_cheng_lan,),
        similarity=True,
    ),
} | {
    key: RelationMeasure(
        title=RELATIONS[key].title, formula=formula, citation=_COMPARED_IN, relation=RELATIONS[key]
    )
    for key, formula in _RELATION_FORMULAS.items()
}


def measure_of(measure: str | OwnMeasure) -> Measure:
    """A measure of the catalogue by its key, or a user's function as a measure."""
    if callable(measure):
        return FunctionMeasure(title="Your own measure", formula="", citation="", function=measure)
    if measure not in MEASURES:
        raise InputError(f"measure must be one of {', '.join(MEASURES)}, not {measure!r}.")
    return MEASURES[measure]
