"""The edits that turn text into cells."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts, texts
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.notation import column_texts
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model import edits
from fuzzy_workbench.model.cells import parse_cells


def enter(
    table: Table, rows: Ints, fields: Sequence[int], block: Texts, monitor: Monitor = SILENT
) -> Table:
    """Type `block` (rows × fields, or one row for all) into cells. Unreadable text is kept."""
    columns = edits.attributes_in(fields)
    values = np.empty((len(block), len(columns), table.parts))
    typos, place = {}, 0
    for index, field in enumerate(fields):
        cells, step = block[:, index], monitor.step(index, len(fields))
        if field < 0:
            table = edits.set_texts(table, rows, field, texts(cell.strip() for cell in cells))
            continue
        if field in table.categories or _starts_categories(table, field, cells):
            table, values[:, place, 0] = _coded(table, field, cells)
        else:
            values[:, place], unread = parse_cells(cells, table.kind, table.parts, None, step)
            for at, text in unread.items():
                targets = rows.tolist() if len(block) == 1 else [int(rows[at])]
                typos.update({(row, field): text for row in targets})
        place += 1
    return edits.set_cells(table, rows, columns, values, typos)


def _starts_categories(table: Table, column: int, cells: Texts) -> bool:
    """Words typed into an empty crisp column are categories, not typos."""
    return (
        table.kind.holds_categories
        and bool(np.isnan(table.values[:, column]).all())
        and not any(character.isdigit() for cell in cells for character in cell)
        and all(at != column for _, at in table.typos)
        and bool(parse_cells(cells[:100], Kind.CRISP, 1)[1])
    )


def _coded(table: Table, column: int, cells: Texts) -> tuple[Table, Floats]:
    """The table with any new words among the column's categories, and the cells' codes."""
    known = table.categories.get(column)
    codes = {word: code for code, word in enumerate(known or ())}
    words = (cell.strip() for cell in cells)
    coded = np.array([codes.setdefault(word, len(codes)) if word else np.nan for word in words])
    if tuple(codes) != known:
        table = replace(table, categories={**table.categories, column: tuple(codes)})
    return table, coded


def has_header(table: Table, first_row: Sequence[str]) -> bool:
    """Whether a block's first row holds words where values belong."""
    unread = parse_cells(first_row, table.kind, table.parts)[1].values()
    return bool(parse_cells(list(unread), Kind.CRISP, 1)[1])


def retype(table: Table, columns: Sequence[int], as_categories: bool, monitor: Monitor) -> Table:
    """Read crisp columns again, as categories or as numbers. Words become typos, not blanks."""
    rows, repairs = np.arange(len(table)), table.repairs
    for column in columns:
        if (column in table.categories) != as_categories:
            cells = column_texts(table, column)
            table = edits.clear(table, rows, [column])
            table = replace(
                fill_column(table, column, cells, as_categories, monitor), repairs=repairs
            )
    return table


def fill_column(
    table: Table, column: int, cells: Texts, as_categories: bool, monitor: Monitor
) -> Table:
    """Put `cells` in a blank column."""
    rows = np.arange(len(table))
    table = replace(table, categories={c: w for c, w in table.categories.items() if c != column})
    if as_categories:
        table, codes = _coded(table, column, cells)
        return edits.set_cells(table, rows, [column], codes[:, None, None], {})
    values, unread = parse_cells(cells, table.kind, table.parts, None, monitor)
    typos = {(row, column): text for row, text in unread.items()}
    return edits.set_cells(table, rows, [column], values[:, None], typos)
