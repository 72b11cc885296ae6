"""Reading tables from text files, workbooks, the clipboard and DataFrames."""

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
