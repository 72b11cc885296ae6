"""Asks for the kind and size of a new, empty table."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QWidget

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import MAX_ATTRIBUTES, MAX_OBJECTS
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.model.edits_rows import blank_table
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox

_MOST_POLES = 100


class BlankTableDialog(Dialog):
    made = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New table", "Create")
        self.kind = QComboBox()
        for kind in sorted(Kind, key=lambda kind: not kind.in_front):
            self.kind.addItem(kind.description, kind.name)
        self.kind.insertSeparator(sum(kind.in_front for kind in Kind))
        self.kind.setMaxVisibleItems(self.kind.count())
        self.objects = QSpinBox(minimum=1, maximum=MAX_OBJECTS, value=5)
        self.attributes = QSpinBox(minimum=1, maximum=MAX_ATTRIBUTES, value=3)
        self.poles = QSpinBox(minimum=1, maximum=_MOST_POLES, value=3)
        self.notice = NoticeBox()
        self._form = form = QFormLayout(self)
        form.setSpacing(10)
        form.addRow("&Values", self.kind)
        form.addRow("&Objects (rows)", self.objects)
        form.addRow("&Attributes (columns)", self.attributes)
        form.addRow("&Poles", self.poles)
        form.addRow(self.notice)
        form.addRow(self.buttons)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        self.kind.currentIndexChanged.connect(self._show_poles)
        self._show_poles()

    @property
    def _chosen(self) -> Kind:
        kind = Kind(self.kind.currentData())
        return kind.with_parameter(str(kind.power)) if kind.has_power else kind

    def _show_poles(self) -> None:
        self._form.setRowVisible(self.poles, not self._chosen.parts)

    def accept(self) -> None:
        sizes = self.objects.value(), self.attributes.value(), self.poles.value()
        try:
            table = blank_table(self._chosen, *sizes)
        except InputError as error:
            self.notice.show_notice(Notice.of(error))
        else:
            super().accept()
            self.made.emit(table)
