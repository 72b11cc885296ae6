"""A project gives the results that were saved, and loses nothing that it cannot use."""

import json
import zipfile
from dataclasses import replace

import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.project_file import RecoveryCopy, load_recovery
from fuzzy_workbench.model.document import ViewState
from fuzzy_workbench.model.state import Pin, State


def index_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def alter(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members["project.json"])
    change(index["tabs"][0], index)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"project.json": json.dumps(index)}).items():
            archive.writestr(name, data)


@pytest.fixture
def path(tmp_path):
    """The cars, with a pin."""
    state = State.of("Cars", fw.example("cars")).with_values({"alpha": 0.8, "beta": 0.16})
    pin = Pin("Pin 1", state.table, "alpha-beta", {"alpha": 0.7}, id="p")
    tab = Tab("cars", replace(state, pins=(pin,)), ViewState(compared="p"))
    fw.save_project(Project((tab,)), tmp_path / "cars.fwb")
    return tmp_path / "cars.fwb"


@pytest.fixture
def older(tmp_path):
    """As saved by a version that chose 4 clusters and another seed of its own accord."""
    state = State.of("Boxes", fa.generate(fa.Recipe(size=15))).with_values(
        {"clusters": 4, "seed": 5}
    )
    fw.save_project(Project((Tab("t", state),)), path := tmp_path / "older.fwb")
    alter(path, lambda tab, _: tab["state"].update(parameters={}))
    return path


def test_the_file_has_the_version_and_the_values_given_and_used(path):
    index = index_of(path)
    (tab,) = index["tabs"]
    assert (index["version"], index["program"]) == (3, fw.__version__)
    assert tab["state"]["parameters"] == {"alpha-beta": {"alpha": 0.8, "beta": 0.16}}
    assert tab["saved"]["used"]["decimals"] == 4 and len(tab["saved"]["digest"]) == 32


def test_a_saved_result_stays_until_one_click_takes_todays(ui, user, older):
    assert fw.load_project(older).result().cluster_count == 4
    user.open(older)
    box = ui.window.workspace.panel.problem
    assert (ui.result.cluster_count, ui.result.parameters.seed) == (4, 5)
    assert "Clusters: 4; Seed: 5" in box.notice.text and not ui.window.isWindowModified()
    ui.set_parameters(fuzzifier=1.5)
    user.command("save")
    assert fw.load_project(older).tabs[0].state.held_names == ("clusters", "seed")
    user.press("Use this version's automatic values", box)
    assert ui.result.cluster_count == 3 and ui.document.state.values == {"fuzzifier": 1.5}
    assert box.notice is None
    ui.command("undo")
    assert ui.result.cluster_count == 4


def test_values_that_today_would_choose_too_stay_automatic(ui, user, tmp_path, start_again):
    ui.open_example("case-1a")
    user.command("save", tmp_path / "t.fwb")
    user.ui = again = start_again()
    user.open(tmp_path / "t.fwb")
    assert again.document.state.values == ui.document.state.values
    assert again.window.workspace.panel.problem.notice is None


def test_a_tree_saved_with_every_digit_of_its_cut_stays_automatic(ui, user, tmp_path):
    state = State.of("Cars", fw.example("ten_cars")).with_method("hierarchical")
    fw.save_project(Project((Tab("t", state),)), path := tmp_path / "tree.fwb")
    height = index_of(path)["tabs"][0]["saved"]["used"]["height"]
    alter(path, lambda tab, _: tab["saved"]["used"].update(height=height + 1.234e-6))
    user.open(path)
    assert not ui.document.state.values and ui.window.workspace.panel.problem.notice is None


def test_a_tab_that_was_never_shown_keeps_its_saved_result(ui, user, older):
    alter(older, lambda tab, index: index["tabs"].insert(0, tab | {"id": "front", "saved": None}))
    user.open(older)
    user.command("save")
    assert fw.load_project(older).result(1).cluster_count == 4


def test_a_result_that_cannot_be_had_again_says_so(ui, user, path):
    alter(path, lambda tab, _: tab["saved"].update(digest="0" * 32, program="0.0.9"))
    user.open(path)
    said = "not the result that was saved with version 0.0.9"
    assert said in ui.window.workspace.panel.problem.notice.text
    assert said in fw.load_project(path).result().notes[0]


def parameters(tab):
    return tab["state"]["parameters"]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda tab, _: parameters(tab)["alpha-beta"].update(alpha="high"), "alpha = high"),
        (lambda tab, _: parameters(tab)["alpha-beta"].update(alpha=[1]), "alpha"),
        (lambda tab, _: parameters(tab)["alpha-beta"].update(measure="newer"), "measure = newer"),
        (lambda tab, _: parameters(tab)["alpha-beta"].update(gamma=2), "gamma = 2"),
        (lambda tab, _: parameters(tab).update(magic={"x": 1}), "magic"),
        (lambda tab, _: tab["state"].update(method="magic"), "method = magic"),
        (lambda tab, _: tab["state"].update(method="ifcm"), "method = ifcm"),
        (lambda tab, _: tab["state"]["pins"][0]["values"].update(alpha="x"), "pin “Pin 1”"),
        (lambda tab, _: tab["state"]["pins"][0].update(method="ifcm"), "pin “Pin 1”"),
        (lambda tab, _: tab["state"]["pins"][0].update(colour="red"), "colour = red"),
        (lambda tab, _: tab["state"]["appearance"].update(legend="inside"), "legend = inside"),
        (lambda tab, _: tab["viewing"].update(zoom=3), "zoom = 3"),
        (
            lambda tab, _: tab["viewing"]["options"].update(dendrogram={"bend": 1}),
            "dendrogram.bend",
        ),
        (lambda tab, _: tab["viewing"].update(shown=["sunburst"]), "sunburst"),
        (lambda _, index: index.update(formulas={"mine": "1"}), "formulas"),
        (lambda _, index: index["tables"][0].update(units=["kg"]), "units"),
    ],
)
def test_what_cannot_be_used_is_named_and_stays_in_the_file(ui, user, path, change, named):
    alter(path, change)
    before = index_of(path)
    user.open(path)
    assert named in ui.window.workspace.banner.notice.text and ui.result.table.values.shape == (
        5,
        6,
        2,
    )
    user.command("save")
    after = index_of(path)
    for index in (before, after):
        (tab,) = index["tabs"]
        del tab["id"], tab["state"]["held"], tab["saved"], tab["viewing"]["colors"]
        table = index["tables"][0]
        del table["values"], table["lines"], table["columns"][0]["cells"]
    assert after == before


def test_the_users_own_value_replaces_one_that_could_not_be_used(ui, user, path):
    alter(path, lambda tab, _: parameters(tab)["alpha-beta"].update(alpha="high"))
    user.open(path)
    ui.set_parameters(alpha=0.75)
    user.command("save")
    assert parameters(index_of(path)["tabs"][0])["alpha-beta"]["alpha"] == 0.75


@pytest.mark.parametrize("content", [b"", b"something else"])
def test_closing_asks_once_the_file_has_been_written_over(ui, user, path, content):
    user.open(path)
    path.write_bytes(content)
    user.command("close", "Cancel")
    assert "Not saved: Cars" in user.asked[-1]


@pytest.mark.parametrize("limit", ["project_file.MAX_BYTES", "stored_tables.MAX_JSON_BYTES"])
def test_recovery_keeps_its_last_good_copy_rather_than_write_one_too_large(
    tmp_path, monkeypatch, limit
):
    monkeypatch.setattr(f"fuzzy_workbench.io.projects.{limit}", 5000)
    copy, small = RecoveryCopy(tmp_path / "copy"), fa.Table.of("crisp", [[1]], ["short"])
    copy.write(Project((Tab("t", State.of("t", small)),)))
    with pytest.raises(fa.InputError):
        copy.write(Project((Tab("t", State.of("t", fa.Table.of("crisp", [[1]], ["x" * 6000]))),)))
    assert load_recovery(copy.folder).tabs[0].state.table.objects[0] == "short"
