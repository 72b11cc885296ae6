"""Every group of commands, and where each command stands in the menus and the toolbar."""

from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_workbench.ui.commands.cell_commands import CellCommands
from fuzzy_workbench.ui.commands.column_commands import ColumnCommands
from fuzzy_workbench.ui.commands.command import CommandGroup
from fuzzy_workbench.ui.commands.copying import CopyAnalysis, CopyTables
from fuzzy_workbench.ui.commands.exporting import Exporting
from fuzzy_workbench.ui.commands.figure_commands import Figures
from fuzzy_workbench.ui.commands.file_changes import FileChanges
from fuzzy_workbench.ui.commands.help import Help
from fuzzy_workbench.ui.commands.opening import Examples, Opening
from fuzzy_workbench.ui.commands.pin_commands import Pins
from fuzzy_workbench.ui.commands.row_commands import RowCommands
from fuzzy_workbench.ui.commands.saving import Recovery, Saving
from fuzzy_workbench.ui.commands.search import Search
from fuzzy_workbench.ui.commands.step_commands import StepCommands
from fuzzy_workbench.ui.commands.tab_commands import TabCommands
from fuzzy_workbench.ui.commands.tool_commands import Converting, Tools
from fuzzy_workbench.ui.commands.view_commands import ViewCommands

COMMAND_GROUPS: tuple[type[CommandGroup], ...] = (
    TabCommands,
    StepCommands,
    ViewCommands,
    Examples,
    Pins,
    CellCommands,
    RowCommands,
    ColumnCommands,
    Opening,
    FileChanges,
    Saving,
    Recovery,
    Exporting,
    Converting,
    Tools,
    Figures,
    CopyTables,
    CopyAnalysis,
    Search,
    Help,
)


# Each string is a group of keys, with a line between groups. A capital marks a submenu.
# A command that only does what a click on a tab or a slider does is left to its key and to Search.
MENUS = {
    "&File": (
        "new open recent paste-table generate examples",
        "reload import-options",
        "save save-as recover Export",
        "close quit",
    ),
    "&Edit": (
        "undo redo",
        "cut copy copy-parts paste clear fill-down",
        "select-all find replace",
        "copy-figure copy-plot-latex copy-table-as copy-results-as copy-analysis-as",
    ),
    "&Table": (
        "Rows Columns Roles Sort",
        "rows-as-samples row-as-weights",
        "leave-out-bad repair",
        "kind Convert rename-table",
    ),
    "&Analysis": (
        "pin Pins",
        "select-outliers select-boundary place-new-rows",
        "measure-lab",
        "reset",
    ),
    "&View": ("split fill fit-layout unzoom", "appearance glyphs theme", "present"),
    "&Help": ("search manual", "desktop-shortcut about"),
}
SUBMENUS = {
    "Export": (
        "export-figure export-animation export-window",
        "export-slides add-slide remove-slide",
        "export-report export-section",
        "export-annotated export-results export-listing export-table export-table-columns",
    ),
    "Rows": ("insert-rows append-rows delete-rows leave-out-rows",),
    "Columns": (
        "insert-columns append-columns delete-columns rename-column add-label",
        "add-pole remove-pole",
    ),
    "Roles": ("names-column label-column numbers categories ordered dates leave-out-columns",),
    "Sort": ("sort-up sort-down sort-by-cluster",),
    "Convert": (" ".join(CONVERSIONS),),
    "Pins": ("pins select-moved restore-pin remove-pin",),
}
PLOT_MENU = (
    "copy-figure add-slide copy-plot-latex export-figure",
    "appearance unzoom split",
    "pin select-moved restore-pin",
)
# Each button's caption and icon, by its command or submenu.
TOOLBAR = {
    "open": ("Open", "folder-open-outline"),
    "save": ("Save", "content-save-outline"),
    "undo": ("Undo", "undo"),
    "pin": ("Pin", "pin-outline"),
    "Export": ("Export", "export-variant"),
    "search": ("Search", "magnify"),
}
