"""The Analysis menu's ways into the views that run a method many times."""

from functools import partial

from fuzzy_workbench.figures.views.tuning import (
    MEASURES,
    METHODS,
    STABILITY,
    SUGGESTION,
    SWEEP,
    VALIDATION,
)
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.ui.commands.command import Command, CommandGroup

_OFFERED = (
    (SUGGESTION, "Suggest the &number of clusters", 20),
    (SWEEP, "S&weep a parameter", 20),
    (METHODS, "Compare the c-means methods s&ide by side", 30),
    (MEASURES, "Compare the α–β meas&ures", 30),
    (STABILITY, "Check stabilit&y", 40),
    (VALIDATION, "Cross-&validate", 40),
)


class Exploring(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            Command(
                view.name,
                text,
                "Analysis",
                group,
                partial(self._show, view),
                help=view.help,
                enabled=partial(self._fits, view),
            )
            for view, text, group in _OFFERED
        ]

    def _fits(self, view: View) -> bool:
        result = self.controller.outcome(self.analysed).result if self.has_document() else None
        return result is not None and view.fits(result)

    def _show(self, view: View) -> None:
        pane = self.workspace.plots.active
        pane.choose(view.name)
        # A view that is on show already, but was cancelled, goes on.
        pane.refresh()
