"""`run`: one method on one file."""

import argparse
from collections.abc import Sequence
from typing import Any

from fuzzy_algorithms.core.listings import Topic
from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.results import Result
from fuzzy_workbench.cli.arguments import AUTO, add_method_parsers, automatic_request, request_of
from fuzzy_workbench.cli.figure_flags import (
    add_figure_flags,
    figure_files,
    figure_folders,
    write_figures,
)
from fuzzy_workbench.cli.outputs import add_sharing_flags, check_outputs, shared_files, write_shared
from fuzzy_workbench.cli.printing import print_json, print_listing, print_notes

_PRINTED = (Topic.CLUSTERS, Topic.NEW_ROWS, Topic.CENTERS, Topic.WEIGHTS, Topic.SCORES)


def add_commands(commands: Any, words: Sequence[str]) -> None:
    command = commands.add_parser("run", help="run a method on a file")
    for parser in add_method_parsers(command, words, with_auto=True):
        add_figure_flags(parser)
        add_sharing_flags(parser)
        parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    # The views that can be asked for depend on the method, which here depends on the file.
    chosen = automatic_request(arguments) if arguments.method == AUTO else None
    files = [*figure_files(arguments), *shared_files(arguments)]
    check_outputs(arguments, *files, folders=figure_folders(arguments))
    request, notes = chosen or request_of(arguments)
    result = request.run()
    write_figures(arguments, request, result)
    write_shared(arguments, request, result)
    if arguments.json:
        print_json(_as_json(arguments, result, notes + result.notes))
        return
    print(f"{request.method.title}: {result.summary()}")
    if (verdict := result.verdict) is not None:
        print(verdict.text)
    print(result.parameters.describe(without=result.idle_settings()))
    listings = result.listings()
    for title in dict.fromkeys([next(iter(listings)), *_PRINTED]):
        if title in listings:
            print_listing(listings[title]())
    print_notes(tuple(dict.fromkeys(notes + result.notes)))


def _as_json(
    arguments: argparse.Namespace, result: Result, notes: tuple[str, ...]
) -> dict[str, Any]:
    specs = result.parameters.specs()
    parameters = {
        name: getattr(arguments, name) if specs[name].shape is Shape.TABLE else value
        for name, value in result.parameters.as_dict().items()
    }
    found: dict[str, Any] = {"method": arguments.method}
    if (verdict := result.verdict) is not None:
        found["verdict"] = {"structure": verdict.structure, "text": verdict.text}
    return found | {
        "parameters": parameters,
        "objects": result.prepared.source.objects,
        "attributes": result.table.attributes,
        "notes": notes,
        **result.plain(),
    }
