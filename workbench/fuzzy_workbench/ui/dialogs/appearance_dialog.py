"""Edits the user's own wording and colours for the plots of the document in front."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from fuzzy_algorithms.core.listings import cluster_title
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_workbench.controller.analysis import Outcome
from fuzzy_workbench.controller.controller import Controller
from fuzzy_workbench.figures.views.scene import slot_styles
from fuzzy_workbench.figures.views.view import TEXT_PARTS, View
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.colors import SLOTS
from fuzzy_workbench.model.state import LEGEND_PLACES, OBJECT_NAMING, Appearance
from fuzzy_workbench.ui.context import Context
from fuzzy_workbench.ui.dialogs.dialog import Dialog
from fuzzy_workbench.ui.plots.bridge import style_cluster
from fuzzy_workbench.ui.theming import ThemeManager
from fuzzy_workbench.ui.widgets.form import SettingsForm
from fuzzy_workbench.ui.widgets.layouts import STRETCH, having, hbox, vbox
from fuzzy_workbench.ui.widgets.plain_text import label


@dataclass(frozen=True, kw_only=True)
class _Placing(Settings):
    legend: str = choice(
        "top",
        "Legend",
        "Where the legend goes, in every plot of this table.",
        LEGEND_PLACES,
    )
    object_names: str = choice(
        "auto",
        "Object names",
        "Which objects are named in the plot. A name that finds no free place is left out.",
        OBJECT_NAMING,
    )


class AppearanceEditor(QScrollArea):
    """Changes apply as they are typed; the typing in one field is one step to undo."""

    def __init__(self, controller: Controller, themes: ThemeManager) -> None:
        super().__init__(widgetResizable=True)
        self._controller, self._themes = controller, themes
        self._view: View | None = None
        self._typing: dict[QObject, object] = {}
        self._slot_being_colored = 0
        self.heading, self._clusters = label(role="section"), label("Clusters", "section")
        self.texts = {key: self._field(key, name) for key, name in TEXT_PARTS.items()}
        self.placing = SettingsForm(inline=True)
        self.names = [self._field(str(slot), "Cluster name") for slot in range(SLOTS)]
        self.swatches = [self._swatch(slot) for slot in range(SLOTS)]
        self.reset = having(QPushButton("Reset labels and colours"), autoDefault=False)
        self._rows = [_row(*pair) for pair in zip(self.swatches, self.names, strict=True)]

        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content := QWidget())
        widest = max(map(self.fontMetrics().horizontalAdvance, TEXT_PARTS.values()))
        fields = []
        for key, name in TEXT_PARTS.items():
            self.texts[key].setPlaceholderText("Automatic; a space for none")
            fields.append(_row(having(label(name, "muted"), minimumWidth=widest), self.texts[key]))
        shared = label("All plots", "section"), self.placing, self._clusters, *self._rows
        self._column = vbox(self.heading, *fields, *shared, self.reset, STRETCH, on=content)

        self.placing.changed.connect(self._place)
        self.reset.clicked.connect(self._reset)
        for signal in (
            controller.state_changed,
            controller.view_state_changed,
            controller.outcome_changed,
            themes.changed,
        ):
            signal.connect(self.refresh)

    def show_view(self, view: View | None) -> None:
        self._view = view
        self.refresh()

    def refresh(self) -> None:
        document, view = self._controller.analysed, self._view
        self.setEnabled(document is not None and view is not None)
        if view is None or (settings := self._settings) is None:
            return
        appearance, coloring = self._appearance, self._outcome.coloring
        slots, texts = coloring.slots, view.own_texts(appearance, settings)
        self.heading.setText(view.title)
        for key, field in self.texts.items():
            _show(field, texts.get(key, ""))
        placing = {name: getattr(appearance, name) for name in _Placing.specs()}
        self.placing.show_values(_Placing, placing)
        colored = np.flatnonzero(slots >= 0)
        clusters = dict(zip(slots[colored].tolist(), colored.tolist(), strict=True))
        self._clusters.setVisible(bool(clusters))
        styles = slot_styles(self._themes.theme, coloring)
        first = self._column.indexOf(self._clusters)
        for slot, row in enumerate(self._rows):
            row.setVisible(slot in clusters)
        for place, (slot, cluster) in enumerate(clusters.items(), first + 1):
            self._column.insertWidget(place, self._rows[slot])
            self.names[slot].setPlaceholderText(cluster_title(cluster))
            _show(self.names[slot], coloring.names.get(cluster, ""))
            patch = QPixmap(64, 64)
            patch.fill(styles[slot].color)
            self.swatches[slot].setIcon(patch)
            self.swatches[slot].setEnabled(not self._themes.theme.greyscale)
        self.reset.setEnabled(appearance != Appearance())

    @property
    def _appearance(self) -> Appearance:
        assert self._controller.analysed is not None
        return self._controller.analysed.state.appearance

    @property
    def _outcome(self) -> Outcome:
        document = self._controller.analysed
        return Outcome() if document is None else self._controller.outcome(document)

    @property
    def _settings(self) -> Settings | None:
        """The options in force in the view, if it is being shown."""
        document, view, result = self._controller.analysed, self._view, self._outcome.result
        if document is None or view is None or result is None or not view.fits(result):
            return None
        chosen = document.choices.get(view.name, {})
        return view.settings(result, {**chosen, **document.view_state.options.get(view.name, {})})

    def _field(self, key: str, name: str) -> QLineEdit:
        field = having(QLineEdit(), objectName=key, accessibleName=name)
        field.textEdited.connect(self._typed)
        field.editingFinished.connect(self._end_typing)
        return field

    def _swatch(self, slot: int) -> QToolButton:
        words = "Change this cluster's colour"
        swatch = having(QToolButton(), objectName=str(slot), toolTip=words, accessibleName=words)
        swatch.clicked.connect(self._ask_color)
        return swatch

    def _change(self, step: str, gesture: object = None, **changes: Any) -> None:
        if (document := self._controller.analysed) is not None:
            state = replace(document.state, appearance=replace(self._appearance, **changes))
            self._controller.change(document, step, state, gesture)

    def _typed(self, text: str) -> None:
        key, appearance = self.sender().objectName(), self._appearance
        gesture = self._typing.setdefault(self.sender(), object())
        if key not in TEXT_PARTS:
            style_cluster(self._controller, int(key), gesture, name=text)
        elif self._view is not None and (settings := self._settings) is not None:
            own = _with(appearance.texts.get(self._view.name, {}), key, "")
            own = _with(own, self._view.text_key(key, settings), text)
            self._change("edit label", gesture, texts=_with(appearance.texts, self._view.name, own))

    def _end_typing(self) -> None:
        self._typing = {}

    def _place(self, changes: Values) -> None:
        self._change("change labels", **changes)

    def _ask_color(self) -> None:
        self._slot_being_colored = int(self.sender().objectName())
        now = slot_styles(self._themes.theme, self._outcome.coloring)[
            self._slot_being_colored
        ].color
        dialog = QColorDialog(QColor(now), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(self._color_chosen)
        dialog.open()

    def _color_chosen(self, color: QColor) -> None:
        style_cluster(self._controller, self._slot_being_colored, color=color.name())

    def _reset(self) -> None:
        self._change("reset labels and colours", **vars(Appearance()))


class AppearanceDialog(Dialog):
    """The editor beside the live window, following whichever plot is active."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.workspace, "Labels and colours")
        self._plots = context.workspace.plots
        self.editor = AppearanceEditor(context.controller, context.themes)
        vbox(self.editor, self.buttons, on=self)
        for key in ("undo", "redo"):
            self.addAction(context.actions[key])
        self._plots.drawn.connect(self._follow)
        context.controller.documents_changed.connect(self._follow)
        self._follow()
        self.resize(360, 500)
        # Over the tables, which leaves the plot in sight.
        self.move(context.workspace.mapToGlobal(QPoint(20, 40)))

    def _follow(self) -> None:
        self.editor.show_view(self._plots.active.view)


def _with(mapping: Mapping[Any, Any], key: object, value: object) -> dict[Any, Any]:
    """`mapping` with one entry set; an empty value removes it."""
    return {name: each for name, each in {**mapping, key: value}.items() if each}


def _show(field: QLineEdit, text: str) -> None:
    if field.text() != text:
        field.setText(text)


def _row(first: QWidget, second: QWidget) -> QWidget:
    hbox(first, (second, 1), on=(row := QWidget()), margins=0)
    return row
