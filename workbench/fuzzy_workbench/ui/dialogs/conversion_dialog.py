"""One dialog for every conversion, made from its settings."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fuzzy_algorithms.conversions import Conversion, Converted, stack_experts
from fuzzy_algorithms.conversions.panels import CELLS, STACKED
from fuzzy_algorithms.conversions.scales import read_scale
from fuzzy_algorithms.core.parameters import Settings, Shape
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.scale_editor import ScaleBox
from fuzzy_workbench.ui.dialogs.table_maker import TableMakerDialog
from fuzzy_workbench.ui.widgets.plain_text import label, size_of
from fuzzy_workbench.ui.widgets.properties import having
from fuzzy_workbench.ui.widgets.text_grid import MOST_ROWS, TextGrid

# As `by`: each of the ticked tabs is one expert. No column can have this name.
_TABS = "\0tabs"
_PLACES = {"": "Nothing", CELLS: "Each cell, as several terms", _TABS: "A tab for each"}


class ConversionDialog(TableMakerDialog[Converted]):
    """tabs: the open tables that may each be one expert's."""

    def __init__(
        self,
        context: Context,
        conversion: Conversion[...],
        source: State,
        tabs: Mapping[str, Table],
    ) -> None:
        declared, make = conversion.settings_type, partial(_made, conversion, source.table, tabs)
        super().__init__(context, conversion.title, conversion.summary, declared, make)
        self._source_name, self._all_tabs = source.name, tabs
        self._fixed = conversion, source.table
        self.size_line, self.notes = label(role="section"), label(role="muted", wrap=True)
        self.grid = having(TextGrid(), accessibleName="Preview")
        self.findings_line, self.findings = label(role="section"), TextGrid()
        for widget in (self.size_line, self.grid, self.findings_line, self.findings, self.notes):
            self.card.addWidget(widget)
        self.findings_line.hide()
        self.findings.hide()
        self.side.takeAt(self.side.count() - 1)

        self.scales: ScaleBox | None = None
        self.tab_picker: ColumnPicker | None = None
        overrides: dict[str, dict[str, Any]] = {"scale": {"hidden": True}}
        opening = dict(conversion.suggest(source.table))
        for name, offered in conversion.options(source.table).items():
            if name == "scale":
                states = (document.state for document in context.controller.documents)
                self.scales = ScaleBox(
                    conversion.words(source.table), offered, {s.name: s.scale for s in states}
                )
                self.scales.changed.connect(self.change)
                if len(declared.specs()) == 1:
                    self.side.addWidget(self.scales, 1)
                else:
                    self.scales.setFixedWidth(self.settings_panel.width())
                    self.layout().insertWidget(1, self.scales)  # type: ignore[union-attr]
                    self.resize(1240, 620)
                opening["scale"] = self.scales.text
            elif (spec := declared.specs()[name]).shape is Shape.NAMES:
                overrides[name] = {"hidden": True}
                self.side.addWidget(label(spec.label))
                self._add_picker(spec.label, ColumnPicker(name, offered)).changed.connect(
                    self.change
                )
            else:
                choices = (*offered, _TABS) if tabs else offered
                overrides[name] = {"choices": {each: _PLACES.get(each, each) for each in choices}}
        if tabs:
            self.tab_picker = self._add_picker("Tabs", ColumnPicker("tabs", list(tabs)))
            self.tab_picker.setToolTip("Tick the tabs that each hold one expert's ratings")
            self.tab_picker.changed.connect(self._tabs_ticked)
            opening |= {} if conversion.fits(source.table) else {"by": _TABS}
        self.side.addStretch()
        self.overrides = overrides
        self.change(opening)

    def change(self, changes: Values) -> None:
        super().change(changes)
        if self.tab_picker is not None:
            self.tab_picker.setVisible(self.values.get("by") == _TABS)

    def show_made(self, made: Converted) -> State:
        table, findings = made.table, made.findings
        self.grid.show_table(table, 4)
        cut_short = f"; the first {MOST_ROWS:,} are shown" * (len(table) > MOST_ROWS)
        self.size_line.setText(size_of(table) + cut_short)
        self.show_form(made.chosen)
        self.notes.setText("\n".join(made.notes))
        self.notes.setVisible(bool(made.notes))
        if findings is not None:
            rows = zip(*(column.tolist() for column in findings.columns), strict=True)
            cells = [[x if isinstance(x, str) else number_text(x, 3) for x in row] for row in rows]
            self.findings.show_rows(cells, findings.header)
            self.findings.setAccessibleName(findings.title)
            self.findings_line.setText(findings.title)
        self.findings_line.setVisible(bool(findings))
        self.findings.setVisible(bool(findings))
        scale = made.chosen.get("scale")
        name = "Combined" if self.values.get("by") == _TABS else self._source_name
        return replace(State.of(name, table), scale=read_scale(scale).text if scale else "")

    def done(self, result: int) -> None:
        if result and self.scales is not None:
            self.scales.remember()
        super().done(result)

    def _add_picker(self, title: str, picker: ColumnPicker) -> ColumnPicker:
        self.side.addWidget(having(picker, accessibleName=title), 1)
        return picker

    def _tabs_ticked(self, changes: Values) -> None:
        ticked = {name: self._all_tabs[name] for name in changes["tabs"]}
        self._make = partial(_made, *self._fixed, ticked)
        self.change({})


def _made(
    conversion: Conversion[...], table: Table, tabs: Mapping[str, Table], settings: Settings
) -> Converted:
    if (values := settings.as_dict()).get("by") != _TABS:
        return conversion.preview(table, settings)
    return conversion.preview(stack_experts(tabs), settings.of(values | {"by": STACKED}))
