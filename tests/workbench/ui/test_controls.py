"""Menus and small buttons do what they say."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
from fuzzy_workbench.model.state import Appearance
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.dialogs.export_dialog import ExportDialog
from fuzzy_workbench.ui.dialogs.import_dialog import ImportDialog
from fuzzy_workbench.ui.widgets import file_dialogs

Key = Qt.Key


def press(ui, button):
    ui.click(button.rect().center(), widget=button)


def pick(ui, menu, start):
    menu.popup(ui.window.pos())
    (line,) = (each for each in menu.actions() if each.text().startswith(start))
    ui.click(menu.actionGeometry(line).center(), widget=menu)


def opened(ui, command, kind):
    ui.command(command)
    return next(each for each in ui.window.findChildren(kind) if each.isVisible())


def test_examples_open_from_a_tile_and_from_the_menu(ui):
    press(ui, ui.window.welcome.tiles["cars"])
    pick(ui, ui.window.commands["examples"].submenu, "Trucks")
    assert [each.state.name for each in ui.controller.documents] == ["Cars", "Trucks"]


def test_a_plot_is_chosen_by_its_tab_or_under_more(ui):
    ui.open_example("cars")
    chooser = ui.pane.chooser
    ui.click(chooser.tabs.tabRect(1).center(), widget=chooser.tabs)
    assert ui.pane.view.name == "map"
    pick(ui, chooser.menu, "Degrees")
    assert ui.pane.view.name == "triangle"


def test_the_menu_chooses_among_pins(ui):
    ui.open_example("cars")
    for alpha in (0.8, 0.9):
        ui.set_parameters(alpha=alpha)
        ui.command("pin")
        ui.command("pin")
    menu = ui.window.commands["pins"].submenu
    for name, alpha in (("Pin 1", 0.8), ("Pin 2", 0.9)):
        pick(ui, menu, name)
        assert ui.controller.pinned(ui.document).result.alpha == alpha
    pick(ui, menu, "Pin 2")
    assert len(ui.pane.canvas.pictures) == 1
    pick(ui, menu, "Pin 1")
    ui.command("remove-pin")
    assert [pin.name for pin in ui.document.state.pins] == ["Pin 2"]


def test_auto_gives_a_value_back_and_takes_it_over(ui):
    ui.open_example("case-1a")
    ui.set_parameters(clusters=5)
    auto = ui.window.workspace.panel.form.controls["clusters"].auto
    press(ui, auto)
    assert "clusters" not in ui.document.state.values and ui.result.cluster_count == 3
    press(ui, auto)
    assert ui.document.state.values["clusters"] == 3
    ui.command("undo")
    assert auto.isChecked()
    ui.command("redo")
    assert not auto.isChecked()


def test_the_whole_plot_comes_back_by_button_and_by_the_plots_menu(ui):
    ui.open_example("case-1a")
    canvas, middle = ui.pane.canvas, ui.at(0, 0)

    def by_menu():
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.RightButton, pos=middle)
        pick(ui, QApplication.activePopupWidget(), "Show the whole")

    for unzoom in (by_menu, lambda: press(ui, ui.pane.unzoom)):
        window, place = ui.window.windowHandle(), canvas.viewport().mapTo(ui.window, middle)
        QTest.wheelEvent(window, place, QPoint(0, 480))
        ui.settle()
        assert canvas.zoom
        unzoom()
        assert not canvas.zoom


def test_columns_change_role_and_find_goes_on(ui):
    ui.open_table(fa.Table.of("crisp", [[1, 7], [2, 8], [1, 7]]))
    ui.command("categories")
    ui.command("add-label")
    table = ui.document.state.table
    assert table.categories == {0: ("1", "2")} and table.labels.tolist() == [""] * 3
    ui.command("find")
    QTest.keyClicks(ui.window.workspace.editors.find_bar.text, "7")
    ui.settle()
    ui.command("find-next")
    assert ui.window.workspace.editors.editor.current == (2, 2)
    ui.command("rename-table")
    QTest.keyClicks(ui.window.workspace.editors.name_input, "Doses\r")
    assert ui.document.state.name == "Doses"


def test_the_export_dialog_places_resets_copies_and_saves_all(ui, monkeypatch, tmp_path):
    ui.open_table(fa.Table.of("crisp", [[1, 7], [2, 8], [9, 1]]))
    ui.choose_method("hierarchical")
    dialog = opened(ui, "export-figure", ExportDialog)
    dialog.tabs.setCurrentWidget(dialog.editor)
    QTest.keyClick(dialog.editor.placing.controls["legend"].combo, Key.Key_Down)
    dialog.editor.texts["title"].setFocus()
    QTest.keyClicks(dialog.editor.texts["title"], "Doses\r")
    appearance = ui.document.state.appearance
    assert (appearance.legend, appearance.texts) == ("right", {"dendrogram": {"title": "Doses"}})
    press(ui, dialog.editor.reset)
    assert ui.document.state.appearance == Appearance()
    press(ui, dialog.form.controls["transparent"].check)
    press(ui, dialog.copy)
    image = QApplication.clipboard().image()
    assert image.size().toTuple() == (1920, 1080) and image.pixelColor(0, 0).alpha() == 0

    monkeypatch.setattr(file_dialogs, "_answer", lambda dialog: [tmp_path / "plots"])
    press(ui, opened(ui, "export-figure", ExportDialog).every)
    assert (tmp_path / "plots" / "dendrogram.png").exists()


def test_the_import_dialog_takes_a_header_row_and_guesses_again(ui, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,2\n3,5\n4,9\n")
    ui.window.group(Opening).open_path(tmp_path / "t.csv")
    ui.settle()
    dialog = opened(ui, "import-options", ImportDialog)
    for _ in ("none", "first", "second"):
        QTest.keyClick(dialog.form.editors["header_row"], Key.Key_Up)
    ui.settle()
    assert dialog.table.sheet.row_count == 2
    press(ui, next(each for each in dialog.buttons.buttons() if each.text() == "Guess everything"))
    assert dialog.table.sheet.row_count == 3
