"""The result of rough clustering, with every stage that led to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzy_algorithms.arrays import Ints, Texts, texts
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.parameters import SpecOverrides
from fuzzy_algorithms.core.placement import Placement, crisp_placement
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Listings
from fuzzy_algorithms.core.verdict import ONE_CLOUD, Verdict
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.rough.blocks import Approximations, Rules
from fuzzy_algorithms.methods.rough.reducts import Dependence
from fuzzy_algorithms.methods.rough.rule_sets import RuleSet, learn_rules
from fuzzy_algorithms.methods.rough.short_rules import distinct, mismatches
from fuzzy_algorithms.methods.rough.stages import Stages
from fuzzy_algorithms.wording import count_of, in_a_phrase, some_of

_NO_YES = texts(("no", "yes"))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Reduction(Clustering):
    """Isolated objects have the label −1.

    basis: the ranges and attributes that the clusters use. It is `stages`, unless the label serves
        only for the reducts and rules.
    shared: clusters × `basis.kept`; the level on which all members agree, or −1.
    scan_positions: each object's place in the scan; for a result of version 0.2, None.
    """

    stages: Stages
    basis: Stages
    shared: Ints
    scan_positions: Ints | None

    def judge(self, monitor: Monitor) -> Verdict | None:
        """Clusters that a label shapes are cut to follow it, and need no gaps between them."""
        verdict = super().judge(monitor)
        if verdict is None or self.basis.dependence is None:
            return verdict
        rules = f"Rules for {in_a_phrase(self.table.label_header)}: they divide one cloud"
        return replace(verdict, text=verdict.text.replace(f"No groups: {ONE_CLOUD}", rules))

    @property
    def cuts(self) -> dict[str, list[float]]:
        """The cuts of each numeric attribute, by its name."""
        return {self.table.attributes[a]: cuts.tolist() for a, cuts in self.stages.cuts.items()}

    @property
    def reduct(self) -> tuple[str, ...]:
        """The attributes that were kept."""
        return self.stages.names(self.stages.kept)

    @property
    def reducts(self) -> tuple[tuple[str, ...], ...]:
        found = self.stages.dependence
        return tuple(map(self.stages.names, found.reducts)) if found else ()

    @property
    def core(self) -> tuple[str, ...]:
        return self.stages.names(self.stages.dependence.core) if self.stages.dependence else ()

    @property
    def isolated(self) -> Ints:
        """The rows of the objects in no cluster."""
        return np.flatnonzero(self.labels < 0)

    def definition(self, cluster: int) -> dict[str, str]:
        """The attribute values that all of a cluster's members share."""
        return {
            self.table.attributes[attribute]: self.basis.levels[attribute][level]
            for attribute, level in zip(self.basis.kept, self.shared[cluster], strict=True)
            if level >= 0
        }

    def summary(self) -> str:
        alone = len(self.isolated)
        return super().summary() + (f", {count_of(alone, 'isolated object')}" if alone else "")

    def listings(self) -> Listings:
        own: Listings = {Topic.OBJECTS: self.object_listing, Topic.CLUSTERS: self.cluster_listing}
        if (stages := self.stages).dependence is not None:
            own["Short rules"] = lambda: self._rules().listing()
        if len(self.isolated):
            own["Isolated objects"] = self._isolated_listing
        if stages.cuts:
            own[Topic.CUTS] = partial(_cuts, stages)
        if stages.dependence and stages.approximations:
            own["Significance"] = partial(_significance, stages, stages.dependence)
            own["Reducts"] = partial(_reducts, stages, stages.dependence)
            own["Approximations"] = partial(_approximations, stages, stages.approximations)
            own["Rules"] = partial(_rules, stages, stages.approximations.rules)
        return own | super().listings()

    def working(self) -> Listings:
        stages = self.stages
        own: Listings = {"Discretised table": partial(_discretised, stages)}
        if stages.approximations and stages.dependence and stages.entropies:
            own["Regions"] = partial(_regions, stages, stages.approximations)
            names = texts(("H as given (bits)", "H as discretised (bits)", "γ"))
            values = np.array([*stages.entropies, stages.dependence.gamma])
            own["Consistency"] = lambda: Listing(
                "Consistency", ("Measure", "Value"), (names, values)
            )
        return own

    def plain(self) -> dict[str, Any]:
        found = self.stages.dependence
        return super().plain() | {
            "cuts": self.cuts,
            "reduct": list(self.reduct),
            "reducts": [list(reduct) for reduct in self.reducts],
            "reducts_exact": found.exact if found else None,
            "core": list(self.core),
            "gamma": found.gamma if found else None,
        }

    def _place(self, new: Prepared, monitor: Monitor) -> Placement:
        """With the fitted object that differs on the fewest attributes in use."""
        stages, kept = self.stages, list(self.basis.kept)
        codes = self.basis.codes_of(new.table, monitor)
        known = self.prepared.remember("patterns", self.basis, self._distinct_objects)
        patterns, places = distinct(codes[:, kept], monitor)
        pieces = mismatches(patterns, self.basis.codes[known][:, kept], monitor)
        nearest = np.concatenate([misses.argmin(axis=1) for misses in pieces])
        labels = self.labels[known[nearest]][places]
        asked = np.vstack([self.shared, np.full(len(kept), -1)])[labels]
        unlike = (labels < 0) | ((asked >= 0) & (asked != codes[:, kept])).any(axis=1)
        placed = crisp_placement(self, new, labels, unlike)
        if stages.dependence is None:
            return placed
        classes, rules = self._rules(monitor).classify(new.table, monitor)
        return replace(placed, predicted_classes=classes, predicted_rules=rules)

    def _distinct_objects(self) -> Ints:
        """The earliest scanned first, so that they win the ties however the table is arranged."""
        rows = np.unique(self.basis.codes[:, list(self.basis.kept)], axis=0, return_index=True)[1]
        return rows if self.scan_positions is None else rows[np.argsort(self.scan_positions[rows])]

    def _rules(self, monitor: Monitor = SILENT) -> RuleSet:
        key = self.stages, self._has_exact_rules
        return self.prepared.remember("rules", key, lambda: learn_rules(*key, monitor))

    @property
    def _has_exact_rules(self) -> bool:
        return bool(self.parameters.as_dict()["rules"] == "exact")

    def decisions(self) -> list[NDArray[Any]]:
        if self.stages.dependence is None or self._has_exact_rules:
            return super().decisions()
        # The digest notes which form the rules take; learning them here could hold up a save.
        return [*super().decisions(), np.ones(1)]

    def spec_overrides(self) -> SpecOverrides:
        return {"label_use": {"hidden": len(self.table.classes[0]) < 2}}

    def idle_settings(self) -> set[str]:
        return super().idle_settings() | (set() if self.stages.dependence else {"rules"})

    def cluster_listing(self) -> Listing:
        """Each cluster's feature vector. A cell is empty where the members differ."""
        base = super().cluster_listing()
        numbers, sizes, members = base.columns
        similarity = (self.shared >= 0).mean(axis=1) if self.basis.kept else np.ones(len(numbers))
        values = (
            texts((*self.basis.levels[attribute], ""))[levels]
            for attribute, levels in zip(self.basis.kept, self.shared.T, strict=True)
        )
        header = ("Cluster", "Size", "Similarity", *self.basis.names(self.basis.kept), "Members")
        columns = (numbers, sizes, similarity, *values, members)
        return Listing(base.title, header, columns, base.rows_are)

    def _isolated_listing(self) -> Listing:
        values = _level_columns(self.basis, self.basis.kept, self.isolated)
        header = (self.table.object_header, *self.basis.names(self.basis.kept))
        return Listing("Isolated objects", header, (self.table.objects[self.isolated], *values))


def _level_columns(stages: Stages, attributes: Iterable[int], rows: Ints | slice) -> list[Texts]:
    return [texts(stages.levels[column])[stages.codes[rows, column]] for column in attributes]


def _cuts(stages: Stages) -> Listing:
    names = np.repeat(texts(stages.names(stages.cuts)), [*map(len, stages.cuts.values())])
    cuts = np.concatenate([*stages.cuts.values()])
    return Listing(Topic.CUTS, ("Attribute", "Cut"), (names, cuts))


def _significance(stages: Stages, found: Dependence) -> Listing:
    every = np.arange(len(stages.table.attributes))
    marks = (_NO_YES[np.isin(every, chosen).astype(int)] for chosen in (found.core, stages.kept))
    header = ("Attribute", "Loss in γ", "Rise in H (bits)", "In the core", "Used")
    columns = (texts(stages.table.attributes), found.gamma_loss, found.entropy_rise, *marks)
    return Listing("Significance", header, columns)


def _reducts(stages: Stages, found: Dependence) -> Listing:
    header = ("Reduct" if found.exact else "Greedy reduct (there may be others)", "Size", "Used")
    columns = (
        texts(", ".join(stages.names(reduct)) or "(no attributes)" for reduct in found.reducts),
        np.array([len(reduct) for reduct in found.reducts]),
        _NO_YES[[int(reduct == stages.kept) for reduct in found.reducts]],
    )
    return Listing("Reducts", header, columns)


def _approximations(stages: Stages, found: Approximations) -> Listing:
    names, classes = stages.table.classes
    sizes, members = [], []
    for index in range(len(names)):
        lower, upper = found.lower(index), found.upper(index)
        sizes.append((lower.sum(), upper.sum()))
        members.append([some_of(stages.table.objects[m], 12) for m in (lower, upper & ~lower)])
    lower_sizes, upper_sizes = np.transpose(sizes)
    header = ("Objects", "Lower", "Upper", "Accuracy", "Certainly in", "In the boundary")
    return Listing(
        "Approximations",
        (stages.table.label_header, *header),
        (
            texts(names),
            np.bincount(classes[classes >= 0]),
            lower_sizes,
            upper_sizes,
            lower_sizes / upper_sizes,
            *np.array(members, object).T,
        ),
    )


def _rules(stages: Stages, rules: Rules) -> Listing:
    conditions = (f"If {name}" for name in stages.names(stages.kept))
    header = ("Rule", *conditions, f"Then {stages.table.label_header}", "Support", "Confidence")
    columns = (
        np.arange(1, len(rules) + 1),
        *_level_columns(stages, stages.kept, rules.examples),
        texts(stages.table.classes[0])[rules.classes],
        rules.support,
        rules.confidence,
    )
    return Listing("Rules", header, columns)


def _discretised(stages: Stages) -> Listing:
    table = stages.table
    header = [table.object_header, *table.attributes]
    columns = [table.objects, *_level_columns(stages, range(len(table.attributes)), slice(None))]
    if table.labels is not None:
        header.append(table.label_header)
        columns.append(table.labels)
    return Listing("Discretised table", tuple(header), tuple(columns), "objects")


def _regions(stages: Stages, found: Approximations) -> Listing:
    table = stages.table
    names, classes = table.classes
    region = texts(("no label", "boundary", "positive"))[(classes >= 0) + 1 * found.positive]
    header = (table.object_header, table.label_header, "Block", "Region")
    columns = (table.objects, texts((*names, ""))[classes], found.blocks + 1, region)
    return Listing("Regions", header, columns, "objects")
