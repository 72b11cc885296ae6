"""`inspect`: how a file is read."""

import argparse
from dataclasses import asdict
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.parameters import Parameters
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.preparation import Steps, prepare
from fuzzy_algorithms.data.repairs import find_problems
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import faults
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.cli.arguments import add_file, add_settings, given, notes_of, reading_of
from fuzzy_workbench.cli.printing import print_json, print_listing, print_notes
from fuzzy_workbench.io.reading import Reading

_SHOWN_ROWS = 5
_SHOWN_PROBLEMS = 20


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("inspect", help="show how a file is read")
    add_file(parser)
    add_settings(parser, "bad cells", Parameters)
    parser.set_defaults(run=_inspect)


def _inspect(arguments: argparse.Namespace) -> None:
    invalid = Parameters.of(given(arguments, Parameters)).invalid
    reading = reading_of(arguments)
    table, notes = reading.table, notes_of(reading)
    if invalid in ("drop", "repair"):
        prepared = prepare(table, Steps(invalid))
        table, notes = prepared.table, notes + prepared.notes
    if arguments.json:
        print_json(table_json(table) | {"options": reading.options.as_dict(), "notes": notes})
    else:
        _print(table, reading)
        print_notes(notes)


def table_json(table: Table) -> dict[str, Any]:
    values: Any = table.values
    if table.words:
        values = values.astype(object)
        for column, words in table.words.items():
            values[:, column, 0] = np.array([*words, None], object)[table.category_codes(column)]
    return {
        "kind": table.kind.name,
        **({"q": table.kind.power} if table.kind.has_power else {}),
        "objects": table.objects,
        "attributes": table.attributes,
        "label": None if table.labels is None else table.label_header,
        "labels": table.labels,
        "values": values,
        "left_out_objects": table.objects[sorted(table.left_out_rows)],
        "left_out_attributes": [table.attributes[at] for at in sorted(table.left_out_attributes)],
        "unused_columns": [column.name for column in table.unused],
        "problems": [asdict(problem) for problem in find_problems(table)],
    }


def _print(table: Table, reading: Reading) -> None:
    attributes = count_of(len(table.attributes), f"{table.caption} attribute")
    label = "no label" if table.labels is None else f"label {one_line(table.label_header)}"
    print(f"{count_of(len(table), 'object')} × {attributes}, {label}")
    headers = texts(column.header for column in reading.plan.columns)
    captions = texts(column.caption(table.kind) for column in reading.plan.columns)
    print_listing(Listing("Columns", ("Column", "Taken as"), (headers, captions)), 60)
    print_cells(table)


def print_cells(table: Table) -> None:
    """The first rows, and the bad cells."""
    rows = range(min(len(table), _SHOWN_ROWS))
    cells = [
        texts(cell_text(table, row, column, 6) for row in rows)
        for column in range(len(table.attributes))
    ]
    header = (table.object_header, *table.attributes)
    print_listing(Listing("First rows", header, (table.objects[:_SHOWN_ROWS], *cells)))
    if bad := int(np.count_nonzero(faults(table.kind, table.values))):
        print(f"\n{count_of(bad, 'bad cell')}", *find_problems(table, _SHOWN_PROBLEMS), sep="\n  ")
        if bad > _SHOWN_PROBLEMS:
            print(f"  … {bad - _SHOWN_PROBLEMS:,} more")
