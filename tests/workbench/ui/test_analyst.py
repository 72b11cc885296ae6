"""From a sheet with gaps to named clusters on that sheet, and on to next month's rows."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.ui.commands import exporting, opening
from fuzzy_workbench.ui.editor.table_sheet import TableSheet

ROWS = [f"S{n},{n % 5 + 40 * (n > 9)}.5,{n % 3 + 20 * (n > 9)}.25" for n in range(20)]


@pytest.fixture
def sheet(ui, tmp_path):
    (path := tmp_path / "may.csv").write_text("\n".join(["Site,Width,Height", "Gap,,", *ROWS]))
    ui.window.group(opening.Opening).open_path(path)
    ui.settle()
    return ui


def test_new_rows_appear_in_the_plot_and_their_sheet_comes_back(sheet, tmp_path, monkeypatch):
    (new := tmp_path / "june.csv").write_text(
        "Height,Site,Width\n21.5,a,42.5\n1.5,b,2.5\n90.5,c,3.5\n"
    )
    monkeypatch.setattr(opening, "ask_files_to_open", lambda *_: [new])
    monkeypatch.setattr(exporting, "ask_file_to_save", lambda *_: tmp_path / "out.csv")
    sheet.name_cluster(1, "Large")
    fitted = sheet.result.run.trace
    sheet.command("place-new-rows")
    assert sheet.result.run.trace is fitted
    assert [key.text for key in sheet.picture.legend][-2:] == [
        "New (2)",
        "New, like no cluster (1)",
    ]
    sheet.controller.bring_to_front(sheet.controller.documents[-1])
    sheet.settle()
    sheet.command("export-annotated")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert lines[1:3] == ["21.5,a,42.5,2,Large,1,no", "1.5,b,2.5,1,,1,no"] and lines[3].endswith(
        "yes"
    )

    fw.save_project(sheet.window.context.session.snapshot(), tmp_path / "p.fwb")
    assert fw.load_project(tmp_path / "p.fwb").tabs[0].state.values["assign"]


def test_copied_results_have_a_line_for_each_row(sheet):
    results = sheet.window.workspace.results
    results.show_listing("Objects")
    sheet.settle()
    results.grid.setFocus()
    sheet.command("select-all")
    sheet.command("copy")
    lines = [line.split("\t")[:2] for line in QApplication.clipboard().text().splitlines()]
    assert lines[:2] == [["Gap", ""], ["S0", "1"]] and len(lines) == 21


def test_a_report_holds_what_was_looked_at_under_the_clusters_names(sheet, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "ask_file_to_save", lambda *_: tmp_path / "r.html")
    monkeypatch.setattr(exporting.ReportDialog, "exec", lambda _: True)
    sheet.name_cluster(1, "Large")
    for view in ("heat-map", "portrait"):
        sheet.show_view(view)
    sheet.command("export-report")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count("<img") == 3 and 'alt="Heat map"' in page
    assert ">Large</th>" in page and "Has high" in page and "Most iterations" not in page


def test_a_name_that_passes_to_other_members_is_pointed_out(ui):
    ui.open_table(fa.Table.of("crisp", [[x] for x in (0, 1, 2, 10, 11, 12, 40, 41, 42)]))
    ui.choose_method("hierarchical")
    ui.set_parameters(clusters=3)
    ui.name_cluster(0, "Lowest")
    notes = ui.window.workspace.panel.findings.notes
    assert "Lowest" not in notes.text()
    ui.set_parameters(clusters=2)
    assert ui.outcome.coloring.names == {0: "Lowest"} and "“Lowest”" in notes.text()


def test_a_pin_of_another_start_shows_both_objectives_and_the_start(ui):
    ui.open_example("trucks")
    ui.command("pin")
    ui.set_parameters(start_rows=None)
    then, now = (picture.subtitle for picture in ui.pane.canvas.pictures)
    assert "Objective" in then and "Objective" in now and "x, v, z" in then and "x, v, z" not in now
    ui.choose_method("hierarchical")
    ui.show_view("centers")
    assert all(
        "Silhouette" in each.subtitle and "Objective" not in each.subtitle
        for each in ui.pane.canvas.pictures
    )


def test_a_total_that_is_left_out_does_not_flatten_the_bars():
    table = replace(fa.Table.of("crisp", [[1], [2], [3], [600]]), left_out_rows=frozenset([3]))
    assert TableSheet(table, glyphs=True).bars(range(3), 1)[:, 0, 1].tolist() == [0, 0.5, 1]
