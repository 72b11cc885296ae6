"""The Examples menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from fuzzy_workbench.io.examples import CASES, EXAMPLES, OF_KINDS, example_documents
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.commands.command import Command, CommandGroup


class Examples(CommandGroup):
    def commands(self) -> list[Command]:
        return [Command("examples", "&Examples", fill=self._fill)]

    def open_example(self, name: str) -> None:
        show = partial(self._show, name)
        self.controller.run_task("Opening the example", lambda _: example_documents(name), show)

    def _fill(self, menu: QMenu) -> None:
        more = menu.findChild(QMenu) or QMenu("&More kinds of cell", menu)
        more.clear()
        for name, example in EXAMPLES.items():
            if name == next(iter(CASES)):
                menu.addSeparator()
            text, place = f"{example.title}: {example.about}", more if name in OF_KINDS else menu
            place.addAction(text, partial(self.open_example, name))
        menu.addSeparator()
        menu.addMenu(more)

    def _show(self, name: str, documents: list[Document]) -> None:
        self.controller.add(*documents)
        if note := EXAMPLES[name].note:
            self.controller.notify(note)
