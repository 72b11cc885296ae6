"""The columns that sort objects into groups, whether or not a method used them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Ints, Texts, texts
from fuzzy_algorithms.core.listings import Column, Listing, cluster_title
from fuzzy_algorithms.data.dates import MONTH_NAMES, parse_dates
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.agreement import overlaps
from fuzzy_algorithms.wording import number_text

MOST_GROUPS = 20
BLANK = "(blank)"
_LOOKED_AT = 2000
_LARGEST_CONFUSION = 100
# The names of the groups, and each object's place among them.
Grouping = tuple[tuple[str, ...], Ints]


def groupings(prepared: Prepared) -> dict[str, Callable[[], Grouping]]:
    """By title: the label, categories, dates by month and by year, and columns of few values."""
    return prepared.remember("groupings", None, partial(_groupings, prepared))


def _groupings(prepared: Prepared) -> dict[str, Callable[[], Grouping]]:
    source, rows = prepared.source, prepared.rows
    found: dict[str, Callable[[], Grouping]] = {}
    columns = [*source.unused, source.columns[0]]
    if (label := source.label_column) and label.date_order:
        columns.append(label)
    elif label:
        found[label.name] = partial(_coded, *prepared.table.classes)
    for column, name in enumerate(source.attributes):
        cells, is_left_out = source.values[:, column, 0], column in source.left_out_attributes
        if column in source.categories or (column in source.orders and is_left_out):
            found[name] = partial(_of_categories, source, column, rows)
        elif is_left_out and source.parts == 1 and _are_few(cells):
            found[name] = partial(_of_values, cells, rows)
    for each in columns:
        name, words = each.name, each.texts
        if order := each.date_order:
            for unit in ("month", "year"):
                found[f"{name}: {unit}"] = partial(_of_dates, words, rows, order, unit)
        elif _are_few(words):
            found[name] = partial(_of_values, words, rows)
    return found


def counts_by_cluster(grouping: Grouping, labels: Ints, clusters: Ints) -> Ints:
    """clusters × groups."""
    names, codes = grouping
    return np.array([np.bincount(codes[labels == each], minlength=len(names)) for each in clusters])


def breakdown_listing(prepared: Prepared, labels: Ints, clusters: Ints) -> Listing:
    groups = {title: make() for title, make in list(groupings(prepared).items())[:MOST_GROUPS]}
    names = texts(f"{title}: {name}" for title, each in groups.items() for name in each[0])
    counts = np.hstack([counts_by_cluster(each, labels, clusters) for each in groups.values()])
    header = ("Group", *map(cluster_title, clusters.tolist()))
    return Listing(
        "Breakdown", header, (names, *counts), cluster_headers=dict(enumerate(clusters.tolist(), 1))
    )


def confusion(table: Table, labels: Ints, cluster_count: int) -> Listing:
    """Objects by cluster and label. Past 100 labels, the rarest share a column."""
    names, classes = table.classes
    if len(names) > _LARGEST_CONFUSION:
        common = np.argsort(-np.bincount(classes[classes >= 0]), kind="stable")[:_LARGEST_CONFUSION]
        column_of = np.full(len(names) + 1, _LARGEST_CONFUSION)
        column_of[common], column_of[-1] = np.arange(_LARGEST_CONFUSION), -1
        names, classes = (*texts(names)[common], "(others)"), column_of[classes]
    counts = np.zeros((cluster_count, len(names)), np.int64)
    clusters, columns, shared = overlaps(labels, classes)
    counts[clusters, columns] = shared
    numbers = np.arange(1, cluster_count + 1)
    return Listing.of_matrix("Confusion", "Cluster", numbers, names, counts, "clusters")


def _are_few(cells: Column) -> bool:
    some = cells[:: 1 + len(cells) // _LOOKED_AT]
    filled = some[some != ""] if some.dtype == object else some[~np.isnan(some)]
    return 1 < len(np.unique(some)) <= MOST_GROUPS and len(np.unique(filled)) <= len(filled) // 2


def _coded(names: tuple[str, ...], codes: Ints) -> Grouping:
    """Codes below 0 are blank. Only groups that occur are kept, and the rarest may share one."""
    names, codes = (*names, BLANK), np.where(codes < 0, len(names), codes)
    counts = np.bincount(codes, minlength=len(names))
    kept = np.sort(np.argsort(-counts, kind="stable")[: min(MOST_GROUPS, (counts > 0).sum())])
    places = np.full(len(names), len(kept))
    places[kept] = np.arange(len(kept))
    others = ("(others)",) if counts[kept].sum() < len(codes) else ()
    return (*texts(names)[kept], *others), places[codes]


def _of_categories(table: Table, column: int, rows: Ints) -> Grouping:
    return _coded(table.words[column], table.category_codes(column, rows))


def _of_values(cells: Column, rows: Ints) -> Grouping:
    values, codes = np.unique(cells[rows], return_inverse=True)
    names = texts(each if isinstance(each, str) else number_text(each) for each in values.tolist())
    return _coded(tuple(names), np.where((names == "")[codes], -1, codes))


def _of_dates(words: Texts, rows: Ints, order: str, unit: str) -> Grouping:
    dates = parse_dates(words[rows], order)
    months = dates.astype("datetime64[M]").astype(np.int64)
    if unit == "month":
        return _coded(MONTH_NAMES, np.where(np.isnat(dates), -1, months % 12))
    return _of_values(np.where(np.isnat(dates), np.nan, 1970 + months // 12), np.arange(len(rows)))
