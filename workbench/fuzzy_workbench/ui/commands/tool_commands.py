"""The commands that convert and generate tables, and that open the measure lab."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from fuzzy_algorithms.conversions import CONVERSIONS, combine_experts
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.model.source_links import Source
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context

if TYPE_CHECKING:
    from fuzzy_workbench.ui.dialogs.measure_lab import MeasureLab


class Converting(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        bar = self.workspace.editors.source_bar
        bar.settings.clicked.connect(self._change_settings)
        bar.detach.clicked.connect(self._detach)

    def commands(self) -> list[Command]:
        return [
            Command(
                name,
                f"{each.title}…",
                partial(self._convert, name),
                partial(self._fits, name),
                help=each.summary,
            )
            for name, each in CONVERSIONS.items()
        ]

    def _fits(self, name: str) -> bool:
        if not self.has_document():
            return False
        conversion, table = CONVERSIONS[name], self.document.state.table
        return conversion.fits(table) or (conversion is combine_experts and bool(self._experts()))

    def _experts(self) -> list[Source]:
        """The tabs that may each hold one expert's ratings; none unless there are two."""
        own, tabs = self.document.state.table, dict[str, Source]()
        for document in self.controller.documents:
            table, name = document.state.table, document.state.name
            if (table.kind, {*table.attributes}) == (own.kind, {*own.attributes}):
                name = f"{name} ({len(tabs) + 1})" if name in tabs else name
                tabs[name] = Source(document.id, name, table)
        return list(tabs.values()) if len(tabs) > 1 and not own.kind.is_matrix else []

    def _convert(self, name: str) -> None:
        from fuzzy_workbench.ui.dialogs.conversion_dialog import ConversionDialog

        state, conversion = self.document.state, CONVERSIONS[name]
        tabs = self._experts() if conversion is combine_experts else []
        source = Source(self.document.id, state.name, state.table)
        ConversionDialog(self.context, conversion, source, tabs).open()

    def _change_settings(self) -> None:
        from fuzzy_workbench.ui.dialogs.conversion_dialog import ConversionDialog

        self.workspace.editors.finish_typing()
        if (link := self.document.state.link) and link.conversion in CONVERSIONS:
            sources = [
                replace(each, table=tab.state.table)
                if (tab := self.controller.find(each.id))
                else each
                for each in link.sources
            ]
            conversion, tabs = CONVERSIONS[link.conversion], sources if link.stacked else []
            ConversionDialog(self.context, conversion, sources[0], tabs, self.document).open()

    def _detach(self) -> None:
        self.controller.change(self.document, "detach", replace(self.document.state, link=None))


class Tools(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.workspace.panel.form.formula_wanted.connect(self._show_formula)

    def commands(self) -> list[Command]:
        table = "Make up a table with known clusters"
        lab = "Type a measure's formula, and compare it with others on test pairs and axioms"
        return [
            Command("generate", "&Generate a table…", self._generate, help=table),
            Command(
                "measure-lab", "&Measure lab…", self._open_lab, shortcut="Ctrl+Shift+M", help=lab
            ),
        ]

    def _generate(self) -> None:
        from fuzzy_workbench.ui.dialogs.generator_dialog import GeneratorDialog

        GeneratorDialog(self.context).open()

    @cached_property
    def lab(self) -> "MeasureLab":
        from fuzzy_workbench.ui.dialogs.measure_lab import MeasureLab

        return MeasureLab(self.context)

    def _open_lab(self) -> None:
        """As it was left, or on the measure in use if it is empty."""
        if self.lab.editor.toPlainText().strip():
            self.lab.open_on(None)
        else:
            self._show_formula()

    def _show_formula(self) -> None:
        in_use = None
        with suppress(InputError):
            in_use = self.has_document() and self.controller.request(self.analysed).measure()
        text = in_use.on_plain_degrees.text if isinstance(in_use, FormulaMeasure) else None
        self.lab.open_on(text)
