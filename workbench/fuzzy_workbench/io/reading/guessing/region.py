"""Finds the table in a grid: its header, its rows, and what only stands beside it."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from fuzzy_algorithms.arrays import Texts
from fuzzy_algorithms.data.table import MAX_ATTRIBUTES, check_size
from fuzzy_algorithms.errors import InputError, Remedy
from fuzzy_workbench.io.reading.arranging import frame_of, object_rows
from fuzzy_workbench.io.reading.cell_forms import is_word, tidy
from fuzzy_workbench.io.reading.columns import SourceColumn
from fuzzy_workbench.io.reading.decoding.declarations import declared_for
from fuzzy_workbench.io.reading.decoding.grid import Grid, filled_rows
from fuzzy_workbench.io.reading.guessing import header_rows as headings
from fuzzy_workbench.io.reading.guessing.body_rows import ANOTHER_TABLE, row_text, rows_to_skip
from fuzzy_workbench.io.reading.guessing.headers import INDEX, NAMING, THINGS
from fuzzy_workbench.io.reading.guessing.profile import Profile
from fuzzy_workbench.io.reading.options import ReadOptions
from fuzzy_workbench.io.reading.plan import FILE, USER, VALUES, Region, Remark, Rows

_SURVEYED_ROWS, _SURVEYED_COLUMNS = 2000, 200


def guess_region(
    grid: Grid, options: ReadOptions, known: Collection[str], remarks: list[Remark], are_new: bool
) -> tuple[Region, bool]:
    """And whether the file spells out every role. `known`: the headers of an earlier file."""
    exact = options.header_row in (None, 1) and len(grid.cells) > 0 and _is_exact(grid)
    is_loose = not (exact or grid.declared or grid.all_objects or options.transpose)
    beside = _columns_beside(grid.cells) if is_loose and not options.all_rows else ()
    top, is_headed = (
        (0, True) if exact else _find_top(_without(grid.cells, beside), grid, options, known)
    )
    cells, depth = _without(grid.cells, beside), int(is_headed)
    if options.transpose:
        cells = frame_of(grid, top, True).cells
        depth = min(1, headings.header_row(cells))
    if depth and not (options.header_rows or exact):
        row = 0 if options.transpose else top
        # With spaces between the cells, each word of a title would head a column.
        may_rise = options.header_row is None and options.separator != "space"
        first, depth = headings.header_span(cells, row, may_rise)
        top += first - row
    depth = depth and (options.header_rows or depth)
    frame = frame_of(grid, top, options.transpose)
    if frame.cells.shape[1] > 10 * MAX_ATTRIBUTES:
        check_size(*frame.cells.shape)
    header = headings.header_names(frame.cells[:depth], exact)
    region = Region(
        top=top,
        above=tuple(filter(None, map(row_text, grid.cells[:top]))),
        transposed=options.transpose,
        header_rows=depth,
        header_source=FILE if exact else VALUES if options.header_row is None else USER,
        beside=tuple(at for at in beside if at < len(header)),
        # In a file of one column, "" is a blank cell and not a blank row.
        every_row=exact or grid.all_objects or (grid.lengths is not None and len(header) == 1),
    )
    if not region.every_row:
        main, filled = _without(frame.cells, region.beside), object_rows(grid, frame, region)
        names = list(_without(np.array([header], object), region.beside)[0])
        aside = rows_to_skip(main, filled, names, options.all_rows, are_new)
        region = replace(region, skipped=tuple(aside))
    rows = np.flatnonzero(object_rows(grid, frame, region))
    if is_loose and options.header_row is None and (start := _dwarfing_table(region, len(rows))):
        lower, _ = guess_region(grid, replace(options, header_row=start + 1), known, remarks, False)
        return replace(lower, header_source=VALUES), False
    if len(rows) and depth == 1 and not exact:
        length = None if grid.lengths is None or options.transpose else grid.lengths[top]
        # A row above it with a cell for every column shows that the missing name is the last.
        is_cut = length and top and options.separator != "space"
        if is_cut and grid.lengths is not None and grid.lengths[top - 1] == len(header):
            length = len(header)
        header, repair = _aligned(header, frame.cells[rows[:200]], length, options, remarks)
        region = replace(region, header_repair=repair)
        # Stray separators at most double a row, even if each number has a decimal comma.
        names_a_few = length and length > 4 and 2 * length < len(header)
        if length and length < len(header) and not (repair or names_a_few):
            too_long = rows[filled_rows(frame.cells, length)[rows]]
            region = _without_long_rows(region, too_long.tolist(), len(rows), length)
    skipped = sum(
        rows[0] < row < rows[-1] for each in region.skipped for row in each.rows if len(rows)
    )
    blank = max(0, int(np.ptp(rows) + 1 - len(rows) - skipped)) if len(rows) else 0
    return replace(region, header=tuple(header), blank_rows=blank), exact


def _dwarfing_table(region: Region, count: int) -> int:
    """Where a long table starts below a box of a row or two, as of one country; else 0."""
    below = next((each.rows for each in region.skipped if each.reason == ANOTHER_TABLE), ())
    return region.top + below[0] if count < 3 and len(below) >= 20 else 0


def written_once(columns: list[Profile]) -> list[int]:
    """Leading columns that name a block on its first row alone, where all blocks have like rows."""
    found, heads = list[int](), [column.cells[:_SURVEYED_ROWS] for column in columns[:4]]
    for at, (outer, inner) in enumerate(pairwise(heads)):
        starts = np.flatnonzero(outer != "")
        is_heading = columns[at].is_text or columns[at].is_mostly(r"(19|20)\d\d")
        if is_heading and 1 < len(starts) <= len(inner) / 2 and starts[0] == 0:
            first, *others = (block.tolist() for block in np.split(inner, starts[1:]))
            # The last may be cut short.
            is_alike = np.mean([block == first for block in others[:-1] or others]) > 0.8
            # A block lists each of its parts once.
            parts = [part for part, _ in groupby(first) if part != ""]
            if is_alike and {*inner} == {*first} and len(parts) == len({*parts}) > 1:
                found.append(at)
    return found


def _without(cells: Texts, columns: tuple[int, ...]) -> Texts:
    return np.delete(cells, columns, axis=1) if columns else cells


def _is_exact(grid: Grid) -> bool:
    declared = declared_for(headings.header_names(grid.cells[:1], True), grid.declared)
    is_exact = (bool(each and each.exact) for each in declared)
    return all(is_exact) if grid.declared else any(is_exact)


def _columns_beside(cells: Texts) -> tuple[int, ...]:
    """Working that stands past a blank column."""
    top = cells[:_SURVEYED_ROWS, :_SURVEYED_COLUMNS]
    used = np.flatnonzero(filled_rows(top.T))
    if len(blocks := np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)) < 2:
        return ()
    heights = [filled_rows(top[:, block]).sum() for block in blocks]
    main = next(at for at, height in enumerate(heights) if 2 * height >= max(heights))
    table, beside = top[:, blocks[main]], list[int]()
    for at, block in enumerate(blocks):
        # One blank column may only space the table out.
        is_far = at > main and block[0] - blocks[at - 1][-1] > 2
        if at != main and _stands_apart(top[:, block], table, is_far):
            beside += block.tolist()
    return tuple(beside)


def _stands_apart(block: Texts, table: Texts, is_far: bool) -> bool:
    """Whether it fills other rows than the table does, or repeats one of its columns."""
    own, others = filled_rows(block), filled_rows(table)
    shared = np.count_nonzero(own & others) / np.count_nonzero(own | others)
    # Half of those who began may have dropped out before a later block of measurements.
    is_aligned = own.argmax() == others.argmax() and not (own > others).any()
    # A list to look things up in goes on past the table's end.
    runs_on = is_far and np.count_nonzero(own[np.flatnonzero(others)[-1] :][:6]) == 6
    if runs_on or shared < (0.35 if is_aligned else 0.6):
        return True
    return bool(_varied_columns(block) & _varied_columns(table))


def _varied_columns(block: Texts) -> set[tuple[str, ...]]:
    """The ends of its columns of names or counts."""
    columns = (tuple(map(tidy, each[each != ""][-12:])) for each in block.T)
    return {each for each in columns if len(set(each)) > 5}


def _find_top(
    cells: Texts, grid: Grid, options: ReadOptions, known: Collection[str]
) -> tuple[int, bool]:
    """The row, from 0, that is the header or else the first object; and which."""
    spaced, given = options.separator == "space", options.header_row
    if given and given > len(cells):
        raise InputError(f"The header cannot be row {given:,}: the file ends before it.")
    if given:
        return given - 1, True
    for row in range(min(60, len(cells))) if known and given is None else ():
        if 2 * len(set(map(tidy, cells[row])).intersection(known) - {""}) > len(known):
            return row, True
    skip = 0 if options.all_rows else headings.preamble(cells, spaced, grid.cut_short)
    if given is None and (below := headings.header_row(cells[skip:], spaced)):
        return skip + below - 1, True
    start = skip + headings.first_wide_row(cells[skip:])
    if given is None and skip and tidy(cells[skip - 1, 0]).startswith("#"):
        # numpy writes the header as the last comment.
        extra = np.count_nonzero(cells[skip - 1] != "") - np.count_nonzero(cells[start] != "")
        if 0 <= extra <= spaced:
            return skip - 1, True
    return start, False


def _without_long_rows(region: Region, rows: list[int], count: int, length: int) -> Region:
    """A stray separator shifts a row's cells into the wrong columns, where they may look right."""
    numbers = tuple(f"row {region.top + row + 1:,}" for row in rows)
    if len(rows) > count // 20:
        raise InputError(
            f"{numbers[0].capitalize()} has more cells than the {length:,} that the header names. "
            "Cells that hold the separator need quotation marks.",
            [Remedy("separator")],
        )
    long = Rows(tuple(rows), "longer than the header", numbers)
    return replace(region, skipped=(*region.skipped, long)) if rows else region


def _aligned(
    header: list[str], body: Texts, length: int | None, options: ReadOptions, remarks: list[Remark]
) -> tuple[list[str], str]:
    """The header with each name over its own column, and what that took.

    length: how many cells it has in a text file.
    """
    first = Profile(SourceColumn("", body[:, 0]))
    if options.separator == "space":
        words = list(filter(None, header))
        width = int(np.count_nonzero(filled_rows(body.T)))
        if words[:1] == ["#"] and len(words) == width + 1:
            return [*header[1:], ""], "comment"
        named = first.is_text and options.names not in words
        if words and (joined := _joined_headings(words, width, named)):
            return joined + [""] * (len(header) - width), "joined"
        is_titled = len(words) == width > 3 and all(word.istitle() for word in words)
        if named and is_titled and not _heads_names(words[0]):
            remarks.append(Remark("shifted", (words[0],)))
        if len(words) > width:
            raise InputError(
                "The header has more words than the rows have cells. "
                "Put names that hold spaces in quotation marks."
            )
    if _is_one_short(header, first, body[:50, -1], length):
        return ["", *header[:-1]], "one short"
    # Over numbers alone, a # marks the header as a comment, unless it says "number of".
    commented = re.fullmatch(r"# ?(?! ?of )(.+)", header[0])
    return [commented[1], *header[1:]] if commented and not any(
        map(is_word, body[0])
    ) else header, ""


def _heads_names(word: str) -> bool:
    return bool(NAMING.fullmatch(word) or THINGS.fullmatch(word))


def _is_one_short(header: list[str], first: Profile, last: Texts, length: int | None) -> bool:
    """Whether the header lacks a name for the first column, as R writes it."""
    if header[-1] or not all(header[:-1]) or length not in (None, len(header) - 1):
        return False
    if len(header) < 2 or 2 * sum(map(bool, map(tidy, last))) <= len(last):
        return False
    if header[0].startswith("$") or NAMING.fullmatch(header[0]):
        return header[0].startswith("$") and not tidy(first.cells[0]).startswith("$")
    if length is None:
        is_titled = INDEX.fullmatch(header[0]) or THINGS.fullmatch(header[0])
        return first.is_count and first.numbers[0] in (0, 1) and not is_titled
    return first.is_distinct and (first.is_text or first.is_whole)


def _joined_headings(words: list[str], width: int, named: bool) -> list[str] | None:
    """Space-separated headings, if those of several words, like Chest pain, show by their case.

    named: the first of the `width` columns holds words, and so may have no heading.
    """
    joined = words[:1]
    for word in words[1:]:
        if word.islower() or word[0] in "([":
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    # With a word for each column, only a clear pattern of capitals speaks against that.
    is_clear = joined[-1][0].isupper() and (len(words) > width or len(joined) > 2)
    if len(joined) == len(words) or not is_clear:
        return None
    if len(joined) == width - 1 and named and not _heads_names(words[0]) and words[0][0].isupper():
        return ["", *joined]
    return joined if len(joined) == width else None
