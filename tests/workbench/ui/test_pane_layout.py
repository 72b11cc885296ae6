"""The room that each pane gets on a small laptop."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

import fuzzy_algorithms as fa
from driver import Driver
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.window import MainWindow


def is_whole(grid):
    return grid.horizontalScrollBar().maximum() == grid.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("example", ["cars", "diseases", "seedlings"])
def test_a_papers_table_is_shown_whole_beside_a_plot_that_reads(ui, example):
    ui.open_example(example)
    workspace = ui.window.workspace
    assert workspace.editors.editor.horizontalScrollBar().maximum() == 0
    assert is_whole(workspace.editors.editor) or len(ui.document.state.table) > 10
    assert workspace.plots.width() >= 440 and workspace.results.height() >= 180


def test_a_table_too_wide_to_show_leaves_most_room_to_the_plot(ui):
    ui.open_table(fa.generate(fa.Recipe(attributes=20)))
    assert ui.window.workspace.plots.width() > ui.window.workspace.editors.width()


def test_a_dragged_divider_stays_also_next_time_until_fitting_is_asked_for(ui):
    ui.open_example("cars")
    panes, fitted = ui.window.workspace.panes, ui.window.workspace.panes.sizes()
    panes.moveSplitter(300, 1)
    ui.open_example("diseases")
    assert panes.sizes()[0] == 300 and not ui.window.commands["fit-layout"].isChecked()
    panes.remember()
    later = Driver(MainWindow())
    later.open_example("cars")
    assert later.window.workspace.panes.sizes()[0] < 350
    later.command("fit-layout")
    assert later.window.workspace.panes.sizes() == fitted
    later.dispose()


@pytest.mark.parametrize("name", ["editors", "results", "plots"])
def test_any_pane_fills_the_window_and_gives_it_back(ui, name):
    ui.open_example("cars")
    workspace = ui.window.workspace
    pane = getattr(workspace, name)
    button, before = (ui.pane if name == "plots" else pane).fill, pane.size()
    ui.click(QPoint(5, 5), widget=button)
    assert pane.size() == workspace.panes.size() and button.isVisible()
    ui.command("fill")
    assert pane.size() == before and workspace.panel.isVisible()


def test_the_list_of_tables_brings_any_to_the_front(ui):
    for number in range(8):
        ui.open_table(fa.Table.of("crisp", [[1], [2], [4]]), f"R&D {number}")
    editors = ui.window.workspace.editors
    ui.click(QPoint(5, 5), widget=editors.list)
    menu = next(each for each in editors.findChildren(QMenu) if each.isVisible())
    assert [line.text()[:6] for line in menu.actions()] == [f"R&&D {n}" for n in range(8)]
    menu.actions()[2].trigger()
    menu.close()
    assert ui.document.state.name == "R&D 2"


def test_the_start_screen_opens_a_recent_file(ui, tmp_path):
    assert not any(link.isVisible() for link in ui.window.welcome.files)
    (path := tmp_path / "R&D.csv").write_text("a,b\n1,2\n3,5\n9,9\n")
    ui.window.group(Opening).open_path(path)
    ui.settle()
    ui.command("close")
    (link,) = (each for each in ui.window.welcome.files if each.isVisible())
    assert link.text() == "R&&D.csv"
    ui.click(QPoint(5, 5), widget=link)
    assert ui.document.state.table.values[2, :, 0].tolist() == [9, 9]


def test_after_presenting_other_tables_the_controls_are_all_there(ui):
    for example in ("cars", "seedlings"):
        ui.open_example(example)
    ui.command("present")
    ui.command("previous-tab")
    assert ui.window.focusWidget().accessibleName() == "Similarity α"
    ui.command("present")
    assert ui.window.workspace.panel.form.controls["clusters"].auto.isVisible()
    ui.command("fill")
    assert ui.window.workspace.panes.filling is ui.window.workspace.plots
