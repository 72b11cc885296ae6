"""Unfinished pictures while a slow view works."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.views.scene import Scene

_SECONDS_BETWEEN = 0.12


class Previews(Monitor):
    """Passes progress on, and now and then draws the latest of what it was offered."""

    def __init__(self, scene: Scene[Result], draw: Callable[[Any], Picture]) -> None:
        self._scene, self._draw = scene, draw
        self._waiting: object = None
        self._shown_at = monotonic()

    def preview(self, result: object) -> None:
        self._waiting = result

    def report(self, fraction: float, stage: str = "") -> None:
        self._scene.monitor.report(fraction)
        show, due = self._scene.preview, monotonic() - self._shown_at >= _SECONDS_BETWEEN
        if show is not None and due and self._waiting is not None:
            show(self._draw(self._waiting))
            self._waiting, self._shown_at = None, monotonic()
