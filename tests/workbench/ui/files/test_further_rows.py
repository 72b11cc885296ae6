"""Samples and new rows, and the sheets that return with their results."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog

from fuzzy_algorithms.data.kinds import Kind
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.io.reproduce.command_lines import command_words
from fuzzy_workbench.model.edits_rows import blank_table
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.ui.panels.method_panel import MethodPanel

SITES = "Site,x,y\nA,1.5,1\nB,2.50,2\nC,8.5,9\nD,9.5,7\n"
SOILS = "Site,x,y,Soil,Class\nA,1.5,1,clay,a\nB,2.5,2,sand,a\nC,8.5,9,clay,b\nD,9.5,7,sand,b\n"
# Summed over μ and ν, Q is 1.2 from P1, 1.3 from P2 and 0.9 from P3.
PATTERNS = """id x1 x2 x3
P1 (1.0,0.0) (0.8,0.0) (0.7,0.1)
P2 (0.8,0.1) (1.0,0.0) (0.9,0.0)
P3 (0.6,0.2) (0.8,0.0) (1.0,0.0)
Q (0.5,0.3) (0.6,0.2) (0.8,0.1)
"""


def typed(ui, text):
    table = enter(ui.document.state.table, np.array([0]), [1], np.array([[text]], object))
    ui.controller.edit(ui.document, "type", table)
    ui.settle()


def test_rows_of_the_table_become_its_samples(ui, user, tmp_path):
    (path := tmp_path / "patterns.txt").write_text(PATTERNS)
    user.open(path)
    ui.choose_method("recognize")
    ui.catch_up()
    assert "Use these rows as samples" in ui.window.findChild(MethodPanel).problem.text.text()
    ui.window.workspace.editors.editor.go_to(3, 1)
    ui.command("rows-as-samples")
    assert ui.result.summary() == "Q is nearest to P3"
    user.command("export-annotated", tmp_path / "out.csv")
    assert ",P3," in (tmp_path / "out.csv").read_text("utf-8").splitlines()[1]
    assert "column" in ui.window.commands["leave-out-columns"].text()
    ui.command("undo")
    assert not ui.document.state.table.left_out_rows


def test_new_rows_come_into_view(ui, user, tmp_path):
    (path := tmp_path / "may.csv").write_text(SOILS)
    (new := tmp_path / "june.csv").write_text("Site,x,y,Soil\nE,2.0,1,clay\nF,9.0,8,clay\n")
    user.open(path)
    ui.show_view("heat-map")
    user.command("place-new-rows", new)
    assert ui.window.workspace.results.current == "New rows"
    assert any(key.text.startswith("New") for key in ui.picture.legend)
    origins = {"": [ui.document.state.origin], "assign": [ui.controller.documents[1].state.origin]}
    assert f"--assign={new}" in command_words(ui.outcome.request, ui.result, origins)
    ui.command("next-tab")
    ui.catch_up()
    assert not ui.window.commands["sort-by-cluster"].isEnabled()  # by the other table's clusters


def test_decimal_commas_are_a_kind_of_file(ui, user, tmp_path, monkeypatch):
    def accept(dialog, accept=QFileDialog.accept):
        kinds = dialog.findChild(QComboBox, "fileTypeCombo")
        dialog.selectNameFilter(kinds.itemText(kinds.findText("CSV with", Qt.MatchStartsWith)))
        accept(dialog)

    (path := tmp_path / "may.csv").write_text(SITES)
    user.open(path)
    ui.choose_method("fcm")
    monkeypatch.setattr(QFileDialog, "accept", accept)

    def third_line(command):
        user.command(command, out := tmp_path / f"{command}.csv")
        return out.read_text("utf-8").splitlines()[2]

    assert third_line("export-annotated").startswith("B;2,5;2;1;0,9")
    assert third_line("export-results").startswith("B;1;0,9")
    assert third_line("export-table") == "B;2,5;2"
    typed(ui, "1.25")
    user.command("export-annotated", tmp_path / "edited.csv")
    assert "It has your edits: 1 cell changed." in ui.notices[-1].text


def test_an_unfinished_table_is_no_error(ui):
    ui.open_table(blank_table(Kind.IFS, 5, 3))
    notice = Notice.of(ui.outcome.error)
    assert notice.level == "info" and "Type them like (" in notice.text
    typed(ui, "0.8 0.1")
    notice = Notice.of(ui.outcome.error)
    assert notice.level == "info" and notice.text.startswith("14 blank cells")
    typed(ui, "0.8 0.7")
    assert Notice.of(ui.outcome.error).level == "error"
