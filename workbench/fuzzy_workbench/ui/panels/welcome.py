"""The empty window: ways to get a table in, the recent files and the examples."""

from collections.abc import Mapping
from typing import cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QPushButton,
    QToolButton,
    QWidget,
)

from fuzzy_resources import ROOT
from fuzzy_workbench.io.examples import CASES, EXAMPLES
from fuzzy_workbench.ui import recent_files
from fuzzy_workbench.ui.theming import icon
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import caption, label, tooltip

# Each example's job, and its icon.
_TILES = {
    "customers": ("Find groups in an ordinary table", "chart-scatter-plot"),
    "case-2b": ("Cluster intervals with noise", "vector-arrange-above"),
    "cars": ("Build a tree of IFS objects", "family-tree"),
    "supplier_choice": ("Rank alternatives", "podium"),
    "diseases": ("Match samples to known patterns", "target"),
    "seedlings": ("Learn rules from a decision table", "view-grid-outline"),
}
_MOST_FILES = 6


class Welcome(QWidget):
    example_chosen = Signal(str)
    file_chosen = Signal(object)

    def __init__(self, actions: Mapping[QAction, str]) -> None:
        """`actions`: the ways to get a table, each with its icon's name."""
        super().__init__()
        logo = QLabel()
        logo.setPixmap(QIcon(str(ROOT / "icons" / "application.svg")).pixmap(64))
        ways, tiles = hbox(spacing=10), having(QGridLayout(), spacing=10)
        for action, symbol in actions.items():
            button = having(QPushButton(icon(symbol), action.text()), toolTip=action.statusTip())
            button.setMinimumHeight(38)
            button.clicked.connect(action.trigger)
            ways.addWidget(button)
        self.tiles = {name: self._tile(name, *shown) for name, shown in _TILES.items()}
        for place, tile in enumerate(self.tiles.values()):
            tiles.addWidget(tile, *divmod(place, 2))
        self._recent = QWidget()
        self.files = [having(QToolButton(), objectName="link") for _ in range(_MOST_FILES)]
        links = QGridLayout(self._recent)
        links.setContentsMargins(0, 0, 0, 14)
        links.setVerticalSpacing(2)
        links.addWidget(label("Recent", "section"), 0, 0)
        for place, link in enumerate(self.files):
            links.addWidget(link, 1 + place // 2, place % 2, Qt.AlignmentFlag.AlignLeft)
            links.setColumnStretch(place % 2, 1)
            link.clicked.connect(self._file_clicked)
        about = (
            "Cluster, classify and rank ordinary or fuzzy data. Drop a spreadsheet here to begin."
        )
        heading = [logo, label("Fuzzy Workbench", "title"), label(about, "muted")]
        for each in heading:
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        examples = label("Or try an example", "section"), tiles
        column = vbox(STRETCH, *heading, 22, ways, 22, self._recent, *examples, STRETCH, 60)
        hbox(STRETCH, column, STRETCH, on=self)

    def showEvent(self, event: QShowEvent) -> None:
        self._paths = recent_files.paths()[:_MOST_FILES]
        self._recent.setVisible(bool(self._paths))
        for place, link in enumerate(self.files):
            link.setVisible(place < len(self._paths))
        for link, path in zip(self.files, self._paths, strict=False):
            link.setText(caption(path.name))
            link.setToolTip(tooltip(str(path)))

    def _file_clicked(self) -> None:
        self.file_chosen.emit(self._paths[self.files.index(cast(QToolButton, self.sender()))])

    def _tile(self, name: str, job: str, symbol: str) -> QPushButton:
        example = EXAMPLES[name]
        # A case's number means something only to a reader of its paper.
        about = example.about if name in CASES else f"{example.title}: {example.about}"
        tile = having(QPushButton(), objectName="tile", accessibleName=job)
        picture, title = QLabel(), label(job, "heading")
        picture.setPixmap(icon(symbol).pixmap(QSize(30, 30)))
        grid = QGridLayout(tile)
        grid.setContentsMargins(14, 10, 14, 10)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(1)
        grid.addWidget(picture, 0, 0, 2, 1)
        grid.addWidget(title, 0, 1)
        grid.addWidget(label(about, "muted"), 1, 1)
        grid.setColumnStretch(1, 1)
        tile.setProperty("example", name)
        tile.setMinimumSize(grid.sizeHint())
        tile.clicked.connect(self._clicked)
        return tile

    def _clicked(self) -> None:
        self.example_chosen.emit(self.sender().property("example"))
