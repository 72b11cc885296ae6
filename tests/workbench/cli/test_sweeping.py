import json

import pandas as pd
import pytest

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.writing.table_files import write_table


@pytest.fixture
def file(tmp_path):
    write_table(fa.generate(fa.Recipe(clusters=4, size=12)), tmp_path / "blobs.csv")
    return str(tmp_path / "blobs.csv")


def test_a_sweep_as_json_and_csv_equals_direct_runs(file, tmp_path, capsys):
    flags = [
        "--vary",
        "clusters=1:4",
        "--vary",
        "max-iterations=2:6:4",
        "--seed",
        "5",
        "--json",
        "--out",
    ]
    assert main(["sweep", "ifcm", file, *flags, str(tmp_path / "out.csv")]) == 0
    points, table = json.loads(capsys.readouterr().out)["points"], fw.read_table(file)
    assert [bool(point["refusal"]) for point in points] == [True] * 2 + [False] * 6
    direct = [fa.ifcm(table, seed=5, **point["setting"]).objective for point in points[2:]]
    assert [point["scores"]["objective"] for point in points[2:]] == direct
    assert pd.read_csv(tmp_path / "out.csv")["Objective"][2:].tolist() == pytest.approx(direct)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("sweep ifcm --vary clusters=2:6", "Best by Xie–Beni index: --clusters 4"),
        ("suggest ripfcm", "4 clusters suggested"),
        ("stability ifcm --clusters 4 --runs 5", "48 of 48 objects never changed cluster in 5"),
    ],
)
def test_the_summaries(file, capsys, words, line):
    command, method, *flags = words.split()
    assert main([command, method, file, *flags]) == 0
    assert line in capsys.readouterr().out


def test_suggestion_and_stability_as_json(file, capsys):
    assert main(["suggest", "hierarchical", file, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["clusters"] == 4
    assert main(["stability", "hierarchical", file, "--clusters", "4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["agreement"] == [1] * 48


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary clusters", "NAME=FROM:TO"),
        ("--vary alpha=0:1", "Cannot vary 'alpha'"),
        ("--vary clusters=5:2", "is no range"),
        ("--vary clusters=2:5 --clusters 3", "given twice"),
        ("--vary clusters=2:3 --out {file}", "is the input file"),
    ],
)
def test_bad_input_gives_one_message(file, capsys, flags, message):
    assert main(["sweep", "ifcm", file, *(word.format(file=file) for word in flags.split())]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
