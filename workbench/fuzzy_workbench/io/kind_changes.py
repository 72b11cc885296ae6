"""A table's own numbers taken as another kind. Unlike a conversion, this changes none of them."""

from dataclasses import replace
from typing import Any

import numpy as np

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.columns import Column, FileColumn, Role
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.numeric import PAIRS
from fuzzy_algorithms.data.notation import column_texts
from fuzzy_algorithms.data.table import Table, check_size, new_ids
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.reading.decoding.grid import Grid
from fuzzy_workbench.io.reading.guessing.proposal import propose
from fuzzy_workbench.io.reading.options import NONE, ReadOptions
from fuzzy_workbench.io.writing.table_files import output_columns
from fuzzy_workbench.model.cells import parse_cells
from fuzzy_workbench.model.pasting import BETWEEN_PARTS


def with_kind(
    table: Table, kind: Kind, pairing: str | None = None, monitor: Monitor = SILENT
) -> Table:
    """Crisp columns are paired as in a file, and values of several parts split into columns."""
    if kind in (table.kind, table.kind.name):
        return table
    table = replace(table, true_centers=None, repairs=None)
    if kind.is_matrix:
        if table.parts > 2 or table.words:
            raise InputError("Each cell of a matrix is one number, or a pair (S, D).")
        return _as_kind(table, PAIRS if table.parts == 2 else kind)
    if len(kind.parts) == 1:
        return replace(table, kind=kind) if table.kind.parts == kind.parts else _split(table, kind)
    if len(table.kind.parts) == 1:
        return _paired(table, kind, pairing, monitor)
    numbers = table.values.reshape(-1, table.parts)
    if len(kind.parts) == table.parts + 1:
        # A last number such as π was dropped on reading, since it follows from the others.
        numbers = table.kind.with_remainder(numbers)
    kind = kind if ":" in kind else kind.fitted_to(numbers[np.isfinite(numbers).all(axis=1)])
    cells = kind.from_written(numbers)
    if (np.isnan(cells).all(axis=1) > np.isnan(numbers).all(axis=1)).any():
        raise InputError(f"Cells of {table.parts} numbers cannot all be {kind.caption} values.")
    values = cells.reshape(len(table), len(table.attributes), -1).copy()
    # What was a typo may be a value of the new kind.
    places = list(table.typos)
    parsed, unread = parse_cells(list(table.typos.values()), kind, values.shape[2])
    for place, cell in zip(places, parsed, strict=True):
        values[place] = cell
    typos = {places[at]: text for at, text in unread.items()}
    return _as_kind(table, kind, values=values, typos=typos)


def _as_kind(table: Table, kind: Kind, **changes: Any) -> Table:
    columns = (column.without_part_headers() for column in table.attribute_columns)
    return table.with_attributes(columns, kind=kind, **changes)


def _split(table: Table, kind: Kind) -> Table:
    parts, count = table.parts, len(table.attributes) * table.parts
    check_size(len(table), count)
    ids = new_ids(count)
    ids[::parts] = table.attribute_ids
    columns = output_columns(table, split=True)
    names = {(c.field - 1) * parts + c.part - 1: c.header for c in columns if c.part}
    values = table.values.reshape(len(table), count, 1).copy()
    typos: dict[tuple[int, int], str] = {}
    for (row, column), text in table.typos.items():
        pieces, first = text.split(BETWEEN_PARTS, parts - 1), column * parts
        values[row, first : first + len(pieces)], unread = parse_cells(pieces, kind, 1)
        typos |= {(row, first + part): piece for part, piece in unread.items()}
    sources = [
        column.sources[at : at + 1] for column in table.attribute_columns for at in range(parts)
    ]
    return table.with_attributes(
        (
            Column(id, names[at], Role.VALUES, sources=sources[at])
            for at, id in enumerate(ids.tolist())
        ),
        kind=kind,
        values=values,
        typos=typos,
        left_out_attributes=frozenset(
            at for at in range(count) if at // parts in table.left_out_attributes
        ),
    )


def _paired(table: Table, kind: Kind, pairing: str | None, monitor: Monitor) -> Table:
    """Each attribute takes the id of its first column. What pairs with nothing is left out."""
    count, aside = len(table.attributes), table.words.keys() | table.left_out_attributes
    cells = np.empty((len(table) + 1, count), object)
    cells[0] = table.attributes
    for at in range(count):
        cells[1:, at] = column_texts(table, at)
    options = ReadOptions(
        header_row=1,
        header_rows=1,
        all_rows=True,
        decimal="point",
        kind=str(kind),
        pairing=pairing,
        names=NONE,
        label=NONE,
        missing=(NONE,),
        keep=tuple(str(at + 1) for at in range(count)),
        roles=tuple("skip" if at in aside else "auto" for at in range(count)),
    )
    new = propose(Grid(cells, all_objects=True), options, None, monitor)

    def continued(column: Column) -> Column:
        old = [table.attribute_columns[source.place] for source in column.sources]
        sources = tuple(FileColumn(s.place, each.name) for each in old for s in each.sources[:1])
        return replace(column, id=old[0].id, sources=sources if len(sources) == len(old) else ())

    names, *others = table.text_columns
    return replace(
        table,
        kind=new.kind,
        values=new.values,
        columns=(
            names,
            *map(continued, new.attribute_columns),
            *others,
            *map(continued, new.unused),
        ),
        typos=new.typos,
        left_out_attributes=frozenset(),
    )
