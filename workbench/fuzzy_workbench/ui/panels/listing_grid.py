"""One of a result's tables, tied to the document's selection."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.listings import Listing, Topic
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.methods.alpha_beta.alpha_beta_result import AlphaBeta
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.model.document import NOTHING, Document
from fuzzy_workbench.ui.editor.row_colors import row_colors
from fuzzy_workbench.ui.editor.selection_grid import SelectionGrid
from fuzzy_workbench.ui.editor.sheet import HEADER, CellSelection, Sheet
from fuzzy_workbench.ui.panels.listing_sheet import ListingSheet, Sorting
from fuzzy_workbench.ui.plots.bridge import has_same_rows
from fuzzy_workbench.ui.theming import ThemeManager


class ListingGrid(SelectionGrid):
    """If `sortable`, a click on a header or Enter asks for ascending, descending, then no order."""

    sort_requested = Signal(object)

    def __init__(
        self, controller: Controller, themes: ThemeManager, sortable: bool = False
    ) -> None:
        super().__init__(themes)
        self._sortable = sortable
        self._controller = controller
        self._document: Document | None = None
        self._outcome = Outcome()
        self._selecting = False
        self._sorting: Sorting | None = None
        self._order: Ints | None = None
        self.listing: Listing | None = None
        self.setAccessibleName("Results")
        self.picked.connect(self._pick)
        controller.selection_changed.connect(self._selection_changed)

    def menu_keys(self, row: int, column: int) -> Sequence[str]:
        return "copy", "copy-results-as"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row, column = self.cell_at(point)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        on_title = row == HEADER and 0 <= column < len(self.sheet.header)
        if self._sortable and is_plain and on_title and self._grip_at(point) is None:
            self._sort(column)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._sortable and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._sort(self.current[1])
        else:
            super().keyPressEvent(event)

    def _sort(self, column: int) -> None:
        turns = {Sorting(column): Sorting(column, True), Sorting(column, True): None}
        self.sort_requested.emit(
            turns[self._sorting] if self._sorting in turns else Sorting(column)
        )

    def clear(self) -> None:
        self.listing, self._document, self._outcome = None, None, Outcome()
        self.show_colors(None)
        self.show_sheet(Sheet())

    def show_listing(
        self,
        document: Document,
        outcome: Outcome,
        listing: Listing,
        sorting: Sorting | None = None,
        order: Ints | None = None,
    ) -> None:
        """`outcome` is the one that the listing was made from. The rest is as in `Ordered`."""
        self._order = order
        is_other = self.listing is None or self.listing.title != listing.title
        self.listing, self._document, self._outcome = listing, document, outcome
        if is_other or sorting != self._sorting:
            self.marks = CellSelection(NOTHING, NOTHING)
            self.current = (0, 0 if is_other else self.current[1])
            self.verticalScrollBar().setValue(0)
        self._sorting = sorting
        self.show_colors(row_colors(outcome, listing.rows_are, self.themes.theme, self._order))
        self.show_sheet(ListingSheet(listing, sorting, outcome))
        if (result := self._partitioned) is not None:
            self._show_partition(result)
        else:
            self._show_selection(scroll=is_other)

    @property
    def _partitioned(self) -> AlphaBeta | None:
        """The result, if its partitions are what is listed."""
        result, listed = self._outcome.result, self.listing and self.listing.title
        return result if isinstance(result, AlphaBeta) and listed == Topic.PARTITIONS else None

    def _show_partition(self, result: AlphaBeta) -> None:
        plane, here = result.plane, (result.alpha, result.beta)
        region = plane.region_at(*here)
        # On a map that is only sampled, a row is known to hold at its own point alone.
        holds = plane.exact or here == _thresholds(result, region)
        rows = self._as_sorted(np.array([region])) if holds else NOTHING
        # Marking a block to copy starts with a click, which adopts that row.
        if len(self.marks.rows) < 2 or not np.isin(rows, self.marks.rows).any():
            self.show_rows(rows)

    def _as_sorted(self, rows: Ints) -> Ints:
        if self._order is None or not len(rows):
            return rows
        return np.flatnonzero(np.isin(self._order, rows, kind="table"))

    def _selection_changed(self, document: Document) -> None:
        if document is self._document and not self._selecting:
            self._show_selection(scroll=True)

    def _show_selection(self, scroll: bool) -> None:
        document, result, listing = self._document, self._outcome.result, self.listing
        if document is None or result is None or listing is None or listing.rows_are == "other":
            return
        rows = NOTHING
        if has_same_rows(document, result):
            rows = result.prepared.positions_of(document.selection)
        if listing.rows_are == "clusters":
            labels = result.labels[rows] if isinstance(result, Clustering) else NOTHING
            rows = np.flatnonzero(np.bincount(labels + 1)[1:])
        self.show_rows(self._as_sorted(rows), scroll)

    def _pick(self, rows: Ints) -> None:
        document, result, listing = self._document, self._outcome.result, self.listing
        if document is None or result is None or listing is None:
            return
        if self._order is not None:
            rows = np.sort(self._order[rows])
        if (partitioned := self._partitioned) is not None:
            for_menu = QApplication.mouseButtons() & Qt.MouseButton.RightButton
            if len(rows) == 1 and not for_menu:
                alpha, beta = _thresholds(partitioned, rows[0])
                self._controller.set_parameters(document, {"alpha": alpha, "beta": beta})
        elif listing.rows_are != "other" and has_same_rows(document, result):
            if listing.rows_are == "clusters" and isinstance(result, Clustering):
                rows = np.flatnonzero(np.isin(result.labels, rows))
            self._selecting = True
            self._controller.select(document, result.prepared.rows[rows])
            self._selecting = False


def _thresholds(result: AlphaBeta, region: int) -> tuple[float, float]:
    found = result.plane.partitions
    return float(found.alpha[region]), float(found.beta[region])
