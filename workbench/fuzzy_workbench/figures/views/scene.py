"""All that a view may draw from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.cluster_names import suggested_names
from fuzzy_algorithms.core.listings import cluster_title
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.core.verdict import Verdict
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.memory import Memory, Value, remembered
from fuzzy_algorithms.wording import and_list, count_of, in_a_phrase, one_line
from fuzzy_workbench.figures.drawing.picture import Key
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Theme
from fuzzy_workbench.model.colors import SLOTS, Coloring, color_clusters, matching_numbers
from fuzzy_workbench.model.document import NOTHING
from fuzzy_workbench.model.request import Pinned, Request
from fuzzy_workbench.model.state import Appearance

Shown = TypeVar("Shown", bound=Result, covariant=True)
# A title names a second attribute if it then fits one line of a slide.
_BRIEF = 60
SUGGESTED, MOST_TAGS = "suggested names", 12


def slot_styles(theme: Theme, coloring: Coloring) -> list[GroupStyle]:
    """The style of each colour slot, then grey; so slot −1 is grey too."""
    styles = [theme.style(slot) for slot in (*range(SLOTS), -1)]
    if not theme.greyscale:
        for slot, color in coloring.colors.items():
            styles[slot] = replace(styles[slot], color=color)
    return styles


@dataclass(frozen=True, eq=False)
class Scene(Generic[Shown]):
    """selected: rows of `result.table`.

    monitor: for slow views, which report to it.
    memory: kept from one picture of a pane to the next, for `remember`.
    experiments: those that the window has run, or is running.
    measures: the user's named ones, as name -> text.
    name: the table's. neutral: titles state the method, and no name is suggested, as in a journal.
    choices: what was chosen for the table's plots at rest, which holds while it is `moving`.
    defers_verdict: a title does without a verdict that has yet to be worked out.
    numbers: cluster -> the number it is shown under, from 0, where that is not its own.
    """

    request: Request
    result: Shown
    coloring: Coloring
    theme: Theme
    appearance: Appearance = field(default_factory=Appearance)
    selected: Ints = field(default_factory=lambda: NOTHING)
    pinned: Pinned | None = None
    monitor: Monitor = SILENT
    memory: Memory = field(default_factory=dict)
    measures: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    neutral: bool = False
    choices: dict[str, Any] = field(default_factory=dict)
    moving: bool = False
    defers_verdict: bool = False
    numbers: Mapping[int, int] = field(default_factory=dict)
    experiments: Sequence[Experiment] = ()

    def findings(self, plan: Experiment) -> Experiment:
        """Where no window has run the plan, as in a script, it is run now."""
        if plan.finished:
            return plan
        if plan not in self.experiments:
            return self.remember("experiment", plan, lambda: plan.run(self.monitor))
        found = self.experiments[self.experiments.index(plan)]
        if found.refusal is not None:
            raise found.refusal
        return found

    def remember(self, name: str, key: object, compute: Callable[[], Value]) -> Value:
        return remembered(self.memory, name, key, compute)

    def fixed_in_drag(self, name: str, choose: Callable[[], Value]) -> Value:
        """`choose()`, or during a drag what that gave before it."""
        if not self.moving or name not in self.choices:
            self.choices[name] = choose()
        chosen: Value = self.choices[name]
        return chosen

    def beside(self, result: Result) -> "Scene[Any]":
        """The scene of another result, in the colours of the clusters that match this one's."""
        coloring = color_clusters(result, self.appearance.clusters, self.coloring.history)
        request = Request(result.method, result.prepared.source, result.asked or result.parameters)
        numbers = matching_numbers(coloring, self.slots)
        scene: Scene[Any] = replace(self, neutral=True, choices={}, numbers=numbers)
        return replace(scene, request=request, result=result, coloring=coloring)

    @property
    def slots(self) -> Ints:
        return self.coloring.slots

    def titled(self, finding: str) -> str:
        """A title that leads with the table's name."""
        if self.name and not self.neutral:
            return f"{one_line(self.name)}: {finding}"
        return finding[:1].upper() + finding[1:]

    @property
    def _wants_verdict(self) -> bool:
        return not (self.neutral or self.moving or self.pinned or self.result.provisional)

    @cached_property
    def awaits_verdict(self) -> bool:
        result, is_deferred = self.result, self.defers_verdict and self._wants_verdict
        return is_deferred and isinstance(result, Clustering) and not result.is_judged

    @cached_property
    def verdict(self) -> Verdict | None:
        if self._wants_verdict and not self.awaits_verdict:
            return self.result.judge(self.monitor)
        return None

    @property
    def headline(self) -> str:
        """What was found; beside a pin or in a journal, by what."""
        found, verdict = self.result, self.verdict
        count = found.cluster_count if isinstance(found, Clustering) else 0
        clusters = count_of(count, "cluster") if isinstance(found, Clustering) else found.summary()
        if self.neutral or self.pinned:
            return f"{self.request.method.title}: {clusters}"
        if verdict is None:
            return self.titled(clusters)
        if verdict.structure == "none":
            return self.titled(f"{clusters}, but no real groups")
        groups = self.titled(f"{count} {verdict.structure} groups")
        if not verdict.columns:
            return groups
        columns = list(map(in_a_phrase, verdict.columns))
        short, long = (f"{groups}, set apart by {and_list(columns[:n])}" for n in (1, 2))
        return long if len(long) <= _BRIEF else short

    @property
    def byline(self) -> str:
        """What goes under the `headline`: the rest of the verdict, and the settings."""
        return f"{self.verdict.details if self.verdict else ''} {self.settings_line}".strip()

    @property
    def settings_line(self) -> str:
        return self.result.settings_line

    @cached_property
    def styles(self) -> list[GroupStyle]:
        return slot_styles(self.theme, self.coloring)

    def groups(self, clusters: Ints) -> Ints:
        """The index into `styles` for each of these cluster numbers, −1 included."""
        return np.append(self.slots, -1)[clusters] % len(self.styles)

    def style(self, cluster: int) -> GroupStyle:
        return self.styles[self.slots[cluster] if cluster >= 0 else -1]

    def cluster_number(self, cluster: int) -> int:
        return self.numbers.get(cluster, cluster) + 1

    @property
    def colored(self) -> list[int]:
        """The clusters that have a colour, in the order of their numbers."""
        return sorted(np.flatnonzero(self.slots >= 0).tolist(), key=self.cluster_number)

    def cluster_name(self, cluster: int) -> str:
        """The user's, or else its number."""
        if cluster < 0:
            return "No cluster"
        return self.coloring.names.get(cluster, cluster_title(self.cluster_number(cluster) - 1))

    @cached_property
    def suggestions(self) -> dict[int, str]:
        """Names by colour slot, which is how they stay with their clusters during a drag."""
        result = self.result
        if self.neutral or not isinstance(result, Clustering):
            return {}

        def by_slot() -> dict[int, str]:
            names = self.remember("suggested names", result, lambda: suggested_names(result))
            return {int(self.slots[at]): name for at, name in names.items() if self.slots[at] >= 0}

        return self.fixed_in_drag(SUGGESTED, by_slot)

    def cluster_label(self, cluster: int) -> str:
        """As `cluster_name`, but with a suggested name after a mere number. For figures only."""
        if cluster < 0 or cluster in self.coloring.names:
            return self.cluster_name(cluster)
        if suggested := self.suggestions.get(int(self.slots[cluster])):
            return f"{self.cluster_number(cluster)}. {suggested}"
        return self.cluster_name(cluster)

    def cluster_tag(self, cluster: int) -> str:
        """With a count, since a share after “Mostly A” would read as the share of A."""
        assert isinstance(self.result, Clustering)
        return f"{one_line(self.cluster_label(cluster), 60)} (n={self.result.sizes[cluster]:,})"

    @property
    def names_in_place(self) -> bool:
        """Whether clusters are named where they lie, rather than in a legend at the top."""
        colored = np.count_nonzero(self.slots >= 0)
        are_few = self.fixed_in_drag("few clusters", lambda: bool(colored <= MOST_TAGS))
        return are_few and bool(colored) and not self.neutral and self.appearance.legend == "top"

    def other_keys(self, legend: Sequence[Any]) -> list[Any]:
        """Without the keys of clusters, unless their markers and hatching need explaining."""
        return [key for key in legend if self.theme.greyscale or key.slot is None]

    def cluster_keys(
        self, shape: Any = "point", with_grey: bool = True, **traits: Any
    ) -> list[Key]:
        """A legend of the coloured clusters with their sizes; the grey ones share one entry."""
        result = self.result
        assert isinstance(result, Clustering)
        keys: list[Key] = []
        for cluster in self.colored:
            name = self.cluster_label(cluster)
            size = f" ({'' if self.neutral else 'n='}{result.sizes[cluster]:,})"
            # The first says what the numbers of the others are.
            is_numbered = keys and cluster not in self.coloring.names
            brief = str(self.cluster_number(cluster)) if is_numbered else self.cluster_name(cluster)
            key = Key(name + size, self.style(cluster), shape, shorter=(brief + size, brief))
            keys.append(replace(key, slot=int(self.slots[cluster]), **traits))
        if not with_grey:
            return keys
        grey = Key("", self.styles[-1], shape, **traits)
        if small := len(self.slots) - len(keys):
            text = count_of(small, "small cluster")
            keys.append(replace(grey, text=text, shorter=[count_of(small, "other")]))
        if loose := len(result.labels) - int(result.sizes.sum()):
            keys.append(replace(grey, text=f"No cluster ({loose:,})"))
        return keys
