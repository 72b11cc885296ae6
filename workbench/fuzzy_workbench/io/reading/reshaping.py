"""Layouts that are first turned into ordinary paired columns: RSDA blocks and alternate rows."""

from dataclasses import replace

import numpy as np

from fuzzy_algorithms.errors import InputError
from fuzzy_algorithms.wording import some_of
from fuzzy_workbench.io.reading.columns import Column, tidy
from fuzzy_workbench.io.reading.grid import Grid
from fuzzy_workbench.io.reading.header_rows import RSDA_MARK
from fuzzy_workbench.io.reading.headers import part_of
from fuzzy_workbench.io.reading.notes import Notes
from fuzzy_workbench.io.reading.options import ReadOptions

_BLOCKS = {"$M": "modal", "$H": "histogram", "$S": "set"}


def is_rsda_marker(column: Column) -> bool:
    return bool(RSDA_MARK.fullmatch(column.header)) and column.header in column.texts


def unfold_rsda(source: list[Column], notes: Notes) -> list[Column]:
    """Each block starts with a marker column: $I two bounds, $C a number, $S a set."""
    starts = [n for n, column in enumerate(source[:-1]) if is_rsda_marker(column)]
    columns, others = source[: starts[0]], []
    for start, stop in zip(starts, [*starts[1:], len(source)], strict=True):
        marker, first, block = source[start].header, source[start + 1], source[start + 1 : stop]
        members = np.array([(each.cells == "1") | (each.cells == 1.0) for each in block[1:]])
        if marker in ("$I", "$C") and len(block) > (marker == "$I"):
            bounds = {"min": first, "max": block[marker == "$I"]}
            columns += [replace(c, header=f"{first.header} {word}") for word, c in bounds.items()]
        elif marker == "$S" and len(members) and (members.sum(axis=0) == 1).all():
            words = np.array([each.header for each in block[1:]], object)
            columns.append(replace(first, cells=words[members.argmax(axis=0)]))
        else:
            others.append(f"{first.header} ({marker}, {_BLOCKS.get(marker, 'cut short')})")
    if others and not any(column.header.endswith(" min") for column in columns):
        raise InputError(f"The RSDA file has no interval or number block, only {some_of(others)}.")
    notes.about("Not imported, as they are not intervals", others)
    return columns


def fold_rows(source: list[Column], options: ReadOptions, grid: Grid) -> list[Column] | None:
    """An object whose parts stand on neighbouring rows, as one row; None for other tables."""
    if options.pairing not in (None, "rows") or options.kind == "crisp":
        return None
    marker, words = _part_column(source)
    if not words:
        # A name stands on every other row, or is merged over two.
        names = [tidy(cell) for cell in source[0].cells[:60]]
        below = names[::2] if grid.merged and sum(c.is_text for c in source) == 1 else []
        alternate = len(names) > 3 and all(names[::2]) and len(names) % 2 == 0
        alternate &= not any(names[1::2]) or names[1::2] == below
        if options.pairing is None and not (alternate and source[0].is_text):
            return None
        words = [str(number + 1) for number in range(options.poles or 2)]
    step, count = len(words), len(source[0].cells)
    end = count // step * step
    in_order = marker is None or list(map(tidy, marker.cells[:end])) == words * (end // step)
    if not end or (end < count and not grid.cut_short) or not in_order:
        raise InputError(f"The rows do not all come in groups of {step} ({', '.join(words)}).")
    columns = []
    for column in source:
        if column is marker or not column.sample:
            continue
        parts = [column.cells[offset:end:step] for offset in range(step)]
        repeated = all(((part == "") | (part == parts[0])).all() for part in parts[1:])
        if column.is_text or (repeated and column.is_whole and column in (source[0], source[-1])):
            columns.append(replace(column, cells=np.where(parts[0] == "", parts[-1], parts[0])))
        else:
            named = zip(words, parts, strict=True)
            columns += [replace(column, header=f"{column.name} {w}", cells=c) for w, c in named]
    return columns


def _part_column(columns: list[Column]) -> tuple[Column | None, list[str]]:
    """The column that says μ, ν, μ, ν, … and its words."""
    for column in columns[:200] if len(columns) > 1 else ():
        cells = [tidy(cell) for cell in column.cells[:12]]
        words = list(dict.fromkeys(cells))
        parts = [part for word in words if (part := part_of(word))]
        families = {family for family, _ in parts}
        cycles = cells == (words * 12)[: len(cells)] and len(set(parts)) == len(words) > 1
        # "low" and "high" are more often categories than bounds.
        if cycles and len(families) == 1 and "numbered" not in families:
            plainly = families == {"ifs"} or words[0].lower() in ("min", "lower", "pole 1")
            if plainly:
                return column, words
    return None, []
