"""One run of a c-means method."""

from dataclasses import dataclass
from functools import cached_property

from fuzzy_algorithms.arrays import Floats, Ints, read_only
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.cmeans.cmeans_parameters import (
    CMeansParameters,
)
from fuzzy_algorithms.methods.cmeans.engine import (
    Descent,
    Rule,
)
from fuzzy_algorithms.methods.cmeans.space import Space


@dataclass(frozen=True, eq=False)
class Run:
    """One descent and all that it takes to show any of its iterations as a `Partition`."""

    prepared: Prepared
    parameters: CMeansParameters
    space: Space
    rule: Rule
    descent: Descent
    start_rows: Ints
    remarks: tuple[str, ...]

    @cached_property
    def trail(self) -> Floats:
        """The centres at each iteration, in the table's units."""
        return read_only(self.space.to_values(self.descent.trail))
