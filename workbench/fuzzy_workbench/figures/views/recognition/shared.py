"""What the views of recognition share: pages of samples, colours, and words on weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, choice, integer
from fuzzy_algorithms.data.table import MAX_OBJECTS
from fuzzy_algorithms.measures.measure_types import Measure
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import samples_at_once
from fuzzy_algorithms.methods.recognition.weightings import EQUAL, OWN
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.labels import Threshold
from fuzzy_workbench.figures.drawing.picture import Key, Panel
from fuzzy_workbench.figures.views.arranging import with_threshold
from fuzzy_workbench.figures.views.measures.printed_tables import weights_note
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.model.colors import SLOTS

_PAGE = 25
_SYMBOLS = {"eta": "η", "delta": "δ"}


@dataclass(frozen=True, kw_only=True)
class PageOptions(Settings):
    """A view that works out each answer many times over takes the samples a page at a time."""

    page: int = integer(1, "Page", "Raising it shows later samples.", (1, MAX_OBJECTS))


def _starts(result: Recognition) -> range:
    return range(0, len(result.winners), min(_PAGE, samples_at_once(result)))


def pages_overrides(result: Recognition) -> SpecOverrides:
    pages = len(_starts(result))
    return {"page": {"bounds": (1, pages), "slider": (1, pages), "hidden": pages == 1}}


def page_of(result: Recognition, options: PageOptions) -> range:
    starts = _starts(result)
    start = starts[min(options.page, len(starts)) - 1]
    return range(start, min(start + starts.step, starts.stop))


def page_name(result: Recognition, page: range) -> str:
    """The end of a title: empty if the page holds every sample."""
    count = len(result.winners)
    return (
        f" (samples {page.start + 1:,} to {page.stop:,} of {count:,})" if len(page) < count else ""
    )


def prototype_groups(scene: Scene[Recognition], prototypes: Ints) -> Ints:
    """Indexes into `scene.styles`; grey for −1. Leaving a row out changes no other's colour.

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
        Key(name, scene.styles[group], "box", fill)
        for name, group in zip(names, groups, strict=True)
        if group < SLOTS
    ]
    return keys + (
        [Key("Others", scene.styles[SLOTS], "box", fill)] if len(keys) < len(given) else []
    )


def with_line_for(scene: Scene[Recognition], panel: Panel, name: str) -> Panel:
    """The panel with an upright line at the parameter's value, kept within its slider's range."""
    level = getattr(scene.result.parameters, name)
    traits = scene.result.spec_overrides()[name]
    line = Threshold(level, f"{_SYMBOLS[name]} = {number_text(level, 4)}")
    return with_threshold(
        panel, line, traits["slider"], lambda at: {name: round(at, traits["decimals"])}
    )


def weights_option() -> Any:
    about = "The attribute weights that every measure is given. Most published values have equal."
    return choice("used", "Weights", about, {"used": "As in use", EQUAL: "Equal"})


def weights_words(result: Recognition, option: str, measures: Sequence[Measure] = ()) -> str:
    """measures: those of the table; by default the one in use."""
    source = "" if result.parameters.weighting == OWN else f"Weights: {result.weighting_title}."
    if result.uses_divergence_weights:
        eta, delta = number_text(result.eta, 4), number_text(result.delta, 4)
        source = f"Weights from relative entropy, η = {eta}, δ = {delta}."
    weights = None if option == EQUAL else result.weights
    return weights_note(weights, measures or [result.measure], source)
