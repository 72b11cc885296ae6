"""A view of the result beside the same view of a pinned one."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.scores.agreement import stayed_in_cluster
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import count_of, number_text, one_line
from fuzzy_workbench.figures.drawing.images import Veil
from fuzzy_workbench.figures.drawing.picture import Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.arranging import spanning
from fuzzy_workbench.figures.views.clusters.object_plots import point_size
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.document import NOTHING

_MOST_RINGED = 20
_AGAINST_THE_TRUTH = ("center_rmse", "adjusted_rand", "accuracy")


def plans_of(view: View, scene: Scene[Result], values: Values) -> list[Experiment]:
    """The experiments that `pictures_of` shows, the result's own first. Drawing tells of errors."""
    if view.plan is None:
        return []
    pinned, plans = scene.pinned, []
    with suppress(InputError):
        plans.append(view.plan(scene, view.settings(scene.result, values)))
        if pinned is not None and view.compares and view.fits(pinned.result):
            before = replace(scene, request=pinned.request, result=pinned.result)
            plans.append(view.plan(before, view.settings(pinned.result, values)))
    return plans


def pictures_of(view: View, scene: Scene[Result], values: Values) -> list[Picture]:
    """The view's picture; before it, if a pin is being compared, that of the pinned result."""
    now, pinned = view.picture(scene, values), scene.pinned
    if pinned is None or not view.compares:
        return [now]
    same_rows = np.array_equal(pinned.result.table.row_ids, scene.result.table.row_ids)
    memory = scene.remember("pinned", pinned.result, dict[str, tuple[object, object]])
    selected = scene.selected if same_rows else NOTHING
    before = replace(scene.beside(pinned.result), request=pinned.request, neutral=scene.neutral)
    before, alike = replace(before, selected=selected, memory=memory), view.completed(scene, values)
    then = _marked(before, _pinned_picture(view, before, alike), scene.result)
    now = _marked(scene, now, pinned.result)
    # The pinned side can be looked at, but changes nothing.
    inert = [
        replace(p, grip=None, click=None, targets=p.targets if same_rows else None)
        for p in then.panels
    ]
    then = replace(then, title=f"{pinned.name} · {then.title}", panels=inert)
    now = replace(now, title=f"Now · {now.title}")
    if len(then.panels) != len(now.panels):
        return [then, now]
    return [_on_common_axes(then, now), _on_common_axes(now, then)]


def moved_objects(result: Result, other: Result) -> Ints:
    """The rows of `result` whose cluster is not the one that continues theirs in `other`."""
    if not (isinstance(result, Clustering) and isinstance(other, Clustering)):
        return NOTHING
    before = np.append(other.labels, -1)[other.prepared.rows_with_ids(result.table.row_ids)]
    return np.flatnonzero((before >= 0) & ~stayed_in_cluster(before, result.labels))


def _pinned_picture(view: View, scene: Scene[Result], values: Values) -> Picture:
    if not view.fits(scene.result):
        return Picture(view.title, subtitle=f"{scene.request.method.title} has no such plot.")
    try:
        return view.picture(scene, values)
    except InputError as error:
        return Picture(view.title, subtitle=error.cause)


def _facts(result: Result, other: Result) -> list[str]:
    """The scores that can be compared, and the advanced settings in which the two differ."""
    scores, own = result.scores, result.parameters
    names, settings = [name for name in _AGAINST_THE_TRUTH if name in scores][:1], []
    names.append("shared_silhouette")
    if type(own) is type(other.parameters):
        ours, theirs = (each.describe().split(" · ") for each in (own, other.parameters))
        main, their_main = (each.describe(everything=False) for each in (own, other.parameters))
        settings = [each for each in ours if each not in theirs and each not in main]
        # Objectives can be compared only where the main settings are the same.
        if main == their_main:
            names.append("objective")
    facts = [f"{SCORES[x].label}: {number_text(scores[x], 3)}" for x in names if x in scores]
    return facts + [one_line(each, 50) for each in settings[:2]]


def _marked(scene: Scene[Result], picture: Picture, other: Result) -> Picture:
    """With its main scores, and a mark on each object that the two results place differently."""
    if not picture.panels:
        return picture
    picture = replace(
        picture,
        subtitle=" · ".join(
            [*scene.result.warnings, *_facts(scene.result, other), picture.subtitle]
        ),
    )
    if not isinstance(scene.result, Clustering) or all(p.targets is None for p in picture.panels):
        return picture
    moved, ink = moved_objects(scene.result, other), scene.theme.ink
    panels = [
        replace(panel, marks=[*panel.marks, *_moved_marks(scene, panel, moved)])
        for panel in picture.panels
    ]
    key = Key(f"{count_of(len(moved), 'object')} moved", GroupStyle(ink, "d"), "ring")
    if len(moved) > _MOST_RINGED:
        key = replace(key, style=GroupStyle(scene.theme.muted, "d"), shape="point")
    return replace(picture, panels=panels, legend=[*picture.legend, key])


def _moved_marks(scene: Scene[Result], panel: Panel, moved: Ints) -> list[Mark]:
    if (targets := panel.targets) is None or not len(moved):
        return []
    boxes, ink = targets.boxes_of(moved), scene.theme.ink
    left, bottom, right, top = targets.sides(boxes)
    x, y = (left + right) / 2, (bottom + top) / 2
    if len(moved) <= _MOST_RINGED:
        size = 16 if targets.left is targets.right else 8
        return [Points(x, y, [GroupStyle(ink, "d")], size=size, hollow=True)]
    # So many outlines would merge into a blot, so the others fade instead.
    assert isinstance(scene.result, Clustering)
    groups = scene.groups(scene.result.labels[targets.rows_of(boxes)])
    styles = [replace(style, symbol="d") for style in scene.styles]
    diamonds = Points(x, y, styles, groups, point_size(len(x)) - 1)
    return [Veil(0.6), diamonds] if targets.named else [diamonds]


def _on_common_axes(picture: Picture, other: Picture) -> Picture:
    panels = [
        replace(own, x=_widened(own.x, theirs.x), y=_widened(own.y, theirs.y))
        for own, theirs in zip(picture.panels, other.panels, strict=True)
    ]
    return replace(picture, panels=panels)


def _widened(axis: Axis, other: Axis) -> Axis:
    if axis.label != other.label or axis.names is not None:
        return axis
    return replace(axis, span=spanning(axis.span, other.span))
