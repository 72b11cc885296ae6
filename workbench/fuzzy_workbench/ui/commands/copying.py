"""Copying a table as LaTeX, Markdown or cells, and the analysis as a script or command."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QMenu

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.reproduce.command_lines import command_line, command_words
from fuzzy_workbench.io.reproduce.scripts import Origins, python_script, tables_of
from fuzzy_workbench.io.reproduce.sources import UnsavedError
from fuzzy_workbench.io.writing.latex import FONT_ADVICE, needs_other_fonts
from fuzzy_workbench.io.writing.markup import (
    MARKUPS,
    checked_shape,
    html_table,
    marked_up,
)
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.cells import block_text
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import Origin
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.editor.table_sheet import TableSheet
from fuzzy_workbench.ui.panels.listing_sheet import ListingSheet
from fuzzy_workbench.ui.widgets.file_dialogs import ask_file_to_save

_ENTRIES = {
    "latex": "&LaTeX",
    "markdown": "&Markdown",
    "cells": "&Spreadsheet cells or a table for a document",
}


def to_clipboard(copy: tuple[str, str]) -> None:
    """Plain text, and the same as HTML unless that is empty."""
    text, html = copy
    if not html:
        QApplication.clipboard().setText(text)
        return
    data = QMimeData()
    data.setText(text)
    data.setHtml(html)
    QApplication.clipboard().setMimeData(data)


class CopyTables(CommandGroup):
    def commands(self) -> list[Command]:
        table, results = (
            partial(self._fill, each) for each in (self._copy_table, self._copy_results)
        )
        return [
            Command("copy-table-as", "Copy ta&ble as", None, self.has_document, fill=table),
            Command("copy-results-as", "Copy r&esults as", None, self.has_result, fill=results),
            Command(
                "copy-plot-latex",
                "Copy plot's table as La&TeX",
                self._copy_plot,
                self._plot_has_table,
            ),
        ]

    def _plot_has_table(self) -> bool:
        pictures = self.workspace.plots.active.canvas.pictures
        return self.has_result() and bool(pictures) and all(each.tables for each in pictures)

    def _copy_plot(self) -> None:
        from fuzzy_workbench.figures.export.figure_files import latex_of

        latex = latex_of(self.workspace.plots.active.canvas.pictures)
        self._copied("the plot's table", "latex", (latex, ""))

    def _fill(self, copy: Callable[[str], None], menu: QMenu) -> None:
        for markup, text in _ENTRIES.items():
            menu.addAction(text, partial(copy, markup))

    def _copy_table(self, markup: str) -> None:
        self._copy(self.document.state.table, "the table", markup)

    def _copy_results(self, markup: str) -> None:
        if not self.has_result() or (listing := self.workspace.results.listing) is None:
            self.controller.notify("Choose one of the result's tables first, under the data.")
        else:
            marks, name = self.workspace.results.grid.marks, f"“{listing.title}”"
            sheet = self.workspace.results.grid.sheet
            assert isinstance(sheet, ListingSheet)
            if len(marks.rows) > 1 and len(marks.columns) > 1:
                listing = sheet.block(marks.lined_up().rows, marks.columns)
                name = f"the marked cells of {name}"
            else:
                listing = sheet.block(np.arange(len(listing)), np.arange(len(listing.header)))
            self._copy(listing, name, markup)

    def _copy(self, source: Table | Listing, name: str, markup: str) -> None:
        sheet = (
            TableSheet(source)
            if isinstance(source, Table)
            else ListingSheet(source, outcome=self.controller.outcome(self.analysed))
        )

        def work(monitor: Monitor) -> tuple[str, str]:
            if markup != "cells":
                return marked_up(source, markup), ""
            rows, columns = checked_shape(source, markup)
            text = block_text([sheet.header[:columns]])
            text += sheet.block_text(np.arange(rows), np.arange(columns), monitor)
            return text, html_table(source, sheet.mark) if isinstance(source, Listing) else ""

        self.controller.run_task("Copying the table", work, partial(self._copied, name, markup))

    def _copied(self, name: str, markup: str, copy: tuple[str, str]) -> None:
        to_clipboard(copy)
        advice = f" {FONT_ADVICE}" if markup == "latex" and needs_other_fonts(copy[0]) else ""
        self.controller.notify(f"Copied {name} as {MARKUPS[markup].title}.{advice}")


@dataclass(frozen=True)
class _CopyRequest:
    """The analysis as it was when the user asked. `documents` has the keys of `tables_of`."""

    as_script: bool
    request: Request
    result: Result
    documents: dict[str, Document]
    names: Mapping[int, str]

    def text(self, origins: Origins, saves: dict[Path, Table], monitor: Monitor) -> str:
        for path, table in saves.items():
            write_table(table, path, monitor=monitor)
        if self.as_script:
            return python_script(self.request, origins, monitor, self.names)
        return command_line(command_words(self.request, self.result, origins, monitor))


class CopyAnalysis(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # By document id, so that the next copy need not ask again.
        self._saved: dict[str, list[Origin]] = {}

    def commands(self) -> list[Command]:
        return [
            Command("copy-analysis-as", "Copy anal&ysis as", None, self.has_result, fill=self._fill)
        ]

    def _fill(self, menu: QMenu) -> None:
        menu.addAction("&Python script", partial(self._copy, True))
        menu.addAction("&Command line", partial(self._copy, False))

    def _copy(self, as_script: bool) -> None:
        if not self.has_result():
            return
        outcome, values = self.controller.outcome(self.analysed), self.analysed.state.values
        request, names = outcome.request, outcome.coloring.names
        assert request is not None
        others = {k: self.controller.find(values[k]) for k in tables_of(request) if k}
        documents = {"": self.analysed} | {k: other for k, other in others.items() if other}
        self._start(_CopyRequest(as_script, request, self.result, documents, names), {})

    def _start(self, wanted: _CopyRequest, saves: dict[Path, Table]) -> None:
        origins = {
            key: [*filter(None, [document.state.origin]), *self._saved.get(document.id, ())]
            for key, document in wanted.documents.items()
        }
        self.controller.run_task(
            "Copying the analysis",
            partial(wanted.text, origins, saves),
            partial(self._copied, wanted),
            partial(self._failed, wanted),
        )

    def _copied(self, wanted: _CopyRequest, text: str) -> None:
        QApplication.clipboard().setText(text)
        shell = "PowerShell" if os.name == "nt" else "a terminal"
        form = "a Python script" if wanted.as_script else f"a command for {shell}"
        said = f"Copied the analysis as {form}."
        if not wanted.as_script and "center_rmse" in wanted.result.scores:
            score = SCORES["center_rmse"].label
            said += f" It will lack the score “{score}”, since a file holds no true centres."
        self.controller.notify(said)

    def _failed(self, wanted: _CopyRequest, error: Exception) -> None:
        if not isinstance(error, UnsavedError):
            self.controller.report_error(error)
            return
        save = [Action("Save it and copy…", partial(self._save, wanted, error.tables))]
        text = f"Nothing is copied yet. {error}"
        self.controller.noticed.emit(Notice(text, actions=save, document=self.controller.current))

    def _save(self, wanted: _CopyRequest, tables: dict[str, Table]) -> None:
        saves: dict[Path, Table] = {}
        for key, table in tables.items():
            document = wanted.documents[key]
            title, name = f"Save {document.state.name}", f"{document.state.name} as analysed"
            kinds = {"CSV file": (".csv",), "Excel workbook": (".xlsx",)}
            if (path := ask_file_to_save(self.workspace, title, name, kinds)) is None:
                return
            if (path := path.resolve()) in saves:
                self._failed(wanted, UnsavedError("Give each table a file of its own.", tables))
                return
            saves[path] = table
            self._saved.setdefault(document.id, []).insert(0, Origin(str(path)))
        self._start(wanted, saves)
