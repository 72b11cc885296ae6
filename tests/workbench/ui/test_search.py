"""Ctrl+K, and the other ways in which the window stays calm."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fuzzy_workbench.figures.views.view_catalogue import _FORMS, _QUESTIONS, VIEWS
from fuzzy_workbench.ui.commands.search import SearchBox
from fuzzy_workbench.ui.dialogs.manual import Manual


def search(ui, text, down=0):
    ui.command("search")
    box = ui.window.findChildren(SearchBox)[-1]
    QTest.keyClicks(box.text, text)
    for _ in range(down):
        QTest.keyClick(box.text, Qt.Key.Key_Down)
    found = [(entry.title, entry.place) for entry in box.found]
    QTest.keyClick(box.text, Qt.Key.Key_Return)
    ui.settle()
    return found


def test_search_opens_an_example_a_plot_a_table_and_a_method(ui):
    search(ui, "customers")
    assert ui.document.state.name == "Customers" and ui.result.cluster_count == 3
    search(ui, "RADAR")
    assert ui.pane.view.name == "radar"
    assert search(ui, "memberships", down=1)[:2] == [("Memberships", x) for x in ("Plot", "Table")]
    assert ui.window.workspace.results.current == "Memberships"
    search(ui, "method hierarchical")
    assert ui.document.state.method == "hierarchical"
    search(ui, "undo")
    assert ui.document.state.method == "gath-geva"
    ui.command("search")
    box = ui.window.findChildren(SearchBox)[-1]
    box.text.setText("export slides")
    assert box.found[0].title == "Export ▸ Slides…"
    box.reject()


def test_search_unfolds_a_setting_and_the_verdict_stays_in_sight(ui):
    ui.open_example("customers")
    panel = ui.window.workspace.panel
    search(ui, "restarts")
    assert panel.form.controls["restarts"].isVisible()
    assert panel.form.controls["restarts"].isAncestorOf(ui.window.focusWidget())
    verdict = panel.findings.verdict
    assert verdict.visibleRegion().contains(QPoint(1, verdict.height() - 1))


def test_search_leads_to_the_manual_and_offers_nothing_that_is_greyed(ui):
    assert search(ui, "undo") == [("Find “undo” in the manual", "Manual")]
    manual = ui.window.findChild(Manual)
    assert manual.browser.textCursor().selectedText().lower() == "undo"
    search(ui, "performance")
    assert manual.browser.source().fileName() == "performance.md"
    manual.close()


def test_more_groups_the_plots_by_question(ui):
    named = {name for names in (*_QUESTIONS.values(), *_FORMS.values()) for name in names}
    assert named <= {view.name for view in VIEWS}
    ui.open_example("cars")
    menu = ui.pane.chooser.menu
    menu.aboutToShow.emit()
    lines = [action.text() for action in menu.actions()]
    assert lines.index("How was it worked out?") + 2 == lines.index("Links")
    assert ui.pane.canvas.accessibleName() == ui.picture.title


def test_arrows_stop_at_the_ends_of_the_list(ui):
    ui.command("search")
    box = ui.window.findChild(SearchBox)
    box.text.setText("no such words")
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageDown):
        QTest.keyClick(box.text, key)
        assert box.list.currentIndex().row() == 0
    box.reject()


def test_search_goes_to_an_open_table_and_has_the_keys_that_no_menu_lists(ui):
    ui.open_example("cars")
    ui.open_example("customers")
    assert search(ui, "cars")[0] == ("Cars", "Open table")
    assert ui.controller.documents.index(ui.document) == 0
    assert search(ui, "next pane")[0] == ("Next pane", "F6")


def test_a_setting_is_found_though_its_form_was_made_anew_meanwhile(ui):
    ui.open_example("customers")
    ui.command("search")
    box, method = ui.window.findChildren(SearchBox)[-1], ui.document.state.method
    box.text.setText("restarts")
    for name in ("hierarchical", method):
        ui.controller.set_method(ui.document, name)
        ui.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QTest.keyClick(box.text, Qt.Key.Key_Return)
    ui.settle()
    assert ui.window.workspace.panel.form.controls["restarts"].isVisible()
