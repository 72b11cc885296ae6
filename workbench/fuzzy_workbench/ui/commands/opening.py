"""Getting tables into the window: from files, the clipboard and the examples."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import Cancelled, InputError, Remedy
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.controller.notices import Action, Line, Notice
from fuzzy_workbench.controller.session import SavedFile
from fuzzy_workbench.figures.views.clusters.object_plots import CENTERS, RECTANGLES
from fuzzy_workbench.figures.views.view_catalogue import unknown_view_notes, view_for
from fuzzy_workbench.io.examples import CASES, EXAMPLES, OF_KINDS, example_documents
from fuzzy_workbench.io.projects.contents import Project
from fuzzy_workbench.io.projects.project_file import SUFFIX
from fuzzy_workbench.io.reading import (
    SUFFIXES,
    AmbiguousError,
    Earlier,
    Pasted,
    Reading,
    ReadOptions,
    read,
)
from fuzzy_workbench.io.reading.describing import EXPERT_TOPICS
from fuzzy_workbench.io.reading.guessing.criteria import ranking_values
from fuzzy_workbench.io.reading.guessing.left_out_rows import WEIGHTS
from fuzzy_workbench.io.reading.options import reshapes
from fuzzy_workbench.io.reading.reader import earlier_for_new_rows
from fuzzy_workbench.io.reading.reloading import options_to_reload, origin_of, with_rows_as_marked
from fuzzy_workbench.io.sheet_settings import after_reading
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.lineage import with_ids_of
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui import recent_files
from fuzzy_workbench.ui.commands.column_commands import ask_orders
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.reading_summary import headline, in_window_words, summary_lines
from fuzzy_workbench.ui.widgets.file_dialogs import ask_files_to_open
from fuzzy_workbench.ui.widgets.file_drops import FileDrops, local_files
from fuzzy_workbench.ui.widgets.number_box import decimal_mark

_OPTIONS = "Import options…"
_REPLACED = "It replaces the table as you had it; Undo brings that back."
_MOST_REPORTED = 3


@dataclass(frozen=True)
class Import:
    """document: the one whose table is replaced; None for a new tab.

    failure: why these options could not be used. placed_in: the analysis whose new rows these are.
    earlier: the plan that known columns are read by.
    """

    source: Path | Pasted
    options: ReadOptions = field(default_factory=ReadOptions)
    document: Document | None = None
    failure: InputError | None = None
    placed_in: Document | None = None
    earlier: Earlier | None = None
    is_reload: bool = False

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "Pasted table"


class Opening(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pasted: WeakKeyDictionary[Document, Import] = WeakKeyDictionary()
        self._as_read: WeakSet[Table] = WeakSet()
        self._reported: list[tuple[str, Notice]] = []
        self._under_way = 0
        context.session.file_used.connect(self._remember)
        FileDrops(self.workspace.window()).dropped.connect(self.open_path)

    def commands(self) -> list[Command]:
        return [
            Command("open", "&Open…", self._ask, shortcut=QKeySequence.StandardKey.Open),
            Command("recent", "Open &recent", fill=partial(recent_files.fill, self.open_path)),
            Command("paste-table", "&Paste as new table", self._paste, shortcut="Ctrl+Shift+V"),
            Command(
                "place-new-rows",
                "Place new &rows…",
                self._ask_for_new_rows,
                self.has_clusters,
                help="Put another table's rows in these clusters, which stay as they are",
            ),
            Command("reload", "Re&load", partial(self._again, False), self._has_file, "Ctrl+R"),
            Command("import-options", f"&{_OPTIONS}", partial(self._again, True), self._has_source),
        ]

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() == SUFFIX:
            self.context.session.load(path, self._project_arrived)
        else:
            self._read(Import(path))

    def _remember(self, path: Path) -> None:
        recent_files.remember(path)

    def _project_arrived(self, loaded: tuple[SavedFile, Project]) -> None:
        (file, project), session = loaded, self.context.session
        if file == session.file and not session.closed_tabs():
            self.controller.notify(f"{file.path.name} is open already.")
            return
        others, actions = list(self.controller.documents), []
        notes = project.notes + unknown_view_notes(tab.viewing for tab in project.tabs)
        adopt = session.show_project(project, file)
        if others:
            notes.append(
                f"{file.path.name} opened beside your other tabs, so Save will ask for a file name."
            )
            actions.append(
                Action("Close the other tabs", partial(self._close_others, others, adopt))
            )
        else:
            adopt()
        if notes:
            notice = Notice(" ".join(notes), actions=actions, document=self.controller.current)
            self.controller.noticed.emit(replace(notice, lasting=True))

    def _close_others(self, others: list[Document], adopt: Callable[[], None]) -> None:
        others = [document for document in others if document in self.controller.documents]
        if self.context.may_close(others):
            saved_elsewhere = self.context.session.file is not None
            for document in others:
                self.controller.close(document)
            if not saved_elsewhere:
                adopt()

    def _ask(self) -> None:
        kinds = {"Tables and projects": (*SUFFIXES, SUFFIX), "Projects": (SUFFIX,)}
        for path in ask_files_to_open(self.workspace, kinds):
            self.open_path(path)

    def _ask_for_new_rows(self) -> None:
        document = self.analysed
        table = document.state.table

        def wanted(path: Path, monitor: Monitor) -> Import:
            earlier = earlier_for_new_rows(table, path, ReadOptions())
            return Import(path, placed_in=document, earlier=earlier)

        for path in ask_files_to_open(self.workspace, {"Tables": SUFFIXES})[:1]:
            work = partial(wanted, path.absolute())
            self.controller.run_task(f"Reading {path.name}", work, self._read)

    def _paste(self) -> None:
        clipboard = QApplication.clipboard()
        if paths := local_files(clipboard.mimeData()):
            for path in paths:
                self.open_path(path)
        elif (text := clipboard.text()).strip():
            self._read(Import(Pasted(text, decimal_mark())))
        else:
            self.controller.notify("There is nothing to paste. Copy the cells of a table first.")

    def _has_file(self) -> bool:
        return self.has_document() and self.document.state.origin is not None

    def _has_source(self) -> bool:
        return self._has_file() or (self.has_document() and self.document in self._pasted)

    def _again(self, ask: bool) -> None:
        document, then = self.document, self._show_dialog if ask else self._read
        origin, table = document.state.origin, document.state.table
        if origin is None:
            source, options = self._pasted[document].source, self._pasted[document].options
        else:
            source, options = Path(origin.path), ReadOptions.of(origin.options)
        options, earlier = options_to_reload(options, table), Earlier.of(table)
        then(Import(source, options, document, earlier=earlier, is_reload=not ask))

    def _show_dialog(self, wanted: Import) -> None:
        from fuzzy_workbench.ui.dialogs.import_dialog import ImportDialog

        dialog = ImportDialog(
            self.context, wanted.name, wanted.source, wanted.options, wanted.earlier, wanted.failure
        )
        dialog.chosen.connect(partial(self._read_with, wanted))
        dialog.show()

    def _read_with(self, wanted: Import, options: ReadOptions, earlier: Earlier | None) -> None:
        self._read(replace(wanted, options=options, earlier=earlier, failure=None))

    def _take(self, wanted: Import, remedy: Remedy) -> None:
        if remedy.value is None:
            self._show_dialog(wanted)
        else:
            earlier = None if reshapes(remedy) else wanted.earlier
            self._read_with(wanted, wanted.options.after(remedy), earlier)

    def _read(self, wanted: Import) -> None:
        if not self._under_way:
            self._reported.clear()
        self._under_way += 1
        self.controller.run_task(
            f"Reading {wanted.name}",
            partial(_read, wanted, wanted.document.state.table if wanted.document else None),
            partial(self._arrived, wanted),
            partial(self._failed, wanted),
        )

    def _arrived(self, wanted: Import, reading: Reading) -> None:
        self._under_way -= 1
        source, document, lines = wanted.source, wanted.document, []
        origin = origin_of(source, reading) if isinstance(source, Path) else None
        self._as_read.add(reading.table)
        if document is not None and document in self.controller.documents:
            if (before := document.state.table) not in self._as_read:
                lines.append(Line(_REPLACED, doubtful=True))
            state = replace(document.state.with_table(reading.table), origin=origin)
            state = after_reading(state, before)
            if origin:
                self.context.session.reloaded(document, state)
            self.controller.change(document, "reload" if wanted.is_reload else "import", state)
        else:
            name = Path(origin.path).stem if origin else self.controller.unused_name(wanted.name)
            document = Document(after_reading(State.of(name, reading.table, origin)))
            document.baseline = document.state if origin else None
            self.controller.add(document)
            if (analysed := wanted.placed_in) and analysed in self.controller.documents:
                self.controller.set_parameters(analysed, {"assign": document.id})
                self.controller.bring_to_front(analysed)
                self._show_new_rows(analysed)
        if isinstance(source, Path):
            recent_files.remember(source)
        else:
            self._pasted[document] = replace(wanted, document=None)
            self.context.refresh_actions()
        wanted = replace(wanted, document=document, placed_in=None, is_reload=False)
        if lines := lines + self._lines(wanted, document, reading):
            options = Action(_OPTIONS, partial(self._show_dialog, wanted))
            # After an edit, another reading would undo it.
            notice = Notice(headline(reading), "info", [options], about=reading.table, lines=lines)
            self.controller.noticed.emit(replace(notice, document=document))
            self._tell_failures()

    def _show_new_rows(self, analysed: Document) -> None:
        self.workspace.results.show_listing(Topic.NEW_ROWS)
        result, shown = self.controller.outcome(analysed).result, analysed.view_state.shown
        views = [view_for(result, name, at) for at, name in enumerate(shown) if result]
        if result and CENTERS.fits(result) and not {CENTERS, RECTANGLES}.intersection(views):
            self.workspace.plots.active.choose(CENTERS.name)

    def _lines(self, wanted: Import, document: Document, reading: Reading) -> list[Line]:
        """With buttons for the next step, where a note has one."""
        combine = Action("Combine the experts…", self.context.actions["combine_experts"].trigger)
        steps = {topic: [combine] for topic in EXPERT_TOPICS}
        if groups := _unordered_groups(reading):
            steps["unordered"] = [Action("Give their order…", partial(self._ask_orders, groups))]
        weights = {"weights": reading.plan.weights}
        if (
            reading.plan.weights
            and "weights" in METHODS[document.state.method].parameter_type.specs()
        ):
            use = partial(self.controller.set_parameters, document, weights)
            steps[WEIGHTS] = [Action("Use as the weights", use)]
        lines = summary_lines(reading, partial(self._take, wanted))
        for at, note in enumerate(reading.account):
            if step := steps.get(note.topic):
                lines[at] = lines[at]._replace(actions=[*step, *lines[at].actions], doubtful=True)
        if values := ranking_values(reading.table):
            said = " and ".join("weights" if name == "weights" else "costs" for name in values)
            ranking = Action(f"Rank with these {said}", partial(self._rank, document, values))
            lines.insert(0, Line(f"The sheet gives {said} for a ranking.", [ranking], True))
        return sorted(lines, key=lambda line: not line.doubtful)

    def _ask_orders(self, groups: list[list[int]]) -> None:
        if editor := self.workspace.editors.editor:
            ask_orders(editor, groups)

    def _rank(self, document: Document, values: Values) -> None:
        state = document.state.with_method(rank.name).with_values({**values, "weighting": None})
        self.controller.change(document, "rank", state)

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
        """Files that failed together share the banner, so that none hides another."""
        name = one_line(about.name, 24)
        exists = not isinstance(about.source, Path) or about.source.is_file()
        actions = [Action(_OPTIONS, partial(self._show_dialog, about))] if exists else []
        text = notice.text if about.name in notice.text else f"{name}: {notice.text}"
        self._reported.append((name, replace(notice, text=text, actions=actions)))
        self._tell_failures()

    def _tell_failures(self) -> None:
        if not self._reported:
            return
        notice = self._reported[0][1]
        if len(self._reported) > 1:
            shown, more = self._reported[:_MOST_REPORTED], len(self._reported) - _MOST_REPORTED
            lines = [each.text for _, each in shown] + (
                [f"… and {more} more files."] if more > 0 else []
            )
            buttons = [
                Action(f"Options for {name}…", run)
                for name, each in shown
                for _, run in each.actions
            ]
            notice = replace(notice, text="\n".join(lines), actions=buttons)
        self.controller.noticed.emit(notice)


def _unordered_groups(reading: Reading) -> list[list[int]]:
    """The ids of the columns whose answers have no known order, grouped by those answers."""
    table, groups = reading.table, dict[frozenset[str], list[int]]()
    names = {name for x in reading.plan.remarks if x.topic == "unordered" for name in x.subjects}
    for at, answers in table.categories.items():
        if table.attributes[at] in names:
            groups.setdefault(frozenset(answers), []).append(table.attribute_ids[at])
    return list(groups.values())


def _read(wanted: Import, replaced: Table | None, monitor: Monitor) -> Reading:
    reading = read(wanted.source, wanted.options, monitor, wanted.earlier)
    table = reading.table if replaced is None else with_ids_of(replaced, reading.table)
    if replaced is not None and wanted.is_reload:
        table = with_rows_as_marked(replaced, table)
    return replace(reading, table=table)


class Examples(CommandGroup):
    def commands(self) -> list[Command]:
        return [Command("examples", "&Examples", fill=self._fill)]

    def open_example(self, name: str) -> None:
        show = partial(self._show, name)
        self.controller.run_task("Opening the example", lambda _: example_documents(name), show)

    def _fill(self, menu: QMenu) -> None:
        more = menu.findChild(QMenu) or QMenu("&More kinds of cell", menu)
        more.clear()
        for name, example in EXAMPLES.items():
            if name == next(iter(CASES)):
                menu.addSeparator()
            text, place = f"{example.title}: {example.about}", more if name in OF_KINDS else menu
            place.addAction(text, partial(self.open_example, name))
        menu.addSeparator()
        menu.addMenu(more)

    def _show(self, name: str, documents: list[Document]) -> None:
        self.controller.add(*documents)
        if note := EXAMPLES[name].note:
            self.controller.notify(note)
