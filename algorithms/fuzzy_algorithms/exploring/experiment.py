"""The result of running a method many times."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, Self

from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Listings, Result, listing_titled
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

START_DROPPED = "Your own starting centres were set aside, so that every run chooses its start."


@dataclass(frozen=True, kw_only=True, repr=False)
class Experiment:
    """A new one is only a plan, which is cheap to make. `run` gives a copy with the findings.

    Two are equal if they ask the same, however far each has come.

    result: the one that it examines, if any. done: how many runs the findings rest on.
    refusal: why there are none, where that is shown and not raised.
    """

    method: AnyMethod
    table: Table
    parameters: Parameters
    result: Result | None = None
    done: int = field(default=0, compare=False)
    finished: bool = field(default=False, compare=False)
    refusal: InputError | None = field(default=None, compare=False)

    @classmethod
    def on(cls, result: Result, **question: Any) -> Self:
        """The plan that examines this result. What was automatic, each run chooses anew."""
        table, asked = result.prepared.source, result.asked or result.parameters
        return cls(method=result.method, table=table, parameters=asked, result=result, **question)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary() if self.done else 'not run'}>"

    @property
    def notes(self) -> tuple[str, ...]:
        return ()

    def run(self, monitor: Monitor = SILENT, earlier: "Experiment | None" = None) -> Self:
        """No run is repeated that `earlier`, finished or not, has made.

        The monitor is offered the findings so far as previews.
        """
        is_alike = type(earlier) is type(self) and earlier.table is self.table
        found = self
        for found in self._grow(earlier if is_alike else None, monitor):
            monitor.preview(found)
        return replace(found, finished=True)

    def _grow(self, earlier: Any, monitor: Monitor) -> Iterator[Self]:
        """First what can be taken over from `earlier`, and then the findings after each run."""
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def listings(self) -> Listings:
        """Its tables, the main one first."""
        raise NotImplementedError

    def plain(self) -> dict[str, Any]:
        """Its JSON keys, as arrays or plain data."""
        return {}

    def frame(self, title: str | None = None) -> "pd.DataFrame":
        """One of `listings()` as a DataFrame; by default the main one."""
        listing = listing_titled(self.listings(), title)
        return listing.to_frame() if self.result is None else self.result.framed(listing)

    def _repr_html_(self) -> str:
        """For notebooks."""
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        body = f"<b>{escape(self.summary())}</b>{notes}{self.frame().to_html(max_rows=20)}"
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def own_start(parameters: Parameters) -> dict[str, None]:
    """The changes that drop the user's own start, which suits one table and number of clusters."""
    return {name: None for name in ("start_rows", "start_centers") if getattr(parameters, name, ())}
