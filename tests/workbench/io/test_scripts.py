"""Scripts and commands are run, and must give the result that they were copied from."""

import csv
import json
import shlex
from dataclasses import replace

import numpy as np
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_algorithms.data.repairs import repair
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.reading import ReadOptions, read
from fuzzy_workbench.io.reproduce.command_lines import command_line, command_words
from fuzzy_workbench.io.reproduce.scripts import python_script
from fuzzy_workbench.io.reproduce.sources import UnsavedError
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import Origin

ODD = ["it's $HOME", "Smith, J.", "'''\"q\" \\n", "=北京\nx", "-5"]
VALUES = [[-1.5, 2], [-1, 2.5], [7, 1 / 3], [8, 0], [3, 9]]


def without(table, rows=(), attributes=()):
    return replace(table, left_out_rows=frozenset(rows), left_out_attributes=frozenset(attributes))


def opened(path, text, **options):
    path.write_text(text, encoding="utf-8")
    reading = read(path, ReadOptions.of(options))
    return reading.table, [Origin(str(path), reading.options.as_dict())]


def case(name, folder):
    """(method, table, parameters, other tables, origins)"""
    path, odd = folder / "my 'data'.csv", fa.Table.of("crisp", VALUES, ODD)
    text = "Name,a,b,c\np,1,2,1\nq,2,2,1\nr,8,9,2\ns,9,7,2\n"
    table, origins = opened(path, text, label="c")
    diseases, patients = fw.example("diseases"), fw.example("patients")
    match name:
        case "file":
            return "fcm", table, {"clusters": 2}, {}, {"": origins}
        case "edited":
            return "fcm", replace(table, values=table.values**2), {}, {}, {"": origins}
        case "changed on disk":
            path.write_text(text.replace("8,9", "1,1"))
            return "fcm", table, {}, {}, {"": origins}
        case "left out":
            return "hierarchical", without(table, [1], [0]), {}, {}, {"": origins}
        case "weights":
            weights = {"weights": (1, 2, 3, 4, 5, 6)}
            return "alpha-beta", without(fw.example("cars"), [0], [2]), weights, {}, {}
        case "example":
            return "mpfcm", fw.example("trucks"), {"start_rows": ("x", "v", "z")}, {}, {}
        case "generated":
            return "ifcm", fa.generate(fa.Recipe(seed=5)), {"clusters": 2}, {}, {}
        case "dragged":
            return "fcm", odd, {"clusters": 2, "start_centers": (-1 / 3, 2, 7, -1e-5)}, {}, {}
        case "odd names":
            return "fcm", odd, {"start_rows": (ODD[4], ODD[0], ODD[3])}, {}, {}
        case "commas":
            return "fcm", odd, {"start_rows": (ODD[1], ODD[2])}, {}, {}
        case "categories":
            return "rough", fw.example("seedlings").take_rows(np.arange(3, 15)), {}, {}, {}
        case "bad cells":
            broken, _ = opened(path, "Name,a,b\np,1,2\nq,,2\nr,8,9\ns,9,7\nt,7,7\n")
            return "fcm", broken, {"invalid": "drop", "clusters": 2}, {}, {}
        case "two tables":
            others = {"samples": without(patients, [1], [3])}
            return "recognize", without(diseases, [], [0]), {"eta": 2}, others, {}
        case "transposed":
            text = "Name;P;Q\na;(0.1, 0.8);(0.7, 0.1)\nb;(0.2, 0.5);(0.9, 0)\n"
            table, origins = opened(path, text, transpose=True)
            samples = fa.Table.of("ifs", [[[0.6, 0.2], [0.8, 0.1]]], ["s"], ["a", "b"])
            return "recognize", table, {}, {"samples": samples}, {"": origins}


CASES = ["file", "edited", "changed on disk", "left out", "weights", "example", "generated"]
CASES += ["dragged", "odd names", "commas", "categories", "bad cells", "two tables", "transposed"]


def saving_when_asked(make, origins, folder):
    """What `make` gives, and whether a table had to be saved."""
    try:
        return make(origins), False
    except UnsavedError as error:
        origins = dict(origins)
        for key, table in error.tables.items():
            fw.write_table(table, path := folder / f"saved {key}.csv")
            origins[key] = [*origins.get(key, []), Origin(str(path))]
    return make(origins), True


@pytest.mark.parametrize("name", CASES)
def test_the_script_gives_the_result(name, tmp_path):
    *parts, origins = case(name, tmp_path)
    request = Request.of(*parts)
    script, saved = saving_when_asked(lambda o: python_script(request, o), origins, tmp_path)
    assert saved == (name == "generated")
    exec(script, names := {})
    expected = request.run()
    np.testing.assert_equal(names["result"].plain(), expected.plain())
    assert names["result"].frame().equals(expected.frame())
    assert names["result"].notes == expected.notes


@pytest.mark.parametrize("name", CASES)
def test_the_command_gives_the_result(name, tmp_path, capsys):
    *parts, origins = case(name, tmp_path)
    request = Request.of(*parts)
    result = request.run()
    words, saved = saving_when_asked(lambda o: command_words(request, result, o), origins, tmp_path)
    assert saved == (name not in ("file", "example"))
    assert shlex.split(command_line(words, windows=False))[-len(words) :] == words
    assert main([*words, "--json", f"--out={tmp_path / 'out.csv'}"]) == 0
    scores = json.loads(capsys.readouterr().out)["scores"]
    assert scores == {k: v for k, v in result.scores.items() if k != "center_rmse"}
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not row.get("Left out")]
    for header, column in result.frame().items():
        cells = column.tolist()
        assert [type(cells[0])(row[header]) for row in rows] == cells


def test_a_script_names_only_what_matters(tmp_path):
    *parts, origins = case("file", tmp_path)
    script = python_script(Request.of(*parts), origins)
    assert 'label="c"' in script and "result = fa.fcm(table, clusters=2)" in script
    assert not any(word in script for word in ("separator", "roles", "seed", "replace"))


def test_a_command_for_windows_names_a_program_that_prints(monkeypatch):
    monkeypatch.setattr("sys.executable", "/program/pythonw.exe")
    monkeypatch.setenv("PATH", "")
    assert command_line(["run"], windows=True).endswith("python.exe' -m fuzzy_workbench run")


def test_powershell_quoting():
    words = ["run", r"C:\my data\it's.csv", "--start-centers=-1.5,2", "--clusters=2", "--sheet=$a"]
    expected = r"run 'C:\my data\it''s.csv' '--start-centers=-1.5,2' --clusters=2 '--sheet=$a'"
    assert command_line(words, windows=True).endswith(expected)
    with pytest.raises(fa.InputError, match="Python script"):
        command_line(['--label=a"b'], windows=True)


def test_a_script_tells_of_repairs(tmp_path, capsys):
    broken, origins = opened(tmp_path / "t.csv", "Name,a,b\np,1,2\nq,,2\nr,8,9\ns,9,7\n")
    told = "Repaired 1 cell (filled 1 from its column) in 1 row: q."
    assert f"# {told}" in python_script(Request.of("fcm", repair(broken), {}, {}), {})
    exec(
        python_script(
            Request.of("fcm", broken, {"invalid": "repair", "blanks": "bad"}, {}), {"": origins}
        ),
        {},
    )
    assert told in capsys.readouterr().out
