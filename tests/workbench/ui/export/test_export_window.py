from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog

from fuzzy_workbench.figures.export.formats import page_image
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.model.state import Appearance
from fuzzy_workbench.ui.commands.figure_commands import Figures
from fuzzy_workbench.ui.dialogs import page_choice
from fuzzy_workbench.ui.dialogs.appearance_dialog import AppearanceDialog
from fuzzy_workbench.ui.dialogs.export_dialog import ExportDialog
from fuzzy_workbench.ui.widgets import file_dialogs

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def answer(monkeypatch):
    """Sets what the next file dialog returns."""
    return lambda path: monkeypatch.setattr(file_dialogs, "_answer", lambda dialog: [path])


def press(ui, key, modifiers=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget() or ui.window, key, modifiers)
    ui.settle()


def open_dialog(ui):
    ui.window.activateWindow()
    QTest.qWaitForWindowActive(ui.window)
    QTest.keyClick(ui.window, Key.Key_E, CTRL)
    ui.settle()
    return next(each for each in ui.window.findChildren(ExportDialog) if each.isVisible())


def click(ui, button):
    ui.click(QPoint(8, button.height() // 2), widget=button)


def texts_of(path):
    return [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


def test_panels_and_own_words_reach_the_file_and_the_page_is_remembered(ui, answer, tmp_path):
    ui.open_example("cars")
    dialog = open_dialog(ui)
    for _ in range(3):
        QTest.keyClick(dialog.form.controls["preset"].combo, Key.Key_Down)
    click(ui, dialog.ticks["matrix"])
    QTest.keyClicks(dialog.editor.texts["title"], "<b> & co")
    QTest.keyClicks(dialog.editor.names[0], "Saloons")
    ui.settle()
    assert dialog.preview.figure.pictures[1].title == "(b) <b> & co"
    answer(tmp_path / "a.svg")
    click(ui, dialog.save)
    assert {"(b) <b> & co", "Saloons (3)"} <= set(texts_of(tmp_path / "a.svg"))
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == "175mm"
    assert open_dialog(ui).measures.text().startswith("175 × 100 mm")


def test_nothing_ticked_cannot_be_saved(ui):
    ui.open_example("cars")
    dialog = open_dialog(ui)
    click(ui, dialog.ticks["dendrogram"])
    assert dialog.notice.isVisible() and not dialog.save.isEnabled()


def test_the_figure_keeps_the_zoom_and_options_on_screen(ui):
    ui.open_example("case-2b")
    ui.show_view("rectangles", x="x2", y="x1")
    whole, viewport = ui.pane.canvas.placed[0].frame, ui.pane.canvas.viewport()
    place = QPointF(ui.at(0, 0))
    still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(place, viewport.mapToGlobal(place), QPoint(), QPoint(0, 360), *still, False)
    QApplication.sendEvent(viewport, turn)
    ui.settle()
    shown = ui.pane.canvas.placed[0].frame
    exported = page_image(open_dialog(ui).preview.figure, Page(dpi=30))[1][0]
    assert (exported.frame.xs, exported.frame.ys) == (shown.xs, shown.ys) != (whole.xs, whole.ys)
    assert exported.panel.x.label == "x2"


def test_a_comparison_is_exported_whole(ui):
    ui.open_example("trucks")
    ui.command("pin")
    ui.set_parameters(fuzzifier=3.0)
    dialog = open_dialog(ui)
    click(ui, dialog.form.controls["caption"].check)
    figure = dialog.preview.figure
    shown = zip("ab", ui.pane.canvas.pictures, strict=True)
    assert [each.title for each in figure.pictures] == [f"({a}) {each.title}" for a, each in shown]
    assert "(m): 2 " in figure.caption and "(m): 3 " in figure.caption


def test_labels_and_colours_show_at_once_and_undo_by_field(ui):
    ui.open_example("cars")
    ui.command("appearance")
    editor = ui.window.findChild(AppearanceDialog).editor
    QTest.keyClicks(editor.texts["x"], "Likeness")
    click(ui, editor.swatches[0])
    picker = editor.findChild(QColorDialog)
    picker.setCurrentColor(QColor("#ff00ff"))
    picker.accept()
    ui.settle()
    assert ui.picture.panels[0].x.label == "Likeness"
    assert (ui.pixels() == (255, 0, 255)).all(axis=2).any()
    ui.command("undo")
    ui.command("undo")
    assert ui.document.state.appearance == Appearance()
    assert editor.texts["x"].text() == ""


def test_one_shortcut_copies_a_slide(ui):
    ui.open_example("cars")
    QApplication.clipboard().clear()
    press(ui, Key.Key_C, CTRL | Qt.KeyboardModifier.ShiftModifier)
    assert QApplication.clipboard().image().size().toTuple() == (1920, 1080)


def test_every_view_is_saved_beside_what_is_there(ui, answer, tmp_path):
    ui.open_example("cars")
    answer(folder := tmp_path / "plots")
    folder.mkdir()
    page_choice.choose({"dpi": 30})
    (folder / "matrix.png").write_text("mine")
    ui.command("export-figure")
    dialog = ui.window.findChild(ExportDialog)
    assert dialog.save.isDefault()
    dialog.every.click()
    ui.settle()
    assert (folder / "matrix.png").read_text() == "mine"
    assert {"dendrogram.png", "matrix-2.png"} <= {each.name for each in folder.iterdir()}


def test_the_window_is_saved_with_a_plot_that_is_painted_again(ui, answer, tmp_path):
    ui.open_example("cars")
    answer(tmp_path / "a.png")
    size, viewport = ui.window.size(), ui.pane.canvas.viewport()
    (x, y), on_screen = viewport.mapTo(ui.window, QPoint()).toTuple(), ui.pixels()
    ui.command("export-window")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (2 * size).toTuple()
        plot = np.array(image.convert("RGB"), int)[2 * y :, 2 * x :]
    plot = plot[: 2 * on_screen.shape[0], : 2 * on_screen.shape[1]]
    assert abs(plot[::2, ::2] - on_screen).mean() < 4
    assert (plot[::2, ::2] != plot[1::2, 1::2]).any(axis=2).mean() > 0.01


def test_presenting_is_live_and_leaves_the_window_as_it_was(ui):
    ui.open_example("trucks")
    ui.open_example("cars")
    ui.window.workspace.banner.show_notice(None)
    ui.settle()
    window, before = ui.window, ui.window.workspace.plots.geometry()
    press(ui, Key.Key_F5)
    stage = window.group(Figures).stage
    assert window.isFullScreen() and ui.pane.isVisible()
    assert not any(
        part.isVisible()
        for part in (window.workspace.editors, window.workspace.panel, window.toolbar)
    )
    sliders = {name: each for name, each in stage.sliders.controls.items() if each.isVisible()}
    assert set(sliders) == {"alpha", "beta", "measure", "clusters"}
    ui.drag_slider(sliders["alpha"].slider, 1)
    assert ui.result.cluster_count == 5
    QTest.keyClick(sliders["measure"].combo, Key.Key_Down)
    ui.settle()
    assert ui.result.parameters.measure == sliders["measure"].shown[1] != "similarity-divergence"
    QTest.keyClick(stage.methods, Key.Key_Down)
    ui.settle()
    assert ui.document.state.method != "alpha-beta"
    assert window.workspace.panel.methods.currentText() == stage.methods.currentText()
    ui.choose_method("alpha-beta")
    press(ui, Key.Key_PageDown)
    assert ui.pane.view.name != "dendrogram"
    press(ui, Key.Key_PageUp, CTRL)
    assert ui.document.state.name == "Trucks" and stage.sliders.controls["clusters"].isVisible()
    press(ui, Key.Key_Escape)
    assert (
        not window.isFullScreen()
        and window.workspace.editors.isVisible()
        and window.toolbar.isVisible()
    )
    assert window.workspace.plots.geometry() == before
    assert not window.commands["present"].isChecked()


def test_closing_the_last_table_ends_the_presentation(ui):
    ui.open_example("cars")
    press(ui, Key.Key_F5)
    ui.command("close")
    assert not ui.window.isFullScreen() and ui.window.welcome.isVisible()


def test_the_dialog_closes_when_another_table_arrives(ui):
    ui.open_example("cars")
    closed = []
    open_dialog(ui).rejected.connect(lambda: closed.append(True))
    ui.open_example("customers")
    assert closed
