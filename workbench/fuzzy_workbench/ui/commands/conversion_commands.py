"""The commands that convert a table, and change or end the way that it follows its source."""

from dataclasses import replace
from functools import partial

from fuzzy_algorithms.conversions import CONVERSIONS, combine_experts
from fuzzy_workbench.model.source_links import Source
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context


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
