"""The clusters, with the attribute values that define each, and the isolated objects."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, integer
from fuzzy_algorithms.methods.rough.reduction import Reduction
from fuzzy_algorithms.wording import count_of, one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts, height_for, nearest_place
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.labels import LINE_ROOM, Labels, text_room
from fuzzy_workbench.figures.drawing.picture import Axis, Mark, Panel, Picture, Select
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import mix, rgba
from fuzzy_workbench.figures.views.arranging import column_separators, row_separators
from fuzzy_workbench.figures.views.reduction.shared import (
    HALF_BAR,
    has_decision,
    slices,
    with_cautions,
)
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import Values

_FEW = 20
_MOST_SEPARATORS = 60
_MOST_LINES = 12
# The letters that fit across a slide's grid, and the most rows that leave each cell two lines.
_LETTERS_ACROSS, _ROWS_OF_TWO_LINES = 58, 7


@dataclass(frozen=True, kw_only=True)
class ClusterOptions(Settings):
    most: int = integer(
        _FEW,
        "Clusters shown",
        "How many of the largest clusters are listed. Raising it adds smaller ones.",
        (1, 500),
        slider=(5, 100),
    )
    attributes: int | None = integer(
        None, "Attributes", "How many attributes are shown; by default, as many as fit.", (1, 500)
    )


@dataclass(frozen=True, eq=False)
class _Row:
    """levels: for each attribute in use, the level that all members share, or −1."""

    name: str
    cluster: int
    members: Ints
    levels: Ints


def _overrides(result: Reduction) -> SpecOverrides:
    count = len(result.basis.kept)
    return {
        "most": {"hidden": result.cluster_count + len(result.isolated) <= _FEW},
        "attributes": {"hidden": count <= 3, "slider": (1, min(max(count, 2), 500))},
    }


def _rows(scene: Scene[Reduction], most: int) -> list[_Row]:
    """The largest clusters; then the isolated objects, in one row if there is no room for each."""
    result, alone, kept = scene.result, scene.result.isolated, list(scene.result.basis.kept)
    if result.cluster_count + len(alone) <= _FEW:
        most = _FEW
    largest = np.sort(np.argsort(-result.sizes, kind="stable")[:most]).tolist()
    rows = [
        _Row(scene.cluster_name(c), c, np.flatnonzero(result.labels == c), result.shared[c])
        for c in largest
    ]
    names, codes = result.table.objects, result.basis.codes[alone][:, kept]
    if len(alone) > max(1, most - len(rows)):
        shared = np.where((codes == codes[0]).all(axis=0), codes[0], -1)
        return [*rows, _Row("Isolated objects", -1, alone, shared)]
    return rows + [
        _Row(f"Isolated: {names[row]}", -1, np.array([row]), levels)
        for row, levels in zip(alone, codes, strict=True)
    ]


def _make_up(result: Reduction, members: Ints) -> str:
    """ "50 (all setosa)" or "99 (51% virginica)"."""
    names, classes = result.table.classes
    counts = np.bincount(classes[members] + 1, minlength=2)[1:]
    if not has_decision(result) or not counts.any():
        return f"{len(members):,}"
    most = int(counts.max())
    share = "all" if most == len(members) else f"{min(most / len(members), 0.99):.0%}"
    name = one_line(names[counts.argmax()], 14)
    # A bare number would run into the figures before it.
    name = f"“{name}”" if name[:1].isdigit() else name
    return f"{len(members):,} ({share} {name})" if len(members) > 1 else f"1 ({name})"


def _opening(scene: Scene[Reduction], earlier: Values, given: Values) -> Values:
    """No more attributes than leave room to write their ranges."""
    rows = _rows(scene, ClusterOptions.of(CLUSTERS.usable(given)).most)
    result, levels = scene.result, np.array([row.levels for row in rows])
    names = [result.basis.levels[column] for column in result.basis.kept]
    texts = [names[column][levels[row, column]] for row, column in np.argwhere(levels >= 0)]
    if len(levels) <= _ROWS_OF_TWO_LINES:
        texts = [word for text in texts for word in text.split()]
    fitting = _LETTERS_ACROSS // (1 + min(max(map(len, texts), default=5), 18))
    return {"attributes": fitting}


def _draw(scene: Scene[Reduction], options: ClusterOptions) -> Picture:
    result, theme, stages = scene.result, scene.theme, scene.result.basis
    rows = _rows(scene, options.most)
    levels, places = np.array([row.levels for row in rows]), np.arange(len(rows), dtype=float)
    telling = [len(set(each[each >= 0])) + (each >= 0).mean() for each in levels.T]
    shown = np.sort(np.argsort(np.negative(telling), kind="stable")[: options.attributes])
    kept, levels = [stages.kept[column] for column in shown], levels[:, shown]
    count, used = len(kept), stages.names(kept)
    groups = scene.groups(np.array([row.cluster for row in rows]))
    tints = [mix(style.color, theme.background, 0.7) for style in scene.styles]
    palette = rgba([*tints, mix(theme.grid, theme.background, 0.5)])
    colors = palette[np.where(levels < 0, -1, groups[:, None])]

    def value(row: int, column: int) -> str:
        level = levels[row, column]
        return stages.levels[kept[column]][level] if level >= 0 else ""

    edge, room = count - 0.5, 0.15 * max(count, 1.5)
    left, sizes = edge + 0.03 * room, np.array([len(row.members) for row in rows])
    starts, unit = np.full(len(rows), left), room / sizes.max()
    bars = starts, places - HALF_BAR, left + unit * sizes, places + HALF_BAR
    captions = [_make_up(result, row.members) for row in rows]
    marks: list[Mark] = [Cells.on_names(colors), CellTexts(colors, value, "000")] if count else []
    if max(len(rows), count) <= _MOST_SEPARATORS:
        marks.append(row_separators(theme, places, count))
        marks.append(column_separators(theme, range(count), len(rows)))
    marks += [
        Boxes(*bars, scene.styles, groups, 0.45, 0),
        Labels(bars[2], places, captions, theme.ink, [(0, 0.5)], 2, room=(10 * room, 1)),
        Labels(starts[:1], np.array([-0.5]), ["Objects"], theme.ink, [(0, 1)], bold=True),
    ]

    def click(pointer: Pointer) -> Select | None:
        on_grid = pointer.x < edge and pointer.y > -0.5
        return Select(rows[nearest_place(pointer.y, len(rows))].members) if on_grid else None

    def tip(pointer: Pointer) -> str | None:
        at = nearest_place(pointer.y, len(rows))
        shared = [
            f"{one_line(used[column])}: {one_line(value(at, column))}"
            for column in np.flatnonzero(levels[at] >= 0).tolist()
        ]
        lines = [f"{one_line(rows[at].name)} ({captions[at]})", *shared[:_MOST_LINES]]
        return (
            "\n".join(lines + (["…"] if len(shared) > _MOST_LINES else []))
            if pointer.x < edge
            else None
        )

    label = "What all members share; blank where they differ" if count else ""
    if count < len(stages.kept):
        label += f" ({count} of {len(stages.kept):,} attributes)"
    x = Axis.of_names(used, label=label, spare=(0, text_room(captions)))
    slots = {at: int(scene.slots[row.cluster]) for at, row in enumerate(rows) if row.cluster >= 0}
    panel = Panel(
        replace(x, span=(-0.5, left + room)),
        Axis.of_names([row.name for row in rows], True, spare=(0, LINE_ROOM), name_slots=slots),
        marks,
        tallest=height_for(len(rows)),
        targets=slices([row.members for row in rows], left, unit),
        click=click,
        tip=tip,
    )
    title = scene.titled(result.summary())
    if scene.neutral or scene.pinned:
        title = f"{scene.request.method.title}: {result.summary()}"
    listed = sum(row.cluster >= 0 for row in rows)
    if listed < result.cluster_count:
        title += f"; showing the largest {count_of(listed, 'cluster')}"
    return Picture(title, [panel], with_cautions(scene))


CLUSTERS = View(
    name="clusters",
    title="Clusters",
    help="The attribute values that define each cluster, its size, and the isolated objects.",
    hint="Click a row to select its members; hover a bar for each object",
    result=Reduction,
    draw=_draw,
    options=ClusterOptions,
    spec_overrides=_overrides,
    auto_options=_opening,
)
