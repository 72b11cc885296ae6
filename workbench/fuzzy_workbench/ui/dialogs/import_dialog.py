"""Shows how a file is read, and lets every guess be changed."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Action, Notice
from fuzzy_workbench.io.reading import (
    AmbiguousError,
    Earlier,
    Preview,
    ReadOptions,
    Source,
    preview,
)
from fuzzy_workbench.io.reading.options import reshapes
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.dialogs.import_form import ColumnRoles, ImportForm
from fuzzy_workbench.ui.dialogs.preview_grid import ExactSheet, NumberedRows, PreviewGrid
from fuzzy_workbench.ui.dialogs.reading_summary import (
    attributes_in_words,
    in_window_words,
    summary_lines,
)
from fuzzy_workbench.ui.editor.sheet import Sheet
from fuzzy_workbench.ui.widgets.notice_box import NoticeBox
from fuzzy_workbench.ui.widgets.plain_text import label


class ImportDialog(Dialog):
    """`chosen` carries the `ReadOptions` to import with, and the earlier plan if it still holds.

    failure: why reading the whole file with `options` failed, which its first rows may not show.
    """

    chosen = Signal(object, object)

    def __init__(
        self,
        context: Context,
        name: str,
        source: Source,
        options: ReadOptions,
        earlier: Earlier | None,
        failure: InputError | None,
    ) -> None:
        super().__init__(context.workspace, f"Import {one_line(name, 60)}", "Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # `done` sees to that
        self.options, self._earlier, self._source = options, earlier, source
        self._failure = options, failure
        self._found = options
        self._controller = context.controller
        self._worker = context.controller.new_worker()
        self.notice, self.form = NoticeBox(wide=True), ImportForm()
        self.roles = ColumnRoles(context.themes)
        self.raw = PreviewGrid(context.themes, "As it stands")
        self.table = PreviewGrid(context.themes, "As it will be imported")
        self.summary = label("Reading…", "section")
        self.add_button("Guess everything", self._reset)
        self._lay_out()
        self.resize(QSize(1120, 640).boundedTo(context.workspace.window().size()))

        self.form.changed.connect(self._change)
        self.roles.changed.connect(self._change_roles)
        self.form.show_options(options, None, ())
        self._try(options)

    def done(self, code: int) -> None:
        # A workbook that is still loading cannot be interrupted, so closing does not wait for it.
        self._worker.drop()
        self.hide()
        if code == QDialog.DialogCode.Accepted:
            self.chosen.emit(self.options, self._earlier)
        self._worker.activity.connect(self._leave_when_idle)
        self._leave_when_idle()

    def _leave_when_idle(self) -> None:
        if not self._worker.jobs:
            self._controller.release_worker(self._worker)
            self.deleteLater()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(16)
        grid.addWidget(self.notice, 0, 0, 1, 3)
        for column, title in enumerate(("Options", "Columns", "As it stands")):
            grid.addWidget(label(title, "section"), 1, column)
        grid.addWidget(self.form, 2, 0, 3, 1)
        grid.addWidget(self.roles, 2, 1, 3, 1)
        grid.addWidget(self.raw, 2, 2)
        grid.addWidget(self.summary, 3, 2)
        grid.addWidget(self.table, 4, 2)
        grid.addWidget(self.buttons, 5, 0, 1, 3)
        self.roles.setFixedWidth(23 * self.fontMetrics().height())
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(2, 1)
        grid.setRowStretch(4, 1)

    def _change(self, name: str, value: Any) -> None:
        self._take(Remedy(name, value))

    def _take(self, remedy: Remedy) -> None:
        if remedy.value is None and remedy.caption:
            self.form.editors[remedy.setting].setFocus()
            return
        self._earlier = None if reshapes(remedy) else self._earlier
        self._try(self.options.after(remedy))

    def _change_roles(self, roles: tuple[str, ...]) -> None:
        """Only the changed columns are named, so the others are still judged by the whole file."""
        options, found = self.options.after(Remedy("roles", roles)), self._found
        is_parted = len(Kind(found.kind or Kind.CRISP).parts) != 1
        self._try(replace(options, kind=found.kind, poles=found.poles) if is_parted else options)

    def _reset(self) -> None:
        self._earlier = None
        self._try(ReadOptions(sheet=self.options.sheet))

    def _try(self, options: ReadOptions) -> None:
        self.options = options
        self.confirm.setEnabled(False)
        work = partial(preview, self._source, options, earlier=self._earlier)
        show = partial(self._show, options)
        self._worker.replace(Job("Reading the first rows", work, show, self._failed), 0)

    def _failed(self, error: Exception) -> None:
        self.summary.setText("No preview")
        self._controller.report_error(error)

    def _show(self, options: ReadOptions, shown: Preview) -> None:
        if options is not self.options:
            return  # it would put back a role that has been changed since
        reading, error = shown.reading, shown.error
        found = reading.options if reading else None
        self.form.show_options(self.options, found, shown.sheets)
        self.raw.show_sheet(NumberedRows(shown.rows))
        self.table.show_sheet(ExactSheet(reading.table) if reading else Sheet())
        # Roles that are half changed may make no table yet, and must stay in reach.
        if reading or not self.options.roles:
            self.roles.show_reading(reading)
        self._found = found or self._found
        size = reading and attributes_in_words(reading.table, len(reading.table.attributes))
        self.summary.setText(f"As it will be imported: {size}" if size else "No table yet")
        self.confirm.setEnabled(reading is not None)
        if self.options == self._failure[0]:
            error = self._failure[1] or error
        answered = any(button.hasFocus() for button in self.notice.buttons)
        notice = self._about(error) if error else None
        if reading and reading.account and not error:
            notice = Notice("How this is read", lines=summary_lines(reading, self._take))
        self.notice.show_notice(notice)
        if isinstance(error, AmbiguousError):
            self.notice.buttons[0].setFocus()
        elif answered:
            self.confirm.setFocus()

    def _about(self, error: InputError) -> Notice:
        counts = error.bad_cells if isinstance(error, AmbiguousError) else {}
        said = {each: f": {count_of(count, 'bad cell')}" for each, count in counts.items()}
        actions = [
            Action(
                remedy.caption + said.get(remedy, ""),
                partial(self._change, remedy.setting, remedy.value),
            )
            for remedy in error.remedies
            if remedy.caption
        ]
        return Notice(in_window_words(error), "info" if actions else "error", actions)
