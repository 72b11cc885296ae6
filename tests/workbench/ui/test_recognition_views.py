from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import fuzzy_algorithms as fa
from fuzzy_algorithms.measures.measure_catalogue import MEASURES
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts
from fuzzy_workbench.figures.drawing.lines import Curve, Segments
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.theme import rgba
from fuzzy_workbench.figures.views.recognition import VIEWS


def marks(ui, kind):
    return [mark for mark in ui.picture.panels[0].marks if isinstance(mark, kind)]


def recognise(ui, prototypes, samples, **parameters):
    ui.open_table(fa.Table.of("ifs", samples))
    other = ui.document.id
    ui.open_table(fa.Table.of("ifs", prototypes, [f"P{n}" for n in range(len(prototypes))]))
    ui.choose_method("recognize")
    ui.set_parameters(samples=other, **parameters)


def random_cells(*shape):
    return np.random.default_rng(shape).dirichlet([1, 1, 1], shape)[..., :2]


def test_distances_show_the_papers_numbers_winners_and_margins(ui, papers):
    printed = np.array(papers["diagnosis"]["printed"]["distances_eta1_order2"])
    ui.open_example("diseases")
    assert ui.pane.view.name == "distances"
    (numbers,) = marks(ui, CellTexts)
    shown = [[float(numbers.text(row, column)) for column in range(5)] for row in range(4)]
    assert np.array(shown) == approx(printed, abs=3e-4)
    _, frames, _, tied, bars = marks(ui, Boxes)
    assert (frames.left + frames.right) / 2 == approx(printed.argmin(axis=1))
    assert not len(tied.left)
    margins, lengths = np.diff(np.sort(printed)[:, :2]).ravel(), bars.right - bars.left
    assert lengths / lengths.max() == approx(margins / margins.max(), abs=2e-3)
    assert "Nearest: Stomach problem" in ui.pane.canvas.tip_at(ui.at(0, 1).toPointF())
    ui.click(ui.at(2, 0))
    assert ui.document.selection.tolist() == [2]


def test_a_tie_frames_every_tied_prototype(ui):
    recognise(ui, [[[0.25, 0.5]], [[1, 0]], [[0.5, 0.25]]], [[[0.375, 0.375]]])
    _, clear, _, tied, _ = marks(ui, Boxes)
    assert not len(clear.left)
    assert (tied.left + tied.right) / 2 == approx([0, 2])
    assert "Tied: P0, P2" in ui.pane.canvas.tip_at(ui.at(1, 0).toPointF())


def test_a_prototype_keeps_its_colour_across_views_and_when_another_is_left_out(ui):
    ui.open_example("diseases")
    colours = []
    for view in ("distances", "flips", "agreement", "distances"):
        ui.show_view(view)
        keys = [key for key in ui.picture.legend if getattr(key, "text", "") == "Stomach problem"]
        colours.append(keys[0].style.color)
        without_first = replace(ui.document.state.table, left_out_rows=frozenset({0}))
        ui.controller.edit(ui.document, "leave out", without_first)
    assert len(colours) == 4 and len(set(colours)) == 1


def test_dragging_delta_greys_the_light_attributes_and_never_drops_all(ui, papers):
    printed = sorted(papers["diagnosis"]["printed"]["weights_by_eta"]["1"], reverse=True)
    ui.open_example("diseases")
    ui.show_view("weights")
    ui.fill_with_plot()
    assert marks(ui, Boxes)[0].right == approx(printed, abs=2e-4)
    ui.drag(ui.at(0.03, 2), ui.at(0.16, 2))
    assert ui.result.delta == approx(0.16, abs=2e-3)
    assert marks(ui, Boxes)[0].groups.tolist() == [1, 1, 1, 0, 0]
    ui.drag(ui.at(ui.result.delta, 2), ui.at(0.33, 2))
    assert ui.picture.title == "Diagnosis · 1 of 5 attributes kept"
    ui.command("undo")
    assert ui.result.delta == approx(0.16, abs=2e-3)


def test_the_curves_pass_through_the_papers_weights_and_eta_drags(ui, papers):
    ui.open_example("diseases")
    ui.show_view("weight-curves")
    for eta, printed in papers["diagnosis"]["printed"]["weights_by_eta"].items():
        drawn = [np.interp(float(eta), curve.x, curve.y) for curve in marks(ui, Curve)]
        assert sorted(drawn) == approx(sorted(printed), abs=3e-4)
    ui.drag(ui.at(1, 0.2), ui.at(0.4, 0.2))
    assert ui.result.eta == approx(0.4, abs=0.01)


def test_a_flip_is_drawn_where_the_algebra_puts_it(ui):
    # With λ = 1 and no hesitation, the sample is 0.1 nearer to P1 on the first attribute and 0.2
    # nearer to P0 on the second. So it flips where the first weighs twice the second.
    def js(p, q):
        pairs = ((p, q), (q, p), (1 - p, 1 - q), (1 - q, 1 - p))
        return sum(a * np.log(2 * a / (a + b)) for a, b in pairs if a) / 2

    prototypes = [[[0, 1], [0.4, 0.6]], [[1, 0], [0.6, 0.4]]]
    recognise(ui, prototypes, [[[0.55, 0.45], [0.4, 0.6]]], order=1, eta=0.5)
    flip = np.log(2) / (js(0, 1) - js(0.4, 0.6))
    ui.show_view("flips")
    assert marks(ui, Segments)[0].x0 == approx([flip], abs=1e-5)
    bands = marks(ui, Boxes)[0]
    assert bands.groups.tolist() == [0, 1]
    assert bands.right == approx([flip, 2], abs=1e-5)
    assert ui.result.predictions[0] == "P0"
    ui.drag(ui.at(0.5, 0), ui.at(flip + 0.1, 0))
    assert ui.result.predictions[0] == "P1"


def test_agreement_colours_each_answer_and_a_click_adopts_the_measure(ui):
    # Chen's measure sees only μ − ν, which P1 shares with the sample; P0 is nearer otherwise.
    recognise(ui, [[[0.5, 0.4]], [[0.1, 0.1]]], [[[0.45, 0.45]]])
    ui.show_view("agreement")
    chen, (names,) = list(MEASURES).index("chen"), marks(ui, CellTexts)
    assert (names.text(0, 0), names.text(chen, 0)) == ("P0", "P1")
    place = ui.at(0.3, chen)
    second_colour = rgba([ui.window.context.themes.theme.clusters[1]])[0, :3]
    assert ui.pixels()[place.y(), place.x()].tolist() == second_colour.tolist()
    ui.click(place)
    assert (ui.result.parameters.measure, ui.result.predictions[0]) == ("chen", "P1")


def test_the_sliders_suit_a_large_table_and_pages_reach_the_last_sample(ui):
    recognise(ui, random_cells(100, 100), random_cells(1003, 100))
    default, controls = ui.result.eta, ui.window.workspace.panel.form.controls
    assert default < 0.05
    ui.drag_slider(controls["eta"].slider, 1, steps=1)
    assert ui.result.eta == approx(2 * default, rel=0.01)
    ui.drag_slider(controls["delta"].slider, 1, steps=1)
    assert ui.result.kept.sum() == 1
    ui.show_view("agreement")
    ui.drag_slider(ui.pane.options.controls["page"].slider, 1, steps=1)
    assert list(ui.picture.panels[0].x.names) == ["1001", "1002", "1003"]


@pytest.mark.parametrize("shape", [(1, 1, 1), (40, 3, 70)])
def test_every_view_draws_at_any_size(ui, shape):
    samples, prototypes, attributes = shape
    recognise(ui, random_cells(prototypes, attributes), random_cells(samples, attributes))
    for view in VIEWS:
        ui.show_view(view.name)
        assert len(ui.pane.canvas.placed) == 1


def test_a_stretch_of_eta_where_delta_drops_everything_is_grey(ui):
    ui.open_example("diseases")
    ui.set_parameters(delta=0.25)
    ui.show_view("flips")
    bands = marks(ui, Boxes)[0]
    assert bands.styles[bands.groups[0]].color == ui.window.context.themes.theme.grey
    # The paper's largest weight is 0.238 at η = 0.4 and 0.2571 at 0.6.
    assert bands.left[0] == 0 and 0.4 < bands.right[0] < 0.6
