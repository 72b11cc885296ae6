"""What stands between the cells of a text, and its lines split there."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import TextIO

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_workbench.io.reading.decoding.grid import Block, blocks_of
from fuzzy_workbench.io.reading.decoding.latex import is_latex, latex_row

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_BLOCK_CHARACTERS = 200_000
_QUOTED = r'"[^"]*"'
_FLAT = r"[(\[{<⟨〈（][-+−\d.,;，eE% ]*[\d%] *[)\]}>⟩〉）]"
# A prefix, as in P(0.9, 0.3), is part of its cell even if no kind knows it.
_BRACKETED = rf"(?:[A-Za-z]{{0,4}}(?:{_FLAT}|[(\[<⟨〈](?: *{_FLAT}[,;]?)+ *[)\]>⟩〉]))"
_SPACED_RANGE = r"[-−]?[\d.,]*\d +(?:±|to|–) +[-−]?[\d.,]*\d"
_SPACED_NAME = re.compile(rf"^([^\W\d][\w.'-]*(?: [^\W\d][\w.'-]*)+)(?= +{_BRACKETED})")
_NUMBERED_NAME = re.compile(rf"^(([^\W\d][\w.'-]*) \d+)(?= +{_BRACKETED})")
_SPACED_NUMBER = re.compile(r" (?<=[^, ] ) *-?[\d.]+,-?\d")
_TOUCHING = re.compile(rf"(?<=\d[)\]>⟩〉）])(?={_BRACKETED})")

# By default a cell of over 131,072 characters is an error.
csv.field_size_limit(2**31 - 1)


def guess_separator(head: list[str]) -> str:
    """`head`: the first lines."""
    text = "".join(map(_plain_spaces, head))
    if told := re.search(r'\{names\}"?([,;|\t])', text) or re.match(r'"?sep=(.)', text):
        return next((name for name, sign in SEPARATORS.items() if sign == told[1]), "comma")
    bare = re.sub(f"{_QUOTED}|{_BRACKETED}" if _has_brackets(text) else _QUOTED, "0", text)
    # Some exports put a tab beside each comma, so that a spreadsheet keeps the cell as text.
    if "\t" not in (unpadded := re.sub(r"\t(?:(?=,)|(?<=,\t)|$)", "", bare, flags=re.M)):
        bare = unpadded
    lines = [line.strip(" ") for line in bare.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    counts = {name: sum(sign in line for line in lines) for name, sign in SEPARATORS.items()}
    if is_latex(lines):
        return "latex"
    spaces = counts.pop("space")
    best = next(name for name, count in counts.items() if count >= 0.75 * max(counts.values()))
    if 2 * counts[best] < len(lines) or not lines:
        # A short table may have more lines of notes than of cells.
        if tabled := next((name for name in counts if _parts_a_run(lines, SEPARATORS[name])), ""):
            return tabled
        return "space" if 2 * spaces > len(lines) else best if counts[best] > 1 else "comma"
    # Forms join the ticked options with semicolons, of which each line has its own number.
    if best == "semicolon" and (commas := lines[0].count(",")) > lines[0].count(";") + 1:
        is_steady = sum(line.count(",") == commas for line in lines) > 0.9 * len(lines)
        is_ragged = len({line.count(";") for line in lines[1:]}) > 2
        has_plain_commas = all(re.search(r"\D,|,\D", line) for line in lines)  # not just decimal
        is_listed = is_ragged or (";" not in lines[0] and has_plain_commas)
        best = "comma" if is_steady and is_listed else best
    if best == "comma":
        if "," not in lines[0] and all(re.fullmatch(r"-?[\d.]+,[\d.]+", x) for x in lines[1:]):
            return "semicolon"  # One column, whose commas are inside the values.
        spaced = [len(line.split()) for line in lines if _SPACED_NUMBER.search(line)]
        steady = spaced and Counter(spaced).most_common(1)[0][1] >= max(1, len(lines) - 1)
        # In "Site 1,4,5" the space is within the name: the word before it repeats.
        numbered = set(spaced) == {2} and len({line.split()[0] for line in lines}) < len(lines)
        if steady and not numbered and not re.search(r"[^\d],|,[^-\d]", bare):
            return "space"
    return best


def _has_brackets(text: str) -> bool:
    return any(bracket in text for bracket in "([{<⟨〈（")


def _parts_a_run(lines: list[str], sign: str) -> bool:
    """Whether six lines in a row have it equally often, and more often than they have spaces."""
    ungrouped = (
        re.sub(r"(?<!\S)[^\w\s,]*\d{1,3}(,\d{3})+(\.\d+)?(?!\S)", "0", line) for line in lines
    )
    counts = (x.count(sign) if x.count(sign) > x.count(" ") else 0 for x in ungrouped)
    return any(count > 1 and len(list(run)) > 5 for count, run in groupby(counts))


def split_rows(
    lines: Iterable[str], head: list[str], separator: str, by_hand: bool = True
) -> Iterator[list[str]]:
    """by_hand: the file may lack the quotation marks that keep (0.3, 0.5) in one cell."""
    if separator == "latex":
        return map(latex_row, lines)
    if separator == "space":
        lines = (_plain_spaces(line).replace("\t", " ").strip() + "\n" for line in lines)
        if re.search(_BRACKETED, "".join(head)):
            name = _NUMBERED_NAME if _has_numbered_names(head) else _SPACED_NAME
            lines = (name.sub(r'"\1"', _TOUCHING.sub(" ", line)) for line in lines)
    if by_hand and (loose := _loose_cells(head, separator)):
        lines = (loose.sub(lambda m: f'"{m[1]}"' if m[1] else m[0], line) for line in lines)
    sign = SEPARATORS[separator]
    return _closed(csv.reader(chain(lines, ["\0"]), delimiter=sign, skipinitialspace=True))


def _has_numbered_names(head: list[str]) -> bool:
    """As in Supplier 1, Supplier 2: the word repeats, and the number has no heading of its own."""
    found = [match for line in head if (match := _NUMBERED_NAME.match(_plain_spaces(line)))]
    if len(found) < 2 or len({match[2] for match in found}) > 1:
        return False
    cells = re.sub(_BRACKETED, " 0 ", found[0].string).split()
    return bool(_NUMBERED_NAME.match(head[0])) or len(head[0].split()) != len(cells)


def _loose_cells(head: list[str], separator: str) -> re.Pattern[str] | None:
    """What finds values that hold the separator and are not quoted, if the head has any."""
    sign, text = SEPARATORS[separator], "".join(head)
    if separator != "space" and not _has_brackets(text):
        return None
    whole = f"{_BRACKETED}|{_SPACED_RANGE}" if separator == "space" else _BRACKETED
    loose = re.compile(rf"{_QUOTED}|(?<![^{sign}\n ])({whole}) *(?=[{sign}\r\n]|\Z)")
    is_loose = any(sign in cell for cell in loose.findall(text))
    return loose if is_loose and "{names}" not in head[0] else None


def split_blocks(head: list[str], rest: TextIO, separator: str, by_hand: bool) -> Iterator[Block]:
    """All the rows. numpy splits regular ones twice as fast as csv does."""
    text, sign = "".join(head), SEPARATORS.get(separator, " ")
    is_plain = sign != " " and f"{sign} " not in re.sub(_QUOTED, "", text)
    is_plain = is_plain and not (by_hand and _loose_cells(head, separator))
    while text and is_plain:
        if (cells := _regular(text, sign)) is not None:
            yield cells, [cells.shape[1]] * len(cells)
        else:
            try:
                rows = list(split_rows(io.StringIO(text, newline=""), head, separator, False))
            except csv.Error:
                break  # a quoted cell runs on past these lines
            yield from blocks_of(iter(rows))
        text = rest.read(_BLOCK_CHARACTERS) + rest.readline()
    lines = chain(io.StringIO(text, newline=""), rest)
    yield from blocks_of(split_rows(lines, head, separator, by_hand))


def _regular(text: str, sign: str) -> Texts | None:
    """None unless each line is one row, all are as long, and no space stands before a quote."""
    lines, codes = text.removesuffix("\n").split("\n"), np.frombuffer(text.encode(), np.uint8)
    if not lines[0].strip() or ((codes[:-1] == ord(" ")) & (codes[1:] == ord('"'))).any():
        return None
    with suppress(ValueError):
        # A quotation mark left open in the last line would swallow the line after it.
        cells = np.loadtxt([*lines, lines[0]], object, None, sign, quotechar='"', ndmin=2)
        return cells[:-1] if len(cells) == len(lines) + 1 else None
    return None


def _plain_spaces(line: str) -> str:
    """Beside ordinary spaces, a non-breaking one lies within a cell; alone, it parts cells."""
    return line if " " in line or "\t" in line else line.replace("\u00a0", " ")


def _closed(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """All but the closing row of one NUL, which an open quotation mark would have swallowed."""
    last = next(rows)
    for row in rows:
        yield last
        last = row
    if last != ["\0"]:
        raise csv.Error
