"""A dashed line that shows a parameter in a plot, and sets it when dragged."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fuzzy_workbench.figures.drawing.labels import TAG_ROOM, Threshold
from fuzzy_workbench.figures.drawing.picture import DragHandle, Panel, SetParameters
from fuzzy_workbench.figures.drawing.pointer import Pointer, Span
from fuzzy_workbench.model.bindings import Values


def with_threshold(
    panel: Panel, line: Threshold, reach: Span, parameters_at: Callable[[float], Values]
) -> Panel:
    """The line is caught by its length or its tag, and stays within `reach`."""

    def move(now: Pointer) -> SetParameters:
        return SetParameters(parameters_at(float(np.clip(now.x, min(reach), max(reach)))))

    def grip(start: Pointer) -> DragHandle | None:
        on_tag = start.near_y(panel.y.span[1], 24) and start.near_x(line.x, 40)
        return DragHandle("horizontal", move) if on_tag or start.near_x(line.x) else None

    y = replace(panel.y, spare=(0, TAG_ROOM))
    return replace(panel, y=y, marks=(*panel.marks, line), grip=grip)
