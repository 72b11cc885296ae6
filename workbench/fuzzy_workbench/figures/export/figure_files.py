"""Views of a result to files: one figure, an animation, or every view into a folder."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from fuzzy_algorithms.core.hierarchy import Hierarchy
from fuzzy_algorithms.core.method import Runner
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Clustering, Result
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing.figure import Figure, Zoom
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.formats import FORMATS, figure_bytes, page_image
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.arranging import spanning
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.atomic import atomic_write, free_name, write_bytes
from fuzzy_workbench.io.writing.latex import latex_table, with_packages_named
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.colors import Coloring

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_FRAMES, _SWEEP_FRAMES = 60, 40
_LONGEST_SIDE = 1920
_MOST_PIXELS = 9_000_000
_PLAY_MS, _FRAME_MS, _PAUSE_MS = 6000, (100, 600), 2000

# A frame's number and a monitor -> the frame's figure.
FrameMaker = Callable[[int, Monitor], Figure]


class Batch(NamedTuple):
    """skipped: for each view that had nothing to draw, a sentence on why."""

    written: list[Path]
    skipped: list[str]


def check_name(path: Path) -> None:
    if path.suffix.lower().lstrip(".") not in (*FORMATS, "gif", "tex"):
        raise InputError(
            "The name of a figure must end in .png, .svg, .pdf, .pptx, .gif or .tex; "
            f"{path} does not."
        )


def save_figure(figure: Figure, page: Page, path: Path, monitor: Monitor = SILENT) -> None:
    """Write the figure in the format that the file's name ends in."""
    if (kind := path.suffix.lower().lstrip(".")) == "pptx":
        from fuzzy_workbench.figures.export.slides import figure_pptx

        content = figure_pptx(figure, page)
    else:
        content = figure_bytes(figure, page, kind)
    monitor.report(1)
    write_bytes(path, content)


def latex_of(pictures: Sequence[Picture]) -> str:
    if not all(picture.tables for picture in pictures):
        raise InputError("This plot has no table for LaTeX, or one too large to print.")
    return with_packages_named("\n".join(latex_table(t) for each in pictures for t in each.tables))


def save_views(
    scene: Scene[Result],
    subfigures: Sequence[Subfigure],
    page: Page,
    path: Path,
    monitor: Monitor = SILENT,
) -> None:
    check_name(path)
    if path.suffix.lower() == ".gif":
        save_animation(scene, subfigures, page, path, monitor)
    elif path.suffix.lower() == ".tex":
        latex = latex_of(compose(scene, subfigures, page, monitor).pictures)
        write_bytes(path, latex.encode(errors="replace"))
    else:
        save_figure(compose(scene, subfigures, page, monitor.part(0, 0.6)), page, path, monitor)


def save_every_view(
    scene: Scene[Result],
    subfigures: Mapping[str, Subfigure],
    page: Page,
    folder: Path,
    kind: str,
    monitor: Monitor = SILENT,
) -> Batch:
    """One file for each view, as `subfigures` has it or else as it opens. No file is replaced."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    batch, views = Batch([], []), views_for(scene.result)
    for number, view in enumerate(views):
        step = monitor.step(number, len(views))
        try:
            figure = compose(scene, [subfigures.get(view.name, Subfigure(view))], page, step)
        except InputError as error:
            batch.skipped.append(error.cause)
            continue
        path = free_name(folder, view.name, f".{kind}")
        save_figure(figure, page, path, step)
        batch.written.append(path)
    return batch


def threshold_of(result: Result) -> str | None:
    """The parameter that a sweep moves: the first number that re-cuts without a new fit."""
    numbers = (
        name
        for name, spec in result.parameters.specs().items()
        if spec.shape is Shape.NUMBER and not spec.refit
    )
    return next(numbers, None) if isinstance(result, Clustering) else None


def save_animation(
    scene: Scene[Result],
    subfigures: Sequence[Subfigure],
    page: Page,
    path: str | os.PathLike[str],
    monitor: Monitor = SILENT,
) -> None:
    """Play the views that can be played; if there is none, sweep the threshold."""
    page = replace(page, transparent=False)
    if page.dpi is None:
        largest = int(_LONGEST_SIDE / max(page.filled_in(len(subfigures)).inches) + 1e-6)
        page = replace(page, dpi=min(page.resolution, largest))
    page.filled_in(len(subfigures)).check_pixels(_MOST_PIXELS)
    if any(subfigure.view.played for subfigure in subfigures):
        count, make_frame = _playback(scene, subfigures, page)
    else:
        count, make_frame = _sweep(scene, subfigures, page, monitor.part(0, 0.06))
    first, last = (
        make_frame(0, monitor.part(0.06, 0.08)),
        make_frame(count - 1, monitor.part(0.08, 0.1)),
    )
    # Every frame is of one size, whatever it shows.
    zooms, page = _common_zooms(first, last), page.holding(first)

    def frame(number: int) -> "Image":
        step = monitor.part(0.1 + 0.9 * number / count, 0.1 + 0.9 * (number + 1) / count)
        return _indexed(page_image(_zoomed(make_frame(number, step), zooms), page)[0])

    pace = int(np.clip(_PLAY_MS // count, *_FRAME_MS))
    with atomic_write(path) as file:
        frame(0).save(
            file,
            "GIF",
            save_all=True,
            append_images=map(frame, range(1, count)),
            duration=[pace] * (count - 1) + [_PAUSE_MS],
            loop=0,
            optimize=False,
        )


def _playback(
    scene: Scene[Result], subfigures: Sequence[Subfigure], page: Page
) -> tuple[int, FrameMaker]:
    view = next(subfigure.view for subfigure in subfigures if subfigure.view.played)
    option = str(view.played)
    low, high = view.spec_overrides(scene.result)[option]["bounds"]
    positions = np.arange(low, high + 1)
    if len(positions) > _MOST_FRAMES:
        # A long run moves most in its first steps.
        positions = positions[
            np.unique(np.geomspace(1, len(positions), _MOST_FRAMES).round()).astype(int) - 1
        ]

    def make_frame(number: int, monitor: Monitor) -> Figure:
        moved = [
            replace(subfigure, values={**subfigure.values, option: positions[number]})
            if subfigure.view is view
            else subfigure
            for subfigure in subfigures
        ]
        return compose(scene, moved, page, monitor)

    return len(positions), make_frame


def _sweep(
    scene: Scene[Result], subfigures: Sequence[Subfigure], page: Page, monitor: Monitor
) -> tuple[int, FrameMaker]:
    (steps, nearest), runner = _sweep_steps(scene.result, subfigures), Runner()
    requests = [
        replace(scene.request, parameters=replace(scene.result.parameters, **step))
        for step in steps
    ]
    # Colours are handed on outwards from the present threshold, so that there they are the same.
    colorings: dict[int, Coloring] = {}
    for side in (range(nearest, -1, -1), range(nearest + 1, len(steps))):
        before = scene
        for number in side:
            step = monitor.step(len(colorings), len(steps))
            step.report(0)
            result = requests[number].run(step, runner)
            before = before.beside(result)
            colorings[number] = before.coloring
    # The legend would grow and shrink with the clusters, and push the plot about.
    bare = replace(scene, appearance=replace(scene.appearance, legend="none"), neutral=True)
    bare = replace(bare, moving=True, choices=dict(scene.choices))
    compose(bare, subfigures, page)  # every frame keeps the axes that suit the present threshold

    def make_frame(number: int, monitor: Monitor) -> Figure:
        request = requests[number]
        result = request.run(monitor.part(0, 0.5), runner)
        shown = replace(bare, request=request, result=result, coloring=colorings[number])
        return compose(shown, subfigures, page, monitor.part(0.5, 1))

    return len(steps), make_frame


def _sweep_steps(result: Result, subfigures: Sequence[Subfigure]) -> tuple[list[Values], int]:
    """Parameter changes from the finest clustering to the coarsest, and the nearest to now."""
    if (threshold := threshold_of(result)) is None:
        raise InputError(
            "There is nothing to animate: this method has no threshold to sweep, "
            "and this view has no playback."
        )
    if not isinstance(result, Hierarchy):
        spec = result.parameters.specs()[threshold]
        low, high = spec.slider or spec.bounds
        levels = np.linspace(high, low, _SWEEP_FRAMES + 1)
        now = getattr(result.parameters, threshold)
        return [{threshold: level} for level in levels], int(abs(levels - now).argmin())
    overs = (subfigure.values.get("over") for subfigure in subfigures)
    axis = next((over for over in overs if over in result.axes), None)
    tree = result.whole_cut(axis).tree
    joins = tree.joins[~np.isnan(tree.joins)]
    if not len(joins):
        raise InputError(f"There is nothing to animate: no objects join at any {tree.axis}.")
    start, stop = (joins.max(), joins.min()) if tree.falling else (joins.min(), joins.max())
    lead = 0.02 * (stop - start) or (-0.01 if tree.falling else 0.01)
    levels = np.linspace(start - lead, stop, _SWEEP_FRAMES)
    nearest = int(abs(levels - result.cut(axis).level).argmin())
    return [result.parameters_on_whole_tree(level, axis) for level in levels.tolist()], nearest


def _common_zooms(first: Figure, last: Figure) -> list[Zoom]:
    """Axes that hold both ends of the animation, unless the user zoomed."""
    return [
        {
            number: zoom.get(number, (spanning(a.x.span, b.x.span), spanning(a.y.span, b.y.span)))
            for number, (a, b) in enumerate(zip(start.panels, end.panels, strict=False))
        }
        for start, end, zoom in zip(first.pictures, last.pictures, first.zooms, strict=True)
    ]


def _zoomed(figure: Figure, zooms: list[Zoom]) -> Figure:
    """The spans go into the axes themselves, which then keep their spare room in every frame."""
    pictures = []
    for picture, zoom in zip(figure.pictures, zooms, strict=True):
        panels = list(picture.panels)
        for number, panel in enumerate(panels):
            xs, ys = zoom.get(number, (panel.x.span, panel.y.span))
            panels[number] = replace(
                panel, x=replace(panel.x, span=xs), y=replace(panel.y, span=ys)
            )
        pictures.append(replace(picture, panels=panels))
    return Figure(pictures, caption=figure.caption)


def _indexed(image: QImage) -> "Image":
    """In the 256 commonest colours. Pillow's own palettes average, so flat colours flicker."""
    from PIL import Image

    pixels: Any = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
    colors, counts = np.unique(pixels, return_counts=True)
    channels = (colors[:, None] >> np.array([16, 8, 0]) & 255).astype(np.float32)
    palette = channels[np.argsort(-counts, kind="stable")[:256]]
    nearest = np.zeros(1 << 24, np.uint8)
    for start in range(0, len(colors), 20_000):
        some = slice(start, start + 20_000)
        distances = (palette**2).sum(axis=1) - 2 * channels[some] @ palette.T
        nearest[colors[some]] = distances.argmin(axis=1)
    frame = Image.frombytes("P", (image.width(), image.height()), nearest[pixels].tobytes())
    frame.putpalette(palette.astype(np.uint8).tobytes())
    return frame
