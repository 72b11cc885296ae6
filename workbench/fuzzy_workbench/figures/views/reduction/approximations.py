"""The lower and upper approximation of each class, as nested sets or as bars."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels, text_room
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Select, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.arranging import rows_panel
from fuzzy_workbench.figures.views.reduction.shared import HALF_BAR, has_decision, slices
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_SLICES = 300_000
_USUAL_NAMED, _MOST_NAMED = 50, 300
_PARTS = ("Lower: certainly in the class", "Boundary, in the class", "Boundary, in another class")
# An object takes one unit across and one down; these are in that unit.
_MARGIN, _BETWEEN_BLOCKS, _HEADING, _CHIP = 0.12, 0.16, 0.95, 0.8
_LETTERS_IN_A_LINE = 56


@dataclass(frozen=True, kw_only=True)
class ApproximationOptions(Settings):
    form: str | None = choice(
        None, "Show", "Sets name every object; bars count them.", {"sets": "Sets", "bars": "Bars"}
    )


def _uppers(result: Reduction, monitor: Monitor) -> tuple[list[Ints], Ints]:
    """Each class's upper approximation in the order of `_PARTS`, and where each part ends."""
    found, (names, classes) = result.stages.approximations, result.table.classes
    assert found is not None
    members, ends = [], []
    for index in range(len(names)):
        monitor.report(index / len(names))
        lower, own = found.lower(index), classes == index
        parts = [np.flatnonzero(part) for part in (lower, own & ~lower, found.upper(index) & ~own)]
        members.append(np.concatenate(parts))
        ends.append(np.cumsum([0, *map(len, parts)]))
    return members, np.array(ends)


def _draw(scene: Scene[Reduction], options: ApproximationOptions) -> Picture:
    result = scene.result
    members, ends = scene.remember("uppers", result.stages, lambda: _uppers(result, scene.monitor))
    lower, upper = ends[:, 1], ends[:, 3]
    title = f"{lower.sum():,} of {ends[:, 2].sum():,} labelled objects are certain"
    used = some_of(result.stages.names(result.stages.kept), 5) or "no attribute"
    subtitle = f"By {used}, a boundary object cannot be told from one of another class."
    if (lower == upper).all():
        subtitle = f"By {used}, all the classes can be told apart."
    if options.form == "bars" or (options.form is None and upper.sum() > _USUAL_NAMED):
        panel, legend = _draw_bars(scene, members, ends)
    elif upper.sum() > _MOST_NAMED:
        raise InputError(f"Sets are drawn for up to {_MOST_NAMED} objects. Show them as bars.")
    else:
        panel, legend = _draw_sets(scene)
        subtitle += " Objects drawn touching have the same values of these."
    return Picture(title, [panel], subtitle, legend)


def _draw_bars(scene: Scene[Reduction], members: list[Ints], ends: Ints) -> tuple[Panel, list[Key]]:
    result, theme, names = scene.result, scene.theme, scene.result.table.classes[0]
    places, lower, upper = np.arange(len(names), dtype=float), ends[:, 1], ends[:, 3]
    styles = [
        GroupStyle(mix(theme.accent, theme.background, paleness)) for paleness in (0, 0.48, 0.76)
    ]
    marks: list[Mark] = [
        Boxes(start, places - HALF_BAR, stop, places + HALF_BAR, [style], fill=0.85, outline=0)
        for start, stop, style in zip(ends.T * 1.0, ends.T[1:] * 1.0, styles, strict=False)
    ]
    captions = [f"lower {low:,}, upper {up:,}" for low, up in zip(lower, upper, strict=True)]
    reach = float(upper.max())
    marks.append(
        Labels(upper.astype(float), places, captions, theme.ink, [(0, 0.5)], 4, room=(2 * reach, 1))
    )

    def click(pointer: Pointer) -> Select | None:
        at = nearest_place(pointer.y, len(names))
        part = np.searchsorted(ends[at], pointer.x)
        if abs(pointer.y - at) > HALF_BAR or not 0 < part <= len(_PARTS):
            return None
        return Select(members[at][ends[at, part - 1] : ends[at, part]])

    def tip(pointer: Pointer) -> str | None:
        at = nearest_place(pointer.y, len(names))
        text = f"{one_line(names[at])}: {captions[at]}\nAccuracy: {lower[at] / upper[at]:.3f}"
        return text if pointer.x > upper[at] else None

    x = Axis((0, reach), "Objects in the upper approximation", whole=True, zooms=False)
    x = replace(x, spare=(0, text_room(captions)))
    targets = slices(members, 0, 1, 1 + int(upper.sum()) // _MOST_SLICES)
    panel = rows_panel(x, names, marks, targets=targets, click=click, tip=tip)
    panel = replace(panel, y=replace(panel.y, label=result.table.label_header))
    legend = [Key(text, style, "box", 0.85) for text, style in zip(_PARTS, styles, strict=True)]
    return panel, legend[:1] if (lower == upper).all() else legend


APPROXIMATIONS = View(
    name="approximations",
    title="Approximations",
    help="For each class, the objects that are certainly in it, and those that possibly are.",
    hint="Click an object or a part of a bar to select; hover for each object",
    result=Reduction,
    draw=_draw,
    options=ApproximationOptions,
    suits=has_decision,
)


def _draw_sets(scene: Scene[Reduction]) -> tuple[Panel, list[Key]]:
    """For each class, its upper approximation around its lower one. A block's objects touch."""
    theme, table, found = scene.theme, scene.result.table, scene.result.stages.approximations
    assert found is not None
    names, classes = table.classes
    longest = max(len(one_line(name, 16)) for name in table.objects)
    width = int(np.clip(_LETTERS_IN_A_LINE // (longest + 2), 3, 10))
    chips: list[tuple[float, float, int, bool]] = []
    uppers, lowers, headings, y = [], [], [], 0.0
    for index, name in enumerate(names):
        lower, upper, top = found.lower(index), found.upper(index), y
        sizes = f"lower {lower.sum():,}, upper {upper.sum():,}"
        headings.append((y + _HEADING / 2, f"{one_line(name, 12)}: {sizes}"))
        y += _HEADING
        for members in (lower, upper & ~lower):
            start, placed = y, list(_flowed(members, found.blocks, width))
            chips += [(x, y + 0.1 + line, row, classes[row] == index) for x, line, row in placed]
            y += placed[-1][1] + 1.2 if placed else 0
            if placed and members is lower:
                lowers.append((start, y))
                y += _MARGIN
        uppers.append((top, y + _MARGIN / 2))
        y += 0.4

    def frames(
        spans: list[tuple[float, float]], margin: float, style: GroupStyle, fill: float
    ) -> Mark:
        tops, bottoms = np.reshape(spans, (-1, 2)).T
        left, right = np.full(len(tops), -margin), np.full(len(tops), width + margin)
        return Boxes(left, tops, right, bottoms, [style], fill=fill, width=1.5)

    x, down, rows, is_own = map(np.array, zip(*chips, strict=True))
    targets = Targets(x, down + (1 - _CHIP) / 2, x + 1, down + (1 + _CHIP) / 2, rows, named=False)
    certain, possible = GroupStyle(theme.accent), GroupStyle(theme.muted, dash=1)
    own, other = GroupStyle(mix(theme.accent, theme.background, 0.62)), GroupStyle(theme.background)
    levels, texts = zip(*headings, strict=True)
    marks = [
        frames(uppers, 2 * _MARGIN, possible, 0.05),
        frames(lowers, _MARGIN, certain, 0.1),
        Boxes(*targets.sides(slice(None)), [other, own], is_own.astype(np.int64), 1, 0),
        Boxes(*targets.sides(slice(None)), [GroupStyle(theme.grey)], fill=0),
        Labels(np.zeros(len(levels)), np.array(levels), texts, theme.ink, [(0, 0.5)], bold=True),
        Labels(
            x + 0.5,
            down + 0.5,
            [one_line(name, 16) for name in table.objects[rows]],
            theme.ink,
            room=(1, 1),
        ),
    ]
    across = Axis((-3 * _MARGIN, width + 3 * _MARGIN), bare=True)
    up = replace(across, span=(y - 0.3, -0.1))
    legend = [
        Key("Lower", certain, "box", 0.1),
        Key("Upper", possible, "frame"),
        Key("In the class", own, "box", 1),
    ]
    if not is_own.all():
        legend.append(Key("In another class", GroupStyle(theme.grey), "frame"))
    return Panel(across, up, marks, tallest=44 * y, targets=targets), legend


def _flowed(members: Bools, blocks: Ints, width: int) -> Iterator[tuple[float, int, int]]:
    """(x, line, row) for each member. A block starts a new line sooner than be broken."""
    x, line = 0.0, 0
    for block in np.unique(blocks[members]).tolist():
        rows = np.flatnonzero(blocks == block).tolist()
        for place, row in enumerate(rows):
            if x and x + (1 if place else len(rows)) > width:
                x, line = 0.0, line + 1
            yield x, line, row
            x += 1
        x += _BETWEEN_BLOCKS
