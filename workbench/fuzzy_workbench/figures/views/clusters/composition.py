"""Each cluster broken down by a column of categories or dates."""

from collections.abc import Sequence
from dataclasses import dataclass

from fuzzy_algorithms.arrays import Ints
from fuzzy_algorithms.core.breakdowns import counts_by_cluster, groupings
from fuzzy_algorithms.core.parameters import Settings, SpecOverrides, text
from fuzzy_algorithms.core.results import Clustering
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.figures.drawing.cell_texts import CellTexts
from fuzzy_workbench.figures.drawing.images import Cells
from fuzzy_workbench.figures.drawing.picture import Axis, ColorScale, Mark, Panel, Picture
from fuzzy_workbench.figures.drawing.theme import Theme
from fuzzy_workbench.figures.views.arranging import heat_scale
from fuzzy_workbench.figures.views.clusters.portrait import colored_places
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view import View


@dataclass(frozen=True, kw_only=True)
class CompositionOptions(Settings):
    column: str = text("", "By", "A column of categories or dates, whether it was used or not.")


def _overrides(result: Clustering) -> SpecOverrides:
    return {"column": {"choices": {title: title for title in groupings(result.prepared)}}}


def _draw(scene: Scene[Clustering], options: CompositionOptions) -> Picture:
    result, title = scene.result, options.column
    clusters, key = result.portraits.clusters[colored_places(scene)], (result.prepared, title)
    grouping = scene.remember("grouping", key, groupings(result.prepared)[title])
    counts = counts_by_cluster(grouping, result.labels, clusters).T
    names = [scene.cluster_label(each) for each in clusters]
    panel, scale = count_panel(scene.theme, counts, Axis.of_names(names), grouping[0], 0, "cluster")
    heading = scene.titled(f"what each cluster is made of, by {one_line(title)}")
    return Picture(heading, [panel], scene.settings_line, [scale])


def count_panel(
    theme: Theme, counts: Ints, x: Axis, rows: Sequence[str], along: int, whole: str
) -> tuple[Panel, ColorScale]:
    """A table of counts, each shaded by and printed with its share of the sum `along` an axis."""
    shares = counts / counts.sum(axis=along, keepdims=True).clip(min=1)
    colors = theme.heat(0.8 * shares / shares.max())
    marks: list[Mark] = [
        Cells.on_names(colors),
        CellTexts(colors, lambda *cell: f"{shares[cell]:.0%} ({counts[cell]:,})", "100%"),
    ]
    panel = Panel(x, Axis.of_names(rows, downwards=True), marks, tallest=70 * len(counts))
    return panel, heat_scale(theme, f"Share of the {whole}", "0%", f"{shares.max():.0%}", (0, 0.8))


COMPOSITION = View(
    name="make-up",
    title="Breakdown",
    help="Each cluster split by any column of categories or dates.",
    result=Clustering,
    draw=_draw,
    options=CompositionOptions,
    spec_overrides=_overrides,
    suits=lambda result: bool(result.cluster_count and groupings(result.prepared)),
    listing="Breakdown",
)
