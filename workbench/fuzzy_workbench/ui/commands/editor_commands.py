"""What the editor's groups of commands have in common."""

from collections.abc import Callable
from typing import Any

from fuzzy_workbench.ui.commands.command import Command, CommandGroup
from fuzzy_workbench.ui.editor.table_editor import TableEditor


class Editing(CommandGroup):
    @property
    def editor(self) -> TableEditor:
        """The one in front, for commands that are enabled only if there is one."""
        assert self.workspace.editors.editor is not None
        return self.workspace.editors.editor

    def command(
        self,
        key: str,
        text: str,
        group: int,
        run: Callable[[], object] | None,
        menu: str = "Table",
        when: Callable[[], bool] | None = None,
        checked: Callable[[], bool] | None = None,
        **rest: Any,
    ) -> Command:
        """`when` and `checked` are asked only while there is an editor in front."""

        def enabled() -> bool:
            editor = self.workspace.editors.editor
            return editor is not None and len(editor.table) > 0 and (when is None or when())

        def is_checked() -> bool:
            return checked is not None and enabled() and checked()

        ticked = None if checked is None else is_checked
        return Command(key, text, menu, group, run, enabled=enabled, checked=ticked, **rest)
