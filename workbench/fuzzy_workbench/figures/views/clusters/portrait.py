"""What sets the clusters apart: their spread on each attribute beside the whole table's."""

from dataclasses import dataclass

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.wording import number_text, one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.labels import Labels
from fuzzy_workbench.figures.drawing.lines import Segments
from fuzzy_workbench.figures.drawing.picture import PARAGRAPH, Axis, Key, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.pointer import Pointer
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Stroke
from fuzzy_workbench.figures.drawing.theme import Look
from fuzzy_workbench.figures.views.clusters.projection import numeric_columns
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View

_ALL, _MOST_TOLD = "all", 4
_MOST_TRAITS, _MOST_BARS = 10, 40


@dataclass(frozen=True, kw_only=True)
class PortraitOptions(Settings):
    cluster: str = text(_ALL, "Cluster", "The cluster to portray.")


def has_portraits(result: Clustering) -> bool:
    return bool(result.cluster_count and numeric_columns(result.table))


def _overrides(result: Clustering) -> SpecOverrides:
    numbers = [str(cluster + 1) for cluster in result.portraits.clusters.tolist()]
    return {"cluster": {"choices": {_ALL: "All", **dict(zip(numbers, numbers, strict=True))}}}


def colored_places(scene: Scene[Clustering], most: int = 20) -> Ints:
    """Where the largest of the clusters that have a colour are in the portraits."""
    clusters = scene.result.portraits.clusters
    places = np.lexsort((-scene.result.sizes[clusters], scene.slots[clusters] < 0))[:most]
    return np.sort(places[: max(1, np.count_nonzero(scene.slots[clusters] >= 0))])


def _draw(scene: Scene[Clustering], options: PortraitOptions) -> Picture:
    found, theme = scene.result.portraits, scene.theme
    if options.cluster == _ALL:
        places, order = colored_places(scene), found.ranking()
        title, about = "What sets the clusters apart", "The most telling attribute is on top."
        if len(places) <= _MOST_TOLD:
            names = map(scene.cluster_name, found.clusters[places])
            about = PARAGRAPH.join(
                f"{one_line(name)}: {found.sentence(at)}"
                for name, at in zip(names, places, strict=True)
            )
    else:
        place = found.clusters.tolist().index(int(options.cluster) - 1)
        places, order = np.array([place]), found.ranking(place)
        title, about = scene.cluster_name(found.clusters[place]), found.sentence(place)
        members = zip(
            ("Most typical", "Most doubtful"), found.typical_and_doubtful(place), strict=True
        )
        about += "".join(
            f" {what}: {some_of(found.table.objects[rows])}." for what, rows in members if len(rows)
        )
    order = order[: min(_MOST_TRAITS, max(2, _MOST_BARS // len(places)))]
    spreads = found.spreads[[*places, -1]][..., order]
    low, high = spreads.min(axis=(0, 1)), spreads.max(axis=(0, 1))
    shares, rows = (
        (spreads - low) / np.where(high > low, high - low, 1),
        np.arange(len(order), dtype=float),
    )
    grey, half = Look(theme.grey), min(0.13, 0.3 / len(places))
    marks: list[Mark] = [
        Boxes(
            shares[-1, at],
            rows - 0.42,
            shares[-1, -1 - at],
            rows + 0.42,
            [grey],
            fill=0.16,
            outline=0,
        )
        for at in (0, 1)
    ]
    offsets = (np.arange(len(places)) - (len(places) - 1) / 2) * 0.78 / len(places)
    clusters = found.clusters[places].tolist()
    for cluster, own, offset in zip(clusters, shares, offsets, strict=False):
        look, y = scene.look(cluster), rows + offset
        marks += [
            Segments(own[0], y, own[4], y, Stroke(look.color, 1.4)),
            Boxes(own[1], y - half, own[3], y + half, [look], fill=0.75),
            Points(own[2], y, [look], size=7, rim=theme.background),
        ]
    for side, ends in ((-0.015, low), (1.015, high)):
        words = [number_text(each, 4) for each in ends.tolist()]
        marks.append(Labels(rows * 0 + side, rows, words, theme.muted, [(float(side < 0), 0.5)]))

    def tip(pointer: Pointer) -> str:
        row = nearest_place(pointer.y, len(order))
        lines = [f"{one_line(found.traits[order[row]])}: median (middle half)"]
        for name, own in zip(
            [*map(scene.cluster_name, clusters), "All"], spreads[..., row], strict=True
        ):
            first, median, third = (number_text(each, 4) for each in own[1:4].tolist())
            lines.append(f"{name}: {median} ({first} to {third})")
        return "\n".join(lines)

    x = Axis(
        (0, 1),
        "Bar: the middle half. Line: 5% to 95%.",
        bare=True,
        grid=False,
        zooms=False,
        spare=(62, 62),
    )
    y = Axis.of_names([found.traits[trait] for trait in order], downwards=True)
    legend = [
        Key(scene.cluster_name(each), scene.look(each), "box", fill=0.75) for each in clusters
    ]
    panel = Panel(x, y, marks, tallest=len(order) * (60 + 14 * len(places)), tip=tip)
    return Picture(title, [panel], about, [*legend, Key("Whole table", grey, "box", fill=0.3)])


PORTRAIT = View(
    name="portrait",
    title="Portrait",
    help="What sets each cluster apart: its spread on each attribute beside the whole table's.",
    hint="Hover for the figures",
    result=Clustering,
    draw=_draw,
    options=PortraitOptions,
    spec_overrides=_overrides,
    suits=has_portraits,
    listing=Topic.PORTRAITS,
)
