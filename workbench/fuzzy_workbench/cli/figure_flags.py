"""The figure flags. Qt is imported only when a figure is asked for."""

import argparse
import sys
from pathlib import Path
from typing import Any

from fuzzy_algorithms.core.results import Result
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_workbench.cli.arguments import add_settings, given
from fuzzy_workbench.cli.outputs import named_files
from fuzzy_workbench.figures import display
from fuzzy_workbench.figures.export.page import Page
from fuzzy_workbench.model.request import Request

_EVERY_VIEW = ["all"]


def add_figure_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("figures")
    group.add_argument(
        "--figure",
        action="append",
        default=[],
        metavar="VIEW=FILE",
        help="write a view as .png, .svg, .pdf, an editable .pptx or an animated .gif; "
        "VIEW+VIEW=FILE makes lettered panels, and all=FOLDER writes every view; may be repeated",
    )
    group.add_argument(
        "--view-option",
        action="append",
        default=[],
        metavar="VIEW.OPTION=VALUE",
        help="set one of a view's controls, such as playback.iteration=2; may be repeated",
    )
    group.add_argument(
        "--figure-format",
        choices=("png", "svg", "pdf", "pptx"),
        default="png",
        help="the format for all=FOLDER (default: png)",
    )
    add_settings(parser, "the page of a figure", Page)


def figure_files(arguments: argparse.Namespace) -> list[Path]:
    """The files named for figures. Refuses what can be known to fail before the method runs."""
    page, options = Page.of(given(arguments, Page)), _options(arguments)
    if not (figures := _figures(arguments)):
        return []
    display.start_drawing(headless=True)
    from fuzzy_workbench.figures.export.figure_files import check_name
    from fuzzy_workbench.figures.views.view_catalogue import VIEWS

    method = METHODS[arguments.method]
    views = {view.name: view for view in VIEWS if issubclass(method.result, view.result)}
    named = [name for names, _ in figures if names != _EVERY_VIEW for name in names]
    for name in (*named, *options):
        if name not in views:
            raise InputError(f"{method.name} has no view {name!r}; it has: {', '.join(views)}.")
        views[name].options.of(options.get(name, {}))
    for names, path in figures:
        kind = arguments.figure_format
        if names != _EVERY_VIEW:
            kind = path.suffix.lower().lstrip(".")
            check_name(path)
        if kind == "png":
            page.filled_in(len(names)).check_pixels()
    return [path for names, path in figures if names != _EVERY_VIEW]


def figure_folders(arguments: argparse.Namespace) -> list[Path]:
    return [path for names, path in _figures(arguments) if names == _EVERY_VIEW]


def write_figures(arguments: argparse.Namespace, request: Request, result: Result) -> None:
    if not (figures := _figures(arguments)):
        return
    from fuzzy_workbench.figures.export.compose import plain_scene, subfigure_of
    from fuzzy_workbench.figures.export.figure_files import save_every_view, save_views

    scene, page = plain_scene(request, result), Page.of(given(arguments, Page))
    named: dict[str, dict[str, Any]] = {
        name: {} for names, _ in figures if names != _EVERY_VIEW for name in names
    }
    options = named | _options(arguments)
    subfigures = {name: subfigure_of(result, name, values) for name, values in options.items()}
    for names, path in figures:
        if names != _EVERY_VIEW:
            save_views(scene, [subfigures[name] for name in names], page, path)
            continue
        batch = save_every_view(scene, subfigures, page, path, arguments.figure_format)
        lines = [f"Wrote {each}" for each in batch.written]
        print(*lines, *(f"Left out {why}" for why in batch.skipped), sep="\n", file=sys.stderr)


def _figures(arguments: argparse.Namespace) -> list[tuple[list[str], Path]]:
    pairs = named_files(arguments.figure, "--figure takes VIEW=FILE, such as centers=plot.png")
    return [(views.split("+"), path) for views, path in pairs]


def _options(arguments: argparse.Namespace) -> dict[str, dict[str, Any]]:
    options: dict[str, dict[str, Any]] = {}
    for text in arguments.view_option:
        address, equals, value = text.partition("=")
        view, _, option = address.partition(".")
        if not (equals and option):
            raise InputError(f"--view-option takes VIEW.OPTION=VALUE, not {text!r}.")
        options.setdefault(view, {})[option.replace("-", "_")] = value
    return options
