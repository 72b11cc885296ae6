"""Stepping to more or fewer clusters by key."""

from functools import partial

from fuzzy_algorithms.core.results import Clustering
from fuzzy_workbench.ui.commands.command import Command, CommandGroup


class Levels(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            Command(
                key,
                text,
                "Analysis",
                15,
                partial(self._step, step),
                keys,
                enabled=self._has_clusters,
            )
            for key, text, keys, step in (
                ("more-clusters", "More clusters", "Ctrl+=", 1),
                ("fewer-clusters", "Fewer clusters", "Ctrl+-", -1),
            )
        ]

    def _has_clusters(self) -> bool:
        return self.has_result() and isinstance(self.result, Clustering)

    def _step(self, step: int) -> None:
        result = self.result
        assert isinstance(result, Clustering)
        if changes := result.parameters_for_step(step):
            self.controller.set_parameters(self.analysed, changes)
        else:
            end = "more" if step > 0 else "fewer"
            self.workspace.status.showMessage(f"No single step gives {end} clusters.", 2500)
