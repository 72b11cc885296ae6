"""Whatever the user set stays on the rows, attributes, clusters and pins that it was set on."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtTest import QTest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.data.columns import Role
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.figures.views.pin_comparison import moved_objects
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.model import edits, edits_columns, edits_rows
from fuzzy_workbench.model.bindings import BINDINGS, attribute_key, resolved
from fuzzy_workbench.model.colors import color_clusters, with_cluster_styled
from fuzzy_workbench.model.edits_roles import put_back, with_role
from fuzzy_workbench.model.entry import enter
from fuzzy_workbench.model.history import History
from fuzzy_workbench.model.source_links import Source, SourceLink
from fuzzy_workbench.model.state import Appearance, Pin, State
from fuzzy_workbench.ui.dialogs.appearance_dialog import AppearanceEditor


def groups(sizes=(10, 10, 10), names=None, kind="crisp"):
    """Groups at 0, 10, 30, … on three attributes."""
    places = np.repeat(5.0 * np.arange(len(sizes)) * np.arange(1, len(sizes) + 1), sizes)
    values = places[:, None] + np.random.default_rng(1).random((len(places), 3)).round(3)
    if kind == "ifs":
        values = np.stack([values / 40, 0.9 - values / 40], axis=2).round(4)
    return fa.Table.of(kind, values, names, ["a", "b", "c"])


def edit(ui, change, *arguments):
    ui.controller.edit(ui.document, "edit", change(ui.document.state.table, *arguments))
    ui.settle()


def reverse(table):
    return table.take_rows(np.arange(len(table))[::-1])


def name_all(ui, clusters=3, method="fcm"):
    ui.choose_method(method)
    ui.set_parameters(clusters=clusters)
    for cluster in range(clusters):
        ui.name_cluster(cluster, "ABCDE"[cluster])
    return ui.names_by_row()


def moved(ui):
    return len(moved_objects(ui.result, ui.controller.pinned(ui.document).result))


def new_names(table):
    return edits.set_texts(table, np.arange(len(table)), 0, table.objects[::-1])


@pytest.mark.parametrize(
    ("table", "change"),
    [
        (groups(names=["x", "y"] * 15), reverse),
        (groups(), new_names),
        (groups((34_000,) * 3), reverse),
    ],
    ids=["sorting names that repeat", "pasting new names", "sorting a long table"],
)
def test_names_and_pins_follow_the_rows(ui, table, change):
    ui.open_table(table)
    before = name_all(ui)
    ui.command("pin")
    edit(ui, change)
    assert ui.names_by_row() == before and moved(ui) == 0


def test_names_follow_a_file_without_names_that_gained_a_row(ui, user, tmp_path):
    lines = [",".join(map(str, row)) for row in groups().values[..., 0].tolist()]
    (path := tmp_path / "t.csv").write_text("\n".join(["a,b,c", *lines]))
    user.open(path)
    name_all(ui)
    ui.command("pin")
    path.write_text("\n".join(["a,b,c", "30.5,30.5,30.5", *lines[10:], *lines[:10]]))
    user.command("reload")
    assert "".join(ui.names_by_row().values()) == "C" + "B" * 10 + "C" * 10 + "A" * 10
    assert moved(ui) == 0


def test_names_and_colours_return_after_fewer_clusters_are_undone(ui):
    ui.open_table(groups((8, 9, 10, 11)))
    before, slots = name_all(ui, 4), ui.outcome.coloring.slots.tolist()
    for clusters in (3, 2):
        ui.set_parameters(clusters=clusters)
    ui.command("undo")
    ui.command("undo")
    assert ui.names_by_row() == before and ui.outcome.coloring.slots.tolist() == slots


@pytest.mark.parametrize("cancelled", [True, False], ids=["cancelled", "failed"])
def test_names_survive_a_save_with_no_result(ui, user, tmp_path, start_again, cancelled):
    ui.open_table(groups())
    before = name_all(ui)
    if not cancelled:
        ui.set_parameters(clusters=99)
    ui.controller.edit(ui.document, "sort", reverse(ui.document.state.table))
    if cancelled:
        ui.controller.cancel()
    user.command("save", tmp_path / "work.fwb")
    user.ui = again = start_again()
    user.open(tmp_path / "work.fwb")
    again.set_parameters(clusters=3)
    assert again.names_by_row() == before


def weights(ui):
    return dict(
        zip(
            ui.result.table.attributes,
            (ui.result.weights / ui.result.weights[-1]).round(6),
            strict=True,
        )
    )


def test_weights_stay_with_their_attributes(ui):
    ui.open_table(groups(kind="ifs"))
    ui.set_parameters(weights="6, 2, 1")
    edit(ui, edits_columns.leave_out_attributes, [1])
    assert weights(ui) == {"a": 6, "c": 1}
    ui.set_parameters(weights="4, 1")
    edit(ui, edits_columns.leave_out_attributes, [1], False)
    assert weights(ui) == {"a": 4, "b": 2.5, "c": 1}
    ui.set_parameters(weights="a=6, b=2")
    edit(ui, with_role, 1, Role.LABEL)
    edit(ui, put_back, len(ui.document.state.table.attributes) + 1)
    assert ui.document.state.table.attributes == ("b", "c", "a")
    assert ui.document.state.values["weights"] == (2, 1, 6)
    edit(ui, edits_columns.delete_columns, [1])
    edit(ui, edits_columns.insert_attributes, 2, 1)
    assert ui.document.state.values["weights"] == (1, 6, 3)


def test_weights_by_name_in_python():
    cars = fw.example("cars")
    named = fa.alpha_beta(cars, weights={cars.attributes[1]: 3})
    np.testing.assert_allclose(named.weights, np.array([1, 3, 1, 1, 1, 1]) / 8)
    with pytest.raises(fa.InputError, match="no attribute “colour”"):
        fa.alpha_beta(cars, weights={"colour": 3})


def test_dragged_centres_stay_three_when_an_attribute_is_put_back(ui):
    ui.open_table(edits_columns.leave_out_attributes(groups(), [1]))
    ui.choose_method("fcm")
    ui.set_parameters(start_centers=(30, 31, 0, 1, 10, 11))
    edit(ui, edits_columns.leave_out_attributes, [1], False)
    expected = [[30, 30.5, 31], [0, 0.5, 1], [10, 10.5, 11]]
    np.testing.assert_allclose(ui.result.trail[0, ..., 0], expected, atol=0.25)


def test_start_rows_outlast_a_new_name_even_one_that_repeats(ui):
    ui.open_example("trucks")
    rows = ui.result.start_rows.tolist()
    for name in ("new", "y"):
        edit(ui, edits.set_texts, np.array(rows[:1]), 0, np.array([name], object))
        assert ui.result.start_rows.tolist() == rows
    edit(ui, edits_rows.delete_rows, np.array(rows[:1]))
    assert "“x (deleted)”" in str(ui.outcome.error)


def test_an_axis_and_its_title_stay_with_their_column(ui):
    ui.open_table(table := groups())
    ui.show_view("centers", x=attribute_key(table, 2), y=attribute_key(table, 0))
    ui.command("appearance")
    QTest.keyClicks(ui.window.findChild(AppearanceEditor).texts["x"], "Mine")
    edit(ui, edits_columns.rename_column, 3, "renamed")
    (panel,) = ui.picture.panels
    assert panel.x.label == "Mine" and (panel.targets.left == table.values[:, 2, 0]).all()
    ui.show_view("centers", x=attribute_key(table, 1))
    assert ui.picture.panels[0].x.label == "b"


def test_undoing_the_removal_of_a_pin_compares_with_that_pin(ui):
    ui.open_example("cars")
    for alpha in (0.6, 0.7, 0.9):
        ui.set_parameters(alpha=alpha)
        ui.command("pin")
        ui.command("pin")
    first, _, last = ui.document.state.pins
    ui.controller.set_view_state(ui.document, replace(ui.document.view_state, compared=first.id))
    ui.command("remove-pin")
    ui.command("undo")
    assert ui.controller.pinned(ui.document).result.alpha == 0.6
    ui.command("redo")
    ui.controller.set_view_state(ui.document, replace(ui.document.view_state, compared=last.id))
    ui.command("undo")
    assert ui.controller.pinned(ui.document).result.alpha == 0.9


STEPS = [
    "sort",
    "rename row",
    "rename column",
    "insert row",
    "delete row",
    "insert column",
    "delete column",
    "undo",
    "redo",
    "reopen",
]


@settings(suppress_health_check=list(HealthCheck), max_examples=30)
@given(st.lists(st.sampled_from(STEPS), min_size=4, max_size=12), st.integers(0, 999))
def test_any_mix_of_edits_leaves_names_weights_and_pins_on_the_same_things(tmp_path, steps, seed):
    """Things are told by their values alone: a row's group by μ, and a column by a mark in ν."""
    random, levels = np.random.default_rng(seed), {0.1: "A", 0.5: "B", 0.8: "C"}
    marks = {0.01: 5.0, 0.02: 3.0, 0.03: 1.0}
    cells = [[(mu, mark) for mark in marks] for mu in np.repeat(list(levels), 13)]
    state = State.of("t", fa.Table.of("ifs", cells, ["x", "y", "z"] * 13))
    state = state.with_values({"weights": list(marks.values()), "alpha": 0.9, "beta": 0.1})
    result, named = state.request({}).run(), ()
    for cluster, name in enumerate("ABC"):
        named = with_cluster_styled(named, result, color_clusters(result), cluster, name=name)
    pin = Pin("Pin", state.table, state.method, state.bound_values)
    history = History(replace(state, appearance=Appearance(named), pins=(pin,)))

    for step in steps:
        table = history.state.table
        row, column = (int(random.integers(size)) for size in table.values.shape[:2])
        if step in ("undo", "redo"):
            getattr(history, step)()
        elif step == "reopen":
            fw.save_project(Project((Tab("t", history.state),)), tmp_path / "t.fwb")
            history = History(fw.load_project(tmp_path / "t.fwb").documents()[0].state)
        else:
            history.record(step, history.state.with_table(edited(table, step, row, column, random)))

        state = history.state
        result, table = state.request({}).run(), state.table
        names = color_clusters(result, state.appearance.clusters).names
        assert [names[each] for each in result.labels] == [
            levels[mu] for mu in table.values[:, 0, 0]
        ]
        assert state.values["weights"] == tuple(marks.get(nu, 3) for nu in table.values[0, :, 1])
        assert not len(moved_objects(result, state.pins[0].request.run()))


def test_every_list_among_the_settings_is_one_that_the_tests_here_follow():
    """A new one needs a binding, and a place in the property test below."""
    declared = [m.parameter_type for m in METHODS.values()]
    lists = {
        name: spec.refers_to
        for each in declared
        for name, spec in each.specs().items()
        if spec.shape in (Shape.NAMES, Shape.NUMBERS)
    }
    assert lists.keys() == {"weights", "start_rows", "start_centers", "log_columns", "cost"}
    assert set(lists.values()) <= BINDINGS.keys()
    specs = (each.settings_type.specs().items() for each in CONVERSIONS.values())
    lists = {
        name for each in specs for name, spec in each if spec.shape in (Shape.NAMES, Shape.NUMBERS)
    }
    assert lists == {"weights", "columns"}


def test_a_log_scale_stays_with_its_column(tmp_path):
    table = fa.Table.of("crisp", [[1, 2, 3], [4, 5, 7], [9, 9, 9]])
    state = State.of("t", table).with_values({"log_columns": "x2, x3"})
    state = state.with_table(table.with_column(2, name="pay").take_attributes(np.array([1, 0])))
    fw.save_project(Project((Tab("t", state),)), tmp_path / "t.fwb")
    assert fw.load_project(tmp_path / "t.fwb").result().parameters.log_columns == ("pay",)


def following(source, conversion, **values):
    link = SourceLink(conversion, values, (Source("source", "source", source),))
    made = link.converted().table
    return replace(State.of("follower", made), link=link.having_made(made))


def caught_up(state, source):
    link, table = state.link.updated(state.table, {"source": source})
    return replace(state.with_table(table), link=link)


EXPERT_WEIGHTS, COLUMN_WEIGHTS = [6, 3, 1], [5.0, 3.0, 1.0, 2.0]
FOLLOWED = {
    "weights": ("combine_experts", {"by": "Expert", "weights": EXPERT_WEIGHTS}),
    "by name": ("combine_experts", {"by": "Expert", "weights": {"E1": 3, "E0": 6}}),
    "importance": ("combine_experts", {"importance": "(0.6, 0.4), (0.3, 0.7), (0.1, 0.9)"}),
    "margins": ("margins_to_intervals", {"margin": 0.5, "unit": "absolute"}),
    "groups": ("groups_to_intervals", {"by": "Object"}),
}
SOURCE_STEPS = ["sort", "rename column", "rename expert", "reopen", "undo", "undo", "redo"]
SOURCE_STEPS += ["delete column", "delete expert", "delete object"]


@pytest.mark.parametrize("way", FOLLOWED)
@settings(suppress_health_check=list(HealthCheck), max_examples=20, deadline=None)
@given(st.lists(st.sampled_from(SOURCE_STEPS), min_size=3, max_size=9), st.integers(0, 999))
def test_any_edits_of_a_source_leave_its_followers_settings_in_place(tmp_path, way, steps, seed):
    """A cell is 1,000 × its object + 100 × its column + 10 × its expert, all from 0."""
    random, (objects, experts) = np.random.default_rng(seed), np.divmod(np.arange(15), 3)
    values = (1000 * objects + 10 * experts)[:, None] + 100 * np.arange(4)
    source = fa.Table.of(
        "crisp", values, [f"o{n}" for n in objects], labels=[f"E{n}" for n in experts]
    )
    source = with_role(source.with_column(5, name="Expert"), 5, Role.UNUSED)
    history, state = (
        History(State.of("source", source)),
        following(source, FOLLOWED[way][0], **FOLLOWED[way][1]),
    )
    step_between = len(state.table) // 5
    state = state.with_method("hierarchical").with_values({"weights": COLUMN_WEIGHTS})
    state = state.with_method("ripfcm").with_values(
        {"start_centers": state.table.values[0].ravel()}
    )
    chosen = state.table.row_ids[3 * step_between]
    marked = edits_rows.leave_out_rows(state.table, np.array([step_between]))
    state = state.with_table(marked).with_values(
        {"start_rows": ["o3" if step_between == 1 else "(row 10)"]}
    )
    placed = state.table.values[0]

    for step in steps:
        table = history.state.table
        if step in ("undo", "redo"):
            getattr(history, step)()
        elif step == "reopen":
            tabs = Tab("source", history.state), Tab("follower", state)
            fw.save_project(Project(tabs), tmp_path / "t.fwb")
            state = fw.load_project(tmp_path / "t.fwb").tabs[1].state
        else:
            history.record(step, history.state.with_table(edited_source(table, step, random)))
        state = caught_up(state, source := history.state.table)

        cells = state.table.values[:, :, 0].round(6) + 1
        columns, owners = (cells[0] % 1000 // 100).astype(int), cells[:, 0] // 1000
        weights = resolved(state.table, state.parameters["hierarchical"])["weights"]
        assert weights == tuple(COLUMN_WEIGHTS[at] for at in columns)
        assert state.values["start_centers"] == tuple(placed[columns].ravel())
        there = source.values[:, 0, 0]
        if step_between == 1:
            assert state.values["start_rows"] == ("o3" if 3 in owners else "o3 (deleted)",)
            assert state.table.left_out_rows == set(np.flatnonzero(owners == 1))
        else:
            assert (chosen in state.table.row_ids) == (3000 in there - there % 1000 // 100 * 100)
        if FOLLOWED[way][0] == "combine_experts":
            present = np.unique(there % 100 // 10).astype(int)
            mean = np.average(10 * present, weights=np.take(EXPERT_WEIGHTS, present))
            np.testing.assert_allclose((cells - 1) % 100, mean, atol=1e-5)


def edited_source(table, step, random):
    cells, column = table.values[:, 0, 0], int(random.integers(len(table.attributes)))
    experts, objects = cells % 100 // 10, cells // 1000
    match step:
        case "rename expert":
            rows, name = (
                np.flatnonzero(experts == random.choice(experts)),
                f"E{random.integers(9, 10**9)}",
            )
            return enter(table, rows, [len(table.columns) - 1], np.array([[name]], object))
        case "delete expert" | "delete object":
            owners = experts if step == "delete expert" else objects
            rows = np.flatnonzero(owners == random.choice(owners))
            return edits_rows.delete_rows(table, rows) if len(set(owners)) > 2 else table
    return edited(table, step, 0, column, random)


def edited(table, step, row, column, random):
    every_row, every_column = np.arange(len(table)), range(len(table.attributes))
    match step:
        case "sort":
            return table.take_rows(random.permutation(len(table)))
        case "rename row":
            return edits.set_texts(table, every_row, 0, random.permutation(table.objects))
        case "rename column":
            return edits_columns.rename_column(table, column + 1, f"c{random.integers(10**9)}")
        case "insert row":
            grown = edits_rows.insert_rows(table, row, 1)
            return edits.set_cells(grown, np.array([row]), every_column, table.values[0], {})
        case "delete row":
            return edits_rows.delete_rows(table, np.array([row]))
        case "insert column":
            cells = np.stack([table.values[:, :1, 0], np.zeros((len(table), 1))], axis=2)
            grown = edits_columns.insert_attributes(table, column, 1)
            return edits.set_cells(grown, every_row, [column], cells, {})
    return edits_columns.delete_columns(table, [column + 1]) if len(every_column) > 1 else table
