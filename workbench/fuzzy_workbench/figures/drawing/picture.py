"""What a plot shows and how it answers the mouse, as plain data."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_workbench.figures.drawing.surface import Plot, Pointer, Span
from fuzzy_workbench.figures.drawing.theme import GroupStyle, Rgba
from fuzzy_workbench.io.writing.formatted_table import FormattedTable

PARAGRAPH = "\u2029"  # starts a new line in a subtitle


class Mark(Protocol):
    def paint(self, plot: Plot) -> None: ...


@dataclass(frozen=True, eq=False)
class Axis:
    """`span` runs from left to right, or from bottom to top; it may run backwards.

    names: the text at 0, 1, 2, … in place of numbers. name_colors: the colour of each.
    name_slots: place -> the colour slot of the cluster that is named there, up the side.
    whole: tick whole numbers only. bare: no ticks at all.
    logarithmic: places are the log₁₀ of the values that the ticks show.
    spare: room for labels before and after the span, in screen pixels, unless it is zoomed.
    """

    span: Span
    label: str = ""
    names: Sequence[str] | Texts | None = None
    name_colors: Callable[[int], str] | None = None
    name_slots: Mapping[int, int] = field(default_factory=dict)
    whole: bool = False
    bare: bool = False
    logarithmic: bool = False
    grid: bool = True
    zooms: bool = True
    spare: Span = (0, 0)

    @classmethod
    def around(
        cls, *values: Floats, label: str = "", margin: float = 0.05, whole: bool = False
    ) -> "Axis":
        """An axis that holds all the values, with some air at both ends."""
        low = min(float(np.min(each)) for each in values if np.size(each))
        high = max(float(np.max(each)) for each in values if np.size(each))
        air = (high - low) * margin if high - low > 1e-13 * abs(high) else abs(high) / 10 or 1
        return cls((low - air, high + air), label, whole=whole)

    @classmethod
    def of_names(cls, names: Sequence[str] | Texts, downwards: bool = False, **rest: Any) -> "Axis":
        ends = (-0.5, len(names) - 0.5)
        return cls((ends[1], ends[0]) if downwards else ends, names=names, grid=False, **rest)


@dataclass(frozen=True)
class SetParameters:
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class SetOptions:
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class SetCells:
    """New values for one row's cells, by attribute. Both count in the result's table."""

    row: int
    cells: Mapping[int, Sequence[float]]


@dataclass(frozen=True, eq=False)
class Select:
    """Rows of the result's table. With `extend`, they toggle within the present selection.

    sample: in a recognition, the row of the samples to select as well.
    """

    rows: Ints
    extend: bool = False
    sample: int | None = None


Intent = SetParameters | SetOptions | SetCells | Select


@dataclass(frozen=True)
class DragHandle:
    """Something that can be dragged: `move` says what having the mouse there means."""

    cursor: Literal["horizontal", "vertical", "move"]
    move: Callable[[Pointer], Intent]


@dataclass(frozen=True, eq=False)
class Targets:
    """Where objects are, as boxes that may have no size, for hovering, selecting and naming.

    rows: each box's row in the result's table; by default box i is row i.
    named: whether object names may be written beside the boxes.
    crowded: they would bury the boxes, and so are written only when asked for.
    """

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats
    rows: Ints | None = None
    named: bool = True
    crowded: bool = False

    def within(self, xs: Span, ys: Span) -> Ints:
        """The boxes that touch a region."""
        across = (self.left <= max(xs)) & (self.right >= min(xs))
        return np.flatnonzero(across & (self.bottom <= max(ys)) & (self.top >= min(ys)))

    def at(self, pointer: Pointer) -> int | None:
        """The box under the mouse: of several, the one with the nearest edge."""
        dx, dy = 5 * pointer.x_per_pixel, 5 * pointer.y_per_pixel
        near = self.within((pointer.x - dx, pointer.x + dx), (pointer.y - dy, pointer.y + dy))
        if not len(near):
            return None
        across = np.maximum(self.left[near] - pointer.x, pointer.x - self.right[near]) / dx
        up = np.maximum(self.bottom[near] - pointer.y, pointer.y - self.top[near]) / dy
        return int(near[np.abs(np.maximum(across, up)).argmin()])

    def sides(self, boxes: Any) -> tuple[Floats, Floats, Floats, Floats]:
        return self.left[boxes], self.bottom[boxes], self.right[boxes], self.top[boxes]

    def boxes_of(self, rows: Ints) -> Ints:
        return rows if self.rows is None else np.flatnonzero(np.isin(self.rows, rows))

    def rows_of(self, boxes: Ints) -> Ints:
        return boxes if self.rows is None else self.rows[boxes]


@dataclass(frozen=True, eq=False)
class Panel:
    """One pair of axes and what is drawn in it, back to front.

    aspect: width over height of the plotting area, if it is fixed. weight: its share of the row.
    tallest: the most height that it takes, in screen pixels.
    linked: it zooms together with the other linked panels that have its axis names.
    named: the colour and slot of the cluster that the title names.
    grip, click, tip: what the mouse does at a place; each may return None.
    """

    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    aspect: float | None = None
    tallest: float = math.inf
    weight: float = 1
    linked: bool = False
    named: tuple[str, int] | None = None
    targets: Targets | None = None
    grip: Callable[[Pointer], DragHandle | None] | None = None
    click: Callable[[Pointer], Intent | None] | None = None
    tip: Callable[[Pointer], str | None] | None = None


@dataclass(frozen=True)
class Key:
    """One entry of a legend.

    fill: the opacity of a box. marked: a box or line carries the style's marker too.
    shorter: ever briefer texts, for a legend that is short of room. slot: of its cluster.
    """

    text: str
    style: GroupStyle
    shape: Literal["point", "ring", "centre", "box", "frame", "bold frame", "line"] = "point"
    fill: float = 0.4
    marked: bool = False
    shorter: Sequence[str] = ()
    slot: int | None = None


@dataclass(frozen=True, eq=False)
class ColorScale:
    """A legend for a ramp: `colors` run from the `low` text to the `high` text."""

    label: str
    low: str
    high: str
    colors: Rgba


@dataclass(frozen=True, eq=False)
class Picture:
    """A titled group of panels. With no panels, `subtitle` is shown as a message.

    columns: panels in a row; by default as many as suit the space.
    legend_at: "top", "right", "bottom" or "none". tables: its numbers, as a paper prints them.
    shared: the panels have one vertical axis and one name for each axis, which are written once.
    room_for: another title and subtitle to leave room for, so that the plot stays where it was.
    awaits_verdict: it was drawn in a hurry, and its title would say more with time.
    """

    title: str
    panels: Sequence[Panel] = ()
    subtitle: str = ""
    legend: Sequence[Key | ColorScale] = ()
    legend_at: str = "top"
    columns: int | None = None
    tables: Sequence[FormattedTable] = ()
    caption: str = ""
    shared: bool = False
    room_for: tuple[str, str] = ("", "")
    awaits_verdict: bool = False
