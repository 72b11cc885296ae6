"""Undo, tabs, panes and themes."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence

from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.theming import MODES
from fuzzy_workbench.ui.widgets.plain_text import caption

Keys = QKeySequence.StandardKey


class Basics(CommandGroup):
    def commands(self) -> list[Command]:
        has_document, panes = self.has_document, self.workspace.panes
        return [
            Command(
                "close", "&Close tab", "File", 90, self._close_tab, "Ctrl+W", enabled=has_document
            ),
            Command("quit", "&Quit", "File", 90, self.workspace.window().close, "Ctrl+Q"),
            Command(
                "undo",
                "&Undo",
                "Edit",
                10,
                self._undo,
                Keys.Undo,
                "undo",
                enabled=lambda: bool(self._undo_label()),
                live_text=lambda: f"&Undo {self._undo_label()}",
                toolbar=(20, "Undo"),
            ),
            Command(
                "redo",
                "&Redo",
                "Edit",
                10,
                self._redo,
                Keys.Redo,
                "redo",
                enabled=lambda: bool(self._redo_label()),
                live_text=lambda: f"&Redo {self._redo_label()}",
                toolbar=(21, "Redo"),
            ),
            Command(
                "reset",
                "&Reset parameters",
                "Analysis",
                80,
                self._reset,
                icon="restore",
                enabled=has_document,
            ),
            Command(
                "cancel", "Cancel running work", "Analysis", 80, self.controller.cancel, "Ctrl+."
            ),
            Command(
                "split",
                "&Two plots side by side",
                "View",
                10,
                self._split,
                "Ctrl+\\",
                "view-split-vertical",
                "Show a second plot beside the first",
                has_document,
                self._is_split,
                toolbar=(31, "Two plots"),
            ),
            Command(
                "fill",
                "This pane &fills the window",
                "View",
                5,
                self.workspace.toggle_filling,
                "Ctrl+Shift+F",
                help="Give the table, the results or the plot all the room, and back",
                enabled=lambda: has_document() and panes.isVisible(),
                checked=lambda: panes.filling is not None,
            ),
            Command(
                "fit-layout",
                "Fit the &layout to the table",
                "View",
                5,
                lambda: panes.set_fitted(not panes.fitted),
                help="Move the dividers to suit the open tables. Dragging one turns this off",
                checked=lambda: panes.fitted,
            ),
            Command(
                "unzoom",
                "Show the whole plot",
                "View",
                10,
                self.workspace.plots.reset_zoom,
                "Ctrl+0",
                enabled=has_document,
            ),
            Command(
                "next-view",
                "Next plot",
                "View",
                20,
                partial(self.workspace.plots.step_view, 1),
                "Ctrl+]",
                enabled=has_document,
            ),
            Command(
                "previous-view",
                "Previous plot",
                "View",
                20,
                partial(self.workspace.plots.step_view, -1),
                "Ctrl+[",
                enabled=has_document,
            ),
            Command(
                "next-tab",
                "Next table",
                "View",
                20,
                partial(self._step_tab, 1),
                "Ctrl+PgDown",
                enabled=has_document,
            ),
            Command(
                "previous-tab",
                "Previous table",
                "View",
                20,
                partial(self._step_tab, -1),
                "Ctrl+PgUp",
                enabled=has_document,
            ),
            Command(
                "next-part",
                "Go to the next &part of the window",
                "View",
                20,
                self.workspace.focus_next_part,
                "F6",
                enabled=has_document,
            ),
            *(
                Command(
                    f"theme-{mode}",
                    text,
                    "View/&Theme",
                    50,
                    partial(self.context.themes.set_mode, mode),
                    checked=partial(self._has_mode, mode),
                )
                for mode, text in MODES.items()
            ),
        ]

    def _undo_label(self) -> str:
        return caption((self.has_document() and self.document.history.undo_label) or "")

    def _redo_label(self) -> str:
        return caption((self.has_document() and self.document.history.redo_label) or "")

    def _undo(self) -> None:
        self.controller.undo(self.document)

    def _redo(self) -> None:
        self.controller.redo(self.document)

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

    def _has_mode(self, mode: str) -> bool:
        return self.context.themes.mode == mode
