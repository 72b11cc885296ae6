"""Each sample's answer along η, and where it flips."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import EtaSweep, sweep_eta
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.arranging import rows_panel
from fuzzy_workbench.figures.views.recognition.shared import (
    PageOptions,
    page_name,
    page_of,
    pages_overrides,
    prototype_groups,
    prototype_keys,
    with_line_for,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_HALF = 0.42


def _stretches(sweep: EtaSweep) -> tuple[Floats, Floats, Floats, Ints]:
    """The row, start, stop and answer of each stretch of η over which an answer holds."""
    found = []
    for place, sample in enumerate(sweep.samples.tolist()):
        winners = sweep.winners[place]
        first = (winners >= 0).argmax()
        changes = [(0.0, -1)] if first else []
        changes.append((sweep.etas[first], winners[first]))
        changes += [(flip.eta, flip.after) for flip in sweep.flips if flip.sample == sample]
        stops = [eta for eta, _ in changes[1:]] + [sweep.etas[-1]]
        found += [(place, eta, stop, to) for (eta, to), stop in zip(changes, stops, strict=True)]
    places, starts, ends, answers = np.array(found, float).T
    return places, starts, ends, answers.astype(np.int64)


def _draw(scene: Scene[Recognition], options: PageOptions) -> Picture:
    result, theme, page = scene.result, scene.theme, page_of(scene.result, options)
    all_but_eta = replace(result.parameters, eta=result.eta_reach)
    sweep = scene.remember(
        "sweep", (result.table, all_but_eta, page), lambda: sweep_eta(result, page, scene.monitor)
    )
    places, starts, stops, answers = _stretches(sweep)
    names = texts([*result.table.objects, "δ drops every attribute"])[answers]
    samples, groups = result.samples.table.objects[sweep.samples], prototype_groups(scene, answers)
    flips = np.array([flip.eta for flip in sweep.flips])
    flipped = np.array([flip.sample - page.start for flip in sweep.flips], float)
    captions = [
        one_line(name, 18) + (f" from {number_text(start, 3)}" if start else "")
        for name, start in zip(names, starts.tolist(), strict=True)
    ]
    marks: list[Mark] = [
        Boxes(starts, places - _HALF, stops, places + _HALF, scene.looks, groups, 0.4, 0),
        Segments(flips, flipped - _HALF, flips, flipped + _HALF, Stroke(theme.ink, 2)),
    ]
    # Written last, on patches of their own colours, so that the line for η passes behind them.
    tints = [mix(theme.background, scene.looks[group].color, 0.4) for group in groups]
    room = stops - starts, 2 * _HALF
    written = Labels(starts, places, captions, theme.ink, [(0, 0.5)], 2, plate=tints, room=room)

    def tip(pointer: Pointer) -> str:
        place = nearest_place(pointer.y, len(page))
        lines = [
            f"η from {number_text(starts[at], 4)} to {number_text(stops[at], 4)}: "
            + one_line(names[at])
            for at in np.flatnonzero(places == place)
        ]
        return "\n".join([one_line(samples[place]), *lines])

    x = Axis((0, sweep.etas[-1]), "Weight contrast η", grid=False, zooms=False)
    panel = rows_panel(x, samples, marks, tip=tip)
    changing = len(set(flipped.tolist()))
    title = (
        f"The answer flips for {count_of(changing, 'sample')}" if changing else "No answer flips"
    )
    title += f" as η runs from 0 to {number_text(sweep.etas[-1], 3)}{page_name(result, page)}"
    legend = prototype_keys(scene, answers)
    if changing:
        legend.append(Key("Flip", GroupStyle(theme.ink), "line"))
    panel = with_line_for(scene, panel, "eta")
    panel = replace(panel, marks=[*panel.marks, written])
    return Picture(title, [panel], scene.settings_line, legend)


FLIPS = View(
    name="flips",
    title="Answers over η",
    help="Each sample's nearest prototype as η rises, and where it changes.",
    hint="Drag the dashed line to set η; hover for where an answer flips",
    result=Recognition,
    suits=lambda result: result.uses_divergence_weights,
    draw=_draw,
    options=PageOptions,
    spec_overrides=pages_overrides,
)
