"""The lower and upper approximation of each class."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import height_for, nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels, text_room
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture, Select
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.reduction.approximation_sets import draw_sets
from fuzzy_workbench.figures.views.reduction.class_looks import HALF_BAR, has_decision, slices
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_MOST_SLICES = 300_000
_USUAL_NAMED, _MOST_NAMED = 50, 300
_PARTS = ("Lower: certainly in the class", "Boundary, in the class", "Boundary, in another class")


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
        panel, legend = draw_sets(scene)
        subtitle += " Objects drawn touching have the same values of these."
    return Picture(title, [panel], subtitle, legend)


def _draw_bars(scene: Scene[Reduction], members: list[Ints], ends: Ints) -> tuple[Panel, list[Key]]:
    result, theme, names = scene.result, scene.theme, scene.result.table.classes[0]
    places, lower, upper = np.arange(len(names), dtype=float), ends[:, 1], ends[:, 3]
    looks = [
        GroupStyle(mix(theme.accent, theme.background, paleness)) for paleness in (0, 0.48, 0.76)
    ]
    marks: list[Mark] = [
        Boxes(start, places - HALF_BAR, stop, places + HALF_BAR, [look], fill=0.85, outline=0)
        for start, stop, look in zip(ends.T * 1.0, ends.T[1:] * 1.0, looks, strict=False)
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

    panel = Panel(
        Axis(
            (0, reach),
            "Objects in the upper approximation",
            whole=True,
            zooms=False,
            spare=(0, text_room(captions)),
        ),
        Axis.of_names(names, downwards=True, label=result.table.label_header),
        marks,
        tallest=height_for(len(names)),
        targets=slices(members, 0, 1, 1 + int(upper.sum()) // _MOST_SLICES),
        click=click,
        tip=tip,
    )
    legend = [Key(text, look, "box", 0.85) for text, look in zip(_PARTS, looks, strict=True)]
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
