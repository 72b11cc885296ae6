"""What a project remembers of a result, so that opening it gives the same one again."""

import base64
import io
import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, cast
from zipfile import BadZipFile

import numpy as np

from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.methods.cmeans.solutions import restored, solution_of
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.version import __version__

# Wider than the differences between processors, and narrower than a reader would notice.
_TOLERANCE = 1e-4


@dataclass(frozen=True)
class SavedResult:
    """used: every parameter as it was in force. digest: "" if there was no result to take it of.

    solution: a clustering's final centres, or else its labels, for a version that finds others.
        It is a NumPy `.npz` file in base64.
    """

    program: str
    used: Values
    digest: str = ""
    scores: Mapping[str, float] = field(default_factory=dict)
    solution: str = ""

    @classmethod
    def of(cls, request: Request, result: Result | None) -> Self:
        parameters = request.parameters if result is None else result.parameters
        used = {
            name: value
            for name, value in parameters.as_dict().items()
            if not (value is None or isinstance(value, Table) or callable(value))
        }
        if result is None:
            return cls(__version__, used)
        scores = {name: float(each) for name, each in result.scores.items() if math.isfinite(each)}
        return cls(__version__, used, result.digest, scores, _packed(result))

    def describes(self, result: Result) -> bool:
        return self.digest in ("", result.digest) and all(
            math.isclose(score, result.scores[name], rel_tol=_TOLERANCE, abs_tol=1e-9)
            for name, score in self.scores.items()
            if name in result.scores
        )


def _packed(result: Result) -> str:
    if not isinstance(result, Clustering):
        return ""
    arrays: Mapping[str, Any]
    if isinstance(result, Partition):
        arrays = solution_of(result)
    else:
        labels = result.labels.astype(np.min_scalar_type(-1 - result.cluster_count))
        arrays = {"labels": labels, "outliers": result.outliers}
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    return base64.b64encode(buffer.getvalue()).decode()


def _from_solution(request: Request, saved: SavedResult, monitor: Monitor) -> Clustering | None:
    """The saved clusters, with no search; None if the solution does not fit the table."""

    def fit(prepared: Prepared, parameters: Any, monitor: Monitor) -> Clustering:
        with np.load(io.BytesIO(base64.b64decode(saved.solution))) as file:
            arrays = dict(file)
        if "labels" not in arrays:
            return restored(arrays, prepared, parameters, monitor)
        if {each.shape for each in arrays.values()} != {prepared.rows.shape}:
            raise ValueError("The labels are those of another table.")
        labels, outliers = arrays["labels"].astype(np.int64), arrays["outliers"]
        return Clustering(
            prepared=prepared, parameters=parameters, labels=labels, outliers=outliers
        )

    method = replace(request.method, fit=fit, finish=lambda fitted, *_: fitted)
    with suppress(ValueError, LookupError, TypeError, EOFError, BadZipFile, InputError):
        return cast(Clustering, Runner().run(method, request.table, request.parameters, monitor))
    return None


def _is_worth_showing(kept: Clustering, today: Result, saved: SavedResult) -> bool:
    """Bare labels are worth showing only where today's differ."""
    if isinstance(kept, Partition):
        return kept.digest == saved.digest
    return not (isinstance(today, Clustering) and np.array_equal(kept.labels, today.labels))


def saved_run(request: Request, monitor: Monitor) -> tuple[SavedResult, Result | None]:
    """Run `request` for the record. If it is refused, only its settings are recorded."""
    try:
        result = request.run(monitor)
    except InputError:
        result = None
    return SavedResult.of(request, result), result


class Reproduced(NamedTuple):
    """held: the saved values that had to stand in for today's. warning: "" if it is the same."""

    result: Result
    held: Values
    warning: str = ""


def reproduce(
    request: Request,
    given: Collection[str],
    saved: SavedResult | None,
    monitor: Monitor = SILENT,
    runner: Runner | None = None,
) -> Reproduced:
    """Run `request`. A parameter that is not `given` keeps its saved value, where that differs."""
    if saved is None:
        return Reproduced(request.run(monitor, runner), {})
    asked, held = request.parameters.as_dict(), dict[str, Any]()
    open_values = {
        name: value
        for name, value in saved.used.items()
        if name not in given and asked.get(name, value) != value
    }
    if not faults(request.table.kind, request.table.values).any():
        open_values.pop("invalid", None)  # it cannot matter, and would stop a later run
    while True:
        try:
            result = request.with_values(held).run(monitor, runner)
        except InputError:
            if len(held) == len(open_values):
                raise
            held = open_values
            continue
        today = result.parameters.as_dict()
        changed = {name: value for name, value in open_values.items() if today[name] != value}
        # A changed default, or another height for the same cut, need not be held.
        same_choices = all(
            asked[name] is not None or isinstance(changed[name], str) or name == "height"
            for name in changed
        )
        if changed.keys() <= held.keys() or (same_choices and saved.describes(result)):
            break
        held |= changed
    if saved.describes(result):
        return Reproduced(result, held)
    kept = _from_solution(request.with_values(open_values), saved, monitor)
    if kept is not None and _is_worth_showing(kept, result, saved):
        remark = (
            f"These are the clusters as saved with version {one_line(saved.program)}. This "
            "version finds others, and will show them once you change a setting."
        )
        return Reproduced(replace(kept, method=request.method, remarks=(remark,)), held)
    warning = (
        f"This is not the result that was saved with version {one_line(saved.program)}, "
        "although the table and settings are the same."
    )
    return Reproduced(replace(result, warnings=(warning, *result.warnings)), held, warning)
