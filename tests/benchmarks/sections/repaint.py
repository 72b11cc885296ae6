"""Recolouring and repainting rectangles, beside a matplotlib collection; and wide profiles.

An 800 × 600 image of rectangles in four colours. Past 4,000 in view they are drawn as a density
image, while matplotlib fills each one, so the check is only that each cluster's middle has the
same colour. Profiles are those of four clusters, from the result to the image.
"""

from dataclasses import replace

import inputs
import numpy as np
import rows
from environments import peer
from PySide6.QtCore import QSizeF
from timing import best

import fuzzy_algorithms as fa
from fuzzy_workbench.figures.drawing.figure import Figure, figure_image
from fuzzy_workbench.figures.drawing.picture import Axis, Panel, Picture
from fuzzy_workbench.figures.drawing.shapes import Boxes
from fuzzy_workbench.figures.drawing.surface import Style
from fuzzy_workbench.figures.drawing.theme import theme
from fuzzy_workbench.figures.export.compose import plain_scene
from fuzzy_workbench.figures.qt_application import application
from fuzzy_workbench.figures.views.clusters.profiles import PROFILES
from fuzzy_workbench.model.request import Request

STYLE = Style(theme("light"), live=True)
LOOKS = [STYLE.theme.style(slot) for slot in range(4)]


def measure(count):
    table = inputs.clustered("interval", count, 2)
    (left, right), (bottom, top) = table.values.transpose(1, 2, 0).copy()
    boxes, groups = (left, bottom, right, top), table.classes[1]
    x, y = Axis.around(left, right), Axis.around(bottom, top)

    def repaint():
        panel = Panel(x, y, [Boxes(*boxes, LOOKS, groups)])
        return figure_image(QSizeF(800, 600), Figure([Picture("", [panel])]), STYLE)

    ours, (image, (placed,)) = best(repaint, 20)
    frame, colors = placed.frame, [style.color for style in LOOKS]
    size = round(frame.rect.width()), round(frame.rect.height())
    theirs, pixels = peer("collections_plot", boxes, groups, colors, (x.span, y.span), size)
    # The two shade differently, but each cluster's middle must show the same colour.
    for group in range(len(LOOKS)):
        across, up = table.values[groups == group].mean(axis=(0, 2))
        column, row = int(frame.x(across)), int(frame.y(up))
        expected = pixels[row - int(frame.rect.top()), column - int(frame.rect.left())]
        np.testing.assert_allclose(image.pixelColor(column, row).getRgb()[:3], expected, atol=50)
    rows.faster(f"{count:,} rectangles", ours, "matplotlib", theirs, 30 * (count == 100_000))


def profiles(attributes):
    lows = inputs.random.normal(size=(60, attributes))
    table = fa.Table.of("interval", np.dstack([lows, lows + inputs.random.random(lows.shape)]))
    result = fa.ifcm(table, clusters=4)
    scene = plain_scene(Request(fa.ifcm, table, result.parameters), result)
    for shape, words in ((None, ""), ("bands", ", as bands")):
        options = {"intervals": shape}
        seconds, _ = best(
            lambda options=options: figure_image(
                QSizeF(800, 600),
                Figure([PROFILES.picture(replace(scene, memory={}), options)]),
                STYLE,
            )
        )
        rows.alone(f"Profiles of 60 × {attributes:,} intervals{words}", seconds, 0.1)


application()
for count in inputs.sizes(100_000):
    measure(count)
for attributes in (1000, 10_000):
    profiles(attributes)
