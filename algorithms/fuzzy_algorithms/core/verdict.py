"""What a clustering is worth, in a sentence or two. It goes by the table and the labels alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.core.attribute_shares import attribute_shares, judged_sample
from fuzzy_algorithms.core.breakdowns import BLANK, groupings
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.separation import Cloud, Separation
from fuzzy_algorithms.core.shared_scores import shared_scores
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.scaling import squared_distances
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.agreement import adjusted_rand, commonest_counts, stayed_in_cluster
from fuzzy_algorithms.scores.gaps import FEW_VALUES
from fuzzy_algorithms.wording import and_list, brief_names, in_a_phrase, one_line

Structure = Literal["clear", "weak", "none"]
_Shares = dict[int, float]

_MOST_CLUSTERS, _SMALLEST_CLUSTER = 30, 3
# With fewer rows a gap can seldom be told from chance, so the silhouette decides.
FEWEST_TO_TEST, _FEWEST_TO_DISMISS = 30, 15
_CLEAR_SILHOUETTE, _WEAK_SILHOUETTE = 0.5, 0.25
_GOOD_RAND, _LOOSE_RAND = 0.5, 0.3
_MOST_NAMED, _LONGEST_NAMES = 3, 70
ONE_CLOUD = "these clusters only slice one cloud of objects"


@dataclass(frozen=True)
class Verdict:
    """columns: those that the clusters differ in most. details: what `text` says beside them."""

    structure: Structure
    text: str
    columns: tuple[str, ...] = ()
    details: str = ""

    def __str__(self) -> str:
        return self.text


class _Match(NamedTuple):
    """With a column of groups. is_apart: it is no attribute, and so is evidence of its own."""

    is_good: bool = False
    is_apart: bool = False
    is_label: bool = False
    rand: float = 0
    text: str = ""


def verdict_on(prepared: Prepared, labels: Ints, monitor: Monitor) -> Verdict:
    """Of evenly drawn rows, if there are many."""
    if labels.max() < 0:
        return Verdict("none", "No groups: no object is in a cluster.")
    if labels.max() == labels.min():
        return Verdict("none", "No groups: all objects are in one cluster.")
    if np.bincount(labels + 1)[1:].max() == 1:
        return Verdict("none", "No groups: each object is alone.")
    rows, table = judged_sample(prepared)[0].rows, prepared.table
    cloud, source = prepared.remember("cloud", None, partial(_cloud_and_source, prepared))
    own, shares = labels[rows], attribute_shares(prepared, labels)
    structure, reason = _structure(cloud, own, monitor)
    match = _best_match(source, own, table.attributes, len(labels))
    leading, is_alone = _leading_columns(shares, len(own), len(np.unique(own)))
    how = f"differ {'only' if is_alone else 'most'} in {_named(table, leading)}" if leading else ""

    if (mirrored := _mirrored_column(table.values[rows], own, shares)) is not None:
        values = f"the values of {_named(table, [mirrored])}"
        match = match if match.is_apart else _Match()
        # Where no gap shows, the other columns must agree closely to count for anything.
        least = 0.7 if structure == "none" else 0.25
        others = [at for at in list(shares)[:_MOST_NAMED] if shares[at] > least and at != mirrored]
        if others:
            how = f"follow {values} and also differ in {_named(table, others)}"
        elif len(shares) > 1 or structure == "none":
            if structure == "clear" or len(labels) < _FEWEST_TO_DISMISS:
                structure = "weak"
            reason = f"the clusters are merely {values}"
            return _worded(table, structure, [mirrored], "", reason, match.text)

    if structure == "none" and len(labels) < FEWEST_TO_TEST:
        structure, reason = _of_few_objects(prepared, labels) or (structure, reason)
    if reason == ONE_CLOUD and match.is_apart and match.rand > _GOOD_RAND:
        structure, reason = "weak", "no gap lies between them"
    if structure == "none":
        # Slices are bound to match a column that they were cut by.
        how, match = "", match if match.is_apart else _Match()
        if leading and reason == ONE_CLOUD:
            reason += f", mainly by {_named(table, leading)}"
    return _worded(table, structure, leading, how, reason, match.text)


def _worded(
    table: Table, structure: Structure, columns: list[int], how: str, reason: str, match: str
) -> Verdict:
    text = "No groups" if structure == "none" else f"{structure.capitalize()} groups"
    details = match
    if how:
        text += f", which {how}"
    if reason:
        text += f"{';' if how else ':'} {reason}"
        details = f"{reason[0].upper()}{reason[1:]}. {match}"
    names = tuple(one_line(table.attributes[at]) for at in columns)
    return Verdict(structure, f"{text.removesuffix('.')}. {match}".strip(), names, details.strip())


def _named(table: Table, columns: list[int]) -> str:
    """The first, and as many more as leave the sentence short enough to read."""
    brief = brief_names(table.attributes)
    names = [in_a_phrase(brief[at], _LONGEST_NAMES) for at in columns]
    while len(names) > 1 and len("".join(names)) > _LONGEST_NAMES:
        names.pop()
    return and_list(names)


def _of_few_objects(prepared: Prepared, labels: Ints) -> tuple[Structure, str] | None:
    """By the silhouette, which one far-off object is enough to raise; so that does not count."""
    width, count = shared_scores(prepared, labels).get("shared_silhouette", 0), len(labels)
    if np.count_nonzero(np.bincount(labels + 1)[1:] > 1) < 2:
        width = 0
    if width > _CLEAR_SILHOUETTE:
        return "clear", f"that holds for these {count} objects, and more might fill the gaps"
    if width > _WEAK_SILHOUETTE or count < _FEWEST_TO_DISMISS:
        return "weak", f"{count} objects are too few to rule out chance"
    return None


def _cloud_and_source(prepared: Prepared) -> tuple[Cloud, Table]:
    """The rows that are judged: as points, and as they were given."""
    (places, table), kind = judged_sample(prepared), prepared.table.kind
    cloud = Cloud.of(table, has_units=not (kind.in_degrees or kind.is_matrix))
    return cloud, prepared.source.take_rows(prepared.rows[places.rows])


def _structure(cloud: Cloud, labels: Ints, monitor: Monitor) -> tuple[Structure, str]:
    """With the reason, unless they are clear."""
    sizes = np.bincount(labels + 1)[1:]
    # Of equal sizes, the cluster with the earlier row is taken, whatever its number.
    present, firsts = np.unique(labels[labels >= 0], return_index=True)
    large = present[np.lexsort((firsts, -sizes[present]))][:_MOST_CLUSTERS]
    if len(large := large[sizes[large] >= _SMALLEST_CLUSTER]) < 2:
        which = "the objects outside the main cluster" if len(large) else "the objects"
        return "none", f"{which} are alone or in tiny clusters"
    # The other rows still fill the space between clusters, so each counts with its nearest.
    strays, labels, points = ~np.isin(labels, large), labels.copy(), cloud.coordinates
    labels[strays] = labels[~strays][squared_distances(points[strays], points[~strays]).argmin(1)]
    clusters = Separation(cloud, labels, monitor)
    if not clusters.has_groups():
        return "none", ONE_CLOUD
    if strays.mean() > 0.2:
        return "weak", f"{strays.mean():.0%} of the objects are outside the main clusters"
    blurred = [str(each + 1) for each in clusters.overlapping()]
    if not blurred:
        return "clear", ""
    if len(blurred) == len(large) or len(blurred) > 6:
        return "weak", "the clusters overlap"
    return "weak", f"clusters {and_list(blurred)} overlap, but the rest stand apart"


def _leading_columns(shares: _Shares, objects: int, clusters: int) -> tuple[list[int], bool]:
    """With whether the others play next to no part."""
    if (highest := max(shares.values(), default=0)) < 0.1:
        return [], False
    leading = [at for at in list(shares)[:_MOST_NAMED] if shares[at] >= 0.7 * highest]
    by_chance = min(0.25, 0.05 + 4 * (clusters - 1) / objects)
    return leading, highest > 0.5 and sum(each > by_chance for each in shares.values()) == 1


def _mirrored_column(values: Floats, labels: Ints, shares: _Shares) -> int | None:
    """The attribute of few values that settles each row's cluster."""
    for column in list(shares)[:_MOST_NAMED]:
        codes = np.unique(values[:, column], axis=0, return_inverse=True)[1].ravel()
        misses = len(labels) - commonest_counts(codes, labels + 1)[0].sum()
        is_settled = misses <= 0.02 * (len(labels) - np.bincount(labels + 1).max())
        if is_settled and codes.max() < min(FEW_VALUES, len(codes) // 4):
            return column
    return None


def _best_match(source: Table, labels: Ints, used: Sequence[str], total: int) -> _Match:
    """The column of groups that the clusters follow best, or else a given label that they miss."""
    whole = Prepared(source, source, np.arange(len(source)), np.arange(len(source.attributes)), ())
    matches, miss = [], _Match()
    for title, make in groupings(whole).items():
        names, codes = make()
        is_label = source.labels is not None and title == source.label_header
        codes = source.classes[1] if is_label else np.where(texts(names)[codes] == BLANK, -1, codes)
        codes, own = codes[codes >= 0], labels[codes >= 0]
        is_mostly_blank = not is_label and len(codes) < len(labels) / 2
        if is_mostly_blank or not 1 < len(np.unique(codes)) < len(codes):
            continue
        rand, is_apart = adjusted_rand(codes, own), title not in used
        is_good, name = rand > _GOOD_RAND, in_a_phrase(brief_names([title])[0])
        paired, commonest = stayed_in_cluster(codes, own).sum(), commonest_counts(own, codes)[0]
        verb, count = "Matches" if is_good else "Loosely matches", paired
        # A cluster's first member agrees with it for nothing.
        agreeing = commonest.sum() - np.count_nonzero(commonest)
        is_nested = agreeing >= 0.75 * len(codes) + 0.25 * np.bincount(codes).max()
        is_pure = commonest.sum() >= 0.85 * len(codes)
        if (is_nested or is_pure) and paired < 0.8 * commonest.sum():
            verb, count = "Subdivides", commonest.sum()
        if is_good or (is_apart and (is_nested or rand > _LOOSE_RAND)):
            sampled = " sampled objects" if len(labels) < total else ""
            text = f"{verb} {name} for {count:,} of {len(codes):,}{sampled}."
            matches.append(_Match(is_good, is_apart, is_label, rand, text))
        elif is_label and source.label_is_given:
            miss = _Match(is_apart=True, text=f"They do not match {name}.")
    return max(matches, default=miss)
