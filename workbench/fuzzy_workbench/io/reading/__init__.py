"""Reading tables from text files, workbooks, the clipboard and DataFrames.

`reader` takes a source through four steps:

1. `text_files` or `workbooks` gives a `Grid`: the cells as they stand. Each format of another tool
   is one module that they call.
2. `layout` finds the header and the rows, and gives `Column`s, which describe their own values.
3. `plan` gives each column a role (`roles`, `pairing`, `left_out`) and the table a kind (`kinds`).
4. `assembly` builds the `Table`.

A guess that is only likely adds a `Note` with the other reading, and an open one asks.
"""

from fuzzy_workbench.io.reading.notes import AmbiguousError, GuessWarning
from fuzzy_workbench.io.reading.options import ReadOptions, Role
from fuzzy_workbench.io.reading.reader import (
    SUFFIXES,
    Pasted,
    Preview,
    Reading,
    Source,
    SourceColumn,
    preview,
    read,
    read_table,
)

__all__ = [
    "SUFFIXES",
    "AmbiguousError",
    "GuessWarning",
    "Pasted",
    "Preview",
    "ReadOptions",
    "Reading",
    "Role",
    "Source",
    "SourceColumn",
    "preview",
    "read",
    "read_table",
]
