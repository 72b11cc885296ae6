"""A line above a converted table that says what it follows."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.ui.widgets.layouts import having
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip


class SourceBar(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.text = label(role="muted")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.settings = having(QToolButton(), objectName="link", text="Settings…")
        self.detach = having(QToolButton(), objectName="link", text="Detach")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 2, 6, 2)
        row.addWidget(self.text, 1)
        row.addWidget(self.settings)
        row.addWidget(self.detach)
        self.hide()
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)

    def _refresh(self) -> None:
        document = self._controller.current
        link = document.state.link if document else None
        self.setVisible(link is not None)
        if document is None or link is None:
            return
        tabs = [(source, self._controller.find(source.id)) for source in link.sources]
        names = some_of([tab.state.name if tab else f"{s.name} (closed)" for s, tab in tabs])
        lead = "Follows" if any(tab for _, tab in tabs) else "Made from"
        if self._controller.followers.failure(document):
            lead = "Out of date: cannot follow"
        self.text.setText(one_line(f"{lead} {names}", 80))
        conversion = CONVERSIONS.get(link.conversion)
        self.text.setToolTip(tooltip(f"{conversion.title if conversion else ''}\n{lead} {names}"))
        self.settings.setEnabled(conversion is not None)
