"""A figure with nothing touched: its axes, layout, names, title and caption."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.core.cluster_names import suggested_names
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.wording import brief_names
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Curve
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.tags import Tags
from fuzzy_workbench.figures.export.compose import compose, plain_scene, subfigure_of
from fuzzy_workbench.figures.export.formats import figure_bytes, page_image
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.clusters.dragging import rectangle_grip
from fuzzy_workbench.figures.views.clusters.projection import AxisOptions, coordinates, directions
from fuzzy_workbench.model.request import Pinned, Request

pytestmark = pytest.mark.usefixtures("qapp")
SLIDE = Page()


def birds(width=0.3, labelled=True):
    """Three kinds, which differ in Wing and Beak alone. Beak tells only the third apart."""
    middles = np.random.default_rng(0).normal(size=(60, 4)) * [0.3, 0.3, 0.4, 0.3]
    middles[:, 2:] += np.repeat([[0, 0], [6, 0], [7, 6]], [30, 18, 12], axis=0)
    kinds = np.repeat(["Wren", "Robin", "Crow"], [30, 18, 12]) if labelled else None
    cells = np.stack([middles - width, middles + width], axis=2)
    return fa.Table.of("interval", cells, attributes=["Age", "Tail", "Wing", "Beak"], labels=kinds)


def scene_of(table, method="ifcm", **values):
    request = Request(METHODS[method], table, METHODS[method].parameter_type.of(values))
    return replace(plain_scene(request, request.run()), name="Birds")


def three(table):
    return scene_of(table, clusters=3, scale="none")


def figure_of(scene, view, page=SLIDE, **options):
    return compose(scene, [subfigure_of(scene.result, view, options)], page)


def picture_of(*given, **options):
    return figure_of(*given, **options).pictures[-1]


def marks(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def tags(picture):
    return [tag.text for each in marks(picture.panels[0], Tags) for tag in each.tags]


def words(figure):
    return re.findall(r">([^<]+)</text>", figure_bytes(figure, SLIDE, "svg").decode())


@pytest.mark.parametrize("view", ["rectangles", "centers"])
def test_it_opens_on_the_separating_axes_with_names_a_finding_and_a_caption(view):
    picture = picture_of(three(birds()), view)
    assert (picture.panels[0].x.label, picture.panels[0].y.label) == ("Wing", "Beak")
    assert sorted(text[3:] for text in tags(picture)) == [
        "Crow (n=12)",
        "Robin (n=18)",
        "Wren (n=30)",
    ]
    assert picture.title == "Birds: 3 clear groups, set apart by Wing and Beak"
    assert picture.subtitle == "Matches Label for 60 of 60."
    assert "c-means" in picture.caption.lower() and "Clusters: 3" in picture.caption


def test_the_column_in_the_title_is_an_axis_though_two_others_part_the_clusters_better():
    rng, group = np.random.default_rng(0), np.repeat([0, 1], 100)
    size, noise = rng.normal(size=200), rng.normal(size=(200, 4))
    values = np.c_[size + group, size - group, 3 * group, 0 * group] + noise * [0.1, 0.1, 1, 1]
    scene = scene_of(fa.Table.of("crisp", values), "hierarchical", clusters=2)
    scene = replace(scene, result=replace(scene.result, labels=group))
    picture = picture_of(scene, "centers")
    assert picture.title.endswith("set apart by x3")
    axes = {picture.panels[0].x.label, picture.panels[0].y.label}
    assert "x3" in axes or not axes & {"x1", "x2", "x4"}


def test_the_portrait_leads_with_the_column_that_the_verdict_names():
    rng, group = np.random.default_rng(0), np.repeat([0, 1], 100)
    skewed = np.exp(2.5 * group + rng.normal(0, 0.8, 200))
    table = fa.Table.of("crisp", np.c_[skewed, 2 * group + rng.normal(size=200)])
    scene = scene_of(table, "hierarchical", clusters=2)
    scene = replace(scene, result=replace(scene.result, labels=group))
    assert scene.result.portraits.ranking()[0] == 0 and scene.verdict.columns[0] == "x1"
    assert picture_of(scene, "portrait").panels[0].title == "x1"


def test_a_journal_figure_is_neutral():
    picture = picture_of(three(birds()), "rectangles", Page(preset="column"))
    assert picture.title == f"{METHODS['ifcm'].title}: 3 clusters"
    assert picture.legend[0].text == "Cluster 1 (30)"
    assert not tags(picture) and not picture.caption


def test_a_table_from_a_file_is_named_after_it(tmp_path):
    fw.write_table(birds(), tmp_path / "garden.csv")
    result = fa.ifcm(fw.read_table(tmp_path / "garden.csv"), clusters=3, scale="none")
    fw.write_figure(result, "rectangles", tmp_path / "a.svg")
    assert ">garden: 3 clear groups" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_names_come_from_traits_where_there_is_no_label():
    table = fa.Table.of("crisp", np.c_[[0, 1, 10, 11, 20, 21]], attributes=["Size"])
    names = suggested_names(fa.hierarchical(table, clusters=3))
    assert names == {0: "Low Size", 1: "Middling Size", 2: "High Size"}
    assert suggested_names(fa.hierarchical(table, clusters=1)) == {}


def test_two_clusters_with_one_trait_are_told_apart_by_another():
    values = np.c_[np.repeat([0, 50, 50, 100], 2), [0, 1, 3, 4, 6, 7, 9, 10]]
    found = fa.hierarchical(fa.Table.of("crisp", values), clusters=1)
    names = suggested_names(replace(found, labels=np.arange(8) // 2))
    assert [names[1], names[2]] == ["x1 near 50, lower x2", "x1 near 50, higher x2"]


def test_a_long_name_keeps_what_tells_it_from_its_twin():
    values = np.c_[np.repeat([0, 50, 50, 100], 2), [0, 1, 3, 4, 6, 7, 9, 10]]
    questions = ["Minutes on the road on a usual working day", "Years in your present home town"]
    found = fa.hierarchical(fa.Table.of("crisp", values, attributes=questions), clusters=1)
    name = suggested_names(replace(found, labels=np.arange(8) // 2))[1]
    assert name.endswith(", lower …present home town") and len(name) <= 56


def test_a_dendrogram_names_its_clusters_beside_the_threshold():
    figure = figure_of(scene_of(birds(), "hierarchical", clusters=3), "dendrogram")
    (placed,) = page_image(figure, SLIDE)[1]
    assert [placed.frame.rect.contains(box) for box, _ in placed.names] == [True] * 3
    assert "1. Wren (n=30)" in words(figure)


def test_fuzzy_numbers_open_on_the_attribute_that_parts_the_clusters():
    middles = np.c_[[0, 1, 0, 1, 0, 1], [0, 0, 0, 9, 9, 9]]
    table = fa.Table.of("triangular", middles[..., None] + [-1, 0, 1])
    picture = picture_of(scene_of(table, "fcm", clusters=2, scale="none"), "fuzzy-numbers")
    assert picture.panels[0].x.label == "x2"


def test_the_layout_goes_by_the_overlap():
    def member_fill(width):
        (panel,) = picture_of(three(birds(width)), "rectangles").panels
        return marks(panel, Boxes)[0].fill

    assert member_fill(1) < member_fill(0.02) / 3
    picture = picture_of(three(birds(9)), "rectangles")
    assert [len(panel.targets.rows) for panel in picture.panels] == [30, 18, 12]
    assert len({(panel.x.span, panel.y.span) for panel in picture.panels}) == 1
    assert len(picture_of(three(birds(9)), "rectangles", layout="all").panels) == 1


def test_panels_on_shared_axes_are_of_one_size_and_name_each_axis_once():
    figure = figure_of(three(birds(9)), "rectangles")
    sizes = np.array([each.frame.rect.size().toTuple() for each in page_image(figure, SLIDE)[1]])
    assert np.ptp(sizes, axis=0).max() <= 1
    assert words(figure).count("Wing") == words(figure).count("Beak") == 1


def test_names_are_on_the_plot_and_clear_of_each_other():
    (placed,) = page_image(figure_of(scene_of(birds(), clusters=9), "centers"), SLIDE)[1]
    boxes = [box for box, _ in placed.names]
    assert len(boxes) == 9 and all(map(placed.frame.rect.contains, boxes))
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_slide_text_is_at_least_twelve_points():
    svg = figure_bytes(figure_of(three(birds()), "rectangles"), SLIDE, "svg").decode()
    points = sorted(int(size) / 2 for size in re.findall(r'<text [^>]*font-size="(\d+)', svg))
    assert points[0] >= 12 and points[1] >= 16 and points[-1] >= 24


def test_ellipses_stay_on_the_plot():
    table = fa.Table.of("crisp", np.random.default_rng(0).uniform(size=(200, 2)))
    (panel,) = picture_of(scene_of(table, "gath-geva", clusters=2), "centers").panels
    x, y = np.hstack([[ring.x, ring.y] for ring in marks(panel, Curve)])
    assert x.min() < -0.05 or y.min() < -0.05
    assert panel.x.span[0] < x.min() < x.max() < panel.x.span[1]
    assert panel.y.span[0] < y.min() < y.max() < panel.y.span[1]


def test_a_portrait_draws_means_and_names_what_it_leaves_out():
    values = np.c_[[0, 0, 3, 20, 20, 26], np.random.default_rng(0).normal(size=(6, 7)) / 100]
    table = fa.Table.of("crisp", values, attributes=list("ABCDEFGH"))
    picture = picture_of(scene_of(table, "fcm", clusters=2, scale="none"), "portrait")
    assert marks(picture.panels[0], Points)[0].x == pytest.approx([1, 22, 11.5])
    assert picture.panels[0].x.label.startswith("Dot: mean.")
    left_out = re.findall(r"\b[A-H]\b", picture.subtitle.partition("The others:")[2])
    assert sorted([*left_out, *(panel.title for panel in picture.panels)]) == list("ABCDEFGH")


def test_make_up_prints_its_shares():
    (panel,) = picture_of(scene_of(birds(), clusters=2, scale="none"), "make-up").panels
    cell = marks(panel, CellTexts)[0].text
    texts = {cell(row, column) for row in range(3) for column in range(2)}
    assert texts == {"100% (30)", "60% (18)", "40% (12)", "0% (0)"}


def test_a_wide_rough_set_plot_writes_its_ranges_whole():
    values = np.random.default_rng(0).normal(3, 1, (12, 14)).repeat(5, axis=0)
    scene = scene_of(fa.Table.of("crisp", values), "rough", reduction="none")
    written = words(figure_of(scene, "clusters"))
    assert any(re.fullmatch(r"\([\d.]+, [\d.]+\]", text) for text in written)
    assert not any("…" in text for text in written)


def test_a_pin_numbers_its_clusters_as_the_result_does():
    now, table = three(birds()), birds()
    then = three(table.take_rows(np.arange(60)[::-1]))
    assert then.result.sizes.tolist() != now.result.sizes.tolist()
    scene = replace(now, pinned=Pinned("Pin", then.request, then.result))
    pinned, present = figure_of(scene, "rectangles").pictures
    assert tags(pinned) == tags(present) != []
    pinned, present = figure_of(scene, "rectangles", Page(preset="column")).pictures
    assert [key.text for key in pinned.legend[:3]] == [key.text for key in present.legend[:3]]


def test_axes_and_names_hold_still_during_a_drag(ui):
    ui.open_table(birds(), "Birds")
    ui.set_parameters(clusters=2, scale="none")
    seen, canvas = [], ui.pane.canvas

    def note():
        panel = canvas.placed[0].panel
        names = {tag.slot: tag.text[3:].partition(" (")[0] for tag in marks(panel, Tags)[0].tags}
        seen.append(((panel.x.label, panel.y.label, canvas.placed[0].frame), names))

    note()
    canvas.painted.connect(note)
    slider = ui.window.workspace.panel.form.controls["clusters"].slider
    ui.drag_slider(slider, 0.4, midway=lambda: canvas.painted.disconnect(note))
    assert len(seen[-1][1]) > 2
    assert all(axes == seen[0][0] for axes, _ in seen)
    assert all(names.items() >= seen[0][1].items() for _, names in seen)
    assert re.match(r"Birds: \d+ (weak|clear) groups", ui.picture.title)


@pytest.mark.parametrize("view", ["rectangles", "profiles"])
@pytest.mark.parametrize("width", [0.3, 9])
def test_a_cluster_is_renamed_on_the_plot_and_a_suggestion_is_never_kept(ui, view, width):
    ui.open_table(birds(width), "Birds")
    ui.set_parameters(clusters=3, scale="none")
    ui.show_view(view)
    editor, slot = ui.pane.name_editor, ui.outcome.coloring.slots[ui.result.labels[0]]

    def click_name():
        box = next(box for box, own in ui.pane.canvas.placed[0].names if own == slot)
        ui.click(box.center().toPoint())

    click_name()
    assert editor.isVisible() and editor.text() == "Wren"
    ui.pane.canvas.setFocus()
    assert editor.isHidden() and not ui.document.state.appearance.clusters
    click_name()
    QTest.keyClicks(editor, "No")
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    assert editor.isHidden() and not ui.document.state.appearance.clusters

    click_name()
    QTest.keyClicks(editor, "Small <b>ones")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    ui.settle()
    assert ui.outcome.coloring.names == {ui.result.labels[0]: "Small <b>ones"}
    assert any("Small &lt;b&gt;ones" in text for text in words(ui.pane.canvas.figure()))
    assert not len(ui.document.selection)
    ui.command("undo")
    assert not ui.outcome.coloring.names


def test_suggested_names_drop_units_and_numbering_unless_those_tell_columns_apart():
    grid = "How content are you with each of these? [Delivery time]"
    names = ["Basket (EUR)", "14. Age", "Rain (Jan)", "Rain (Jul)", "2020", "1.5 m depth", grid]
    assert brief_names(names) == ["Basket", "Age", *names[2:6], "Delivery time"]
    assert brief_names(["Hours on screens?\n(Include phone, tablet.)"]) == ["Hours on screens?"]


def test_suggested_names_of_a_long_table_whose_groups_alternate():
    high = np.arange(150_000) % 2
    values = np.random.default_rng(0).normal(size=(len(high), 2)) + high[:, None] * [10, 0]
    result = fa.fcm(fa.Table.of("crisp", values, attributes=["u (m)", "w"]), clusters=2)
    assert suggested_names(result) == {result.labels[0]: "Low u", result.labels[1]: "High u"}


def placed_on(figure, page=SLIDE):
    return page_image(figure, page)[1]


@pytest.mark.parametrize("width", [70, 200])
@pytest.mark.parametrize(
    ("method", "view"), [("hierarchical", "dendrogram"), ("ifcm", "memberships")]
)
def test_names_stand_in_a_margin_and_cover_nothing(method, view, width):
    page = Page(preset="custom", width_mm=width, height_mm=90)
    (placed,) = placed_on(figure_of(scene_of(birds(), method, clusters=3), view, page), page)
    boxes, end = [box for box, _ in placed.names], placed.frame.x(placed.panel.x.span[1])
    assert len(boxes) == 3
    assert all(box.left() > end and placed.frame.rect.contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_a_portraits_names_stay_on_the_slide():
    values = np.random.default_rng(0).normal(size=(40, 6)) + np.repeat([0, 9], 20)[:, None]
    names = [f"{x} reported to the police of the state, women victims of any age" for x in "ABCDEF"]
    scene = scene_of(fa.Table.of("crisp", values, attributes=names), "fcm", clusters=2)
    boxes = [box for box, _ in placed_on(figure_of(scene, "portrait"))[0].names]
    assert boxes and min(box.left() for box in boxes) > 30


def test_two_clusters_of_one_class_are_both_named_by_it():
    table = birds().with_labels(np.repeat(["Small", "Large"], [48, 12]).astype(object))
    names = sorted(suggested_names(three(table).result).values())
    assert [name.partition("“")[2] for name in names] == [
        "Large”",
        "Small”, higher Wing",
        "Small”, lower Wing",
    ]


def test_compared_methods_are_those_that_the_window_would_run_and_share_their_axis_names():
    table = fa.Table.of(
        "crisp", np.random.default_rng(1).lognormal(size=(90, 2)), attributes=["Rent", "Area"]
    )
    scene = scene_of(table, "gath-geva", clusters=3)
    figure = figure_of(scene, "compare-methods")
    (scores,) = figure.pictures[0].panels[-1].marks
    widths = next(row for row in scores.rows if row[0] == "Silhouette")[1:]
    alone = [each(table, clusters=3) for each in (fa.fcm, fa.ipfcm, fa.ripfcm, fa.gath_geva)]
    assert widths == [f"{each.scores['shared_silhouette']:.3g}" for each in alone]
    assert (words(figure).count("Rent"), words(figure).count("Area")) == (3, 2)


def test_a_sweep_of_the_number_of_clusters_opens_on_a_score():
    picture = picture_of(scene_of(birds(labelled=False), "hierarchical", clusters=3), "sweep")
    assert picture.title == "Silhouette over Clusters"


def test_names_that_cannot_wrap_are_slanted_rather_than_cut():
    kinds = "Qual Bonus Flight Card Hotel Rail Ship Taxi Shop Gift Lost"
    names = [f"{word}_miles" for word in kinds.split()]
    values = np.random.default_rng(0).normal(size=(30, len(names)))
    scene = scene_of(fa.Table.of("crisp", values, attributes=names), "fcm", clusters=2)
    assert set(names) <= set(words(figure_of(scene, "profiles")))


def with_typos(kind="crisp"):
    """Row 0 is left out. Row 5 is far to the left, and row 7 far up."""
    values = np.random.default_rng(0).normal(size=(40, 2)) + np.repeat([20, 30], 20)[:, None]
    values[5, 0], values[7, 1] = -900, 150
    cells = values if kind == "crisp" else np.stack([values, values + 1], axis=2)
    table = fa.Table.of(kind, cells, attributes=["Pay", "Age"])
    return replace(table, left_out_rows=frozenset([0]))


@pytest.mark.parametrize(
    ("kind", "view", "written"),
    [
        ("crisp", "centers", ["-900", "150"]),
        ("crisp", "scatter", ["-900", "150"]),
        ("interval", "rectangles", ["[-900, -899]", "[150, 151]"]),
    ],
)
def test_an_extreme_value_is_marked_and_written_where_it_is_clipped(kind, view, written):
    scene = scene_of(with_typos(kind), "ripfcm", clusters=2)
    picture = picture_of(scene, view)
    panel = picture.panels[0]
    left, up = (each for each in marks(panel, Points) if each.size == 17)
    assert [each.styles[each.groups[0]].symbol for each in (left, up)] == ["t3", "t1"]
    assert panel.targets.left[4] <= left.x[0] <= panel.targets.right[4]
    assert [each.texts[0] for each in marks(panel, Labels)[:2]] == written
    assert "Extreme: lies further out" in [key.text for key in picture.legend]
    assert "Extreme values clipped: 2" in " ".join(words(figure_of(scene, "portrait")))


def test_an_extreme_new_row_is_marked_too_even_on_principal_axes():
    new = fa.Table.of("crisp", [[9000, 25]], attributes=["Age", "Pay"])
    scene = scene_of(with_typos(), "fcm", clusters=2, assign=new)
    written = marks(picture_of(scene, "centers").panels[0], Labels)
    assert [each.texts[0] for each in written[:3]] == ["-900", "150", "9000"]
    picture = picture_of(scene, "centers", x="(principal 1)", y="(principal 2)")
    triangles = [each for each in marks(picture.panels[0], Points) if each.size == 17]
    assert sum(len(each.x) for each in triangles) == 3
    assert [key.text for key in picture.legend].count("Extreme: lies further out") == 1


def test_an_axis_of_ordered_answers_shows_the_answers(tmp_path):
    answers = ["never", "sometimes", "often", "always"]
    rows = "".join(f"{answers[n % 4]},{n % 4 * 10 + n / 7}\n" for n in range(24))
    (path := tmp_path / "survey.csv").write_text(f"Runs,Miles\n{rows}")
    figure = figure_of(scene_of(fw.read_table(path), "fcm", clusters=2), "centers")
    panel = figure.pictures[0].panels[0]
    assert [panel.x.names[int(x)] for x in panel.targets.left[:4]] == answers
    assert set(answers) <= set(words(figure))


def test_names_hide_none_of_many_points():
    random = np.random.default_rng(2)
    values = random.uniform(0, 12, (5, 2))[random.integers(5, size=1200)]
    table = fa.Table.of("crisp", values + 0.7 * random.standard_t(5, values.shape))
    page = Page(preset="custom", width_mm=150, height_mm=125)
    (placed,) = placed_on(figure_of(scene_of(table, "fcm", clusters=5), "centers", page), page)
    points = placed.frame.x(placed.panel.targets.left), placed.frame.y(placed.panel.targets.top)
    assert len(placed.names) == 5
    assert not any(box.contains(*at) for box, _ in placed.names for at in zip(*points, strict=True))


def test_few_objects_show_no_gap_of_nothing_beside_a_clear_verdict():
    few = scene_of(birds().take_rows(np.arange(0, 60, 7)), clusters=3, scale="none")
    assert few.result.verdict.structure == "clear"
    titles = [
        [panel.title.partition(":")[0] for panel in picture_of(scene, "suggestion").panels]
        for scene in (few, three(birds()))
    ]
    assert titles == [["Silhouette", "Spread left"], ["Gap", "Silhouette", "Spread left"]]


def test_clusters_cut_to_follow_a_label_are_called_rules():
    # Five clusters are pure, with 15 seedlings; one has a fair and a weak one.
    text = fa.rough(fw.example("seedlings")).verdict.text
    assert text.startswith("Rules for Growth") and text.endswith("Subdivides Growth for 16 of 18.")


def test_a_clipped_rectangle_cannot_be_dragged_over_its_own_values():
    def grip(row):
        scene = replace(scene_of(with_typos("interval"), clusters=2), selected=np.array([row]))
        (x, _), (y, _) = scene.result.table.values[row]
        across, up = coordinates(scene.result.table)
        return rectangle_grip(
            scene, *directions(scene, AxisOptions(x=across, y=up)), Pointer(x, y, 0.01, 0.01)
        )

    assert grip(3) is not None and grip(4) is None
