"""Input methods, other keyboards and screen readers."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QInputMethodEvent, QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.ui.editor.spoken_table import SpokenTable

ALT, CONTROL = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def small(ui, hands):
    ui.open_table(Table.of("interval", [[[1, 2]], [[5, 3]], [[7, 9]]], "abc", "x"))
    hands.click(0, 0)


def compose(pending, done=""):
    event = QInputMethodEvent(pending, [])
    event.setCommitString(done)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def test_an_input_method_starts_an_edit_and_keeps_the_focus_while_it_composes(hands):
    editor, asks = hands.editor, Qt.InputMethodQuery
    query = QInputMethodQueryEvent(asks.ImEnabled | asks.ImCursorRectangle)
    QApplication.sendEvent(editor, query)
    assert query.value(asks.ImEnabled)
    assert query.value(asks.ImCursorRectangle) == editor.cell_rect(0, 0)
    compose("bei")
    assert editor.input.isVisible() and QApplication.focusWidget() is editor
    compose("jing", "北")
    compose("", "京")
    hands.type("1", "Return")
    assert list(hands.table.objects) == ["北京1", "b", "c"]

    compose("shang")
    compose("")  # given up
    assert not editor.input.isVisible()
    compose("shang")
    hands.click(2, 0)
    compose("", "东京")
    hands.press("Return")
    assert list(hands.table.objects) == ["北京1", "b", "东京"]


def test_a_bracket_typed_with_option_or_altgr_starts_an_edit(hands, monkeypatch):
    for platform, held, types in [
        ("darwin", ALT, True),
        ("darwin", ALT | CONTROL, False),
        ("win32", ALT | CONTROL, True),
        ("win32", ALT, False),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            hands.editor.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_5, held, "["))
        assert hands.editor.input.is_open == types
        assert not types or hands.editor.input.text() == "["
        hands.editor.input.finish(keep=False)


def test_columns_and_rows_have_keys_that_a_mac_can_press(hands):
    hands.press("Right", "Ctrl+Shift+Space")
    assert (len(hands.editor.marks.rows), hands.editor.marks.columns.tolist()) == (3, [1])
    hands.press("Down", "Ctrl+Shift+Backspace")
    assert list(hands.table.objects) == ["a", "c"]


def test_a_screen_reader_finds_the_cells_and_follows_the_keys(hands, monkeypatch):
    editor, text = hands.editor, QAccessible.Text
    hands.press("Down", "Right")
    before = editor.grab().toImage()
    assert editor.findChild(SpokenTable) is None
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    heard = []
    monkeypatch.setattr(
        QAccessible,
        "updateAccessibility",
        lambda event: heard.append(event.accessibleInterface().text(text.Name)),
    )
    hands.press("Up", "Down")
    assert heard == ["[1, 2]", "[5, 3]"]
    assert editor.grab().toImage() == before
    table = QAccessible.queryAccessibleInterface(editor.findChild(SpokenTable))
    assert (table.role(), table.text(text.Name)) == (QAccessible.Role.Table, "Table editor")
    parts = [table.child(at) for at in range(table.childCount())]
    assert {"x", "a", "[1, 2]", "[7, 9]"} <= {part.text(text.Name) for part in parts}
    (cell,) = (part for part in parts if part.state().focused)
    assert cell.text(text.Name) == "[5, 3]" and "Bad cell" in cell.text(text.Description)
    assert cell.rect().contains(editor.viewport().mapToGlobal(hands.at(1, 1)))
    hands.type("3 to 5", "Return")
    assert (cell.text(text.Name), cell.text(text.Description)) == ("[3, 5]", "")
