import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from python_calamine import CalamineWorkbook

import fuzzy_algorithms as fa
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.exploring.stability import Stability
from fuzzy_algorithms.exploring.sweeps import Sweep
from fuzzy_algorithms.synthetic import INTERVAL_CASES
from fuzzy_workbench.controller import experiments
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.views.pin_comparison import pictures_of
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.ui.commands import exporting
from fuzzy_workbench.ui.plots.bridge import scene_of

BLOBS = fa.generate(fa.Recipe(clusters=4, size=15)).with_labels(None)


@pytest.fixture
def swept(monkeypatch):
    """The parameters of every point that a sweep has computed."""
    points, compute = [], Sweep._point

    def spy(self, setting, monitor):
        point = compute(self, setting, monitor)
        points.append(setting)
        return point

    monkeypatch.setattr(Sweep, "_point", spy)
    return points


def curve(ui):
    (line,) = (mark for mark in ui.picture.panels[0].marks if isinstance(mark, Curve))
    return dict(zip(line.x.tolist(), line.y.tolist(), strict=True))


def click_above(ui, x):
    ui.click(ui.at(x, np.mean(ui.picture.panels[0].y.span)))


def tip(ui, x, y, panel=0):
    return ui.pane.canvas.tip_at(QPointF(ui.at(x, y, panel)))


def test_a_click_adopts_the_point_shown_and_recomputes_nothing(ui, swept):
    ui.open_table(BLOBS)
    ui.set_parameters(start_rows=("1", "2", "3"))
    ui.show_view("sweep")
    shown = curve(ui)
    assert shown == {k: fa.ifcm(BLOBS, clusters=k).scores["fuzzy_silhouette"] for k in range(2, 13)}
    assert "at Clusters = 4" in ui.picture.subtitle
    click_above(ui, 5)
    assert ui.document.state.values == {"clusters": 5}
    assert ui.result.scores["fuzzy_silhouette"] == shown[5]
    ui.show_view("sweep", score="objective", scale="linear")
    assert curve(ui)[5] == ui.result.objective
    ui.controller.select(ui.document, np.array([1]))
    ui.settle()
    assert len(swept) == 11


def test_a_sweep_takes_a_log_scale(ui):
    ui.open_table(BLOBS)
    ui.show_view("sweep", vary="clusters", score="xie_beni", scale="linear")
    linear = curve(ui)
    assert not ui.picture.panels[0].y.logarithmic
    ui.show_view("sweep", scale="log")
    assert ui.picture.panels[0].y.logarithmic
    assert curve(ui) == pytest.approx({at: np.log10(score) for at, score in linear.items()})


def test_a_typed_range_is_used_and_no_point_outlives_a_change(ui):
    ui.open_table(BLOBS)
    ui.show_view("sweep", score="objective")
    edit = ui.pane.options.controls["clusters_range"].edit
    assert edit.text() == "2 to 12"
    edit.selectAll()
    QTest.keyClicks(edit, "2 to 6 by 2")
    QTest.keyClick(edit, Qt.Key.Key_Return)
    ui.set_parameters(fuzzifier=1.5)
    assert curve(ui) == {k: fa.ifcm(BLOBS, clusters=k, fuzzifier=1.5).objective for k in (2, 4, 6)}
    edited = replace(BLOBS, values=BLOBS.values**3)
    ui.controller.edit(ui.document, "edit", edited)
    ui.settle()
    assert curve(ui) == {k: fa.ifcm(edited, clusters=k, fuzzifier=1.5).objective for k in (2, 4, 6)}


def test_a_click_in_the_heat_map_adopts_both_parameters(ui, swept):
    ui.open_example("cars")
    ui.show_view("sweep", second="beta")
    computed = len(swept)
    assert "Clusters found: 4" in tip(ui, 0.825, 0.14)
    ui.click(ui.at(0.825, 0.14))
    assert (ui.result.alpha, ui.result.beta, ui.result.cluster_count) == (0.825, 0.14, 4)
    assert len(swept) == computed


def test_an_automatic_threshold_is_held_while_the_other_is_swept(ui, swept):
    ui.open_example("cars")
    beta = ui.result.beta
    ui.show_view("sweep")
    shown, computed = curve(ui), len(swept)
    click_above(ui, 0.825)
    assert (ui.result.beta, ui.result.cluster_count) == (beta, shown[0.825])
    assert len(swept) == computed


def test_a_refused_setting_says_why_and_is_not_adopted(ui):
    ui.open_example("trucks")
    ui.show_view("sweep")
    ui.show_view("sweep", clusters_range="2 to 12")
    before = ui.document.state
    assert "only 5 distinct objects" in tip(ui, 8, 0.05)
    click_above(ui, 8)
    assert ui.document.state is before


def test_a_cancelled_sweep_shows_what_it_has_and_goes_on(ui, qtbot, swept, monkeypatch):
    ui.open_table(BLOBS)
    monkeypatch.setattr(experiments, "_SECONDS_BETWEEN_PREVIEWS", 0)
    gate, compute = threading.Event(), Sweep._point

    def held(self, setting, monitor):
        if len(swept) == 3:
            gate.wait(30)
        return compute(self, setting, monitor)

    monkeypatch.setattr(Sweep, "_point", held)
    ui.pane.choose("sweep")
    qtbot.waitUntil(lambda: "3 of 11 settings" in ui.picture.subtitle, timeout=30_000)
    ui.controller.cancel()
    gate.set()
    ui.settle()
    assert (len(curve(ui)), ui.pane.canvas.badge) == (3, "Cancelled")
    tabs = ui.pane.chooser.tabs
    ui.click(tabs.tabRect(tabs.currentIndex()).center(), widget=tabs)
    assert (len(curve(ui)), len(swept), ui.pane.canvas.badge) == (11, 11, "")


def test_a_click_on_the_suggestion_gives_the_true_clusters(ui, swept):
    ui.open_table(fa.generate(INTERVAL_CASES["3b"]))
    ui.set_parameters(clusters=2)
    ui.show_view("suggestion")
    assert ui.picture.title == "Suggested: 6 clusters"
    ui.click(ui.at(6, curve(ui)[6]))
    assert ui.result.cluster_count == 6
    assert ui.result.scores["adjusted_rand"] > 0.99
    assert (ui.picture.title, len(swept)) == ("Suggested: 6 clusters", 0)


def test_the_methods_are_compared_on_the_same_axes_and_share_a_selection(ui):
    table = fa.generate(fa.Recipe(size=20, gap=4, outliers=0.03))
    ui.open_table(table)
    ui.show_view("compare-methods")
    *plots, figures = ui.picture.panels
    assert [panel.title for panel in plots] == ["IFCM", "IPFCM", "RIPFCM"]
    assert len({(panel.x.span, panel.y.span) for panel in plots}) == 1
    names, *columns = zip(*figures.marks[0].rows, strict=True)
    for method, column in zip((fa.ifcm, fa.ipfcm, fa.ripfcm), columns, strict=True):
        expected = method(table, init="robust").scores["center_rmse"]
        assert float(column[names.index("Centre RMSE")]) == pytest.approx(expected, rel=5e-3)
    ui.click(ui.at(*table.values[60, :, 0], panel=2))
    assert ui.document.selection.tolist() == [60]


def test_a_click_adopts_a_measure_with_its_thresholds(ui):
    ui.open_example("cars")
    assert "compare-methods" not in [option.key for option in ui.pane.chooser.options]
    expected = fa.alpha_beta(ui.result.table, measure="zhang", clusters=ui.result.cluster_count)
    ui.show_view("compare-measures")
    assert "Zhang" in tip(ui, 2, 1)
    ui.click(ui.at(2, 1))
    assert ui.result.parameters.measure == "zhang"
    assert ui.result.labels.tolist() == expected.labels.tolist()
    ui.click(ui.at(2, 6, panel=1))
    assert ui.result.parameters.measure == "li"


def test_the_least_stable_objects_can_be_selected(ui, monkeypatch):
    table = fa.generate(fa.Recipe(size=20, gap=2.5))
    agreement = fa.stability(fa.ifcm, table).agreement
    ui.open_table(table)
    ui.show_view("stability")
    # Selecting must run nothing again.
    monkeypatch.delattr(Runner, "run")
    ui.click(ui.at(10, 0, panel=1))
    assert ui.document.selection.tolist() == [agreement.argmin()]
    ui.drag(ui.at(-2, -0.45), ui.at(97, 2.45))
    assert ui.document.selection.tolist() == np.flatnonzero(agreement < 1).tolist()


@pytest.mark.parametrize("rows", [1, 2, 40])
@pytest.mark.parametrize("kind", ["ifs", "interval"])
def test_every_view_copes_with_equal_or_very_few_rows(ui, kind, rows):
    values = np.full((rows, 1, 2), 0.3)
    values[0] = 0.2 if rows == 2 else 0.3
    ui.open_table(fa.Table.of(kind, values))
    shown = 0
    for method in (ui.document.state.method, "hierarchical"):
        ui.choose_method(method)
        for key in ("sweep", "suggestion", "compare-methods", "compare-measures", "stability"):
            if ui.pane.scene and key in [view.name for view in views_for(ui.result)]:
                ui.show_view(key)
                if key == "suggestion":
                    assert ui.picture.subtitle.endswith("too few objects differ.")
                else:
                    assert ui.picture.panels, ui.picture.subtitle
                shown += 1
    assert shown >= 3


def test_an_experiment_has_its_table_beside_the_others_and_in_the_workbook(ui, tmp_path):
    ui.open_table(BLOBS)
    panel = ui.window.workspace.results
    ui.show_view("sweep")
    panel.show_listing("Sweep")
    for fuzzifier in (2, 1.5):
        ui.set_parameters(fuzzifier=fuzzifier)
        ui.catch_up()
        ui.settle()
        expected = [fa.ifcm(BLOBS, clusters=k, fuzzifier=fuzzifier).objective for k in range(2, 13)]
        assert panel.listing.to_frame()["Objective"].tolist() == expected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exporting, "ask_file_to_save", lambda *_: tmp_path / "all.xlsx")
        ui.command("export-results")
    book = CalamineWorkbook.from_path(tmp_path / "all.xlsx")
    header, *rows = book.get_sheet_by_name("Sweep", load_merged_cells=False).to_python()
    assert [row[header.index("Objective")] for row in rows] == pytest.approx(expected)
    ui.show_view("centers")
    ui.catch_up()
    assert panel.current == "Clusters"


def test_a_slider_moved_during_a_run_ends_in_the_findings_for_its_last_value(ui, monkeypatch):
    table = fa.generate(fa.Recipe(size=20, gap=2.5))
    ui.open_table(table)
    gate, plan = threading.Event(), Stability.plan
    monkeypatch.setattr(Stability, "plan", lambda *given: gate.wait(30) and plan(*given))
    ui.pane.choose("stability")
    for clusters in (4, 5, 6):
        ui.controller.set_parameters(ui.document, {"clusters": clusters})
        QTest.qWait(20)
    gate.set()
    ui.settle()
    assert ui.picture.title == fa.stability(fa.ifcm, table, clusters=6).summary()


def test_a_pin_has_its_own_experiment_and_an_export_repeats_neither(ui, monkeypatch):
    table = fa.generate(fa.Recipe(size=20, gap=2.5))
    expected = [fa.stability(fa.ifcm, table, clusters=each).summary() for each in (3, 5)]
    ui.open_table(table)
    ui.set_parameters(clusters=3)
    ui.command("pin")
    ui.set_parameters(clusters=5)
    ui.show_view("stability")
    assert [each.title.split(" · ")[1] for each in ui.pane.canvas.pictures] == expected
    monkeypatch.delattr(Runner, "run")
    scene = scene_of(ui.controller, ui.document, ui.pane.scene.theme)
    assert [x.title.split(" · ")[1] for x in pictures_of(ui.pane.view, scene, {})] == expected


def test_a_range_that_cannot_be_read_is_told_of_and_leaves_no_table(ui):
    ui.open_table(BLOBS)
    ui.show_view("sweep")
    ui.show_view("sweep", clusters_range="9 to 2")
    assert "is no range" in ui.picture.subtitle
    assert not ui.controller.experiment_outcomes(ui.document)
