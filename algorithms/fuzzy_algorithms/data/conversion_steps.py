"""What a converted table remembers of how it was made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fuzzy_algorithms.data.columns import Column, Role


@dataclass(frozen=True)
class ColumnRange:
    """What was learnt from one column. mean, variance: of its values once taken to 0–1."""

    name: str
    low: float = 0.0
    span: float = 1.0
    mean: float = 0.0
    variance: float = 0.0

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.low + self.span


Ranges = tuple[ColumnRange, ...]


@dataclass(frozen=True)
class InputColumn:
    """A column of numbers or ordered answers before it was converted, as in `Column`."""

    name: str
    ends: tuple[float, float]
    order: tuple[str, ...] = ()
    missing: tuple[float, ...] = ()
    substitutes: Mapping[str, str] = field(default_factory=dict)

    @property
    def column(self) -> Column:
        role = Role.ORDERED if self.order else Role.VALUES
        return Column(
            0, self.name, role, words=self.order, missing=self.missing, substitutes=self.substitutes
        )


@dataclass(frozen=True)
class ConversionStep:
    """One conversion as it was carried out, from a table of the kind `source_kind`.

    ranges: empty unless a cell's new value depends on the other rows.
    notes: for rows that were converted like another table's, what that did to them.
    inputs: how the source's columns were read, so that new rows are read alike.
    """

    conversion: str
    source_kind: str
    settings: Mapping[str, Any]
    ranges: Ranges = ()
    notes: tuple[str, ...] = field(default=(), compare=False)
    inputs: tuple[InputColumn, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        # JSON turns tuples into lists, and a step must equal its saved copy.
        settings = {k: tuple(v) if isinstance(v, list) else v for k, v in self.settings.items()}
        object.__setattr__(self, "settings", settings)
