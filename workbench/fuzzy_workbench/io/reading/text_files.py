"""A text file as a grid."""

import csv
import io
import math
import re
from itertools import chain, islice

from fuzzy_algorithms.core.progress import Monitor
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.grid import Grid, check_extent, chunks, gather
from fuzzy_workbench.io.reading.options import AmbiguousError, ReadOptions, question
from fuzzy_workbench.io.reading.separators import guess_separator, split_rows

_CODE_PAGES = {"cp1251": "Cyrillic", "cp1253": "Greek", "gb18030": "Chinese", "cp1252": "Western"}
# Western words have an accent here and there; another alphabet read as theirs has nothing else.
_GARBLED = re.compile(r"[¡-ÿ]{3}")


def text_grid(data: bytes, options: ReadOptions, limit: int | None, monitor: Monitor) -> Grid:
    raw, encoding = io.BytesIO(data), options.encoding or _encoding_of(data, options)
    try:
        stream = io.TextIOWrapper(raw, encoding, newline="")
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    notes: tuple[str, ...] = ()
    try:
        head = list(islice(stream, 200)) or [""]
        head[0] = head[0].removeprefix("\ufeff")
        start = "".join(head)
        if start.count("\0") > len(start) / 10 + 10 or start.startswith("%PDF-"):
            raise InputError("The file is not a workbook, nor text.", [Remedy("encoding")])
        if encoding == "cp1252" and not options.encoding:
            if _GARBLED.search(start):
                raise _which_code_page(options)
            notes = ("The text is not Unicode and was read as Western European (cp1252).",)
        separator = options.separator or guess_separator(head)
        if limit is None:
            _check_length(data, head, separator)
        cells, lengths = gather(
            islice(split_rows(chain(head, stream), head, separator), limit),
            lambda _: monitor.report(raw.tell() / max(1, len(data)), "Reading rows"),
        )
    except UnicodeError:
        raise InputError(f"The file is not {encoding} text.", [Remedy("encoding")]) from None
    except csv.Error:
        raise InputError("A quotation mark in the file is opened and never closed.") from None
    return Grid(cells, {"separator": separator, "encoding": encoding}, notes, lengths)


def _encoding_of(data: bytes, options: ReadOptions) -> str:
    from charset_normalizer import from_bytes

    # Tables are not prose, and scoring them as prose takes good UTF-8 for cp1252. These settings
    # leave the choice to the first candidate that decodes. ASCII blocks would only take time.
    match = from_bytes(
        b"".join(block for part in chunks(len(data)) if not (block := data[part]).isascii()),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise _which_code_page(options)
    return match.encoding.replace("_", "-")


def _which_code_page(options: ReadOptions) -> AmbiguousError:
    cause = "The file is not Unicode text, and does not say which encoding it has."
    return question(cause, "encoding", _CODE_PAGES)


def _check_length(data: bytes, head: list[str], separator: str) -> None:
    """Refuse a file that is far too long before splitting it into cells."""
    if all(line.count('"') % 2 == 0 and line.strip() for line in head[-20:]):
        lines = 1 + sum(data.count(b"\n", part.start, part.stop) for part in chunks(len(data)))
        check_extent(lines, min(map(len, split_rows(head[-2:], head, separator)), default=1))
