"""From a key or the wheel to the editor's painted frame."""

from functools import partial

import inputs
import rows
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from timing import timed
from window import Paints, in_window, pause, until

from driver import PLAIN

REPEATS = 20


def press(key, modifiers=PLAIN):
    QTest.keyClick(QApplication.focusWidget(), key, modifiers)


def turn_wheel(widget):
    place, still = QPointF(80, 80), (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase)
    turn = QWheelEvent(place, widget.mapToGlobal(place), QPoint(), QPoint(0, -120), *still, False)
    QApplication.sendEvent(widget, turn)


def measure(bench, count):
    bench.frame_after(partial(bench.add, inputs.clustered("interval", count), "ifcm"))
    editor = bench.window.workspace.editors.editor
    paints = Paints(editor.viewport())

    def painted(act, *arguments):
        pause(0.02)
        paints.expect()
        return timed(lambda: (act(*arguments), until(lambda: paints.done)))[0]

    def select_all():
        bench.click(editor.cell_rect(1, 1).center(), widget=editor.viewport())
        seconds = painted(press, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        bench.settle()
        assert len(bench.document.selection) == count
        return seconds

    def edit(number):
        for character in f"[0, {number}]":
            QTest.keyClicks(QApplication.focusWidget(), character)
        if number % 2:
            pause(0.15)  # so that it meets the analysis of the edit before, which starts late
        seconds = painted(press, Qt.Key.Key_Return)
        assert bench.document.state.table.values[1 + number, 0].tolist() == [0, number]
        return seconds

    times = {"Select All": [select_all() for _ in range(REPEATS)]}
    bench.click(editor.cell_rect(1, 1).center(), widget=editor.viewport())
    times["Edit a cell"] = [edit(number) for number in range(REPEATS)]
    bench.settle()
    times["Scroll"] = [painted(turn_wheel, editor.viewport()) for _ in range(REPEATS)]
    times["Page Down"] = [painted(press, Qt.Key.Key_PageDown) for _ in range(REPEATS)]
    for action, each in times.items():
        rows.felt(f"{action}, {count:,} rows", each, 0.05)
    bench.close_tables()


def script(bench):
    for count in inputs.sizes(100_000):
        measure(bench, count)


in_window(script)
