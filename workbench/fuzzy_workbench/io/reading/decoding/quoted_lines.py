"""Lines that a spreadsheet took for one cell each, and quoted whole when it saved them again."""

import csv
import re

_QUOTED_LINE = re.compile(r'"([^"]*(?:""[^"]*)*)"')
_BRACKETS = "([{<⟨"


def are_quoted_whole(head: list[str]) -> bool:
    """Whether the quoted lines hold whole rows. Some programs quote only those with quotes."""
    lines = [line.rstrip("\r\n") for line in head if line.strip()]
    quoted = [found[1] for line in lines if (found := _QUOTED_LINE.fullmatch(line))]
    if len(quoted) < 2 or any(each.startswith(tuple(_BRACKETS)) for each in quoted):
        return False
    if len(quoted) < len(lines) and not all('""' in each for each in quoted):
        return False
    for sign in "\t;,":
        header, *rows = (next(csv.reader([unquoted(line)], delimiter=sign)) for line in lines)
        # With no names above them, "0.1,0.5,0.2" may be the cells of one column.
        is_named = 2 * sum(any(map(str.isalpha, name)) for name in header) > len(header) > 2
        # These are one heading each: "Revenue, net, USD" and "Cost (low,mid,high)".
        is_cut = any(name[:1] == " " or name.count("(") != name.count(")") for name in header)
        fitting = sum(len(row) == len(header) for row in rows)
        if is_named and not is_cut and fitting >= 0.9 * len(rows):
            return True
    return False


def unquoted(line: str) -> str:
    line = line.rstrip("\r\n")
    found = _QUOTED_LINE.fullmatch(line)
    return (found[1].replace('""', '"') if found else line) + "\n"
