"""One column of the file, and what a sample of its cells looks like."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from fuzzy_algorithms.arrays import Texts
from fuzzy_workbench.io.reading.grid import chunks, sample_rows
from fuzzy_workbench.io.reading.headers import Tag
from fuzzy_workbench.model.cells import as_text, split_cell
from fuzzy_workbench.model.numbers import MISSING, marks_that_fit, plain

_MONTH = re.compile(r"\d{4}-(0\d|1[0-2])")
# Unreadable, but no category either: a column of these is marked, and not set aside as words.
_MISTYPED = re.compile(
    r"""[(\[<]{1,2}-?\d.*[,;].* | .*[,;].*\d[)\]>]  # half a pair, or pairs within a pair
    | \#[A-Z/0]+[!?]  # a formula's error
    | -?[$€£¥]\ ?-?[\d.,]+  # money
    | -?\d[\d.,]*(?:\ ?[$€£¥] | \ ?°[CF]? | \ [^\W\d]{1,3} | [km]g | [kcm]m | ml)  # a unit
    | -?\d[\d.,]*\ ?[*†‡]+ | -?\d+[.,]\d+[a-z]{1,3}  # a footnote's mark
    | -?\d[\d.,]*\ ?(?:±.* | \(\d.*\))  # a mean and its spread
    | [<>≤≥~≈]\ ?0[.,]\d+  # a limit of detection
    | -?[\d.,]+\ ?[×x*]\ ?10\S+ | \d{1,2}/\d  # a power of ten, or a fraction""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def is_value(cell: str | float) -> bool:
    """Whether a cell is a number or several, or is plainly meant to be."""
    if not isinstance(cell, str):
        return True
    text = plain(cell)
    if marks_that_fit(text) or _MISTYPED.fullmatch(text):
        return True
    if _MONTH.fullmatch(text):
        return False
    pieces = [piece for piece in split_cell(text)[1] if piece]
    return bool(pieces) and all(map(marks_that_fit, pieces))


def tidy(cell: str | float) -> str:
    """A cell's text without stray spaces, and with each accented letter in one spelling."""
    return unicodedata.normalize("NFC", as_text(cell).strip().strip("\u200b\ufeff"))


@dataclass(frozen=True, eq=False)
class Column:
    """header: "" if it has none. number: its place, from 1."""

    header: str
    number: int
    cells: Texts
    tag: Tag | None = None
    table_width: int = 1

    @property
    def name(self) -> str:
        return self.header or f"column {self.number}"

    @cached_property
    def sample(self) -> list[str | float]:
        """Cells that are not blank; none only if the whole column is blank."""
        sampled = sample_rows(len(self.cells), self.table_width)
        for cells in [self.cells[sampled], *(self.cells[rows] for rows in chunks(len(self.cells)))]:
            filled = [cell for cell in cells[cells != ""] if tidy(cell).lower() not in MISSING]
            if filled:
                return filled[: len(sampled)]
        return []

    @cached_property
    def is_text(self) -> bool:
        return 2 * sum(map(is_value, self.sample)) < len(self.sample)

    @cached_property
    def is_mostly_blank(self) -> bool:
        sampled = self.cells[sample_rows(len(self.cells), self.table_width)]
        return 4 * sum(map(bool, map(tidy, sampled))) < len(sampled)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_mostly(r"[-+]?\d+(\.0+)?")

    @cached_property
    def is_code(self) -> bool:
        """Whether it could name objects: words, whole numbers, or codes such as 2-14."""
        return self.is_text or self.is_whole or self.is_mostly(r"\d+([-/]\d+)+|[\d.]+[a-z]+")

    def is_mostly(self, pattern: str) -> bool:
        fitting = sum(bool(re.fullmatch(pattern, tidy(cell))) for cell in self.sample)
        return fitting > 0.8 * len(self.sample)

    @cached_property
    def is_distinct(self) -> bool:
        return len(set(self.sample)) > 0.75 * len(self.sample)

    @cached_property
    def is_count(self) -> bool:
        """Whether it starts 0, 1, 2, … or 1, 2, 3, …"""
        first = [tidy(cell) for cell in self.cells[:50]]
        return any(first == [str(n + start) for n in range(len(first))] for start in (0, 1))

    def shapes(self, decimal: str | None) -> Counter[tuple[str, int]]:
        """How many sampled values there are of each notation and number of parts."""
        return Counter(_shape(cell, decimal) for cell in self.sample if is_value(cell))


def _shape(cell: str | float, decimal: str | None) -> tuple[str, int]:
    if not isinstance(cell, str) or decimal in marks_that_fit(plain(cell)):
        return "", 1
    form, pieces = split_cell(cell)
    return form, len(pieces)
