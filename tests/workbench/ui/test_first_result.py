"""What the window shows first for a table with an extreme cell and a blank."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

import fuzzy_algorithms as fa
from fuzzy_workbench.ui.editor.sheet import Tone


def test_an_extreme_cell_is_marked_and_a_blank_does_not_hide_the_result(ui):
    values = np.random.default_rng(0).normal(np.repeat([10, 30], 20)[:, None], 1, (40, 3))
    values[5, 1], values[30, 2] = -999, np.nan
    ui.open_table(fa.Table.of("crisp", values), "Readings")
    workspace = ui.window.workspace
    editor = workspace.editors.editor
    assert ui.result.labels.tolist() == [0] * 20 + [1] * 20
    assert workspace.results.current == "Clusters" and workspace.results.problems.count == 0
    assert [
        row for row, tone in enumerate(editor.sheet.tones(range(40), 2)) if tone is Tone.EXTREME
    ] == [5]
    assert "outlier" in editor.sheet.help(5, 2)
    ui.set_parameters(safeguards=False)
    assert Tone.EXTREME not in editor.sheet.tones(range(40), 2)


def test_the_wheel_changes_no_setting(ui):
    ui.open_example("case-1a")
    before, place = ui.document.state, QPointF(5, 5)
    for name in ("fuzzifier", "init"):
        for widget in ui.window.workspace.panel.form.controls[name].tab_stops():
            keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
            turn = QPoint(), QPoint(0, -120), *keys, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(widget, QWheelEvent(place, place, *turn))
    assert ui.document.state is before
