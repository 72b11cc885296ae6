"""An analysis as a Python script that gives the same result."""

import tempfile
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from fuzzy_algorithms.core.progress import SILENT, Monitor
from fuzzy_algorithms.data.repairs import repair_note
from fuzzy_algorithms.data.table import Table
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading import Pasted
from fuzzy_workbench.io.reproduce.sources import (
    UnsavedError,
    chosen_values,
    example_with,
    file_with,
    read_if_same,
)
from fuzzy_workbench.io.writing.table_files import write_table
from fuzzy_workbench.model.request import Request
from fuzzy_workbench.model.state import Origin

# The files that may hold each table of a request, under the keys of `tables_of`.
Origins = Mapping[str, Sequence[Origin]]

_MOST_EMBEDDED_ROWS, _MOST_EMBEDDED_VALUES = 60, 1000
_WIDTH = 88
# Each by the text that shows a script needs it.
_IMPORTS = {
    " = replace(": "from dataclasses import replace\n\n",
    "np.array(": "import numpy as np\n",
    "fa.": "import fuzzy_algorithms as fa\n",
    "fw.": "import fuzzy_workbench as fw\n",
    "Pasted(": "from fuzzy_workbench.io.reading import Pasted\n",
}
_PRINTING = r"""fw.print_in_utf8()
print(result.summary(), *result.account, sep="\n")
print(result.frame({}))
"""


def tables_of(request: Request) -> dict[str, Table]:
    """The main table under "", and any others under their parameters' names."""
    values = request.parameters.as_dict()
    return {"": request.table} | {k: v for k, v in values.items() if isinstance(v, Table)}


def python_script(
    request: Request,
    origins: Origins,
    monitor: Monitor = SILENT,
    names: Mapping[int, str] | None = None,
) -> str:
    """Raises `UnsavedError` for a table that is in no file and too long to write out.

    names: the user's, for the clusters.
    """
    tables, lines, unsaved = tables_of(request), [], {}
    for key, table in tables.items():
        name = key or "table"
        if loading := _loading(name, table, origins.get(key, ()), monitor):
            lines += [loading[0], *_adjusting(name, loading[1], table)]
        else:
            unsaved[key] = table
    if unsaved:
        message = "No file holds the table as it is now, and it is too long to put in the script."
        raise UnsavedError(message, unsaved)
    arguments = ["table", *(f"{key}={key}" for key in tables if key)]
    arguments += _keywords(chosen_values(request.parameters))
    lines.append(_call(f"result = fa.{request.method.name.replace('-', '_')}", arguments))
    if names:
        entries = (f"    {at}: {_literal(name)}," for at, name in sorted(names.items()))
        lines += ["names = {", *entries, "}"]
    body = "\n".join([*lines, _PRINTING.format("names=names" if names else "")])
    return "".join(line for use, line in _IMPORTS.items() if use in body) + "\n" + body


def _loading(
    name: str, table: Table, origins: Sequence[Origin], monitor: Monitor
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
            return f"{name} = fw.read_table(Pasted('''\\\n{_block(text)}'''))", pasted
    return None


def _adjusting(name: str, loaded: Table, table: Table) -> list[str]:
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
    truth = table.true_centers
    if not np.array_equal(truth, loaded.true_centers):  # type: ignore[arg-type]
        given = "None" if truth is None else f"np.array({truth.tolist()})"
        lines.append(_call(f"{name} = replace", [name, f"true_centers={given}"]))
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
