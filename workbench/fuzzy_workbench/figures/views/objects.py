"""What every plot of objects shares: their names, the selection, and a description on hover."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.data.notation import cell_text
from fuzzy_algorithms.data.preparation import Prepared
from fuzzy_algorithms.methods.cmeans.partition import Partition
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.images import Veil
from fuzzy_workbench.figures.drawing.labels import BESIDE, Labels
from fuzzy_workbench.figures.drawing.picture import Mark, Panel, Targets
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.scene import Scene

_MOST_NAMES = {"auto": 25, "all": 600}
_MOST_OUTLINED = 12
_MOST_LINES = 8


def with_objects(scene: Scene[Result], panel: Panel) -> Panel:
    if (targets := panel.targets) is None:
        return panel
    marks = [*panel.marks, *_selection(scene, targets), *_names(scene, targets)]
    return replace(panel, marks=marks, tip=partial(_tip, scene, panel, targets))


def describe(scene: Scene[Result], row: int) -> str:
    """An object's name, cluster, memberships and values, as plain lines."""
    result, table = scene.result, scene.result.table
    lines = [one_line(table.objects[row], 80)]
    if table.labels is not None and table.labels[row]:
        lines.append(f"{one_line(table.label_header)}: {one_line(table.labels[row])}")
    if isinstance(result, Partition):
        shares = result.memberships[row]
        lines += [
            f"{scene.cluster_label(cluster)}: membership {shares[cluster]:.3f}"
            for cluster in np.argsort(-shares, kind="stable")[:4].tolist()
        ]
    elif isinstance(result, Clustering):
        lines.append(scene.cluster_label(int(result.labels[row])))
    for column, attribute in enumerate(table.attributes[:_MOST_LINES]):
        lines.append(f"{one_line(attribute)}: {_cell(result.prepared, row, column)}")
    return "\n".join(lines + (["…"] if len(table.attributes) > _MOST_LINES else []))


def _cell(prepared: Prepared, row: int, column: int) -> str:
    text = one_line(cell_text(prepared.table, row, column, 4), 60)
    if prepared.extreme is not None and prepared.extreme[row, column]:
        own = cell_text(prepared.source, prepared.rows[row], prepared.columns[column], 4)
        return f"{one_line(own, 60)}, extreme, so replaced by {text}"
    return (
        f"blank, filled as {text}"
        if prepared.filled is not None and prepared.filled[row, column]
        else text
    )


def row_at(targets: Targets, pointer: Pointer) -> int | None:
    box = targets.at(pointer)
    return None if box is None else int(targets.rows_of(np.array([box]))[0])


def _tip(scene: Scene[Result], panel: Panel, targets: Targets, pointer: Pointer) -> str | None:
    if panel.tip is not None and (own := panel.tip(pointer)):
        return own
    row = row_at(targets, pointer)
    return None if row is None else describe(scene, row)


def _chosen(scene: Scene[Result], targets: Targets) -> Targets:
    boxes = targets.boxes_of(scene.selected)
    return Targets(*targets.sides(boxes), targets.rows_of(boxes))


def _selection(scene: Scene[Result], targets: Targets) -> list[Mark]:
    if not len(scene.selected):
        return []
    chosen, ink = _chosen(scene, targets), [GroupStyle(scene.theme.ink)]
    sides, count = chosen.sides(slice(None)), len(chosen.left)
    are_points = targets.left is targets.right and targets.bottom is targets.top
    if not (are_points or targets.named):
        return [Boxes(*sides, [GroupStyle(scene.theme.accent)], fill=0.22, outline=0)]
    if count <= _MOST_OUTLINED or not isinstance(scene.result, Clustering):
        if are_points:
            return [Points(chosen.left, chosen.bottom, ink, size=15, hollow=True)]
        left, bottom, right, top = sides
        corners = np.concatenate([left, left, right, right]), np.concatenate([bottom, top] * 2)
        handles = Points(
            *corners, [GroupStyle(scene.theme.background, "s")], size=6, rim=scene.theme.ink
        )
        return [Boxes(*sides, ink, fill=0.08, width=1.3), handles]
    # Outlines around many would bury them, so the others fade instead.
    groups = scene.groups(scene.result.labels[chosen.rows])
    if are_points:
        return [Veil(), Points(chosen.left, chosen.bottom, scene.styles, groups, 6)]
    return [Veil(), Boxes(*sides, scene.styles, groups, fill=min(0.15, 1.2 / count), outline=0.5)]


def _names(scene: Scene[Result], targets: Targets) -> list[Mark]:
    choice, objects = scene.appearance.object_names, scene.result.table.objects
    if not targets.named or choice == "none":
        return []
    named = [(_chosen(scene, targets), _MOST_NAMES["auto"])] if len(scene.selected) else []
    is_wanted = choice == "all" or (choice == "auto" and not targets.crowded)
    if is_wanted and len(targets.left) <= 100_000:
        rows = targets.rows_of(np.arange(len(targets.left)))
        rest = ~np.isin(rows, scene.selected)
        others = Targets(*targets.sides(rest), rows[rest])
        named.append((others, _MOST_NAMES[choice]))
    # Over the outlines of boxes, a name needs a pale patch to be read.
    gap, plate = (4, None) if targets.left is targets.right else (0, scene.theme.background)
    written = partial(Labels, anchors=BESIDE, gap=gap, plate=plate, plate_opacity=0.6, naming=True)
    return [
        written(each.right, each.top, objects[each.rows], scene.theme.ink, most=most)
        for each, most in named
    ]
