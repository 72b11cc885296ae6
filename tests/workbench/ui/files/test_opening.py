import shutil
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLabel

from fuzzy_algorithms.core.progress import SILENT
from fuzzy_resources import ROOT
from fuzzy_workbench.io.reading import read_table
from fuzzy_workbench.io.reproduce.command_lines import command_words
from fuzzy_workbench.io.writing.sheet_files import OutputSheet, write_sheets
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.dialogs.import_dialog import ImportDialog
from fuzzy_workbench.ui.widgets import file_dialogs
from plain_tables import paper_table

CITIES = "City,Jan_min,Jan_max,Note\nOslo,-7,-1,cold\nRome,3,12,warm\nBern,-4,3,cold\n"
BARE = "id;a\np;0.2,0.6\nq;0.1,0.7\nr;0.3,0.4\n"


@pytest.fixture
def write(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def row_of(grid, row):
    return [grid.sheet.text(row, column) for column in range(len(grid.sheet.header))]


def dialog_of(ui):
    return next((d for d in ui.window.findChildren(ImportDialog) if d.isVisible()), None)


def choose(ui, combo, text):
    assert isinstance(combo, QComboBox) and combo.isVisible()
    combo.setCurrentIndex(combo.findText(text))
    assert combo.currentText() == text
    combo.activated.emit(combo.currentIndex())
    ui.settle()


def take_as(ui, dialog, column, text):
    dialog.roles.grid.go_to(column, 1)
    choose(ui, dialog.roles.use, text)


def test_a_clear_file_opens_at_once_and_is_listed_as_recent(ui, user, write):
    user.command("open", write(CITIES, "R&D.csv"))
    assert ui.document.state.table.values[0].tolist() == [[-7, -1]]
    assert dialog_of(ui) is None and not ui.window.isWindowModified()
    user.command("close")
    menu = ui.window.commands["recent"].submenu
    menu.aboutToShow.emit()
    assert menu.actions()[0].text().startswith("R&&D.csv")
    menu.actions()[0].trigger()
    ui.settle()
    assert ui.document.state.name == "R&D"


def test_files_can_be_dropped_on_any_part(ui, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(write(CITIES, name)) for name in ("a.csv", "b.csv")])
    window = ui.window
    parts = (
        window.welcome,
        ui.pane.canvas,
        window.workspace.editors,
        window.workspace.panel,
        window.toolbar,
    )
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    rest = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    for part in parts:
        point = part.mapTo(window, part.rect().center())
        for event in (QDragEnterEvent(point, *rest), QDropEvent(QPointF(point), *rest)):
            QApplication.sendEvent(window.windowHandle(), event)
            assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
        ui.settle()
    assert [each.state.name for each in ui.controller.documents] == ["a", "b"] * len(parts)


def test_pasted_text_can_be_read_again_with_other_options(ui, user):
    QApplication.clipboard().setText("name\tx\ty\tz\np\t1\t2\t3\nq\t4\t5\t6\n")
    QTest.keySequence(ui.window, "Ctrl+Shift+V")
    ui.settle()
    assert ui.window.isWindowModified() and not ui.window.commands["reload"].isEnabled()
    QApplication.clipboard().clear()
    user.command("import-options")
    dialog = dialog_of(ui)
    choose(ui, dialog.form.editors["transpose"], "Attributes")
    user.press("Import", dialog)
    assert ui.document.state.table.objects.tolist() == ["x", "y", "z"]
    user.command("undo")
    assert ui.document.state.table.objects.tolist() == ["p", "q"]
    user.command("paste-table")
    assert "nothing to paste" in ui.notices[-1].text


def test_an_ambiguous_file_is_asked_about_once(ui, user, write):
    user.open(write(BARE))
    dialog = dialog_of(ui)
    assert ui.document is None and not dialog.confirm.isEnabled()
    assert "interval" in dialog.notice.text.text() and "--" not in dialog.notice.text.text()
    assert row_of(dialog.raw, 1) == ["2", "p", "0.2,0.6"]
    user.press("Interval [lower, upper]: 0 bad cells", dialog)
    assert row_of(dialog.table, 0) == ["p", "[0.2, 0.6]"]
    user.press("Import", dialog)
    write(BARE + "s;0.1,0.2\n")
    user.command("reload")
    table = ui.document.state.table
    assert (table.kind, len(table), dialog_of(ui)) == ("interval", 4, None)


def test_a_failure_is_not_hidden_by_another_files_notes(ui, user, write, tmp_path):
    for path in (tmp_path / "gone.csv", write("A survey\n\n" + CITIES)):
        ui.window.group(Opening).open_path(path)
    ui.settle()
    notice = ui.window.workspace.banner.notice
    assert notice.level == "error" and "gone.csv" in notice.text
    user.press("Dismiss")
    assert "A survey" in ui.window.workspace.account.notice.lines[0].text


def test_a_failed_reading_offers_the_dialog(ui, user, write):
    user.open(write("name;x\na;1;9\nb;2\nc;3\n"))
    assert ui.document is None and "“Separator”" in ui.window.workspace.banner.notice.text
    user.press("Import options…")
    dialog = dialog_of(ui)
    assert dialog.notice.notice.level == "error"
    dialog.form.editors["header_row"].setValue(2)
    ui.settle()
    user.press("Import", dialog)
    assert ui.document.state.table.values[:, 0, 0].tolist() == [2, 3]


def test_the_banner_leads_to_other_sheets(ui, user, tmp_path):
    rows = [["p", 1.0], ["q", 2.0]]
    sheets = [OutputSheet(name, ["name", name], rows, 2) for name in ("first", "second")]
    write_sheets(sheets, tmp_path / "book.xlsx", SILENT)
    user.open(tmp_path / "book.xlsx")
    assert "second" in ui.window.workspace.account.notice.lines[0].text
    user.press("Import options…")
    dialog = dialog_of(ui)
    choose(ui, dialog.form.editors["sheet"], "second")
    user.press("Import", dialog)
    user.command("reload")
    assert [each.state.table.attributes for each in ui.controller.documents] == [("second",)]


def test_roles_follow_their_columns_when_the_file_grows(ui, user, write):
    user.open(write("name,a,b,c\np,1,2,3\nq,4,5,6\nr,7,9,8\n"))
    user.command("import-options")
    dialog = dialog_of(ui)
    assert row_of(dialog.roles.grid, 0) == ["1", "name", "Object names"]
    assert row_of(dialog.roles.grid, 1) == ["2", "a", "Number"]
    take_as(ui, dialog, 2, "Not used")
    take_as(ui, dialog, 3, "Label")
    user.press("Import", dialog)
    write("name,new,a,b,c\np,0,1,2,3\nq,2,4,5,6\nr,1,7,9,8\ns,5,1,1,3\n")
    user.command("reload")
    table = ui.document.state.table
    assert (table.attributes, table.labels.tolist()) == (("new", "a"), ["3", "6", "8", "3"])
    user.command("undo")
    assert ui.document.state.table.values.shape == (3, 1, 1)


def test_quick_changes_of_role_all_count_and_spare_a_late_column(ui, user, write):
    rows = (f"r{n},{n % 7}.5,{n % 5},{n % 4},{n % 9 if n > 1100 else ''}\n" for n in range(3000))
    user.open(write("name,a,b,c,late\n" + "".join(rows)))
    user.command("import-options")
    dialog = dialog_of(ui)
    user.press("Guess everything", dialog)
    for column, text in ((2, "Not used"), (3, "Label")):
        dialog.roles.grid.go_to(column, 1)
        dialog.roles.use.setCurrentText(text)
        dialog.roles.use.activated.emit(dialog.roles.use.currentIndex())
    ui.settle()
    user.press("Import", dialog)
    table = ui.document.state.table
    assert (table.attributes, table.label_column.name) == (("a", "late"), "c")


def test_the_summary_shows_doubts_first_and_the_rest_on_request(ui, user, write):
    user.open(write("A survey\nname,year,u\np,2001,1.5\nq,2003,2.5\nr,2002,8.5\nTotal,,12.5\n"))
    banner = ui.window.workspace.account

    def shown():
        return " ".join(each.text() for each in banner.findChildren(QLabel) if each.isVisible())

    assert "Total" in shown() and "year" in shown() and "A survey" not in shown()
    user.press("1 more note")
    assert "A survey" in shown()
    user.press("Use these rows")
    user.press("Put year back")
    assert ui.result.table.values.shape == (4, 2, 1)


def test_reloading_keeps_rows_left_out_or_put_back(ui, user, write):
    user.open(write(text := "name,u\np,1.5\nq,2.5\nr,8.5\nTotal,12.5\n"))
    ui.controller.edit(
        ui.document, "mark", replace(ui.document.state.table, left_out_rows=frozenset({1}))
    )
    write(text.replace("p,", "o,0\np,"))
    user.command("reload")
    assert ui.result.table.objects.tolist() == ["o", "p", "r", "Total"]


def test_a_possible_total_that_was_left_out_stays_so(ui, user, write, tmp_path):
    rows = "".join(f"t{n},{n % 5}.5,{n % 7}.5\n" for n in range(12))
    user.open(write(f"name,u,v\nNorth (all),50.5,70.5\n{rows}"))
    user.press("Leave it out")
    user.command("save", tmp_path / "work.fwb")
    user.open(shutil.copy(tmp_path / "work.fwb", tmp_path / "copy.fwb"))
    write(f"name,u,v\nnew,1.5,2.5\nNorth (all),50.5,70.5\n{rows}")
    user.command("reload")
    user.command("import-options")
    user.press("Import", dialog_of(ui))
    state = ui.document.state
    assert state.table.left_out_rows == {1}
    words = command_words(ui.outcome.request, ui.result, {"": [state.origin]})
    assert "--leave-out=North (all)" in words
    write(f"name,u,v\n{rows}")
    user.command("reload")
    assert len(ui.result.table) == 12 and not ui.document.state.table.left_out_rows
    user.command("undo")
    assert ui.document.state.table.left_out_rows == {1}


def test_columns_can_be_paired_by_hand(ui, user, write):
    user.open(write("name,day,rain,night\np,9,0,2\nq,8,3,1\nr,7,1,4\n"))
    user.command("import-options")
    dialog = dialog_of(ui)
    choose(ui, dialog.form.editors["pairing"], "Each column by itself")
    choose(ui, dialog.form.editors["kind"], "interval")
    for column, part in ((3, "Part: lower"), (1, "Part: upper")):
        take_as(ui, dialog, column, part)
        dialog.roles.attribute.setFocus()
        dialog.roles.attribute.selectAll()
        QTest.keyClicks(dialog.roles.attribute, "Heat\t")
        ui.settle()
    user.press("Import", dialog)
    table = ui.document.state.table
    assert table.attributes == ("Heat", "rain")
    assert table.values[0].tolist() == [[2, 9], [0, 0]]


def test_reloading_tells_that_saved_edits_are_replaced(ui, user, write, tmp_path):
    user.open(write(CITIES))
    user.command("leave-out-rows")
    user.command("save", tmp_path / "work.fwb")
    user.command("reload")
    assert "Undo brings that back" in ui.window.workspace.account.notice.lines[0].text


def test_weights_never_pass_to_other_columns(ui, user, tmp_path):
    cars = paper_table("cars")
    write_table(cars, path := tmp_path / "cars.csv")
    user.open(path)
    ui.set_parameters(weights="5, 1, 1, 1, 1, 1", alpha=0.8)
    user.command("reload")
    assert "weights" in ui.document.state.values
    write_table(cars.take_attributes(np.arange(6)[::-1]), path)
    user.command("reload")
    assert ui.document.state.values["weights"] == (1, 1, 1, 1, 1, 5) and ui.result.alpha == 0.8


def test_a_source_file_is_replaced_only_by_its_own_table(ui, user, write, monkeypatch):
    path = write(text := "name,a,b,c\np,1,2,3\nq,4,5,6\nr,7,9,8\n")
    monkeypatch.setattr("fuzzy_workbench.ui.commands.exporting.ask_file_to_save", lambda *_: path)
    user.open(path)
    state = ui.document.state
    transposed = replace(state, origin=replace(state.origin, options={"transpose": True}))
    ui.controller.change(ui.document, "import", transposed)
    user.command("reload")
    user.command("export-results")
    assert "another name" in ui.window.workspace.banner.notice.text
    user.command("export-table", "Cancel")
    assert path.read_text(encoding="utf-8") == text
    user.command("export-table", "Replace")
    user.command("reload")
    assert list(ui.document.state.table.objects) == list(read_table(path).objects) == list("abc")


def test_tables_and_results_are_exported(ui, user, tmp_path):
    ui.open_example("cars")
    for key, name in (("export-table", "cells.xlsx"), ("export-table-columns", "parts.csv")):
        user.command(key, tmp_path / name)
        values = read_table(tmp_path / name).values
        np.testing.assert_array_equal(values, ui.document.state.table.values)
    assert "_mu" in (tmp_path / "parts.csv").read_text(encoding="utf-8")
    user.command("export-results", tmp_path / "results.csv")
    lines = (tmp_path / "results.csv").read_text(encoding="utf-8").splitlines()
    assert [int(line.split(",")[1]) for line in lines[1:]] == (ui.result.labels + 1).tolist()


def test_every_public_layout_opens(ui, user, public):
    paths = sorted((public / "layouts").iterdir())
    assert len(paths) >= 15
    for path in paths:
        user.open(path)
        assert ui.document.state.name == path.stem
        np.testing.assert_array_equal(ui.document.state.table.values, read_table(path).values)
        user.command("close")


def test_dialogs_never_start_among_the_examples(ui, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    for chosen in (tmp_path / "mine.csv", ROOT / "examples" / "cars.csv"):
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _, chosen=chosen: [str(chosen)])
        file_dialogs.ask_files_to_open(ui.window, {"Tables": [".csv"]})
    assert QSettings().value("folder") == str(tmp_path)
