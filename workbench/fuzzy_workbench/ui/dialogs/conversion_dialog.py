"""One dialog for every conversion, made from its settings."""

from functools import partial
from typing import Any

from fuzzy_algorithms.conversions import Conversion, Converted
from fuzzy_algorithms.conversions.words import WordSettings
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.scale_editor import ScaleEditor
from fuzzy_workbench.ui.dialogs.table_maker import TableMakerDialog
from fuzzy_workbench.ui.widgets.plain_text import label, size_of
from fuzzy_workbench.ui.widgets.properties import having
from fuzzy_workbench.ui.widgets.text_grid import MOST_ROWS, TextGrid


class ConversionDialog(TableMakerDialog[Converted]):
    def __init__(self, context: Context, conversion: Conversion[...], source: State) -> None:
        declared, make = conversion.settings_type, partial(conversion.preview, source.table)
        super().__init__(context, conversion.title, conversion.summary, declared, make)
        self._source_name = source.name
        self.size_line, self.notes = label(role="section"), label(role="muted", wrap=True)
        self.grid = having(TextGrid(), accessibleName="Preview")
        for widget in (self.size_line, self.grid, self.notes):
            self.card.addWidget(widget)

        overrides: dict[str, dict[str, Any]] = {}
        for name, offered in conversion.options(source.table).items():
            if (spec := declared.specs()[name]).shape is Shape.NAMES:
                overrides[name] = {"hidden": True}
                self._add_editor(spec.label, ColumnPicker(name, offered))
            else:
                overrides[name] = {"choices": {each: each or "Nothing" for each in offered}}
        if declared is WordSettings:
            overrides["scale"] = {"hidden": True}
            self._add_editor("Scale", ScaleEditor(source.table))
        self.overrides = overrides
        self.change(conversion.suggest(source.table))

    def show_made(self, made: Converted) -> State:
        table = made.table
        self.grid.show_table(table, 4)
        cut_short = f"; the first {MOST_ROWS:,} are shown" * (len(table) > MOST_ROWS)
        self.size_line.setText(size_of(table) + cut_short)
        self.show_form(made.chosen)
        self.notes.setText("\n".join(made.notes))
        self.notes.setVisible(bool(made.notes))
        return State.of(self._source_name, table)

    def _add_editor(self, title: str, editor: ColumnPicker | ScaleEditor) -> None:
        editor.setAccessibleName(title)
        editor.changed.connect(self.change)
        self.side.takeAt(self.side.count() - 1)
        self.side.addWidget(label(title))
        self.side.addWidget(editor, 1)
