"""The commands that convert a table, and change or end the way that it follows its source."""

from dataclasses import replace
from functools import partial

from fuzzy_algorithms.conversions import CONVERSIONS, combine_experts
from fuzzy_workbench.model.source_links import Source, SourceLink
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context

_MENU = "Table/Con&vert"


class Converting(CommandGroup):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        bar = self.workspace.editors.source_bar
        bar.settings.clicked.connect(self._change_settings)
        bar.detach.clicked.connect(self._detach)

    def commands(self) -> list[Command]:
        conversions = [
            Command(
                name,
                f"{conversion.title}…",
                _MENU,
                60,
                partial(self._convert, name),
                help=conversion.summary,
                enabled=partial(self._fits, name),
            )
            for name, conversion in CONVERSIONS.items()
        ]
        return [
            *conversions,
            Command(
                "conversion-settings",
                "Change this table's &settings…",
                _MENU,
                61,
                self._change_settings,
                help="Make this table from its source in another way",
                enabled=lambda: self._link is not None and self._link.conversion in CONVERSIONS,
            ),
            Command(
                "detach",
                "&Detach from its source",
                _MENU,
                61,
                self._detach,
                help="Keep this table as it is, whatever becomes of its source",
                enabled=lambda: self._link is not None,
            ),
        ]

    @property
    def _link(self) -> SourceLink | None:
        return self.document.state.link if self.has_document() else None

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
        if (link := self._link) is not None:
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
