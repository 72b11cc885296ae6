import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from fuzzy_algorithms.core.listings import Listing
from fuzzy_algorithms.core.progress import SILENT
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.data.table import Table
from fuzzy_workbench.ui.editor.sheet import CellSelection
from fuzzy_workbench.ui.panels.listing_sheet import Sorting, ordered

VALUES = [[[0.5, 0.5]], [[0.1, 0.8]], [[0.9, 0]], [[0.1, 0.7]]]


@pytest.fixture
def panel(ui):
    """Object a is left out; b and d are one cluster, and c another."""
    table = replace(Table.of("ifs", VALUES, "abcd"), left_out_rows=frozenset({0}))
    ui.open_table(table)
    ui.set_parameters(alpha=0.8, beta=0.3)
    return ui.window.workspace.results


def show(ui, title):
    ui.window.workspace.results.show_listing(title)
    ui.settle()


def test_one_selection_in_clusters_objects_and_the_editor(ui, hands, panel):
    assert panel.listing.title == "Clusters"
    hands.click(0, 1, grid=panel.grid)
    assert hands.selection == hands.editor.marks.rows.tolist() == [1, 3]
    assert hands.color(0, panel.grid) == hands.color(1) != hands.color(2)
    hands.click(2, 1)
    assert panel.grid.marks.rows.tolist() == [1]
    show(ui, "Objects")
    hands.click(3, 1)
    assert panel.grid.marks.rows.tolist() == [2]
    hands.click(0, -1, grid=panel.grid)
    assert hands.selection == [1]
    hands.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines() == ["b\t1"]


def test_listings_carry_the_user_s_cluster_names(ui, panel):
    ui.name_cluster(0, "Low")
    show(ui, "Objects")
    assert panel.listing.columns[1].tolist() == ["Low", "2", "Low"]


def test_only_the_listing_in_front_is_made_and_off_the_gui_thread(ui, panel, monkeypatch):
    threads, make = [], Clustering.object_listing

    def spy(result):
        threads.append(threading.current_thread())
        return make(result)

    monkeypatch.setattr(Clustering, "object_listing", spy)
    ui.set_parameters(alpha=0.7)
    assert not threads
    show(ui, "Objects")
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_a_click_on_a_partition_adopts_it(ui, hands, panel):
    show(ui, "Partitions")
    counts = dict(zip(panel.listing.header, panel.listing.columns, strict=True))["Clusters"]
    assert sorted(counts) == [1, 2, 3]
    for row, count in enumerate(counts):
        hands.click(row, 0, grid=panel.grid)
        assert ui.result.cluster_count == count


def test_the_partition_now_shown_is_marked_in_any_order(ui, hands, panel):
    show(ui, "Partitions")
    for _ in range(3):
        for alpha, members in ((0.8, "{b, d}, {c}"), (1, "{b}, {c}, {d}"), (0.8, "{b, d}, {c}")):
            ui.set_parameters(alpha=alpha)
            assert panel.listing.columns[4][panel.grid.marks.rows].tolist() == [members]
        hands.click(-1, 1, grid=panel.grid)
        hands.click(0, 1, grid=panel.grid)
        assert ui.result.cluster_count == panel.listing.columns[1][0]
        ui.set_parameters(beta=0.3)


def test_the_listing_catches_up_after_a_drag(ui, qtbot, panel):
    slider = ui.window.workspace.panel.findChild(QWidget, "alpha").slider
    ui.drag_slider(slider, 1)
    assert ui.result.cluster_count == 3
    qtbot.waitUntil(lambda: len(panel.listing) == 3)


def test_an_out_of_date_listing_fades(ui, hands, qtbot, panel):
    hands.click(1, 1)
    hands.press("Del")
    qtbot.waitUntil(lambda: panel.grid.faded)
    assert "Problems (1)" in [panel.chooser.tabs.tabText(at) for at in range(2)]
    hands.press("Ctrl+Z")
    assert not panel.grid.faded


def test_problems_come_first_lead_to_their_cell_and_are_mended(ui, hands):
    ui.open_table(
        Table.of("interval", [[[1, 2], [3, 4]], [[5, 6], [9, 7]], [[0, 1], [2, 2]]], "abc")
    )
    panel, problems = ui.window.workspace.results, ui.window.workspace.results.problems
    assert (panel.current, panel.listing) == ("problems", None)
    assert [problems.grid.sheet.text(0, column) for column in range(3)] == [
        "b",
        "x2",
        "the lower bound of [9, 7] is above the upper",
    ]
    hands.click(0, 2, grid=problems.grid)
    assert hands.editor.current == (1, 2)
    assert hands.editor.hasFocus()
    ui.command("repair")
    assert hands.table.values[1, 1].tolist() == [7, 9]
    note = "Repaired 1 cell (swapped 1) in 1 row: b."
    assert (ui.notices[-1].text, panel.listing.title) == (note, "Clusters")
    assert note in ui.result.notes
    assert "bounds were swapped" in hands.editor.sheet.help(1, 2)
    ui.command("undo")
    show(ui, "Problems")
    ui.command("leave-out-bad")
    assert (hands.table.left_out_rows, problems.count) == ({1}, 0)
    assert np.array_equal(ui.result.prepared.rows, [0, 2])


def test_why_takes_the_listing_s_place(ui, panel):
    ui.open_example("cars")
    show(ui, "inspector")
    assert (panel.inspector.isVisible(), panel.listing) == (True, None)


def test_a_typo_blocks_no_other_repair_and_its_banner_goes_when_it_is_fixed(ui, hands):
    table = Table.of("interval", [[[1, 2]], [[9, 7]], [[np.nan] * 2], [[3, 4]]], "abcd")
    ui.open_table(replace(table, typos={(2, 0): "1o"}))
    assert "invalid" not in ui.window.workspace.panel.problem.notice.text
    banner, problems = ui.window.workspace.banner, ui.window.workspace.results.problems
    ui.command("repair")
    assert "(swapped 1)" in banner.notice.text and "Problems: 1 cell" in banner.notice.text
    assert (problems.count, problems.grid.sheet.text(0, 2, 4)) == (1, "Typo: 1o")
    ui.command("repair")
    assert banner.notice.level == "error"
    hands.click(2, 1)
    hands.type("5 to 6", "Return")
    assert not banner.isVisible()


def test_long_names_leave_room_for_the_cause(ui):
    ui.open_table(Table.of("interval", [[[9, 7]]], ["object " * 20], ["attribute " * 20]))
    grid = ui.window.workspace.results.problems.grid
    cause = grid.cell_rect(0, 2)
    assert cause.right() <= grid.viewport().width()
    assert cause.width() > grid.fontMetrics().horizontalAdvance("Reversed: [9, 7]") + 12


def test_selection_colours_and_copies_follow_a_sorted_listing(ui, hands, panel):
    show(ui, "Objects")
    hands.click(2, 1)
    hands.click(-1, 1, grid=panel.grid)
    assert (list(panel.listing.columns[0]), panel.grid.marks.rows.tolist()) == (list("bdc"), [2])
    hands.click(-1, 1, grid=panel.grid)
    assert list(panel.listing.columns[0]) == list("cbd")
    assert hands.color(0, panel.grid) == hands.color(2) != hands.color(1, panel.grid)
    hands.click(1, -1, grid=panel.grid)
    hands.press("Shift+Up", "Ctrl+C")
    assert hands.selection == [1, 2]
    assert QApplication.clipboard().text().splitlines() == ["c\t2", "b\t1"]
    hands.click(0, 1, grid=panel.grid)
    hands.press("Return")
    assert list(panel.listing.columns[0]) == list("bcd")


@pytest.mark.parametrize(
    "words",
    [["0.3", "–", "0.25", "-1"], ["[10, 11]", "", "[2.5, 3]", "[2.25, 9]"], ["x10", "", "x2", "A"]],
)
def test_text_columns_sort_by_value_or_naturally(words):
    listing = Listing("", ("",), (np.array(words, object),))
    assert ordered(listing, Sorting(0), SILENT).order.tolist() == [3, 2, 0, 1]
    assert ordered(listing, Sorting(0, True), SILENT).order.tolist() == [0, 2, 3, 1]


def test_outliers_and_boundary_objects_are_selected_and_listed_first(ui, panel):
    commands = ui.window.commands
    assert not (commands["select-outliers"].isEnabled() or commands["select-boundary"].isEnabled())
    middles = np.random.default_rng(0).normal(np.repeat([0, 3], 60), 1, (2, 120)).T
    middles[70] = 40
    table = Table.of("interval", middles[..., None] + [-0.2, 0.2])
    ui.open_table(replace(table, left_out_rows=frozenset({0})))
    ui.choose_method("ripfcm")
    ui.set_parameters(clusters=2, boundary_threshold=0.3)
    roles = ui.result.frame()["Role"]
    for key, role in (("select-boundary", "boundary"), ("select-outliers", "outlier")):
        ui.command(key)
        names = list(roles.index[roles == role])
        assert list(table.objects[ui.document.selection]) == names
        assert list(panel.listing.columns[0][: len(names)]) == names
        assert panel.grid.marks.rows.tolist() == list(range(len(names)))
    assert 70 in ui.document.selection


def test_a_right_click_on_a_partition_leaves_the_result_alone(ui, panel):
    show(ui, "Partitions")
    before = ui.result
    spot = panel.grid.cell_rect(2, 1).center()
    QTest.mouseClick(panel.grid.viewport(), Qt.MouseButton.RightButton, pos=spot)
    ui.settle()
    assert ui.result is before


def test_a_marked_block_is_copied_alone(ui, hands, panel):
    show(ui, "Partitions")
    panel.grid.mark(CellSelection(np.arange(3), np.array([1, 4])))
    menu = ui.window.commands["copy-results-as"].submenu
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    ui.settle()
    assert QApplication.clipboard().text().split()[:5] == ["|", "Clusters", "|", "Members", "|"]
    assert QApplication.clipboard().text().count("|") == 5 * 3


def test_columns_widen_with_the_larger_type_of_a_presentation(ui, panel):
    widths = panel.grid.edges.copy()
    ui.command("present")
    assert panel.grid.edges[1] > widths[1]
