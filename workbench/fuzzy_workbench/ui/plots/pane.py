"""One plot pane: a choice of views, the chosen view's options, and its canvas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QToolButton

from fuzzy_algorithms.core.parameters import Settings, Shape, Spec
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_workbench.controller.analysis import size_as_points
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.controller.jobs import Job
from fuzzy_workbench.controller.notices import Notice
from fuzzy_workbench.figures.drawing.picture import Intent, Picture, SetOptions
from fuzzy_workbench.figures.views.measures.chosen_measures import offered_on
from fuzzy_workbench.figures.views.pin_comparison import pictures_of, plans_of
from fuzzy_workbench.figures.views.scene import SUGGESTED, Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.figures.views.view_catalogue import (
    plot_of,
    plots_for,
    question_of,
    view_for,
)
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import Document
from fuzzy_workbench.ui.plots.bridge import carry_out, scene_of, style_cluster
from fuzzy_workbench.ui.plots.canvas import Canvas
from fuzzy_workbench.ui.plots.pane_controls import NameEditor, PlayButton
from fuzzy_workbench.ui.theming import ThemeManager, icon
from fuzzy_workbench.ui.widgets.chooser import Chooser, Option
from fuzzy_workbench.ui.widgets.controls import ChoiceControl
from fuzzy_workbench.ui.widgets.fill_button import FillButton
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import having, hbox, rule, vbox
from fuzzy_workbench.ui.widgets.mouse import Throttle, is_dragging

# A quicker update passes unremarked, so that the plot does not flicker during a drag.
_DELAY_MS = 250
_TABS = 2
_MOST_JUDGED_AT_ONCE = 10_000
_FORM = Spec(Shape.CHOICE, "", "Show", "The ways to draw this plot.")


@dataclass(frozen=True)
class _Source:
    """What a picture was made from. The one on screen can be older than the pane's `scene`."""

    document: Document
    view: View
    scene: Scene[Result]


class PlotPane(QFrame):
    """Shows `view_state.shown[position]` of the document in front."""

    drawn = Signal()

    def __init__(self, controller: Controller, themes: ThemeManager, position: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self.view: View | None = None
        self.scene: Scene[Result] | None = None
        self._controller, self._themes, self._position = controller, themes, position
        self._worker, self._experiments = controller.new_worker(), controller.new_experiments()
        self._experiments.failed.connect(self._failed)
        self.memory: dict[str, tuple[Any, Any]] = {}
        self._asked: tuple[Any, ...] = ()
        self._subject: tuple[Any, ...] = ()
        self._choice: tuple[Any, ...] = ()
        self._chosen: Values = {}
        self._at_rest: Result | None = None
        self._renaming: tuple[Document, int] | None = None
        self._after_drag = Throttle(self, self.refresh)
        self._badge_timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._badge_timer.timeout.connect(self._show_badge)

        self.chooser, self.options = Chooser(), SettingsForm(inline=True)
        self.canvas = Canvas(controller, themes)
        self.name_editor = NameEditor(self.canvas)
        self.unzoom = having(QToolButton(), icon=icon("fit-to-screen-outline"), visible=False)
        self.unzoom.setToolTip("Show everything (or double-click the plot)")
        self.play, self.fill = PlayButton(), FillButton(self)
        self.forms = ChoiceControl(_FORM, inline=True)
        self.unfold = having(QToolButton(), text="Options", objectName="more", checkable=True)
        self.unfold.setToolTip("Choose what this plot shows")
        self.options.leading = self.forms, self.play
        for each in self.options.leading:
            each.setParent(self.options)
        self.options.setContentsMargins(13, 8, 13, 0)
        header = hbox((self.chooser, 1), self.unzoom, self.unfold, self.fill, margins=(6, 0, 2, 0))
        parts = header, rule(), self.options, (self.canvas, 1)
        vbox(*parts, on=self, margins=(1, 1, 1, 4), spacing=0)

        self.chooser.tabs.tabBarClicked.connect(self.refresh)
        self.forms.changed.connect(self.choose)
        self.unfold.toggled.connect(self.options.setVisible)

        self.chooser.chosen.connect(self.choose)
        self.options.changed.connect(self._set_options)
        self.canvas.intended.connect(self._intended)
        self.canvas.zoom_changed.connect(self._zoom_changed)
        self.canvas.name_clicked.connect(self._edit_name)
        self.name_editor.named.connect(self._rename)
        self.play.stepped.connect(self._play_step)
        space = QShortcut(QKeySequence("Space"), self.canvas, self.play.toggle)
        space.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.unzoom.clicked.connect(self._unzoom)
        for signal in (
            controller.documents_changed,
            controller.state_changed,
            controller.view_state_changed,
            controller.selection_changed,
            controller.outcome_changed,
            themes.changed,
        ):
            signal.connect(self.refresh)

    def choose(self, view: str) -> None:
        if (document := self._document) is not None:
            shown = list(document.view_state.shown)
            shown[self._position] = view
            self._controller.set_view_state(
                document, replace(document.view_state, shown=tuple(shown))
            )
            self.refresh()  # a view that is on show already, but was cancelled, goes on

    def refresh(self) -> None:
        document = self._document
        if document is None and not self.canvas.pictures and self.scene is None:
            return
        scene = scene_of(self._controller, document, self._themes.theme) if document else None
        if document is None or scene is None:
            self._show_message(document)
            return
        moving = self._is_moving(document, scene.result)
        scene = replace(
            scene, moving=moving, defers_verdict=not self._is_judged_at_once(scene.result)
        )
        # In the course of a drag the view and its controls stay as they are.
        choice = (
            document,
            scene.request.method,
            document.view_state.shown,
            document.view_state.options,
        )
        view, self._choice, before = self.view, choice, self._choice
        in_drag = scene.moving and is_dragging() and choice == before
        if view is None or not (in_drag and view.fits(scene.result)):
            view = view_for(scene.result, document.view_state.shown[self._position], self._position)
        document.seen.add(view.name)
        values = document.view_state.options.get(view.name, {})
        asked = (
            view,
            scene.moving,
            scene.name,
            scene.result,
            scene.theme,
            scene.pinned,
            scene.appearance,
            scene.coloring,
            scene.measures,
            values,
            document.selection.tobytes(),
        )
        if asked != self._asked:
            if not (in_drag and view is self.view):
                self._show_controls(view, scene, values)
            self._asked, self.view, self.scene = asked, view, scene
            self._start(_Source(document, view, scene), values)
        self._time_badge()

    @property
    def _document(self) -> Document | None:
        document = self._controller.analysed
        return document if document and self._position < len(document.view_state.shown) else None

    def _is_moving(self, document: Document, result: Result) -> bool:
        """Whether the result is one of a drag's many. If so, it is looked at again afterwards."""
        outcome = self._controller.outcome(document)
        if result is not self._at_rest and is_dragging():
            self._after_drag.ask()
            return True
        if result is not self._at_rest and outcome.stale and outcome.error is None:
            return True
        self._at_rest = result
        return False

    def _is_judged_at_once(self, result: Result) -> bool:
        """After a small table's first verdict, each is quicker than drawing the plot twice."""
        is_later = self.scene is not None and self.scene.result.prepared is result.prepared
        return is_later and size_as_points(result.table) <= _MOST_JUDGED_AT_ONCE

    def _show_controls(self, view: View, scene: Scene[Result], values: Values) -> None:
        result, self._chosen = scene.result, view.completed(scene, values)
        plots = plots_for(result)
        forms, firsts = plots[plot_of(view)], [each[0] for each in plots.values()]
        offered = [
            Option(each.name, plot_of(each), each.help, place < _TABS, question_of(each))
            for place, each in enumerate(firsts)
        ]
        self.chooser.show_options(offered, forms[0].name)
        choices = {each.name: each.title for each in forms}
        self.forms.show_value(replace(_FORM, choices=choices), view.name, None)
        self.forms.setVisible(len(forms) > 1)
        settings, overrides = view.settings(result, self._chosen), view.spec_overrides(result)
        if spec := view.options.specs().get("measures"):
            fitting = offered_on(result.table, spec.default, self._controller.named_measures)
            overrides = {**overrides, "measures": fitting}
        if view.played is None:
            self.play.show_position(0, 0)
        else:
            self.play.show_position(
                getattr(settings, view.played), overrides[view.played]["bounds"][1]
            )
        self.options.show_values(view.options, view.usable(values), settings, overrides)
        controls = self.forms, *self.options.controls.values()
        has_options = any(not each.isHidden() for each in controls)
        # The first plot chooses its own options, so they wait behind a button.
        folds = view is firsts[0]
        self.unfold.setVisible(has_options and folds)
        self.options.setVisible(has_options and (self.unfold.isChecked() or not folds))

    def _start(self, source: _Source, values: Values) -> None:
        """Draw it; a view of an experiment, as often as the controller has more findings."""
        if (subject := (source.document.id, source.view.name)) != self._subject:
            self._subject, self.memory = subject, {}
            self._worker.drop()
            self._experiments.start_afresh(source.document)
        plans = plans_of(source.view, source.scene, values)
        draw = partial(self._draw, source, values)
        if plans and not source.scene.result.provisional:
            outcome = self._controller.outcome(source.document)
            self._experiments.want(source.view.title, outcome, plans, draw)
        else:
            self._experiments.stop()
            draw(plans)

    def _draw(self, source: _Source, values: Values, found: Sequence[Experiment]) -> None:
        scene = replace(source.scene, memory=self.memory, experiments=found)
        work = partial(_pictures, source.view, scene, values)
        show = partial(self._show, self._subject, source)
        self._worker.replace(Job(source.view.title, work, show, self._failed))

    def _show(self, subject: object, source: _Source | None, pictures: list[Picture]) -> None:
        self.canvas.show_pictures(pictures, subject, source)
        self._badge_timer.stop()
        self._time_badge(drawing=False)
        self.drawn.emit()
        if source is not None and self.scene is source.scene:
            self._follow_up(source)

    def _follow_up(self, source: _Source) -> None:
        """Show the options that the picture chose, and put the verdict in a title that lacks it."""
        view, scene = source.view, source.scene
        values = source.document.view_state.options.get(view.name, {})
        if view.completed(scene, values) != self._chosen:
            self._show_controls(view, scene, values)
        if any(picture.awaits_verdict for picture in self.canvas.pictures):
            self.scene = replace(scene, defers_verdict=False)
            self._draw(replace(source, scene=self.scene), values, ())

    def _edit_name(self, box: QRectF, slot: int) -> None:
        if (scene := self.scene) is not None and self._document and slot in scene.slots:
            self._renaming, cluster = (self._document, slot), scene.slots.tolist().index(slot)
            suggested = scene.choices.get(SUGGESTED, {}).get(slot, "")
            self.name_editor.open_over(box, scene.coloring.names.get(cluster, suggested))

    def _rename(self, name: str) -> None:
        if self._renaming is not None and self._renaming[0] is self._document:
            style_cluster(self._controller, self._renaming[1], name=name)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self._asked = ()
            self.canvas.set_badge("Cancelled")
            return
        if not isinstance(error, InputError):
            self._controller.report_error(error)
        title = self.view.title if self.view else ""
        self._show(None, None, [Picture(title, subtitle=Notice.of(error).text)])

    def _show_message(self, document: Document | None) -> None:
        self._worker.drop()
        self._experiments.start_afresh(None)
        self._at_rest = None
        self._asked, self._subject, self.memory, self.view, self.scene = (), (), {}, None, None
        self.chooser.show_options([], "")
        self.options.show_values(Settings, {})
        self.options.hide()
        self.unfold.hide()
        self.canvas.set_badge("")
        error = self._controller.outcome(document).error if document else None
        if error is None:
            message = Picture("", subtitle="Working…")
        elif isinstance(error, Cancelled):
            message = Picture("Cancelled")
        elif isinstance(error, InputError) and any(r.setting == "invalid" for r in error.remedies):
            # The method panel tells of bad cells, with the buttons for them.
            message = Picture("No result yet", subtitle="Some cells need your attention first.")
        elif document and len(document.state.table) == 1:
            message = Picture("This table has only one row")
        else:
            message = Picture("No result yet", subtitle=Notice.of(error).text)
        self.canvas.show_pictures([message] if document else [])
        self.drawn.emit()

    def _time_badge(self, drawing: bool = True) -> None:
        """Say at once that a result is out of date for good, and after a while that one is slow."""
        if (document := self._document) is None:
            return
        outcome = self._controller.outcome(document)
        if outcome.error is not None:
            self.canvas.set_badge("Out of date")
        elif not self._asked:
            self.canvas.set_badge("Cancelled")
        elif outcome.result is not None and outcome.result.provisional:
            self.canvas.set_badge("Provisional")
        elif outcome.stale or (drawing and (self._worker.jobs or self._experiments.worker.jobs)):
            if not self._badge_timer.isActive():
                self._badge_timer.start()
        else:
            self._badge_timer.stop()
            self.canvas.set_badge("")

    def _show_badge(self) -> None:
        if self.scene is not None and not self.canvas.badge:
            self.canvas.set_badge("Updating…")

    def _set_options(self, changes: Values) -> None:
        if (document := self._document) is not None and self.view is not None:
            self._controller.set_view_options(document, self.view.name, changes)

    def _play_step(self, position: int) -> None:
        if self.view is not None and self.view.played is not None:
            self._set_options({self.view.played: position})

    def _intended(self, intent: Intent, gesture: object, source: _Source) -> None:
        if source.document is not self._document:
            return
        if isinstance(intent, SetOptions):
            self._controller.set_view_options(source.document, source.view.name, intent.changes)
        else:
            carry_out(self._controller, source.document, source.scene, intent, gesture)

    def _zoom_changed(self) -> None:
        self.unzoom.setVisible(bool(self.canvas.zoom))

    def _unzoom(self) -> None:
        self.canvas.reset_zoom()


def _pictures(view: View, scene: Scene[Result], values: Values, monitor: Monitor) -> list[Picture]:
    return pictures_of(view, replace(scene, monitor=monitor), values)
