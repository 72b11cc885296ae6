import json
import os
import subprocess
import sys
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.projects.project_file import (
    RecoveryCopy,
    load_project,
    load_recovery,
    save_project,
)
from fuzzy_workbench.model.state import Pin, State
from plain_tables import awkward_table, content, paper_table

FIXTURE = Path(__file__).parents[2] / "data" / "version-1.fwb"


def project_of(*states):
    return Project(tuple(Tab(str(number), state) for number, state in enumerate(states)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.fwb"


def rewrite(path, change, **members):
    """The fixture at `path`, after `change` has altered its index."""
    with zipfile.ZipFile(FIXTURE) as source, zipfile.ZipFile(path, "w") as target:
        index = json.loads(source.read("project.json"))
        change(index)
        members |= {name: source.read(name) for name in source.namelist()}
        for name, data in (members | {"project.json": json.dumps(index)}).items():
            target.writestr(name, data)


@pytest.mark.parametrize(
    "table",
    [
        awkward_table(),
        Table.of("interval", np.empty((0, 2, 2))),
        Table.of("mpolar", np.random.default_rng(0).random((12_001, 8, 3))),
    ],
    ids=["awkward", "empty", "long"],
)
def test_tables_come_back_bit_for_bit(table, path):
    save_project(project_of(State.of("t", table)), path)
    assert content(load_project(path).tabs[0].state.table) == content(table)


def test_pins_share_what_they_shared_before(path):
    table = paper_table("cars")
    edited = replace(table, values=table.values / 2)
    pins = (Pin("same", table, "alpha-beta", {}), Pin("edited", edited, "alpha-beta", {}))
    save_project(project_of(replace(State.of("t", table), pins=pins)), path)
    state = load_project(path).tabs[0].state
    assert state.pins[0].table is state.table
    assert state.pins[1].table.objects is state.table.objects
    assert content(state.pins[1].table) == content(edited)
    with zipfile.ZipFile(path) as archive:
        assert len(archive.namelist()) == 4


def test_mistyped_text_is_kept_as_typed_and_an_impossible_number_is_named(path):
    values = {"start_rows": "x,, nobody", "clusters": np.int64(-3), "fuzzifier": np.nan}
    save_project(project_of(State.of("t", paper_table("trucks")).with_values(values)), path)
    project = load_project(path)
    assert project.tabs[0].state.values == {"start_rows": "x,, nobody"}
    assert "“clusters = -3”, “fuzzifier = nan”" in project.notes[0]
    with pytest.raises(InputError, match="nobody"):
        project.result()


def first_state(index):
    return index["tabs"][0]["state"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index: index.update(version=4, tabs="anything"), "newer"),
        (lambda index: index.update(format="other"), "another program"),
        (lambda index: index.update(front=99), "in front"),
        (lambda index: index.update(tabs=index["tabs"] * 2), "one id"),
        (lambda index: index["tables"][0].update(shape=[10**9, 6, 2]), "limit"),
        (lambda index: index["tables"][0].update(shape=[2 * 10**6, 6, 2]), "do not fit"),
        (lambda index: index["tables"][0].update(kind="crisp"), "crisp cells"),
        (lambda index: index["tables"][0].update(objects="../names"), "missing"),
        (lambda index: index["tables"][0].update(left_out_attributes=[6]), "outside"),
        (lambda index: index["tables"][0].update(left_out_rows="rows"), "outside"),
        (lambda index: index["tables"][0].update(objects="rows"), "something else"),
        (lambda index: first_state(index).update(table=-1), "no table"),
        (lambda index: first_state(index).update(name=5), "out of place"),
        (lambda index: first_state(index).pop("name"), "damaged"),
        (lambda index: index["tabs"][0]["viewing"].update(slots=[77]), "colour"),
    ],
)
def test_a_bad_project_is_refused_cheaply_and_left_alone(path, change, cause):
    rewrite(path, change, rows="[5]\n")
    before = path.read_bytes()
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        load_project(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7
    assert path.read_bytes() == before


def test_a_cut_or_altered_file_never_opens_with_other_content(path):
    data, random = FIXTURE.read_bytes(), np.random.default_rng(0)
    expected = [content(tab.state.table) for tab in load_project(FIXTURE).tabs]
    refused = 0
    for position in random.integers(len(data), size=150):
        altered = bytearray(data)
        altered[position] ^= 1 << int(random.integers(8))
        for damaged in (data[:position], altered):
            path.write_bytes(damaged)
            try:
                assert [content(tab.state.table) for tab in load_project(path).tabs] == expected
            except InputError:
                refused += 1
    assert refused > 200


def test_a_project_past_the_limit_is_neither_saved_nor_opened(path, monkeypatch):
    project = load_project(FIXTURE)
    monkeypatch.setattr("fuzzy_workbench.io.projects.project_file.MAX_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        save_project(project, path)
    with pytest.raises(InputError, match="limit"):
        load_project(FIXTURE)
    assert not path.exists()


def test_a_kill_during_a_save_leaves_the_earlier_file(path):
    path.write_bytes(FIXTURE.read_bytes())
    script = """
import sys
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_workbench.io.projects.project_file import load_project, save_project
class Halfway(Monitor):
    def report(self, fraction, stage=""):
        if fraction > 0.5:
            print("saving", flush=True); input()
save_project(load_project(sys.argv[1]), sys.argv[1], Halfway())
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], env=environment, **pipes) as child:
        assert child.stdout.readline().strip() == b"saving"
        child.kill()
        child.wait()
    assert path.read_bytes() == FIXTURE.read_bytes()


def test_a_recovery_copy_writes_only_what_changed(tmp_path):
    table = Table.of("crisp", np.random.default_rng(0).random((20_000, 5)))
    state, copy = State.of("t", table), RecoveryCopy(tmp_path / "copy")
    assert copy.write(project_of(state)) > table.values.nbytes
    assert copy.write(project_of(state.with_values({"invalid": "drop"}))) < 2000
    edited = replace(table, values=table.values + 1)
    assert copy.write(project_of(state.with_table(edited))) < table.values.nbytes + 2000
    assert len(list(copy.folder.iterdir())) == 3
    assert content(load_recovery(copy.folder).tabs[0].state.table) == content(edited)
