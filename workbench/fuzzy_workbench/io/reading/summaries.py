"""Rows that sum up the others, such as totals and means, and so are no objects."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts
from fuzzy_algorithms.data.table import Table

_TAIL = r"(?: ?\(.*\))?[.:：]?"
_SUMMARY = re.compile(
    r"(?:(?:grand |column |overall )?(?:totals?|sum|mean|average)|avg|median|summe|gesamt"
    r"|mittelwert|durchschnitt|moyenne|somme|totale|suma|promedio|média|totaal|razem|celkem|toplam"
    rf"|итого|всего|сумма|среднее|σύνολο|[合总總][计計]|平均值?|합계){_TAIL}",
    re.I,
)
# Alone, these may be somebody's name or a code.
_STATISTIC = re.compile(
    rf"(?:s\.?[de]|sem|cv|n|count|st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?)?|variance|range"
    rf"|min(?:imum)?|max(?:imum)?){_TAIL}",
    re.I,
)
_SUBTOTAL = re.compile(rf"sub[- ]?total{_TAIL}", re.I)
_MOST_BELOW = 12


def summary_rows(table: Table, names: Texts, are_labels: bool = False) -> list[int]:
    """`names`: what each row is called."""
    if len(table) < 3:
        return []
    rows = {*(() if are_labels else _below(names)), *_subtotals(names)}
    # Total on top may be a company, "average" a class and a missing name a slip: the numbers tell.
    for row in (0, len(table) - 1):
        if _SUMMARY.fullmatch(names[row]) or (row and names[0] and not names[row]):
            others = np.delete(table.values, [row, *rows], axis=0)
            if len(others) > 1 and _sums_up(table.values[row], others, means=not are_labels):
                rows.add(row)
    return sorted(rows) if len(rows) < len(table) else []


def _below(names: Texts) -> range:
    """The run of summaries that ends the table."""
    words: list[str] = []
    for name in names[::-1][:_MOST_BELOW]:
        if not any(pattern.fullmatch(name) for pattern in (_SUMMARY, _STATISTIC, _SUBTOTAL)):
            break
        words.insert(0, name.lower())
    start = next((n for n, word in enumerate(words) if _SUMMARY.fullmatch(word)), len(words))
    # Min and Max come before Mean as often as after it.
    if start < len(words) and {"min", "max"} <= {word[:3] for word in words[:start]}:
        start = 0
    return range(len(names) - len(words) + start, len(names))


def _subtotals(names: Texts) -> list[int]:
    # A table that has subtotals shows one early.
    if "total" not in "".join(names[:5000]).lower():
        return []
    return [row for row, name in enumerate(names) if _SUBTOTAL.fullmatch(name)]


def _sums_up(row: Floats, others: Floats, means: bool) -> bool:
    """Whether `row` holds the sums of the others, or their means, to within rounding."""
    known = np.isfinite(row)
    with np.errstate(invalid="ignore", over="ignore"):
        sums = np.nansum(others, axis=0)[known]
        options = [sums, sums / len(others)] if means else [sums]
        fits = any(np.allclose(row[known], each, rtol=0.005, atol=0) for each in options)
    return fits and bool(sums.any())
