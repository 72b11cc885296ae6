"""The manual, shown from the pages that ship with the program."""

import re
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QTextBrowser, QWidget

from fuzzy_resources import ROOT
from fuzzy_workbench.ui.widgets.plain_text import label

# A wheel carries the pages inside the package; a clone has them at its top.
PAGES = ROOT / "manual" if (ROOT / "manual").is_dir() else ROOT.parent.parent / "docs"
_IMAGE_WIDTH = 700


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        ratio = self.devicePixelRatioF()
        if image.width() > _IMAGE_WIDTH * ratio:
            image = image.scaledToWidth(
                round(_IMAGE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
        image.setDevicePixelRatio(max(1, image.width() / _IMAGE_WIDTH))
        return image


def _text_of(page: Path) -> str:
    document = QTextDocument()
    document.setMarkdown(page.read_text(encoding="utf-8"))
    return document.toPlainText()


class Manual(QDialog):
    """Typing in `search` keeps the pages that hold the text; Enter goes to its next place."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fuzzy Workbench manual")
        index = (PAGES / "README.md").read_text(encoding="utf-8")
        titles, files = zip(*re.findall(r"\[(.+?)\]\((.+?\.md)\)", index), strict=True)
        self._pages = [PAGES / file for file in files]
        self._matching: list[int] = []
        self.search = QLineEdit(placeholderText="Find", clearButtonEnabled=True)
        self.contents, self.browser, self.answer = QListWidget(), _Browser(), label(role="muted")
        self.contents.addItems(titles)
        self.contents.setSpacing(2)
        for widget in (self.search, self.contents):
            widget.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.browser.setOpenExternalLinks(True)
        self.browser.document().setDocumentMargin(18)
        grid = QGridLayout(self)
        for row, part in enumerate((self.search, self.contents, self.answer)):
            grid.addWidget(part, row, 0)
        grid.addWidget(self.browser, 0, 1, 3, 1)
        self.contents.currentRowChanged.connect(self._open)
        # `sourceChanged` comes while `source()` is still the old page.
        self.browser.historyChanged.connect(self._followed)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self._begin_search)
        self.contents.setCurrentRow(0)
        self.resize(self.contents.width() + _IMAGE_WIDTH + 90, min(720, parent.height()))

    @cached_property
    def _texts(self) -> list[str]:
        return [_text_of(page).lower() for page in self._pages]

    @property
    def _page(self) -> Path:
        return Path(self.browser.source().toLocalFile())

    @property
    def _wanted(self) -> str:
        return self.search.text().strip().lower()

    def _open(self, row: int) -> None:
        if self._page != self._pages[row]:
            self.browser.setSource(QUrl.fromLocalFile(self._pages[row]))
            self._find_first()

    def _followed(self) -> None:
        if self._page in self._pages:
            self.contents.setCurrentRow(self._pages.index(self._page))

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _narrow(self) -> None:
        self._matching = [row for row, text in enumerate(self._texts) if self._wanted in text]
        for row in range(len(self._pages)):
            self.contents.setRowHidden(row, row not in self._matching)
        found = "Enter finds the next" if self._matching else "Not found"
        self.answer.setText(found if self._wanted else "")
        if not self._find_first():
            self._find_next()

    def _find_first(self) -> bool:
        """On the open page. With nothing to find, the page stays where it is."""
        if not self._wanted:
            return True
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        return self._find_on_page()

    def _find_on_page(self) -> bool:
        if found := self.browser.find(self._wanted):
            bar = self.browser.verticalScrollBar()
            bar.setValue(bar.value() + self.browser.cursorRect().top() - bar.pageStep() // 3)
        return found

    def _find_next(self) -> None:
        if self._wanted and self._matching and not self._find_on_page():
            later = (row for row in self._matching if row > self.contents.currentRow())
            self._open(next(later, self._matching[0]))
            self._find_first()
