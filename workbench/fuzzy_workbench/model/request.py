"""A snapshot of all that a result depends on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from fuzzy_algorithms.core.method import AnyMethod, Runner
from fuzzy_algorithms.core.parameters import Parameters, Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.model.state import Values


@dataclass(frozen=True)
class Request:
    """`parameters` are as given: those left to be chosen from the data are still None."""

    method: AnyMethod
    table: Table
    parameters: Parameters

    @classmethod
    def of(cls, method: str, table: Table, values: Values, others: Mapping[str, Table]) -> Self:
        """`others` holds the tables that `values` refer to, by parameter name."""
        declared = METHODS[method].parameter_type
        references = {name for name, spec in declared.specs().items() if spec.shape is Shape.TABLE}
        plain = {name: value for name, value in values.items() if name not in references}
        return cls(METHODS[method], table, declared.of({**plain, **others}))

    def run(self, monitor: Monitor = SILENT, runner: Runner | None = None) -> Result:
        return (runner or Runner()).run(self.method, self.table, self.parameters, monitor)

    def shares_fit_with(self, other: "Request") -> bool:
        same_work = (self.method, self.table) == (other.method, other.table)
        return same_work and self.parameters.fit_key() == other.parameters.fit_key()


@dataclass(frozen=True)
class Pinned:
    """A pin's result, under the pin's name."""

    name: str
    request: Request
    result: Result
