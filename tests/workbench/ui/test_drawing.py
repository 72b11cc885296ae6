"""How texts and marks find room. What was drawn is read back from SVG files and pixels."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.figures.drawing.axes import vertical_ticks
from fuzzy_workbench.figures.drawing.figure import Figure, figure_image
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.images import Backdrop, Cells
from fuzzy_workbench.figures.drawing.labels import BESIDE, Labels
from fuzzy_workbench.figures.drawing.lines import Area, Curve, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke, Style
from fuzzy_workbench.figures.drawing.theme import GroupStyle, theme
from fuzzy_workbench.figures.export.compose import plain_scene, view_named
from fuzzy_workbench.figures.export.formats import figure_bytes, page_image
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.measures.printed_tables import figures_panel
from fuzzy_workbench.figures.views.recognition.shared import prototype_groups
from fuzzy_workbench.model.request import Request

pytestmark = pytest.mark.usefixtures("qapp")
COLUMN, UNIT, BLACK = Page(preset="column", height_mm=75), Axis((0, 1), bare=True), "#000000"


def figure_of(*marks, x=UNIT, y=UNIT):
    return Figure([Picture("", [Panel(x, y, marks)])])


def written(figure, page=COLUMN):
    """Each text with its element."""
    root = ElementTree.fromstring(figure_bytes(figure, page, "svg"))
    return {each.text: each for each in root.findall(".//{*}text")}


def view_of(name, method, table, others=None, **values):
    request = Request.of(method, table, values, others or {})
    scene = plain_scene(request, request.run())
    return Figure([view_named(scene.result, name).picture(scene, {})])


def pixels(image):
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[..., 0].astype(int)


def test_lines_break_between_phrases_and_leave_no_word_alone():
    letters = Font(12)
    width = letters.width("Order: 2 · Measure: Wang") + 1
    assert letters.wrap("Order: 2 · Measure: Wang and Xin", width, 3) == [
        "Order: 2",
        "Measure: Wang and Xin",
    ]
    width = letters.width("one two three four") + 1
    assert letters.wrap("one two three four five", width, 3) == ["one two three", "four five"]


def test_names_shrink_before_they_are_thinned_and_thinning_is_stated():
    def shown(count):
        names = [f"row {number}" for number in range(count)]
        return written(figure_of(y=Axis.of_names(names)))

    few, tight, many = shown(10), shown(38), shown(70)
    assert len(tight) == 38
    assert float(tight["row 0"].get("font-size")) < float(few["row 0"].get("font-size"))
    assert set(many) == {"1 in 2 named", *(f"row {number}" for number in range(0, 70, 2))}


def test_a_long_axis_name_wraps_rather_than_being_cut():
    name = "the share of all runs in which an object stayed with the others of its first cluster"
    assert " ".join(written(figure_of(x=replace(UNIT, label=name)))) == name


def test_spare_room_holds_a_label_past_the_end_unless_zoomed():
    label = Labels(np.ones(1), np.full(1, 0.5), ["the end"], BLACK, [(0, 0.5)])
    assert not written(figure_of(label))
    figure = figure_of(label, x=replace(UNIT, spare=(0, 60)))
    assert "the end" in written(figure)
    zoomed = replace(figure, zooms=[{0: ((0.2, 0.4), (0, 1))}])
    assert page_image(zoomed, COLUMN, 50)[1][0].frame.xs == (0.2, 0.4)


def test_a_name_steps_aside_from_a_marker():
    here = np.array([0.6])
    name = Labels(here, here, ["name"], BLACK, BESIDE, 4, naming=True)
    marker = Points(here + 0.04, here + 0.03, [GroupStyle(BLACK)], size=14)
    free, pushed = (written(figure_of(*marks, name))["name"] for marks in ((), (marker,)))
    assert float(pushed.get("y")) > float(free.get("y")) + 10


@pytest.mark.parametrize(("width", "whole"), [(85, True), (55, True), (30, False)])
def test_a_table_is_written_whole_or_not_at_all(width, whole):
    rows = [[f"0.{row}{column}567" for column in range(7)] for row in range(6)]
    panel = figures_panel(list("abcdefg"), rows, np.zeros((6, 7), bool), named=False)
    page = Page(width_mm=width, height_mm=60, text_pt=7)
    texts = written(Figure([Picture("", [panel])]), page)
    assert sum(text in texts for row in rows for text in row) == 42 * whole
    assert whole or " ".join(texts) == "The table needs a larger plot"


def test_twenty_clusters_fit_a_column_legend_and_leave_the_screen_plot_still():
    table = fa.Table.of("crisp", np.arange(80.0)[:, None] ** 1.5)
    figures = [view_of("centers", "hierarchical", table, clusters=count) for count in (2, 9, 20)]
    style = Style(theme("light"), live=True)
    tops = {figure_image(QSizeF(620, 550), f, style)[1][0].frame.rect.top() for f in figures}
    assert len(tops) == 1
    figure = Figure([replace(figures[-1].pictures[0], panels=[Panel(UNIT, UNIT, [])])])
    starts = {text.split()[0] for text in written(figure)}
    assert starts >= {str(number) for number in range(2, 21)} and "and" not in starts


def test_twenty_fills_and_lines_differ_in_print():
    styles, page = (
        [theme("print").style(slot) for slot in range(20)],
        replace(COLUMN, style="print"),
    )
    low, high = np.zeros(1), np.ones(1)
    for mark in (
        lambda style: Boxes(low, low, high, high, [style], fill=1, outline=0),
        lambda style: Segments(0, 0.5, 1, 0.5, Stroke(style.color, 2, style.dash)),
    ):
        drawn = {pixels(page_image(figure_of(mark(k)), page, 72)[0]).tobytes() for k in styles}
        assert len(drawn) == 20


def test_a_crowd_of_lines_is_one_image_in_a_vector_file():
    x = np.linspace(0.25, 0.5, 5000)
    figure = figure_of(Segments(x, 0.2, x + 0.25, 0.8, Stroke(BLACK)))
    root = ElementTree.fromstring(figure_bytes(figure, COLUMN, "svg"))
    (image,), frame = root.findall(".//{*}image"), page_image(figure, COLUMN, 50)[1][0].frame
    assert len(root.findall(".//{*}polyline")) < 20
    assert float(image.get("x")) == pytest.approx(frame.x(0.25), abs=3)
    assert float(image.get("width")) == pytest.approx(frame.rect.width() / 2, abs=5)


def test_no_two_prototypes_share_a_colour():
    mu = np.linspace(0, 1, 25)[:, None] * [1, 0.5]
    values = np.stack([mu, 1 - mu], axis=2)
    table, samples = fa.Table.of("ifs", values), fa.Table.of("ifs", values[[2, 22]])
    request = Request.of("recognize", table, {}, {"samples": samples})
    groups = prototype_groups(plain_scene(request, request.run()), np.arange(25))
    assert sorted(groups[groups < 20]) == list(range(20)) and groups[2] == 2 and groups[22] < 20


def test_a_column_keeps_every_name_and_number_of_the_crowded_views():
    diseases = fw.example("diseases")
    curves = written(view_of("weight-curves", "recognize", diseases, {"samples": diseases}))
    assert set(diseases.attributes) <= set(curves)
    assert {"7", "105", "150"} <= set(written(view_of("cuts", "rough", fw.example("seedlings"))))
    measures = written(view_of("compare-measures", "alpha-beta", fw.example("cars")))
    assert "Match" in measures and not any("…" in text for text in measures)


@pytest.mark.parametrize("span", [(-1.2, 3.3), (0.1, 0.8), (-40, 40)])
def test_a_log_axis_is_ticked_with_the_values_at_their_logarithms(span):
    ticks = vertical_ticks(Axis(span, logarithmic=True), span, 400, 100, Font(12))
    assert 3 <= len(ticks.places) <= 14
    assert [np.log10(float(text.replace("−", "-"))) for (text,) in ticks.texts] == pytest.approx(
        ticks.places
    )


def test_a_line_of_more_points_than_pixels_keeps_its_one_spike():
    x, y = np.linspace(0, 1, 50_000), np.full(50_000, 0.1)
    y[25_001] = 0.9
    figure = figure_of(Curve(x, y, Stroke(BLACK)))
    image, (placed,) = figure_image(QSizeF(300, 200), figure, Style(theme("light"), live=True))
    row = int(placed.frame.y(0.8))
    dark = [at for at in range(300) if image.pixelColor(at, row).lightness() < 200]
    assert dark and np.allclose(dark, placed.frame.x(0.5), atol=2)


def test_a_figure_is_set_in_the_font_asked_for_or_refused():
    figure = figure_of(Labels(np.array([0.5]), np.array([0.5]), ["word"], BLACK))
    assert "DejaVu Serif" in written(figure, Page(font="dejavu serif"))["word"].get("font-family")
    with pytest.raises(fa.InputError, match=r"not installed.*DejaVu Serif"):
        written(figure, Page(font="DejaVu Seriff"))


@pytest.mark.parametrize(("gap", "shape"), [(2, Area), (0.1, Boxes)])
def test_interval_profiles_stand_side_by_side_where_bands_would_blend(gap, shape):
    lows = np.repeat(gap * np.arange(4.0), 3)[:, None] + np.zeros(2)
    result = fa.ifcm(fa.Table.of("interval", np.stack([lows, lows + 1], axis=2)), clusters=4)
    scene = plain_scene(Request(fa.ifcm, result.table, result.parameters), result)
    mark = view_named(result, "profiles").picture(scene, {}).panels[0].marks[0]
    assert isinstance(mark, shape)
    if shape is Boxes:
        assert np.sort(mark.bottom) == pytest.approx(np.repeat(gap * np.arange(4), 2), abs=1e-3)
        assert (np.sort(mark.left)[1:] >= np.sort(mark.right)[:-1]).all()


def test_a_backdrop_looks_like_its_marks_at_any_size_and_zoom():
    cells = Cells.on_names(theme("light").heat(np.random.default_rng(0).random((70, 70))))
    backdrop, style = Backdrop([cells]), Style(theme("light"), detail=2, live=True)
    for width, end in ((300, 70), (300, 70), (300, 20), (400, 20)):
        size, axis = QSizeF(width, 200), Axis((0, end), bare=True)
        direct, kept = (
            figure_image(size, figure_of(mark, x=axis, y=axis), style)[0]
            for mark in (cells, backdrop)
        )
        assert kept == direct
