"""What the window shows: its panes, its plots and its theme."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from fuzzy_workbench.ui.commands.command import Command, CommandGroup, add_ticked
from fuzzy_workbench.ui.theming import MODES


class ViewCommands(CommandGroup):
    def commands(self) -> list[Command]:
        opened, workspace, step = self.has_document, self.workspace, self.workspace.plots.step_view
        panes, plots, editors = workspace.panes, workspace.plots, workspace.editors
        return [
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
            Command("next-view", "Next plot", partial(step, 1), opened, "Ctrl+]"),
            Command("previous-view", "Previous plot", partial(step, -1), opened, "Ctrl+["),
        ]

    def _toggle_bars(self) -> None:
        self.workspace.editors.set_glyphs(not self.workspace.editors.glyphs)

    def _is_split(self) -> bool:
        return self.has_document() and len(self.analysed.view_state.shown) > 1

    def _split(self) -> None:
        view_state = self.analysed.view_state
        shown = view_state.shown[:1] if self._is_split() else (*view_state.shown, "")
        self.controller.set_view_state(self.analysed, replace(view_state, shown=shown))

    def _list_themes(self, menu: QMenu) -> None:
        for mode, text in MODES.items():
            choose = partial(self.context.themes.set_mode, mode)
            add_ticked(menu, text, choose, mode == self.context.themes.mode)
