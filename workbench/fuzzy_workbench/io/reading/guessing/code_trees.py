"""Trees of codes: 02000 above 02013, 01 above 01.1, or WK0363 above BU036301."""

import re
from itertools import groupby

from fuzzy_algorithms.arrays import Texts
from fuzzy_workbench.model.cells import as_text

# Each head's row, and the rows under it.
Tree = dict[int, range]
_CODE = re.compile(r"\s*[A-Z]{0,3}(\d[\d.]{0,14}?)\.?(\s+\D*)?")
FEWEST_HEADS = 3


def tree_of(cells: Texts) -> Tree:
    """Empty unless the codes put most rows under others. Postcodes may look the same."""
    codes, tree = _codes_in(cells), Tree()
    # Years and a panel's units come again. A head may share its code with an only part.
    if len(set(codes)) <= 0.8 * len(codes):
        return {}
    for length in range(1, max(map(len, codes))):
        tree = _level(codes, length) | tree
    if tree and _opens_with_the_whole(codes):
        tree[0] = range(1, len(codes))
    return tree if len(tree) < len(codes) / 2 else {}


def _codes_in(cells: Texts) -> list[str]:
    """Each cell's digits, or ""; none at all if it is no column of codes."""
    if not _CODE.fullmatch(as_text(cells[len(cells) // 2])):
        return []
    codes = [found[1] if (found := _CODE.fullmatch(as_text(cell))) else "" for cell in cells]
    lengths = list(map(len, codes[1:]))
    # A spreadsheet drops the 0 of 02013.
    has_lost_zeros = lengths and lengths == sorted(lengths)
    return [code and code.zfill(lengths[-1]) for code in codes] if has_lost_zeros else codes


def _opens_with_the_whole(codes: list[str]) -> bool:
    first, *others = codes
    is_head = first.endswith("00") or 0 < len(first) < min(map(len, others))
    return is_head and all(code.startswith(first.rstrip("0")) for code in others)


def _level(codes: list[str], length: int) -> Tree:
    """The heads of the runs of codes that start alike, if nearly every run has one."""
    runs = (list(rows) for _, rows in groupby(range(len(codes)), lambda row: codes[row][:length]))
    groups = [rows for rows in runs if len(rows) > 1 and codes[rows[0]]]
    # Offices give a head either a shorter code, or one filled up with zeros.
    headed = [rows for rows in groups if re.fullmatch("|00+", codes[rows[0]][length:])]
    covered = sum(map(len, headed))
    if len(headed) < max(FEWEST_HEADS, 0.8 * len(groups)) or covered < 0.7 * len(codes):
        return {}
    is_serial = 2 * sum(_is_serial(codes, rows[0]) for rows in headed) > len(headed)
    return {} if is_serial else {rows[0]: range(rows[1], rows[-1] + 1) for rows in headed}


def _is_serial(codes: list[str], row: int) -> bool:
    """Serial numbers go 199, 200, 201, and as text they sort 1, 10, 11."""
    before, code, after = codes[row - 1], codes[row], codes[row + 1]
    is_even = all(map(str.isdecimal, (before, code, after))) and (
        int(code) - int(before) == int(after) - int(code)
    )
    return is_even or (code[0] != "0" and after == f"{code}0")
