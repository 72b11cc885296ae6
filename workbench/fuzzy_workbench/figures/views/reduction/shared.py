"""What the views of rough clustering share."""

from collections.abc import Sequence

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.picture import Targets
from fuzzy_workbench.figures.views.scene import Scene

HALF_BAR = 0.34


def has_decision(result: Reduction) -> bool:
    return result.stages.dependence is not None


def with_cautions(scene: Scene[Reduction]) -> str:
    """The settings and what to beware of, as a subtitle, so that a figure takes both along."""
    line = f"{scene.settings_line}."
    if scene.result.parameters.as_dict()["order"] == "table":
        line += " Clusters depend on the order of the rows."
    if scene.result.basis.dependence is not None:
        label = one_line(scene.result.table.label_header, 20)
        shaped = "shapes the cuts" if scene.result.stages.cuts else "picks the attributes"
        line += f" The label, {label}, {shaped}, so matching it does not validate the clusters."
    return line


def slices(bars: Sequence[Ints], left: float, unit: float, step: int = 1) -> Targets:
    """Every `step`-th member of each bar as a slice of it. Bar i lies at height i."""
    along = [np.arange(0, len(members), step) for members in bars]
    rows = np.concatenate([members[::step] for members in bars])
    starts = left + unit * np.concatenate(along)
    places = np.repeat(np.arange(len(bars), dtype=float), [len(each) for each in along])
    sides = starts, places - HALF_BAR, starts + unit * step, places + HALF_BAR
    return Targets(*sides, rows, named=False)
