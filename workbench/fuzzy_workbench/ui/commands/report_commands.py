"""The commands that export a report."""

from functools import partial

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.dialogs.report_dialog import ReportDialog
from fuzzy_workbench.ui.plots.bridge import scene_of
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save

_FILE_KINDS = {"HTML page": (".html",), "PDF document": (".pdf",)}


class Reporting(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            Command(
                "export-report",
                "Rep&ort…",
                "File/Export",
                30,
                partial(self._export, False),
                help="Write the data, method, figures and results as one HTML or PDF file",
                enabled=self.has_result,
            ),
            Command(
                "export-working",
                "Report that shows the wor&king…",
                "File/Export",
                30,
                partial(self._export, True),
                help="A report with the intermediate tables too, for checking by hand",
                enabled=self.has_result,
            ),
        ]

    def _export(self, working: bool) -> None:
        from fuzzy_workbench.figures.report.report_files import write_report

        name, viewing = self.analysed.state.name, self.analysed.viewing
        scene = scene_of(self.controller, self.analysed, self.context.themes.theme)
        assert scene is not None
        panes = self.workspace.plots.panes[: len(viewing.shown)]
        on_show = {pane.view.name: pane.canvas.figure().zooms for pane in panes if pane.view}
        views, tables = (
            {view.name: view.title for view in views_for(scene.result)},
            scene.result.listings(),
        )
        dialog = ReportDialog(
            self.workspace, views, {*self.analysed.seen, *viewing.options, *on_show}, tables
        )
        accepted, chosen, without = (
            dialog.exec(),
            dialog.views.ticked,
            tables.keys() - dialog.tables.ticked,
        )
        dialog.deleteLater()
        if not accepted:
            return
        path = ask_file_to_save(self.workspace, "Export a report", f"{name} report", _FILE_KINDS)
        if path is None:
            return

        def work(monitor: Monitor) -> str:
            write_report(path, name, scene, viewing, on_show, working, monitor, chosen, without)
            return f"Saved the report as {path}."

        self.controller.run_task("Writing the report", work, self.controller.notify)
