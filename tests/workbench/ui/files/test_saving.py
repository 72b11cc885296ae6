import errno
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import fuzzy_algorithms as fa
from fuzzy_workbench.io.projects.project_file import load_project
from fuzzy_workbench.ui.commands.opening import Opening
from fuzzy_workbench.ui.commands.saving import Saving

FIXTURE = Path(__file__).parents[3] / "data" / "version-1.fwb"


@pytest.fixture
def path(ui, user, tmp_path):
    """The window holds the cars, saved in this file."""
    ui.open_example("cars")
    user.command("save", tmp_path / "cars")
    return tmp_path / "cars.fwb"


def names(path):
    return [tab.state.name for tab in load_project(path).tabs]


def saved_alpha(path):
    return load_project(path).tabs[0].state.values["alpha"]


def test_a_project_reopens_to_the_same_result_and_picture(ui, user, tmp_path, start_again):
    ui.open_example("diseases")
    ui.open_example("case-2b")
    # Going by way of other counts leaves the clusters in colours that a fresh run would not give.
    for clusters in (7, 3):
        ui.set_parameters(clusters=clusters, seed=4)
    ui.name_cluster(0, "Mine")
    user.command("save", tmp_path / "work.fwb")
    again = start_again()
    again.window.group(Opening).open_path(tmp_path / "work.fwb")
    again.settle()
    np.testing.assert_array_equal(again.result.memberships, ui.result.memberships)
    np.testing.assert_array_equal(again.pixels(), ui.pixels())
    assert not again.window.isWindowModified()
    for driver in (ui, again):
        driver.controller.bring_to_front(driver.controller.documents[0])
        driver.settle()
    np.testing.assert_array_equal(again.result.distances, ui.result.distances)


def test_every_tab_of_the_first_format_opens(ui, user):
    user.open(FIXTURE)
    assert ui.document.state.name == "Diagnosis" and len(ui.controller.documents) == 11
    for document in ui.controller.documents[:-1]:
        # Straight from the diagnosis, its samples would keep that in view.
        ui.controller.bring_to_front(None)
        ui.controller.bring_to_front(document)
        ui.settle()
        shown = document.view_state.shown[0]
        assert ui.picture.panels and shown in ("", ui.pane.view.name)
        options = document.view_state.options.get(shown, {})
        assert options.items() <= ui.pane.view.settings(ui.result, options).as_dict().items()
        assert (ui.controller.pinned(document) is None) == (document.view_state.compared is None)
    assert not ui.window.isWindowModified()


def test_the_title_follows_changes_and_undo(ui, user, path):
    assert ui.window.windowTitle().startswith("cars") and not ui.window.isWindowModified()
    table = ui.document.state.table
    values = table.values.copy()
    values[0, 0] = 0.1
    ui.controller.edit(ui.document, "edit", replace(table, values=values))
    assert ui.window.isWindowModified()
    user.command("undo")
    assert not ui.window.isWindowModified()
    user.command("split")
    assert ui.window.isWindowModified()
    user.command("save")
    assert not ui.window.isWindowModified()


def test_what_is_being_typed_is_saved(ui, user, path):
    spin = ui.window.workspace.panel.findChild(QWidget, "alpha").spin
    ui.window.activateWindow()
    ui.settle()
    spin.setFocus()
    assert spin.hasFocus()
    spin.selectAll()
    QTest.keyClicks(spin, "0.5")
    user.command("save")
    assert saved_alpha(path) == 0.5


def test_closing_asks_only_about_unsaved_work(ui, user, tmp_path):
    ui.open_example("cars")
    user.command("close")
    ui.open_example("cars")
    ui.set_parameters(alpha=0.5)
    user.command("close", "Cancel")
    user.command("quit", "Save", "Cancel")
    assert ui.window.isVisible() and ui.document is not None
    user.command("close", "Discard")
    ui.open_example("cars")
    ui.set_parameters(alpha=0.6)
    user.command("quit", "Save", tmp_path / "last.fwb")
    assert not ui.window.isVisible() and saved_alpha(tmp_path / "last.fwb") == 0.6


def test_a_failed_save_keeps_the_window_and_the_earlier_file(ui, user, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    ui.set_parameters(alpha=0.5)
    monkeypatch.setattr("os.fsync", full)
    user.command("quit", "Save")
    assert ui.window.isVisible() and ui.window.isWindowModified()
    assert "No space left" in ui.window.workspace.banner.notice.text
    assert path.read_bytes() == before


def test_closing_waits_for_a_running_save(ui, user, path):
    ui.set_parameters(alpha=0.5)
    gate, saving = threading.Event(), ui.window.group(Saving)
    ui.window.context.session.write(path, lambda monitor: gate.wait(20), lambda _: None)
    saving.save()
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    assert not ui.window.close()
    QTimer.singleShot(0, gate.set)
    assert ui.window.close()
    assert saved_alpha(path) == 0.5


def test_a_change_during_a_save_is_still_unsaved(ui, path):
    ui.set_parameters(alpha=0.5)
    ui.window.group(Saving).save()
    ui.set_parameters(alpha=0.6)
    assert saved_alpha(path) == 0.5 and ui.window.isWindowModified()


def test_a_second_project_overwrites_neither(ui, user, path, tmp_path):
    other = tmp_path / "other.fwb"
    other.write_bytes(FIXTURE.read_bytes())
    before = path.read_bytes()
    ui.set_parameters(alpha=0.5)
    user.open(other)
    assert ui.controller.documents[0].state.values["alpha"] == 0.5
    user.command("save", "Cancel")
    user.answers.append("Discard")
    user.press("Close the other tabs")
    assert other.read_bytes() == FIXTURE.read_bytes()
    user.command("save")
    assert names(other) == names(FIXTURE) and path.read_bytes() == before


def test_a_project_opened_twice_keeps_its_references_apart(ui, user, tmp_path):
    (tmp_path / "copy.fwb").write_bytes(FIXTURE.read_bytes())
    for path in (FIXTURE, FIXTURE, tmp_path / "copy.fwb"):
        user.open(path)
    assert len(ui.controller.documents) == 22
    samples = ui.controller.find(ui.document.state.values["samples"])
    assert samples in ui.controller.documents[11:]


def test_later_work_is_not_saved_over_a_closed_project(ui, user, path):
    user.command("close")
    ui.open_example("seedlings")
    user.command("save", "Cancel")
    assert names(path) == ["Cars"]


@pytest.mark.parametrize(("answer", "kept"), [("Keep", ["Cars"]), ("Remove", [])])
def test_a_closed_tab_leaves_the_file_only_on_request(ui, user, path, answer, kept):
    ui.open_example("seedlings")
    user.command("save")
    ui.window.context.close_document(ui.controller.documents[0])
    user.command("save", answer)
    user.command("save")
    assert names(path) == ["Seedlings", *kept]


def test_a_file_changed_elsewhere_is_not_silently_overwritten(user, path):
    path.write_bytes(FIXTURE.read_bytes())
    user.command("save", "Cancel")
    assert path.read_bytes() == FIXTURE.read_bytes()
    user.command("save", "Overwrite")
    assert names(path) == ["Cars"]


def test_a_damaged_project_is_refused_in_the_banner(ui, user, tmp_path):
    (tmp_path / "cut.fwb").write_bytes(FIXTURE.read_bytes()[:900])
    user.open(tmp_path / "cut.fwb")
    assert "damaged" in ui.window.workspace.banner.notice.text and ui.document is None


@pytest.mark.parametrize("previews_from", [0, 10**9], ids=["previewed", "plain"])
def test_names_keep_their_clusters_in_a_save_before_the_result(
    ui, user, tmp_path, start_again, monkeypatch, previews_from
):
    monkeypatch.setattr(
        "fuzzy_algorithms.methods.cmeans.context._PREVIEW_FROM_VALUES", previews_from
    )
    ui.open_table(fa.generate(fa.Recipe(size=10, gap=9)))
    for cluster, name in enumerate("ABC"):
        ui.name_cluster(cluster, name)
    state = ui.document.state
    user.command("save", tmp_path / "work.fwb")
    before, last_cluster_first = ui.names_by_row(), np.argsort(-ui.result.labels)
    ui.controller.edit(ui.document, "sort", state.table.take_rows(last_cluster_first))
    ui.window.group(Saving).save()
    ui.settle()
    user.ui = again = start_again()
    user.open(tmp_path / "work.fwb")
    assert ui.names_by_row() == before == again.names_by_row()


def test_a_cell_being_typed_is_in_the_first_save(ui, user, tmp_path):
    ui.open_example("seedlings")
    ui.window.workspace.editors.editor.begin_typing(0, 1, "77")
    user.command("save-as", tmp_path / "work.fwb")
    assert load_project(tmp_path / "work.fwb").tabs[0].state.table.values[0, 0, 0] == 77


def test_a_save_during_save_as_spares_the_earlier_file(ui, user, path, tmp_path):
    before, gate, saving = path.read_bytes(), threading.Event(), ui.window.group(Saving)
    ui.window.context.session.write(path, lambda monitor: gate.wait(20), lambda _: None)
    user.answers.append(tmp_path / "new.fwb")
    saving.save_as()
    ui.controller.set_parameters(ui.document, {"alpha": 0.5})
    saving.save()
    gate.set()
    ui.settle()
    assert path.read_bytes() == before and saved_alpha(tmp_path / "new.fwb") == 0.5


def test_work_is_unsaved_again_once_its_file_has_gone(ui, user, path):
    path.unlink()
    user.command("close", "Save")
    assert names(path) == ["Cars"]


def test_changed_plots_stay_unsaved_beside_another_project(ui, user, path):
    user.command("split")
    user.open(FIXTURE)
    user.answers.append("Cancel")
    user.press("Close the other tabs")
    assert "Not saved: Cars" in user.asked[-1]
