"""What every result offers, whichever method made it."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, partial
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Bools, Floats, Ints, stable_order, texts
from fuzzy_algorithms.core.attribute_shares import attribute_shares
from fuzzy_algorithms.core.breakdowns import breakdown_listing, confusion, groupings
from fuzzy_algorithms.core.listings import Column, Listing, Topic
from fuzzy_algorithms.core.parameters import Parameters, SpecOverrides
from fuzzy_algorithms.core.portraits import Portraits
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.shared_scores import shared_scores
from fuzzy_algorithms.core.verdict import Verdict, verdict_on
from fuzzy_algorithms.data.new_rows import as_new_rows, prepare_like
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.scores.agreement import adjusted_rand
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import count_of, some_of

if TYPE_CHECKING:
    import pandas as pd

# Title -> how to make it. Listings are made on demand, since most are never looked at.
Listings = dict[str, Callable[[], Listing]]


def listing_titled(makers: Listings, title: str | None) -> Listing:
    """With no title, the first."""
    if title is not None and title not in makers:
        raise KeyError(f"There is no table {title!r}; there are: {', '.join(makers)}.")
    return makers[title or next(iter(makers))]()


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """Per-object arrays follow `table`, which lacks the rows that were left out: see `spread`.

    method: the `Method` that made it.
    parameters: as resolved, with every automatic value filled in. asked: before that.
    remarks: what the method has to say, in whole sentences. warnings: why not to trust it.
    own_scores: those of `scores` that the method worked out.
    """

    prepared: Prepared
    parameters: Parameters
    asked: Parameters | None = None
    method: Any = None
    remarks: tuple[str, ...] = ()
    own_scores: Mapping[str, float] = field(default_factory=dict)
    provisional: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        return self.prepared.table

    @cached_property
    def scores(self) -> Mapping[str, float]:
        """By their names in `SCORES`; one that is undefined for this result is absent."""
        return self.own_scores

    @property
    def notes(self) -> tuple[str, ...]:
        return self.warnings + self.prepared.notes + self.remarks

    @property
    def account(self) -> tuple[str, ...]:
        """The verdict, if there is one, and then the notes."""
        return self.notes if (verdict := self.verdict) is None else (verdict.text, *self.notes)

    @property
    def verdict(self) -> Verdict | None:
        """What a clustering is worth, in plain words. It is worked out when first asked for."""
        return self.judge(SILENT)

    def judge(self, monitor: Monitor) -> Verdict | None:
        return None

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the decisions, which are whole numbers and so alike on any machine."""
        hashed = hashlib.sha256()
        for decision in self.decisions():
            hashed.update(decision.astype("<i4").tobytes())
        return hashed.hexdigest()[:32]

    def decisions(self) -> list[NDArray[Any]]:
        """What was decided about each object."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"

    def summary(self) -> str:
        """The result in a few words."""
        raise NotImplementedError

    def listings(self) -> Listings:
        """The result's tables, the main one first."""
        return {Topic.SCORES: self._score_listing} if self.scores else {}

    def distinct_listings(self) -> Listings:
        """Without a breakdown by the label alone, which has the confusion table's counts."""
        listings = self.listings()
        repeats = "Confusion" in listings and len(groupings(self.prepared)) == 1
        return {k: make for k, make in listings.items() if not (repeats and k == "Breakdown")}

    def working(self) -> Listings:
        """The intermediate tables, for checking the calculation by hand."""
        return {}

    def plain(self) -> dict[str, Any]:
        """The method's own JSON keys, as arrays or plain data; per-object ones are `spread`."""
        return {"scores": dict(self.scores)}

    @cached_property
    def settings_line(self) -> str:
        """The main parameters as they were used, and the cells that were not used as they are."""
        line = self.parameters.describe(False, self.idle_settings())
        if (extreme := self.prepared.extreme) is None:
            return line
        return f"{line} · Extreme values clipped: {np.count_nonzero(extreme):,}".lstrip(" ·")

    def idle_settings(self) -> set[str]:
        """The parameters that played no part, since what they deal with did not occur."""
        prepared, source = self.prepared, self.prepared.source
        is_whole = len(prepared.table) == len(source.rows_in_use) and prepared.table.repairs is None
        idle = {"invalid"} if is_whole or self.parameters.invalid in ("auto", "refuse") else set()
        idle |= {"blanks"} if prepared.filled is None else set()
        return idle | (
            set() if getattr(self.parameters, "as_published", False) else {"as_published"}
        )

    def spec_overrides(self) -> SpecOverrides:
        """What suits this table better than a parameter's declared traits, such as its slider."""
        return {}

    def spread(self, per_object: NDArray[Any], fill: Any) -> NDArray[Any]:
        """A per-object array over all the source's rows, with `fill` for those left out."""
        return self.prepared.spread(per_object, fill)

    def over_all_rows(self, listing: Listing) -> Listing:
        """A listing of objects with a line for each row of the source, so that the two line up."""
        source = self.prepared.source
        if listing.rows_are != "objects" or len(listing) == len(source):
            return listing
        columns = [
            self.spread(each, np.nan)
            if each.dtype.kind == "f"
            else self.spread(each.astype(object), "")
            for each in listing.columns[1:]
        ]
        return replace(listing, columns=(source.objects, *columns))

    def _repr_html_(self) -> str:
        """For notebooks."""
        listings = self.listings()
        titles = [title for title in (Topic.PORTRAITS, Topic.SCORES) if title in listings]
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.account)
        frames = (self.frame(title) for title in titles or list(listings)[:1])
        tables = "".join(each.to_html(max_rows=20, float_format="{:.4g}".format) for each in frames)
        body = f"<b>{escape(self.summary())}</b>{notes}{tables}"
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'

    def frame(
        self, title: str | None = None, names: Mapping[int, str] | None = None
    ) -> "pd.DataFrame":
        """One of `listings()` or `working()` as a labelled DataFrame; by default the main one.

        Objects that came from a DataFrame have its index, so the two can be joined.
        names: for the clusters, by number from 0.
        """
        listing = listing_titled(self.listings() | self.working(), title)
        count = self.cluster_count if isinstance(self, Clustering) else 0
        return self.framed(listing.with_cluster_names(names or {}, count))

    def framed(self, listing: Listing) -> "pd.DataFrame":
        index = self.prepared.source.frame_index
        if listing.rows_are != "objects" or index is None:
            return listing.to_frame()
        return listing.to_frame().set_axis(index[self.prepared.rows])

    def _score_listing(self) -> Listing:
        names = texts(SCORES[name].label for name in self.scores)
        return Listing(Topic.SCORES, ("Score", "Value"), (names, np.array([*self.scores.values()])))


class MembershipStatus(Enum):
    """How an object can be less than a plain member of its cluster."""

    BOUNDARY = "boundary"
    ATTACHED = "attached"
    OUTLIER = "outlier"

    @property
    def noun(self) -> str:
        return self.value if self is MembershipStatus.OUTLIER else f"{self.value} object"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Clustering(Result):
    """Objects in clusters. `labels` number the clusters from 0; −1 is in no cluster.

    outliers: per object; by default those with an extreme cell. An outlier keeps its label.
    placed: the rows of the parameter `assign`, in these clusters.
    """

    labels: Ints
    outliers: Bools = field(default_factory=lambda: np.empty(0, bool))
    placed: "Clustering | None" = None

    @property
    def notes(self) -> tuple[str, ...]:
        if self.placed is None:
            return super().notes
        said = " ".join((f"Placed {self.placed.summary()}.", *self.placed.notes))
        return (*self.warnings, said, *super().notes[len(self.warnings) :])

    def __post_init__(self) -> None:
        if not len(self.outliers):
            object.__setattr__(self, "outliers", self.prepared.extreme_rows)
        names, classes = self.table.classes
        # One class, or a class for each object, tells nothing about a clustering.
        if 1 < len(names) < (classes >= 0).sum():
            agreement = {"adjusted_rand": adjusted_rand(classes, self.labels)}
            object.__setattr__(self, "own_scores", {**self.own_scores, **agreement})

    @cached_property
    def scores(self) -> Mapping[str, float]:
        """A finished run also has the shared ones, worked out when first asked for."""
        if self.asked is None or self.provisional:
            return self.own_scores
        return {**shared_scores(self.prepared, self.labels), **self.own_scores}

    @cached_property
    def cluster_count(self) -> int:
        return int(self.labels.max()) + 1

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.labels + 1, minlength=self.cluster_count + 1)[1:]

    @cached_property
    def portraits(self) -> Portraits:
        ranked = partial(attribute_shares, self.prepared, self.labels)
        return Portraits(self.table, self.labels, ranked, self._confidence())

    def judge(self, monitor: Monitor) -> Verdict | None:
        work = partial(verdict_on, self.prepared, self.labels, monitor)
        return self.prepared.remember(self._verdict_slot, self.labels.tobytes(), work)

    @property
    def is_judged(self) -> bool:
        """Whether the verdict is at hand."""
        return self.prepared.recalls(self._verdict_slot, self.labels.tobytes())

    @property
    def _verdict_slot(self) -> str:
        """One is kept for each small number of clusters, so that stepping back is instant."""
        return f"verdict {min(self.cluster_count, 13) if len(self.labels) < 100_000 else 0}"

    def _confidence(self) -> Callable[[Ints], Floats] | None:
        return None

    def predict(self, rows: Any, monitor: Monitor = SILENT) -> "Clustering":
        """The rows of another table or DataFrame in these clusters, which stay as they are."""
        if self.table.kind.is_matrix:
            raise InputError("A matrix takes no new rows. Add each one's row and column to it.")
        steps = self.parameters.preparation()
        try:
            given = as_new_rows(self.table, rows)
            # Kept, so that moving a threshold does not match and fill the same rows again.
            new = self.prepared.remember(
                "new rows", (given, steps), lambda: prepare_like(self.prepared, given, steps)
            )
        except InputError as error:
            raise error.after("In the new rows:") from None
        return replace(self._place(new, monitor), method=self.method)

    def _place(self, new: Prepared, monitor: Monitor) -> "Clustering":
        raise InputError("This method cannot place new rows.")

    def decisions(self) -> list[NDArray[Any]]:
        return [self.spread(self.labels, -1)]

    def summary(self) -> str:
        counts = [(self.cluster_count, "cluster")]
        counts += [(int(mask.sum()), role.noun) for role, mask in self.roles().items()]
        return ", ".join(count_of(count, noun) for count, noun in counts)

    def roles(self) -> dict[MembershipStatus, Bools]:
        """The objects that are no plain members, under each standing that any has."""
        uncertain = {role: mask & ~self.outliers for role, mask in self._uncertain().items()}
        found = uncertain | {MembershipStatus.OUTLIER: self.outliers}
        return {role: mask for role, mask in found.items() if mask.any()}

    def _uncertain(self) -> dict[MembershipStatus, Bools]:
        return {}

    def listings(self) -> Listings:
        own: Listings = {Topic.OBJECTS: self.object_listing, Topic.CLUSTERS: self.cluster_listing}
        if (placed := self.placed) is not None:
            own[Topic.NEW_ROWS] = lambda: replace(
                placed.over_all_rows(placed.object_listing()),
                title=Topic.NEW_ROWS,
                rows_are="other",
            )
        if self.cluster_count and not self.table.kind.is_matrix:
            own[Topic.PORTRAITS] = lambda: self.portraits.listing()
            if len(self.table.categories) < len(self.table.attributes):
                own[Topic.ATTRIBUTES] = lambda: self.portraits.attribute_listing()
            if groupings(self.prepared):
                own["Breakdown"] = lambda: breakdown_listing(
                    self.prepared, self.labels, self.portraits.clusters
                )
        if "adjusted_rand" in self.own_scores:
            own["Confusion"] = lambda: confusion(self.table, self.labels, self.cluster_count)
        return own | super().listings()

    def plain(self) -> dict[str, Any]:
        own = {
            "labels": self.spread(self.labels, -1),
            "outliers": self.spread(self.outliers, False),
        }
        if (filled := self.prepared.filled) is not None:
            own["filled"] = self.spread(np.asarray(filled.any(axis=1)), False)
        return own | (self.placed.plain() if self.placed else {}) | super().plain()

    def parameters_for_step(self, step: int) -> dict[str, Any]:
        """The changes that lead to more clusters (step 1) or fewer (−1); empty if none do."""
        spec, wanted = self.parameters.specs().get("clusters"), self.cluster_count + step
        fits = spec is not None and spec.bounds[0] <= wanted <= min(spec.bounds[1], len(self.table))
        return {"clusters": wanted} if fits else {}

    def object_listing(self) -> Listing:
        """Each object's cluster, from 1; 0 for an object in none."""
        own = {"Cluster": self.labels + 1, **self._object_columns()}
        if (filled := self.prepared.filled) is not None:
            own["Filled"], names = np.full(len(filled), "", object), texts(self.table.attributes)
            for row in np.flatnonzero(filled.any(axis=1)):
                own["Filled"][row] = some_of(names[filled[row]])
        if (roles := self.roles()) or self._always_has_roles:
            own["Role"] = np.full(len(self.labels), "member", object)
            for role, mask in roles.items():
                own["Role"][mask] = role.value
        header, columns = (self.table.object_header, *own), (self.table.objects, *own.values())
        return Listing(Topic.OBJECTS, header, columns, "objects", 1)

    def _object_columns(self) -> dict[str, Column]:
        return {}

    @property
    def _always_has_roles(self) -> bool:
        return False

    def cluster_listing(self) -> Listing:
        ordered = self.table.objects[stable_order(self.labels)]
        stops = np.cumsum(self.sizes) + np.count_nonzero(self.labels < 0)
        members = texts(
            some_of(ordered[stop - size : stop], 12)
            for size, stop in zip(self.sizes.tolist(), stops.tolist(), strict=True)
        )
        columns = (np.arange(1, self.cluster_count + 1), self.sizes, members)
        return Listing(Topic.CLUSTERS, ("Cluster", "Size", "Members"), columns, "clusters")
