"""Copying the data or a result table as LaTeX, Markdown or spreadsheet cells."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QMenu

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.io.writing.latex import FONT_ADVICE, needs_other_fonts
from fuzzy_workbench.io.writing.markup import (
    MARKUPS,
    html_table,
    marked_up,
)
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.editor.table_sheet import TableSheet
from fuzzy_workbench.ui.panels.listing_sheet import ListingSheet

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
        return [
            Command(
                "copy-table-as",
                "Copy ta&ble as",
                "Edit",
                40,
                help="Copy the whole data table for a paper, a web page or a spreadsheet",
                enabled=self.has_document,
                fill=partial(self._fill, self._copy_table),
            ),
            Command(
                "copy-results-as",
                "Copy r&esults as",
                "Edit",
                40,
                help="Copy the result table on show for a paper, a web page or a spreadsheet",
                enabled=self.has_result,
                fill=partial(self._fill, self._copy_results),
            ),
        ]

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
            text = marked_up(source, markup, monitor, None if sheet.mark == "." else sheet.text)
            if markup == "cells" and isinstance(source, Listing):
                return text, html_table(source, sheet.mark)
            return text, ""

        self.controller.run_task("Copying the table", work, partial(self._copied, name, markup))

    def _copied(self, name: str, markup: str, copy: tuple[str, str]) -> None:
        to_clipboard(copy)
        advice = f" {FONT_ADVICE}" if markup == "latex" and needs_other_fonts(copy[0]) else ""
        self.controller.notify(f"Copied {name} as {MARKUPS[markup].title}.{advice}")
