"""Ranking in the window, and its ways in and out."""

import csv
import json
import shlex
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.cli import main
from fuzzy_workbench.io.projects.contents import Project, Tab
from fuzzy_workbench.io.reading import Pasted, read
from fuzzy_workbench.io.reading.guessing.criteria import ranking_values
from fuzzy_workbench.io.reproduce.command_lines import command_line, command_words
from fuzzy_workbench.io.reproduce.scripts import python_script
from fuzzy_workbench.io.sheet_settings import after_reading
from fuzzy_workbench.model.saved_result import SavedResult
from fuzzy_workbench.model.state import Origin, State
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.dialogs.conversion_dialog import ConversionDialog
from fuzzy_workbench.ui.widgets.weights_control import WeightsControl

BORAN = [0.546, 0.385, 0.702, 0.375, 0.3]
# Opricovic and Tzeng's mountains have closeness 0.762, 0.722 and 0.238.
MOUNTAINS = "Peak,Risk,Height\nType,cost,benefit\nA,1,3000\nB,2,3750\nC,5,4500\nWeights,0.5,0.5\n"
FUZZY = """S;Price;Care
Aim;min;max
A;(0.5, 0.4);(0.6, 0.3)
B;(0.7, 0.2);(0.7, 0.2)
C;(0.2, 0.4);(0.5, 0.4)
Weights;(0.9, 0.1);(0.5, 0.3)
"""


def written(folder, text):
    (path := folder / "sheet.csv").write_text(text, encoding="utf-8")
    return path


def click(ui, widget):
    ui.click(widget.rect().center(), widget=widget)


def lines(ui):
    return next(each for each in ui.window.findChildren(WeightsControl) if each.isVisible()).lines


@pytest.fixture
def mountains(ui, tmp_path):
    ui.window.group(Opening).open_path(written(tmp_path, MOUNTAINS))
    ui.settle()
    buttons = ui.window.findChildren(QPushButton)
    click(ui, next(x for x in buttons if x.text() == "Rank with these weights and costs"))
    return ui


def test_the_example_gives_borans_closeness_from_the_experts_words(ui):
    ui.open_example("supplier_choice")
    assert ui.result.index == pytest.approx(BORAN, abs=6e-4)
    assert ui.picture.title == "Supplier choice · A3 ranks first of 5, ahead of A1"
    assert ui.picture.caption.startswith("Ranking · Boran's TOPSIS") and not ui.picture.subtitle
    for view in ("winners", "one-weight", "rank-variants", "rank-measures"):
        ui.show_view(view)
        assert ui.picture.title.startswith("Supplier choice · A3 ")


def test_combining_experts_leads_on_to_the_ranking(ui):
    ui.open_table(fw.example("supplier_choice"))
    ui.command("combine_experts")
    click(ui, ui.window.findChild(ConversionDialog).rank)
    assert ui.result.summary() == "A3 ranks first of 5"


def test_a_sheets_weights_and_costs_are_one_click_away(mountains):
    assert mountains.result.index == pytest.approx([0.762, 0.722, 0.238], abs=6e-4)


def test_a_drag_of_a_slider_is_one_step_and_a_click_turns_a_direction(mountains):
    ui = mountains
    ui.drag_slider(lines(ui)[1].slider, 0.95)
    assert ui.result.weights == pytest.approx([0.05, 0.95], abs=0.03)
    assert "C ranks first" in ui.picture.title and lines(ui)[0].slider.value() < 9
    ui.command("undo")
    assert ui.result.weights.tolist() == [0.5, 0.5]
    click(ui, lines(ui)[0].direction)
    assert ui.result.order.tolist() == [2, 1, 0] and lines(ui)[0].direction.text() == "max"


def test_the_plots_say_where_the_winner_flips_and_set_the_weight(mountains):
    ui = mountains
    ui.show_view("winners")
    assert ui.picture.title == "sheet · B overtakes A if Risk weighs below 0.43"
    ui.drag(ui.at(0.5, 0), ui.at(0.4, 0))
    assert ui.result.order[0] == 1
    ui.show_view("one-weight")
    ui.drag(ui.at(ui.result.levels[0], 0.5), ui.at(0.8, 0.5))
    assert ui.result.weights == pytest.approx([0.8, 0.2], abs=0.011)
    ui.show_view("rank-variants")
    ui.click(ui.at(0, 2))
    assert ui.result.parameters.index == "vikor"


def test_a_slider_takes_over_from_an_entropy_and_a_variant_resets_the_options(mountains):
    ui = mountains
    ui.set_parameters(weighting="shannon")
    assert ui.result.weights[0] > 0.9
    ui.drag_slider(lines(ui)[0].slider, 0.3)
    ui.set_parameters(scale="none")
    ui.set_parameters(variant="topsis-range")
    used = ui.result.parameters
    assert (used.weighting, used.scale) == ("own", "range") and ui.result.weights[0] < 0.4


def test_any_row_can_be_the_weights(ui):
    ui.open_table(fa.Table.of("crisp", [[1, 3], [5, 2], [4, 6]]))
    ui.controller.select(ui.document, np.array([0]))
    ui.command("row-as-weights")
    assert ui.result.weights.tolist() == [0.25, 0.75] and len(ui.result.table) == 2


@pytest.mark.parametrize(
    ("row", "costs"),
    [
        (",-,+", ("Risk",)),
        ("Goal,Max,MIN", ("Height",)),
        (",C,B", ("Risk",)),
        ("Unit,c,m", None),
        ("Type,-1,1", ("Risk",)),
        ("Direction,+1,−1", ("Height",)),
        ("Tipo,Custo,Benefício", ("Risk",)),
    ],
)
def test_a_row_of_directions_is_found(tmp_path, row, costs):
    table = read(written(tmp_path, MOUNTAINS.replace("Type,cost,benefit", row))).table
    assert ranking_values(table).get("cost") == costs and len(table.rows_in_use) == 3


@pytest.mark.parametrize(
    "sheet",
    [
        "{header}{body}{weights}{aims}",
        "{header}{body},,,,\n{aims}{weights}",
        "{weights}{aims}{header}{body}",
        "{header}{aims}{weights}{body}",
    ],
)
def test_what_has_a_weight_and_a_direction_is_a_criterion_wherever_those_stand(tmp_path, sheet):
    text = sheet.format(
        header="Car,Price,Year,Class,Risk\n",
        body="A,90,2015,3,High\nB,120,2018,2,Low\nC,150,2020,3,Medium\nD,70,2012,1,Low\n",
        weights="Weightage,0.4,0.3,0.2,0.1\n",
        aims="Type,-1,1,1,-1\n",
    )
    table = read(written(tmp_path, text)).table
    values = ranking_values(table)
    assert values == {"weights": (0.4, 0.3, 0.2, 0.1), "cost": ("Price", "Risk")}
    used = fa.rank(table, **values).table
    assert used.attributes == ("Price", "Year", "Class", "Risk") and list(used.objects) == [*"ABCD"]


def test_a_column_that_is_named_as_a_criterion_is_no_year_or_label(tmp_path, capsys):
    path = written(tmp_path, "Car,Price,Year,Class\nA,9,2015,3\nB,12,2018,2\nC,15,2020,3\n")
    flags = ["--cost=year", "--weights=Class=2", f"--annotate={tmp_path / 'b.csv'}", "--json"]
    assert main(["run", "rank", str(path), *flags]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["attributes"] == ["Price", "Year", "Class"]
    assert answer["weights"] == [0.25, 0.25, 0.5]


def ranked(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_window_and_the_command_both_rank_by_the_sheets_own_rows(ui, tmp_path, capsys):
    path = written(tmp_path, MOUNTAINS.replace("Risk", '"Risk, %"'))
    ui.window.group(Opening).open_path(path)
    ui.settle()
    ui.controller.set_method(ui.document, "rank")
    ui.settle()
    for index in (ui.result.index, ranked(capsys, "run", "rank", path)["index"][:3]):
        assert index == pytest.approx([0.762, 0.722, 0.238], abs=6e-4)


def test_flags_come_before_the_sheets_rows_and_a_note_says_how_to_do_without(tmp_path, capsys):
    words = "run", "rank", written(tmp_path, MOUNTAINS.replace("0.5,0.5", "3,1"))
    usual = ranked(capsys, *words)
    assert usual["weights"] == [0.75, 0.25] and usual["order"] == [0, 1, 2]
    assert ranked(capsys, *words, "--weights=1,4")["weights"] == [0.2, 0.8]
    assert ranked(capsys, *words, "--weighting=shannon")["weights"][0] > 0.9
    note = next(x for x in usual["notes"] if "--cost" in x)
    bare = ranked(capsys, *words, *shlex.split(note.partition("give")[2].rstrip(".")))
    assert bare["weights"] == [0.5, 0.5] and bare["order"] == [2, 1, 0]


def test_a_copied_command_does_without_the_rows_that_the_window_did_without(tmp_path, capsys):
    path = written(tmp_path, MOUNTAINS.replace("0.5,0.5", "3,1"))
    request = State.of("t", read(path).table).with_method("rank").request({})
    answer = ranked(capsys, *command_words(request, request.run(), {"": [Origin(str(path))]}))
    assert answer["weights"] == [0.5, 0.5] and answer["order"] == [2, 1, 0]


def test_a_reload_brings_the_sheets_new_weights_unless_the_user_set_others(mountains, tmp_path):
    ui = mountains
    written(tmp_path, MOUNTAINS.replace("0.5,0.5", "3,1"))
    ui.command("reload")
    assert ui.result.weights.tolist() == [0.75, 0.25]
    ui.set_parameters(weights=(1, 4))
    written(tmp_path, MOUNTAINS)
    ui.command("reload")
    assert ui.result.weights.tolist() == [0.2, 0.8]


def test_a_reload_brings_them_after_an_edit_too_but_not_to_an_entropy(mountains, tmp_path):
    ui = mountains
    ui.controller.edit(ui.document, "delete", ui.document.state.table.take_rows(np.arange(3)))
    written(tmp_path, MOUNTAINS.replace("Type,cost,benefit", "Type,benefit,cost"))
    ui.command("reload")
    assert ui.result.costs.tolist() == [False, True]
    ui.set_parameters(weighting="shannon")
    for text in (MOUNTAINS.partition("Weights")[0], MOUNTAINS):
        written(tmp_path, text)
        ui.command("reload")
    assert ui.result.weights[0] > 0.9


def test_a_column_of_words_needs_no_weight_or_direction(tmp_path):
    rows = "".join(f"car {n},{'ab'[n % 2]},{n % 5},{'xyz'[n % 3]},{n % 7}\n" for n in range(12))
    text = f"Car,Class,Price,Make,Seats\nType,,cost,,benefit\nWeights,,3,,1\n{rows}"
    table = read(written(tmp_path, text)).table
    result = fa.rank(table, **ranking_values(table))
    assert result.table.attributes == ("Price", "Seats")
    assert (result.weights.tolist(), result.costs.tolist()) == ([0.75, 0.25], [True, False])


def test_a_header_that_reads_like_directions_stays_the_header(tmp_path):
    table = read(written(tmp_path, "Type,B,C\nfig,red,soft\nnut,tan,hard\nyam,red,hard\n")).table
    assert len(table) == 3 and not ranking_values(table)


def test_an_object_of_ones_stays_an_object(tmp_path):
    table = read(written(tmp_path, "Name,a,b,c\nAnn,1,-1,1\nBo,2,3,1\nCy,1,1,-1\n")).table
    assert len(table.rows_in_use) == 3 and not ranking_values(table)


def test_the_flips_and_the_agreement_are_tables_of_the_command_line(tmp_path):
    flips, agreement = tmp_path / "f.csv", tmp_path / "a.csv"
    tables = [f"--table=Flips={flips}", f"--table=Agreement={agreement}"]
    assert main(["run", "rank", str(written(tmp_path, MOUNTAINS)), "--cost=Risk", *tables]) == 0
    assert "Risk,0.5,0.427,B,A" in flips.read_text(encoding="utf-8")
    assert "VIKOR,B" in agreement.read_text(encoding="utf-8")


def test_weights_and_costs_stay_with_their_attributes_in_a_project(tmp_path):
    table = read(written(tmp_path, FUZZY)).table
    values = ranking_values(table)
    assert values == {"weights": ((0.9, 0.1), (0.5, 0.3)), "cost": ("Price",)}
    state = State.of("t", table).with_method("rank").with_values(values)
    state = state.with_table(table.with_column(1, name="Care").take_attributes(np.array([1, 0])))
    request = state.request({})
    tab = Tab("t", state, saved=SavedResult.of(request, request.run()))
    fw.save_project(Project((tab,)), tmp_path / "t.fwb")
    again = fw.load_project(tmp_path / "t.fwb").result()
    assert again.index == pytest.approx(fa.rank(table, **values).index) and not again.warnings


def test_a_script_and_a_command_give_the_same_ranking(tmp_path, capsys):
    table = read(path := written(tmp_path, FUZZY)).table
    state = replace(State.of("t", table), method="rank").with_values(ranking_values(table))
    request, origins, namespace = state.request({}), {"": [Origin(str(path))]}, {}
    result = request.run()
    words = command_words(request, result, origins)
    assert "--cost=Price" in command_line(words, windows=True) and main([*words, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["index"] == [*result.index, None] and answer["order"] == result.order.tolist()
    exec(python_script(request, origins), namespace)
    assert namespace["result"].index.tolist() == result.index.tolist()


def test_the_sheet_comes_back_with_ranks_and_a_report_has_the_working(qapp, tmp_path, capsys):
    path, back, report = written(tmp_path, MOUNTAINS), tmp_path / "b.csv", tmp_path / "r.html"
    outputs = [f"--annotate={back}", f"--report={report}", "--working"]
    assert main(["run", "rank", str(path), "--cost", "Risk", "--weights", "1,2", *outputs]) == 0
    rows = list(csv.DictReader(back.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["Rank"] for row in rows] == ["", "2", "1", "3", ""]
    assert "Anti-ideal" in report.read_text(encoding="utf-8")
    assert "The sheet's own" not in capsys.readouterr().out


def test_a_pinned_ranking_stands_beside_every_view_and_sliders_come_on_stage(mountains):
    ui = mountains
    ui.command("pin")
    ui.set_parameters(weights=(1, 9))
    pin = ui.document.state.pins[0]
    ui.controller.set_view_state(ui.document, replace(ui.document.view_state, compared=pin.id))
    for view in ("ranking", "winners", "one-weight", "rank-variants", "rank-measures"):
        ui.show_view(view)
        assert [bool(each.panels) for each in ui.pane.canvas.pictures] == [True, True]
    ui.command("present")
    ui.drag_slider(lines(ui)[0].slider, 0.9)
    assert ui.result.order[0] == 0
    ui.command("present")


def test_the_experiments_have_tables_and_can_be_plotted(mountains):
    ui = mountains
    ui.show_view("winners")
    ui.catch_up()
    ui.window.workspace.results.show_listing("Flips")
    ui.settle()
    assert ui.window.workspace.results.listing.columns[2][:2].tolist() == [0.184, 0.427]
    for found in (fa.sweep_weight(ui.result, "Risk"), fa.compare_rankings(ui.result)):
        assert fw.plot(found).png and all(len(found.frame(x)) for x in found.listings())


@pytest.mark.parametrize("total", ["", "1"])
def test_working_past_the_weights_is_no_criterion(total):
    rows = "A,20,180,4,2\nB,25,200,5,1\nC,18,160,2,4\nD,30,170,7,3\n"
    text = f"Car,Price,Speed,Room,Rank\n{rows}Weight,0.5,0.3,0.2,{total}\nType,cost,max,max,\n"
    values = ranking_values(read(Pasted(text)).table)
    assert values == {"weights": (0.5, 0.3, 0.2), "cost": ("Price",)}


def type_into(ui, row, column, text):
    editor = ui.window.workspace.editors.editor
    editor.go_to(row, column)
    editor.setFocus()
    QTest.keyClicks(QApplication.focusWidget(), text[0])
    QTest.keyClicks(QApplication.focusWidget(), text[1:])
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    ui.settle()


def rearrange(ui):
    table = ui.document.state.table.take_rows(np.array([3, 0, 1, 2])).with_column(1, name="Danger")
    ui.controller.edit(ui.document, "sort", table.take_attributes(np.array([1, 0])))
    ui.settle()


def test_reset_goes_back_to_the_sheets_weights_and_costs_wherever_they_now_are(mountains):
    ui = mountains
    type_into(ui, 3, 1, "1.5")
    rearrange(ui)
    ui.set_parameters(variant="vikor", weighting="shannon", cost=("Height",))
    ui.command("reset")
    assert ui.result.parameters.variant == "topsis"
    assert (ui.result.weights.tolist(), ui.result.costs.tolist()) == ([0.25, 0.75], [False, True])


def test_an_edit_to_the_row_of_weights_sets_them_in_the_same_step(mountains):
    ui = mountains
    rearrange(ui)
    ui.set_parameters(weights=(1, 4))
    type_into(ui, 1, 1, "3100")
    assert ui.result.weights.tolist() == [0.2, 0.8]
    type_into(ui, 0, 1, "4.5")
    assert ui.result.weights == pytest.approx([0.9, 0.1])
    ui.command("undo")
    assert ui.result.weights.tolist() == [0.2, 0.8]
    for text in ("1x", "1.5"):
        type_into(ui, 0, 2, text)
    assert ui.result.weights.tolist() == [0.25, 0.75]


def test_a_row_chosen_as_the_weights_is_followed_too(ui):
    ui.open_table(fa.Table.of("crisp", [[1, 3], [5, 2], [4, 6]]))
    ui.controller.select(ui.document, np.array([0]))
    ui.command("row-as-weights")
    type_into(ui, 0, 1, "12")
    assert ui.result.weights.tolist() == [0.8, 0.2]
    for column, text in ((2, "3x"), (2, "4")):
        type_into(ui, 0, column, text)
    assert ui.result.weights.tolist() == [0.75, 0.25]


def test_a_bad_weight_is_told_until_it_is_mended_or_reloaded(mountains):
    ui, box = mountains, mountains.window.workspace.panel.problem
    type_into(ui, 3, 1, "1.5")
    type_into(ui, 3, 2, "1x")
    assert ui.result.weights.tolist() == [0.75, 0.25] and "row of weights" in box.notice.text
    ui.command("reload")
    assert ui.result.weights.tolist() == [0.5, 0.5] and box.notice is None


def test_leaving_out_a_column_with_no_weight_is_no_edit_to_the_weights(mountains):
    ui = mountains
    type_into(ui, 3, 2, "1x")
    ui.set_parameters(weights=(1, 4))
    table = replace(ui.document.state.table, left_out_attributes=frozenset({1}))
    ui.controller.edit(ui.document, "leave out", table)
    assert ui.document.state.values["weights"] == (1, 4)


def test_a_row_that_takes_the_place_of_the_weights_is_not_them():
    table = read(Pasted(MOUNTAINS + "Total,8,11250\n")).table
    assert table.left_out_rows == {3, 4}
    assert ranking_values(table.take_rows(np.array([0, 1, 2, 4])))["weights"] == (0.5, 0.5)


@pytest.mark.parametrize(
    ("sheet", "weights"),
    [
        (FUZZY.replace("(0.9, 0.1);(0.5, 0.3)", "0.4;0.6"), (0.15, 0.6)),
        (
            "S,a_mu,a_nu,b_mu,b_nu\nA,.5,.4,.6,.3\nB,.7,.2,.7,.2\nC,.2,.4,.5,.4\nWeights,.4,,.6,\n",
            (0.15, 0.6),
        ),
        (
            "Car,Price,Class,Make,Seats\n"
            + "".join(f"c{n},{n % 5},{'ab'[n % 2]},{'xyz'[n % 3]},{n % 7}\n" for n in range(12))
            + "Weights,3,,,1\n",
            (0.15, 0, 1),
        ),
    ],
    ids=["among cells", "under pairs of columns", "beside categories"],
)
def test_a_row_of_plain_numbers_is_followed_in_any_table(ui, tmp_path, sheet, weights):
    ui.window.group(Opening).open_path(written(tmp_path, sheet))
    ui.settle()
    ui.choose_method("rank")
    type_into(ui, len(ui.document.state.table) - 1, 1, "0.15")
    assert ui.document.state.values["weights"] == weights
    assert ui.window.workspace.panel.problem.notice is None


def test_a_converted_table_opens_without_its_converted_row_of_weights():
    table = fa.conversions.crisp_to_ifs(read(Pasted(MOUNTAINS)).table)
    assert not after_reading(State.of("t", table)).parameters


def test_reset_reload_and_a_project_keep_to_a_row_chosen_as_the_weights(ui, tmp_path):
    sheet = "Name,a,b\nP,5,2\nMine,{},3\nQ,4,6\nR,2,9\n"
    ui.window.group(Opening).open_path(written(tmp_path, sheet.format(1)))
    ui.settle()
    ui.controller.select(ui.document, np.array([1]))
    ui.command("row-as-weights")
    written(tmp_path, sheet.format(12))
    ui.command("reload")
    assert ui.result.weights.tolist() == [0.8, 0.2]
    ui.set_parameters(weights=(1, 1))
    written(tmp_path, sheet.format(9))
    ui.command("reload")
    assert ui.result.weights.tolist() == [0.5, 0.5]
    fw.save_project(Project((Tab("a", ui.document.state),)), path := tmp_path / "p.fwb")
    ui.controller.add(*fw.load_project(path).documents())
    ui.command("reset")
    assert ui.result.weights.tolist() == [0.75, 0.25]


def test_the_ranking_stays_in_view_while_the_experts_words_are_edited(ui):
    ui.open_example("supplier_choice")
    combined, ratings = ui.controller.documents
    before = ui.result.index[0]
    ui.controller.bring_to_front(ratings)
    type_into(ui, 0, 1, "VB")
    assert ui.controller.analysed is combined and ui.pane.scene.result.index[0] < before
