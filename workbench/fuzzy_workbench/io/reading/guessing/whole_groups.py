"""In a panel, the category that stands for all the others: both sexes, all ages, the nation."""

import re
import statistics
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from fuzzy_algorithms.arrays import Floats, Ints, Texts
from fuzzy_workbench.io.reading.guessing.panel_blocks import Blocks
from fuzzy_workbench.io.reading.guessing.row_clues import LEADING_KEYS, MOST_KEYS, RowClues
from fuzzy_workbench.io.reading.guessing.summary_names import (
    NATION,
    TOTAL,
    WITH_TOTAL,
    is_only_whole,
    rows_called,
)
from fuzzy_workbench.io.reading.guessing.sums import sum_of_groups

_WORLD_BANK_GROUP = re.compile(
    "AFE|AFW|ARB|CEB|CSS|EAP|EAR|EAS|ECA|ECS|EMU|EUU|FCS|HIC|HPC|IBD|IBT|IDA|IDB|IDX|INX|LAC|LCN"
    "|LDC|LIC|LMC|LMY|LTE|MEA|MIC|MNA|NAC|OED|OSS|PRE|PSS|PST|SAS|SSA|SSF|SST|TEA|TEC|TLA|TMN|TSA"
    "|TSS|UMC|WLD"
)
# Alone, Both may be a treatment, and "All nutrients" another.
_EVERYONE = re.compile(
    r"(all|both) (sexes|genders|age(s| groups)|persons|people|races|categories\b.*)|_T"
    r"|(SEX_)?BTSX|(AGEGROUP_)?YEARSALL"
    r"|ambos (los |os )?sexos|tod[oa]s (las |as )?[ei]dades|(les )?deux sexes|tous (les )?âges"
    r"|beide geschlechter|оба пола|obie płcie|begge kjønn|båda könen|男女計",
    re.I,
)
_ERROR = re.compile(
    r"(?<![a-z])((std?)?err(ors?|o|eur)?|r?s\.?e|c\.?v|moe)(?![a-z])|(standard|of)error|fehler"
    r"|coef\w+ (of|de) varia|variationskoef|std?.?dev|ci.width|uncertaint",
    re.I,
)
_SEXES = {"m", "f"}, {"male", "female"}, {"males", "females"}, {"men", "women"}
_BESIDE_SEXES = {"t", "total", "both", "all", "persons"}


def mentions_a_whole(cells: Texts) -> bool:
    """Whether a word that recurs in a long column, such as Total or a nation, may name one."""
    spread = np.linspace(0, len(cells) - 1, 2000).astype(np.int64)
    counts = Counter([*cells[:1000].tolist(), *cells[spread].tolist()])
    words = [cell.strip() for cell, count in counts.items() if count > 2 and isinstance(cell, str)]
    is_called = any(WITH_TOTAL.search(x) or x.casefold() in ("all", "overall") for x in words)
    has_one_nation = len(list(filter(NATION.fullmatch, words))) == 1
    return is_called or has_one_nation or "WLD" in counts or bool(_names_of_everyone(words))


def called_groups(clues: RowClues, searched: Sequence[Texts]) -> Iterator[int]:
    """Rates do not add up, so the name tells, and the numbers must only not speak against it."""
    for at, cells in enumerate(searched):
        counts = Counter(cells.tolist())
        totals, nations = list[str](), dict[str, bool]()
        if at < LEADING_KEYS:
            yield from _world_bank_groups(cells, counts)
            totals, nations = _opening_total(cells), _nations_in_panel(cells, counts, clues.heading)
        for word in {*_everyone(counts), *totals, *nations}:
            blocks = Blocks.of(cells == word, clues.unmeasured[:MOST_KEYS], _estimates(clues))
            if word in nations:
                has_more_rows = nations[word]
                could_be = not has_more_rows or blocks.shows_a_sum
            else:
                could_be = word in totals or blocks.are_a_panel
            if could_be and not blocks.shows_a_peer:
                yield from np.flatnonzero(cells == word).tolist()


def _estimates(clues: RowClues) -> Floats:
    """The first measurements, without their errors, which are smallest for the whole."""
    table = clues.table
    places = [at for at in clues.measured_attributes if not _ERROR.search(table.attributes[at])]
    places = places or clues.measured_attributes
    return table.values[:, places[:30]].reshape(len(table), -1).clip(-1e100, 1e100)


def _names_of_everyone(words: Collection[str]) -> set[str]:
    """Such as All ages, or T beside M and F."""
    folded = {word.strip().casefold() for word in words}
    are_sexes = len(folded) == 3 and any(pair <= folded for pair in _SEXES)
    beside = _BESIDE_SEXES if are_sexes else set()
    return {x for x in words if _EVERYONE.fullmatch(x.strip()) or x.strip().casefold() in beside}


def _everyone(counts: Counter[str]) -> list[str]:
    """With as many rows as its parts have. A film for all ages is one of a group of any size."""
    if len(counts) > min(200, counts.total() / 3):
        return []
    return [
        word
        for word in _names_of_everyone([cell for cell in counts if isinstance(cell, str)])
        if sum(abs(count - counts[word]) <= 0.02 * count for count in counts.values()) > 2
    ]


def _opening_total(cells: Texts) -> list[str]:
    """Total, in one language or two, where it opens each of several blocks."""
    words = re.split(r"\s*[-/\n]\s*", str(cells[0]).strip())
    rows = np.flatnonzero(cells == cells[0]) if all(map(TOTAL.fullmatch, words)) else np.arange(0)
    return [cells[0]] if len(rows) > 1 and np.diff(rows).min() > 2 else []


def _nations_in_panel(cells: Texts, counts: Counter[str], heading: str) -> dict[str, bool]:
    """The only nation, first or last, and whether it has more years than each region has."""
    if not all(isinstance(cell, str) for cell in counts) or len(counts) == len(cells):
        return {}
    usual = statistics.mode(counts.values())
    is_regular = [*counts.values()].count(usual) > 0.9 * len(counts) and usual > 3
    most = 4 * usual if is_regular else usual
    ends = [row for row in (0, -1) if 1 < usual <= counts[cells[row]] <= most]
    wholes = [cells[row] for row in ends if is_only_whole(cells, row, heading)]
    return {nation: counts[nation] > usual for nation in wholes}


def _world_bank_groups(codes: Texts, distinct: Collection[str]) -> list[int]:
    """By their codes, which are the same in every language."""
    if "WLD" not in distinct:
        return []
    groups = {code for code in distinct if _WORLD_BANK_GROUP.fullmatch(str(code))}
    # A few coins or airports have such codes too.
    are_many = len(groups) > max(9, len(distinct) / 10)
    return [row for row, code in enumerate(codes) if code in groups] if are_many else []


def without_sums_of_groups(sizes: Floats, rows: Ints, unmeasured: Sequence[Texts]) -> Ints:
    """Those of `rows` that remain."""
    for cells in unmeasured:
        rows = np.delete(rows, sum_of_groups(sizes[rows], cells[rows]))
        rows = np.delete(rows, _called_total(sizes[rows], cells[rows]))
    return rows


def _called_total(sizes: Floats, cells: Texts) -> list[int]:
    """A category such as Total, which may be a firm. The other rows sum to it, once per level."""
    rows = rows_called(TOTAL, cells)
    if not 2 < len(rows) < len(cells) / 2:
        return []
    own, others = sizes[rows].sum(axis=0), np.delete(sizes, rows, axis=0).sum(axis=0)
    # Each level has several parts. Two rivals with like prices sum to twice the firm's.
    levels = [n for n in (1, 2, 3) if n == 1 or len(cells) - len(rows) > 1.5 * n * len(rows)]
    agree = (np.isclose(others, n * own, rtol=0.005) & (own > 0) for n in levels)
    return rows if any(2 * each.sum() > len(own) for each in agree) else []
