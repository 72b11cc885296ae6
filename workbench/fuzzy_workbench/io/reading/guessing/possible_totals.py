"""Rows that may stand for others. As a rule the evidence is enough only for an offer."""

import re

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_algorithms.data.object_names import unique_name
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Remedy
from fuzzy_workbench.io.reading.guessing.code_trees import FEWEST_HEADS
from fuzzy_workbench.io.reading.guessing.marked_rows import heads_by_indent
from fuzzy_workbench.io.reading.guessing.row_clues import LEADING_KEYS, RowClues, row_name
from fuzzy_workbench.io.reading.guessing.summary_names import (
    ALL_OF,
    MOST_SEARCHED,
    OPENS_WITH_TOTAL,
    PLAIN_TOTAL,
    WITH_TOTAL,
    is_set_apart,
    past_the_series,
)
from fuzzy_workbench.io.reading.guessing.sums import as_sizes
from fuzzy_workbench.io.reading.plan import SUMMARY, Remark, Rows
from fuzzy_workbench.model.cells import as_text

_UNION = re.compile(r"\b(EU|UE|EA|OECD|OCDE)(?![A-Za-z])|[Ee]uro|Европ")
_FEWEST_OTHERS, _MOST_OFFERED = 9, 100


def evident_whole(clues: RowClues) -> list[int]:
    """A published table's first row, if it alone is called so and is near the sum or the mean."""
    names = clues.names
    if not (clues.is_published and _can_compare(clues, len(names))):
        return []
    is_plain = PLAIN_TOTAL.match(names[0])
    if not (is_plain or ALL_OF.match(names[0])) or any(map(WITH_TOTAL.search, names[1:])):
        return []
    own, others = _compared(clues, 0, np.arange(len(names)))
    sums = np.nansum(others, axis=0)
    is_near_sum = np.mean((0.7 * sums < own) & (own < 1.3 * sums)) > 0.5
    return [0] if is_plain or is_near_sum or _is_central(own, others) else []


def evident_heads(clues: RowClues) -> list[int]:
    """Those of a tree that the numbers, or capitals in a published table, bear out."""
    if not (tree := clues.code_tree):
        return []
    is_head = np.isin(np.arange(len(clues.table)), list(tree))
    for cells in clues.unmeasured[:LEADING_KEYS] if clues.is_published else ():
        capitals = np.array([as_text(cell).isupper() for cell in cells])
        if capitals[is_head].mean() > 0.9 and capitals[~is_head].mean() < 0.1:
            return list(tree)
    sizes = as_sizes(clues.measured[:, :30])
    parts = np.where(is_head[:, None], 0, sizes)
    are_sums = _are_sums(sizes[list(tree)], [parts[rows] for rows in tree.values()])
    return list(tree) if are_sums else []


def _are_sums(wholes: Floats, groups: list[Floats]) -> bool:
    """In some column, and loosely: offices round, and withhold the small parts."""
    sums, largest = (np.array([f(group, axis=0) for group in groups]) for f in (np.sum, np.max))
    # A head with one part, or a giant among them, is near their sum whatever it is.
    telling = sums > 1.5 * largest
    agree = np.count_nonzero(telling & (abs(wholes - sums) < 0.1 * sums), axis=0)
    return bool((agree >= np.maximum(FEWEST_HEADS, 0.7 * telling.sum(axis=0))).any())


def possible_totals(clues: RowClues, left_out: tuple[Rows, ...]) -> list[Remark]:
    """Those that are bold or called a total, and those at an end that anything sets apart."""
    table = clues.table
    objects = np.delete(np.arange(len(table)), [row for each in left_out for row in each.rows])
    ends = [row for row in (0, len(table) - 1) if row in objects]
    rows = {row for row in ends if is_set_apart(table.objects, row, clues.heading)}
    if _can_compare(clues, len(objects)):
        for row in (row for row in ends if not table.objects[row][:1].isdigit()):
            own, others = _compared(clues, row, objects)
            may_be_mean = row == 0 and clues.is_published and not _is_alphabetical(table.objects)
            is_sum = _towers(own, others) or (row and _sums_a_column(own, others))
            if is_sum or (may_be_mean and _is_central(own, others)):
                rows.add(row)
        rows.update(objects[past_the_series(table.objects[objects])].tolist())
    rows.update(objects[clues.bold[objects]].tolist())
    rows.update({0}.intersection(ends, heads_by_indent(clues.indents, 1)))
    rows.update(set(clues.code_tree).intersection(objects.tolist()))
    called = [row for row in objects[:MOST_SEARCHED] if OPENS_WITH_TOTAL.match(table.objects[row])]
    rows.update(called if 2 * len(called) < len(objects) else ())
    # A heading has no numbers, so no run uses it anyway.
    rows = {row for row in rows if np.isfinite(table.values[row, table.attributes_in_use]).any()}
    if not rows and (wholes := _exceeded_whole(clues, left_out, objects)):
        total = row_name(table, clues.names, wholes[0])
        if len(wholes) == 1 and (
            rows := _subtotals(as_sizes(clues.measured[:, :200]), wholes[0], objects)
        ):
            return [_offer(table, rows, "excess", total)]
        return [Remark("counted twice", (total,))]
    return [_offer(table, rows, "whole")] if 0 < len(rows) <= _MOST_OFFERED else []


def _offer(table: Table, rows: set[int], topic: str, *subjects: str) -> Remark:
    keys = ",".join(_row_key(table, row) for row in sorted(rows))
    offer = Remedy("leave_out", keys, "Leave it out" if len(rows) == 1 else "Leave them out")
    names = (row_name(table, table.objects, row) for row in sorted(rows))
    return Remark(topic, (*subjects, *names), (offer,))


def _exceeded_whole(clues: RowClues, left_out: tuple[Rows, ...], objects: Ints) -> list[int]:
    """A check on all the rules: without their subtotals, the objects add up to the whole."""
    totals = sorted(row for each in left_out if each.reason == SUMMARY for row in each.rows)
    ends = {0, len(clues.table) - 1}.intersection(totals)
    for row in ends if 0 < len(objects) <= MOST_SEARCHED else ():
        # In a panel the whole has a row for each year.
        is_panel = clues.names[row] and clues.names[row] not in clues.names[objects]
        wholes = [at for at in totals if is_panel and clues.names[at] == clues.names[row]] or [row]
        sizes = as_sizes(clues.measured[:, :200])
        is_sum = sizes[wholes].max(axis=0) > 1.25 * sizes[objects].max(axis=0)
        # A list of countries goes beyond the union that heads it.
        is_union = any(_UNION.search(str(cells[row])) for cells in clues.unmeasured[:LEADING_KEYS])
        if 3 * is_sum.sum() > len(is_sum) and not is_union:
            own, others = (sizes[rows][:, is_sum].sum(axis=0) for rows in (wholes, objects))
            # Further above, it is the total of only one year or group.
            if 1.03 < np.median(others / own) < 3.1:
                return wholes
    return []


def _subtotals(sizes: Floats, whole: int, objects: Ints) -> set[int]:
    """The shortest run of objects, if any, that adds up to the excess or to the whole itself."""
    columns = np.argsort(-sizes[whole])[:3]
    running = np.pad(sizes[objects][:, columns].cumsum(axis=0), ((1, 0), (0, 0)))
    targets = running[-1] - sizes[whole, columns], sizes[whole, columns]
    for length in range(1, min(_MOST_OFFERED, len(objects) // 3) + 1):
        sums = running[length:] - running[:-length]
        fits = np.any([np.isclose(sums, each, rtol=0.002).all(axis=1) for each in targets], axis=0)
        if fits.any():
            return set(objects[fits.argmax() :][:length].tolist())
    return set()


def _can_compare(clues: RowClues, count: int) -> bool:
    has_numbers = clues.table.parts == 1 and clues.measured.size > 0
    return clues.named and has_numbers and _FEWEST_OTHERS < count <= MOST_SEARCHED


def _compared(clues: RowClues, row: int, objects: Ints) -> tuple[Floats, Floats]:
    """The numbers of the row, and of the other objects."""
    values = clues.measured[:, :200].clip(-1e100, 1e100)
    return values[row], values[objects[objects != row]]


def _is_alphabetical(names: Texts) -> bool:
    """Then the first is first by its name alone."""
    return names[:6].tolist() == sorted(names[:6])


def _towers(own: Floats, others: Floats) -> bool:
    """As a sum does, even of parts that overlap or are withheld."""
    return bool(np.mean(own > 1.5 * np.fmax.reduce(np.abs(others))) > 0.5)


def _sums_a_column(own: Floats, others: Floats) -> bool:
    """Roughly; the other columns may be rates."""
    is_near = np.isclose(own, np.nansum(others, axis=0), rtol=0.1)
    return bool((is_near & (own > 3 * np.fmax.reduce(np.abs(others)))).any())


def _is_central(own: Floats, others: Floats) -> bool:
    """As a mean is: nearer to the middle than nine in ten of the others."""
    rows = np.ma.masked_invalid(np.vstack([own, others]))
    distances = (abs(rows - rows[1:].mean(axis=0)) / rows[1:].std(axis=0)).mean(axis=1)
    return bool((distances[1:] > distances[0]).filled(False).mean() > 0.9)


def _row_key(table: Table, row: int) -> str:
    """How an option names a row: by its name if that is safe to type, else by its number."""
    name = unique_name(table, row)
    return name if re.fullmatch(r"\w([\w .'’()/&-]*[\w.)])?", name) else f"(row {row + 1})"
