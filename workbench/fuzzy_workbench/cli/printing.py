"""Results for a terminal, and as JSON."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.wording import number_text, one_line
from fuzzy_workbench.io.writing.formatted_table import padded

_MOST_ROWS = 25
_MOST_COLUMNS = 12


def print_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(_plain(data), allow_nan=False))


def _plain(value: Any) -> Any:
    """Arrays as lists, and NaN as null."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        if value.dtype.kind == "f" and not (known := np.isfinite(value)).all():
            value = np.where(known, value, np.array(None))
        return value.tolist()
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [each if isinstance(each, str) else _plain(each) for each in value]
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_listing(listing: Listing, most_rows: int = _MOST_ROWS) -> None:
    """An aligned table, cut short if it is long or wide."""
    header, columns = listing.header[:_MOST_COLUMNS], listing.columns[:_MOST_COLUMNS]
    body = zip(*(map(_cell, column[:most_rows].tolist()) for column in columns), strict=True)
    numeric = [column.dtype.kind in "iuf" for column in columns]
    print(f"\n{listing.title}")
    for row in padded([[*map(one_line, header)], *map(list, body)], numeric, widest=140):
        print("  " + "  ".join(row).rstrip())
    beyond = {"rows": len(listing) - most_rows, "columns": len(listing.header) - _MOST_COLUMNS}
    if more := [f"{count:,} more {noun}" for noun, count in beyond.items() if count > 0]:
        print(f"  … {' and '.join(more)}")


def _cell(value: object) -> str:
    return number_text(value, 4) if isinstance(value, float) else one_line(str(value), 70)


def print_notes(notes: tuple[str, ...]) -> None:
    if notes:
        print("", *(f"Note: {note}" for note in notes), sep="\n")
