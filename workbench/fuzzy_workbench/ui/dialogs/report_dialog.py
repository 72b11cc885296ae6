"""Choosing the figures and tables of a report."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.ui.dialogs.column_picker import Checklist
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label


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
        self.views = having(Checklist(), accessibleName="Figures")
        self.tables = having(Checklist(), accessibleName="Tables")
        for row, (name, title) in enumerate(views.items()):
            self.views.put(row, title, name in seen, name)
        for row, title in enumerate(tables):
            self.tables.put(row, str(title))
        lists = [vbox(label(x.accessibleName(), "section"), x) for x in (self.views, self.tables)]
        said = "The figures that you have looked at are ticked. Slides leave out lists of objects."
        if added:
            said += f" They get the {count_of(added, 'plot')} that you added."
        self.working = QCheckBox("Show the &working: the steps for checking by hand")
        vbox(hbox(*lists), label(said, "muted", wrap=True), self.working, self.buttons, on=self)
        self.resize(660, 520)
