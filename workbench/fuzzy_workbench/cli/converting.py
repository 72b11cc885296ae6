"""`convert`: a file as a table of another kind."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from fuzzy_algorithms.conversions import CONVERSIONS, combine_experts, stack_experts
from fuzzy_algorithms.conversions.scales import SCALES
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import count_of
from fuzzy_workbench.cli.arguments import add_file, add_settings, given, notes_of
from fuzzy_workbench.cli.inspecting import print_cells, table_json
from fuzzy_workbench.cli.outputs import check_outputs
from fuzzy_workbench.cli.printing import print_json, print_listing, print_notes
from fuzzy_workbench.io.reading import ReadOptions, read
from fuzzy_workbench.io.reading.options import EVERY_SHEET
from fuzzy_workbench.io.reading.reader import text_of
from fuzzy_workbench.io.writing.table_files import LAYOUTS, write_table

_SHOWN_FINDINGS = 10
# Keeps a setting called `run` apart from the command's own.
_OWN = "setting_"


def add_commands(commands: Any) -> None:
    command = commands.add_parser(
        "convert", help="make a table of another kind, or combine experts"
    )
    names = command.add_subparsers(metavar="NAME", required=True)
    for name, conversion in CONVERSIONS.items():
        # A setting such as `poles` is the conversion's, where reading has one of that name too.
        parser = names.add_parser(
            name.replace("_", "-"),
            help=conversion.title,
            description=conversion.summary,
            conflict_handler="resolve",
        )
        add_file(parser)
        add_settings(parser, "settings", conversion.settings_type, _OWN)
        if conversion is combine_experts:
            parser.add_argument("more", nargs="*", metavar="FILE", help="one for each other expert")
        parser.add_argument("--out", metavar="FILE", help="write the table as CSV, TSV or XLSX")
        parser.add_argument(
            "--out-layout", choices=LAYOUTS, default="cells", help="a column per value, or per part"
        )
        parser.set_defaults(run=_convert, conversion=conversion, more=[])


def _convert(arguments: argparse.Namespace) -> None:
    conversion, files = arguments.conversion, [arguments.file, *arguments.more]
    values = given(arguments, conversion.settings_type, _OWN)
    options = given(arguments, ReadOptions)
    scale = values.get("scale", "")
    scale_files = [scale] if scale and "=" not in scale and scale.lower() not in SCALES else []
    check_outputs(arguments, inputs=[*files, *scale_files])
    if scale_files:
        values["scale"] = _scale_in(scale)
    if conversion is combine_experts and values.get("by", "").lower() in ("sheet", "sheets"):
        options["sheet"] = EVERY_SHEET
        del values["by"]
    settings = conversion.settings_type.of(values)
    source, notes = _read_all(files, ReadOptions.of(options), conversion is combine_experts)
    made = conversion.preview(source, settings)
    table, findings = made.table, made.findings
    if arguments.out is not None:
        write_table(table, arguments.out, arguments.out_layout)
    if arguments.json:
        lines = zip(*(each.tolist() for each in findings.columns), strict=True) if findings else ()
        listed = {"disagreement": [findings.header, *lines]} if findings is not None else {}
        used = {**settings.as_dict(), **made.chosen}
        print_json(table_json(table) | listed | {"settings": used, "notes": notes + made.notes})
        return
    attributes = count_of(len(table.attributes), f"{table.caption} attribute")
    print(f"{conversion.title}: {count_of(len(table), 'object')} × {attributes}")
    print_cells(table)
    if findings:
        print_listing(findings, _SHOWN_FINDINGS)
    print_notes(
        notes + made.notes + (("Give --out FILE to write the table.",) if not arguments.out else ())
    )


def _scale_in(file: str) -> str:
    if not Path(file).is_file():
        raise InputError(
            f"--scale takes a file, entries, or one of {', '.join(SCALES)}; not {file!r}."
        )
    return text_of(file)


def _read_all(
    files: list[str], options: ReadOptions, experts: bool
) -> tuple[Table, tuple[str, ...]]:
    """Several files are the ratings of one expert each."""
    tables, notes = {}, list[str]()
    stems = [Path(file).stem for file in files]
    for file, name in zip(files, stems if len(set(stems)) == len(files) else files, strict=True):
        try:
            reading = read(file, options)
            offered = (each.value for note in reading.account for each in note.remedies)
            if experts and EVERY_SHEET in offered and not combine_experts.fits(reading.table):
                reading = reading if files[1:] else read(file, replace(options, sheet=EVERY_SHEET))
        except InputError as error:
            raise (error.after(f"In {Path(file).name}:") if files[1:] else error) from None
        tables[name] = reading.table
        notes += notes_of(reading, combining=experts)
    return stack_experts(tables) if files[1:] else reading.table, tuple(dict.fromkeys(notes))
