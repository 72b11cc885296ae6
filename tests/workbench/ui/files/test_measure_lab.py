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
from fuzzy_workbench.figures.drawing.fonts import font_families
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.report import paper_section
from fuzzy_workbench.figures.views.measures.chosen_measures import compared
from fuzzy_workbench.figures.views.measures.printed_tables import round_steps, subscripted
from fuzzy_workbench.io.own_measures import change_own_measure, own_measures_file
from fuzzy_workbench.io.reproduce.command_lines import command_words
from fuzzy_workbench.io.reproduce.scripts import python_script
from fuzzy_workbench.io.writing.latex import latex_document, latex_formula
from fuzzy_workbench.model.typed_pairs import read_pairs
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.commands.tool_commands import Tools
from fuzzy_workbench.ui.dialogs import page_choice

TUTORIAL = (Path(__file__).parents[4] / "docs" / "measure-lab.md").read_text(encoding="utf-8")
BLEND = re.search(r"```text\n(.*?)\n```", TUTORIAL, re.S)[1]
ODD_NAME = r"<b>&_% \x #{"
RAISED = "The formula was given the q-th powers."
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
    lab.tables.form.controls["measures"].menu.actions()[2].trigger()
    ui.settle()
    verdicts = {name: list(rest) for name, *rest in table_of(lab.tables.canvas).rows}
    assert len(verdicts) == len(fa.MEASURES) + 1
    assert verdicts["Similarity and divergence"] == ["holds"] * 4 + ["–"]
    assert verdicts["Kacprzyk"] == verdicts["Your formula"] == ["holds"] * 3 + ["fails", "–"]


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
    ui.controller.save_measure("Mine", text := "Mine: mean(|mu1 - mu2|)", {"measure": text})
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
    why = ui.window.workspace.results.inspector
    assert why.text.text().startswith("“Ted”: It is nearest to Viral fever")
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
    assert len(figures) == 5 and all((tmp_path / each).stat().st_size > 1000 for each in figures)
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


HONG_KIM = "1 - mean(|mu1 - mu2| + |nu1 - nu2|) / 2"
FERMATEAN = fa.Table.of(
    "fermatean",
    [[(0.9, 0.5), (0.2, 0.8)], [(0.6, 0.8), (0.7, 0.7)], [(0.3, 0.4), (0.9, 0.1)]],
    objects=["A1", "A2", "A3"],
)


def page(ui, lab, name, **options):
    lab.tables.chooser.chosen.emit(name)
    lab.tables.form.changed.emit(options, None)
    ui.settle()
    return lab.tables.canvas.pictures[0]


def rows_of(picture):
    return {name: rest for name, *rest in picture.tables[0].rows}


@pytest.mark.parametrize("kind", list(fa.Kind))
def test_every_page_works_for_every_kind(ui, kind):
    lab = lab_with(ui)
    lab.cells.changed.emit({"kind": kind.name}, None)
    lab.start_from("hong-kim" if kind.of_powers == "ifs" else "hamming")
    for name in ("pairs", "axioms", "curves", "surface")[: 3 + kind.in_degrees]:
        picture = page(ui, lab, name)
        assert picture.panels, picture.subtitle
        assert name == "surface" or picture.tables[0].rows[-1][0] == "Your formula"
    assert lab.findings.text()


def test_a_typed_formula_and_its_rivals_have_one_footing(ui, user):
    ui.open_table(FERMATEAN)
    ui.choose_method("alpha-beta")
    lab = lab_with(ui, HONG_KIM, "Mine")
    assert "Zhang–Xu 2014" in table_of(lab.tables.canvas).rows[2][0]
    rows = rows_of(page(ui, lab, "pairs", measures=("hong-kim",)))
    assert rows["Mine"] == rows["Hong–Kim"] and rows["Mine"][1] == "0.9000"
    assert "given the q-th powers" in lab.findings.text()
    user.press("Save and use", lab)
    assert ui.result.degrees()[0][0, 1] == pytest.approx(
        1 - (0.513 + 0.387 + 0.335 + 0.169) / 4, abs=1e-4
    )

    ui.set_parameters(measure=HONG_KIM)
    ui.show_view("pairs", measures=("hong-kim",))
    rows = rows_of(ui.picture)
    assert rows["Your formula on the powers"] == rows["Hong–Kim"] != rows["Your formula"]


def test_the_lab_opens_on_the_values_that_are_in_use(ui):
    ui.open_table(FERMATEAN)
    ui.choose_method("alpha-beta")
    ui.set_parameters(measure=HONG_KIM)
    cells = FERMATEAN.values
    plain = 1 - np.abs(cells[0] - cells[1]).mean()
    assert ui.result.degrees()[0][0, 1] == pytest.approx(plain)
    assert lab_with(ui).measure.values(cells, cells)[0, 0, 1] == pytest.approx(plain)


def test_the_lab_opens_on_the_measure_of_a_rankings_variant(ui):
    ui.open_example("supplier_choice")
    ui.set_parameters(variant="zhang-xu")
    assert lab_with(ui).measure.constants == {"λ": 1}


def test_a_name_on_the_command_line_has_the_labs_values(tmp_path):
    change_own_measure("Mine", f"Mine: {HONG_KIM}")
    fw.write_table(FERMATEAN, table := tmp_path / "f.csv")
    for measure in ("Mine", "hong-kim"):
        words = ["run", "rank", str(table), "--q", "3", "--measure", measure]
        assert main([*words, "--out", str(tmp_path / f"{measure}.csv")]) == 0
    assert (tmp_path / "Mine.csv").read_bytes() == (tmp_path / "hong-kim.csv").read_bytes()


def test_a_ranking_as_it_stands_goes_from_the_experts_words_to_its_sensitivity(ui, user, tmp_path):
    ui.open_example("supplier_choice")
    user.answers.append(path := tmp_path / "boran.tex")
    ui.command("export-section")
    latex = path.read_text(encoding="utf-8")
    parts = ("DM3", "The scale", "The objects", "Ideals", "winners.pdf", "one-weight.pdf")
    assert sorted(parts, key=latex.index) == list(parts) and "is defined by" not in latex
    assert all(f"{x:.4f}" in latex for x in ui.result.index)
    if shutil.which("pdflatex"):
        compiles(path)
    ui.choose_method("hierarchical")
    assert not ui.window.commands["export-section"].isEnabled()


def test_a_section_lists_where_the_winner_changes(tmp_path):
    # The two rows mirror each other, so they tie at equal weights.
    result = fa.rank(fa.Table.of("crisp", [[1, 2], [2, 1]]), weights=[4, 1])
    fw.write_section(None, path := tmp_path / "s.tex", result)
    assert re.search(r"(?s)the winner changes.*0.8 & +0.5 & 1 +& 2", path.read_text("utf-8"))


def test_a_ranking_by_score_claims_no_measure(tmp_path):
    result, path = fa.rank(FERMATEAN, variant="average"), tmp_path / "s.tex"
    assert fw.write_section("hong-kim", path, result) == []
    assert "Hong" not in path.read_text(encoding="utf-8").split(r"\clearpage")[1]
    with pytest.raises(fa.InputError, match="needs a measure or a result"):
        fw.write_section(None, path)


def test_choosing_a_rival_keeps_a_typed_formula(ui):
    ui.open_table(FERMATEAN)
    ui.choose_method("alpha-beta")
    ui.set_parameters(measure=(typed := "mean(|mu1^3 - mu2^3|)"))
    ui.show_view("compare-measures")
    ui.click(ui.at(1, 0))
    assert ui.result.measure.key and ui.document.state.measures == (f"Your formula: {typed}",)
    assert table_of(ui.pane.canvas).rows[-1][0] == "Your formula"


def test_the_fixed_cell_is_dragged_and_the_plots_follow(ui):
    lab = lab_with(ui, HONG_KIM)
    panel = page(ui, lab, "surface").panels[0]
    handle = panel.grip(Pointer(0.4, 0.2, 0.003, 0.003))
    lab.tables.canvas.intended.emit(handle.move(Pointer(0.9, 0.6, 0.003, 0.003)), object(), None)
    ui.settle()
    picture = lab.tables.canvas.pictures[0]
    assert picture.title == "Similarity to (0.6, 0.4)"
    assert "Your formula: 0.6000" in picture.panels[0].tip(Pointer(0.1, 0.1, 0.003, 0.003))
    rows = rows_of(page(ui, lab, "curves", measures=("atanassov(lambda=1)",)))
    expected = [f"{1 - abs(x / 10 - 0.6):.4f}" for x in range(11)]
    assert rows["Your formula"] == rows["Atanassov (λ=1)"] == expected


def test_q_is_swept(ui):
    lab = lab_with(ui, HONG_KIM)
    lab.cells.changed.emit({"kind": "q-rung", "power": 3}, None)
    picture = page(ui, lab, "curves", family="q", pairs="own", own_pairs="(0.9, 0.5) (0.6, 0.5)")
    expected = [1 - (0.9**q - 0.6**q) / 2 for q in range(3, 11)]
    assert list(map(float, rows_of(picture)["Your formula"])) == pytest.approx(expected, abs=5.1e-5)
    result = fa.recognize(FERMATEAN, samples=FERMATEAN, weighting="equal")
    at_ten = fa.Table.of("q-rung:10", FERMATEAN.values)
    expected = fa.recognize(at_ten, samples=at_ten, weighting="equal").distances[0]
    assert fa.value_curves(result, "q").values[-1] == pytest.approx(expected)


def test_variants_stand_side_by_side_and_travel_in_the_project(ui, user, tmp_path, start_again):
    ui.open_example("cars")
    user.press("Save", lab := lab_with(ui, BLEND, "Blend"))
    control = lab.tables.form.controls["measures"]
    for title, value in (("Blend", 1), ("Boran–Akay similarity", 3)):
        control.list.setCurrentRow([item.text() for item in control._items()].index(title))
        for step in (value + 0.5, value):
            control.sliders.controls["t"].spin.setValue(step)
    rows = rows_of(page(ui, lab, "pairs", pairs="own", own_pairs="(0.1, 0.2) (0.3, 0.4)"))
    assert {"Blend (t=1)", "Blend (t=2)", "Boran–Akay (t=3, p=2)", "Boran–Akay (t=2, p=2)"} < {
        *rows
    }
    assert rows["Blend (t=1)"] == ["S", "0.9000"] and "Blend (t=1.5)" not in rows
    user.command("save", tmp_path / "paper.fwb")
    lab.tables.form.changed.emit({"pairs": None, "measures": ("chen",)}, None)
    again = start_again()
    again.window.group(Opening).open_path(tmp_path / "paper.fwb")
    again.settle()
    assert not again.notices and rows_of(lab_with(again).tables.canvas.pictures[0]) == rows


def test_captions_state_the_weights_and_mark_a_patch(ui):
    ui.open_example("diseases")
    ui.set_parameters(measure="Plain: 1 - sum(|mu1 - mu2|) / n")
    ui.show_view("sample-by-measure", measures=("ye", "szmidt-kacprzyk(lambda=1)"))
    assert "They are ignored by: Plain." in table_of(ui.pane.canvas).note
    ui.set_parameters(measure="szmidt-kacprzyk", eta=0)
    assert table_of(ui.pane.canvas).note.startswith("Equal weights.")
    assert {"Szmidt–Kacprzyk (λ=1)", "Szmidt–Kacprzyk (λ=2)"} < {*rows_of(ui.picture)}
    ui.show_view("pairs")
    assert rows_of(ui.picture)["Ye cosine"][3] == "0.0000*"
    assert "published formula is undefined" in table_of(ui.pane.canvas).note


def test_an_entropy_with_its_hedges_weights_and_section(ui, user, tmp_path):
    ui.open_example("diseases")
    lab = lab_with(ui, "E = 1 - |mu1 - nu1|", "Mine")
    hedges = lab.tables.canvas.pictures[0]
    assert rows_of(hedges)["Mine"] == ["E", "0.4156", "0.4200", "0.2380", "0.1546", "0.1217"]
    assert {column for row, column in hedges.tables[0].bold if row == 14} == {3}
    gaps = np.abs(np.diff(ui.result.table.values)).sum(axis=(0, 2))
    assert rows_of(page(ui, lab, "weights"))["Mine"] == [f"{x:.4f}" for x in gaps / gaps.sum()]
    for name in ("e.tex", "e.docx"):
        user.answers.append(tmp_path / name)
        user.press("Export the section…", lab)
    word = zipfile.ZipFile(tmp_path / "e.docx").read("word/document.xml").decode()
    latex = (tmp_path / "e.tex").read_text(encoding="utf-8")
    for words in (
        "Linguistic hedges",
        "Attribute weights",
        "The samples",
        "Weights: Mine",
        "Bustince,",
    ):
        assert words in word and words in latex
    assert "<m:oMath>" in word and latex.count(r"\label{tab") == latex.count(r"\begin{table}")
    assert set(re.findall(r"cite\{(.*?)\}", latex)) == set(re.findall(r"bibitem\{(.*?)\}", latex))
    user.press("Save and use", lab)
    assert ui.result.weights == pytest.approx(gaps / gaps.sum())
    assert ui.window.workspace.panel.form.controls["weighting"].combo.currentText() == "Mine"


def test_an_entropys_weights_are_those_of_the_prototypes_in_use(ui, tmp_path):
    cells = [[(0.9, 0), (0.6, 0.2)], [(0, 0.8), (0.6, 0.2)], [(0.5, 0.3), (0.2, 0.4)]] * 2
    table = fa.Table.of("ifs", cells, labels=list("aabaab"))
    ui.open_table(table)
    ui.choose_method("recognize")
    ui.set_parameters(weighting="zeng-li", prototypes="means")
    gaps = np.abs(np.diff(ui.result.table.values)).sum(axis=(0, 2))
    weights = [f"{x:.4f}" for x in gaps / gaps.sum()]
    assert len(ui.result.table) == 2 and ui.result.weights == pytest.approx(gaps / gaps.sum())
    assert rows_of(page(ui, lab_with(ui, "E = pi1"), "weights"))["Zeng–Li"] == weights
    fw.write_section("zeng-li", path := tmp_path / "e.tex", ui.result)
    assert all(x in path.read_text("utf-8").partition("Attribute weights")[2] for x in weights)


def test_a_variants_own_constant_is_not_reported_as_changed(tmp_path):
    result = fa.rank(FERMATEAN, variant="zhang-xu")
    assert fw.write_section("szmidt-kacprzyk(lambda=1)", tmp_path / "z.tex", result) == []


def test_a_fermatean_section_from_python(tmp_path):
    result = fa.recognize(FERMATEAN, samples=FERMATEAN, weighting="equal")
    path = tmp_path / "f.tex"
    assert fw.write_section(HONG_KIM, path, result) == [RAISED]
    latex = path.read_text(encoding="utf-8")
    assert r"\mu _{A}^{q}" in latex and "as q varies" in latex and "entropy" not in latex
    if shutil.which("pdflatex"):
        compiles(path)


def test_round_steps_and_subscripts():
    assert round_steps(1, 10).tolist() == list(range(1, 11))
    assert round_steps(0, 0.37).tolist() == [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35]
    assert list(map(subscripted, ["t1", "λ_12", "Car1"])) == ["t₁", "λ₁₂", "Car1"]


@pytest.mark.parametrize("measure", [HONG_KIM, "zeng-li"])
def test_a_ranking_in_the_section(tmp_path, measure):
    path = tmp_path / "r.tex"
    assert fw.write_section(measure, path, fa.rank(FERMATEAN)) == (
        [] if measure == "zeng-li" else [RAISED]
    )
    keyword = {"weighting": measure} if measure == "zeng-li" else {"measure": "hong-kim"}
    latex = path.read_text(encoding="utf-8")
    assert all(f"{x:.4f}" in latex for x in fa.rank(FERMATEAN, **keyword).index)


def test_a_measure_of_mine_may_bear_the_key_of_another_kinds():
    mine = "dice: mean(|mu1 - mu2|)"
    for chosen in ("dice", mine, "mine"):
        assert compared(fa.Kind.IFS, 2, [chosen], {"dice": mine}, "ye") == [mine, "ye"]
