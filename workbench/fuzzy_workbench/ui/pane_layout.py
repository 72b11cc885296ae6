"""Shares the window among the table, the results, the plots and the method."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from fuzzy_workbench.ui.editor.tabs import EditorTabs

# In pixels, the widths at which the tables, one plot and two plots still read.
_NARROWEST_TABLES, _ONE_PLOT, _TWO_PLOTS = 260, 440, 1100


class PaneLayout(QSplitter):
    """While `fitted`, the table gets the room that it needs; dragging a divider ends that.

    `filling` is the pane that has the whole window to itself, if one has.
    """

    changed = Signal()

    def __init__(
        self, editors: EditorTabs, results: QWidget, plots: QWidget, panel: QWidget
    ) -> None:
        super().__init__(handleWidth=6)
        self._editors, self._results, self._plots, self._panel = editors, results, plots, panel
        self._has_two_plots, self._borrowed = False, 0
        self.filling: QWidget | None = None
        self.fitted = bool(QSettings().value("fitted", True, bool))
        self.tables = QSplitter(Qt.Orientation.Vertical, handleWidth=6)
        self.tables.addWidget(editors)
        self.tables.addWidget(results)
        for place, (pane, stretch) in enumerate(((self.tables, 1), (plots, 3), (panel, 0))):
            self.addWidget(pane)
            self.setStretchFactor(place, stretch)
        self.setCollapsible(1, False)
        self.setSizes([410, 650, 280])
        for name, splitter in self._splitters.items():
            splitter.splitterMoved.connect(self._dragged)
            if not self.fitted and isinstance(saved := QSettings().value(name), QByteArray):
                splitter.restoreState(saved)

    def remember(self) -> None:
        self.fill(None)
        self.make_room(False)
        QSettings().setValue("fitted", self.fitted)
        for name, splitter in self._splitters.items():
            QSettings().setValue(name, splitter.saveState())

    def set_fitted(self, fitted: bool) -> None:
        self.fitted, self._borrowed = fitted, 0
        self.fit()
        self.changed.emit()

    def fit(self) -> None:
        """To the largest open table that can be shown whole, so changing tabs moves nothing."""
        if not (self.fitted and self._is_whole and (wanted := self._editors.wanted_sizes())):
            return
        panel = self._panel.minimumWidth()
        across, down = sum(self.sizes()) - panel, sum(self.tables.sizes())
        sizes = [_share(size, across, down) for size in wanted]
        width, height = map(max, zip(*sizes, strict=True))
        if self._has_two_plots:
            width = max(_NARROWEST_TABLES, min(width, across - _TWO_PLOTS))
        _resize(self, [width, across - width, panel])
        _resize(self.tables, [height, down - height])

    def make_room(self, for_two_plots: bool) -> None:
        """Two plots borrow width from the tables, and give it back."""
        self._has_two_plots = for_two_plots
        if self.fitted:
            self.fit()
        elif self._is_whole:
            tables, plots, panel = self.sizes()
            borrowed = -self._borrowed
            if for_two_plots:
                borrowed = max(0, min(tables - _NARROWEST_TABLES, _TWO_PLOTS - plots))
            self._borrowed = max(0, borrowed)
            self.setSizes([tables - borrowed, plots + borrowed, panel])

    def fill(self, pane: QWidget | None) -> None:
        """Give one pane the whole window, or with None bring the others back."""
        if pane is self.filling:
            return
        self.filling = pane
        for each in (self._editors, self._results, self._plots, self._panel):
            each.setVisible(pane in (None, each))
        self.tables.setVisible(pane in (None, self._editors, self._results))
        self.refresh()
        self.tables.refresh()
        self.fit()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    @property
    def _is_whole(self) -> bool:
        """Presenting takes the plots and tables elsewhere."""
        return self.filling is None and self.indexOf(self._plots) >= 0

    @property
    def _splitters(self) -> dict[str, QSplitter]:
        return {"rows": self.tables, "columns": self}

    def _dragged(self) -> None:
        if self.fitted:
            self.set_fitted(False)


def _share(wanted: QSize, across: int, down: int) -> tuple[int, int]:
    """All that the table wants, if the others can spare it; or else a little under half."""
    is_short = wanted.height() <= 0.68 * down
    # A long table has a crowded plot, which keeps more of the width.
    widest = min((0.62 if is_short else 0.53) * across, across - _ONE_PLOT)
    width = wanted.width() if wanted.width() <= widest else min(0.45 * across, widest)
    height = wanted.height() if is_short else 0.55 * down
    return round(max(width, 0.38 * across)), round(max(height, 0.25 * down))


def _resize(splitter: QSplitter, sizes: list[int]) -> None:
    if sizes != splitter.sizes():
        splitter.setSizes(sizes)
