"""Exporting the data table, the result table on show, or the whole result."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.methods.ranking.result import Ranking
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_workbench.figures.export_catalogue import (
    EXPORTS,
    SHEET_KINDS,
    WITH_COMMAS,
    Export,
    ExportSource,
)
from fuzzy_workbench.figures.report import IN_A_SECTION
from fuzzy_workbench.figures.views.view_catalogue import full_title
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.writing.spreadsheets import write_listing
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import Origin
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.dialogs.dialog import Answer, ask
from fuzzy_workbench.ui.dialogs.report_dialog import ReportDialog
from fuzzy_workbench.ui.plots.bridge import scene_of
from fuzzy_workbench.ui.widgets.file_dialogs import FileKinds, ask_file_to_save

_LISTING_KINDS = {
    "Word document": (".docx",),
    **SHEET_KINDS,
    "LaTeX": (".tex",),
    "Markdown": (".md",),
}


def ask_export(
    parent: QWidget, title: str, name: str, kinds: FileKinds, own: Document | None = None
) -> tuple[Path | None, str]:
    """The file, and its decimal mark."""
    picked: list[str] = []
    path = ask_file_to_save(parent, title, name, kinds, picked, own)
    return path, "," if any(each.startswith(WITH_COMMAS) for each in picked) else "."


class Exporting(CommandGroup):
    def commands(self) -> list[Command]:
        cells, columns = partial(self._table, "cells"), partial(self._table, "columns")
        return [
            Command(
                "export-table", "&Table…", cells, self.has_document, help="Save the data table"
            ),
            Command(
                "export-table-columns",
                "Table with a &column for each part…",
                columns,
                lambda: self.has_document() and len(self.document.state.table.kind.parts) != 1,
            ),
            Command("export-listing", "Result table on s&how…", self._listing, self._has_listing),
            *map(self._command_for, EXPORTS.values()),
        ]

    def _has_listing(self) -> bool:
        return self.has_result() and self.workspace.results.listing is not None

    def _listing(self) -> None:
        shown, outcome = self.workspace.results.listing, self.controller.outcome(self.analysed)
        assert shown is not None
        name, result = f"{self.analysed.state.name} {shown.title}", self.result
        path, decimal = ask_export(self.workspace, "Export the table", name, _LISTING_KINDS)
        if path is None:
            return
        make = (result.listings() | result.working()).get(shown.title)

        def work(monitor: Monitor) -> None:
            if make is None:  # an experiment's
                write_listing(shown, path, monitor, decimal=decimal)
            else:
                write_listing(make(), path, monitor, result, outcome.coloring.names, decimal)

        self.context.session.write(path, work, partial(self._saved, path))

    def _table(self, layout: str) -> None:
        document, state = self.document, self.document.state
        path, decimal = ask_export(
            self.workspace, "Export table", state.name, SHEET_KINDS, document
        )
        if path is None:
            return
        done = partial(self._saved, path)
        if is_own := document in self.controller.read_from(path):
            question = f"{path.name} is the file that this table was read from."
            detail = "Replacing it loses all that was not imported, such as other sheets."
            answer = ask(self.workspace, question, detail, "Choose another name", "Replace")
            if answer is not Answer.RISKY:
                if answer is Answer.SAFE:
                    self._table(layout)
                return
            done = partial(self._written_back, document, path)
        work = partial(
            write_table, state.table, path, layout, decimal=decimal, replace_source=is_own
        )
        self.context.session.write(path, work, done)

    def _written_back(self, document: Document, path: Path, _: None) -> None:
        """The old import choices would misread the new file, which needs none."""
        if document in self.controller.documents:
            state = replace(document.state, origin=Origin(str(path)))
            self.controller.change(document, "forget import choices", state)
        self._saved(path, None)

    def _command_for(self, export: Export) -> Command:
        enabled = self._suits_a_section if export.key == "section" else self.has_result
        run, text = partial(self._export, export), partial(self._worded, export.menu_text)
        return Command(
            f"export-{export.key}", text(), run, enabled, "", export.help, live_text=text
        )

    def _suits_a_section(self) -> bool:
        return self.has_result() and self.analysed.state.method in IN_A_SECTION

    def _worded(self, text: str) -> str:
        if self.has_result() and isinstance(self.result, Ranking):
            return text.replace("clusters", "ranks")
        has_answers = self.has_result() and not isinstance(self.result, Clustering)
        return text.replace("clusters", "answers") if has_answers else text

    def _export(self, export: Export) -> None:
        state = self.analysed.state
        scene = scene_of(self.controller, self.analysed, self.context.themes.theme)
        assert scene is not None
        known = state.name, scene.request, scene.result, scene.coloring.names
        shown = self.controller.experiment_outcomes(self.analysed)
        found = [x.experiments[0] for x in shown if x.result is scene.result and not x.stale]
        subject = ExportSource(
            *known, scene=scene, slides=state.slides, experiments=found, link=state.link
        )
        kinds = export.kinds
        if export.key == "annotated":
            subject = self._with_sheet(subject)
            # The kind of file that it came as is offered first.
            own = Path(subject.source or "").suffix.lower()
            fitting = (kind for kind in kinds.items() if own == ".xlsm" or ".xlsm" not in kind[1])
            kinds = dict(sorted(fitting, key=lambda kind: own not in kind[1]))
        elif export.draws and export.key != "section":
            if (ticked := self._with_contents(subject)) is None:
                return
            subject = ticked
        name = f"{subject.name} {self._worded(export.noun)}"
        path, decimal = ask_export(self.workspace, "Export", name, kinds)
        if path is None:
            return
        work = partial(export.run, replace(subject, decimal=decimal), path)
        done = partial(self._saved, path)
        if export.draws:
            self.controller.run_task(f"Saving {path.name}", work, done)
        else:
            self.context.session.write(path, work, done)

    def _saved(self, path: Path, note: str | None) -> None:
        self.controller.notify(f"Saved {path}. {note or ''}".strip())

    def _with_sheet(self, subject: ExportSource) -> ExportSource:
        """The samples' sheet is written; or that of new rows, with their tab in front."""
        result, document = subject.result, self.analysed
        if isinstance(result, Recognition):
            document = self.controller.find(document.state.values.get("samples", "")) or document
        elif isinstance(result, Clustering) and self.document.id == document.state.values.get(
            "assign"
        ):
            result, document = result.placed or result, self.document
        subject = replace(subject, name=document.state.name, result=result)
        if (origin := document.state.origin) is None:
            return subject
        return replace(subject, source=origin.path, options=ReadOptions.of(origin.options))

    def _with_contents(self, subject: ExportSource) -> ExportSource | None:
        """The figures and tables that the user ticks; None after Cancel."""
        from fuzzy_workbench.ui.dialogs.figure_exporter import Exporter

        exporter, view_state = Exporter(self.context), self.analysed.view_state
        subfigures, tables = exporter.subfigures(), subject.result.listings()
        exporter.deleteLater()
        titles = {name: full_title(subfigure.view) for name, subfigure in subfigures.items()}
        panes = self.workspace.plots.panes[: len(view_state.shown)]
        seen = {*self.analysed.seen, *view_state.options, *(p.view.name for p in panes if p.view)}
        dialog = ReportDialog(self.workspace, titles, seen, tables, len(subject.slides))
        accepted, views, kept = dialog.exec(), dialog.views.ticked(), dialog.tables.ticked()
        subject = replace(subject, working=dialog.working.isChecked())
        dialog.deleteLater()
        if not accepted:
            return None
        chosen = [subfigure for name, subfigure in subfigures.items() if name in views]
        return replace(subject, subfigures=chosen, without=tables.keys() - kept)
