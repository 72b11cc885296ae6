"""A name to suggest for each cluster: from the table's label, or else from what marks it."""

import numpy as np

from fuzzy_algorithms.core.portraits import Portraits
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.core.shared_parameters import arranged
from fuzzy_algorithms.data.columns import LABEL_HEADER
from fuzzy_algorithms.wording import one_line, topic_of

_MOST_VALUES, _LONGEST = 200_000, 56
_MOSTLY, _NEARLY_ALL = 0.65, 0.9


def suggested_names(result: Clustering) -> dict[int, str]:
    """By cluster, for the largest. A name that two would share is given to neither."""
    if result.table.kind.is_matrix:
        return {}
    found, count = result.portraits, len(result.labels)
    if (size := max(1, _MOST_VALUES * count // result.table.values.size)) < count:
        rows = arranged(result.prepared, "content").sample(size).rows
        found = Portraits(result.table.take_rows(rows), result.labels[rows], found.ranked)
    if len(found.clusters) < 2:
        return {}
    places = range(len(found.clusters))
    names = [_by_label(found, place) for place in places]
    names = [name if names.count(name) <= 2 else "" for name in names]
    # A label that fits only the odd cluster does so by chance.
    if 2 * sum(map(bool, names)) <= len(names) or len(set(names) - {""}) < 2:
        names = [""] * len(names)
    names = [name or found.epithet(place) for place, name in enumerate(names)]
    names = [_told_from_twin(found, names, place) for place in places]
    pairs = zip(found.clusters.tolist(), names, strict=True)
    return {cluster: name for cluster, name in pairs if name and names.count(name) == 1}


def _told_from_twin(found: Portraits, names: list[str], place: int) -> str:
    """A name that two clusters have, with a leading trait in which they differ much."""
    twins = [at for at, name in enumerate(names) if name == names[place] and at != place]
    if len(twins) != 1 or not names[place] or not found.traits:
        return names[place]
    gaps, order = found.departures[place] - found.departures[twins[0]], found.ranking()
    trait = order[np.argmax(abs(gaps[order]) >= 0.7 * abs(gaps).max())]
    level = "higher" if gaps[trait] > 0 else "lower"
    difference = f", {level} {topic_of(found.brief_traits[trait], 20)}"
    # A figure would cut a long name at its end, which is what tells the two apart.
    return one_line(names[place], _LONGEST - len(difference)) + difference


def _by_label(found: Portraits, place: int) -> str:
    """The class that most members have, unless it is nearly as common in the whole table."""
    words, classes = found.table.classes
    if not 1 < len(words) < len(classes):
        return ""
    members = classes[found.members[place]]
    counts = np.bincount(members + 1, minlength=2)[1:]
    best, share = int(counts.argmax()), counts.max() / len(members)
    if share < _MOSTLY or 1 - share > (classes != best).mean() / 2:
        return ""
    word = one_line(words[best], 24)
    header = one_line(found.table.label_header, 16)
    if word.isdigit() and header.casefold() == LABEL_HEADER.casefold():
        return ""
    # A number, or a bare yes or no, means nothing without its column.
    if not any(map(str.isalpha, word)) or (len(words) == 2 and len(word) <= 5):
        word = f"{header} “{word}”"
    return word if share >= _NEARLY_ALL else f"Mostly {word}"
