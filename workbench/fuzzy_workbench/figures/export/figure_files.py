"""Views of a result to files: one figure, an animation, or every view into a folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing.figure import Figure
from fuzzy_workbench.figures.drawing.picture import Picture
from fuzzy_workbench.figures.export.animation import save_animation
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.formats import FORMATS, figure_bytes
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.atomic import free_name, write_bytes
from fuzzy_workbench.io.writing.latex import latex_table, with_packages_named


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
