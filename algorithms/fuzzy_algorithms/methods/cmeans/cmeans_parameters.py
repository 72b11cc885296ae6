"""The parameters of the c-means family."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from fuzzy_algorithms.core.parameters import (
    SpecOverrides,
    choice,
    flag,
    integer,
    names,
    number,
    numbers,
)
from fuzzy_algorithms.core.shared_parameters import MeasurementParameters
from fuzzy_algorithms.data.extreme_values import UNIT_FREE_MARGIN
from fuzzy_algorithms.data.kinds.kind import LARGEST_VALUE, Kind
from fuzzy_algorithms.data.preparation import Steps
from fuzzy_algorithms.methods.cmeans.space import SCALES

MAX_CLUSTERS = 200


def _chooses_its_start(parameters: "CMeansParameters") -> bool:
    return not (parameters.start_rows or parameters.start_centers)


def _init(default: str) -> Any:
    return choice(
        default,
        "Start",
        "How the first centres are chosen. A robust start keeps them away from outliers. So does a "
        "balanced one, unless they are a group that the other objects can spare a centre for.",
        {
            "balanced": "Balanced",
            "kmeans++": "Spread out (k-means++)",
            "density": "Densest first",
            "robust": "Robust",
        },
        advanced=True,
        applies=_chooses_its_start,
    )


def _scale(default: str | None, *, advanced: bool = False, hidden: bool = False) -> Any:
    return choice(
        default,
        "Scaling",
        "Puts attributes in different units on an equal footing. IFS and m-polar degrees are "
        "never scaled.",
        SCALES,
        advanced=advanced,
        hidden=hidden,
    )


@dataclass(frozen=True, kw_only=True)
class CMeansParameters(MeasurementParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {
        "safeguards": False,
        "fuzzifier": 2.0,
        "scale": "none",
        "init": "kmeans++",
        "outlier_typicality": 0.0,
    }

    clusters: int | None = integer(
        None,
        "Clusters",
        "How many clusters to find; more gives smaller, tighter ones. Automatic: as many as stand "
        "out in the data.",
        (2, MAX_CLUSTERS),
        slider=(2, 12),
    )
    fuzzifier: float | None = number(
        None,
        "Fuzziness (m)",
        "Raising it shares each object more evenly among the clusters, until the centres merge. "
        "Automatic: 2, or less where 2 would merge them.",
        (1.01, 10),
        slider=(1.05, 4),
    )
    words: bool | None = flag(
        None,
        "Cluster by the words too",
        "Uses the columns of words that go together, or all of them if none do. Automatic: where "
        "they outnumber the numbers, or agree closely while the numbers show no groups.",
    )
    scale: str | None = _scale(None, advanced=True)
    logs: str = choice(
        "skewed",
        "Log scale",
        "Compares numbers by their ratios, so that a long tail of large values does not become a "
        "cluster. Centres are still given in the table's units.",
        {"skewed": "For skewed columns", "all": "For all numbers", "none": "For none"},
        advanced=True,
    )
    log_columns: tuple[str, ...] = names(
        "Also on a log scale",
        "The names of columns to put on a log scale, whether they are skewed or not.",
        refers_to="columns",
        advanced=True,
    )
    init: str = _init("balanced")
    start_rows: tuple[str, ...] = names(
        "Start from objects",
        "The names of the objects that the centres start on, one for each cluster. Where "
        "names repeat, write “(row 12)”.",
        refers_to="objects",
        advanced=True,
    )
    start_centers: tuple[float, ...] = numbers(
        "Starting centres",
        "The first centres in the table's units, number by number: by cluster, then attribute, "
        "then part. They take the place of any other start.",
        (-LARGEST_VALUE, LARGEST_VALUE),
        refers_to="centers",
        hidden=True,
    )
    restarts: int = integer(
        10,
        "Restarts",
        "How many starts to try. More is slower, and less likely to miss the best clusters.",
        (1, 1000),
        slider=(1, 50),
        advanced=True,
        applies=_chooses_its_start,
    )
    seed: int = integer(
        0,
        "Seed",
        "Another seed draws other starts and samples; the same seed gives the same result.",
        (0, 2**31 - 1),
        slider=(0, 100),
        advanced=True,
    )
    max_iterations: int = integer(
        300,
        "Most iterations",
        "Raising it gives slow runs longer to settle.",
        (1, 10_000),
        slider=(1, 1000),
        advanced=True,
    )
    tolerance: float = number(
        1e-6,
        "Tolerance",
        "Stop once no centre moves by more than this share of the clusters' radius. Raising it "
        "stops sooner, with rougher centres.",
        (0, 0.1),
        slider=(0, 0.001),
        decimals=7,
        advanced=True,
    )

    outlier_typicality: float = number(
        0.02,
        "Outlier level",
        "An object less typical than this of every cluster is marked as an outlier. Raising it "
        "marks more. In RIPFCM, outliers have no pull on the centres.",
        (0, 1),
        slider=(0, 0.2),
        decimals=3,
        advanced=True,
    )
    hesitation: str | None = choice(
        None,
        "Hesitation π",
        "Whether the distance between IFS cells counts π beside μ and ν. Automatic: it does, as in "
        "Xu and Wu's intuitionistic c-means.",
        {"counted": "Counted", "ignored": "Left out"},
        advanced=True,
    )

    search: str = choice(
        "content",
        "Search",
        "How starts are found. Projects of version 0.2 keep their results by its search, which "
        "went by the order of the rows and could spend a cluster on one of them.",
        {"content": "By content", "0.2": "As in version 0.2"},
        hidden=True,
    )

    @property
    def searches_by_content(self) -> bool:
        return self.search == "content"

    @property
    def is_guarded(self) -> bool:
        """Whether the safeguards apply that version 0.2 did not have."""
        return self.safeguards and self.searches_by_content

    def preparation(self) -> Steps:
        margin = UNIT_FREE_MARGIN if self.searches_by_content else 0
        return super().preparation()._replace(numbers_only=True, extreme_margin=margin)

    def dependent_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """A start that was given gives way to a newer one."""
        if changes.keys() & {"init", "start_rows", "start_centers"}:
            return {"start_rows": None, "start_centers": None} | (
                {"clusters": None} if changes.get("start_rows") else {}
            )
        # Centres have a value for each attribute that takes part.
        return {"start_centers": None} if "words" in changes else {}


def _inherited(name: str, **changes: Any) -> Any:
    spec = replace(CMeansParameters.specs()[name], **changes)
    return field(default=spec.default, metadata={"spec": spec})


@dataclass(frozen=True, kw_only=True)
class PolarParameters(CMeansParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {
        **CMeansParameters.PUBLISHED,
        "init": "density",
        "restarts": 1,
    }

    scale: str | None = _scale(None, hidden=True)
    init: str = _init("density")
    weighting: str = choice(
        "mean",
        "Attribute weights",
        "How much each attribute counts. The paper's tables weigh by the mean degree; its "
        "equation 14 weighs by 1 minus that.",
        {"mean": "By mean degree", "complement": "By 1 − mean degree", "equal": "Equal"},
    )


@dataclass(frozen=True, kw_only=True)
class IntervalParameters(CMeansParameters):
    scale: str | None = _scale("range")


@dataclass(frozen=True, kw_only=True)
class PossibilisticParameters(CMeansParameters):
    scale: str | None = _scale("range", advanced=True)
    membership_weight: float | None = number(
        None,
        "Membership weight (a)",
        "Raising it makes the centres follow memberships, as in IFCM, so outliers pull harder. "
        "Automatic: 1, or more where typicality would draw the centres together.",
        (0.01, 1000),
        slider=(0.1, 10),
        advanced=True,
    )
    typicality_weight: float = number(
        4.0,
        "Typicality weight (b)",
        "Raising it makes the centres follow their most typical objects and ignore distant ones.",
        (0.01, 100),
        slider=(0.1, 10),
    )
    typicality_exponent: float = number(
        2.0,
        "Typicality exponent (η)",
        "Raising it makes typicality fade more slowly with distance.",
        (1.01, 10),
        slider=(1.1, 4),
        advanced=True,
    )
    reach: float = number(
        1.0,
        "Reach (K)",
        "Raising it widens the zone around each centre in which objects count as typical.",
        (0.01, 100),
        slider=(0.1, 5),
        advanced=True,
    )


@dataclass(frozen=True, kw_only=True)
class RoughIntervalParameters(PossibilisticParameters):
    boundary_threshold: float | None = number(
        None,
        "Boundary width (δ)",
        "The lead over its second cluster that makes an object a sure member. Raising it puts "
        "more objects in the boundaries. Automatic: 0.3, or less where that would put over 30% "
        "of the objects there.",
        (0, 1),
    )
    lower_weight: float = number(
        0.95,
        "Weight of sure members (w)",
        "Raising it makes the centres follow their sure members more, and their boundaries less.",
        (0, 1),
        slider=(0.5, 1),
        advanced=True,
    )

    @classmethod
    def overrides_for(cls, kind: Kind) -> SpecOverrides:
        """Folded away in the form only: a figure's caption still gives them."""
        return {name: {"advanced": True} for name in ("fuzzifier", "typicality_weight")}


@dataclass(frozen=True, kw_only=True)
class ShapeParameters(CMeansParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = MeasurementParameters.PUBLISHED

    fuzzifier: float | None = number(
        1.0,
        "Fuzziness",
        "At 1, memberships are the clusters' own probabilities, which are often nearly 0 or 1. "
        "Raising it shares objects more evenly; the clusters stay as they are.",
        (1, 100),
        slider=(1, 10),
        refit=False,
        advanced=True,
    )
    restarts: int = _inherited("restarts", default=3)
    tolerance: float = _inherited("tolerance", default=1e-2, slider=(0, 0.02), decimals=5)
    hesitation: str | None = _inherited("hesitation", hidden=True)
