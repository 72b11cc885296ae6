"""The commands that export and present figures. What they run is imported on first use."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from fuzzy_workbench.figures.export.figure_files import threshold_of
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import Slide
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.widgets.plain_text import caption

if TYPE_CHECKING:
    from fuzzy_workbench.ui.dialogs.figure_exporter import Exporter
    from fuzzy_workbench.ui.presentation import PresentationPage


class Figures(CommandGroup):
    stage: "PresentationPage | None" = None

    def commands(self) -> list[Command]:
        plotted = self._has_plot
        return [
            Command(
                "export-figure",
                "&Figure…",
                self._open_dialog,
                plotted,
                "Ctrl+E",
                "Save a plot, several, or every plot, for a slide or a journal",
            ),
            Command(
                "export-animation",
                "&Animation…",
                lambda: self._exporter.save_animation(),
                self._can_animate,
                help="Save the plot's playback, or a sweep of the threshold, as a GIF",
            ),
            Command(
                "export-window",
                "Picture of the &window…",
                lambda: self._exporter.save_window(),
                lambda: self.stage is None,
            ),
            Command("copy-figure", "Copy &plot", self._copy, plotted, "Ctrl+Shift+C"),
            Command(
                "add-slide", "Add plot to the sli&des", self._add_slide, plotted, "Ctrl+Shift+D"
            ),
            Command(
                "remove-slide",
                "Remove from the slides",
                None,
                self._has_slides,
                fill=self._list_slides,
            ),
            Command("appearance", "Edit &labels and colours…", self._edit_appearance, plotted),
            Command(
                "present",
                "&Present",
                self._present,
                lambda: self.has_document() or self.stage is not None,
                "F5",
                "Fill the screen with the plot and its main sliders",
                lambda: self.stage is not None,
            ),
        ]

    def may_close(self, documents: list[Document]) -> bool:
        # The window remembers its layout as it closes, and that must be the ordinary one.
        if self.stage is not None and len(documents) == len(self.controller.documents):
            self._present()
        return True

    def _present(self) -> None:
        from fuzzy_workbench.ui.presentation import PresentationPage

        if self.stage is None:
            self.stage = PresentationPage(self.context)
        else:
            self.stage.leave()
            self.stage = None
        self.context.refresh_actions()

    def _copy(self) -> None:
        self._exporter.copy_as_slide()

    def _add_slide(self) -> None:
        self._exporter.add_to_slides()

    def _has_slides(self) -> bool:
        return self.has_document() and bool(self.analysed.state.slides)

    @cached_property
    def _exporter(self) -> "Exporter":
        from fuzzy_workbench.ui.dialogs.figure_exporter import Exporter

        return Exporter(self.context)

    def _list_slides(self, menu: QMenu) -> None:
        for number, slide in enumerate(self.analysed.state.slides, 1):
            menu.addAction(caption(f"{number}. {slide.title}", 90), partial(self._remove, slide))

    def _remove(self, removed: Slide) -> None:
        state = self.analysed.state
        slides = tuple(slide for slide in state.slides if slide is not removed)
        self.controller.change(self.analysed, "remove slide", replace(state, slides=slides))

    def _has_plot(self) -> bool:
        return self.has_result() and self.workspace.plots.active.view is not None

    def _can_animate(self) -> bool:
        view = self.workspace.plots.active.view
        if view is None or not self.has_result():
            return False
        return view.played is not None or threshold_of(self.result) is not None

    def _open_dialog(self) -> None:
        from fuzzy_workbench.ui.dialogs.export_dialog import ExportDialog

        ExportDialog(self._exporter, [self._exporter.active_subfigure().view.name]).open()

    def _edit_appearance(self) -> None:
        from fuzzy_workbench.ui.dialogs.appearance_dialog import AppearanceDialog

        dialog = self.workspace.findChild(AppearanceDialog) or AppearanceDialog(self.context)
        dialog.show()
        dialog.activateWindow()
