"""The commands that run one method many times on one file."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fuzzy_algorithms.errors import InputError, flag_of
from fuzzy_algorithms.exploring.cross_validation import CrossValidation
from fuzzy_algorithms.exploring.experiment import Experiment
from fuzzy_algorithms.exploring.ranges import numeric_spec, read_range
from fuzzy_algorithms.exploring.stability import Stability, StabilityOptions
from fuzzy_algorithms.exploring.suggestion import Suggestion
from fuzzy_algorithms.exploring.sweep_scores import MEASURED
from fuzzy_algorithms.exploring.sweeps import Sweep
from fuzzy_algorithms.methods.method_catalogue import METHODS
from fuzzy_algorithms.wording import one_line
from fuzzy_workbench.cli.arguments import add_method_parsers, add_settings, given, request_of
from fuzzy_workbench.cli.outputs import add_table_flag, check_outputs, wanted_tables, write_tables
from fuzzy_workbench.cli.printing import print_json, print_listing, print_notes
from fuzzy_workbench.io.writing.spreadsheets import write_result
from fuzzy_workbench.model.request import Request

_MOST_SETTINGS_PRINTED = 100


def add_commands(commands: Any, words: Sequence[str]) -> None:
    for name, summary, plan in (
        ("sweep", "score a method over a range of one or two parameters", _sweep),
        ("suggest", "suggest the number of clusters", _suggest),
        ("stability", "see how often each object keeps its cluster in reruns", _stability),
        ("cross-validate", "see how often a classifier is right on unseen rows", _validation),
    ):
        for parser in add_method_parsers(commands.add_parser(name, help=summary), words):
            parser.add_argument(
                "--out", metavar="FILE", help="write the main table as CSV, or all tables as XLSX"
            )
            add_table_flag(parser)
            parser.set_defaults(run=partial(_run, plan))
            if plan is _sweep:
                parser.add_argument(
                    "--vary",
                    metavar="NAME=FROM:TO[:STEP]",
                    action="append",
                    required=True,
                    help="a parameter and its range, both ends included; once or twice",
                )
            elif plan is _stability:
                add_settings(parser, "the reruns", StabilityOptions)


def _run(
    plan: Callable[[argparse.Namespace, Request], Experiment], arguments: argparse.Namespace
) -> None:
    tables = wanted_tables(arguments)
    check_outputs(arguments, *(path for _, path in tables))
    request, notes = request_of(arguments)
    found = plan(arguments, request).run()
    write_tables(tables, found.listings(), found.result)
    if arguments.out is not None:
        write_result(found, arguments.out, title=request.method.title)
    if arguments.json:
        print_json({"method": arguments.method, "notes": notes + found.notes, **found.plain()})
        return
    print(f"{request.method.title}: {found.summary()}")
    if type(found) is Sweep:
        for score in found.score_names:
            if best := found.best(score):
                flags = " ".join(f"{flag_of(name)} {value}" for name, value in best.items())
                print(f"Best by {MEASURED[score].label}: {flags}")
    for make in found.listings().values():
        print_listing(make(), _MOST_SETTINGS_PRINTED)
    print_notes(notes + found.notes)


def _sweep(arguments: argparse.Namespace, request: Request) -> Experiment:
    return Sweep.of(request.method, request.table, request.parameters, _ranges(arguments))


def _stability(arguments: argparse.Namespace, request: Request) -> Experiment:
    options = StabilityOptions.of(given(arguments, StabilityOptions))
    return Stability.of(request.run(), options)


def _validation(arguments: argparse.Namespace, request: Request) -> Experiment:
    return CrossValidation(
        method=request.method, table=request.table, parameters=request.parameters
    )


def _suggest(arguments: argparse.Namespace, request: Request) -> Experiment:
    if getattr(arguments, "clusters", None) is not None:
        raise InputError("suggest chooses the number of clusters itself; leave out --clusters.")
    return Suggestion(method=request.method, table=request.table, parameters=request.parameters)


def _ranges(arguments: argparse.Namespace) -> dict[str, tuple[float, ...]]:
    declared, vary = METHODS[arguments.method].parameter_type, dict[str, tuple[float, ...]]()
    for text in arguments.vary:
        name, equals, span = text.partition("=")
        if not equals:
            raise InputError(f"--vary takes NAME=FROM:TO[:STEP], not “{one_line(text)}”.")
        name = name.replace("-", "_")
        spec = numeric_spec(declared, name)
        if name in vary or name in given(arguments, declared):
            raise InputError(f"{name} is given twice; either fix it or vary it, once.")
        vary[name] = read_range(spec, span)
    return vary
