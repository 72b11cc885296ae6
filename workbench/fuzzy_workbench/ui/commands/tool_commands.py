"""The commands that convert tables, generate them and check measures."""

from functools import partial

from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.ui.commands.command import Command, CommandGroup


class Tools(CommandGroup):
    def commands(self) -> list[Command]:
        conversions = [
            Command(
                name,
                f"{conversion.title}…",
                "Table/Con&vert",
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
                "generate",
                "&Generate a table…",
                "File",
                10,
                self._generate,
                icon="dice-multiple-outline",
                help="Make up a table with known clusters",
            ),
            Command(
                "check-measures",
                "Check &measures…",
                "Analysis",
                60,
                self._check_measures,
                help="Search for counter-examples to the axioms of each IFS measure",
            ),
        ]

    def _fits(self, name: str) -> bool:
        return self.has_document() and CONVERSIONS[name].fits(self.document.state.table)

    def _convert(self, name: str) -> None:
        from fuzzy_workbench.ui.dialogs.conversion_dialog import ConversionDialog

        ConversionDialog(self.context, CONVERSIONS[name], self.document.state).open()

    def _generate(self) -> None:
        from fuzzy_workbench.ui.dialogs.generator_dialog import GeneratorDialog

        GeneratorDialog(self.context).open()

    def _check_measures(self) -> None:
        from fuzzy_workbench.ui.dialogs.measure_check import MeasureCheck

        in_use = {}
        if self.has_document():
            state = self.document.state
            specs = METHODS[state.method].parameter_type.specs()
            in_use = {name: spec.default for name, spec in specs.items()} | dict(state.values)
        MeasureCheck(self.context, in_use.get("measure"), in_use.get("order", 2.0)).open()
