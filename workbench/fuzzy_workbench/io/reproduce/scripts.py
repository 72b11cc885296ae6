"""An analysis as a Python script that gives the same result."""

import tempfile
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from fuzzy_algorithms.core.parameters import Shape
from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.repairs import repair_note
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading import Pasted
from fuzzy_workbench.io.reproduce.sources import UnsavedError, example_with, file_with, read_if_same
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import Origin

# The files that may hold each table of a request, under the keys of `tables_of`.
Origins = Mapping[str, Sequence[Origin]]

_MOST_EMBEDDED_ROWS, _MOST_EMBEDDED_VALUES = 60, 1000
_WIDTH = 88


def tables_of(request: Request) -> dict[str, Table]:
    """The main table under "", and any others under their parameters' names."""
    values = request.parameters.as_dict()
    return {"": request.table} | {k: v for k, v in values.items() if isinstance(v, Table)}


def chosen_values(request: Request) -> dict[str, Any]:
    """The parameters that are not at their defaults, apart from tables."""
    return {
        name: value
        for name, spec in request.parameters.specs().items()
        if spec.shape is not Shape.TABLE
        and (value := getattr(request.parameters, name)) != spec.default
    }


def python_script(request: Request, origins: Origins, monitor: Monitor = SILENT) -> str:
    """Raises `UnsavedError` for a table that is in no file and too long to write out."""
    imports, lines, unsaved = set[str](), [], {}
    tables = tables_of(request)
    for key, table in tables.items():
        name = key or "table"
        if loading := _loading(name, table, origins.get(key, ()), imports, monitor):
            lines += [loading[0], *_adjusting(name, loading[1], table, imports)]
        else:
            unsaved[key] = table
    if unsaved:
        message = "No file holds the table as it is now, and it is too long to put in the script."
        raise UnsavedError(message, unsaved)
    arguments = ["table", *(f"{key}={key}" for key in tables if key)]
    function = request.method.name.replace("-", "_")
    lines.append(_call(f"result = fa.{function}", arguments + _keywords(chosen_values(request))))
    return "\n".join(
        [
            *(["from dataclasses import replace", ""] if "replace" in imports else []),
            *(["import numpy as np"] if "np" in imports else []),
            "import fuzzy_algorithms as fa",
            "import fuzzy_workbench as fw",
            *(["from fuzzy_workbench.io.reading import Pasted"] if "Pasted" in imports else []),
            "",
            *lines,
            "fw.print_in_utf8()",
            'print(result.summary(), *result.account, sep="\\n")',
            "print(result.frame())",
            "",
        ]
    )


def _loading(
    name: str, table: Table, origins: Sequence[Origin], imports: set[str], monitor: Monitor
) -> tuple[str, Table] | None:
    """The statement that gets the table's cells, and the table that it gives."""
    if in_file := file_with(table, origins, monitor):
        origin, found = in_file
        arguments = [_literal(origin.path), *_keywords(origin.options)]
        return _call(f"{name} = fw.read_table", arguments), found
    if shipped := example_with(table):
        return f"{name} = fw.example({_literal(shipped[0])})", shipped[1]
    if len(table) > _MOST_EMBEDDED_ROWS or table.values.size > _MOST_EMBEDDED_VALUES:
        return None
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, path := Path(folder, "table.csv"))
        saved = path.read_bytes().decode("utf-8-sig")
    for text in (saved.replace("\r\n", "\n"), saved):
        if (pasted := read_if_same(Pasted(text), {}, table, monitor)) is not None:
            imports.add("Pasted")
            return f"{name} = fw.read_table(Pasted('''\\\n{_block(text)}'''))", pasted
    return None


def _adjusting(name: str, loaded: Table, table: Table, imports: set[str]) -> list[str]:
    """The statements for what a file does not hold."""
    lines = [] if table.repairs is None else [f"# {_block(repair_note(table))}"]
    for field, names in (
        ("left_out_rows", table.objects),
        ("left_out_attributes", table.attributes),
    ):
        if (places := sorted(map(int, getattr(table, field)))) != sorted(getattr(loaded, field)):
            listed = some_of([names[place] for place in places]) or "none"
            lines.append(f"# Left out: {_block(listed)}")
            lines.append(_call(f"{name} = replace", [name, f"{field}=frozenset({places})"]))
            imports.add("replace")
    truth = table.true_centers
    if not np.array_equal(truth, loaded.true_centers):  # type: ignore[arg-type]
        given = "None" if truth is None else f"np.array({truth.tolist()})"
        lines.append(_call(f"{name} = replace", [name, f"true_centers={given}"]))
        imports.update(("replace", "np"))
    return lines


def _keywords(values: Mapping[str, Any]) -> list[str]:
    return [f"{name}={_literal(value)}" for name, value in values.items()]


def _literal(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str) and '"' not in value:
        return f'"{repr(value)[1:-1]}"'
    return repr(value)


def _block(text: str) -> str:
    """`text` as it must stand between triple single quotes."""
    plain = "".join(
        sign if sign == "\n" or (sign.isprintable() and sign != "\\") else repr(sign)[1:-1]
        for sign in text
    )
    return plain.replace("''", "'\\'")


def _call(start: str, arguments: list[str]) -> str:
    if len(line := f"{start}({', '.join(arguments)})") <= _WIDTH:
        return line
    return "\n".join([f"{start}(", *(f"    {_wrapped(each)}," for each in arguments), ")"])


def _wrapped(argument: str) -> str:
    """Long lists of numbers run over several lines; text is never broken."""
    if "'" in argument or '"' in argument:
        return argument
    return "\n        ".join(textwrap.wrap(argument, _WIDTH - 8, break_on_hyphens=False))
