"""The Fuzzy Workbench program: its window, command line and files."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from fuzzy_workbench.version import __version__

if TYPE_CHECKING:
    from fuzzy_algorithms.data.table import Table
    from fuzzy_workbench.figures.figure_api import plot, write_figure, write_report, write_section
    from fuzzy_workbench.io.examples import example
    from fuzzy_workbench.io.own_measures import own_measures
    from fuzzy_workbench.io.projects.project_file import load_project, save_project
    from fuzzy_workbench.io.reading import Source, read_table
    from fuzzy_workbench.io.streams import print_in_utf8
    from fuzzy_workbench.io.writing.annotated_sheet import write_annotated
    from fuzzy_workbench.io.writing.spreadsheets import write_result
    from fuzzy_workbench.io.writing.table_files import write_table

__all__ = [
    "__version__",
    "example",
    "load_project",
    "own_measures",
    "plot",
    "print_in_utf8",
    "read_table",
    "save_project",
    "show",
    "write_annotated",
    "write_figure",
    "write_report",
    "write_result",
    "write_section",
    "write_table",
]
_MODULES = (
    "io.reading",
    "figures.figure_api",
    "io.examples",
    "io.own_measures",
    "io.projects.project_file",
    "io.streams",
    "io.writing.annotated_sheet",
    "io.writing.spreadsheets",
    "io.writing.table_files",
)


def __getattr__(name: str) -> Any:
    """The exports are imported when they are first used, so that a command starts sooner."""
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def show(*tables: "Table | Source", **named: "Table | Source") -> None:
    """Open the window on tables, DataFrames or files, and return when it is closed."""
    from fuzzy_algorithms.data.table import Table
    from fuzzy_workbench.app import open_window
    from fuzzy_workbench.io.reading import read_table

    numbered = [(f"Table {number}", table) for number, table in enumerate(tables, 1)]
    opened = [
        (name, replace(each if isinstance(each, Table) else read_table(each), frame_index=None))
        for name, each in (*numbered, *named.items())
    ]
    open_window(tables=opened)
