"""One dialog for every conversion, made from its settings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fuzzy_algorithms.conversions import Conversion, Converted, combine_experts
from fuzzy_algorithms.conversions.panels import CELLS
from fuzzy_algorithms.conversions.scales import read_scale
from fuzzy_algorithms.core.parameters import Settings, Shape, names_in
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.source_links import Source, SourceLink
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.scale_editor import ScaleBox
from fuzzy_workbench.ui.dialogs.table_maker import TableMakerDialog
from fuzzy_workbench.ui.widgets.layouts import having
from fuzzy_workbench.ui.widgets.plain_text import label, size_of
from fuzzy_workbench.ui.widgets.text_grid import MOST_ROWS, TextGrid

# As `by`: each of the ticked tabs is one expert. No column can have this name.
_TABS = "\0tabs"
_PLACES = {"": "Nothing", CELLS: "Each cell, as several terms", _TABS: "A tab for each"}


class ConversionDialog(TableMakerDialog[tuple[SourceLink, Converted]]):
    """tabs: the tables that may each be one expert's. follower: the tab to change, if any."""

    def __init__(
        self,
        context: Context,
        conversion: Conversion[...],
        source: Source,
        tabs: Sequence[Source],
        follower: Document | None = None,
    ) -> None:
        declared, make = conversion.settings_type, partial(_made, conversion, source, tabs)
        super().__init__(context, conversion.title, conversion.summary, declared, make)
        self._all_tabs, self._follower = {tab.name: tab for tab in tabs}, follower
        self._fixed = conversion, source
        self.size_line, self.notes = label(role="section"), label(role="muted", wrap=True)
        self.grid = having(TextGrid(), accessibleName="Preview")
        self.findings_line, self.findings = label(role="section"), TextGrid()
        for widget in (self.size_line, self.grid, self.findings_line, self.findings, self.notes):
            self.card.addWidget(widget)
        self.findings_line.hide()
        self.findings.hide()
        self.side.takeAt(self.side.count() - 1)

        self._ranks = False
        if conversion is combine_experts and follower is None:
            self.rank = self.add_button("Rank in a new tab", self._rank)
        self.scales: ScaleBox | None = None
        self.tab_picker: ColumnPicker | None = None
        overrides: dict[str, dict[str, Any]] = {"scale": {"hidden": True}}
        if follower is not None and (link := follower.state.link):
            self.confirm.setText("Apply")
            opening = {k: v for k, v in link.settings.items() if k in declared.specs()}
            opening |= {"by": _TABS} if link.stacked else {}
        else:
            opening = dict(conversion.suggest(source.table))
        options = conversion.options(source.table)
        if "period" in declared.specs() and "date" not in options:
            overrides["period"] = {"hidden": opening.get("period", "none") == "none"}
        for name, offered in options.items():
            if name == "scale":
                states = (document.state for document in context.controller.documents)
                self.scales = ScaleBox(
                    conversion.words(source.table),
                    offered,
                    {s.name: s.scale for s in states},
                    opening.get("scale", ""),
                )
                self.scales.changed.connect(self.change)
                if len(declared.specs()) == 1:
                    self.side.addWidget(self.scales, 1)
                else:
                    self.scales.setFixedWidth(self.settings_panel.width())
                    self.whole.insertWidget(1, self.scales)
                    self.resize(1240, 620)
                opening["scale"] = self.scales.text
            elif (spec := declared.specs()[name]).shape is Shape.NAMES or spec.language:
                overrides[name] = {"hidden": True}
                ticked = opening.get(name, ())
                ticked = names_in(ticked) if isinstance(ticked, str) else ticked
                picker = ColumnPicker(name, offered, ticked, spec.shape is Shape.TEXT)
                picker.changed.connect(self.change)
                is_first = name == next(iter(declared.specs()))
                at = self.side.indexOf(self.form) if is_first else self.side.count()
                if offered or ticked:
                    self.side.insertWidget(at, having(picker, accessibleName=spec.label), 1)
                    self.side.insertWidget(at, label(spec.label))
            else:
                choices = (*offered, _TABS) if tabs else offered
                overrides[name] = {"choices": {each: _PLACES.get(each, each) for each in choices}}
        if tabs:
            self.tab_picker = ColumnPicker("tabs", list(self._all_tabs))
            self.side.addWidget(having(self.tab_picker, accessibleName="Tabs"), 1)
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

    def show_made(self, converted: tuple[SourceLink, Converted]) -> State:
        link, made = converted
        table, findings = made.table, made.findings
        self.grid.show_table(table, 4)
        cut_short = f"; the first {MOST_ROWS:,} are shown" if len(table) > MOST_ROWS else ""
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
        source = link.sources[0]
        made_so = "grouped" if table.kind == source.table.kind else table.caption
        made_so = "combined" if link.conversion == combine_experts.name else made_so
        state = State.of("Combined" if link.stacked else f"{source.name}, {made_so}", table)
        return replace(state, scale=read_scale(scale).text if scale else "", link=link)

    def _rank(self) -> None:
        self._ranks = self.confirm.isEnabled()
        self.accept()

    def deliver(self, state: State) -> None:
        if self._follower is None:
            super().deliver(state.with_method(rank.name) if self._ranks else state)
        elif (old := self._follower.state.link) and (new := state.link):
            # The update that follows keeps the rows' ids, and with them the clusters' names.
            link = replace(
                old,
                settings=new.settings,
                sources=new.sources,
                stacked=new.stacked,
                due=True,
                absent_experts={},
            )
            changed = replace(self._follower.state, link=link, scale=state.scale)
            self._controller.change(self._follower, "change conversion", changed)

    def done(self, result: int) -> None:
        if result and self.scales is not None:
            self.scales.remember()
        super().done(result)

    def _tabs_ticked(self, changes: Values) -> None:
        ticked = [self._all_tabs[name] for name in changes["tabs"]]
        self._make = partial(_made, *self._fixed, ticked)
        self.change({})


def _made(
    conversion: Conversion[...], source: Source, tabs: Sequence[Source], settings: Settings
) -> tuple[SourceLink, Converted]:
    specs = settings.specs()
    values = {k: v for k, v in settings.as_dict().items() if v != specs[k].default}
    if stacked := values.get("by") == _TABS:
        del values["by"]
    link = SourceLink(conversion.name, values, tuple(tabs) if stacked else (source,), stacked)
    made = link.converted()
    return link.having_made(made.table), made
