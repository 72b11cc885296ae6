"""Getting tables into the window: from files, from the clipboard, and again."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.io.projects.project_file import SUFFIX
from fuzzy_workbench.io.reading import SUFFIXES, AmbiguousError, Pasted, Reading, ReadOptions, read
from fuzzy_workbench.io.reading.reloading import options_for, origin_of
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands import recent_files
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.commands.saving import Saving
from fuzzy_workbench.ui.dialogs.file_messages import in_window_words
from fuzzy_workbench.ui.widgets.file_dialogs import ask_files_to_open
from fuzzy_workbench.ui.widgets.file_drops import FileDrops, local_files

if TYPE_CHECKING:
    from fuzzy_workbench.ui.window import MainWindow

_OPTIONS = "Import options…"
_MOST_TOLD = 3


@dataclass(frozen=True)
class Import:
    """document: the one whose table is replaced; None for a new tab.

    failure: why these options could not be used.
    """

    source: Path | Pasted
    options: ReadOptions = field(default_factory=ReadOptions)
    document: Document | None = None
    failure: InputError | None = None

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "Pasted table"


class Opening(CommandGroup):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._pasted: WeakKeyDictionary[Document, Import] = WeakKeyDictionary()
        self._as_read: WeakSet[Table] = WeakSet()
        self._told: list[tuple[str, Notice]] = []
        self._under_way = 0
        FileDrops(window).dropped.connect(self.open_path)

    def commands(self) -> list[Command]:
        return [
            Command(
                "open",
                "&Open…",
                "File",
                10,
                self._ask,
                QKeySequence.StandardKey.Open,
                "folder-open-outline",
                "Open a spreadsheet or a project",
                toolbar=(10, "Open"),
            ),
            Command(
                "recent",
                "Open &recent",
                "File",
                10,
                fill=partial(recent_files.fill, self.open_path),
            ),
            Command(
                "paste-table",
                "&Paste as new table",
                "File",
                10,
                self._paste,
                "Ctrl+Shift+V",
                "content-paste",
                "Open the cells that you copied from a spreadsheet or a paper",
            ),
            Command(
                "reload",
                "Re&load",
                "File",
                12,
                partial(self._again, ask=False),
                "Ctrl+R",
                "refresh",
                "Read this table's file again, with the same choices",
                lambda: self.has_document() and self.document.state.origin is not None,
            ),
            Command(
                "import-options",
                f"&{_OPTIONS}",
                "File",
                12,
                partial(self._again, ask=True),
                help="See and change how this table was read",
                enabled=self._has_source,
            ),
        ]

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() == SUFFIX:
            self.window.feature(Saving).open_project(path)
        else:
            self._read(Import(path))

    def _ask(self) -> None:
        kinds = {"Tables and projects": (*SUFFIXES, SUFFIX), "Projects": (SUFFIX,)}
        for path in ask_files_to_open(self.window, kinds):
            self.open_path(path)

    def _paste(self) -> None:
        clipboard = QApplication.clipboard()
        if paths := local_files(clipboard.mimeData()):
            for path in paths:
                self.open_path(path)
        elif (text := clipboard.text()).strip():
            self._read(Import(Pasted(text)))
        else:
            self.controller.notify("There is nothing to paste. Copy the cells of a table first.")

    def _has_source(self) -> bool:
        document = self.controller.current
        return document is not None and bool(document.state.origin or document in self._pasted)

    def _again(self, ask: bool) -> None:
        document, then = self.document, self._show_dialog if ask else self._read
        if (origin := document.state.origin) is None:
            then(replace(self._pasted[document], document=document))
        else:
            self.controller.run_task(
                f"Reading {Path(origin.path).name}",
                lambda monitor: Import(Path(origin.path), options_for(origin, monitor), document),
                then,
            )

    def _show_dialog(self, wanted: Import) -> None:
        from fuzzy_workbench.ui.dialogs.import_dialog import ImportDialog

        dialog = ImportDialog(
            self.window, wanted.name, wanted.source, wanted.options, wanted.failure
        )
        dialog.chosen.connect(partial(self._read_with, wanted))
        dialog.show()

    def _read_with(self, wanted: Import, options: ReadOptions) -> None:
        self._read(replace(wanted, options=options, failure=None))

    def _read(self, wanted: Import) -> None:
        if not self._under_way:
            self._told.clear()
        self._under_way += 1
        self.controller.run_task(
            f"Reading {wanted.name}",
            partial(read, wanted.source, wanted.options),
            partial(self._arrived, wanted),
            partial(self._failed, wanted),
        )

    def _arrived(self, wanted: Import, reading: Reading) -> None:
        self._under_way -= 1
        source, document, notes = wanted.source, wanted.document, list(reading.notes)
        origin = origin_of(source, wanted.options, reading) if isinstance(source, Path) else None
        self._as_read.add(reading.table)
        if document is not None and document in self.controller.documents:
            if document.state.table not in self._as_read:
                notes.append("It replaces the table as you had it; Undo brings that back.")
            state = replace(document.state.with_table(reading.table), origin=origin)
            if _columns_moved(document.state.table, reading.table):
                state, cleared = state.without_number_lists()
                if cleared:
                    notes.append(f"Columns have moved, so these were reset: {', '.join(cleared)}.")
            if origin and document.state == document.baseline and not self._in_project(document):
                document.baseline = state
            self.controller.change(document, "reload" if origin else "import", state)
        else:
            name = source.stem if isinstance(source, Path) else self._unused(wanted.name)
            document = Document(State.of(name, reading.table, origin))
            document.baseline = document.state if origin else None
            self.controller.add(document)
        if isinstance(source, Path):
            recent_files.remember(source)
        else:
            self._pasted[document] = replace(wanted, document=None)
            self.window.refresh_commands()
        if notes:
            self._tell(replace(wanted, document=document), Notice(" ".join(notes)))

    def _unused(self, name: str) -> str:
        taken = {document.state.name for document in self.controller.documents}
        numbered = (f"{name} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each not in taken)

    def _in_project(self, document: Document) -> bool:
        return self.window.feature(Saving).holds(document)

    def _failed(self, wanted: Import, error: Exception) -> None:
        self._under_way -= 1
        # The traceback holds all the cells that were read.
        if isinstance(error, InputError):
            error.__traceback__ = None
        if isinstance(error, AmbiguousError):
            self._show_dialog(replace(wanted, failure=error))
        elif isinstance(error, InputError):
            self._tell(replace(wanted, failure=error), Notice(in_window_words(error), "error"))
        elif not isinstance(error, Cancelled):
            self.controller.report_error(error)

    def _tell(self, about: Import, notice: Notice) -> None:
        """Files that were opened together share the banner, so that none hides another's news."""
        name = one_line(about.name, 24)
        exists = not isinstance(about.source, Path) or about.source.is_file()
        actions = {_OPTIONS: partial(self._show_dialog, about)} if exists else {}
        text = notice.text if about.name in notice.text else f"{name}: {notice.text}"
        self._told.append((name, replace(notice, text=text, actions=actions)))
        self._told.sort(key=lambda told: told[1].level != "error")
        notice = self._told[0][1]
        if len(self._told) > 1:
            shown, more = self._told[:_MOST_TOLD], len(self._told) - _MOST_TOLD
            lines = [each.text for _, each in shown] + [f"… and {more} more files."] * (more > 0)
            buttons = {
                f"Options for {name}…": run for name, each in shown for run in each.actions.values()
            }
            notice = replace(notice, text="\n".join(lines), actions=buttons)
        self.controller.noticed.emit(notice)


def _columns_moved(old: Table, new: Table) -> bool:
    places = {name: place for place, name in enumerate(old.attributes)}
    return any(places.get(name, place) != place for place, name in enumerate(new.attributes))
