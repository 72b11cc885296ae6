"""The list of the methods that take the table in front."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from fuzzy_algorithms.methods.method_catalogue import METHODS, methods_for
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.ui.widgets.plain_text import tooltip


class MethodChoice(QComboBox):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._offered: list[str] = []
        self.setAccessibleName("Method")
        self.activated.connect(self._chosen)
        controller.documents_changed.connect(self._refresh)
        controller.state_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (document := self._controller.analysed) is None:
            return
        offered = [method.name for method in methods_for(document.state.table.kind)]
        if offered != self._offered:
            self._offered = offered
            self.clear()
            for index, name in enumerate(offered):
                self.addItem(METHODS[name].title)
                self.setItemData(index, tooltip(METHODS[name].summary), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(offered.index(document.state.method))

    def _chosen(self, index: int) -> None:
        if (document := self._controller.current) is not None:
            self._controller.set_method(document, self._offered[index])
