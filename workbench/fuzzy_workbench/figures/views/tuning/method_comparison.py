"""The c-means methods for one kind of table side by side."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.exploring.comparisons import COMPARED, MethodComparison
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.scores.score_catalogue import SCORES
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.figures.drawing.picture import Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Points
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.best_axes import open_objects
from fuzzy_workbench.figures.views.clusters.object_plots import (
    draw_points,
    draw_rectangles,
    point_size,
)
from fuzzy_workbench.figures.views.clusters.projection import (
    AXIS_OPTIONS,
    PRINCIPAL,
    ROW_NUMBER,
    AxisOptions,
    axis_overrides,
    directions,
)
from fuzzy_workbench.figures.views.measures.printed_tables import figures_panel
from fuzzy_workbench.figures.views.objects import with_objects
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View


def _plan(scene: Scene[Partition], options: AxisOptions) -> MethodComparison:
    return MethodComparison.of(scene.request.method, scene.request.table, scene.request.parameters)


def _draw(scene: Scene[Partition], options: AxisOptions, found: MethodComparison) -> Picture:
    runs, theme = [scene.beside(result) for result in found.values()], scene.theme
    baseline = runs[0]
    across, up = directions(baseline, options)
    ring, cross = GroupStyle(theme.ink), GroupStyle(theme.ink, "+")
    truth = None if ROW_NUMBER in (options.x, options.y) else baseline.result.table.true_centers
    panels, keys = [], {}
    for name, run, has_moved in zip(found.names, runs, found.moved, strict=True):
        picture = (draw_rectangles if run.result.table.kind.is_range else draw_points)(run, options)
        panel, values = picture.panels[0], run.result.table.values
        moved = values[has_moved]
        marks: list[Mark] = list(panel.marks)
        if len(moved) and ROW_NUMBER not in (options.x, options.y):
            places = across.middles(moved), up.middles(moved)
            marks.append(Points(*places, [ring], size=point_size(len(values)), hollow=True))
        if truth is not None:
            places = across.middles(truth), up.middles(truth)
            marks.append(Points(*places, [cross], size=10, rim=theme.background))
        tip = with_objects(run, panel).tip  # an object as this method sees it
        # In so small a panel, a principal axis goes without its share.
        x = replace(panel.x, label=PRINCIPAL.get(options.x, panel.x.label))
        y = replace(panel.y, label=PRINCIPAL.get(options.y, panel.y.label))
        panels.append(
            replace(panel, x=x, y=y, marks=marks, title=name, grip=None, tip=tip, linked=True)
        )
        # Sizes differ from method to method, so the legend goes without.
        for key in picture.legend:
            if isinstance(key, Key) and key.style not in run.styles:
                keys[key.text.partition(" (")[0]] = key
    legend = [replace(key, text=text) for text, key in keys.items()]
    if truth is not None:
        legend.append(Key("True centre", cross))
    if np.any(found.moved):
        legend.append(Key(f"Moved from {found.names[0]}", ring, "ring"))
    subtitle = " ".join([*found.notes, "Each method as it runs with your settings."])
    title, columns = scene.titled(found.summary()), 2 if scene.neutral or len(found) % 2 else None
    return Picture(title, [*panels, _scores(found)], subtitle, legend, columns=columns)


def _scores(found: MethodComparison) -> Panel:
    listing = found.listing()
    signs = {SCORES[x].label: 1 if SCORES[x].higher_is_better else -1 for x in COMPARED}
    # A result with a warning is never the best: centres that coincide score misleadingly well.
    sound = np.array([not result.warnings for result in found.values()])
    rows, shaded = [], np.zeros((len(listing.header), 1 + len(found)), bool)
    for row, (name, values) in enumerate(zip(listing.header[1:], listing.columns[1:], strict=True)):
        texts = np.array([number_text(x, 3) if name in signs else f"{x:,}" for x in values])
        merits = np.where(sound, signs.get(name, np.nan) * values, np.nan)
        if len(set(texts)) > 1 and not np.isnan(merits).all():
            shaded[row, 1:] = sound & (texts == texts[np.nanargmax(merits)])
        rows.append([name, *texts.tolist()])
    if not sound.all():
        rows.append(["Warning", *("–" if ok else "see above" for ok in sound)])
    panel = figures_panel(["", *found.names], rows, shaded[: len(rows)], named=True)
    return replace(panel, title="Scores, with the best shaded", weight=1 if len(found) % 2 else 2)


METHODS = View(
    name="compare-methods",
    title="Methods compared",
    help="The c-means methods side by side, each as it runs with your settings.",
    hint="Click or drag to select the same objects in all",
    result=Partition,
    draw=_draw,
    plan=_plan,
    options=AxisOptions,
    spec_overrides=lambda result: axis_overrides(result, not result.table.kind.is_range),
    auto_options=open_objects,
    axis_options=AXIS_OPTIONS,
    compares=False,
)
