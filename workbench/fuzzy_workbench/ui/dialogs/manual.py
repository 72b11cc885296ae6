"""The manual, shown from the pages that ship with the program."""

import re
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from fuzzy_resources import ROOT
from fuzzy_workbench.ui.widgets.layouts import hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label

# A wheel carries the pages inside the package; a clone has them at its top.
PAGES = ROOT / "manual" if (ROOT / "manual").is_dir() else ROOT.parent.parent / "docs"
_IMAGE_WIDTH = 700


def anchor_of(heading: str) -> str:
    """The name by which a link leads to this heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


class _Browser(QTextBrowser):
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Links take their colour when the page is read.
        if event.type() == QEvent.Type.PaletteChange and not self.source().isEmpty():
            self.reload()

    def doSetSource(
        self,
        name: QUrl | str,
        /,
        type: QTextDocument.ResourceType = QTextDocument.ResourceType.UnknownResource,
    ) -> None:
        """Qt gives Markdown headings no anchors, so a link's heading is looked up here."""
        super().doSetSource(name, type)
        anchor, block = QUrl(name).fragment(), self.document().begin()
        while anchor and block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self.setTextCursor(QTextCursor(block))
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + self.cursorRect().top())
                return
            block = block.next()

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


def _parts() -> dict[str, list[tuple[str, str]]]:
    """Under each heading of the contents, the title and file of each page."""
    parts = (PAGES / "README.md").read_text(encoding="utf-8").split("\n## ")[1:]
    return {part.partition("\n")[0]: re.findall(r"\[(.+?)\]\((.+?\.md)\)", part) for part in parts}


def page_titles() -> list[str]:
    return [title for pages in _parts().values() for title, _ in pages]


def show_manual(parent: QWidget, page: str = "", text: str = "") -> None:
    """At the page of that title, or at the first place that holds the text."""
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show()
    manual.raise_()
    if page or text:
        manual.search.setText(text)
    for item in manual.contents.findItems(page, Qt.MatchFlag.MatchExactly):
        manual.contents.setCurrentItem(item)


class Manual(QDialog):
    """Typing in `search` keeps the pages that hold the text; Enter goes to its next place."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fuzzy Workbench manual")
        # The pages by their row in `contents`, and the rows of the pages under each heading's row.
        self._pages: dict[int, Path] = {}
        self._parts: dict[int, list[int]] = {}
        self._matching: list[int] = []
        self.search = QLineEdit(placeholderText="Find", clearButtonEnabled=True)
        self.contents, self.browser, self.answer = QListWidget(), _Browser(), label(role="muted")
        self._list_pages()
        self.contents.setSpacing(2)
        self.contents.setStyleSheet("QListView::item:disabled { color: palette(window-text); }")
        for widget in (self.search, self.contents):
            widget.setFixedWidth(self.contents.sizeHintForColumn(0) + 40)
        self.browser.setOpenExternalLinks(True)
        self.browser.document().setDocumentMargin(18)
        hbox(vbox(self.search, self.contents, self.answer), (self.browser, 1), on=self)
        self.contents.currentRowChanged.connect(self._open)
        # `sourceChanged` comes while `source()` is still the old page.
        self.browser.historyChanged.connect(self._followed)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self._begin_search)
        self.contents.setCurrentRow(min(self._pages))
        self.resize(self.contents.width() + _IMAGE_WIDTH + 90, min(720, parent.height()))

    def _list_pages(self) -> None:
        for part, pages in _parts().items():
            heading = QListWidgetItem(part, self.contents)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            font = self.contents.font()
            font.setBold(True)
            heading.setFont(font)
            rows = self._parts[self.contents.row(heading)] = []
            for title, file in pages:
                rows.append(self.contents.count())
                self._pages[rows[-1]] = PAGES / file
                self.contents.addItem(title)

    @cached_property
    def _texts(self) -> dict[int, str]:
        return {row: _text_of(page).lower() for row, page in self._pages.items()}

    @property
    def _page(self) -> Path:
        return Path(self.browser.source().toLocalFile())

    @property
    def _wanted(self) -> str:
        return self.search.text().strip().lower()

    def _open(self, row: int) -> None:
        if row in self._pages and self._page != self._pages[row]:
            self.browser.setSource(QUrl.fromLocalFile(self._pages[row]))
            self._find_first()

    def _followed(self) -> None:
        for row, page in self._pages.items():
            if page == self._page:
                self.contents.setCurrentRow(row)

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _narrow(self) -> None:
        self._matching = [row for row, text in self._texts.items() if self._wanted in text]
        for row in self._pages:
            self.contents.setRowHidden(row, row not in self._matching)
        for row, pages in self._parts.items():
            self.contents.setRowHidden(row, set(pages).isdisjoint(self._matching))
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
