"""What a project holds: every open table with its settings, at one moment."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.projects.plain_data import NOT_STORED
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document, UnknownSetting, ViewState
from fuzzy_workbench.model.lineage import new_key
from fuzzy_workbench.model.request import Request, references
from fuzzy_workbench.model.saved_result import SavedResult, reproduce, saved_run
from fuzzy_workbench.model.source_links import OutOfDateError
from fuzzy_workbench.model.state import State, out_of_date


@dataclass(frozen=True)
class Tab:
    """A document at one moment. Parameters refer to other tabs by `id`.

    saved: its result in brief. saved_for: the request that this was the result of.
    origin_digest: the SHA-256 of its origin as that was read, if known.
    """

    id: str
    state: State
    viewing: ViewState = field(default_factory=ViewState)
    saved: SavedResult | None = None
    saved_for: Request | None = field(default=None, metadata=NOT_STORED)
    unknown: tuple[UnknownSetting, ...] = field(default=(), metadata=NOT_STORED)
    origin_digest: str = ""


@dataclass(frozen=True)
class Project:
    """An immutable snapshot, safe to save on any thread. front: the index of the tab in front."""

    tabs: tuple[Tab, ...]
    front: int = 0

    @property
    def notes(self) -> list[str]:
        """A sentence on the settings that this version cannot use, if there are any."""
        names = dict.fromkeys(each.name for tab in self.tabs for each in tab.unknown)
        if not names:
            return []
        listed = ", ".join(list(names)[:8]) + (" and more" if len(names) > 8 else "")
        return [f"This version cannot use these settings, which stay in the file: {listed}."]

    def request(self, tab: Tab) -> Request | None:
        """None if a parameter is mistyped."""
        with suppress(InputError):
            return tab.state.request(self._tables)
        return None

    def result(self, tab: int | None = None, monitor: Monitor = SILENT) -> Result:
        """Compute the result of a tab, as it was saved; by default of the one in front."""
        chosen = self.tabs[self.front if tab is None else tab]
        states = {each.id: each.state for each in self.tabs}
        if behind := out_of_date(chosen.id, states):
            raise OutOfDateError(
                f"“{states[behind[0]].name}” was saved before it had caught up with its source. "
                "Open the project in the window, and save it again."
            )
        request = chosen.state.request(self._tables)
        saved = chosen.saved if chosen.saved_for == request else None
        return reproduce(request, chosen.state.values, saved, monitor).result

    def with_results(self, monitor: Monitor = SILENT) -> Self:
        """With a saved result for each tab that lacks one for its present table and settings."""
        tabs = list(self.tabs)
        for number, tab in enumerate(tabs):
            if (request := self.request(tab)) != tab.saved_for:
                saved = saved_run(request, monitor)[0] if request else None
                tabs[number] = replace(tab, saved=saved, saved_for=request)
        return replace(self, tabs=tuple(tabs))

    def documents(self) -> list[Document]:
        """Documents with new ids, so that they can be open beside any others."""
        ids = {tab.id: new_key() for tab in self.tabs}

        def renewed(method: str, values: Values) -> Values:
            others = references(method, values).items()
            return {**values, **{name: ids.get(id, id) for name, id in others}}

        documents = []
        for tab in self.tabs:
            parameters = {name: renewed(name, each) for name, each in tab.state.parameters.items()}
            pins = tuple(replace(p, values=renewed(p.method, p.values)) for p in tab.state.pins)
            state = replace(tab.state, parameters=parameters, pins=pins)
            if link := state.link:
                sources = tuple(replace(s, id=ids.get(s.id, "")) for s in link.sources)
                state = replace(state, link=replace(link, sources=sources))
            documents.append(document := Document(state, tab.viewing, ids[tab.id]))
            document.unknown, document.origin_digest = tab.unknown, tab.origin_digest
            if tab.saved is not None and tab.saved_for is not None:
                document.saved = tab.saved_for, tab.saved
        return documents

    @property
    def _tables(self) -> dict[str, Table]:
        return {tab.id: tab.state.table for tab in self.tabs}
