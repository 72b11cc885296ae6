"""Drives the real window with mouse and key events."""

import gc
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionSlider

from fuzzy_workbench.model.colors import with_cluster_styled
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.opening import Examples
from fuzzy_workbench.ui.widgets.mouse import Throttle

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def groups_of(result):
    """The objects' names, cluster by cluster, in sorted order."""
    names = result.table.objects
    return sorted(list(names[result.labels == each]) for each in range(result.cluster_count))


def double_click(widget, point):
    """Qt's own leaves the button down, and the window would take all that follows for a drag."""
    QTest.mouseDClick(widget, LEFT, PLAIN, point)
    QTest.mouseRelease(widget, LEFT, PLAIN, point)


class Driver:
    def __init__(self, window):
        # As in the program: the collector must not destroy widgets from a worker thread.
        gc.disable()
        self.window, self.controller = window, window.controller
        self.notices = []
        self.controller.noticed.connect(self.notices.append)
        window.resize(1366, 740)
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)

    def dispose(self):
        self.controller.shut_down()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect(1)
        gc.enable()

    @property
    def unexpected_errors(self):
        return [notice.details for notice in self.notices if notice.details]

    @property
    def document(self):
        return self.controller.current

    @property
    def outcome(self):
        return self.controller.outcome(self.document)

    @property
    def result(self):
        assert not self.outcome.stale, self.outcome.error
        return self.outcome.result

    @property
    def pane(self):
        return self.window.workspace.plots.active

    @property
    def picture(self):
        return self.pane.canvas.pictures[-1]

    def settle(self, seconds=120):
        """Wait until all work is done and drawn."""
        deadline, quiet = time.monotonic() + seconds, 0
        while quiet < 3:
            QApplication.processEvents()
            quiet = 0 if self.controller.jobs else quiet + 1
            time.sleep(0.001 if self.controller.jobs else 0)
            assert time.monotonic() < deadline, [job.label for job in self.controller.jobs]

    def catch_up(self):
        """The commands and the numbers follow a moment after a drag."""
        QTest.qWait(80)
        for timer in self.window.findChildren(Throttle):
            while timer.isActive():
                QTest.qWait(5)

    def open_example(self, name):
        self.window.group(Examples).open_example(name)
        self.settle()

    def open_table(self, table, name="Table"):
        document = Document(State.of(name, table))
        document.baseline = document.state
        self.controller.add(document)
        self.settle()

    def command(self, key):
        QApplication.processEvents()  # as between any two things that a user does
        self.window.context.catch_up()  # on Windows a timer of 0 ms may take another round
        action = self.window.commands[key]
        assert action.isEnabled(), key
        action.trigger()
        self.settle()

    def choose_method(self, name):
        self.controller.set_method(self.document, name)
        self.settle()

    def set_parameters(self, **changes):
        self.controller.set_parameters(self.document, changes)
        self.settle()

    def name_cluster(self, cluster, name, **style):
        state, outcome = self.document.state, self.outcome
        named = with_cluster_styled(
            state.appearance.clusters, outcome.result, outcome.coloring, cluster, name=name, **style
        )
        appearance = replace(state.appearance, clusters=named)
        self.controller.change(self.document, "name", replace(state, appearance=appearance))
        self.settle()

    def names_by_row(self):
        """The name that the user gave to each row's cluster, or None; by row id."""
        names, result = self.outcome.coloring.names, self.result
        return dict(
            zip(result.table.row_ids.tolist(), map(names.get, result.labels.tolist()), strict=True)
        )

    def show_view(self, name, **options):
        self.pane.choose(name)
        self.controller.set_view_options(self.document, name, options)
        self.settle()
        assert self.pane.view.name == name

    def fill_with_plot(self):
        self.click(self.pane.fill.rect().center(), widget=self.pane.fill)

    def at(self, x, y, panel=0):
        """The canvas pixel that shows a point of the data."""
        frame = self.pane.canvas.placed[panel].frame
        return QPointF(float(frame.x(x)), float(frame.y(y))).toPoint()

    def click(self, point, modifiers=PLAIN, widget=None):
        QTest.mouseClick(widget or self.pane.canvas.viewport(), LEFT, modifiers, point)
        self.settle()

    def drag(self, start, end, widget=None, steps=4, midway=None):
        """`midway` is called with the button still down at the end point."""
        widget = widget or self.pane.canvas.viewport()
        QTest.mouseMove(widget, start)
        QTest.mousePress(widget, LEFT, PLAIN, start)
        for step in range(1, steps + 1):
            QTest.mouseMove(widget, start + (end - start) * (step / steps))
            self.settle()
        if midway:
            midway()
        QTest.mouseRelease(widget, LEFT, PLAIN, end)
        self.catch_up()
        self.settle()

    def drag_slider(self, slider, share, **rest):
        """Drag a slider's handle to a share of its length."""
        option = QStyleOptionSlider()
        slider.initStyleOption(option)
        handle = slider.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, slider
        )
        end = QPointF(
            handle.width() / 2 + share * (slider.width() - handle.width()), handle.center().y()
        )
        self.drag(handle.center(), end.toPoint(), slider, **rest)

    def pixels(self):
        """What the canvas shows, as rows × columns × RGB."""
        image = self.pane.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]

    def screenshot(self, path):
        self.window.grab().save(str(path))
