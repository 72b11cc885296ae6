"""Pipes as Windows gives them: in a code page, and invalid once closed."""

import errno
import io
import os
import sys

import pytest

import fuzzy_workbench as fw
from fuzzy_resources import ROOT
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.reproduce.scripts import python_script
from fuzzy_workbench.model.request import Request

CARS = str(ROOT / "examples" / "cars.csv")


def piped(monkeypatch, name, raw):
    monkeypatch.setattr(sys, name, io.TextIOWrapper(raw, "cp1252", write_through=True))
    return raw


def test_results_and_messages_are_utf8(monkeypatch):
    out, err = (piped(monkeypatch, name, io.BytesIO()) for name in ("stdout", "stderr"))
    assert (main(["run", "alpha-beta", CARS]), main(["inspect", "北京.csv"])) == (0, 2)
    assert "α" in out.getvalue().decode() and "北京.csv" in err.getvalue().decode()


def test_a_copied_script_prints_greek(monkeypatch):
    script = python_script(Request.of("alpha-beta", fw.example("cars"), {}, {}), {})
    out = piped(monkeypatch, "stdout", io.BytesIO())
    exec(script, {})
    assert "α" in out.getvalue().decode()


@pytest.mark.parametrize("words", [["inspect", CARS], ["--version"]])
def test_a_closed_pipe_is_no_error(monkeypatch, tmp_path, capsys, words):
    class Closed(io.FileIO):
        def write(self, data):
            if os.path.sameopenfile(self.fileno(), first.fileno()):
                raise OSError(errno.EINVAL, "Invalid argument")
            return len(data)

    with (tmp_path / "pipe").open("wb") as first, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(Closed(first.name, "w"))))
        assert main(words) == 0
    assert not capsys.readouterr().err


def test_the_launcher_works_with_no_streams_at_all(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["inspect", CARS]), main(["inspect", "nothing.csv"])) == (0, 2)
