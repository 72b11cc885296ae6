from dataclasses import replace

import numpy as np
import pytest

import fuzzy_algorithms as fa
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.table_changes import describe_changes, describe_moves
from fuzzy_workbench.ui.commands.file_changes import FileChanges
from fuzzy_workbench.ui.commands.opening import Opening

ROWS = {f"p{at}": f"{at % 4 + 50 * (at > 9)},{at % 3 + 50 * (at > 9)}" for at in range(20)}


def save(path, rows, header="name,x,y"):
    """As Excel does: the file is replaced."""
    draft = path.with_suffix(".tmp")
    draft.write_text("\n".join([header, *(f"{name},{cells}" for name, cells in rows.items())]))
    draft.replace(path)


def open_file(ui, path):
    ui.window.group(Opening).open_path(path)
    ui.settle()


def told(ui):
    notice = ui.window.workspace.file_banner.notice
    return notice.text if notice else ""


def checked(ui):
    ui.window.group(FileChanges).watch.check()
    ui.settle()
    return told(ui)


def push(ui, place):
    ui.settle()  # a banner that has only just appeared is not laid out yet
    button = ui.window.workspace.file_banner.buttons[place]
    ui.click(button.rect().center(), widget=button)


@pytest.fixture
def path(ui, tmp_path):
    save(path := tmp_path / "plots.csv", ROWS)
    open_file(ui, path)
    ui.set_parameters(clusters=2)
    return path


def test_a_replaced_file_is_noticed_each_time_and_reload_says_what_changed(ui, path, qtbot):
    rows = dict(reversed(ROWS.items())) | {"p0": "51,52", "new": "1,1"}
    del rows["p5"]
    save(path, rows)
    qtbot.waitUntil(lambda: told(ui) == "plots.csv has changed since it was read.")
    assert "p5" in ui.document.state.table.objects
    push(ui, 0)
    assert told(ui) == (
        "Reloaded: 1 row added (new); 1 row removed (p5); 1 row edited, in 2 cells (p0); rows in "
        "another order. 1 row moved to another cluster (p0)."
    )
    save(path, {name: f"{cells},{len(name)}" for name, cells in rows.items()}, "name,east,y,z")
    qtbot.waitUntil(lambda: "has changed" in told(ui))
    push(ui, 0)
    assert told(ui).startswith("Reloaded: 1 column added (z); 1 column renamed (x → east).")
    ui.command("undo")
    assert not told(ui)


def test_the_same_content_a_missing_file_and_our_own_export_are_no_change(ui, path):
    save(path, ROWS)
    assert not checked(ui)
    path.unlink()
    assert not checked(ui)
    table = ui.document.state.table.take_rows(np.arange(5))
    ui.window.context.session.write(path, lambda _: write_table(table, path), lambda _: None)
    ui.settle()
    assert not checked(ui)


def test_the_notice_goes_with_its_tab_and_once_dismissed_waits_for_the_next_change(ui, path):
    document = ui.document
    save(path, ROWS | {"p1": "9,9"})
    assert checked(ui)
    ui.open_table(fa.Table.of("crisp", np.eye(4)))
    assert not told(ui)
    ui.controller.bring_to_front(document)
    push(ui, 1)
    assert not checked(ui)
    save(path, ROWS | {"p1": "88,8"})
    assert checked(ui)


@pytest.mark.parametrize("changes", [{}, {"p1": "9,9"}])
def test_a_project_knows_whether_its_file_changed_while_it_was_closed(ui, path, changes):
    ui.window.context.session.save(project := path.with_suffix(".fwb"))
    ui.settle()
    ui.controller.close(ui.document)
    save(path, ROWS | changes)
    open_file(ui, project)
    assert bool(told(ui)) == bool(changes)


def test_clusters_that_only_swap_numbers_have_lost_no_row():
    result = fa.fcm(fa.Table.of("crisp", [[0], [1], [9], [10]]), clusters=2)
    swapped = replace(result, labels=1 - result.labels)
    assert describe_moves(result, swapped) == "No row moved to another cluster."


def test_a_column_that_changed_its_role_is_named():
    table = fa.Table.of("crisp", np.eye(2))
    other = replace(table, left_out_attributes=frozenset({1}))
    assert describe_changes(table, other) == "1 column in another role (x2)"


def test_a_word_taken_for_a_number_stays_so_after_reload(ui, tmp_path):
    save(path := tmp_path / "rain.csv", ROWS | {"p1": "T,1", "p2": "T,2"})
    open_file(ui, path)
    bar = ui.window.workspace.results.problems.word_bar
    bar.number.setText("0.01")
    bar.as_number.click()
    save(path, ROWS | {"p1": "T,1", "p2": "T,2", "p3": "T,0"})
    ui.command("reload")
    assert ui.document.state.table.values[1:4, 0, 0].tolist() == [0.01] * 3
    assert told(ui).startswith("Reloaded: 1 row edited, in 1 cell (p3).")
