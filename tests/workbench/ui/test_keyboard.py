"""The window with the keyboard alone, and in front of a class."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driver import groups_of
from fuzzy_workbench.ui.commands.figure_commands import Figures
from fuzzy_workbench.ui.dialogs.manual import Manual

Key = Qt.Key


def press(ui, key):
    QTest.keyClick(ui.window.focusWidget() or ui.window, key)
    ui.settle()
    return ui.window.focusWidget()


def test_f6_goes_round_the_window_and_tab_through_the_parameters(ui):
    ui.open_example("trucks")
    ui.open_example("cars")
    window = ui.window
    window.workspace.editors.editor.setFocus()
    stops = [press(ui, Key.Key_F6) for _ in range(3)]
    assert stops == [
        window.workspace.results.chooser.tabs,
        ui.pane.chooser.tabs,
        window.workspace.panel.methods,
    ]
    alpha, beta = (window.workspace.panel.form.controls[name] for name in ("alpha", "beta"))
    assert [press(ui, Key.Key_Tab) for _ in range(4)] == [
        alpha.slider,
        alpha.spin,
        alpha.auto,
        beta.slider,
    ]
    press(ui, Key.Key_Home)
    assert ui.result.cluster_count == 5


def test_the_trucks_come_back_to_the_papers_clusters(ui, papers):
    ui.open_example("trucks")
    ui.command("present")
    press(ui, Key.Key_Right)
    assert ui.result.cluster_count == 4
    press(ui, Key.Key_Left)
    assert groups_of(ui.result) == sorted(papers["trucks"]["printed"]["clusters"])
    press(ui, Key.Key_End)
    assert ui.result.cluster_count == 5


def test_presenting_can_show_the_tables_and_says_why_a_setting_is_refused(ui):
    ui.open_example("trucks")
    ui.command("present")
    assert not ui.window.workspace.editors.isVisible()
    QTest.mouseClick(ui.window.group(Figures).stage.show_tables, Qt.MouseButton.LeftButton)
    assert ui.window.workspace.editors.isVisible()
    ui.set_parameters(clusters=9)
    assert "only 5 distinct objects" in ui.window.group(Figures).stage.problem.text.text()
    ui.command("present")
    assert ui.window.workspace.editors.isVisible()


def test_a_plain_message_goes_when_the_work_changes(ui):
    ui.open_example("trucks")
    assert ui.window.workspace.banner.isVisible()
    ui.set_parameters(fuzzifier=1.5)
    assert not ui.window.workspace.banner.isVisible()


def test_the_manual_finds_text_on_any_page(ui):
    ui.command("manual")
    manual = ui.window.findChild(Manual)
    pages = [manual.contents.item(row) for row in range(manual.contents.count())]
    QTest.keyClicks(manual.search, "reset DRAGGED starting")
    listed = [page.text() for page in pages if not page.isHidden()]
    assert "The window" in listed and "Tutorial" not in listed
    assert "Reference" in listed and "Jobs" not in listed
    assert manual.browser.textCursor().selectedText() == "Reset dragged starting"
    manual.search.setText("Ctrl+S")
    listed, visited = {page.text() for page in pages if page.flags() and not page.isHidden()}, set()
    for _ in range(12):
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
        assert manual.browser.textCursor().selectedText() == "Ctrl+S"
        visited.add(manual.contents.currentItem().text())
    assert visited == listed > {"Tutorial"}
    manual.search.setText("no such words")
    assert manual.answer.text() == "Not found"
    manual.search.clear()
    assert not any(page.isHidden() for page in pages)
