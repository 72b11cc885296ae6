"""Real mouse events on the real window, and what is then drawn."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
from driver import LEFT, PLAIN, groups_of
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.theme import rgba, theme
from fuzzy_workbench.ui.commands.opening import Opening

BLUE, ORANGE, GREEN = rgba(theme("light").clusters[:3])[:, :3]
TWO_GROUPS = fa.Table.of(
    "interval",
    [
        [[0, 2], [0, 2]],
        [[3, 5], [1, 3]],
        [[20, 22], [10, 12]],
        [[23, 25], [11, 13]],
        [[14, 16], [7, 9]],
    ],
    "abcde",
    labels="xxyyy",
)


def marks(ui, kind, panel=0):
    return [mark for mark in ui.pane.canvas.placed[panel].panel.marks if isinstance(mark, kind)]


def leaf_colors(ui):
    """The colour on screen of each leaf's dot, by name."""
    pixels, dots = ui.pixels(), marks(ui, Points)[0]
    spots = [ui.at(x, y) for x, y in zip(dots.x, dots.y, strict=True)]
    names = ui.picture.panels[0].y.names
    return {name: tuple(pixels[at.y(), at.x()]) for name, at in zip(names, spots, strict=True)}


def test_dragging_the_threshold_line_recolours_the_leaves_during_the_drag(ui):
    ui.open_example("cars")
    before = leaf_colors(ui)
    assert before["A1"] == before["A2"] == before["A3"] == tuple(BLUE)
    during = {}
    ui.drag(ui.at(0.8, 2), ui.at(0.825, 2), midway=lambda: during.update(leaf_colors(ui)))

    # The paper: A1 joins at 0.8167, and A2 with A3 at 0.8333.
    assert groups_of(ui.result) == [["A1"], ["A2", "A3"], ["A4"], ["A5"]]
    assert during == leaf_colors(ui)
    assert len(set(during.values())) == 4
    assert all(during[name] == before[name] for name in ("A2", "A3", "A4", "A5"))
    assert ui.window.workspace.panel.form.controls["alpha"].spin.value() == pytest.approx(
        0.825, abs=3e-4
    )

    ui.command("undo")
    assert ui.result.alpha == 0.8
    assert not ui.window.commands["undo"].isEnabled()


def test_the_tree_over_beta_has_its_own_line(ui):
    ui.open_example("cars")
    ui.show_view("dendrogram", over="beta")
    ui.drag(ui.at(0.16, 2), ui.at(0.125, 2))
    assert ui.result.alpha == 0.8
    assert groups_of(ui.result) == [["A1"], ["A2", "A3"], ["A4"], ["A5"]]


def test_moving_one_automatic_threshold_holds_the_other(ui):
    ui.open_example("cars")
    ui.command("reset")
    beta = ui.result.beta
    ui.drag_slider(ui.window.workspace.panel.form.controls["alpha"].slider, 1)
    assert (ui.result.beta, ui.result.cluster_count) == (beta, 5)


def test_the_cluster_slider_changes_the_bold_rectangles(ui):
    ui.open_table(TWO_GROUPS)
    assert len(marks(ui, Boxes)[-1].left) == 2
    ui.drag_slider(ui.window.workspace.panel.form.controls["clusters"].slider, 1 / 3)
    centres = marks(ui, Boxes)[-1]
    # {a, b}, {e} and {c, d}: the means of their lower bounds.
    assert sorted(centres.left) == pytest.approx([1.5, 14, 21.5], abs=0.1)
    corner = ui.at(14, 8)
    assert ui.pixels()[corner.y(), corner.x()].sum() < 400


def test_the_matrix_shows_the_papers_numbers(ui, papers):
    ui.open_example("cars")
    ui.show_view("matrix")
    order = [int(name[1]) - 1 for name in ui.picture.panels[0].y.names]
    printed = papers["alpha_beta_cars"]["printed"]
    for labels, name in zip(marks(ui, Labels), ("similarity", "divergence"), strict=True):
        shown = np.array(
            [text.removeprefix(f"{name[0].upper()} ") for text in labels.texts], float
        ).reshape(5, 5)
        assert (shown == np.array(printed[name])[np.ix_(order, order)]).all()


def test_the_map_sets_both_thresholds_and_names_partitions(ui, papers):
    ui.open_example("cars")
    ui.command("split")
    ui.show_view("map")
    ui.window.workspace.plots.panes[1].choose("dendrogram")
    ui.settle()
    seen = []
    other = ui.window.workspace.plots.panes[1].canvas
    ui.drag(
        ui.at(0.8, 0.14), ui.at(0.781, 0.154), midway=lambda: seen.append(other.pictures[0].title)
    )
    assert groups_of(ui.result) == [["A1", "A2", "A3", "A5"], ["A4"]]
    assert seen == ["Cars: 2 clusters"]
    assert "{A1}, {A2, A3}, {A4}, {A5}" in ui.window.workspace.plots.panes[0].canvas.tip_at(
        QPointF(ui.at(0.825, 0.125))
    )
    ui.click(ui.at(0.836, 0.125))
    assert ui.result.cluster_count == 5


def test_netting_draws_the_pairs_that_meet_both_thresholds(ui, papers):
    ui.open_example("cars")
    ui.set_parameters(alpha=0.76, beta=0.15)
    ui.show_view("netting", form="triangle")
    s, d = (
        np.array(papers["alpha_beta_cars"]["printed"][name])
        for name in ("similarity", "divergence")
    )
    stars = marks(ui, Points)[0]
    assert sorted(zip(stars.y, stars.x, strict=True)) == [
        tuple(p) for p in np.argwhere(np.tril((s >= 0.76) & (d <= 0.15), -1))
    ]


def test_keys_step_through_every_level(ui):
    ui.open_example("cars")
    counts = []
    for key in [Qt.Key.Key_Equal] * 3 + [Qt.Key.Key_Minus] * 4:
        QTest.keyClick(ui.pane.canvas, key, Qt.KeyboardModifier.ControlModifier)
        ui.settle()
        counts.append(ui.result.cluster_count)
    assert counts == [4, 5, 5, 4, 3, 1, 1]


def test_asking_for_a_number_of_clusters_frees_the_thresholds(ui):
    ui.open_example("cars")
    ui.set_parameters(clusters=2)
    assert groups_of(ui.result) == [["A1", "A2", "A3", "A5"], ["A4"]]


def test_the_hierarchical_cut_can_be_dragged(ui):
    ui.open_table(fa.Table.of("crisp", [[0], [1], [4], [10]], "abcd"))
    ui.choose_method("hierarchical")
    ui.set_parameters(linkage="single", scale="none", clusters=2)
    ui.drag(ui.at(ui.result.cut().level, 1), ui.at(2, 1))
    assert groups_of(ui.result) == [["a", "b"], ["c"], ["d"]]


def test_click_and_rubber_band_select_in_every_plot(ui):
    ui.open_table(TWO_GROUPS)
    ui.click(ui.at(15, 8))
    assert ui.document.selection.tolist() == [4]
    ui.click(ui.at(0.3, 0.3), Qt.KeyboardModifier.ControlModifier)
    assert ui.document.selection.tolist() == [0, 4]
    ui.drag(ui.at(18, 9.5), ui.at(26, 14))
    assert ui.document.selection.tolist() == [2, 3]
    ui.show_view("centers")
    assert marks(ui, Points)[-1].x.tolist() == [21, 24]
    ui.click(ui.at(10, 11))
    assert not len(ui.document.selection)


def test_a_leaf_selects_its_object_when_rows_are_left_out(ui):
    ui.open_example("cars")
    ui.controller.edit(
        ui.document, "leave out", replace(ui.document.state.table, left_out_rows=frozenset({0}))
    )
    ui.settle()
    place = list(ui.picture.panels[0].y.names).index("A4")
    ui.click(ui.at(0.83, place))
    assert ui.document.selection.tolist() == [3]


def test_hovering_describes_the_object(ui):
    ui.open_table(TWO_GROUPS)
    tip = ui.pane.canvas.tip_at(QPointF(ui.at(15, 8)))
    assert tip.startswith("e\n")
    assert "x1: [14, 16]" in tip
    assert "2. Label “y”: membership" in tip


def test_dragging_a_rectangle_and_its_edge_edits_the_data_in_one_step_each(ui):
    ui.open_table(TWO_GROUPS)
    ui.click(ui.at(15, 8))
    ui.drag(ui.at(15, 8), ui.at(7, 3))
    moved = ui.document.state.table.values[4]
    assert moved == pytest.approx(np.array([[6, 8], [2, 4]]), abs=0.11)
    assert groups_of(ui.result) == [["a", "b", "e"], ["c", "d"]]
    ui.drag(ui.at(moved[0, 1], 3), ui.at(11, 3))
    resized = ui.document.state.table.values[4]
    assert resized[0, 1] == pytest.approx(11, abs=0.11)
    assert (resized[0, 0], *resized[1]) == (moved[0, 0], *moved[1])
    ui.command("undo")
    ui.command("undo")
    assert (ui.document.state.table.values == TWO_GROUPS.values).all()


def test_an_unselected_rectangle_cannot_be_dragged(ui):
    ui.open_table(TWO_GROUPS)
    ui.drag(ui.at(15, 8), ui.at(7, 3))
    assert ui.document.state.table is TWO_GROUPS


def test_an_ifs_point_stays_inside_its_triangle(ui):
    ui.open_example("cars")
    ui.show_view("triangle", attribute=ui.result.table.attributes[0])
    ui.click(ui.at(0.3, 0.5))
    ui.drag(ui.at(0.3, 0.5), ui.at(0.9, 0.7))
    mu, nu = ui.document.state.table.values[0, 0]
    assert (mu, nu) == pytest.approx((0.6, 0.4), abs=0.01)
    assert mu + nu <= 1 + 1e-12


def test_playback_starts_on_the_papers_rows_and_plays_to_the_end(ui, qtbot):
    ui.open_example("trucks")
    ui.show_view("playback", x="g1: pole 1", y="g1: pole 2")
    ui.drag_slider(ui.pane.options.controls["iteration"].slider, 0)
    assert ui.picture.title.startswith("Trucks · Iteration 0 of")
    assert marks(ui, Points)[0].x == pytest.approx([0.49, 0.51, 0.5])
    last = ui.result.iterations
    ui.show_view("playback", iteration=last - 2)
    QTest.mouseClick(ui.pane.play, LEFT)
    qtbot.waitUntil(lambda: f"Iteration {last} of" in ui.picture.title)


def test_a_dragged_start_is_used_until_it_is_reset(ui):
    ui.open_table(TWO_GROUPS)
    ui.show_view("playback")
    ui.drag(ui.at(*ui.result.trail[0, 0].mean(axis=1)), ui.at(8, 10))
    assert ui.result.trail[0, 0].mean(axis=1) == pytest.approx([8, 10], abs=0.15)
    QTest.mouseClick(ui.window.workspace.panel.form.controls["start_centers"].button, LEFT)
    ui.settle()
    assert not ui.result.parameters.start_centers


def test_a_pin_stands_beside_the_result_with_matched_colours_and_shared_zoom(ui):
    ui.open_table(TWO_GROUPS)
    ui.command("pin")
    ui.set_parameters(clusters=3)
    then, now = ui.pane.canvas.pictures
    assert (then.title[:5], now.title[:3]) == ("Pin 1", "Now")
    assert now.legend[-1].text == "1 object moved"
    assert marks(ui, Boxes, 0)[0].groups[:4].tolist() == marks(ui, Boxes, 1)[0].groups[:4].tolist()
    ui.command("select-moved")
    assert ui.document.selection.tolist() == [4]

    place, none = QPointF(ui.at(4, 2, panel=1)), Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        place,
        ui.pane.canvas.viewport().mapToGlobal(place),
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(ui.pane.canvas.viewport(), wheel)
    ui.settle()
    left, right = (placed.frame.xs for placed in ui.pane.canvas.placed)
    assert left == right
    assert left[1] - left[0] < 20

    ui.command("restore-pin")
    assert ui.result.cluster_count == 2
    ui.command("pin")
    assert len(ui.pane.canvas.pictures) == 1


def test_bad_cells_stop_the_run_in_place_and_the_old_result_looks_old(ui):
    ui.open_table(TWO_GROUPS)
    values = TWO_GROUPS.values.copy()
    values[1, 0] = 5, 3
    ui.controller.edit(ui.document, "edit", replace(TWO_GROUPS, values=values))
    ui.settle()
    problem = ui.window.workspace.panel.problem
    assert "object b, attribute x1" in problem.text.text()
    assert ui.pane.canvas.badge == "Out of date"
    QTest.mouseClick(problem.buttons[0], LEFT)
    ui.settle()
    assert list(ui.result.table.objects) == list("acde")
    assert (ui.pane.canvas.badge, problem.isVisible()) == ("", False)


def test_a_crowd_is_a_density_image_in_its_clusters_colours(ui):
    table = fa.generate(fa.Recipe(size=4000))
    ui.open_table(table)
    ui.show_view("rectangles")
    pixels = ui.pixels().astype(int)
    for centre in table.true_centers.mean(axis=2):
        at = ui.at(centre[0] + 1.1, centre[1])
        cluster = np.abs(ui.result.centers.mean(axis=2) - centre).sum(axis=1).argmin()
        distances = np.abs([BLUE, ORANGE, GREEN] - pixels[at.y(), at.x()]).sum(axis=1)
        assert distances.argmin() == cluster
        assert distances.min() < 150


def test_china_temperatures_open_as_points_and_have_their_rectangles(ui, public):
    ui.window.group(Opening).open_path(public / "interval" / "china_temp899.csv")
    ui.settle()
    assert ui.pane.view.name == "centers"
    ui.set_parameters(clusters=6)
    ui.show_view("rectangles", layout="all")
    objects = marks(ui, Boxes)[0]
    assert (len(objects.left), len(set(objects.groups))) == (899, 6)


def test_the_examples_show_the_papers_results(ui, papers):
    ui.open_example("trucks")
    assert groups_of(ui.result) == sorted(papers["trucks"]["printed"]["clusters"])
    ui.open_example("diseases")
    assert list(ui.result.predictions) == papers["diagnosis"]["printed"]["predictions"]
    ui.open_example("materials")
    assert list(ui.result.predictions) == [papers["materials"]["printed"]["nearest"]]


def test_a_click_in_a_plot_says_why_the_object_is_there(ui):
    ui.open_example("cars")
    ui.click(ui.at(0.83, list(ui.picture.panels[0].y.names).index("A1")))
    inspector = ui.window.workspace.results.inspector
    assert inspector.isVisible()
    assert "link to A2: S = 0.8167" in inspector.text.text()
    assert inspector.grid.listing.columns[2][0] == "(0.6, 0.3)"


def test_no_two_commands_share_a_shortcut(ui):
    keys = [key.toString() for action in ui.window.commands.values() for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


def test_a_click_on_the_picture_of_a_tab_that_was_just_left_does_nothing(ui):
    ui.open_table(TWO_GROUPS.take_rows(np.arange(3)))
    ui.open_table(TWO_GROUPS)
    spot, viewport = QPointF(ui.at(15, 8)), ui.pane.canvas.viewport()
    ui.controller.bring_to_front(ui.controller.documents[0])
    # Sent directly, so that the new picture cannot arrive first.
    for kind, held in (
        (QEvent.Type.MouseButtonPress, LEFT),
        (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
    ):
        QApplication.sendEvent(
            viewport, QMouseEvent(kind, spot, viewport.mapToGlobal(spot), LEFT, held, PLAIN)
        )
    ui.settle()
    assert [len(document.selection) for document in ui.controller.documents] == [0, 0]


@pytest.mark.parametrize("view", ["rectangles", "centers"])
def test_a_legend_gives_each_clusters_size_and_counts_the_doubtful(ui, view):
    ui.open_example("case-2b")
    state = ui.document.state
    beside = replace(state, appearance=replace(state.appearance, legend="right"))
    ui.controller.change(ui.document, "legend", beside)
    ui.show_view(view)
    legend = " ".join(key.text for key in ui.picture.legend)
    frame, figures = ui.result.frame(), list(map(int, re.findall(r"[(=](\d+)", legend)))
    sizes = frame["Cluster"].value_counts().sort_index()
    roles = frame["Role"].value_counts()
    assert figures == [*sizes, roles["boundary"], roles["outlier"]]


def test_a_pinned_plot_borrows_width_from_the_tables_and_gives_it_back(ui):
    ui.open_example("cars")
    alone = ui.window.workspace.plots.width()
    ui.command("pin")
    assert ui.window.workspace.plots.width() > alone + 100
    ui.command("undo")
    assert ui.window.workspace.plots.width() == alone
