import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from test_tools import click_through_menus, dialog_of, pick, press, previewed

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from driver import groups_of
from fuzzy_resources import ROOT
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.ui.commands.opening import Opening


def test_three_experts_words_go_to_clusters_by_mouse(ui):
    ui.window.group(Opening).open_path(ROOT / "examples" / "bidders.csv")
    ui.settle()
    buttons = ui.window.findChildren(QPushButton)
    press(ui, next(each for each in buttons if each.text().startswith("Combine the experts")))
    dialog = dialog_of(ui)
    assert dialog.scales.combo.currentText() == "IFS, 7 terms"
    pick(ui, dialog.form.controls["operator"].combo, "Arithmetic")
    assert previewed(dialog, 0, 0) == "(0.8167, 0.1167)"  # VG, G and VG
    first = [dialog.findings.model().index(0, column).data() for column in (0, 1, 3, 4, 5)]
    assert first == ["Elm", "Service", "P", "G", "P"]
    press(ui, dialog.confirm)
    assert groups_of(ui.result) == [["Alder", "Birch"], ["Cedar", "Elm"], ["Hazel", "Larch"]]


def test_a_pasted_scale_is_kept_for_the_next_table_and_with_the_project(ui, tmp_path):
    ui.open_example("bidders")
    source, dialog = ui.document, click_through_menus(ui, "combine_experts")
    QApplication.clipboard().setText("G\tgood")
    press(ui, dialog.scales.paste)
    assert "G good" in dialog.problem.text.text() and not dialog.confirm.isEnabled()
    terms = ["VP", "P", "MP", "F", "MG", "G", "VG"]
    QApplication.clipboard().setText("\n".join(f"{x}\t{n}\t{n},5\t9" for n, x in enumerate(terms)))
    press(ui, dialog.scales.paste)
    weights = dialog.form.controls["weights"].edit
    for text, usable in (("2, x", False), ("1, 0, 0", True)):
        weights.selectAll()
        QTest.keyClicks(weights, text)
        weights.editingFinished.emit()
        ui.settle()
        assert dialog.confirm.isEnabled() == usable
    press(ui, dialog.confirm)
    assert ui.document.state.table.values[0, 0].tolist() == [6, 6.5, 9]
    fw.save_project(Project([Tab(ui.document.state)]), tmp_path / "kept.fwb")
    assert "VG = (6, 6.5, 9)" in fw.load_project(tmp_path / "kept.fwb").tabs[0].state.scale
    ui.controller.close(ui.document)
    assert ui.document is source
    dialog = click_through_menus(ui, "words_to_triangular")
    assert dialog.scales.combo.currentText() == "As last time"
    assert previewed(dialog, 0, 0) == "(6, 6.5, 9)"
    QTest.keyClick(dialog, Qt.Key.Key_Escape)


def test_a_tab_for_each_expert(ui):
    for name, mark in (("Ann", 1), ("Bo", 2), ("Cy", 6)):
        ui.open_table(fa.Table.of("crisp", [[mark], [10 * mark], [5]]), name)
    dialog = click_through_menus(ui, "combine_experts")
    assert previewed(dialog, 1, 0) == "30"
    box = dialog.tab_picker.visualItemRect(dialog.tab_picker.item(0))
    ui.click(QPoint(box.left() + 9, box.center().y()), widget=dialog.tab_picker.viewport())
    press(ui, dialog.confirm)
    assert ui.document.state.table.values.ravel().tolist() == [4, 40, 5]


def test_a_pasted_matrix_is_drawn_sorted_and_saved(ui, tmp_path):
    QApplication.clipboard().setText("\tP\tQ\tR\tS\nP\t0\nQ\t9\t0\nR\t2\t8\t0\nS\t7\t1\t6\t0")
    ui.command("paste-table")
    assert ui.document.state.method == "hierarchical"
    ui.command("sort-down")
    assert ui.result.table.objects.tolist() != list("PQRS")
    assert [sorted(each) for each in sorted(groups_of(ui.result), key=min)] == [
        ["P", "R"],
        ["Q", "S"],
    ]
    ui.choose_method("alpha-beta")
    assert not ui.window.workspace.panel.form.controls["beta"].isVisible()
    for view in views_for(ui.result):
        ui.show_view(view.name)
        assert ui.picture.panels, view.name
    fw.save_project(Project([Tab(ui.document.state)]), tmp_path / "matrix.fwb")
    state = fw.load_project(tmp_path / "matrix.fwb").tabs[0].state
    assert np.array_equal(state.request({}).run().labels, ui.result.labels)
