"""Taking the work a step back or on: undo, reset, cancel, and more or fewer clusters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.widgets.plain_text import caption

Keys = QKeySequence.StandardKey


class StepCommands(CommandGroup):
    def commands(self) -> list[Command]:
        clustered, step = self.has_clusters, self._step_clusters
        return [
            self._history("undo", "&Undo", self.controller.undo, Keys.Undo),
            self._history("redo", "&Redo", self.controller.redo, Keys.Redo),
            Command("reset", "&Reset the settings", self._reset, self.has_document),
            Command("cancel", "Cancel running work", self.controller.cancel, shortcut="Ctrl+."),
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

    def _reset(self) -> None:
        self.controller.reset_parameters(self.analysed)

    def _step_clusters(self, step: int) -> None:
        result = self.result
        assert isinstance(result, Clustering)
        if changes := result.parameters_for_step(step):
            self.controller.set_parameters(self.analysed, changes)
        else:
            self.controller.notify(
                f"No single step gives {'more' if step > 0 else 'fewer'} clusters."
            )
