"""A new kind of cell is one module and one line."""

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from driver import groups_of
from fuzzy_algorithms.data.kinds.kind import KIND_CAPTIONS, KINDS
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.reading import Pasted
from fuzzy_workbench.model.state import State
from plain_tables import content
from toy_kind import Votes

TEXT = """Town,tax_yes,tax_maybe,tax_no,road_for,road_maybe,road_against
p,.7,.1,.1,.6,.2,.1
q,.1,.1,.7,.2,.1,.6
r,.8,.1,.1,.7,.1,.1
s,.1,.2,.6,.6,.4,.6
"""


@pytest.fixture(autouse=True)
def offered():
    fa.Kind.offer(Votes())
    yield
    del KINDS["votes"], KIND_CAPTIONS["votes"]


def test_it_is_read_checked_edited_clustered_drawn_saved_and_exported(ui, user, tmp_path):
    (path := tmp_path / "votes.csv").write_text(TEXT)
    user.open(path)
    table = ui.document.state.table
    assert (table.kind, table.attributes) == ("votes", ("tax", "road"))
    assert [str(each) for each in fa.find_problems(table)] == [
        "object s, attribute road: (0.6, 0.4, 0.6) has too many votes"
    ]
    ui.command("repair")
    np.testing.assert_allclose(ui.document.state.table.values[3, 1], [0.375, 0.25, 0.375])
    editor = ui.window.workspace.editors.editor
    editor.begin_typing(3, 2, "(0,1; 0,1; 0,7)")
    editor.input.finish()
    editor.go_to(0, 1)
    ui.command("sort-down")
    assert "".join(ui.document.state.table.objects) == "rpsq"
    for method in ("hierarchical", "fcm"):
        ui.choose_method(method)
        ui.set_parameters(clusters=2)
        assert groups_of(ui.result) == [["r", "p"], ["s", "q"]]
        for view in views_for(ui.result):
            ui.show_view(view.name)
            assert ui.picture.panels, view.name
    user.command("save", tmp_path / "votes.fwb")
    table = ui.document.state.table
    assert content(fw.load_project(tmp_path / "votes.fwb").tabs[0].state.table) == content(table)
    for layout in ("cells", "columns"):
        fw.write_table(table, tmp_path / "out.xlsx", layout)
        again = fw.read_table(tmp_path / "out.xlsx")
        assert again.kind == "votes" and (again.values == table.values).all()


def test_its_parameter_shapes_validity_and_centres_and_is_kept(tmp_path):
    cells = [[[0.6, 0, 0.8]], [[0.8, 0, 0.6]], [[0, 1, 0]]]
    assert fa.find_problems(fa.Table.of("votes", cells))
    table = fa.Table.of("votes:2", cells)
    center = fa.fcm(table, clusters=2, fuzzifier=1.05).centers[0, 0]
    np.testing.assert_allclose(center, [0.5**0.5, 0, 0.5**0.5], atol=1e-6)
    fw.save_project(Project((Tab("t", State.of("t", table)),)), tmp_path / "t.fwb")
    fw.write_table(table, tmp_path / "t.csv")
    assert fw.load_project(tmp_path / "t.fwb").tabs[0].state.table.kind.power == 2
    assert fw.read_table(tmp_path / "t.csv").kind.power == 2


def test_it_weighs_in_when_the_kind_of_a_file_is_guessed():
    class Nested(Votes):
        notations = {"([])": 0.6}  # noqa: RUF012

        def fitted_to(self, numbers):
            return self if numbers.sum(axis=1).max() <= 1 else Nested("votes:2")

    assert fw.read_table(Pasted("id;x\na;(0.5, 0.2, 0.1)\nb;(0.1, 0.1, 0.6)")).kind == "votes"
    assert fw.read_table(Pasted("id;x\na;<0.9, 0.8, 0.1>\nb;<0.7, 0.7, 0.6>")).kind == "mpolar"
    fa.Kind.offer(Nested())
    table = fw.read_table(Pasted("id;x\na;([0.6, 0.5], [0.3])\nb;([0.1, 0.1], [0.6])"))
    assert (table.kind, table.values[0, 0].tolist()) == ("votes:2", [0.6, 0.5, 0.3])
