import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from driver import PLAIN, double_click
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.model.edits_rows import blank_table
from fuzzy_workbench.ui.dialogs.blank_table_dialog import BlankTableDialog
from fuzzy_workbench.ui.editor import table_editor as editor_module
from fuzzy_workbench.ui.editor.sheet import HEADER, Tone

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
VALUES = [[[0.1, 0.8], [1 / 3, 0.5]], [[0.9, 0], [0.8, 0.1]], [[0.1, 0.7], [0.3, 0.5]]]


@pytest.fixture(autouse=True)
def small(ui):
    ui.open_table(Table.of("ifs", VALUES, "abc", "xy"))


def test_a_shortcut_typed_ahead_of_the_window_is_not_lost(ui, hands):
    hands.click(0, 1)
    hands.type("0.2,0.3")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert hands.table.values[0, 0].tolist() == [0.2, 0.3]
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Z, CONTROL)
    assert hands.table.values.tolist() == VALUES


def test_typing_moves_as_in_a_spreadsheet_and_each_cell_is_one_step(ui, hands):
    hands.click(0, 1)
    hands.type("0.2,0.3", "Tab")
    hands.type("<0.4; 0.5>", "Return")
    assert hands.editor.current == (1, 1)
    hands.type("(0, 1)", "Right")
    hands.type("never mind", "Esc")
    assert hands.editor.current == (1, 2)
    assert hands.table.values[:2].tolist() == [[[0.2, 0.3], [0.4, 0.5]], [[0, 1], [0.8, 0.1]]]
    assert ui.result.table.values[1, 0].tolist() == [0, 1]
    hands.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert hands.table.values.tolist() == VALUES
    assert ui.document.history.undo_label is None


def test_editing_one_part_keeps_every_digit_of_the_other(ui, hands):
    hands.double_click(0, 2)
    hands.press("Return")
    assert ui.document.history.undo_label is None
    hands.press("Up", "F2", "Left")
    hands.type("5", "Return")
    assert hands.table.values[0, 1].tolist() == [1 / 3, 0.55]


def test_clicking_elsewhere_or_a_shortcut_keeps_what_was_typed(hands):
    hands.click(0, 1)
    hands.type("0,0")
    hands.click(1, 1)
    hands.type("0,1", "Ctrl+F")
    assert hands.table.values[:2, 0].tolist() == [[0, 0], [0, 1]]


def test_the_toolbar_and_closing_see_what_is_being_typed(ui, hands):
    hands.click(0, 1)
    hands.type("0,0")
    ui.click(QPoint(5, 5), widget=ui.window.toolbar.widgetForAction(ui.window.commands["pin"]))
    assert hands.table.values[0, 0].tolist() == [0, 0]
    hands.click(0, 1)
    hands.type("0,1")
    ui.window.context.close_guards.clear()
    ui.window.context.may_close([ui.document])
    assert hands.table.values[0, 0].tolist() == [0, 1]


def test_unreadable_text_is_kept_and_marked(ui, hands):
    hands.click(1, 1)
    hands.type("o.3", "Return")
    assert hands.table.typos == {(1, 0): "o.3"}
    assert hands.editor.sheet.tones(range(3), 1) == [Tone.PLAIN, Tone.BAD, Tone.PLAIN]
    assert hands.editor.sheet.help(1, 1) == "Bad cell: “o.3” cannot be read."


def test_copy_cut_paste_clear_and_fill(ui, hands):
    ui.drag(hands.at(0, 0), hands.at(1, 2), hands.editor.viewport())
    hands.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines() == [
        "a\t(0.1, 0.8)\t(0.3333333333333333, 0.5)",
        "b\t(0.9, 0)\t(0.8, 0.1)",
    ]
    hands.click(0, 1)
    hands.press("Shift+Right", "Shift+Down", "Ctrl+X")
    assert np.isnan(hands.table.values[:2]).all()
    hands.click(2, 2)
    hands.press("Ctrl+V")
    assert hands.table.values.shape == (4, 3, 2)
    assert hands.table.values[2:, 1:].tolist() == VALUES[:2]
    assert hands.selection == [2, 3]
    hands.press("Ctrl+D")
    assert hands.table.values[3, 1:].tolist() == VALUES[0]
    hands.press("Del")
    assert np.isnan(hands.table.values[2:, 1:]).all()
    hands.press(*["Ctrl+Z"] * 4)
    assert hands.table.values.tolist() == VALUES


@pytest.mark.parametrize("into_empty_table", [False, True])
def test_a_whole_table_on_the_clipboard_opens_as_one(ui, hands, into_empty_table):
    ui.controller.close(ui.document)
    if into_empty_table:
        ui.open_table(blank_table(Kind.IFS, 2, 2))
    QApplication.clipboard().setText("Town\tHeat\nOslo\t[1, 9]\nRome\t[8, 30]\n")
    QTest.keyClick(ui.window, Qt.Key.Key_V, CONTROL)
    ui.settle()
    assert (hands.table.attributes, list(hands.table.objects)) == (("Heat",), ["Oslo", "Rome"])


def test_marking_selects_and_selecting_marks(ui, hands):
    hands.click(0, -1)
    hands.click(2, -1, CONTROL)
    assert hands.selection == [0, 2]
    hands.click(0, -1, CONTROL)
    assert hands.selection == [2]
    hands.click(1, 1)
    hands.click(2, 2, SHIFT)
    assert (hands.selection, hands.editor.marks.columns.tolist()) == ([1, 2], [1, 2])
    hands.click(HEADER, 1)
    assert (hands.selection, len(hands.editor.marks.rows)) == ([], 3)
    hands.press("Ctrl+A")
    assert hands.selection == [0, 1, 2]
    hands.press("Esc")
    assert hands.selection == []
    ui.controller.select(ui.document, np.array([1]))
    assert hands.editor.marks.rows.tolist() == [1]


def test_a_long_wide_table_scrolls_to_the_selection_with_names_in_sight(ui, hands):
    ui.open_table(blank_table(Kind.CRISP, 3000, 60))
    ui.controller.select(ui.document, np.arange(2001, 3000, 2))
    assert 2001 in hands.editor.rows_in_sight()
    hands.editor.setFocus()
    hands.press("Ctrl+End")
    viewport = hands.editor.viewport().rect()
    assert all(viewport.contains(hands.editor.cell_rect(2999, column)) for column in (0, 60))
    assert hands.editor.cell_at(hands.at(2999, 0)) == (2999, 0)


def test_sorting_and_renaming_keep_the_selection(ui, hands):
    ui.set_parameters(alpha=0.8, beta=0.3)
    hands.click(1, 0)
    hands.type("z", "F2")
    hands.click(1, 0)
    assert (hands.table.objects[1], hands.selection) == ("z", [1])
    ui.command("sort-by-cluster")
    assert (list(hands.table.objects), hands.selection) == (["a", "c", "z"], [2])
    ui.command("sort-down")
    assert (list(hands.table.objects), hands.selection) == (["z", "c", "a"], [0])


def test_rows_carry_their_cluster_s_colour_unless_left_out(ui, hands):
    ui.set_parameters(alpha=0.8, beta=0.3)
    theme = ui.window.context.themes.theme
    together, apart = (theme.style(slot).color for slot in ui.outcome.coloring.slots)
    assert [hands.color(row) for row in range(3)] == [together, apart, together]
    hands.click(0, 1)
    hands.press("Ctrl+L")
    assert list(ui.result.table.objects) == ["b", "c"]
    assert [hands.color(row) for row in range(3)] == [theme.background, apart, together]
    hands.press("Ctrl+L")
    assert not hands.table.left_out_rows


def test_rows_and_columns_by_context_menu_and_header(ui, hands):
    def choose(row, column, key):
        point, viewport = hands.at(row, column), hands.editor.viewport()
        QTest.mouseClick(viewport, Qt.MouseButton.RightButton, PLAIN, point)
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
        )
        menu = hands.editor.menu
        ui.click(menu.actionGeometry(ui.window.commands[key]).center(), widget=menu)
        assert not menu.isVisible()
        # With no window manager, the keyboard does not come back by itself.
        ui.window.activateWindow()
        ui.settle()

    choose(1, 1, "insert-rows")
    choose(0, -1, "delete-rows")
    choose(HEADER, 1, "append-columns")
    choose(HEADER, 3, "label-column")
    choose(HEADER, 2, "leave-out-columns")
    hands.double_click(HEADER, 1)
    hands.type("Speed", "Return")
    table = hands.table
    assert (list(table.objects), table.attributes) == (["4", "b", "c"], ("Speed", "x3"))
    assert (table.label_header, table.left_out_attributes) == ("y", {1})
    choose(1, -1, "clear")
    hands.click(2, -1)
    hands.press("Right", "Right", "Shift+Space")
    ui.command("delete-columns")
    assert hands.table.attributes == ("Speed",)


def test_a_column_is_resized_by_its_edge(ui, hands):
    before = hands.editor.cell_rect(HEADER, 1)
    edge = QPoint(before.right() + 1, before.center().y())
    ui.drag(edge, edge + QPoint(40, 0), hands.editor.viewport())
    assert hands.editor.cell_rect(HEADER, 1).width() == before.width() + 40


def test_find_walks_the_matches_and_wraps(ui, hands):
    hands.click(0, 0)
    hands.press("Ctrl+F")
    hands.type("0.8")
    ui.settle()
    visited = [hands.editor.current]
    for key in ("Return", "Return", "Shift+Return"):
        hands.press(key)
        visited.append(hands.editor.current)
    assert visited == [(0, 1), (1, 2), (0, 1), (1, 2)]
    hands.type("q", "Return")
    assert "Not found" in ui.window.workspace.editors.find_bar.answer.text()
    hands.press("Esc")
    assert hands.editor.hasFocus()


def test_a_slow_edit_never_overwrites_a_newer_one(ui, hands, monkeypatch):
    monkeypatch.setattr(editor_module, "QUICK_CELLS", 1)
    hands.click(0, 1)
    gate = threading.Event()
    ui.controller.run_task("Waiting", lambda _: gate.wait(10), lambda _: None)
    ui.window.commands["delete-rows"].trigger()
    hands.type("0,0")
    QTest.keyClick(hands.editor.input, Qt.Key.Key_Return)
    gate.set()
    ui.settle()
    assert (len(hands.table), hands.table.values[0, 0].tolist()) == (3, [0, 0])
    assert "was not applied" in ui.notices[-1].text
    ui.command("delete-rows")
    assert list(hands.table.objects) == ["a", "c"]


def test_a_new_table_and_its_poles(ui, hands):
    ui.click(QPoint(5, 5), widget=ui.window.workspace.editors.plus)
    dialog = ui.window.findChild(BlankTableDialog)
    QTest.keyClick(dialog.kind, Qt.Key.Key_Down)
    dialog.poles.setValue(4)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    ui.settle()
    assert (hands.table.kind, hands.table.values.shape) == (Kind.MPOLAR, (5, 3, 4))
    editors = ui.window.workspace.editors
    assert (editors.tabs.tabText(1), editors.editor.sheet.role(1)) == ("Table 1", "4-polar")
    ui.command("add-pole")
    menu = ui.window.commands["remove-pole"].submenu
    menu.aboutToShow.emit()
    assert len(menu.actions()) == 5
    menu.actions()[0].trigger()
    assert hands.table.parts == 4


def test_tabs_are_chosen_renamed_moved_and_closed(ui, hands):
    first, tabs = ui.document, ui.window.workspace.editors.tabs
    ui.open_table(blank_table(Kind.CRISP, 2, 2), "Second")
    second = ui.document
    ui.click(tabs.tabRect(0).center(), widget=tabs)
    assert hands.editor.document is first
    double_click(tabs, tabs.tabRect(0).center())
    hands.type("R&D", "Return")
    assert (first.state.name, tabs.tabText(0)) == ("R&D", "R&&D")
    tabs.moveTab(0, 1)
    assert (ui.controller.documents, ui.document) == ([second, first], first)
    asked = []
    ui.window.workspace.editors.close_requested.disconnect()
    ui.window.workspace.editors.close_requested.connect(asked.append)
    ui.click(QPoint(8, 8), widget=tabs.tabButton(0, QTabBar.ButtonPosition.RightSide))
    assert asked == [second]


def test_bars_show_the_values_and_can_be_switched_off(ui, hands):
    bars = hands.editor.sheet.bars(range(1), 1)
    assert bars == pytest.approx(np.array([[[0, 0.1], [0.2, 1]]]))
    ui.open_table(Table.of("interval", [[[10, 15]], [[12, 30]]]))
    assert hands.editor.sheet.bars(range(2), 1).tolist() == [[[0, 0.25]], [[0.1, 1]]]
    with_bars = hands.editor.grab().toImage()
    ui.command("glyphs")
    assert hands.editor.grab().toImage() != with_bars


def test_a_repaired_cell_that_is_dragged_in_the_plot_loses_its_flag(ui):
    ui.open_table(Table.of("interval", [[[0, 2], [0, 2]], [[24, 20], [10, 14]], [[3, 5], [1, 3]]]))
    ui.command("repair")
    assert ui.document.state.table.repairs[1, 0]
    ui.controller.select(ui.document, np.array([1]))
    ui.settle()
    ui.drag(ui.at(22, 12), ui.at(15, 8))
    table = ui.document.state.table
    assert table.values[1, 0] == pytest.approx([13, 17], abs=0.2) and table.repairs is None
