"""Inserting, deleting, leaving out, repairing, sorting and selecting rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Clustering, MembershipStatus
from fuzzy_algorithms.data.repairs import repair_note
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.data.validation import wider_kind
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.ranking.method import rank
from fuzzy_algorithms.methods.recognition.recognition_method import recognize
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.kind_changes import with_kind
from fuzzy_workbench.io.reading.guessing.criteria import weights_of_row
from fuzzy_workbench.model import edits_rows
from fuzzy_workbench.model.decimal_comma import with_mark
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.replacing import Replaced, substitute
from fuzzy_workbench.model.sorting import sort_order
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.command import Command, EditorCommands
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.editor.sheet import CellSelection
from fuzzy_workbench.ui.editor.table_editor import Edited
from fuzzy_workbench.ui.panels.listing_sheet import Sorting

_REPAIR_HELP = (
    "Put bounds in order, rescale degrees that sum above 1, and fill blanks from their column"
)
_NO_GUESSES = "A typo, a value out of range or an empty column is never guessed at."


class RowCommands(EditorCommands):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        problems = self.workspace.results.problems
        problems.cell_chosen.connect(self._go_to_problem)
        problems.fix_requested.connect(self._focus_editor)
        problems.substitute_requested.connect(self._substitute)
        problems.counted.connect(self.context.refresh_actions)

    def commands(self) -> list[Command]:
        command, problems = self.command, self.workspace.results.problems
        mend = partial(command, when=lambda: problems.grid.sheet.row_count > 0)
        # A Mac's delete key is Backspace.
        delete_keys = "Ctrl+Shift+Del; Ctrl+Shift+Backspace"
        return [
            command("insert-rows", "Insert rows &above", partial(self._insert, False)),
            command(
                "append-rows",
                "Insert rows &below",
                partial(self._insert, True),
                shortcut="Ctrl+Return",
            ),
            command("delete-rows", "&Delete rows", self._delete, shortcut=delete_keys),
            command(
                "leave-out-rows",
                "Leave rows &out",
                self._leave_out,
                checked=self._is_left_out,
                shortcut="Ctrl+L",
                help="Keep the rows in the table, but out of the analysis",
            ),
            command(
                "rows-as-samples",
                "Use these rows as sa&mples",
                self._use_as_samples,
                lambda: recognize.takes(self.editor.table.kind),
                help="Open these rows as a tab, and match each to the nearest of the other rows",
            ),
            command(
                "row-as-weights",
                "Ran&k with this row as weights",
                self._use_as_weights,
                lambda: rank.takes(self.editor.table.kind),
            ),
            command("sort-up", "&Sort ascending", partial(self._sort_by_column, False)),
            command("sort-down", "Sort descending", partial(self._sort_by_column, True)),
            command(
                "sort-by-cluster", "Sort by &cluster", self._sort_by_cluster, self._is_clustered
            ),
            mend("leave-out-bad", "Leave out rows with bad cells", self._leave_out_bad),
            mend("repair", "&Repair bad cells", self._repair, help=_REPAIR_HELP),
            self._selecting("select-outliers", "Select the &outliers", MembershipStatus.OUTLIER),
            self._selecting(
                "select-boundary", "Select the &boundary objects", MembershipStatus.BOUNDARY
            ),
        ]

    def _is_clustered(self) -> bool:
        """The clusters on show may be another tab's, as when this one holds new rows."""
        return self.has_clusters() and self.document is self.analysed

    def _selecting(self, key: str, text: str, status: MembershipStatus) -> Command:
        def found() -> Bools:
            result = self.result if self._is_clustered() else None
            roles = result.roles() if isinstance(result, Clustering) else {}
            return roles.get(status, np.zeros(0, bool))

        def select() -> None:
            self.controller.select(self.document, self.result.prepared.rows[found()])
            # The last column holds the status: boundary, member or outlier.
            sorting = Sorting(-1, descending=status is MembershipStatus.OUTLIER)
            self.workspace.results.show_listing(Topic.OBJECTS, sorting)

        return self.command(key, text, select, lambda: bool(found().any()))

    def _insert(self, below: bool) -> None:
        """As many rows as are marked; but one if all are, as after a click on a header."""
        editor, marks = self.editor, self.editor.target
        at = int(marks.rows[-1] + 1 if below else marks.rows[0])
        added = len(marks.rows) if len(marks.rows) < len(editor.table) else 1
        new = CellSelection(np.arange(at, at + added), marks.columns)
        editor.apply(
            "insert rows",
            lambda table, _: Edited(edits_rows.insert_rows(table, at, added), new),
        )

    def _delete(self) -> None:
        rows = self.editor.target.rows
        self.editor.apply("delete rows", lambda table, _: edits_rows.delete_rows(table, rows))

    def _is_left_out(self) -> bool:
        return int(self.editor.target.rows[0]) in self.editor.table.left_out_rows

    def _leave_out(self) -> None:
        rows, out = self.editor.target.rows, not self._is_left_out()
        self.editor.apply(
            "leave rows out" if out else "put rows back",
            lambda table, _: edits_rows.leave_out_rows(table, rows, out),
            len(rows),
        )

    def _use_as_samples(self) -> None:
        self.workspace.editors.finish_typing()
        document, table, rows = self.document, self.editor.table, self.editor.target.rows
        patterns = edits_rows.leave_out_rows(table, rows)
        if not len(patterns.rows_in_use):
            raise InputError("Mark only the samples: the other rows are what they are matched to.")
        own = replace(table.take_rows(rows), left_out_rows=frozenset())
        samples = Document(State.of(self.controller.unused_name("Samples"), own))
        self.controller.add(samples)
        state = document.state.with_table(patterns).with_method(recognize.name)
        self.controller.change(document, "set samples", state.with_values({"samples": samples.id}))
        self.controller.bring_to_front(document)

    def _use_as_weights(self) -> None:
        self.workspace.editors.finish_typing()
        table, rows = self.editor.table, self.editor.target.rows
        if len(rows) != 1 or not (weights := weights_of_row(table, int(rows[0]))):
            raise InputError("Mark one row, which has a weight for each attribute.")
        state = self.document.state.with_table(edits_rows.leave_out_rows(table, rows))
        state = state.with_method(rank.name).with_values({"weights": weights, "weighting": None})
        state = replace(state, weights_row_id=int(table.row_ids[rows[0]]))
        self.controller.change(self.document, "set weights", state)

    def _sort_by_column(self, descending: bool) -> None:
        field = self.editor.field
        self._sort(lambda table, monitor: sort_order(table, field, descending, monitor))

    def _sort_by_cluster(self) -> None:
        result = self.result
        assert isinstance(result, Clustering)
        labels = result.spread(result.labels, -1)
        self._sort(lambda *_: np.argsort(np.where(labels < 0, len(labels), labels), kind="stable"))

    def _sort(self, order_of: Callable[[Table, Monitor], Ints]) -> None:
        marks = self.editor.marks

        def sort(table: Table, monitor: Monitor) -> Table | Edited:
            order = order_of(table, monitor)
            if (np.diff(order) == 1).all():
                return table
            moved = CellSelection.of(
                CellSelection(np.flatnonzero(np.isin(order, block.rows)), block.columns)
                for block in marks.blocks
            )
            return Edited(table.take_rows(order), moved)

        self.editor.apply("sort", sort)

    def _go_to_problem(self, row: int, attribute: int) -> None:
        self.editor.go_to(row, attribute + 1)

    def _substitute(self, word: str, number: str, fields: list[int]) -> None:
        editor = self.editor
        meaning = with_mark(number, editor.sheet.mark) or "blank"

        def edit(table: Table, monitor: Monitor) -> Replaced:
            return substitute(table, word, number, fields, monitor)

        def tell(done: Replaced) -> None:
            cells = count_of(done.cells, "cell")
            editor.tell(
                Notice(f"“{one_line(word)}” is now {meaning} in {cells}, and after Reload.")
            )

        editor.replace(edit, tell)

    def _focus_editor(self) -> None:
        self.editor.setFocus()

    def _leave_out_bad(self) -> None:
        fills = self.editor.sheet.fills
        self.editor.apply(
            "leave rows out", lambda table, _: edits_rows.leave_out_bad_rows(table, fills)
        )

    def _repair(self) -> None:
        """Rescaling would ruin a table that is only of another kind."""
        editor = self.editor
        if (wider := wider_kind(editor.table)) is None:
            self._mend()
            return
        caption = wider.table_caption(editor.table.parts)
        change = partial(editor.apply, "change kind", lambda table, _: with_kind(table, wider))
        actions = [Action(f"Take them as {caption}", change), Action("They are typos", self._mend)]
        text = f"Nothing was changed: as {caption} values, no sum of degrees is too large."
        editor.tell(Notice(text, actions=actions))

    def _mend(self) -> None:
        editor, columns = self.editor, np.arange(len(self.editor.sheet.header))

        def repair(table: Table, monitor: Monitor) -> Edited:
            if (mended := edits_rows.repair_in_use(table)) is table:
                raise InputError(f"Nothing was repaired. {_NO_GUESSES}")
            left = edits_rows.faults_in_use(mended)
            done = edits_rows.faults_in_use(table) - left
            told = repair_note(replace(mended, repairs=done))
            if count := int(np.count_nonzero(left)):
                told += f" Still under Problems: {count_of(count, 'cell')}. {_NO_GUESSES}"
            marks = CellSelection(np.flatnonzero(done.any(axis=1)), columns)
            return Edited(mended, marks, partial(editor.tell, Notice(told)))

        editor.apply("repair", repair)
