"""A result's report, with its figures, as an HTML or PDF file."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_workbench.figures.drawing.figure import Figure, Zoom
from fuzzy_workbench.figures.export.compose import Subfigure, compose
from fuzzy_workbench.figures.export.formats import figure_bytes
from fuzzy_workbench.figures.report.content import is_pdf, report_html, report_on
from fuzzy_workbench.figures.report.pdf import FIGURE_PAGE, report_pdf
from fuzzy_workbench.figures.views.scene import Scene
from fuzzy_workbench.figures.views.view_catalogue import views_for
from fuzzy_workbench.io.atomic import atomic_write
from fuzzy_workbench.model.document import NOTHING, Viewing


def write_report(
    path: str | os.PathLike[str],
    name: str,
    scene: Scene[Result],
    viewing: Viewing | None = None,
    on_show: Mapping[str, Sequence[Zoom]] | None = None,
    working: bool = False,
    monitor: Monitor = SILENT,
    views: Collection[str] | None = None,
    without: Collection[str] = (),
) -> None:
    """views: by default the prominent ones. on_show: view name -> its zooms.

    without: the titles of the result's tables to leave out.
    """
    as_pdf, options, zooms = is_pdf(path), (viewing or Viewing()).options, on_show or {}
    subfigures = [
        Subfigure(view, options.get(view.name, {}), zooms.get(view.name, ()))
        for view in views_for(scene.result)
        if (view.prominent and not view.played if views is None else view.name in views)
    ]
    figures, missing = _figures(scene, subfigures, monitor.part(0, 0.4))
    names, step = scene.coloring.names, monitor.part(0.4, 0.5)
    report = report_on(name, scene.request, scene.result, working, names, missing, step, without)
    step = monitor.part(0.5, 1)
    if as_pdf:
        content = report_pdf(report, figures, step)
    else:
        drawings: list[tuple[str, bytes]] = []
        for title, figure in figures.items():
            step.report(len(drawings) / len(figures), title)
            drawings.append((title, figure_bytes(figure, FIGURE_PAGE, "svg")))
        content = report_html(report, drawings).encode(errors="replace")
    step.report(1)
    with atomic_write(path) as file:
        file.write(content)


def _figures(
    scene: Scene[Result], subfigures: list[Subfigure], monitor: Monitor
) -> tuple[dict[str, Figure], list[str]]:
    """The figures by title, and why any of them is missing."""
    if scene.appearance.object_names != "selected":
        scene = replace(scene, selected=NOTHING)
    figures, missing = {}, []
    for number, subfigure in enumerate(subfigures):
        step = monitor.step(number, len(subfigures))
        # A pinned result stands beside only the views that the panes show.
        own = scene if subfigure.zooms else replace(scene, pinned=None)
        try:
            figures[subfigure.view.title] = compose(own, [subfigure], FIGURE_PAGE, step)
        except InputError as error:
            missing.append(f"A figure is left out. {error.cause}")
    return figures, missing
