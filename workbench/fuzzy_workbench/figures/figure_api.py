"""Figures from Python, with no window."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.errors import InputError, check_type
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.measures.entropies import measure_or_entropy
from fuzzy_algorithms.measures.measure_types import FormulaMeasure
from fuzzy_workbench.figures.display import start_drawing
from fuzzy_workbench.io.atomic import protect_inputs
from fuzzy_workbench.io.own_measures import own_measures
from fuzzy_workbench.model.colors import Members, NamedCluster
from fuzzy_workbench.model.request import Request


def write_figure(
    result: Result | Experiment,
    views: str | Sequence[str],
    path: str | os.PathLike[str],
    options: Mapping[str, Mapping[str, Any]] | None = None,
    **page: Any,
) -> None:
    """Write one view of a result, or several as lettered panels, as PNG, SVG, PDF, PPTX or GIF.

    A name that ends in .tex gets the views' tables as LaTeX.

    options: view name -> its options, such as {"playback": {"iteration": 2}}.
    page: preset, width_mm, height_mm, dpi, text_pt, font, style, transparent, titles, caption.
    """
    check_type(result, Result | Experiment, "a method's result")
    start_drawing()
    from fuzzy_workbench.figures.export.compose import plain_scene, subfigure_of
    from fuzzy_workbench.figures.export.figure_files import save_views
    from fuzzy_workbench.figures.export.page import Page

    names, options = [views] if isinstance(views, str) else views, options or {}
    if not names:
        raise InputError("Name at least one view.")
    if stray := [name for name in options if name not in names]:
        raise InputError(f"There are options for {stray[0]!r}, which is not among the views.")
    found, result = _apart(result)
    protect_inputs(path, [result])
    subfigures = [subfigure_of(result, name, options.get(name, {}), found) for name in names]
    save_views(plain_scene(_request_of(result), result), subfigures, Page.of(page), Path(path))


def write_report(
    result: Result,
    path: str | os.PathLike[str],
    title: str = "",
    views: Sequence[str] | None = None,
    names: Mapping[int, str] | None = None,
    working: bool = False,
) -> None:
    """Write a report as HTML, PDF or DOCX, or a deck as PPTX.

    views: by default the main ones. names: for the clusters, by number from 0.
    working: add the intermediate tables.
    """
    check_type(result, Result, "a method's result")
    start_drawing()
    from fuzzy_workbench.figures.export.compose import plain_scene, subfigure_of
    from fuzzy_workbench.figures.export_catalogue import EXPORTS, ExportSource

    shown = None if views is None else [subfigure_of(result, name, {}) for name in views]
    title = title or Path(result.prepared.source.file or path).stem
    scene = plain_scene(_request_of(result), result)
    slots, nobody = scene.coloring.slots.tolist(), Members((), 0, 0)
    named = {
        at: NamedCluster("", nobody, slot, names[at])
        for at, slot in enumerate(slots)
        if names and at in names
    }
    scene = replace(scene, coloring=replace(scene.coloring, named=named))
    subject = ExportSource(
        title, scene.request, result, names or {}, scene=scene, subfigures=shown, working=working
    )
    EXPORTS["report"].run(subject, Path(path))


@dataclass(frozen=True, repr=False)
class InlineFigure:
    png: bytes

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": 720}


def plot(result: Result | Experiment, view: str | None = None, **options: Any) -> InlineFigure:
    """A view with its options, for a notebook to show; by default the one the window opens with."""
    check_type(result, Result | Experiment, "a method's result")
    start_drawing()
    from fuzzy_workbench.figures.views.view_catalogue import view_of, views_for

    view = (
        view or (view_of(result) if isinstance(result, Experiment) else views_for(result)[0]).name
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figure.png")
        write_figure(
            result, view, path, {view: options}, width_mm=190, height_mm=125, dpi=192, text_pt=10
        )
        return InlineFigure(path.read_bytes())


def write_section(
    measure: str | FormulaMeasure | None,
    path: str | os.PathLike[str],
    *results: Result,
    **options: Any,
) -> list[str]:
    """Write a paper's numerical section on a measure: as Word, or LaTeX and a folder of figures.

    results: recognitions, rankings and α–β clusterings, which are done again with `measure`;
    with None they stand as they are. On cells with a q, a formula gets the powers as in the lab.
    options: kind and poles, by default the first result's; measures or entropies (its rivals),
    pairs, own_pairs and the lab's other options; the figures' font and style.
    Returns a sentence on each part that was left out, or done otherwise than in its result.
    """
    start_drawing()
    from fuzzy_workbench.figures.report.paper_section import (
        PAPER_PAGE,
        Analysis,
        SectionPlan,
        save_section,
    )
    from fuzzy_workbench.figures.views.measures.property_tables import LabOptions

    for result in results:
        check_type(result, Result, "a method's result")
    protect_inputs(path, results)
    analyses = [Analysis(result.method.title, _request_of(result)) for result in results]
    styles = {name: options.pop(name) for name in ("font", "style") if name in options}
    kind, parts = (results[0].table.kind, results[0].table.parts) if results else (Kind.IFS, 3)
    kind = Kind(options.pop("kind", kind))
    parts = kind.part_count(options.pop("poles", parts))
    own = None if measure is None else measure_or_entropy(measure, kind, parts)
    page = replace(PAPER_PAGE, **styles)
    plan = SectionPlan(
        own and own.on_powers, LabOptions.of(options), own_measures(), analyses, page
    )
    raised = ["The formula was given the q-th powers."] if own and own.skips_powers else []
    return raised + save_section(plan, Path(path))


def _apart(given: Result | Experiment) -> tuple[Experiment | None, Result]:
    """An experiment is drawn beside the result of its settings."""
    if isinstance(given, Result):
        return None, given
    return given, given.result or Request(given.method, given.table, given.parameters).run()


def _request_of(result: Result) -> Request:
    return Request(result.method, result.prepared.source, result.parameters)
