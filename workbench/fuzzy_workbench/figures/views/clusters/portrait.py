"""What sets the clusters apart: their spread on each attribute beside the whole table's."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, integer, text
from fuzzy_algorithms.core.portraits import LEADING_TRAITS
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of, in_a_phrase, number_text, one_line, some_of
from fuzzy_workbench.figures.drawing.cell_texts import nearest_place
from fuzzy_workbench.figures.drawing.picture import PARAGRAPH, Axis, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes, Points
from fuzzy_workbench.figures.drawing.surface import Pointer
from fuzzy_workbench.figures.drawing.theme import GroupStyle
from fuzzy_workbench.figures.views.clusters.projection import numeric_columns
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View
from fuzzy_workbench.model.bindings import Values

_ALL = "all"
_FEW_CLUSTERS, _MOST_CLUSTERS = 3, 20


@dataclass(frozen=True, kw_only=True)
class PortraitOptions(Settings):
    cluster: str = text(_ALL, "Show", "The cluster to portray.")
    most: int | None = integer(
        None, "Attributes", "How many of the most telling attributes are shown.", (1, 24)
    )


def has_portraits(result: Clustering) -> bool:
    return bool(result.cluster_count and numeric_columns(result.table))


def _overrides(result: Clustering) -> SpecOverrides:
    numbers = [str(cluster + 1) for cluster in result.portraits.clusters.tolist()]
    count = len(result.portraits.traits)
    return {
        "cluster": {
            "choices": {_ALL: "All clusters", **{each: f"Cluster {each}" for each in numbers}}
        },
        "most": {"slider": (1, min(max(count, 2), 24)), "hidden": count <= LEADING_TRAITS},
    }


def _opening(scene: Scene[Clustering], earlier: Values, given: Values) -> Values:
    """A few clusters leave room for a second row of attributes."""
    are_few = len(scene.colored) <= _FEW_CLUSTERS or given.get("cluster", _ALL) != _ALL
    return {"most": min(6 if are_few else LEADING_TRAITS, len(scene.result.portraits.traits))}


def colored_places(scene: Scene[Clustering]) -> Ints:
    """Where the largest of the clusters that have a colour are in the portraits."""
    clusters = scene.result.portraits.clusters
    places = np.lexsort((-scene.result.sizes[clusters], scene.slots[clusters] < 0))[:_MOST_CLUSTERS]
    places = places[: max(1, np.count_nonzero(scene.slots[clusters] >= 0))]
    return places[np.argsort([scene.cluster_number(each) for each in clusters[places].tolist()])]


def _draw(scene: Scene[Clustering], options: PortraitOptions) -> Picture:
    found, about = scene.result.portraits, ""
    if options.cluster == _ALL:
        places, order = colored_places(scene), found.ranking()
        leading = in_a_phrase(found.traits[order[0]], 70)
        title = f"the clusters differ most in {leading}"
        if scene.neutral or len(places) < 2 or found.strengths[order[0]] < 0.1:
            title = "the clusters, attribute by attribute"
        if left_out := scene.result.cluster_count - len(places):
            about = f"Not shown: {count_of(left_out, 'small cluster')}. "
    else:
        numbers = [str(scene.cluster_number(each)) for each in found.clusters.tolist()]
        if options.cluster not in numbers:
            raise InputError(f"No cluster here matches cluster {options.cluster}.")
        place = numbers.index(options.cluster)
        places, order = np.array([place]), found.ranking(place)
        title = one_line(scene.cluster_label(int(found.clusters[place])), 60)
        about = found.sentence(place)
        members = zip(
            ("Most typical", "Most doubtful"), found.typical_and_doubtful(place), strict=True
        )
        about += "".join(
            f" {what}: {some_of(found.table.objects[rows])}." for what, rows in members if len(rows)
        )
        about += PARAGRAPH
    most = options.most or LEADING_TRAITS
    if len(order) > most:
        about += f"The {most} most telling of {len(order):,} attributes."
        if len("".join(rest := [found.traits[trait] for trait in order[most:]])) < 60:
            about += f" The others: {some_of(rest, 8)}."
    if words := [found.table.attributes[column] for column in found.table.categories]:
        about += f" Words are not shown: {some_of(words, 2)}."
    panels = [_panel(scene, places, trait) for trait in order[:most].tolist()]
    columns = len(panels) if len(panels) <= 4 else 3 if len(panels) <= 6 else 4
    subtitle = f"{about.strip()} {scene.settings_line}".strip()
    return Picture(scene.titled(title), panels, subtitle, columns=columns, shared=True)


def _panel(scene: Scene[Clustering], places: Ints, trait: int) -> Panel:
    """One attribute: a row for each cluster, and the last for the whole table."""
    found, theme = scene.result.portraits, scene.theme
    clusters = found.clusters[places].tolist()
    names = [*map(scene.cluster_label, clusters), "Whole table"]
    styles = [*map(scene.style, clusters), GroupStyle(theme.grey)]
    means = np.append(found.means[places, trait], found.values[:, trait].mean())
    low, first, _, third, high = found.spreads[[*places, -1], :, trait].T
    rows, y = np.arange(len(names)), np.arange(len(names), dtype=float)
    across = np.array([low, first, means, third, high])
    if answers := found.answers(trait):
        # There is room to name only the two ends, so the ranks are spread under those two names.
        across = np.interp(across, (1, len(answers)), (-0.4, 1.4))
    start, left, dots, right, end = across
    marks: list[Mark] = [
        Boxes(start, y, end, y, styles, rows, fill=1, width=0.1),
        Boxes(left, y - 0.24, right, y + 0.24, styles, rows, fill=0.45, outline=0),
        Points(dots, y, styles, rows, size=9, rim=theme.background),
    ]

    def tip(pointer: Pointer) -> str:
        row = nearest_place(pointer.y, len(rows))
        mean, start, end = (
            found.answer_near(trait, each[row]) or number_text(each[row], 4)
            for each in (means, first, third)
        )
        figures = f"{one_line(found.traits[trait])}: mean {mean}, middle half {start} to {end}"
        told = found.sentence(places[row]) if row < len(places) else ""
        return f"{names[row]}\n{figures}\n{told}".strip()

    table = found.table
    of = "" if table.parts == 1 or table.kind.in_degrees else " of midpoints"
    x = Axis.around(low, high, means, label=f"Dot: mean{of}. Bar: middle half. Line: 5% to 95%.")
    if answers:
        x = Axis.of_names([f"← {answers[0]}", f"{answers[-1]} →"], label=x.label)
    inks = [theme.text_in(style.color) for style in styles]
    up = Axis.of_names(names, downwards=True, name_colors=inks.__getitem__, zooms=False)
    up = replace(up, name_slots=dict(enumerate(scene.slots[clusters].tolist())))
    return Panel(
        replace(x, zooms=False), up, marks, found.traits[trait], tallest=110 * len(rows), tip=tip
    )


PORTRAIT = View(
    name="portrait",
    title="Portrait",
    help="What sets each cluster apart: its spread on each attribute beside the whole table's.",
    hint="Hover for the figures",
    result=Clustering,
    draw=_draw,
    options=PortraitOptions,
    spec_overrides=_overrides,
    auto_options=_opening,
    suits=has_portraits,
    listing=Topic.PORTRAITS,
)
