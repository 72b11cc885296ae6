"""Lists to tick; that of columns can be dragged into order too."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class Checklist(QListWidget):
    def put(self, row: int, title: str, is_ticked: bool = True, key: str = "") -> None:
        item = QListWidgetItem(title)
        item.setData(Qt.ItemDataRole.UserRole, key or title)
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        item.setSizeHint(QSize(0, self.fontMetrics().height() + 8))
        self.insertItem(row, item)

    def ticked(self) -> tuple[str, ...]:
        """Their keys, or else their titles."""
        items, checked = map(self.item, range(self.count())), Qt.CheckState.Checked
        return tuple(x.data(Qt.ItemDataRole.UserRole) for x in items if x.checkState() == checked)


class ColumnPicker(Checklist):
    """`changed` carries {setting: the ticked names, in order}.

    ticked: those to start with; by default all. may_be_empty: the last tick can be taken away.
    """

    changed = Signal(object)

    def __init__(
        self,
        setting: str,
        names: Sequence[str],
        ticked: Sequence[str] = (),
        may_be_empty: bool = False,
    ) -> None:
        super().__init__()
        self._setting, self._may_be_empty = setting, may_be_empty
        self.setToolTip("Tick the columns to use, and drag them into order")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        ticked = ticked if ticked or may_be_empty else names
        for name in (*ticked, *(name for name in names if name not in ticked)):
            self.put(self.count(), name, name in ticked)
        self.itemChanged.connect(self._ticked)
        self.model().rowsMoved.connect(self._announce)

    def _ticked(self, item: QListWidgetItem) -> None:
        # No names at all would mean "every column".
        if self.ticked() or self._may_be_empty:
            self._announce()
        else:
            item.setCheckState(Qt.CheckState.Checked)

    def _announce(self) -> None:
        self.changed.emit({self._setting: self.ticked()})
