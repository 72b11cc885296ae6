"""Each prototype's colour, which is the same in every view."""

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_workbench.figures.drawing.picture import Key
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.colors import SLOTS


def prototype_groups(scene: Scene[Recognition], prototypes: Ints) -> Ints:
    """Indexes into `scene.looks`; grey for −1. Leaving a row out changes no other's colour.

    No colour is used twice: a later prototype takes over from one that is the answer less often.
    """
    result, rows = scene.result, scene.result.prepared.rows
    wins = np.bincount(result.winners, minlength=len(rows))
    colored = np.sort(np.argsort(-wins, kind="stable")[:SLOTS])
    own, late = colored[rows[colored] < SLOTS], colored[rows[colored] >= SLOTS]
    groups = np.full(len(rows) + 1, SLOTS)
    groups[own] = rows[own]
    groups[late] = np.setdiff1d(np.arange(SLOTS), rows[own])[: len(late)]
    return groups[prototypes]


def prototype_keys(scene: Scene[Recognition], answers: Ints, fill: float = 0.4) -> list[Key]:
    """A legend of the prototypes among `answers`; the grey ones share one entry."""
    given = np.unique(answers[answers >= 0])
    groups, names = prototype_groups(scene, given), scene.result.table.objects[given]
    keys = [
        Key(name, scene.looks[group], "box", fill)
        for name, group in zip(names, groups, strict=True)
        if group < SLOTS
    ]
    return keys + (
        [Key("Others", scene.looks[SLOTS], "box", fill)] if len(keys) < len(given) else []
    )
