"""What leaving out each attribute costs, with the core and the reduct in use."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import texts
from fuzzy_algorithms.core.parameters import Settings, choice
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import count_of, number_text, one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import height_for, nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels, text_room
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.reduction.shared import HALF_BAR, has_decision
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_COSTS = {"gamma": "Loss in certainty γ", "entropy": "Rise in entropy H (bits)"}
_ROLES = ("core", "used", "not used")
_KEYS = ("Core: in every reduct", "Used, but others could stand in", "Not used")


@dataclass(frozen=True, kw_only=True)
class SignificanceOptions(Settings):
    cost: str = choice(
        "gamma",
        "Measured as",
        "γ is the share of objects whose label is certain; H is the doubt left about the label.",
        _COSTS,
    )


def _draw(scene: Scene[Reduction], options: SignificanceOptions) -> Picture:
    result, theme, found = scene.result, scene.theme, scene.result.stages.dependence
    assert found is not None
    costs = found.gamma_loss if options.cost == "gamma" else found.entropy_rise
    roles = np.full(len(costs), 2)
    roles[list(result.stages.kept)] = 1
    roles[list(found.core)] = 0
    order = np.lexsort((-costs, roles))
    costs, roles, names = costs[order], roles[order], texts(result.table.attributes)[order]
    places, reach = np.arange(len(order), dtype=float), costs.max() or 1
    styles = [
        GroupStyle(theme.accent),
        GroupStyle(mix(theme.accent, theme.background, 0.45)),
        GroupStyle(theme.grey),
    ]
    captions = [f"{number_text(c, 3)}, {_ROLES[r]}" for c, r in zip(costs, roles, strict=True)]
    marks: list[Mark] = [
        Boxes(
            0 * places, places - HALF_BAR, costs, places + HALF_BAR, styles, roles, 0.75, width=2
        ),
        Labels(costs, places, captions, theme.muted, [(0, 0.5)], 5, room=(2 * reach, 1), most=60),
    ]

    def tip(pointer: Pointer) -> str:
        at = nearest_place(pointer.y, len(order))
        column = order[at]
        return (
            f"{one_line(names[at])}: {_ROLES[roles[at]]}\n"
            f"{_COSTS['gamma']}: {number_text(found.gamma_loss[column], 4)}\n"
            f"{_COSTS['entropy']}: {number_text(found.entropy_rise[column], 4)}"
        )

    label = f"{_COSTS[options.cost]} without the attribute"
    x = Axis((0, reach), label, zooms=False, spare=(1, text_room(captions)))
    y = Axis.of_names(
        names, True, name_colors=lambda at: theme.muted if roles[at] == 2 else theme.ink
    )
    panel = Panel(x, y, marks, tallest=height_for(len(order)), tip=tip)
    reducts = count_of(len(found.reducts), "reduct") if found.exact else "A greedy reduct"
    title = f"{reducts}; {len(result.reduct):,} of {count_of(len(order), 'attribute')} used"
    subtitle = (
        f"γ = {number_text(found.gamma, 4)} · Core: {some_of(result.core) or 'empty'}"
        f" · Used: {some_of(result.reduct) or 'none'}"
    )
    legend = [Key(_KEYS[role], styles[role], "box", 0.75) for role in np.unique(roles)]
    return Picture(title, [panel], subtitle, legend)


SIGNIFICANCE = View(
    name="significance",
    title="Significance",
    help="What leaving out each attribute costs, with the core and the reduct in use.",
    hint="Hover for both costs",
    result=Reduction,
    draw=_draw,
    options=SignificanceOptions,
    suits=has_decision,
)
