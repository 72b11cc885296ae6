"""Seeing and changing in the window how a file was read."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

import fuzzy_workbench as fw
from fuzzy_workbench.figures.drawing.axes import horizontal_ticks, vertical_ticks
from fuzzy_workbench.figures.drawing.fonts import Font
from fuzzy_workbench.figures.drawing.picture import Axis
from fuzzy_workbench.ui.dialogs.import_dialog import ImportDialog
from fuzzy_workbench.ui.dialogs.order_dialog import OrderDialog
from plain_tables import content

SITES = (
    "Site,Seen,t_min,t_max,Zone,Notes\na,2024-03-01,1,4,N,new\nb,2023-01-15,2,6,N,\n"
    "c,2024-01-02,9,19,S,old\nd,2022-07-30,16,28,S,\n"
)
YEARS = "name,year,u,w\np,2001,1.5,2\nq,2003,2.5,1\nr,2002,8.5,9\ns,2001,9.5,7\n"


@pytest.fixture
def open_text(user, tmp_path):
    def open_text(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        user.open(tmp_path / name)

    return open_text


def roles(ui):
    sheet = ui.window.workspace.editors.editor.sheet
    return {name: sheet.role(at) for at, name in enumerate(sheet.header)}


def ids(ui):
    table = ui.document.state.table
    return {column.name: column.id for column in table.columns}


def choose(ui, menu, text):
    (action,) = (each for each in menu.actions() if each.text().replace("&", "").startswith(text))
    menu.close()
    action.trigger()
    ui.settle()


def give_role(ui, name, text):
    editor = ui.window.workspace.editors.editor
    column = editor.sheet.header.index(name)
    editor.scroll_to(-1, column)
    ui.click(
        QPoint(editor.cell_rect(-1, column).center().x(), editor.header_height - 4),
        widget=editor.viewport(),
    )
    assert editor.menu.isVisible()
    choose(ui, editor.menu, text)


def give_kind(ui, text):
    menu = ui.window.commands["kind"].menu()
    menu.aboutToShow.emit()
    choose(ui, menu, text)


def test_each_header_shows_its_role_and_a_click_changes_it(ui, user, open_text, tmp_path):
    open_text(SITES)
    before = ids(ui)
    assert roles(ui) == {
        "Site": "names",
        "t": "interval",
        "Zone": "label",
        "Seen": "date",
        "Notes": "left out",
    }
    give_role(ui, "Notes", "Label")
    give_role(ui, "Seen", "Object names")
    assert roles(ui) == {
        "Seen": "names",
        "t": "interval",
        "Notes": "label",
        "Zone": "left out",
        "Site": "left out",
    }
    assert ids(ui) == before
    ui.command("sort-up")
    table = ui.document.state.table
    assert table.unused[1].cells.tolist() == list("dbca")
    user.command("save", tmp_path / "t.fwb")
    assert content(fw.load_project(tmp_path / "t.fwb").tabs[0].state.table) == content(table)
    user.command("reload")
    assert ids(ui) == before and roles(ui)["Seen"] == "names"
    give_role(ui, "Notes", "Values")
    assert "“new” is no interval value" in ui.window.workspace.banner.notice.text


def test_unused_columns_are_edited_with_their_rows(ui, open_text):
    open_text(SITES)
    editor = ui.window.workspace.editors.editor
    editor.begin_typing(1, 4, "moved")
    editor.input.finish()
    editor.go_to(0, 0)
    ui.command("append-rows")
    assert ui.document.state.table.unused[1].cells.tolist() == ["new", "", "moved", "old", ""]


def test_the_kind_changes_and_no_number_does(ui, open_text):
    open_text(SITES)
    first = ui.document.state.table
    give_kind(ui, "Plain numbers")
    table = ui.document.state.table
    assert (table.attributes, table.values[2].tolist()) == (("t_min", "t_max"), [[9], [19]])
    give_kind(ui, "Intervals")
    assert content(ui.document.state.table) == content(first)
    give_kind(ui, "m-polar")
    assert "(2-polar)" in ui.window.workspace.status.facts.text()
    np.testing.assert_array_equal(ui.document.state.table.values, first.values)


def test_a_change_that_could_go_two_ways_asks(ui, user, open_text):
    open_text("p,q,r,s\n0.1,0.2,0.3,0.4\n0.2,0.3,0.4,0.1\n0.4,0.1,0.1,0.2\n")
    give_kind(ui, "Intuitionistic")
    user.press("Neighbouring columns")
    assert ui.document.state.table.values[0].tolist() == [[0.1, 0.2], [0.3, 0.4]]


def test_a_year_is_left_out_and_one_click_puts_it_back(ui, user, open_text):
    open_text(YEARS)
    assert roles(ui)["year"] == "left out" and ui.result.table.attributes == ("u", "w")
    user.press("Put year back")
    user.command("reload")
    assert ui.result.table.attributes == ("year", "u", "w")


def test_a_row_of_weights_is_one_click_from_use(ui, user, open_text):
    open_text("id;x;y\np;(0.1, 0.2);(0.3, 0.4)\nq;(0.5, 0.2);(0.3, 0.1)\nWeights;0.75;0.25")
    user.press("Use as the weights")
    assert ui.document.state.values["weights"] == (0.75, 0.25)


def test_a_banner_belongs_to_its_tab(ui, user, open_text):
    banner = ui.window.workspace.account
    open_text(YEARS, "first.csv")
    open_text("name,u\np,1\nq,5\nr,6\n", "second.csv")
    assert not banner.isVisible()
    ui.controller.bring_to_front(ui.controller.documents[0])
    assert "year" in banner.notice.lines[0].text
    user.command("close")
    assert not banner.isVisible()


@pytest.mark.parametrize("ticks", [horizontal_ticks, vertical_ticks])
@pytest.mark.parametrize(
    "pattern",
    [
        "regional_water_authority_monitoring_station_north_bank_upper_reach_{0}{1}",
        "Annual report of the district office {0} on the state of its roads, bridges and part {1}",
        "x" * 120 + "{0}{1}" + "y" * 50,
    ],
)
def test_shortened_names_still_differ(qapp, ticks, pattern):
    names = [pattern.format(word, number) for word in ("east", "west") for number in (1, 2, 3)]
    shown = ticks(Axis((-0.5, 5.5), names=names), (-0.5, 5.5), 300, 80, Font(12)).texts
    assert len({"".join(lines) for lines in shown}) == 6
    assert all("…" in "".join(lines) for lines in shown)


SCALES = ["meh", "so-so", "nice", "superb"], ["tad", "bit", "heap", "load"]
SURVEY = "A?,B?,C?,D?,E?,F?\n" + "".join(
    ",".join(scale[n // step % 4] for scale in SCALES for step in (1, 2, 3)) + "\n"
    for n in range(24)
)


def test_the_notes_ask_for_each_unknown_scale_and_outlast_a_cancelled_dialog(ui, user, open_text):
    def shown(kind):
        return next(each for each in ui.window.findChildren(kind) if each.isVisible())

    open_text(SURVEY)
    user.press("Import options…")
    assert "order is not known" in shown(ImportDialog).notice.notice.lines[0].text
    assert not shown(ImportDialog).notice.notice.lines[0].actions
    shown(ImportDialog).reject()
    user.press("Give their order…")
    shown(OrderDialog).reject()
    user.press("Give their order…")
    for _ in SCALES:
        user.press("&Reverse", shown(OrderDialog))
        user.press("Apply", shown(OrderDialog))
    orders = [("superb", "so-so", "nice", "meh")] * 3 + [("tad", "load", "heap", "bit")] * 3
    assert list(ui.document.state.table.orders.values()) == orders
    assert not ui.window.workspace.account.isVisible()


def test_a_button_stands_beside_the_note_that_it_answers(ui, open_text):
    rows = "".join(f"R{n},(0.{n}; 0.1),(0.2; 0.{n})\n" for n in range(1, 7))
    open_text(f"Name,x,y\n{rows}Weights,0.7,0.3\n")
    lines = ui.window.workspace.account.notice.lines
    (line,) = (x for x in lines if "Use as the weights" in [each.caption for each in x.actions])
    assert line.text.startswith("Left out")
