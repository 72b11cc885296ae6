"""The parameters that all clustering methods share, and those for data with gaps and slips."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from fuzzy_algorithms.core.parameters import Parameters, choice, flag, other_table
from fuzzy_algorithms.data.arrangement import Arrangement, canonical_order, given_order
from fuzzy_algorithms.data.preparation import Prepared, Steps
from fuzzy_algorithms.data.table import Table


def order_parameter(label: str, what_goes_by_it: str, refit: bool = True) -> Any:
    return choice(
        "content",
        label,
        f"{what_goes_by_it} By content, the arrangement of the table makes no difference.",
        {"content": "By content", "table": "As in the table"},
        advanced=True,
        refit=refit,
    )


def arranged(prepared: Prepared, order: str) -> Arrangement:
    """The table's rows and columns in the order that `order_parameter` names."""
    arrange = canonical_order if order == "content" else given_order
    return prepared.remember(f"{order} order", None, lambda: arrange(prepared.table))


@dataclass(frozen=True, kw_only=True)
class PublishedParameters(Parameters):
    """For a method that this program adds to. PUBLISHED: the values that undo the additions."""

    PUBLISHED: ClassVar[Mapping[str, Any]] = {}

    as_published: bool = flag(
        False,
        "Run just as published",
        "Turns off all that this program adds to the paper's method, such as its care for stray "
        "rows, skewed columns and the order of the table. Settings that you changed still hold.",
        advanced=True,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, value in self.PUBLISHED.items() if self.as_published else ():
            if getattr(self, name) == self.specs()[name].default:
                object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True)
class ClusteringParameters(Parameters):
    assign: Table | None = other_table(
        "New rows",
        "A table whose rows are placed in the clusters, which stay as they are. Attributes are "
        "matched by name.",
        refit=False,
        advanced=True,
    )


@dataclass(frozen=True, kw_only=True)
class MeasurementParameters(PublishedParameters, ClusteringParameters):
    PUBLISHED: ClassVar[Mapping[str, Any]] = {"safeguards": False}

    blanks: str = choice(
        "fill",
        "Blank cells",
        "Blanks among numbers, words and intervals can be filled for the run, where a row has at "
        "least half of its cells. Otherwise they are bad cells, even in a column that is not used.",
        {"fill": "Fill from the most similar rows", "bad": "Count as bad cells"},
        advanced=True,
    )
    safeguards: bool = flag(
        True,
        "Resist extreme values",
        "Keeps extreme cells, rounding noise and a poor automatic choice from deciding the result.",
        applies=lambda given: not (given.safeguards or given.as_published),
        advanced=True,
    )

    def preparation(self) -> Steps:
        guarded = self.safeguards
        return Steps(self.invalid, False, self.blanks == "fill", guarded, guarded)
