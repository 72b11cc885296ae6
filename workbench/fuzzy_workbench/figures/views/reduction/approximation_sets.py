"""The approximations of a small table as nested sets, with every object named."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Bools, Ints
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.scene import Scene

# An object takes one unit across and one down; these are in that unit.
_MARGIN, _BETWEEN_BLOCKS, _HEADING, _CHIP = 0.12, 0.16, 0.95, 0.8
_LETTERS_IN_A_LINE = 56


def draw_sets(scene: Scene[Reduction]) -> tuple[Panel, list[Key]]:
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
        spans: list[tuple[float, float]], margin: float, look: GroupStyle, fill: float
    ) -> Mark:
        tops, bottoms = np.reshape(spans, (-1, 2)).T
        left, right = np.full(len(tops), -margin), np.full(len(tops), width + margin)
        return Boxes(left, tops, right, bottoms, [look], fill=fill, width=1.5)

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
