"""Undo, tabs, panes, themes, and the keys that step through things."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.command import Command, EditorCommands, add_ticked
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.theming import MODES
from fuzzy_workbench.ui.widgets.plain_text import caption

Keys = QKeySequence.StandardKey


class WindowCommands(EditorCommands):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.workspace.editors.new_requested.connect(self._ask_for_new)

    def commands(self) -> list[Command]:
        opened, clustered, step = self.has_document, self.has_clusters, self._step_clusters
        workspace = self.workspace
        panes, plots, editors = workspace.panes, workspace.plots, workspace.editors
        return [
            Command("new", "&New table…", self._ask_for_new, shortcut=Keys.New),
            Command("rename-table", "Rename table", self._rename, opened),
            Command("close", "&Close tab", self._close_tab, opened, "Ctrl+W"),
            Command("quit", "&Quit", workspace.window().close, shortcut="Ctrl+Q"),
            self._history("undo", "&Undo", self.controller.undo, Keys.Undo),
            self._history("redo", "&Redo", self.controller.redo, Keys.Redo),
            Command("reset", "&Reset the settings", self._reset, opened),
            Command("cancel", "Cancel running work", self.controller.cancel, shortcut="Ctrl+."),
            Command(
                "split",
                "&Two plots side by side",
                self._split,
                opened,
                "Ctrl+\\",
                checked=self._is_split,
            ),
            Command(
                "fill",
                "This pane &fills the window",
                workspace.toggle_filling,
                panes.isVisible,
                "Ctrl+Shift+F",
                checked=lambda: panes.filling is not None,
            ),
            Command(
                "fit-layout",
                "Fit the &layout to the table",
                lambda: panes.set_fitted(not panes.fitted),
                checked=lambda: panes.fitted,
            ),
            Command("glyphs", "&Bars in cells", self._toggle_bars, checked=lambda: editors.glyphs),
            Command("theme", "T&heme", fill=self._list_themes),
            Command("unzoom", "Show the whole plot", plots.reset_zoom, opened, "Ctrl+0"),
            Command("next-part", "Next pane", workspace.focus_next_part, opened, "F6"),
            *self._steps("view", "plot", plots.step_view, "Ctrl+]", "Ctrl+["),
            *self._steps("tab", "table", self._step_tab, "Ctrl+PgDown", "Ctrl+PgUp"),
            Command("more-clusters", "More clusters", partial(step, 1), clustered, "Ctrl+="),
            Command("fewer-clusters", "Fewer clusters", partial(step, -1), clustered, "Ctrl+-"),
        ]

    def _history(
        self, key: str, text: str, move: Callable[[Document], None], keys: Keys
    ) -> Command:
        def step() -> str:
            document = self.controller.current
            return caption((document and getattr(document.history, f"{key}_label")) or "")

        return Command(
            key,
            text,
            lambda: move(self.document),
            lambda: bool(step()),
            keys,
            live_text=lambda: f"{text} {step()}",
        )

    def _steps(self, key: str, noun: str, step: Callable[[int], None], *keys: str) -> list[Command]:
        return [
            Command(
                f"{way}-{key}", f"{way.title()} {noun}", partial(step, by), self.has_document, own
            )
            for way, by, own in zip(("next", "previous"), (1, -1), keys, strict=True)
        ]

    def _ask_for_new(self) -> None:
        from fuzzy_workbench.ui.dialogs.blank_table_dialog import BlankTableDialog

        dialog = BlankTableDialog(self.workspace)
        dialog.made.connect(self._open_new)
        dialog.open()

    def _open_new(self, table: Table) -> None:
        taken = {document.state.name for document in self.controller.documents}
        name = next(name for number in count(1) if (name := f"Table {number}") not in taken)
        self.controller.add(Document(State.of(name, table)))
        self.editor.setFocus()

    def _rename(self) -> None:
        self.workspace.editors.begin_rename(self.controller.documents.index(self.document))

    def _toggle_bars(self) -> None:
        self.workspace.editors.set_glyphs(not self.workspace.editors.glyphs)

    def _step_clusters(self, step: int) -> None:
        result = self.result
        assert isinstance(result, Clustering)
        if changes := result.parameters_for_step(step):
            self.controller.set_parameters(self.analysed, changes)
        else:
            self.controller.notify(
                f"No single step gives {'more' if step > 0 else 'fewer'} clusters."
            )

    def _close_tab(self) -> None:
        self.context.close_document(self.document)

    def _reset(self) -> None:
        self.controller.reset_parameters(self.analysed)

    def _is_split(self) -> bool:
        return self.has_document() and len(self.analysed.viewing.shown) > 1

    def _split(self) -> None:
        viewing = self.analysed.viewing
        shown = viewing.shown[:1] if self._is_split() else (*viewing.shown, "")
        self.controller.set_viewing(self.analysed, replace(viewing, shown=shown))

    def _step_tab(self, step: int) -> None:
        documents = self.controller.documents
        self.controller.bring_to_front(
            documents[(documents.index(self.document) + step) % len(documents)]
        )

    def _list_themes(self, menu: QMenu) -> None:
        for mode, text in MODES.items():
            choose = partial(self.context.themes.set_mode, mode)
            add_ticked(menu, text, choose, mode == self.context.themes.mode)
