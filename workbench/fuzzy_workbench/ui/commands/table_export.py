"""Tables and results as spreadsheets."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.io.reading import ReadOptions
from fuzzy_workbench.io.reading.reloading import options_for
from fuzzy_workbench.io.writing.annotated_sheet import write_annotated
from fuzzy_workbench.io.writing.spreadsheets import write_result
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import Origin
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.dialogs.file_messages import holds_an_open_table
from fuzzy_workbench.ui.dialogs.questions import Answer, ask
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save

_TABLE_FILES = {"Excel workbook": (".xlsx",), "CSV": (".csv",), "Tab-separated text": (".tsv",)}
_RESULT_FILES = {"Excel workbook with all results": (".xlsx",), "CSV of the main table": (".csv",)}


class Exporting(CommandGroup):
    def commands(self) -> list[Command]:
        return [
            Command(
                "export-table",
                "&Table…",
                "File/Export",
                30,
                partial(self._table, "cells"),
                icon="table-arrow-right",
                help="Save the table as a spreadsheet, with one cell for each value",
                enabled=self.has_document,
            ),
            Command(
                "export-table-columns",
                "Table with a &column for each part…",
                "File/Export",
                30,
                partial(self._table, "columns"),
                help="Save the table with bounds or degrees in columns of their own",
                enabled=lambda: (
                    self.has_document() and len(self.document.state.table.kind.parts) != 1
                ),
            ),
            Command(
                "export-results",
                "&Results…",
                "File/Export",
                30,
                self._results,
                icon="file-table-outline",
                help="Save clusters, memberships, centres, scores and parameters as a workbook",
                enabled=self.has_result,
            ),
            Command(
                "export-annotated",
                "Your &sheet with the clusters…",
                "File/Export",
                30,
                self._annotated,
                help="Save every row and column of your file, with each row's cluster beside it",
                enabled=lambda: self.has_result() and isinstance(self.result, Clustering),
            ),
        ]

    def _annotated(self) -> None:
        """With the tab of new rows in front, it is their sheet that is written."""
        result, state, names = self.result, self.document.state, self._cluster_names
        assert isinstance(result, Clustering)
        shown = result if self.document is self.analysed else result.placed or result
        path = ask_file_to_save(
            self.workspace, "Export your sheet", f"{state.name} with clusters", _TABLE_FILES
        )
        if not (path and self._is_free(path)):
            return

        def work(monitor: Monitor) -> bool:
            origin = state.origin
            options = options_for(origin, monitor) if origin else ReadOptions()
            return write_annotated(shown, path, origin and origin.path, options, names, monitor)

        def done(from_file: bool) -> None:
            instead = " It holds the table as it is here, since its file's rows are not the same."
            self.controller.notify(
                f"Saved {path}." + instead * bool(state.origin and not from_file)
            )

        self.context.session.write(path, work, done)

    @property
    def _cluster_names(self) -> Mapping[int, str]:
        return self.controller.outcome(self.analysed).coloring.names

    def _table(self, layout: str) -> None:
        document, state = self.document, self.document.state
        path = ask_file_to_save(self.workspace, "Export table", state.name, _TABLE_FILES)
        if path is None:
            return
        done = partial(self._written, path)
        if self.controller.read_from(path) == [document]:
            question = f"{path.name} is the file that this table was read from."
            detail = "Replacing it loses all that was not imported, such as other sheets."
            answer = ask(self.workspace, question, detail, "Choose another name", "Replace")
            if answer is not Answer.RISKY:
                if answer is Answer.SAFE:
                    self._table(layout)
                return
            done = partial(self._written_back, document, path)
        elif not self._is_free(path):
            return
        work = partial(write_table, state.table, path, layout)
        self.context.session.write(path, work, done)

    def _results(self) -> None:
        state, result = self.analysed.state, self.result
        name = f"{state.name} results"
        path = ask_file_to_save(self.workspace, "Export results", name, _RESULT_FILES)
        if path and self._is_free(path):
            work = partial(
                write_result,
                result,
                path,
                title=METHODS[state.method].title,
                names=self._cluster_names,
            )
            self.context.session.write(path, work, partial(self._written, path))

    def _is_free(self, path: Path) -> bool:
        if taken := self.controller.read_from(path):
            self.controller.report_error(InputError(holds_an_open_table(path)))
        return not taken

    def _written_back(self, document: Document, path: Path, _: None) -> None:
        """The old import choices would misread the new file, which needs none."""
        if document in self.controller.documents:
            state = replace(document.state, origin=Origin(str(path)))
            self.controller.change(document, "forget import choices", state)
        self._written(path, None)

    def _written(self, path: Path, _: None) -> None:
        self.controller.notify(f"Saved {path}.")
