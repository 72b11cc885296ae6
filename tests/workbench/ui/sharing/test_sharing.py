import base64
import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.io.reading import Pasted
from fuzzy_workbench.model.state import Origin
from fuzzy_workbench.ui.commands import exporting
from fuzzy_workbench.ui.widgets import file_dialogs

NAMES = ["<script>a</script>", "b & 5%_", "=c|\\$", "'d' \"e\"", "Москва", "{{ 7*7 }}"]


def choose(ui, key, entry):
    action = ui.window.commands[key]
    assert action.isEnabled()
    action.submenu.aboutToShow.emit()
    next(each for each in action.submenu.actions() if entry in each.text()).trigger()
    ui.settle()
    return QApplication.clipboard().text()


def change(ui, **fields):
    ui.controller.change(ui.document, "change", replace(ui.document.state, **fields))
    ui.settle()


@pytest.fixture
def export(ui, tmp_path, monkeypatch):
    def to(name, key="export-report", working=False):
        monkeypatch.setattr(
            exporting.ReportDialog, "exec", lambda it: it.working.setChecked(working) or 1
        )
        monkeypatch.setattr(exporting, "ask_file_to_save", lambda *_: tmp_path / name)
        ui.command(key)
        return tmp_path / name

    return to


def test_the_data_and_the_result_on_show_are_copied(ui):
    ui.open_example("cars")
    assert "$(0.3, 0.5)$" in choose(ui, "copy-table-as", "LaTeX")
    ui.window.workspace.results.show_listing("Similarity")
    ui.settle()
    assert "| 1.0000 | 0.8167 | 0.7667 |" in choose(ui, "copy-results-as", "Markdown")


def test_the_copied_script_gives_the_windows_result(ui):
    ui.open_example("diseases")
    ui.set_parameters(eta=3.0)
    script = choose(ui, "copy-analysis-as", "Python") + "print(result.frame().to_json())"
    run = subprocess.run([sys.executable, "-"], input=script.encode(), capture_output=True)
    assert run.stdout.decode().splitlines()[-1] == ui.result.frame().to_json(), run.stderr


def test_the_copied_script_has_the_names_of_the_clusters(ui, capsys):
    ui.open_example("cars")
    ui.name_cluster(0, name := 'The "odd" {one}')
    exec(choose(ui, "copy-analysis-as", "Python"), script := {})
    assert script["names"] == {0: name} and name in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="the command is run by a POSIX shell")
def test_a_command_waits_for_its_table_to_be_saved(ui, tmp_path, monkeypatch):
    ui.open_table(fa.Table.of("crisp", np.random.default_rng(0).normal(size=(6, 2)), NAMES))
    original = tmp_path / "original.csv"
    original.write_text("Name,a\nx,1\n")
    change(ui, origin=Origin(str(original)))
    ui.set_parameters(clusters=2, start_centers=(-1.0, 0.5, 1.0, -0.25))
    QApplication.clipboard().setText("before")
    assert choose(ui, "copy-analysis-as", "Command") == "before"
    for path in (original, tmp_path / "it's $my table.csv"):
        monkeypatch.setattr(file_dialogs, "_answer", lambda _, path=path: [path])
        choose(ui, "copy-analysis-as", "Command")
        ui.window.workspace.banner.buttons[0].click()
        ui.settle()
    assert original.read_text() == "Name,a\nx,1\n"
    command = QApplication.clipboard().text()
    answer = json.loads(subprocess.check_output(f"{command} --json", shell=True))
    assert answer["memberships"] == ui.result.plain()["memberships"].tolist()
    ui.set_parameters(fuzzifier=1.7)
    assert "--fuzzifier=1.7" in choose(ui, "copy-analysis-as", "Command")


def test_the_html_report_stands_alone_and_keeps_names_as_text(ui, export):
    ui.open_table(fa.Table.of("crisp", np.arange(12).reshape(6, 2) ** 2, NAMES), NAMES[0])
    ui.name_cluster(0, "<b>Mine", color="#123456")
    ui.show_view("convergence")
    page = export("r.html").read_text(encoding="utf-8")
    assert not re.search(r"<script|<b>|<link|href=|url\(|src=\"(?!data:)", page)
    assert all(name in unescape(page) for name in [*NAMES, fa.gath_geva.citation])
    drawings = b"".join(map(base64.b64decode, re.findall(r"base64,([^\"]+)", page))).decode()
    assert "&lt;b&gt;Mine" in drawings and "#123456" in drawings
    assert 'alt="Convergence"' in page and "Starting centres" not in page
    assert "Starting centres" in export("w.html", working=True).read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_pdf_has_real_text_within_its_margins(ui, export):
    attributes = ["W" * 90, *(f"Attribute {n}" for n in range(39))]
    names = [*NAMES, "M" * 200, *range(53)]
    values = np.random.default_rng(0).normal(size=(60, 40)) * 1e9
    ui.open_table(fa.Table.of("crisp", values, names, attributes))
    path = export("r.pdf", working=True)
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode()
    assert all(name in text for name in NAMES)
    assert "the first 8 of 60 rows and the first 13 of 41 columns" in text
    assert f"{values[0, 11]:.4f}" in text
    boxes = subprocess.check_output(["pdftotext", "-bbox", path, "-"]).decode()
    assert max(map(float, re.findall(r'xMax="([\d.]+)', boxes))) < 595 - 48
    assert max(map(float, re.findall(r'yMax="([\d.]+)', boxes))) < 842 - 20


def test_no_export_replaces_the_file_of_another_tab(ui, tmp_path, monkeypatch):
    (page := tmp_path / "prices.html").write_text("<table>")
    ui.open_example("diseases")
    change(ui, origin=Origin(str(page)))
    ui.open_example("cars")
    monkeypatch.setattr(file_dialogs, "_answer", lambda _: [page])
    monkeypatch.setattr(exporting.ReportDialog, "exec", lambda _: True)
    for key in ("report", "results", "annotated", "table", "window"):
        ui.notices.clear()
        ui.command(f"export-{key}")
        assert "is the input file" in ui.notices[-1].text
    assert page.read_text() == "<table>"


def test_a_cancelled_report_leaves_the_earlier_file(ui, tmp_path, monkeypatch):
    ui.open_example("cars")
    (path := tmp_path / "r.pdf").write_text("earlier")
    monkeypatch.setattr(exporting, "ask_file_to_save", lambda *_: path)
    monkeypatch.setattr(exporting.ReportDialog, "exec", lambda _: True)
    # The report waits behind this, and so cannot be done before Cancel.
    cancelled = threading.Event()
    ui.controller.run_task("Waiting", lambda _: cancelled.wait(30), lambda _: None)
    ui.window.commands["export-report"].trigger()
    ui.controller.cancel()
    cancelled.set()
    ui.settle()
    assert path.read_text() == "earlier"


def test_cells_keep_every_digit_and_run_no_formula(ui):
    table = fa.Table.of("crisp", [[1 / 3], [-2e-12], [5]], ["=1+1", "up\ndown", "北\t京"], ["@a"])
    ui.open_table(table)
    cells = "Spreadsheet cells or a table for a document"
    text = choose(ui, "copy-table-as", cells)
    rows = list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    assert rows == [
        ["Object", "'@a"],
        ["'=1+1", repr(1 / 3)],
        ["up\ndown", "-2e-12"],
        ["北\t京", "5"],
    ]
    for table in (fw.example("cars"), fw.example("trucks")):
        ui.open_table(table)
        pasted = fw.read_table(Pasted(choose(ui, "copy-table-as", cells)))
        assert np.array_equal(pasted.values, table.values)
