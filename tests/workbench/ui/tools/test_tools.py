import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QPushButton
from pytest import approx

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from driver import groups_of
from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_resources import ROOT
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.dialogs.column_picker import ColumnPicker
from fuzzy_workbench.ui.dialogs.conversion_dialog import ScaleEditor


def dialog_of(ui):
    return next((each for each in ui.window.findChildren(QDialog) if each.isVisible()), None)


def press(ui, button):
    ui.click(button.rect().center(), widget=button)


def click_through_menus(ui, key):
    menus = [menu for menu in ui.window.menuBar().findChildren(QMenu) if menu.title()]
    action, steps = ui.window.commands[key], []
    while menu := next((each for each in menus if action in each.actions()), None):
        steps.insert(0, (menu, action))
        action = menu.menuAction()
    for holder, line in [(ui.window.menuBar(), action), *steps]:
        # A submenu opens after a short delay.
        assert any(holder.isVisible() or QTest.qWait(10) for _ in range(500))
        ui.click(holder.actionGeometry(line).center(), widget=holder)
    return dialog_of(ui)


def pick(ui, combo, text):
    combo.showPopup()
    row = combo.model().index(combo.findText(text, Qt.MatchFlag.MatchStartsWith), 0)
    place = combo.view().visualRect(row).center()
    QTest.mouseMove(combo.view().viewport(), place)
    ui.click(place, widget=combo.view().viewport())
    assert combo.currentText().startswith(text)


def click_cell(ui, view, row, column):
    index = view.model().index(row, column)
    view.scrollTo(index)
    ui.click(view.visualRect(index).center(), widget=view.viewport())


def type_in(ui, editor, row, column, text):
    click_cell(ui, editor, row, column)
    QTest.keyClicks(editor.focusWidget(), text)
    QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Return)
    ui.settle()


def previewed(dialog, row, column):
    return dialog.grid.sheet.text(row, column + 1, 4)


def walk(ui, path):
    """A spreadsheet to IFS, interval and rough clusters. Only the file is not picked by mouse."""
    ui.window.group(Opening).open_path(path)
    ui.settle()
    plain, results = ui.document, []
    for key in ("crisp_to_ifs", "groups_to_intervals"):
        press(ui, click_through_menus(ui, key).confirm)
        assert dialog_of(ui) is None and ui.document is not plain and ui.pane.canvas.placed
        results.append(ui.result)
        tabs = ui.window.workspace.editors.tabs
        ui.click(tabs.tabRect(0).topLeft() + QPoint(12, 12), widget=tabs)
        assert ui.document is plain
    pick(ui, ui.window.workspace.panel.methods, "Rough-set")
    assert ui.pane.view.name == "clusters"
    return *results, ui.result


def test_a_spreadsheet_goes_to_three_kinds_of_clusters_by_mouse(ui, tmp_path):
    lines = [f"{n % 5 + 50 * (n > 9)}.5,{n % 3 + 20 * (n > 9)}.5,{'pq'[n > 9]}" for n in range(20)]
    path = tmp_path / "plain.csv"
    path.write_text("\n".join(["Width,Height,Class", *lines]), encoding="utf-8")
    ifs, interval, rough = walk(ui, path)
    assert (ifs.table.kind, interval.table.kind) == ("ifs", "interval")
    assert interval.table.values[0].tolist() == [[0.5, 4.5], [0.5, 2.5]]
    assert ifs.labels.tolist() == rough.labels.tolist() == [0] * 10 + [1] * 10
    assert interval.scores["adjusted_rand"] == 1


def test_iris_goes_to_three_kinds_of_clusters_by_mouse(ui, public):
    ifs, interval, rough = walk(ui, public / "decision" / "iris.csv")
    assert ifs.table.values[0, 0, 0] == approx((5.1 - 4.3) / (7.9 - 4.3))
    assert interval.table.values[0, 0].tolist() == [4.6, 5.1]
    for result, setosa in ((ifs, 50), (interval, 10)):
        assert set(result.labels[:setosa]).isdisjoint(result.labels[setosa:])
    assert approx(2.45) in rough.cuts["Petal.Length"]


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("cars", {"ifs_to_intervals"}),
        ("case-1a", {"intervals_to_ifs", "groups_to_intervals"}),
        ("trucks", set()),
        # Its ratings are ordered, so they convert as words or as ranks.
        ("hotels", set(CONVERSIONS) - {"ifs_to_intervals", "intervals_to_ifs", "combine_experts"}),
        (
            "seedlings",
            set(CONVERSIONS) - {"ifs_to_intervals", "intervals_to_ifs", "combine_experts"},
        ),
        ("cars_matrix", set()),
    ],
)
def test_only_conversions_that_fit_are_enabled(ui, example, expected):
    assert not any(ui.window.commands[key].isEnabled() for key in CONVERSIONS)
    ui.open_example(example)
    assert {key for key in CONVERSIONS if ui.window.commands[key].isEnabled()} == expected


def test_the_preview_follows_a_drag_and_the_tab_gets_a_value_still_being_typed(ui):
    ui.open_table(fa.Table.of("crisp", [[100.0], [200.0], [400.0]]))
    dialog = click_through_menus(ui, "margins_to_intervals")
    assert previewed(dialog, 0, 0) == "[95, 105]"
    margin, seen = dialog.form.controls["margin"], []
    ui.drag_slider(margin.slider, 1, midway=lambda: seen.append(previewed(dialog, 0, 0)))
    assert seen == ["[50, 150]"]
    press(ui, margin.spin)
    margin.spin.selectAll()
    QTest.keyClicks(margin.spin, "10")
    press(ui, dialog.confirm)
    assert ui.document.state.table.values[:, 0].tolist() == [[90, 110], [180, 220], [360, 440]]
    assert len(ui.controller.documents) == 2


def test_a_refusal_shows_in_place_and_cancel_opens_nothing(ui):
    ui.open_table(fa.Table.of("interval", [[[2, 3]], [[4, 6]]]))
    dialog = click_through_menus(ui, "intervals_to_ifs")
    assert previewed(dialog, 1, 0) == "(0.5, 0)"
    ui.click(QPoint(6, 8), widget=dialog.form.controls["rescale"].check)
    assert "not within 0 to 1" in dialog.problem.text.text() and not dialog.confirm.isEnabled()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    ui.settle()
    assert dialog_of(ui) is None and len(ui.controller.documents) == 1


def test_ticked_columns_become_the_poles(ui):
    ui.open_table(fa.Table.of("crisp", [[0.1, 0.2, 0.3, 0.4], [0.5, 0.6, 0.7, 0.8]]))
    dialog = click_through_menus(ui, "crisp_to_mpolar")
    picker = dialog.findChild(ColumnPicker)
    box = picker.visualItemRect(picker.item(1))
    ui.click(QPoint(box.left() + 9, box.center().y()), widget=picker.viewport())
    assert previewed(dialog, 0, 0) == "<0.1, 0.3, 0.4>"
    assert dialog.form.controls["poles"].spin.value() == 3
    assert "x2" in dialog.notes.text()


def test_unknown_words_are_listed_and_filled_in(ui):
    table = fa.Table.of("crisp", [[0], [1], [0]])
    ui.open_table(table.with_categories({0: ("Good", "Fine, thanks")}))
    dialog = click_through_menus(ui, "words_to_ifs")
    editor = dialog.findChild(ScaleEditor)
    assert editor.rows()[-2:] == [["fine thanks", "", ""], ["", "", ""]]
    assert "Fine, thanks" in dialog.notes.text()
    row = editor.rowCount() - 2
    type_in(ui, editor, row, 1, "0,6")
    type_in(ui, editor, row, 2, "0.7")
    assert "above 1" in dialog.problem.text.text()
    type_in(ui, editor, row, 1, "0.25")
    assert previewed(dialog, 1, 0) == "(0.25, 0.7)" and not dialog.notes.isVisible()
    click_cell(ui, editor, row, 2)
    QTest.keyClicks(editor.focusWidget(), "0.5")
    press(ui, dialog.confirm)
    assert ui.document.state.table.values[:, 0].tolist() == [[0.7, 0.2], [0.25, 0.5], [0.7, 0.2]]


@pytest.mark.parametrize(("kind", "parts"), [("Intervals", 2), ("IFS", 2), ("m-polar", 3)])
def test_the_generator_opens_the_table_that_it_previews(ui, kind, parts):
    dialog = click_through_menus(ui, "generate")
    controls = dialog.form.controls
    pick(ui, controls["kind"].combo, kind)
    assert controls["poles"].isVisible() == (kind == "m-polar")
    ui.drag_slider(controls["clusters"].slider, 0, steps=1)
    ui.drag_slider(controls["outliers"].slider, 1, steps=1)
    (mark,) = dialog.canvas.placed[0].panel.marks
    assert np.unique(mark.groups, return_counts=True)[1].tolist() == [100, 100, 20]
    press(ui, dialog.confirm)
    values = ui.document.state.table.values
    assert values.shape == (220, 2, parts)
    assert values[:, 0, 0].tolist() == (mark.left if kind == "Intervals" else mark.x).tolist()


def test_the_generator_copes_with_one_attribute_and_refuses_too_many_rows(ui):
    dialog = click_through_menus(ui, "generate")
    ui.drag_slider(dialog.form.controls["attributes"].slider, 0, steps=1)
    for kind, label in (("IFS", "x1: ν"), ("Intervals", "Row")):
        pick(ui, dialog.form.controls["kind"].combo, kind)
        assert dialog.canvas.placed[0].panel.y.label == label
    dialog.form.controls["size"].spin.setValue(1_000_000)
    ui.settle()
    assert "3,000,000 rows" in dialog.problem.text.text() and not dialog.confirm.isEnabled()


def test_three_experts_words_go_to_clusters_by_mouse(ui):
    ui.window.group(Opening).open_path(ROOT / "examples" / "bidders.csv")
    ui.settle()
    buttons = ui.window.findChildren(QPushButton)
    press(ui, next(each for each in buttons if each.text().startswith("Combine the experts")))
    dialog = dialog_of(ui)
    assert dialog.scales.combo.currentText() == "IFS, 7 terms"
    pick(ui, dialog.form.controls["operator"].combo, "Arithmetic")
    assert previewed(dialog, 0, 0) == "(0.8167, 0.1167)"  # VG, G and VG
    first = [dialog.findings.sheet.text(0, column) for column in (0, 1, 3, 4, 5)]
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
    assert ui.document.state.name == "Bidders, combined"
    fw.save_project(Project([Tab("1", ui.document.state)]), tmp_path / "kept.fwb")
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
    fw.save_project(Project([Tab("1", ui.document.state)]), tmp_path / "matrix.fwb")
    state = fw.load_project(tmp_path / "matrix.fwb").tabs[0].state
    assert np.array_equal(state.request({}).run().labels, ui.result.labels)
