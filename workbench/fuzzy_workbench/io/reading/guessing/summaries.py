"""Which rows summarise the others: by their names, their marks or their numbers."""

from collections.abc import Sequence

import numpy as np

from fuzzy_algorithms.arrays import Floats, Texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.reading.guessing.marked_rows import (
    heads_by_indent,
    heads_of_groups,
    indented_over,
    marked_sums,
)
from fuzzy_workbench.io.reading.guessing.possible_totals import evident_heads, evident_whole
from fuzzy_workbench.io.reading.guessing.row_clues import LEADING_KEYS, MOST_KEYS, RowClues
from fuzzy_workbench.io.reading.guessing.summary_names import (
    EXTREME,
    FULL_MARKS,
    MAYBE_FULL_MARKS,
    MOST_BELOW,
    MOST_SEARCHED,
    SUMMARY_NAME,
    TOTAL,
    WEIGHTS_NAME,
    WHOLE,
    WITH_TOTAL,
    closing_summaries,
    given_again_in_part,
    is_only_whole,
    parts_of_nation,
    past_the_totals,
    rows_called,
    statistics_within,
    wholes_and_groups,
)
from fuzzy_workbench.io.reading.guessing.sums import (
    as_sizes,
    mean_of_earlier,
    sum_of_all,
    sums_of_runs,
)
from fuzzy_workbench.io.reading.guessing.whole_groups import (
    called_groups,
    mentions_a_whole,
    without_sums_of_groups,
)


def summary_rows(clues: RowClues) -> list[int]:
    table, names, named = clues.table, clues.names, clues.named
    heading, unmeasured = clues.heading, clues.unmeasured[:MOST_KEYS]
    rows = {*(closing_summaries(names) if named else ()), *wholes_and_groups(names, heading)}
    rows.update(statistics_within(names))
    # In a panel each country has many rows, and is a category.
    for at in sorted(table.categories)[:3]:
        if any(map(WHOLE.fullmatch, table.categories[at][:1000])):
            rows.update(wholes_and_groups(table.category_words(at), ""))
    for column in table.text_columns[1:] if named else ():
        rows.update(row for row in closing_summaries(column.texts) if not names[row])
    values = clues.measured
    is_short, are_amounts = len(table) <= MOST_SEARCHED, values.size and not table.kind.in_degrees
    if is_short and values.size:
        rows.update(mean_of_earlier(values[:, :30].clip(-1e100, 1e100)))
    # In a long table, only a telling word is worth a pass over all the rows.
    searched = [cells for cells in unmeasured if is_short or mentions_a_whole(cells)]
    if are_amounts and is_short:
        rows |= _sums(as_sizes(values[:, :200]), names, named, unmeasured)
    elif are_amounts and searched:
        everything = np.arange(len(table))
        rest = without_sums_of_groups(as_sizes(values[:, :30]), everything, searched)
        rows.update(np.delete(everything, rest).tolist())
    for cells in unmeasured[:LEADING_KEYS] if is_short else ():
        rows.update(indented_over(cells))
    rows.update(called_groups(clues, searched), evident_heads(clues))
    if named:
        rows.update(
            _extremes(values, names), _full_marks(values, names, rows), given_again_in_part(names)
        )
        rows.update(evident_whole(clues))
        # Among rates no sum tells, but in a long table a slip would hardly hit just the last name.
        if len(names) > 100 and not names[-1] and all(names[:-1]):
            rows.add(len(names) - 1)
    for row in {0, len(table) - 1} - rows:
        if len(table) > len(rows) + 2 and (
            (named and _is_whole(names, row, values, heading))
            or _is_total(table, row, values, rows, names, named)
        ):
            rows.add(row)
    if named and values.size and (wider := past_the_totals(names, rows, heading)):
        largest = np.fmax.reduce(values[wider[0] - 1 :], axis=1)
        rows.update(wider if (largest[1:] > largest[0]).all() else ())
    rows.update(parts_of_nation(names, rows), heads_of_groups(clues.bold) if named else ())
    rows.update(np.flatnonzero(clues.computed).tolist())
    # Groups start at the top. Further down, a cell may have lost its format.
    if len(heads := heads_by_indent(clues.indents, 1)) > 1 and heads[0] < 4:
        rows.update(heads)
    return sorted(rows)


def _sums(sizes: Floats, names: Texts, named: bool, unmeasured: Sequence[Texts]) -> set[int]:
    """Each way looks only at the rows that the surer ways before it have left."""
    rest = np.delete(np.arange(len(sizes)), marked_sums(sizes, unmeasured))
    rest = without_sums_of_groups(sizes, rest, unmeasured)
    if len(rest) < len(sizes):
        rest = np.delete(rest, sum_of_all(sizes[rest]))
    # Among rows with no names of their own, only one that is called a total can be one.
    if named:
        called = set(range(len(names)))
    else:
        keys = names, *unmeasured[:LEADING_KEYS]
        called = {row for cells in keys for row in rows_called(SUMMARY_NAME, cells)}
    sums = called.intersection(rest[list(sums_of_runs(sizes[rest]))].tolist()) if called else ()
    found = set(range(len(sizes))).difference(rest.tolist())
    return found | {row for row in sums if not (named and names[row].isdecimal())}


def _is_total(
    table: Table, row: int, values: Floats, found: set[int], names: Texts, named: bool
) -> bool:
    """Total on top may be a company, "average" a class and a missing name a slip: numbers tell."""
    is_called = bool(SUMMARY_NAME.fullmatch(names[row]) or (row and names[0] and not names[row]))
    numbers = np.isfinite(values[row]).sum() * (len(table) - 2)
    is_odd = not named or numbers >= 8 or len(names[row]) > max(map(len, names[:-1][:50]))
    # With no name to go by, it takes a few numbers to rule out chance.
    could_be = (
        (row or numbers >= 24)
        and is_odd
        and len(table) > 3
        and numbers >= 4
        and not table.kind.in_degrees
    )
    # Summing a million rows is not worth it for a row that is no larger than others.
    could_be = could_be and np.mean(np.abs(values[row]) < np.abs(values[:100])) < 0.2
    if not (is_called or could_be):
        return False
    # Its place already speaks for it, so it need only agree to within rounding.
    others, known = np.delete(values, [row, *found], axis=0), np.isfinite(values[row])
    with np.errstate(invalid="ignore", over="ignore"):
        sums = np.nansum(others, axis=0)[known]
        options = [sums, sums / len(others)] if is_called and named else [sums]
        fits = any(np.allclose(values[row, known], each, rtol=0.005, atol=0) for each in options)
    return fits and bool(sums.any())


def _is_whole(names: Texts, row: int, values: Floats, heading: str) -> bool:
    """By its name, where its parts are rates, overlap or are withheld, and so do not add up."""
    own = values[row]
    others = values[1:MOST_SEARCHED] if row == 0 else values[:-1][:MOST_SEARCHED]
    if not np.isfinite(own).any():
        return False
    if is_only_whole(names, row, heading):
        # A whole's figure lies among its parts' or above them, though its error may be the least.
        return bool(np.mean(own <= np.fmin.reduce(others)) < 0.6)
    if not WITH_TOTAL.search(names[row]) or (others > own).any():
        return False
    is_large = np.mean(own < np.nansum(others.clip(-1e100, 1e100), axis=0) / 2) < 0.2
    return bool(TOTAL.fullmatch(names[row]) or (is_large and len(others) > 5))


def _full_marks(values: Floats, names: Texts, found: set[int]) -> list[int]:
    """An early row such as Points possible. A best pupil called Max has uneven marks."""
    for row in (0, 1) if values.shape[1] > 1 and len(values) > 5 else ():
        own, name = values[row], " ".join(names[row].split())
        if not (FULL_MARKS.fullmatch(name) or MAYBE_FULL_MARKS.fullmatch(name)):
            continue
        marks = np.delete(values, list(found - {row}), axis=0)
        known = np.isfinite(own)
        own, is_highest = own[known], (own >= np.fmax.reduce(marks))[known]
        if FULL_MARKS.fullmatch(name):
            is_full = 2 * is_highest.sum() > len(is_highest)  # there may be a bonus
        else:
            is_even = 2 * len(set(own)) <= len(own) or not (own % 5).any()
            is_no_pupil = is_even or name.casefold() == "maximum"
            is_full = is_no_pupil and len(own) > 2 and is_highest.all()
        if is_full:
            return [row]
    return []


def _extremes(values: Floats, names: Texts) -> list[int]:
    """Late rows such as Max and Min, whose every value is its column's highest or lowest."""
    late = range(len(names))[-MOST_BELOW:]
    called = [row for row in late if EXTREME.fullmatch(names[row])]
    weights = [row for row in late if WEIGHTS_NAME.fullmatch(names[row])]
    if len(called) < 2 or len(names) - len(called + weights) < 2:
        return []
    others = np.delete(values, called + weights, axis=0)
    ends = np.fmin.reduce(others), np.fmax.reduce(others)
    return [row for row in called if (values[row] == ends).any(axis=0).all()]
