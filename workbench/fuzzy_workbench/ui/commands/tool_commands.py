"""The commands that generate tables, and make measures and their tables."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.context import Context

if TYPE_CHECKING:
    from fuzzy_workbench.ui.dialogs.measure_lab import MeasureLab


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
