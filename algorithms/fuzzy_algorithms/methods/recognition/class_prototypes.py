"""Prototypes from a labelled table: each class's mean, or every row."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.data.columns import value_columns
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.scaling import min_max_scaled, squared_distances
from fuzzy_algorithms.data.table import Table, new_ids
from fuzzy_algorithms.errors import InputError

MEANS, ROWS = "means", "rows"
_JUDGED, _MOST_ROWS = 1000, 5000
# Means are easier to read and quicker, so rows must be right this much more often.
_CLEARLY_BETTER = 0.01


def has_examples(table: Table) -> bool:
    """Whether the rows are examples of a few classes, and not each a prototype of its own."""
    names, classes = table.classes
    return 1 < len(names) <= int(np.count_nonzero(classes >= 0)) // 3


def better_prototypes(table: Table) -> str:
    """Whichever more often gives a row its own class when that row is held back."""
    if not has_examples(table):
        return ROWS
    if len(table) > _MOST_ROWS:
        return MEANS
    known = np.flatnonzero(table.classes[1] >= 0)
    points, classes = min_max_scaled(table, known), table.classes[1][known]
    members = np.eye(classes.max() + 1)[classes]
    sizes, judged = members.sum(axis=0), np.arange(0, len(known), 1 + len(known) // _JUDGED)
    means, own = members.T @ points / sizes[:, None], classes[judged]
    to_rows, to_means = (squared_distances(points[judged], each) for each in (points, means))
    to_rows[np.arange(len(judged)), judged] = np.inf
    to_means[np.arange(len(judged)), own] *= (sizes[own] / (sizes[own] - 1).clip(min=1e-9)) ** 2
    lead = (classes[to_rows.argmin(axis=1)] == own).mean() - (to_means.argmin(axis=1) == own).mean()
    return ROWS if lead > _CLEARLY_BETTER else MEANS


def class_means(prepared: Prepared) -> Prepared:
    """In the order of their first rows, which stand for them in `rows`."""
    table, (names, classes) = prepared.table, prepared.table.classes
    if not names:
        raise InputError("Class means need a label column.")
    firsts = np.sort([np.argmax(classes == each) for each in range(len(names))])
    points = table.kind.coordinates(table.values)
    means = np.array([points[classes == each].mean(axis=0) for each in classes[firsts]])
    titles = texts(names)[classes[firsts]]
    made = table.take_rows(firsts).with_column(0, cells=titles).with_labels(titles)
    made = replace(made, values=table.kind.from_coordinates(means))
    return replace(prepared, table=made, rows=prepared.rows[firsts], filled=None, extreme=None)


def with_indicators(prepared: Prepared, known: Table) -> Prepared:
    """Each word of a category in `known` as an attribute of 0 or 1, which a measure can compare."""
    if not known.categories:
        return prepared
    table, columns, names, codes = prepared.table, list[int](), list[str](), list[int]()
    for column, name in enumerate(known.attributes):
        words = known.categories.get(column, ())
        columns += [column] * max(1, len(words))
        names += [f"{name}: {word}" for word in words] or [name]
        codes += range(len(words)) or [-1]
    cells, wanted = table.values[:, columns], np.c_[codes]
    values = np.where(wanted < 0, cells, cells == wanted)
    made = table.with_attributes(value_columns(names, new_ids(len(names)).tolist()), values=values)
    return replace(
        prepared, table=made, columns=prepared.columns[columns], filled=None, extreme=None
    )
