"""Format 1 is frozen: its files in tests/data are never written again."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import fuzzy_algorithms as fa
from fuzzy_algorithms.data.kinds.kind import Fault
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.figures.views.view_catalogue import VIEWS
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.project_file import load_project, save_project
from fuzzy_workbench.io.reading import ReadOptions, read_table
from fuzzy_workbench.model.colors import Members, NamedCluster
from fuzzy_workbench.model.document import ViewState
from fuzzy_workbench.model.state import Appearance, Origin, Pin, State
from plain_tables import awkward_table, content, paper_table

DATA = Path(__file__).parents[2] / "data"
WEATHER = "Weather\nCity;Low;Note;High;Zone\nOslo;-7,5;x;-1;N\nRome;3;y;12,5;S\nBern;-4;z;3;N\n"


def tab(name, table, method, values, viewing=None, **rest):
    state = State(name=name, table=table, method=method).with_values(values)
    return Tab(name.lower(), replace(state, **rest), viewing or ViewState())


def saved_project():
    """All that version-1.fwb holds."""
    cars, diseases, patients = map(paper_table, ("cars", "diseases", "patients"))
    lows = np.array([[0, 1], [1, 0], [1, 1], [8, 9], [9, 8], [9, 9], [30, 2.5]])
    boxes = replace(
        Table.of("interval", np.stack([lows, lows + 0.5], 2), list("abcdefg"), ["x", "y"]),
        left_out_rows=frozenset({6}),
        true_centers=np.array([[[1, 1.5], [1, 1.5]], [[9, 9.5], [9, 9.5]]]),
    )
    points = Table.of("crisp", lows, list("abcdefg"), ["x", "y"], list("pppqqqq"))
    marks = np.zeros((5, 6), np.uint8)
    marks[0, :3] = Fault.REVERSED, Fault.SUM_ABOVE_ONE, Fault.BLANK
    mended = replace(cars, repairs=marks, left_out_attributes=frozenset({5}))
    bounds = [[[-7.5, -1]], [[3, 12.5]], [[-4, 3]]]
    weather = Table.of("interval", bounds, ["Oslo", "Rome", "Bern"], ["Heat"], list("NSN"))
    reading = {"header_row": 2, "separator": "semicolon", "decimal": "comma", "kind": "interval"}
    reading["roles"] = ("City=names", "Low=1:Heat", "Note=skip", "High=2:Heat", "Zone=label")
    sweep = {"vary": "clusters", "second": "fuzzifier", "clusters_range": "2 to 3"}
    tabs = (
        tab(
            "Cars",
            cars,
            "alpha-beta",
            {"alpha": 0.8, "beta": 0.1333},
            ViewState(("dendrogram", "matrix"), {"matrix": {"shade": "divergence"}}, "1"),
            origin=Origin("cars.csv", {"kind": "ifs"}),
            pins=(
                Pin("Pin 1", cars, "alpha-beta", {"alpha": 0.7, "beta": 0.2}),
                Pin("Pin 2", mended, "hierarchical", {"clusters": 2}),
            ),
            appearance=Appearance(
                # Slot 0 was that of the second cluster, which is the fourth car alone.
                (NamedCluster("0", Members((3,), 1, 5), 0, "Family", "#aa3377"),),
                {"dendrogram": {"title": "Five cars", "subtitle": " ", "x": "Car", "y": "α"}},
                "right",
                "all",
            ),
        ),
        tab(
            "Trucks",
            paper_table("trucks"),
            "mpfcm",
            {"clusters": 3, "fuzzifier": 2.0, "start_rows": ("x", "v", "z")},
            ViewState(("playback",), {"playback": {"iteration": 2}}),
        ),
        tab(
            "Dragged",
            boxes,
            "ifcm",
            {"start_centers": (9.0, 9.5, 8.0, 8.5, 0.0, 0.5, 1.0, 1.5)},
            ViewState(("rectangles",), {"rectangles": {"x": "#1", "y": "#0"}}),
        ),
        tab(
            "Diagnosis",
            diseases,
            "recognize",
            {"eta": 1.0, "samples": "patients"},
            ViewState(("distances",), {"distances": {"order": "margin"}}, "0"),
            pins=(Pin("Pin 1", diseases, "recognize", {"samples": "gone"}, {"samples": patients}),),
        ),
        tab("Patients", patients, "alpha-beta", {"weights": "2, 1, 1, 1, 1", "measure": "zhang"}),
        tab("Typical", boxes, "ipfcm", {"clusters": 2, "seed": 3, "reach": 1.5}),
        tab("Rough", boxes, "ripfcm", {"clusters": 2, "boundary_threshold": 0.2}),
        tab(
            "Points",
            points,
            "fcm",
            {"clusters": 2, "init": "density"},
            ViewState(("sweep",), {"sweep": sweep | {"fuzzifier_range": "1.5 to 2 by 0.5"}}),
        ),
        tab("Decisions", points, "rough", {"bins": 2, "reduction": "none"}),
        tab(
            "Weather",
            weather.with_column(0, name="City").with_column(-1, name="Zone"),
            "hierarchical",
            {},
            parameters={"hierarchical": {"clusters": 2, "linkage": "single"}, "ifcm": {"seed": 1}},
            origin=Origin("weather.csv", reading),
        ),
        tab("Awkward", awkward_table(), "rough", {}),
    )
    return Project(tabs, front=3)


def comparable(tab):
    def tables(pin):
        others = {name: content(table) for name, table in pin.other_tables.items()}
        return replace(pin, table=content(pin.table), other_tables=others, id="", saved=None)

    state = replace(tab.state, table=content(tab.state.table), pins=[*map(tables, tab.state.pins)])
    return tab.id, state, tab.viewing


@pytest.fixture(scope="module")
def project():
    return load_project(DATA / "version-1.fwb")


def test_it_opens_whole(project):
    saved = saved_project()
    assert project.front == saved.front
    for found, expected in zip(project.tabs, saved.tabs, strict=True):
        assert comparable(found) == comparable(expected)
    assert [setting.name for tab in project.tabs for setting in tab.unknown] == ["“bins = many”"]


def test_its_results_follow_its_settings(project):
    def groups(number):
        result = project.result(number)
        names = result.table.objects
        return ["".join(names[result.labels == each]) for each in range(result.cluster_count)]

    assert groups(0) == ["A1A2A3", "A4", "A5"]
    assert groups(2) == ["def", "abc"]
    assert groups(5) == groups(6) == ["abc", "def"]
    assert groups(9) == ["OsloBern", "Rome"]
    direct = fa.recognize(paper_table("diseases"), samples=paper_table("patients"), eta=1)
    np.testing.assert_array_equal(project.result().distances, direct.distances)


def test_its_import_choices_still_read_their_file(project, tmp_path):
    state, path = project.tabs[9].state, tmp_path / "weather.csv"
    path.write_text(WEATHER, encoding="utf-8")
    table = read_table(path, **state.origin.options)
    assert table.unused[0].cells.tolist() == ["x", "y", "z"]
    as_before = tuple(replace(column, sources=()) for column in table.columns[:-1])
    table = replace(
        table, columns=as_before, lines=None, file_digest="", plan=None, label_is_given=True
    )
    assert content(table) == content(state.table)


def test_names_and_choices_keep_their_meaning():
    declared = {f"method {name}": method.parameter_type for name, method in METHODS.items()}
    declared |= {f"view {view.name}": view.options for view in VIEWS} | {"reading": ReadOptions}
    frozen = json.loads((DATA / "version-1-settings.json").read_text(encoding="utf-8"))
    for owner, settings in frozen.items():
        specs = declared[owner].specs()
        for name, (_, *choices) in settings.items():
            assert set(choices) <= set(specs[name].choices), (owner, name)


def test_tabs_that_were_left_automatic_give_what_version_0_1_0_gave(tmp_path):
    """The JSON file was written by that version, from the project beside it."""
    expected = json.loads((DATA / "version-1-automatic.json").read_text(encoding="utf-8"))
    first = load_project(DATA / "version-1-automatic.fwb")
    save_project(first, tmp_path / "again.fwb")
    for project in (first, load_project(tmp_path / "again.fwb")):
        for number, tab in enumerate(project.tabs):
            result, then = project.result(number), expected[tab.id]
            assert result.labels.tolist() == then["labels"], tab.id
            if "objective" in then:
                assert result.objective == pytest.approx(then["objective"], rel=1e-6), tab.id
                for marks in ("outliers", "boundary"):
                    assert np.flatnonzero(getattr(result, marks)).tolist() == then[marks], tab.id
