"""Choosing the figures and tables of a report."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.layouts import hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label


class _Checklist(QListWidget):
    def __init__(self, name: str, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        super().__init__()
        self._keys = list(titles)
        self.setAccessibleName(name)
        for key, title in titles.items():
            state = Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked
            QListWidgetItem(title, self).setCheckState(state)

    @property
    def ticked(self) -> set[str]:
        checked = Qt.CheckState.Checked
        return {key for row, key in enumerate(self._keys) if self.item(row).checkState() == checked}


class ReportDialog(Dialog):
    """views: name -> title. Those `seen`, and all the tables, are ticked at first.

    added: how many plots the user has added to a deck.
    """

    def __init__(
        self,
        parent: QWidget,
        views: Mapping[str, str],
        seen: Collection[str],
        tables: Collection[str],
        added: int = 0,
    ) -> None:
        super().__init__(parent, "Figures and tables", "Save…")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # it is read after `exec`
        self.views = _Checklist("Figures", views, seen)
        self.tables = _Checklist("Tables", {title: str(title) for title in tables}, tables)
        lists = [vbox(label(x.accessibleName(), "section"), x) for x in (self.views, self.tables)]
        said = "The figures that you have looked at are ticked. Slides leave out lists of objects."
        if added:
            said += f" They get the {count_of(added, 'plot')} that you added."
        self.working = QCheckBox("Show the &working: the steps for checking by hand")
        vbox(hbox(*lists), label(said, "muted", wrap=True), self.working, self.buttons, on=self)
        self.resize(480, 520)
