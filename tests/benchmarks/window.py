"""The real window, opened by the program's own code, with clocks on its frames and stalls."""

from contextlib import contextmanager
from time import perf_counter

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionSlider

from driver import LEFT, PLAIN, Driver
from fuzzy_workbench.app import open_window
from fuzzy_workbench.figures.qt_application import application
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.window import MainWindow


def in_window(script, warmed_up=True):
    """Call `script(bench)` inside the event loop of `open_window`."""
    failures = []

    def run():
        (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))
        try:
            bench = Bench(window)
            if warmed_up:
                bench.wait_for_warm_up()
            script(bench)
            assert not bench.unexpected_errors, bench.unexpected_errors
        except Exception as error:
            failures.append(error)
        window.controller.shut_down()
        window.closed.emit()

    QTimer.singleShot(0, application(), run)
    open_window()
    if failures:
        raise failures[0]


def until(condition, seconds=300):
    deadline, waker = perf_counter() + seconds, QTimer(interval=20)
    waker.start()
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        if perf_counter() > deadline:
            raise TimeoutError("The window never reached the state that was waited for.")


def pause(seconds):
    end = perf_counter() + seconds
    until(lambda: perf_counter() > end)


@contextmanager
def heartbeat():
    """Yields a list that gathers the times between the beats of a 5 ms timer."""
    gaps, last = [], perf_counter()

    def beat():
        nonlocal last
        gaps.append(perf_counter() - last)
        last = perf_counter()

    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    yield gaps
    timer.stop()
    beat()


class Paints(QObject):
    """`done` turns true with a widget's next paint. `until` sees it once that is flushed."""

    def __init__(self, widget):
        super().__init__(widget)
        self.done = False
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.done |= event.type() == QEvent.Type.Paint
        return False

    def expect(self):
        self.done = False


class Bench(Driver):
    def __init__(self, window):
        super().__init__(window)
        self._paints = Paints(self.pane.canvas.viewport())
        self.pane.canvas.painted.connect(self._paints.expect)

    def wait_for_warm_up(self):
        ended = []
        self.controller.prepare_in_background(ended.append)
        until(lambda: ended)

    def settle(self):
        """Wait until all work is done and its picture is on the screen."""
        until(lambda: not self.controller.jobs and (self._paints.done or self.document is None))

    def frame_after(self, act):
        """Seconds from the start of `act` to the painted frame of its final result."""
        self._paints.expect()
        start = perf_counter()
        act()
        self.settle()
        seconds = perf_counter() - start
        assert not self.outcome.stale, self.outcome.error
        return seconds

    def wait_for_picture_of(self, wanted):
        """Wait for a frame that shows a result which passes `wanted`."""
        shown, canvas = [], self.pane.canvas

        def painted():
            current = canvas.placed and canvas.placed[0].panel in canvas.pictures[0].panels
            if current and self.pane.scene and wanted(self.pane.scene.result):
                shown.append(True)

        canvas.painted.connect(painted)
        until(lambda: shown and self._paints.done)
        canvas.painted.disconnect(painted)

    def add(self, table, method=None, **values):
        """Open a table without waiting."""
        state = State.of("Table", table)
        document = Document((state.with_method(method) if method else state).with_values(values))
        document.baseline = document.state
        self.controller.add(document)
        return document

    def close_tables(self):
        for document in list(self.controller.documents):
            self.controller.close(document)
        self.settle()

    def slide(self, name, moves, reach=30):
        """Drag a parameter's slider to and fro, and yield the time that each move took."""
        with self.holding(name) as move:
            for step in range(1, moves + 1):
                offset = 2 * (reach - abs(step % (2 * reach) - reach))
                yield self.frame_after(lambda offset=offset: move(offset))

    @contextmanager
    def holding(self, name):
        """Press a slider, or that of a parameter. Yields a function that moves it inwards."""
        controls, option = self.window.workspace.panel.form.controls, QStyleOptionSlider()
        slider = controls[name].slider if isinstance(name, str) else name
        if not slider.isVisible():
            self.window.workspace.panel.form.more.click()
            self.settle()
        slider.initStyleOption(option)
        part = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, slider
        place = start = slider.style().subControlRect(*part).center()
        inwards = 1 if start.x() < slider.width() / 2 else -1

        def move(pixels):
            nonlocal place
            place, before = start + QPoint(inwards * pixels, 0), self.document.state
            QTest.mouseMove(slider, place)
            assert self.document.state != before, f"The {name} slider did not move."

        QTest.mousePress(slider, LEFT, PLAIN, start)
        yield move
        QTest.mouseRelease(slider, LEFT, PLAIN, place)
