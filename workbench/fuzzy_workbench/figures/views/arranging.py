"""Parts that many views share: rows of objects, separators, and a threshold to drag."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_workbench.figures.drawing.cell_texts import height_for
from fuzzy_workbench.figures.drawing.labels import TAG_ROOM, Threshold
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import (
    Axis,
    ColorScale,
    DragHandle,
    Mark,
    Panel,
    SetParameters,
    Targets,
)
from fuzzy_workbench.figures.drawing.surface import Pointer, Span, Stroke
from fuzzy_workbench.figures.drawing.tags import MarginTags, Tag
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.scene import MOST_TAGS, Scene
from fuzzy_workbench.model.bindings import Values

_GOLDEN = 0.6180339887
# In screen pixels. It does not go by the names, so that the plot stays still as they change.
_MARGIN = 160


def evenly_spaced(count: int, most: int) -> Ints:
    """At most so many of 0, 1, … `count` − 1, from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def jitter(rows: Ints) -> Floats:
    """An offset within ±0.5 for each row, always the same, so that equal values show apart."""
    return rows * _GOLDEN % 1 - 0.5


def stretches(clusters: Ints) -> tuple[Ints, Ints]:
    """Where each stretch of equal cluster numbers starts, and where the next does."""
    starts = np.flatnonzero(np.diff(clusters, prepend=-2))
    return starts, np.append(starts[1:], len(clusters))


def row_targets(rows: Ints, left: float, right: float) -> Targets:
    """Object `rows[i]` takes the whole width at height i."""
    places, ones = np.arange(len(rows), dtype=float), np.ones(len(rows))
    return Targets(left * ones, places - 0.5, right * ones, places + 0.5, rows, named=False)


def column_targets(columns: Ints, height: int) -> Targets:
    """Object `columns[i]` takes column i of a grid of so many rows."""
    lying = row_targets(columns, -0.5, height - 0.5)
    return Targets(lying.bottom, lying.left, lying.top, lying.right, columns, named=False)


def row_separators(theme: Theme, after: ArrayLike, columns: int, width: float = 2) -> Segments:
    """Gaps after these rows of a grid."""
    y = np.add(after, 0.5)
    return Segments(-0.5, y, columns - 0.5, y, Stroke(theme.background, width))


def column_separators(theme: Theme, after: ArrayLike, rows: int, width: float = 2) -> Segments:
    """Gaps after these columns of a grid."""
    x = np.add(after, 0.5)
    return Segments(x, -0.5, x, rows - 0.5, Stroke(theme.background, width))


def tidy(value: float, per_pixel: float) -> float:
    """`value` with no more digits than the mouse can point at."""
    return round(float(value), -math.floor(math.log10(per_pixel)))


def with_threshold(
    panel: Panel, line: Threshold, reach: Span, parameters_at: Callable[[float], Values]
) -> Panel:
    """The line is caught by its length or its tag, and stays within `reach`."""

    def move(now: Pointer) -> SetParameters:
        level = np.clip(now.x, min(reach), max(reach))
        return SetParameters(parameters_at(tidy(level, now.x_per_pixel)))

    def grip(start: Pointer) -> DragHandle | None:
        on_tag = start.near_y(panel.y.span[1], 24) and start.near_x(line.x, 40)
        return DragHandle("horizontal", move) if on_tag or start.near_x(line.x) else None

    y = replace(panel.y, spare=(0, TAG_ROOM))
    return replace(panel, y=y, marks=(*panel.marks, line), grip=grip)


def with_names_beside(scene: Scene[Any], panel: Panel, clusters: Ints) -> Panel:
    """In a margin on the right, each level with its cluster's longest stretch of rows."""
    starts, stops = stretches(clusters)
    colored = np.flatnonzero(np.append(scene.slots, -1)[clusters[starts]] >= 0)
    longest = colored[np.argsort((starts - stops)[colored], kind="stable")]
    firsts = np.sort(np.unique(clusters[starts[longest]], return_index=True)[1])
    tags = []
    for at in np.sort(longest[firsts][:MOST_TAGS]):
        cluster, place = clusters[starts[at]], (panel.x.span[1], (starts[at] + stops[at] - 1) / 2)
        color, slot = scene.style(cluster).color, int(scene.slots[cluster])
        tags.append(Tag(scene.cluster_tag(cluster), color, slot, place, place))
    x = replace(panel.x, spare=(panel.x.spare[0], _MARGIN))
    return replace(panel, x=x, marks=[*panel.marks, MarginTags(tags)])


def rows_panel(x: Axis, names: Sequence[str] | Texts, marks: Sequence[Mark], **rest: Any) -> Panel:
    """A named row for each bar or line of a grid, from the top, and no taller than they need."""
    y = Axis.of_names(names, downwards=True)
    return Panel(x, y, marks, tallest=height_for(len(names)), **rest)


def heat_scale(theme: Theme, label: str, low: str, high: str, shades: Span) -> ColorScale:
    """A legend for the part of the theme's ramp that runs over `shades`."""
    return ColorScale(label, low, high, theme.heat(np.linspace(*shades, 64)))


def spanning(span: Span, other: Span) -> Span:
    """One that holds both, and runs the way of the first."""
    low, high = min(*span, *other), max(*span, *other)
    return (low, high) if span[0] < span[1] else (high, low)
