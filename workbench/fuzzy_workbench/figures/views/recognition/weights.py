"""The attributes' weights: as bars against δ, as curves over η, and where η flips an answer."""

from dataclasses import replace
from typing import Literal

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, texts
from fuzzy_algorithms.core.parameters import Settings
from fuzzy_algorithms.methods.recognition.recognition_result import Recognition
from fuzzy_algorithms.methods.recognition.sensitivity import EtaSweep, eta_axis, sweep_eta
from fuzzy_algorithms.methods.recognition.weightings import entropy_weights
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.cell_texts import height_for, nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels, text_room
from fuzzy_workbench.figures.drawing.lines import Curve, ReferenceLine, Segments
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer, Stroke
from fuzzy_workbench.figures.drawing.theme import GroupStyle, mix
from fuzzy_workbench.figures.views.arranging import evenly_spaced, rows_panel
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

_FEW = 30
_MOST_CURVES = 100
_HALF = 0.42


def _styles(scene: Scene[Recognition]) -> list[GroupStyle]:
    """Dropped, then kept."""
    return [GroupStyle(scene.theme.grey), GroupStyle(scene.theme.accent)]


def _keys(scene: Scene[Recognition], shape: Literal["box", "line"]) -> list[Key]:
    counts, styles = np.bincount(scene.result.kept, minlength=2), _styles(scene)
    return [
        Key(f"{name} ({counts[group]:,})", styles[group], shape, 0.75)
        for group, name in ((1, "Kept"), (0, "Dropped"))
        if counts[group]
    ]


def _describe(result: Recognition, column: int) -> str:
    if not result.uses_divergence_weights:
        return f"{one_line(result.table.attributes[column])}: {result.weights[column]:.4g}"
    fate = f"{number_text(result.weights[column], 4)} after dropping"
    return (
        f"{one_line(result.table.attributes[column])}\n"
        f"Weight: {number_text(result.raw_weights[column], 4)}"
        f" ({fate if result.kept[column] else 'dropped'})\n"
        f"Divergence H: {number_text(result.divergences[column], 4)}"
    )


def _draw_bars(scene: Scene[Recognition], options: Settings) -> Picture:
    result, theme = scene.result, scene.theme
    drops = result.uses_divergence_weights
    order = np.argsort(-(result.divergences if drops else result.weights), kind="stable")
    weights, kept = result.raw_weights[order], result.kept[order]
    places, half = np.arange(len(order), dtype=float), 0.34 if len(order) <= 2 * _FEW else 0.5
    bars = 0 * places, places - half, weights, places + half
    numbers, room = [f"{weight:.4f}" for weight in weights.tolist()], (weights[0], 1)
    # The line for δ must not run through a number.
    line = result.delta * drops
    clear = np.where(weights > line - 0.2 * weights[0], weights.clip(line), weights)
    marks: list[Mark] = [
        Boxes(*bars, _styles(scene), kept.astype(np.int64), fill=0.75, outline=0),
        Labels(clear, places, numbers, theme.muted, [(0, 0.5)], 3, room=room, most=2 * _FEW),
    ]
    y = Axis.of_names(
        texts(result.table.attributes)[order],
        downwards=True,
        name_colors=lambda place: theme.ink if kept[place] else theme.grey,
    )
    label = "Weight before dropping" if drops else "Weight"
    panel = Panel(
        Axis((0, weights[0]), label, zooms=False, spare=(0, text_room(numbers))),
        y,
        marks,
        tallest=height_for(len(order)),
        tip=lambda pointer: _describe(result, order[nearest_place(pointer.y, len(order))]),
    )
    title = f"{kept.sum():,} of {count_of(len(kept), 'attribute')} kept"
    panels = [with_line_for(scene, panel, "delta") if drops else panel]
    return Picture(title, panels, scene.settings_line, _keys(scene, "box"))


def _draw_curves(scene: Scene[Recognition], options: Settings) -> Picture:
    result, theme, styles = scene.result, scene.theme, _styles(scene)
    order = np.argsort(-result.divergences, kind="stable")
    shown = order[evenly_spaced(len(order), _MOST_CURVES)]
    etas, kept = eta_axis(result), result.kept[shown].astype(np.int64)
    weights = entropy_weights(result.divergences, etas)[:, shown]
    marks: list[Mark] = [ReferenceLine(Stroke(theme.muted, 1.2, dash=2), y=result.delta)]
    for group, style in enumerate(styles):
        own = weights[:, kept == group]
        stroke = Stroke(style.color, 1.8 if len(shown) <= _FEW else 1)
        if len(shown) <= _FEW:
            marks += [Curve(etas, each, stroke) for each in own.T]
        else:
            marks.append(Segments(etas[:-1, None], own[:-1], etas[1:, None], own[1:], stroke))
    ends, names = np.full(len(shown), etas[-1]), texts(result.table.attributes)[shown]
    inks = np.array([theme.grey, theme.ink])[kept]
    short = [one_line(name, 16) for name in names]
    marks.append(Labels(ends, weights[-1], short, inks, [(0, 0.5), (0, 0.2), (0, 0)], 3))
    if len(shown) <= _FEW:
        now = np.full(len(shown), result.eta), result.raw_weights[shown]
        marks.append(Points(*now, styles, kept, rim=theme.background))

    def tip(pointer: Pointer) -> str | None:
        there = entropy_weights(result.divergences, min(max(pointer.x, 0), etas[-1]))[shown]
        closest = np.abs(there - pointer.y).argmin()
        return _describe(result, shown[closest]) if pointer.near_y(there[closest]) else None

    x = Axis((0, etas[-1]), "Weight contrast η", zooms=False, spare=(0, text_room(short)))
    y = Axis((0, 1.03 * max(weights.max(), result.delta)), "Weight before dropping")
    title = "Weights over η" + (
        f", for {len(shown)} evenly ranked attributes" if len(shown) < len(order) else ""
    )
    legend = [
        *_keys(scene, "line"),
        Key("Smallest weight δ", GroupStyle(theme.muted, dash=2), "line"),
    ]
    panel = with_line_for(scene, Panel(x, y, marks, tip=tip), "eta")
    return Picture(title, [panel], scene.settings_line, legend)


WEIGHTS = View(
    name="weights",
    title="Weights",
    help="How much each attribute counts. Those short of the dashed line are dropped.",
    hint="With weights from relative entropy, drag the dashed line to set δ",
    result=Recognition,
    draw=_draw_bars,
)

WEIGHT_CURVES = View(
    name="weight-curves",
    title="Weights over η",
    help="How the weights part as η rises.",
    hint="Drag the dashed line to set η",
    result=Recognition,
    suits=lambda result: result.uses_divergence_weights,
    draw=_draw_curves,
)


def _stretches(sweep: EtaSweep) -> tuple[Floats, Floats, Floats, Ints]:
    """The row, start, stop and answer of each stretch of η over which an answer holds."""
    found = []
    for place, sample in enumerate(sweep.samples.tolist()):
        winners = sweep.winners[place]
        first = (winners >= 0).argmax()
        changes = [(0.0, -1)] if first else []
        changes.append((sweep.etas[first], winners[first]))
        changes += [(flip.at, flip.after) for flip in sweep.flips if flip.sample == sample]
        stops = [eta for eta, _ in changes[1:]] + [sweep.etas[-1]]
        found += [(place, eta, stop, to) for (eta, to), stop in zip(changes, stops, strict=True)]
    places, starts, ends, answers = np.array(found, float).T
    return places, starts, ends, answers.astype(np.int64)


def _draw_flips(scene: Scene[Recognition], options: PageOptions) -> Picture:
    result, theme, page = scene.result, scene.theme, page_of(scene.result, options)
    all_but_eta = replace(result.parameters, eta=result.eta_reach)
    sweep = scene.remember(
        "sweep", (result.table, all_but_eta, page), lambda: sweep_eta(result, page, scene.monitor)
    )
    places, starts, stops, answers = _stretches(sweep)
    names = texts([*result.table.objects, "δ drops every attribute"])[answers]
    samples, groups = result.samples.table.objects[sweep.samples], prototype_groups(scene, answers)
    flips = np.array([flip.at for flip in sweep.flips])
    flipped = np.array([flip.sample - page.start for flip in sweep.flips], float)
    captions = [
        one_line(name, 18) + (f" from {number_text(start, 3)}" if start else "")
        for name, start in zip(names, starts.tolist(), strict=True)
    ]
    marks: list[Mark] = [
        Boxes(starts, places - _HALF, stops, places + _HALF, scene.styles, groups, 0.4, 0),
        Segments(flips, flipped - _HALF, flips, flipped + _HALF, Stroke(theme.ink, 2)),
    ]
    # Written last, on patches of their own colours, so that the line for η passes behind them.
    tints = [mix(theme.background, scene.styles[group].color, 0.4) for group in groups]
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
    draw=_draw_flips,
    options=PageOptions,
    spec_overrides=pages_overrides,
)
