"""The lab and what it feeds, as the manual's walk-through uses them."""

import json
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.cli import main
from fuzzy_workbench.figures.drawing.lettering import font_families
from fuzzy_workbench.figures.export import paper_section
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.io.own_measures import change_own_measure, own_measures_file
from fuzzy_workbench.io.reproduce.command_lines import command_words
from fuzzy_workbench.io.reproduce.scripts import python_script
from fuzzy_workbench.io.writing.paper_latex import latex_document, latex_formula
from fuzzy_workbench.model.typed_pairs import read_pairs
from fuzzy_workbench.ui.commands.tool_commands import Tools
from fuzzy_workbench.ui.dialogs import page_choice

TUTORIAL = (Path(__file__).parents[4] / "docs" / "measure-lab.md").read_text(encoding="utf-8")
BLEND = re.search(r"```text\n(.*?)\n```", TUTORIAL, re.S)[1]
ODD_NAME = r"<b>&_% \x #{"
CARS = str(Path(fw.io.examples.ROOT, "examples", "cars.csv"))
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def blend(a, b, t):
    gaps = a[:, None] - b
    return 1 - (np.abs(gaps).sum(3) + t * np.abs(gaps[..., 0] - gaps[..., 1])).mean(2) / (2 + 2 * t)


def lab_with(ui, formula=None, name=""):
    ui.command("measure-lab")
    lab = ui.window.group(Tools).lab
    if formula is not None:
        lab.editor.selectAll()
        lab.editor.insertPlainText(formula)
        lab.name.setText(name)
    ui.settle()
    return lab


def table_of(canvas):
    return canvas.pictures[0].tables[0]


def compiles(path):
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    log = subprocess.run(words, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0 and "Overfull" not in log.stdout, log.stdout[-1500:]


def test_it_opens_on_the_measure_in_use_and_shows_counter_examples(ui):
    ui.open_example("cars")
    ui.set_parameters(measure="kacprzyk")
    lab = lab_with(ui)
    # From (0, 1) to (0, 0), ν and π both change by 1: S = 1 − ½√2.
    assert "S(A, B) = 0.2929" in lab.findings.text() and "Shyrai" in lab.source.text()
    lab.tables.chooser.tabs.setCurrentIndex(1)
    lab.tables.form.controls["measures"].menu.actions()[1].trigger()
    ui.settle()
    verdicts = {name: list(rest) for name, *rest in table_of(lab.tables.canvas).rows}
    assert len(verdicts) == len(fa.MEASURES) + 1
    assert verdicts["Similarity and divergence"] == ["holds"] * 4
    assert verdicts["Kacprzyk"] == verdicts["Your formula"] == ["holds"] * 3 + ["fails"]


def test_an_error_is_marked_as_it_is_typed_and_a_slider_writes_its_value(ui):
    lab = lab_with(ui)
    QTest.keyClicks(lab.editor, "mean(|mu1 - mu3|^p)")
    assert lab.editor.extraSelections()[0].cursor.selectedText() == "mu3"
    assert "no part of a cell" in lab.problem.text.text() and not lab.save.isEnabled()
    lab = lab_with(ui, "mean(|mu1 - mu2|^p)")
    assert lab.verdict.text().startswith("A distance") and not lab.editor.extraSelections()
    ui.drag_slider(lab.sliders.controls["p"].slider, 1)
    assert lab.editor.toPlainText().endswith("\np = 5 from 1 to 5")
    assert table_of(lab.tables.canvas).rows[-1][:6] == (
        *("Your formula (p=5)", "d"),
        *(f"{gap**5:.4f}" for gap in (0.1, 0.1, 1, 0.5)),
    )
    lab.editor.undo()
    assert lab.editor.toPlainText() == "mean(|mu1 - mu2|^p)"


def test_typing_outlasts_the_window_and_a_saved_measure_is_not_replaced_unasked(
    ui, user, start_again
):
    lab = lab_with(ui, BLEND, "Blend")
    user.press("Save", lab)
    lab.start_from("chen")
    lab.name.setText("Blend")
    user.press("Save", lab)
    assert fw.own_measures() == {"Blend": f"Blend: {BLEND}"}
    user.press("Replace it", lab)
    assert fw.own_measures() == {"Blend": f"Blend: {fa.MEASURES['chen'].formula}"}
    user.press("Delete", lab)
    assert not fw.own_measures()
    lab_with(ui, "mean(|mu1 - ")
    again = start_again()
    again.open_example("cars")
    assert lab_with(again).editor.toPlainText() == "mean(|mu1 - "


def test_a_named_measure_travels_in_the_project_the_script_and_the_command(
    ui, user, tmp_path, capsys
):
    ui.open_example("cars")
    user.press("Save and use", lab_with(ui, BLEND, ODD_NAME))
    control = ui.window.workspace.panel.form.controls["measure"]
    assert control.combo.currentText() == ODD_NAME
    ui.drag_slider(control.sliders.controls["t"].slider, 1)
    ui.set_parameters(clusters=2)
    cars = ui.result.table.values
    np.testing.assert_allclose(ui.result.degrees()[0], blend(cars, cars, 4), atol=5.1e-5)
    ui.show_view("compare-measures")
    assert table_of(ui.pane.canvas).rows[-1][0] == f"{ODD_NAME} (t=4)"
    user.command("save", tmp_path / "paper.fwb")

    def labels_from(words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)["labels"]

    labels, request = ui.result.labels.tolist(), ui.outcome.request
    assert (
        labels_from(["run", "alpha-beta", CARS, "--clusters=2", f"--measure={ODD_NAME}(t=4)"])
        == labels
    )
    own_measures_file().unlink()
    assert labels_from(command_words(request, ui.result, {})) == labels
    exec(python_script(request, {}), script := {})
    project = fw.load_project(tmp_path / "paper.fwb")
    assert project.tabs[0].state.measures == (f"{ODD_NAME}: {BLEND}",)
    for result in (script["result"], project.result()):
        assert np.array_equal(result.degrees(), ui.result.degrees())
        assert result.digest == ui.result.digest


def test_a_formula_that_cannot_be_read_is_set_aside_and_stays_in_the_file(ui, user, tmp_path):
    ui.open_example("cars")
    ui.controller.save_measure("Mine", "Mine: mean(|mu1 - mu2|)", use=True)
    ui.settle()
    user.command("save", path := tmp_path / "a.fwb")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "b.fwb", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"mean(|mu1 - mu2|)", b"open(mu1)"))
    project = fw.load_project(tmp_path / "b.fwb")
    assert "open(mu1)" in project.notes[0] and not project.tabs[0].state.measures
    fw.save_project(project, path)
    state = json.loads(zipfile.ZipFile(path).read("project.json"))["tabs"][0]["state"]
    assert (
        state["measures"] == [state["parameters"]["alpha-beta"]["measure"]] == ["Mine: open(mu1)"]
    )


def test_a_damaged_list_of_measures_is_never_written_over():
    change_own_measure("Later", "Later: median(mu1 - mu2)")
    change_own_measure("Mine", "Mine: mean(mu1 - mu2)")
    assert list(fw.own_measures()) == ["Mine"] and "median" in own_measures_file().read_text()
    own_measures_file().write_text("[oops")
    assert not fw.own_measures()
    with pytest.raises(fa.InputError, match="cannot be read"):
        change_own_measure("Mine", None)
    assert own_measures_file().read_text() == "[oops"


def test_the_diagnosis_stays_in_view_while_the_samples_are_edited(ui):
    ui.open_example("cars")
    ui.open_example("diseases")
    _, diseases, patients = ui.controller.documents
    samples = ui.window.workspace.panel.form.controls["samples"].combo
    assert [samples.itemText(at) for at in range(1, samples.count())] == ["Patients"]
    ui.click(ui.at(0, 3))
    why = ui.window.workspace.inspector
    assert why.text.text().startswith("Ted. It is nearest to Viral fever")
    assert "Malaria is next" in why.text.text()

    ui.window.workspace.editors.tabs.setCurrentIndex(2)
    values = patients.state.table.values.copy()
    values[3] = diseases.state.table.values[4]
    ui.controller.edit(patients, "edit", replace(patients.state.table, values=values))
    ui.settle()
    assert ui.document is patients and ui.pane.scene.result.predictions[3] == "Chest problem"
    assert "nearest to Chest problem" in why.text.text()
    ui.drag_slider(ui.window.workspace.panel.form.controls["order"].slider, -0.1)
    assert diseases.state.values["order"] == 1
    ui.command("copy-plot-latex")
    assert r"\textbf{\boldmath 0.0000}" in QApplication.clipboard().text()
    ui.choose_method("alpha-beta")
    assert ui.pane.view.name == "dendrogram"


def test_the_tables_of_one_sample(ui):
    ui.open_example("diseases")
    ui.show_view("sample-by-measure", measures=("ye",), weights="equal")
    table = table_of(ui.pane.canvas)
    assert table.rows[0][:3] == ("Ye cosine", "S", "0.9046") and (0, 2) in table.bold
    assert table.rows[0][-2] == "Viral fever" and table.note.startswith("Equal weights.")
    ui.show_view("agreement")
    assert ui.picture.subtitle.startswith("Weights from relative entropy, η = 1")
    ui.set_parameters(measure=f"Blend: {BLEND}", weighting="equal")
    assert ui.window.workspace.panel.form.controls["eta"].isHidden()
    ui.show_view("sample-curves")
    assert "from Malaria to Viral fever at t = 1." in ui.picture.subtitle
    ui.show_view("sample-curves", sample=2)
    bob, diseases = ui.result.samples.table.values[1:2], ui.result.table.values
    for t, *values in table_of(ui.pane.canvas).rows:
        assert list(map(float, values)) == pytest.approx(
            blend(bob, diseases, float(t))[0], abs=6e-5
        )
    height = np.mean(ui.picture.panels[0].y.span)
    ui.drag(ui.at(2, height), ui.at(3, height))
    assert ui.result.measure.constants["t"] == pytest.approx(3, abs=0.03)


def test_a_click_on_a_partition_cuts_there_and_the_tree_shows_the_cut(ui):
    ui.open_example("ten_cars")
    ui.show_view("closure", step="partitions")
    ui.click(ui.at(0.5, 1))
    assert table_of(ui.pane.canvas).rows[1][2].startswith("{y1, y6}, {y2, y3")
    assert ui.result.sizes.tolist() == [2, 8]
    ui.show_view("spanning-tree")
    assert [row[3] for row in table_of(ui.pane.canvas).rows] == ["kept"] * 8 + ["cut"]


def test_a_beta_that_has_no_effect_is_neither_shown_nor_kept_for_the_next_measure(ui):
    ui.open_example("cars")
    beta = ui.window.workspace.panel.form.controls["beta"]
    ui.set_parameters(measure="ye")
    ui.drag_slider(ui.window.workspace.panel.form.controls["alpha"].slider, 0.5)
    ui.set_parameters(**ui.result.parameters_at(0.8))
    assert beta.isHidden()
    ui.set_parameters(measure="similarity-divergence")
    assert beta.isVisible() and ui.result.labels.tolist() == [0, 0, 0, 1, 2]


def test_my_pairs_are_typed_a_line_each_and_all_in_sight(ui):
    tables = lab_with(ui, BLEND).tables
    assert tables.pairs.isHidden()
    tables.form.changed.emit({"pairs": "own"}, None)
    tables.pairs.setPlainText("\n".join(f"(0.{n}, 0.1) (0.1, 0.{n})" for n in range(2, 6)))
    ui.settle()
    assert table_of(tables.canvas).rows[0][2:] == tuple(f"(0.{n}, 0.1)" for n in range(2, 6))
    assert tables.pairs.isVisible() and tables.pairs.verticalScrollBar().maximum() == 0


def test_own_pairs():
    pairs = read_pairs("A1 = {<0,3; 0,2>, <1; 0>}, B1 = {<0;0>, <0;1>}\n(.1, .2) (.3, .4);")
    assert [each.tolist() for each in pairs] == [
        [[[0.3, 0.2], [1, 0]], [[0, 0], [0, 1]]],
        [[[0.1, 0.2]], [[0.3, 0.4]]],
    ]
    for text in (
        "",
        "(0, 1)",
        "(0.9, 0.9) (0, 0)",
        "{(0, 0)} {(0, 1) (1, 0) (0, 0)}",
        "(0, 0) 0.1 (0, 1)",
    ):
        with pytest.raises(fa.InputError):
            read_pairs(text)


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        (
            "d = mean(mu1 - (mu2 - t))",
            r"\sum_{i=1}^{n}\,w_{i}\,(\mu _{A}(x_{i}) - (\mu _{B}(x_{i}) - t))",
        ),
        ("d = (-t)^2 * -t * mean(mu1 * mu2)", r"{(-t)}^{2}\,(-t)\,\sum"),
        ("d = sum(mu1 * mu2) * t", r"(\sum_{i=1}^{n}\,\mu _{A}(x_{i})\,\mu _{B}(x_{i}))\,t"),
        (
            "d = 2 * 3 * (t / 2)^(1/t) * max(mu1 > mu2)",
            r"2 \cdot 3\,{(\frac{t}{2})}^{1/t}\,\max_{i}\,[",
        ),
    ],
)
def test_typesetting_keeps_the_brackets_that_matter(formula, latex):
    found = re.sub(r"\\math(open|close)\{\}|\\left|\\right", "", latex_formula(fa.measure(formula)))
    assert latex in found


def test_the_section_has_every_table(ui, user, tmp_path, monkeypatch):
    ui.open_example("diseases")
    ui.open_example("ten_cars")
    ui.set_parameters(measure=BLEND.replace("t = 2", "t = 3"))
    page_choice.choose({"style": "print", "font": font_families()[-1], "preset": "slide"})
    pages, write = [], paper_section.figure_bytes
    monkeypatch.setattr(paper_section, "figure_bytes", lambda *x: pages.append(x[1]) or write(*x))
    lab = lab_with(ui, BLEND, ODD_NAME)
    user.answers.append(path := tmp_path / "my section.tex")
    user.press("Export the section…", lab)
    latex = path.read_text(encoding="utf-8")
    for words in (
        *("on test pairs", "and the axioms", "Ted under each measure", "as t varies"),
        *("The similarity matrix C", "the transitive closure", "-cut of the", "Partitions by"),
        *("minimum spanning tree", "The clusters under each measure"),
    ):
        assert words in latex
    assert "Patients" not in latex and "Left out" not in lab.notice.text.text()
    assert "Ten cars was redone with t = 2, not 3." in lab.notice.text.text()
    assert set(pages) == {Page(preset="double-column", style="print", font=font_families()[-1])}
    assert "tree, cut at $\\alpha$ =" in latex and "$\\lambda$ =" not in latex
    figures = re.findall(r"includegraphics\[.*?\]\{(.*?)\}", latex)
    assert len(figures) == 3 and all((tmp_path / each).stat().st_size > 1000 for each in figures)
    QTest.keyClick(lab, Qt.Key.Key_Escape)
    assert not lab.isVisible()
    if shutil.which("pdflatex"):
        compiles(path)


@needs_latex
def test_every_built_in_formula_compiles(tmp_path):
    odd = fa.measure("größe_1_x = log2(|mu1 - mu2| + 1e0); d = tanh(mean(größe_1_x * Omega2))")
    parts = [latex_formula(each) for each in (*fa.MEASURES.values(), odd)]
    (tmp_path / "all.tex").write_text(latex_document(parts), encoding="utf-8")
    compiles(tmp_path / "all.tex")
