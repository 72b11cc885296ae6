"""What each column of a file is taken to be, and the controls that change it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_workbench.io.reading import Reading, Role
from fuzzy_workbench.ui.widgets.plain_text import label
from fuzzy_workbench.ui.widgets.properties import having
from fuzzy_workbench.ui.widgets.text_grid import TextGrid


class ColumnRoles(QWidget):
    """`changed` carries a role text for each column."""

    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._headers: list[str] = []
        self._roles: list[Role] = []
        self._kind = Kind.CRISP
        self.grid = having(TextGrid(), accessibleName="Columns")
        self.grid.setSelectionMode(TextGrid.SelectionMode.ExtendedSelection)
        self.grid.setSelectionBehavior(TextGrid.SelectionBehavior.SelectRows)
        self.grid.horizontalHeader().setStretchLastSection(True)
        self.use = having(QComboBox(), accessibleName="Role of the selected columns")
        self.attribute = having(QLineEdit(), placeholderText="of attribute")
        self.attribute.setToolTip("Columns that name the same attribute are its parts")
        row = QHBoxLayout()
        row.addWidget(label("Take as"))
        row.addWidget(self.use, 1)
        row.addWidget(self.attribute, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.grid)
        column.addLayout(row)
        self.grid.selectionModel().selectionChanged.connect(self._show_selected)
        self.use.activated.connect(self._use_chosen)
        self.attribute.editingFinished.connect(self._attribute_typed)
        self.show_reading(None)

    def show_reading(self, reading: Reading | None) -> None:
        columns = reading.columns if reading else ()
        self._headers = [column.header for column in columns]
        self._roles = [column.role for column in columns]
        self._kind = kind = reading.table.kind if reading else Kind.CRISP
        uses = ["values", *["categories"] * kind.holds_categories, "names", "label", "date"]
        uses += ["left-out", "skip"]
        self.use.clear()
        for use in uses:
            self.use.addItem(Role(use).caption(kind), use)
        if reading and len(kind.parts) != 1:
            for number, name in enumerate(reading.table.part_names, 1):
                self.use.addItem(f"Part: {name}", str(number))
            for use in ("centre", "range", "radius") if kind.is_range else ():
                self.use.addItem(f"Part: {use}", use)
        self._show_roles()

    @property
    def _selected(self) -> list[int]:
        return sorted(index.row() for index in self.grid.selectionModel().selectedRows())

    def _show_roles(self) -> None:
        pairs = zip(self._headers, self._roles, strict=True)
        rows = [(header, role.caption(self._kind)) for header, role in pairs]
        self.grid.show_rows(rows, ("Column", "Taken as"))
        if rows and not self._selected:
            self.grid.selectRow(0)
        self._show_selected()

    def _show_selected(self) -> None:
        role = next((self._roles[row] for row in self._selected), None)
        self.use.setEnabled(role is not None)
        self.use.setCurrentIndex(self.use.findData(role.use) if role else -1)
        self.attribute.setVisible(role is not None and role.is_part)
        self.attribute.setText(role.attribute if role else "")

    def _use_chosen(self) -> None:
        use, selected = self.use.currentData(), self._selected
        if use in ("names", "label"):
            selected = selected[:1]
            self._roles = [Role("auto") if role.use == use else role for role in self._roles]
        names = [self._roles[row].attribute or self._headers[row] for row in selected]
        self._set(selected, [Role(use, name if Role(use).is_part else "") for name in names])

    def _attribute_typed(self) -> None:
        if self.attribute.isModified():
            name = self.attribute.text().strip()
            parts = [row for row in self._selected if self._roles[row].is_part]
            self._set(parts, [Role(self._roles[row].use, name) for row in parts])

    def _set(self, rows: Sequence[int], roles: Sequence[Role]) -> None:
        for row, role in zip(rows, roles, strict=True):
            self._roles[row] = role
        self._show_roles()
        self.changed.emit(tuple(map(str, self._roles)))
