"""Seeded random sequences of real actions. STRESS_STEPS and STRESS_SEED give a longer run."""

import os
import random
from collections import Counter
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
)
from shiboken6 import isValid

import fuzzy_algorithms as fa
from awkward_tables import awkward_tables
from driver import LEFT, PLAIN, Driver
from fuzzy_algorithms.conversions import CONVERSIONS
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.errors import Cancelled
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.examples import EXAMPLES
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.source_links import OutOfDateError
from fuzzy_workbench.model.state import State
from fuzzy_workbench.ui.commands.opening import Examples
from fuzzy_workbench.ui.dialogs.conversion_dialog import ConversionDialog
from fuzzy_workbench.ui.dialogs.preview_grid import PreviewGrid
from fuzzy_workbench.ui.editor.selection_grid import SelectionGrid
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.window import MainWindow

STEPS = int(os.environ.get("STRESS_STEPS", "250"))
SEED = int(os.environ.get("STRESS_SEED", "0"))
TYPED = ["0.2, 0.3", "[1, 4]", "0.1 0.5 0.9", "7", "oops", "(0.9, 0.8)", "5 to 2", "1e300", ""]
PASTED = [
    "0.1\t0.2\n0.3\t0.4",
    "id\tx\na\t[1, 2]\nb\t[3, 5]\nc\t[0, 9]",
    "(0.2, 0.5)",
    "a\tb\tc\n1",
]
FORMULAS = [
    "1 - mean(abs(mu1 - mu2)^p + abs(nu1 - nu2)^p) / 2",
    "max(abs(mu1 - mu2))",
    "mean(mu1 / mu2)",
]
DIALOGS = ["new", "generate", "export-figure", "export-report", "appearance", "measure-lab"]
DIALOGS += ["import-options", "ordered", "search", "manual", *CONVERSIONS]
INPUTS = [QAbstractButton, QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView, PreviewGrid]
INPUTS += [QSlider, QTabBar, Canvas]
WORDS = ["", "2", "0,5", "-1", "x1", "<b>&", "plot"]
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Up", "Down", "Left", "Right", "Delete", "End")]


class Monkey:
    """Each public method is one action. None waits for the work that it starts."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ui = Driver(MainWindow())
        self.errors, self.dialogs_used = [], Counter()
        self._in_use = None
        self._doorman = QTimer(interval=15)
        self._doorman.timeout.connect(self._answer_dialogs)
        self._doorman.start()

    def open_example(self):
        self.ui.window.group(Examples).open_example(self.random.choice(list(EXAMPLES)))

    def open_table(self):
        kind = self.random.choice(["ifs", "mpolar", "interval", "crisp"])
        table = self.random.choice(list(awkward_tables(fa.Kind(kind)).values()))
        if kind != "crisp" and self.random.random() < 0.5:
            table = fa.generate(
                fa.Recipe(kind=kind, size=self.random.choice([5, 60, 700]), noise=0.1)
            )
        self.ui.controller.add(Document(State.of("<i>A & B</i>", table)))

    def command(self):
        spared = ("quit", "desktop-shortcut")  # the second would write on the real desktop
        actions = [action for key, action in self.ui.window.commands.items() if key not in spared]
        action = self.random.choice([action for action in actions if action.isEnabled()])
        if action.command.fill is not None:
            action.submenu.aboutToShow.emit()
            action = self.random.choice(action.submenu.actions() or [action])
        action.trigger()

    def undo(self):
        self.ui.window.commands[self.random.choice(["undo", "undo", "redo"])].trigger()

    def edit(self):
        if grid := self._visible(SelectionGrid, self.ui.window.workspace.editors):
            QTest.mouseClick(grid.viewport(), LEFT, PLAIN, self._spot(grid.viewport()))
            grid.setFocus()
            for letter in self.random.choice(TYPED):
                QTest.keyClick(QApplication.focusWidget() or grid, letter)
            QTest.keyClick(QApplication.focusWidget() or grid, Qt.Key.Key_Return)

    def paste(self):
        QApplication.clipboard().setText(self.random.choice(PASTED))
        self.ui.window.commands["paste"].trigger()

    def use_a_table(self):
        if grid := self._visible(SelectionGrid, self.ui.window):
            self._drag(grid.viewport())
            QTest.keyClick(grid, self.random.choice(KEYS))

    def choose(self):
        """The method, a parameter or a view's option."""
        if combo := self._visible(QComboBox, self.ui.window):
            QTest.keyClick(combo, self.random.choice(KEYS[:2]))

    def slide(self):
        if slider := self._visible(QSlider, self.ui.window):
            self._drag(slider)

    def switch_view(self):
        pane = self.random.choice(
            [pane for pane in self.ui.window.workspace.plots.panes if not pane.isHidden()]
        )
        if pane.scene is not None:
            pane.choose(self.random.choice(views_for(pane.scene.result)).name)

    def use_the_plot(self):
        viewport = self.ui.pane.canvas.viewport()
        spot = self._spot(viewport)
        self.ui.pane.canvas.tip_at(QPointF(spot))
        QTest.mouseClick(viewport, LEFT, PLAIN, spot)
        QApplication.processEvents()
        self._drag(viewport, spot)
        turn = QPoint(0, self.random.choice([0, 0, -240, 600]))
        where = QPointF(spot), QPointF(viewport.mapToGlobal(spot))
        QApplication.sendEvent(
            viewport,
            QWheelEvent(
                *where,
                QPoint(),
                turn,
                Qt.MouseButton.NoButton,
                PLAIN,
                Qt.ScrollPhase.NoScrollPhase,
                False,
            ),
        )

    def press(self):
        """Fill, Auto, Advanced, Play and the like."""
        button = self._visible(QToolButton, self.ui.window.workspace)
        if button and button.menu() is None and button.text() != "Cancel":
            button.click()

    def type_a_measure(self):
        if "measure" in METHODS[self.ui.document.state.method].parameter_type.specs():
            measure = self.random.choice(FORMULAS)
            self.ui.controller.set_parameters(self.ui.document, {"measure": measure})

    def place_new_rows(self):
        controller, state = self.ui.controller, self.ui.document.state
        if "assign" in METHODS[state.method].parameter_type.specs() and len(state.table):
            document, rows = self.ui.document, np.arange(0, len(state.table), 3)
            controller.add(new := Document(State.of("New", state.table.take_rows(rows))))
            controller.bring_to_front(document)
            controller.set_parameters(document, {"assign": new.id})

    def convert(self):
        """The new table follows its source through later edits."""
        self.ui.window.commands[self.random.choice(list(CONVERSIONS))].trigger()
        self._doorman.stop()
        self.ui.settle()
        for dialog in self.ui.window.findChildren(ConversionDialog):
            if dialog.isVisible():
                dialog.accept()
        self._doorman.start()

    def use_a_dialog(self):
        commands = self.ui.window.commands
        if self.random.random() < 0.15:
            QApplication.clipboard().setText(self.random.choice(PASTED))
            commands["paste-table"].trigger()
            self.ui.settle()
        self.ui.window.context.catch_up()
        self._in_use = "wanted"
        commands[
            self.random.choice([key for key in DIALOGS if commands[key].isEnabled()])
        ].trigger()
        self._answer_dialogs()
        QApplication.processEvents()
        self._in_use = None

    def switch_tab(self):
        self.ui.window.commands["next-tab"].trigger()

    def close_tab(self):
        self.ui.window.commands["close"].trigger()

    def close_window(self):
        if self.ui.window.close():
            self.errors += self.ui.unexpected_errors
            self.ui.dispose()
            self.ui = Driver(MainWindow())

    def _visible(self, kind, parent):
        found = [
            each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()
        ]
        return self.random.choice(found) if found else None

    def _spot(self, widget):
        return QPoint(
            self.random.randrange(widget.width() or 1), self.random.randrange(widget.height() or 1)
        )

    def _drag(self, widget, start=None):
        QTest.mousePress(widget, LEFT, PLAIN, start or self._spot(widget))
        for _ in range(3):
            QTest.mouseMove(widget, end := self._spot(widget))
            QApplication.processEvents()
            # A result that arrives in mid-drag may bring another view, with other controls.
            if not isValid(widget):
                widget = self.ui.window.workspace.status
        QTest.mouseRelease(widget, LEFT, PLAIN, end)

    def _answer_dialogs(self):
        for widget in QApplication.topLevelWidgets():
            if not (isValid(widget) and widget.isVisible()) or widget is self._in_use:
                continue
            if isinstance(widget, QMessageBox):
                discard = [each for each in widget.buttons() if "Discard" in each.text()]
                (discard[0].click if discard else widget.close)()
            elif isinstance(widget, QDialog) and self._in_use == "wanted":
                self._in_use = widget
                # From outside the timer, which must go on closing what the dialog opens.
                QTimer.singleShot(0, partial(self._work_in, widget))
            elif isinstance(widget, QDialog | QMenu):
                widget.close()

    def _work_in(self, dialog):
        name = type(dialog).__name__
        for _ in range(self.random.randint(2, 10)):
            if not (isValid(dialog) and dialog.isVisible()):
                return
            kind = self.random.choice([kind for kind in INPUTS if dialog.findChild(kind)])
            if control := self._visible(kind, dialog):
                self._operate(control)
                self.dialogs_used[name] += 1
            QTest.qWait(self.random.choice([0, 0, 20]))
        if isValid(dialog) and dialog.isVisible():
            if self.random.random() < 0.6:
                QTest.keyClick(dialog, Qt.Key.Key_Return)
                self.ui.settle()
            if isValid(dialog):
                dialog.close()

    def _operate(self, control):
        if isinstance(control, QAbstractButton):
            if control.text() not in ("Cancel", "Close"):
                control.click()
        elif isinstance(control, QLineEdit | QPlainTextEdit):
            control.setFocus()
            control.selectAll()
            QTest.keyClicks(
                control, self.random.choice(WORDS if isinstance(control, QLineEdit) else FORMULAS)
            )
            QTest.keyClick(control, Qt.Key.Key_Tab)
        elif isinstance(control, QComboBox):
            for _ in range(self.random.randint(1, 3)):
                if isValid(control):
                    QTest.keyClick(control, self.random.choice(KEYS[:2]))
        elif isinstance(control, QAbstractItemView | PreviewGrid):
            QTest.mouseClick(control.viewport(), LEFT, PLAIN, self._spot(control.viewport()))
            if isValid(control):
                QTest.keyClick(control, self.random.choice([*KEYS, Qt.Key.Key_Space, Qt.Key.Key_1]))
        else:
            self._drag(control.viewport() if isinstance(control, Canvas) else control)


WEIGHTS = {
    "open_example": 3,
    "open_table": 4,
    "command": 18,
    "undo": 8,
    "edit": 10,
    "paste": 3,
    "use_a_table": 5,
    "choose": 12,
    "slide": 12,
    "switch_view": 8,
    "use_the_plot": 10,
    "press": 5,
    "type_a_measure": 2,
    "place_new_rows": 1,
    "convert": 4,
    "use_a_dialog": 7,
    "switch_tab": 3,
    "close_tab": 4,
    "close_window": 0.4,
}


def failures_to_follow(documents):
    """Why linked tables cannot be made afresh from their sources."""
    tables = {each.id: each.state.table for each in documents}
    for state in (each.state for each in documents if each.state.link):
        try:
            state.link.updated(state.table, tables)
        except fa.InputError as error:
            yield error.cause


def check_up_to_date(ui):
    """What is shown equals a fresh run on the analysed document as it stands."""
    ui.settle()
    if (document := ui.controller.analysed) is None:
        return "empty"
    outcome, state = ui.controller.outcome(document), document.state
    if isinstance(outcome.error, Cancelled):
        return "cancelled"
    if isinstance(outcome.error, OutOfDateError):
        causes = failures_to_follow(ui.controller.documents)
        assert any(str(outcome.error).endswith(cause) for cause in causes)
        return "cannot follow"
    try:
        fresh = Request.of(
            state.method, state.table, state.values, ui.controller.other_tables(document)
        ).run()
    except fa.InputError as error:
        assert str(outcome.error) == str(error)
        return "refused"
    assert not outcome.stale, outcome.error
    assert ui.pane.scene.result is (result := outcome.result)
    assert (result.summary(), result.scores) == (fresh.summary(), fresh.scores)
    assert not isinstance(fresh, Clustering) or np.array_equal(result.labels, fresh.labels)
    return "equal"


def test_random_actions_leave_no_error_and_no_stale_result(qtbot, own_settings):
    monkey, checks = Monkey(SEED), Counter()

    def has_seen_enough():
        return monkey.dialogs_used.total() > STEPS / 20 and checks["equal"] > STEPS / 50

    try:
        # The path depends on timing, and may linger on a table that every method refuses.
        for step in range(1, 4 * STEPS + 1):
            if step > STEPS and has_seen_enough():
                break
            [action] = monkey.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
            if len(monkey.ui.controller.documents) > 6:
                action = "close_tab"
            document = monkey.ui.document
            before = document and document.state
            getattr(monkey, action if monkey.ui.document else "open_table")()
            if document and document.state is not before:
                checks[
                    "table edits" if document.state.table is not before.table else "other changes"
                ] += 1
            QTest.qWait(monkey.random.choice([0, 0, 5, 20]))
            if step % 10 == 0:
                checks[check_up_to_date(monkey.ui)] += 1
            assert not monkey.errors + monkey.ui.unexpected_errors, f"step {step}: {action}"
    finally:
        monkey._doorman.stop()
        monkey.ui.dispose()
    print(f"{STEPS} steps, seed {SEED}: {dict(checks)}, in dialogs: {dict(monkey.dialogs_used)}")
    assert has_seen_enough()
    assert checks["table edits"] > STEPS / 50
