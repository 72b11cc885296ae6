"""The command line's documented commands, flags, keys and exit status."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fuzzy_resources import ROOT
from fuzzy_workbench.cli import main
from fuzzy_workbench.figures import display

EXAMPLES = ROOT / "examples"
CARS, TRUCKS = EXAMPLES / "cars.csv", EXAMPLES / "trucks.csv"
PROJECT = Path(__file__).parents[3]


@pytest.fixture
def as_json(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def gappy(tmp_path):
    path = tmp_path / "gappy.csv"
    path.write_text("id,t_min,t_max\na,0,1\nb,,2\nc,0,2\nd,9,8\ne,9,11\nf,8,10\n")
    return path


def named_groups(answer):
    pairs = list(zip(answer["objects"], answer["labels"], strict=True))
    return sorted([name for name, own in pairs if own == label] for label in set(answer["labels"]))


def test_alpha_beta_gives_every_cut_of_the_cars(as_json, papers):
    for cut in papers["alpha_beta_cars"]["recomputed"]["cuts"]:
        answer = as_json("run", "alpha-beta", CARS, "--alpha", cut["alpha"], "--beta", cut["beta"])
        assert named_groups(answer) == cut["clusters"]
        assert (answer["method"], answer["parameters"]["alpha"]) == ("alpha-beta", cut["alpha"])


def test_a_number_may_have_a_decimal_comma(as_json, capsys):
    answer = as_json("run", "alpha-beta", CARS, "--alpha", "0,83", "--beta", "0,125")
    assert (answer["parameters"]["alpha"], answer["parameters"]["beta"]) == (0.83, 0.125)
    assert (
        as_json("run", "mpfcm", TRUCKS, "--fuzzifier", "1,125")["parameters"]["fuzzifier"] == 1.125
    )
    # This comma may mark thousands.
    assert main(["run", "mpfcm", str(TRUCKS), "--max-iterations", "2,000"]) == 2
    assert "2,000" in capsys.readouterr().err


def test_mpfcm_from_the_papers_rows(as_json, papers):
    answer = as_json(
        "run", "mpfcm", TRUCKS, "--clusters", 3, "--fuzzifier", 2, "--start-rows", "x,v,z"
    )
    assert named_groups(answer) == sorted(papers["trucks"]["printed"]["clusters"])
    assert answer["objective"] == pytest.approx(
        papers["trucks"]["recomputed"]["objective_from_x_v_z"], rel=1e-5
    )
    assert (np.shape(answer["centers"]), np.shape(answer["memberships"])) == ((3, 4, 3), (5, 3))


def test_recognition_of_the_patients(as_json, papers):
    answer = as_json(
        "run",
        "recognize",
        EXAMPLES / "diseases.csv",
        "--samples",
        EXAMPLES / "patients.csv",
        "--eta",
        1,
    )
    printed = papers["diagnosis"]["printed"]
    assert answer["predictions"] == printed["predictions"]
    assert np.allclose(answer["distances"], printed["distances_eta1_order2"], atol=2e-4)


@pytest.mark.parametrize(
    ("method", "keys"),
    [
        ("rough", {"labels", "cuts", "reduct", "reducts", "core"}),
        ("hierarchical", {"labels"}),
        ("fcm", {"labels", "centers", "memberships", "objective", "iterations", "scores"}),
    ],
)
def test_json_keys(as_json, method, keys):
    assert keys | {"method", "parameters", "objects", "notes"} <= set(
        as_json("run", method, EXAMPLES / "seedlings.csv")
    )


def test_dropped_rows_keep_their_place(as_json, gappy):
    answer = as_json("run", "ifcm", gappy, "--clusters", 2, "--invalid", "drop")
    assert answer["labels"] == [0, -1, 0, -1, 1, 1]
    assert answer["memberships"][1] == [None, None]
    assert any("b, d" in note for note in answer["notes"])


def test_the_written_result_names_the_repairs(as_json, gappy, tmp_path):
    as_json(
        "run",
        "ifcm",
        gappy,
        "--invalid",
        "repair",
        "--blanks",
        "bad",
        "--out",
        out := tmp_path / "out.csv",
    )
    last = [line.rpartition(",")[2] for line in out.read_text("utf-8").splitlines()]
    assert last == ["Repaired", "", "filled t", "", "swapped t", "", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_samples_take_the_encoding_only_if_they_need_it(as_json, tmp_path, encoding):
    known, samples = tmp_path / "known.csv", tmp_path / "samples.csv"
    known.write_text("id;Жар\nГрипп;(0.8, 0.1)\nЗдоров;(0.1, 0.8)", "cp1251")
    samples.write_text("id;Жар\nИван;(0.7, 0.1)", encoding)
    answer = as_json("run", "recognize", known, "--samples", samples, "--encoding", "cp1251")
    assert answer["predictions"] == ["Грипп"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs bash and /dev/full")
@pytest.mark.parametrize(
    ("redirection", "status", "lines"), [("| true", 0, 0), (">&-", 0, 0), (">/dev/full", 2, 1)]
)
def test_output_that_goes_nowhere_gives_no_traceback(redirection, status, lines):
    script = f'set -o pipefail; "$0" "$@" {redirection}'
    words = [sys.executable, "-m", "fuzzy_workbench", "inspect", CARS]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ended = subprocess.run(["bash", "-c", script, *words], env=environment, capture_output=True)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (status, lines)


def test_inspect_lists_blanks_and_problems(as_json, gappy):
    answer = as_json("inspect", gappy)
    assert (answer["kind"], answer["attributes"], answer["label"]) == ("interval", ["t"], None)
    assert answer["values"][1] == [[None, 2]]
    assert [(each["object"], each["attribute"]) for each in answer["problems"]] == [
        ("b", "t"),
        ("d", "t"),
    ]
    assert as_json("inspect", gappy, "--invalid", "repair")["values"][3] == [[8, 9]]


def test_the_plain_output_has_the_result(capsys):
    assert main(["run", "alpha-beta", str(CARS)]) == 0
    assert "A1, A2, A3" in capsys.readouterr().out
    assert main(["inspect", str(CARS)]) == 0
    assert "5 objects × 6 IFS attributes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run ifcm GAPPY", "object d, attribute t"),
        ("run ifcm GAPPY --blanks bad", "object b, attribute t"),
        ("run ifcm CARS", "needs interval values"),
        ("run alpha-beta CARS --alpha 2", "alpha must be a number from 0 to 1"),
        ("run alpha-beta CARS --measure best", "a formula or one of szmidt-kacprzyk"),
        ("run fcm CARS --clusters 9", "5 distinct"),
        ("run kmeans CARS", "invalid choice"),
        ("run recognize CARS", "samples"),
        ("run fcm missing.csv", "missing.csv"),
        ("run fcm CARS --out result.doc", ".csv"),
        ("run ifcm GAPPY --invalid drop --out GAPPY", "is the input file"),
        ("run fcm missing.csv --out nowhere/result.csv", "no folder nowhere"),
        ("run fcm CARS --report r.pdf --figure centers=./r.pdf", "two outputs"),
        ("run recognize CARS --samples PROJECT", "version-1.fwb: This is a project"),
        ("inspct CARS", "invalid choice"),
        ("inspect", "FILE"),
    ],
)
def test_bad_input_exits_2_with_one_plain_message(capsys, gappy, words, cause):
    paths = {"CARS": str(CARS), "GAPPY": str(gappy)}
    paths["PROJECT"] = str(PROJECT / "tests" / "data" / "version-1.fwb")
    assert main([paths.get(word, word) for word in words.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_the_launcher_with_no_display_points_to_the_command_line():
    lacking = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in lacking}
    ended = subprocess.run(
        [sys.executable, PROJECT / "run.py"], env=environment, capture_output=True, text=True
    )
    assert ended.returncode == 2
    assert "no display" in ended.stderr
    assert "run METHOD FILE" in ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these libraries")
def test_a_missing_qt_library_names_its_package(capsys, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(display, "_loads", lambda library: "cursor" not in library)
    assert main([]) == 2
    assert capsys.readouterr().err.endswith("apt install libxcb-cursor0\n")


def test_the_command_line_loads_no_heavy_library_for_a_small_table():
    code = (
        "import sys; from fuzzy_workbench.cli import main;"
        "main(['run', 'alpha-beta', sys.argv[1]]);"
        "heavy = {'PySide6', 'numba', 'pandas', 'scipy', 'sklearn'};"
        "sys.exit(' '.join(heavy & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", code, CARS], check=True, stdout=subprocess.DEVNULL)
