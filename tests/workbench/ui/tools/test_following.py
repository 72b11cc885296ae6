from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QDialog

import fuzzy_algorithms as fa
import fuzzy_workbench as fw
from fuzzy_workbench.model.edits_columns import rename_column
from fuzzy_workbench.model.edits_rows import leave_out_rows


def confirm(ui, key, **settings):
    if key == "conversion-settings":
        ui.window.workspace.editors.source_bar.settings.click()
    else:
        ui.command(key)
    dialog = next(each for each in ui.window.findChildren(QDialog) if each.isVisible())
    dialog.change(settings)
    dialog.confirm.click()
    ui.settle()
    return ui.document


def edit(ui, document, table):
    ui.controller.edit(document, "edit", table)
    ui.settle()


def set_first(ui, document, value):
    values = document.state.table.values.copy()
    values[0, 0] = value
    edit(ui, document, replace(document.state.table, values=values))


def first(document):
    return document.state.table.values[0, 0].tolist()


@pytest.fixture
def pair(ui):
    ui.open_table(fa.Table.of("crisp", np.r_[1:11, 51:61][:, None]), "Plain")
    return ui.document, confirm(ui, "margins_to_intervals", margin=1, unit="absolute")


def test_edits_settings_and_undo_never_leave_the_table_behind(ui, pair):
    source, made = pair
    ui.controller.edit(source, "edit", replace(source.state.table, values=np.ones((20, 1, 1))))
    assert ui.outcome.stale
    ui.controller.undo(source)
    confirm(ui, "conversion-settings", margin=2)
    set_first(ui, source, 5)
    assert first(made) == ui.result.table.values[0, 0].tolist() == [3, 7]
    ui.command("undo")
    assert first(made) == [4, 6] and made.history.undo_label is None

    set_first(ui, made, [0, 9])
    assert "no longer follows" in ui.window.workspace.banner.text.text()
    edit(ui, source, source.state.table.take_rows(np.arange(2, 20)))
    assert first(made) == [0, 9]
    ui.command("undo")
    assert first(made) == [2, 4] and len(ui.result.table) == 18
    ui.command("redo")
    assert first(made) == [0, 9] and len(ui.result.table) == 20


def test_a_failure_stops_the_results_down_the_chain(ui, pair):
    source, made = pair
    last = confirm(ui, "intervals_to_ifs")
    set_first(ui, source, 1e300)
    assert ui.outcome.stale and "cannot follow its source" in str(ui.outcome.error)
    with pytest.raises(fa.InputError, match="before it had caught up"):
        ui.window.context.session.snapshot().result()
    set_first(ui, source, 121)
    assert first(last) == pytest.approx([119 / 121, 0]) and not ui.outcome.stale
    ui.window.workspace.editors.source_bar.detach.click()
    set_first(ui, source, 3)
    assert first(made) == [2, 4] and first(last)[1] == 0


def test_a_link_is_whole_after_reopening_and_outlives_its_source(ui, pair, tmp_path):
    fw.save_project(ui.window.context.session.snapshot(), tmp_path / "p.fwb")
    project = fw.load_project(tmp_path / "p.fwb")
    source, made = project.documents()
    ui.controller.add(made, source)
    ui.settle()
    assert not project.notes and made.state.table is project.tabs[1].state.table
    assert made.state.table.made_by == pair[1].state.table.made_by
    set_first(ui, source, 7)
    assert (first(made), first(pair[1])) == ([6, 8], [0, 2])
    ui.controller.close(source)
    assert ui.window.workspace.editors.source_bar.text.text() == "Made from Plain (closed)"
    confirm(ui, "conversion-settings", margin=3)
    assert first(made) == [4, 10]


def test_months_keep_their_names_and_marks_through_an_update(ui):
    days = pd.date_range("2023-01-01", "2023-12-31", freq="5D").repeat(2)
    warmth = days.month.isin([5, 6, 7, 8, 9]) * 20 + np.arange(len(days)) % 7 / 3
    frame = pd.DataFrame(
        {"Date": days, "Site": ["Oslo", "Bergen"] * 73, "t": warmth, "u": warmth**2}
    )
    ui.open_table(fw.read_table(frame, label="Site"))
    source, made = ui.document, confirm(ui, "groups_to_intervals")
    edit(ui, made, leave_out_rows(made.state.table, [11]))
    ui.name_cluster(int(ui.result.labels[6]), "Summer")
    table = source.state.table.with_labels(source.state.table.labels, "Town").take_rows(
        np.arange(145, 13, -1)
    )
    edit(ui, source, rename_column(table, 1, "Warmth"))
    table, names = made.state.table, ui.names_by_row()
    summer = {n for n, id in zip(table.objects, table.row_ids, strict=True) if names.get(id)}
    assert summer == {f"{site} 2023-0{m}" for site in ("Oslo", "Bergen") for m in range(5, 10)}
    assert table.objects[list(table.left_out_rows)].tolist() == ["Oslo 2023-12"]
    assert len(table) == 22 and table.attributes == ("Warmth", "u")


def test_combined_tabs_follow_each_expert(ui):
    for name, level in (("Ann", 0.2), ("Bo", 0.4)):
        ui.open_table(fa.Table.of("ifs", [[[level, 0.1]], [[0.7, 0.2]], [[0.1, 0.8]]]), name)
    ann, made = ui.controller.documents[0], confirm(ui, "combine_experts", operator="mean")
    set_first(ui, ann, [0.8, 0.1])
    assert first(made) == pytest.approx([0.6, 0.1])
    confirm(ui, "conversion-settings", weights="Ann=3")
    assert first(made) == pytest.approx([0.7, 0.1])


def test_tabs_that_were_converted_apart_are_recognised_on_one_scale(ui):
    ui.open_table(fa.Table.of("crisp", [[0], [10], [90], [100]], labels="aabb"))
    known = confirm(ui, "crisp_to_ifs")
    ui.open_table(fa.Table.of("crisp", [[80], [95]]))
    plain, converted = ui.document, confirm(ui, "crisp_to_ifs")
    assert ui.controller.tables_that_fit(known) == [plain, converted]
    ui.controller.bring_to_front(known)
    ui.choose_method("recognize")
    for samples in (plain, converted):
        ui.set_parameters(samples=samples.id)
        assert ui.result.samples.table.values[:, 0, 0] == pytest.approx([0.8, 0.95])
    set_first(ui, plain, 20)
    assert ui.result.predicted_classes.tolist() == ["a", "b"]
