"""The import dialog's options, each with what was guessed for it, and the columns' roles."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.kinds.kind import LARGEST_POWER
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.io.reading import ColumnPlan, Reading, ReadOptions
from fuzzy_workbench.io.reading.options import EVERY_SHEET, MOST_HEADER_ROWS, column_key
from fuzzy_workbench.io.reading.plan import ROLE_CAPTIONS, USER, role_caption
from fuzzy_workbench.ui.dialogs.preview_grid import NumberedRows, PreviewGrid
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.layouts import having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label, tooltip

_CHOICES: dict[str, dict[Any, str]] = {
    "q": {float(power): str(power) for power in range(1, LARGEST_POWER + 1)},
    "header_rows": {count: str(count) for count in range(1, MOST_HEADER_ROWS + 1)},
    "transpose": {False: "Objects", True: "Attributes"},
    "all_rows": {False: "Leave out", True: "Use as objects"},
    "encoding": {
        "utf-8": "UTF-8",
        "utf-8-sig": "UTF-8, marked",
        "utf-16": "UTF-16",
        "utf-16-le": "UTF-16, unmarked",
        "cp1252": "Western",
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
        "cp1253": "Greek",
        "cp1254": "Turkish",
        "cp1255": "Hebrew",
        "cp1256": "Arabic",
        "cp1257": "Baltic",
        "cp1258": "Vietnamese",
        "cp874": "Thai",
        "gb18030": "Simplified Chinese",
        "big5": "Traditional Chinese",
        "cp932": "Japanese",
        "cp949": "Korean",
        "mac-roman": "Old Macintosh",
    },
}
_ORDER = (
    *("sheet", "kind", "matrix", "q", "poles", "pairing", "transpose"),
    *("header_row", "header_rows", "separator", "decimal", "encoding"),
    *("dates", "missing", "all_rows"),
)
_LABELS = {"transpose": "Rows are", "all_rows": "Totals, hidden rows"}
_NUMBERS = ("header_row", "poles")


class ImportForm(QWidget):
    """`changed` carries an option's name and its new value."""

    changed = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, QComboBox | QSpinBox | QLineEdit] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(10)
        for name in _ORDER:
            spec = ReadOptions.specs()[name]
            editor: QComboBox | QSpinBox | QLineEdit
            if name in _NUMBERS:
                editor = having(QSpinBox(), keyboardTracking=False)
                # The value below the range stands for "guess it".
                editor.setRange(int(spec.bounds[0]) - 1, int(spec.bounds[1]))
                editor.valueChanged.connect(self._typed)
            elif name == "missing":
                editor = having(QLineEdit(), placeholderText="Auto: -999 and the like")
                editor.editingFinished.connect(self._listed)
            else:
                editor = QComboBox(maxVisibleItems=20)
                editor.activated.connect(self._chosen)
            editor.setFixedWidth(11 * self.fontMetrics().height())
            self.editors[name] = having(editor, objectName=name, toolTip=tooltip(spec.help))
            self._rows.addRow(_LABELS.get(name, spec.label), editor)

    def show_options(
        self, given: ReadOptions, found: ReadOptions | None, sheets: Sequence[str]
    ) -> None:
        """`found` has the guesses filled in."""
        for name, editor in self.editors.items():
            spec, value = ReadOptions.specs()[name], getattr(given, name)
            choices = _CHOICES.get(name, spec.choices)
            if name == "sheet":
                choices = {sheet: one_line(sheet) for sheet in sheets}
                choices |= {EVERY_SHEET: "Each is an expert"} if len(sheets) > 1 else {}
            guess = getattr(found, name, None) if value == spec.default else None
            auto = "Auto" if guess in (None, "") else f"Auto: {choices.get(guess, guess)}"
            auto = auto.partition(" (")[0] if name == "dates" else auto  # no room for the example
            with QSignalBlocker(editor):
                if isinstance(editor, QLineEdit):
                    if not editor.isModified():
                        editor.setText("; ".join(value))
                    continue
                if isinstance(editor, QSpinBox):
                    editor.setSpecialValueText(auto)
                    editor.setValue(editor.minimum() if value is None else value)
                    continue
                items = {spec.default: auto, **choices}
                items.setdefault(value, str(value))
                editor.clear()
                for key, text in items.items():
                    editor.addItem(text, key)
                editor.setCurrentIndex(list(items).index(value))
                editor.view().setMinimumWidth(editor.view().sizeHintForColumn(0) + 24)
        for name, applies in (
            ("sheet", bool(sheets)),
            ("separator", not sheets),
            ("encoding", not sheets),
            ("matrix", given.matrix is not None),
            ("q", Kind((found or given).kind or Kind.CRISP).has_power),
            ("poles", not Kind((found or given).kind or Kind.CRISP).parts),
        ):
            self._rows.setRowVisible(self.editors[name], applies)

    def _typed(self, value: int) -> None:
        editor = self.sender()
        assert isinstance(editor, QSpinBox)
        self.changed.emit(editor.objectName(), None if value == editor.minimum() else value)

    def _listed(self) -> None:
        editor = self.sender()
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            # A comma between digits is a decimal mark.
            items = re.split(r";|,(?!\d)", editor.text())
            self.changed.emit(editor.objectName(), tuple(filter(None, map(str.strip, items))))

    def _chosen(self) -> None:
        editor = self.sender()
        assert isinstance(editor, QComboBox)
        self.changed.emit(editor.objectName(), editor.currentData())


class ColumnRoles(QWidget):
    """`changed` carries COLUMN=ROLE for each column that was changed."""

    changed = Signal(object)

    def __init__(self, themes: ThemeManager) -> None:
        super().__init__()
        self._columns: list[ColumnPlan] = []
        self._kind = Kind.CRISP
        self.grid = PreviewGrid(themes, "Columns")
        self.use = having(QComboBox(), accessibleName="Role of the selected columns")
        self.attribute = having(QLineEdit(), placeholderText="of attribute")
        self.attribute.setToolTip("Columns that name the same attribute are its parts")
        vbox(
            self.grid,
            hbox(label("Take as"), (self.use, 1), (self.attribute, 1)),
            on=self,
            margins=0,
        )
        self.grid.picked.connect(self._show_selected)
        self.use.activated.connect(self._use_chosen)
        self.attribute.editingFinished.connect(self._attribute_typed)
        self.show_reading(None)

    def show_reading(self, reading: Reading | None) -> None:
        self._columns = list(reading.plan.columns) if reading else []
        self._kind = kind = reading.table.kind if reading else Kind.CRISP
        unfit = ["auto"] if kind.holds_categories else ["auto", "categories", "ordered"]
        self.use.clear()
        for use in ROLE_CAPTIONS:
            if use not in unfit:
                self.use.addItem(role_caption(use, kind), use)
        if reading and len(kind.parts) != 1:
            for number, name in enumerate(reading.table.part_names, 1):
                self.use.addItem(f"Part: {name}", str(number))
            for use in ("centre", "range", "radius") if kind.is_range else ():
                self.use.addItem(f"Part: {use}", use)
        self._show_roles()

    @property
    def _selected(self) -> list[int]:
        return self.grid.marks.rows.tolist()

    def _show_roles(self) -> None:
        rows = [(column.header, column.caption(self._kind)) for column in self._columns]
        sheet = NumberedRows(rows, ("Column", "Taken as"))
        # A long question gives way, so that the role beside it stays in sight.
        sheet.last_column_fits, sheet.last_column_share = True, 0.45
        self.grid.show_sheet(sheet)
        if rows and not self._selected:
            self.grid.go_to(0, 1)
        self._show_selected()

    def _show_selected(self) -> None:
        role = next((self._columns[row] for row in self._selected), None)
        self.use.setEnabled(role is not None)
        self.use.setCurrentIndex(self.use.findData(role.use) if role else -1)
        self.attribute.setVisible(role is not None and bool(role.part))
        self.attribute.setText(role.name if role else "")

    def _use_chosen(self) -> None:
        use, selected = self.use.currentData(), self._selected
        if use in ("names", "label"):
            selected = selected[:1]
        is_part = use not in ROLE_CAPTIONS
        names = {row: self._columns[row].name or self._columns[row].header for row in selected}
        self._set({row: f"{use}:{name}" if is_part else use for row, name in names.items()})

    def _attribute_typed(self) -> None:
        if self.attribute.isModified():
            name = self.attribute.text().strip()
            parts = {row: self._columns[row].part for row in self._selected}
            self._set({row: f"{part}:{name}" for row, part in parts.items() if part})

    def _set(self, roles: Mapping[int, str]) -> None:
        headers, changes = [column.header for column in self._columns], []
        for row, text in roles.items():
            self._columns[row] = self._columns[row].with_role_text(text, USER)
            header = headers[row] if headers.count(headers[row]) == 1 else ""
            changes.append(f"{column_key(header, row)}={text}")
        self._show_roles()
        self.changed.emit(tuple(changes))
