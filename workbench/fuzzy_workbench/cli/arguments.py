"""Flags made from declared parameters, and the request that they add up to."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from fuzzy_algorithms.core.method import AnyMethod
from fuzzy_algorithms.core.parameters import Settings, Shape, integer
from fuzzy_algorithms.core.shared_parameters import ClusteringParameters
from fuzzy_algorithms.data.kinds import Kind
from fuzzy_algorithms.data.table import MAX_OBJECTS, Table
from fuzzy_algorithms.errors import InputError, Remedy, flag_of
from fuzzy_algorithms.measures.measure_texts import named_for, spelled_out
from fuzzy_algorithms.methods.hierarchical.agglomeration import hierarchical
from fuzzy_algorithms.methods.method_catalogue import METHODS, default_method
from fuzzy_algorithms.methods.ranking.parameters import RankingParameters
from fuzzy_algorithms.methods.ranking.weights import OWN
from fuzzy_algorithms.wording import number_text
from fuzzy_workbench.io.own_measures import own_measures
from fuzzy_workbench.io.reading import AmbiguousError, Reading, ReadOptions, read, read_new_rows
from fuzzy_workbench.io.reading.describing import EXPERT_TOPICS
from fuzzy_workbench.io.reading.guessing.criteria import criteria_set_aside, ranking_values
from fuzzy_workbench.io.reading.plan import Remark
from fuzzy_workbench.model.bindings import Values
from fuzzy_workbench.model.request import Request

AUTO = "auto"


class Parser(argparse.ArgumentParser):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(allow_abbrev=False, **keywords)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


@dataclass(frozen=True, kw_only=True)
class AutomaticParameters(ClusteringParameters):
    clusters: int | None = integer(
        None,
        "Clusters",
        "How many clusters to find. By default, as in the window.",
        (1, MAX_OBJECTS),
    )


def automatic_method(table: Table, clusters: int | None) -> AnyMethod:
    """Rough clustering takes no number of clusters, so a tree is cut in its place."""
    method = default_method(table)
    return hierarchical if clusters and "clusters" not in method.parameter_type.specs() else method


def add_settings(
    parser: argparse.ArgumentParser, title: str, declared: type[Settings], prefix: str = ""
) -> None:
    """A flag for each field, kept as `prefix` + its name. The class checks the values."""
    group = parser.add_argument_group(title)
    for name, spec in declared.specs().items():
        default = f" Default: {spec.default}." if spec.default not in (None, "", (), False) else ""
        keywords: dict[str, Any] = {"help": (spec.help + default).replace("%", "%%")}
        if spec.shape is Shape.FLAG:
            keywords["action"] = argparse.BooleanOptionalAction if spec.default else "store_true"
        elif spec.shape is Shape.CHOICE:
            keywords["metavar"] = "{" + ",".join(spec.choices) + "}"
        else:
            keywords["metavar"] = "FILE" if spec.shape is Shape.TABLE else spec.shape.name
        group.add_argument(flag_of(name), dest=prefix + name, default=None, **keywords)


def given(
    arguments: argparse.Namespace, declared: type[Settings], prefix: str = ""
) -> dict[str, Any]:
    """The flags of `add_settings` that were used."""
    values = {name: getattr(arguments, prefix + name, None) for name in declared.specs()}
    return {name: value for name, value in values.items() if value is not None}


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a text file, such as CSV or ARFF, or a workbook"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a summary")
    add_settings(parser, "reading the file", ReadOptions)


def add_method_parsers(
    command: argparse.ArgumentParser, words: Sequence[str], with_auto: bool = False
) -> Iterator[argparse.ArgumentParser]:
    """`command METHOD FILE`. Yields the parser of each method that `words` name."""
    methods = command.add_subparsers(dest="method", metavar="METHOD", required=True)
    offered: list[tuple[str, str, str | None, type[Settings]]] = [
        (name, each.title, each.summary, each.parameter_type) for name, each in METHODS.items()
    ]
    if with_auto:
        offered.insert(
            0, (AUTO, "the method that the window would open with", None, AutomaticParameters)
        )
    for name, title, summary, declared in offered:
        parser = methods.add_parser(name, help=title, description=summary)
        if name in words:  # the flags of all would take longer to set up than a small run does
            add_settings(parser, "parameters", declared)
            add_file(parser)
            yield parser


def reading_of(arguments: argparse.Namespace) -> Reading:
    return read(arguments.file, ReadOptions.of(given(arguments, ReadOptions)))


def notes_of(reading: Reading, combining: bool = False, ranking: bool = False) -> tuple[str, ...]:
    """Each with the flags that give another reading. combining: the experts are being combined."""
    notes = []
    for note in reading.account:
        flags = " or ".join(remedy.as_flag for remedy in note.remedies)
        if not (combining and note.topic in EXPERT_TOPICS):
            notes.append(f"{note.text} To change that, give {flags}." if flags else note.text)
    if reading.has_experts and not combining:
        notes.append("To combine the experts, use: convert combine-experts FILE --out OUT.")
    own = ranking_values(reading.table)
    if own and not ranking:
        notes.append(f"To rank by the sheet's {_criteria_text(own)}, use: run rank FILE.")
        if (weights := own.get("weights")) and not isinstance(weights[0], tuple):
            flag = Remedy("weights", ",".join(map(number_text, weights))).as_flag
            notes.append(f"To use the row of weights, give {flag}.")
    return tuple(notes)


def _criteria_text(values: Values) -> str:
    return " and ".join("costs" if name == "cost" else name for name in values)


def request_of(
    arguments: argparse.Namespace, reading: Reading | None = None
) -> tuple[Request, tuple[str, ...]]:
    """The request of a method's parser, and the notes on how its files were read."""
    declared = METHODS[arguments.method].parameter_type
    values, files = given(arguments, declared), other_files(arguments)
    formulas = {"measure", "weighting"} & values.keys()
    typed, named = {x: values[x] for x in formulas if declared.specs()[x].language}, own_measures()
    values |= {name: spelled_out(text, named) for name, text in typed.items()}
    # Checked first, so that a mistyped value is named before a long file is read.
    asked = declared.of({name: value for name, value in values.items() if name not in files})
    chosen = ReadOptions.of(given(arguments, ReadOptions))
    reading = reading or _read_for(METHODS[arguments.method], arguments.file, chosen)
    for name, text in typed.items():
        # A name gives the values that it has in the lab, on a table with a q too.
        fitting = named_for(named, reading.table.kind, reading.table.parts, name == "weighting")
        values[name] = spelled_out(text, named | fitting)
    own: Values = {}
    if isinstance(asked, RankingParameters):
        if kept := criteria_set_aside(reading.plan, asked):
            reading = read(arguments.file, replace(chosen, keep=(*chosen.keep, *kept)))
        taken = {*values, "weights"} if asked.weighting != OWN else values.keys()
        own = {name: x for name, x in ranking_values(reading.table).items() if name not in taken}
    others = {name: _read_other(file, reading, chosen) for name, file in files.items()}
    is_ranking = isinstance(asked, RankingParameters)
    notes = tuple(
        x for each in (reading, *others.values()) for x in notes_of(each, ranking=is_ranking)
    )
    if own:
        flags = " ".join(f"{flag_of(name)}=" for name in own)
        notes += (f"The sheet's own {_criteria_text(own)} were used. To do without, give {flags}.",)
    # For --annotate, which reads the samples again.
    arguments.others_read_with = {name: other.options for name, other in others.items()}
    tables = {name: other.table for name, other in others.items()}
    return Request.of(arguments.method, reading.table, {**values, **own}, tables), notes


def automatic_request(arguments: argparse.Namespace) -> tuple[Request, tuple[str, ...]]:
    """As `request_of`, for `run auto`. Afterwards `arguments` name the method that was chosen."""
    values = given(arguments, AutomaticParameters)
    clusters = AutomaticParameters.of(values | {"assign": None}).clusters
    reading = reading_of(arguments)
    method = automatic_method(reading.table, clusters)
    vars(arguments).update(
        dict.fromkeys(method.parameter_type.specs()) | values, method=method.name
    )
    return request_of(arguments, reading)


def _read_for(method: AnyMethod, file: str, options: ReadOptions) -> Reading:
    """Where the numbers fit several kinds, it is one that the method takes."""

    def taken(remedies: Iterable[Remedy]) -> list[Remedy]:
        kinds = (each for each in remedies if each.setting == "kind" and not options.kind)
        return [each for each in kinds if method.takes(Kind(each.value))]

    try:
        reading = read(file, options)
    except AmbiguousError as error:
        if len(answers := taken(error.remedies)) != 1:
            raise
    else:
        answers = taken(each for remark in reading.plan.remarks for each in remark.alternatives)
        # A matrix is plainly one, and clustering its columns must be asked for.
        if method.takes(reading.table.kind) or reading.table.kind.is_matrix or not answers:
            return reading
    reading = read(file, options.after(answers[0]))
    remark = Remark("method's kind", (reading.table.caption, method.name), tuple(answers[1:]))
    plan = replace(reading.plan, remarks=(remark, *reading.plan.remarks))
    return replace(reading, table=replace(reading.table, plan=plan))


def _read_other(file: str, first: Reading, chosen: ReadOptions) -> Reading:
    """A second table is read by the first one's plan, but may come from another program."""
    try:
        with suppress(AmbiguousError):
            return read_new_rows(first.table, file)
        answers = {name: getattr(chosen, name) for name in ("encoding", "decimal", "pairing")}
        return read_new_rows(first.table, file, ReadOptions(**answers))
    except InputError as error:
        raise error.after(f"In {Path(file).name}:") from error


def other_files(arguments: argparse.Namespace) -> dict[str, str]:
    declared = METHODS[arguments.method].parameter_type
    values = given(arguments, declared)
    return {name: values[name] for name in values if declared.specs()[name].shape is Shape.TABLE}
