"""A method: its parameters, an expensive fit, and a cheap step from the fit to a result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, cast

from fuzzy_algorithms.core.parameters import Parameters, Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.frames import as_table
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.new_rows import as_new_rows
from fuzzy_algorithms.data.preparation import Prepared, Steps, prepare
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError, Remedy

if TYPE_CHECKING:
    import pandas as pd

Keywords = ParamSpec("Keywords")
Outcome = TypeVar("Outcome", bound=Result, covariant=True)


def _already_finished(fitted: Any, parameters: Any, monitor: Monitor) -> Any:
    return fitted


def only(*kinds: Kind) -> Callable[[Kind], bool]:
    return lambda kind: kind in kinds


@dataclass(frozen=True, eq=False, kw_only=True)
class Method(Generic[Keywords, Outcome]):
    """Call it like a function: `ifcm(table, clusters=3)`.

    takes: whether it serves a kind of table. by_pairs: it needs only how alike each two objects
        are, and so takes a ready-made matrix too.
    fit: (prepared table, parameters, monitor) -> anything that `finish` can use.
    finish: (that, parameters, monitor) -> the result. Only it may read `refit=False` parameters.
    """

    name: str
    title: str
    summary: str
    citation: str
    takes: Callable[[Kind], bool] = lambda kind: True
    by_pairs: bool = False
    parameters: Callable[Keywords, Parameters]
    result: type[Outcome]
    fit: Callable[[Prepared, Any, Monitor], Any]
    finish: Callable[[Any, Any, Monitor], Outcome] = _already_finished

    def __post_init__(self) -> None:
        own = self.takes
        object.__setattr__(self, "takes", lambda k: self.by_pairs if k.is_matrix else own(k))
        kinds = " or ".join(kind.caption for kind in self.kinds)
        manual = (
            f"{self.title}, for {kinds} tables. {self.summary}\nReturns: {self.result.__name__}. "
            f"A default of None is chosen automatically.\n\n{self.parameter_type.manual()}"
        )
        object.__setattr__(self, "__doc__", manual)
        first = Parameter("table", Parameter.POSITIONAL_ONLY, annotation="Table | DataFrame")
        keywords = signature(self.parameters).parameters.values()
        object.__setattr__(
            self, "__signature__", Signature([first, *keywords], return_annotation=self.result)
        )

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(filter(self.takes, Kind))

    def check_takes(self, table: Table) -> None:
        if table.kind.is_matrix and not self.by_pairs:
            raise InputError(
                f"{self.name} needs attributes, but this table is a matrix of its objects. Use "
                "alpha-beta or hierarchical, or else take its columns as attributes.",
                [Remedy("kind", "crisp" if table.parts == 1 else "ifs")],
            )
        if not self.takes(table.kind):
            wanted = " or ".join(kind.caption for kind in self.kinds[:3])
            if len(self.kinds) > 3:
                wanted = f"fuzzy cells, such as {wanted}"
            raise InputError(
                f"{self.name} needs {wanted} values, but this table is {table.caption}. Convert "
                "it or use another method, unless its file was misread.",
                [Remedy("kind", str(self.kinds[0]))],
            )

    def __repr__(self) -> str:
        return f"{self.name.replace('-', '_')}(table, **parameters)"

    @property
    def parameter_type(self) -> type[Parameters]:
        return cast(type[Parameters], self.parameters)

    def __call__(
        self, table: "Table | pd.DataFrame", /, *args: Keywords.args, **values: Keywords.kwargs
    ) -> Outcome:
        if args:
            raise TypeError(f"Give the parameters of {self.name} by name.")
        table, parameters, notes = self.inputs(table, values)
        result = Runner().run(self, table, parameters)
        return replace(result, remarks=(*notes, *result.remarks)) if notes else result

    def inputs(
        self, given: "Table | pd.DataFrame", values: Mapping[str, Any]
    ) -> tuple[Table, Parameters, tuple[str, ...]]:
        """A caller's arguments with each DataFrame made a table, and notes on what is not used."""
        (table, notes), specs = as_table(given, self.kinds), self.parameter_type.specs()
        others = {
            name: as_new_rows(table, value)
            for name, value in values.items()
            if value is not None and name in specs and specs[name].shape is Shape.TABLE
        }
        return table, self.parameter_type.of({**values, **others}), notes


AnyMethod = Method[..., Result]


class Runner:
    """Runs methods and keeps the last fit, so that moving a threshold never refits."""

    def __init__(self) -> None:
        self._prepared: tuple[Steps, Prepared] | None = None
        self._fitted: tuple[tuple[Any, ...], Any] | None = None

    def run(
        self,
        method: Method[..., Outcome],
        table: Table,
        parameters: Parameters,
        monitor: Monitor = SILENT,
        place: bool = True,
    ) -> Outcome:
        """place: False spares placing the rows of `assign`, where only the clusters are wanted."""
        method.check_takes(table)
        prepared = self._prepare(table, parameters.preparation(), monitor)
        key = (method, prepared, parameters.fit_key())
        if self._fitted is None or self._fitted[0] != key:
            self._fitted = None
            self._fitted = key, method.fit(prepared, parameters, monitor)
        result = method.finish(self._fitted[1], parameters, monitor)
        result = replace(result, method=method, asked=parameters)
        new = getattr(parameters, "assign", None) if place else None
        if new is None or not isinstance(result, Clustering) or result.provisional:
            return result
        return replace(result, placed=result.predict(new, monitor.part(1, 1)))

    def _prepare(self, table: Table, steps: Steps, monitor: Monitor) -> Prepared:
        last = self._prepared
        if last is None or last[0] != steps or last[1].source is not table:
            last = self._prepared = (
                steps,
                prepare(table, steps, lambda done: monitor.report(done / 10, "Filling blanks")),
            )
        return last[1]


def shared_parameters(one: AnyMethod, other: AnyMethod) -> set[str]:
    """The names that mean the same in both: any within a family, or else those on bad cells."""
    first, second = one.parameter_type.specs(), other.parameter_type.specs()
    names = first.keys() & second.keys()
    if one.result is not other.result:
        names &= {"invalid", "blanks", "assign"}
    return {name for name in names if first[name].bounds == second[name].bounds}
